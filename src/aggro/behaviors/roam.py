"""``Roam`` and ``Pace``: walking the floors of a level that is seen from the side."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, BrainError
from aggro.base.numeric import INFINITY
from aggro.base.status import INSTANT, RUNNING
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, Progress, declare_memory
from aggro.brain.words import duration
from aggro.navigation.platform.feelers import Feelers
from aggro.navigation.platform.navigator import PlatformNavigator

_CRAMPED_SECONDS = 2.0  # Between turns, where there is no room to walk.
_CHANGES_A_STEP = 8


@dataclass(frozen=True)
class Roam(BuiltIn):
    """Walk, stand, and perhaps turn round. It jumps what is in its way if it will land safely.

    It is for a ``Walker``. Times are in seconds.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    walk: float = 3.0
    """Seconds of each walk."""
    stand: float = 3.0
    """Seconds that it stands between walks."""
    turn_chance: float = 0.5
    """The chance that it turns round after standing."""
    ray_length: float | None = None
    """How many units ahead it feels for things to jump: 2.5 times its width if not given."""
    ray_degrees: float = 31.0
    """The angle of its upper and lower rays."""
    ledge_chance: float = 0.5
    """The chance that it jumps onto a ledge that it could walk beneath."""
    choice_holds: float = 3.0
    """Seconds that it stands by that choice."""
    turn_every: float = 0.5
    """The fewest seconds between two turns."""

    _TRAITS = Trait.SIDE_VIEW | Trait.ENDLESS

    def __post_init__(self) -> None:
        amount = checks.not_negative
        checks.fields(self, speed=maybe_amount, walk=checks.positive, stand=amount)
        checks.fields(self, turn_chance=_as_chance, ledge_chance=_as_chance, choice_holds=amount)
        checks.fields(self, ray_length=checks.optional(checks.positive), turn_every=amount)
        checks.fields(self, ray_degrees=amount)
        if self.ray_degrees >= 90.0:
            raise AggroError(f"Roam's ray_degrees is {self.ray_degrees:g}. Use less than 90.")

    def _lower(self, scope: Scope) -> Node:
        return RoamNode(speed_of(self), self)


@dataclass(frozen=True)
class Pace(BuiltIn):
    """Walk back and forth on one platform, between its ledges, walls and hazards."""

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    wait: float = 0.0
    """Seconds to stand at each end."""

    _TRAITS = Trait.SIDE_VIEW | Trait.ENDLESS

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, wait=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return PaceNode(speed_of(self), self.wait, Roam.turn_every)


def _as_chance(name: str, value: float) -> float:
    if not 0.0 <= checks.number(name, value) <= 1.0:
        raise AggroError(f"{name} must be from 0 to 1, not {value:g}.")
    return float(value)


class RoamMemory(Progress):
    """Each time is a countdown, in seconds."""

    __slots__ = ("choice_for", "leaping", "standing", "takes_ledges", "turn_in", "walking")

    def __init__(self) -> None:
        super().__init__()
        self.walking = self.standing = 0.0
        self.leaping = False  # Whether it is in a jump, a drop or a climb.
        self.turn_in = self.choice_for = 0.0  # These are kept, and so is the choice.
        self.takes_ledges = False


class FloorNode(Node):
    __slots__ = ("speed", "turn_every")

    def __init__(self, speed: float, turn_every: float) -> None:
        super().__init__()
        self.speed, self.turn_every = speed, turn_every

    def new_memory(self) -> Any:
        return RoamMemory()

    def enter(self, me: Agent, memory: Any) -> None:
        if me.navigator.on_floors() is None:
            raise BrainError("Roam and Pace are for a Walker. Seen from above, use Wander.")
        walk = memory
        walk.walking, walk.standing, walk.leaping = 0.0, 0.0, False
        me.navigator.stop()
        me.take_post()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        walk = memory
        navigator = me.navigator.on_floors()
        speed = me.pace(self.speed, False)
        for _ in range(_CHANGES_A_STEP):
            used = self.step(me, navigator, walk, speed, dt)
            walk.turn_in = max(walk.turn_in - used, 0.0)
            walk.choice_for = max(walk.choice_for - used, 0.0)
            dt -= used
            if dt <= INSTANT:
                break
        return RUNNING

    def step(
        self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, speed: float, dt: float
    ) -> float:
        """Go on until something changes, and return the time that took."""
        return dt

    def leap(
        self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, speed: float, dt: float
    ) -> float:
        if navigator.proceed(speed, dt) == RUNNING:
            return dt
        walk.leaping = False
        return dt - me.body.spare

    def turn(self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, dt: float) -> float:
        """Turn round, or stand until it may."""
        if walk.turn_in > INSTANT:
            return min(walk.turn_in, dt)
        me.body.facing_x = -me.body.facing_x
        walk.turn_in = max(self.turn_every, _CRAMPED_SECONDS if navigator.is_cramped() else 0.0)
        return 0.0

    def exit(self, me: Agent, memory: Any) -> None:
        me.leave_post()

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.leaping:
            return "making a jump, drop or climb"
        if me.body.blocked:
            return "at the end of its floor, waiting to turn"
        return "walking right" if me.body.facing_x > 0.0 else "walking left"


