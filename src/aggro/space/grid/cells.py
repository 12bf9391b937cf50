"""The grid that stores a level. A cell is empty, full, or holds exact pieces."""

from __future__ import annotations

from array import array
from collections import deque
from typing import Any

from aggro.base.errors import AggroError
from aggro.base.numeric import ceil, floor
from aggro.base.polygon import Box
from aggro.space.grid.piece import Piece
from aggro.space.layers import EDGE

MAX_CELLS = 4096 * 4096
_EDITS_KEPT = 256
_LARGE = 256 * 256  # A level with more cells than this is slow to copy.
_SPARE = 64
_TALL = 256
_LONG = 16384  # Spares along a side that is longer than this might pass the limit.


class Cells:
    """Cell ``(col, row)`` covers x from ``col * tile`` and y from ``row * tile``.

    Only a window of the endless grid is stored. Everything beyond the window is empty.
    """

    __slots__ = (
        "any", "bounded", "col0", "cols", "edits", "full", "layers", "pieces", "revision", "row0",
        "rows", "skin", "speck", "terrain", "tile", "x0", "x1", "y0", "y1",
    )  # fmt: skip

    def __init__(self, tile: float) -> None:
        self.set_tile(tile)
        self.col0 = self.row0 = self.cols = self.rows = 0
        self.full = array("H")  # For each cell, the layers that fill it completely.
        self.any = array("H")  # For each cell, the layers that are anywhere in it.
        self.pieces: dict[int, list[Piece]] = {}
        self.layers = 0  # Every layer that has ever been added.
        self.bounded = False  # Whether the level has edges, which are x0, y0, x1 and y1.
        self.x0 = self.y0 = self.x1 = self.y1 = 0.0
        self.revision = 0
        self.edits: deque[Box] = deque(maxlen=_EDITS_KEPT)
        self.terrain: Any = None  # The last ``TerrainCopy`` that was made, after its revision.

    def set_tile(self, tile: float) -> None:
        self.tile = tile
        self.skin = tile * 1e-7  # An overlap smaller than this is only touching.
        self.speck = tile * 1e-4  # The least half-size of a body, so that none slips down a seam.

    def set_edges(self, box: Box) -> None:
        self.bounded = True
        self.x0, self.y0, self.x1, self.y1 = box
        col0, row0 = floor(self.x0 / self.tile), floor(self.y0 / self.tile)
        self.grow(col0, row0, ceil(self.x1 / self.tile) - 1, ceil(self.y1 / self.tile) - 1)

    def index(self, col: int, row: int) -> int:
        """Where a cell is stored, or -1 if it is beyond the window."""
        col -= self.col0
        row -= self.row0
        return row * self.cols + col if 0 <= col < self.cols and 0 <= row < self.rows else -1

    def grow(self, col0: int, row0: int, col1: int, row1: int) -> None:
        """Grow the window until it holds these cells, both corners included."""
        if self.cols:
            col0, col1 = min(col0, self.col0), max(col1, self.col0 + self.cols - 1)
            row0, row1 = min(row0, self.row0), max(row1, self.row0 + self.rows - 1)
        cols, rows = col1 - col0 + 1, row1 - row0 + 1
        if cols == self.cols and rows == self.rows:
            return
        if float(cols) * float(rows) > MAX_CELLS:
            raise AggroError(
                f"The level would be {cols} by {rows} tiles of {self.tile:g}, and the limit is "
                f"{MAX_CELLS:,} cells. Use a larger tile, or look for a stray coordinate."
            )
        if self.cols * self.rows > _LARGE and cols * rows <= MAX_CELLS // 2:
            # A level that grows a little at a time takes spare cells, so as to be copied seldom.
            # Walkers fall out below the last row, so a level that isn't tall takes no spare rows.
            if rows < _LONG:
                col0, cols = _with_spare(col0, cols, self.col0, self.cols)
            if rows > _TALL and cols < _LONG:
                row0, rows = _with_spare(row0, rows, self.row0, self.rows)
        shift = (self.row0 - row0) * cols + self.col0 - col0
        self.full = self._moved(self.full, cols, rows, shift)
        self.any = self._moved(self.any, cols, rows, shift)
        if shift or cols != self.cols:
            moved, wider = {}, cols - self.cols
            for index, pieces in self.pieces.items():
                moved[index + index // self.cols * wider + shift] = pieces
            self.pieces = moved
        self.col0, self.row0, self.cols, self.rows = col0, row0, cols, rows

    def _moved(self, old: array[int], cols: int, rows: int, shift: int) -> array[int]:
        new = array("H", [0]) * (cols * rows)
        source, destination = memoryview(old), memoryview(new)
        length = self.cols if cols != self.cols else len(old)  # Whole rows move as one.
        for start in range(0, len(old), length or 1):
            destination[shift : shift + length] = source[start : start + length]
            shift += cols
        return new

    def store(self, index: int, full: int, pieces: list[Piece]) -> None:
        """Replace what one cell holds."""
        present = full
        for piece in pieces:
            present |= piece.layers
        self.full[index] = full
        self.any[index] = present
        self.layers |= present
        if pieces:
            self.pieces[index] = pieces
        elif self.pieces:
            self.pieces.pop(index, None)

    def record_edit(self, box: Box | None) -> None:
        self.revision += 1
        if box is None:
            self.edits.clear()  # Then `edits_since` tells every cache to start afresh.
        else:
            self.edits.append(box)

    def edits_since(self, revision: int) -> list[Box] | None:
        """The areas changed after a revision, or None if that is too long ago to tell."""
        missed = self.revision - revision
        if missed > len(self.edits):
            return None
        return [self.edits[-back] for back in range(missed, 0, -1)]

    def holds(self, x: float, y: float, mask: int) -> bool:
        """Whether a point is in anything on these layers."""
        index = self.index(floor(x / self.tile), floor(y / self.tile))
        if index < 0 or not self.any[index] & mask:
            return False
        return self._touches(index, x, y, 0.0, 0.0, mask)

    def overlaps(self, x: float, y: float, half_w: float, half_h: float, mask: int) -> bool:
        """Whether a box is in anything on these layers. Touching is not enough."""
        half_w = max(half_w, self.speck) - 2.0 * self.skin
        half_h = max(half_h, self.speck) - 2.0 * self.skin
        if mask & EDGE and self.past_edges(x, y, half_w, half_h):
            return True
        first_col = max(floor((x - half_w) / self.tile) - self.col0, 0)
        last_col = min(floor((x + half_w) / self.tile) - self.col0, self.cols - 1)
        first_row = max(floor((y - half_h) / self.tile) - self.row0, 0)
        last_row = min(floor((y + half_h) / self.tile) - self.row0, self.rows - 1)
        for row in range(first_row, last_row + 1):
            for index in range(row * self.cols + first_col, row * self.cols + last_col + 1):
                if self.any[index] & mask and self._touches(index, x, y, half_w, half_h, mask):
                    return True
        return False

    def is_clear(self, left: int, low: int, right: int, high: int, mask: int) -> bool:
        """Whether a block of cells is empty. ``right`` and ``high`` are just past its end."""
        tile = self.tile
        if mask & EDGE and (
            self.past_edges(left * tile, low * tile, 0.0, 0.0)
            or self.past_edges(right * tile, high * tile, 0.0, 0.0)
        ):
            return False
        left, right = max(left - self.col0, 0), min(right - self.col0, self.cols)
        for row in range(max(low - self.row0, 0), min(high - self.row0, self.rows)):
            for index in range(row * self.cols + left, row * self.cols + right):
                if self.any[index] & mask:
                    return False
        return True

    def past_edges(self, x: float, y: float, half_w: float, half_h: float) -> bool:
        return self.bounded and not (
            self.x0 + half_w <= x <= self.x1 - half_w and self.y0 + half_h <= y <= self.y1 - half_h
        )

    def _touches(
        self, index: int, x: float, y: float, half_w: float, half_h: float, mask: int
    ) -> bool:
        if self.full[index] & mask:
            return True
        for piece in self.pieces[index]:
            if piece.layers & mask and piece.overlaps(x, y, half_w, half_h):
                return True
        return False

    def pieces_in(self, box: Box, mask: int) -> list[Piece]:
        """Everything on these layers in the cells that a box touches. Full cells are squares."""
        tile = self.tile
        first_col = max(floor(box[0] / tile), self.col0)
        last_col = min(floor(box[2] / tile), self.col0 + self.cols - 1)
        first_row = max(floor(box[1] / tile), self.row0)
        last_row = min(floor(box[3] / tile), self.row0 + self.rows - 1)
        found: list[Piece] = []
        for row in range(first_row, last_row + 1):
            for col in range(first_col, last_col + 1):
                index = self.index(col, row)
                if self.full[index] & mask:
                    x0, y0, x1, y1 = col * tile, row * tile, (col + 1) * tile, (row + 1) * tile
                    found.append(Piece(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), self.full[index]))
                if self.any[index] & mask & ~self.full[index]:
                    for piece in self.pieces[index]:
                        if piece.layers & mask:
                            found.append(piece)
        return found


def _with_spare(first: int, count: int, old_first: int, old_count: int) -> tuple[int, int]:
    """The first and the number of a window's columns or rows, with spares where it has grown."""
    before = _SPARE if first < old_first else 0
    after = _SPARE if first + count > old_first + old_count else 0
    return first - before, before + count + after
