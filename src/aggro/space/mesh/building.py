"""Making a ``MeshSpace`` from triangles."""

from __future__ import annotations

from array import array

from aggro.base.axes import Axes
from aggro.base.errors import AggroError
from aggro.base.numeric import sqrt
from aggro.base.trig import cos, sin
from aggro.space.mesh.floors import Floors
from aggro.space.mesh.space import MeshSpace
from aggro.space.mesh.survey import Survey
from aggro.space.mesh.tree import TriangleTree

MOST_COLUMNS = 8_000_000
_USUAL_COLUMNS = 400_000


def build(
    corners: array[float], axes: Axes, step: float, slope: float, cell: float | None
) -> MeshSpace:
    """With no ``cell``, it is a sixth of a step, or up to half of one on a large level."""
    tree = TriangleTree(corners, 2e-6 * step)
    if tree.is_empty():
        raise AggroError("Every face of the mesh has no area, so there is no walkable ground.")
    wide, deep = tree.bounds[3] - tree.bounds[0], tree.bounds[4] - tree.bounds[1]
    if cell is None:
        cell = min(max(sqrt(wide * deep / _USUAL_COLUMNS), step / 6.0), step / 2.0)
    if (wide / cell + 20.0) * (deep / cell + 20.0) > MOST_COLUMNS:
        raise AggroError(
            f"The mesh is {wide:g} by {deep:g}, which in cells of {cell:g} is past the limit of "
            f"{MOST_COLUMNS:,} cells. Check that step={step:g} is in the mesh's own units, leave "
            "out any sky or far scenery, or pass a larger cell=."
        )
    # From one cell to the next, the steepest slope must never look like a ledge.
    floors = Floors(tree, cell, 1.0001 * max(step, cell * sin(slope) / cos(slope)))
    Survey(floors, cos(slope) - 1e-6).run(0.5 * step)
    if not any(floors.squeezes):
        up, other = (
            ("y", 'z is up, pass y="up"') if axes.y_is_height else ("z", 'y is up, pass y="height"')
        )
        raise AggroError(
            f"The mesh has no walkable ground: with {up} taken for up, nothing that is within "
            f"{slope:g} degrees of level is {3.0 * cell:g} across. If {other}."
        )
    return MeshSpace(axes, floors, 2.0 * step)
