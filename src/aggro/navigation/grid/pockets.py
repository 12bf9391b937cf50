"""Finding out that a place is sealed off, and the nearest that a body can get to it.

Each class here works in small counted steps, so that a search can stop between any two.
"""

from __future__ import annotations

from array import array
from heapq import heappop, heappush

from aggro.base.numeric import INFINITY
from aggro.navigation.grid.moves import EVEN
from aggro.navigation.grid.navgrid import NavGrid

_MOST_APPROACHED = 300
_BATCH = 64


class Flood:
    """The nodes that can be reached from some others, breadth first."""

    __slots__ = ("_done", "_grid", "_queue", "seen", "work")

    def __init__(self, grid: NavGrid, nodes: list[int]) -> None:
        self._grid, self._queue, self.seen = grid, list(nodes), set(nodes)
        self.work = self._done = 0

    def spread(self, limit: int) -> bool:
        """Go on until this much work has been done in all. Returns whether it is complete."""
        grid, queue, seen = self._grid, self._queue, self.seen
        while self._done < len(queue):
            if self.work >= limit:
                return False
            node, before = queue[self._done], grid.work
            moves = grid.moves_of(node)
            if moves & EVEN:
                for way in range(4):  # No corner is cut, so diagonals join nothing more.
                    if moves >> way & 1 and (other := node + grid.steps[way]) not in seen:
                        seen.add(other)
                        queue.append(other)
            else:
                for other in grid.candidates(node):
                    if other not in seen and grid.is_linked(node, other):
                        seen.add(other)
                        queue.append(other)
            self._done += 1
            self.work += 1 + grid.work - before
        return True


class Nearest:
    """A search for the node that is nearest to a square. ``best`` is the nearest so far."""

    __slots__ = ("_grid", "_least", "_x", "_y", "best")

    def __init__(self, grid: NavGrid, square: int, node: int) -> None:
        self._grid, self._x, self._y = grid, grid.x_of(square), grid.y_of(square)
        self.best, self._least = node, INFINITY
        self.consider(node)

    def consider(self, node: int) -> float:
        """Returns its squared distance."""
        dx, dy = self._grid.x_of(node) - self._x, self._grid.y_of(node) - self._y
        if dx * dx + dy * dy < self._least:
            self.best, self._least = node, dx * dx + dy * dy
        return dx * dx + dy * dy

    def step(self) -> int:
        """Returns the work that it did, or 0 once it is over."""
        return 0


class Outside(Nearest):
    """It looks in widening rings for a node that isn't in the pockets that are sealed off."""

    __slots__ = ("_ring", "_sealed", "_square")

    def __init__(self, grid: NavGrid, square: int, node: int, sealed: set[int]) -> None:
        super().__init__(grid, square, node)
        self._square, self._sealed, self._ring = square, sealed, 0

    def step(self) -> int:
        grid, ring = self._grid, self._ring
        inner = max(ring - 0.5, 0.0) * grid.cells.tile
        if inner * inner > self._least:
            return 0
        col, row = self._square % grid.cols, self._square // grid.cols
        for line in range(max(row - ring, 1), min(row + ring + 1, grid.rows - 1)):
            stride = 1 if abs(line - row) == ring else 2 * ring
            for each in range(col - ring, col + ring + 1, stride):
                if 0 < each < grid.cols - 1:
                    for node in grid.nodes_in(line * grid.cols + each):
                        if node not in self._sealed:
                            self.consider(node)
        self._ring += 1
        return 1 + (40 if grid.key[3] else 4) * ring


class Approach(Nearest):
    """It feels its way on from the best node found, always from the nearest that is untried."""

    __slots__ = ("_found", "_open", "_seen")

    def __init__(self, grid: NavGrid, square: int, node: int, found: array[int]) -> None:
        super().__init__(grid, square, node)
        self._found = found[::-1]  # Those that it has yet to consider, last first.
        self._open: list[tuple[float, int, int]] = []
        self._seen: set[int] = set()

    def step(self) -> int:
        grid, before = self._grid, self._grid.work
        if self._found:
            for _ in range(min(len(self._found), _BATCH)):
                self.consider(self._found.pop())
            return _BATCH // 4
        if not self._seen:
            self._add(self.best)
        if not self._open or len(self._seen) > _MOST_APPROACHED:
            return 0
        node = heappop(self._open)[2]
        for other in grid.candidates(node):
            if other not in self._seen and grid.is_linked(node, other):
                self._add(other)
        return 4 + grid.work - before

    def _add(self, node: int) -> None:
        self._seen.add(node)
        # A spot's number depends on what is cached, so ties go by the order of finding.
        heappush(self._open, (self.consider(node), len(self._seen), node))
