"""``Survey``: the links of a jump graph, each worked out when it is first asked for.

The graph has two kinds. A *pair's* links come from the few flights between two surfaces that are
likely to be joined, and nearly every way is made of those. A surface's *plan* tries everything in
range, and keeps whatever else its flights land on. That costs ten times as much, so a search uses
it only where the pairs find nothing.
"""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY
from aggro.base.polygon import Box
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.account import receipt_for
from aggro.navigation.filing import Filing
from aggro.navigation.platform.link_tester import LinkTester
from aggro.navigation.platform.planner import Planner
from aggro.navigation.platform.stops import is_at_end, rides_from

# Work is in the budget's units.
_SECTION_WORK = 100
_READING_WORK = 15  # For each surface in a section.
_NEIGHBOR_WORK = 1  # For each surface that is considered as one.
_PAIR_WORK = 14  # For choosing the moves to a surface, apart from flying them.
_SECTION, _SOURCES, _DESTS, _PLAN = range(4)  # These go into keys, as a pair's dest does.
_NONE: list[Any] = []


class Job:
    """One piece of the survey. It stands until there is an edit within its area.

    ``found`` holds links, or else surfaces. With neighbors, ``seconds`` has their likely costs.
    A crowd is charged ``work`` unless it holds the ``receipt``.
    """

    __slots__ = (
        "dest", "found", "key", "left", "receipt", "right", "seconds", "source",
        "work",
    )  # fmt: skip

    def __init__(self, key: int, source: Surface | None, dest: Surface | None) -> None:
        self.key, self.source, self.dest = key, source, dest
        self.found: list[Any] = _NONE
        self.seconds: list[float] = _NONE
        self.left = self.right = 0.0  # The span of x that it depends on.
        self.receipt, self.work = b"", 0


class Plan(Job):
    """A job that is done in parts: one for the plain falls, and one for each surface in range."""

    __slots__ = ("dests", "tester", "works")

    def __init__(self, key: int, tester: LinkTester) -> None:
        super().__init__(key, tester.source, None)
        self.tester: LinkTester | None = tester
        self.dests: list[Surface] = []
        self.works: list[int] = []  # The work of each part that has been done.
        self.found = tester.links


