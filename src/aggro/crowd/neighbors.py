"""A spatial index of a crowd, made afresh on each step."""

from __future__ import annotations

from array import array

from aggro.base.numeric import floor
from aggro.base.prefetch import prefetch_item
from aggro.crowd.crowd_body import CrowdBody

# A heap of bodies would otherwise cost the square of their number.
_MOST_NEIGHBORS = 24


class Neighbors:
    """A grid that wraps round, so that its size follows the crowd's and not the level's.

    Members are sorted by cell, which makes three cells side by side one run of the arrays.
    """

    __slots__ = (
        "_cells", "_count", "_indexes", "_mask", "_radii", "_scale", "_starts", "_stride", "_xs",
        "_ys", "found", "size",
    )  # fmt: skip

    def __init__(self) -> None:
        self.found = array("i", [0]) * _MOST_NEIGHBORS
        self.size = self._count = 0  # Of `found`, and of the crowd.
        self._scale = 1.0
        self._allocate(16)

    def _allocate(self, capacity: int) -> None:
        bits = (3 * capacity).bit_length()
        self._mask, self._stride = (1 << bits) - 1, (1 << (bits + 1) // 2) + 3
        self._starts = array("i", [0]) * (self._mask + 2)
        self._cells, self._indexes = array("i", [0]) * capacity, array("i", [0]) * capacity
        self._xs, self._ys = array("d", [0.0]) * capacity, array("d", [0.0]) * capacity
        self._radii = array("d", [0.0]) * capacity

    def sort(self, members: list[CrowdBody], side: float) -> None:
        """Take these members, to be searched as far as ``side``."""
        count = len(members)
        if count != self._count:  # The grid's size affects the order, so only the count sets it.
            self._allocate(max(count, 16))
        self._count, self._scale = count, 1.0 / side
        starts, cells = self._starts, self._cells
        for cell in range(self._mask + 2):
            starts[cell] = 0
        for index in range(count):
            prefetch_item(members, index + 16)
            member = members[index]
            cell = self._cell_at(member.x, member.y)
            cells[index] = cell
            starts[cell] += 1
        total = 0
        for cell in range(self._mask + 2):
            total += starts[cell]
            starts[cell] = total
        for index in range(count - 1, -1, -1):
            member, cell = members[index], cells[index]
            slot = starts[cell] - 1
            starts[cell] = cells[index] = slot
            self._indexes[slot], self._xs[slot], self._ys[slot] = index, member.x, member.y
            self._radii[slot] = member.radius

    def _cell_at(self, x: float, y: float) -> int:
        col, row = floor(x * self._scale), floor(y * self._scale)
        return ((col & self._mask) + (row & self._mask) * self._stride) & self._mask

    def find(self, index: int, x: float, y: float, lookout: float) -> int:
        """Put in ``found`` the others that are near a member. Returns how many there are.

        Near is within ``lookout`` times the distance at which the two would touch.
        """
        own, middle = self._cells[index], self._cell_at(x, y)
        self.size = 0
        for turn in range(3):
            first = (middle + (turn if turn < 2 else -1) * self._stride - 1) & self._mask
            last = first + 3
            if last > self._mask + 1:
                self._scan(0, self._starts[last - self._mask - 1], own, x, y, lookout)
                last = self._mask + 1
            begin, end = self._starts[first], self._starts[last]
            if end - begin > _MOST_NEIGHBORS and begin < own < end:
                # Each one in a heap takes a different sample of it.
                self._scan(own, end, own, x, y, lookout)
                end = own
            if begin < end:
                self._scan(begin, end, own, x, y, lookout)
        return self.size

    def _scan(self, begin: int, end: int, own: int, x: float, y: float, lookout: float) -> None:
        size, radius = self.size, self._radii[own]
        for slot in range(begin, end):
            if size == _MOST_NEIGHBORS:
                break
            dx, dy = self._xs[slot] - x, self._ys[slot] - y
            reach = lookout * (radius + self._radii[slot])
            # Always writing, and counting only a match, spares a branch that can't be predicted.
            self.found[size] = self._indexes[slot]
            size += (dx * dx + dy * dy < reach * reach) & (slot != own)
        self.size = size

    def place_in_cell(self, index: int, x: float, y: float) -> int:
        """How many come before a member in its cell, which holds this point."""
        return self._cells[index] - self._starts[self._cell_at(x, y)]
