"""Marks on a patch of cells, held as one integer with a byte for each cell, row by row.

A shift or an ``&`` then acts on the whole patch, which is quick in either build.
"""

from __future__ import annotations

import sys
from functools import lru_cache
from struct import Struct
from typing import Any

from aggro.space.grid.cells import Cells

LOW = int(sys.byteorder == "big")  # Which of a cell's two bytes is the low one.
Patch = tuple[int, int, int, int]  # Its first column and row in the window, its width and height.


def read_patch(cells: Cells, layers: Any, patch: Patch) -> bytes:
    """A patch of ``cells.any`` or ``cells.full``. Cells beyond the window are empty."""
    col, row, width, height = patch
    first, stop = max(col, 0), min(col + width, cells.cols)
    low, high = max(row, 0), min(row + height, cells.rows)
    if first >= stop or low >= high:
        return bytes(2 * width * height)
    length = stop - first
    rows = _rows(length, cells.cols, high - low).unpack_from(layers, 2 * (low * cells.cols + first))
    before = bytes(2 * ((low - row) * width + first - col))
    return (before + bytes(2 * (width - length)).join(rows)).ljust(2 * width * height, b"\0")


def holding(patch: bytes, mask: int) -> int:
    """The cells of a patch that hold any of these layers."""
    marks = 0
    for start, bits in ((LOW, mask & 255), (1 - LOW, mask >> 8 & 255)):
        if bits:
            marks |= int.from_bytes(patch[start::2].translate(_marker(bits)), "little")
    return marks


def under_block(marks: int, width: int, wide: int, tall: int) -> int:
    """The cells from which a block, ``wide`` by ``tall``, covers a marked cell."""
    for count, step in ((wide, 8), (tall, 8 * width)):
        covered = 1
        while covered < count:
            more = min(covered, count - covered)
            marks, covered = marks | marks >> more * step, covered + more
    return marks


def with_neighbors(marks: int, width: int) -> int:
    marks |= marks << 8 | marks >> 8
    return marks | marks << 8 * width | marks >> 8 * width


@lru_cache(maxsize=64)
def rectangle(width: int, first: int, stop: int, low: int, high: int) -> int:
    """The cells in these columns and rows. ``stop`` and ``high`` are just past the end."""
    if first >= stop:
        return 0
    line = (bytes(first) + b"\1" * (stop - first)).ljust(width, b"\0")
    return int.from_bytes(bytes(low * width) + line * (high - low), "little")


@lru_cache(maxsize=64)
def _rows(length: int, stride: int, count: int) -> Struct:
    """What cuts rows of ``length`` cells out of a grid, in one call."""
    return Struct(f"{2 * (stride - length)}x".join([f"{2 * length}s"] * count))


@lru_cache(maxsize=256)
def _marker(mask: int) -> bytes:
    return bytes([bits & mask != 0 for bits in range(256)])
