"""The base of the nodes that run other nodes."""

from __future__ import annotations

from typing import Any

from aggro.base.status import RUNNING
from aggro.brain.agent import Agent
from aggro.brain.node import Node, Progress, declare_memory, outcome
from aggro.state.facts import items


class CompositeMemory(Progress):
    """``index`` is the current child. Each sort of composite uses the other fields as it needs."""

    __slots__ = ("children", "count", "index", "passed", "ready_at", "running")

    def __init__(self, nodes: list[Node]) -> None:
        super().__init__()
        self.children = [node.new_memory() for node in nodes]
        self.running = [False] * len(nodes)  # Entered, and not yet exited.
        self.passed: list[int] = []  # Those that a selector passed over.
        self.index = self.count = 0
        self.ready_at = 0.0  # When its cooldown ends. This is kept from one run to the next.


class Composite(Node):
    """Enters each child when it first runs it, and exits it when it finishes or is dropped."""

    __slots__ = ("nodes",)

    def __init__(self, nodes: list[Node]) -> None:
        super().__init__()
        self.nodes = nodes

    def inner(self) -> list[Node]:
        return self.nodes

    def running(self, memory: Any) -> list[tuple[Node, Any]]:
        return [part for part, runs in zip(self.parts(memory), memory.running, strict=True) if runs]

    def new_memory(self) -> Any:
        return CompositeMemory(self.nodes)

    def enter(self, me: Agent, memory: Any) -> None:
        typed = memory  # The header gives this name a C type, which the argument can't have.
        typed.elapsed, typed.flags, typed.index, typed.count, typed.passed = 0.0, 0, 0, 0, []

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        typed = memory
        status = self.step(me, typed, dt)
        typed.elapsed += dt
        return status

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        return self.run(me, memory, memory.index, dt)

    def run(self, me: Agent, memory: CompositeMemory, index: int, dt: float) -> int:
        if me.dead or me.removed:
            return RUNNING
        if not memory.running[index]:
            self.start(me, memory, index)
        node = self.nodes[index]
        status = node.update(me, memory.children[index], dt)
        if status != RUNNING:
            self.drop(me, memory, index)
        return status

    def start(self, me: Agent, memory: CompositeMemory, index: int) -> None:
        node = self.nodes[index]
        node.enter(me, memory.children[index])
        memory.running[index] = True

    def drop(self, me: Agent, memory: CompositeMemory, index: int) -> None:
        if memory.running[index]:
            memory.running[index] = False
            node = self.nodes[index]
            node.exit(me, memory.children[index])

    def can_run(self, me: Agent, memory: CompositeMemory, index: int) -> bool:
        node = self.nodes[index]
        return memory.running[index] or node.is_available(me, memory.children[index])

    def exit(self, me: Agent, memory: Any) -> None:
        self._drop_from(me, memory, 0)

    def _drop_from(self, me: Agent, memory: CompositeMemory, index: int) -> None:
        if index < len(self.nodes):
            try:
                self.drop(me, memory, index)
            finally:  # One exit that raises must not keep the others from being exited.
                self._drop_from(me, memory, index + 1)


declare_memory(
    CompositeMemory,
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
