"""Paths for bodies of any size across one level."""

from __future__ import annotations

from typing import Any

from aggro.base.axes import Axes
from aggro.base.errors import AggroError
from aggro.base.numeric import INFINITY, ceil, floor, sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.base.vector import Vec
from aggro.navigation.grid.moves import SHUT
from aggro.navigation.grid.navgrid import NavGrid, cells_needed
from aggro.navigation.grid.search import GridSearch
from aggro.navigation.grid.survey import Survey
from aggro.space.grid.probe import Probe
from aggro.space.grid.room import MOST_BODY_TILES, nearest_room

UNPRICED = 1 << 16  # In a mask, this makes all ground cost the same, as it does for a noise.
_GRIDS_KEPT = 128
_SURVEYS_KEPT = 16
_NEAR_ENOUGH = 1.05  # A path that is within this share of a straight line needs no exact search.
_ROOMS_KEPT = 16
_FIRST_TILES = 12.0  # How much of a long line is swept first. Most are blocked early.
# The offsets of the squares that are tried as a foothold, nearest first.
_FOOTHOLDS = sorted((x * x + y * y, x, y) for x in range(-2, 3) for y in range(-2, 3))


class Pathfinder:
    """Call ``fit`` with a body's size and mask, and the other methods then answer for that body.

    Among walls that are off the grid, a way is first looked for on the grid that bodies share. The
    body's exact grid is searched only if that way is a detour. ``work`` counts what is swept.
    """

    __slots__ = (
        "_grid", "_grids", "_half_h", "_half_w", "_mask", "_prices", "_rooms", "_surveys",
        "budget", "costs", "probe", "work",
    )  # fmt: skip

    def __init__(self, probe: Probe) -> None:
        self.probe = probe
        self._prices: dict[int, float] = {}  # The cost of each layer that costs more than 1.
        self.costs = self._prices  # Those that count for the present body.
        self.budget: Any = None  # The ``PathBudget`` of the enemies that are thinking now.
        self._grids: dict[tuple[float, float, int, bool], NavGrid] = {}
        self._surveys: dict[tuple[int, int, int, bool], Survey] = {}
        self._grid: NavGrid | None = None
        self._rooms: dict[tuple[float, ...], Point | None] = {}
        self._half_w = self._half_h = 0.0
        self._mask = self.work = 0

    def set_costs(self, costs: dict[int, float]) -> None:
        self._prices = {layer: each for layer, each in costs.items() if each > 1.0}
        self.costs = {} if self._mask & UNPRICED else self._prices
        self._grids, self._surveys, self._grid = {}, {}, None

    def fit(self, half_w: float, half_h: float, mask: int) -> None:
        speck = self.probe.cells.speck
        half_w, half_h = max(half_w, speck), max(half_h, speck)
        if half_w != self._half_w or half_h != self._half_h or mask != self._mask:
            self._half_w, self._half_h, self._mask, self._grid = half_w, half_h, mask, None
            self.costs = {} if mask & UNPRICED else self._prices

    def find(
        self, start: Point, goal: Point, half_w: float, half_h: float, mask: int, smooth: bool
    ) -> list[Point] | None:
        """The points from ``start`` to ``goal``, at both of which the body must fit."""
        self.fit(half_w, half_h, mask)
        return self._short_way(start, goal, smooth) or self._exact_way(start, goal, smooth)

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
        points = self._short_way(start, goal, smooth)
        if points is None:
            search = self._search(start, goal)
            if search.reached and not (smooth or first.spatial):
                return tuple(search.points(Vec)), search.length  # This skips copying the points.
            points = self._points(search, start, goal, smooth)
        return None if points is None else _for_game(points, first, last, axes)

    def _short_way(self, start: Point, goal: Point, smooth: bool) -> list[Point] | None:
        """A way that is straight, or so nearly that no tight gap could improve much on it."""
        x, y = start
        goal_x, goal_y = goal
        if not self.probe.cells.cols or (smooth and self.is_direct(x, y, goal_x, goal_y)):
            return [start, goal]
        if self.is_giant():
            raise AggroError(
                f"The body is {2 * self._half_w:g} by {2 * self._half_h:g}, and one that must go "
                f"round a wall can be at most {MOST_BODY_TILES} tiles of {self.probe.cells.tile:g} "
                "across. Use a smaller radius, or a larger tile."
            )
        search = self.wide_search(start, goal) if smooth and self.probe.cells.pieces else None
        if search is None:
            return None
        search.advance(INFINITY)
        search.release()
        if not search.reached:
            return None
        points = self.straighten(self.straighten([start, *search.points(), goal]))
        return points if self.price(points) <= _NEAR_ENOUGH * length_of([start, goal]) else None

    def _exact_way(self, start: Point, goal: Point, smooth: bool) -> list[Point] | None:
        return self._points(self._search(start, goal), start, goal, smooth)

    def _search(self, start: Point, goal: Point) -> GridSearch:
        """A finished search, whose points must be read before the next begins."""
        search = GridSearch(self.grid(True), start[0], start[1], goal[0], goal[1], False)
        search.advance(INFINITY)
        search.release()
        return search

    def _points(
        self, search: GridSearch, start: Point, goal: Point, smooth: bool
    ) -> list[Point] | None:
        if not search.reached:
            return [start, goal] if self.is_clear(start[0], start[1], goal[0], goal[1]) else None
        return self.straighten(self.straighten(search.points())) if smooth else search.points()

    def is_giant(self) -> bool:
        """Whether the body is too large to search for."""
        return 2.0 * max(self._half_w, self._half_h) > MOST_BODY_TILES * self.probe.cells.tile

    def foothold(self, x: float, y: float, must_walk: bool) -> Point | None:
        """The middle of a nearby square of the shared grid, or None if it has none that suits.

        With ``must_walk``, the body can walk straight between that and the point.
        """
        grid = self.grid(False)
        square = grid.square_at(x, y)
        col, row = square % grid.cols, square // grid.cols
        for _, across, down in _FOOTHOLDS:
            if 0 <= col + across < grid.cols and 0 <= row + down < grid.rows:
                node = square + down * grid.cols + across
                if not grid.moves_of(node) & SHUT:
                    to_x, to_y = grid.x_of(node), grid.y_of(node)
                    if not must_walk or self.is_clear(x, y, to_x, to_y):
                        return to_x, to_y
        return None

    def fair_length(self, start: Point, goal: Point) -> float:
        """The most that a way on the shared grid may cost, and not be a detour."""
        return 1.3 * length_of([start, goal]) + 5.0 * self.probe.cells.tile

    def wide_search(self, start: Point, goal: Point) -> GridSearch | None:
        """A search of the shared grid between the footholds of two points, if both have one."""
        first, last = self.foothold(start[0], start[1], True), self.foothold(goal[0], goal[1], True)
        if first is None or last is None:
            return None
        longest = self.fair_length(first, last)
        return GridSearch(self.grid(False), first[0], first[1], last[0], last[1], False, longest)

    def way_length(self, start: Point, goal: Point, longest: float, most_work: float) -> float:
        """The length of a way, or infinity if there is none that is about ``longest`` or less.

        If that can't be told within ``most_work``, it gives the least that the length could be.
        """
        if self.is_clear(start[0], start[1], goal[0], goal[1]):
            return length_of([start, goal])
        if self.is_giant():
            return INFINITY
        limit = self.work + most_work
        search = self.wide_search(start, goal) if self.probe.cells.pieces else None
        if search is not None and (length := self._measure(search, start, goal, limit)) < INFINITY:
            return length
        # A way from square to square is up to 8% longer than it is once it has been straightened.
        longest = INFINITY if self.costs else 1.1 * longest + 2.0 * self.probe.cells.tile
        search = GridSearch(self.grid(True), start[0], start[1], goal[0], goal[1], False, longest)
        return self._measure(search, start, goal, limit)

    def _measure(self, search: GridSearch, start: Point, goal: Point, limit: float) -> float:
        is_over = search.advance(limit - self.work)
        search.release()
        self.work += search.work
        if not is_over:
            return search.least_cost()
        if not search.reached:
            return INFINITY
        return length_of(self.straighten([start, *search.points(), goal]))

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

    def grid(self, is_exact: bool = True) -> NavGrid:
        """The body's exact grid, or the one that it shares. With no walls off it, they are one."""
        probe, grid = self.probe, self._grid
        is_exact = is_exact and len(probe.cells.pieces) > 0
        if grid is not None and grid.revision == probe.cells.revision and grid.key[3] == is_exact:
            return grid
        wide, tall = cells_needed(probe, self._half_w), cells_needed(probe, self._half_h)
        key = (self._half_w, self._half_h, self._mask, True)
        if not is_exact:
            key = (wide * probe.cells.tile / 2.0, tall * probe.cells.tile / 2.0, self._mask, False)
        grid = self._grids.pop(key, None)
        if grid is None:
            grid = NavGrid(probe, self._survey(wide, tall, is_exact), key, self.costs)
            if len(self._grids) >= _GRIDS_KEPT:
                del self._grids[next(iter(self._grids))]
        self._grids[key] = self._grid = grid  # Last in the dict is the most recently used.
        grid.catch_up()
        return grid

    def _survey(self, wide: int, tall: int, is_exact: bool) -> Survey:
        key = (wide, tall, self._mask, is_exact)
        if key not in self._surveys:
            if len(self._surveys) >= _SURVEYS_KEPT:
                del self._surveys[next(iter(self._surveys))]
            priced = sum(self.costs)
            self._surveys[key] = Survey(self.probe.cells, wide, tall, self._mask, priced, is_exact)
        return self._surveys[key]

    def prepare(self) -> None:
        """Survey the whole of the grid that the body shares."""
        if self.probe.cells.cols and not self.is_giant():
            grid = self.grid(False)
            for row in range(0, grid.rows, 8):
                for col in range(0, grid.cols, 8):
                    grid.moves_of(row * grid.cols + col)

    def is_clear(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        dx, dy = to_x - x, to_y - y
        span, first = max(abs(dx), abs(dy)), _FIRST_TILES * self.probe.cells.tile
        while 3.0 * first < span:
            if not self._can_move(x, y, dx * (first / span), dy * (first / span)):
                return False
            first *= 3.0
        return self._can_move(x, y, dx, dy)

    def _can_move(self, x: float, y: float, dx: float, dy: float) -> bool:
        cells = self.probe.cells
        self.work += 3 + floor(min((abs(dx) + abs(dy)) / cells.tile, cells.cols + cells.rows))
        return self.probe.sweep(x, y, self._half_w, self._half_h, dx, dy, self._mask) == 1.0

    def is_direct(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether a straight line is clear, and crosses no ground that costs extra."""
        return self.is_clear(x, y, to_x, to_y) and self._extra_cost(x, y, to_x, to_y) == 0.0

    def _extra_cost(self, x: float, y: float, to_x: float, to_y: float) -> float:
        """What a line costs beyond its length, sampled four times to a tile."""
        if not self.costs or self.is_giant():
            return 0.0
        grid, dx, dy = self.grid(False), to_x - x, to_y - y
        length = sqrt(dx * dx + dy * dy)
        samples = ceil(4.0 * min(length / grid.cells.tile, 2.0 * (grid.cols + grid.rows))) + 1
        extra = 0.0
        self.work += samples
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
