"""Reading the grids of the Moving AI pathfinding benchmarks."""

from __future__ import annotations

import re
from array import array
from pathlib import Path

from aggro.formats.maps.raw_map import Grid, MapLayer, RawMap, Tile
from aggro.formats.records import LINE, Record

_OPEN = ".GS"
_BLOCKED = {"@": "wall", "O": "wall", "T": "tree", "W": "water"}
_UNKNOWN_SYMBOL = re.compile(f"[^{_OPEN}{''.join(_BLOCKED)}]")
_START = re.compile(r"^[ \t]*map[ \t]*$", re.IGNORECASE | re.MULTILINE)


def is_movingai(text: str) -> bool:
    return re.match(r"\s*(type|height|width)\s", text, re.IGNORECASE) is not None


def read_movingai(path: Path, text: str) -> RawMap:
    start = _START.search(text, 0, 4096)
    if start is None:
        raise Record({}, path).error("the line 'map' is missing from its header.")
    lines = text[: start.start()].lower().split("\n")
    header = Record({pair[0]: pair[1] for line in lines if len(pair := line.split()) == 2}, path)
    cols, rows = header.whole("width", least=1), header.whole("height", least=1)
    raw = RawMap(path, 1.0, (0.0, 0.0, cols, rows), rows, {"view": "top"})
    raw.check_size(header)
    symbols = _symbols(path, text[start.end() :], len(lines), cols, rows)
    layer = MapLayer("map", holds_values=True)
    grid = Grid(layer, (0.0, 0.0), (1.0, 1.0), cols, array("B", symbols.encode()))
    grid.tiles = {
        ord(symbol): Tile(name, {"solid": True})
        for symbol, name in _BLOCKED.items()
        if symbol in symbols
    }
    raw.layers, raw.grids, raw.declared = [layer], [grid], set(_BLOCKED.values())
    return raw


def _symbols(path: Path, body: str, first_line: int, cols: int, rows: int) -> str:
    found: list[str] = []
    line, position = first_line, 0
    for match in re.finditer(r"\S+", body):
        line += body.count("\n", position, match.start())
        row, position, place = match[0], match.start(), Record({LINE: line}, path)
        if unknown := _UNKNOWN_SYMBOL.search(row):
            known = " ".join([*_OPEN, *_BLOCKED])
            raise place.error(f"{unknown[0]!r} is no kind of ground. Use one of: {known}")
        if len(row) != cols:
            raise place.error(f"the width is {cols}, but this row has {len(row)} cells.")
        if len(found) == rows:
            raise place.error(f"the height is {rows}, but there are more rows.")
        found.append(row)
    if len(found) < rows:
        raise Record({}, path).error(f"the height is {rows}, but there are {len(found)} rows.")
    return "".join(found)
