"""Cutting one tile of the floors into the rectangles where one size of body fits."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import ceil, floor, sqrt
from aggro.space.mesh.constants import EAST, HAIR, NORTH, SIDE, SOUTH, WEST
from aggro.space.mesh.floors import Floors

_UNFIT, _FREE = -1, -2
_SLACK = 0.25  # A wall takes up the whole of any cell that it touches, so this much is given back.


class Patch:
    """A rectangle of cells on one floor. The body's center may be anywhere in it."""

    __slots__ = (
        "high", "island", "low", "number", "portals", "serial", "tile", "visit", "x0", "x1", "y0",
        "y1",
    )  # fmt: skip

    def __init__(self, tile: Tile, number: int, col: int, row: int, height: float) -> None:
        self.tile, self.number = tile, number
        self.x0, self.y0, self.x1, self.y1 = col, row, col + 1, row + 1
        self.low = self.high = height
        # The rest is kept here for searches.
        self.portals: Any = None
        self.serial = self.visit = 0  # The last search to reach it, and which of its visits did.
        self.island: Any = None


class Tile:
    """``owners`` has the number of the patch that each of its spans is in, counted from ``first``.

    ``work`` is what it costs to cut, in the units of the budget for paths.
    """

    __slots__ = ("first", "index", "owners", "patches", "work")

    def __init__(self, index: int, first: int, count: int) -> None:
        self.index, self.first, self.work = index, first, 10 + count // 3
        self.owners = array("i", [_FREE]) * (count + 1)
        self.patches: list[Patch] = []


