"""``Wayfinder``: a side-view body's goal, and the link of a jump graph that leads toward it."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY
from aggro.base.polygon import Box
from aggro.bodies.side.constants import JOIN, RIDE, STEP
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface, link_slot, surface_slot
from aggro.navigation.platform.departures import footing, link_off
from aggro.navigation.platform.jumpgraph import JumpGraph
from aggro.navigation.platform.routing import JumpRoutes, Shut
from aggro.navigation.platform.stops import stop_under
from aggro.navigation.platform.survey import survey
from aggro.state.declaration import declare, slot
from aggro.state.facts import Inline


class Wayfinder:
    """It picks only the next link, so a blow or a missed jump never spoils a long plan.

    ``link`` is the one that the body is walking to or flying.
    """

    __slots__ = (
        "_goal", "_on", "eta", "exact", "found_h", "found_x", "goal_h", "goal_x", "graph",
        "has_goal", "has_way", "improvises", "link", "max_drop", "mover", "must_return", "paths",
        "shut", "side", "steered", "wait_at", "waited", "wanted", "widens", "within",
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
        self.wanted: Box | None = None  # The area that must be surveyed before it can pick a link.
        self.widens = False  # Whether a smaller area had no way, so that it makes do meanwhile.
        self.waited = 0  # For how many ticks it has been waiting for that.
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
        goal, ground = self.graph.locate(x, h), self.mover.ground
        if ground.decks.fixtures.tracks:
            goal = stop_under(ground, x, h, goal) or goal
        if self.improvises and goal is not self._goal:
            self.steered = False  # There may be a better place to land now.
        self._goal, self._on = goal, None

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
        if self.has_goal:
            self._find(self.found_x, self.found_h)
        if surface is None and link is not None and link.dest.moves:
            return
        if surface is not None or not self.graph.planner.lands_safely(self.mover):
            self.lose_course()
        if surface is not None and link is not None and link.source.upright == surface.upright:
            self.wait_at = link.start

    def set_exact(self, exact: bool) -> None:
        if exact != self.exact:
            self.exact = exact
            self.lose_course()

    def set_shut(self, shut: Shut) -> None:
        self.shut, self._on = shut, None

    def routes(self, area: Box) -> JumpRoutes:
        return self.graph.routes(area, self.max_drop, self.must_return, self.exact, self.shut)

    def exits(self, surface: Surface) -> list[Link]:
        """The links from a surface that it is willing to take."""
        if self.must_return:
            middle = (surface.left + surface.right) * 0.5
            return self.routes(self.graph.area(middle, surface.top, 2)).links_from(surface)
        deepest = self.max_drop + self.mover.ground.nudge
        links = self.graph.links_from(surface) if surface.safe else []
        return [link for link in links if link.drop <= deepest and (self.exact or not link.tight)]

    def next_link(self, surface: Surface) -> Link | None:
        if self._on is not surface:
            self._on = surface
            link = self.link_from(surface, self.mover.at())
            # While it waits for a survey, it goes on with the link that it had.
            is_stale = self.link is not None and self.link.source is not surface
            if self.wanted is None or self.widens or is_stale:
                self.link = link
        return self.link

    def plan_in_budget(self) -> None:
        """Have the ground surveyed that it needs to pick a link, as far as the budget allows."""
        surface = self.mover.surface
        if surface is None:
            return
        self.next_link(surface)
        while self.wanted is not None:
            waited = -1 if self.widens else self.waited
            if not survey(self.graph, self.wanted, self.paths.budget, waited):
                break
            self._on = None
            self.next_link(surface)
        self.waited = 0 if self.wanted is None or self.widens else self.waited + 1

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
        goal = self._goal if self._goal is not None and self._goal.safe else None
        blocks, feet = 1, self.found_h - self.mover.ground.half_h
        routes = None
        while True:
            area = self._area_with(surface, blocks)
            if self.paths is not None and not self.graph.is_paid_for(area, self.paths.budget):
                self.wanted, self.widens = area, routes is not None
                break
            routes = self.routes(area)
            if goal is not None:
                table = routes.table(goal, goal.nearest(self.found_x, feet))
                link = table.next_link(surface, at)
                if link is not None:
                    self.eta = table.seconds
                    return link
            if goal is None or self._is_hopeless(area, surface, goal):
                self.has_way = False
                break
            blocks *= 2
        if routes is None:
            return None
        goal = routes.nearest(surface, self.found_x, feet)
        if goal is surface:
            return None
        return routes.table(goal, goal.nearest(self.found_x, feet)).next_link(surface, at)

    def _area_with(self, surface: Surface, blocks: int) -> Box:
        """The least area round the goal that has a surface, and reaches at least this far."""
        if self.paths is not None and self.graph.is_one_area(self.paths.budget):
            return self.mover.ground.bounds
        x, h, goal = self.found_x, self.found_h, self._goal
        if goal is not None:
            h = goal.height(goal.nearest(x, h))
        while True:
            left, low, right, high = area = self.graph.area(x, h, blocks)
            is_across = left < surface.right and surface.left <= right
            is_level = low <= surface.top and surface.bottom <= high
            if (is_across and is_level) or area == self.mover.ground.bounds:
                return area
            blocks *= 2

    def _is_hopeless(self, area: Box, start: Surface, goal: Surface) -> bool:
        """Whether a larger area would have no way either."""
        graph = self.graph
        if area == graph.ground.bounds:
            return True
        routes = graph.routes(area, self.max_drop, False, self.exact, self.shut)
        return graph.rules_out(area, routes, start, goal) or (
            self.must_return and graph.rules_out(area, routes, goal, start)
        )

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
        if surface.beyond(self.side) == JOIN:
            for link in self.graph.links_from(surface):
                at_end = link.start == surface.end(self.side)
                is_plain = not (link.dest.upright or link.dest.bounce or link.dest.platform >= 0)
                if link.kind == STEP and at_end and is_plain:
                    return link
        return None

    def _way_out(self, surface: Surface, at: float) -> Link | None:
        """The quickest link out of a hazard."""
        best, least = None, INFINITY
        for link in self.graph.links_from(surface):
            cost = abs(link.start - at) + link.cost * self.mover.stride.run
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
        area = self._area_with(surface, 2)
        routes = self.graph.routes(area, max_drop, False, self.exact, shut)
        return surface in routes.sources(goal)

    def mend(self) -> None:
        """After a load or a restore, swap each copy of a surface for the ground's own."""
        own, link = self.graph.ground.own_surface, self.link
        self._goal, self._on = own(self._goal), own(self._on)
        if link is not None:
            link.source, link.dest = own(link.source), own(link.dest)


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
    not_state=("eta", "graph", "paths"),
    not_summed=("_goal", "_on"),
    shallow=("_goal", "_on", "link"),
)
