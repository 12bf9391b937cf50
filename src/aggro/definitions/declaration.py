"""``@definition``: how a class tells enemy files, the schema and saves about itself.

A public class that has this decorator, or whose base has, can be named by ``type`` in a file. Its
settings are read from its fields or its signature, so most classes need give no arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

Role = Literal["kind", "behavior", "brain", "sense", "pattern", "named", "waves"]
_Class = TypeVar("_Class", bound=type)


class Plain:
    """The hint for the game's own data, in which no table is a definition."""


class Notes(NamedTuple):
    """What a class's fields don't say of it. A subclass adds to those of its bases."""

    role: Role | None = None
    """The family that it heads. A list of "named" ones may be written as a table, by name."""
    hints: Mapping[str, Any] = {}
    """What a file may write for a setting, where Python takes more than that."""
    given: Mapping[str, Callable[[Any], Any]] = {}
    """How to get a setting back as it was given, where it is stored in another way."""
    prepare: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Turns the settings that were read into its arguments."""
    cost: Callable[[dict[str, Any]], int] | None = None
    """The work of making one from these settings, in values, if that may be great."""
    states: str = ""
    """The setting that holds its states, whose number is limited."""
    words: Collection[str] = ()
    """Words that have a meaning of their own in its conditions."""


_NOTES: dict[type, Notes] = {}


def definition(**notes: Any) -> Callable[[_Class], _Class]:
    """Declare a class of definitions. The arguments are the fields of ``Notes``."""

    def declare(cls: _Class) -> _Class:
        base = notes_of(cls) or Notes()
        hints, given = ({**getattr(base, key), **notes.get(key, {})} for key in ("hints", "given"))
        _NOTES[cls] = base._replace(**notes)._replace(hints=hints, given=given)
        return cls

    return declare


def notes_of(cls: type) -> Notes | None:
    return next((_NOTES[base] for base in cls.__mro__ if base in _NOTES), None)


def role_of(cls: Any) -> Role | None:
    notes = notes_of(cls) if isinstance(cls, type) else None
    return None if notes is None else notes.role


def head_of(role: Role) -> type:
    """The class that was first declared with a role, from which the others derive."""
    return next(cls for cls, notes in _NOTES.items() if notes.role == role)
