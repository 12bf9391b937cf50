"""``Form``: how the objects of one class are read, made again and written."""

from __future__ import annotations

from copy import copy
from dataclasses import fields
from typing import Any

from aggro.core.state import declared
from aggro.errors import AggroError, show

Values = dict[str, Any]


class Misfit(AggroError):
    """Saved data that doesn't fit the object that it is meant for."""


class Form:
    """This one suits a class that is nothing but its declared state. Others have subclasses.

    ``name`` stands for the class in a save, so it never changes. ``theirs`` lists the fields that
    may hold the game's own objects. A ``frozen`` object never changes, so snapshots share it.
    """

    def __init__(
        self, name: str, kind: type, *, theirs: tuple[str, ...] = (), frozen: bool = False
    ) -> None:
        self.name, self.kind, self.theirs, self.frozen = name, kind, theirs, frozen
        self.fields = frozenset(declared(kind))
        self._base: Any = kind

    def for_subclass(self, kind: type) -> Form:
        """The same form, making a game's subclass. It never calls that one's constructor."""
        form = copy(self)
        form.kind = kind
        return form

    def construct(self, *arguments: Any, **settings: Any) -> Any:
        owner = Form.make(self, {})
        self._base.__init__(owner, *arguments, **settings)
        return owner

    def given(self, owner: Any) -> Values:
        """What ``make`` needs. None of it may need the owner in order to be made."""
        return {}

    def make(self, given: Values) -> Any:
        """A new object, ready for ``write``. The parts that it comes with are written in place."""
        kind: Any = self.kind
        return kind.__new__(kind)

    def read(self, owner: Any, portable: bool) -> Values:
        """Its state. If ``portable``, that is for a new object, and not for this same one."""
        return {name: getattr(owner, name) for name in self.fields}

    def write(self, owner: Any, values: Values) -> None:
        if values.keys() != self.fields:
            odd = min(values.keys() ^ self.fields)
            fault = "has the unknown" if odd in values else "lacks the"
            raise Misfit(f"a {self.name} {fault} field {show(odd)}")
        for name, value in values.items():
            setattr(owner, name, value)

    def mend(self, owner: Any) -> None:
        """Bring its caches into line, once everything has been written."""

    def fit(self, owner: Any, given: Values) -> None:
        """Check a new object against its definition, once everything has been written."""


class Part(Form):
    """For an object that only its owner can make."""

    def make(self, given: Values) -> Any:
        raise Misfit(f"a {self.name} has no owner")


class Record(Form):
    """For a frozen dataclass that is no definition."""

    def given(self, owner: Any) -> Values:
        return {field.name: getattr(owner, field.name) for field in fields(owner)}

    def make(self, given: Values) -> Any:
        return self.kind(**given)


def note_freshness(values: Values, revision: int) -> Values:
    """Keep only whether the owner has seen the level's last edit.

    A level's revision never goes back, or a cache could take one set of walls for another.
    """
    values["up_to_date"] = values.pop("revision") == revision
    return values


def apply_freshness(values: Values, revision: int) -> bool:
    up_to_date = bool(values.pop("up_to_date"))
    values["revision"] = revision if up_to_date else -1
    return up_to_date
