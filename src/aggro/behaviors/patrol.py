"""``Patrol``, ``Return`` and ``GoTo``: going to places that are set beforehand."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import BrainError
from aggro.base.events import Arrived
from aggro.base.flags import HAS_ROUTE, LEASHED
from aggro.base.numeric import INFINITY
from aggro.base.status import DONE, FAILED, MOST_HANDOVERS, RUNNING
from aggro.base.vector import Vec
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.behaviors.wait import PauseMemory, PauseNode
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, finish
from aggro.brain.words import number, position
from aggro.level.markers import as_vec
from aggro.level.route_progress import RouteProgress

_MOST_MISSES = 3  # A walker that has no way to this many points in a row is cut off from its route.
_PACING, _PACING_SECONDS = -1, 3.0


@dataclass(frozen=True)
class Patrol(BuiltIn):
    """Follow the enemy's route from where it left off. It is done if the route ends.

    A walker that is cut off from its route paces up and down near it, until a way opens.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""

    _TRAITS = Trait.NEEDS_ROUTE

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return PatrolNode(speed_of(self))


class PatrolNode(PauseNode):
    """Its place on the route is the enemy's own, so any use of it goes on from the same place.

    The memory's ``flags`` counts the points in a row that it had no way to, or is ``_PACING``.
    """

    __slots__ = ("speed",)

    def __init__(self, speed: float) -> None:
        super().__init__()
        self.speed = speed

    def enter(self, me: Agent, memory: Any) -> None:
        if me.route is None:
            raise BrainError("Patrol needs a route. Pass route= when you spawn the enemy.")
        pause = memory
        pause.seconds, pause.flags = 0.0, 0
        me.navigator.stop()
        me.take_post()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pause, route, body = memory, me.route, me.body
        if route is None or not me.flags & HAS_ROUTE:
            return finish(me, DONE, dt)
        speed = me.pace(self.speed, False)
        for _ in range(MOST_HANDOVERS):
            if pause.seconds > 0.0:
                dt = self._wait(me, pause, route, dt)
                if dt < 0.0:
                    break
            if pause.flags and self._paces(me, pause, route, speed, dt):
                break
            within = route.arrive + body.elbow_room
            status = me.navigator.go_to(route.x, route.y, route.z, speed, dt, within)
            # It passes over a point that it can't reach, unless the route is followed only once.
            if status == RUNNING or (status == FAILED and route.route.order == "once"):
                break
            dt = body.spare
            pause.flags = pause.flags + 1 if status == FAILED and body.on_floors else 0
            pause.begin(me, max(route.wait(), 1.0 if status == FAILED else 0.0))
            me.navigator.stop()
            if not route.advance(me.random):
                me.flags &= ~HAS_ROUTE
                me.emit(Arrived(me.actor))
                return finish(me, DONE, dt)
            if route.count() > 1:
                # It scans toward the next point, because straight ahead is often a wall.
                pause.x, pause.y = route.x - body.x, route.y - body.y
            if route.count() == 1 and pause.seconds == 0.0:
                break
        return RUNNING

    def coast(self, me: Agent, memory: Any) -> float:
        pause, route = memory, me.route
        if route is None or pause.seconds > 0.0:
            return 0.0
        return _coast_to(me, route.x, route.y, route.z, me.pace(self.speed, False), route.arrive)

    def _paces(
        self, me: Agent, pause: PauseMemory, route: RouteProgress, speed: float, dt: float
    ) -> bool:
        """Walk away for a while, since the nearest place to each point is often the same one."""
        if pause.flags >= min(route.count(), _MOST_MISSES):
            pause.flags, pause.elapsed = _PACING, 0.0
            pause.x = me.navigator.on_floors().roomier_side()
        if pause.flags != _PACING:
            return False
        me.navigator.move(pause.x, 0.0, speed, dt)
        pause.elapsed += dt
        if me.body.blocked or pause.elapsed >= _PACING_SECONDS:
            pause.flags = 0
            pause.begin(me, 1.0)
        return True

    def _wait(self, me: Agent, pause: PauseMemory, route: RouteProgress, dt: float) -> float:
        seconds, look = pause.seconds, route.route.look
        spare = pause.spend(dt)
        if spare < 0.0 and look > 0.0:
            pause.look_around(me, look, seconds, dt)
        return spare

    def exit(self, me: Agent, memory: Any) -> None:
        me.leave_post()

    def in_words(self, me: Agent, memory: Any) -> str:
        route = me.route
        if memory.seconds > 0.0:
            return f"pausing for {memory.time_left()} more"
        if route is None:
            return ""
        if memory.flags == _PACING:
            return "pacing up and down, as it has no way to its route"
        where = position(me, route.x, route.y, route.z)
        return f"to point {route.index + 1} of {route.count()}, at {where}"


