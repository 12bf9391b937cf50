"""``Planner``: says what would come of a move, by trying it on a body of its own."""

from __future__ import annotations

from aggro.base.numeric import ceil
from aggro.bodies.side.constants import LONGEST_FLIGHT
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.flights import Flights
from aggro.navigation.platform.link_tester import LinkTester
from aggro.navigation.platform.moves import Moves
from aggro.navigation.platform.ranges import Ranges


class Planner:
    """``mover`` is that body. ``falling``, ``jumps`` and ``highest`` are its arcs in empty air."""

    __slots__ = ("_ground", "falling", "flights", "highest", "jumps", "mover", "moves", "ranges")

    def __init__(self, ground: Ground) -> None:
        self._ground, self.flights = ground, Flights(ground)
        self.mover = self.flights.mover
        self.ranges = ranges = Ranges(ground)
        self.falling, self.jumps, self.highest = ranges.falling, ranges.jumps, ranges.highest
        self.moves = Moves(ground, ranges)

    def tester(self, source: Surface, only: Surface | None) -> LinkTester:
        self.mover.catch_up()
        return LinkTester(self.flights, source, self.ranges.jumps_at(source.bounce), only)

    def from_here(self, link: Link, start: float) -> Link:
        """A jump to the same place from ``start``, if that works; otherwise the link itself."""
        tester = self.tester(link.source, None)
        for arc in self.jumps:
            if self.moves.jump_steadily(tester, link.dest, arc, start, link.end):
                return tester.links[-1]
        return link

    def lands_safely(self, body: Mover) -> bool:
        """Whether a body's flight will end well if it carries on as it is."""
        self.mover.catch_up()
        mover = self.mover
        mover.copy_flight(body)
        landed = self.flights.fly_out(self._ground.pit, mover.ticks + LONGEST_FLIGHT)
        return landed and mover.surface is not None and mover.surface.safe

    def trace(self, link: Link) -> list[tuple[float, float]]:
        """The middle of the body at each tick of a link, in the game's coordinates."""
        ground, mover = self._ground, self.mover
        mover.catch_up()
        mover.stand(link.source, link.start)
        points = [(mover.x, ground.y_of(mover.h))]
        mover.take(link)
        mover.stops = (link.dest,)
        most = ceil(link.cost / ground.stride.tick) if link.dest.moves else LONGEST_FLIGHT
        while mover.surface is None and len(points) < most and not mover.fell_out():
            mover.fly(ground.stride.tick)
            points.append((mover.x, ground.y_of(mover.h)))
        mover.stops = ()
        return points
