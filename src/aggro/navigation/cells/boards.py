"""``Boards``: the boards of one level, and the distances that were lately worked out on them."""

from __future__ import annotations

from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board
from aggro.navigation.cells.distances import Distances
from aggro.space.grid.space import GridSpace

_FIELDS_KEPT = 24


class Boards:
    def __init__(self, space: GridSpace) -> None:
        self._space = space
        self.costs: dict[int, float] = {}  # The cost of each layer that the game has given one.
        self._boards: dict[tuple[int, float, bool], Board] = {}
        self._fields: dict[tuple[Board, Cell], Distances] = {}

    def board(self, mask: int, half: float, diagonal: bool) -> Board:
        # Where every wall fills its cell, any body that fits in a cell has the same ways.
        key = (mask, half if self._space.cells.pieces else 0.25 * self._space.tile, diagonal)
        board = self._boards.get(key)
        if board is None:
            board = self._boards[key] = Board(self._space, *key)
        if board.revision != self._space.cells.revision:
            board.catch_up(self.costs)
            self._fields = {key: it for key, it in self._fields.items() if it.board is not board}
        return board

    def distances(self, board: Board, goal: Cell) -> Distances:
        field = self._fields.pop((board, goal), None) or Distances(board, goal)
        self._fields[board, goal] = field  # Last in the dict is the most recently used.
        if len(self._fields) > _FIELDS_KEPT:
            del self._fields[next(iter(self._fields))]
        return field
