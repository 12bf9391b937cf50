"""``Survey``: the moves from each square, for every body that needs the same block of cells.

It is worked out a chunk at a time, on first use, with the marks of ``space/grid/marks.py``. That
takes a small part of the time of searching the chunk, and so needn't be counted in the budget.
"""

from __future__ import annotations

from math import ceil, floor

from aggro.base.polygon import Box
from aggro.navigation.grid.moves import EVEN, ROUGH, SHUT, TURN, UNEVEN
from aggro.navigation.grid.zeros import zeros
from aggro.space.grid.cells import Cells
from aggro.space.grid.marks import LOW, holding, read_patch, rectangle, under_block, with_neighbors
from aggro.space.layers import EDGE

_CHUNK = 32
_MARGIN = 2  # A square's moves depend on the squares up to this far from it.
# No square has a diagonal without both of its sides, so these bytes can mean something else.
_IS_SHUT, _IS_UNEVEN, _IS_ROUGH = 0x10, 0x20, 0x40


def _moves_for(code: int) -> int:
    if code and not code & 15:
        return UNEVEN | (ROUGH if code & _IS_ROUGH else SHUT if code & _IS_SHUT else 0)
    moves = code | EVEN
    for way in range(4):
        left, back, right = (way + 1) & 3, (way + 2) & 3, (way + 3) & 3
        if (code >> left & 1 and not code >> (4 + left) & 1) or (
            code >> right & 1 and not code >> (4 + back) & 1
        ):
            moves |= TURN << way
    return moves


_MOVES = [_moves_for(code) for code in range(256)]
_LOW_BYTES, _HIGH_BYTES = bytes(each & 255 for each in _MOVES), bytes(each >> 8 for each in _MOVES)


class Survey:
    """``moves`` has the bits of moves.py for each square, row by row, or 0 until it is known.

    In ``runs``, searches note where a straight jump from each square ends, in each direction.
    Unless it ``is_exact``, a cell with any wall in it counts as full, and no square is rough.
    """

    def __init__(
        self, cells: Cells, wide: int, tall: int, mask: int, priced: int, is_exact: bool
    ) -> None:
        self.cells, self.wide, self.tall = cells, wide, tall
        self._mask, self._priced, self._is_exact = mask, priced, is_exact
        self._clear()

    def _clear(self) -> None:
        cells = self.cells
        self._window = (cells.col0, cells.row0, cells.cols, cells.rows)
        # Two rings of squares are clear of every wall, for the way round the outside. The ring
        # beyond them is shut, so that no search has to check its bounds.
        self.cols, self.rows = cells.cols + self.wide + 5, cells.rows + self.tall + 5
        self.left = cells.col0 - 2 - self.wide / 2.0  # The first square's center, in tiles.
        self.low = cells.row0 - 2 - self.tall / 2.0
        self.moves = zeros("H", self.cols * self.rows)
        self._revision = cells.revision
        self._forget_runs()

    def _forget_runs(self) -> None:
        self.runs = zeros("B", 4 * self.cols * self.rows)

    def catch_up(self) -> None:
        """Forget the squares near each edit to the level."""
        cells = self.cells
        edits = cells.edits_since(self._revision)
        if edits is None or self._window != (cells.col0, cells.row0, cells.cols, cells.rows):
            self._clear()
            return
        self._revision, store = cells.revision, memoryview(self.moves).cast("B")
        if edits:
            self._forget_runs()
        for box in edits:
            cols, rows = self.squares_near(box)
            blank = bytes(2 * len(cols))
            for row in rows if cols else ():
                start = 2 * (row * self.cols + cols.start)
                store[start : start + len(blank)] = blank

    def squares_near(self, box: Box) -> tuple[range, range]:
        """The columns and rows of the squares that an edit may have changed."""
        tile, wide, tall = self.cells.tile, self.wide / 2.0 + 3.0, self.tall / 2.0 + 3.0
        left, right = box[0] / tile - self.left - wide, box[2] / tile - self.left + wide
        low, high = box[1] / tile - self.low - tall, box[3] / tile - self.low + tall
        cols = range(max(ceil(left), 0), min(floor(right) + 1, self.cols))
        return cols, range(max(ceil(low), 0), min(floor(high) + 1, self.rows))

    def fill(self, square: int) -> None:
        """Work out the chunk that holds a square."""
        col, row = square % self.cols // _CHUNK * _CHUNK, square // self.cols // _CHUNK * _CHUNK
        cols, rows = min(_CHUNK, self.cols - col), min(_CHUNK, self.rows - row)
        width, height = cols + 2 * _MARGIN + self.wide - 1, rows + 2 * _MARGIN + self.tall - 1
        codes = self._codes(col - _MARGIN, row - _MARGIN, width, height)
        moves = bytearray(2 * len(codes))
        moves[LOW::2] = codes.translate(_LOW_BYTES)
        moves[1 - LOW :: 2] = codes.translate(_HIGH_BYTES)
        store = memoryview(self.moves).cast("B")
        to, at, length = 2 * (row * self.cols + col), 2 * _MARGIN * (width + 1), 2 * cols
        for _ in range(rows):
            store[to : to + length] = moves[at : at + length]
            to, at = to + 2 * self.cols, at + 2 * width

    def _codes(self, col: int, row: int, width: int, height: int) -> bytes:
        """A byte for each square of a patch: its open directions, or why it has none."""
        cells, down, wide, tall = self.cells, 8 * width, self.wide, self.tall
        patch = (col - 2 - wide, row - 2 - tall, width, height)  # From the first cell it covers.
        present, mask = read_patch(cells, cells.any, patch), self._mask & cells.layers
        walls, inside = holding(present, mask), self._inside(col, row, width, height)
        free = inside ^ (inside & under_block(walls, width, wide, tall))
        rough = uneven = 0
        if self._is_exact:
            partial = walls ^ holding(read_patch(cells, cells.full, patch), mask)
            rough = with_neighbors(under_block(partial, width, wide, tall), width) & inside
        if rough or self._priced:
            dear = under_block(holding(present, self._priced), width, wide, tall)
            uneven = with_neighbors(rough | dear, width) & free
        east, south, west, north = free >> 8, free >> down, free << 8, free << down
        ways = east | south << 1 | west << 2 | north << 3
        ways |= (east & south & south >> 8) << 4 | (south & west & south << 8) << 5
        ways |= (west & north & north << 8) << 6 | (north & east & north >> 8) << 7
        shut = rectangle(width, 0, width, 0, height) ^ free
        codes = ways & (free ^ uneven) * 255 | shut * _IS_SHUT | uneven * _IS_UNEVEN
        return (codes | rough * _IS_ROUGH).to_bytes(width * height, "little")

    def _inside(self, col: int, row: int, width: int, height: int) -> int:
        """The squares of a patch that are within the outer ring, and the level's edges."""
        cells, left, right, low, high = self.cells, 1, self.cols - 2, 1, self.rows - 2
        if self._mask & EDGE and cells.bounded:
            tile, slack = cells.tile, 2.0 * cells.skin
            left = max(left, ceil((cells.x0 - slack) / tile) - cells.col0 + 2 + self.wide)
            right = min(right, floor((cells.x1 + slack) / tile) - cells.col0 + 2)
            low = max(low, ceil((cells.y0 - slack) / tile) - cells.row0 + 2 + self.tall)
            high = min(high, floor((cells.y1 + slack) / tile) - cells.row0 + 2)
        across = max(left - col, 0), min(right + 1 - col, width)
        return rectangle(width, *across, max(low - row, 0), min(high + 1 - row, height))
