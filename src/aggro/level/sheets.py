"""Splitting the lines of a spreadsheet's export into cells."""

from __future__ import annotations

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from aggro.base.errors import AggroError, show

_DELIMITERS = ",;\t|"
_SAMPLE = 200  # Characters.


def delimiter_of(lines: Iterable[str]) -> str:
    """What parts the cells, or "" if the lines are no table."""
    samples = (line[:_SAMPLE] for line in lines)
    sample = next((s for s in samples if any(each in s.strip() for each in _DELIMITERS)), "")
    return sample and csv.Sniffer().sniff(sample, _DELIMITERS).delimiter


def split_cells(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """The cells of each line. Excel's ``sep=`` line has none."""
    kept = ("" if line.lower().startswith(("sep=", '"sep=')) else line for line in lines)
    reader = csv.reader(kept, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        raise AggroError(f"Row {reader.line_num} can't be read as CSV ({error}).") from None


def without_empty_end(cells: list[Any]) -> list[Any]:
    while cells and isinstance(cells[-1], str) and not cells[-1].strip():
        cells.pop()
    return cells


def symbol_rows(
    rows: Sequence[Sequence[str]], terrain: Collection[str], *, is_sheet: bool
) -> Sequence[Sequence[str]]:
    """One symbol for each cell. A comma may be a symbol too, except in a spreadsheet's file."""
    lines = [row for row in rows if isinstance(row, str)]
    if len(lines) < len(rows):
        return [row if isinstance(row, str) else [cell.strip() for cell in row] for row in rows]
    delimiter = delimiter_of(lines)
    if not delimiter or (not is_sheet and (delimiter in terrain or _is_drawn(lines, delimiter))):
        return lines
    table = []
    for number, cells in enumerate(split_cells(lines, delimiter), 1):
        if long := next((cell for cell in cells if len(cell.strip()) > 1), ""):
            raise AggroError(
                f"Row {number}, column {cells.index(long) + 1} is {show(long)}, but a cell holds "
                "one symbol or a number. Leave out any title or labels."
            )
        if len(cells) > 1 or "".join(cells).strip():  # A line of spaces is no row.
            table.append("".join(cell.strip() or " " for cell in cells).rstrip())
    if not any(table):
        raise AggroError("Every cell is empty. For open ground, use Level.empty().")
    return without_empty_end(table)


def _is_drawn(lines: Sequence[str], delimiter: str) -> bool:
    """Whether the lines are a drawing, since a table has equal rows with one symbol in a cell."""
    cells = (cell.strip(' "') for line in lines for cell in line.split(delimiter))
    widths = {line.count(delimiter) for line in lines if line}
    return len(widths) > 1 or any(len(cell) > 1 for cell in cells)
