"""``Board``: which cells join which, for one sort of body. All of it is a cache."""

from __future__ import annotations

from array import array

from aggro.base.numeric import floor
from aggro.bodies.cell_body import Cell
from aggro.space.grid.space import GridSpace
from aggro.space.layers import EDGE

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_SIDES = (0, 0, 0, 0, 1 | 4, 2 | 4, 1 | 8, 2 | 8)  # The straight ways beside each slanted one.
# What is known of a cell. Its low byte has a bit for each way that leads out of it.
_WAYS, _JOINED, _OPEN, _SHUT = 255, 256, 512, 1024


class Board:
    """An open level has no end, so its board stops one cell beyond everything in it.

    A cell's *number* counts along the rows. A border of shut cells saves every test of bounds.
    """

    __slots__ = (
        "_costs", "_half", "_high", "_known", "_left", "_low", "_mask", "_right", "_space",
        "_steps", "_width", "key", "revision", "tolls", "ways",
    )  # fmt: skip

    def __init__(self, space: GridSpace, mask: int, half: float, diagonal: bool) -> None:
        self._space, self._mask, self._half = space, mask, half
        self.key = (mask, half, diagonal)
        self.ways = _STRAIGHT + _SLANTED if diagonal else _STRAIGHT
        self._costs: dict[int, float] = {}
        self.revision = -1
        self._start_afresh(0, 0, 0, 0)

    def _start_afresh(self, left: int, low: int, right: int, high: int) -> None:
        self._left, self._low, self._right, self._high = left, low, right, high
        self._width = width = right - left + 3
        edge, row = array("H", [_SHUT]) * width, array("H", [_SHUT, *[0] * (width - 2), _SHUT])
        self._known = edge + row * (high - low + 1) + edge
        self.tolls: dict[int, int] = {}  # The moves that a cell counts as, where that isn't 1.
        self._steps: list[tuple[int, ...]] = [()]  # For each set of ways, what they add.
        for across, along in self.ways:
            self._steps += [(*steps, across + along * width) for steps in self._steps]

    def catch_up(self, costs: dict[int, float]) -> None:
        """Take in the level's edits. Only the cells near them are looked at again."""
        cells = self._space.cells
        bounds = (cells.col0 - 1, cells.row0 - 1, cells.col0 + cells.cols, cells.row0 + cells.rows)
        edits, self.revision = cells.edits_since(self.revision), cells.revision
        is_same_size = bounds == (self._left, self._low, self._right, self._high)
        if edits is None or costs != self._costs or not is_same_size:
            self._costs, edits = dict(costs), []
            self._start_afresh(bounds[0], bounds[1], bounds[2], bounds[3])
        for x0, y0, x1, y1 in edits:
            left, low = self.clamp((floor(x0 / cells.tile) - 2, floor(y0 / cells.tile) - 2))
            right, high = self.clamp((floor(x1 / cells.tile) + 2, floor(y1 / cells.tile) + 2))
            for row in range(low, high + 1):
                for number in range(self.number((left, row)), self.number((right, row)) + 1):
                    self._known[number] = 0
                    self.tolls.pop(number, None)

    def clamp(self, cell: Cell) -> Cell:
        col, row = cell
        return min(max(col, self._left), self._right), min(max(row, self._low), self._high)

    def number(self, cell: Cell) -> int:
        """A cell's number, or -1 if it is beyond the board."""
        col, row = cell
        if self._left <= col <= self._right and self._low <= row <= self._high:
            return (row - self._low + 1) * self._width + col - self._left + 1
        return -1

    def cell(self, number: int) -> Cell:
        return number % self._width + self._left - 1, number // self._width + self._low - 1

    def toll(self, cell: Cell) -> int:
        return self.tolls.get(self.number(cell), 1)

    def is_open(self, cell: Cell) -> bool:
        """Whether the body fits in a cell."""
        number = self.number(cell)
        if number < 0:
            x, y = (cell[0] + 0.5) * self._space.tile, (cell[1] + 0.5) * self._space.tile
            return not (self._mask & EDGE and self._space.cells.past_edges(x, y, 0.0, 0.0))
        return (self._known[number] or self._look_at(number)) & _OPEN != 0

    def _look_at(self, number: int) -> int:
        cells, half, mask = self._space.cells, self._half, self._mask
        col, row = number % self._width + self._left - 1, number // self._width + self._low - 1
        x, y, index = (col + 0.5) * cells.tile, (row + 0.5) * cells.tile, cells.index(col, row)
        layers = cells.any[index] if index >= 0 else 0
        if layers:
            for layer, cost in self._costs.items():
                if layers & layer:
                    self.tolls[number] = max(self.tolls.get(number, 1), floor(cost + 0.5))
        is_shut = (mask & EDGE and cells.past_edges(x, y, 0.0, 0.0)) or (
            layers & mask and cells.overlaps(x, y, half, half, mask & ~EDGE)
        )
        self._known[number] = known = _SHUT if is_shut else _OPEN
        return known

    def steps(self, number: int) -> tuple[int, ...]:
        """What to add to a cell's number for each move out of it. A move never cuts a corner."""
        known = self._known[number]
        if not known & _JOINED:
            known = (known or self._look_at(number)) | _JOINED | self._ways_out(number)
            self._known[number] = known
        return self._steps[known & _WAYS]

    def _ways_out(self, number: int) -> int:
        found = 0
        for way, step in enumerate(self._steps[-1]):
            other, sides = number + step, _SIDES[way]
            if found & sides == sides and (self._known[other] or self._look_at(other)) & _OPEN:
                found |= 1 << way
        return self._unwalled(number, found) if self._space.cells.pieces else found

    def _unwalled(self, number: int, ways: int) -> int:
        """Those of some ways between open cells that no thin wall lies across."""
        space, half, mask = self._space, self._half, self._mask & ~EDGE
        (col, row), tile = self.cell(number), space.tile
        x, y = (col + 0.5) * tile, (row + 0.5) * tile
        for way, (across, along) in enumerate(self.ways):
            dx, dy = across * tile, along * tile
            if ways >> way & 1 and space.sweep(x, y, half, half, dx, dy, mask) < 1.0:
                ways &= ~(1 << way)
        return ways

    def neighbors(self, cell: Cell) -> list[Cell]:
        """The cells of the board that are one move away from one of its cells."""
        number = self.number(cell)
        return [self.cell(number + step) for step in self.steps(number)]

    def moves_from(self, cell: Cell) -> list[Cell]:
        """Its ``neighbors``, and any open ground beyond the board."""
        col, row = cell
        if self._left < col < self._right and self._low < row < self._high:
            return self.neighbors(cell)
        around = [(col + across, row + along) for across, along in self.ways]
        joined = self.neighbors(cell) if self.number(cell) >= 0 else []
        return [
            each
            for each in around
            if (each in joined if joined and self.number(each) >= 0 else self.is_open(each))
        ]
