"""Running a game's own ``Behavior``: its hooks, its memory, and the built-ins that it calls."""

from __future__ import annotations

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import cache, partial
from typing import Any, ClassVar

from aggro.base.errors import BrainError, show
from aggro.base.flags import STEERED
from aggro.base.status import RUNNING, Status
from aggro.brain.agent import Agent
from aggro.brain.behavior import Behavior, Kept, Trait, has_trait
from aggro.brain.composite import Composite
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.state.declaration import Copied, Fact, Facts, state_slots
from aggro.state.facts import read_facts

# A snapshot copies these anyway, and leaves the game's objects in them as they are.
_SCALARS = frozenset({type(None), bool, int, float, str})
_PLAIN_TYPES = _SCALARS | {tuple, list, dict, set, deque, defaultdict, Counter, OrderedDict}


class Hooks(Node):
    """Runs a user's behavior."""

    __slots__ = ("behavior", "fields", "memory_type")

    def __init__(self, behavior: Behavior) -> None:
        super().__init__()
        self.behavior = self.definition = behavior
        self.fields = type(behavior).memory
        if not isinstance(self.fields, Mapping) or not all(
            isinstance(name, str) and name.isidentifier() for name in self.fields
        ):
            raise BrainError(
                f"{type(behavior).__name__}.memory must be a dict of field names and their first "
                f"values, not {show(self.fields)}."
            )
        firsts = [each.value if isinstance(each, Kept) else each for each in self.fields.values()]
        self.memory_type = _memory_type(
            type(behavior).__name__, tuple(self.fields), frozenset(map(type, firsts)) - _PLAIN_TYPES
        )

    def new_memory(self) -> Any:
        memory = self.memory_type()
        for name, first in self.fields.items():
            setattr(memory, name, deepcopy(first.value if isinstance(first, Kept) else first))
        return memory

    def enter(self, me: Agent, memory: Any) -> None:
        for name, first in self.fields.items():
            if not isinstance(first, Kept):
                setattr(memory, name, deepcopy(first))
        me.navigator.stop()
        me.mind.dt = 0.0
        self.behavior.enter(me.actor, memory)

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        me.mind.dt = dt
        status = self.behavior.update(me.actor, memory, dt)
        if status is None:
            return RUNNING
        if not isinstance(status, Status):
            raise BrainError(
                f"{type(self.behavior).__name__}.update returned {show(status)}. It must return "
                "None to go on, or aggro.DONE or aggro.FAILED to finish."
            )
        return finish(me, status, 0.0)

    def exit(self, me: Agent, memory: Any) -> None:
        me.mind.dt = 0.0
        self.behavior.exit(me.actor, memory)

    def in_words(self, me: Agent, memory: Any) -> str:
        return str(self.behavior.in_words(me.actor, memory))


class Delegating(Composite):
    """Runs a user's behavior that holds built-in ones. Its first child is that behavior's hooks.

    The others run when the hooks call them. ``passed`` lists those called in this think.
    """

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        with self._delegating(me, memory):
            self.start(me, memory, 0)

    def step(self, me: Agent, memory: Any, dt: float) -> int:
        memory.passed = []
        with self._delegating(me, memory):
            status = self.run(me, memory, 0, dt)
        for index in range(1, len(self.nodes)):
            if index not in memory.passed:
                self.drop(me, memory, index)
        return status

    def exit(self, me: Agent, memory: Any) -> None:
        with self._delegating(me, memory):
            Composite.exit(self, me, memory)

    @contextmanager
    def _delegating(self, me: Agent, memory: Any) -> Iterator[None]:
        outer, steered = me.mind.delegate, me.flags & STEERED
        me.mind.delegate = partial(self._call, me, memory)
        try:
            yield
        finally:
            me.mind.delegate, me.flags = outer, me.flags & ~STEERED | steered

    def _call(self, me: Agent, memory: Any, part: Behavior, dt: float | None) -> int | None:
        """Update a part or, with no ``dt``, exit it. Returns None if it is not one of its parts."""
        held = [node.definition for node in self.nodes]
        if part not in held:
            return None
        # Equal parts each have their own memory. A script may yield an equal copy of the holder.
        index = next((at for at, each in enumerate(held) if each is part), held.index(part))
        own_dt = me.mind.dt
        if dt is None:
            self.drop(me, memory, index)
            return RUNNING
        if not memory.running[index] and _moves(part):
            # The last movement must let go before the next takes over, as between two states.
            for other in range(1, len(held)):
                if _moves(held[other]) and other not in memory.passed:
                    self.drop(me, memory, other)
        if me.body.way_x != 0.0 or me.body.way_y != 0.0:
            me.flags |= STEERED  # As in a Parallel, an attack leaves the moving to the others.
        memory.passed.append(index)
        status = self.run(me, memory, index, dt)
        me.mind.dt = own_dt
        return status

    def running(self, memory: Any) -> list[tuple[Node, Any]]:
        return [part for part in Composite.running(self, memory) if part[0] is not self.nodes[0]]

    def in_words(self, me: Agent, memory: Any) -> str:
        return self.nodes[0].in_words(me, memory.children[0])


def _moves(part: Behavior) -> bool:
    return not has_trait(part, Trait.STAYS | Trait.ATTACKS)


class OwnMemory(Memory):
    """The base of the memories of users' behaviors."""

    __slots__ = ()
    _OWNED: ClassVar[frozenset[type]]
    """The types of its first values. A snapshot copies those, and only points at other objects."""


@cache
def _memory_type(owner: str, names: tuple[str, ...], owned: frozenset[type]) -> type:
    def refuse_undeclared(memory: object, name: str, value: Any) -> None:
        if name not in names:
            raise BrainError(
                f"{owner}'s memory has no field {name!r}. Declare it in {owner}.memory."
            )
        object.__setattr__(memory, name, value)

    members = {"__slots__": names, "__setattr__": refuse_undeclared, "_OWNED": owned}
    return type(f"{owner}Memory", (OwnMemory,), members)


def _read_fields(memory: OwnMemory) -> Facts:
    return Facts({name: getattr(memory, name) for name in state_slots(type(memory))})


def _write_fields(memory: OwnMemory, fields: dict[str, Any]) -> None:
    """A behavior may have gained or lost fields since they were saved."""
    for name in fields.keys() & state_slots(type(memory)):
        setattr(memory, name, fields[name])


def _capture_fields(memory: OwnMemory) -> Facts:
    fields = _read_fields(memory).items()
    return Facts({n: Copied(each) if type(each) in memory._OWNED else each for n, each in fields})


def captured_facts(memory: Memory) -> Facts:
    """The facts of any memory, with those values marked that a snapshot must copy."""
    if isinstance(memory, OwnMemory):
        return Facts(fields=_capture_fields(memory))
    return read_facts(memory)


declare_memory(
    OwnMemory,
    "own",
    {"fields": Fact(_read_fields, _write_fields, ["fields"])},
    converted={"fields": Fact(_capture_fields, _write_fields)},
)
