"""``Wayfinder``: a side-view body's goal, and the link of a jump graph that leads toward it."""

from __future__ import annotations

from functools import partial
from typing import Any

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import RIDE
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface, link_slot, surface_slot
from aggro.navigation.account import Key
from aggro.navigation.platform.departures import footing, link_off
from aggro.navigation.platform.jumpgraph import JumpGraph
from aggro.navigation.platform.link_tester import step_onward
from aggro.navigation.platform.regions import Regions
from aggro.navigation.platform.routing import NO, UNKNOWN, YES, Router
from aggro.navigation.platform.searches import Shut
from aggro.navigation.platform.stops import move_of, stop_under
from aggro.state.declaration import declare, slot
from aggro.state.facts import Inline

# No search is starved to keep frames short. A walker that has waited for some steps may overdraw
# the budget a little, and as a second runs out, by more in each step.
_PATIENCE = 10
_OVERDRAFT = 400
_DEADLINE = 44
_LATE_OVERDRAFT = 600
_SETBACK_OVERDRAFT = 500  # So may one whose searches keep being spoiled by edits.
_MOST_OVERDRAFT = 30_000
_CHECKING_WORK = 1700
_LEAST_LEFT = 200
_KEPT_BACK = 1000  # A search that isn't urgent leaves this much of the budget for those that are.
_SHORT_WALK = 0.5  # In seconds. A jump would be no quicker.
_ERRAND_WORK = 1000  # The most that a question about another goal may take.