class PaceNode(FloorNode):
    __slots__ = ("wait",)

    def __init__(self, speed: float, wait: float, turn_every: float) -> None:
        super().__init__(speed, turn_every)
        self.wait = wait

    def step(
        self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, speed: float, dt: float
    ) -> float:
        if walk.leaping:
            return self.leap(me, navigator, walk, speed, dt)
        if navigator.is_on_ladder():
            if not navigator.knows_exits():
                return dt
            walk.leaping = navigator.leave_ladder()
            return 0.0 if walk.leaping else dt
        me.navigator.move(me.body.facing_x, 0.0, speed, dt)
        if not me.body.blocked:
            walk.standing = self.wait
            return dt
        used = dt - me.body.spare
        if used > INSTANT:
            walk.standing = self.wait
            return used
        if walk.standing > INSTANT:
            used = min(walk.standing, dt)
            walk.standing -= used
            return used
        return self.turn(me, navigator, walk, dt)


class RoamNode(FloorNode):
    __slots__ = ("choice_holds", "feelers", "ledge_chance", "stand", "turn_chance", "walk")

    def __init__(self, speed: float, roam: Any) -> None:
        super().__init__(speed, roam.turn_every)
        self.walk, self.stand, self.turn_chance = roam.walk, roam.stand, roam.turn_chance
        self.ledge_chance, self.choice_holds = roam.ledge_chance, roam.choice_holds
        self.feelers = Feelers(roam.ray_length or 0.0, roam.ray_degrees)

    def enter(self, me: Agent, memory: Any) -> None:
        FloorNode.enter(self, me, memory)
        walk = memory
        walk.walking = self.walk

    def step(
        self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, speed: float, dt: float
    ) -> float:
        if walk.leaping:
            used = self.leap(me, navigator, walk, speed, dt)
        elif walk.walking > INSTANT:
            used = self._walk_on(me, navigator, walk, speed, min(dt, walk.walking))
        else:
            return self._stand(me, navigator, walk, dt)
        walk.walking = max(walk.walking - used, 0.0)
        walk.standing = self.stand
        return used

    def _stand(self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, dt: float) -> float:
        used = min(dt, walk.standing)
        walk.standing -= used
        if walk.standing <= INSTANT:
            walk.walking = self.walk
            if me.random.random() < self.turn_chance:
                self.turn(me, navigator, walk, 0.0)
        return used

    def _walk_on(
        self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory, speed: float, dt: float
    ) -> float:
        body = me.body
        if not navigator.is_on_safe_footing() or speed == 0.0:
            return dt
        if navigator.is_on_ladder():
            walk.leaping = navigator.leave_ladder()
            return 0.0 if walk.leaping else dt
        walk.leaping = self._jumps_ahead(me, navigator, walk)
        if walk.leaping:
            return 0.0
        me.navigator.move(body.facing_x, 0.0, speed, dt)
        if not body.blocked:
            return dt
        if dt - body.spare > INSTANT:
            return dt - body.spare
        if not navigator.knows_exits():
            return dt
        walk.leaping = navigator.leave_floor()
        return 0.0 if walk.leaping else self.turn(me, navigator, walk, dt)

    def _jumps_ahead(self, me: Agent, navigator: PlatformNavigator, walk: RoamMemory) -> bool:
        """Begin the jump that its rays call for, if any. Only the upper ray finds a ledge."""
        ahead = min(navigator.feel(self.feelers, 0), navigator.feel(self.feelers, -1))
        if ahead == INFINITY:
            ahead = navigator.feel(self.feelers, 1)
            if ahead == INFINITY:
                return False
            if walk.choice_for <= INSTANT:
                walk.takes_ledges = me.random.random() < self.ledge_chance
                walk.choice_for = self.choice_holds
            if not walk.takes_ledges:
                return False
        return navigator.knows_exits() and navigator.jump_onto(self.feelers, ahead)

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.walking <= INSTANT and not memory.leaping:
            return f"pausing for {duration(memory.standing)} more"
        return FloorNode.in_words(self, me, memory)


declare_memory(
    RoamMemory,
    "stroll",
    {
        "walking": "walking",
        "standing": "standing",
        "leaping": "leaping",
        "turn_in": "turn_in",
        "choice_for": "choice_for",
        "takes_ledges": "takes_ledges",
    },
    kept=("turn_in", "choice_for", "takes_ledges"),
)
