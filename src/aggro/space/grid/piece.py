"""The exact shapes in a cell that is neither empty nor full."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import starmap
from struct import Struct

from aggro.base import polygon
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.polygon import Point

_POINT = Struct("2d")


class Slant:
    """A unit normal of a sloping edge, and the span that its piece covers along that normal."""

    __slots__ = ("high", "low", "x", "y")

    def __init__(self, x: float, y: float, points: Sequence[Point]) -> None:
        self.x, self.y = x, y
        self._span(points)

    def _span(self, points: Sequence[Point]) -> None:
        self.low, self.high = INFINITY, -INFINITY
        for px, py in points:
            along = px * self.x + py * self.y
            self.low, self.high = min(self.low, along), max(self.high, along)


class Piece:
    """A convex polygon, or a lone segment, that lies within one cell.

    Collision tests use separating axes: those of its bounding box, and its ``slants``.
    """

    __slots__ = ("_corners", "layers", "slants", "x0", "x1", "y0", "y1")

    def __init__(self, points: Sequence[Point], layers: int) -> None:
        self.layers = layers
        self.x0, self.y0, self.x1, self.y1 = polygon.bounds(points)
        # A level may have very many pieces, so each holds only what the garbage collector skips.
        self._corners = b"".join(starmap(_POINT.pack, points))
        self.slants = _slants_of(tuple(points))

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple(_POINT.iter_unpack(self._corners))

    def contains(self, points: list[Point]) -> bool:
        """Whether all of these points are in this piece."""
        for x, y in points:
            if not self.overlaps(x, y, 0.0, 0.0):
                return False
        return True

    def overlaps(self, x: float, y: float, half_w: float, half_h: float) -> bool:
        """Whether a box touches this piece."""
        if x + half_w < self.x0 or x - half_w > self.x1:
            return False
        if y + half_h < self.y0 or y - half_h > self.y1:
            return False
        for slant in self.slants:
            center = x * slant.x + y * slant.y
            reach = half_w * abs(slant.x) + half_h * abs(slant.y)
            if center + reach < slant.low or center - reach > slant.high:
                return False
        return True


def _slants_of(points: tuple[Point, ...]) -> tuple[Slant, ...]:
    slants: list[Slant] = []
    for at in range(len(points)):
        ax, ay = points[at]
        bx, by = points[at + 1 if at + 1 < len(points) else 0]
        # The edge that closes a lone segment is the same segment again.
        if ax != bx and ay != by and (len(points) > 2 or not slants):
            length = sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
            if length > 0.0:
                slants.append(Slant((ay - by) / length, (bx - ax) / length, points))
    return tuple(slants)
