"""A brain's memories as facts, and giving those facts to a brain that may have been edited since.

A load, a hot reload and a restored script all come through here. A behavior that is as it was takes
all of its memory. One that isn't starts afresh, with only the facts that its memory declares as
kept, such as a cooldown.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Any

from aggro.base.errors import BrainError, warn
from aggro.brain.agent import Agent
from aggro.brain.behavior import Kept
from aggro.brain.hooks import Hooks
from aggro.brain.labels import label_of
from aggro.brain.machine import Machine, MachineMemory
from aggro.brain.node import Node, walk
from aggro.brain.script import Script, ScriptMemory, Unyielded, lower, text_of
from aggro.state.declaration import Facts, declared
from aggro.state.facts import read_facts, write_facts

Saved = dict[str, Any]
Read = Callable[[Any], Facts]


def drop_scripts(node: Node, memory: Any) -> None:
    """Forget every generator, without running its ``finally``, which would alter the new state."""
    for _, each in walk(node, memory):
        if isinstance(each, ScriptMemory) and each.generator is not None:
            from aggro.state.generators import abandon  # Only scripts need it.

            abandon(each.generator)
            each.generator = None


def _label(node: Node) -> tuple[str, str]:
    if node.label is None:
        if isinstance(node, Machine):
            node.label = "Brain", ""  # An edit to its transitions restarts nothing.
        else:
            node.label = label_of(node.definition, [each.definition for each in node.inner()])
    return node.label


def _swing_of(memory: Any) -> Any:
    return memory.swing if "swing" in declared(memory).facts else memory


def facts_of(
    node: Node, memory: Any, me: Agent, script: Any = None, read: Read = read_facts
) -> Facts:
    """``script`` is the outermost script that the node is within, if any."""
    name, settings = _label(node)
    facts = Facts(behavior=name, settings=settings, memory=declared(memory).name)
    facts.update(read(memory))
    if me.swing is _swing_of(memory):
        facts["is_swinging"] = True
    if isinstance(node, Machine):
        facts.update(_states_of(node, memory, me, script, read))
    elif isinstance(node, Script):
        facts.update(_script_facts(memory, me, script or node.function, read))
    elif inner := node.inner():
        pairs = zip(inner, memory.children, strict=True)
        facts["children"] = [facts_of(child, within, me, script, read) for child, within in pairs]
    return facts


def _states_of(
    machine: Machine, memory: MachineMemory, me: Agent, script: Any, read: Read
) -> Facts:
    stages = machine.stages
    way, source = divmod(memory.came_by, len(stages))
    return Facts(
        state=stages[memory.index].name,
        came_from=stages[source].name if memory.came_by >= 0 else None,
        came_by=way,
        states={
            stage.name: facts_of(stage.node, child, me, script, read)
            for stage, child in zip(stages, memory.children, strict=True)
            if child is not None
        },
    )


def _script_facts(memory: ScriptMemory, me: Agent, script: Any, read: Read) -> Facts:
    from aggro.state.paused import Paused  # Only scripts need it.

    running = memory.node
    earlier = [each for each in memory.known if running is None or each[1] is not running]
    held = (
        memory.generator,
        None if running is None else running.definition,
        [None if node is None else yielded for yielded, node, _ in earlier],
    )
    return Facts(
        paused=Paused(held, script, *me.held_by_game()),
        awaited=None if running is None else facts_of(running, memory.child, me, script, read),
        earlier=[
            Facts(
                label=text_of(yielded),
                memory=within if node is None else facts_of(node, within, me, script, read),
            )
            for yielded, node, within in earlier
        ],
    )


def matches(node: Node, saved: Saved) -> bool:
    """Whether a behavior is the one that these facts were read from, with the same settings."""
    if "behavior" not in saved:  # Format 1 knew only the sort of memory.
        if saved["memory"] != declared(node.new_memory()).name:
            return False
    elif (saved["behavior"], saved["settings"]) != _label(node):
        return False
    if isinstance(node, Machine):
        return not saved["states"] or depth_of_edit(node, saved) is None
    inner, children = node.inner(), saved.get("children", ())
    return len(inner) == len(children) and all(map(matches, inner, children))


def depth_of_edit(machine: Machine, saved: Saved) -> int | None:
    """How many nested brains down the state is that can't go on, or None if all of them can."""
    index = place_of_state(machine, saved["state"])
    if index is None:
        return 0
    node, within = machine.stages[index].node, saved["states"][saved["state"]]
    if isinstance(node, Machine) and within["memory"] == "brain" and saved["running"]:
        depth = depth_of_edit(node, within)
        return None if depth is None else depth + 1
    return None if matches(node, within) else 0


def place_of_state(machine: Machine, state: str | int) -> int | None:
    """A state's index, or None if it is gone. Format 1 saved nested states by index."""
    if isinstance(state, int):
        return state if state < len(machine.stages) else None
    return next((at for at, stage in enumerate(machine.stages) if stage.name == state), None)


def load(node: Node, saved: Saved, me: Agent, script: Any = None) -> Any:
    """A memory from the facts of a behavior that ``matches``, or of any brain."""
    memory = write_facts(node.new_memory(), saved)
    if saved.get("is_swinging"):
        me.swing = _swing_of(memory)
    if isinstance(node, Machine):
        _load_states(node, memory, saved, me, script)
    elif isinstance(node, Script):
        load_script(node, memory, saved, me, script)
    elif inner := node.inner():
        pairs = zip(inner, saved["children"], strict=True)
        memory.children = [load(child, within, me, script) for child, within in pairs]
    return memory


