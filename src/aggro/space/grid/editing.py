"""Painting shapes into a level's cells, and carving them out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import floor

from aggro.base import polygon
from aggro.base.polygon import Box, Point
from aggro.space.grid.cells import Cells
from aggro.space.grid.piece import Piece


def make_room(cells: Cells, boxes: Sequence[Box]) -> None:
    """Grow the grid once for many shapes, or refuse them before any is painted."""
    if boxes:
        x0s, y0s, x1s, y1s = zip(*boxes, strict=True)
        cols, rows = _span(cells, min(x0s), max(x1s)), _span(cells, min(y0s), max(y1s))
        # A shape with no thickness on the far boundary belongs to the next cell.
        last_col = max(cols[-1], _span(cells, max(x0s), max(x0s))[0])
        last_row = max(rows[-1], _span(cells, max(y0s), max(y0s))[0])
        cells.grow(cols[0], rows[0], last_col, last_row)


def fill_cells(cells: Cells, places: Iterable[tuple[int, int]], layers: int) -> None:
    """Fill whole cells, for which there must be room already."""
    for col, row in places:
        _fill(cells, cells.index(col, row), layers)


def paint_box(cells: Cells, box: Box, layers: int) -> None:
    make_room(cells, [box])
    x0, y0, x1, y1 = box
    skin = cells.skin
    outline = list(dict.fromkeys(polygon.corners(box)))
    for index, square in _squares(cells, box):
        left, low, right, high = square
        if x0 - skin <= left and y0 - skin <= low and x1 + skin >= right and y1 + skin >= high:
            _fill(cells, index, layers)
        elif not layers & ~cells.full[index]:
            continue
        elif len(outline) < 4:
            _paint_part(cells, index, square, outline, layers)
        else:
            part = max(x0, left), max(y0, low), min(x1, right), min(y1, high)
            if part[0] < part[2] and part[1] < part[3]:
                _keep_part(cells, index, polygon.corners(part), layers, solid=True)


def paint_convex(cells: Cells, points: Sequence[Point], layers: int) -> None:
    """Paint a convex polygon, or a segment given as two points."""
    x0, y0, x1, y1 = polygon.bounds(points)
    make_room(cells, [(x0, y0, x1, y1)])
    for col in _span(cells, x0, x1):
        left, right = col * cells.tile - cells.skin, (col + 1) * cells.tile + cells.skin
        _, low, _, high = polygon.bounds(polygon.within(points, (left, y0, right, y1)) or points)
        for row in _span(cells, low, high):
            if (index := cells.index(col, row)) >= 0:
                _paint_part(cells, index, _square(cells, col, row), points, layers)


def carve(cells: Cells, box: Box, mask: int) -> None:
    """Take these layers out of a box, leaving whatever is around it."""
    x0, y0, x1, y1 = box
    margin = 2 * cells.skin  # A segment on the box's far side is stored in the next cell.
    for index, square in _squares(cells, (x0, y0, x1 + margin, y1 + margin)):
        if not cells.any[index] & mask:
            continue
        full, pieces = cells.full[index], cells.pieces.get(index, [])
        if full & mask and _cuts(cells, box, square):
            pieces = [*pieces, Piece(polygon.corners(square), full & mask)]
            full &= ~mask
        cells.store(index, full, [left for p in pieces for left in _carved(cells, p, box, mask)])


def _carved(cells: Cells, piece: Piece, box: Box, mask: int) -> Iterator[Piece]:
    solid = len(piece.points) > 2
    extent = (piece.x0, piece.y0, piece.x1, piece.y1)
    if not piece.layers & mask or (solid and not _cuts(cells, box, extent)):
        yield piece
        return
    if piece.layers & ~mask:
        yield Piece(piece.points, piece.layers & ~mask)
    for part in polygon.without(piece.points, box):
        if not _is_sliver(cells, part, solid):
            yield Piece(part, piece.layers & mask)


def _paint_part(
    cells: Cells, index: int, square: Box, points: Sequence[Point], layers: int
) -> None:
    part = polygon.within(points, _widened(square, cells.skin) if len(points) < 3 else square)
    _keep_part(cells, index, part, layers, solid=len(points) > 2)


def _keep_part(cells: Cells, index: int, part: Sequence[Point], layers: int, solid: bool) -> None:
    if _is_sliver(cells, part, solid):
        return
    if polygon.area(part) >= cells.tile * (cells.tile - cells.skin):
        _fill(cells, index, layers)
        return
    pieces = cells.pieces.get(index, [])
    there = any(old.layers == layers and old.points == tuple(part) for old in pieces)
    if layers & ~cells.full[index] and not there:
        cells.store(index, cells.full[index], [*pieces, Piece(part, layers)])


def _fill(cells: Cells, index: int, layers: int) -> None:
    full = cells.full[index] | layers
    pieces = cells.pieces.get(index)
    cells.store(index, full, [p for p in pieces if p.layers & ~full] if pieces else [])


def _is_sliver(cells: Cells, part: Sequence[Point], solid: bool) -> bool:
    """Whether a cut left only a scrap made by rounding."""
    if len(part) < 2:
        return True
    x0, y0, x1, y1 = polygon.bounds(part)
    length = max(x1 - x0, y1 - y0)
    return length <= 4 * cells.skin or (solid and polygon.area(part) <= length * cells.skin * 1e-2)


def _span(cells: Cells, low: float, high: float) -> range:
    """The cells that an interval enters. There is always one."""
    first = floor((low + cells.skin) / cells.tile)
    return range(first, max(first, floor((high - cells.skin) / cells.tile)) + 1)


def _squares(cells: Cells, box: Box) -> Iterator[tuple[int, Box]]:
    cols, rows = _span(cells, box[0], box[2]), _span(cells, box[1], box[3])
    for row in range(max(rows.start, cells.row0), min(rows.stop, cells.row0 + cells.rows)):
        for col in range(max(cols.start, cells.col0), min(cols.stop, cells.col0 + cells.cols)):
            yield cells.index(col, row), _square(cells, col, row)


def _square(cells: Cells, col: int, row: int) -> Box:
    return col * cells.tile, row * cells.tile, (col + 1) * cells.tile, (row + 1) * cells.tile


def _widened(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _cuts(cells: Cells, box: Box, other: Box) -> bool:
    x0, y0, x1, y1 = _widened(box, -cells.skin)
    return x0 < other[2] and x1 > other[0] and y0 < other[3] and y1 > other[1]
