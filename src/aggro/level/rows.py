"""Drawing a level from rows of text or of numbers."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from itertools import islice
from textwrap import dedent
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, FileError, show
from aggro.base.vector import Vec
from aggro.level.markers import Marker
from aggro.space.grid import editing
from aggro.space.grid.cells import MAX_CELLS, Cells
from aggro.space.layers import Layer

_SYMBOLS = {
    Layer.WALL: "#", Layer.FENCE: "~", Layer.SMOKE: "%", Layer.ITEM: "", Layer.ONE_WAY: "=",
    Layer.LADDER: "H", Layer.HAZARD: "^",
}  # fmt: skip
_MOST_BYTES = 4 * MAX_CELLS
_MOST_LINES = 1_000_000


def draw_rows(cells: Cells, rows: Any, up: float, choices: Mapping[Layer, Any]) -> list[Marker]:
    """Fill the cells, top row first. Returns a marker for each letter that is no terrain."""
    from aggro.level import numbers  # It needs csv, which `import aggro` doesn't.

    if _is_path(rows):
        try:
            return draw_rows(cells, _lines(_read(rows)), up, choices)
        except AggroError as error:
            raise FileError(f"{os.fspath(rows)}: {error}") from None
    grid = _as_grid(rows)
    if not numbers.is_numbers(grid, choices[Layer.WALL]):
        return _draw_symbols(cells, grid, up, _legend(choices))
    coded = numbers.code_rows(grid, choices)
    cells.set_edges((0.0, 0.0, len(coded[0]) * cells.tile, len(coded) * cells.tile))
    for row, line in enumerate(coded if up < 0 else reversed(coded)):
        fill_row(cells, cells.index(0, row), line)
    return []


def _is_path(rows: Any) -> bool:
    if isinstance(rows, str):
        return "\n" not in rows and rows[-4:].lower() in (".csv", ".tsv", ".txt")
    return isinstance(rows, os.PathLike)


def _read(path: str | os.PathLike[str]) -> str:
    from json import detect_encoding

    if not os.path.isfile(path):
        raise AggroError("there is no such file.")
    try:
        if os.path.getsize(path) > _MOST_BYTES:
            raise AggroError(f"it is over the limit of {_MOST_BYTES // 2**20} MB. Split the level.")
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise AggroError(f"it can't be read ({error.strerror}).") from None
    return data.decode(detect_encoding(data), errors="replace")


def _lines(text: str) -> list[str]:
    for ending in ("\r\r\n", "\r\n", "\r") if "\r" in text else ():
        text = text.replace(ending, "\n")
    return text.rstrip("\n\x1a").split("\n", _MOST_LINES)


def _as_grid(rows: Any) -> list[Sequence[Any]]:
    if isinstance(rows, str):
        rows = dedent("\n".join(_lines(rows.removeprefix("\ufeff")))).strip("\n").split("\n")
    elif hasattr(rows, "to_numpy"):  # Looping over a data frame gives only its columns' names.
        rows = rows.to_numpy()
    listed, count = _first_rows(rows), 0
    widths = [len(row) for row in listed if isinstance(row, Sized) and not isinstance(row, str)]
    if sum(widths) > MAX_CELLS + 4 * len(widths):
        raise AggroError(
            f"The grid is {max(widths):,} by {len(widths):,}, and the limit is {MAX_CELLS:,} "
            "cells. Split the level."
        )
    grid = []
    for number, row in enumerate(listed, 1):
        grid.append(_as_row(number, row))
        count += 0 if isinstance(row, str) else len(grid[-1])
        _check_count(count, number)
    if not any(grid):
        raise AggroError("rows is empty. For open ground, use Level.empty().")
    return grid


def _first_rows(rows: Any) -> Sequence[Any]:
    """The rows, of which there may be no end."""
    listed = checks.items(
        "rows", islice(rows, _MOST_LINES + 2) if isinstance(rows, Iterator) else rows
    )
    if len(listed) > _MOST_LINES + 1:
        raise AggroError(f"There are more than {_MOST_LINES:,} rows. Split the level.")
    return listed


def _check_count(cells: int, rows: int) -> None:
    """Refuse rows whose lengths weren't known. A row may end in a few empty cells."""
    if cells > MAX_CELLS + 4 * rows:
        raise AggroError(
            f"The grid has {cells:,} cells in its first {rows:,} rows, and the limit is "
            f"{MAX_CELLS:,} cells. Split the level."
        )


def _as_row(number: int, row: Any) -> Sequence[Any]:
    if isinstance(row, str):
        return row.rstrip("\r\n").removeprefix("\ufeff")
    listed = row.tolist() if hasattr(row, "tolist") else row
    if not isinstance(listed, Iterable) or isinstance(listed, Mapping):
        raise AggroError(
            f"Row {number} must be text such as '#..#' or a list of numbers, not {show(row)}."
        )
    cells = list(islice(listed, _MOST_LINES + 1))
    if cells and isinstance(cells[0], str) and cells[0].startswith("\ufeff"):
        cells[0] = cells[0][1:]  # As csv.reader leaves it.
    return cells


def _legend(choices: Mapping[Layer, Any]) -> dict[str, int]:
    legend: dict[str, int] = {}
    for layer, chosen in choices.items():
        text = _SYMBOLS[layer] if chosen is None else chosen
        if not isinstance(text, str):
            raise AggroError(f"The symbols of a layer are text such as '#W', not {show(text)}.")
        for symbol in text:
            legend.setdefault(symbol, int(layer))
    return legend


def _draw_symbols(
    cells: Cells, grid: Sequence[Sequence[str]], up: float, legend: Mapping[str, int]
) -> list[Marker]:
    tile = cells.tile
    cells.set_edges((0.0, 0.0, max(map(len, grid)) * tile, len(grid) * tile))
    markers = []
    for number, line in enumerate(grid):
        row = number if up < 0 else len(grid) - 1 - number
        for col, symbol in enumerate(line):
            if symbol in legend:
                cells.store(cells.index(col, row), legend[symbol], [])
            elif symbol in "/\\":
                _draw_slope(cells, col, row, up, rises=symbol == "/")
            elif symbol.isalpha():
                markers.append(Marker(symbol, Vec((col + 0.5) * tile, (row + 0.5) * tile)))
    return markers


def _draw_slope(cells: Cells, col: int, row: int, up: float, *, rises: bool) -> None:
    left, right = col * cells.tile, (col + 1) * cells.tile
    foot, top = row * cells.tile, (row + 1) * cells.tile
    if up < 0:
        foot, top = top, foot
    triangle = [(left, foot), (right, foot), (right if rises else left, top)]
    editing.paint_convex(cells, triangle, int(Layer.WALL))


def fill_row(cells: Cells, start: int, coded: bytes) -> None:
    """Add a row of layers to the cells in one step, by treating the row as one integer."""
    wide = bytearray(2 * len(coded))
    wide[sys.byteorder == "big" :: 2] = coded
    added = int.from_bytes(wide, "little")
    for store in (cells.full, cells.any) if added else ():
        row = memoryview(store).cast("B")[2 * start : 2 * start + len(wide)]
        row[:] = (int.from_bytes(row, "little") | added).to_bytes(len(wide), "little")
    # Only `store` updates `cells.layers`, so store one cell of each mix of layers that is new.
    for bits in set(coded.translate(None, _subsets(cells.layers))):
        index = start + coded.index(bits)
        cells.store(index, cells.full[index], cells.pieces.get(index, []))


@lru_cache(maxsize=256)
def _subsets(layers: int) -> bytes:
    return bytes(bits for bits in range(256) if not bits & ~layers)
