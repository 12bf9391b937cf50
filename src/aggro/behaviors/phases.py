"""The parts that turn a brain's states into the phases of a boss fight."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from aggro.base.numeric import ceil
from aggro.base.status import DONE, RUNNING
from aggro.base.trig import atan2
from aggro.behaviors.barrage_nodes import factor
from aggro.behaviors.composite_nodes import Composite
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, finish
from aggro.brain.script import lower

_SLICES_A_SECOND = 60.0


@dataclass(frozen=True)
class InPhase(BuiltIn):
    """Run a behavior in phase ``number``, at the boss's pace, with health held at ``gate``."""

    behavior: Runnable
    number: int
    gate: float
    pace: float
    """The least pace, from the start of the phase."""

    def _lower(self, scope: Scope) -> Node:
        return Phasing(lower(self.behavior, scope), self)


class Phasing(Composite):
    __slots__ = ("phase",)

    def __init__(self, node: Node, phase: InPhase) -> None:
        super().__init__([node])
        self.phase = phase

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        phase = self.phase
        if me.vitals is not None:
            me.vitals.floor = phase.gate
        if me.mind.get("phase") != phase.number:
            me.mind.set(
                phase=phase.number, phase_time=0.0, pace=max(me.mind.get("pace"), phase.pace)
            )

    def step(self, me: Agent, branch: Any, dt: float) -> int:
        kind, pace = me.kind, factor(me, "pace")
        if me.vitals is not None:
            me.vitals.floor = self.phase.gate  # A save of format 1 can't tell that it has moved.
        if kind.speed is not None:
            me.speed = kind.speed * pace
        me.chase_speed = me.speed if kind.chase_speed is None else kind.chase_speed * pace
        status = self.run(me, branch, 0, dt)
        me.mind.set(
            phase_time=me.mind.get("phase_time")
            + dt
            - (0.0 if status == RUNNING else me.mind.spare)
        )
        return status


@dataclass(frozen=True)
class Quicken(BuiltIn):
    """Add to the boss's pace, up to its ``max_pace``."""

    by: float

    def _lower(self, scope: Scope) -> Node:
        return Quickening(self.by)


class Quickening(Node):
    __slots__ = ("by",)

    def __init__(self, by: float) -> None:
        super().__init__()
        self.by = by

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pace = me.mind.get("pace")
        me.mind.set(pace=max(pace, min(pace + self.by, me.kind.max_pace)))
        return finish(me, DONE, dt)


@dataclass(frozen=True)
class LineUp(BuiltIn):
    """Run a movement until the target is within ``degrees`` of straight along y, on one side."""

    behavior: Runnable
    degrees: float
    side: float

    def _lower(self, scope: Scope) -> Node:
        return LiningUp(lower(self.behavior, scope), self.degrees, self.side)


class LiningUp(Composite):
    __slots__ = ("degrees", "side")

    def __init__(self, node: Node, degrees: float, side: float) -> None:
        super().__init__([node])
        self.degrees, self.side = degrees, side

    def step(self, me: Agent, branch: Any, dt: float) -> int:
        if not branch.running[0]:
            self.run(me, branch, 0, 0.0)  # So that a dive at once still counts as a break in it.
        # A long frame is taken in slices, or it could carry the boss right over its target.
        slices = max(ceil(dt * _SLICES_A_SECOND - 1e-6), 1)
        body, seen = me.body, me.perception
        for left in range(slices, 0, -1):
            ahead = (seen.y - body.y) * self.side
            if seen.sees and ahead > 0.0 and abs(atan2(seen.x - body.x, ahead)) <= self.degrees:
                return finish(me, DONE, dt * left / slices)
            self.run(me, branch, 0, dt / slices)
        return RUNNING
