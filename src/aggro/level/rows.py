"""Drawing a level from rows of text or of numbers."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from itertools import islice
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
_SHEETS = (".csv", ".tsv")
_Grid = list[Sequence[Any]]


def draw_rows(cells: Cells, rows: Any, up: float, choices: Mapping[Layer, Any]) -> list[Marker]:
    """Fill the cells, top row first. Returns a marker for each letter that is no terrain."""
    if not _is_path(rows):
        return _draw(cells, _as_grid(rows), up, choices, is_sheet=False)
    # These need json and pathlib, which `import aggro` doesn't.
    from pathlib import Path

    from aggro.base.text_files import read_text

    path = Path(os.fsdecode(rows))
    limit = f"it is over the limit of {_MOST_BYTES // 2**20} MB. Split the level."
    lines = _without_stray_spaces(_lines(read_text(path, _MOST_BYTES, limit)))
    try:
        is_sheet = path.suffix.lower() in _SHEETS
        return _draw(cells, _as_grid(lines), up, choices, is_sheet=is_sheet)
    except AggroError as error:
        raise FileError(f"{path}: {error}") from None


def _draw(
    cells: Cells, grid: _Grid, up: float, choices: Mapping[Layer, Any], *, is_sheet: bool
) -> list[Marker]:
    from aggro.level import numbers, sheets  # They need csv, which `import aggro` doesn't.

    if not numbers.is_numbers(grid, choices[Layer.WALL]):
        legend = _legend(choices)
        return _draw_symbols(cells, sheets.symbol_rows(grid, legend, is_sheet=is_sheet), up, legend)
    coded = numbers.code_rows(grid, choices)
    cells.set_edges((0.0, 0.0, len(coded[0]) * cells.tile, len(coded) * cells.tile))
    for row, line in enumerate(coded if up < 0 else reversed(coded)):
        fill_row(cells, cells.index(0, row), line)
    return []


def _is_path(rows: Any) -> bool:
    if isinstance(rows, str):
        return "\n" not in rows and rows[-4:].lower() in (*_SHEETS, ".txt")
    return isinstance(rows, os.PathLike)


def _lines(text: str) -> list[str]:
    """Split text into lines, without the blank ones at its end. Old DOS files end with 1A."""
    end = text.find("\n", len(text.rstrip().rstrip("\x1a").rstrip()))
    return (text if end < 0 else text[:end]).rstrip("\x1a").split("\n", _MOST_LINES)


def _without_stray_spaces(lines: list[str]) -> list[str]:
    """Where dots are the open ground, a space that ends a line is a slip, and not a cell."""
    trimmed = [line.rstrip(" ") for line in lines]
    is_dotted = any("." in line for line in lines) and not any(" " in line for line in trimmed)
    return trimmed if is_dotted else lines


def _as_grid(rows: Any) -> _Grid:
    if isinstance(rows, str):
        from textwrap import dedent

        from aggro.base.text_files import with_plain_line_ends

        text = with_plain_line_ends(rows.removeprefix("\ufeff")).lstrip("\n")
        rows = _lines(dedent(text).lstrip("\n") if text[:1].isspace() else text)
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
    if not (width := max(map(len, grid), default=0)):
        raise AggroError("rows is empty. For open ground, use Level.empty().")
    # In a list, a whole row of spaces was typed on purpose, but a shorter one is left by a file.
    while len(grid[-1]) < width and not "".join(map(str, grid[-1])).strip():
        grid.pop()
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
            elif symbol in ("/", "\\"):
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
