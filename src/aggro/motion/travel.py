"""The top-down body: one that finds its way round walls."""

from __future__ import annotations

from aggro.core.status import DONE, FAILED, RUNNING
from aggro.geometry.numeric import sqrt
from aggro.geometry.polygon import Point
from aggro.level.paths import Pathfinder
from aggro.level.room import nearest_room
from aggro.motion.body import Body
from aggro.motion.gait import Gait

_RETRY_SECONDS = 0.3


class TopDownBody(Body):
    """It plans once, and again only if the goal strays, the level changes or it meets a wall."""

    __slots__ = ("_age", "_goal_x", "_goal_y", "_slack", "corners", "has_way", "straight_on")

    def __init__(self, gait: Gait, paths: Pathfinder) -> None:
        super().__init__(gait, paths)
        self.corners: list[Point] | None = None  # Still to be turned, last first.
        self.straight_on = True  # Whether it can go on from the last corner to the goal itself.
        self.has_way = True
        self._goal_x = self._goal_y = self._age = 0.0
        self._slack = -1.0  # The square of how far the goal may stray from the plan.

    def settle(self) -> None:
        Body.settle(self)
        self.stop()

    def stop(self) -> None:
        self._slack = -1.0
        self.corners = None

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        dx, dy = x - self._goal_x, y - self._goal_y
        self._age += dt
        if dx * dx + dy * dy > self._slack or (self.bumped and self._age > _RETRY_SECONDS):
            self._plan(x, y, speed, within)
        if self.corners:
            if self._turn_corners(x, y, z, speed, dt) == RUNNING:
                return RUNNING
            dt = self.spare
        if self.straight_on:
            return self.walk_to(x, y, z, speed, dt, within)
        self.spare = dt
        return DONE if self.has_way else FAILED

    def _turn_corners(self, x: float, y: float, z: float, speed: float, dt: float) -> int:
        near = 0.5 * self.elbow_room
        while self.corners:
            corner_x, corner_y = self.corners[-1]
            height = z if z == self.z else self._height_at(corner_x, corner_y, x, y, z)
            if self.walk_to(corner_x, corner_y, height, speed, dt, near) == RUNNING:
                return RUNNING
            self.corners.pop()
            dt = self.spare
        return DONE

    def _height_at(self, corner_x: float, corner_y: float, x: float, y: float, z: float) -> float:
        """A corner's share of the climb to the goal."""
        before = _length(corner_x - self.x, corner_y - self.y)
        total = before + _length(x - corner_x, y - corner_y)
        return self.z + (z - self.z) * before / total if total > 0.0 else z

    def _plan(self, x: float, y: float, speed: float, within: float) -> None:
        dx, dy = x - self.x, y - self.y
        distance = _length(dx, dy)
        slack = max(self.cells.tile, 0.3 * distance)
        self._goal_x, self._goal_y, self._slack, self._age = x, y, slack * slack, 0.0
        self.corners = None
        self.straight_on = self.has_way = True
        self.bumped = False
        if distance <= within or speed == 0.0:
            return
        share = 1.0 - within / distance
        dx, dy = dx * share, dy * share
        probe = self.paths.probe
        if probe.sweep(self.x, self.y, self.half_w, self.half_h, dx, dy, self.mask) < 1.0:
            self._search(x, y)

    def _search(self, x: float, y: float) -> None:
        start, goal = self._room_near(self.x, self.y), self._room_near(x, y)
        if start is None or goal is None:
            return  # It fits nowhere, so all it can do is push straight on.
        points = self.paths.find(start, goal, self.half_w, self.half_h, self.mask, True)
        self.has_way = self.paths.reached
        self.straight_on = self.has_way and goal[0] == x and goal[1] == y
        self.corners = points[-2:0:-1] if self.straight_on else points[:0:-1]

    def _room_near(self, x: float, y: float) -> Point | None:
        if self.cells.overlaps(x, y, self.half_w, self.half_h, self.mask):
            return nearest_room(self.cells, x, y, self.half_w, self.half_h, self.mask)
        return x, y


def _length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)
