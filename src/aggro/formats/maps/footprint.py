"""Which cells of a map some parts touch, for comparing layers before any has a role."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor

from aggro.base import polygon
from aggro.base.polygon import Box, Point
from aggro.formats.maps.raw_map import Grid, MapObject, MapPart, RawMap, TileGroup

_DISCOUNT = 16  # Shapes that are compared but never painted, such as floors, cost far less.


class Footprint:
    """A set of cells, kept as one integer with a byte for each, so that set operations are fast."""

    def __init__(self, raw: RawMap, bits: int) -> None:
        self._raw, self._bits = raw, bits

    @classmethod
    def of(cls, raw: RawMap, parts: Iterable[MapPart]) -> Footprint:
        bits, cells = 0, bytearray(raw.cols * raw.rows)
        grids: dict[Grid, dict[int, int]] = {}
        spans = []
        for part in parts:
            if isinstance(part, TileGroup):
                grids.setdefault(part.grid, {}).update(dict.fromkeys(part.numbers, 1))
            elif isinstance(part, MapObject):
                spans += [span(raw, polygon.bounds(shape.points)) for shape in part.shapes]
        raw.check_shapes(sum(len(cols) * len(rows) for cols, rows in spans) // _DISCOUNT)
        for cols, rows in spans:
            _mark(raw, cells, cols, rows)
        whole = raw.edges[:2], (raw.tile, raw.tile), raw.cols, raw.rows
        for grid, codes in grids.items():
            if (grid.origin, grid.cell, grid.cols, grid.rows) == whole:
                bits |= int.from_bytes(grid.translate(codes), "little")
            else:
                for box, _ in grid.runs(grid.translate(codes)):
                    _mark(raw, cells, *span(raw, box))
        return cls(raw, bits | int.from_bytes(cells, "little"))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __and__(self, other: Footprint) -> Footprint:
        return Footprint(self._raw, self._bits & other._bits)

    def __or__(self, other: Footprint) -> Footprint:
        return Footprint(self._raw, self._bits | other._bits)

    def __sub__(self, other: Footprint) -> Footprint:
        return Footprint(self._raw, self._bits ^ (self._bits & other._bits))

    @property
    def share(self) -> float:
        """How much of the map it covers."""
        return len(self) / (self._raw.cols * self._raw.rows)

    def tops(self) -> Footprint:
        """Its cells that have none of it just above them."""
        return self - Footprint(self._raw, self._bits << 8 * self._raw.cols)

    def sides(self) -> Footprint:
        """Its cells that have none of it just to their left."""
        return self - Footprint(self._raw, self._bits << 8)

    def rim(self) -> Footprint | None:
        """The cells around it, or None if it reaches the map's edge."""
        cols, rows, bits = self._raw.cols, self._raw.rows, self._bits
        cells = bits.to_bytes(cols * rows, "little")
        if 1 in cells[:cols] + cells[-cols:] + cells[::cols] + cells[cols - 1 :: cols]:
            return None
        return (
            Footprint(self._raw, bits << 8 | bits >> 8 | bits << 8 * cols | bits >> 8 * cols) - self
        )

    def in_rows(self, first: int, count: int) -> int:
        row = 8 * self._raw.cols
        return (self._bits >> first * row & (1 << count * row) - 1).bit_count()

    def holds(self, points: Iterable[Point]) -> list[bool]:
        raw = self._raw
        cells = self._bits.to_bytes(raw.cols * raw.rows, "little")
        places = (
            (floor((x - raw.edges[0]) / raw.tile), floor((y - raw.edges[1]) / raw.tile))
            for x, y in points
        )
        return [
            0 <= col < raw.cols and 0 <= row < raw.rows and cells[row * raw.cols + col] > 0
            for col, row in places
        ]


def span(raw: RawMap, box: Box) -> tuple[range, range]:
    """The columns and rows of the map that a box touches."""
    x0, y0, x1, y1 = ((box[i] - raw.edges[i % 2]) / raw.tile for i in range(4))
    return (
        range(max(floor(x0), 0), min(max(ceil(x1), floor(x0) + 1), raw.cols)),
        range(max(floor(y0), 0), min(max(ceil(y1), floor(y0) + 1), raw.rows)),
    )


def _mark(raw: RawMap, cells: bytearray, cols: range, rows: range) -> None:
    stripe, width = b"\1" * len(cols), raw.cols
    for row in rows if cols else ():
        cells[row * width + cols.start : row * width + cols.stop] = stripe
