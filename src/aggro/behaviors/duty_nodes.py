"""The nodes that run the behaviors in ``duty``."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import BrainError
from aggro.base.events import Arrived
from aggro.base.flags import HAS_ROUTE, LEASHED
from aggro.base.numeric import sqrt
from aggro.base.status import DONE, FAILED, INSTANT, MOST_HANDOVERS, RUNNING
from aggro.base.trig import cos, sin
from aggro.base.vector import Vec
from aggro.brain.agent import Agent
from aggro.brain.node import Node, Progress, declare_memory, finish
from aggro.level.route_progress import RouteProgress
from aggro.state.facts import (
    slots,
)


class Pause(Progress):
    """The memory of something that stops, and may look to each side of a direction."""

    __slots__ = ("seconds", "x", "y")

    def __init__(self) -> None:
        super().__init__()
        self.seconds = self.x = self.y = 0.0

    def begin(self, me: Agent, seconds: float) -> None:
        self.elapsed, self.seconds = 0.0, seconds
        self.x, self.y = me.body.facing_x, me.body.facing_y

    def spend(self, dt: float) -> float:
        """Wait. Returns the time left over, or -1 if the pause isn't over."""
        self.elapsed += dt
        if self.elapsed < self.seconds - INSTANT:
            return -1.0
        spare = max(0.0, min(self.elapsed - self.seconds, dt))
        self.seconds = 0.0
        return spare

    def look_around(self, me: Agent, degrees: float, period: float, dt: float) -> None:
        angle = degrees * sin(360.0 * self.elapsed / period)
        ahead, side = cos(angle), sin(angle)
        me.body.face(self.x * ahead - self.y * side, self.x * side + self.y * ahead, dt)


class Pausing(Node):
    __slots__ = ()

    def new_memory(self) -> Any:
        return Pause()


class Waiting(Pausing):
    __slots__ = ("seconds",)

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.seconds = seconds

    def enter(self, me: Agent, memory: Any) -> None:
        pause = memory
        pause.begin(me, self.seconds)

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pause = memory
        spare = pause.spend(dt)
        return RUNNING if spare < 0.0 else finish(me, DONE, spare)


class Idling(Pausing):
    __slots__ = ("look", "period")

    def __init__(self, look: float, period: float) -> None:
        super().__init__()
        self.look, self.period = look, period

    def enter(self, me: Agent, memory: Any) -> None:
        pause = memory
        pause.begin(me, 0.0)

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        if self.look > 0.0:
            pause = memory
            pause.elapsed += dt
            pause.look_around(me, self.look, self.period, dt)
        return RUNNING


class Patrolling(Pausing):
    """Its place on the route is the enemy's own, so any use of it goes on from the same place."""

    __slots__ = ("speed",)

    def __init__(self, speed: float) -> None:
        super().__init__()
        self.speed = speed

    def enter(self, me: Agent, memory: Any) -> None:
        if me.route is None:
            raise BrainError("Patrol needs a route. Pass route= when you spawn the enemy.")
        pause = memory
        pause.seconds = 0.0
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
            status = me.navigator.go_to(
                route.x, route.y, route.z, speed, dt, route.arrive + body.elbow_room
            )
            # It passes over a point that it can't reach, unless the route is a journey.
            if status == RUNNING or (status == FAILED and route.route.order == "once"):
                break
            dt = body.spare
            pause.begin(me, max(route.wait(), 1.0 if status == FAILED else 0.0))
            me.navigator.stop()
            if not route.advance(me.random):
                me.flags &= ~HAS_ROUTE
                me.emit(Arrived(me.actor))
                return finish(me, DONE, dt)
            if route.count() > 1:
                # It looks around the way on: the way that it came often ends at a wall.
                pause.x, pause.y = route.x - body.x, route.y - body.y
            if route.count() == 1 and pause.seconds == 0.0:
                break
        return RUNNING

    def _wait(self, me: Agent, pause: Pause, route: RouteProgress, dt: float) -> float:
        seconds, look = pause.seconds, route.route.look
        spare = pause.spend(dt)
        if spare < 0.0 and look > 0.0:
            pause.look_around(me, look, seconds, dt)
        return spare

    def exit(self, me: Agent, memory: Any) -> None:
        me.leave_post()


