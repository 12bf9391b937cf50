"""A* over patches, which can stop when its budget is spent and go on later."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY, sqrt
from aggro.navigation.mesh.portals import Portal, portals_of
from aggro.space.mesh.constants import INSET, TELEPORT, WALK
from aggro.space.mesh.patches import Patch
from aggro.space.mesh.walkable import Walkable

_HASTE = 1.25  # Overrating the way that is left costs little length, and saves much searching.
_PATCH_WORK, _PORTAL_WORK = 2, 1


class Visit:
    """One way into a patch, whose last corner is ``x``, ``y``, in cells, and has this ``cost``.

    From that corner, a wedge of directions between two offsets passes every portal since. So a way
    is priced as it will be walked, and not as a zigzag from patch to patch.
    """

    __slots__ = (
        "cost", "is_open", "left_x", "left_y", "parent", "patch", "portal", "rank", "right_x",
        "right_y", "x", "y",
    )  # fmt: skip

    patch: Patch
    parent: Visit | None
    portal: Any
    is_open: bool
    x: float
    y: float
    cost: float
    rank: float
    left_x: float
    left_y: float
    right_x: float
    right_y: float


class MeshSearch:
    """A search from a point in one patch. ``goal`` is None if there is no room near the goal.

    If there is no way, ``best`` is the visit that comes nearest. Each patch notes its best
    visit, for speed, so a search that another has interrupted first sets those again.
    """

    __slots__ = (
        "_heap", "_miss", "_serial", "_shortcut", "_x", "_y", "best", "expanded", "goal", "goal_x",
        "goal_y", "goal_z", "ground", "longest", "reached", "visits", "work",
    )  # fmt: skip

    def __init__(
        self, ground: Walkable, start: Patch, x: float, y: float, goal: Patch | None,
        to_x: float, to_y: float, to_z: float,
    ) -> None:  # fmt: skip
        self.ground, self.goal, self.reached = ground, goal, False
        self.goal_x, self.goal_y, self.goal_z = ground.col(to_x), ground.row(to_y), to_z
        self.work = self.expanded = 0
        self._x = self._y = 0.0
        self.longest = INFINITY  # It gives up on ways that are rated over this many cells.
        ground.searches += 1
        self._serial = ground.stamp = ground.searches
        self._heap: list[Visit] = []
        self.visits: list[Visit] = []
        # With a teleporter, no place is farther from the goal than that one's exit is.
        self._miss = self._shortcut = INFINITY
        for link in ground.space.links:
            if link.how == TELEPORT:
                self._shortcut = self._estimate(ground.col(link.to_x), ground.row(link.to_y))
        self.best = self._visit(start, None, None, ground.col(x), ground.row(y), 0.0, 0.0)

    def advance(self, allowance: float, price: Any = None, most: int = -1) -> bool:
        """Search until it has done this much more work. Returns whether it is over.

        ``price`` gives the work of cutting each tile that it comes to, since what the level has
        cached must never count. ``most`` is the number of patches to stop after.
        """
        if self.ground.stamp != self._serial:
            self.ground.stamp = self._serial
            for number in range(len(self.visits)):
                visit = self.visits[number]
                visit.patch.serial, visit.patch.visit = self._serial, number
        allowance += self.work
        while self._heap and not self.reached:
            if self.work >= allowance or self.expanded == most:
                return False
            visit = self._pop()
            if visit.rank > self.longest:
                break
            if visit.is_open:
                visit.is_open = False
                self.expanded += 1
                self._judge(visit)
                if not self.reached:
                    self._expand(visit, price)
        return True

    def least_left(self) -> float:
        """About the least that the way could be, in cells, while it isn't over."""
        visit = self._heap[0]
        return visit.rank / _HASTE

    def _judge(self, visit: Visit) -> None:
        patch = visit.patch
        if patch is self.goal:
            self.best, self.reached = visit, True
            return
        dx, dy = self.end_x(patch) - self.goal_x, self.end_y(patch) - self.goal_y
        z = self.goal_z
        dz = patch.low - z if z < patch.low else z - patch.high if z > patch.high else 0.0
        dz /= self.ground.floors.cell
        if dx * dx + dy * dy + dz * dz < self._miss:
            self._miss, self.best = dx * dx + dy * dy + dz * dz, visit

    def end_x(self, patch: Patch) -> float:
        """The nearest that a patch comes to the goal, in cells."""
        x = self.goal_x
        return patch.x0 + INSET if x < patch.x0 else patch.x1 - INSET if x > patch.x1 else x

    def end_y(self, patch: Patch) -> float:
        y = self.goal_y
        return patch.y0 + INSET if y < patch.y0 else patch.y1 - INSET if y > patch.y1 else y

    def _expand(self, visit: Visit, price: Any) -> None:
        self.work += _PATCH_WORK
        for portal in portals_of(self.ground, visit.patch):
            self.work += _PORTAL_WORK
            if portal.to.serial == self._serial:
                old = self.visits[portal.to.visit]
                if old.is_open:
                    self._cross(visit, portal, old)
            else:
                if price is not None and portal.to.tile is not visit.patch.tile:
                    self.work += price(portal.to.tile)
                self._cross(visit, portal, None)

    def _cross(self, visit: Visit, portal: Portal, old: Visit | None) -> None:
        """Price the way through a portal, bent round the side of the wedge if it must be."""
        x, y, cost, is_bent = visit.x, visit.y, visit.cost, True
        self._aim(x, y, portal)
        dx, dy = self._x - x, self._y - y
        if visit.left_x * dy > visit.left_y * dx:
            dx, dy = visit.left_x, visit.left_y
        elif visit.right_x * dy < visit.right_y * dx:
            dx, dy = visit.right_x, visit.right_y
        else:
            is_bent = False
        if is_bent:
            x, y, cost = x + dx, y + dy, cost + sqrt(dx * dx + dy * dy)
            self._aim(x, y, portal)
            dx, dy = self._x - x, self._y - y
        if portal.how == WALK:
            rank = cost + sqrt(dx * dx + dy * dy) + _HASTE * self._estimate(self._x, self._y)
        else:
            x, y, cost = portal.to_x, portal.to_y, cost + sqrt(dx * dx + dy * dy) + portal.cost
            rank = cost + _HASTE * self._estimate(x, y)
        if old is None or rank < old.rank:
            if old is not None:
                old.is_open = False
            onward = self._visit(portal.to, visit, portal, x, y, cost, rank)
            if portal.how == WALK:
                _narrow(onward, portal, None if is_bent else visit)

    def _aim(self, x: float, y: float, portal: Portal) -> None:
        """Find the point of a portal that makes the way from here to the goal shortest."""
        at_x, at_y = portal.left_x, portal.left_y
        if at_x != portal.right_x:
            at_x = _through(x, y - at_y, self.goal_x, self.goal_y - at_y, at_x, portal.right_x)
        elif at_y != portal.right_y:
            at_y = _through(y, x - at_x, self.goal_y, self.goal_x - at_x, at_y, portal.right_y)
        self._x, self._y = at_x, at_y

    def _estimate(self, x: float, y: float) -> float:
        x, y = self.goal_x - x, self.goal_y - y
        straight = sqrt(x * x + y * y)
        return straight if straight < self._shortcut else self._shortcut

    def _visit(
        self, patch: Patch, parent: Visit | None, portal: Portal | None, x: float, y: float,
        cost: float, rank: float,
    ) -> Visit:  # fmt: skip
        visit = Visit.__new__(Visit)
        visit.patch, visit.parent, visit.portal = patch, parent, portal
        visit.x, visit.y, visit.cost, visit.rank, visit.is_open = x, y, cost, rank, True
        visit.left_x = visit.left_y = visit.right_x = visit.right_y = 0.0
        patch.serial, patch.visit = self._serial, len(self.visits)
        self.visits.append(visit)
        heap, at = self._heap, len(self._heap)
        heap.append(visit)
        while at:
            above = heap[at - 1 >> 1]
            if above.rank <= rank:
                break
            heap[at] = above
            at = at - 1 >> 1
        heap[at] = visit
        return visit

    def _pop(self) -> Visit:
        heap = self._heap
        first, last = heap[0], heap.pop()
        at, child, size = 0, 1, len(heap)
        while child < size:
            below = heap[child]
            if child + 1 < size:
                other = heap[child + 1]
                if other.rank < below.rank:
                    below, child = other, child + 1
            if last.rank <= below.rank:
                break
            heap[at] = below
            at, child = child, 2 * child + 1
        if size:
            heap[at] = last
        return first


def _narrow(visit: Visit, portal: Portal, before: Visit | None) -> None:
    """Give a visit the wedge that passes its portal, and is within that of the one before."""
    ax, ay = portal.left_x - visit.x, portal.left_y - visit.y
    bx, by = portal.right_x - visit.x, portal.right_y - visit.y
    if bx * ay > by * ax:
        if before is not None and before.left_x * ay > before.left_y * ax:
            ax, ay = before.left_x, before.left_y
        if before is not None and before.right_x * by < before.right_y * bx:
            bx, by = before.right_x, before.right_y
        visit.left_x, visit.left_y, visit.right_x, visit.right_y = ax, ay, bx, by


def _through(
    start: float, before: float, goal: float, after: float, end: float, other: float
) -> float:
    """Where to cross a line between two ends, given how far a start and a goal are off it."""
    before, after = abs(before), abs(after)
    best = start + (goal - start) * before / (before + after) if before > 0.0 else start
    if end > other:
        end, other = other, end
    return end if best < end else other if best > other else best
