"""``EnemyType``: the frozen definition that a kind's enemies share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from typing import Any, Literal

from aggro.base import checks
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.brain.behavior import BuiltIn, Runnable
from aggro.brain.brain import Brain, State, as_brain
from aggro.brain.conditions import names_in
from aggro.brain.flags import HAS_ROUTE
from aggro.brain.labels import digest_of
from aggro.brain.machine import Machine
from aggro.brain.node import Node
from aggro.brain.script import Script
from aggro.combat.stats import Stats, stats_from
from aggro.crowd.crowd import Crowd, crowd_of
from aggro.enemy import declaration  # noqa: F401  It declares the state of an Enemy.
from aggro.enemy.enemy import Enemy
from aggro.level.level import Level
from aggro.level.route_progress import RouteProgress
from aggro.navigation.grid.navigator import TopDownBody
from aggro.perception.awareness import Awareness
from aggro.perception.meter import Meter, as_reaction
from aggro.perception.senses import Circle, Sense, as_senses
from aggro.perception.sight import Sight
from aggro.space.layers import EDGE, Layer, Layers, as_layers

_UNLIMITED = Circle(checks.LARGEST)
_SPEEDS = ("speed", "chase_speed", "run")


@dataclass(frozen=True, kw_only=True, repr=False)
class EnemyType:
    """A kind of enemy: its senses, its body and its brain. Speeds are in units a second."""

    brain: Brain | Runnable
    """A brain, or one behavior or script to run for good."""
    speed: float | None = None
    """Units a second, for behaviors that aren't given their own."""
    chase_speed: float | None = None
    """The same, for those that hurry. It is ``speed`` if not given."""
    radius: float | None = None
    """The body's size, in the level's units. If not given, it is that of the game's rect."""
    moving: Literal["slide", "snap", "steer"] = "slide"
    """Go straight while turning, face the goal at once, or go only along the facing."""
    turn_rate: float | None = None
    """Degrees a second: 720 if neither this nor ``turn_ease`` is given."""
    turn_ease: float | None = None
    """Each frame closes ``1 - exp(-turn_ease * dt)`` of the angle."""
    blocked_by: Layers = Layer.SOLID
    """The layers that its body can't enter."""
    sight: Sense | Sequence[Sense] | None = _UNLIMITED
    """One shape or several. It sees all round with no limit if not given, and None is blind."""
    targets: str | Iterable[str] | None = None
    """The tags that it looks for, most wanted first. None is any."""
    reaction: float | Meter = 0.0
    """Seconds that a target must stay in view before it is noticed, or a ``Meter`` to fill."""
    hearing: bool | float = False
    """Whether it hears noises, or how keenly: at 2 they carry twice as far to it."""
    give_up_after: float = 5.0
    """Seconds that it remembers a target that it no longer sees."""
    leash: float | None = None
    """How far it may stray from where it left its route or post before it is ``leashed``.

    That is in the level's units.
    """
    health: float | None = None
    """Short for ``stats=Stats(health)``."""
    stats: Stats | None = None
    """Its health, strength and defense."""
    team: str = "enemy"
    """Blows and bullets don't hurt their own team."""
    tag: str = "enemy"
    """What another kind's ``targets`` calls it."""
    max_dt: float = 0.25
    """The longest frame that it will simulate, in seconds."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The game's own values, such as its loot: numbers, flags, text, and lists or dicts of them."""

    def __post_init__(self) -> None:
        amount, maybe = checks.not_negative, checks.optional(checks.not_negative)
        checks.fields(self, speed=maybe, chase_speed=maybe, radius=maybe, leash=maybe)
        checks.fields(self, turn_rate=maybe, turn_ease=checks.optional(checks.positive))
        checks.fields(self, moving=checks.one_of("slide", "snap", "steer"), blocked_by=as_layers)
        checks.fields(self, sight=as_senses, targets=checks.optional(checks.names))
        checks.fields(self, reaction=as_reaction, give_up_after=amount, max_dt=checks.positive)
        checks.fields(self, team=checks.text, tag=checks.text, extra=checks.plain_dict)
        if not isinstance(self.hearing, bool):
            checks.fields(self, hearing=amount)
        stats_from(self.health, self.stats)
        object.__setattr__(self, "brain", as_brain("brain", self._make_brain()))

    def __repr__(self) -> str:
        """Only the settings that differ from their defaults, as there are so many."""
        given = [
            f"{each.name}={value!r}"
            for each in fields(self)
            if each.repr and (value := getattr(self, each.name)) not in (each.default, {})
        ]
        return f"{type(self).__name__}({', '.join(given)})"

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _make_brain(self) -> Brain | Runnable:
        return self.brain

    @cached_property
    def _stats(self) -> Stats | None:
        return stats_from(self.health, self.stats)

    @cached_property
    def _machine(self) -> Machine:
        machine = as_brain("brain", self.brain)._lower({})
        # The game may set a nested brain's parameters before that brain has first run.
        for part in _parts_of(self.brain):
            if isinstance(part, Brain):
                for name, first in (*part.params, *dict.fromkeys(part.triggers).items()):
                    machine.params.setdefault(name, first)
        return machine

    def _usual_speed(self) -> float:
        """For a kind that isn't given one. A negative speed stands for none."""
        return -1.0

    @cached_property
    def _speeds(self) -> tuple[float, float]:
        speed = self._usual_speed() if self.speed is None else self.speed
        return speed, speed if self.chase_speed is None else self.chase_speed

    @cached_property
    def _digest(self) -> str:
        return digest_of(self)

    @cached_property
    def _has_scripts(self) -> bool:
        nodes: list[Node] = [self._machine]
        for node in nodes:
            nodes += node.inner()
        return any(isinstance(node, Script) for node in nodes)

    def _must_patrol(self, state: str) -> bool:
        """Whether it patrols in this state, or in any with no condition that asks if it can."""
        here = [
            each.behavior for each in as_brain("brain", self.brain).states if each.name == state
        ]
        return self._patrols_blindly or any(getattr(each, "_NEEDS_ROUTE", False) for each in here)

    @cached_property
    def _patrols_blindly(self) -> bool:
        conditions, patrols = [], False
        for part in _parts_of(self.brain):
            patrols |= getattr(part, "_NEEDS_ROUTE", False)
            ways = [way for name in ("to", "start", "any_state") for way in getattr(part, name, ())]
            conditions += [when for _, when in ways] + [getattr(part, "condition", "")]
        return patrols and not any("has_route" in names_in(each) for each in conditions)

    @cached_property
    def _slowest(self) -> float:
        parts = [self, getattr(self, "legs", None), *_parts_of(self.brain)]
        speeds = [getattr(part, name, None) for part in parts for name in _SPEEDS]
        return min(filter(None, speeds), default=0.0)

    @cached_property
    def _turning(self) -> Turning:
        mask = int(as_layers("blocked_by", self.blocked_by)) | EDGE
        return Turning(self.moving, self.turn_rate, self.turn_ease, mask)

    @cached_property
    def _senses(self) -> tuple[Sense, ...]:
        return (self.sight,) if isinstance(self.sight, Sense) else tuple(self.sight or ())

    @cached_property
    def _sight(self) -> Sight:
        reaction = 0.0 if isinstance(self.reaction, Meter) else self.reaction
        tags = None if self.targets is None else tuple(self.targets)
        return Sight(self._senses, tags, self.team, reaction, self.give_up_after)

    def _make_body(self, level: Level, crowd: Crowd) -> Body:
        """A new body, with the kind's own size if it has one."""
        body = TopDownBody(self._turning, level._paths)
        if self.radius is not None:
            body.resize(self.radius, self.radius, self.radius)
        return body

    def spawn(
        self,
        level: Level,
        at: Any,
        *,
        route: Any = None,
        facing: Any = None,
        seed: int | None = None,
        data: Any = None,
    ) -> Enemy:
        """Make an enemy at a point, rect or sprite. One that is in a wall is moved out of it.

        ``route`` is a ``Route``, a list of points to loop, or the name of the level's markers.
        ``facing`` is a direction or an angle; if not given, it faces along its route. ``data``
        is the game's own, such as its sprite, and is kept as ``enemy.data``.
        """
        checks.instance_of(Level)("level", level)
        return self._spawn(crowd_of(level), at, route, facing, seed, data)

    def _spawn(
        self, crowd: Crowd, at: Any, route: Any, facing: Any, seed: int | None, data: Any = None
    ) -> Enemy:
        level, place = crowd.level, Place()
        crowd.read(place, at, "at", 0.0, 0.0)
        body = self._make_body(level, crowd)
        own_size = body.half_w > 0.0
        if own_size:
            place.resize(body.half_w, body.half_h, body.rounding)
        body.copy_from(place)
        progress = None if route is None else RouteProgress(route, level.markers, crowd.axes, place)
        if _leads_out(body, progress):
            body.mask &= ~EDGE
        if self.speed == 0 and not self.chase_speed and body.cells.holds(body.x, body.y, body.mask):
            body.mask = 0  # A turret on a wall belongs there.
        body.settle()
        if seed is None:
            seed = crowd.next_seed()
        enemy = Enemy(self, crowd, body, Awareness(self._sight), seed, self._machine)
        enemy._own_size, enemy.data = own_size, data
        if self.hearing or isinstance(self.reaction, Meter):
            enemy._use_wits()
        if progress is not None:
            _set_out(enemy, progress)
        if facing is not None:
            enemy.facing = facing
        height = body.z or 0.0  # All the enemies of a flat game share the one 0.
        enemy._home = enemy._anchor = (body.x, body.y, height, body.facing_x, body.facing_y)
        crowd.spawned += 1
        _check_speed(self._slowest, crowd, body)
        enemy._busy = True
        try:
            self._machine.enter(enemy, enemy._mind)
        finally:
            enemy._busy = False
        if not enemy.alive:  # Its first behavior ended it, and has yet to be exited.
            enemy._shut_down()
        return enemy


def _leads_out(body: Body, progress: RouteProgress | None) -> bool:
    if progress is None:
        return False
    points = [(body.x, body.y), *zip(progress.numbers[::3], progress.numbers[1::3], strict=True)]
    return any(body.cells.past_edges(x, y, 0.0, 0.0) for x, y in points)


def _set_out(enemy: Enemy, progress: RouteProgress) -> None:
    body = enemy._body
    if progress.is_at(body) and progress.count() > 1:
        progress.advance(enemy._random)
    body.set_facing(progress.x - body.x, progress.y - body.y)
    enemy._route = progress
    enemy._flags |= HAS_ROUTE


def _parts_of(part: Any) -> Iterator[Any]:
    """The states and built-in behaviors in a definition, at any depth."""
    if isinstance(part, tuple):
        for each in part:
            yield from _parts_of(each)
    elif isinstance(part, BuiltIn | State) and is_dataclass(part):
        yield part
        yield from _parts_of(tuple([getattr(part, each.name) for each in fields(part)]))


def _check_speed(speed: float, crowd: Crowd, body: Body) -> None:
    """A game in pixels whose enemy would need seconds to cross one tile meant pixels a frame."""
    length = max(body.cells.tile, 2.0 * body.half_w)
    if speed and length >= 8.0 and speed <= min(length / 4.0, 12.0):
        crowd.warn_once(
            "per frame",
            f"A speed of {speed:g} looks like pixels a frame, but aggro's speeds are per "
            f"second. At 60 frames a second, use {speed * 60:g}.",
        )
