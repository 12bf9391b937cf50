"""Planning a jump graph within a crowd's budget, a few surfaces in each step."""

from __future__ import annotations

from typing import Any

from aggro.base.polygon import Box
from aggro.navigation.grid.budget import PathBudget

_READING = 25  # The work of finding one surface, in the budget's units.
_TICK = 3  # The work of simulating one tick of a flight.


def is_surveyed(graph: Any, area: Box, budget: PathBudget) -> bool:
    """Whether the links from every surface in an area have been paid for."""
    ledger, key = budget.ledger, (graph.name, area)
    ledger.catch_up()
    if key not in ledger.settled:
        ledger.settled[key] = _go_through(graph, area, budget, pays=False)
    return ledger.settled[key]


def survey(graph: Any, area: Box, budget: PathBudget) -> bool:
    """Plan as much of an area as the budget allows. Returns whether that is all of it."""
    return is_surveyed(graph, area, budget) or (
        budget.admits(budget.bar) and _go_through(graph, area, budget, pays=True)
    )


def _go_through(graph: Any, area: Box, budget: PathBudget, *, pays: bool) -> bool:
    ground, ledger = graph.ground, budget.ledger
    x0, h0, x1, h1 = area
    for number in range(ground.index.section_at(x0), ground.index.section_at(x1) + 1):
        # A section's entry is far from any edit, since the ground reads those again at once.
        section = (float(number), 1e300, float(number), 1e300)
        if section not in ledger.entries(graph.name):
            if not pays or budget.left <= 0:
                return False
            budget.charge(_READING * len(ground.section(number)))
            ledger.enter(graph.name, section, section)
        paid = ledger.entries(graph.name)
        for each in ground.section(number):
            if each.top < h0 or each.bottom > h1 or each.right < x0 or each.left > x1:
                continue
            piece = _in_level((each.left, each.bottom, each.right, each.top), ground.up)
            if each.safe and piece not in paid:
                if not pays or budget.left <= 0:
                    return False
                graph.links_from(each)
                budget.charge(_TICK * each.ticks)
                ledger.enter(graph.name, piece, _in_level(each.reach, ground.up))
    return True


def _in_level(box: Box, up: float) -> Box:
    """A box of x and height, in the level's coordinates."""
    return box if up > 0.0 else (box[0], -box[3], box[2], -box[1])
