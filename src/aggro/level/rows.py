"""Drawing a level from rows of text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from textwrap import dedent
from typing import Any

from aggro import checks
from aggro.errors import AggroError, show
from aggro.geometry.vector import Vec
from aggro.level import editing
from aggro.level.cells import Cells
from aggro.level.layers import Layer
from aggro.level.markers import Marker


def draw_rows(cells: Cells, rows: Any, up: float, symbols: Mapping[Layer, Any]) -> list[Marker]:
    """Fill the cells, top row first. Returns a marker for each letter that is no terrain."""
    grid = _as_grid(rows)
    legend = _legend(symbols)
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


def _as_grid(rows: Any) -> list[tuple[str, ...]]:
    if isinstance(rows, str):
        rows = dedent(rows.replace("\r\n", "\n")).strip("\n").split("\n")
    grid = [_as_row(number, row) for number, row in enumerate(checks.items("rows", rows))]
    if not any(grid):
        raise AggroError("rows is empty. For open ground, use Level.empty().")
    return grid


def _as_row(number: int, row: Any) -> tuple[str, ...]:
    if isinstance(row, str):
        return tuple(row.rstrip("\r\n"))
    if isinstance(row, Iterable):
        symbols = tuple(row)
        if all(isinstance(symbol, str) and len(symbol) == 1 for symbol in symbols):
            return symbols
    raise AggroError(f"Row {number} must be text such as '#..#', not {show(row)}.")


def _legend(symbols: Mapping[Layer, Any]) -> dict[str, int]:
    legend: dict[str, int] = {}
    for layer, text in symbols.items():
        if not isinstance(text, str):
            raise AggroError(f"The symbols of a layer are text such as '#W', not {show(text)}.")
        for symbol in text:
            legend.setdefault(symbol, int(layer))
    return legend


def _draw_slope(cells: Cells, col: int, row: int, up: float, *, rises: bool) -> None:
    left, right = col * cells.tile, (col + 1) * cells.tile
    foot, top = row * cells.tile, (row + 1) * cells.tile
    if up < 0:
        foot, top = top, foot
    triangle = [(left, foot), (right, foot), (right if rises else left, top)]
    editing.paint_convex(cells, triangle, int(Layer.WALL))
