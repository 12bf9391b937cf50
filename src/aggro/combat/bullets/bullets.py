"""``Bullets``: every bullet in play, stepped by a ``World`` or by the game."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from typing import Any
from weakref import ref

from aggro.base import checks
from aggro.base.errors import AggroError, show, warn
from aggro.base.events import Hit, Shot
from aggro.base.frame_time import FrameTime
from aggro.base.place import Place, is_one_place
from aggro.base.protocols import PlaceLike
from aggro.base.random import Random
from aggro.combat.actor import Actor
from aggro.combat.bullets.flight import Flight
from aggro.combat.bullets.magazine import Round
from aggro.combat.fighter import fighter_of
from aggro.combat.patterns.pattern import PLAIN_BULLET, Bullet
from aggro.combat.settings import rectangle
from aggro.level.level import Level, bullets_on, ground_of, space_of
from aggro.space.layers import Layer, Layers, as_layers, mask_of
from aggro.state.declaration import COPYING, construct, declare, slot
from aggro.state.facts import Inline, given

_ROUNDS_KEPT = 256
_LONGEST_STEP = 0.25


class Bullets:
    """Bullets in flat arrays. Each hits the first body of another team, or wall, in its way.

    One is removed when it hits, when its life is over, or when it leaves ``bounds`` (a rect; by
    default the level's edges). Past ``limit`` new ones are dropped, with one warning. ``dropped``
    counts them.

    >>> bullets = Bullets(Level.empty())
    >>> bullets.add(Shot((0, 0), (100, 0)))
    >>> bullets.step(0.25), bullets.positions.tolist()
    ([], [[25.0, 0.0]])
    """

    __slots__ = (
        "__weakref__", "_axes", "_flight", "_frames", "_level", "_limit", "_rounds", "_sole_team",
        "_start", "_teams", "_velocity", "dropped",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self, level: Level, *, bounds: PlaceLike | None = None, limit: int = 100_000,
        blocked_by: Layers = Layer.WALL | Layer.ITEM, seed: int = 0,
    ) -> None:  # fmt: skip
        checks.instance_of(Level)("Bullets' level", level)
        mask = mask_of(as_layers("blocked_by", blocked_by))
        self._level, self._axes = level, space_of(level).axes
        self._flight = flight = Flight(ground_of(level), mask, Random(seed))
        self._limit = checks.count("limit", limit)
        self.dropped = 0
        """How many bullets have been dropped for being past the limit."""
        self._teams: dict[str, int] = {}
        self._sole_team = -1  # The team of every bullet in play, or -1 if there may be several.
        self._rounds: dict[tuple[Any, ...], Round] = {}
        self._start, self._velocity = Place(), Place()
        self._frames = FrameTime()
        known = bullets_on(level)
        known[:] = [*[each for each in known if each() is not None], ref(self)]
        if bounds is not None:
            x, y, width, height = rectangle("bounds", bounds)
            flight.x0, flight.y0, flight.x1, flight.y1 = x, y, x + width, y + height
        elif level.edges is not None:
            flight.x0, flight.y0, flight.x1, flight.y1 = level.edges

    def __len__(self) -> int:
        return self._flight.magazine.count

    @property
    def positions(self) -> memoryview:
        """A read-only buffer of doubles, with a row of two for each bullet. It is not a copy.

        Ask again after each step: rows move as bullets come and go.
        """
        return self._flight.magazine.view(self._flight.magazine.positions, 2)

    @property
    def velocities(self) -> memoryview:
        """Like ``positions``, in units a second."""
        return self._flight.magazine.view(self._flight.magazine.velocities, 2)

    @property
    def heights(self) -> memoryview:
        """In 3D, each bullet's height above the plane that ``positions`` lie in."""
        return self._flight.magazine.view(self._flight.magazine.heights, 1)

    @property
    def images(self) -> memoryview:
        """Each bullet's ``Bullet.image``, as a buffer of C ints."""
        return self._flight.magazine.view(self._flight.magazine.images, 1)

    @property
    def teams(self) -> memoryview:
        """Each bullet's team, as a buffer of C ints that index ``team_names``. It is a copy."""
        teams = array("i", [fired.team for fired in self._flight.magazine.rounds])
        return memoryview(teams).toreadonly()

    @property
    def team_names(self) -> tuple[str, ...]:
        """The teams that it has met. New ones are added at the end."""
        return tuple(self._teams)

    def add(self, shots: Shot | Iterable[Shot]) -> None:
        """Put a shot, or several such as ``act.shots``, into play."""
        for shot in (shots,) if isinstance(shots, Shot) else checks.items("shots", shots):
            if not isinstance(shot, Shot):
                raise AggroError(f"Bullets takes Shot(position, velocity), not {show(shot)}.")
            self._load(shot)

    def _load(self, shot: Any) -> None:
        position, velocity, shooter, damage, team, bullet, late, name = shot
        self._start.read(position, self._axes, "A shot's position")
        self._velocity.read(velocity, self._axes, "A shot's velocity")
        if type(late) is not float or not 0.0 <= late <= _LONGEST_STEP:
            late = min(checks.not_negative("A shot's late", late), _LONGEST_STEP)
        bullet = PLAIN_BULLET if bullet is None else bullet
        fired = self._round(bullet, damage, shooter, team, name)
        if self._flight.magazine.count == 0:
            self._sole_team = fired.team
        elif self._sole_team != fired.team:
            self._sole_team = -1
        if self._flight.magazine.count < self._limit:
            self._flight.spatial |= self._start.spatial
            self._flight.magazine.append(fired, self._start, self._velocity, late)
            return
        self.dropped += 1
        if self.dropped == 1:
            warn(
                f"There are {self._limit:,} bullets in play, which is the limit, so new ones are "
                "being dropped. Raise limit=, or give them bounds= or a shorter life."
            )

    def _round(self, bullet: Any, damage: Any, shooter: Any, team: Any, name: Any) -> Round:
        if type(damage) is not float or type(team) is not str:
            damage, team = checks.number("A shot's damage", damage), checks.text("A team", team)
        if type(name) is not str:
            name = checks.text("A shot's name", name)
        key = (id(bullet), damage, id(shooter), team, name)  # The round keeps both objects alive.
        fired = self._rounds.get(key)
        if fired is None:
            checks.instance_of(Bullet)("A shot's bullet", bullet)
            checks.not_negative("A shot's damage", damage)
            # The cache stays small while few bullets fly, as it keeps dead shooters in memory.
            if len(self._rounds) >= min(16 + 2 * self._flight.magazine.count, _ROUNDS_KEPT):
                self._rounds.clear()
            fired = self._rounds[key] = Round(bullet, damage, shooter, team, self._team(team), name)
        return fired

    def _team(self, name: Any) -> int:
        number = self._teams.get(name)
        if number is None:
            number = self._teams[checks.text("A team", name)] = len(self._teams)
        return number

    def clear(self, team: str | None = None) -> None:
        """Remove every bullet, or those of one team."""
        magazine = self._flight.magazine
        if team is not None:
            checks.text("team", team)
        for row in range(magazine.count - 1, -1, -1):
            if team is None or magazine.rounds[row].team_name == team:
                magazine.remove(row)

    def step(self, dt: float, bodies: Mapping[str, Any] | None = None) -> list[Hit]:
        """Fly for ``dt`` seconds, at most 0.25, and return the hits.

        ``bodies`` maps each team to a rect, sprite or enemy, or to several: ``{"player": player,
        "enemy": aliens}``. A hit's ``victim`` is the very object that was given.
        """
        dt = self._frames.read(dt, _LONGEST_STEP)
        if bodies is not None and not isinstance(bodies, Mapping):
            raise AggroError(
                f"bodies must map teams to bodies, as in {{'player': rect}}, not {show(bodies)}."
            )
        self._flight.bodies.clear()  # A refused body may have left the last list half made.
        place = self._start
        for team, members in (bodies or {}).items():
            for body in (members,) if is_one_place(members) else members:
                if isinstance(body, Actor):
                    if body.alive:
                        self._expose(fighter_of(body).body, team, body)
                    continue
                place.resize(0.0, 0.0, 0.0)
                place.read(body, self._axes, "Each of the bodies")
                if place.spatial:
                    _give_size(self._level, place, body)
                self._expose(place, team, body)
        return self._advance(dt)

    def _expose(self, place: Place, team: str, owner: Any) -> None:
        """Let a body be hit in the coming step."""
        number = self._team(team)
        if number != self._sole_team:
            self._flight.bodies.add(place, number, owner)

    def _advance(self, dt: float) -> list[Hit]:
        if dt == 0.0:
            self._flight.bodies.clear()
            return []
        fragments: list[Shot] = []
        hits = self._flight.advance(dt, fragments)
        for shot in fragments:
            self._load(shot)
        return hits

    def _state(self) -> list[Any]:
        return [self._flight.random, self._flight.magazine.state(), self.dropped]

    def __repr__(self) -> str:
        return f"<Bullets: {len(self)} in play>"


def _give_size(level: Level, place: Place, thing: Any) -> None:
    """On a mesh, one of the game's own objects has its ``height``, and a person's shape."""
    ground = ground_of(level)
    if ground.has_floors:
        height = getattr(thing, "height", None)
        ground.give_height(place, checks.positive("A body's height", height) if height else -1.0)
        radius = 0.2 * (place.above + place.below)
        place.resize(radius, radius, radius)


def flight_of(bullets: Bullets) -> Flight:
    return bullets._flight


def _mend(bullets: Bullets) -> None:
    bullets._rounds = {}  # They hold team numbers, which a load or a restore may have changed.


declare(
    Bullets,
    {
        "level": given("_level"),
        "limit": "_limit",
        "dropped": "dropped",
        "teams": slot("_teams", list, lambda names: {name: n for n, name in enumerate(names)}),
        "flying": Inline("_flight"),
    },
    name="Bullets",
    make=lambda cls, level: construct(cls, Bullets, level),
    given=("level",),
    mend=_mend,
    not_state=("_axes", "_frames", "_level", "_rounds", "_start", "_velocity"),
)
