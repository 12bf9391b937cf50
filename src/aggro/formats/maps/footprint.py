"""Which cells of a map some parts touch, for comparing layers before any has a role."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor

from aggro.base import polygon
from aggro.base.polygon import Box, Point
from aggro.formats.maps.plan import Grid, Part, Plan, Thing, Tiles

_ROOM = 16  # Shapes that are compared but never painted, such as floors, cost far less.


class Footprint:
    """A set of cells. It is one integer with a byte for each, so whole maps compare at once."""

    def __init__(self, plan: Plan, bits: int) -> None:
        self._plan, self._bits = plan, bits

    @classmethod
    def of(cls, plan: Plan, parts: Iterable[Part]) -> Footprint:
        bits, cells = 0, bytearray(plan.cols * plan.rows)
        grids: dict[Grid, dict[int, int]] = {}
        spans = []
        for part in parts:
            if isinstance(part, Tiles):
                grids.setdefault(part.grid, {}).update(dict.fromkeys(part.numbers, 1))
            elif isinstance(part, Thing):
                spans += [span(plan, polygon.bounds(shape.points)) for shape in part.shapes]
        plan.check_shapes(sum(len(cols) * len(rows) for cols, rows in spans) // _ROOM)
        for cols, rows in spans:
            _mark(plan, cells, cols, rows)
        whole = plan.edges[:2], (plan.tile, plan.tile), plan.cols, plan.rows
        for grid, codes in grids.items():
            if (grid.origin, grid.cell, grid.cols, grid.rows) == whole:
                bits |= int.from_bytes(grid.translate(codes), "little")
            else:
                for box, _ in grid.runs(grid.translate(codes)):
                    _mark(plan, cells, *span(plan, box))
        return cls(plan, bits | int.from_bytes(cells, "little"))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __and__(self, other: Footprint) -> Footprint:
        return Footprint(self._plan, self._bits & other._bits)

    def __or__(self, other: Footprint) -> Footprint:
        return Footprint(self._plan, self._bits | other._bits)

    def __sub__(self, other: Footprint) -> Footprint:
        return Footprint(self._plan, self._bits ^ (self._bits & other._bits))

    @property
    def share(self) -> float:
        """How much of the map it covers."""
        return len(self) / (self._plan.cols * self._plan.rows)

    def tops(self) -> Footprint:
        """Its cells that have none of it just above them."""
        return self - Footprint(self._plan, self._bits << 8 * self._plan.cols)

    def sides(self) -> Footprint:
        """Its cells that have none of it just to their left."""
        return self - Footprint(self._plan, self._bits << 8)

    def in_rows(self, first: int, count: int) -> int:
        row = 8 * self._plan.cols
        return (self._bits >> first * row & (1 << count * row) - 1).bit_count()

    def holds(self, points: Iterable[Point]) -> list[bool]:
        plan = self._plan
        cells = self._bits.to_bytes(plan.cols * plan.rows, "little")
        places = (
            (floor((x - plan.edges[0]) / plan.tile), floor((y - plan.edges[1]) / plan.tile))
            for x, y in points
        )
        return [
            0 <= col < plan.cols and 0 <= row < plan.rows and cells[row * plan.cols + col] > 0
            for col, row in places
        ]


def span(plan: Plan, box: Box) -> tuple[range, range]:
    """The columns and rows of the map that a box touches."""
    x0, y0, x1, y1 = ((box[i] - plan.edges[i % 2]) / plan.tile for i in range(4))
    return (
        range(max(floor(x0), 0), min(max(ceil(x1), floor(x0) + 1), plan.cols)),
        range(max(floor(y0), 0), min(max(ceil(y1), floor(y0) + 1), plan.rows)),
    )


def _mark(plan: Plan, cells: bytearray, cols: range, rows: range) -> None:
    stripe, width = b"\1" * len(cols), plan.cols
    for row in rows if cols else ():
        cells[row * width + cols.start : row * width + cols.stop] = stripe
