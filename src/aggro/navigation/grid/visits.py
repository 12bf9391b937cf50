"""``Visits``: the nodes that a search has found, and its open list, in flat arrays."""

from __future__ import annotations

from array import array

from aggro.navigation.grid.zeros import zeros

_MOST_NUMBERED = 1 << 29


class Visits:
    """A visit is the best known path to one node: diagonal from its parent, and then straight.

    They are numbered from 0. ``clear`` takes no time, because ``_numbers`` counts on from one
    search to the next, and the present one's entries are those from ``_first`` up.
    """

    __slots__ = (
        "_first", "_keys", "_numbers", "_queued", "_size", "_spot_numbers", "costs", "count",
        "nodes", "parents", "waiting", "ways",
    )  # fmt: skip

    def __init__(self, size: int) -> None:
        self._size, self._numbers = size, zeros("i", size)
        self.nodes, self.parents = array("i", [0]) * 64, array("i", [0]) * 64
        self.ways = array("i", [0]) * 64
        self.costs = array("d", [0.0]) * 64
        self._keys, self._queued = array("d", [0.0]) * 64, array("i", [0]) * 64  # A binary heap.
        self._first, self.count = 1, 0
        self.clear()

    def clear(self) -> None:
        self._first += self.count
        if self._first > _MOST_NUMBERED:
            self._first, self._numbers = 1, zeros("i", self._size)
        self.count = self.waiting = 0
        self._spot_numbers: dict[int, int] = {}

    def find(self, node: int) -> int:
        """The visit to a node. It is negative if there is none."""
        if node >= self._size:
            return self._spot_numbers.get(node, -1)
        visit: int = self._numbers[node] - self._first
        return visit

    def add(self, node: int) -> int:
        visit = self.count
        if visit == len(self.nodes):
            self.nodes = array("i", bytes(self.nodes) * 2)
            self.parents = array("i", bytes(self.parents) * 2)
            self.ways = array("i", bytes(self.ways) * 2)
            self.costs = array("d", bytes(self.costs) * 2)
        if node >= self._size:
            self._spot_numbers[node] = visit
        else:
            self._numbers[node] = self._first + visit
        self.nodes[visit] = node
        self.count += 1
        return visit

    def push(self, visit: int, key: float) -> None:
        at = self.waiting
        if at == len(self._keys):
            self._keys = array("d", bytes(self._keys) * 2)
            self._queued = array("i", bytes(self._queued) * 2)
        self.waiting += 1
        while at > 0:
            above = (at - 1) >> 1
            if self._keys[above] <= key:
                break
            self._keys[at], self._queued[at] = self._keys[above], self._queued[above]
            at = above
        self._keys[at], self._queued[at] = key, visit

    def least(self) -> float:
        return self._keys[0]

    def pop(self) -> int:
        self.waiting -= 1
        top, count, at, child = self._queued[0], self.waiting, 0, 1
        key, visit = self._keys[count], self._queued[count]
        while child < count:
            # The last entry is still in place, so there is always a second child to read.
            child += self._keys[child + 1] < self._keys[child]
            if key <= self._keys[child]:
                break
            self._keys[at], self._queued[at] = self._keys[child], self._queued[child]
            at, child = child, 2 * child + 1
        self._keys[at], self._queued[at] = key, visit
        return top
