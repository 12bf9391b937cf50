"""A* over a navigation grid."""

from __future__ import annotations

from heapq import heappop, heappush

from aggro.geometry.numeric import INFINITY, sqrt
from aggro.geometry.polygon import Point
from aggro.level.navgrid import NavGrid

_DIAGONAL_EXTRA = 0.41421356237309503


class Search:
    """One search. It stores only the nodes that it touches, so a short one is cheap on any map."""

    __slots__ = ("_costs", "_goal_x", "_goal_y", "_open", "_parents", "_pushes", "grid", "reached")

    def __init__(self, grid: NavGrid, goal_x: float, goal_y: float) -> None:
        self.grid = grid
        self.reached = False
        self._goal_x, self._goal_y = goal_x, goal_y
        self._costs: dict[int, float] = {}
        self._parents: dict[int, int] = {}
        self._open: list[tuple[float, float, int, int]] = []
        self._pushes = 0

    def run(self, x: float, y: float) -> list[Point]:
        """The nodes on the way to the goal, or to the nearest place to it if there is no way."""
        grid = self.grid
        exits = grid.entrances(self._goal_x, self._goal_y)
        self._offer(grid.entrances(x, y), -1, x, y, 0.0)
        nearest, least = -1, INFINITY
        while self._open:
            _, left, _, node = heappop(self._open)
            cost = self._costs[node]
            if cost < 0.0:
                continue
            if node in exits:
                self.reached = True
                return self._trace(node)
            if left < least:
                nearest, least = node, left
            self._costs[node] = -1.0  # Closed: no cost can beat this.
            self._offer(grid.neighbors(node), node, grid.x_of(node), grid.y_of(node), cost)
        return self._trace(nearest)

    def _offer(self, nodes: list[int], parent: int, x: float, y: float, so_far: float) -> None:
        grid = self.grid
        for node in nodes:
            best = self._costs.get(node, INFINITY)
            if best <= so_far:
                continue
            node_x, node_y = grid.x_of(node), grid.y_of(node)
            cost = so_far + sqrt((node_x - x) * (node_x - x) + (node_y - y) * (node_y - y))
            if cost < best:
                self._costs[node] = cost
                self._parents[node] = parent
                dx, dy = abs(self._goal_x - node_x), abs(self._goal_y - node_y)
                left = dx + _DIAGONAL_EXTRA * dy if dx > dy else dy + _DIAGONAL_EXTRA * dx
                # Ties go by the order of pushing: spots' numbers depend on earlier searches.
                # The slight weight settles equal ways in favor of the one nearer the goal.
                self._pushes += 1
                heappush(self._open, (cost + left * 1.000000001, left, self._pushes, node))

    def _trace(self, node: int) -> list[Point]:
        points = []
        while node >= 0:
            points.append((self.grid.x_of(node), self.grid.y_of(node)))
            node = self._parents[node]
        points.reverse()
        return points
