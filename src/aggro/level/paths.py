"""Paths for bodies of any size across one level."""

from __future__ import annotations

from typing import Any

from aggro.geometry.axes import Axes
from aggro.geometry.numeric import INFINITY, ceil, sqrt
from aggro.geometry.polygon import Point
from aggro.geometry.vector import Vec
from aggro.level.navgrid import NavGrid, cells_needed
from aggro.level.probe import Probe
from aggro.level.search import Search

_GRIDS_KEPT = 16


class Pathfinder:
    """Its questions are about the body that was last given to ``fit``."""

    __slots__ = ("_grid", "_grids", "_half_h", "_half_w", "_mask", "costs", "dispatch", "probe")

    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self.costs: dict[int, float] = {}  # For each layer that costs extra.
        self.dispatch: Any = None  # That of the enemies whose turn it is.
        self._grids: dict[tuple[float, float, int], NavGrid] = {}
        self._grid: NavGrid | None = None
        self._half_w = self._half_h = 0.0
        self._mask = 0

    def set_cost(self, layers: list[int], cost: float) -> None:
        costs = self.costs | dict.fromkeys(layers, cost)
        self.costs = {layer: each for layer, each in costs.items() if each > 1.0}
        self._grids, self._grid = {}, None

    def fit(self, half_w: float, half_h: float, mask: int) -> None:
        speck = self.probe.cells.speck
        half_w, half_h = max(half_w, speck), max(half_h, speck)
        if half_w != self._half_w or half_h != self._half_h or mask != self._mask:
            self._half_w, self._half_h, self._mask, self._grid = half_w, half_h, mask, None

    def find(
        self, start: Point, goal: Point, half_w: float, half_h: float, mask: int, smooth: bool
    ) -> list[Point] | None:
        """The points from ``start`` to ``goal``, at both of which the body must fit."""
        self.fit(half_w, half_h, mask)
        x, y = start
        goal_x, goal_y = goal
        if not self.probe.cells.cols or (smooth and self.is_direct(x, y, goal_x, goal_y)):
            return [start, goal]
        search = Search(self.grid(), x, y, goal_x, goal_y, False)
        search.advance(INFINITY)
        if not search.reached:
            return [start, goal] if self.is_clear(x, y, goal_x, goal_y) else None
        return self.straighten(self.straighten(search.points())) if smooth else search.points()

    def grid(self) -> NavGrid:
        probe, half_w, half_h, grid = self.probe, self._half_w, self._half_h, self._grid
        if grid is not None and grid.revision == probe.cells.revision:
            return grid
        if not probe.cells.pieces:
            # With every wall on the grid, bodies that need the same cells can share.
            half_w = cells_needed(probe, half_w) * probe.cells.tile / 2.0
            half_h = cells_needed(probe, half_h) * probe.cells.tile / 2.0
        key = (half_w, half_h, self._mask)
        grid = self._grids.pop(key, None)
        if grid is None:
            grid = NavGrid(probe, half_w, half_h, self._mask, self.costs)
            if len(self._grids) >= _GRIDS_KEPT:
                del self._grids[next(iter(self._grids))]
        self._grids[key] = self._grid = grid  # Last in the dict is the most recently used.
        grid.catch_up()
        return grid

    def is_clear(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        dx, dy = to_x - x, to_y - y
        return self.probe.sweep(x, y, self._half_w, self._half_h, dx, dy, self._mask) == 1.0

    def is_direct(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether a straight line is clear, and crosses no ground that costs extra."""
        return self.is_clear(x, y, to_x, to_y) and self._toll(x, y, to_x, to_y) == 0.0

    def _toll(self, x: float, y: float, to_x: float, to_y: float) -> float:
        """What a line costs beyond its length, sampled four times to a tile."""
        if not self.costs:
            return 0.0
        grid, dx, dy = self.grid(), to_x - x, to_y - y
        length = sqrt(dx * dx + dy * dy)
        samples = ceil(4.0 * min(length / grid.cells.tile, 2.0 * (grid.cols + grid.rows))) + 1
        toll = 0.0
        for sample in range(samples):
            share = (sample + 0.5) / samples
            toll += grid.weight_of(grid.square_at(x + dx * share, y + dy * share)) - 1.0
        return toll * length / samples

    def price(self, points: list[Point]) -> float:
        """The cost of walking through points."""
        total = length_of(points)
        if self.costs:
            for at in range(1, len(points)):
                total += self._toll(
                    points[at - 1][0], points[at - 1][1], points[at][0], points[at][1]
                )
        return total

    def straighten(self, points: list[Point]) -> list[Point]:
        kept = [points[0]]
        at = 0
        while at < len(points) - 1:
            at = self.farthest_clear(points, at)
            kept.append(points[at])
        return kept

    def farthest_clear(self, points: list[Point], start: int) -> int:
        """Try twice as far each time, then halve back: a long straight run needs few sweeps."""
        clear, blocked = start + 1, len(points)
        stride = 1
        while blocked - clear > 1:
            trial = min(clear + stride, blocked - 1) if stride else (clear + blocked) // 2
            if self._is_shortcut(points, start, trial):
                clear, stride = trial, stride * 2
            else:
                blocked, stride = trial, 0
        return clear

    def _is_shortcut(self, points: list[Point], first: int, last: int) -> bool:
        a, b = points[first], points[last]
        if not self.is_clear(a[0], a[1], b[0], b[1]):
            return False
        if not self.costs:
            return True
        return self.price([a, b]) <= self.price(points[first : last + 1]) + self.probe.cells.speck


def length_of(points: list[Point]) -> float:
    total = 0.0
    last_x, last_y = points[0]
    for x, y in points:
        total += sqrt((x - last_x) * (x - last_x) + (y - last_y) * (y - last_y))
        last_x, last_y = x, y
    return total


def as_vecs(
    points: list[Point], axes: Axes, z: float, slope: float, spatial: bool
) -> tuple[Vec, ...]:
    """Points on the ground as the game's vectors, with a height that changes evenly."""
    vecs = []
    run = 0.0
    last_x, last_y = points[0]
    for x, y in points:
        run += sqrt((x - last_x) * (x - last_x) + (y - last_y) * (y - last_y))
        last_x, last_y = x, y
        vecs.append(axes.vec(x, y, z + slope * run, spatial))
    return tuple(vecs)
