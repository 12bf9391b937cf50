"""Scripts: generators that yield behaviors and wait for each to finish."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any

from aggro.brain.agent import Agent
from aggro.brain.behavior import Behavior, Runnable
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, finish
from aggro.core.status import DONE, FAILED, MOST_HANDOVERS, RUNNING, Status
from aggro.errors import BrainError, show

_MEMORIES_KEPT = 32


def lower(runnable: Runnable, scope: Scope) -> Node:
    return runnable._lower(scope) if isinstance(runnable, Behavior) else Script(runnable, scope)


class ScriptMemory(Memory):
    __slots__ = ("child", "generator", "known", "node", "restarts", "shielded")
    NOT_STATE = ("generator", "node")
    NOT_SUMMED = ("known",)

    def __init__(self) -> None:
        self.generator: Generator[Any, Any, Any] | None = None
        self.node: Node | None = None
        self.child: Any = None
        # An equal behavior gets its memory back, so that a cooldown holds across a loop.
        self.known: list[tuple[Any, Any, Any]] = []
        self.restarts = False  # Whether its generator was left behind by a snapshot.
        self.shielded = False  # Whether the enemy's shield was up before the script began.


class Script(Node):
    __slots__ = ("function", "scope")

    def __init__(self, function: Callable[[Any], Any], scope: Scope) -> None:
        super().__init__()
        self.function, self.scope = function, scope

    def new_memory(self) -> ScriptMemory:
        return ScriptMemory()

    def enter(self, me: Agent, memory: ScriptMemory) -> None:
        generator = self.function(me)
        if not isinstance(generator, Generator):
            name = getattr(self.function, "__name__", show(self.function))
            raise BrainError(f"The script {name} never yields. A script must be a generator.")
        memory.generator = generator
        memory.shielded = me._vitals is not None and me._vitals.shielded

    def update(self, me: Agent, memory: ScriptMemory, dt: float) -> int:
        if memory.restarts:
            _tidy_up(me, memory)
            self.enter(me, memory)
        for _ in range(MOST_HANDOVERS):
            succeeded = None
            if memory.node is not None:
                status = memory.node.update(me, memory.child, dt)
                if status == RUNNING:
                    break
                dt, succeeded = me._spare, status == DONE
                self._leave_child(me, memory)
            if memory.generator is None:
                return finish(me, FAILED, dt)
            me._dt = dt
            try:
                yielded = memory.generator.send(succeeded)
            except StopIteration as stop:
                failed = stop.value is False or stop.value is Status.FAILED
                return finish(me, FAILED if failed else DONE, dt)
            if yielded is None or me._dead or me._removed:
                break
            self._start_child(me, memory, yielded)
        return RUNNING

    def _start_child(self, me: Agent, memory: ScriptMemory, yielded: Any) -> None:
        try:
            node, memory.child = self._prepare(memory, yielded)
        except BrainError as error:
            if memory.generator is not None:
                memory.generator.throw(error)  # So that the traceback shows the line at fault.
            raise
        node.enter(me, memory.child)
        memory.node = node

    def _prepare(self, memory: ScriptMemory, yielded: Any) -> tuple[Node, Any]:
        if isinstance(yielded, Generator):
            called = Script(lambda _: yielded, self.scope)
            return called, called.new_memory()
        if isinstance(yielded, type) or not (isinstance(yielded, Behavior) or callable(yielded)):
            raise BrainError(
                f"A script yielded {show(yielded)}. It may yield a behavior, such as Wait(1), "
                "another script, or nothing to wait one frame."
            )
        at = next((at for at, entry in enumerate(memory.known) if entry[0] == yielded), None)
        if at is None:
            node = lower(yielded, self.scope)
            memory.known.append((yielded, node, node.new_memory()))
            del memory.known[:-_MEMORIES_KEPT]
        else:
            label, node, child = memory.known.pop(at)
            if node is None:  # It was loaded from a save, which holds only the behavior's label.
                node = lower(yielded, self.scope)
                child = label.fit(node, child)
            memory.known.append((yielded, node, child))
        return memory.known[-1][1:]

    def _leave_child(self, me: Agent, memory: ScriptMemory) -> None:
        node, memory.node = memory.node, None
        if node is not None:
            node.exit(me, memory.child)

    def exit(self, me: Agent, memory: ScriptMemory) -> None:
        generator, memory.generator = memory.generator, None
        if memory.restarts:
            _tidy_up(me, memory)
        try:
            self._leave_child(me, memory)
        finally:
            memory.child = None
            if generator is not None:
                me._dt = 0.0
                generator.close()


def _tidy_up(me: Agent, memory: ScriptMemory) -> None:
    """Let go of whatever the behavior that was lost with the generator may have held."""
    memory.restarts = False
    me._interrupt()
    me._body.stop()
    if not me._away:
        me._leave_duty()
    if me._vitals is not None and not memory.shielded:
        me._vitals.shielded = False
    if me.squad is not None:
        me.squad._members[me._id].spots = []
