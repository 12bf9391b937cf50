"""Cutting polygons into the convex parts that a level's cells hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # Least x, least y, greatest x, greatest y.


def corners(box: Box) -> list[Point]:
    x0, y0, x1, y1 = box
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def bounds(points: Sequence[Point]) -> Box:
    x0, y0 = x1, y1 = points[0]
    for x, y in points:
        if x < x0:
            x0 = x
        elif x > x1:
            x1 = x
        if y < y0:
            y0 = y
        elif y > y1:
            y1 = y
    return x0, y0, x1, y1


def edges(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*points, points[0]])


def area(points: Sequence[Point]) -> float:
    x, y = points[0]  # Measuring from a corner keeps the precision far from the origin.
    twice = ax = ay = 0.0
    for bx, by in points:
        bx, by = bx - x, by - y
        twice += ax * by - bx * ay
        ax, ay = bx, by
    return abs(twice) / 2


def clip(points: Sequence[Point], axis: int, limit: float, side: int) -> list[Point]:
    """The part of a convex shape on one side (-1 or 1) of a line across an axis."""
    kept: list[Point] = []
    a = points[0] if points else (0.0, 0.0)
    reach_a = (a[axis] - limit) * side
    for b in (*points[1:], *points[:1]):
        reach_b = (b[axis] - limit) * side
        if reach_a >= 0:
            kept.append(a)
        if reach_a * reach_b < 0:
            other = _along(a, b, axis, limit)
            kept.append((other, limit) if axis else (limit, other))
        a, reach_a = b, reach_b
    return list(dict.fromkeys(kept))


def _along(a: Point, b: Point, axis: int, value: float) -> float:
    """The other coordinate where a segment has ``value`` on ``axis``."""
    if b < a:  # Either direction must round alike, or neighbors would leave a crack.
        a, b = b, a
    share = (value - a[axis]) / (b[axis] - a[axis])
    return b[1 - axis] if share == 1 else a[1 - axis] + (b[1 - axis] - a[1 - axis]) * share


def within(points: Sequence[Point], box: Box) -> list[Point]:
    """The part of a convex shape that is inside a box."""
    part = list(dict.fromkeys(points))
    x0, y0, x1, y1 = bounds(points) if points else box
    if x0 < box[0]:
        part = clip(part, 0, box[0], 1)
    if x1 > box[2]:
        part = clip(part, 0, box[2], -1)
    if y0 < box[1]:
        part = clip(part, 1, box[1], 1)
    if y1 > box[3]:
        part = clip(part, 1, box[3], -1)
    return part


def without(points: Sequence[Point], box: Box) -> list[list[Point]]:
    """The convex parts of a convex shape that are outside a box."""
    parts = []
    rest = list(points)
    for axis, limit, side in ((0, box[0], -1), (0, box[2], 1), (1, box[1], -1), (1, box[3], 1)):
        if any((point[axis] - limit) * side > 0 for point in rest):
            parts.append(clip(rest, axis, limit, side))
            rest = clip(rest, axis, limit, -side)
    return parts


def convex_parts(points: Sequence[Point]) -> Iterator[list[Point]]:
    """Any polygon as upright trapezoids."""
    sides = list(edges(points))
    for left, right in pairwise(sorted({x for x, _ in points})):
        crossing = [
            (_along(a, b, 0, left), _along(a, b, 0, right))
            for a, b in sides
            if min(a[0], b[0]) <= left and max(a[0], b[0]) >= right
        ]
        crossing.sort(key=lambda ends: ends[0] + ends[1])
        for low, high in zip(crossing[::2], crossing[1::2], strict=True):
            part = [(left, low[0]), (right, low[1]), (right, high[1]), (left, high[0])]
            yield list(dict.fromkeys(part))
