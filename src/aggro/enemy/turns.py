"""Getting an enemy that goes by cells ready for one turn of a turn-based game."""

from __future__ import annotations

from aggro.base.errors import AggroError
from aggro.base.place import Place
from aggro.brain.agent import Agent
from aggro.navigation.cells.navigator import CellNavigator
from aggro.perception.perception import Candidate


def navigator_for_turns(me: Agent) -> CellNavigator:
    if not isinstance(me.navigator, CellNavigator):
        raise AggroError(
            f"take_turn is for an enemy that goes from cell to cell, and {me.actor!r} doesn't. "
            'Use a kind such as Guard(..., moving="grid"), or call think.'
        )
    return me.navigator


def begin_turn(navigator: CellNavigator, at: Place, targets: list[Candidate]) -> None:
    """Put everyone at the center of a cell, whichever point of it the game counts from."""
    body, traveler = navigator.cell_body, navigator.traveler
    cell = body.cell_at(at.x, at.y)
    if cell != traveler.cell:
        traveler.way = []
    traveler.put_in(cell)
    body.x, body.y = navigator.x, navigator.y = body.center_of(cell)
    body.z, body.spatial, body.owned, body.by_turns = at.z, at.spatial, False, True
    traveler.shunned = [body.cell_at(target.x, target.y) for target in targets]
    for target in targets:
        body.square_up(target)
