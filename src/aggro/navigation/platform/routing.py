"""The quickest ways through a jump graph. Walkers with the same goal share one cost table."""

from __future__ import annotations

from array import array
from heapq import heappop, heappush

from aggro.base.numeric import INFINITY, floor
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.stops import move_of

_TABLES_KEPT = 64
_ANSWERS_KEPT = 4096
_GOAL_TILES = 4.0  # Goals on one surface that are about this near share a table.
# The moves that one walker has found it can't make: each is from ``move_of``.
Shut = tuple[tuple[float, ...], ...]


class JumpRoutes:
    """The links among some planned surfaces that one kind of walker is willing to take.

    ``exits`` and ``entries`` give each surface's links, by their places in ``links``.
    """

    __slots__ = (
        "_leaving", "_nearest", "_regions", "_sources", "_tables", "entries", "exits", "ground",
        "links", "surfaces",
    )  # fmt: skip

    def __init__(
        self, ground: Ground, surfaces: list[Surface], max_drop: float, must_return: bool,
        exact: bool, shut: Shut,
    ) -> None:  # fmt: skip
        self.ground, self.surfaces = ground, surfaces
        self._tables: dict[tuple[Surface, int], CostTable] = {}
        self._nearest: dict[tuple[Surface, int, int], Surface] = {}
        self._regions: dict[Surface, Surface] = {}
        self._sources: dict[Surface | None, dict[Surface, None]] = {}
        self._admit(max_drop + ground.nudge, exact, shut, False)
        if must_return:
            self._find_regions()
            self._admit(max_drop + ground.nudge, exact, shut, True)

    def _admit(self, max_drop: float, exact: bool, shut: Shut, must_return: bool) -> None:
        self.links: list[Link] = []
        # These hold tuples, which the collector stops tracking. With lists, the routes that each
        # edit renews would soon set off a full collection, which takes a frame or more.
        self.exits: dict[Surface, tuple[int, ...]] = {}
        self.entries: dict[Surface, tuple[int, ...]] = dict.fromkeys(self.surfaces, ())
        self._leaving: list[Surface] = []  # Those with a link to a surface that isn't among these.
        for surface in self.surfaces:
            first = len(self.links)
            for link in surface.links or () if surface.safe else ():
                if link.drop > max_drop or (link.tight and not exact):
                    continue
                if shut and move_of(link) in shut:
                    continue
                entries = self.entries.get(link.dest)
                if entries is None:
                    self._leaving.append(surface)
                elif not must_return or self.can_return(link):
                    self.entries[link.dest] = entries + (len(self.links),)  # noqa: RUF005
                    self.links.append(link)
            self.exits[surface] = tuple(range(first, len(self.links)))

    def links_from(self, surface: Surface) -> list[Link]:
        return [self.links[number] for number in self.exits.get(surface, ())]

    def region_of(self, surface: Surface) -> Surface:
        """One surface that stands for all those that can be reached from this one, and back."""
        if not self._regions:
            self._find_regions()
        return self._regions.get(surface, surface)

    def can_return(self, link: Link) -> bool:
        return self.region_of(link.source) is self.region_of(link.dest)

    def _find_regions(self) -> None:
        """Find the strongly connected components, by Kosaraju's algorithm."""
        for root in reversed(self._finishing_order()):
            if root not in self._regions:
                self._spread_back([root], self._regions, root)

    def _spread_back(self, stack: list[Surface], found: dict, mark: Surface | None) -> None:  # type: ignore[type-arg]
        """Mark some surfaces, and all that lead to them and have no mark yet."""
        found.update(dict.fromkeys(stack, mark))
        while stack:
            for number in self.entries.get(stack.pop(), ()):
                link = self.links[number]
                if link.source not in found:
                    found[link.source] = mark
                    stack.append(link.source)

    def _finishing_order(self) -> list[Surface]:
        order: list[Surface] = []
        seen = set()
        stack = [(surface, False) for surface in self.surfaces]
        while stack:
            surface, is_finished = stack.pop()
            if is_finished:
                order.append(surface)
            elif surface not in seen:
                seen.add(surface)
                stack.append((surface, True))
                for number in self.exits[surface]:
                    link = self.links[number]
                    if link.dest not in seen:
                        stack.append((link.dest, False))
        return order

    def sources(self, goal: Surface | None) -> dict[Surface, None]:
        """The surfaces that have a way to a goal or, for None, a way out from among these."""
        if goal not in self._sources:
            if len(self._sources) >= _TABLES_KEPT:
                self._sources.clear()
            self._sources[goal] = {}
            ends = list(self._leaving) if goal is None else [goal]
            self._spread_back(ends, self._sources[goal], None)
        return self._sources[goal]

    def table(self, goal: Surface, at: float) -> CostTable:
        size = _GOAL_TILES * self.ground.cells.tile
        part = floor((at - goal.low) / size)
        table = self._tables.get((goal, part))
        if table is None:
            if len(self._tables) >= _TABLES_KEPT:
                del self._tables[next(iter(self._tables))]
            begin = goal.low + part * size
            table = CostTable(self, goal, (begin + min(begin + size, goal.high)) * 0.5)
            self._tables[goal, part] = table
        return table

    def nearest(self, start: Surface, x: float, h: float) -> Surface:
        """The floor nearest to a place, of those that can be reached from ``start`` and back."""
        tile, region = self.ground.cells.tile, self.region_of(start)
        col, row = floor(x / tile), floor(h / tile)
        best = self._nearest.get((region, col, row))
        if best is not None:
            return best
        x, h, least = (col + 0.5) * tile, (row + 0.5) * tile, INFINITY
        best = start
        for surface in self.surfaces:
            if self._regions[surface] is region and not surface.upright:
                if surface.platform >= 0 or surface.bounce:
                    continue  # It is no place to wait.
                distance = surface.squared_distance(x, h)
                if distance < least:
                    best, least = surface, distance
        if least < INFINITY:
            if len(self._nearest) >= _ANSWERS_KEPT:
                self._nearest.clear()
            self._nearest[region, col, row] = best
        return best


