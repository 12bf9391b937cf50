"""Short searches of a board, for ways that depend on who is standing where.

Each returns its way as cells, last first, without the start. An empty list is no way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import islice

from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board
from aggro.navigation.cells.distances import ring_around, squared
from aggro.navigation.cells.fields import Field

Test = Callable[[Cell], bool]
_MOST_CELLS = 400  # No search here looks at more.
_FLEE_CELLS = 120


def way_round(board: Board, field: Field, start: Cell, extra: int, passes: Test) -> list[Cell]:
    """A way to the field's goal over cells that pass, at most ``extra`` moves longer than best."""
    least = field.known(start) or 0
    came: dict[Cell, Cell] = {}
    queue = [(least, least, start, start)]
    while queue and len(came) < _MOST_CELLS:
        total, left, cell, before = heappop(queue)
        if cell in came:
            continue
        came[cell] = before
        if left == 0:
            return _way_back(came, cell)
        for other in board.neighbors(cell):
            if other not in came and (ahead := field.of(other)) is not None:
                length = total - left + board.toll(other) + ahead
                if length <= least + extra and (ahead == 0 or passes(other)):
                    heappush(queue, (length, ahead, other, cell))
    return []


def way_to_nearest(board: Board, start: Cell, is_wanted: Test, passes: Test) -> list[Cell]:
    came = {start: start}
    for cell in islice(_outward(board, came, passes), _MOST_CELLS):
        if is_wanted(cell):
            return _way_back(came, cell)
    return []


def way_away(board: Board, field: Field, start: Cell, passes: Test) -> list[Cell]:
    """The way to the nearby cell that is farthest from a field's goal, without going past that."""
    came, here = {start: start}, field.of(start)
    if here is None:
        return []
    nearest = min(here, 2)

    def is_safe(cell: Cell) -> bool:
        return passes(cell) and (field.of(cell) or 0) >= nearest

    cells = [start, *islice(_outward(board, came, is_safe), _FLEE_CELLS)]
    return _way_back(came, max(cells, key=lambda cell: field.of(cell) or 0))


def nearest_vacancy(board: Board, start: Cell, is_free: Test) -> Cell | None:
    """The nearest free cell that a walk leads to, or else the nearest of any."""
    for cell in _outward(board, {start: start}, lambda _: True):
        if is_free(cell):
            return cell
    for reach in range(1, _MOST_CELLS // 8):
        ring = ring_around(start, reach)
        if free := [cell for cell in ring if board.is_open(cell) and is_free(cell)]:
            return min(free, key=lambda cell: squared(cell, start))
    return None


def _outward(board: Board, came: dict[Cell, Cell], passes: Test) -> Iterator[Cell]:
    """The cells around those in ``came``, nearest first. It notes where each was reached from."""
    queue = list(came)
    for cell in queue:
        for other in board.moves_from(cell):
            if other not in came and passes(other):
                came[other] = cell
                queue.append(other)
                yield other


def _way_back(came: dict[Cell, Cell], cell: Cell) -> list[Cell]:
    way = []
    while came[cell] != cell:
        way.append(cell)
        cell = came[cell]
    return way
