"""The nodes that run the behaviors in ``composites``."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aggro.base.flags import FAULTED, FINISHED, STEERED
from aggro.base.status import DONE, FAILED, INSTANT, MOST_HANDOVERS, RUNNING
from aggro.brain.agent import Agent
from aggro.brain.expressions import Term
from aggro.brain.node import Node, Progress, declare_memory, finish, outcome
from aggro.state.facts import (
    items,
)


class Branch(Progress):
    __slots__ = ("children", "count", "index", "passed", "ready_at", "running")

    def __init__(self, nodes: list[Node]) -> None:
        super().__init__()
        self.children = [node.new_memory() for node in nodes]
        self.running = [False] * len(nodes)  # Entered, and not yet exited.
        self.passed: list[int] = []  # Those that a selector passed over.
        self.index = self.count = 0
        self.ready_at = 0.0  # Kept.


class Composite(Node):
    """Enters each child when it first runs it, and exits it when it finishes or is dropped."""

    __slots__ = ("nodes",)

    def __init__(self, nodes: list[Node]) -> None:
        super().__init__()
        self.nodes = nodes

    def inner(self) -> list[Node]:
        return self.nodes

    def new_memory(self) -> Any:
        return Branch(self.nodes)

    def enter(self, me: Agent, memory: Any) -> None:
        branch = memory
        branch.elapsed, branch.flags, branch.index, branch.count, branch.passed = 0.0, 0, 0, 0, []

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        branch = memory
        status = self.step(me, branch, dt)
        branch.elapsed += dt
        return status

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        return self.run(me, branch, branch.index, dt)

    def run(self, me: Agent, branch: Branch, index: int, dt: float) -> int:
        if me.dead or me.removed:
            return RUNNING
        node = self.nodes[index]
        if not branch.running[index]:
            node.enter(me, branch.children[index])
            branch.running[index] = True
        status = node.update(me, branch.children[index], dt)
        if status != RUNNING:
            self.drop(me, branch, index)
        return status

    def drop(self, me: Agent, branch: Branch, index: int) -> None:
        if branch.running[index]:
            branch.running[index] = False
            node = self.nodes[index]
            node.exit(me, branch.children[index])

    def can_run(self, me: Agent, branch: Branch, index: int) -> bool:
        node = self.nodes[index]
        return branch.running[index] or node.is_available(me, branch.children[index])

    def exit(self, me: Agent, memory: Any) -> None:
        self._drop_from(me, memory, 0)

    def _drop_from(self, me: Agent, branch: Branch, index: int) -> None:
        if index < len(self.nodes):
            try:
                self.drop(me, branch, index)
            finally:  # One exit that raises must not cost the others theirs.
                self._drop_from(me, branch, index + 1)


class InTurn(Composite):
    __slots__ = ()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return self.can_run(me, memory, 0)

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        while branch.index < len(self.nodes):
            status = self.run(me, branch, branch.index, dt)
            if status != DONE:
                return status
            branch.index += 1
            dt = me.mind.spare
        return DONE


class Selecting(Composite):
    __slots__ = ()

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        for index in branch.passed:
            if self.can_run(me, branch, index):
                self.drop(me, branch, branch.index)
                branch.index, branch.passed = index, branch.passed[: branch.passed.index(index)]
                break
        while branch.index < len(self.nodes):
            if self.can_run(me, branch, branch.index):
                status = self.run(me, branch, branch.index, dt)
                if status != FAILED:
                    return status
                dt = me.mind.spare
            if not self.can_run(me, branch, branch.index):
                branch.passed.append(branch.index)
            branch.index += 1
        return finish(me, FAILED, dt)


class Together(Composite):
    """Its memory's ``passed`` lists the children that are done."""

    __slots__ = ("until_any",)

    def __init__(self, nodes: list[Node], until_any: bool) -> None:
        super().__init__(nodes)
        self.until_any = until_any

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        before = me.flags & STEERED
        try:
            return self._step_each(me, branch, dt)
        finally:
            me.flags = me.flags & ~STEERED | before

    def _step_each(self, me: Agent, branch: Branch, dt: float) -> int:
        spare = dt
        for index in range(len(self.nodes)):
            if index not in branch.passed:
                status = self.run(me, branch, index, dt)
                if me.body.way_x != 0.0 or me.body.way_y != 0.0:
                    me.flags |= STEERED
                if status == FAILED or (status == DONE and self.until_any):
                    # Those before it have already spent the whole frame.
                    return finish(me, status, me.mind.spare if index == 0 else 0.0)
                if status == DONE:
                    branch.passed.append(index)
                    spare = min(spare, me.mind.spare)
        return finish(me, DONE, spare) if len(branch.passed) == len(self.nodes) else RUNNING


