"""Painting a map's parts into a level."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from aggro.base import polygon
from aggro.base.polygon import Box, Point
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.footprint import span
from aggro.formats.maps.raw_map import TILE_ID, Grid, MapObject, MapPart, RawMap, Shape, TileGroup
from aggro.level.rows import fill_row
from aggro.space.grid import editing
from aggro.space.grid.cells import Cells
from aggro.space.grid.piece import Piece

_MARGIN = 4  # How many tiles of terrain are kept beyond the map's edges.
_SNAP = 1 / 32  # A shape that overhangs its cell by at most this share is trimmed to it.
_Convex = Sequence[Point]
_Stamps = dict[int, tuple[list[_Convex], int]]  # For each tile number, its parts and their layers.


class Painter:
    """It works in the file's pixels with the game's y axis, and scales a shape as it stores it."""

    def __init__(self, raw: RawMap, cells: Cells, coordinates: Coordinates) -> None:
        self._raw, self._cells, self._coordinates = raw, cells, coordinates
        self._y_up, self._work = coordinates.y_up, 0
        edges = self._box(raw.edges)
        cells.set_edges(self._scaled(edges))
        margin = _MARGIN * raw.tile
        self._window = edges[0] - margin, edges[1] - margin, edges[2] + margin, edges[3] + margin

    def _box(self, box: Box) -> Box:
        return polygon.bounds(
            [self._coordinates.flipped(box[:2]), self._coordinates.flipped(box[2:])]
        )

    def _scaled(self, box: Box) -> Box:
        return (*self._coordinates.scaled(box[:2]), *self._coordinates.scaled(box[2:]))

    def paint(self, layers: Mapping[MapPart, int]) -> None:
        whole: dict[Grid, dict[int, int]] = {}
        shaped: dict[Grid, _Stamps] = {}
        loose: list[tuple[_Convex, int]] = []
        for part, bits in layers.items():
            if isinstance(part, MapObject):
                loose += [(convex, bits) for shape in part.shapes for convex in self._cut(shape)]
            elif isinstance(part, TileGroup):
                for number, parts in self._outlines(part):
                    if parts is None:
                        whole.setdefault(part.grid, {})[number] = bits
                    else:
                        shaped.setdefault(part.grid, {})[number] = parts, bits
                        self._spend(part.grid.counts[number] * sum(map(self._cost, parts)))
        for convex, _ in loose:
            cols, rows = span(self._raw, polygon.bounds(convex))
            self._spend(1 + (len(cols) * len(rows) if len(convex) > 2 else len(cols) + len(rows)))
        # Whole cells go first, so that no piece is kept where one would hide it.
        for grid, codes in whole.items():
            self._fill(grid, grid.translate(codes))
        for grid, stamps in shaped.items():
            loose += self._stamp(grid, stamps)
        self._paint_shapes(loose)

    def _outlines(self, part: TileGroup) -> list[tuple[int, list[_Convex] | None]]:
        """Pair each of a group's numbers with its convex parts. Each flip is cut up only once."""
        turns = {number & ~TILE_ID: number for number in part.numbers}
        cut = {turn: self._tile_parts(part.grid, number) for turn, number in turns.items()}
        return [(number, cut[number & ~TILE_ID]) for number in part.numbers]

    def _stamp(self, grid: Grid, stamps: _Stamps) -> list[tuple[_Convex, int]]:
        """Store the tile shapes that fit in one cell. Returns the rest, to be painted as shapes."""
        cells, tile, loose = self._cells, self._raw.tile, list[tuple[_Convex, int]]()
        aligned, scaled = self._aligned_box(grid) is not None, self._coordinates.scaled
        ready = {n for n, (parts, _) in stamps.items() if aligned and _fit_cell(parts, tile)}
        for (left, top), number in grid.places(stamps):
            parts, bits = stamps[number]
            if number not in ready:
                loose += [([(left + x, top + y) for x, y in convex], bits) for convex in parts]
                continue
            base, down = (self._raw.height - top, -1.0) if self._y_up else (top, 1.0)
            index = cells.index(round(left / tile), round(base / tile) - self._y_up)
            if bits & ~cells.full[index]:
                outlines = ([scaled((left + x, base + down * y)) for x, y in c] for c in parts)
                pieces = [Piece(outline, bits) for outline in outlines]
                cells.store(index, cells.full[index], cells.pieces.get(index, []) + pieces)
        return loose

    def _spend(self, cells: int) -> None:
        """Count work against the limit on collision shapes, before it is done."""
        self._work += cells
        self._raw.check_shapes(self._work)

    def _cost(self, convex: _Convex) -> int:
        x0, y0, x1, y1 = polygon.bounds(convex)
        return int(max((x1 - x0) / self._raw.tile, 1) * max((y1 - y0) / self._raw.tile, 1))

    def _cut(self, shape: Shape) -> list[_Convex]:
        """A shape as convex parts and segments."""
        self._spend(len(shape.points) ** 2 // 64)
        if not shape.closed:
            return [(a, b) for a, b in pairwise(shape.points) if a != b]
        return [shape.points] if _is_box(shape.points) else [*polygon.convex_parts(shape.points)]

    def _tile_parts(self, grid: Grid, number: int) -> list[_Convex] | None:
        """A tile's shapes, from the top left of its cell, or None if it just fills the cell."""
        tile = grid.tiles[number]
        if not tile.shapes:
            return None
        projection, (width, height) = self._raw.projection, grid.cell
        # A picture of another size than the cell stands on the bottom left of the cell's box.
        foot = 0.0, height
        if projection.is_isometric:
            width *= projection.stretch
            foot = -width / 2, height
        box, parts = (width, height) if tile.fits_cell else tile.size, []
        for points, closed in tile.placed_shapes(number, foot, box):
            on_ground = tuple(map(projection.to_ground, points))
            parts += self._cut(Shape(_trimmed(on_ground, grid.cell), closed))
        fills = len(parts) == 1 and set(parts[0]) == set(polygon.corners((0, 0, *grid.cell)))
        return None if fills else parts

    def _aligned_box(self, grid: Grid) -> Box | None:
        """If a grid's cells line up with the level's, make room for it and return its box."""
        (x, y), tile = grid.origin, self._raw.tile
        box = self._box((x, y, x + grid.cols * grid.cell[0], y + grid.rows * grid.cell[1]))
        if grid.cell != (tile, tile) or box[0] % tile or box[1] % tile or self._clipped(box) != box:
            return None
        editing.make_room(self._cells, [self._scaled(box)])
        return box

    def _fill(self, grid: Grid, coded: bytes) -> None:
        cells, tile, box = self._cells, self._raw.tile, self._aligned_box(grid)
        if box is None:
            runs = list(grid.runs(coded))
            self._spend(sum(self._cost(polygon.corners(run)) for run, _ in runs))
            self._paint_shapes([(polygon.corners(run), bits) for run, bits in runs])
            return
        col, first = round(box[0] / tile), round(box[1] / tile)
        if grid.cols == cells.cols and not self._y_up:
            fill_row(cells, cells.index(col, first), coded)  # All rows can be copied at once.
            return
        for row in range(grid.rows):
            start = cells.index(col, first + (grid.rows - 1 - row if self._y_up else row))
            fill_row(cells, start, coded[row * grid.cols : (row + 1) * grid.cols])

    def _clipped(self, box: Box) -> Box:
        x0, y0, x1, y1 = self._window
        return max(box[0], x0), max(box[1], y0), min(box[2], x1), min(box[3], y1)

    def _paint_shapes(self, shapes: Sequence[tuple[_Convex, int]]) -> None:
        placed = []
        for convex, bits in shapes:
            points = [*map(self._coordinates.flipped, convex)] if self._y_up else convex
            box = polygon.bounds(points)
            if self._clipped(box) != box:
                points = polygon.within(points, self._window)
                box = polygon.bounds(points) if points else box
            if len(points) > 1:
                placed.append(([*map(self._coordinates.scaled, points)], self._scaled(box), bits))
        editing.make_room(self._cells, [box for _, box, _ in placed])
        for points, box, bits in placed:
            if _is_box(points):
                editing.paint_box(self._cells, box, bits)
            else:
                editing.paint_convex(self._cells, points, bits)


def _is_box(points: _Convex) -> bool:
    if len(points) != 4:
        return False
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = points
    along = ay == by and bx == cx and cy == dy and dx == ax
    return along or (ax == bx and by == cy and cx == dx and dy == ay)


def _trimmed(points: tuple[Point, ...], cell: Point) -> tuple[Point, ...]:
    """A tile's shape is drawn by eye. If it barely passes its cell, it was meant to end there."""
    (x0, y0, x1, y1), (width, height) = polygon.bounds(points), cell
    if not 0 < max(-x0 / width, -y0 / height, x1 / width - 1, y1 / height - 1) <= _SNAP:
        return points
    return tuple((min(max(x, 0.0), width), min(max(y, 0.0), height)) for x, y in points)


def _fit_cell(parts: Sequence[_Convex], tile: float) -> bool:
    """Whether each part lies in one cell, and is neither a line, a sliver nor the whole cell."""
    return all(
        min(box := polygon.bounds(convex)) >= 0
        and max(box) <= tile
        and 1e-6 < polygon.area(convex) / (tile * tile) < 1 - 1e-6
        for convex in parts
    )
