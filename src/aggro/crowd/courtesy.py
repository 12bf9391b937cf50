"""The moves that a body makes for the sake of its own side: making way, going round, waiting."""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.crowd.crowd_body import CrowdBody

_FARTHEST_WIDTHS = 3.0  # It makes way no farther than this from its post, and is then squeezed by.
_STEADY_SECONDS = 0.4
_LEAN = 0.3  # The share of its step that it keeps toward the target, while it goes round.


def make_way(me: CrowdBody, other: CrowdBody) -> None:
    """Step out of another's line, or else on ahead of it until there is room to."""
    body, stride = me.body, other.pace * me.frame
    if abs(me.aside_x) + abs(me.aside_y) > _FARTHEST_WIDTHS * 2.0 * me.radius:
        return
    x, y = body.x, body.y
    side = -1.0 if other.way_x * (y - other.y) < other.way_y * (x - other.x) else 1.0
    body.jostle(-other.way_y * side * stride, other.way_x * side * stride)
    left = stride - _length(body.x - x, body.y - y)
    body.jostle(other.way_x * left, other.way_y * left)
    body.way_x, body.way_y, me.pace = body.x - x, body.y - y, other.pace
    if not me.hunts:  # One that is fighting can do so from wherever it ends up.
        me.aside_x += body.way_x
        me.aside_y += body.way_y


def step_back(me: CrowdBody) -> None:
    """Go back to the post that it left to make way."""
    body, distance = me.body, _length(me.aside_x, me.aside_y)
    x, y, share = body.x, body.y, min(me.pace * me.frame / distance, 1.0)
    body.jostle(-me.aside_x * share, -me.aside_y * share)
    body.way_x, body.way_y = body.x - x, body.y - y
    me.aside_x += body.way_x
    me.aside_y += body.way_y
    is_stuck = _length(body.way_x, body.way_y) < 0.05 * share * distance
    if is_stuck or _length(me.aside_x, me.aside_y) < body.space.speck:
        me.aside_x = me.aside_y = 0.0


def go_round(me: CrowdBody, blocker: CrowdBody, stride: float) -> None:
    """Turn its step along the backs of those at its target, to look for a gap between them."""
    body = me.body
    if me.side == 0:
        me.side = 1 if me.way_x * (blocker.y - me.y) < me.way_y * (blocker.x - me.x) else -1
    along = stride * sqrt(1.0 - _LEAN * _LEAN) * (1.0 if me.side > 0 else -1.0)
    body.stay()
    body.jostle(
        me.way_x * stride * _LEAN - me.way_y * along, me.way_y * stride * _LEAN + me.way_x * along
    )


def steady(me: CrowdBody, hindered: bool) -> bool:
    """Stop a body from shaking between two neighbors, by refusing a second quick reversal.

    Returns whether its step stands.
    """
    body = me.body
    if me.steady_for > 0.0:
        me.steady_for -= me.frame
    if body.step_x * me.last_x + body.step_y * me.last_y < 0.0:
        if hindered and me.steady_for > 0.0:
            body.jostle(-body.step_x, -body.step_y)
            return False
        me.steady_for = _STEADY_SECONDS
    if body.step_x != 0.0 or body.step_y != 0.0:
        me.last_x, me.last_y = body.step_x, body.step_y
    return True


def _length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)
