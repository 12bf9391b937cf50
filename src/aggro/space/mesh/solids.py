"""Telling the inside of a solid from a sealed room, though both are floor with air above.

Only the way that their faces point differs. Engines disagree on which side of a triangle is its
front, so the ground outside is the measure: its front is up.
"""

from __future__ import annotations

from aggro.space.mesh.tree import TriangleTree
from aggro.space.mesh.walkable import Walkable

_SIDES = ((1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0))
_UP, _DOWN = (0.0, 0.0, 1.0), (0.0, 0.0, -1.0)
_FAR = 1e9


def find_way_out(
    ground: Walkable, x: float, y: float, feet: float, radius: float, reach: float
) -> bool:
    """Whether a point is inside a solid whose sides are all within ``reach``.

    If so, ``ground`` has just found room outside it.
    """
    tree, z, walls, facing = ground.floors.tree, feet + ground.floors.climb, [], 0
    for dx, dy in _SIDES:
        run, side = _face(tree, x, y, z, (dx, dy, 0.0), reach)
        if side in (0, -facing):
            return False
        walls.append((run, dx, dy))
        facing = side
    if not _face(tree, x, y, z, _UP, _FAR)[1]:
        return False  # With the sky above it, it is in a pen at worst.
    clear = radius + 2.0 * ground.floors.cell
    for run, dx, dy in sorted(walls):
        to_x, to_y = x + dx * (run + clear), y + dy * (run + clear)
        if _is_in_the_open(tree, to_x, to_y, z, facing) and ground.nearest(to_x, to_y, feet, clear):
            return True
    return False


def _is_in_the_open(tree: TriangleTree, x: float, y: float, z: float, facing: int) -> bool:
    """Whether a place looks at the floor's front, where the point inside saw only backs."""
    is_over_a_front = _face(tree, x, y, z, _DOWN, _FAR)[1] == -facing
    return is_over_a_front and _face(tree, x, y, z, _UP, _FAR)[1] != facing


def _face(
    tree: TriangleTree, x: float, y: float, z: float, way: tuple[float, float, float], limit: float
) -> tuple[float, int]:
    """How far a ray goes, and 1 or -1 for the side of the face that it meets, or 0 for none."""
    dx, dy, dz = way
    run = tree.ray(x, y, z, dx, dy, dz, limit)
    if tree.hit < 0:
        return run, 0
    planes, at = tree.planes, 12 * tree.hit + 3
    return run, 1 if dx * planes[at] + dy * planes[at + 1] + dz * planes[at + 2] > 0.0 else -1
