"""Finding the surfaces near a place."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, floor
from aggro.bodies.side.surface import Surface

_BLOCK_TILES = 4.0


class SurfaceIndex:
    """A grid of square blocks, each with the surfaces whose bounds touch it."""

    __slots__ = ("_blocks", "_col0", "_cols", "_none", "_row0", "_rows", "_scale")

    def __init__(self, surfaces: list[Surface], tile: float) -> None:
        self._scale = 1.0 / (_BLOCK_TILES * tile)
        self._none: list[Surface] = []
        self._fill(surfaces)

    def _fill(self, surfaces: list[Surface]) -> None:
        left = bottom = INFINITY if surfaces else 0.0
        right = top = -left
        for surface in surfaces:
            left, right = min(left, surface.left), max(right, surface.right)
            bottom, top = min(bottom, surface.bottom), max(top, surface.top)
        self._col0, self._row0 = floor(left * self._scale), floor(bottom * self._scale)
        self._cols = floor(right * self._scale) - self._col0 + 1
        self._rows = floor(top * self._scale) - self._row0 + 1
        self._blocks = [self._none] * (self._cols * self._rows)
        for surface in surfaces:
            for row in range(self._row(surface.bottom), self._row(surface.top) + 1):
                for col in range(self._col(surface.left), self._col(surface.right) + 1):
                    if self._blocks[row * self._cols + col] is self._none:
                        self._blocks[row * self._cols + col] = []
                    self._block(col, row).append(surface)

    def _col(self, x: float) -> int:
        return min(max(floor(x * self._scale) - self._col0, 0), self._cols - 1)

    def _row(self, h: float) -> int:
        return min(max(floor(h * self._scale) - self._row0, 0), self._rows - 1)

    def _block(self, col: int, row: int) -> list[Surface]:
        return self._blocks[row * self._cols + col]

    def around(self, x0: float, h0: float, x1: float, h1: float) -> list[Surface]:
        """At least the surfaces in a small area. The list must not be changed."""
        col, row = self._col(x0), self._row(h0)
        if col == self._col(x1) and row == self._row(h1):
            return self._block(col, row)
        return self.within(x0, h0, x1, h1)

    def within(self, x0: float, h0: float, x1: float, h1: float) -> list[Surface]:
        """The surfaces whose bounds touch an area, each once."""
        found = []
        first_col, first_row = self._col(x0), self._row(h0)
        for row in range(first_row, self._row(h1) + 1):
            for col in range(first_col, self._col(x1) + 1):
                for surface in self._block(col, row):
                    if surface.top < h0 or surface.bottom > h1:
                        continue
                    if surface.right < x0 or surface.left > x1:
                        continue
                    first_across = col == first_col or col == self._col(surface.left)
                    if first_across and (row == first_row or row == self._row(surface.bottom)):
                        found.append(surface)
        return found
