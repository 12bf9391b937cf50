"""``Fields``: one enemy's way to the distances on a board, through its crowd's budget.

The level may have a field cached, but no cache may change when an enemy gets its route. So a crowd
notes the radius that it has paid for around each goal, and sees no farther.
"""

from __future__ import annotations

from math import inf
from typing import Any

from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board
from aggro.navigation.cells.boards import Boards
from aggro.navigation.cells.distances import Distances

ANY_DISTANCE = 1 << 30
NEAR = 40  # Within this many moves, only a field to the very goal will do.
_DRIFT = 4  # Beyond that, a field may miss the goal by one move in this many.
_OVERDRAFT = 12  # A field spreads this far whatever is left, so that short searches never wait.
_GOALS_KEPT = 16

Paid = dict[tuple[Any, Cell], int]


class Field:
    """As much of some distances as has been paid for. With no budget, all of them are free."""

    __slots__ = ("_budget", "_key", "_paid", "distances", "radius")

    def __init__(self, distances: Distances, paid: Paid, budget: Any) -> None:
        self.distances, self._paid, self._budget = distances, paid, budget
        self._key = (distances.board.key, distances.goal)
        self.radius = ANY_DISTANCE if budget is None else paid.get(self._key, 0)

    def known(self, cell: Cell) -> int | None:
        """The distance from a cell, if that is paid for."""
        return self.distances.of(cell, self.radius)

    def is_whole(self) -> bool:
        return self.distances.size_of_ring(self.radius + 1) < 0

    def of(self, cell: Cell) -> int | None:
        """The distance from a cell. It is None if there is no way, or no budget to find it."""
        while (moves := self.known(cell)) is None and self.spread():
            pass
        return moves

    def spread(self) -> bool:
        """Pay for one more ring. Returns False if there is none, or the budget is spent."""
        if self.is_whole() or (self._budget.left <= 0 and self.radius >= _OVERDRAFT):
            return False
        self.radius += 1
        self._budget.charge(1 + self.distances.size_of_ring(self.radius))
        self._paid[self._key] = self.radius
        self.keep()
        return True

    def keep(self) -> None:
        """Make it the last of its crowd's fields to be forgotten."""
        if self._key in self._paid:
            self._paid[self._key] = self._paid.pop(self._key)
            if len(self._paid) > _GOALS_KEPT:
                del self._paid[next(iter(self._paid))]


class Fields:
    """Its navigator sets ``board`` and ``budget`` before each use."""

    __slots__ = ("_boards", "board", "budget", "paid")

    board: Board

    def __init__(self, boards: Boards) -> None:
        self._boards = boards
        self.paid: Paid = {}
        self.budget: Any = None

    def to(self, goal: Cell) -> Field:
        return Field(self.distances(goal), self.paid, self.budget)

    def distances(self, goal: Cell) -> Distances:
        return self._boards.distances(self.board, goal)

    def toward(self, goal: Cell, start: Cell, waited: int) -> Field | None:
        """A field that reaches ``start``, or a whole one that can't, or else None for now.

        From far off it may lead only near to the goal, or no search would catch a goal that moves.
        """
        field = self.to(goal)
        if field.known(start) is None and not field.is_whole():
            field = min([field, *self._paid_for()], key=lambda it: _unfitness(it, goal, start))
        field.keep()
        if field.known(start) is None and not field.is_whole() and self.budget.admits(waited):
            field.of(start)
        return field if field.known(start) is not None or field.is_whole() else None

    def region_of(self, start: Cell, waited: int) -> Field | None:
        """A whole field that has a cell in it, or None for now."""
        field = self.to(start)
        for other in self._paid_for():
            if other.known(start) is not None and other.is_whole():
                field = other
        field.keep()
        if not field.is_whole() and self.budget.admits(waited):
            while field.spread():
                pass
        return field if field.is_whole() else None

    def _paid_for(self) -> list[Field]:
        keys = () if self.budget is None else self.paid
        return [self.to(goal) for board, goal in keys if board == self.board.key]


def _unfitness(field: Field, goal: Cell, start: Cell) -> tuple[float, float]:
    """One that has its answer is best, and then the farthest spread of those that will do."""
    drift, moves = field.known(goal), field.known(start)
    has_answer = moves is not None or field.is_whole()
    across = max(abs(start[0] - goal[0]), abs(start[1] - goal[1]))
    at_least = moves if moves is not None else inf if has_answer else max(field.radius, across)
    if drift is None or (drift and _DRIFT * drift > at_least - NEAR):
        return inf, inf
    return -inf if has_answer else -field.radius, drift
