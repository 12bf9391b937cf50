"""Finding room for a body that is in a wall."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

from aggro.base.polygon import Point
from aggro.space.grid.cells import Cells
from aggro.space.grid.marks import holding, read_patch, under_block
from aggro.space.layers import EDGE

MOST_BODY_TILES = 256  # A body that is more tiles across than this is kept outside all the walls.
_REACHES = (1, 2, 4, 8, 16, 64, 256)  # In tiles. It looks no farther, however large the level is.
_CLOSE = 16
_MOST_LINES = 12  # It tries this many of the nearest walls on each axis, and the farthest two.


def nearest_room(
    cells: Cells, x: float, y: float, half_w: float, half_h: float, mask: int
) -> Point | None:
    """The nearest place where a box fits, or None if it fits nowhere within 256 tiles."""
    half_w, half_h = max(half_w, cells.speck), max(half_h, cells.speck)
    if mask & EDGE and cells.bounded:
        if 2 * half_w > cells.x1 - cells.x0 or 2 * half_h > cells.y1 - cells.y0:
            return None
        x = min(max(x, cells.x0 + half_w), cells.x1 - half_w)
        y = min(max(y, cells.y0 + half_h), cells.y1 - half_h)
    if not cells.overlaps(x, y, half_w, half_h, mask):
        return x, y

    def distance(point: Point) -> tuple[float, Point]:
        return (point[0] - x) * (point[0] - x) + (point[1] - y) * (point[1] - y), point

    if 2.0 * max(half_w, half_h) > MOST_BODY_TILES * cells.tile:
        if mask & EDGE and cells.bounded:
            return None
        left, low = cells.col0 * cells.tile, cells.row0 * cells.tile
        right, high = left + cells.cols * cells.tile, low + cells.rows * cells.tile
        beside = [(left - half_w, y), (right + half_w, y), (x, low - half_h), (x, high + half_h)]
        return min(beside, key=distance)
    for places in _places(cells, x, y, half_w, half_h, mask):
        for point in sorted(places, key=distance):
            if not cells.overlaps(point[0], point[1], half_w, half_h, mask):
                return point
    return None


def _places(
    cells: Cells, x: float, y: float, half_w: float, half_h: float, mask: int
) -> Iterator[set[Point]]:
    """Places to try, in batches: against the walls close by, then in wider and wider squares."""
    yield _against_walls(cells, x, y, half_w, half_h, mask)
    tile = cells.tile
    # These are the places where a box of this size sits squarely on the grid.
    wide, tall = ceil((2 * half_w - cells.skin) / tile), ceil((2 * half_h - cells.skin) / tile)
    col, row = floor(x / tile - wide / 2 + 0.5), floor(y / tile - tall / 2 + 0.5)
    for reach in _REACHES:
        blocks = _open_blocks(cells, col - reach, row - reach, reach, wide, tall, mask)
        yield {((c + wide / 2) * tile, (r + tall / 2) * tile) for c, r in blocks}
        if reach > max(cells.cols + wide, cells.rows + tall):
            return


def _open_blocks(
    cells: Cells, col: int, row: int, reach: int, wide: int, tall: int, mask: int
) -> Iterator[tuple[int, int]]:
    """The first cells of the blocks that may be free, in a square from ``col`` and ``row``.

    In a large square only empty cells count, so the nearest two in each row are enough.
    """
    side, is_close = 2 * reach + 1, reach <= _CLOSE
    width, height = side + wide - 1, side + tall - 1
    patch = (col - cells.col0, row - cells.row0, width, height)
    walls = holding(read_patch(cells, cells.full if is_close else cells.any, patch), mask)
    taken = under_block(walls, width, wide, tall).to_bytes(width * height, "little")
    for down in range(side):
        line = taken[down * width : down * width + side]
        for across in range(side) if is_close else (line.rfind(0, 0, reach), line.find(0, reach)):
            if across >= 0 and not line[across]:
                yield col + across, row + down


def _against_walls(
    cells: Cells, x: float, y: float, half_w: float, half_h: float, mask: int
) -> set[Point]:
    xs, ys, places = {x}, {y}, set()
    for piece in cells.pieces_in((x - half_w, y - half_h, x + half_w, y + half_h), mask):
        xs.update((piece.x0 - half_w, piece.x1 + half_w))
        ys.update((piece.y0 - half_h, piece.y1 + half_h))
        for slant in piece.slants:
            center = x * slant.x + y * slant.y
            reach = half_w * abs(slant.x) + half_h * abs(slant.y)
            for push in (slant.low - reach - center, slant.high + reach - center):
                places.add((x + slant.x * push, y + slant.y * push))
    return places | set(product(_few_of(xs, x), _few_of(ys, y)))


def _few_of(lines: set[float], middle: float) -> list[float]:
    nearest = sorted(lines, key=lambda line: (abs(line - middle), line))
    return [*nearest[:_MOST_LINES], min(lines), max(lines)]
