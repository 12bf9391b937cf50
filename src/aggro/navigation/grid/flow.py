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
from aggro.navigation.grid.moves import ANY_WAY, DIAGONALS, EVEN, FIRST_WAY, WAYS_ON
from aggro.navigation.grid.navgrid import NavGrid
from aggro.navigation.grid.zeros import zeros
from aggro.state.declaration import declare

_UNSEEN = 2**30 - 1  # Python's arithmetic is quickest on numbers up to this.
_SQUARES_TO_A_UNIT = 3  # This many even squares make one unit of the budget's work.
_MOST_AT_ONCE = 1024


class FlowField:
    """Only its goal and its progress are state, since spreading again rebuilds the costs."""

    __slots__ = (
        "_aside", "_bucket", "_costs", "_effort", "_spot_costs", "_stacks", "_tops", "_waiting",
        "grid", "instead", "size", "work", "x", "y",
    )  # fmt: skip

    def __init__(self, grid: NavGrid, x: float, y: float) -> None:
        self.grid, self.x, self.y = grid, x, y
        self.size = grid.key
        self.instead: Point | None = None  # The nearest place to it, for those with no way there.
        self.work = self._effort = 0  # The effort is the same work, counted in squares.
        self._bucket = self._waiting = 0
        self._costs = zeros("i", grid.size)  # Each is less by _UNSEEN, so that all start at 0.
        self._spot_costs: dict[int, int] = {}
        # A move on even ground leads one or two buckets on, so four stacks serve for all of them.
        # Bucket b has every fourth item from `b & 3`, and each is `square << 4 | direction`.
        self._stacks = array("i", [0]) * 1024
        self._tops = array("i", [0, 1, 2, 3])  # Where each stack's next item goes.
        self._aside: dict[int, list[int]] = {}  # Each bucket's nodes that need more care.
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
        self._spread(node, self._effort + _SQUARES_TO_A_UNIT * allowance, radius)

    def _spread(self, node: int, limit: float, radius: float) -> None:
        while self._waiting and self._effort < limit:
            stacked = self._tops[self._bucket & 3] >> 2
            if stacked:
                self._expand_even(min(stacked, ceil(min(limit - self._effort, _MOST_AT_ONCE))))
            elif self._aside and self._bucket in self._aside:
                self._take_aside(self._aside[self._bucket])
            else:
                self._bucket += 1
                if (node >= 0 and self.covers(node)) or self.radius() > radius:
                    break
        self.work = self._effort // _SQUARES_TO_A_UNIT

    def can_spread_to(self, saved: dict[str, Any]) -> bool:
        """Whether it has the same goal as a saved field, and has spread no farther."""
        same = (self.x, self.y, self.size) == (saved["x"], saved["y"], saved["size"])
        return bool(same and self._effort <= saved["_effort"] and self._bucket <= saved["_bucket"])

    def spread_to(self, saved: dict[str, Any]) -> None:
        """Spread exactly as far as a saved field had."""
        # All but moving on to the next bucket takes effort, and the buckets between are empty.
        self._spread(-1, saved["_effort"], INFINITY)
        self._bucket = saved["_bucket"]

    def _expand_even(self, count: int) -> None:
        """Spread from this many squares of the present bucket. Nearly all the time goes here."""
        grid, bucket = self.grid, self._bucket
        top, soon = self._tops[bucket & 3], self._tops[(bucket + 1) & 3]
        late = self._tops[(bucket + 2) & 3]
        while max(soon, late) + 32 * count >= len(self._stacks):
            self._stacks = array("i", bytes(self._stacks) * 2)
        stacks, costs, all_moves, steps = self._stacks, self._costs, grid.moves, grid.steps
        least, before = (bucket << 8) - _UNSEEN, soon + late
        least_late, bottom = least + 512, top - 4 * count
        while top > bottom:
            top -= 4
            entry = stacks[top]
            square = entry >> 4
            cost = costs[square]
            if cost < least:
                continue  # A cheaper way to it was found after it was stacked.
            moves = all_moves[square]
            if not moves & EVEN:
                moves = grid.moves_of(square)  # It may only have been waiting for its survey.
                if not moves & EVEN:
                    self._put_aside(square, bucket)
                    continue
            ways = moves & WAYS_ON[entry & 15 | moves & DIAGONALS]
            while ways:
                way = FIRST_WAY[ways]
                ways &= ways - 1
                other = square + steps[way]
                total = cost + (256 if way < 4 else 362)
                if total < costs[other]:
                    costs[other] = total
                    if total < least_late:
                        stacks[soon] = other << 4 | way
                        soon += 4
                    else:
                        stacks[late] = other << 4 | way
                        late += 4
        self._tops[bucket & 3], self._tops[(bucket + 1) & 3] = top, soon
        self._tops[(bucket + 2) & 3] = late
        self._waiting += ((soon + late - before) >> 2) - count
        self._effort += count

    def _put_aside(self, node: int, bucket: int) -> None:
        self._aside.setdefault(bucket, []).append(node)
        self._waiting += 1

    def _take_aside(self, nodes: list[int]) -> None:
        """Spread from one of the nodes that the present bucket has aside. Its stack is empty."""
        node = nodes.pop()
        if not nodes:
            del self._aside[self._bucket]
        cost, stack = self.cost_of(node), self._bucket & 3
        self._effort += 1
        if cost >> 8 < self._bucket:
            self._waiting -= 1
        elif self.grid.moves_of(node) & EVEN:
            self._stacks[stack], self._tops[stack] = node << 4 | ANY_WAY, stack + 4
        else:
            self._waiting -= 1
            self._expand_uneven(node, cost)

    def _expand_uneven(self, node: int, cost: int) -> None:
        grid, before = self.grid, self.grid.work
        for other in grid.candidates(node):
            if self.cost_of(other) > cost:
                total = cost + self._price(node, other)
                if total < self.cost_of(other) and grid.is_linked(node, other):
                    self._lower(other, total)
        self._effort += _SQUARES_TO_A_UNIT * (grid.work - before)

    def _price(self, node: int, other: int) -> int:
        return ceil(self.grid.price(node, other) * 256.0 / self.grid.cells.tile - 0.5) or 1

    def _lower(self, node: int, cost: int) -> None:
        if cost < self.cost_of(node):
            if node < self.grid.size:
                self._costs[node] = cost - _UNSEEN
            else:
                self._spot_costs[node] = cost
            self._put_aside(node, cost >> 8)

    def descend(self, node: int, most: int, points: list[Point]) -> bool:
        """Follow the field from a covered node, adding up to ``most`` points. True is arrival."""
        for _ in range(most):
            points.append((self.grid.x_of(node), self.grid.y_of(node)))
            if self.cost_of(node) == 0:
                return True
            node = self._next(node)
        return False

    def _next(self, node: int) -> int:
        grid = self.grid
        moves = grid.moves_of(node)
        if not moves & EVEN:
            return self._next_uneven(node)
        cost, best, least = self._costs[node], node, INFINITY
        tile = grid.cells.tile
        dx, dy = (grid.x_of(node) - self.x) / tile, (grid.y_of(node) - self.y) / tile
        for way in range(8):
            if moves >> way & 1:
                other = node + grid.steps[way]
                if self._costs[other] <= cost - (256 if way < 4 else 362):
                    # Break ties toward the goal, which gives the best path after straightening.
                    gain = _gain(way, dx, dy)
                    if gain < least:
                        best, least = other, gain
        return best

    def _next_uneven(self, node: int) -> int:
        grid, cost = self.grid, self.cost_of(node)
        best, least = node, INFINITY
        for other in grid.candidates(node):
            below = self.cost_of(other)
            total = below + self._price(other, node) if below < cost else INFINITY
            if total < least and grid.is_linked(other, node):
                best, least = other, total
        return best


def _gain(way: int, dx: float, dy: float) -> float:
    """How a move changes the square of an offset from the goal, for each tile of its length."""
    if way < 4:
        along = dy if way & 1 else dx
        return 1.0 + 2.0 * (along if way < 2 else -along)
    return 1.4142 * (1.0 + (-dx if 4 < way < 7 else dx) + (dy if way < 6 else -dy))


declare(FlowField, not_state=("_aside", "_costs", "_spot_costs", "_stacks", "_tops", "grid"))
