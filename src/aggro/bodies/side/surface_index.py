"""Finding the surfaces near a place."""

from __future__ import annotations

from collections.abc import Callable

from aggro.base.numeric import INFINITY, floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import SECTION
from aggro.bodies.side.surface import Surface

_BLOCK = 4  # A block's side, in tiles.


class SurfaceIndex:
    """A grid of square blocks, each with the surfaces whose bounds touch it.

    It is filled a section at a time: a question about a new one calls ``read`` with its number.
    """

    __slots__ = ("_col0", "_cols", "_columns", "_none", "_read", "_row0", "_rows", "_scale")

    def __init__(self, bounds: Box, tile: float, read: Callable[[int], object]) -> None:
        self._scale, self._read = 1.0 / (_BLOCK * tile), read
        self._none: list[Surface] = []
        self._col0, self._row0 = floor(bounds[0] * self._scale), floor(bounds[1] * self._scale)
        self._rows = floor(bounds[3] * self._scale) - self._row0 + 1
        self._cols = floor(bounds[2] * self._scale) - self._col0 + 1
        self._columns: list[list[list[Surface]] | None] = [None] * self._cols

    def fill(self, section: int, surfaces: list[Surface], left: float, right: float) -> None:
        """Replace what one section's blocks hold, between two places."""
        first = section * (SECTION // _BLOCK) - self._col0
        first, stop = max(first, 0), min(first + SECTION // _BLOCK, self._cols)
        if left > -INFINITY:
            first, stop = max(first, self._col(left)), min(stop, self._col(right) + 1)
        columns = [[self._none] * self._rows for _ in range(first, stop)]
        for surface in surfaces:
            if surface.right < left - 2.0 / self._scale or surface.left > right + 2.0 / self._scale:
                continue
            rows = range(self._row(surface.bottom), self._row(surface.top) + 1)
            for col in range(
                max(self._col(surface.left), first), min(self._col(surface.right) + 1, stop)
            ):
                column = columns[col - first]
                for row in rows:
                    column[row] = [*column[row], surface]
        self._columns[first:stop] = columns

    def section_at(self, x: float) -> int:
        """The section that holds a place, or else the nearest."""
        return (self._col(x) + self._col0) // (SECTION // _BLOCK)

    def _col(self, x: float) -> int:
        col = floor(x * self._scale) - self._col0
        return 0 if col < 0 else col if col < self._cols else self._cols - 1

    def _row(self, h: float) -> int:
        row = floor(h * self._scale) - self._row0
        return 0 if row < 0 else row if row < self._rows else self._rows - 1

    def _block(self, col: int, row: int) -> list[Surface]:
        column = self._columns[col]
        if column is None:
            self._read((col + self._col0) // (SECTION // _BLOCK))
            return self._block(col, row)
        return column[row]

    def around(self, x0: float, h0: float, x1: float, h1: float) -> list[Surface]:
        """At least the surfaces in a small area. The list must not be changed."""
        col, row = self._col(x0), self._row(h0)
        if col == self._col(x1) and row == self._row(h1):
            return self._block(col, row)
        return self.within(x0, h0, x1, h1)

    def within(self, x0: float, h0: float, x1: float, h1: float) -> list[Surface]:
        """The surfaces whose bounds touch an area, each once."""
        found = []
        first_col, last_col = self._col(x0), self._col(x1)
        for row in range(self._row(h0), self._row(h1) + 1):
            for col in range(first_col, last_col + 1):
                for surface in self._block(col, row):
                    if surface.top < h0 or surface.bottom > h1:
                        continue
                    if surface.right >= x0 and surface.left <= x1:
                        found.append(surface)
        return list(dict.fromkeys(found)) if len(found) > 1 else found
