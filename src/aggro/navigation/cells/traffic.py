"""``Traveler``: picks one enemy's next cell, among others that each have a cell to themselves."""

from __future__ import annotations

from aggro.base.numeric import floor
from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board
from aggro.navigation.cells.distances import squared
from aggro.navigation.cells.fields import ANY_DISTANCE, NEAR, Field, Fields
from aggro.navigation.cells.giving_way import give_way
from aggro.navigation.cells.occupant import Occupant
from aggro.navigation.cells.searches import way_round, way_to_nearest
from aggro.state.declaration import Facts, declare
from aggro.state.facts import point, points

# The longer it has been held up, in moves, the farther round it is willing to go.
_FIRST_DETOUR, _DETOUR_A_WAIT, _LONGEST_DETOUR = 2, 6, 80
_AHEAD = 8  # How many cells it keeps in hand, to walk while a long search is under way.
_LONGEST_PUSH = 3.0  # In giving way, the moves that it waits for the one behind to go first.


class Traveler(Occupant):
    __slots__ = (
        "ahead", "end", "gave_way", "goal", "has_way", "is_detour", "put_off", "rest", "tries",
        "waited", "wants", "was_moving", "way", "yields",
    )  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self.was_moving = False  # Whether it moved in its last tick.
        self.rest = 1.0  # Once it has given way, the moves that it lets pass.
        self.forget()

    def forget(self) -> None:
        self.goal: Cell | None = None
        self.end: Cell | None = None  # The goal, or the nearest cell to it that can be reached.
        self.wants: Cell | None = None  # The cell that it is waiting for.
        self.way: list[Cell] = []  # The cells ahead, last first, if it has worked them out.
        self.ahead: list[Cell] = []  # The next few cells of a long way, last first.
        self.gave_way = 0  # How often it has backed out for another since it last arrived.
        self.put_off = 0  # The ticks that its search has waited for the budget.
        self.has_way, self.is_detour, self.yields = True, False, False
        self.waited, self.tries = 0.0, 0  # The moves that it has missed, and its searches since.

    def wait(self, moves: float) -> None:
        self.waited += moves
        self.wait_for(self.wants or self.cell, moves)

    def way_to_a_seat(self, board: Board) -> Cell | None:
        """The first move toward the nearest cell that it can have to itself."""
        way = way_to_nearest(board, self.cell, self.is_free, lambda cell: cell not in self.shunned)
        return way[-1] if way else None

    def _will_be_free(self, cell: Cell) -> bool:
        other = self.holder_of(cell)
        if other is None:
            return cell not in self.shunned
        return other.was_moving and squared(cell, self.cell) > 2

    def next_cell(self, fields: Fields, goal: Cell) -> Cell | None:
        """The cell to move to, or None if it ``wants`` one, is ``put_off`` or can get no nearer."""
        board, waited, self.put_off = fields.board, self.put_off, 0
        is_settled, self.goal, self.wants = goal == self.goal, goal, None
        if not (is_settled or self.yields or (self.is_detour and self._ends_near(goal))):
            self.way = []
        if self.way and self.way[-1] in board.moves_from(self.cell) and self.is_free(self.way[-1]):
            return self.way[-1]
        if self.yields and self.waited < (_LONGEST_PUSH if self.way else self.rest):
            self.wants = self.way[-1] if self.way else self.cell
            return None
        self.way, self.is_detour, self.yields = [], False, False
        start, self.end, self.has_way = self.cell, board.clamp(goal), True
        if board.clamp(start) != start or not board.is_open(start) or start == self.end:
            return self._straight_on(board, goal)
        field = self.search(fields, waited)
        if field is None:
            return self._meanwhile(board)
        return self._down(fields, field, is_settled) if field.known(start) else None

    def search(self, fields: Fields, waited: int) -> Field | None:
        """A field to its goal or as near as can be, or None if that must wait for the budget."""
        start, self.end = self.cell, fields.board.clamp(self.goal or self.cell)
        field = fields.toward(self.end, start, waited)
        if field is not None and field.known(start) is None:
            self.has_way, field = False, fields.region_of(start, waited)
            if field is not None:
                self.end = field.distances.nearest_to(self.end)
                field = fields.toward(self.end, start, waited)
        self.put_off = 0 if field is not None else waited + 1
        if field is None:
            fields.budget.put_off(self.put_off)
        return field

    def _meanwhile(self, board: Board) -> Cell | None:
        cell = self.ahead[-1] if self.ahead else None
        return cell if cell in board.moves_from(self.cell) and self.is_free(cell) else None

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

    def _down(self, fields: Fields, field: Field, is_settled: bool) -> Cell | None:
        distances = field.distances
        choices = distances.onward(self.cell)
        for cell in choices:
            if self.is_free(cell):
                # The way is kept, so that a search can leave the cache.
                if is_settled and distances.goal == self.end:
                    self.way = distances.way_from(cell, ANY_DISTANCE)
                is_far = fields.budget is not None and (field.known(cell) or 0) > NEAR
                self.ahead = distances.way_from(cell, _AHEAD) if is_far else []
                return cell
        self.wants = choices[0]
        if self.wants != self.end and self.waited >= self.tries:
            self.tries += 1 + self.tries // 2
            self.way = self._way_round(fields.board, field)
            self.is_detour = bool(self.way)
            if not self.way:
                give_way(self, fields)
        return self.way[-1] if self.way and self.is_free(self.way[-1]) else None

    def _way_round(self, board: Board, field: Field) -> list[Cell]:
        if not any(self._will_be_free(cell) for cell in board.neighbors(field.distances.goal)):
            return []
        extra = min(_FIRST_DETOUR + _DETOUR_A_WAIT * floor(self.waited), _LONGEST_DETOUR)
        return way_round(board, field, self.cell, extra, self._will_be_free)

    def shortest_way(self, fields: Fields, start: Cell) -> list[Cell]:
        """The way that it would take with nobody else about, last first. Asking costs nothing."""
        if self.ahead or self.put_off or self.end is None:
            return self.ahead
        distances = fields.distances(self.end)
        if distances.of(start, ANY_DISTANCE) is None:
            return []
        return distances.way_from(start, ANY_DISTANCE)[:-1]

    def set_off(self, to: Cell) -> None:
        if self.way and self.way[-1] == to:
            self.way.pop()
        self.ahead = self.ahead[:-1] if self.ahead[-1:] == [to] else []
        self.hold(self.cell, to)
        if to == self.end:
            self.gave_way = 0
        self.wants, self.waited, self.tries = None, 0.0, 0

    def mend(self, facts: Facts | None = None) -> None:
        self.hold(self.cell, self.to)


declare(
    Traveler,
    {
        **{name: point(name) for name in ("cell", "to", "goal", "end", "wants")},
        **{name: name for name in ("has_way", "is_detour", "yields", "waited", "tries")},
        **{name: name for name in ("was_moving", "is_unseated", "rest", "gave_way")},
        **{name: points(name) for name in ("way", "ahead")},
    },
    loaded=Traveler.mend,
    mend=Traveler.mend,
    not_state=("holders", "owner", "shunned"),
)
