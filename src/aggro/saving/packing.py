"""State as plain data: a list of rows, one for each object, that refer to each other by number.

A value that JSON has no word for is a dict of one tag, such as ``{"tuple": [1, 2]}``.
"""

from __future__ import annotations

from array import array
from base64 import b64encode
from collections import deque
from collections.abc import Callable
from enum import Enum
from math import isfinite
from typing import Any

from aggro.errors import AggroError, show
from aggro.geometry.vector import Vec
from aggro.saving.catalog import COLLECTIONS, ENUMS, EVENTS, form_of
from aggro.saving.form import Form, Values

ARRAY_TYPES = frozenset("bBhHiIqQfd")  # These are the same size everywhere.
_TAGS = {kind: tag for tag, kind in COLLECTIONS.items()} | {Vec: "vec"}


class Packer:
    """``outside(value)`` gives the data for a value that it takes charge of, and otherwise None."""

    def __init__(self, outside: Callable[[Any], Any]) -> None:
        self.owners: list[Any] = []
        self._outside = outside
        self._numbers: dict[int, int] = {}
        self._place = ""  # What to call the field being packed, or "" if it may lose objects.

    def pack(self, value: Any, place: str) -> Any:
        self._place = place
        try:
            return self._data(value)
        except RecursionError:
            raise AggroError(f"{place or 'The state'} has a list that holds itself.") from None

    def number(self, owner: Any) -> int:
        if id(owner) not in self._numbers:
            self._numbers[id(owner)] = len(self.owners)
            self.owners.append(owner)
        return self._numbers[id(owner)]

    def rows(self, first_is_made: bool = False) -> list[Values]:
        rows: list[Values] = []
        for owner in self.owners:  # The list grows meanwhile.
            form: Any = form_of(owner)
            given = {} if first_is_made and not rows else form.given(owner)
            row = {"class": form.name, "given": self._fields(form, given)}
            rows.append(row | {"state": self._fields(form, form.read(owner, True))})
        return rows

    def _fields(self, form: Form, values: Values) -> Values:
        packed = {}
        for name, value in sorted(values.items()):
            kind = type(value)
            if kind is bool or kind is int or value is None or (kind is float and isfinite(value)):
                packed[name] = value
            elif form.name == "OwnMemory" and name == "fields":
                place = f"The memory of {values['owner']}"
                pairs = [
                    [key, self.pack(each, f"{place}, in {key!r},")] for key, each in value.items()
                ]
                packed[name] = {"dict": pairs}
            else:
                packed[name] = self.pack(value, "" if name in form.theirs else f"A {form.name}")
        return packed

    def _data(self, value: Any) -> Any:
        kind = type(value)
        if kind is float:
            return value if isfinite(value) else {"float": repr(value)}
        if kind is int or kind is str or kind is bool or value is None:
            return value
        if (data := self._outside(value)) is not None:
            return data
        form = form_of(value)
        if form is not None and form.name:
            return {"object": self.number(value)}
        if is_plain(value):
            return self._plain(value)
        if not isinstance(value, Enum):
            for base in (float, int, str):
                if isinstance(value, base):
                    return self._data(base(value))
        if not self._place:
            return None
        raise AggroError(
            f"{self._place} holds {show(value)}, and a {kind.__name__} can't be saved. Use "
            "numbers, text, tuples, lists and dicts, or name it in objects={...}."
        )

    def _plain(self, value: Any) -> Any:
        kind = type(value)
        if kind is bytes:
            return {"bytes": b64encode(value).decode()}
        if kind is dict:
            return {"dict": [[self._data(key), self._data(each)] for key, each in value.items()]}
        if isinstance(value, Enum):
            return {"enum": [kind.__name__, value.value]}
        items = [self._data(each) for each in value]
        if kind is list:
            return items
        if kind is array:
            return {"array": [value.typecode, items]}
        if kind is deque:
            return {"deque": [value.maxlen, items]}
        if kind in _TAGS:
            return {_TAGS[kind]: items if isinstance(value, tuple) else sorted(items, key=repr)}
        return {"event": [kind.__name__, dict(zip(value._fields, items, strict=True))]}


def is_plain(value: Any) -> bool:
    """Whether it is a container or a constant that has a tag."""
    kind = type(value)
    if kind is array:
        return value.typecode in ARRAY_TYPES
    known = kind in (list, dict, deque, bytes) or kind in _TAGS
    return known or kind is (EVENTS.get(kind.__name__) or ENUMS.get(kind.__name__))
