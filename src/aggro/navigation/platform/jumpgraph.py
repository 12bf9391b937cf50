"""``JumpGraph``: a level's surfaces and the links between them, for one size and one ``Legs``."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY, floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import ONE_WAY, STEEPEST
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.planner import Planner
from aggro.navigation.platform.routing import JumpRoutes, Shut
from aggro.navigation.platform.survey import is_surveyed

_PLACES_KEPT = 256
_ROUTES_KEPT = 64
_AREA_TILES = 16.0  # Areas are made of blocks with this side, so that nearby goals share one.
_SMALL_LEVEL = 4096  # A level with no more cells than this is always one area.
_MODEST_LEVEL = 16384  # So is one of this size, once a crowd has surveyed all of it.


class JumpGraph:
    """It is planned when it is first needed. After an edit, only what is nearby is planned again.

    A way is looked for within an *area* round its goal, which is doubled until it holds one or
    shows that there is none. ``planned`` counts the times that a surface has been planned.
    """

    __slots__ = ("_paid", "_places", "_revision", "_routes", "ground", "name", "planned", "planner")

    def __init__(self, ground: Ground, name: str) -> None:
        self.ground, self.name = ground, name
        self.planner = Planner(ground)
        self.planned = 0
        self._revision = ground.revision
        self._routes: dict[tuple[Box, float, bool, bool, Shut], JumpRoutes] = {}
        self._paid: dict[Box, object] = {}
        self._places: dict[tuple[float, float], Surface | None] = {}

    def _catch_up(self) -> None:
        if self._revision != self.ground.cells.revision:
            self.ground.catch_up()
            self._revision = self.ground.revision
            self._routes.clear()
            self._places.clear()
            self._paid.clear()

    def links_from(self, surface: Surface) -> list[Link]:
        if surface.links is not None:
            return surface.links
        self.planned += 1
        return self.planner.plan(surface)

    def area(self, x: float, h: float, blocks: int) -> Box:
        """The area that reaches this many blocks each way from a place, within the level."""
        self._catch_up()
        cells = self.ground.cells
        left, low, right, high = self.ground.bounds
        if cells.cols * cells.rows <= _SMALL_LEVEL:
            return self.ground.bounds
        side = _AREA_TILES * cells.tile
        col, row = floor(min(max(x, left), right) / side), floor(min(max(h, low), high) / side)
        return (
            max((col - blocks) * side, left), max((row - blocks) * side, low),
            min((col + blocks + 1) * side, right), min((row + blocks + 1) * side, high),
        )  # fmt: skip

    def is_paid_for(self, area: Box, budget: Any) -> bool:
        """``is_surveyed``, which is remembered for as long as the ledger loses no entry."""
        self._catch_up()
        if self._paid.get(area) is budget.ledger.unpaid:
            return True
        if not is_surveyed(self, area, budget):
            return False
        self._paid[area] = budget.ledger.unpaid
        return True

    def is_one_area(self, budget: Any) -> bool:
        """Whether all walkers should use the whole level, and so share the most tables."""
        cells = self.ground.cells
        return cells.cols * cells.rows <= _MODEST_LEVEL and self.is_paid_for(
            self.ground.bounds, budget
        )

    def routes(
        self, area: Box, max_drop: float, must_return: bool, exact: bool, shut: Shut = ()
    ) -> JumpRoutes:
        """``exact`` is for a body that aggro moves itself, which can take the tightest links."""
        self._catch_up()
        key = (area, max_drop, must_return, exact, shut)
        routes = self._routes.get(key)
        if routes is None:
            surfaces = self.ground.index.within(area[0], area[1], area[2], area[3])
            for surface in surfaces:
                if surface.safe:
                    self.links_from(surface)
            if len(self._routes) >= _ROUTES_KEPT:
                del self._routes[next(iter(self._routes))]
            routes = JumpRoutes(self.ground, surfaces, max_drop, must_return, exact, shut)
            self._routes[key] = routes
        return routes

    def rules_out(self, area: Box, routes: JumpRoutes, start: Surface, goal: Surface) -> bool:
        """Whether an area's routes show that no larger area has a way from one to the other."""
        sources = routes.sources(goal)
        if start in sources:
            return False
        if start not in routes.sources(None):
            return True
        left, low, right, high = self.ground.bounds
        if area[3] < high:
            return False  # Something may fall in from above.
        for surface in sources:
            wide = self.planner.range_down_to(surface.bottom - high) + self.ground.cells.tile
            if (area[0] > left and surface.left - wide < area[0]) or (
                area[2] < right and surface.right + wide > area[2]
            ):
                return False
            if area[1] > low and surface.bottom - self.planner.greatest_rise() < area[1]:
                return False
        return True

    def locate(self, x: float, middle: float) -> Surface | None:
        """The surface that something is on or above, given the height of its middle.

        That thing may be of any size. It is None if this body has no room there.
        """
        self._catch_up()
        key = (x, middle)
        if key not in self._places:
            if len(self._places) >= _PLACES_KEPT:
                self._places.clear()
            self._places[key] = self._locate(x, middle)
        return self._places[key]

    def _locate(self, x: float, middle: float) -> Surface | None:
        ground = self.ground
        tile, top = ground.cells.tile, middle + ground.step
        depth = max(top - ground.pit, 0.0)
        depth = ground.probe.ray(x, top * ground.up, 0.0, -ground.up, depth, ground.solid | ONE_WAY)
        wide, lift = ground.half_w + 0.25 * tile, ground.half_w * STEEPEST
        low = top - depth - 0.5 * tile
        best, least = None, INFINITY
        for surface in ground.index.within(x - wide, low, x + wide, top + lift):
            if surface.platform >= 0 or surface.bounce:
                continue
            at = surface.nearest(x, middle - ground.half_h)
            h, across = surface.height(at), abs(surface.x_at(at) - x)
            if surface.upright:
                # A floor underfoot wins over a ladder behind.
                distance = abs(middle - ground.half_h - h) + across + ground.half_h + 0.6 * tile
            elif low <= h <= top + (lift if surface.top > surface.bottom else 0):
                # A floor that this very body would be standing on there wins over a nearer one.
                is_underfoot = abs(middle - ground.half_h - h) <= ground.nudge
                distance = (0.0 if is_underfoot else abs(middle - h)) + 4.0 * across
            else:
                continue
            if distance < least:
                best, least = surface, distance
        return best
