"""``Router``: answers walkers' questions from their crowd's searches, as its budget allows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from aggro.base.numeric import INFINITY, floor
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.account import Account, Key
from aggro.navigation.platform.searches import CostTable, Flood, Rules, Search
from aggro.navigation.platform.survey import Survey

NO = 0
YES = 1
UNKNOWN = 2  # The work that was allowed has run out.
NO_LIMIT = 1 << 30

# The part of a search's key that says what it is. A table has the part of its goal's surface.
_FLOOD = -1
_PLAN = -2
_GOAL_TILES = 4.0  # Goals on one surface that are about this near share a table.
_SLICE = 100  # It looks for its answer again after this much work.
# A way is late if it takes this many times as long as a straight run, and these seconds more. Then
# the walker may be shut in. If it is very late, the search is no longer hurried.
_LATE_TIMES = 2.0
_LATE_SECONDS = 6.0
_VERY_LATE_TIMES = 3.0
_FLOOD_STEPS = 8.0  # For each second that it is late, the walker's own flood has this many steps.
_SHARED_STEPS = 8  # A search that walkers share has this many steps for each of one's own.
# A walker that makes do looks among this many searches, and tries this many tables. Their goal
# must be within this share of its own time from the true one.
_RECENT_SEARCHES = 48
_STAND_INS = 6
_STAND_IN_SHARE = 0.5
_LONG_FLOOD = 100  # In steps.
_MOST_MISSES = 24
_ANSWERS_KEPT = 4096


class Router:
    """An answer other than ``UNKNOWN`` is the same however far the searches have gone.

    After ``UNKNOWN``, ``wanted`` is the key of the search that must go on. ``is_urgent`` says
    whether a way is still expected of it. ``spent`` is the work that was done.
    """

    __slots__ = (
        "_account", "_allowed", "_rules", "_spare", "_survey", "is_urgent", "link", "refuge",
        "seconds", "spent", "wanted",
    )  # fmt: skip

    def __init__(self, survey: Survey, account: Account) -> None:
        self._survey = survey
        self.link: Link | None = None  # The first link of the way that was found...
        self.seconds = 0.0  # ...and the cost of all of it.
        self.refuge: Surface | None = None
        self.open(account, (INFINITY, True, ()), 0, 0)

    def open(self, account: Account, rules: Rules, allowed: int, spare: int) -> None:
        """Begin one walker's questions. Those that aren't urgent may do only ``spare`` work."""
        self._account, self._rules, self._allowed, self._spare = account, rules, allowed, spare
        self.spent, self.is_urgent = 0, True
        self.wanted: Key | None = None

    def _key(self, surface: Surface, part: int) -> Key:
        start = surface.height(surface.low)
        return part, surface.left, surface.right, start, surface.top, surface.platform, self._rules

    def _part(self, goal: Surface, at: float) -> int:
        return max(floor((at - goal.low) / (_GOAL_TILES * self._survey.ground.cells.tile)), 0)

    def _find(self, surface: Surface, part: int) -> Any:
        """A search that has gone just as far as the crowd has paid for, or None."""
        key = self._key(surface, part)
        progress = self._account.progress.get(key)
        if progress is None:
            return None
        search, steps = self._account.searches.get(key), progress[0]
        if search is None or search.origin is not surface or search.steps > steps:
            search = self._account.searches[key] = self._begin(surface, part)
        if search.steps < steps:
            search.replay(steps)
        return search

    def _begin(self, surface: Surface, part: int) -> Search:
        if part < 0:
            return (Flood if part == _FLOOD else Search)(self._survey, surface, self._rules)
        size = _GOAL_TILES * self._survey.ground.cells.tile
        begin = surface.low + part * size
        middle = (begin + min(begin + size, surface.high)) * 0.5
        return CostTable(self._survey, surface, self._rules, middle)

    def _advance(self, search: Search | None, surface: Surface, part: int) -> bool:
        """Take a search a little farther, or begin it. Returns False if that isn't allowed."""
        key, limit = self._key(surface, part), self._allowed if self.is_urgent else self._spare
        if self.spent >= limit and limit < NO_LIMIT:
            self.wanted = key
            return False
        if search is None:
            search = self._account.searches[key] = self._begin(surface, part)
        self.spent += search.run(self._account, _SLICE)
        self._account.note(key, search.steps, search.left, search.right)
        return True

    def way(self, start: Surface, at: float, goal: Surface, to: float) -> int:
        """Whether there is a way between places on two surfaces.

        It sets ``link``. With ``UNKNOWN``, that may begin a way that will do meanwhile.
        """
        part = self._part(goal, to)
        while True:
            table, self.link = self._find(goal, part), None
            if table is not None:
                self.link, self.seconds = table.next_link(start, at), table.seconds
                if self.link is not None or table.done:
                    return NO if self.link is None else YES
            flood = self._find(start, _FLOOD)
            is_reached = flood is not None and goal in flood.reached
            if flood is not None and flood.done and not is_reached:
                return NO
            late = 0.0
            if table is not None and self._makes_do(table, start, at):
                self.is_urgent = False
            elif table is not None and not (is_reached or table.reaches(start)):
                usual = self._usual_seconds(start.x_at(at), start.height(at), goal, to)
                late = table.frontier - usual
                self.is_urgent &= table.frontier < _VERY_LATE_TIMES * usual
            if late * _FLOOD_STEPS > (0 if flood is None else flood.steps):
                goes_on = self._advance(flood, start, _FLOOD)
            else:
                goes_on = self._advance(table, goal, part)
            if not goes_on:
                return UNKNOWN

    def _makes_do(self, table: CostTable, start: Surface, at: float) -> bool:
        """Look for a way by an earlier goal that leads to this one, and is much nearer to it.

        A target that keeps moving starts table after table, and few get as far as a distant walker.
        """
        looks, tries = _RECENT_SEARCHES, _STAND_INS
        for key, (steps, _, _) in reversed(self._account.progress.items()):
            if steps > table.steps and key[0] >= 0 and key[-1] == self._rules:
                goal, tries = self._origin(key), tries - 1
                if goal is not None and goal is not start and table.reaches(goal):
                    earlier = self._find(goal, key[0])
                    link, rest = earlier.next_link(start, at), table.seconds_from(goal, earlier.at)
                    if link is not None and rest < _STAND_IN_SHARE * earlier.seconds:
                        self.link, self.seconds = link, earlier.seconds + rest
                        return True
            looks -= 1
            if looks == 0 or tries == 0:
                break
        return False

    def _origin(self, key: Key) -> Surface | None:
        answers, ground = self._account.answers, self._survey.ground
        if (ground, key) not in answers:
            answers[ground, key] = None
            for surface in ground.index.within(key[1], key[4], key[2], key[4]):
                if self._key(surface, key[0]) == key:
                    answers[ground, key] = surface
        origin: Surface | None = answers[ground, key]
        return origin

    def _usual_seconds(self, x: float, h: float, goal: Surface, to: float) -> float:
        distance = abs(goal.x_at(to) - x) + 2.0 * abs(goal.height(to) - h)
        return _LATE_TIMES * distance / max(self._survey.ground.stride.run, 1e-9) + _LATE_SECONDS

    def leads(self, start: Surface, goal: Surface, to: float, from_start: bool) -> int:
        """Whether one surface has any way to another. It searches mostly from the end that is
        given, which should be the one that other walkers ask about too.
        """
        part = self._part(goal, to)
        while start is not goal:
            table, flood = self._find(goal, part), self._find(start, _FLOOD)
            if table is not None and (table.reaches(start) or table.done):
                return YES if table.reaches(start) else NO
            if flood is not None and (goal in flood.reached or flood.done):
                return YES if goal in flood.reached else NO
            if from_start and flood is not None and self._joins_flood(flood, goal):
                return YES
            ahead, back = 0 if flood is None else flood.steps, 0 if table is None else table.steps
            # A table's steps are the shorter, so it has twice its share.
            if (ahead * 2 < (back + 16) * _SHARED_STEPS) if from_start else (
                (ahead + 4) * 2 * _SHARED_STEPS < back
            ):  # fmt: skip
                goes_on = self._advance(flood, start, _FLOOD)
            else:
                goes_on = self._advance(table, goal, part)
            if not goes_on:
                return UNKNOWN
        return YES

    def _joins_flood(self, flood: Flood, goal: Surface) -> bool:
        """Whether a flood has come to the origin of a long one, which has reached a goal."""
        for key, (steps, _, _) in self._account.progress.items():
            if key[0] == _FLOOD and steps >= _LONG_FLOOD and key[-1] == self._rules:
                origin = self._origin(key)
                if origin is None or origin not in flood.reached:
                    continue
                if goal in self._find(origin, _FLOOD).reached:
                    return True
        return False

    def plan(self, surface: Surface) -> int:
        """Pay for a surface's whole plan."""
        receipt = self._survey.plan_receipt(surface)
        while not self._account.has_paid(receipt):
            search = self._find(surface, _PLAN)
            if search is not None and search.done:
                break
            if not self._advance(search, surface, _PLAN):
                return UNKNOWN
        return YES

    def find_refuge(self, start: Surface, x: float, h: float, goal: Surface | None) -> int:
        """Set ``refuge`` to the floor nearest to a place, of those that it can go to and back from.

        ``goal`` is the surface at that place, if any.
        """
        tile, answers = self._survey.ground.cells.tile, self._account.answers
        part = 0 if goal is None else self._part(goal, goal.nearest(x, h))
        x, h = (floor(x / tile) + 0.5) * tile, (floor(h / tile) + 0.5) * tile
        key = (start, x, h, goal, part, self._rules)
        self.refuge = answers.get(key)
        if self.refuge is None:
            table = None if goal is None else self._find(goal, part)
            if table is not None and not (table.done and not table.reaches(start)):
                table = None  # Otherwise, all that it reaches is out of the walker's reach.
            self.refuge = self._nearest(start, x, h, table)
            if self.refuge is None:
                return UNKNOWN
            if len(answers) >= _ANSWERS_KEPT:
                answers.clear()
            answers[key] = self.refuge
        return YES

    def _nearest(self, start: Surface, x: float, h: float, far: CostTable | None) -> Surface | None:
        flood, misses = self._find(start, _FLOOD), 0
        is_shut_in = flood is not None and flood.done
        ground, rings = self._survey.ground, self._account.answers
        for place in _floors_by_distance(ground, x, h, flood if is_shut_in else None, rings):
            if far is not None and far.reaches(place):
                continue
            answer = self.leads(start, place, place.nearest(x, h), False)
            if answer == YES:
                answer = self.leads(place, start, start.low, True)
            if answer != NO:
                return place if answer == YES else None
            flood, misses = self._find(start, _FLOOD), misses + 1
            # Each miss takes searches of its own, so after many it finishes the walker's instead.
            if misses == _MOST_MISSES and not (
                self._finish(start, _FLOOD) and self._finish(start, 0)
            ):
                return None
            if not is_shut_in and (misses == _MOST_MISSES or (flood is not None and flood.done)):
                return self._nearest(start, x, h, far)
        return start

    def _finish(self, surface: Surface, part: int) -> bool:
        while (search := self._find(surface, part)) is None or not search.done:
            if not self._advance(search, surface, part):
                return False
        return True


