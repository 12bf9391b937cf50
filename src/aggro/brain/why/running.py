"""The behaviors that are running now, found by following a brain's definition and memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aggro.behaviors.barrage import Attacks
from aggro.behaviors.composites import Group
from aggro.brain.behavior import Behavior, BuiltIn
from aggro.brain.brain import Brain
from aggro.brain.script import Script


class Running(NamedTuple):
    """One use of a behavior on one enemy. ``behavior`` is None for a script that was called."""

    behavior: Any
    node: Any
    memory: Any
    ended: int = 0
    """The flags that it finished with, if it is a state's and has finished."""

    def parts(self) -> list[Running]:
        """Those that run directly inside it."""
        behavior, node, memory, ended = self
        if ended:
            return []
        if isinstance(behavior, Brain):
            state, stage = behavior.states[memory.index], node.stages[memory.index]
            # One that starts again by itself is only between two runs.
            ended = 0 if memory.running or stage.node.resumes else memory.flags
            part = Running(state.behavior, stage.node, memory.children[memory.index], ended)
            return [] if state.behavior is None else [part]
        if isinstance(node, Script):
            yielded = next((known[0] for known in memory.known if known[1] is memory.node), None)
            return [] if memory.node is None else [Running(yielded, memory.node, memory.child)]
        if isinstance(behavior, Attacks):
            return [self.part(memory.index)] if memory.attacking else []
        return [self.part(at) for at in range(len(held_by(behavior))) if memory.running[at]]

    def part(self, index: int) -> Running:
        behavior = held_by(self.behavior)[index]
        return Running(behavior, self.node.nodes[index], self.memory.children[index])

    def walk(self) -> Iterator[Running]:
        """Itself, and all that runs inside it at any depth."""
        yield self
        for part in self.parts():
            yield from part.walk()

    def leaves(self) -> list[Running]:
        """Those that do the work: the ones with nothing running inside them."""
        return [each for each in self.walk() if not each.parts()]


def held_by(behavior: Any) -> Sequence[Any]:
    """The behaviors that a definition is made of."""
    if isinstance(behavior, Brain):
        return [state.behavior for state in behavior.states]
    if isinstance(behavior, Group):
        return behavior.behaviors
    if isinstance(behavior, Attacks):
        return behavior.attacks
    if isinstance(behavior, BuiltIn) and hasattr(behavior, "behavior"):
        return [behavior.behavior]
    return []


def all_in(behavior: Any) -> Iterator[Any]:
    """A definition, and all that it is made of at any depth."""
    yield behavior
    for part in held_by(behavior):
        yield from all_in(part)


def name_of(running: Running) -> str:
    if isinstance(running.behavior, Behavior):
        return type(running.behavior).__name__.lstrip("_")
    script = running.memory.generator if running.behavior is None else running.behavior
    return str(getattr(script, "__name__", "script"))
