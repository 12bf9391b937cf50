"""``Board``: which cells join which for one sort of body, and how far each is from a goal.

All of it is a cache. A distance is exact whenever it is asked for, so nothing depends on who asked
first, and all the monsters that are after one player share one search.
"""

from __future__ import annotations

from aggro.base.numeric import floor
from aggro.bodies.cell_body import Cell
from aggro.space.grid.space import GridSpace
from aggro.space.layers import EDGE

STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SLANTED = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_FIELDS_KEPT = 16
_ANSWERS_KEPT = 256


class Board:
    """An open level has no end, so its board stops one cell beyond everything in it."""

    def __init__(self, space: GridSpace, mask: int, half: float, diagonal: bool) -> None:
        self._space, self._mask, self._half = space, mask, half
        self.ways = STRAIGHT + _SLANTED if diagonal else STRAIGHT
        self.joins: dict[Cell, tuple[Cell, ...]] = {}
        self.tolls: dict[Cell, int] = {}  # The moves that a cell counts as, where that isn't 1.
        self._open: dict[Cell, bool] = {}
        self._costs: dict[int, float] = {}
        self._fields: dict[Cell, Distances] = {}
        self._nearest: dict[Cell, list[Cell]] = {}
        self._revision, self._bounds = -1, (0, 0, 0, 0)

    def catch_up(self, costs: dict[int, float]) -> None:
        """Take in the level's edits. Only the cells near them are looked at again."""
        cells = self._space.cells
        if self._revision == cells.revision:
            return
        bounds = (cells.col0 - 1, cells.row0 - 1, cells.col0 + cells.cols, cells.row0 + cells.rows)
        edits = cells.edits_since(self._revision)
        if edits is None or (bounds, costs) != (self._bounds, self._costs):
            self.joins, self.tolls, self._open = {}, {}, {}
        self._revision, self._bounds, self._costs = cells.revision, bounds, dict(costs)
        self._fields, self._nearest = {}, {}
        for x0, y0, x1, y1 in edits or ():
            left, low = self.clamp((floor(x0 / cells.tile) - 2, floor(y0 / cells.tile) - 2))
            right, high = self.clamp((floor(x1 / cells.tile) + 2, floor(y1 / cells.tile) + 2))
            for row in range(low, high + 1):
                for col in range(left, right + 1):
                    for known in (self.joins, self.tolls, self._open):
                        known.pop((col, row), None)

    def clamp(self, cell: Cell) -> Cell:
        left, low, right, high = self._bounds
        return min(max(cell[0], left), right), min(max(cell[1], low), high)

    def is_open(self, cell: Cell) -> bool:
        """Whether the body fits in a cell."""
        known = self._open.get(cell)
        if known is None:
            known = self._look_at(cell)
            if self.clamp(cell) == cell:
                self._open[cell] = known
        return known

    def _look_at(self, cell: Cell) -> bool:
        cells, half = self._space.cells, self._half
        x, y = (cell[0] + 0.5) * cells.tile, (cell[1] + 0.5) * cells.tile
        if self._mask & EDGE and cells.past_edges(x, y, 0.0, 0.0):
            return False
        index = cells.index(cell[0], cell[1])
        if index < 0:
            return True
        layers = cells.any[index]
        for layer, cost in self._costs.items():
            if layers & layer:
                self.tolls[cell] = max(self.tolls.get(cell, 1), floor(cost + 0.5))
        return not (layers & self._mask and cells.overlaps(x, y, half, half, self._mask & ~EDGE))

    def neighbors(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of the board that are one move away. A move never cuts a corner."""
        joined = self.joins.get(cell)
        if joined is None:
            joined = self.joins[cell] = self._join(cell)
        return joined

    def _join(self, cell: Cell) -> tuple[Cell, ...]:
        col, row = cell
        left, low, right, high = self._bounds
        has_pieces, is_open, found = bool(self._space.cells.pieces), self.is_open, []
        for across, along in self.ways:
            other = (col + across, row + along)
            if not (left <= other[0] <= right and low <= other[1] <= high and is_open(other)):
                continue
            if across and along and not (is_open((other[0], row)) and is_open((col, other[1]))):
                continue
            if not has_pieces or self._is_unwalled(cell, across, along):
                found.append(other)
        return tuple(found)

    def _is_unwalled(self, cell: Cell, across: int, along: int) -> bool:
        """Whether no thin wall lies between two open cells."""
        tile, half, mask = self._space.tile, self._half, self._mask & ~EDGE
        x, y = (cell[0] + 0.5) * tile, (cell[1] + 0.5) * tile
        return self._space.sweep(x, y, half, half, across * tile, along * tile, mask) == 1.0

    def moves_from(self, cell: Cell) -> tuple[Cell, ...]:
        """Its ``neighbors``, and any open ground beyond the board."""
        left, low, right, high = self._bounds
        if left < cell[0] < right and low < cell[1] < high:
            return self.neighbors(cell)
        around = [(cell[0] + across, cell[1] + along) for across, along in self.ways]
        on_board = self.neighbors(cell) if self.clamp(cell) == cell else None
        return tuple(
            each
            for each in around
            if (each in on_board if on_board and self.clamp(each) == each else self.is_open(each))
        )

    def distances_to(self, goal: Cell) -> Distances:
        field = self._fields.pop(goal, None) or Distances(self, goal)
        self._fields[goal] = field  # Last in the dict is the most recently used.
        if len(self._fields) > _FIELDS_KEPT:
            del self._fields[next(iter(self._fields))]
        return field

    def nearest_to(self, goal: Cell, start: Cell) -> Cell:
        """The cell nearest to a goal, of those that can be reached from ``start``."""
        if len(self._nearest) > _ANSWERS_KEPT:
            self._nearest.clear()
        answers = self._nearest.setdefault(goal, [])
        for answer in answers:
            if self.distances_to(answer).of(start) is not None:
                return answer
        reached = Distances(self, start).everywhere()
        answers.append(min(reached, key=lambda cell: (squared(cell, goal), cell)))
        return answers[-1]


class Distances:
    """The moves from each cell to one goal. It spreads ring by ring, only as far as it must."""

    __slots__ = ("_board", "_count", "_rings", "known")

    def __init__(self, board: Board, goal: Cell) -> None:
        self._board, self._count = board, 0
        self.known: dict[Cell, int] = {}
        self._rings: dict[int, list[Cell]] = {}  # The cells to spread from, by when that is due.
        if board.is_open(goal):
            self.known[goal], self._rings[1] = 0, [goal]

    def of(self, cell: Cell) -> int | None:
        """The distance from a cell, or None if it has no way. Every nearer cell is then known."""
        while cell not in self.known and self._rings:
            self._spread()
        return self.known.get(cell)

    def everywhere(self) -> dict[Cell, int]:
        while self._rings:
            self._spread()
        return self.known

    def _spread(self) -> None:
        board, known, found = self._board, self.known, []
        joins, count = board.joins, self._count + 1
        for cell in self._rings.pop(count, ()):
            for other in joins.get(cell) or board.neighbors(cell):
                if other not in known:
                    known[other] = count
                    found.append(other)
        self._count = count
        if board.tolls:
            for cell in found:
                self._rings.setdefault(count + board.tolls.get(cell, 1), []).append(cell)
        elif found:
            self._rings[count + 1] = found

    def onward(self, cell: Cell, goal: Cell) -> list[Cell]:
        """The neighbors that begin a shortest way from a known cell, the straightest first."""
        known, tolls, here = self.known, self._board.tolls, self.known[cell]
        found = []
        for other in self._board.neighbors(cell):
            there = known.get(other, here)
            if there + (tolls.get(other, 1) if there else 1) == here:
                found.append(other)
        if len(found) > 1:
            found.sort(key=lambda other: squared(other, goal))
        return found


def squared(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


class Boards:
    """The boards of one level."""

    def __init__(self, space: GridSpace) -> None:
        self._space = space
        self._boards: dict[tuple[int, float, bool], Board] = {}

    def board(self, mask: int, half: float, diagonal: bool, costs: dict[int, float]) -> Board:
        key = (mask, half, diagonal)
        board = self._boards.get(key)
        if board is None:
            board = self._boards[key] = Board(self._space, *key)
        board.catch_up(costs)
        return board
