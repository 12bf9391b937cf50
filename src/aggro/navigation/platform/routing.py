"""The quickest ways through a jump graph. Walkers with the same goal share one cost table."""

from __future__ import annotations

from array import array

from aggro.base.numeric import INFINITY, floor
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface

_TABLES_KEPT = 64
_ANSWERS_KEPT = 4096
_GOAL_TILES = 4.0  # Goals on one surface that are about this near share a table.


class JumpRoutes:
    """The links that one kind of walker is willing to take.

    Surfaces in the same ``region`` can all be reached from each other.
    """

    __slots__ = ("_nearest", "_tables", "count", "entries", "exits", "ground", "region")

    def __init__(self, ground: Ground, max_drop: float, must_return: bool, exact: bool) -> None:
        self.ground = ground
        self._tables: dict[int, CostTable] = {}
        self._nearest: dict[tuple[int, int, int], Surface] = {}
        self.region = array("l", [0]) * len(ground.surfaces)
        self._admit(max_drop + ground.nudge, exact)
        self._find_regions()
        if must_return:
            self._admit(max_drop + ground.nudge, exact)

    def _admit(self, max_drop: float, exact: bool) -> None:
        """List the links that are allowed. Once regions are known, none may leave its region."""
        surfaces = self.ground.surfaces
        self.exits: list[list[Link]] = [[] for _ in surfaces]
        self.entries: list[list[Link]] = [[] for _ in surfaces]
        self.count = 0
        for surface in surfaces:
            if surface.links is None or not surface.safe:
                continue
            for link in surface.links:
                link.number = self.count
                self.count += 1
                if link.drop <= max_drop and (exact or not link.tight) and self.can_return(link):
                    self.exits[surface.number].append(link)
                    self.entries[link.dest.number].append(link)

    def can_return(self, link: Link) -> bool:
        return self.region[link.source.number] == self.region[link.dest.number]

    def _find_regions(self) -> None:
        """Find the strongly connected components, by Kosaraju's algorithm."""
        found = array("l", [-1]) * len(self.exits)
        for root in reversed(self._finishing_order()):
            if found[root] >= 0:
                continue
            found[root] = root
            stack = [root]
            while stack:
                for link in self.entries[stack.pop()]:
                    if found[link.source.number] < 0:
                        found[link.source.number] = root
                        stack.append(link.source.number)
        self.region = found

    def _finishing_order(self) -> list[int]:
        order: list[int] = []
        seen = bytearray(len(self.exits))
        stack = list(range(len(self.exits)))
        while stack:
            number = stack.pop()
            if number < 0:
                order.append(~number)
            elif not seen[number]:
                seen[number] = 1
                stack.append(~number)
                for link in self.exits[number]:
                    if not seen[link.dest.number]:
                        stack.append(link.dest.number)
        return order

    def table(self, goal: Surface, at: float) -> CostTable:
        size = _GOAL_TILES * self.ground.cells.tile
        part = floor((at - goal.low) / size)
        key = part * len(self.exits) + goal.number
        table = self._tables.get(key)
        if table is None:
            if len(self._tables) >= _TABLES_KEPT:
                del self._tables[next(iter(self._tables))]
            begin = goal.low + part * size
            table = CostTable(self, goal, (begin + min(begin + size, goal.high)) * 0.5)
            self._tables[key] = table
        return table

    def nearest(self, start: Surface, x: float, h: float) -> Surface:
        """The floor nearest to a place, of those that can be reached from ``start`` and back."""
        tile, region = self.ground.cells.tile, self.region[start.number]
        col, row = floor(x / tile), floor(h / tile)
        best = self._nearest.get((region, col, row))
        if best is not None:
            return best
        x, h, least = (col + 0.5) * tile, (row + 0.5) * tile, INFINITY
        best = start
        for surface in self.ground.surfaces:
            if self.region[surface.number] == region and not surface.upright:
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

    __slots__ = ("_climb", "_costs", "_entries", "_exits", "_goal", "_open", "_run", "seconds")

    def __init__(self, routes: JumpRoutes, goal: Surface, at: float) -> None:
        stride = routes.ground.stride
        self._run, self._climb = max(stride.run, 1e-9), max(stride.climb, 1e-9)
        self._exits, self._entries, self._goal = routes.exits, routes.entries, goal
        self._costs = array("d", [INFINITY]) * routes.count
        self._open = LinkHeap(routes.count)
        self.seconds = 0.0  # What the latest answer of `next_link` costs, all the way.
        self._relax(goal, at, 0.0)

    def next_link(self, surface: Surface, at: float) -> Link | None:
        """The link to make for from a place, or None if there is no way."""
        exits = self._exits[surface.number]
        speed = self._climb if surface.upright else self._run
        stale = True
        best, least = None, INFINITY
        while True:
            if stale:
                best, least = None, INFINITY
                for link in exits:
                    cost = self._costs[link.number] + abs(link.start - at) / speed
                    if cost < least:
                        best, least = link, cost
            if not exits or self._open.size == 0 or self._open.least() > least:
                self.seconds = least
                return best
            link = self._open.pop()
            stale = link.source is surface
            if link.source is not self._goal:
                self._relax(link.source, link.start, self._costs[link.number])

    def _relax(self, surface: Surface, at: float, so_far: float) -> None:
        speed = self._climb if surface.upright else self._run
        entries = self._entries[surface.number]
        for link in entries:
            cost = so_far + abs(link.end - at) / speed + link.cost
            if cost < self._costs[link.number]:
                self._costs[link.number] = cost
                self._open.lower(link, cost)


class LinkHeap:
    """Links by least cost. Unlike ``heapq``, it makes no objects and can lower a cost in place."""

    __slots__ = ("_costs", "_links", "_numbers", "_places", "size")

    def __init__(self, count: int) -> None:
        self.size = 0
        self._costs = array("d", [0.0]) * count
        self._numbers = array("i", [0]) * count
        self._places = array("i", [-1]) * count
        self._links: list[Link] = [None] * count  # type: ignore[list-item]

    def least(self) -> float:
        return self._costs[0]

    def lower(self, link: Link, cost: float) -> None:
        """Add a link, or move it up."""
        place = self._places[link.number]
        if place < 0:
            self._links[link.number] = link
            place = self.size
            self.size += 1
        while place > 0 and self._costs[(place - 1) >> 1] > cost:
            parent = (place - 1) >> 1
            self._put(place, self._numbers[parent], self._costs[parent])
            place = parent
        self._put(place, link.number, cost)

    def pop(self) -> Link:
        first = self._numbers[0]
        self.size -= 1
        number, cost = self._numbers[self.size], self._costs[self.size]
        place, child = 0, 1
        while child < self.size:
            if child + 1 < self.size and self._costs[child + 1] < self._costs[child]:
                child += 1
            if self._costs[child] >= cost:
                break
            self._put(place, self._numbers[child], self._costs[child])
            place, child = child, 2 * child + 1
        self._put(place, number, cost)
        self._places[first] = -1
        return self._links[first]

    def _put(self, place: int, number: int, cost: float) -> None:
        self._numbers[place], self._costs[place] = number, cost
        self._places[number] = place
