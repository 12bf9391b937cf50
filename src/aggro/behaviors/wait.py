"""``Wait`` and ``Idle``, and the pause that other behaviors also take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from aggro.base import checks
from aggro.base.status import DONE, INSTANT, RUNNING
from aggro.base.trig import cos, sin
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, Progress, declare_memory, finish
from aggro.brain.words import duration
from aggro.state.facts import slots


@dataclass(frozen=True)
class Wait(BuiltIn):
    """Stand still for ``seconds``."""

    seconds: float

    _TRAITS = Trait.STAYS

    def __post_init__(self) -> None:
        checks.fields(self, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return WaitNode(self.seconds)


@dataclass(frozen=True, kw_only=True)
class Idle(BuiltIn):
    """Stand still for good. With ``look``, it scans that many degrees to each side."""

    look: float = 0.0
    period: float = 4.0
    """Seconds for one scan, there and back."""

    _TRAITS = Trait.STAYS | Trait.ENDLESS

    def __post_init__(self) -> None:
        checks.fields(self, look=checks.not_negative, period=checks.positive)

    def _lower(self, scope: Scope) -> Node:
        return IdleNode(self.look, self.period)


class PauseMemory(Progress):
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

    def time_left(self) -> str:
        return duration(self.seconds - self.elapsed)


class PauseNode(Node):
    __slots__ = ()

    def new_memory(self) -> Any:
        return PauseMemory()


class WaitNode(PauseNode):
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

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"{memory.time_left()} left"


class IdleNode(PauseNode):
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

    def coast(self, me: Agent, memory: Any) -> float:
        return 0.0 if self.look > 0.0 else me.navigator.coast_to(me.body.x, me.body.y, 0.0, 0.0)

    def in_words(self, me: Agent, memory: Any) -> str:
        return "keeping its post"


declare_memory(PauseMemory, "pause", {"seconds": "seconds", "point": slots("x", "y")})