def _floors_by_distance(
    ground: Ground, x: float, h: float, among: Flood | None, rings: dict[Key, Any]
) -> Iterator[Surface]:
    """The floors on which a walker could wait, the nearest to a place first.

    ``rings`` keeps them for the next walker, since many ask about one place.
    """
    if among is not None:
        yield from _in_ring(list(among.reached), x, h, 0.0, INFINITY)
        return
    left, low, right, high = ground.bounds
    inner, radius = 0.0, 4.0 * ground.cells.tile
    while inner < max(x - left, right - x) + max(h - low, high - h):
        ring = rings.get((ground, x, h, radius))
        if ring is None:
            near = ground.index.within(x - radius, h - radius, x + radius, h + radius)
            ring = rings[ground, x, h, radius] = _in_ring(near, x, h, inner, radius)
        yield from ring
        inner, radius = radius, 2.0 * radius


def _in_ring(near: list[Surface], x: float, h: float, inner: float, outer: float) -> list[Surface]:
    found: list[tuple[float, float, float, int, Surface]] = []
    for each in near:
        if each.safe and not (each.upright or each.platform >= 0 or each.bounce):
            distance = each.squared_distance(x, h)
            if inner * inner <= distance < outer * outer:
                found.append((distance, each.left, each.top, len(found), each))
    return [each[-1] for each in sorted(found)]
