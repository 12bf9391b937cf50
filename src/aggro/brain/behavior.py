"""``Behavior``: the base of everything that a state can run, the user's own included."""

from __future__ import annotations

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Generator, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from aggro.base.errors import BrainError, show
from aggro.base.status import RUNNING, Status
from aggro.brain.agent import Agent
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.state.declaration import Copied, Fact, Facts, state_slots
from aggro.state.facts import read_facts

if TYPE_CHECKING:
    from aggro.enemy.enemy import Enemy

# A snapshot copies these anyway, and leaves the game's objects in them as they are.
_CONTAINERS = frozenset(
    {
        type(None),
        bool,
        int,
        float,
        str,
        tuple,
        list,
        dict,
        set,
        deque,
        defaultdict,
        Counter,
        OrderedDict,
    }
)


@dataclass(frozen=True)
class Kept:
    """Marks a field of a behavior's memory that is not reset on entry."""

    value: Any
    """The field's first value."""


class Behavior:
    """Subclass this for a behavior of your own.

    One behavior serves many enemies, so whatever changes belongs in ``memory``. Declare its
    fields, with their first values, in the class's ``memory``.

    >>> class March(Behavior):
    ...     memory = {"time": 0.0, "laps": Kept(0)}
    ...     def update(self, me, memory, dt):
    ...         memory.time += dt
    ...         me.move((1, 0), speed=30)
    """

    memory: ClassVar[Mapping[str, Any]] = {}

    def enter(self, me: Enemy, memory: Any) -> None:
        """Called when it starts."""

    def update(self, me: Enemy, memory: Any, dt: float) -> Status | None:
        """Called on each think, with ``dt`` in seconds. Return ``DONE`` or ``FAILED`` to finish."""
        return None

    def exit(self, me: Enemy, memory: Any) -> None:
        """Called once for each ``enter``, whether it finished or was interrupted."""

    def _lower(self, scope: Scope) -> Node:
        return Hooks(self)

    def __repr__(self) -> str:
        # A running script's checksum reads this, so it leaves out the game's own attributes.
        return f"<Behavior {type(self).__qualname__}>"


class BuiltIn(Behavior):
    """A behavior that is only a definition. Its work is done by the node that it lowers to."""

    _NEEDS_ROUTE: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if not {"enter", "update", "exit"}.isdisjoint(vars(cls)):
            raise BrainError(
                f"{cls.__name__} can't override the hooks of a built-in behavior. Subclass "
                "Behavior, and run it beside the built-in with Parallel."
            )


# A behavior, or a script: a generator function that takes the enemy.
Runnable = Behavior | Callable[[Any], Iterator[Any]]


def as_runnable(name: str, value: Any) -> Any:
    if isinstance(value, type):
        raise BrainError(f"{name} is the class {value.__name__}. Call it: {value.__name__}().")
    if isinstance(value, Generator):
        raise BrainError(f"{name} is a script that has been called. Pass the function itself.")
    if not (isinstance(value, Behavior) or callable(value)):
        raise BrainError(f"{name} must be a behavior, a brain or a script, not {show(value)}.")
    return value


class Hooks(Node):
    """Runs a user's behavior."""

    __slots__ = ("behavior", "fields", "memory_type")

    def __init__(self, behavior: Behavior) -> None:
        super().__init__()
        self.behavior = behavior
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
            type(behavior).__name__, tuple(self.fields), frozenset(map(type, firsts)) - _CONTAINERS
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
