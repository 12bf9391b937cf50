"""The navigator of a body that walks on a mesh."""

from __future__ import annotations

from functools import partial
from typing import Any

from aggro.base.events import LinkCrossed
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.base.vector import Vec
from aggro.bodies.mesh.body import MeshBody, check_is_spatial
from aggro.navigation.mesh.corners import corners_to, leads_to
from aggro.navigation.mesh.errands import Errands
from aggro.navigation.mesh.paths import room_for, way_between
from aggro.navigation.mesh.search import MeshSearch
from aggro.navigation.navigator import Navigator
from aggro.space.mesh.constants import DROP, SIDE, WALK
from aggro.state.declaration import declare

_RETRY_SECONDS = 0.3
_NEAR_CELLS = 2.0 * SIDE  # A straight line this short is tried at once, outside the budget.
_MOST_SETBACKS = 8  # After this many edits restart a search, it ignores the budget and finishes.
_RAY_WORK = 3  # A ray among triangles is this many times the work of one on a grid.
_PLAN_WORK, _CORNER_WORK = 30, 15


class MeshNavigator(Navigator):
    """It plans once, and again only if the goal strays, the level changes or it meets a wall.

    A goal stands for the ground beneath it. While a plan waits for its share of the budget, the
    body goes on with the last one. Each corner is x, y, z, how it is come to, and a link's name.
    """

    __slots__ = (
        "_age", "_expanded", "_goal_x", "_goal_y", "_goal_z", "_question", "_search", "_setbacks",
        "_slack", "_waited", "corners", "errands", "has_way", "straight_on", "walker",
    )  # fmt: skip

    def __init__(self, body: MeshBody, errands: Errands) -> None:
        super().__init__(body)
        self.walker, self.errands = body, errands
        self.corners: list[tuple[Any, ...]] = []  # Those ahead, last first.
        self.straight_on = True  # Whether it can walk from the last corner to the goal itself.
        self.has_way = True
        self._goal_x = self._goal_y = self._goal_z = self._age = 0.0
        self._slack = -1.0  # The squared distance that the goal may stray. -1 forces a new plan.
        # A search that ran out of budget, to be resumed. Its state is its start and its goal, and
        # the number of patches that it has expanded, which is -1 if there is none.
        self._search: MeshSearch | None = None
        self._question: tuple[float, ...] = ()
        self._expanded = -1
        self._waited = self._setbacks = 0

    def take_body(self) -> None:
        check_is_spatial(self.walker)
        self.walker.fit()

    def settle(self) -> None:
        self.walker.crossing = None
        self.walker.settle()
        self.walker.leave_any_solid()
        self.stop()

    def catch_up(self) -> None:
        body = self.walker
        x, y = body.x, body.y
        body.settle()
        if x != body.x or y != body.y:
            self.stop()
        self._slack, self._search, self._expanded = -1.0, None, -1
        self._setbacks += self._waited > 0

    def stop(self) -> None:
        self._slack, self._search, self._expanded, self.corners = -1.0, None, -1, []
        self._waited = self._setbacks = 0
        self.straight_on = self.has_way = True

    def finish(self, dt: float) -> None:
        body = self.walker
        if body.crossing is not None:
            if body.cross(dt):
                self._land()
        elif not body.owned and body.x == body.start_x and body.y == body.start_y:
            body.land()
        Navigator.finish(self, dt)

    def _land(self) -> None:
        body, axes = self.walker, self.walker.space.axes
        x, y, z, to_x, to_y, to_z, how, _, name = body.crossing
        if how != DROP:
            start, end = axes.vec(x, y, z, True), axes.vec(to_x, to_y, to_z, True)
            self.news = partial(_crossed, start, end, name)
        body.crossing = None

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        body = self.walker
        if body.crossing is not None:
            return RUNNING
        self._age += dt
        if self._has_arrived(x, y, z, within):
            self.stop()
            body.spare = dt
            return DONE
        strayed = self._strayed(x, y, z)
        if strayed > self._slack or (body.bumped and self._age > _RETRY_SECONDS):
            self._plan(x, y, z, speed)
        status = self._follow(x, y, speed, dt, within)
        if status == RUNNING or self._slack < 0.0:
            return RUNNING
        if not self.straight_on or not self._has_arrived(x, y, z, within + body.space.tile):
            # The plan is over, but it was for where the goal used to be.
            cell = body.storey.ground.floors.cell
            if self._strayed(x, y, z) > cell * cell or self.straight_on:
                self._slack = -1.0 if self._age > _RETRY_SECONDS else self._slack
                return RUNNING if self.has_way else FAILED
        return DONE if self.has_way else FAILED

    def _strayed(self, x: float, y: float, z: float) -> float:
        """The squared distance from the goal that it planned for."""
        dx, dy = x - self._goal_x, y - self._goal_y
        dz = 0.0 if z == self.walker.z else z - self._goal_z
        return dx * dx + dy * dy + dz * dz

    def _has_arrived(self, x: float, y: float, z: float, within: float) -> bool:
        """Whether it is near enough to a goal, and not on a floor above or below it."""
        body = self.walker
        dx, dy = x - body.x, y - body.y
        if dx * dx + dy * dy > (within + body.space.skin) * (within + body.space.skin):
            return False
        rise = body.storey.mesh.floors.ground_under(x, y, z) - body.z + body.below
        return abs(rise) < max(body.above + body.below, sqrt(dx * dx + dy * dy))

    def _follow(self, x: float, y: float, speed: float, dt: float, within: float) -> int:
        body, left = self.walker, dt
        while self.corners:
            corner = self.corners[len(self.corners) - 1]
            if corner[3] != WALK:
                if speed > 0.0:
                    body.start_crossing(self.corners.pop(), speed, dt - left)
                return RUNNING
            if (
                body.walk_to(corner[0], corner[1], body.z, speed, left, 0.5 * body.elbow_room)
                == RUNNING
            ):
                return RUNNING
            self.corners.pop()
            left = body.spare
        if self.straight_on and not (self._waited and body.bumped):
            return body.walk_to(x, y, body.z, speed, left, within)
        body.spare = left
        return DONE

    def _plan(self, x: float, y: float, z: float, speed: float) -> None:
        body = self.walker
        dx, dy = x - body.x, y - body.y
        distance = sqrt(dx * dx + dy * dy)
        slack = max(body.space.tile, 0.3 * distance)
        if speed == 0.0 or not body.mask:
            self.stop()
        elif not self._find_way(x, y, z, distance, slack):
            self._slack = -1.0
            self._waited += 1
            self.errands.budget().put_off(self._waited)
            return
        self._goal_x, self._goal_y, self._goal_z = x, y, z
        self._slack, self._age, self._search, self._expanded = slack * slack, 0.0, None, -1
        self._waited = self._setbacks = 0
        body.bumped = False

    def _find_way(self, x: float, y: float, z: float, distance: float, slack: float) -> bool:
        """Plan by a straight line or a search. False means out of budget."""
        body, budget = self.walker, self.errands.budget()
        is_near = distance <= _NEAR_CELLS * body.storey.ground.floors.cell
        if is_near and not self._waited and self._is_direct(x, y, z):
            self.stop()
            return True
        if not budget.admits(self._waited):
            return False
        search = self._search = self._search_for(x, y, z, slack)
        if search is None:
            self.stop()
            self.straight_on = self.has_way = False  # It fits nowhere near here.
            return True
        before = search.work
        allowance = budget.left if self._setbacks < _MOST_SETBACKS else INFINITY
        is_over = search.advance(allowance, self.errands.price_for(search.ground))
        budget.charge(search.work - before)
        self._expanded = search.expanded
        if is_over:
            self._take(search, x, y)
            budget.charge(_CORNER_WORK * len(self.corners) + (search.expanded >> 2))
        return is_over

    def _search_for(self, x: float, y: float, z: float, slack: float) -> MeshSearch | None:
        """The search that is under way, if its goal is still near enough, or else a new one."""
        body = self.walker
        if self._expanded >= 0:
            dx, dy = self._question[3] - x, self._question[4] - y
            if dx * dx + dy * dy <= 4.0 * slack * slack:
                if self._search is None:
                    self._search = self._ask(self._question)
                    if self._search is not None:
                        self._search.advance(INFINITY, None, self._expanded)
                return self._search
        self.errands.budget().charge(_PLAN_WORK)
        return self._ask((body.x, body.y, body.storey.level_of_feet(), x, y, z))

    def _is_direct(self, x: float, y: float, z: float) -> bool:
        """A goal at the body's own height is on whichever floor a straight walk leads to."""
        body, ground = self.walker, self.walker.storey.ground
        start = ground.locate(body.x, body.y, body.storey.level_of_feet())
        if start is None or z == body.z:
            return start is not None and ground.trace(start, body.x, body.y, x, y) == 1.0
        goal = ground.locate(x, y, z)
        return goal is not None and leads_to(ground, start, body.x, body.y, goal, x, y)

    def _ask(self, question: tuple[float, ...]) -> MeshSearch | None:
        """Begin a search, unless there is no room near its start."""
        body, ground = self.walker, self.walker.storey.ground
        x, y, z, to_x, to_y, to_z = self._question = question
        goal, to_z = None, ground.floors.ground_under(to_x, to_y, to_z)
        if room_for(ground, to_x, to_y, to_z):
            goal, to_x, to_y = ground.patch, ground.x, ground.y
        if not ground.nearest(x, y, z, 2.0 * body.half_w + body.space.tile):
            return None
        return MeshSearch(ground, ground.patch, ground.x, ground.y, goal, to_x, to_y, to_z)

    def _take(self, search: MeshSearch, x: float, y: float) -> None:
        body, ground, last = self.walker, search.ground, search.best
        way = corners_to(ground, last, search.end_x(last.patch), search.end_y(last.patch))
        self.corners = []
        for corner in way:
            self.corners.append((corner.x, corner.y, corner.z, corner.how, corner.name))
        self.corners.reverse()
        # It may have walked on since the search began, and needn't go back if it can cut across.
        corner, here = way[1], ground.locate(body.x, body.y, body.storey.level_of_feet())
        if here is not None and leads_to(
            ground, here, body.x, body.y, corner.patch, corner.x, corner.y
        ):
            self.corners.pop()
        corner = way[len(way) - 1]
        self.has_way = search.reached
        is_at_goal = (
            abs(corner.x - self._question[3]) + abs(corner.y - self._question[4]) < body.space.speck
        )
        self.straight_on = search.reached and is_at_goal
        if self.straight_on and x == self._question[3] and y == self._question[4]:
            del self.corners[0]

    def can_reach(self, x: float, y: float) -> bool:
        body, goal = self.walker, Place()
        goal.x, goal.y, goal.z = x, y, body.z
        return way_between(body.storey.ground, body, goal) is not None

    def has_time(self) -> bool:
        return bool(self.errands.budget().errands > 0)

    def spend(self, work: int) -> None:
        self.errands.budget().charge_errand(_RAY_WORK * work)

    def way_length_to(self, place: Place) -> float:
        body, z = self.walker, self.walker.height_toward(place)
        return self.errands.way_length(body.storey.ground, body, place.x, place.y, z, INFINITY)

    def way_length(self, x: float, y: float, longest: float) -> float:
        body = self.walker
        return self.errands.way_length(body.storey.ground, body, x, y, body.z, longest)

    def way_to_flee(self, x: float, y: float, far_enough: float) -> Point | None:
        return self.errands.way_to_refuge(self.walker, x, y, far_enough)

    def prepare(self) -> None:
        self.errands.prepare(self.walker)

    def can_pick_places(self) -> bool:
        return True

    def times_put_off(self) -> int:
        return self._waited

    def hindrance(self) -> str:
        if self.has_way:
            return ""
        body = self.walker
        size = f"{2.0 * body.half_w:g} wide and {body.above + body.below:g} tall"
        return f"no ground leads there for a body that is {size}"

    def wall_ahead(self) -> str:
        what = Navigator.wall_ahead(self)
        return "a wall or a ledge" if what else ""

    def goal(self) -> Point:
        return self._goal_x, self._goal_y

    def plan(self) -> list[list[Point]]:
        return [[(x, y) for x, y, _ in line] for line in self.plan_in_3d()]

    def plan_in_3d(self) -> list[list[tuple[float, float, float]]]:
        body = self.walker
        if not self.corners:
            return []
        line = [(body.x, body.y, body.z - body.below)]
        line += [(each[0], each[1], each[2]) for each in reversed(self.corners)]
        if self.straight_on:
            x, y = self.goal()
            line.append((x, y, body.storey.mesh.floors.ground_under(x, y, self._goal_z)))
        return [line]

    def take_settings(self, model: Navigator) -> None:
        body = self.walker
        new: Any = model.body
        before = body.storey.ground
        Navigator.take_settings(self, model)
        body.max_drop, body.on_feet = new.max_drop, new.on_feet
        body.passes = new.passes
        body.refresh()
        if before is not None and before.key != body.storey.ground.key:
            self.stop()

    def drop_search(self) -> None:
        """After a restore, a search that was under way is made again when it is next needed."""
        self._search = None


def _crossed(start: Vec, end: Vec, name: str, who: Any) -> LinkCrossed:
    return LinkCrossed(who, start, end, name)


declare(
    MeshNavigator,
    mend=MeshNavigator.drop_search,
    not_state=("_search", "errands", "walker"),
)
