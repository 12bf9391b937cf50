"""Paths for bodies of any size across one level."""

from __future__ import annotations

from aggro.geometry.polygon import Point
from aggro.level.navgrid import NavGrid, cells_needed
from aggro.level.probe import Probe
from aggro.level.search import Search

_GRIDS_KEPT = 16


class Pathfinder:
    """After each search, ``reached`` says whether the path goes all the way."""

    __slots__ = ("_grids", "_half_h", "_half_w", "_mask", "probe", "reached")

    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self.reached = False
        self._grids: dict[tuple[float, float, int], NavGrid] = {}
        self._half_w = self._half_h = 0.0
        self._mask = 0

    def find(
        self, start: Point, goal: Point, half_w: float, half_h: float, mask: int, smooth: bool
    ) -> list[Point]:
        """The points from ``start`` to ``goal``, at both of which the body must fit.

        If there is no way, they lead as near to the goal as the body can get.
        """
        speck = self.probe.cells.speck
        self._half_w, self._half_h, self._mask = max(half_w, speck), max(half_h, speck), mask
        self.reached = True
        if (smooth or not self.probe.cells.cols) and self._is_clear(start, goal):
            return [start, goal]
        search = Search(self._grid(), goal[0], goal[1])
        points = [start, *search.run(start[0], start[1])]
        self.reached = search.reached or self._is_clear(start, goal)
        if self.reached:
            points = [*points, goal] if search.reached else [start, goal]
        points = list(dict.fromkeys(points))
        return self._straighten(self._straighten(points)) if smooth else points

    def _grid(self) -> NavGrid:
        probe, half_w, half_h = self.probe, self._half_w, self._half_h
        if not probe.cells.pieces:
            # With every wall on the grid, bodies that need the same cells can share.
            half_w = cells_needed(probe, half_w) * probe.cells.tile / 2.0
            half_h = cells_needed(probe, half_h) * probe.cells.tile / 2.0
        key = (half_w, half_h, self._mask)
        grid = self._grids.pop(key, None)
        if grid is None:
            grid = NavGrid(probe, half_w, half_h, self._mask)
            if len(self._grids) >= _GRIDS_KEPT:
                del self._grids[next(iter(self._grids))]
        self._grids[key] = grid  # Last in the dict is the most recently used.
        grid.catch_up()
        return grid

    def _straighten(self, points: list[Point]) -> list[Point]:
        kept = [points[0]]
        at = 0
        while at < len(points) - 1:
            at = self._farthest_clear(points, at)
            kept.append(points[at])
        return kept

    def _farthest_clear(self, points: list[Point], start: int) -> int:
        """Try twice as far each time, then halve back: a long straight run needs few sweeps."""
        clear, blocked = start + 1, len(points)
        stride = 1
        while blocked - clear > 1:
            trial = min(clear + stride, blocked - 1) if stride else (clear + blocked) // 2
            if self._is_clear(points[start], points[trial]):
                clear, stride = trial, stride * 2
            else:
                blocked, stride = trial, 0
        return clear

    def _is_clear(self, a: Point, b: Point) -> bool:
        dx, dy = b[0] - a[0], b[1] - a[1]
        return self.probe.sweep(a[0], a[1], self._half_w, self._half_h, dx, dy, self._mask) == 1.0
