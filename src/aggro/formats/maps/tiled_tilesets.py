"""What Tiled's tilesets say about their tiles. No image is opened."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aggro.base import polygon
from aggro.base.polygon import Point
from aggro.formats import limits
from aggro.formats.maps.projection import Projection
from aggro.formats.maps.raw_map import Shape, Tile
from aggro.formats.maps.tiled_objects import ObjectGeometry
from aggro.formats.maps.tiled_properties import Properties, class_of
from aggro.formats.records import Record

_ANCHORS = {
    "unspecified": (0.0, 1.0),
    "topleft": (0.0, 0.0), "top": (0.5, 0.0), "topright": (1.0, 0.0),
    "left": (0.0, 0.5), "center": (0.5, 0.5), "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0), "bottom": (0.5, 1.0), "bottomright": (1.0, 1.0),
}  # fmt: skip
_SIZES = frozenset(["width", "height", "imagewidth", "imageheight"])
_MEANINGFUL = _SIZES | {"type", "class", "properties", "objectgroup"}


class Tileset:
    """Tiles by their id within the set. Each is read when it is first used."""

    def __init__(self, source: Record, properties: Properties, projection: Projection) -> None:
        shift, grid = source.record("tileoffset", {}), source.record("grid", {})
        alignment = source.choice("objectalignment", _ANCHORS, "unspecified")
        if alignment == "unspecified" and projection.is_isometric:
            alignment = "bottom"
        self._ordinary = ordinary = Tile(
            size=(max(source.number("tilewidth"), 1.0), max(source.number("tileheight"), 1.0)),
            offset=(shift.number("x", 0), shift.number("y", 0)),
            anchor=_ANCHORS[alignment],
            fits_cell=source.text("tilerendersize", "") == "grid",
            keeps_aspect=source.text("fillmode", "") == "preserve-aspect-fit",
        )
        # In a tileset with an isometric grid, collision shapes are drawn on this diamond.
        self._diamond: Point | None = None
        if grid.text("orientation", "") == "isometric":
            self._diamond = grid.whole("width", least=1), grid.whole("height", least=1)
        self._entries = {entry.whole("id"): entry for entry in _entries(source)}
        self._properties = properties
        self._tiles: dict[int, Tile] = {}
        # Equal tiles share one object, so that each kind is guessed at and cut up only once.
        self._alike: dict[object, Tile] = {("", "{}", (), ordinary.size): ordinary}

    def tile(self, index: int) -> Tile:
        if index not in self._entries:
            return self._ordinary
        if index not in self._tiles:
            self._tiles[index] = self._read_tile(self._entries[index])
        return self._tiles[index]

    def _read_tile(self, entry: Record) -> Tile:
        usual, size = self._ordinary, self._ordinary.size
        if _MEANINGFUL.isdisjoint(entry.data):
            return usual
        if not _SIZES.isdisjoint(entry.data):
            size = (
                max(entry.number("width", 0) or entry.number("imagewidth", size[0]), 1.0),
                max(entry.number("height", 0) or entry.number("imageheight", size[1]), 1.0),
            )
        shapes, kinds = _collision(entry.record("objectgroup", {}), self._diamond, size[1])
        name = class_of(entry) or (kinds.pop() if len(kinds) == 1 else "")
        own, defaults = (
            self._properties.own(entry),
            self._properties.defaults("tile", class_of(entry)),
        )
        tile = replace(
            usual, name=name, properties=defaults | own, shapes=shapes, size=size,
            inherited=frozenset(defaults.keys() - own.keys()),
        )  # fmt: skip
        return self._alike.setdefault((name, repr(tile.properties), shapes, size), tile)


def _entries(source: Record) -> list[Record]:
    if not isinstance(source.get("tiles", None), dict) and not source.has("tileproperties"):
        return list(source.records("tiles", []))
    # Before Tiled 1.2, JSON kept tiles and their properties in two tables, by id.
    tiles, properties = source.record("tiles", {}), source.record("tileproperties", {})
    entries = []
    for key in {**tiles.data, **properties.data}:
        data: dict[str, Any] = {"id": key, "properties": properties.get(key, None)}
        entries.append(tiles.child(key, {**tiles.record(key, {}).data, **data}))
    return entries


def _collision(
    group: Record, diamond: Point | None, height: float
) -> tuple[tuple[Shape, ...], set[str]]:
    """The shapes drawn in the collision editor, and the classes that they were given."""
    shapes: list[Shape] = []
    kinds, points = set(), 0
    for source in group.records("objects", []):
        for shape in _on_picture(source, diamond, height):
            points += len(shape.points)
            source.within("points in one tile", points, limits.POINTS)
            shapes.append(shape if shape.closed else Shape(shape.points, _nearly_meets(shape)))
            kinds.add(class_of(source))
    return tuple(shapes), kinds


def _on_picture(source: Record, diamond: Point | None, height: float) -> Iterable[Shape]:
    """An object's shapes on a picture of this height, at whose bottom left a diamond lies."""
    if diamond is None:
        return ObjectGeometry(source).shapes
    projection = Projection(diamond[0] / diamond[1])
    corner = projection.to_ground((diamond[0] / 2, height - diamond[1]))
    shapes = ObjectGeometry(source, corner, projection).shapes
    return [Shape(tuple(map(projection.to_screen, points)), closed) for points, closed in shapes]


def _nearly_meets(line: Shape) -> bool:
    """Whether a line was drawn around a tile and back to its start, as an outline."""
    x0, y0, x1, y1 = polygon.bounds(line.points)
    (ax, ay), (bx, by) = line.points[0], line.points[-1]
    return len(line.points) > 3 and abs(bx - ax) + abs(by - ay) <= max(x1 - x0, y1 - y0) / 16