class Survey:
    """``flown`` counts the times that moves from one surface to another have been tried."""

    __slots__ = ("_jobs", "_others", "_pairs", "_planner", "flown", "ground", "ranges")

    def __init__(self, ground: Ground, planner: Planner) -> None:
        self.ground, self._planner, self.ranges = ground, planner, planner.ranges
        self.flown = 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        # The keys are whole numbers, which the collector of garbage has no need to track.
        self._jobs: dict[int, Job] = {}
        self._pairs, self._others = Filing(self.ground.cells.tile), Filing(self.ground.cells.tile)

    def catch_up(self) -> None:
        """Drop the jobs that the level's edits have spoiled."""
        self.ground.catch_up()
        changes = self.ground.take_changes()
        if changes is None:
            self._start_afresh()
            return
        edits, altered = changes
        for box in edits:
            self._drop(self._pairs, box)
            self._drop(self._others, box)
        for box in dict.fromkeys(altered):
            self._drop(self._others, box)
            # A pair depends on no surface but its own two, and an edit nearly always touches those.
            if not any([_overlaps(box, edit) for edit in edits]):  # noqa: C419
                self._drop(self._pairs, box)

    def _drop(self, filing: Filing, box: Box) -> None:
        for key in filing.take(box[0], box[1], box[2], box[3]):
            self._jobs.pop(key, None)

    def _file(self, job: Job, left: float, low: float, right: float, high: float) -> None:
        job.left, job.right = left, right
        self._jobs[job.key] = job
        (self._others if job.dest is None else self._pairs).add(job.key, left, low, right, high)

    def _receipt(self, left: float, low: float, right: float, high: float, mark: float) -> bytes:
        area = (left, low, right, high) if self.ground.up > 0.0 else (left, -high, right, -low)
        return receipt_for(area, mark)

    def section(self, number: int) -> Job:
        """The surfaces of one section."""
        key = _key(number, _SECTION)
        job = self._jobs.get(key)
        if job is None:
            job, ground = Job(key, None, None), self.ground
            job.found = ground.section(number)
            job.work = _SECTION_WORK + _READING_WORK * len(job.found)
            left, right = ground.extent(number)
            self._file(job, left, -INFINITY, right, INFINITY)
            # The ground mends a section at once, so no edit can touch the receipt for it.
            job.receipt = receipt_for((0.0, INFINITY, 0.0, INFINITY), number)
        return job

    def neighbors(self, surface: Surface, is_source: bool) -> Job:
        """The surfaces that make a likely pair with one, which is its source or its dest."""
        key = _key(id(surface), _DESTS if is_source else _SOURCES)
        job = self._jobs.get(key)
        if job is not None:
            return job
        job, ground, ranges = Job(key, surface, None), self.ground, self.ranges
        deep, rise, tile = ranges.deep, ranges.any_rise(), ground.cells.tile
        wide = ranges.any_range(-deep)
        low = surface.bottom - (deep if is_source else rise)
        high = surface.top + (rise if is_source else deep)
        left, right = surface.left - wide, surface.right + wide
        near = ground.index.within(left, low, right, high)
        if is_source:
            shaft = (surface.bottom - ranges.deepest, low)
        else:
            shaft = (high, surface.top + ranges.deepest)
        near += ground.index.within(surface.left - tile, shaft[0], surface.right + tile, shaft[1])
        low, high = min(low, shaft[0]), max(high, shaft[1])
        job.found, job.seconds = [], []
        for other in dict.fromkeys(near):
            if other.safe and other is not surface:
                source, dest = (surface, other) if is_source else (other, surface)
                seconds = ranges.likely_seconds(source, dest)
                if seconds < INFINITY:
                    job.found.append(other)
                    job.seconds.append(seconds)
        job.work = _PAIR_WORK + _NEIGHBOR_WORK * len(near)
        self._file(job, left, low, right, high)
        job.receipt = self._receipt(left, low, right, high, surface.top)
        return job

    def pair(self, source: Surface, dest: Surface) -> Job:
        """The links that the moves aimed from one surface at another make."""
        key = _key(id(source), id(dest))
        job = self._jobs.get(key)
        if job is not None:
            return job
        job, ground, flights = Job(key, source, dest), self.ground, self._planner.flights
        tester, flights.work = self._planner.tester(source, dest), 0
        self._planner.moves.link_alone(tester, dest)
        self.flown += 1
        job.found, job.work = tester.links or _NONE, self._work()
        spare = ground.margin + 2.0 * ground.stride.stopping_distance
        left, right = min(tester.left, dest.left) - spare, max(tester.right, dest.right) + spare
        low = min(tester.lowest, dest.bottom) - ground.step
        high = max(source.top + self.ranges.apex(source.bounce), dest.top) + ground.step
        self._file(job, left, low, right, high)
        job.receipt = self._receipt(left, low, right, high, source.left - dest.right + dest.top)
        return job

    def _work(self) -> int:
        return _PAIR_WORK + self._planner.flights.work // 10

    def plan_receipt(self, source: Surface) -> bytes:
        """The receipt for a surface's plan, which is known before any of it has been done."""
        ground = self.ground
        wide = self.ranges.any_range(ground.pit - source.top)
        high = source.top + self.ranges.any_rise()
        return self._receipt(source.left - wide, ground.pit, source.right + wide, high, source.top)

    def plan(self, source: Surface) -> Plan:
        """A surface's plan, of which at least the first part has been done."""
        key = _key(id(source), _PLAN)
        if key in self._jobs:
            return self._jobs[key]  # type: ignore[return-value]
        ground, ranges, planner = self.ground, self.ranges, self._planner
        tester, planner.flights.work = planner.tester(source, None), 0
        plan = Plan(key, tester)
        if not source.bounce and (source.platform < 0 or is_at_end(ground, source)):
            planner.moves.try_ends_and_drops(tester)
        if source.platform >= 0:
            tester.links.extend(rides_from(ground, source))
        # A deep surface is skipped if it is lower than any of those plain falls got.
        low = min(tester.lowest, source.bottom - ranges.deep)
        high = source.top + ranges.apex(source.bounce) + ground.step
        wide = ranges.farthest(source.bounce, low - source.top)
        near = ground.index.within(source.left - wide, low - ground.step, source.right + wide, high)
        for dest in near:
            if dest is not source and dest.safe:
                plan.dests.append(dest)
        plan.works.append(self._work() + _NEIGHBOR_WORK * len(near))
        plan.receipt = self.plan_receipt(source)
        self._bound(plan, tester)
        return plan

    def _bound(self, plan: Plan, tester: LinkTester) -> None:
        source, ground, ranges = tester.source, self.ground, self.ranges
        ride = ranges.ride() if source.platform >= 0 else 0.0  # Rides depend on the next stops.
        low = min(tester.lowest, source.bottom - ranges.deep) - ground.step
        wide = ranges.farthest(source.bounce, low - source.top) + ground.cells.tile + ride
        left, right = min(source.left - wide, tester.left), max(source.right + wide, tester.right)
        high = source.top + ranges.apex(source.bounce) + ground.step + ride
        self._file(plan, left, low, right, high)

    def do_part(self, plan: Plan, part: int) -> int:
        """Do a part of a plan, if it is the next that is left. Returns its work."""
        tester = plan.tester
        if part == len(plan.works) and tester is not None:
            source, dest = tester.source, plan.dests[part - 1]
            self._planner.flights.work, lowest = 0, tester.lowest
            if dest.top >= source.bottom - self.ranges.deep or not tester.reaches(dest):
                self._planner.moves.link(tester, dest)
            self.flown += 1
            plan.works.append(self._work())
            is_wider = tester.left < plan.left or tester.right > plan.right
            if (is_wider or tester.lowest < lowest) and self._jobs.get(plan.key) is plan:
                self._bound(plan, tester)
        if len(plan.works) > len(plan.dests):
            plan.tester = None
        return plan.works[part]

    def links_from(self, source: Surface) -> list[Link]:
        """The links of a surface's whole plan."""
        plan = self.plan(source)
        for part in range(len(plan.works), len(plan.dests) + 1):
            self.do_part(plan, part)
        return plan.found

    def every_link_from(self, source: Surface) -> list[Link]:
        """All that a search could use: those of the surface's plan, and of each of its pairs."""
        links = list(self.links_from(source))
        for dest in self.neighbors(source, True).found:
            links += self.pair(source, dest).found
        return links


def _key(first: int, second: int) -> int:
    """A job holds its surfaces, so no others can have their ids for as long as it is kept."""
    return first << 64 | second


def _overlaps(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and a[2] >= b[0] and a[1] <= b[3] and a[3] >= b[1]
