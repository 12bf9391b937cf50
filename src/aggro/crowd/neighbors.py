"""``Neighbors``: a crowd's places and sizes in flat arrays, and who is near whom.

Bodies move little in a step, so those that may soon meet are linked, and the links serve until
one has moved too far. A crowd that won't keep still enough is searched by cell instead. Both ways
give the same answer, so none of this is state.
"""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.crowd.cell_index import CellIndex, doubles, ints
from aggro.crowd.links import Links
from aggro.crowd.lookout import MOST_NEIGHBORS

# Links are made to last this many steps: the more, the fewer of them that a thin crowd has.
_LEAST_LIFE, _MOST_LIFE = 5.0, 40.0
_WORTHWHILE_STEPS = 3  # If links last fewer steps than this...
_UNLINKED_STEPS = 12  # ...it does without them for this many.


class Neighbors:
    """For each step, call ``begin``, ``add`` each member, ``settle``, and then ``find``."""

    __slots__ = (
        "_age", "_capacity", "_farthest", "_grid", "_is_sorted", "_leeway", "_life", "_linked",
        "_linked_xs", "_linked_ys", "_longest", "_radii", "_unlinked", "_xs", "_ys", "count",
        "found", "is_linked", "links", "size",
    )  # fmt: skip

    def __init__(self) -> None:
        self._grid, self.links = CellIndex(), Links()
        self.found, self.size = ints(4 * MOST_NEIGHBORS), 0  # What ``find`` has found.
        self.count = self._linked = 0  # The members now, and when they were linked.
        self.is_linked = self._is_sorted = False
        self._age = self._unlinked = self._capacity = 0
        self._life = _LEAST_LIFE
        # These are squared: how far each may go from where it was linked, how far any has gone,
        # and the longest step.
        self._leeway = self._farthest = self._longest = 0.0
        self._xs = self._ys = self._radii = self._linked_xs = self._linked_ys = doubles(1)

    def begin(self, most: int) -> None:
        """Start a step, in which at most this many are added."""
        if most > self._capacity:
            self._capacity = size = most + most // 2
            self._xs, self._ys, self._radii = doubles(size), doubles(size), doubles(size)
            self._linked_xs, self._linked_ys = doubles(size), doubles(size)
            self.is_linked = False
        self.count = self.size = 0
        self._farthest, self._longest, self._is_sorted = 0.0, 0.0, False

    def add(self, x: float, y: float, radius: float, step_x: float, step_y: float) -> int:
        """Add one that stands here, and takes about this step. Returns its index.

        Two are near if they are within the sum of their radii, which include their lookout.
        """
        index = self.count
        self.count, self._xs[index], self._ys[index] = index + 1, x, y
        dx, dy = x - self._linked_xs[index], y - self._linked_ys[index]
        gone, step = dx * dx + dy * dy, step_x * step_x + step_y * step_y
        if gone > self._farthest:
            self._farthest = gone
        if step > self._longest:
            self._longest = step
        if radius != self._radii[index]:
            self._radii[index], self.is_linked = radius, False
        return index

    def settle(self) -> None:
        """Link the members again, if their links no longer hold and new ones would last.

        If it ``is_linked``, a member with no links has no one near the end of its step.
        """
        self._age += 1
        holds = sqrt(self._farthest) + sqrt(self._longest) <= sqrt(self._leeway)
        if self.is_linked and holds and self.count == self._linked and self._age < 2.0 * _MOST_LIFE:
            return
        self.is_linked = False
        if self._linked and self._age < _WORTHWHILE_STEPS:
            self._unlinked = _UNLINKED_STEPS
        self._linked = 0
        if self._unlinked:
            self._unlinked -= 1
        elif self.count:
            self._link()

    def _link(self) -> None:
        count, widest, stride = self.count, self._widest(), sqrt(self._longest)
        if stride > widest:
            return  # Links that allowed for such a leap would join too many.
        leeway = max(self._life * stride, 0.25 * widest)
        spare = 2.001 * leeway  # Both of a pair may move. The little more is for rounding.
        self._grid.wrap(self._xs, self._ys, count, 1.001 * (2.0 * widest + spare))
        self.is_linked = self.links.make(self._grid, self._radii, count, spare)
        self._linked, self._age = count, 0
        self._leeway = leeway * leeway
        self._linked_xs[:], self._linked_ys[:] = self._xs, self._ys
        # Testing a pair on each step should cost about half as much, in all, as linking does.
        is_thin = self.is_linked and self.links.pairs * self._life < 2.5 * count
        change = 1.3 if is_thin else 1.0 / 1.3
        self._life = max(_LEAST_LIFE, min(self._life * change, _MOST_LIFE))

    def _widest(self) -> float:
        widest = 0.0
        for index in range(self.count):
            if self._radii[index] > widest:
                widest = self._radii[index]
        return widest

    def find(self, index: int, x: float, y: float, share: float) -> int:
        """Add to ``found`` those who are near a member that has come to a point, in order of index.

        It looks only as far as a ``share`` of the usual distance. Returns the new ``size``.
        """
        begin = size = self.size
        dx, dy = x - self._linked_xs[index], y - self._linked_ys[index]
        if not self.is_linked or dx * dx + dy * dy > self._leeway:
            return self._search(index, x, y, share)
        links = self.links
        first, last = links.first[index], links.first[index + 1]
        if first == last:
            return size
        if size + last - first > len(self.found):
            self._make_room(last - first)
        radius = self._radii[index]
        for at in range(first, last):
            other = links.others[at]
            dx, dy = self._xs[other] - x, self._ys[other] - y
            reach = share * (radius + self._radii[other])
            # Always writing, and counting only a match, spares a branch that can't be predicted.
            self.found[size] = other
            size += dx * dx + dy * dy < reach * reach
        if size - begin > MOST_NEIGHBORS:
            return self._search(index, x, y, share)
        self.size = size
        return size

    def _make_room(self, more: int) -> None:
        found = ints(2 * (self.size + more))
        for at in range(self.size):
            found[at] = self.found[at]
        self.found = found

    def _sorted(self) -> CellIndex:
        if not self._is_sorted:
            self._grid.wrap(self._xs, self._ys, self.count, 2.002 * self._widest())
            self._is_sorted = True
        return self._grid

    def _search(self, index: int, x: float, y: float, share: float) -> int:
        """``find``, by way of the nine cells round the point."""
        grid, start = self._sorted(), self.size
        if start + MOST_NEIGHBORS > len(self.found):
            self._make_room(MOST_NEIGHBORS)
        own, middle, full = grid.slots[index], grid.cell_at(x, y), start + MOST_NEIGHBORS
        for turn in range(3):
            first = (middle + (turn if turn < 2 else -1) * grid.stride - 1) & grid.mask
            last = first + 3
            if last > grid.mask + 1:
                self._scan(0, grid.starts[last - grid.mask - 1], index, x, y, share, full)
                last = grid.mask + 1
            begin, end = grid.starts[first], grid.starts[last]
            if end - begin > MOST_NEIGHBORS and begin < own < end:
                # Each one in a heap takes a different sample of it.
                self._scan(own, end, index, x, y, share, full)
                end = own
            if begin < end:
                self._scan(begin, end, index, x, y, share, full)
        self._put_in_order(start)
        return self.size

    def _scan(
        self, begin: int, end: int, index: int, x: float, y: float, share: float, full: int
    ) -> None:
        grid, size, radius = self._grid, self.size, self._radii[index]
        for slot in range(begin, end):
            if size == full:
                break
            other, dx, dy = grid.indexes[slot], grid.xs[slot] - x, grid.ys[slot] - y
            reach = share * (radius + self._radii[other])
            self.found[size] = other
            size += (dx * dx + dy * dy < reach * reach) & (other != index)
        self.size = size

    def _put_in_order(self, start: int) -> None:
        for end in range(start + 1, self.size):
            other, at = self.found[end], end
            while at > start and self.found[at - 1] > other:
                self.found[at] = self.found[at - 1]
                at -= 1
            self.found[at] = other

    def place_in_cell(self, index: int) -> int:
        """How many come before a member in its cell."""
        grid = self._sorted()
        place: int = grid.slots[index] - grid.starts[grid.cells[index]]
        return place
