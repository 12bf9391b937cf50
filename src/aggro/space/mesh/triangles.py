"""Checking a game's vertices and faces, and cutting the faces into triangles."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import index
from typing import Any

from aggro.base import checks, polygon
from aggro.base.axes import Axes
from aggro.base.checks import LARGEST
from aggro.base.errors import AggroError, show

MOST_TRIANGLES = 1_000_000
_MOST_CORNERS = 1024

_Corner = tuple[float, float, float]


def corners_of(vertices: Any, faces: Any, axes: Axes) -> array[float]:
    """Nine numbers for each triangle, with the height last at each corner."""
    points = _as_points(_listed("vertices", vertices, 3 * MOST_TRIANGLES), axes)
    corners: list[_Corner] = []
    for number, face in enumerate(_listed("faces", faces, MOST_TRIANGLES)):
        try:
            outline = [points[at] for at in face]
            is_sound = 3 <= len(outline) <= _MOST_CORNERS and min(face) >= 0
        except (TypeError, IndexError, ValueError):
            is_sound = False
        if not is_sound:
            raise _bad_face(number, face, len(points))
        corners += outline if len(outline) == 3 else _cut(outline)
        if len(corners) > 3 * MOST_TRIANGLES:
            raise AggroError(f"The faces make more than {MOST_TRIANGLES:,} triangles, the limit.")
    if not corners:
        raise AggroError("The mesh has no faces, so there is no walkable ground.")
    return array("d", list(chain.from_iterable(corners)))


def _listed(name: str, things: Any, most: int) -> Sequence[Any]:
    if not hasattr(things, "tolist"):
        things = checks.items(name, things)
    if len(things) > most:
        raise AggroError(
            f"There are {len(things):,} {name}, and the limit is {most:,}. Use the scene's "
            "collision shapes, or a simpler copy of it."
        )
    listed: Sequence[Any] = things.tolist() if hasattr(things, "tolist") else things
    return listed


def _as_points(vertices: Sequence[Any], axes: Axes) -> list[_Corner]:
    points = []
    for number, vertex in enumerate(vertices):
        try:
            x, y, z = vertex
            x, y, z = float(x + 0.0), float(y + 0.0), float(z + 0.0)
        except (TypeError, ValueError, OverflowError):
            raise AggroError(f"Vertex {number} is {show(vertex)}, not three numbers.") from None
        if not abs(x) + abs(y) + abs(z) <= LARGEST:
            for part in vertex:
                checks.number(f"Each number in vertex {number}, {show(vertex)},", part)
        points.append((x, z, y) if axes.y_is_height else (x, y, z))
    return points


def _bad_face(number: int, face: Any, count: int) -> AggroError:
    try:
        indexes = [index(at) for at in face]
    except TypeError:
        return AggroError(
            f"Face {number} is {show(face)}. Each face is a list of whole numbers, which index "
            "the vertices, such as (0, 1, 2)."
        )
    for at in indexes:
        if not 0 <= at < count:
            return AggroError(
                f"Face {number} has the index {at}, which is out of range: there are {count} "
                "vertices, numbered from 0."
            )
    return AggroError(
        f"Face {number} has {len(indexes)} corners, and must have from 3 to {_MOST_CORNERS}."
    )


def _cut(outline: list[_Corner]) -> Iterator[_Corner]:
    """The corners of triangles that cover a face, which may be concave."""
    normal = _normal_of(outline)
    _, facing = max((abs(part), axis) for axis, part in enumerate(normal))
    flat = [(corner[facing - 2], corner[facing - 1]) for corner in outline]
    parts = [outline]
    if normal[facing] and not _is_convex(flat):
        parts = [
            [_lifted(at, outline[0], normal, facing) for at in part]
            for part in polygon.convex_parts(flat)
        ]
    for part in parts:
        for at in range(2, len(part)):
            yield from (part[0], part[at - 1], part[at])


def _normal_of(outline: list[_Corner]) -> _Corner:
    """A face's area as seen along each axis, doubled."""
    x = y = z = 0.0
    ax, ay, az = outline[-1]
    for bx, by, bz in outline:
        x, y, z = x + ay * bz - az * by, y + az * bx - ax * bz, z + ax * by - ay * bx
        ax, ay, az = bx, by, bz
    return x, y, z


def _lifted(at: polygon.Point, corner: _Corner, normal: _Corner, facing: int) -> _Corner:
    """The point of a face's plane that is seen here, looking along the axis ``facing``."""
    first, second, point = facing - 2, facing - 1, list(corner)
    point[first], point[second] = at
    run = (at[0] - corner[first]) * normal[first] + (at[1] - corner[second]) * normal[second]
    point[facing] -= run / normal[facing]
    return point[0], point[1], point[2]


def _is_convex(flat: list[polygon.Point]) -> bool:
    turns = []
    (ax, ay), (bx, by) = flat[-2:]
    for cx, cy in flat:
        turns.append((bx - ax) * (cy - by) - (by - ay) * (cx - bx))
        ax, ay, bx, by = bx, by, cx, cy
    return min(turns) >= 0.0 or max(turns) <= 0.0
