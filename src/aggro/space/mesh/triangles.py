"""Checking a game's vertices and faces, and cutting the faces into triangles."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence, Sized
from contextlib import suppress
from itertools import chain
from math import isfinite
from operator import index, itemgetter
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
    x, y, z = _by_axis(_listed("vertices", vertices, 3 * MOST_TRIANGLES))
    columns = (x, z, y) if axes.y_is_height else (x, y, z)
    faces = _listed("faces", faces, MOST_TRIANGLES)
    if not faces:
        raise AggroError("The mesh has no faces, so there is no walkable ground.")
    indexes = _checked_indexes(faces, len(x))
    if len(indexes) != 3 * len(faces):
        indexes = _in_threes(faces, columns)
    corners, pick = array("d", [0.0]) * (3 * len(indexes)), itemgetter(*indexes)
    for axis, column in enumerate(columns):
        corners[axis::3] = array("d", pick(column))
    return corners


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


def _by_axis(vertices: Sequence[Any]) -> tuple[list[float], list[float], list[float]]:
    """All are checked at once, for speed, and one by one only to name a fault."""
    with suppress(TypeError, OverflowError):
        if set(map(len, vertices)) <= {3}:
            numbers = array("d", list(chain.from_iterable(vertices))).tolist()
            if isfinite(sum(numbers)) and max(map(abs, numbers), default=0.0) <= LARGEST:
                return numbers[0::3], numbers[1::3], numbers[2::3]
    for number, vertex in enumerate(vertices):
        if isinstance(vertex, str) or not isinstance(vertex, Sized) or len(vertex) != 3:
            raise AggroError(f"Vertex {number} is {show(vertex)}, not three numbers.")
        for part in checks.items("Each vertex", vertex):
            checks.number(f"Each number in vertex {number}, {show(vertex)},", part)
    raise AggroError("Each vertex must be three numbers.")


def _checked_indexes(faces: Sequence[Any], count: int) -> list[int]:
    with suppress(TypeError):
        sizes = set(map(len, faces))
        if min(sizes) >= 3 and max(sizes) <= _MOST_CORNERS:
            indexes = list(map(index, chain.from_iterable(faces)))
            if min(indexes) >= 0 and max(indexes) < count:
                return indexes
    faults = (_fault(face, count) for face in faces)
    number, fault = next(each for each in enumerate(faults) if each[1])
    raise AggroError(f"Face {number} {fault}.")


def _fault(face: Any, count: int) -> str:
    try:
        size, indexes = len(face), [index(at) for at in face]
    except TypeError:
        return (
            f"is {show(face)}. Each face is a list of whole numbers, which index the vertices, "
            "such as (0, 1, 2)"
        )
    for at in indexes:
        if not 0 <= at < count:
            return f"has the index {at}, which is out of range: there are {count} vertices, from 0"
    is_sound = 3 <= size <= _MOST_CORNERS
    return "" if is_sound else f"has {size} corners, and must have from 3 to {_MOST_CORNERS}"


def _in_threes(faces: Sequence[Any], columns: Sequence[list[float]]) -> list[int]:
    """The indexes of triangles that cover the faces. Their corners are added to the columns."""
    (xs, ys, zs), indexes = columns, []
    for face in faces:
        if len(face) == 3:
            indexes += face
            continue
        for x, y, z in _cut([(xs[at], ys[at], zs[at]) for at in face]):
            indexes.append(len(xs))
            xs.append(x)
            ys.append(y)
            zs.append(z)
        if len(indexes) > 3 * MOST_TRIANGLES:
            raise AggroError(f"The faces make more than {MOST_TRIANGLES:,} triangles, the limit.")
    return indexes or [0, 0, 0]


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
