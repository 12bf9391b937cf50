"""The behaviors that turn a brain's states into the phases of a boss fight."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from aggro.base.numeric import ceil
from aggro.base.status import DONE, RUNNING
from aggro.base.trig import atan2
from aggro.behaviors.settings import scaling
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable
from aggro.brain.composite import Composite
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, finish
from aggro.brain.script import lower
from aggro.brain.words import number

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
        return PhaseNode([lower(self.behavior, scope)])


class PhaseNode(Composite):
    definition: InPhase

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        phase = self.definition
        if me.vitals is not None:
            me.vitals.floor = phase.gate
        if me.mind.get("phase") != phase.number:
            pace = max(me.mind.get("pace"), phase.pace)
            me.mind.set(phase=phase.number, phase_time=0.0, pace=pace)

    def step(self, me: Agent, memory: Any, dt: float) -> int:
        kind, pace = me.kind, scaling(me, "pace")
        if me.vitals is not None:  # The gate may have been edited since a save of format 1.
            me.vitals.floor = self.definition.gate
        if kind.speed is not None:
            me.speed = kind.speed * pace
        me.chase_speed = me.speed if kind.chase_speed is None else kind.chase_speed * pace
        status = self.run(me, memory, 0, dt)
        unused = 0.0 if status == RUNNING else me.mind.spare
        me.mind.set(phase_time=me.mind.get("phase_time") + dt - unused)
        return status

    def name(self, memory: Any) -> str:
        return "Phase"

    def in_words(self, me: Agent, memory: Any) -> str:
        phase = self.definition
        held = f", health held at {number(phase.gate)}" if phase.gate else ""
        return f"{phase.number or 'entrance'}, pace {number(me.mind.get('pace'))}{held}"


@dataclass(frozen=True)
class Quicken(BuiltIn):
    """Add to the boss's pace, up to its ``max_pace``."""

    by: float

    def _lower(self, scope: Scope) -> Node:
        return QuickenNode()


class QuickenNode(Node):
    definition: Quicken

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pace = me.mind.get("pace")
        me.mind.set(pace=max(pace, min(pace + self.definition.by, me.kind.max_pace)))
        return finish(me, DONE, dt)


@dataclass(frozen=True)
class LineUp(BuiltIn):
    """Run a movement until the target is within ``degrees`` of straight along y, on one side."""

    behavior: Runnable
    degrees: float
    side: float

    def _lower(self, scope: Scope) -> Node:
        return LineUpNode([lower(self.behavior, scope)])


class LineUpNode(Composite):
    definition: LineUp

    def step(self, me: Agent, memory: Any, dt: float) -> int:
        if not memory.running[0]:
            self.run(me, memory, 0, 0.0)  # Enter it, so that even an instant dive interrupts it.
        # A long frame is taken in slices, or it could carry the boss right over its target.
        slices = max(ceil(dt * _SLICES_A_SECOND - 1e-6), 1)
        body, seen, degrees = me.body, me.perception, self.definition.degrees
        for left in range(slices, 0, -1):
            ahead = (seen.y - body.y) * self.definition.side
            if seen.sees and ahead > 0.0 and abs(atan2(seen.x - body.x, ahead)) <= degrees:
                return finish(me, DONE, dt * left / slices)
            self.run(me, memory, 0, dt / slices)
        return RUNNING

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"until the target is within {number(self.definition.degrees)} degrees of its dive"
