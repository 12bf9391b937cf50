"""``Links``: for each member of a crowd, the few others that it could meet in the next steps."""

from __future__ import annotations

from typing import Any

from aggro.crowd.cell_index import CellIndex, doubles, ints

_MOST_EACH = 24  # Pairs for each member. Past this the crowd is a heap, and is not worth linking.


class Links:
    """Member ``i`` is linked to ``others[first[i]:first[i + 1]]``, which are in order of index."""

    __slots__ = ("_ends", "_next", "_radii", "_unsorted", "first", "others", "pairs")

    def __init__(self) -> None:
        self.pairs = 0
        self.first, self._next, self._radii = ints(1), ints(1), doubles(1)
        self._ends, self._unsorted, self.others = ints(1), ints(1), ints(1)

    def make(self, grid: CellIndex, radii: Any, count: int, spare: float) -> bool:
        """Link those within the sum of their radii, plus ``spare``. False means too many."""
        if len(self._radii) < count:
            self._radii, self._next = doubles(2 * count), ints(2 * count)
        for index in range(count):
            self._radii[grid.slots[index]] = radii[index] + 0.5 * spare
        while not self._find_pairs(grid, count):
            if len(self._ends) > 2 * _MOST_EACH * count:
                return False
            self._ends = ints(max(2 * len(self._ends), 4 * count))
        self._sort_pairs(count)
        return True

    def _find_pairs(self, grid: CellIndex, count: int) -> bool:
        """Meet each pair once, by looking only to the right and in the next row."""
        starts, size = grid.starts, grid.mask + 1
        self.pairs = 0
        for slot in range(count):
            cell = grid.cells[grid.indexes[slot]]
            below = (cell + grid.stride - 1) & grid.mask
            # A run that goes past the last cell carries on from the first.
            end = starts[cell + 2] if cell + 2 <= size else count + starts[cell + 2 - size]
            if slot + 1 < end and not self._scan(grid, slot, slot + 1, end, count):
                return False
            end = starts[below + 3] if below + 3 <= size else count + starts[below + 3 - size]
            if starts[below] < end and not self._scan(grid, slot, starts[below], end, count):
                return False
        return True

    def _scan(self, grid: CellIndex, own: int, begin: int, end: int, count: int) -> bool:
        at, x, y, radius = 2 * self.pairs, grid.xs[own], grid.ys[own], self._radii[own]
        if at + 2 * (end - begin) > len(self._ends):
            return False
        for place in range(begin, end):
            slot = place if place < count else place - count
            dx, dy, reach = grid.xs[slot] - x, grid.ys[slot] - y, radius + self._radii[slot]
            # Always writing, and counting only a match, spares a branch that can't be predicted.
            self._ends[at], self._ends[at + 1] = grid.indexes[own], grid.indexes[slot]
            at += 2 * (dx * dx + dy * dy < reach * reach)
        self.pairs = at >> 1
        return True

    def _sort_pairs(self, count: int) -> None:
        """Deal the links out to the members, and then again in their order, which sorts them."""
        if len(self.others) < 2 * self.pairs:
            self._unsorted, self.others = ints(len(self._ends)), ints(len(self._ends))
        self.first = ints(count + 1)
        first, ends, following, unsorted = self.first, self._ends, self._next, self._unsorted
        for at in range(2 * self.pairs):
            first[ends[at] + 1] += 1
        for index in range(count):
            following[index] = first[index + 1] = first[index + 1] + first[index]
        for at in range(2 * self.pairs):
            following[ends[at]] = place = following[ends[at]] - 1
            unsorted[place] = ends[at ^ 1]
        for index in range(count):
            for at in range(first[index], first[index + 1]):
                other = unsorted[at]
                self.others[following[other]] = index
                following[other] += 1
