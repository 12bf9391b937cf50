"""What Tiled's tilesets say about their tiles. No image is opened."""

from __future__ import annotations

from typing import Any

from aggro.base import polygon
from aggro.formats import limits
from aggro.formats.maps.raw_map import Shape, Tile
from aggro.formats.maps.tiled_objects import ObjectGeometry, class_of, read_properties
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

    def __init__(self, ordinary: Tile, entries: dict[int, Record]) -> None:
        self._ordinary, self._entries = ordinary, entries
        self._tiles: dict[int, Tile] = {}
        # Equal tiles share one object, so that each kind is guessed at and cut up only once.
        self._alike: dict[object, Tile] = {("", "{}", (), ordinary.size): ordinary}

    @classmethod
    def read(cls, source: Record) -> Tileset:
        shift = source.record("tileoffset", {})
        ordinary = Tile(
            size=(max(source.number("tilewidth"), 1.0), max(source.number("tileheight"), 1.0)),
            offset=(shift.number("x", 0), shift.number("y", 0)),
            anchor=_ANCHORS[source.choice("objectalignment", _ANCHORS, "unspecified")],
            fits_cell=source.text("tilerendersize", "") == "grid",
        )
        return cls(ordinary, {entry.whole("id"): entry for entry in _entries(source)})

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
        shapes, kinds = _collision(entry.record("objectgroup", {}))
        name = class_of(entry) or (kinds.pop() if len(kinds) == 1 else "")
        properties = read_properties(entry)
        if not _SIZES.isdisjoint(entry.data):
            size = (
                max(entry.number("width", 0) or entry.number("imagewidth", size[0]), 1.0),
                max(entry.number("height", 0) or entry.number("imageheight", size[1]), 1.0),
            )
        tile = Tile(name, properties, shapes, size, usual.offset, usual.anchor, usual.fits_cell)
        return self._alike.setdefault((name, repr(properties), shapes, size), tile)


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


def _collision(group: Record) -> tuple[tuple[Shape, ...], set[str]]:
    """The shapes drawn in the collision editor, and the classes that they were given."""
    shapes: list[Shape] = []
    kinds, points = set(), 0
    for source in group.records("objects", []):
        for shape in ObjectGeometry(source, (0.0, 0.0), None, 0).shapes:
            points += len(shape.points)
            source.within("points in one tile", points, limits.POINTS)
            shapes.append(shape if shape.closed else Shape(shape.points, _nearly_meets(shape)))
            kinds.add(class_of(source))
    return tuple(shapes), kinds


def _nearly_meets(line: Shape) -> bool:
    """Whether a line was drawn around a tile and back to its start, as an outline."""
    x0, y0, x1, y1 = polygon.bounds(line.points)
    (ax, ay), (bx, by) = line.points[0], line.points[-1]
    return len(line.points) > 3 and abs(bx - ax) + abs(by - ay) <= max(x1 - x0, y1 - y0) / 16
