"""A flow field: the cost from every node to one goal, spread outward only as far as it is needed.

It is Dijkstra's search with a bucket queue. Costs are whole numbers, 256 to a tile. A bucket is one
tile wide, and needs no sorting because a move between squares always leads to a later one. As in
jump point search, a square spreads only in the directions that a shortest path could go on in.
"""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import INFINITY, ceil
from aggro.base.polygon import Point
from aggro.navigation.grid.moves import ANY_WAY, EVEN
from aggro.navigation.grid.navgrid import NavGrid, ways_on
from aggro.navigation.grid.zeros import zeros
from aggro.state.declaration import declare

_UNSEEN = 2**31 - 1
_BUCKETS = 512  # The buckets are reused in a ring, which must span the most costly move.
_FIRST_WAY = bytes(max((ways & -ways).bit_length() - 1, 0) for ways in range(256))


class FlowField:
    """Only its goal and its progress are state, since spreading again rebuilds the costs."""

    __slots__ = (
        "_bucket", "_costs", "_free", "_heads", "_queue", "_spot_costs", "_used", "_waiting",
        "grid", "instead", "size", "work", "x", "y",
    )  # fmt: skip

    def __init__(self, grid: NavGrid, x: float, y: float) -> None:
        self.grid, self.x, self.y = grid, x, y
        self.size = grid.key
        self.instead: Point | None = None  # The nearest place to it, for those with no way there.
        self.work = self._bucket = self._waiting = 0
        self._costs = zeros("i", grid.size)  # Each is less by _UNSEEN, so that all start at 0.
        self._spot_costs: dict[int, int] = {}
        # Each bucket is a linked list in `_queue`. An entry is two ints: `node << 4 | direction`,
        # and the index of the next entry, or 0.
        self._heads = array("i", [0]) * _BUCKETS
        self._queue = array("i", [0]) * 1024
        self._used, self._free = 2, 0
        for node in grid.entrances(x, y):
            self._lower(node, 0)

    def cost_of(self, node: int) -> int:
        return self._costs[node] + _UNSEEN if node < self.grid.size else self._spot_cost(node)

    def _spot_cost(self, node: int) -> int:
        return self._spot_costs.get(node, _UNSEEN)

    def covers(self, node: int) -> bool:
        """Whether a node's cost is final."""
        cost = self.cost_of(node)
        return cost >> 8 < self._bucket or (self._waiting == 0 and cost != _UNSEEN)

    def distance(self, node: int) -> float:
        """The cost from a node in the level's unit of length, or infinity if it isn't covered."""
        return self.cost_of(node) * self.grid.cells.tile / 256.0 if self.covers(node) else INFINITY

    def best_of(self, nodes: list[int]) -> int:
        """The node with the least cost so far, which is the first if it has reached none."""
        best = nodes[0]
        for node in nodes:
            if self.cost_of(node) < self.cost_of(best):
                best = node
        return best

    def has_missed(self, nodes: list[int]) -> bool:
        """Whether it has spread as far as it can, and reached none of these."""
        return self.is_complete() and not self.covers(self.best_of(nodes))

    def is_complete(self) -> bool:
        return self._waiting == 0

    def radius(self) -> float:
        """The least that the cost can be from a node that it doesn't cover."""
        return self._bucket * self.grid.cells.tile if self._waiting else INFINITY

    def spread(self, node: int, allowance: float, radius: float = INFINITY) -> None:
        """Do about this much more work, but stop once ``node`` is covered, unless that is -1.

        It also stops on getting past ``radius``.
        """
        limit = self.work + allowance
        while self._waiting and self.work < limit:
            slot = self._bucket & (_BUCKETS - 1)
            entry = self._heads[slot]
            if entry == 0:
                self._bucket += 1
                if (node >= 0 and self.covers(node)) or self.radius() > radius:
                    return
                continue
            taken = self._queue[entry]
            self._heads[slot] = self._queue[entry + 1]
            self._queue[entry + 1], self._free = self._free, entry
            self._waiting -= 1
            self._expand(taken >> 4, taken & 15)

    def can_spread_to(self, saved: dict[str, Any]) -> bool:
        """Whether it has the same goal as a saved field, and has spread no farther."""
        same = (self.x, self.y, self.size) == (saved["x"], saved["y"], saved["size"])
        behind = self.work <= saved["work"] and self._bucket <= saved["_bucket"]
        return bool(same and behind and (self._waiting or not saved["_waiting"]))

    def spread_to(self, saved: dict[str, Any]) -> None:
        """Spread exactly as far as a saved field had."""
        self.spread(-1, saved["work"] - self.work)
        # Empty buckets cost no work. Asking for a node that is already covered skips exactly one.
        while self._waiting and (self._bucket < saved["_bucket"] or not saved["_waiting"]):
            self.spread(self.grid.entrances(self.x, self.y)[0], INFINITY)

    def _expand(self, node: int, arrival: int) -> None:
        grid, cost = self.grid, self.cost_of(node)
        if cost >> 8 != self._bucket:
            return  # A cheaper way to it was found after it was queued.
        moves = grid.moves[node] if node < grid.size else 0
        if moves == 0:
            moves = grid.moves_of(node)
        self.work += 1
        if not moves & EVEN:
            self._expand_uneven(node, cost)
            return
        ways = moves & ways_on(arrival, moves)
        cost -= _UNSEEN
        while ways:
            way = _FIRST_WAY[ways]
            ways &= ways - 1
            other, total = node + grid.steps[way], cost + (256 if way < 4 else 362)
            if total < self._costs[other]:
                self._costs[other] = total
                self._enqueue(other, way, total + _UNSEEN)

    def _expand_uneven(self, node: int, cost: int) -> None:
        grid, before = self.grid, self.grid.work
        for other in grid.candidates(node):
            if self.cost_of(other) > cost:
                total = cost + self._price(node, other)
                if total < self.cost_of(other) and grid.is_linked(node, other):
                    self._lower(other, total)
        self.work += grid.work - before

    def _price(self, node: int, other: int) -> int:
        return ceil(self.grid.price(node, other) * 256.0 / self.grid.cells.tile - 0.5) or 1

    def _lower(self, node: int, cost: int) -> None:
        if cost < self.cost_of(node):
            if node < self.grid.size:
                self._costs[node] = cost - _UNSEEN
            else:
                self._spot_costs[node] = cost
            self._enqueue(node, ANY_WAY, cost)

    def _enqueue(self, node: int, way: int, cost: int) -> None:
        entry = self._free
        if entry:
            self._free = self._queue[entry + 1]
        else:
            entry = self._new_entry()
        slot = cost >> 8 & (_BUCKETS - 1)
        self._queue[entry], self._queue[entry + 1] = node << 4 | way, self._heads[slot]
        self._heads[slot] = entry
        self._waiting += 1

    def _new_entry(self) -> int:
        if self._used == len(self._queue):
            self._queue = array("i", bytes(self._queue) * 2)
        self._used += 2
        return self._used - 2

    def descend(self, node: int, most: int, points: list[Point]) -> bool:
        """Follow the field from a covered node, adding up to ``most`` points. True is arrival."""
        for _ in range(most):
            points.append((self.grid.x_of(node), self.grid.y_of(node)))
            if self.cost_of(node) == 0:
                return True
            node = self._next(node)
        return False

    def _next(self, node: int) -> int:
        grid, cost = self.grid, self.cost_of(node)
        moves = grid.moves_of(node)
        best, least = node, INFINITY
        if not moves & EVEN:
            for other in grid.candidates(node):
                below = self.cost_of(other)
                total = below + self._price(other, node) if below < cost else INFINITY
                if total < least and grid.is_linked(other, node):
                    best, least = other, total
            return best
        here = self._squared(node)
        for way in range(8):
            other = node + grid.steps[way]
            if moves >> way & 1 and self.cost_of(other) <= cost - (256 if way < 4 else 362):
                # Break ties toward the goal, which gives the best path after straightening.
                gain = (self._squared(other) - here) * (1.0 if way < 4 else 0.7071)
                if gain < least:
                    best, least = other, gain
        return best

    def _squared(self, node: int) -> float:
        dx, dy = self.grid.x_of(node) - self.x, self.grid.y_of(node) - self.y
        return dx * dx + dy * dy


declare(
    FlowField, not_state=("_costs", "_free", "_heads", "_queue", "_spot_costs", "_used", "grid")
)
