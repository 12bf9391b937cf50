"""Two queues that meet head on in a corridor. One backs out, each pushing the next behind it.

The right of way is with whoever has given way most often on its present trip, and then with the
earliest spawned, so that everyone gets through in the end.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.bodies.cell_body import Cell
from aggro.navigation.cells.board import Board
from aggro.navigation.cells.fields import ANY_DISTANCE, Fields
from aggro.navigation.cells.searches import way_to_nearest

if TYPE_CHECKING:
    from aggro.navigation.cells.traffic import Traveler

_LANE = 64  # How many cells of another's way it looks at, to get out of it.
_LONGEST_QUEUE = 32
_STUBBORN = 4.0  # The moves that the one with the right of way waits, in case the other is stuck.


def give_way(me: Traveler, fields: Fields) -> None:
    """If it should, set it and those behind it on ways that lead out of the other's lane."""
    other = None if me.wants is None else me.holder_of(me.wants)
    if other is None or other.wants != me.cell or other.end is None or other.yields:
        return
    ours, theirs = _queue(me, other, fields.board), _queue(other, me, fields.board)
    if me.waited < (1.0 if _claim(ours) < _claim(theirs) else _STUBBORN):
        return
    field = fields.toward(other.end, me.cell, ANY_DISTANCE)
    if field is None or field.known(me.cell) is None:
        me.tries = 0
        return
    lane = {other.cell, *field.distances.way_from(me.cell, _LANE)}
    ways = _ways_out(fields.board, [each for each in ours if each.cell in lane], ours, lane)
    for each, way in ways:
        each.way, each.yields, each.is_detour, each.waited = way, True, True, 0.0
        each.rest, each.gave_way = len(ours) + len(theirs) - 1.0, each.gave_way + 1


def _queue(head: Traveler, opposite: Traveler, board: Board) -> list[Traveler]:
    """One that is held up, and all who are waiting behind it."""
    queue = [head]
    for each in queue:
        for cell in board.moves_from(each.cell) if len(queue) < _LONGEST_QUEUE else ():
            other = each.holder_of(cell)
            if other not in (None, opposite, *queue) and other.wants == each.cell:
                queue.append(other)
    return queue


def _claim(queue: list[Traveler]) -> tuple[int, int]:
    return max((each.gave_way, -each.owner.id) for each in queue)


def _ways_out(
    board: Board, in_lane: list[Traveler], queue: list[Traveler], lane: set[Cell]
) -> list[tuple[Traveler, list[Cell]]]:
    """A way for each to a cell of its own, or none at all if one has nowhere to go."""
    places, ways = {each.cell: each for each in queue}, {each: list[Cell]() for each in queue}
    head = queue[0]

    def is_passable(cell: Cell) -> bool:
        return head.is_free(cell) or head.holder_of(cell) in queue or cell == head.cell

    def is_refuge(cell: Cell) -> bool:
        return cell not in lane and cell not in places

    for each in reversed(in_lane):
        start = next(cell for cell, one in places.items() if one is each)
        way = way_to_nearest(board, start, is_refuge, is_passable)
        if not way:
            return []
        _shift(places, ways, [*way, start])
    return [(each, way) for each, way in ways.items() if way]


def _shift(places: dict[Cell, Traveler], ways: dict[Traveler, list[Cell]], way: list[Cell]) -> None:
    """Move everyone on a way, which is last first, up to the place of the one ahead."""
    ahead = 0
    for index, cell in enumerate(way):
        if cell in places:
            each = places[way[ahead]] = places.pop(cell)
            ways[each], ahead = way[ahead:index] + ways[each], index
