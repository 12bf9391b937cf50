"""Reading one level of an LDtk project."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base import polygon
from aggro.base.errors import show, suggest
from aggro.base.polygon import Point
from aggro.formats import limits
from aggro.formats.files import MapFiles, beside
from aggro.formats.maps.raw_map import (
    Grid,
    Location,
    MapLayer,
    MapObject,
    RawMap,
    Reference,
    Shape,
    Tile,
)
from aggro.formats.maps.tiled_data import as_numbers, check_count
from aggro.formats.records import Record, parse_json, parse_value

_LAYER_TYPES = ("intgrid", "entities", "tiles", "autolayer")
_PICTURE = 1 << 27  # The number given to every tile of art. No IntGrid value is this large.


def is_ldtk(source: Record) -> bool:
    return any(key in source.data for key in ("jsonVersion", "defs", "layerInstances", "levels"))


def read_ldtk(project: Record, files: MapFiles, wanted: str | int | None) -> RawMap:
    if "layerInstances" in project.data:  # One level's own file, whose names are in the project.
        level, folder = project, project.path.absolute().parent
        path = beside(folder, f"{folder.name}.ldtk")
        if not path.is_file():
            raise level.error(f"this is one level, and its project {path} is missing.")
        project = parse_json(path, files.text(path))
    else:
        level = _choose(project, wanted)
    if not level.has("layerInstances") and level.has("externalRelPath"):
        path = beside(project.path, level.text("externalRelPath"))
        level = parse_json(path, files.text(path))
    return _LdtkReader(project, level).raw


def _choose(project: Record, wanted: str | int | None) -> Record:
    levels = [("", level) for level in project.records("levels", [])]
    for world in project.records("worlds", []):
        levels += [(world.text("identifier", ""), level) for level in world.records("levels")]
    if not levels:
        raise project.error("this project has no levels.")
    names = [level.text("identifier") for _, level in levels]
    for name, (world_name, level) in zip(names, levels, strict=True):
        known = name, f"{world_name}/{name}", level.text("iid", name)
        if wanted is None or str(wanted).casefold() in map(str.casefold, known):
            return level
    index = parse_value(wanted)
    if isinstance(index, int) and 0 <= index < len(levels):
        return levels[index][1]
    raise project.error(
        f"there is no level {show(wanted)}. {suggest(wanted, names)} "
        f"A number from 0 to {len(levels) - 1} works too."
    )


class _LdtkReader:
    def __init__(self, project: Record, level: Record) -> None:
        definitions = project.record("defs", {})
        self._values = {d.whole("uid"): _values(d) for d in definitions.records("layers", [])}
        self._entities = {d.text("identifier"): d for d in definitions.records("entities", [])}
        tile = project.whole("defaultGridSize", 16, least=1)
        width, height = level.whole("pxWid", least=1), level.whole("pxHei", least=1)
        sources = list(level.records("layerInstances"))
        # A project that never changed the default grid may not use it in any layer.
        sizes = [source.whole("__gridSize", least=1) for source in sources]
        tile = tile if tile in sizes or not sizes else max(sizes, key=sizes.count)
        self.raw = RawMap(project.path, tile, (0.0, 0.0, width, height), height)
        self.raw.properties = _fields(level, (0.0, 0.0), tile)
        self.raw.declared.update(self._entities)
        for values in self._values.values():
            self.raw.declared.update(map(str, values), (each.name for each in values.values()))
        for source, size in zip(sources, sizes, strict=True):
            self._read_layer(source, size)
        self.raw.check_size(level)

    def _read_layer(self, source: Record, size: int) -> None:
        kind = source.choice("__type", _LAYER_TYPES)
        x, y = (
            source.number(f"__pxTotalOffset{axis}", source.get(f"pxOffset{axis}", 0))
            for axis in "XY"
        )
        layer = MapLayer(source.text("__identifier"), offset=(x, y), holds_values=kind == "intgrid")
        self.raw.add_layer(source, layer)
        if kind == "entities":
            count = len(self.raw.objects) + len(source.items("entityInstances"))
            source.within("entities", count, limits.OBJECTS)
            entities = source.records("entityInstances")
            self.raw.objects += [self._read_object(entity, layer, size) for entity in entities]
            return
        cols, rows = source.whole("__cWid", least=1), source.whole("__cHei", least=1)
        self.raw.reserve(source, cols * rows)
        if layer.holds_values:
            grid = Grid(layer, (x, y), (size, size), cols, _int_grid(source, cols * rows))
            source.within("different values", len(grid.used), limits.OBJECTS)
            values = self._values.get(source.whole("layerDefUid", -1), {})
            grid.tiles = {number: values.get(number) or Tile() for number in grid.used if number}
        else:
            numbers = _pictures(source, cols, rows, size)
            grid = Grid(layer, (x, y), (size, size), cols, numbers)
            grid.tiles = {number: Tile() for number in grid.used if number}
        self.raw.grids.append(grid)

    def _read_object(self, source: Record, layer: MapLayer, grid: int) -> MapObject:
        name = source.text("__identifier")
        kind = self._entities.get(name) or source.child("definition", {})
        width, height = (source.number(key, kind.get(key, grid)) for key in ("width", "height"))
        pivot = source.pair("__pivot", [kind.get("pivotX", 0), kind.get("pivotY", 0)])
        x, y = source.pair("px") if not source.has("x") else (source.number(k) for k in "xy")
        left, top = x + layer.offset[0] - pivot[0] * width, y + layer.offset[1] - pivot[1] * height
        outline = Shape(tuple(polygon.corners((left, top, left + width, top + height))))
        return MapObject(
            layer=layer,
            name=name,
            type=name,
            properties=_fields(source, layer.offset, grid),
            id=source.text("iid", ""),
            center=(left + width / 2, top + height / 2),
            size=(abs(width), abs(height)),
            shapes=(outline,) if width and height else (),
            tags=tuple(tag for tag in source.items("__tags", []) if isinstance(tag, str)),
        )


def _values(definition: Record) -> dict[int, Tile]:
    """An IntGrid's values. Old projects number them by their order."""
    groups = {
        group.text("uid"): group.text("identifier", "")
        for group in definition.records("intGridValuesGroups", [])
    }
    values = {}
    for index, each in enumerate(definition.records("intGridValues", []), 1):
        group = groups.get(each.text("groupUid", ""))
        values[each.whole("value", index)] = Tile(
            each.text("identifier", ""), {group: True} if group else {}
        )
    return values


