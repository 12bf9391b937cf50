"""Whole paths over a mesh, found at once and outside any budget."""

from __future__ import annotations

from typing import Any

from aggro.base.axes import Axes
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.tuples import new_tuple
from aggro.base.vector import Vec
from aggro.navigation.mesh.corners import Corner, corners_to, on_the_ground
from aggro.navigation.mesh.search import MeshSearch
from aggro.space.mesh.constants import TELEPORT
from aggro.space.mesh.walkable import Walkable


def room_for(ground: Walkable, x: float, y: float, z: float) -> bool:
    """Find room for one end of a path, which may be too near a wall or a ledge to fit as it is."""
    floors = ground.floors
    reach = (1.5 * ground.cutter.radius + 3.0) * floors.cell
    if not ground.nearest(x, y, z, reach) or ground.patch is None:
        return False
    if ground.x == x and ground.y == y:
        return True
    rise = ground.height_at(ground.patch, ground.x, ground.y) - floors.ground_under(x, y, z)
    dx, dy = ground.x - x, ground.y - y
    return abs(rise) <= floors.climb + sqrt(dx * dx + dy * dy)


def way_between(ground: Walkable, start: Place, goal: Place) -> list[Corner] | None:
    if not room_for(ground, goal.x, goal.y, goal.z):
        return None
    last, to_x, to_y = ground.patch, ground.x, ground.y
    if not room_for(ground, start.x, start.y, start.z) or ground.patch is None:
        return None
    first = ground.patch
    if (
        first.island is not None
        and first.island[0] == ground.revision
        and last not in first.island[1]
    ):
        return None
    search = MeshSearch(ground, first, ground.x, ground.y, last, to_x, to_y, goal.z)
    search.advance(INFINITY)
    if search.reached:
        return corners_to(ground, search.best, search.goal_x, search.goal_y)
    # From any patch that it visited, no other can be reached. That spares the next search.
    patches: set[Any] = set()
    island = (ground.revision, patches)
    for visit in search.visits:
        patches.add(visit.patch)
        visit.patch.island = island
    return None


def length_of(corners: list[Corner]) -> float:
    """A teleporter adds nothing."""
    length, before = 0.0, corners[0]
    for corner in corners:
        if corner.how != TELEPORT:
            dx, dy, dz = corner.x - before.x, corner.y - before.y, corner.z - before.z
            length += sqrt(dx * dx + dy * dy + dz * dz)
        before = corner
    return length


def path_between(
    ground: Walkable, start: Place, goal: Place, axes: Axes
) -> tuple[tuple[Vec, ...], float] | None:
    """The points and the length of a ``Path``."""
    corners = way_between(ground, start, goal)
    if corners is None:
        return None
    corners, points = on_the_ground(ground, corners), []
    for corner in corners:
        y, z = (corner.z, corner.y) if axes.y_is_height else (corner.y, corner.z)
        points.append(new_tuple(Vec, (corner.x, y, z)))
    return tuple(points), length_of(corners)
