"""``Neighbors``: a crowd's places and sizes in flat arrays, and who is near whom.

Bodies move little in a step, so those that may soon meet are linked, and the links serve until
one has moved too far. A crowd that leaps, or is in a heap, is searched by cell instead. Both ways
give the same answer, so none of this is state.
"""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.crowd.cell_index import CellIndex, doubles, ints
from aggro.crowd.links import Links
from aggro.crowd.lookout import MOST_NEIGHBORS

# Links are made to last this many steps: the more, the fewer of them that a thin crowd has.
_LEAST_LIFE, _MOST_LIFE = 4.0, 40.0
_MOST_LEEWAY = 4.0  # In radii.
_TESTS_EACH = 6.0  # Linking costs about as much as this many tests of a pair, for each member.
_UNLINKED_STEPS = 6  # A heap that is too dense to link is searched by cell for this many.
# A few that are this many times the mean size are kept out of the cells, which can then be small.
_GIANT = 3.0
_MOST_GIANTS = 32


class Neighbors:
    """For each step, call ``begin``, ``put`` each member, ``settle``, and then find.

    A member's step goes from ``xs`` and ``ys`` to ``to_xs`` and ``to_ys``. Another is near if that
    one began within the sum of their ``radii`` of where it ends, times its own ``shares``. One
    with no radius takes no part.
    """

    __slots__ = (
        "_age", "_grid", "_is_linked", "_is_sorted", "_leeway", "_life", "_linked", "_linked_radii",
        "_linked_xs", "_linked_ys", "_links", "_meetings", "_unlinked", "count", "ends", "found",
        "lanes", "marks", "radii", "shares", "size", "to_xs", "to_ys", "xs", "ys",
    )  # fmt: skip

    def __init__(self) -> None:
        self._grid, self._links = CellIndex(), Links()
        self.found, self.size = ints(4 * MOST_NEIGHBORS), 0  # What has been found.
        self._meetings = ints(1)
        self.ends = ints(1)  # Each member's neighbors begin where the last one's end.
        self.count = self._linked = 0  # The members now, and when they were linked.
        self._is_linked = self._is_sorted = False
        self._age = self._unlinked = 0
        self._life = _LEAST_LIFE
        self._leeway = 0.0  # The square of how far each may go from where it was linked.
        self._reserve(16)

    def _reserve(self, size: int) -> None:
        self.xs, self.ys, self.radii = doubles(size), doubles(size), doubles(size)
        self.to_xs, self.to_ys, self.shares = doubles(size), doubles(size), doubles(size)
        self._linked_xs, self._linked_ys = doubles(size), doubles(size)
        self._linked_radii, self._is_linked = doubles(size), False
        # For one that is round and walks freely, the height of its feet. For others, infinity.
        self.lanes, self.marks = doubles(size), ints(1)

    def begin(self, count: int) -> None:
        """Start a step of this many members."""
        if count > len(self.xs):
            self._reserve(count + count // 2)
        self.count, self.size, self._is_sorted = count, 0, False

    def put(
        self, index: int, x: float, y: float, to_x: float, to_y: float, radius: float, share: float
    ) -> None:
        self.xs[index], self.ys[index], self.to_xs[index], self.to_ys[index] = x, y, to_x, to_y
        self.radii[index], self.shares[index] = radius, share

    def leave_out(self, index: int) -> None:
        self.put(index, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    def settle(self) -> None:
        """Link the members again, if their links no longer hold and new ones would last."""
        self._age += 1
        is_recent = self._is_linked and self._age < 2.0 * _MOST_LIFE
        if is_recent and self.count == self._linked and self._links_hold():
            return
        self._is_linked = False
        if self._unlinked:
            self._unlinked -= 1
        elif self.count:
            self._link()

    def _links_hold(self) -> bool:
        xs, ys, to_xs, to_ys, radii = self.xs, self.ys, self.to_xs, self.to_ys, self.radii
        linked_xs, linked_ys, linked_radii = self._linked_xs, self._linked_ys, self._linked_radii
        leeway = self._leeway
        for index in range(self.count):
            x, y = linked_xs[index], linked_ys[index]
            dx, dy, to_x, to_y = xs[index] - x, ys[index] - y, to_xs[index] - x, to_ys[index] - y
            if dx * dx + dy * dy > leeway or to_x * to_x + to_y * to_y > leeway:
                return False
            if radii[index] != linked_radii[index]:
                return False
        return True

    def _link(self) -> None:
        count, widest = self.count, self._widest()
        if widest == 0.0:
            self.count = 0  # None of them takes any room.
        stride = self._longest_step()
        if stride >= 2.0 * widest:
            return  # Links that allowed for such a leap would join too many.
        # There is little use in long links if a death or a spawn has broken the last ones at once.
        life = self._life if count == self._linked or self._age > 2 else 1.01
        leeway = max(min(life * stride, max(1.01 * stride, _MOST_LEEWAY * widest)), 0.25 * widest)
        spare = 2.001 * leeway  # Both of a pair may move. The little more is for rounding.
        self._grid.wrap(self.xs, self.ys, self.radii, count, 1.001 * (2.0 * widest + spare), widest)
        self._is_linked = self._links.make(self._grid, self.radii, count, spare)
        self._linked, self._age, self._leeway = count, 0, leeway * leeway
        self._unlinked = 0 if self._is_linked else _UNLINKED_STEPS
        self._linked_xs[:], self._linked_ys[:], self._linked_radii[:] = self.xs, self.ys, self.radii
        is_thin = self._is_linked and self._links.pairs * self._life < _TESTS_EACH * count
        change = 1.3 if is_thin else 1.0 / 1.3
        self._life = max(_LEAST_LIFE, min(self._life * change, _MOST_LIFE))

    def _longest_step(self) -> float:
        longest = 0.0
        for index in range(self.count):
            dx, dy = self.to_xs[index] - self.xs[index], self.to_ys[index] - self.ys[index]
            if dx * dx + dy * dy > longest:
                longest = dx * dx + dy * dy
        return sqrt(longest)

    def _widest(self) -> float:
        """The greatest radius of those that aren't giants."""
        radii, total, present, widest = self.radii, 0.0, 0, 0.0
        for index in range(self.count):
            total += radii[index]
            present += radii[index] > 0.0
            if radii[index] > widest:
                widest = radii[index]
        limit = _GIANT * total / max(present, 1)
        while limit < widest:
            giants, usual = 0, 0.0
            for index in range(self.count):
                if radii[index] > limit:
                    giants += 1
                elif radii[index] > usual:
                    usual = radii[index]
            if giants <= _MOST_GIANTS:
                return usual
            limit *= 2.0
        return widest

    def find_all(self) -> None:
        """List in ``found`` those who are near each member, in order of index. See ``ends``."""
        if not (self._is_linked and self._deal_out(self._test_pairs())):
            self.size, self.ends = 0, ints(self.count + 1)
            for index in range(self.count):
                if self.shares[index]:
                    self._search(index)
                self.ends[index + 1] = self.size

    def _test_pairs(self) -> int:
        """List in ``_meetings`` each member and one that is near it. Returns the length of that."""
        xs, ys, to_xs, to_ys, radii = self.xs, self.ys, self.to_xs, self.to_ys, self.radii
        shares, ends, pairs, size = self.shares, self._links.ends, self._links.pairs, 0
        if len(self._meetings) < 4 * pairs:
            self._meetings = ints(6 * pairs)
        meetings = self._meetings
        for pair in range(pairs):
            one, other = ends[2 * pair], ends[2 * pair + 1]
            apart = radii[one] + radii[other]
            # Always writing, and counting only a match, spares a branch that can't be predicted.
            dx, dy, reach = xs[other] - to_xs[one], ys[other] - to_ys[one], shares[one] * apart
            meetings[size], meetings[size + 1] = one, other
            size += 2 * (dx * dx + dy * dy < reach * reach)
            dx, dy, reach = xs[one] - to_xs[other], ys[one] - to_ys[other], shares[other] * apart
            meetings[size], meetings[size + 1] = other, one
            size += 2 * (dx * dx + dy * dy < reach * reach)
        return size

    def _deal_out(self, length: int) -> bool:
        """Sort the meetings by member. False means that one has too many."""
        self.size, self.ends = 0, ints(self.count + 1)
        if length > len(self.found):
            self._make_room(length)
        meetings, ends, found, total = self._meetings, self.ends, self.found, 0
        for at in range(length >> 1):
            index = meetings[2 * at]
            ends[index + 1] += 1
        for index in range(self.count):
            number, ends[index + 1] = ends[index + 1], total
            total += number
            if number > MOST_NEIGHBORS:
                return False
        for at in range(length >> 1):
            index = meetings[2 * at]
            place = ends[index + 1]
            found[place], ends[index + 1] = meetings[2 * at + 1], place + 1
        for index in range(self.count):
            if ends[index + 1] - ends[index] > 1:
                self._put_in_order(ends[index], ends[index + 1])
        self.size = total
        return True

    def find(self, index: int, x: float, y: float) -> int:
        """List in ``found`` only those near one member, which has come here. Returns how many."""
        self.to_xs[index], self.to_ys[index], self.size = x, y, 0
        dx, dy = x - self._linked_xs[index], y - self._linked_ys[index]
        if self._is_linked and dx * dx + dy * dy <= self._leeway:
            self._links.sort(self.count)
            self._test_links(index)
        else:
            self._search(index)
        return self.size

    def _test_links(self, index: int) -> None:
        """Add a member's neighbors to ``found``, in order of index."""
        first, last, size = self._links.first[index], self._links.first[index + 1], self.size
        if size + last - first > len(self.found):
            self._make_room(last - first)
        x, y = self.to_xs[index], self.to_ys[index]
        radius, share = self.radii[index], self.shares[index]
        for at in range(first, last):
            other = self._links.others[at]
            dx, dy = self.xs[other] - x, self.ys[other] - y
            reach = share * (radius + self.radii[other])
            self.found[size] = other
            size += dx * dx + dy * dy < reach * reach
        if size - self.size > MOST_NEIGHBORS:
            self._search(index)
        else:
            self.size = size

    def _make_room(self, more: int) -> None:
        found = ints(2 * (self.size + more))
        for at in range(self.size):
            found[at] = self.found[at]
        self.found = found

    def _sorted(self) -> CellIndex:
        if not self._is_sorted:
            widest = self._widest()
            self._grid.wrap(self.xs, self.ys, self.radii, self.count, 2.002 * widest, widest)
            self._is_sorted = True
        return self._grid

    def _search(self, index: int) -> None:
        """``_test_links``, by way of the giants and the nine cells round the member."""
        grid, start = self._sorted(), self.size
        if start + MOST_NEIGHBORS > len(self.found):
            self._make_room(MOST_NEIGHBORS)
        own, full, size = grid.slots[index], start + MOST_NEIGHBORS, grid.mask + 1
        giants = grid.starts[size]
        if giants < grid.starts[size + 1]:
            self._scan(giants, grid.starts[size + 1], index, full)
        if own >= giants:
            self._scan(0, giants, index, full)
        else:
            middle = grid.cell_at(self.to_xs[index], self.to_ys[index])
            for turn in range(3):
                first = (middle + (turn if turn < 2 else -1) * grid.stride - 1) & grid.mask
                if first + 3 > size:
                    self._scan(0, grid.starts[first + 3 - size], index, full)
                begin, end = grid.starts[first], grid.starts[min(first + 3, size)]
                if end - begin > MOST_NEIGHBORS and begin < own < end:
                    # Each one in a heap takes a different sample of it.
                    self._scan(own, end, index, full)
                    end = own
                if begin < end:
                    self._scan(begin, end, index, full)
        self._put_in_order(start, self.size)

    def _scan(self, begin: int, end: int, index: int, full: int) -> None:
        grid, size, x, y = self._grid, self.size, self.to_xs[index], self.to_ys[index]
        radius, share = self.radii[index], self.shares[index]
        for slot in range(begin, end):
            if size == full:
                break
            other, dx, dy = grid.indexes[slot], grid.xs[slot] - x, grid.ys[slot] - y
            reach = share * (radius + self.radii[other])
            self.found[size] = other
            size += (dx * dx + dy * dy < reach * reach) & (other != index)
        self.size = size

    def _put_in_order(self, start: int, stop: int) -> None:
        for end in range(start + 1, stop):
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
