"""Telling the inside of a solid from a sealed room, though both are floor with air above.

Only the way that their faces point differs. Engines disagree on which side of a triangle is its
front, so the ground outside is the measure: its front is up.
"""

from __future__ import annotations

from aggro.space.mesh.tree import TriangleTree
from aggro.space.mesh.walkable import Walkable

_SIDES = ((1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0))
_SKY = 1e9


def find_way_out(ground: Walkable, x: float, y: float, feet: float, radius: float) -> bool:
    """Whether a point is inside a solid. If so, ``ground`` has just found room outside it."""
    tree, climb = ground.floors.tree, ground.floors.climb
    z = feet + climb
    if not _face(tree, x, y, z, 0.0, 0.0, 1.0)[1]:
        return False  # With the sky above it, it is in a pen at worst.
    walls, facing = [], 0
    for dx, dy in _SIDES:
        run, side = _face(tree, x, y, z, dx, dy, 0.0)
        if side in (0, -facing):
            return False
        walls.append((run, dx, dy))
        facing = side
    for run, dx, dy in sorted(walls):
        clear = radius + 2.0 * ground.floors.cell
        found = ground.nearest(x + dx * (run + clear), y + dy * (run + clear), feet, clear)
        if found and _is_in_the_open(ground, facing):
            return True
    return False


def _is_in_the_open(ground: Walkable, facing: int) -> bool:
    """Whether the place just found looks at the floor's front, where the point saw only backs."""
    tree, x, y = ground.floors.tree, ground.x, ground.y
    z = ground.height_at(ground.patch, x, y) + ground.floors.climb
    is_over_a_front = _face(tree, x, y, z, 0.0, 0.0, -1.0)[1] == -facing
    return is_over_a_front and _face(tree, x, y, z, 0.0, 0.0, 1.0)[1] != facing


def _face(
    tree: TriangleTree, x: float, y: float, z: float, dx: float, dy: float, dz: float
) -> tuple[float, int]:
    """How far a ray goes, and 1 or -1 for the side of the face that it meets, or 0 for none."""
    run = tree.ray(x, y, z, dx, dy, dz, _SKY)
    if tree.hit < 0:
        return run, 0
    at = 12 * tree.hit + 3
    along = dx * tree.planes[at] + dy * tree.planes[at + 1] + dz * tree.planes[at + 2]
    return run, 1 if along > 0.0 else -1
