"""A map as its editor saved it, before anything in it has a meaning. Every reader makes one.

Lengths are the file's pixels, and y points down.
"""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from aggro.base.errors import FileError
from aggro.base.polygon import Box, Point
from aggro.formats import limits
from aggro.formats.maps.projection import FLAT, Projection
from aggro.formats.records import Record

# The top bits of a Tiled tile number say how the tile is flipped. The rest are its id.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_ID = (1 << 28) - 1

_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)


@dataclass(frozen=True)
class Reference:
    """A property that points at another object."""

    id: int | str


@dataclass(frozen=True)
class Location:
    """A property that holds a position on the map."""

    point: Point


class Shape(NamedTuple):
    """A polygon, or a line if it isn't closed."""

    points: tuple[Point, ...]
    closed: bool = True


@dataclass(eq=False, slots=True)
class Tile:
    """A tile as its tileset defines it. Shapes are measured from the top left of its image."""

    name: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    shapes: tuple[Shape, ...] = ()
    size: Point = (0.0, 0.0)
    offset: Point = (0.0, 0.0)
    anchor: Point = (0.0, 1.0)  # The point of its picture at which an object is placed.
    fits_cell: bool = False  # Whether it is stretched to the map's cells.
    keeps_aspect: bool = False  # Whether it is fitted into a box without being distorted.
    inherited: frozenset[str] = frozenset()  # Which of its properties are its class's defaults.
    missing: str = ""  # The name of its tileset's file, if that couldn't be found.

    def stretch(self, box: Point) -> Point:
        """How much its picture is scaled when it is drawn in a box of this size."""
        across, down = box[0] / self.size[0], box[1] / self.size[1]
        least = min(across, down)
        return (least, least) if self.keeps_aspect else (across, down)

    def placed_shapes(self, number: int, foot: Point, box: Point) -> Iterator[Shape]:
        """Yield its shapes, drawn in a box whose bottom left is ``foot``, with a number's flips."""
        across, down = self.stretch(box)
        spare = (box[0] - self.size[0] * across) / 2, (box[1] - self.size[1] * down) / 2
        width, height = box[::-1] if number & FLIP_DIAGONAL else box
        left, top = foot[0] + self.offset[0] * across, foot[1] + self.offset[1] * down - height
        for shape in self.shapes:
            points = []
            for point in shape.points:
                x, y = spare[0] + point[0] * across, spare[1] + point[1] * down
                x, y = (y, x) if number & FLIP_DIAGONAL else (x, y)
                x, y = width - x if number & FLIP_X else x, height - y if number & FLIP_Y else y
                points.append((left + x, top + y))
            yield Shape(tuple(points), shape.closed)


@dataclass(eq=False)
class MapLayer:
    name: str
    type: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    group: MapLayer | None = None
    offset: Point = (0.0, 0.0)  # It includes the offsets of its groups.
    parallax: bool = False
    holds_values: bool = False  # True if its cells are values, as in an IntGrid, not images.
    map_number: int = 0  # Which map of a world it is in. Ids and names hold only within a map.
    words: frozenset[str] | None = None  # The cache of `clues.layer_words`.

    @property
    def path(self) -> str:
        return f"{self.group.path}/{self.name}" if self.group else self.name

    def lineage(self) -> Iterator[MapLayer]:
        """This layer, and then the groups around it."""
        yield self
        if self.group:
            yield from self.group.lineage()


@dataclass(eq=False)
class Grid:
    """A layer of tile numbers, row by row. 0 is empty."""

    layer: MapLayer
    origin: Point
    cell: Point
    cols: int
    numbers: array[int]
    tiles: dict[int, Tile] = field(default_factory=dict)  # For each number in use.

    @property
    def rows(self) -> int:
        return len(self.numbers) // self.cols

    @cached_property
    def used(self) -> list[int]:
        """The numbers that appear, in order. It stops looking once there are far too many."""
        found: set[int] = set()
        for start in range(0, len(self.numbers), limits.OBJECTS):
            if len(found) <= limits.OBJECTS:
                found.update(self.numbers[start : start + limits.OBJECTS])
        return sorted(found)

    @cached_property
    def counts(self) -> Counter[int]:
        return Counter(self.numbers)

    def translate(self, codes: Mapping[int, int]) -> bytes:
        """Return one byte for each cell: what ``codes`` gives for its tile number, or else 0."""
        table = {number: codes.get(number, 0) for number in self.used}
        different = {code for number, code in table.items() if number}
        if len(different) != 1:
            return bytes(map(table.__getitem__, self.numbers))
        # Most layers have one role, and for them all that matters is which cells aren't empty.
        if 0 not in table:
            return bytes(different) * len(self.numbers)
        raw, size, filled = self.numbers.tobytes(), self.numbers.itemsize, 0
        for start in range(size):
            filled |= int.from_bytes(raw[start::size])
        return filled.to_bytes(len(self.numbers)).translate(b"\0" + bytes(different) * 255)

    def places(self, numbers: Collection[int]) -> Iterator[tuple[Point, int]]:
        """The top left of each cell that holds one of these numbers, with the number."""
        present, index = self.translate(dict.fromkeys(numbers, 1)), -1
        while (index := present.find(1, index + 1)) >= 0:
            row, col = divmod(index, self.cols)
            x, y = self.origin[0] + col * self.cell[0], self.origin[1] + row * self.cell[1]
            yield (x, y), self.numbers[index]

    def runs(self, coded: bytes) -> Iterator[tuple[Box, int]]:
        """Yield the box and code of each horizontal run of equal, nonzero bytes in ``coded``."""
        (x, y), (width, height) = self.origin, self.cell
        for row in range(self.rows):
            top, bottom = y + row * height, y + (row + 1) * height
            for run in _RUN.finditer(coded[row * self.cols : (row + 1) * self.cols]):
                yield (x + run.start() * width, top, x + run.end() * width, bottom), run[1][0]


