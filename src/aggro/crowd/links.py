"""``Links``: for each member of a crowd, the few others that it could meet in the next steps."""

from __future__ import annotations

from typing import Any

from aggro.crowd.cell_index import CellIndex, doubles, ints

_MOST_EACH = 24  # Pairs for each member. Past this the crowd is a heap, and is not worth linking.


class Links:
    """Each of the ``pairs`` is two indexes in ``ends``.

    After ``sort``, member ``i`` is linked to ``others[first[i]:first[i + 1]]``, in order of index.
    """

    __slots__ = ("_is_sorted", "_next", "_radii", "_unsorted", "ends", "first", "others", "pairs")

    def __init__(self) -> None:
        self.pairs, self._is_sorted = 0, False
        self.first, self._next, self._radii = ints(1), ints(1), doubles(1)
        self.ends, self._unsorted, self.others = ints(1), ints(1), ints(1)

    def make(self, grid: CellIndex, radii: Any, count: int, spare: float) -> bool:
        """Link those within the sum of their radii, plus ``spare``. False means too many."""
        if len(self._radii) < count:
            self._radii, self._next = doubles(2 * count), ints(2 * count)
        for index in range(count):
            slot = grid.slots[index]
            self._radii[slot] = radii[index] + 0.5 * spare
        while not self._find_pairs(grid):
            if len(self.ends) > 2 * _MOST_EACH * count:
                return False
            self.ends = ints(max(2 * len(self.ends), 4 * count))
        self._is_sorted = False
        return True

    def _find_pairs(self, grid: CellIndex) -> bool:
        """Meet each pair once, by looking only to the right and in the next row."""
        starts, size = grid.starts, grid.mask + 1
        self.pairs = 0
        for slot in range(starts[size]):
            index = grid.indexes[slot]
            cell = grid.cells[index]
            below = (cell + grid.stride - 1) & grid.mask
            if cell + 2 <= size and below + 3 <= size:
                fits = self._scan(grid, slot, slot + 1, starts[cell + 2])
                fits = fits and self._scan(grid, slot, starts[below], starts[below + 3])
            else:
                fits = self._scan_round(grid, slot, slot + 1, cell + 2)
                fits = fits and self._scan_round(grid, slot, starts[below], below + 3)
            if not fits:
                return False
        for slot in range(starts[size], starts[size + 1]):  # A giant is in no cell.
            if not self._scan(grid, slot, 0, slot):
                return False
        return True

    def _scan_round(self, grid: CellIndex, own: int, begin: int, end_cell: int) -> bool:
        """A run that goes past the last cell carries on from the first."""
        starts, size = grid.starts, grid.mask + 1
        fits = self._scan(grid, own, begin, starts[min(end_cell, size)])
        return fits and (end_cell <= size or self._scan(grid, own, 0, starts[end_cell - size]))

    def _scan(self, grid: CellIndex, own: int, begin: int, end: int) -> bool:
        if begin >= end:
            return True
        at, x, y, radius = 2 * self.pairs, grid.xs[own], grid.ys[own], self._radii[own]
        if at + 2 * (end - begin) > len(self.ends):
            return False
        index = grid.indexes[own]
        for slot in range(begin, end):
            dx, dy, reach = grid.xs[slot] - x, grid.ys[slot] - y, radius + self._radii[slot]
            # Always writing, and counting only a match, spares a branch that can't be predicted.
            self.ends[at], self.ends[at + 1] = index, grid.indexes[slot]
            at += 2 * (dx * dx + dy * dy < reach * reach)
        self.pairs = at >> 1
        return True

    def sort(self, count: int) -> None:
        """Deal the links out to the members, and then again in their order, which sorts them."""
        if self._is_sorted:
            return
        self._is_sorted = True
        if len(self.others) < 2 * self.pairs:
            self._unsorted, self.others = ints(len(self.ends)), ints(len(self.ends))
        self.first = ints(count + 1)
        first, ends, following, unsorted = self.first, self.ends, self._next, self._unsorted
        for at in range(2 * self.pairs):
            index = ends[at]
            first[index + 1] += 1
        for index in range(count):
            following[index] = first[index + 1] = first[index + 1] + first[index]
        for at in range(2 * self.pairs):
            index = ends[at]
            following[index] = place = following[index] - 1
            unsorted[place] = at
        for place in range(2 * self.pairs):
            at = unsorted[place]
            other = ends[at ^ 1]
            slot = following[other]
            self.others[slot], following[other] = ends[at], slot + 1
