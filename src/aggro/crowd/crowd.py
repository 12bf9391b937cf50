"""What the enemies of one level, or of one world, share."""

from __future__ import annotations

from typing import Any

from aggro.base.axes import Axes
from aggro.base.errors import warn
from aggro.base.frame_time import FrameTime
from aggro.base.place import Place, is_one_place
from aggro.base.random import Random
from aggro.combat.fighter import Fighter, Handle, fighter_of
from aggro.crowd.rounds import Rounds
from aggro.level.level import Level, ground_of, navigation_of, space_of
from aggro.perception.hearing import Noises
from aggro.perception.perception import Candidate
from aggro.perception.sight import measure
from aggro.space.layers import Layer, mask_of
from aggro.state.declaration import COPYING, Fact, declare
from aggro.state.facts import Inline, Nested

STOPS_SHOTS = mask_of(Layer.WALL | Layer.ITEM)


class Crowd:
    """It holds their ids and seeds, noises, budget for paths, and the present targets."""

    __slots__ = (
        "_frames", "_known", "_pool", "_shift_x", "_shift_y", "_warned", "axes", "budget",
        "cell_fields", "cell_holders", "cell_ticks", "has_factions", "has_stepped", "level",
        "noises", "noises_told", "place", "rounds", "seed", "spawned", "stops_shots", "targets",
        "tracked", "world",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(self, level: Level, seed: int) -> None:
        self.level = level
        self.axes: Axes = space_of(level).axes
        self.seed = seed
        self.spawned = 0  # Numbers the enemies, so that unseeded ones differ.
        self.noises: Any = None  # Made by the first noise.
        self.noises_told = 0  # How many of those its world has woken the listeners for.
        self.budget = navigation_of(level).new_budget()
        self.cell_holders: dict[tuple[int, int], Any] = {}  # Of the enemies that go by cells.
        self.cell_fields: dict[Any, int] = {}  # How far it has paid for their searches to spread.
        self.cell_ticks = 0  # How many ticks they have had, all told.
        self.place = Place()  # Scratch, for reading an argument before anything is changed.
        self.world: Any = None  # The world that it belongs to, if any.
        self.rounds = Rounds()  # It stands in for a world's steps, if it belongs to none.
        self.stops_shots = STOPS_SHOTS  # The layers that its enemies' bullets can't pass.
        self.has_factions = False  # Whether one of its enemies may ever go after another.
        self.has_stepped = True  # Whether the last call of its world's ``step`` took any steps.
        self._frames = FrameTime()
        self._shift_x = self._shift_y = 0.0  # The offset that the pool was read with.
        self._known: list[Any] | None = None  # What the pool was read from, if it can't change.
        self._pool: list[Candidate] = []
        self.targets: list[Candidate] = []  # Those of the present step or think.
        self.tracked: list[Candidate] = []  # Those of the last step that its enemies coasted for.
        self._warned: set[str] = set()

    def next_seed(self) -> int:
        """A seed for the next to spawn, if it isn't given one."""
        return self.seed + self.spawned

    def enemies(self) -> list[Any]:
        """The living enemies of its world, or else those that have lately thought."""
        if self.world is not None:
            return list(self.world.enemies)
        return [member.fighter.actor for member in self.rounds.members if member.fighter.alive]

    def noise_count(self) -> int:
        return 0 if self.noises is None else int(self.noises.count)

    def begin_step(self, dt: float, enemies: int) -> None:
        """Start a step or a round, in which all of its enemies share one budget for paths."""
        self.budget.begin_step(dt, enemies)

    def warn_once(self, topic: str, message: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            warn(message)

    def frame_time(self, dt: Any, longest: float) -> float:
        """A frame's length in seconds, checked and capped."""
        self.budget.take_over()
        seconds = dt if type(dt) is float else -1.0
        if not 0.0 < seconds <= longest:
            return self._frames.read(dt, longest, self.spawned if self.world is None else 1)
        self._frames.trusted = True
        return seconds

    def read(self, place: Place, thing: Any, name: str, dx: float, dy: float) -> bool:
        """Read a game's object, adding the scroll offset. Returns whether it had a size."""
        sized = place.read(thing, self.axes, name)
        place.x += dx
        place.y += dy
        if not sized:
            place.half_w = place.half_h = place.rounding = 0.0
        return sized

    def read_targets(self, target: Any, tagged: bool, dx: float, dy: float) -> list[Candidate]:
        """The ``target`` argument as a list, which is reused by the next call."""
        if type(target) is list and dx == self._shift_x and dy == self._shift_y:
            # Each enemy in turn is shown the same targets, and a tuple can't have changed.
            things, known = target, self._known
            if known is not None and len(things) == len(known):
                for index in range(len(known)):
                    if things[index] is not known[index]:
                        break
                else:
                    return self.targets
        self._known, self._shift_x, self._shift_y = None, dx, dy
        if target is None:
            self._read_each([], tagged)
        elif isinstance(target, Handle) or is_one_place(target):
            self._read_each([target], tagged)
        else:
            self._read_each(list(target), tagged)
        return self.targets

    def forget_targets(self) -> None:
        """The present targets have been altered, so the next call must read its own afresh."""
        self._known = None

    def _read_each(self, things: list[Any], tagged: bool) -> None:
        pool = self._pool
        while len(pool) < len(things):
            pool.append(Candidate())
        count, all_tuples = 0, True
        for thing in things:
            all_tuples = all_tuples and type(thing) is tuple
            if self._read_target(pool[count], thing, tagged):
                count += 1
        if len(self.targets) != count:
            self.targets = pool[:count]
        if all_tuples:
            self._known = things

    def _read_target(self, candidate: Candidate, thing: Any, tagged: bool) -> bool:
        if isinstance(thing, Handle):
            return stand_in(candidate, fighter_of(thing))
        self.read(candidate, thing, "target", self._shift_x, self._shift_y)
        candidate.below = candidate.above = 0.0
        if candidate.spatial:
            measure(ground_of(self.level), candidate, thing)
        candidate.thing, candidate.lasting, candidate.body = thing, False, None
        candidate.team = "player"
        candidate.tag = str(getattr(thing, "tag", "player")) if tagged else "player"
        return True


def stand_in(candidate: Candidate, fighter: Fighter) -> bool:
    """Fill in a candidate target from a fighter. Returns False if that is dead or removed."""
    candidate.copy_from(fighter.body)
    candidate.thing, candidate.tag, candidate.lasting = fighter.actor, fighter.tag, True
    candidate.body, candidate.team = fighter.body, fighter.team
    return not (fighter.dead or fighter.removed)


def crowd_of(level: Any) -> Crowd:
    """The crowd of the enemies that are on a level but in no world."""
    if level._crowd is None:
        level._crowd = Crowd(level, Random(0).bits())
    crowd: Crowd = level._crowd
    return crowd


declare(
    Crowd,
    {
        "home": Fact(lambda crowd: crowd.level if crowd.world is None else crowd.world),
        "seed": "seed",
        "next_id": "spawned",
        "noises": Nested("noises", lambda _: Noises()),
        "budget": Inline("budget"),
    },
    name="Crowd",
    make=lambda _, home: crowd_of(home),
    given=("home",),
    not_state=(
        "_frames", "_known", "_pool", "_shift_x", "_shift_y", "_warned", "axes", "cell_holders",
        "has_factions", "level", "place", "rounds", "stops_shots", "targets", "tracked", "world",
    ),
    not_summed=("has_stepped",),
)  # fmt: skip
