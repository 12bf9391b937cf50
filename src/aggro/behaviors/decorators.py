"""Behavior-tree decorators: behaviors that decide when one other runs."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.flags import FAULTED, FINISHED
from aggro.base.status import DONE, FAILED, INSTANT, MOST_HANDOVERS, RUNNING
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable, as_runnable
from aggro.brain.composite import Composite, CompositeMemory
from aggro.brain.conditions import Condition, Scope, as_condition, lower_condition
from aggro.brain.expressions import Term
from aggro.brain.node import Node, finish
from aggro.brain.script import lower
from aggro.brain.words import duration


@dataclass(frozen=True)
class Repeat(BuiltIn):
    """Run it again whenever it finishes, well or badly: for good, or so many ``times``."""

    behavior: Runnable
    """What it runs."""
    _: KW_ONLY
    times: int | None = None

    def __post_init__(self) -> None:
        checks.fields(self, behavior=as_runnable, times=checks.optional(checks.count))

    def _lower(self, scope: Scope) -> Node:
        return RepeatNode([lower(self.behavior, scope)], self.times or 0)

    def _never_ends(self) -> bool:
        return self.times is None


class RepeatNode(Composite):
    __slots__ = ("times",)

    def __init__(self, nodes: list[Node], times: int) -> None:
        super().__init__(nodes)
        self.times = times

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        for _ in range(MOST_HANDOVERS):
            fresh = not memory.running[0]
            if self.run(me, memory, 0, dt) == RUNNING:
                break
            memory.count += 1
            if memory.count == self.times:
                return DONE
            # Something that took no time would only do the same again.
            if me.mind.spare <= INSTANT or (fresh and me.mind.spare >= dt):
                break
            dt = me.mind.spare
        return RUNNING

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"{memory.count + 1} of {self.times}" if self.times else ""


@dataclass(frozen=True)
class Cooldown(BuiltIn):
    """Run it, unless it ended less than ``seconds`` ago: then fail."""

    behavior: Runnable
    """What it runs."""
    seconds: float

    def __post_init__(self) -> None:
        checks.fields(self, behavior=as_runnable, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return CooldownNode([lower(self.behavior, scope)], self.seconds)


class CooldownNode(Composite):
    __slots__ = ("seconds",)

    def __init__(self, nodes: list[Node], seconds: float) -> None:
        super().__init__(nodes)
        self.seconds = seconds

    def is_available(self, me: Agent, memory: Any) -> bool:
        typed = memory
        return me.clock >= typed.ready_at - INSTANT and self.can_run(me, typed, 0)

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        if not memory.running[0]:
            if not self.is_available(me, memory):
                return finish(me, FAILED, dt)
            dt = max(0.0, min(dt, me.clock - memory.ready_at))
        status = self.run(me, memory, 0, dt)
        # It is set on every think, so that an interruption starts the cooldown too.
        memory.ready_at = me.clock + self.seconds - (0.0 if status == RUNNING else me.mind.spare)
        return status

    def obstacle(self, me: Agent, memory: Any) -> str:
        if memory.ready_at - me.clock > INSTANT:
            return f"{duration(memory.ready_at - me.clock)} left"
        return self.nodes[0].obstacle(me, memory.children[0])


class ConditionNode(Composite):
    __slots__ = ("condition",)

    def __init__(self, nodes: list[Node], condition: Term) -> None:
        super().__init__(nodes)
        self.condition = condition

    def reading(self, me: Agent, memory: Any) -> Any:
        """Its condition, with the present value of each part."""
        from aggro.brain.why.exits import exit_to  # Most games never ask why.

        return exit_to(me, memory, "", self.definition.condition)

    def in_words(self, me: Agent, memory: Any) -> str:
        return str(self.reading(me, memory).text)


@dataclass(frozen=True)
class When(BuiltIn):
    """Run it for as long as a condition holds, and fail when that doesn't."""

    condition: Condition
    """An expression, or a function of the enemy."""
    behavior: Runnable
    """What it runs."""

    def __post_init__(self) -> None:
        checks.fields(self, condition=as_condition, behavior=as_runnable)

    def _lower(self, scope: Scope) -> Node:
        return WhenNode([lower(self.behavior, scope)], lower_condition(self.condition, scope))


class WhenNode(ConditionNode):
    __slots__ = ()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return self.condition.value(me, memory) != 0.0 and self.can_run(me, memory, 0)

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        if self.condition.value(me, memory) == 0.0:
            return finish(me, FAILED, dt)
        return self.run(me, memory, 0, dt)

    def exit(self, me: Agent, memory: Any) -> None:
        memory.elapsed = 0.0  # A selector may test the condition before the next entry.
        Composite.exit(self, me, memory)

    def obstacle(self, me: Agent, memory: Any) -> str:
        reading = self.reading(me, memory)
        return self.nodes[0].obstacle(me, memory.children[0]) if reading.holds else reading.text


@dataclass(frozen=True)
class Until(BuiltIn):
    """Run it, again if it finishes, and be done as soon as a condition holds."""

    condition: Condition
    """An expression, or a function of the enemy."""
    behavior: Runnable
    """What it runs."""

    def __post_init__(self) -> None:
        checks.fields(self, condition=as_condition, behavior=as_runnable)

    def _lower(self, scope: Scope) -> Node:
        return UntilNode([lower(self.behavior, scope)], lower_condition(self.condition, scope))


class UntilNode(ConditionNode):
    __slots__ = ()

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        if self.condition.value(me, memory) != 0.0:
            return finish(me, DONE, dt)
        status = self.run(me, memory, 0, dt)
        memory.flags = 0 if status == RUNNING else FINISHED | (FAULTED if status == FAILED else 0)
        return DONE if memory.flags and self.condition.value(me, memory) != 0.0 else RUNNING
