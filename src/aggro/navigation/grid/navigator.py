"""The navigator of a body that is seen from above, which finds its way round a grid's walls."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.polygon import Point
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.bodies.body import Body
from aggro.navigation.grid.budget import PathBudget
from aggro.navigation.grid.flow import FlowField
from aggro.navigation.grid.navgrid import NavGrid
from aggro.navigation.grid.pathfinder import Pathfinder, length_of
from aggro.navigation.grid.pockets import Flood
from aggro.navigation.grid.progress import Progress, search_from, search_progress
from aggro.navigation.grid.refuge import way_to_refuge
from aggro.navigation.grid.search import GridSearch
from aggro.navigation.navigator import Navigator
from aggro.space.layers import DOOR
from aggro.state.declaration import Fact, declare

_RETRY_SECONDS = 0.3
_NEAR_TILES = 16.0  # A straight line this short is tried at once, outside the budget.
_LOOK_AHEAD = 24  # This many squares of a flow field are read at a time.
_CLEARLY_BETTER = 0.85  # A new route must cost less than this share of the one that it has.
_MOST_SETBACKS = 8  # After this many edits restart a search, it ignores the budget and finishes.
_STRAIGHTENED = 32  # This many squares of a search's route are straightened at once.
_FAR_TILES = 8.0  # From this far, it is enough to make for somewhere near the goal.
_ERRAND_WORK = 600  # The most that one question about a way may take.


class GridNavigator(Navigator):
    """It plans once, and again only if the goal strays, the level changes or it meets a wall.

    While a plan waits for its share of the budget, the body goes on with the last one.
    """

    __slots__ = (
        "_age", "_corner_x", "_corner_y", "_goal_x", "_goal_y", "_is_exact", "_raw", "_search",
        "_setbacks", "_slack", "_waited", "corners", "has_way", "partial", "paths", "straight_on",
    )  # fmt: skip

    def __init__(self, body: Body, paths: Pathfinder) -> None:
        super().__init__(body)
        self.paths = paths
        self.corners: list[Point] | None = None  # The corners ahead, last first, or None for none.
        self._corner_x = self._corner_y = 0.0  # A copy of the next corner, for speed.
        self.straight_on = True  # Whether it can walk from the last corner to the goal itself.
        self.partial = False  # Whether it must plan the next stretch at the last corner.
        self.has_way = True
        self._goal_x = self._goal_y = self._age = 0.0
        self._slack = -1.0  # The squared distance that the goal may stray. -1 forces a new plan.
        self._search: GridSearch | None = None  # A search that ran out of budget, to be resumed.
        self._waited = self._setbacks = 0
        self._raw = 0  # How many of the last corners have yet to be straightened.
        self._is_exact = False  # Whether the shared grid has no fair way, so it uses its own.

    def settle(self) -> None:
        body = self.body
        x, y, edited = body.x, body.y, body.revision != body.space.revision
        body.settle()
        if edited and x == body.x and y == body.y:
            self._slack, self._search = -1.0, None
            if self._waited:
                self._setbacks += 1
        else:
            self.stop()

    def stop(self) -> None:
        self._slack = -1.0
        self._search = None
        self._waited = self._setbacks = 0
        self._go_straight()

    def _go_straight(self) -> None:
        self.corners = None
        self.straight_on = self.has_way = True
        self.partial = self._is_exact = False

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        body = self.body
        dx, dy = x - self._goal_x, y - self._goal_y
        self._age += dt
        if dx * dx + dy * dy > self._slack or (body.bumped and self._age > _RETRY_SECONDS):
            self._plan(x, y, speed, within)
        while self.corners is not None:
            if self._turn_corners(x, y, z, speed, dt) == RUNNING:
                return RUNNING
            if self.partial:
                if body.spare < dt:
                    self._plan(x, y, speed, within)
                else:
                    self._slack = -1.0  # It used no time, so more planning now might never end.
            dt = body.spare
        if self.straight_on and not (self._waited and body.bumped):
            return body.walk_to(x, y, z, speed, dt, within)
        if self._slack < 0.0:
            return RUNNING
        body.spare = dt
        return DONE if self.has_way else FAILED

    def coast_to(self, x: float, y: float, speed: float, within: float) -> float:
        body = self.body
        if type(self) is not GridNavigator or self.opens_doors:
            return 0.0  # A subclass may walk in a way of its own.
        if speed == 0.0:
            return INFINITY if body.coast_to(x, y, 0.0, 0.0) else 0.0
        if self._slack < 0.0 or (self.corners is None and not self.straight_on):
            return 0.0
        spare = sqrt(self._slack) - _length(x - self._goal_x, y - self._goal_y)
        if self.corners is not None:
            x, y, within = self._corner_x, self._corner_y, 0.0
        return spare if body.coast_to(x, y, speed, within) else 0.0

    def end_coast(self) -> None:
        if self.body.coast_speed > 0.0:
            self._age += self.body.coasted

    def _turn_corners(self, x: float, y: float, z: float, speed: float, dt: float) -> int:
        body = self.body
        near = 0.5 * body.elbow_room
        while self.corners is not None:
            corner_x, corner_y = self._corner_x, self._corner_y
            height = z if z == body.z else self._height_at(corner_x, corner_y, x, y, z)
            if body.walk_to(corner_x, corner_y, height, speed, dt, near) == RUNNING:
                return RUNNING
            self.corners.pop()
            if len(self.corners) <= self._raw:
                self._cut_corners(self.corners)
            self._head_along(self.corners)
            dt = body.spare
        return DONE

    def _cut_corners(self, corners: list[Point]) -> None:
        """Straighten the next part of a long route."""
        if len(corners) > 1:
            self._fit()
            ahead = [(self.body.x, self.body.y), *corners[:-7:-1]]
            del corners[len(corners) + 1 - self.paths.farthest_clear(ahead, 0) :]

    def _head_along(self, corners: list[Point]) -> None:
        self.corners = corners or None
        if corners:
            self._corner_x, self._corner_y = corners[-1]

    def _height_at(self, corner_x: float, corner_y: float, x: float, y: float, z: float) -> float:
        """The height to be at by a corner, so as to climb evenly toward the goal."""
        body = self.body
        before = _length(corner_x - body.x, corner_y - body.y)
        total = before + _length(x - corner_x, y - corner_y)
        return body.z + (z - body.z) * before / total if total > 0.0 else z

    def _plan(self, x: float, y: float, speed: float, within: float) -> None:
        body = self.body
        distance = _length(x - body.x, y - body.y)
        slack = max(body.space.tile, 0.3 * distance)
        if distance <= within or speed == 0.0:
            self.stop()
        elif not self._find_way(x, y, distance, within, slack):
            self._slack = -1.0
            self._waited += 1
            budget: PathBudget = self.paths.budget
            budget.put_off(self._waited)
            return
        self._goal_x, self._goal_y, self._slack, self._age = x, y, slack * slack, 0.0
        self._waited = self._setbacks = 0
        self._search = None
        body.bumped = False

    def _find_way(self, x: float, y: float, distance: float, within: float, slack: float) -> bool:
        """Plan by a straight line, a flow field or a search. False means out of budget."""
        body = self.body
        paths, tiles = self.paths, min(distance / body.space.tile, 4096.0)
        budget: PathBudget = paths.budget
        self._fit()
        if body.is_wading():
            return self._wade_out(x, y)
        near = tiles <= _NEAR_TILES or not paths.probe.cells.cols
        if not (near or budget.admits(self._waited)):
            return False
        share, before = 1.0 - within / distance, paths.work
        end_x, end_y = body.x + (x - body.x) * share, body.y + (y - body.y) * share
        is_found = paths.is_direct(body.x, body.y, end_x, end_y) or paths.is_giant()
        if is_found:
            self.stop()
        if near and (is_found or not budget.admits(self._waited)):
            return is_found
        if not is_found:
            was_exact, is_found = self._is_exact, self._go_round(budget, x, y, slack)
            if not is_found and self._is_exact and not was_exact:
                is_found = self._go_round(budget, x, y, slack)
        budget.charge(paths.work - before)
        return is_found

    def _go_round(self, budget: PathBudget, x: float, y: float, slack: float) -> bool:
        search = self._search
        if search is not None:
            stray = _length(search.goal_x - x, search.goal_y - y)
            if stray <= 2.0 * slack + 3.0 * self.body.space.tile:
                return self._resume(budget, search, x, y)
        self._search = None
        return self._begin(budget, x, y, slack)

    def _wade_out(self, x: float, y: float) -> bool:
        """Take the shortest way off a hazard, and plan the rest from there."""
        body = self.body
        shore = self.paths.room_near(body.x, body.y)
        self.stop()
        if shore is not None:
            self._take([(body.x, body.y), shore], True, x, y)
        return True

    def _fit(self) -> None:
        body = self.body
        mask = body.keeps_off & ~DOOR if self.opens_doors else body.keeps_off
        self.paths.fit(body.half_w, body.half_h, mask)

    def _begin(self, budget: PathBudget, x: float, y: float, slack: float) -> bool:
        start, goal = self.paths.room_near(self.body.x, self.body.y), self.paths.room_near(x, y)
        if start is None or goal is None:
            self.stop()  # It fits nowhere, so all it can do is push straight on.
            return True
        budget.charge(20)
        paths, longest = self.paths, INFINITY
        first, last = start, goal
        if self._is_on_shared_grid():
            is_far = length_of([start, goal]) > _FAR_TILES * self.body.space.tile
            near_start = paths.foothold(start[0], start[1], True)
            near_goal = paths.foothold(goal[0], goal[1], True)
            if near_goal is None and is_far:
                near_goal = paths.foothold(goal[0], goal[1], False)
            if near_start is None or near_goal is None:
                return self._turn_exact()
            first, last, longest = near_start, near_goal, paths.fair_length(near_start, near_goal)
        grid = budget.grid(self._is_exact)
        before = grid.work
        nodes = grid.entrances(first[0], first[1])
        budget.charge(grid.work - before)
        field, has_way = self._field_to(budget, grid, nodes, last, slack, longest), True
        if field is not None and field.instead and field.has_missed(nodes):
            goal, has_way = field.instead, False
            field = self._field_to(budget, grid, nodes, goal, slack, longest)
        if field is not None:
            node = field.best_of(nodes)
            if min(field.distance(node), field.radius()) > longest + slack:
                return self._turn_exact()
            if field.covers(node):
                self.has_way = has_way
                self._follow(budget, field, node, start, last if has_way else goal, goal, x, y)
                return True
            if not (field.is_complete() or self._is_walled_in(budget, field, nodes)):
                return False
        makes_do = longest == INFINITY
        self._search = GridSearch(grid, first[0], first[1], last[0], last[1], makes_do, longest)
        budget.charge(self._search.work)
        return self._resume(budget, self._search, x, y)

    def _is_on_shared_grid(self) -> bool:
        """Whether it is planning on a grid that may lack some of its ways."""
        return not self._is_exact and len(self.paths.probe.cells.pieces) > 0

    def _turn_exact(self) -> bool:
        self._is_exact, self._search = True, None
        return False

    def _field_to(
        self, budget: PathBudget, grid: NavGrid, nodes: list[int], goal: Point, slack: float,
        longest: float,
    ) -> FlowField | None:  # fmt: skip
        """A popular goal's field, spread toward these nodes as far as the budget allows."""
        field = budget.field_for(grid, nodes[0], goal[0], goal[1], 0.8 * slack) if nodes else None
        if field is not None and field.radius() <= longest + slack:
            node, before = field.best_of(nodes), field.work
            if not field.covers(node):
                field.spread(node, self._allowance(budget), longest + slack)
            budget.charge(field.work - before)
        return field

    def _is_walled_in(self, budget: PathBudget, field: FlowField, nodes: list[int]) -> bool:
        """Whether it is in a small room that the field will never enter.

        It looks only now and then, once the field has spread far past it.
        """
        here = (self.body.x, self.body.y)
        if field.radius() < 2.0 * self.paths.fair_length(here, (field.x, field.y)):
            return False
        if self._waited % 8:
            return False
        flood = Flood(field.grid, nodes)
        is_closed = flood.spread(_ERRAND_WORK >> 1)
        budget.charge(flood.work)
        return is_closed

    def _allowance(self, budget: PathBudget) -> float:
        return budget.left if self._setbacks < _MOST_SETBACKS else INFINITY

    def _follow(
        self, budget: PathBudget, field: FlowField, node: int, start: Point, last: Point,
        goal: Point, x: float, y: float,
    ) -> None:  # fmt: skip
        """Read the next stretch of a flow field, straighten it, and head along its corners.

        ``last`` is the goal, or its foothold.
        """
        if self.corners and self._keeps_corner(field, self.corners[-1], field.distance(node)):
            self._take([start, self.corners[-1]], True, x, y)
            return
        points, before = [start], field.grid.work
        arrived = field.descend(node, _LOOK_AHEAD, points)
        budget.charge(3 * len(points) + (field.grid.work - before) // 3)
        if arrived:
            points.append((field.x, field.y))
            points.append(last)
            arrived = self._end_at(points, goal)
            points = self.paths.straighten(points)
            self._take(points, not arrived, x, y)
            return
        points = self.paths.straighten(points)
        if len(points) > 2:
            points.pop()  # The last point is only where the look-ahead ended, not a corner.
        self._take(points, True, x, y)

    def _end_at(self, points: list[Point], goal: Point) -> bool:
        """Add the goal to points that end at its foothold. Returns whether it can walk there."""
        end = points[-1]
        if end != goal:
            if not self.paths.is_clear(end[0], end[1], goal[0], goal[1]):
                return False
            points.append(goal)
        return True

    def _keeps_corner(self, field: FlowField, corner: Point, best: float) -> bool:
        """Whether the corner that it is heading for is still nearly as good as any."""
        body = self.body
        x, y = corner
        on = field.distance(field.grid.square_at(x, y))
        return (
            on < best
            and (on + _length(x - body.x, y - body.y)) * _CLEARLY_BETTER <= best
            and self.paths.is_direct(body.x, body.y, x, y)
        )

    def _resume(self, budget: PathBudget, search: GridSearch, x: float, y: float) -> bool:
        body = self.body
        paths, before = self.paths, search.work
        over = search.advance(self._allowance(budget))
        budget.charge(search.work - before)
        if not over:
            return False
        search.release()
        is_shared, is_whole = search.longest < INFINITY, True
        if is_shared and not search.reached:
            return self._turn_exact()
        points = search.points()
        budget.charge(len(points))
        if is_shared:
            points.insert(0, paths.room_near(body.x, body.y) or points[0])
            is_whole = self._end_at(points, paths.room_near(x, y) or points[-1])
        if not search.reached:
            budget.note_nearest(search.grid, (search.goal_x, search.goal_y), points[-1])
        rest = _bends_in(points[_STRAIGHTENED:])
        points = paths.straighten(paths.straighten(points[:_STRAIGHTENED])) + rest
        if self._waited and len(points) > 1:
            x1, y1 = points[1]
            if not paths.is_clear(body.x, body.y, x1, y1):
                points.insert(0, (body.x, body.y))  # It has walked on since the search began.
        if search.reached and self.corners and not self.partial:
            points = self._old_route_or(points)
        self.has_way = search.reached
        # A search that took some steps may lead to where the goal no longer is.
        late = self._waited > 0 and not is_shared and (search.goal_x != x or search.goal_y != y)
        self._take(points, (late and len(points) > 1) or not is_whole, x, y)
        self._raw = len(rest) + 1 if rest else 0
        return True

    def _old_route_or(self, points: list[Point]) -> list[Point]:
        """Its old route with the new goal, unless these points are clearly better."""
        paths = self.paths
        old = [(self.body.x, self.body.y), *(self.corners or [])[::-1], points[-1]]
        if length_of(old) * _CLEARLY_BETTER > paths.price(points):
            return points
        for at in range(1, len(old)):
            if not paths.is_clear(old[at - 1][0], old[at - 1][1], old[at][0], old[at][1]):
                return points
        old = paths.straighten(old) if len(old) <= 8 else old
        return old if paths.price(old) * _CLEARLY_BETTER <= paths.price(points) else points

    def _take(self, points: list[Point], partial: bool, x: float, y: float) -> None:
        self.partial, self._raw = partial, 0
        end_x, end_y = points[-1]
        self.straight_on = self.has_way and not partial and end_x == x and end_y == y
        self._head_along(points[-2:0:-1] if self.straight_on else points[:0:-1])

    def can_reach(self, x: float, y: float) -> bool:
        return self._way_length(x, y, INFINITY, INFINITY) < INFINITY

    def has_time(self) -> bool:
        budget: PathBudget = self.paths.budget
        return budget.errands > 0

    def spend(self, work: int) -> None:
        budget: PathBudget = self.paths.budget
        budget.charge_errand(work)

    def way_length(self, x: float, y: float, longest: float) -> float:
        before = self.paths.work
        length = self._way_length(x, y, longest, _ERRAND_WORK)
        self.spend(self.paths.work - before)
        return length

    def _way_length(self, x: float, y: float, longest: float, most_work: float) -> float:
        body, paths = self.body, self.paths
        self._fit()
        start, goal = paths.room_near(body.x, body.y), paths.room_near(x, y)
        if start is None or goal is None:
            return INFINITY
        return paths.way_length(start, goal, longest, most_work)

    def way_to_flee(self, x: float, y: float, far_enough: float) -> Point | None:
        body, paths = self.body, self.paths
        self._fit()
        start = paths.room_near(body.x, body.y)
        if start is None or not paths.probe.cells.cols or paths.is_giant():
            return None
        points, work = way_to_refuge(paths.grid(True), start, (x, y), far_enough)
        self.spend(work)
        return points[paths.farthest_clear(points, 0)] if len(points) > 1 else None

    def prepare(self) -> None:
        self._fit()
        self.paths.prepare()

    def can_pick_places(self) -> bool:
        return True

    def times_put_off(self) -> int:
        return self._waited

    def hindrance(self) -> str:
        if self.has_way:
            return ""
        avoids = self.body.keeps_off != self.body.mask
        return f"nothing leads there that its body fits through{', and is safe' * avoids}"

    def goal(self) -> Point:
        return self._goal_x, self._goal_y

    def plan(self) -> list[list[Point]]:
        if not self.corners:
            return []
        goal = [self.goal()] if self.straight_on else []
        return [[(self.body.x, self.body.y), *reversed(self.corners), *goal]]

    def search_progress(self) -> Progress | None:
        if self._search is None:
            return None
        return search_progress(self._search, self.body.revision == self.body.space.revision)

    def search_again(self, progress: Progress | None) -> None:
        self._search = None if progress is None else search_from(self.paths, progress)


def _bends_in(points: list[Point]) -> list[Point]:
    """The first point, the last, and those at which the way turns."""
    bends = points[:1]
    for at in range(1, len(points) - 1):
        (ax, ay), (x, y), (bx, by) = points[at - 1], points[at], points[at + 1]
        along = (x - ax) * (bx - x) + (y - ay) * (by - y)
        if abs((x - ax) * (by - y) - (y - ay) * (bx - x)) >= 1e-9 * along:
            bends.append(points[at])
    return [*bends, points[-1]] if len(points) > 1 else bends


def _length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


declare(
    GridNavigator,
    converted={"_search": Fact(GridNavigator.search_progress, GridNavigator.search_again)},
    not_state=("paths",),
)
