"""What a check found."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from math import ceil, floor
from typing import Any

from aggro.base.errors import AggroError
from aggro.base.vector import Vec
from aggro.formats.maps import GameMap
from aggro.formats.maps.report import Guess
from aggro.level.level import Level, ground_of, space_of
from aggro.space.layers import Layer

_WALL_OR_PLATFORM = int(Layer.SOLID | Layer.ONE_WAY)


@dataclass(frozen=True)
class Problem:
    """Something that will go wrong in play. ``code`` says which sort, and never changes."""

    code: str
    message: str
    """What is wrong and how to mend it, for a person to read."""
    position: Vec | None = None
    """Where on the map it is, if it is anywhere."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Report:
    """The result of ``check``. With no map, the view is None. So are the sizes, as for a mesh."""

    columns: int | None
    """The map's width in cells."""
    rows: int | None
    """The map's height in cells."""
    solid_cells: int | None
    """How many cells within the edges hold any wall, fence or platform."""
    view: str | None
    """Whether the map is seen from the "top" or the "side"."""
    guesses: tuple[Guess, ...]
    """Each thing that was decided in reading the map."""
    problems: tuple[Problem, ...]
    """All that was found."""
    _map: GameMap | None = field(default=None, repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """The report as plain data, which is what ``aggro check --json`` prints."""
        return {
            "columns": self.columns,
            "rows": self.rows,
            "solid_cells": self.solid_cells,
            "view": self.view,
            "guesses": [asdict(guess) for guess in self.guesses],
            "problems": [
                {"code": p.code, "message": p.message, "position": p.position and [*p.position]}
                for p in self.problems
            ],
        }

    def save_picture(self, path: str | os.PathLike[str]) -> None:
        """Draw the map as aggro read it, with each problem numbered. It needs pygame."""
        from aggro.tools.checker.picture import save_picture

        if self._map is None:
            raise AggroError("A picture needs a map, and only enemies were checked.")
        save_picture(self._map, self.problems, path)

    def __str__(self) -> str:
        numbered = [f"{number}. {problem}" for number, problem in enumerate(self.problems, 1)]
        return "\n".join([*map(str, self.guesses), *(numbered or ["No problems."])])


def report_on(found: GameMap, guesses: Sequence[Guess], problems: Sequence[Problem]) -> Report:
    if ground_of(found.level).has_floors:
        return Report(None, None, None, found.view, tuple(guesses), tuple(problems), found)
    cells, (cols, rows) = space_of(found.level).cells, extent(found.level)
    starts = [cells.index(cols.start, row) for row in rows if cols]
    solid = sum(
        line.count(bits)
        for line in (memoryview(cells.any)[start : start + len(cols)].tolist() for start in starts)
        for bits in set(line)
        if bits & _WALL_OR_PLATFORM
    )
    return Report(len(cols), len(rows), solid, found.view, tuple(guesses), tuple(problems), found)


def extent(level: Level) -> tuple[range, range]:
    """The columns and rows within a level's edges, or around its walls if it has none."""
    cells = space_of(level).cells
    if level.edges is None:
        col, row = cells.col0, cells.row0
        return range(col, col + cells.cols), range(row, row + cells.rows)
    x0, y0, x1, y1 = (round(edge / level.tile, 6) for edge in level.edges)
    return range(floor(x0), ceil(x1)), range(floor(y0), ceil(y1))


def point_text(point: Sequence[float]) -> str:
    """A place, as it appears in a message."""
    return f"({', '.join(f'{round(number, 2):.10g}' for number in point)})"
