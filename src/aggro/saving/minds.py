"""The forms of behaviors' memories, and fitting loaded ones to the brain that they belong to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy, deepcopy
from typing import Any

from aggro.brain.behavior import Hooks
from aggro.brain.machine import Machine, MachineMemory
from aggro.brain.node import Memory, Node
from aggro.brain.script import ScriptMemory
from aggro.errors import show
from aggro.saving.form import Form, Misfit, Values


class LooseMemory(Memory):
    """The memory of a user's behavior, until ``fitted`` has found that behavior."""

    __slots__ = ("fields", "owner")
    fields: Values
    owner: str


class OwnMemoryForm(Form):
    """There is one for each of a user's behaviors."""

    def __init__(self, kind: Any, is_kept_whole: Any) -> None:
        super().__init__("OwnMemory", kind)
        self._owned = {each for each in kind._OWNED if not is_kept_whole(each)}

    def read(self, owner: Any, portable: bool) -> Values:
        values = super().read(owner, portable)
        if portable:
            name = self.kind.__name__.removesuffix("Memory")
            return {"owner": name, "fields": dict(sorted(values.items()))}
        return self._copied(values)

    def write(self, owner: Any, values: Values) -> None:
        super().write(owner, self._copied(values))

    def _copied(self, values: Values) -> Values:
        for name, value in values.items():
            if type(value) in self._owned:
                values[name] = copy(value) if isinstance(value, dict) else deepcopy(value)
        return values


class MachineMemoryForm(Form):
    def mend(self, owner: MachineMemory) -> None:
        owner.child = owner.children[owner.index]


class Label:
    """Stands for a behavior that a script once yielded, until it yields the like again."""

    __slots__ = ("text",)

    def __init__(self, yielded: Any) -> None:
        self.text: str = yielded.text if isinstance(yielded, Label) else _describe(yielded)

    def __eq__(self, yielded: object) -> bool:
        return self.text == _describe(yielded)

    def fit(self, node: Node, memory: Any) -> Any:
        try:
            return fitted(node, memory)
        except Misfit:
            return node.new_memory()


def _describe(yielded: Any) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(yielded))


class ScriptMemoryForm(Form):
    """A running script loses its generator and the behavior that it was waiting for."""

    def read(self, owner: ScriptMemory, portable: bool) -> Values:
        values = super().read(owner, portable)
        known = [each for each in owner.known if owner.node is None or each[1] is not owner.node]
        if portable:
            known = [(Label(yielded), None, memory) for yielded, _, memory in known]
        restarts = owner.restarts or owner.generator is not None
        return values | {"child": None, "known": known, "restarts": restarts}

    def mend(self, owner: ScriptMemory) -> None:
        owner.generator = owner.node = None


def memories_in(memory: Any) -> Iterator[Any]:
    """A memory and all those within it, outermost first."""
    found = [memory]
    for each in found:
        if isinstance(each, ScriptMemory):
            found.append(each.child)
        elif type(each).__module__.startswith("aggro.") and not hasattr(each, "_OWNED"):
            found += getattr(each, "children", ())
        yield each


def fitted(node: Any, memory: Any) -> Any:
    """A loaded memory as its node needs it. A user's behavior may have gained or lost fields."""
    fresh = node.new_memory()
    if isinstance(node, Hooks) and isinstance(memory, LooseMemory):
        for name in node.fields:
            if name in memory.fields:
                setattr(fresh, name, memory.fields[name])
        return fresh
    if type(memory) is not type(fresh):
        raise Misfit("a brain's behaviors aren't of the sorts that were saved")
    is_machine = isinstance(node, Machine)
    nodes = [stage.node for stage in node.stages] if is_machine else getattr(node, "nodes", None)
    if nodes is not None:
        if len(nodes) != len(memory.children):
            raise Misfit(f"a brain has {len(nodes)} parts where {len(memory.children)} were saved")
        memory.children = [
            None if child is None and is_machine else fitted(inner, child)
            for inner, child in zip(nodes, memory.children, strict=True)
        ]
    if is_machine:
        memory.child = memory.children[memory.index]
    return memory


def match_states(machine: Machine, mind: MachineMemory, saved: list[str]) -> None:
    """Go by name, since a later version of a kind may have more states, or another order."""
    names = [stage.name for stage in machine.stages]
    if names == saved:
        return
    if saved[mind.index] not in names:
        raise Misfit(f"an enemy was in the state {show(saved[mind.index])}, which its kind lacks")
    memories = dict(zip(saved, mind.children, strict=True))
    mind.children = [memories.get(name) for name in names]
    mind.index, mind.came_by = names.index(saved[mind.index]), -1
