"""Reading a Tiled map, or all the maps of a world."""

from __future__ import annotations

import os
from array import array
from bisect import bisect_right
from collections.abc import Mapping
from math import ceil, floor, inf
from pathlib import Path
from typing import Any, NamedTuple

from aggro.base import polygon
from aggro.base.polygon import Box, Point
from aggro.formats import limits
from aggro.formats.files import MapFiles, beside
from aggro.formats.maps import tiled_xml
from aggro.formats.maps.projection import FLAT, Projection
from aggro.formats.maps.raw_map import TILE_ID, Grid, MapLayer, MapObject, RawMap, Tile
from aggro.formats.maps.tiled_data import LARGEST_NUMBER, read_numbers
from aggro.formats.maps.tiled_objects import ObjectGeometry
from aggro.formats.maps.tiled_properties import Properties, class_of
from aggro.formats.maps.tiled_tilesets import Tileset
from aggro.formats.maps.tiled_world import maps_of
from aggro.formats.records import LINE, Record

_ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal", "oblique")
_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")
# Each tileset with the number of its first tile, in order. A missing one is a blank tile.
_Tilesets = list[tuple[int, Tileset | Tile]]


def read_tiled(source: Record, files: MapFiles) -> RawMap:
    reader = _TiledReader(source.path, files)
    reader.add_map(source, (0.0, 0.0))
    return reader.raw


def read_world(world: Record, files: MapFiles) -> RawMap:
    reader = _TiledReader(world.path, files)
    for path, place in maps_of(world):
        reader.add_map(tiled_xml.parse(path, files.text(path)), place, world)
    return reader.raw


def _projection(source: Record, cell: Point) -> Projection:
    orientation = source.choice("orientation", _ORIENTATIONS, "orthogonal")
    if orientation not in ("orthogonal", "isometric"):
        raise source.error(
            f"this map is {orientation}, and only orthogonal and isometric maps are read. "
            "Give its walls to Level.from_cells or Level.add_polygon instead."
        )
    return Projection(cell[0] / cell[1]) if orientation == "isometric" else FLAT


class _ResolvedObject(NamedTuple):
    """An object with everything that it takes from its template."""

    source: Record
    properties: Mapping[str, Any]
    tile: Tile | None
    number: int


