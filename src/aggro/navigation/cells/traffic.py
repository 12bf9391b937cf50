"""``Traveler``: picks one enemy's next cell, among others that each have a cell to themselves."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from aggro.base.numeric import floor
from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board, Distances, squared
from aggro.navigation.cells.searches import way_aside, way_round
from aggro.state.declaration import Facts, declare
from aggro.state.facts import point, points

# The longer it has been held up, in moves, the farther round it is willing to go.
_FIRST_DETOUR, _DETOUR_A_WAIT, _LONGEST_DETOUR = 2, 6, 80
_LANE = 64  # How many cells of another's way it looks at, to get out of it.


class Traveler:
    """It holds ``cell``, and also ``to`` while it is on its way there.

    ``holders`` is shared by its crowd. An entry is only a hint, which is checked when it is read,
    so nothing has to be undone when an enemy moves on, dies or is restored.
    """

    __slots__ = (
        "cell", "end", "goal", "has_way", "holders", "is_detour", "owner", "shunned", "to", "tries",
        "waited", "wants", "was_moving", "way", "yields",
    )  # fmt: skip

    def __init__(self) -> None:
        self.holders: dict[Cell, Traveler] = {}
        self.owner: Any = None  # Its enemy's agent.
        self.shunned: Container[Cell] = ()  # The cells of its targets, during a turn.
        self.cell: Cell = (0, 0)
        self.to: Cell | None = None
        self.was_moving = False  # Whether it moved in its last tick.
        self.forget()

    def forget(self) -> None:
        self.goal: Cell | None = None
        self.end: Cell | None = None  # The goal, or the nearest cell to it that can be reached.
        self.wants: Cell | None = None  # The cell that it is waiting for.
        self.way: list[Cell] = []  # The cells ahead, last first, if it has worked them out.
        self.has_way, self.is_detour, self.yields = True, False, False
        self.waited, self.tries = 0.0, 0  # The moves that it has missed, and its searches since.

    def hold(self, cell: Cell, to: Cell | None) -> None:
        for old in (self.cell, self.to):
            if old is not None and self.holders.get(old) is self:
                del self.holders[old]
        self.cell, self.to = cell, to
        self.holders[cell] = self.holders[to or cell] = self

    def holder_of(self, cell: Cell) -> Traveler | None:
        """The other enemy that is in a cell, or on its way in."""
        other = self.holders.get(cell)
        if other is None or other is self or other.owner.dead or other.owner.removed:
            return None
        return other if cell in (other.cell, other.to) else None

    def is_free(self, cell: Cell) -> bool:
        return cell not in self.shunned and self.holder_of(cell) is None

    def _will_be_free(self, cell: Cell) -> bool:
        other = self.holder_of(cell)
        if other is None:
            return cell not in self.shunned
        return other.was_moving and squared(cell, self.cell) > 2

    def next_cell(self, board: Board, goal: Cell) -> Cell | None:
        """The cell to move to, or None. It then ``wants`` one, unless it is as near as can be."""
        is_settled, self.goal, self.wants = goal == self.goal, goal, None
        if not (is_settled or self.yields or (self.is_detour and self._ends_near(goal))):
            self.way = []
        if self.way and self.way[-1] in board.moves_from(self.cell) and self.is_free(self.way[-1]):
            return self.way[-1]
        self.way, self.is_detour = [], False
        if self.yields:  # It has got out of the way, and lets the other go first.
            if self.waited < 1.0:
                self.wants = self.cell
                return None
            self.yields = False
        start, self.end, self.has_way = self.cell, board.clamp(goal), True
        if board.clamp(start) != start or not board.is_open(start) or start == self.end:
            return self._straight_on(board, goal)
        field = board.distances_to(self.end)
        if field.of(start) is None:
            self.end, self.has_way = board.nearest_to(self.end, start), False
            field = board.distances_to(self.end)
            if not field.of(start):
                return None
        return self._down(board, field, self.end, is_settled)

    def _ends_near(self, goal: Cell) -> bool:
        return bool(self.way) and squared(self.way[0], goal) <= 8

    def _straight_on(self, board: Board, goal: Cell) -> Cell | None:
        """Cross open ground beyond the board, or get out of a cell that it shouldn't be in."""
        is_astray = not board.is_open(self.cell)
        moves = sorted(board.moves_from(self.cell), key=lambda cell: squared(cell, goal))
        for cell in moves:
            if is_astray or squared(cell, goal) < squared(self.cell, goal):
                if self.is_free(cell):
                    self.wants = None
                    return cell
                self.wants = self.wants or cell
        self.has_way = self.wants is not None or self.cell == goal
        return None

    def _down(self, board: Board, field: Distances, end: Cell, is_settled: bool) -> Cell | None:
        choices = field.onward(self.cell, end)
        for cell in choices:
            if self.is_free(cell):
                if is_settled:  # The way is kept, so that a search can leave the cache.
                    self.way = _way_from(field, cell, end, field.known[cell])
                return cell
        self.wants = choices[0]
        if self.wants != end and self.waited >= self.tries:
            self.tries += 1 + self.tries // 2
            self.way = self._way_round(board, field, end) or self._way_aside(board)
            self.is_detour = bool(self.way)
        return self.way[-1] if self.way else None

    def _way_round(self, board: Board, field: Distances, end: Cell) -> list[Cell]:
        if not any(self._will_be_free(cell) for cell in board.neighbors(end)):
            return []
        extra = min(_FIRST_DETOUR + _DETOUR_A_WAIT * floor(self.waited), _LONGEST_DETOUR)
        return way_round(board, field, self.cell, extra, self._will_be_free)

    def _way_aside(self, board: Board) -> list[Cell]:
        """Of two that meet head on, the later spawned gives way, or the other if that can't."""
        other = None if self.wants is None else self.holder_of(self.wants)
        if other is None or other.wants != self.cell or other.end is None:
            return []
        if self.waited < (1.0 if self.owner.id > other.owner.id else 4.0):
            return []
        field = board.distances_to(other.end)
        if field.of(self.cell) is None:
            return []
        lane = set(_way_from(field, self.cell, other.end, _LANE))
        way = way_aside(board, self.cell, lane, self.is_free)
        self.yields = bool(way)
        return way

    def shortest_way(self, board: Board, start: Cell) -> list[Cell]:
        """The way that it would take with nobody else about, last first."""
        if self.end is None or board.distances_to(self.end).of(start) is None:
            return []
        field = board.distances_to(self.end)
        return _way_from(field, start, self.end, field.known[start])[:-1]

    def set_off(self, to: Cell) -> None:
        if self.way and self.way[-1] == to:
            self.way.pop()
        self.hold(self.cell, to)
        self.wants, self.waited, self.tries = None, 0.0, 0

    def mend(self, facts: Facts | None = None) -> None:
        self.hold(self.cell, self.to)


def _way_from(field: Distances, cell: Cell, end: Cell, most: int) -> list[Cell]:
    """A cell and up to ``most`` after it on a shortest way, last first."""
    way = [cell]
    while way[-1] != end and len(way) <= most:
        way.append(field.onward(way[-1], end)[0])
    return way[::-1]


declare(
    Traveler,
    {
        **{name: point(name) for name in ("cell", "to", "goal", "end", "wants")},
        **{name: name for name in ("has_way", "is_detour", "yields", "waited", "tries")},
        "was_moving": "was_moving",
        "way": points("way"),
    },
    loaded=Traveler.mend,
    mend=Traveler.mend,
    not_state=("holders", "owner", "shunned"),
)
