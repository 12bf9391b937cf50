"""Where a walker that is on or over a moving platform stands in the jump graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.bodies.side.constants import LONGEST_FLIGHT, RIDE
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.stops import nearest_stop, stop_under

if TYPE_CHECKING:
    from aggro.navigation.platform.wayfinder import Wayfinder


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
