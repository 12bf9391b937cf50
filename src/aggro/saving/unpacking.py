"""Making objects from rows. Nothing is made but what ``catalog`` lists."""

from __future__ import annotations

from array import array
from base64 import b64decode
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from aggro.errors import show
from aggro.geometry.vector import Vec
from aggro.saving.catalog import COLLECTIONS, ENUMS, EVENTS, FORMS
from aggro.saving.form import Form, Misfit, Values
from aggro.saving.packing import ARRAY_TYPES


class Unpacker:
    """``outside`` maps each tag that the packer's own ``outside`` wrote to its reader."""

    def __init__(self, rows: list[Values], outside: Mapping[str, Callable[[Any], Any]]) -> None:
        self._rows = rows
        self._forms = [_form_named(row["class"]) for row in rows]
        self.owners: list[Any] = [None] * len(rows)
        self._given: list[Values] = [{}] * len(rows)
        self._readers: dict[str, Callable[[Any], Any]] = {
            "object": self._obtain,
            "float": float,
            "bytes": b64decode,
            "vec": lambda items: Vec(*self._each(items)),
            "dict": lambda pairs: {self.value(key): self.value(each) for key, each in pairs},
            "enum": lambda pair: ENUMS[pair[0]](pair[1]),
            "array": self._array,
            "deque": lambda pair: deque(self._each(pair[1]), pair[0]),
            "event": lambda pair: EVENTS[pair[0]](**self._fields(pair[1])),
            **outside,
        }

    def adopt(self, number: int, owner: Any, given: Values) -> None:
        """Use an object for a row, and the parts that it came with for theirs."""
        self.owners[number], self._given[number] = owner, given
        for name, data in self._rows[number]["state"].items():
            if type(data) is dict and "object" in data and name in self._forms[number].fields:
                inner, part = data["object"], getattr(owner, name, None)
                is_free = self.owners[inner] is None and not self._rows[inner]["given"]
                if is_free and type(part) is self._forms[inner].kind:
                    self.adopt(inner, part, {})

    def fill(self) -> None:
        """Make every object, and give it its state."""
        numbers = range(len(self._rows))
        for number in numbers:
            self._obtain(number)
        for number in numbers:
            values = self._fields(self._rows[number]["state"])
            self._forms[number].write(self.owners[number], values)
        for number in numbers:
            self._forms[number].mend(self.owners[number])
        for number in numbers:
            self._forms[number].fit(self.owners[number], self._given[number])

    def value(self, data: Any) -> Any:
        if type(data) is list:
            return self._each(data)
        if type(data) is not dict:
            return data
        ((tag, inner),) = data.items()
        if tag in COLLECTIONS:
            return COLLECTIONS[tag](self._each(inner))
        return self._readers[tag](inner)

    def _each(self, items: list[Any]) -> list[Any]:
        return [self.value(each) for each in items]

    def _fields(self, fields: Values) -> Values:
        return {
            name: self.value(data) if type(data) is dict or type(data) is list else data
            for name, data in fields.items()
        }

    def _array(self, pair: list[Any]) -> Any:
        if pair[0] not in ARRAY_TYPES:
            raise Misfit(f"there is no array of type {show(pair[0])}")
        return array(pair[0], self._each(pair[1]))

    def _obtain(self, number: int) -> Any:
        if self.owners[number] is None:
            given = self._fields(self._rows[number]["given"])
            self.adopt(number, self._forms[number].make(given), given)
        return self.owners[number]


def _form_named(name: str) -> Form:
    if name not in FORMS:
        raise Misfit(f"{show(name)} is none of the classes that a save can hold")
    return FORMS[name]