class _TiledReader:
    """Reads one map after another into ``raw``."""

    def __init__(self, path: Path, files: MapFiles) -> None:
        self.raw = RawMap(path, inf, (0.0, 0.0, 0.0, 0.0), -inf, screen_height=-inf)
        self._files, self._properties = files, Properties(path, files)
        self._external: dict[Path, Tileset | Tile] = {}
        self._templates: dict[tuple[Path, str], _ResolvedObject] = {}
        self._points = 0
        self._boxes: list[Box] = []  # The edges of each map that has been read.

    def add_map(self, source: Record, place: Point, world: Record | None = None) -> None:
        """``place`` is where the top left of the map's picture goes."""
        kind, raw = source.text("type", "map").strip().lower(), self.raw
        if kind != "map":
            raise source.error(f"this is a {kind!r} file, not a map. Give the map that uses it.")
        self._infinite = source.flag("infinite")
        box = self._place_map(source, place)
        if not self._infinite:
            self._fit_edges(box, world or source)
        raw.properties = self._properties.of(source, "map") | dict(raw.properties)
        self._tilesets = self._read_tilesets(list(source.records("tilesets", [])))
        grids, objects = len(raw.grids), len(raw.objects)
        self._read_layers(source, None)
        if self._infinite:
            box = _used_box(box, self._cell, raw.grids[grids:], raw.objects[objects:])
        self._fit_edges(box, world or source)
        self._boxes.append(box)

    def _place_map(self, source: Record, place: Point) -> Box:
        """Take a map's measures, and return the box on the ground that it declares."""
        raw, least = self.raw, 0 if self._infinite else 1
        wide, high = source.whole("tilewidth", least=1), source.whole("tileheight", least=1)
        cols, rows = source.whole("width", least=least), source.whole("height", least=least)
        projection = _projection(source, (wide, high))
        if self._boxes and projection != raw.projection:
            raise source.error(
                f"its orientation or the shape of its tiles isn't that of the other maps in "
                f"{raw.path.name}. Read them one at a time, with level=."
            )
        raw.projection, self._cell, (x, y) = projection, (wide, high), place
        if projection.is_isometric:
            self._cell, corner = (high, high), (x + rows * wide // 2, y)
            raw.screen_corner = raw.screen_corner if self._boxes else corner
            raw.screen_height = max(raw.screen_height, y + (cols + rows) * high / 2)
            x, y = projection.to_ground(
                (corner[0] - raw.screen_corner[0], y - raw.screen_corner[1])
            )
        self._origin, bottom = (x, y), y + rows * self._cell[1]
        raw.tile, raw.height = min(raw.tile, *self._cell), max(raw.height, bottom)
        return x, y, x + cols * self._cell[0], bottom

    def _fit_edges(self, box: Box, source: Record) -> None:
        boxes = [self.raw.edges, box] if self._boxes else [box]
        self.raw.edges = polygon.bounds([corner for b in boxes for corner in (b[:2], b[2:])])
        self.raw.check_size(source)

    def _read_tilesets(self, entries: list[Record]) -> _Tilesets:
        sets = [(entry.whole("firstgid", 1, least=1), self._tileset(entry)) for entry in entries]
        # An empty tileset shares its first number with the next, which the sort leaves after it.
        return sorted(sets, key=lambda pair: pair[0])

    def _tileset(self, entry: Record) -> Tileset | Tile:
        if not entry.has("source"):
            return Tileset(entry, self._properties, self.raw.projection)
        path = beside(entry.path, entry.text("source"))
        if path in self._external:
            return self._external[path]
        entry.within("tileset files", len(self._external) + 1, limits.LAYERS)
        if os.path.isfile(path):
            source = tiled_xml.parse(path, self._files.text(path))
            self._external[path] = Tileset(source, self._properties, self.raw.projection)
        else:
            self.raw.missing.append(str(path))
            self._external[path] = Tile(size=self._cell, missing=str(path))
        return self._external[path]

    def _tile(self, tilesets: _Tilesets, number: int) -> Tile:
        index = bisect_right(tilesets, number & TILE_ID, key=lambda pair: pair[0]) - 1
        if index < 0:
            return Tile(size=self._cell)
        first, tileset = tilesets[index]
        return tileset if isinstance(tileset, Tile) else tileset.tile((number & TILE_ID) - first)

    def _read_layers(self, owner: Record, group: MapLayer | None) -> None:
        in_xml = owner.has(LINE)
        for source in owner.records("layers", []) if group or in_xml else owner.records("layers"):
            kind = source.choice("type", _LAYER_TYPES)
            x, y = group.offset if group else self._origin
            shift = source.number("offsetx", 0), source.number("offsety", 0)
            dx, dy = self.raw.projection.to_ground(shift)
            scrolls = source.number("parallaxx", 1), source.number("parallaxy", 1)
            layer = MapLayer(
                source.text("name", ""),
                type=source.text("class", ""),
                properties=self._properties.of(source, "layer"),
                group=group,
                offset=(x + dx, y + dy),
                map_number=len(self._boxes),
                parallax=scrolls != (1, 1) or bool(group and group.parallax),
            )
            self.raw.add_layer(source, layer)
            if kind == "group":
                self._read_layers(source, layer)
            elif kind == "tilelayer":
                self._read_grid(source, layer)
            elif kind == "objectgroup":
                count = len(self.raw.objects) + len(source.items("objects", []))
                source.within("objects", count, limits.OBJECTS)
                for each in source.records("objects", []):
                    self.raw.objects.append(self._read_object(each, layer))

    def _read_grid(self, source: Record, layer: MapLayer) -> None:
        if source.has("chunks"):
            blocks = [(c, c.whole("x"), c.whole("y")) for c in source.records("chunks")]
        else:  # An empty layer of an infinite map has no chunks, and no data either.
            data = source.get("data")
            blocks = [] if self._infinite and not str(data).strip() else [(source, 0, 0)]
        if not blocks:
            return
        boxes = [
            (x, y, x + block.whole("width", least=1), y + block.whole("height", least=1))
            for block, x, y in blocks
        ]
        left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
        cols, rows = max(box[2] for box in boxes) - left, max(box[3] for box in boxes) - top
        stored = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in boxes)
        self.raw.reserve(source, max(cols * rows, stored))
        if len(blocks) == 1:
            numbers = read_numbers(source, blocks[0][0], stored)
        else:
            numbers = array("I", [0]) * (cols * rows)
            for (block, _, _), (x0, y0, x1, y1) in zip(blocks, boxes, strict=True):
                width = x1 - x0
                chunk = read_numbers(source, block, width * (y1 - y0))
                for row in range(y1 - y0):
                    start = (y0 - top + row) * cols + x0 - left
                    numbers[start : start + width] = chunk[row * width : (row + 1) * width]
        origin = layer.offset[0] + left * self._cell[0], layer.offset[1] + top * self._cell[1]
        grid = Grid(layer, origin, self._cell, cols, numbers)
        source.within("different tiles", len(grid.used), limits.OBJECTS)
        grid.tiles = {n: self._tile(self._tilesets, n) for n in grid.used if n & TILE_ID}
        self.raw.grids.append(grid)

    def _read_object(self, source: Record, layer: MapLayer) -> MapObject:
        whole = self._resolve(source, self._tilesets, ())
        source, tile = whole.source, whole.tile
        geometry = ObjectGeometry(source, layer.offset, self.raw.projection, tile, whole.number)
        kind = class_of(source) or (tile.name if tile else "")
        properties = self._properties.defaults("object", kind)
        if tile:
            given = {k: v for k, v in tile.properties.items() if k not in tile.inherited}
            properties = {**tile.properties, **properties, **given}
        properties |= whole.properties
        self._points += len(properties) + sum(len(shape.points) for shape in geometry.shapes)
        source.within("points and properties", self._points, limits.ALL_POINTS)
        return MapObject(
            layer=layer,
            name=source.text("name", ""),
            type=kind,
            properties=properties,
            tile=tile,
            numbers=(whole.number,) if tile else (),
            id=source.whole("id", 0),
            center=geometry.center,
            size=geometry.size,
            line=geometry.line,
            shapes=geometry.shapes,
        )

    def _resolve(
        self, source: Record, tilesets: _Tilesets, trail: tuple[Path, ...]
    ) -> _ResolvedObject:
        properties = self._properties.own(source)
        number = source.whole("gid", 0, least=-(2**31), most=LARGEST_NUMBER) & LARGEST_NUMBER
        tile = self._tile(tilesets, number) if number & TILE_ID else None
        if not source.has("template"):
            return _ResolvedObject(source, properties, tile, number)
        base = self._template(source, trail)
        merged = Record({**base.source.data, **source.data}, source.path, source.key)
        properties = {**base.properties, **properties}
        return _ResolvedObject(merged, properties, tile or base.tile, number or base.number)

    def _template(self, user: Record, trail: tuple[Path, ...]) -> _ResolvedObject:
        key = user.path, user.text("template")
        if key not in self._templates:
            path = beside(*key)
            if not os.path.isfile(path):
                raise user.error(
                    f"the template {path} is missing. Put it back, or turn on "
                    "'Detach templates' in Tiled's export options."
                )
            if path.resolve() in trail:
                raise user.error(f"the template {key[1]!r} leads back to itself.")
            user.within("templates within templates", len(trail) + 1, limits.NESTING)
            source = tiled_xml.parse(path, self._files.text(path))
            sets = self._read_tilesets([source.record("tileset")] if source.has("tileset") else [])
            inner = source.record("object")
            self._templates[key] = self._resolve(inner, sets, (*trail, path.resolve()))
        return self._templates[key]


def _used_box(declared: Box, cell: Point, grids: list[Grid], objects: list[MapObject]) -> Box:
    """An infinite map ends where its chunks and objects do, whatever size it declares."""
    width, height = cell
    points = [obj.center for obj in objects]
    points += [point for obj in objects if obj.line for point in obj.line.points]
    for grid in grids:
        x, y = grid.origin
        points += [(x, y), (x + grid.cols * width, y + grid.rows * height)]
    if not grids:
        points += polygon.corners(declared)
        points += [p for obj in objects for shape in obj.shapes for p in shape.points]
    x0, y0, x1, y1 = polygon.bounds(points)
    left, top = floor(x0 / width), floor(y0 / height)
    right, bottom = max(ceil(x1 / width), left + 1), max(ceil(y1 / height), top + 1)
    return left * width, top * height, right * width, bottom * height
