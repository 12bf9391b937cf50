"""The nodes that run the behaviors in ``flying``."""

from __future__ import annotations

from typing import Any

from aggro.base.status import DONE, MOST_HANDOVERS, RUNNING
from aggro.base.trig import atan2, cos, radians, sin
from aggro.brain.agent import Agent
from aggro.brain.node import Memory, Node, declare_memory, finish


def _fly(me: Agent, x: float | None, y: float | None, speed: float, dt: float) -> int:
    body = me.body
    x, y = body.x if x is None else x, body.y if y is None else y
    return me.navigator.go_to(x, y, body.z, speed, dt, 0.0)


class Flying(Node):
    __slots__ = ("haste", "speed", "x", "y")

    def __init__(self, x: float | None, y: float | None, speed: float, haste: float) -> None:
        super().__init__()
        self.x, self.y, self.speed, self.haste = x, y, speed, haste

    def enter(self, me: Agent, memory: Any) -> None:
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        status = _fly(me, self.x, self.y, me.pace(self.speed, False) * self.haste, dt)
        return finish(me, status, me.body.spare)


class Leg(Memory):
    __slots__ = ("index",)

    def __init__(self) -> None:
        self.index = -1  # Kept, so that it goes on after a break.


class Tracing(Node):
    __slots__ = ("points", "speed")

    def __init__(self, points: tuple[tuple[float, float], ...], speed: float) -> None:
        super().__init__()
        self.points, self.speed = points, speed

    def new_memory(self) -> Leg:
        return Leg()

    def enter(self, me: Agent, memory: Leg) -> None:
        memory.index = max(memory.index, 0) % len(self.points)
        me.navigator.stop()

    def update(self, me: Agent, memory: Leg, dt: float) -> int:
        while memory.index < len(self.points):
            x, y = self.points[memory.index]
            if _fly(me, x, y, me.pace(self.speed, False), dt) == RUNNING:
                return RUNNING
            dt = me.body.spare
            memory.index += 1
            me.navigator.stop()
        return finish(me, DONE, dt)


class Sweeping(Node):
    """Its memory's ``index`` is the limit that it is making for."""

    __slots__ = ("ends", "first", "resume", "speed")

    def __init__(self, x: Any, y: Any, speed: float, first: str | None, resume: str | None) -> None:
        super().__init__()
        level = isinstance(x, tuple)
        self.ends = [(end, y) for end in x] if level else [(x, end) for end in y]
        self.speed, self.first, self.resume = speed, first or ("right" if level else "up"), resume

    def new_memory(self) -> Leg:
        return Leg()

    def enter(self, me: Agent, memory: Leg) -> None:
        way = self.first if memory.index < 0 else self.resume
        if way is not None:
            memory.index = int(way in ("right", "up" if me.axes.up > 0.0 else "down"))
        me.navigator.stop()

    def update(self, me: Agent, memory: Leg, dt: float) -> int:
        body = me.body
        for _ in range(MOST_HANDOVERS):
            x, y = self.ends[memory.index]
            status = _fly(me, x, y, me.pace(self.speed, False), dt)
            if status == RUNNING and not (body.bumped and body.blocked):
                break
            memory.index = 1 - memory.index
            me.navigator.stop()
            if status == RUNNING:
                break
            dt = body.spare
        return RUNNING


class Arc(Memory):
    __slots__ = ("angle", "circling")

    def __init__(self) -> None:
        self.angle, self.circling = 0.0, False


class Orbiting(Node):
    __slots__ = ("center", "clockwise", "radius", "speed")

    def __init__(
        self, center: tuple[float, float], radius: float, speed: float, clockwise: bool
    ) -> None:
        super().__init__()
        self.center, self.radius, self.speed, self.clockwise = center, radius, speed, clockwise

    def new_memory(self) -> Arc:
        return Arc()

    def enter(self, me: Agent, memory: Arc) -> None:
        memory.angle = atan2(me.body.y - self.center[1], me.body.x - self.center[0])
        memory.circling = False
        me.navigator.stop()

    def update(self, me: Agent, memory: Arc, dt: float) -> int:
        body, speed = me.body, me.pace(self.speed, False)
        x, y = self._point(memory.angle)
        if memory.circling and abs(x - body.x) + abs(y - body.y) > 0.2 * self.radius:
            self.enter(me, memory)  # It has been knocked, or held, off the circle.
            x, y = self._point(memory.angle)
        if not memory.circling:
            if _fly(me, x, y, speed, dt) == RUNNING:
                return RUNNING
            memory.circling, dt = True, body.spare
        turn = speed * dt / radians(self.radius) * me.axes.up
        memory.angle = (memory.angle + (-turn if self.clockwise else turn)) % 360.0
        # It moves by the chord, and not to its end, so that whole pixels don't make it jitter.
        next_x, next_y = self._point(memory.angle)
        dx, dy = next_x - x, next_y - y
        if dt > 0.0:
            body.face(dx, dy, dt)
            body.way_x, body.way_y = dx, dy
            body.slide(dx, dy, 0.0)
        return RUNNING

    def _point(self, angle: float) -> tuple[float, float]:
        return self.center[0] + self.radius * cos(angle), self.center[1] + self.radius * sin(angle)


declare_memory(Leg, "flight", {"index": "index"}, kept=("index",))
declare_memory(Arc, "orbit", {"angle": "angle", "circling": "circling"})