class Wandering(Pausing):
    """While it walks, its memory's ``x`` and ``y`` are its goal."""

    __slots__ = ("longest", "radius", "shortest", "speed")

    def __init__(self, speed: float, radius: float, shortest: float, longest: float) -> None:
        super().__init__()
        self.speed, self.radius, self.shortest, self.longest = speed, radius, shortest, longest

    def enter(self, me: Agent, memory: Any) -> None:
        pause = memory
        # A crowd that spawns together should not set off together.
        pause.begin(me, INSTANT + me.random.uniform(0.0, self.shortest))
        me.take_post()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pause, body = memory, me.body
        speed = me.pace(self.speed, False)
        if pause.seconds > 0.0:
            dt = pause.spend(dt)
            if dt < 0.0:
                return RUNNING
            self._pick_goal(me, pause, 4.0 * speed if self.radius < 0.0 else self.radius, speed)
        pause.elapsed += dt
        status = me.navigator.go_to(pause.x, pause.y, body.z, speed, dt, body.elbow_room)
        # It has no need to get there, so it gives way to whatever holds it up.
        if status != RUNNING or pause.elapsed > 0.0:
            pause.begin(me, INSTANT + me.random.uniform(self.shortest, self.longest))
            pause.elapsed = 0.0 if status == RUNNING else body.spare
        return RUNNING

    def _pick_goal(self, me: Agent, pause: Pause, radius: float, speed: float) -> None:
        """A place near home that is in a straight line from here, and so needs no search."""
        body, random = me.body, me.random
        farthest = -1.0
        for _ in range(4):
            angle, reach = random.uniform(0.0, 360.0), radius * sqrt(random.random())
            dx = me.home[0] + cos(angle) * reach - body.x
            dy = me.home[1] + sin(angle) * reach - body.y
            share = body.space.sweep(body.x, body.y, body.half_w, body.half_h, dx, dy, body.mask)
            share = 1.0 if share == 1.0 else 0.75 * share
            length = share * sqrt(dx * dx + dy * dy)
            if length > farthest:
                farthest, pause.x, pause.y = length, body.x + dx * share, body.y + dy * share
            if length > 0.3 * radius:
                break
        # It counts up to 0, from the time allowed for the walk.
        pause.elapsed = -1.0 - 2.0 * farthest / speed if speed > 0.0 else 0.0
        me.navigator.stop()

    def exit(self, me: Agent, memory: Any) -> None:
        me.leave_post()


class Returning(Node):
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
        speed = me.pace(self.speed, False)
        if not progress.flags:
            to_post = len(me.anchor) == len(me.home)  # Only a post has a facing.
            goal, status = me.home if to_post else me.anchor, DONE
            body.spare = dt
            if me.away and speed > 0.0:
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

    def _face_front(self, me: Agent, dt: float) -> int:
        body = me.body
        x, y = me.home[3], me.home[4]
        body.face(x, y, dt)
        if body.facing_x * x + body.facing_y * y < 0.9999 and body.turning.rate > 0.0:
            return RUNNING
        return finish(me, DONE, 0.0)


class Going(Node):
    __slots__ = ("point", "speed", "within")

    def __init__(self, point: Vec, speed: float, within: float) -> None:
        super().__init__()
        self.point, self.speed, self.within = point, speed, within

    def enter(self, me: Agent, memory: Any) -> None:
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        goal, body = me.goal(self.point), me.body
        status = me.navigator.go_to(
            goal.x, goal.y, goal.z, me.pace(self.speed, False), dt, self.within
        )
        return finish(me, status, body.spare)


declare_memory(Pause, "pause", {"seconds": "seconds", "point": slots("x", "y")})
