"""``CellIndex``: points in flat arrays, sorted by the cell of a grid that each is in."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import INFINITY, floor, sqrt

_IS_PLAIN = __file__.endswith((".py", ".pyc"))


def doubles(count: int) -> Any:
    """A flat array of zeros. Plain Python reads a list twice as fast, and C an ``array``."""
    return [0.0] * count if _IS_PLAIN else array("d", [0.0]) * count


def ints(count: int) -> Any:
    return [0] * count if _IS_PLAIN else array("i", [0]) * count


class CellIndex:
    """A point has an *index*, in the order that it was given, and a *slot*, in that of the cells.

    Cells that are side by side are one run of slots, from ``starts`` of the first to that of the
    one after the last. The next row is ``stride`` cells on, and ``mask`` wraps a cell's number.
    """

    __slots__ = (
        "_capacity", "_scale", "cells", "indexes", "left", "low", "mask", "rows", "side", "slots",
        "starts", "stride", "xs", "ys",
    )  # fmt: skip

    def __init__(self) -> None:
        self.left = self.low = 0.0
        self.side = self._scale = 1.0
        self.mask = self.stride = self.rows = self._capacity = 0
        self.starts = ints(2)
        self._reserve(16)

    def _reserve(self, capacity: int) -> None:
        self._capacity = capacity
        self.cells, self.slots = ints(capacity), ints(capacity)  # By index.
        self.indexes, self.xs, self.ys = ints(capacity), doubles(capacity), doubles(capacity)

    def wrap(self, xs: Any, ys: Any, radii: Any, count: int, side: float, widest: float) -> None:
        """Sort into cells of this side. The grid wraps round, so its size follows the count.

        Those with a radius over ``widest`` follow the last cell, and those with none come last.
        """
        bits = _bits(3 * max(count, 16))
        self.left = self.low = 0.0
        self.stride = (1 << (bits + 1) // 2) + 3
        self._begin(count, bits, side)
        cells, outside = self.cells, self.mask + 1
        for index in range(count):
            if 0.0 < radii[index] <= widest:
                cells[index] = self.cell_at(xs[index], ys[index])
            else:
                cells[index] = outside if radii[index] else outside + 1
        self._sort(xs, ys, count)

    def cover(self, xs: Any, ys: Any, count: int, each_cell: float) -> None:
        """Sort into a grid that just covers the points, with about so many in each cell."""
        left, low, right, high = INFINITY, INFINITY, -INFINITY, -INFINITY
        for index in range(count):
            x, y = xs[index], ys[index]
            left, low, right, high = min(left, x), min(low, y), max(right, x), max(high, y)
        wide, tall, cells = right - left, high - low, count / each_cell
        side = max(sqrt(wide * tall / cells), (wide + tall) / cells) or 1.0
        self.left, self.low, scale = left, low, 1.0 / side
        self.stride, self.rows = floor(wide * scale) + 1, floor(tall * scale) + 1
        self._begin(count, _bits(self.stride * self.rows), side)
        for index in range(count):
            self.cells[index] = self.cell_at(xs[index], ys[index])
        self._sort(xs, ys, count)

    def _begin(self, count: int, bits: int, side: float) -> None:
        if count > self._capacity:
            self._reserve(count + count // 2)
        self.side, self._scale, self.mask = side, 1.0 / side, (1 << bits) - 1

    def _sort(self, xs: Any, ys: Any, count: int) -> None:
        """A counting sort, which keeps the points of one cell in order of index."""
        self.starts = ints(self.mask + 3)
        starts, cells, total = self.starts, self.cells, 0
        for index in range(count):
            cell = cells[index]
            starts[cell] += 1
        for cell in range(self.mask + 3):
            starts[cell] = total = total + starts[cell]
        for back in range(count):
            index = count - 1 - back
            cell = cells[index]
            starts[cell] = self.slots[index] = slot = starts[cell] - 1
            self.indexes[slot], self.xs[slot], self.ys[slot] = index, xs[index], ys[index]

    def cell_at(self, x: float, y: float) -> int:
        col, row = floor((x - self.left) * self._scale), floor((y - self.low) * self._scale)
        return ((col & self.mask) + (row & self.mask) * self.stride) & self.mask


def _bits(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits
