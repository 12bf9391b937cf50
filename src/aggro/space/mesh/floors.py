"""``Floors``: every bit of walkable ground in a mesh, whatever the size of the walker."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import INFINITY, floor
from aggro.space.mesh.constants import EAST, NORTH, SIDE, SKY, SOUTH, WEST
from aggro.space.mesh.tree import TriangleTree


class Floors:
    """A grid of columns over the mesh. A *span* is one floor in one column, and the air over it.

    Spans are numbered tile by tile, row by row and from the bottom up, so those of a tile or of a
    column are a range. A span is linked to those beside it that are within a step. Its *squeeze* is
    the least headroom among its eight neighbors, or 0 at a wall or a ledge: a body that is taller
    than that must keep its radius away.
    """

    __slots__ = (
        "ceilings", "cell", "climb", "cols", "count", "firsts", "heights", "links", "rows",
        "squeezes", "tile_squeezes", "tiles_x", "tiles_y", "tree", "triangles", "x0", "y0",
    )  # fmt: skip

    def __init__(self, tree: TriangleTree, cell: float, climb: float) -> None:
        self.tree, self.cell, self.climb = tree, cell, climb
        # The margin keeps every span's neighbors on the grid, and round numbers off its lines.
        self.x0, self.y0 = tree.bounds[0] - 1.4873 * cell, tree.bounds[1] - 1.4873 * cell
        self.tiles_x = floor((tree.bounds[3] - self.x0) / cell + 2.0) // SIDE + 1
        self.tiles_y = floor((tree.bounds[4] - self.y0) / cell + 2.0) // SIDE + 1
        self.firsts = array("i", [0]) * (self.tiles_x * self.tiles_y * SIDE * SIDE + 1)
        self.count = 0
        self.reserve(1)
        self.links = array("i", [0])  # Four for each span, with -1 for none.
        self.squeezes, self.tile_squeezes = array("d", [0.0]), array("d", [0.0])

    def reserve(self, spans: int) -> None:
        """Make room for about so many spans, before there are any."""
        self.heights, self.ceilings = array("d", [0.0]) * spans, array("d", [0.0]) * spans
        self.triangles = array("i", [0]) * spans  # What each span's floor is a part of, or -1.
        self.cols, self.rows = array("i", [0]) * spans, array("i", [0]) * spans

    def append(self, col: int, row: int, height: float, ceiling: float, triangle: int) -> None:
        span = self.count
        if span == len(self.heights):
            self.heights, self.ceilings = doubled(self.heights), doubled(self.ceilings)
            self.cols, self.rows = doubled(self.cols), doubled(self.rows)
            self.triangles = doubled(self.triangles)
        self.cols[span], self.rows[span], self.triangles[span] = col, row, triangle
        self.heights[span], self.ceilings[span] = height, ceiling
        self.count = span + 1

    def insert(self, extras: list[tuple[int, float, float, int, int]]) -> None:
        """Add spans among the others, from a sorted list of column, height, ceiling, col, row."""
        source, moved = self.count, array("i", [0]) * self.count
        old_count, old_links, added = self.count, self.links, []
        for _ in extras:
            self.append(0, 0, 0.0, 0.0, -1)
        last = len(self.firsts) - 1
        for shift in range(len(extras), 0, -1):
            column, height, ceiling, col, row = extras[shift - 1]
            start = self.firsts[column]
            while source > start and (
                self.column(self.cols[source - 1], self.rows[source - 1]) > column
                or self.heights[source - 1] > height
            ):
                source -= 1
                self._move(source, source + shift)
                moved[source] = shift
            span = source + shift - 1
            added.append(span)
            self.cols[span], self.rows[span], self.triangles[span] = col, row, -1
            self.heights[span], self.ceilings[span] = height, ceiling
            while last > column:
                self.firsts[last] += shift
                last -= 1
        self.links = array("i", [-1]) * (4 * self.count)
        for at in range(4 * old_count):
            other = old_links[at]
            if other >= 0:
                self.links[at + 4 * moved[at >> 2]] = other + moved[other]
        for span in added:
            self._link_around(self.cols[span], self.rows[span])

    def _link_around(self, col: int, row: int) -> None:
        """Make whatever links are missing between a column and those beside it."""
        for side in range(2):
            for back in range(2):
                x, y = col - back * (1 - side), row - back * side
                column = self.column(x, y)
                for span in range(self.firsts[column], self.firsts[column + 1]):
                    if self.links[4 * span + side] < 0:
                        self._join(span, self.column(x + 1 - side, y + side), side)

    def _move(self, span: int, to: int) -> None:
        self.cols[to], self.rows[to] = self.cols[span], self.rows[span]
        self.heights[to], self.ceilings[to] = self.heights[span], self.ceilings[span]
        self.triangles[to] = self.triangles[span]

    def column(self, col: int, row: int) -> int:
        """Where a cell of the grid is in ``firsts``."""
        return ((row >> 4) * self.tiles_x + (col >> 4)) << 8 | (row & 15) << 4 | col & 15

    def is_on_grid(self, col: float, row: float) -> bool:
        return 0.0 <= col < self.tiles_x * SIDE and 0.0 <= row < self.tiles_y * SIDE

    def link(self) -> None:
        """Join each span to its neighbors. Of two that it could step to, it takes the roomier."""
        self.links = array("i", [-1]) * (4 * self.count)
        for span in range(self.count):
            column = self.column(self.cols[span], self.rows[span])
            east = column + (1 if column & 15 < 15 else 256 - 15)
            north = column + (16 if column & 240 < 240 else (self.tiles_x << 8) - 240)
            self._join(span, east, EAST)
            self._join(span, north, NORTH)

    def _join(self, span: int, column: int, side: int) -> None:
        best, widest, height, top = -1, 0.0, self.heights[span], self.ceilings[span]
        for other in range(self.firsts[column], self.firsts[column + 1]):
            low, high = self.heights[other], self.ceilings[other]
            if -self.climb <= low - height <= self.climb:
                opening = (top if top < high else high) - (height if height > low else low)
                if opening > widest:
                    best, widest = other, opening
        if best >= 0:
            rival = self.links[4 * best + side + 2]
            if rival < 0 or self._opening(rival, best) < widest:
                if rival >= 0:
                    self.links[4 * rival + side] = -1
                self.links[4 * span + side], self.links[4 * best + side + 2] = best, span

    def _opening(self, span: int, other: int) -> float:
        """The height of the air that two spans have in common."""
        top = min(self.ceilings[span], self.ceilings[other])
        return top - max(self.heights[span], self.heights[other])

    def measure_squeezes(self) -> None:
        self.squeezes = array("d", [0.0]) * self.count
        self.tile_squeezes = array("d", [SKY]) * (self.tiles_x * self.tiles_y)
        # The lowest ceiling of each span and those north and south of it, if it has both.
        lowest = array("d", [-SKY]) * self.count
        for span in range(self.count):
            north, south = self.links[4 * span + NORTH], self.links[4 * span + SOUTH]
            if north >= 0 and south >= 0:
                lowest[span] = min(self.ceilings[south], self.ceilings[span], self.ceilings[north])
        for tile in range(self.tiles_x * self.tiles_y):
            least = SKY
            for span in range(self.firsts[tile << 8], self.firsts[tile + 1 << 8]):
                east, west = self.links[4 * span + EAST], self.links[4 * span + WEST]
                squeeze = 0.0
                if east >= 0 and west >= 0:
                    top = min(lowest[west], lowest[span], lowest[east])
                    squeeze = top - self.heights[span] if top > -SKY else 0.0
                self.squeezes[span] = squeeze
                least = squeeze if squeeze < least else least
            self.tile_squeezes[tile] = least

    def span_under(self, col: float, row: float, z: float) -> int:
        """The highest span that is no higher than ``z``, or else the lowest, or else -1."""
        if not self.is_on_grid(col, row):
            return -1
        column = self.column(floor(col), floor(row))
        first, span = self.firsts[column], self.firsts[column + 1] - 1
        while span > first and self.heights[span] > z:
            span -= 1
        return span if span >= first else -1

    def ground_under(self, x: float, y: float, z: float) -> float:
        """The height of the floor that a point stands for, or ``z`` if there is none."""
        span = self.span_under((x - self.x0) / self.cell, (y - self.y0) / self.cell, z + self.climb)
        return z if span < 0 else self.height_in(span, x, y)

    def height_in(self, span: int, x: float, y: float) -> float:
        """The exact height of a span's floor at a point. A span's own is that of its top."""
        top, triangle = self.heights[span], self.triangles[span]
        height = INFINITY if triangle < 0 else self.tree.height_on(triangle, x, y)
        if height < INFINITY:
            return height
        start, limit = top + 4.0 * self.tree.skin, self.climb + 8.0 * self.tree.skin
        run = self.tree.ray(x, y, start, 0.0, 0.0, -1.0, limit)
        return top if run == limit else start - run


def doubled(numbers: Any) -> Any:
    """A copy of an array, twice as long. A compiled class can't grow one that it holds."""
    view = memoryview(numbers)
    longer = array(view.format)
    longer.frombytes(view.cast("B"))
    return longer * 2
