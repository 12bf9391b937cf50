"""``JumpGraph``: a level's surfaces and the links between them, for one size and one ``Legs``."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import ONE_WAY, STEEPEST
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.planner import Planner
from aggro.navigation.platform.routing import JumpRoutes

_PLACES_KEPT = 256


class JumpGraph:
    """It is planned when it is first needed. After an edit, only what is nearby is planned again.

    ``planned`` counts the times that a surface has been planned.
    """

    __slots__ = ("_places", "_revision", "_routes", "ground", "planned", "planner")

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.planner = Planner(ground)
        self.planned = 0
        self._revision = ground.revision
        self._routes: dict[tuple[float, bool, bool], JumpRoutes] = {}
        self._places: dict[tuple[float, float], Surface | None] = {}

    def _catch_up(self) -> None:
        if self._revision != self.ground.cells.revision:
            self.ground.catch_up()
            self._revision = self.ground.revision
            self._routes.clear()
            self._places.clear()

    def links_from(self, surface: Surface) -> list[Link]:
        if surface.links is not None:
            return surface.links
        self.planned += 1
        return self.planner.plan(surface)

    def routes(self, max_drop: float, must_return: bool, exact: bool) -> JumpRoutes:
        """``exact`` is for a body that aggro moves itself, which can take the tightest links."""
        self._catch_up()
        routes = self._routes.get((max_drop, must_return, exact))
        if routes is None:
            for surface in self.ground.surfaces:
                if surface.safe:
                    self.links_from(surface)
            routes = JumpRoutes(self.ground, max_drop, must_return, exact)
            self._routes[max_drop, must_return, exact] = routes
        return routes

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
