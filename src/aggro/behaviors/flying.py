"""Set-piece movement, for bosses and the enemies of shooters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.status import DONE, MOST_HANDOVERS, RUNNING
from aggro.base.trig import atan2, cos, radians, sin
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.brain.words import position
from aggro.combat.settings import list_of, span, two_numbers

Way = Literal["left", "right", "up", "down"]
_maybe_number = checks.optional(checks.number)


@dataclass(frozen=True, kw_only=True)
class FlyTo(BuiltIn):
    """Go to a point, or to a line if only one of ``x`` and ``y`` is given."""

    x: float | None = None
    y: float | None = None
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    haste: float = 1.0
    """What its speed is multiplied by."""

    def __post_init__(self) -> None:
        checks.fields(self, x=_maybe_number, y=_maybe_number)
        checks.fields(self, speed=maybe_amount, haste=checks.positive)
        if self.x is None and self.y is None:
            raise AggroError("FlyTo has nowhere to go. Give it x=, y= or both.")

    def _lower(self, scope: Scope) -> Node:
        return FlyToNode()


class FlyToNode(Node):
    definition: FlyTo

    def enter(self, me: Agent, memory: Any) -> None:
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        goal = self.definition
        status = _fly(me, goal.x, goal.y, me.pace(speed_of(goal), False) * goal.haste, dt)
        return finish(me, status, me.body.spare)

    def in_words(self, me: Agent, memory: Any) -> str:
        x, y = self.definition.x, self.definition.y
        return f"to {position(me, me.body.x if x is None else x, me.body.y if y is None else y)}"


def _fly(me: Agent, x: float | None, y: float | None, speed: float, dt: float) -> int:
    body = me.body
    x, y = body.x if x is None else x, body.y if y is None else y
    return me.navigator.go_to(x, y, body.z, speed, dt, 0.0)


@dataclass(frozen=True)
class FlyPath(BuiltIn):
    """Go through each point in turn, and be done at the last."""

    points: Sequence[tuple[float, float]]
    """The places to go through."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, points=list_of(two_numbers), speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return FlyPathNode()


class FlightMemory(Memory):
    __slots__ = ("index",)

    def __init__(self) -> None:
        self.index = -1  # Kept, so that it goes on after a break.


class FlyPathNode(Node):
    definition: FlyPath

    def new_memory(self) -> FlightMemory:
        return FlightMemory()

    def enter(self, me: Agent, memory: FlightMemory) -> None:
        memory.index = max(memory.index, 0) % len(self.definition.points)
        me.navigator.stop()

    def update(self, me: Agent, memory: FlightMemory, dt: float) -> int:
        while memory.index < len(self.definition.points):
            x, y = self.definition.points[memory.index]
            if _fly(me, x, y, me.pace(speed_of(self.definition), False), dt) == RUNNING:
                return RUNNING
            dt = me.body.spare
            memory.index += 1
            me.navigator.stop()
        return finish(me, DONE, dt)

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"to point {memory.index + 1} of {len(self.definition.points)}"


@dataclass(frozen=True, kw_only=True)
class Sweep(BuiltIn):
    """Go back and forth for good. One of ``x`` and ``y`` is its limits, ``(low, high)``.

    The other, if given, is the line that it makes for as it goes.
    """

    x: tuple[float, float] | float | None = None
    y: tuple[float, float] | float | None = None
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    first: Way | None = None
    """The way that it sets off: right or up if not given."""
    resume: Way | None = None
    """The way that it sets off after a break, such as a dive: as it was going if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, x=_limits_or_line, y=_limits_or_line, speed=maybe_amount)
        if isinstance(self.x, tuple) == isinstance(self.y, tuple):
            raise AggroError(
                f"Sweep has x={show(self.x)} and y={show(self.y)}. Make just one of them its "
                "limits, such as x=(-9, 9)."
            )
        ways = ("left", "right") if isinstance(self.x, tuple) else ("down", "up")
        way = checks.optional(checks.one_of(*ways))
        checks.fields(self, first=way, resume=way)

    def _lower(self, scope: Scope) -> Node:
        return SweepNode(self.x, self.y, speed_of(self), self.first, self.resume)


def _limits_or_line(name: str, value: Any) -> Any:
    return span(name, value) if isinstance(value, list | tuple) else _maybe_number(name, value)


class SweepNode(Node):
    """Its memory's ``index`` is the limit that it is making for."""

    def __init__(self, x: Any, y: Any, speed: float, first: str | None, resume: str | None) -> None:
        super().__init__()
        level = isinstance(x, tuple)
        self.ends = [(end, y) for end in x] if level else [(x, end) for end in y]
        self.speed, self.first, self.resume = speed, first or ("right" if level else "up"), resume

    def new_memory(self) -> FlightMemory:
        return FlightMemory()

    def enter(self, me: Agent, memory: FlightMemory) -> None:
        way = self.first if memory.index < 0 else self.resume
        if way is not None:
            memory.index = int(way in ("right", "up" if me.axes.up > 0.0 else "down"))
        me.navigator.stop()

    def update(self, me: Agent, memory: FlightMemory, dt: float) -> int:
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


@dataclass(frozen=True)
class Orbit(BuiltIn):
    """Go to a circle, and then round it for good."""

    center: tuple[float, float]
    """The middle of the circle."""
    radius: float
    """The circle's radius, in the level's units."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    clockwise: bool = False
    """Whether it goes round clockwise on the screen."""

    def __post_init__(self) -> None:
        checks.fields(self, center=two_numbers, radius=checks.positive)
        checks.fields(self, speed=maybe_amount, clockwise=checks.flag)

    def _lower(self, scope: Scope) -> Node:
        return OrbitNode()


class OrbitMemory(Memory):
    __slots__ = ("angle", "circling")

    def __init__(self) -> None:
        self.angle, self.circling = 0.0, False


class OrbitNode(Node):
    definition: Orbit

    def new_memory(self) -> OrbitMemory:
        return OrbitMemory()

    def enter(self, me: Agent, memory: OrbitMemory) -> None:
        x, y = self.definition.center
        memory.angle = atan2(me.body.y - y, me.body.x - x)
        memory.circling = False
        me.navigator.stop()

    def update(self, me: Agent, memory: OrbitMemory, dt: float) -> int:
        orbit = self.definition
        body, speed = me.body, me.pace(speed_of(orbit), False)
        x, y = self._point(memory.angle)
        if memory.circling and abs(x - body.x) + abs(y - body.y) > 0.2 * orbit.radius:
            self.enter(me, memory)  # It has been knocked, or held, off the circle.
            x, y = self._point(memory.angle)
        if not memory.circling:
            if _fly(me, x, y, speed, dt) == RUNNING:
                return RUNNING
            memory.circling, dt = True, body.spare
        turn = speed * dt / radians(orbit.radius) * me.axes.up
        memory.angle = (memory.angle + (-turn if orbit.clockwise else turn)) % 360.0
        # It moves by the chord, and not to its end, so that whole pixels don't make it jitter.
        next_x, next_y = self._point(memory.angle)
        dx, dy = next_x - x, next_y - y
        if dt > 0.0:
            body.face(dx, dy, dt)
            body.way_x, body.way_y = dx, dy
            body.slide(dx, dy, 0.0)
        return RUNNING

    def _point(self, angle: float) -> tuple[float, float]:
        (x, y), radius = self.definition.center, self.definition.radius
        return x + radius * cos(angle), y + radius * sin(angle)


declare_memory(FlightMemory, "flight", {"index": "index"}, kept=("index",))
declare_memory(OrbitMemory, "orbit", {"angle": "angle", "circling": "circling"})