@dataclass(frozen=True)
class Return(BuiltIn):
    """Go back to where it left its route, or to its post.

    It fails if there is no way to its route. Shut out from its post, it waits for a way to open.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""

    _TRAITS = Trait.GOES_HOME

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return ReturnNode(speed_of(self))


class ReturnNode(Node):
    __slots__ = ("speed",)

    def __init__(self, speed: float) -> None:
        super().__init__()
        self.speed = speed

    def enter(self, me: Agent, memory: Any) -> None:
        progress = memory
        progress.flags = 0
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        progress, body = memory, me.body
        usual = me.usual_pace(self.speed, False)
        speed = usual * me.speed_scale
        if not progress.flags:
            to_post = len(me.anchor) == len(me.home)  # Only a post has a facing.
            goal, status = me.home if to_post else me.anchor, DONE
            body.spare = dt
            if me.away and usual > 0.0:
                status = me.navigator.go_to(goal[0], goal[1], goal[2], speed, dt, body.elbow_room)
            if status == RUNNING:
                return RUNNING
            me.flags &= ~LEASHED
            dt = body.spare
            if status == FAILED:
                me.leave_post()  # Its leash now runs from here.
            if not to_post:
                return finish(me, status, dt)
            if status == FAILED:
                me.anchor += me.home[3:]
                return RUNNING  # It keeps watch from here until a way opens.
            me.anchor = me.home
            progress.flags = 1
        return self._face_front(me, dt)

    def coast(self, me: Agent, memory: Any) -> float:
        progress = memory
        if progress.flags or not me.away:
            return 0.0
        goal = me.home if len(me.anchor) == len(me.home) else me.anchor
        return _coast_to(me, goal[0], goal[1], goal[2], me.pace(self.speed, False), 0.0)

    def _face_front(self, me: Agent, dt: float) -> int:
        body = me.body
        x, y = me.home[3], me.home[4]
        body.face(x, y, dt)
        if body.facing_x * x + body.facing_y * y < 0.9999 and body.turning.rate > 0.0:
            return RUNNING
        return finish(me, DONE, 0.0)

    def in_words(self, me: Agent, memory: Any) -> str:
        return "turning to its front" if memory.flags else f"to {position(me, *me.anchor[:3])}"


@dataclass(frozen=True)
class GoTo(BuiltIn):
    """Go to a point, round walls. It fails if there is no way."""

    place: Vec
    """The point to go to."""
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    within: float = 0.0
    """How near counts as there, in the level's units."""

    def __post_init__(self) -> None:
        checks.fields(self, place=as_vec, speed=maybe_amount, within=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return GoToNode(self.place, speed_of(self), self.within)


class GoToNode(Node):
    __slots__ = ("point", "speed", "within")

    def __init__(self, point: Vec, speed: float, within: float) -> None:
        super().__init__()
        self.point, self.speed, self.within = point, speed, within

    def enter(self, me: Agent, memory: Any) -> None:
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        goal, speed = me.goal(self.point), me.pace(self.speed, False)
        status = me.navigator.go_to(goal.x, goal.y, goal.z, speed, dt, self.within)
        return finish(me, status, me.body.spare)

    def coast(self, me: Agent, memory: Any) -> float:
        goal = me.goal(self.point)
        return _coast_to(me, goal.x, goal.y, goal.z, me.pace(self.speed, False), self.within)

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"to ({', '.join(map(number, self.point))})"


def _coast_to(me: Agent, x: float, y: float, z: float, speed: float, within: float) -> float:
    """The way to a place that is fixed doesn't depend on any target."""
    may_coast = speed > 0.0 and z == me.body.z and me.navigator.coast_to(x, y, speed, within) > 0.0
    return INFINITY if may_coast else 0.0