class CostTable:
    """The seconds from the start of each link to one goal.

    It is Dijkstra's search, backward from the goal, and goes only as far as it has been asked to.
    """

    __slots__ = (
        "_asked", "_cheapest", "_climb", "_costs", "_entries", "_exits", "_goal", "_links", "_open",
        "_run", "seconds",
    )  # fmt: skip

    def __init__(self, routes: JumpRoutes, goal: Surface, at: float) -> None:
        stride = routes.ground.stride
        self._run, self._climb = max(stride.run, 1e-9), max(stride.climb, 1e-9)
        self._exits, self._entries, self._goal = routes.exits, routes.entries, goal
        self._links = routes.links
        self._costs = array("d", [INFINITY]) * len(routes.links)
        self._open: list[tuple[float, int]] = []
        self.seconds = 0.0  # What the latest answer of `next_link` costs, all the way.
        self._cheapest: dict[Surface, int] = {}  # The exit of each surface with the least cost.
        self._asked: Surface | None = None  # The one in question, until one of its costs falls.
        self._relax(goal, at, 0.0)

    def next_link(self, surface: Surface, at: float) -> Link | None:
        """The link to make for from a place, or None if there is no way."""
        exits = self._exits.get(surface)
        if not exits:
            return None
        speed = self._climb if surface.upright else self._run
        best, least, self._asked = None, INFINITY, None
        while True:
            if self._asked is None:
                best, least, self._asked = None, INFINITY, surface
                for number in exits:
                    link = self._links[number]
                    cost = self._costs[number] + abs(link.start - at) / speed
                    if cost < least:
                        best, least = link, cost
            if not self._open or self._open[0][0] > least:
                self.seconds = least
                return best
            cost, number = heappop(self._open)
            link = self._links[number]
            if cost == self._costs[number]:  # Otherwise it has since been queued at a lower cost.
                self._relax(link.source, link.start, cost)

    def _relax(self, surface: Surface, at: float, so_far: float) -> None:
        speed = self._climb if surface.upright else self._run
        links, costs = self._links, self._costs
        for number in self._entries.get(surface, ()):
            link = links[number]
            cost = so_far + abs(link.end - at) / speed + link.cost
            if cost < costs[number]:
                costs[number] = cost
                if link.source is self._asked:
                    self._asked = None
                if link.source is not self._goal and self._may_lead(link, number):
                    heappush(self._open, (cost, number))

    def _may_lead(self, link: Link, number: int) -> bool:
        """Whether anyone might take a link, where walking on to the cheapest isn't as quick."""
        best = self._cheapest.get(link.source, number)
        if self._costs[number] <= self._costs[best]:
            self._cheapest[link.source] = number
            return True
        other, speed = self._links[best], self._climb if link.source.upright else self._run
        return self._costs[number] < self._costs[best] + abs(other.start - link.start) / speed
