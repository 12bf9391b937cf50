"""Scripts: generators that yield behaviors and wait for each to finish."""

from __future__ import annotations

import re
from collections.abc import Generator
from typing import Any

from aggro.base.errors import BrainError, show
from aggro.base.status import DONE, FAILED, MOST_HANDOVERS, RUNNING, Status
from aggro.brain.agent import Agent
from aggro.brain.behavior import Behavior, BuiltIn, Runnable, held_by
from aggro.brain.conditions import Scope
from aggro.brain.hooks import Delegating, Hooks, captured_facts
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.state.declaration import Fact

_MEMORIES_KEPT = 32


def lower(runnable: Runnable, scope: Scope) -> Node:
    """The node that runs a behavior or a script."""
    node: Node
    if isinstance(runnable, BuiltIn):
        node = runnable._lower(scope)
    elif not isinstance(runnable, Behavior):
        node = Script(runnable, scope)
    elif parts := held_by(runnable):
        node = Delegating([Hooks(runnable), *(lower(part, scope) for part in parts)])
    else:
        node = Hooks(runnable)
    node.definition, node.label = runnable, None
    return node


class Unyielded:
    """Stands for a behavior that a script yielded before a load, until it yields an equal one."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, yielded: object) -> bool:
        return self.text == text_of(yielded)


def text_of(yielded: Any) -> str:
    if isinstance(yielded, Unyielded):
        return yielded.text
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(yielded))


class ScriptMemory(Memory):
    __slots__ = ("child", "enemy", "generator", "known", "node", "restarts", "script", "shielded")

    def __init__(self) -> None:
        self.generator: Generator[Any, Any, Any] | None = None
        self.node: Node | None = None
        self.child: Any = None
        # An equal behavior gets its memory back, so that a cooldown holds across a loop.
        self.known: list[tuple[Any, Any, Any]] = []
        self.restarts = False  # Whether a load couldn't give it back its generator.
        self.shielded = False  # Whether the enemy's shield was up before the script began.
        self.script: Script | None = None  # These two are set once it has run, for snapshots.
        self.enemy: Any = None


class Script(Node):
    __slots__ = ("function", "scope")

    def __init__(self, function: Any, scope: Scope) -> None:
        super().__init__()
        self.function, self.scope = function, scope

    def new_memory(self) -> ScriptMemory:
        return ScriptMemory()

    def parts(self, memory: ScriptMemory) -> list[tuple[Node, Any]]:
        return [] if memory.node is None else [(memory.node, memory.child)]

    def name(self, memory: ScriptMemory) -> str:
        script = memory.generator if self.definition is None else self.definition
        return str(getattr(script, "__name__", "script"))

    def in_words(self, me: Agent, memory: ScriptMemory) -> str:
        return _line_of(memory.generator)

    def enter(self, me: Agent, memory: ScriptMemory) -> None:
        generator = self.function(me.actor)
        if not isinstance(generator, Generator):
            name = getattr(self.function, "__name__", show(self.function))
            raise BrainError(f"The script {name} never yields. A script must be a generator.")
        memory.generator, memory.script, memory.enemy = generator, self, me
        memory.shielded = me.vitals is not None and me.vitals.shielded

    def update(self, me: Agent, memory: ScriptMemory, dt: float) -> int:
        if memory.restarts:
            _release_for_restart(me, memory)
            self.enter(me, memory)
        for _ in range(MOST_HANDOVERS):
            succeeded = None
            if memory.node is not None:
                status = memory.node.update(me, memory.child, dt)
                if status == RUNNING:
                    break
                dt, succeeded = me.mind.spare, status == DONE
                self._leave_child(me, memory)
            if memory.generator is None:
                return finish(me, FAILED, dt)
            me.mind.dt = dt
            try:
                yielded = memory.generator.send(succeeded)
            except StopIteration as stop:
                failed = stop.value is False or stop.value is Status.FAILED
                return finish(me, FAILED if failed else DONE, dt)
            if yielded is None or me.dead or me.removed:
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
            _, node, child = memory.known.pop(at)
            if node is None:  # A load had only its label, and left its memory as facts.
                from aggro.brain.memories import keep

                node = lower(yielded, self.scope)
                child = keep(node, child)
            memory.known.append((yielded, node, child))
        return memory.known[-1][1:]

    def _leave_child(self, me: Agent, memory: ScriptMemory) -> None:
        node, child, memory.node, memory.child = memory.node, memory.child, None, None
        if node is not None:
            node.exit(me, child)

    def exit(self, me: Agent, memory: ScriptMemory) -> None:
        generator, memory.generator = memory.generator, None
        if memory.restarts:
            _release_for_restart(me, memory)
        try:
            self._leave_child(me, memory)
        finally:
            if generator is not None:
                me.mind.dt = 0.0
                generator.close()


def _line_of(generator: Any) -> str:
    frame = getattr(generator, "gi_frame", None)
    if frame is None or frame.f_lineno == frame.f_code.co_firstlineno:
        return "about to start"
    inner = generator.gi_yieldfrom
    within = f", in {inner.__name__} {_line_of(inner)}" if hasattr(inner, "gi_frame") else ""
    return f"at line {frame.f_lineno}{within}"


def _release_for_restart(me: Agent, memory: ScriptMemory) -> None:
    memory.restarts = False
    me.release(memory.shielded)


def _capture(memory: ScriptMemory) -> Any:
    """A generator can't be written in place, so a snapshot keeps a script as a save does."""
    from aggro.brain.memories import facts_of

    return memory.script and facts_of(memory.script, memory, memory.enemy, read=captured_facts)


def _put_back(memory: Any, facts: Any) -> None:
    from aggro.brain.memories import load_script

    memory.generator, memory.node, memory.known = None, None, []
    if facts is not None:
        load_script(memory.script, memory, facts, memory.enemy, None)


declare_memory(
    ScriptMemory,
    "script",
    {
        "restarts": "restarts",
        "was_shielded": "shielded",
        # The rest is saved beside the script's node, which knows the function.
        "paused": Fact(lambda _: None, covers=["child", "known", "place"]),
    },
    converted={"place": Fact(_capture, _put_back)},
    not_state=("enemy", "generator", "node", "script"),
    not_summed=("known",),
    shallow=("child", "known"),
)