class Cutter:
    """Makes tiles for one size of body. Lengths across the ground are in cells."""

    __slots__ = ("_count", "_tile", "_widths", "floors", "height", "radius", "reach")

    def __init__(self, floors: Floors, radius: float, height: float) -> None:
        self.floors, self.height = floors, max(height - HAIR * floors.cell, HAIR * floors.cell)
        self.radius = max(radius / floors.cell - _SLACK, 0.0)
        self.reach = ceil(self.radius) - 1  # How far a squeeze spoils the cells around it.
        # How far it does so along each row, from its own row outward.
        self._widths = array("i", [0]) * (self.reach + 2)
        for row in range(self.reach + 1):
            self._widths[row] = ceil(sqrt(self.radius * self.radius - row * row)) - 1
        self._tile, self._count = Tile(0, 0, 0), 0

    def cut(self, index: int, blocks: list[Any]) -> Tile:
        floors, first = self.floors, self.floors.firsts[index << 8]
        self._count = floors.firsts[index + 1 << 8] - first
        tile = self._tile = Tile(index, first, self._count)
        if self._count:
            col, row = index % floors.tiles_x * SIDE, index // floors.tiles_x * SIDE
            self._keep_from_squeezes(col, row)
            for block in blocks:
                self._keep_from_block(block, col, row)
            for span in range(first, first + self._count):
                if tile.owners[span - first] == _FREE:
                    self._grow_patch(span)
        return tile

    def _keep_from_squeezes(self, col: int, row: int) -> None:
        floors, reach = self.floors, max(self.reach, 0)
        left, right = max(col - reach, 0), min(col + SIDE + reach, floors.tiles_x * SIDE)
        for y in range(max(row - reach, 0), min(row + SIDE + reach, floors.tiles_y * SIDE)):
            for tile_x in range(left >> 4, (right - 1 >> 4) + 1):
                if floors.tile_squeezes[(y >> 4) * floors.tiles_x + tile_x] < self.height:
                    start = floors.column(max(left, tile_x * SIDE), y)
                    end = floors.column(min(right, tile_x * SIDE + SIDE) - 1, y) + 1
                    for span in range(floors.firsts[start], floors.firsts[end]):
                        if floors.squeezes[span] < self.height:
                            self._spoil_around(span, row)

    def _spoil_around(self, span: int, row: int) -> None:
        """Mark a disk. It leaves out each side that the next squeeze that way will mark."""
        floors = self.floors
        if self.reach < 0:
            if floors.ceilings[span] - floors.heights[span] < self.height:
                self._spoil(span)
            return
        self._tile.work += 2
        east, west = not self._is_tight(span, EAST), not self._is_tight(span, WEST)
        self._spoil_row(span, 0, east, west)
        for side in range(NORTH, SOUTH + 1, 2):
            if not self._is_tight(span, side):
                middle = span
                for away in range(1, self.reach + 1):
                    middle = floors.links[4 * middle + side]
                    if middle < 0:
                        break
                    if row <= floors.rows[middle] < row + SIDE:
                        self._spoil_row(middle, away, east, west)

    def _is_tight(self, span: int, side: int) -> bool:
        other = self.floors.links[4 * span + side]
        return other >= 0 and self.floors.squeezes[other] < self.height

    def _spoil_row(self, middle: int, away: int, east: bool, west: bool) -> None:
        self._spoil(middle)
        if east:
            self._spoil_line(middle, EAST, self._widths[away])
        if west:
            self._spoil_line(middle, WEST, self._widths[away])

    def _spoil_line(self, span: int, side: int, cells: int) -> None:
        self._tile.work += cells >> 2
        links, first = self.floors.links, self._tile.first
        for _ in range(cells):
            span = links[4 * span + side]
            if span < 0:
                break
            if 0 <= span - first < self._count:
                self._tile.owners[span - first] = _UNFIT

    def _spoil(self, span: int) -> None:
        at = span - self._tile.first
        if 0 <= at < self._count:
            self._tile.owners[at] = _UNFIT

    def _keep_from_block(self, block: Any, col: int, row: int) -> None:
        floors, radius = self.floors, self.radius + HAIR
        x0, y0, z0, x1, y1, z1 = block[:6]
        x0, x1 = (x0 - floors.x0) / floors.cell, (x1 - floors.x0) / floors.cell
        y0, y1 = (y0 - floors.y0) / floors.cell, (y1 - floors.y0) / floors.cell
        left, right = floor(max(x0 - radius, col)), floor(min(x1 + radius, col + SIDE - 1))
        for y in range(floor(max(y0 - radius, row)), floor(min(y1 + radius, row + SIDE - 1)) + 1):
            dy = max(y0 - y - 1.0, y - y1, 0.0)
            for x in range(left, right + 1):
                dx, column = max(x0 - x - 1.0, x - x1, 0.0), floors.column(x, y)
                if dx * dx + dy * dy < radius * radius:
                    for span in range(floors.firsts[column], floors.firsts[column + 1]):
                        ground = floors.heights[span]
                        if z1 > ground + 0.1 * floors.cell and z0 < ground + self.height:
                            self._spoil(span)

    def _grow_patch(self, corner: int) -> None:
        """Take as long a row as there is, and then as many rows like it as there are."""
        floors, tile = self.floors, self._tile
        col, row = floors.cols[corner], floors.rows[corner]
        patch = Patch(tile, len(tile.patches), col, row, floors.heights[corner])
        tile.patches.append(patch)
        tile.work += 8
        span = floors.links[4 * corner + EAST]
        while self._is_free(span):
            patch.x1 += 1
            span = floors.links[4 * span + EAST]
        self._take_row(patch, corner)
        while self._has_row_above(corner, patch.x1 - patch.x0):
            corner = floors.links[4 * corner + NORTH]
            patch.y1 += 1
            self._take_row(patch, corner)

    def _is_free(self, span: int) -> bool:
        at = span - self._tile.first
        return 0 <= at < self._count and self._tile.owners[at] == _FREE

    def _has_row_above(self, span: int, cells: int) -> bool:
        links, owners, first, count = (
            self.floors.links,
            self._tile.owners,
            self._tile.first,
            self._count,
        )
        above = links[4 * span + NORTH]
        for _ in range(cells):
            at = above - first
            if links[4 * span + NORTH] != above or not 0 <= at < count or owners[at] != _FREE:
                return False
            span, above = links[4 * span], links[4 * above]  # The first link is to the east.
        return True

    def _take_row(self, patch: Patch, span: int) -> None:
        links, heights, owners = self.floors.links, self.floors.heights, self._tile.owners
        first, number = self._tile.first, patch.number
        for _ in range(patch.x1 - patch.x0):
            owners[span - first] = number
            height = heights[span]
            if height < patch.low:
                patch.low = height
            elif height > patch.high:
                patch.high = height
            span = links[4 * span]
