"""``Distances``: the moves from each cell of a board to one goal. All of it is a cache.

A distance is exact whenever it is known, so all who are after one player share one search.
"""

from __future__ import annotations

from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board

_ANSWERS_KEPT = 256


class Distances:
    """It spreads ring by ring, only as far as it is asked to."""

    __slots__ = ("_known", "_nearest", "_rings", "_sizes", "board", "goal")

    def __init__(self, board: Board, goal: Cell) -> None:
        self.board, self.goal = board, goal
        self._known: dict[int, int] = {}
        self._rings: dict[int, list[int]] = {}  # The cells to spread from, by when that is due.
        self._sizes = [0]  # How many cells were found at each distance.
        self._nearest: dict[Cell, Cell] = {}
        if board.is_open(goal):
            self._known[board.number(goal)], self._rings[1] = 0, [board.number(goal)]

    def of(self, cell: Cell, radius: int) -> int | None:
        """The distance from a cell, or None unless it is within a radius."""
        number = self.board.number(cell)
        while number not in self._known and len(self._sizes) <= radius and self._rings:
            self._spread()
        moves = self._known.get(number)
        return moves if moves is not None and moves <= radius else None

    def size_of_ring(self, radius: int) -> int:
        """How many cells are at a distance, or -1 once that is past the last."""
        while len(self._sizes) <= radius and self._rings:
            self._spread()
        return self._sizes[radius] if radius < len(self._sizes) else -1

    def _spread(self) -> None:
        board, known, count, found = self.board, self._known, len(self._sizes), []
        for number in self._rings.pop(count, ()):
            for step in board.steps(number):
                other = number + step
                if other not in known:
                    known[other] = count
                    found.append(other)
        self._sizes.append(len(found))
        if board.tolls:
            for number in found:
                self._rings.setdefault(count + board.tolls.get(number, 1), []).append(number)
        elif found:
            self._rings[count + 1] = found

    def onward(self, cell: Cell) -> list[Cell]:
        """The neighbors that begin a shortest way from a known cell, the straightest first."""
        board, number = self.board, self.board.number(cell)
        here, found = self._known[number], []
        for step in board.steps(number):
            there = self._known.get(number + step, here)
            if there + (board.tolls.get(number + step, 1) if there else 1) == here:
                found.append(board.cell(number + step))
        if len(found) > 1:
            found.sort(key=self._squared_to_goal)
        return found

    def _squared_to_goal(self, cell: Cell) -> int:
        return squared(cell, self.goal)

    def way_from(self, cell: Cell, most: int) -> list[Cell]:
        """A known cell and up to ``most`` after it on a shortest way, last first."""
        way = [cell]
        while way[-1] != self.goal and len(way) <= most:
            way.append(self.onward(way[-1])[0])
        return way[::-1]

    def nearest_to(self, place: Cell) -> Cell:
        """The cell of a whole field that is nearest to a place outside it."""
        if place not in self._nearest:
            if len(self._nearest) > _ANSWERS_KEPT:
                self._nearest.clear()
            cells = self._cells_around(place) or map(self.board.cell, self._known)
            self._nearest[place] = min([(squared(cell, place), cell) for cell in cells])[1]
        return self._nearest[place]

    def _cells_around(self, place: Cell) -> list[Cell]:
        """Enough of its cells to include the nearest, or none if it is quicker to try them all."""
        found: list[Cell] = []
        reach = 1
        while reach * reach < len(self._known):
            if found and reach * reach > squared(found[0], place):
                return found
            found += [
                it for it in ring_around(place, reach) if self.board.number(it) in self._known
            ]
            reach += 1
        return []


def squared(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


def ring_around(cell: Cell, reach: int) -> list[Cell]:
    """The cells on the outline of a square. Its corners come twice."""
    sides = [(along, side) for along in range(-reach, reach + 1) for side in (-reach, reach)]
    return [(cell[0] + a, cell[1] + b) for pair in sides for a, b in (pair, pair[::-1])]
