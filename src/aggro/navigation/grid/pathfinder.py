"""Paths for bodies of any size across one level."""

from __future__ import annotations

from typing import Any

from aggro.base.axes import Axes
from aggro.base.numeric import INFINITY, ceil, sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.base.vector import Vec
from aggro.navigation.grid.navgrid import NavGrid, cells_needed
from aggro.navigation.grid.search import GridSearch
from aggro.space.grid.probe import Probe
from aggro.space.grid.room import nearest_room

_GRIDS_KEPT = 16
_ROOMS_KEPT = 16
_FIRST_TILES = 12.0  # How much of a long line is swept first. Most are blocked early.


class Pathfinder:
    """Call ``fit`` with a body's size and mask, and the other methods then answer for that body."""

    __slots__ = (
        "_grid", "_grids", "_half_h", "_half_w", "_mask", "_rooms", "budget", "costs", "probe",
    )  # fmt: skip

    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self.costs: dict[int, float] = {}  # The cost of each layer that costs more than 1.
        self.budget: Any = None  # The ``PathBudget`` of the enemies that are thinking now.
        self._grids: dict[tuple[float, float, int], NavGrid] = {}
        self._grid: NavGrid | None = None
        self._rooms: dict[tuple[float, ...], Point | None] = {}
        self._half_w = self._half_h = 0.0
        self._mask = 0

    def set_costs(self, costs: dict[int, float]) -> None:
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
        return self._points(self._search(start, goal, smooth), start, goal, smooth)

    def route(
        self, first: Place, last: Place, radius: float, mask: int, smooth: bool, axes: Axes
    ) -> tuple[tuple[Vec, ...], float] | None:
        """A path's points as the game's vectors, and its length. See ``Level.find_path``."""
        half_w, half_h = (radius, radius) if radius else (first.half_w, first.half_h)
        start = self._clear_of_walls(first, half_w, half_h, mask)
        goal = self._clear_of_walls(last, half_w, half_h, mask)
        if start is None or goal is None:
            return None
        self.fit(half_w, half_h, mask)
        search = self._search(start, goal, smooth)
        if search is not None and search.reached and not (smooth or first.spatial):
            return tuple(search.points(Vec)), search.length  # This skips copying the points.
        points = self._points(search, start, goal, smooth)
        return None if points is None else _for_game(points, first, last, axes)

    def _search(self, start: Point, goal: Point, smooth: bool) -> GridSearch | None:
        """A finished search, or None if a straight line will do."""
        x, y = start
        goal_x, goal_y = goal
        if not self.probe.cells.cols or (smooth and self.is_direct(x, y, goal_x, goal_y)):
            return None
        search = GridSearch(self.grid(), x, y, goal_x, goal_y, False)
        search.advance(INFINITY)
        return search

    def _points(
        self, search: GridSearch | None, start: Point, goal: Point, smooth: bool
    ) -> list[Point] | None:
        if search is None:
            return [start, goal]
        if not search.reached:
            return [start, goal] if self.is_clear(start[0], start[1], goal[0], goal[1]) else None
        return self.straighten(self.straighten(search.points())) if smooth else search.points()

    def _clear_of_walls(self, end: Place, half_w: float, half_h: float, mask: int) -> Point | None:
        cells = self.probe.cells
        if not cells.overlaps(end.x, end.y, half_w + cells.speck, half_h + cells.speck, mask):
            return end.x, end.y
        if cells.holds(end.x, end.y, mask) or cells.past_edges(end.x, end.y, 0.0, 0.0):
            return None
        room = nearest_room(cells, end.x, end.y, half_w, half_h, mask)
        if room is None:
            return None
        slack = 2 * cells.speck
        near = abs(room[0] - end.x) <= half_w + slack and abs(room[1] - end.y) <= half_h + slack
        return room if near else None

    def room_near(self, x: float, y: float) -> Point | None:
        """The nearest place where the body fits. It is cached, as a crowd shares one goal."""
        cells, half_w, half_h, mask = self.probe.cells, self._half_w, self._half_h, self._mask
        if not cells.overlaps(x, y, half_w, half_h, mask):
            return x, y
        key = (x, y, half_w, half_h, mask, cells.revision)
        if key not in self._rooms:
            if len(self._rooms) >= _ROOMS_KEPT:
                self._rooms.clear()
            self._rooms[key] = nearest_room(cells, x, y, half_w, half_h, mask)
        return self._rooms[key]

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
        span, first = max(abs(dx), abs(dy)), _FIRST_TILES * self.probe.cells.tile
        while 3.0 * first < span:
            if not self._can_move(x, y, dx * (first / span), dy * (first / span)):
                return False
            first *= 3.0
        return self._can_move(x, y, dx, dy)

    def _can_move(self, x: float, y: float, dx: float, dy: float) -> bool:
        return self.probe.sweep(x, y, self._half_w, self._half_h, dx, dy, self._mask) == 1.0

    def is_direct(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether a straight line is clear, and crosses no ground that costs extra."""
        return self.is_clear(x, y, to_x, to_y) and self._extra_cost(x, y, to_x, to_y) == 0.0

    def _extra_cost(self, x: float, y: float, to_x: float, to_y: float) -> float:
        """What a line costs beyond its length, sampled four times to a tile."""
        if not self.costs:
            return 0.0
        grid, dx, dy = self.grid(), to_x - x, to_y - y
        length = sqrt(dx * dx + dy * dy)
        samples = ceil(4.0 * min(length / grid.cells.tile, 2.0 * (grid.cols + grid.rows))) + 1
        extra = 0.0
        for sample in range(samples):
            share = (sample + 0.5) / samples
            extra += grid.weight_of(grid.square_at(x + dx * share, y + dy * share)) - 1.0
        return extra * length / samples

    def price(self, points: list[Point]) -> float:
        """The cost of walking through points."""
        total = length_of(points)
        if self.costs:
            for at in range(1, len(points)):
                total += self._extra_cost(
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
        """The index of a far point in a straight line from ``start``, by galloping search."""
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


def _for_game(
    points: list[Point], first: Place, last: Place, axes: Axes
) -> tuple[tuple[Vec, ...], float]:
    """Points on the ground as vectors, with a height that changes evenly, and their length."""
    total, rise = length_of(points), last.z - first.z if first.spatial and last.spatial else 0.0
    slope = rise / total if total else 0.0
    vecs = []
    run = 0.0
    last_x, last_y = points[0]
    for x, y in points:
        run += sqrt((x - last_x) * (x - last_x) + (y - last_y) * (y - last_y))
        last_x, last_y = x, y
        vecs.append(axes.vec(x, y, first.z + slope * run, first.spatial))
    return tuple(vecs), sqrt(total * total + rise * rise) if rise else total