class Wayfinder:
    """It picks only the next link, so a blow or a missed jump never spoils a long plan.

    ``link`` is the one that the body is walking to or flying.
    """

    __slots__ = (
        "_goal", "_on", "_pays", "eta", "exact", "found_h", "found_x", "goal_h", "goal_x", "graph",
        "has_goal", "has_way", "improvises", "lacks_exits", "link", "max_drop", "mover",
        "must_return", "paths", "setbacks", "shut", "side", "steered", "wait_at", "waited",
        "wanted", "widens", "within",
    )  # fmt: skip

    def __init__(self, graph: JumpGraph, mover: Mover, max_drop: float, must_return: bool) -> None:
        self.graph, self.mover = graph, mover
        self.max_drop, self.must_return = max_drop, must_return
        self.exact = True  # Whether aggro moves the body, and not the game.
        self.shut: Shut = ()
        self.has_goal, self.has_way = False, True
        self.goal_x = self.goal_h = 0.0  # The center of its goal.
        self.found_x = self.found_h = 0.0  # Where the goal was when its surface was looked up.
        self.within = 0.0  # How near to the goal is near enough.
        self.side = 0.0  # With no goal, the way that it walks along its floor, or 0.
        self.link: Link | None = None
        self.steered = False  # Whether a landing place has been picked for this flight.
        self.improvises = False  # Whether that place was picked in the air, and not by a link.
        self.eta = 0.0  # The seconds to the goal, by the link that was last picked.
        self._goal: Surface | None = None
        self._on: Surface | None = None  # The surface that the link was picked on.
        self.paths: Any = None  # The holder of its crowd's budget, or None if it has no limit.
        self._pays = False  # Whether the question in hand may draw on that budget.
        self.wanted: Key | None = None  # The search that must go on before it can pick a link.
        self.widens = False  # Whether that is unlikely to find a way, so that it isn't hurried.
        self.waited = 0  # For how many ticks it has been waiting for that.
        self.lacks_exits = False  # Whether it is waiting for those of its floor.
        self.setbacks = 0  # It rises with each edit that comes during a wait, and falls without.
        self.wait_at = INFINITY  # Where it was going to take off before an edit, if it was.

    def head_for(self, x: float, h: float, within: float) -> None:
        slack = 0.5 * self.mover.ground.cells.tile
        if not self.has_goal or abs(x - self.found_x) > slack or abs(h - self.found_h) > slack:
            self._find(x, h)
        elif x == self.goal_x and h == self.goal_h and (x != self.found_x or h != self.found_h):
            self._find(x, h)  # The goal has stopped moving, so look up exactly where it is.
        self.goal_x, self.goal_h, self.within, self.side = x, h, within, 0.0

    def _find(self, x: float, h: float) -> None:
        self.has_goal, self.found_x, self.found_h = True, x, h
        goal = self._surface_at(x, h)
        if self.improvises and goal is not self._goal:
            self.steered = False  # There may be a better place to land now.
        self._goal, self._on = goal, None

    def _surface_at(self, x: float, h: float) -> Surface | None:
        floor, ground = self.graph.locate(x, h), self.mover.ground
        return (stop_under(ground, x, h, floor) or floor) if ground.decks.fixtures.tracks else floor

    def forget(self) -> None:
        """Have no goal. A flight that has begun is still finished."""
        self.has_goal, self.has_way, self.side, self._on = False, True, 0.0, None
        self.wanted, self.waited, self.wait_at = None, 0, INFINITY
        if self.mover.surface is not None:
            self.link = None

    def walk_along(self, side: float) -> None:
        """Walk one way for as long as there is safe floor."""
        if side != self.side:
            self.forget()
            self.side = side

    def follow(self, link: Link) -> None:
        """Take one link from this surface, with no goal beyond it."""
        self.forget()
        self.link, self._on = link, self.mover.surface

    def lose_course(self) -> None:
        """Drop the current link, after a landing, a blow or a change to the level."""
        self.link, self._on, self.steered, self.wait_at = None, None, False, INFINITY
        self.improvises = False

    def level_changed(self) -> None:
        surface, link = self.mover.surface, self.link
        if self.lacks_exits or (self.wanted is not None and not self.widens):
            self.setbacks += 3
        self.lacks_exits = False
        if self.has_goal:
            self._find(self.found_x, self.found_h)
        if surface is None and link is not None and link.dest.moves:
            return
        if surface is not None or not self._lands_safely():
            self.lose_course()
        if surface is not None and link is not None and link.source.upright == surface.upright:
            self.wait_at = link.start

    def _lands_safely(self) -> bool:
        """This can't wait, but the step's searches then do that much less."""
        planner = self.graph.planner
        planner.flights.work = 0
        is_safe = planner.lands_safely(self.mover)
        if self.paths is not None:
            self.paths.budget.charge(planner.flights.work // 10)
        return is_safe

    def set_exact(self, exact: bool) -> None:
        if exact != self.exact:
            self.exact = exact
            self.lose_course()

    def set_shut(self, shut: Shut) -> None:
        self.shut, self._on = shut, None

    def _open(self) -> Router:
        rules = (self.max_drop, self.exact, self.shut)
        if self.paths is None:
            return self.graph.open_freely(rules)
        budget = self.paths.budget
        if not self._pays:
            return self.graph.open(budget.ledger, rules, 0, 0)
        left = self._budget_left(budget)
        return self.graph.open(
            budget.ledger, rules, left + _overdraft(self.waited, self.setbacks), left - _KEPT_BACK
        )

    def _open_freely(self) -> Router:
        """A router with no budget, for a question that can't wait."""
        return self.graph.open_freely((self.max_drop, self.exact, self.shut))

    def _budget_left(self, budget: Any) -> int:
        """After an edit every walker checks its footing, so that step's searches do less."""
        if budget.ledger.account(self.graph.name).take_setback():
            budget.charge(min(_CHECKING_WORK, max(budget.left - _LEAST_LEFT, 0)))
        return int(budget.left)

    def _open_for_errand(self, allowed: int) -> Router:
        rules = (self.max_drop, self.exact, self.shut)
        return self.graph.open(self.paths.budget.ledger, rules, allowed, allowed)

    def _takes(self, link: Link) -> bool:
        is_open = not self.shut or move_of(link) not in self.shut
        is_shallow = link.drop <= self.max_drop + self.mover.ground.nudge
        return is_open and is_shallow and (self.exact or not link.tight)

    def exits(self, surface: Surface) -> list[Link]:
        """The links from a surface that it is willing to take. See ``pay_for_exits``."""
        links = []
        for link in self.graph.links_from(surface) if surface.safe else ():
            if self._takes(link):
                links.append(link)
        if not self.must_return:
            return links
        router = self._open_freely()
        return _returning(router, links)

    def pay_for_exits(self, surface: Surface) -> bool:
        """Work out ``exits`` as an errand. Returns False if it must go on in a later step.

        That includes the exits of the cramped floors that they lead to, which may be traps.
        """
        budget = self.paths.budget
        router = self._open_for_errand(
            min(budget.errands, self._budget_left(budget)) + _overdraft(0, self.setbacks)
        )
        is_known = self._plan(router, surface)
        cramped = 6.0 * self.mover.ground.half_w + self.mover.stride.stopping_distance
        for link in self.graph.links_from(surface) if is_known else ():
            if link.dest.right - link.dest.left < cramped and not link.dest.upright:
                is_known = is_known and self._plan(router, link.dest)
        self.lacks_exits, self.setbacks = not is_known, max(self.setbacks - is_known, 0)
        budget.errands = max(budget.errands - router.spent, min(budget.errands, 0))
        budget.charge(router.spent)
        return is_known

    def _plan(self, router: Router, surface: Surface) -> bool:
        if router.plan(surface) == UNKNOWN:
            return False
        for link in self.graph.links_from(surface) if self.must_return else ():
            if (
                self._takes(link)
                and router.leads(link.dest, surface, surface.low, False) == UNKNOWN
            ):
                return False
        return True

    def regions(self, start: Surface) -> Regions:
        """All that it would go to from a surface."""
        router = self._open_freely()
        return Regions(start, partial(self._every_exit, router))

    def _every_exit(self, router: Router, surface: Surface) -> list[Link]:
        every = self.graph.survey.every_link_from(surface) if surface.safe else []
        links = [link for link in every if self._takes(link)]
        return _returning(router, links) if self.must_return else links

    def next_link(self, surface: Surface) -> Link | None:
        if self._on is not surface:
            self._on = surface
            link = self.link_from(surface, self.mover.at())
            # While it waits for a search, it goes on with the link that it had.
            is_stale = self.link is not None and self.link.source is not surface
            if self.wanted is None or link is not None or is_stale:
                self.link = link
        return self.link

    def plan_in_budget(self) -> None:
        """Pick its next link, and search for that as far as the budget allows."""
        surface = self.mover.surface
        if surface is None:
            return
        if self.wanted is not None:
            self._on = None
        self._pays = True
        self.next_link(surface)
        self._pays = False
        self.waited = 0 if self.wanted is None or self.widens else self.waited + 1
        if self.setbacks and not self.waited:
            self.setbacks -= 1

    def link_from(self, surface: Surface, at: float) -> Link | None:
        """The link to take from a place: toward the goal, or else to the best place to wait."""
        self.wanted, self.widens = None, False
        if surface.moves:
            return link_off(self, surface, at)
        if not surface.safe:
            return self._way_out(surface, at)
        if self.side != 0.0:
            return self._onward(surface)
        self.has_way = True
        if not self.has_goal or self._goal is surface or self.shares_platform(surface):
            return None
        router, feet = self._open(), self.found_h - self.mover.ground.half_h
        answer = self._way(router, surface, at, self._goal, self.found_x, feet)
        if answer == NO:
            self.has_way = router.is_urgent = False
            answer = self._to_refuge(router, surface, at, feet)
        self._close(router)
        if answer == UNKNOWN:
            self.wanted, self.widens = router.wanted, not router.is_urgent
        self.eta = router.seconds
        return None if answer == NO else router.link

    def _to_refuge(self, router: Router, start: Surface, at: float, h: float) -> int:
        answer = router.find_refuge(start, self.found_x, h, self._goal)
        refuge, router.link = router.refuge, None
        if answer != YES or refuge is None or refuge is start:
            return answer
        return router.way(start, at, refuge, refuge.nearest(self.found_x, h))

    def _way(
        self, router: Router, start: Surface, at: float, goal: Surface | None, x: float, h: float
    ) -> int:
        if goal is None or not goal.safe:
            return NO
        answer = router.way(start, at, goal, goal.nearest(x, h))
        if not self.must_return or answer == NO or router.link is None:
            return answer
        back = router.leads(goal, start, start.low, True)
        if back == YES:
            return answer
        router.link = None
        return back

    def _close(self, router: Router) -> None:
        if router.spent and self.paths is not None:
            self.paths.budget.charge(router.spent)

    def seconds_from(self, surface: Surface, at: float) -> tuple[float, Link | None]:
        """How long its way from a place would take, and the first link of that.

        It is infinity if there is no way, and -1 if the budget has no room to find out.
        """
        if self._goal is surface or self.shares_platform(surface):
            return 0.0, None
        self._pays = True
        router, feet = self._open(), self.found_h - self.mover.ground.half_h
        answer, self._pays = self._way(router, surface, at, self._goal, self.found_x, feet), False
        self._close(router)
        if answer != NO and router.link is not None:
            return router.seconds, router.link
        return INFINITY if answer == NO else -1.0, None

    def has_way_to(self, x: float, h: float, is_errand: bool) -> bool:
        """Whether it could get to another goal. An errand that runs out of work assumes so."""
        start, goal = footing(self), self._surface_at(x, h)
        if start is None or start is goal or not start.safe:
            return start is not None
        if goal is not None and goal.platform == start.platform >= 0:
            return True
        router = self._open_for_errand(_ERRAND_WORK) if is_errand else self._open_freely()
        at = start.nearest(self.mover.x, self.mover.h)
        answer = self._way(router, start, at, goal, x, h - self.mover.ground.half_h)
        if is_errand:
            self.paths.budget.charge_errand(router.spent)
        return answer != NO

    def shares_platform(self, surface: Surface) -> bool:
        goal = self._goal
        return surface.platform >= 0 and goal is not None and goal.platform == surface.platform

    def is_level_with_goal(self) -> bool:
        """Whether its goal seems to be on the same unknown ground as it is."""
        ground, goal, h = self.mover.ground, self._goal, self.mover.h
        is_on_known = goal is not None and self.goal_h - goal.top < 3.0 * ground.half_h
        return abs(self.goal_h - ground.half_h - h) <= ground.half_h and not is_on_known

    def _onward(self, surface: Surface) -> Link | None:
        """The step onto a floor that carries on from this one."""
        link = None if surface.upright else step_onward(self.mover.ground, surface, self.side)
        return None if link is None or link.dest.bounce else link

    def _way_out(self, surface: Surface, at: float) -> Link | None:
        """The quickest link out of a hazard. It plans jumps only if the walk would be long."""
        ground, best, least = self.mover.ground, None, INFINITY
        for side in () if surface.upright else (-1.0, 1.0):
            step = step_onward(ground, surface, side)
            if step is not None and abs(step.start - at) < least:
                best, least = step, abs(step.start - at)
        if least <= _SHORT_WALK * ground.stride.run:
            return best
        for link in self.graph.links_from(surface):
            cost = abs(link.start - at) + link.cost * ground.stride.run
            if cost < least and link.dest.platform < 0 and link.kind != RIDE:
                best, least = link, cost
        return best

    def why_no_way(self) -> str:
        """Why the goal is out of reach."""
        goal = self._goal
        surface = footing(self)
        if goal is None:
            return "there is nowhere that it fits and can stand at the goal"
        if not goal.safe:
            return "the goal is in a hazard"
        if surface is not None and surface is not goal:
            if self._could_go(surface, goal, self.max_drop, self.shut):
                return "it couldn't get back from there, and must_return is set"
            if self._could_go(surface, goal, INFINITY, self.shut):
                return f"the only way is a drop of more than max_drop, {self.max_drop:g}"
            if self.shut and self._could_go(surface, goal, INFINITY, ()):
                return "it has watched a moving platform on the way, which never comes near enough"
        return "no walk, jump, drop or climb that its legs can make leads there"

    def _could_go(self, surface: Surface, goal: Surface, max_drop: float, shut: Shut) -> bool:
        router = self.graph.open_freely((max_drop, self.exact, shut))
        return surface.safe and router.leads(surface, goal, goal.low, False) == YES

    def mend(self) -> None:
        """After a load or a restore, swap each copy of a surface for the ground's own."""
        own, link = self.graph.ground.own_surface, self.link
        self._goal, self._on = own(self._goal), own(self._on)
        if link is not None:
            link.source, link.dest = own(link.source), own(link.dest)


def _overdraft(waited: int, setbacks: int) -> int:
    more = _SETBACK_OVERDRAFT * max(setbacks - 3, 0)
    if waited >= _PATIENCE:
        more += _OVERDRAFT + _LATE_OVERDRAFT * max(waited - _DEADLINE, 0)
    return min(more, _MOST_OVERDRAFT)


def _returning(router: Router, links: list[Link]) -> list[Link]:
    return [each for each in links if router.leads(each.dest, each.source, each.source.low, False)]


declare(
    Wayfinder,
    {
        "footing": Inline("mover"),
        "has_landing_place": "steered",
        "shut": slot("shut", lambda shut: [*map(list, shut)], lambda shut: (*map(tuple, shut),)),
    },
    mend=Wayfinder.mend,
    converted={
        "_goal": surface_slot("_goal"),
        "_on": surface_slot("_on"),
        "link": link_slot("link"),
    },
    not_state=("_pays", "eta", "graph", "paths"),
    not_summed=("_goal", "_on"),
    shallow=("_goal", "_on", "link"),
)