@dataclass(eq=False, kw_only=True)
class MapPart:
    """An object or a group of tiles: whatever can be given a role, such as solid or player."""

    layer: MapLayer
    name: str = ""
    type: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    tile: Tile | None = None
    numbers: tuple[int, ...] = ()  # The tile numbers that it stands for.
    words: frozenset[str] | None = None  # The cache of `clues.own_words`.


@dataclass(eq=False, kw_only=True)
class TileGroup(MapPart):
    """All the cells of one layer that hold the same kind of tile."""

    grid: Grid

    @property
    def count(self) -> int:
        return sum(self.grid.counts[number] for number in self.numbers)


@dataclass(eq=False, kw_only=True)
class MapObject(MapPart):
    """A Tiled object or an LDtk entity."""

    id: int | str
    center: Point
    size: Point = (0.0, 0.0)
    line: Shape | None = None  # Its points, if it was drawn point by point.
    shapes: tuple[Shape, ...] = ()  # What it would block. A point has none.
    tags: tuple[str, ...] = ()

    @property
    def start(self) -> Point:
        """Where it stands as a character. The middle of a line may be in a wall."""
        return self.line.points[0] if self.line else self.center


_Part = TypeVar("_Part", bound=MapPart)


def count_of(parts: Iterable[MapPart]) -> int:
    """How many tiles and objects these are."""
    return sum(part.count if isinstance(part, TileGroup) else 1 for part in parts)


def by_layer(parts: Iterable[_Part]) -> dict[MapLayer, list[_Part]]:
    groups: dict[MapLayer, list[_Part]] = {}
    for part in parts:
        groups.setdefault(part.layer, []).append(part)
    return groups


@dataclass(eq=False)
class RawMap:
    path: Path
    tile: float
    edges: Box
    height: float  # Where the map's bottom is: y is measured from here when it points up.
    properties: Mapping[str, Any] = field(default_factory=dict)
    layers: list[MapLayer] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # Tilesets that couldn't be found.
    declared: set[str] = field(default_factory=set)  # Names the file knows, perhaps unused here.
    projection: Projection = FLAT
    # Where an isometric map's picture shows the ground's origin, and where that picture ends.
    screen_corner: Point = (0.0, 0.0)
    screen_height: float = 0.0
    _tiles: int = 0

    @property
    def cols(self) -> int:
        return ceil((self.edges[2] - self.edges[0]) / self.tile)

    @property
    def rows(self) -> int:
        return ceil((self.edges[3] - self.edges[1]) / self.tile)

    @cached_property
    def _by_id(self) -> dict[tuple[int, int | str], MapObject]:
        return {(obj.layer.map_number, obj.id): obj for obj in self.objects if obj.id}

    def object_with_id(self, wanted: int | str, asker: MapObject) -> MapObject | None:
        return self._by_id.get((asker.layer.map_number, wanted))

    def check_size(self, source: Record) -> None:
        source.within("cells", self.cols * self.rows, limits.CELLS)
        area = self.cols * self.rows * len(self.layers)
        source.within("cells under all its layers of any kind", area, limits.LAYER_CELLS)
        source.as_number("the map's size in pixels", max(map(abs, self.edges)))

    def check_shapes(self, cells: int) -> None:
        if cells > limits.SHAPE_CELLS:
            raise FileError(
                f"{self.path}: its collision shapes cross more than the limit of "
                f"{limits.SHAPE_CELLS:,} cells. Use whole tiles for large areas, or larger tiles."
            )

    def add_layer(self, source: Record, layer: MapLayer) -> None:
        source.within("layers", len(self.layers) + 1, limits.LAYERS)
        self.layers.append(layer)

    def reserve(self, source: Record, cells: int) -> None:
        """Count a layer's cells against the limits, before they are read."""
        self._tiles += cells
        source.within("cells", cells, limits.CELLS)
        source.within("tiles in all layers", self._tiles, limits.TILES)

    def parts(self, apart: Collection[int] = ()) -> list[MapPart]:
        """List every tile group and object. Each tile id in ``apart`` gets a group of its own."""
        parts: list[MapPart] = []
        for grid in self.grids:
            groups: dict[tuple[Tile, int], list[int]] = {}
            for number, tile in grid.tiles.items():
                key = tile, number & TILE_ID if number & TILE_ID in apart else 0
                groups.setdefault(key, []).append(number)
            parts += [
                TileGroup(
                    layer=grid.layer,
                    name=tile.name,
                    properties=tile.properties,
                    tile=tile,
                    numbers=tuple(numbers),
                    grid=grid,
                )
                for (tile, _), numbers in groups.items()
            ]
        return [*parts, *self.objects]
