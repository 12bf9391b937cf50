"""The properties and outlines of Tiled's objects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aggro.base import polygon, trig
from aggro.base.errors import show
from aggro.base.polygon import Point
from aggro.formats import limits
from aggro.formats.maps.raw_map import FLIP_DIAGONAL, Reference, Shape, Tile
from aggro.formats.records import Record, parse_value

_CIRCLE = [(trig.cos(step * 22.5), trig.sin(step * 22.5)) for step in range(16)]


def class_of(source: Record) -> str:
    """Tiled 1.9 wrote ``class`` where every other version writes ``type``."""
    return source.text("type", "") or source.text("class", "")


def read_properties(owner: Record) -> dict[str, Any]:
    if not owner.has("properties"):
        return {}
    if isinstance(owner.get("properties"), dict):  # JSON from before Tiled 1.2.
        return _members(owner.record("properties"))
    return {each.text("name"): _value(each) for each in owner.records("properties", [])}


def _value(source: Record) -> Any:
    kind, value = source.text("type", "string"), source.get("value", "")
    if kind == "object":
        return Reference(target) if value != "" and (target := source.whole("value")) else None
    if kind == "list":
        return [_value(item) for item in source.records("items" if value == "" else "value", [])]
    if kind == "class" and not isinstance(value, dict):
        return read_properties(source)
    if kind == "bool":
        return source.flag("value")
    if kind in ("int", "float") and value != "":
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            name = source.text("name", "")
            raise source.error(f"property {name!r} must be a number, not {show(value)}.") from None
        return int(number) if kind == "int" and number.is_integer() else number
    return _untyped(source, "value", value)


def _members(source: Record) -> dict[str, Any]:
    return {key: _untyped(source, key, value) for key, value in source.data.items()}


def _untyped(source: Record, key: str, value: Any) -> Any:
    if isinstance(value, list):
        return list(_members(source.child(key, dict(enumerate(value)))).values())
    return _members(source.child(key, value)) if isinstance(value, dict) else parse_value(value)


class ObjectGeometry:
    """The geometry of one object, in the coordinates of whatever holds it."""

    def __init__(self, source: Record, offset: Point, tile: Tile | None, number: int) -> None:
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
        return tuple([(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in points])

    def _as_box(self, source: Record) -> None:
        width, height = self.size
        (self.center,) = self._placed([(width / 2, height / 2)])
        if source.has("text") or not (width or height):
            return
        outline = polygon.corners((0.0, 0.0, width, height))
        if source.flag("ellipse"):
            outline = [((1 + x) * width / 2, (1 + y) * height / 2) for x, y in _CIRCLE]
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
        width, height = self.size = self.size[0] or tile.size[0], self.size[1] or tile.size[1]
        scale_x, scale_y = width / tile.size[0], height / tile.size[1]
        left = tile.offset[0] * scale_x - tile.anchor[0] * width
        top = tile.offset[1] * scale_y - tile.anchor[1] * height
        (self.center,) = self._placed([(left + width / 2, top + height / 2)])
        box = Shape(tuple(polygon.corners((left, top, left + width, top + height))))
        shapes = [*tile.placed_shapes(number, (left, top), (scale_x, scale_y))] or [box]
        self.shapes = tuple(Shape(self._placed(points), closed) for points, closed in shapes)
