"""Drawing a level from a grid of numbers: lists, a NumPy array or a CSV export."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import isfinite, nan
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.level import sheets
from aggro.space.grid.cells import MAX_CELLS
from aggro.space.layers import Layer

_TABLE = re.compile(r"""[-+.\deE\s"']*\d[\s"']*[\t;|,][-+.\deE\s"';|,]*""")
_DIGITS = re.compile(r"[-\d\s]*")
_GROUPED = re.compile(r"\b[1-9]\d{0,2}\.\d{3}\b")
# Tiled's CSV export keeps a tile's flips in the top four bits of a signed 32-bit number.
_TILE_ID = (1 << 28) - 1
_MOST_TILES = 1 << 20
_MOST_VALUES = 100_000
_MOST_ROWS = 100_000
_Row = tuple[int, Sequence[Any]]  # A row's number, from 1, and its cells.


def is_numbers(rows: Sequence[Any], solid: Any) -> bool:
    """Whether the cells are numbers, and not symbols. Bare digits are whichever ``solid`` is."""
    if not isinstance(solid, str | None):
        return True
    lines = [row for row in rows if isinstance(row, str)]
    if any(map(_TABLE.fullmatch, (line[:200] for line in lines[:100]))):
        return True
    for row in rows:
        if isinstance(row, str):
            continue
        if not all(isinstance(cell, str) and len(cell.strip()) <= 1 for cell in row):
            return True
        lines.append("".join(row))
    return solid is None and all(map(_DIGITS.fullmatch, lines))


def code_rows(rows: Sequence[Any], choices: Mapping[Layer, Any]) -> list[bytes]:
    """Each row as one byte a cell, which holds that cell's layers."""
    if choices[Layer.WALL] is None:
        raise AggroError(
            "These rows are numbers, so say which are walls, as in solid=1, solid=[1, 2] or "
            "solid=lambda n: n >= 0. In some games 0 is open ground, and in others it is a wall."
        )
    legend, coded = _Legend(choices), list[bytes]()
    for number, cells in _split(rows):
        if not coded:
            first, width = number, len(cells)
            _check_size(width, sum(map(bool, rows)))
        try:
            coded.append(bytes(map(legend.__getitem__, cells)))
        except (KeyError, TypeError):
            legend.learn(number, cells)
            coded.append(bytes(map(legend.__getitem__, cells)))
        if len(cells) != width:
            raise AggroError(
                f"Row {number} has {len(cells):,} numbers, but row {first} has {width:,}. "
                "Make them the same length."
            )
    if not coded:
        raise AggroError("rows has no numbers in it. For open ground, use Level.empty().")
    return coded


def _check_size(cols: int, rows: int) -> None:
    if cols * rows > MAX_CELLS or max(cols, rows) > _MOST_ROWS:
        raise AggroError(
            f"The grid is {cols:,} by {rows:,}, and the limit is {MAX_CELLS:,} cells, with at most "
            f"{_MOST_ROWS:,} on a side. Split the level."
        )


def _split(rows: Sequence[Any]) -> Iterator[_Row]:
    """The cells of each row that has any. Exports end their rows with a comma, or don't."""
    _check_size(1, len(rows))
    lines = [row if isinstance(row, str) else "" for row in rows]
    for number, (row, cells) in enumerate(zip(rows, _cells_of(lines), strict=False), 1):
        cells = sheets.without_empty_end(cells if isinstance(row, str) else list(row))
        if cells:
            yield number, cells


def _cells_of(lines: Sequence[str]) -> Iterable[list[str]]:
    if not (delimiter := sheets.delimiter_of(lines)):
        if any(len(line.split(maxsplit=1)) > 1 for line in lines):
            return (line.split(maxsplit=_MOST_ROWS) for line in lines)
        return (list(line.strip()[: _MOST_ROWS + 1]) for line in lines)
    for number, line in enumerate(lines, 1):
        _check_size(line.count(delimiter), 1)
        if delimiter == ";" and (found := _GROUPED.search(line)):
            raise AggroError(f"Row {number}: {found[0]} may group thousands, so drop its point.")
    return sheets.split_cells(lines, delimiter)


class _Legend(dict[Any, int]):
    """The layers of each value, as it is written. A grid has many cells, but few values."""

    def __init__(self, choices: Mapping[Layer, Any]) -> None:
        self._tests = {
            layer: _as_test(layer, choice)
            for layer, choice in choices.items()
            if choice is not None
        }

    def learn(self, row: int, cells: Sequence[Any]) -> None:
        for column, cell in enumerate(cells, 1):
            if (number := _as_number(cell)) is None:
                raise AggroError(f"Row {row}, column {column} {_fault(cell)}")
            if cell not in self:
                layers = sum(layer for layer, test in self._tests.items() if test(number))
                # Any other layer overrides WALL, so a range of solid tiles may hold a ladder.
                self[cell] = layers & ~int(Layer.WALL) or layers
        if len(self) > _MOST_VALUES:
            raise AggroError(
                f"The grid has more than {_MOST_VALUES:,} different numbers. Round them first."
            )


def _fault(cell: Any) -> str:
    if cell is None or (isinstance(cell, str) and not cell.strip()):
        return "is empty. Give open ground a number too, and leave out any labels."
    if isinstance(cell, str):
        return (
            f"is {show(cell)}, not a number. Leave out any title or labels, or for rows of "
            "symbols give solid as text, such as '#'."
        )
    return f"is {show(cell)}, not a number. A grid is a list of rows, each a list of numbers."


def _as_number(value: Any) -> float | None:
    try:
        hash(value)
        if isinstance(value, str):
            value = value.strip().strip("'").replace("\u2212", "-").lower()
            value = {"true": 1, "false": 0}.get(value, value)
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = nan
    if not isfinite(number):
        return None
    return _without_flips(int(number)) if number.is_integer() else number


def _without_flips(number: int) -> int:
    """A flipped tile's id. Other large numbers, such as colors, leave too high an id to be one."""
    is_tile = -(2**31) <= number < 2**32 and number & _TILE_ID < _MOST_TILES
    return number & _TILE_ID if is_tile else number


def _as_test(layer: Layer, choice: Any) -> Callable[[Any], Any]:
    if callable(choice):
        test: Callable[[Any], Any] = choice
        return test
    if isinstance(choice, range):
        return lambda number: isinstance(number, int) and number in choice
    one = isinstance(choice, str) or not isinstance(choice, Iterable)
    numbers = set() if one and choice == "" else {*map(_as_number, [choice] if one else choice)}
    if None in numbers:
        name = "solid" if layer is Layer.WALL else str(layer.name).lower()
        raise AggroError(
            f"{name} is {show(choice)}. For rows of numbers it must be a number, a list of them "
            "or a function, and for rows of symbols it must be text such as '#W'."
        )
    return numbers.__contains__
