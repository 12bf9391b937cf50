"""``Behavior``: the base of everything that a state can run, the user's own included."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass
from enum import Flag, auto
from inspect import getattr_static, ismemberdescriptor
from typing import TYPE_CHECKING, Any, ClassVar

from aggro.base import checks
from aggro.base.errors import BrainError, show
from aggro.base.status import RUNNING, Status
from aggro.brain.agent import agent_of
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.brain.words import number
from aggro.definitions.declaration import definition

if TYPE_CHECKING:
    from aggro.enemy.enemy import Enemy


@dataclass(frozen=True)
class Kept:
    """Marks a field of a behavior's memory that is not reset on entry."""

    value: Any
    """The field's first value."""


@definition(role="behavior")
class Behavior:
    """Subclass this for a behavior of your own.

    One behavior serves many enemies, so whatever changes belongs in ``memory``. Declare its
    fields, with their first values, in the class's ``memory``.

    >>> class March(Behavior):
    ...     memory = {"time": 0.0, "laps": Kept(0)}
    ...     def update(self, me, memory, dt):
    ...         memory.time += dt
    ...         me.move((1, 0), speed=30)

    To leave some of the work to a built-in behavior, hold it in an attribute and call its
    ``update``. It is entered at the first call, and exited after a think with no call.

    >>> class Bully(Behavior):
    ...     chase, flee = Chase(), Flee()
    ...     def update(self, me, memory, dt):
    ...         return (self.chase if me.health > 5 else self.flee).update(me, memory, dt)
    """

    memory: ClassVar[Mapping[str, Any]] = {}

    def enter(self, me: Enemy, memory: Any) -> None:
        """Called when it starts."""

    def update(self, me: Enemy, memory: Any, dt: float) -> Status | None:
        """Called on each think, with ``dt`` in seconds. Return ``DONE`` or ``FAILED`` to finish."""
        return None

    def exit(self, me: Enemy, memory: Any) -> None:
        """Called once for each ``enter``, whether it finished or was interrupted."""

    def in_words(self, me: Enemy, memory: Any) -> str:
        """How it is getting on, for ``why()``. It must change nothing. By default, its memory."""
        return ", ".join(f"{name}={_shown(getattr(memory, name))}" for name in type(self).memory)

    def __repr__(self) -> str:
        # A running script's checksum reads this, so it leaves out the game's own attributes.
        return f"<Behavior {type(self).__qualname__}>"


def _shown(value: Any) -> str:
    return number(value) if isinstance(value, float) else " ".join(show(value).split())


class Trait(Flag):
    """What ``why()``, enemy files and the checker must know of a behavior without running it."""

    STAYS = auto()  # It never asks the body to go anywhere.
    ATTACKS = auto()
    HURRIES = auto()  # Its usual speed is the kind's ``chase_speed``.
    ENDLESS = auto()  # It never finishes.
    NEEDS_ROUTE = auto()
    GOES_HOME = auto()
    SIDE_VIEW = auto()  # It is only for a body that stands on floors.


class BuiltIn(Behavior):
    """A behavior that is only frozen settings. The node that ``_lower`` makes does its work.

    A node gets the ``Agent`` itself, and can be compiled, where ``update`` gets only the ``Enemy``.
    """

    _TRAITS: ClassVar[Trait] = Trait(0)

    def __init_subclass__(cls) -> None:
        if not {"enter", "update", "exit", "in_words"}.isdisjoint(vars(cls)):
            raise BrainError(
                f"{cls.__name__} can't override the hooks of a built-in behavior. Subclass "
                "Behavior, hold the built-in in an attribute, and call its update from yours."
            )

    def enter(self, me: Enemy, memory: Any) -> None:
        """From a behavior of your own: have its next ``update`` start afresh."""
        self._delegate(me, None)

    def update(self, me: Enemy, memory: Any, dt: float) -> Status | None:
        """From a behavior of your own that holds it in an attribute: run it for this think."""
        status = self._delegate(me, checks.not_negative("dt", dt))
        return None if status == RUNNING else Status(status)

    def exit(self, me: Enemy, memory: Any) -> None:
        """From a behavior of your own: stop it now."""
        self._delegate(me, None)

    def _delegate(self, me: Any, dt: float | None) -> int:
        delegate = agent_of(me).mind.delegate if hasattr(me, "think") else None
        status: int | None = None if delegate is None else delegate(self, dt)
        if status is None:
            name = type(self).__name__
            raise BrainError(
                f"{name} can run only in a state, or from a Behavior that holds it. Put "
                f"`part = {name}(...)` in your class, and call self.part.update(me, memory, dt)."
            )
        return status

    def _lower(self, scope: Scope) -> Node:
        raise NotImplementedError

    def _parts(self) -> tuple[Any, ...]:
        return (self.behavior,) if hasattr(self, "behavior") else ()

    def _never_ends(self) -> bool:
        return Trait.ENDLESS in self._TRAITS


def has_trait(behavior: Any, traits: Trait) -> bool:
    """Whether it has any of these. Nothing is known of a user's behavior or script."""
    return isinstance(behavior, BuiltIn) and bool(behavior._TRAITS & traits)


def never_ends(behavior: Any) -> bool:
    """Whether a state's behavior is sure not to finish."""
    return behavior is None or (isinstance(behavior, BuiltIn) and behavior._never_ends())


def held_by(behavior: Any) -> tuple[Any, ...]:
    """The behaviors and scripts that a behavior is made of."""
    if isinstance(behavior, BuiltIn):
        return behavior._parts()
    names = dir(behavior) if isinstance(behavior, Behavior) else []
    # This reads slots, but no properties, which would run the game's code.
    found = [(name, getattr_static(behavior, name, None)) for name in names]
    held = [getattr(behavior, n, None) if ismemberdescriptor(each) else each for n, each in found]
    return tuple(each for each in held if isinstance(each, BuiltIn))


def all_in(behavior: Any) -> list[Any]:
    """A behavior and all that it is made of, at any depth."""
    return [behavior, *(each for part in held_by(behavior) for each in all_in(part))]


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
