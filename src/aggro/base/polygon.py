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


def clip(points: list[Point], axis: int, limit: float, side: int) -> list[Point]:
    """The part of a convex shape on one side (-1 or 1) of a line across an axis."""
    kept: list[Point] = []
    for at in range(len(points)):
        a, b = points[at], points[at + 1 if at + 1 < len(points) else 0]
        reach_a, reach_b = a[axis], b[axis]
        reach_a, reach_b = (reach_a - limit) * side, (reach_b - limit) * side
        if reach_a >= 0 and a not in kept:
            kept.append(a)
        if reach_a * reach_b < 0:
            other = _along(a, b, axis, limit)
            crossing = (other, limit) if axis else (limit, other)
            if crossing not in kept:
                kept.append(crossing)
    return kept


def _along(a: Point, b: Point, axis: int, value: float) -> float:
    """The other coordinate where a segment has ``value`` on ``axis``."""
    if b < a:  # Either direction must round alike, or neighbors would leave a crack.
        a, b = b, a
    a_on, a_off, b_on, b_off = a[axis], a[1 - axis], b[axis], b[1 - axis]
    share = (value - a_on) / (b_on - a_on)
    return b_off if share == 1 else a_off + (b_off - a_off) * share


def within(points: Sequence[Point], box: Box) -> list[Point]:
    """The part of a convex shape that is inside a box."""
    part = list(points)
    x0, y0, x1, y1 = bounds(part) if part else box
    left, low, right, high = box
    if x0 < left:
        part = clip(part, 0, left, 1)
    if x1 > right:
        part = clip(part, 0, right, -1)
    if y0 < low:
        part = clip(part, 1, low, 1)
    if y1 > high:
        part = clip(part, 1, high, -1)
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