def _load_states(
    machine: Machine, memory: MachineMemory, saved: Saved, me: Agent, script: Any
) -> None:
    depth = depth_of_edit(machine, saved) if saved["states"] else None
    for state, within in saved["states"].items():
        if (index := place_of_state(machine, state)) is not None:
            node = machine.stages[index].node
            goes_on = (depth and state == saved["state"]) or matches(node, within)
            memory.children[index] = (
                load(node, within, me, script) if goes_on else keep(node, within)
            )
    memory.index = place_of_state(machine, saved["state"]) or 0
    memory.came_by = _came_by(machine, memory.index, saved)
    if depth == 0:
        memory.running, memory.flags = False, 0
        if memory.children[memory.index] is None:
            memory.children[memory.index] = machine.stages[memory.index].node.new_memory()
    memory.child = memory.children[memory.index]


def _came_by(machine: Machine, index: int, saved: Saved) -> int:
    """The saved transition as this brain numbers it, or -1 if the brain no longer has it."""
    source = None if saved["came_from"] is None else place_of_state(machine, saved["came_from"])
    if source is None:
        return -1
    stage, way = machine.stages[source], saved["came_by"]
    ways = [each.destination for each in stage.transitions]
    ways += [stage.then] if stage.after < float("inf") else []
    if index not in ways:
        return -1
    way = way if ways[way : way + 1] == [index] else ways.index(index)
    return way * len(machine.stages) + source


def load_script(node: Script, memory: ScriptMemory, saved: Saved, me: Agent, outer: Any) -> None:
    """If any script within it can't go on, the outermost starts again at its next think."""
    from aggro.state.scopes import ScriptChanged  # Only scripts need it.

    memory.script, memory.enemy = node, me
    memory.generator = memory.node = memory.child = None
    try:
        _resume(node, memory, saved, me, outer or node.function)
    except (ScriptChanged, BrainError) as error:
        drop_scripts(node, memory)
        if outer is not None:
            raise
        memory.node = memory.child = None
        memory.known, memory.restarts = _unyielded(saved), True
        warn(f"{error} It starts again from its top.")


def _resume(node: Script, memory: ScriptMemory, saved: Saved, me: Agent, script: Any) -> None:
    memory.known = _unyielded(saved)
    if saved["paused"] is None:
        return
    memory.generator, awaited, earlier = saved["paused"].open(script, me.data)
    for index, yielded in enumerate(earlier):
        if yielded is not None:
            inner, within = lower(yielded, node.scope), saved["earlier"][index]["memory"]
            is_same = matches(inner, within)
            kept = load(inner, within, me, script) if is_same else keep(inner, within)
            memory.known[index] = yielded, inner, kept
    if (within := saved["awaited"]) is not None:
        # A script that was called, and then yielded, has no definition.
        inner = Script(None, node.scope) if awaited is None else lower(awaited, node.scope)
        if within["memory"] != declared(inner.new_memory()).name or not _fits(inner, within):
            raise BrainError(f"The behavior that a script waits for, {awaited!r}, has changed.")
        memory.child, memory.node = load(inner, within, me, script), inner
        if awaited is not None:
            memory.known.append((awaited, inner, memory.child))


def _fits(node: Node, saved: Saved) -> bool:
    """Only a composite must match, as a script may give a behavior new settings each frame."""
    return not node.inner() or matches(node, saved)


def _unyielded(saved: Saved) -> list[tuple[Any, Any, Any]]:
    return [
        (Unyielded(each["label"]), None, Facts(memory="", children=_leaves(each["memory"])))
        for each in saved["earlier"]
    ]


def _leaves(saved: Saved) -> list[Facts]:
    """The facts of each memory in a tree, by itself and without any script's place."""
    nested = ("children", "states", "paused", "awaited", "earlier")
    own = Facts({name: value for name, value in saved.items() if name not in nested})
    if "earlier" in saved:
        own["earlier"] = [
            Facts(label=each.text, memory=kept) for each, _, kept in _unyielded(saved)
        ]
    within = [*saved.get("children", ()), *saved.get("states", {}).values()]
    return [*([own] if saved["memory"] else []), *[x for each in within for x in _leaves(each)]]


def keep(node: Node, saved: Saved) -> Any:
    """A new memory, with the kept facts of those behaviors that are still somewhere within it."""
    memory, spare = _whole_memory(node), _leaves(saved)
    wanting = walk(node, memory)
    for size in (2, 1):  # Those that are unedited choose first, and then those of the same name.
        for pair in list(wanting):
            if (found := _take_alike(spare, *pair, size)) is not None:
                wanting.remove(pair)
                _write_kept(*pair, found)
    return memory


def _whole_memory(node: Node) -> Any:
    """A new memory in which even the states that have yet to be entered have theirs."""
    memory = node.new_memory()
    if inner := node.inner():
        memory.children = [_whole_memory(each) for each in inner]
    return memory


def _take_alike(spare: list[Facts], node: Node, memory: Any, size: int) -> Facts | None:
    label, sort = _label(node)[:size], declared(memory).name
    for index, saved in enumerate(spare):
        alike = "behavior" not in saved or (saved["behavior"], saved["settings"])[:size] == label
        if saved["memory"] == sort and alike:
            return spare.pop(index)
    return None


def _write_kept(node: Node, memory: Any, saved: Saved) -> None:
    if isinstance(node, Script):
        memory.known = _unyielded(saved)
    elif isinstance(node, Hooks):
        for name, first in node.fields.items():
            if isinstance(first, Kept) and name in saved["fields"]:
                setattr(memory, name, copy(saved["fields"][name]))
    else:
        write_facts(memory, {name: saved[name] for name in declared(memory).kept if name in saved})
