"""How a walker with no goal notices what is in its way, and picks a link past it."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.base.trig import cos, sin
from aggro.bodies.side.constants import DROP, JUMP, ONE_WAY, STEEPEST
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.stops import stops_at, stops_near


class Feelers:
    """Three rays that fan forward from a body's center: lower (-1), level (0) and upper (1)."""

    __slots__ = ("_length", "across", "rise")

    def __init__(self, length: float, degrees: float) -> None:
        self._length = length
        self.across, self.rise = cos(degrees), sin(degrees)

    def length(self, mover: Mover) -> float:
        return self._length if self._length > 0.0 else 5.0 * mover.ground.half_w

    def cast(self, mover: Mover, side: float, ray: int) -> float:
        """How long a ray is before it meets anything."""
        ground = mover.ground
        dx, dy = side * (self.across if ray else 1.0), ray * self.rise * ground.up
        y, length = ground.y_of(mover.h), self.length(mover)
        return ground.probe.ray(mover.x, y, dx, dy, length, ground.solid | ONE_WAY)

    def blocked_at(self, mover: Mover, side: float, ray: int) -> float:
        """How far ahead a ray is blocked. Ground that can be walked on doesn't count."""
        run, ground = self.cast(mover, side, ray), mover.ground
        if run == self.length(mover):
            return INFINITY
        if abs(ground.probe.normal_x) <= STEEPEST * ground.probe.normal_y * ground.up:
            return INFINITY
        return run * (self.across if ray else 1.0)


def onto(follower: Follower, surface: Surface, side: float, x: float, near: float) -> Link | None:
    """A jump onto or over something at ``x``, which starts and ends ``near`` it."""
    mover = follower.mover
    best, least = None, near + 4.0 * mover.ground.half_w
    for link in follower.exits(surface):
        past = (link.end - x) * side
        if link.kind != JUMP or past < -mover.ground.half_w or past >= least:
            continue
        if (link.start - x) * side < 0.0 and _suits(follower, link, side):
            best, least = link, past
    return None if best is None else _from_here(follower, best, side)


def off_the_end(follower: Follower, surface: Surface, side: float) -> Link | None:
    """The link that best carries on past the end of a floor: down, across or up."""
    # From a cramped floor, any link that ends ahead of the body will do.
    end = follower.mover.x if _is_cramped(follower, surface) else surface.end(side)
    best, least = None, INFINITY
    for link in follower.exits(surface):
        past = (link.end - end) * side
        if past > 0.0 and past + abs(link.drop) < least and _suits(follower, link, side):
            best, least = link, past + abs(link.drop)
    return None if best is None else _from_here(follower, best, side)


def off_the_deck(follower: Follower, deck: Surface) -> Link | None:
    """A link to firm ground from any stop of the platform that it is on, the nearest first."""
    ground = follower.mover.ground
    for place in stops_near(ground, deck.platform, (deck.center, deck.top)):
        for stop in stops_at(ground, deck.platform, place):
            for link in follower.exits(stop):
                if link.dest.platform < 0 and not link.dest.bounce:
                    return link
    return None


def off_the_ladder(follower: Follower) -> Link | None:
    mover, surface = follower.mover, follower.mover.surface
    best, least = None, INFINITY
    if surface is not None:
        for link in follower.exits(surface):
            cost = abs(link.start - mover.h) + link.cost * mover.stride.climb
            if not link.dest.upright and cost < least:
                best, least = link, cost
    return best


def _is_cramped(follower: Follower, surface: Surface) -> bool:
    """Whether a floor is too short for the body to pace up and down on."""
    room = follower.brink(surface, 1.0) - follower.brink(surface, -1.0)
    return room < 2.0 * follower.mover.ground.half_w


def _suits(follower: Follower, link: Link, side: float) -> bool:
    """Whether a link goes straight on, with room to spare, to somewhere that isn't a trap."""
    dest = link.dest
    if not _goes_straight(link, side) or dest.platform >= 0 or dest.bounce:
        return False
    if not _is_cramped(follower, dest):
        return True
    for onward in follower.exits(dest):
        if _goes_straight(onward, 1.0 if onward.end > (dest.low + dest.high) * 0.5 else -1.0):
            return True
    return False


def _goes_straight(link: Link, side: float) -> bool:
    if link.tight or link.kind == DROP or link.dest.upright:
        return False
    return (link.then - link.start) * side > 0.0


def _from_here(follower: Follower, link: Link, side: float) -> Link:
    """The link, made from where the body is if it has already passed the take-off."""
    if link.kind != JUMP or (link.start - follower.mover.x) * side >= 0.0:
        return link
    return follower.graph.planner.from_here(link, follower.mover.x)
