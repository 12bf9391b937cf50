"""Choosing where to stand: spots on rings are tested for room, line of sight and path length."""

from __future__ import annotations

from collections.abc import Iterable

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.polygon import Point
from aggro.base.trig import cos, sin
from aggro.bodies.body import Body
from aggro.brain.agent import Agent
from aggro.space.layers import Layer, mask_of

_WAYS = [(cos(22.5 * turn), sin(22.5 * turn)) for turn in range(16)]
_OPAQUE = mask_of(Layer.OPAQUE)
_MOST_SEARCHES = 4  # One choice of spot runs at most this many path searches.
_PICK_WORK = 500  # About what the rays and tests of one choice take, in the budget's units.


def stride(body: Body) -> float:
    """How far apart two spots must be to count as different."""
    return max(body.space.tile, 2.0 * body.half_w, 2.0 * body.half_h)


def apart(a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def fits(body: Body, spot: Point) -> bool:
    return not body.space.overlaps(spot[0], spot[1], body.half_w, body.half_h, body.keeps_off)


def spots_around(body: Body, center: Point, radii: Iterable[float]) -> list[Point]:
    """Spots on rings, where the body fits."""
    spots = [(center[0] + x * radius, center[1] + y * radius) for radius in radii for x, y in _WAYS]
    return [spot for spot in spots if fits(body, spot)]


def is_open(body: Body, a: Point, b: Point, mask: int = _OPAQUE) -> bool:
    """Whether a straight line meets nothing on these layers."""
    span = apart(a, b)
    if span == 0.0:
        return True
    dx, dy = (b[0] - a[0]) / span, (b[1] - a[1]) / span
    return body.space.ray(a[0], a[1], dx, dy, span, mask) == span


def is_wholly(body: Body, eye: Point, z: float, spot: Point, mask: int, *, seen: bool) -> bool:
    """Whether the middle and both flanks of a body at a spot are all in view, or all hidden.

    The one who looks stands at about the height ``z``.
    """
    span = apart(eye, spot)
    scale = max(body.half_w, body.half_h, 0.1 * body.space.tile) / span if span else 0.0
    x, y = (eye[1] - spot[1]) * scale, (spot[0] - eye[0]) * scale
    return all(
        body.space.is_open_from(*eye, z, spot[0] + side * x, spot[1] + side * y, mask) == seen
        for side in (0.0, 1.0, -1.0)
    )


def best_reachable(me: Agent, priced: list[tuple[float, Point]], longest: float) -> Point | None:
    """The spot whose price and walk add up to least, among those within a walk of ``longest``."""
    body, here = me.body, (me.body.x, me.body.y)
    me.navigator.spend(_PICK_WORK)
    best, least, searches = None, 0.0, 0
    for estimate, price, spot in sorted((price + apart(here, s), price, s) for price, s in priced):
        if best is not None and estimate >= least:
            break
        walk = apart(here, spot)
        dx, dy = spot[0] - body.x, spot[1] - body.y
        if body.free_share(dx, dy) < 1.0:
            if searches == _MOST_SEARCHES or walk > longest:
                continue
            searches += 1
            walk = me.navigator.way_length(spot[0], spot[1], longest)
        if walk <= longest and walk < INFINITY and (best is None or price + walk < least):
            best, least = spot, price + walk
    return best


def claimed(me: Agent) -> list[Point]:
    """The spots that the rest of its squad have searched or are going to."""
    if me.squad is None:
        return []
    squad = me.membership.roster()
    others = [member for number, member in squad.members.items() if number != me.id]
    return [spot for member in others for spot in member.spots]


def claim(me: Agent, spots: list[Point]) -> None:
    """Tell its squad of its own spots, in place of any earlier ones."""
    if me.squad is not None:
        me.membership.member().spots = list(spots)
