"""The outlines of Tiled's objects."""

from __future__ import annotations

from collections.abc import Iterable

from aggro.base import polygon, trig
from aggro.base.polygon import Point
from aggro.formats import limits
from aggro.formats.maps.projection import FLAT, Projection
from aggro.formats.maps.raw_map import FLIP_DIAGONAL, Shape, Tile
from aggro.formats.records import Record

_CIRCLE = [(trig.cos(step * 22.5), trig.sin(step * 22.5)) for step in range(16)]


class ObjectGeometry:
    """The geometry of one object, in the coordinates of whatever holds it."""

    def __init__(
        self, source: Record, offset: Point = (0.0, 0.0), projection: Projection = FLAT,
        tile: Tile | None = None, number: int = 0,
    ) -> None:  # fmt: skip
        self._projection = projection
        self._x = source.number("x", 0) + offset[0]
        self._y = source.number("y", 0) + offset[1]
        degrees = source.number("rotation", 0)
        self._cos, self._sin = (trig.cos(degrees), trig.sin(degrees)) if degrees else (1.0, 0.0)
        self.size = source.number("width", 0), source.number("height", 0)
        self.line: Shape | None = None
        self.shapes: tuple[Shape, ...] = ()
        self.center = self._x, self._y
        if tile is not None:
            self._as_tile(tile, number & ~FLIP_DIAGONAL)
        elif source.has("polygon") or source.has("polyline"):
            self._as_line(source)
        elif not source.flag("point"):
            self._as_box(source)
        self.size = abs(self.size[0]), abs(self.size[1])

    def _placed(self, points: Iterable[Point]) -> tuple[Point, ...]:
        cos, sin = self._cos, self._sin
        left, top = self._x, self._y
        if cos == 1.0 and not sin:
            return tuple([(left + x, top + y) for x, y in points])
        # Tiled turns an object on the screen, and not on the ground.
        seen = map(self._projection.to_screen, points)
        turned = [
            self._projection.to_ground((x * cos - y * sin, x * sin + y * cos)) for x, y in seen
        ]
        return tuple([(left + x, top + y) for x, y in turned])

    def _as_box(self, source: Record) -> None:
        width, height = self.size
        (self.center,) = self._placed([(width / 2, height / 2)])
        if source.has("text") or not (width or height):
            return
        outline = polygon.corners((0.0, 0.0, width, height))
        if source.flag("ellipse"):
            outline = [((1 + x) * width / 2, (1 + y) * height / 2) for x, y in _CIRCLE]
        elif source.flag("capsule"):
            outline = _capsule(width, height)
        self.shapes = (Shape(self._placed(dict.fromkeys(outline)), bool(width and height)),)

    def _as_line(self, source: Record) -> None:
        key = "polygon" if source.has("polygon") else "polyline"
        if len(source.items(key)) > limits.POINTS:
            raise source.error(f"it has more points than the limit of {limits.POINTS:,}.")
        points = self._placed((each.number("x"), each.number("y")) for each in source.records(key))
        if not points:
            return
        x0, y0, x1, y1 = polygon.bounds(points)
        self.center, self.size = ((x0 + x1) / 2, (y0 + y1) / 2), (x1 - x0, y1 - y0)
        self.line = Shape(points, key == "polygon" and len(points) > 2)
        self.shapes = (self.line,) if len(points) > 1 else ()

    def _as_tile(self, tile: Tile, number: int) -> None:
        width, height = drawn = self.size = (
            self.size[0] or tile.size[0],
            self.size[1] or tile.size[1],
        )
        across, down = tile.stretch(self.size)
        foot = -tile.anchor[0] * width, (1 - tile.anchor[1]) * height
        left, bottom = foot[0] + tile.offset[0] * across, foot[1] + tile.offset[1] * down
        if self._projection.is_isometric:
            # The picture is upright, and stands on a diamond that is as wide as it is.
            right, bottom = self._projection.to_ground((left + width / 2, bottom))
            width = height = width / self._projection.stretch
            left, self.size = right - width, (width, height)
        elif tile.keeps_aspect:
            self.size = tile.size[0] * across, tile.size[1] * down
        (x, y), (w, h) = (left + width / 2, bottom - height / 2), self.size
        (self.center,) = self._placed([(x, y)])
        box = Shape(tuple(polygon.corners((x - w / 2, y - h / 2, x + w / 2, y + h / 2))))
        self.shapes = tuple(
            Shape(self._placed(map(self._projection.to_ground, points)), closed)
            for points, closed in tile.placed_shapes(number, foot, drawn)
        ) or (Shape(self._placed(box.points)),)


def _capsule(width: float, height: float) -> list[Point]:
    """A box whose shorter sides are half circles."""
    radius = min(abs(width), abs(height)) / 2
    reach_x, reach_y = abs(width) / 2 - radius, abs(height) / 2 - radius
    outline = []
    for quarter, (side_x, side_y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        x, y = width / 2 + side_x * reach_x, height / 2 + side_y * reach_y
        arc = (_CIRCLE[(4 * quarter + step) % 16] for step in range(5))
        outline += [(x + radius * cos, y + radius * sin) for cos, sin in arc]
    return outline
