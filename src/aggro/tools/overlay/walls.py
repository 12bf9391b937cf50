"""The outlines of a level's terrain, exactly as rays and bodies meet it."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import floor

from aggro.base.place import Place
from aggro.base.polygon import corners
from aggro.level.level import Level
from aggro.space.grid.cells import Cells
from aggro.space.layers import DOOR, Layer
from aggro.tools.canvas import Canvas, Color

DOOR_COLOR = (255, 205, 130)
# From the back to the front. The user's own layers are all one gray.
_COLORS: dict[int, Color] = {
    Layer.USER_1 | Layer.USER_2 | Layer.USER_3 | Layer.USER_4: (150, 150, 150),
    Layer.SMOKE: (90, 200, 130),
    Layer.LADDER: (220, 190, 90),
    Layer.ONE_WAY: (230, 150, 80),
    Layer.FENCE: (80, 170, 255),
    Layer.ITEM: (190, 140, 100),
    Layer.HAZARD: (255, 90, 100),
    Layer.WALL: (190, 160, 255),
    DOOR: DOOR_COLOR,
}
_CHUNK = 16
_Side = tuple[int, int, int, int]  # Two ends, in cells from the corner of its chunk.


def paint_walls(canvas: Canvas, cells: Cells) -> None:
    if cells.bounded:
        x0, y0, x1, y1 = cells.x0, cells.y0, cells.x1, cells.y1
        canvas.line([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], (112, 96, 160))
    left, low, right, high = canvas.view
    cols = _span(left, right, cells.tile, cells.col0, cells.cols)
    rows = _span(low, high, cells.tile, cells.row0, cells.rows)
    for row in rows:
        for col in cols:
            _paint_full_cells(canvas, cells, col, row)
            if cells.pieces:
                _paint_pieces(canvas, cells, col, row)


def _span(least: float, most: float, tile: float, first: int, count: int) -> range:
    """The first cell of each chunk in view. A chunk past the end holds the far side of the last."""
    start = max(floor(least / tile) - first, 0) // _CHUNK * _CHUNK
    return range(start, min(floor(most / tile) - first + 1, count) + 1 if count else 0, _CHUNK)


def _paint_full_cells(canvas: Canvas, cells: Cells, col: int, row: int) -> None:
    tile, full = cells.tile, memoryview(cells.full)
    start, stop = max(col - 1, 0), min(col + _CHUNK, cells.cols)
    lines = tuple(
        bytes(full[at * cells.cols + start : at * cells.cols + stop])
        if 0 <= at < cells.rows
        else b""
        for at in range(row - 1, row + _CHUNK)
    )
    x, y = cells.col0 + col, cells.row0 + row
    for color, (x0, y0, x1, y1) in _sides(lines, col == 0):
        canvas.line([((x + x0) * tile, (y + y0) * tile), ((x + x1) * tile, (y + y1) * tile)], color)


@lru_cache(maxsize=2048)
def _sides(lines: tuple[bytes, ...], at_the_left: bool) -> list[tuple[Color, _Side]]:
    """The borders in a chunk, given with the row and column before it. Each run is one line.

    It is cached by what the chunk holds, so no edit or restore can leave it stale.
    """
    grid = [[0] * at_the_left + list(array("H", line)) for line in lines]
    grid = [line + [0] * (_CHUNK + 1 - len(line)) for line in grid]
    columns, present = list(zip(*grid, strict=True)), {cell for line in grid for cell in line}
    sides: list[tuple[Color, _Side]] = []
    for layer, color in _COLORS.items():
        if any(cell & int(layer) for cell in present):
            sides += [(color, (a, at, b, at)) for at, a, b in _runs(grid, int(layer))]
            sides += [(color, (at, a, at, b)) for at, a, b in _runs(columns, int(layer))]
    return sides


def _runs(grid: Sequence[Sequence[int]], mask: int) -> Iterator[tuple[int, int, int]]:
    """Each stretch along which a line of cells differs from the line before."""
    for at in range(_CHUNK):
        start = 0
        pairs = zip(grid[at][1:], grid[at + 1][1:], strict=True)
        for differs, group in groupby(bool((a ^ b) & mask) for a, b in pairs):
            stop = start + len(list(group))
            if differs:
                yield at, start, stop
            start = stop


def _paint_pieces(canvas: Canvas, cells: Cells, col: int, row: int) -> None:
    for at in range(row, min(row + _CHUNK, cells.rows)):
        for index in range(at * cells.cols + col, at * cells.cols + min(col + _CHUNK, cells.cols)):
            for piece in cells.pieces.get(index, ()):
                for layer, color in _COLORS.items():
                    if piece.layers & int(layer):
                        canvas.line([*piece.points, piece.points[0]], color)


def paint_floor(canvas: Canvas, level: Level, body: Place | None) -> None:
    """Tint the floor of a mesh that a body is on, or else the top one, and outline its boxes."""
    from aggro.tools.floor_plan import mesh_of, plan_of  # Flat games never load the mesh.

    plan, mesh = plan_of(level), mesh_of(level)
    if plan is None or mesh is None:
        return
    cut = plan.cuts[-1] if body is None else plan.cut_over(body.x, body.y, body.eye())
    for slab in plan.within(canvas.view, cut):
        canvas.polygon(corners(slab[:4]), (*plan.color_of(slab), 90))
    for block in mesh.blocks:
        if block.z0 <= cut:
            frame = corners((block.x0, block.y0, block.x1, block.y1))
            canvas.line([*frame, frame[0]], DOOR_COLOR)
