"""The one declaration of a class's state, which snapshots, saves and the checksum all read.

A class's state is its ``__slots__``, less those that it lists as ``not_state``. The slots that its
``facts`` cover are saved under those facts' names, which never change. The rest are its exact
part, which is used only by the layout that wrote it, so those slots can be renamed freely.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from aggro.base.errors import AggroError


class Facts(dict[str, Any]):
    """Facts by name. In a save this is a plain JSON object."""


class Theirs(NamedTuple):
    """Wraps a value of the game's, which a deep copy or a pickle copies in its usual way."""

    value: Any
    is_link: bool = False
    """Whether it only refers to something, such as a target, that is no use as a copy. A save
    holds None in its place, unless it is plain data or has been named."""


class Copied(NamedTuple):
    """Wraps a value that a snapshot copies whole, where it would otherwise only point at it."""

    value: Any


class OwnName(str):
    """The name of one of the game's behaviors, which a load may be given another class for."""


class Fact:
    """How one named value is read from an object, and written to another.

    With no ``write`` it is only read, such as to be given to the class's ``make``. ``covers`` names
    the slots that writing it sets in full.
    """

    def __init__(
        self,
        read: Callable[[Any], Any],
        write: Callable[[Any, Any], Any] | None = None,
        covers: Iterable[str] = (),
    ) -> None:
        self.read, self.write, self.covers = read, write, tuple(covers)

    def add_to(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        facts[name] = self.read(owner)

    def take_from(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        """A fact that is newer than the save is missing from it, and keeps its first value."""
        if self.write is not None and name in facts:
            self.write(owner, facts[name])

    def parts(self, owner: Any) -> Iterable[Any]:
        """The objects within this fact that have declarations of their own."""
        return ()


def slot(
    name: str, save: Callable[[Any], Any] | None = None, load: Callable[[Any], Any] | None = None
) -> Fact:
    """A slot's value, passed through ``save`` and ``load`` unless it is None."""

    def read(owner: Any) -> Any:
        value = getattr(owner, name)
        return value if save is None or value is None else save(value)

    def write(owner: Any, value: Any) -> None:
        setattr(owner, name, value if load is None or value is None else load(value))

    return Fact(read, write, [name])


@dataclass(frozen=True)
class Declaration:
    """What ``declare`` was told of a class, and of its bases."""

    cls: type
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """By the names that they have in a save."""
    converted: Mapping[str, Fact] = field(default_factory=dict)
    """For each slot that can't be kept as it stands, how to make plain data of it and back."""
    not_state: tuple[str, ...] = ()
    """What it is made with, such as its definition, and caches that can't change a result."""
    not_summed: tuple[str, ...] = ()
    """What the checksum skips: settings, the game's objects, and what can't change the future."""
    shallow: tuple[str, ...] = ()
    """What a snapshot only points at: the game's own objects, and values that never change."""
    parts: tuple[str, ...] = ()
    """Slots that hold one object for life. A snapshot keeps only that object's own state."""
    frozen: bool = False
    """Whether it never changes once it is made, so that a snapshot only points at it."""
    extensible: bool = False
    """Whether the slots that a subclass adds are state, even if it declares nothing."""
    kept: tuple[str, ...] = ()
    """The facts of a behavior's memory that outlast an edit to that behavior."""
    name: str = ""
    """What a save calls the class."""
    make: Callable[..., Any] | None = None
    """Makes one from its class and its ``given`` facts. Only a *thing* has this: an object that
    others refer to by identity, such as an enemy."""
    given: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()
    """Slots that aren't state, but that a deep copy or a pickle takes along."""
    exact_key: Callable[[Any], str] | None = None
    """A thing's exact part is skipped unless this gives what it gave when the thing was saved."""
    loaded: Callable[[Any, Any], None] | None = None
    """Called with an object and its facts, once those have been written to it."""
    mend: Callable[[Any], None] | None = None
    """Brings its caches into line, after a restore or after its exact part has been written."""
    finish: Callable[[Any, Any], None] | None = None
    """Called with a thing and its facts, once the rest of the save has been loaded."""

    @cached_property
    def exact(self) -> dict[str, Fact]:
        """The state that no fact covers, by slot."""
        covered = {name for fact in self.facts.values() for name in fact.covers}
        names = sorted({*state_slots(self.cls), *self.converted} - covered)
        return {name: self.converted.get(name) or slot(name) for name in names}


_DECLARATIONS: dict[type, Declaration] = {}
_ADDED_UP = ("not_state", "not_summed", "shallow", "parts", "kept")


def declare(cls: type, facts: Mapping[str, Fact | str | None] | None = None, **more: Any) -> None:
    """Declare a class's state, on top of its base's. ``more`` are ``Declaration``'s other fields.

    A fact may be just the name of a slot, or None to do without one that the base has.
    """
    base = declaration_of(cls) or Declaration(cls)
    merged = {**base.facts, **(facts or {})}
    more["facts"] = {
        name: slot(fact) if isinstance(fact, str) else fact
        for name, fact in merged.items()
        if fact is not None
    }
    more["converted"] = {**base.converted, **more.get("converted", {})}
    more |= {name: (*getattr(base, name), *more.get(name, ())) for name in _ADDED_UP}
    _DECLARATIONS[cls] = replace(base, cls=cls, **more)


def declaration_of(cls: type) -> Declaration | None:
    """The declaration of a class or of its nearest base, or None if it has none."""
    for base in cls.__mro__:
        if base in _DECLARATIONS:
            found = _DECLARATIONS[base]
            if base is not cls and found.extensible:
                if cls.__dictoffset__:
                    raise TypeError(f"{cls.__name__} needs __slots__, or its state can't be saved.")
                found = _DECLARATIONS[cls] = replace(found, cls=cls)
            return found
    return None


def declared(owner: object) -> Declaration:
    """The declaration of an object that is known to have one."""
    declaration = declaration_of(owner.__class__)
    if declaration is None:
        raise TypeError(f"The state of a {type(owner).__name__} is not declared.")
    return declaration


def is_thing(value: object) -> bool:
    declaration = declaration_of(value.__class__)
    return declaration is not None and declaration.make is not None


def slots_of(cls: type) -> set[str]:
    names = {name for base in cls.__mro__ for name in vars(base).get("__slots__", ())}
    return names - {"__dict__", "__weakref__"}


def state_slots(cls: type) -> tuple[str, ...]:
    declaration = declaration_of(cls)
    return tuple(sorted(slots_of(cls) - set(declaration.not_state if declaration else ())))


def construct(cls: Any, base: Any, *arguments: Any, **settings: Any) -> Any:
    """Make ``base`` or a game's subclass of it, whose own constructor must not run again."""
    owner = cls.__new__(cls)
    base.__init__(owner, *arguments, **settings)
    return owner


def _reduce(self: object) -> Any:
    from aggro.state import copying  # Most games never copy anything, so they don't load this.

    return copying.reduce(self)


def _set_state(self: object, parcel: Any) -> None:
    from aggro.state import copying

    copying.set_state(self, parcel)


def _deep_copy(self: object, memo: dict[int, Any]) -> Any:
    from aggro.state import copying

    return copying.deep_copy(self, memo)


COPYING: tuple[Any, Any, Any] = (_reduce, _set_state, _deep_copy)
"""``__reduce__``, ``__setstate__`` and ``__deepcopy__``, for the class of each thing."""


def check_is_at_rest(owner: object, is_busy: bool) -> None:
    if is_busy:
        raise AggroError(
            f"{owner!r} is in the middle of a step, so it can't be saved or restored. Do that "
            "between steps, and not from inside a behavior."
        )
