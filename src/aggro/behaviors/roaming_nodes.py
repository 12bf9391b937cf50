"""The nodes that run the behaviors in ``roaming``."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import BrainError
from aggro.base.numeric import INFINITY
from aggro.base.status import INSTANT, RUNNING
from aggro.bodies.side.surface import Link, Surface
from aggro.brain.agent import Agent
from aggro.brain.node import Node, Progress, declare_memory
from aggro.navigation.platform.feelers import Feelers, off_the_end, off_the_ladder, onto
from aggro.navigation.platform.navigator import PlatformNavigator

_CRAMPED_SECONDS = 2.0  # Between turns, where there is no room to walk.
_CHANGES_A_STEP = 8


class Stroll(Progress):
    """Each time is a countdown, in seconds."""

    __slots__ = ("choice_for", "leaping", "standing", "takes_ledges", "turn_in", "walking")

    def __init__(self) -> None:
        super().__init__()
        self.walking = self.standing = 0.0
        self.leaping = False  # Whether it is seeing a link through.
        self.turn_in = self.choice_for = 0.0  # These are kept, and so is the choice.
        self.takes_ledges = False


class Strolling(Node):
    __slots__ = ("speed", "turn_every")

    def __init__(self, speed: float, turn_every: float) -> None:
        super().__init__()
        self.speed, self.turn_every = speed, turn_every

    def new_memory(self) -> Any:
        return Stroll()

    def enter(self, me: Agent, memory: Any) -> None:
        if not isinstance(me.navigator, PlatformNavigator):
            raise BrainError("Roam and Pace are for a Walker. Seen from above, use Wander.")
        stroll = memory
        stroll.walking, stroll.standing, stroll.leaping = 0.0, 0.0, False
        me.navigator.stop()
        me.take_post()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        stroll = memory
        legs: PlatformNavigator = me.navigator  # type: ignore[assignment]
        speed = me.pace(self.speed, False)
        for _ in range(_CHANGES_A_STEP):
            used = self.step(me, legs, stroll, speed, dt)
            stroll.turn_in = max(stroll.turn_in - used, 0.0)
            stroll.choice_for = max(stroll.choice_for - used, 0.0)
            dt -= used
            if dt <= INSTANT:
                break
        return RUNNING

    def step(
        self, me: Agent, legs: PlatformNavigator, stroll: Stroll, speed: float, dt: float
    ) -> float:
        """Go on until something changes, and return the time that took."""
        return dt

    def leap(self, legs: PlatformNavigator, stroll: Stroll, speed: float, dt: float) -> float:
        if legs.proceed(speed, dt) == RUNNING:
            return dt
        stroll.leaping = False
        return dt - legs.side_body.spare

    def begin_leap(self, legs: PlatformNavigator, stroll: Stroll, link: Link | None) -> bool:
        if link is not None:
            legs.take(link)
            stroll.leaping = True
        return link is not None

    def turn(self, legs: PlatformNavigator, stroll: Stroll, dt: float) -> float:
        """Turn round, or stand until it may."""
        if stroll.turn_in > INSTANT:
            return min(stroll.turn_in, dt)
        legs.side_body.facing_x = -legs.side_body.facing_x
        surface = legs.side_body.mover.surface
        cramped = surface is not None and (
            legs.follower.brink(surface, 1.0) - legs.follower.brink(surface, -1.0)
            < 0.5 * legs.side_body.half_w
        )
        stroll.turn_in = max(self.turn_every, _CRAMPED_SECONDS if cramped else 0.0)
        return 0.0

    def exit(self, me: Agent, memory: Any) -> None:
        me.leave_post()


class Pacing(Strolling):
    __slots__ = ("wait",)

    def __init__(self, speed: float, wait: float, turn_every: float) -> None:
        super().__init__(speed, turn_every)
        self.wait = wait

    def step(
        self, me: Agent, legs: PlatformNavigator, stroll: Stroll, speed: float, dt: float
    ) -> float:
        surface = legs.side_body.mover.surface
        if stroll.leaping:
            return self.leap(legs, stroll, speed, dt)
        if surface is not None and surface.upright:
            return 0.0 if self.begin_leap(legs, stroll, off_the_ladder(legs.follower)) else dt
        me.navigator.move(legs.side_body.facing_x, 0.0, speed, dt)
        if not legs.side_body.blocked:
            stroll.standing = self.wait
            return dt
        used = dt - legs.side_body.spare
        if used > INSTANT:
            stroll.standing = self.wait
            return used
        if stroll.standing > INSTANT:
            used = min(stroll.standing, dt)
            stroll.standing -= used
            return used
        return self.turn(legs, stroll, dt)


class Roaming(Strolling):
    __slots__ = ("choice_holds", "feelers", "ledge_chance", "stand", "turn_chance", "walk")

    def __init__(self, speed: float, roam: Any) -> None:
        super().__init__(speed, roam.turn_every)
        self.walk, self.stand, self.turn_chance = roam.walk, roam.stand, roam.turn_chance
        self.ledge_chance, self.choice_holds = roam.ledge_chance, roam.choice_holds
        self.feelers = Feelers(roam.ray_length or 0.0, roam.ray_degrees)

    def enter(self, me: Agent, memory: Any) -> None:
        Strolling.enter(self, me, memory)
        stroll = memory
        stroll.walking = self.walk

    def step(
        self, me: Agent, legs: PlatformNavigator, stroll: Stroll, speed: float, dt: float
    ) -> float:
        if stroll.leaping:
            used = self.leap(legs, stroll, speed, dt)
        elif stroll.walking > INSTANT:
            used = self._walk_on(me, legs, stroll, speed, min(dt, stroll.walking))
        else:
            return self._stand(me, legs, stroll, dt)
        stroll.walking = max(stroll.walking - used, 0.0)
        stroll.standing = self.stand
        return used

    def _stand(self, me: Agent, legs: PlatformNavigator, stroll: Stroll, dt: float) -> float:
        used = min(dt, stroll.standing)
        stroll.standing -= used
        if stroll.standing <= INSTANT:
            stroll.walking = self.walk
            if me.random.random() < self.turn_chance:
                self.turn(legs, stroll, 0.0)
        return used

    def _walk_on(
        self, me: Agent, legs: PlatformNavigator, stroll: Stroll, speed: float, dt: float
    ) -> float:
        surface, follower, side = (
            legs.side_body.mover.surface,
            legs.follower,
            legs.side_body.facing_x,
        )
        if surface is None or not surface.safe or speed == 0.0:
            return dt
        if surface.upright:
            return 0.0 if self.begin_leap(legs, stroll, off_the_ladder(follower)) else dt
        if self.begin_leap(legs, stroll, self._feel(me, legs, stroll, surface)):
            return 0.0
        me.navigator.move(side, 0.0, speed, dt)
        if not legs.side_body.blocked:
            return dt
        if dt - legs.side_body.spare > INSTANT:
            return dt - legs.side_body.spare
        if self.begin_leap(legs, stroll, off_the_end(follower, surface, side)):
            return 0.0
        return self.turn(legs, stroll, dt)

    def _feel(
        self, me: Agent, legs: PlatformNavigator, stroll: Stroll, surface: Surface
    ) -> Link | None:
        """The jump that its rays call for, if any."""
        feelers, mover, side = self.feelers, legs.side_body.mover, legs.side_body.facing_x
        length = feelers.length(mover)
        ahead = min(feelers.blocked_at(mover, side, 0), feelers.blocked_at(mover, side, -1))
        if ahead == INFINITY:
            ahead = feelers.blocked_at(mover, side, 1)
            if ahead == INFINITY:
                return None
            if stroll.choice_for <= INSTANT:
                stroll.takes_ledges = me.random.random() < self.ledge_chance
                stroll.choice_for = self.choice_holds
            if not stroll.takes_ledges:
                return None
        return onto(legs.follower, surface, side, mover.x + side * ahead, length)


declare_memory(
    Stroll,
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
