"""The declared state of many objects, in one flat list, to be written back in place.

A game that rolls back takes one in every frame, so this makes as few objects as it can.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Any

from aggro.state.c_fields import append_runs, put_runs
from aggro.state.declaration import Declaration, declaration_of, state_slots
from aggro.state.pointers import SnapshotEncoder

_WORD = array("i").itemsize
_LIST = object()  # Among the values, this is followed by a list's length and then by its items.
_LAYOUTS: dict[type, Layout | None] = {}


class Layout:
    """One class's state, sorted by how a snapshot keeps it."""

    __slots__ = ("converters", "deep", "is_thing", "mend", "parts", "runs", "shallow")

    def __init__(self, declaration: Declaration) -> None:
        cls = declaration.cls
        converted = {n: f for n, f in declaration.converted.items() if n not in declaration.shallow}
        names = [name for name in state_slots(cls) if name not in converted]
        words = {name: _words_of(cls, name) for name in names}
        self.runs = _runs_of(sorted({word for each in words.values() for word in each}))
        self.parts = tuple([name for name in names if name in declaration.parts])
        names = [name for name in names if not words[name] and name not in self.parts]
        self.shallow = tuple([name for name in names if name in declaration.shallow])
        self.deep = tuple([name for name in names if name not in declaration.shallow])
        self.converters = tuple([(f.read, f.write) for f in converted.values()])
        self.is_thing = declaration.make is not None or "id" in declaration.facts
        self.mend = declaration.mend


def _words_of(cls: Any, name: str) -> list[int]:
    """Where in a compiled object a C number lies, found by setting it. Empty for any other slot."""
    blank = cls.__new__(cls)
    first = getattr(blank, name, None)
    if type(first) not in (bool, int, float):
        return []
    before = _words_in(blank)
    try:
        setattr(blank, name, -1.1 if type(first) is float else -1)  # No word of these is zero.
    except OverflowError:
        setattr(blank, name, 0xFFFFFFFFFFFFFFFF)
    after = _words_in(blank)
    return [index for index in range(len(after)) if after[index] != before[index]]


def _words_in(owner: object) -> list[int]:
    store = bytearray()
    append_runs(owner, array("i", [0, type(owner).__basicsize__]).tobytes(), store)
    return list(array("i", store))


def _runs_of(words: list[int]) -> bytes:
    runs = array("i")
    for word in words:
        if runs and runs[-2] + runs[-1] == word * _WORD:
            runs[-1] += _WORD
        else:
            runs.extend([word * _WORD, _WORD])
    return runs.tobytes()


def _layout_of(cls: type) -> Layout | None:
    try:
        return _LAYOUTS[cls]
    except KeyError:
        declaration = declaration_of(cls)
        layout = _LAYOUTS[cls] = (
            Layout(declaration) if declaration and not declaration.frozen else None
        )
        return layout


class Capture:
    """The state of some roots and of all that they hold, except things of the classes ``apart``.

    It is written back in the order of the roots. A slot's list or dict is copied, but not the
    containers within that, so a slot that holds any needs a converter.
    """

    __slots__ = (
        "_apart", "_converted", "_decoder", "_encoder", "_numbers", "_seen", "_values", "things",
    )  # fmt: skip

    def __init__(self, roots: Iterable[Any], apart: tuple[type, ...], strict: bool) -> None:
        self._apart = apart
        self._values: list[Any] = []  # For each object: itself, its layout, and then its state.
        self._numbers = bytearray()  # The C numbers of each, in the same order.
        self._converted: list[Any] = []  # The values of converted slots, in the same order.
        self._seen: set[int] = set()
        self.things: list[Any] = []  # Those that it reached from the roots, such as squads.
        self._encoder = SnapshotEncoder(strict)
        for root in roots:
            self._encoder.owner = root
            self._add(root, _layout_of(type(root)))
        self._converted, self._decoder = self._encoder.close(self._converted)

    def _add(self, owner: Any, layout: Any) -> None:
        values = self._values
        values.append(owner)
        values.append(layout)
        append_runs(owner, layout.runs, self._numbers)
        for name in layout.shallow:
            values.append(getattr(owner, name))
        first = len(values)
        for name in layout.deep:
            value = getattr(owner, name)
            if type(value) is list:  # A copy would be one more object for the collector to visit.
                values.append(_LIST)
                values.append(len(value))
                values.extend(value)
            else:
                values.append(dict(value) if type(value) is dict else value)
        last = len(values)
        if layout.converters:
            self._convert(owner, layout)
        for name in layout.parts:
            part = getattr(owner, name)
            self._add(part, _layout_of(type(part)))
        for index in range(first, last):
            if values[index] is not None:
                self._follow(values[index])

    def _convert(self, owner: Any, layout: Layout) -> None:
        held = None
        for read, _ in layout.converters:
            value = read(owner)
            if value is not None and type(value) is not bool:
                value, held = self._encoder.encode(value), self._encoder.held
            self._converted.append(value)
        while held:
            self._follow(held.pop())

    def _follow(self, value: Any) -> None:
        cls = type(value)
        if value is None or cls is float or cls is str or cls is int or value is _LIST:
            return
        if cls is list or cls is tuple:
            for each in value:
                self._follow(each)
        elif cls is dict:
            for each in value.values():
                self._follow(each)
        else:
            layout = _layout_of(cls)
            if layout is not None and (not layout.is_thing or self._is_new(value)):
                self._add(value, layout)

    def _is_new(self, thing: Any) -> bool:
        if isinstance(thing, self._apart) or id(thing) in self._seen:
            return False
        self._seen.add(id(thing))
        self.things.append(thing)
        return True

    def put_back(self) -> None:
        values, decoder, to_mend = self._values, self._decoder(), []
        at = start = turn = 0
        while at < len(values):
            owner, layout = values[at], values[at + 1]
            start = put_runs(owner, layout.runs, self._numbers, start)
            at = self._put_slots(owner, layout, at + 2)
            for _, write in layout.converters:
                data = self._converted[turn]
                write(owner, data if data is None or type(data) is bool else decoder.decode(data))
                turn += 1
            if layout.mend is not None:
                to_mend.append((layout.mend, owner))
        for mend, owner in to_mend:
            mend(owner)

    def _put_slots(self, owner: Any, layout: Layout, at: int) -> int:
        """Returns where the next object's values begin."""
        values = self._values
        for name in layout.shallow:
            setattr(owner, name, values[at])
            at += 1
        for name in layout.deep:
            value = values[at]
            at += 1
            if value is _LIST:
                count = values[at]
                value = values[at + 1 : at + 1 + count]
                at += 1 + count
            setattr(owner, name, dict(value) if type(value) is dict else value)
        return at
