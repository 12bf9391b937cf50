"""Searches of a jump graph that fly links only as they come to them, and can stop at any step."""

from __future__ import annotations

from array import array
from heapq import heappop, heappush
from typing import Any

from aggro.base.numeric import INFINITY, floor
from aggro.bodies.side.constants import STEEPEST
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.account import Account
from aggro.navigation.platform.stops import move_of
from aggro.navigation.platform.survey import Job, Plan, Survey

# The moves that one walker has found it can't make: each is from ``move_of``.
Shut = tuple[tuple[float, ...], ...]
# A walker's greatest drop, whether it can take tight links, and the moves that are shut to it.
Rules = tuple[float, bool, Shut]

_WORTH_TRYING = 0.3  # Flights are tried only if they might save this many seconds.
_DOUBT_SECONDS = 10.0  # A surface is planned if it has no way by this long after it might have had.
_PARTS_OF_SECOND = 1024.0
_LONGEST = 1e6  # In seconds.
_NUMBERS = 1 << 30  # The most entries in a table.


class Search:
    """By itself, it plans the surface that is its ``origin``.

    Its steps depend only on the level between ``left`` and ``right``, and never on what is cached
    or has been paid for. So a number of steps always leads to the same state.
    """

    __slots__ = (
        "_account", "_exact", "_first", "_last", "_max_drop", "_part", "_plan", "_shut", "_survey",
        "_work", "done", "left", "origin", "right", "steps",
    )  # fmt: skip

    def __init__(self, survey: Survey, origin: Surface, rules: Rules) -> None:
        self._survey, self.origin = survey, origin
        self._max_drop, self._exact, self._shut = rules[0] + survey.ground.nudge, rules[1], rules[2]
        self.steps, self.done = 0, False
        self.left, self.right = origin.left, origin.right
        self._first = survey.ground.index.section_at(origin.left)  # The sections that it has read.
        self._last = self._first - 1
        self._plan: Plan | None = None  # The plan that it is in the middle of...
        self._part = 0  # ...and the next part of that.
        self._account: Account | None = None
        self._work = 0

    def run(self, account: Account, allowed: int) -> int:
        """Go on until about this much work has been charged to an account. Returns how much."""
        self._account, self._work = account, 0
        while not self.done and self._work < allowed:
            self._take_step()
        self._account = None
        return self._work

    def replay(self, steps: int) -> None:
        """Get back to where it had been paid up to."""
        while not self.done and self.steps < steps:
            self._take_step()

    def _take_step(self) -> None:
        self.steps += 1
        self._work += 1
        if self._plan is None:
            self._step()
        else:
            self._plan_on(self._plan)

    def _step(self) -> None:
        self._begin_plan(self.origin)

    def _use_plan(self, links: list[Link]) -> None:
        self.done = True

    def allows(self, link: Link) -> bool:
        if link.drop > self._max_drop or (link.tight and not self._exact):
            return False
        return not self._shut or move_of(link) not in self._shut

    def _pay(self, job: Job) -> list[Any]:
        """Returns what the job found."""
        if self._account is not None and self._account.pay(job.receipt):
            self._work += job.work
        if job.left < self.left or job.right > self.right:
            self.left, self.right = min(self.left, job.left), max(self.right, job.right)
        return job.found

    def _has_read(self, surface: Surface, wide: float) -> bool:
        """Whether the ground is known this far round a surface. If not, it reads one section."""
        index = self._survey.ground.index
        if self._last < index.section_at(surface.right + wide):
            self._last += 1
            self._pay(self._survey.section(self._last))
        elif self._first > index.section_at(surface.left - wide):
            self._first -= 1
            self._pay(self._survey.section(self._first))
        else:
            return True
        return False

    def _has_read_below(self, surface: Surface) -> bool:
        survey = self._survey
        return self._has_read(surface, survey.ranges.any_range(survey.ground.pit - surface.top))

    def _begin_plan(self, surface: Surface) -> bool:
        """Returns False if it had to read some ground first."""
        if not self._has_read_below(surface):
            return False
        self._plan, self._part = self._survey.plan(surface), 0
        self._plan_on(self._plan)
        return True

    def _plan_on(self, plan: Plan) -> None:
        work = self._survey.do_part(plan, self._part)
        if self._account is not None and not self._account.has_paid(plan.receipt):
            self._work += work
        self._part += 1
        if self._part > len(plan.dests):
            self._plan = None
            self._use_plan(self._pay(plan))


