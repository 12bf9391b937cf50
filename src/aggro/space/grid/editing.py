"""Painting shapes into a level's cells, and carving them out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from aggro.base import polygon
from aggro.base.numeric import floor
from aggro.base.polygon import Box, Point, area, bounds, clip, within
from aggro.space.grid.cells import Cells
from aggro.space.grid.piece import Piece

_ROUNDING = 2.0**-21  # A few times the share of itself by which a 32-bit float can be off.


def make_room(cells: Cells, boxes: Sequence[Box]) -> None:
    """Grow the grid once for many shapes, or refuse them before any is painted."""
    if boxes:
        x0s, y0s, x1s, y1s = zip(*[_snapped(cells, box) for box in boxes], strict=True)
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
    x0, y0, x1, y1 = box = _snapped(cells, box)
    skin = cells.skin
    outline = list(dict.fromkeys(polygon.corners(box)))
    for index, square in _squares(cells, box):
        left, low, right, high = square
        if x0 - skin <= left and y0 - skin <= low and x1 + skin >= right and y1 + skin >= high:
            _fill(cells, index, layers)
        elif not layers & ~cells.full[index]:
            continue
        elif len(outline) < 4:
            _keep_part(cells, index, within(outline, _widened(square, skin)), layers, False)
        else:
            part = max(x0, left), max(y0, low), min(x1, right), min(y1, high)
            if part[0] < part[2] and part[1] < part[3]:
                _keep_part(cells, index, polygon.corners(part), layers, True)


def paint_convex(cells: Cells, points: Sequence[Point], layers: int) -> None:
    """Paint a convex polygon, or a segment given as two points."""
    x0, y0, x1, y1 = bounds(points)
    across, down = max(-x0, x1), max(-y0, y1)
    outline = []
    for x, y in points:
        outline.append((_on_grid(cells, x, across), _on_grid(cells, y, down)))
    outline, solid = list(dict.fromkeys(outline)), len(points) > 2
    x0, y0, x1, y1 = bounds(outline)
    cells.grow(_first(cells, x0), _first(cells, y0), _last(cells, x0, x1), _last(cells, y0, y1))
    tile, margin = cells.tile, 0.0 if solid else cells.skin
    for col in range(_first(cells, x0), _last(cells, x0, x1) + 1):
        column = within(outline, (col * tile - margin, y0, (col + 1) * tile + margin, y1))
        _, low, _, high = bounds(column or outline)
        for row in range(_first(cells, low), _last(cells, low, high) + 1):
            index = cells.index(col, row)
            if index >= 0 and layers & ~cells.full[index]:
                part = column if low >= row * tile else clip(column, 1, row * tile - margin, 1)
                if high > (row + 1) * tile:
                    part = clip(part, 1, (row + 1) * tile + margin, -1)
                _keep_part(cells, index, part, layers, solid)


def _snapped(cells: Cells, box: Box) -> Box:
    x0, y0, x1, y1 = box
    across, down = max(-x0, x1), max(-y0, y1)
    return (
        _on_grid(cells, x0, across), _on_grid(cells, y0, down),
        _on_grid(cells, x1, across), _on_grid(cells, y1, down),
    )  # fmt: skip


def _on_grid(cells: Cells, value: float, scale: float) -> float:
    """The grid line that a value misses only by an engine's rounding, or else the value.

    ``scale`` is the size of the numbers that it was worked out from.
    """
    line = floor(value / cells.tile + 0.5) * cells.tile
    is_near = abs(value - line) <= min(_ROUNDING * max(scale, cells.tile), 0.01 * cells.tile)
    return line if is_near else value


def carve(cells: Cells, box: Box, mask: int) -> None:
    """Take these layers out of a box, leaving whatever is around it."""
    x0, y0, x1, y1 = box = _snapped(cells, box)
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


def _keep_part(cells: Cells, index: int, part: list[Point], layers: int, solid: bool) -> None:
    if not layers & ~cells.full[index] or _is_sliver(cells, part, solid):
        return
    if area(part) >= cells.tile * (cells.tile - cells.skin):
        _fill(cells, index, layers)
        return
    pieces = cells.pieces.get(index) or []
    x0, y0, x1, y1 = bounds(part)
    for old in pieces:
        is_around = old.x0 <= x0 and old.y0 <= y0 and old.x1 >= x1 and old.y1 >= y1
        if is_around and old.layers == layers:
            is_alike = old.x0 == x0 and old.y0 == y0 and old.x1 == x1 and old.y1 == y1
            if old.contains(part) or (is_alike and old.points == tuple(part)):
                return
    cells.store(index, cells.full[index], [*pieces, Piece(part, layers)])


def _fill(cells: Cells, index: int, layers: int) -> None:
    full = cells.full[index] | layers
    pieces = cells.pieces.get(index)
    cells.store(index, full, [p for p in pieces if p.layers & ~full] if pieces else [])


def _is_sliver(cells: Cells, part: Sequence[Point], solid: bool) -> bool:
    """Whether a cut left only a scrap made by rounding."""
    if len(part) < 2:
        return True
    x0, y0, x1, y1 = bounds(part)
    length = max(x1 - x0, y1 - y0)
    return length <= 4 * cells.skin or (solid and area(part) <= length * cells.skin * 1e-2)


def _span(cells: Cells, low: float, high: float) -> range:
    """The cells that an interval enters. There is always one."""
    return range(_first(cells, low), _last(cells, low, high) + 1)


def _first(cells: Cells, low: float) -> int:
    return floor((low + cells.skin) / cells.tile)


def _last(cells: Cells, low: float, high: float) -> int:
    return max(_first(cells, low), floor((high - cells.skin) / cells.tile))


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
