"""The moves of a ``Follower`` that depend on the moment: hops, and those of moving platforms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.status import INSTANT
from aggro.bodies.side.constants import FALL, LONGEST_FLIGHT, RIDE
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.boarding import keep_to_edge
from aggro.navigation.platform.hopping import next_hop
from aggro.navigation.platform.stops import nearest_stop, stop_under

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower
    from aggro.navigation.platform.wayfinder import Wayfinder


def link_now(follower: Follower, surface: Surface, link: Link | None, pace: float) -> Link | None:
    """The link to begin at this moment. With none, it should go to ``follower.spot`` and wait."""
    mover = follower.mover
    if link is not None and link.fresh:
        is_carried = link.kind == FALL and surface.moves
        return keep_to_edge(link, mover.ground.margin) if is_carried else link
    follower.spot = mover.x
    if pace == 0.0:
        return None
    if link is None or (surface.platform < 0 and link.dest.platform < 0):
        to = follower.end(surface) if link is None else link.start
        return _hop_now(follower, surface, link, to, pace)
    now = follower.timing().choose(follower, surface, link, pace)
    if now is not None or follower.hop_rest < 0.0 or surface.moves:
        return now
    return _hop_now(follower, surface, None, follower.spot, pace)


def _hop_now(
    follower: Follower, surface: Surface, link: Link | None, to: float, pace: float
) -> Link | None:
    mover, ground = follower.mover, follower.mover.ground
    follower.spot = mover.x
    if follower.rest_left > INSTANT and surface.safe:
        return None
    is_there = abs(to - mover.x) <= (ground.cells.speck if follower.exact else ground.margin)
    now = link if is_there else next_hop(follower, surface, link, to, pace)
    if now is None:
        follower.spot = to  # It has no room to hop, or is all but there, so it shuffles.
    return now


def pass_time(follower: Follower, dt: float) -> None:
    """For what it is waiting on: its rest between hops, and any platforms."""
    is_down = follower.mover.surface is not None
    follower.rest_left = max(follower.rest_left - dt if is_down else follower.hop_rest, 0.0)
    if follower.boarding is not None:
        follower.boarding.pass_time(follower, dt)


def link_off(follower: Wayfinder, deck: Surface, at: float) -> Link | None:
    """From a moving platform: the link at the end of its ride."""
    follower.has_way = True
    if deck.platform < 0 or not follower.has_goal or follower.shares_platform(deck):
        return None
    offset = at - deck.center
    stop = nearest_stop(follower.mover.ground, deck.platform, (deck.center, deck.top), offset)
    link = None if stop is None else follower.link_from(stop, stop.center + offset)
    for _ in range(LONGEST_FLIGHT):
        if link is None or link.kind != RIDE:
            return link
        link = follower.link_from(link.dest, link.end)
    return None


def footing(follower: Wayfinder) -> Surface | None:
    """The surface of the jump graph that it is on or above."""
    mover, ground, surface = follower.mover, follower.mover.ground, follower.mover.surface
    if surface is not None and not surface.moves:
        return surface
    middle = mover.h + ground.half_h
    floor = follower.graph.locate(mover.x, middle)
    stop = stop_under(ground, mover.x, middle, floor)
    if stop is None:
        return floor
    deck = ground.decks.deck(stop.platform)
    return nearest_stop(ground, stop.platform, (deck.center, deck.top), mover.x - deck.center)