class Drawing(Composite):
    __slots__ = ("weights",)

    def __init__(self, nodes: list[Node], weights: tuple[float, ...]) -> None:
        super().__init__(nodes)
        self.weights = weights

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        memory.index = me.random.weighted(self.weights)


class Scoring(Composite):
    __slots__ = ("margin", "scores")

    def __init__(
        self, nodes: list[Node], scores: list[Callable[[Any, Any], float]], margin: float
    ) -> None:
        super().__init__(nodes)
        self.scores, self.margin, self.resumes = scores, margin, True

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        scores = []
        for score in self.scores:
            scores.append(score(me, branch))
        best = scores.index(max(scores))
        if not branch.running[branch.index] or scores[best] > scores[branch.index] + self.margin:
            self.drop(me, branch, branch.index)
            branch.index = best
        return self.run(me, branch, branch.index, dt)


class Repeating(Composite):
    __slots__ = ("times",)

    def __init__(self, nodes: list[Node], times: int) -> None:
        super().__init__(nodes)
        self.times = times

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        for _ in range(MOST_HANDOVERS):
            fresh = not branch.running[0]
            if self.run(me, branch, 0, dt) == RUNNING:
                break
            branch.count += 1
            if branch.count == self.times:
                return DONE
            # Something that took no time would only do the same again.
            if me.mind.spare <= INSTANT or (fresh and me.mind.spare >= dt):
                break
            dt = me.mind.spare
        return RUNNING


class Cooling(Composite):
    __slots__ = ("seconds",)

    def __init__(self, nodes: list[Node], seconds: float) -> None:
        super().__init__(nodes)
        self.seconds = seconds

    def is_available(self, me: Agent, memory: Any) -> bool:
        branch = memory
        return me.clock >= branch.ready_at - INSTANT and self.can_run(me, branch, 0)

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        if not branch.running[0]:
            if not self.is_available(me, branch):
                return finish(me, FAILED, dt)
            dt = max(0.0, min(dt, me.clock - branch.ready_at))
        status = self.run(me, branch, 0, dt)
        # It is set on every think, so that an interruption starts the cooldown too.
        branch.ready_at = me.clock + self.seconds - (0.0 if status == RUNNING else me.mind.spare)
        return status


class Conditional(Composite):
    __slots__ = ("condition",)

    def __init__(self, nodes: list[Node], condition: Term) -> None:
        super().__init__(nodes)
        self.condition = condition


class Guarded(Conditional):
    __slots__ = ()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return self.condition.value(me, memory) != 0.0 and self.can_run(me, memory, 0)

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        if self.condition.value(me, branch) == 0.0:
            return finish(me, FAILED, dt)
        return self.run(me, branch, 0, dt)

    def exit(self, me: Agent, memory: Any) -> None:
        memory.elapsed = 0.0  # A selector may test the condition before the next entry.
        Composite.exit(self, me, memory)


class Awaiting(Conditional):
    __slots__ = ()

    def step(self, me: Agent, branch: Branch, dt: float) -> int:
        if self.condition.value(me, branch) != 0.0:
            return finish(me, DONE, dt)
        status = self.run(me, branch, 0, dt)
        branch.flags = 0 if status == RUNNING else FINISHED | (FAULTED if status == FAILED else 0)
        return DONE if branch.flags and self.condition.value(me, branch) != 0.0 else RUNNING


declare_memory(
    Branch,
    "composite",
    {
        "stage": None,
        "outcome": outcome(),
        "index": "index",
        "count": "count",
        "running": items("running"),
        "passed": items("passed"),
        "ready_at": "ready_at",
    },
    kept=("ready_at",),
)
