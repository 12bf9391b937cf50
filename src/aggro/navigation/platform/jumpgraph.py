"""``JumpGraph``: a level's surfaces and the links between them, for one size and one ``Legs``."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import ONE_WAY, STEEPEST
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.ledger import Ledger
from aggro.navigation.platform.planner import Planner
from aggro.navigation.platform.routing import NO_LIMIT, Router
from aggro.navigation.platform.searches import Rules
from aggro.navigation.platform.survey import Survey

_PLACES_KEPT = 256


class JumpGraph:
    """It is worked out only where searches go. After an edit, only what is nearby is done again."""

    __slots__ = ("_ledger", "_places", "_revision", "ground", "name", "planner", "router", "survey")

    def __init__(self, ground: Ground, name: str) -> None:
        self.ground, self.name = ground, name
        self.planner = Planner(ground)
        self.survey = Survey(ground, self.planner)
        self._ledger = Ledger(ground.cells)  # This holds the searches that no crowd pays for.
        self.router = Router(self.survey, self._ledger.account(name))
        self._revision = ground.revision
        self._places: dict[tuple[float, float], Surface | None] = {}

    def _catch_up(self) -> None:
        if self._revision != self.ground.cells.revision:
            self.survey.catch_up()
            self._revision = self.ground.revision
            self._places.clear()

    def open(self, ledger: Ledger, rules: Rules, allowed: int, spare: int) -> Router:
        """The router, ready for one walker of a crowd. See ``Router.open``."""
        self._catch_up()
        self.router.open(ledger.account(self.name), rules, allowed, spare)
        return self.router

    def open_freely(self, rules: Rules) -> Router:
        """The router, ready for questions that have no budget and change no crowd's."""
        return self.open(self._ledger, rules, NO_LIMIT, NO_LIMIT)

    def links_from(self, surface: Surface) -> list[Link]:
        self._catch_up()
        return self.survey.links_from(surface)

    def prepare(self) -> None:
        self._catch_up()
        for surface in self.ground.surfaces:
            if surface.safe:
                self.survey.neighbors(surface, False)
                self.survey.every_link_from(surface)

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
