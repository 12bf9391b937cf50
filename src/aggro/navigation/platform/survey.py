"""Planning a jump graph within a crowd's budget, a few surfaces in each step."""

from __future__ import annotations

from math import ceil
from typing import Any

from aggro.base.polygon import Box
from aggro.bodies.side.surface import Surface
from aggro.navigation.grid.budget import PathBudget

_READING = 25  # The work of finding one surface, in the budget's units.
_TICK = 2  # The work of simulating one tick of a flight.
# A walker is to have its route within this many steps. If the budget alone wouldn't get there, each
# step does more: the sections first, and then a share of the surfaces, up to a limit.
_DEADLINE = 40
_SECTIONS_BY = 8
_MOST_IN_A_STEP = 16
_Job = tuple[Box, Any]  # A piece of ground as the ledger knows it, and its surface or its section.


def is_surveyed(graph: Any, area: Box, budget: PathBudget) -> bool:
    """Whether the links from every surface in an area have been paid for."""
    return not _jobs(graph, area, budget)


def survey(graph: Any, area: Box, budget: PathBudget, waited: int) -> bool:
    """Plan as much of an area as the budget allows. Returns whether that is all of it.

    ``waited`` is for how many steps the walker has had no route, or -1 if it isn't held up.
    """
    while jobs := _jobs(graph, area, budget):
        steps = (_SECTIONS_BY if isinstance(jobs[0][1], int) else _DEADLINE) - waited
        share = ceil((len(jobs) + budget.surveys) / max(steps, 2)) if waited >= 0 else 0
        for piece, job in jobs:
            if budget.left <= 0 and budget.surveys >= min(share, _MOST_IN_A_STEP):
                return False
            _do(graph, piece, job, budget)
    return True


def survey_one(graph: Any, surface: Surface, budget: PathBudget) -> bool:
    """Plan the links from one surface as an errand. Returns False if that must wait."""
    piece = _piece_of(surface, graph.ground.up)
    if piece not in budget.ledger.entries(graph.name):
        if budget.errands <= 0 and budget.surveys > 0:
            return False
        budget.errands -= _do(graph, piece, surface, budget)
        budget.errands = max(budget.errands, 0)
    return True


def _do(graph: Any, piece: Box, job: Surface | int, budget: PathBudget) -> int:
    if isinstance(job, int):
        work, depends_on = _READING * len(graph.ground.section(job)), piece
    else:
        graph.links_from(job)
        work, depends_on = _TICK * job.ticks, _in_level(job.reach, graph.ground.up)
    budget.charge(work)
    budget.surveys += 1
    budget.ledger.enter(graph.name, piece, depends_on)
    return work


def _jobs(graph: Any, area: Box, budget: PathBudget) -> list[_Job]:
    """What is left to pay for: the sections of an area, or once those are read, its surfaces."""
    ledger, ground, key = budget.ledger, graph.ground, (graph.name, area)
    paid = ledger.entries(graph.name)
    count, jobs = ledger.unpaid.get(key) or (-1, None)
    if jobs is None:
        numbers = range(ground.index.section_at(area[0]), ground.index.section_at(area[2]) + 1)
        # A section's entry is far from any edit, since the ground reads those again at once.
        jobs = [((float(n), 1e300, float(n), 1e300), n) for n in numbers]
        if unread := [job for job in jobs if job[0] not in paid]:
            return unread
        jobs = _surfaces_in(ground, area)
    if jobs and count != len(paid):
        jobs = [job for job in jobs if job[0] not in paid]
    ledger.unpaid[key] = len(paid), jobs
    return jobs


def _surfaces_in(ground: Any, area: Box) -> list[_Job]:
    jobs = {}
    for surface in ground.index.within(*area):
        if surface.safe:
            jobs[_piece_of(surface, ground.up)] = surface
    return list(jobs.items())


def _piece_of(surface: Surface, up: float) -> Box:
    if up > 0.0:
        return surface.left, surface.bottom, surface.right, surface.top
    return surface.left, -surface.top, surface.right, -surface.bottom


def _in_level(box: Box, up: float) -> Box:
    """A box of x and height, in the level's coordinates."""
    return box if up > 0.0 else (box[0], -box[3], box[2], -box[1])