class Flood(Search):
    """Finds the surfaces that can be ``reached`` from its origin."""

    __slots__ = ("_dests", "_opened", "_order", "_planned", "reached")

    def __init__(self, survey: Survey, origin: Surface, rules: Rules) -> None:
        super().__init__(survey, origin, rules)
        self.reached: dict[Surface, None] = {origin: None}
        self._order = [origin]
        self._opened = self._planned = 0  # How many of those have had their pairs, and their plan.
        self._dests: list[Surface] = []  # The pairs that the latest to be opened has yet to try.

    def _step(self) -> None:
        survey, order = self._survey, self._order
        while self._dests:
            dest = self._dests.pop()
            if dest not in self.reached:
                self._use_plan(self._pay(survey.pair(order[self._opened - 1], dest)))
                return
        if self._opened < len(order):
            if self._has_read_below(order[self._opened]):
                self._dests = list(self._pay(survey.neighbors(order[self._opened], True)))
                self._opened += 1
        elif self._planned < len(order):
            self._planned += self._begin_plan(order[self._planned])
        else:
            self.done = True

    def _use_plan(self, links: list[Link]) -> None:
        for link in links:
            if link.dest not in self.reached and self.allows(link):
                self.reached[link.dest] = None
                self._order.append(link.dest)


class CostTable(Search):
    """The seconds from the start of each link that is worth taking to one place on its origin.

    It is Dijkstra's search, backward from that goal, and has got as far as ``frontier`` seconds.
    Each entry in its queue is one of three things:

    - A link, with its true cost. In its turn it is kept, unless walking to another is as quick.
    - A pair, with the least that it is likely to cost. It is flown only if that would still help.
    - A surface in range of one that has a way. If it has none itself by then, it is planned.

    Entries are numbered, and held in flat arrays, which the garbage collector passes over.
    """

    __slots__ = (
        "_climb", "_costs", "_dests", "_doubted", "_entries", "_items", "_kept", "_next", "_open",
        "_places", "_run", "_unknown", "at", "frontier", "seconds",
    )  # fmt: skip

    def __init__(self, survey: Survey, goal: Surface, rules: Rules, at: float) -> None:
        super().__init__(survey, goal, rules)
        stride = survey.ground.stride
        self._run, self._climb = max(stride.run, 1e-9), max(stride.climb, 1e-9)
        self.at, self.frontier = at, 0.0
        self.seconds = 0.0  # What the latest answer of `next_link` costs, all the way.
        self._open: list[int] = []  # A heap of each entry's cost and number, in one whole number.
        self._items: list[Any] = []  # Each entry's link, or its source.
        self._dests: list[Surface | None] = []  # The other surface of a pair.
        self._costs, self._places = array("d"), array("d")  # A place is where it takes off.
        self._kept: dict[Surface, int] = {}  # The latest link that was kept from each surface...
        self._next = array("i")  # ...and for each such entry, the one before it.
        self._entries: dict[Surface, list[Link]] = {}  # The links onto each that plans have found.
        self._unknown: dict[int, list[Surface]] = {}  # By section, those not yet in range of a way.
        self._doubted: dict[Surface, None] = {}  # Those that it has planned.
        self._queue(Link(goal, goal), None, 0.0, at)

    def reaches(self, surface: Surface) -> bool:
        return surface in self._kept

    def next_link(self, surface: Surface, at: float) -> Link | None:
        """The link to make for from a place, or None if that isn't certain yet or there is none."""
        number = self._best(surface, at)
        if number < 0 or not (self.seconds < self.frontier or self.done):
            return None
        link: Link = self._items[number]
        return link

    def seconds_from(self, surface: Surface, at: float) -> float:
        """The cost of the best way so far from a place, or infinity."""
        self._best(surface, at)
        return self.seconds

    def _best(self, surface: Surface, at: float) -> int:
        """The best link so far from a place, or -1. It sets ``seconds``."""
        best, least = -1, INFINITY
        number = self._kept.get(surface, -1)
        speed = self._climb if surface.upright else self._run
        while number >= 0:
            cost = self._costs[number] + abs(self._places[number] - at) / speed
            if cost <= least:
                best, least = number, cost
            number = self._next[number]
        self.seconds = least
        return best

    def _is_beaten(self, surface: Surface, at: float, cost: float) -> bool:
        return surface in self._kept and self._best(surface, at) >= 0 and self.seconds <= cost

    def _queue(self, item: Any, dest: Surface | None, cost: float, at: float) -> None:
        if cost < self.frontier:  # It was found late, and nothing may undercut an earlier answer.
            cost = self.frontier
        order = floor((cost if cost < _LONGEST else _LONGEST) * _PARTS_OF_SECOND)
        heappush(self._open, order * _NUMBERS + len(self._items))
        self._items.append(item)
        self._dests.append(dest)
        self._costs.append(cost)
        self._places.append(at)
        self._next.append(-1)

    def _step(self) -> None:
        if not self._open:
            self.done = True
            return
        key = heappop(self._open)
        number, self.frontier = key % _NUMBERS, (key // _NUMBERS) / _PARTS_OF_SECOND
        item, dest, is_over = self._items[number], self._dests[number], True
        cost, at = self._costs[number], self._places[number]
        if isinstance(item, Link):
            is_over = self._is_beaten(item.source, at, cost) or self._keep(item.source, number)
        elif dest is not None:
            if not self._is_beaten(item, at, cost + _WORTH_TRYING):
                for link in self._pay(self._survey.pair(item, dest)):
                    self._offer(link)
        elif item not in self._kept and item not in self._doubted:
            is_over = self._begin_plan(item)
            if is_over:
                self._doubted[item] = None
        if not is_over:  # It had to read some ground first.
            heappush(self._open, key)

    def _use_plan(self, links: list[Link]) -> None:
        for link in links:
            self._entries.setdefault(link.dest, []).append(link)
            self._offer(link)

    def _offer(self, link: Link) -> None:
        self._work += 1
        if self.allows(link) and self._best(link.dest, link.end) >= 0:
            cost = self.seconds + link.cost
            if not self._is_beaten(link.source, link.start, cost):
                self._queue(link, None, cost, link.start)

    def _keep(self, surface: Surface, number: int) -> bool:
        """Keep a link from a surface. Returns False if it had to read some ground first."""
        cost, at = self._costs[number], self._places[number]
        if surface not in self._kept and not self._doubt_all_round(surface, cost):
            return False
        self._next[number], self._kept[surface] = self._kept.get(surface, -1), number
        job, x = self._survey.neighbors(surface, False), surface.x_at(at)
        sources = self._pay(job)
        self._work += 1 + len(sources) // 2
        for index in range(len(sources)):
            source = sources[index]
            if source is self.origin:
                continue
            start = surface.top if source.upright else x
            start = source.low if start < source.low else start
            start = source.high if start > source.high else start
            walk = abs((source.left if source.upright else start) - x) / self._run
            seconds = job.seconds[index]
            likely = cost + (walk if walk > seconds else seconds)
            if not self._is_beaten(source, start, likely + _WORTH_TRYING):
                self._queue(source, surface, likely, start)
        for link in self._entries.get(surface, ()):
            self._offer(link)
        return True

    def _doubt_all_round(self, dest: Surface, cost: float) -> bool:
        """Queue each surface from which a flight could come, and which has no way yet."""
        ground, ranges = self._survey.ground, self._survey.ranges
        depth = max(ground.bounds[3] - dest.bottom, 0.0)
        wide, slide = ranges.any_range(-depth), 0.0
        if not self._has_read(dest, wide):
            return False
        if ground.has_steep_slope(dest.left - wide, dest.right + wide):
            slide = 1.0 / STEEPEST  # A slide may carry a body this far aside as it goes down.
            wide += slide * depth
            if not self._has_read(dest, wide):
                return False
        left, right, low = dest.left - wide, dest.right + wide, dest.bottom - ranges.any_rise()
        for number in range(ground.index.section_at(left), ground.index.section_at(right) + 1):
            unknown = self._unknown.get(number)
            if unknown is None:
                unknown = ground.section(number)
            self._unknown[number] = rest = []
            self._work += 1 + len(unknown) // 16
            for source in unknown:
                is_far = source.top < low or source.right < left or source.left > right
                if is_far or not self._doubt(source, dest, cost, slide):
                    rest.append(source)
        return True

    def _doubt(self, source: Surface, dest: Surface, cost: float, slide: float) -> bool:
        """Returns whether the source needs no more thought, as it is queued or has a way."""
        if not source.safe or source is dest or source in self._kept:
            return True
        ground = self._survey.ground
        gap = dest.left - source.right if dest.left > source.right else source.left - dest.right
        fall = source.top - dest.bottom + ground.step
        farthest = self._survey.ranges.farthest(source.bounce, -fall)
        if farthest == 0.0 or gap > farthest + ground.cells.tile + slide * abs(fall):
            return False
        self._queue(source, None, cost + _DOUBT_SECONDS + 2.0 * abs(fall) / self._run, 0.0)
        return True