def _int_grid(source: Record, count: int) -> array[int]:
    if source.has("intGridCsv") or not source.has("intGrid"):
        numbers = as_numbers(source, source.items("intGridCsv"))
        check_count(source, len(numbers), count)
        return numbers
    numbers = array("I", [0]) * count
    for cell in source.records("intGrid"):  # Before 0.8: only the filled cells, counted from 0.
        numbers[cell.whole("coordId", least=0, most=count - 1)] = cell.whole("v", least=-1) + 1
    return numbers


def _pictures(source: Record, cols: int, rows: int, size: int) -> array[int]:
    """Mark the cells in which a layer of art has a tile."""
    numbers = array("I", [0]) * (cols * rows)
    for key in ("gridTiles", "autoLayerTiles"):
        for tile in source.records(key, []):
            x, y = tile.pair("px", [-1, -1])
            if 0 <= x < cols * size and 0 <= y < rows * size:
                numbers[int(y) // size * cols + int(x) // size] = _PICTURE
    return numbers


def _fields(owner: Record, offset: Point, grid: int) -> dict[str, Any]:
    fields = {}
    for source in owner.records("fieldInstances", []):
        value = source.get("__value", None)
        fields[source.text("__identifier")] = (
            [_field(source, each, offset, grid) for each in value]
            if isinstance(value, list)
            else _field(source, value, offset, grid)
        )
    return fields


def _field(source: Record, value: Any, offset: Point, grid: int) -> Any:
    if isinstance(value, list):
        raise source.error("a field can't hold a list of lists.")
    if isinstance(value, float) and value.is_integer() and "Int" in source.text("__type", ""):
        return int(value)
    if not isinstance(value, dict):
        return parse_value(value)
    parts = source.child("__value", value)
    if parts.has("entityIid"):
        return Reference(parts.text("entityIid"))
    if parts.has("cx"):
        col, row = parts.number("cx"), parts.number("cy")
        return Location((offset[0] + (col + 0.5) * grid, offset[1] + (row + 0.5) * grid))
    return {key: each for key, each in value.items() if not isinstance(each, list | dict)}
