"""The functions that a paused script has made, and their cells, to and from plain data.

A file holds no code: it says which of the script's functions it means, and what that function's
fingerprint was.
"""

from __future__ import annotations

import re
from types import CellType, CodeType, FunctionType
from typing import Any

from aggro.state.encoding import Decoder, Encoder, tagged
from aggro.state.fingerprints import Fingerprint, fingerprint
from aggro.state.generators import contents_of
from aggro.state.reach import Reach
from aggro.state.scopes import Scopes, ScriptChanged, scopes_of


def _code_name(code: CodeType) -> str:
    return re.sub(r"<(list|set|dict)comp>\.", "", code.co_qualname)  # Only 3.11 has these.


def _namesakes(reach: Reach, name: str) -> list[tuple[CodeType, dict[str, Any]]]:
    found = [entry for entry in reach.code.values() if _code_name(entry[0]) == name]
    return sorted(found, key=lambda entry: entry[0].co_firstlineno)


def _encode_code(encoder: Encoder, function: FunctionType) -> Any:
    code = function.__code__
    if encoder.in_memory:  # The globals are a dict, so they are pointed at through the code.
        return encoder.foreign(Code(code, function.__globals__))
    name = _code_name(code)
    index = [id(each) for each, _ in _namesakes(scopes_of(encoder).reach, name)].index(id(code))
    return [name, index, list(fingerprint(code))]


class Code:
    """A function's code, with the globals that it runs in."""

    def __init__(self, code: CodeType, space: dict[str, Any]) -> None:
        self.code, self.space = code, space


def _decode_code(decoder: Decoder, data: Any) -> Code:
    if type(data) is not list:
        found: Code = decoder.decode(data)
        return found
    name, index, saved = data
    namesakes = _namesakes(scopes_of(decoder).reach, name)
    likeness = [fingerprint(code).likeness(Fingerprint(*saved)) for code, _ in namesakes]
    if not any(likeness):
        raise ScriptChanged(name if "<" not in name else scopes_of(decoder).name)
    return Code(*namesakes[max(range(len(namesakes)), key=lambda at: (likeness[at], at == index))])


def encode_function(encoder: Encoder, function: Any) -> Any:
    scopes, function = scopes_of(encoder), unwrapped(function)
    waiting = scopes.open[id(function)] = []
    try:
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        closure = encode_cells(encoder, dict(cells), "'s variable ")
        extras = function.__defaults__, function.__kwdefaults__, vars(function) or None
        return [_encode_code(encoder, function), closure, encoder.each(extras), waiting]
    finally:
        del scopes.open[id(function)]


class Comprehension:
    """The hidden function of a comprehension, which crashes Python if it gets no iterator."""

    def __init__(self, function: FunctionType) -> None:
        self.function = function

    def __call__(self, source: Any) -> Any:
        return self.function(iter(source))


def unwrapped(function: Any) -> Any:
    return function.function if type(function) is Comprehension else function


def decode_function(decoder: Decoder, data: Any) -> Any:
    found, closure = _decode_code(decoder, data[0]), dict(decoder.decode(data[1]))
    cells = tuple(closure[name] for name in found.code.co_freevars)
    defaults, keywords, attributes = decoder.decode(data[2])
    function = FunctionType(found.code, found.space, None, defaults, cells)
    function.__kwdefaults__ = keywords
    vars(function).update(attributes or {})
    made = Comprehension(function) if ".0" in found.code.co_varnames else function
    for number in data[3]:
        scopes_of(decoder).cells.setdefault(number, CellType()).cell_contents = made
    return made


def encode_cells(encoder: Encoder, cells: dict[str, CellType], step: str) -> list[Any]:
    """A function that calls itself is in its own closure, so a cell's number closes the loop."""
    scopes = scopes_of(encoder)
    return [
        [name, tagged("cell", [_number(scopes, cell)])]
        if id(cell) in scopes.open
        else [name, encoder.encode(cell, step + name)]
        for name, cell in cells.items()
    ]


def _number(scopes: Scopes, cell: CellType) -> int:
    return scopes.numbers.setdefault(id(cell), (len(scopes.numbers), cell))[0]


def encode_cell(encoder: Encoder, cell: CellType) -> Any:
    scopes, contents = scopes_of(encoder), contents_of(cell)
    number = _number(scopes, cell)
    if contents and id(contents[0]) in scopes.open:
        scopes.open[id(contents[0])].append(number)
        return [number]
    scopes.open[id(cell)] = []
    try:
        return [number, *map(encoder.encode, contents)]
    finally:
        del scopes.open[id(cell)]


def decode_cell(decoder: Decoder, data: Any) -> CellType:
    cell = scopes_of(decoder).cells.setdefault(data[0], CellType())
    for contents in data[1:]:
        cell.cell_contents = decoder.decode(contents)
    return cell
