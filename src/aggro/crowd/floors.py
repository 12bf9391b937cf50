"""Keeping side-view bodies apart. A floor has no way round, so they queue or else pass through.

They often land on or walk through each other, so an overlap is mended slowly. It is only mended
down to a margin, inside which a walker neither goes on nor backs off, and so can't shake.
"""

from __future__ import annotations

from typing import Any

from aggro.crowd.courtesy import steady
from aggro.crowd.crowd_body import CrowdBody
from aggro.crowd.neighbors import Neighbors

_MARGIN = 0.1  # The overlap that is left alone, as a share of a body.
_EASE = 6.0  # How fast an overlap is mended, in half-widths a second.


def keep_in_file(
    me: CrowdBody, members: list[Any], neighbors: Neighbors, begin: int, end: int
) -> None:
    """Amend the step of one that is on a floor."""
    free, push = me.stride + 1.0, 0.0
    for number in range(begin, end):
        other = members[neighbors.found[number]]
        dx, wide = other.x - (me.body.x - me.body.step_x), me.half_w + other.half_w
        upright = 1.0 - abs(other.y - me.y) / (me.half_h + other.half_h)
        side = 1.0 if dx > 0.0 or (dx == 0.0 and other.fighter.id < me.fighter.id) else -1.0
        if upright <= 0.0:
            continue
        follows = me.walks and _follows(me, other, side)
        if follows:
            free = min(free, abs(dx) - wide)
        if follows or (me.rests and other.rests and _gives_room(me, other)):
            push -= side * wide * max(min(1.0 - abs(dx) / wide, upright) - _MARGIN, 0.0)
    _amend(me, free, push)


def _gives_room(me: CrowdBody, other: CrowdBody) -> bool:
    """One that is in a fight isn't moved out of reach by a bystander."""
    return other.hunts or not me.hunts


def _follows(me: CrowdBody, other: CrowdBody, side: float) -> bool:
    """Whether a walker stays behind another, who is on this side of it."""
    if me.way_x * side <= 0.0:
        return False
    if not other.walks:
        return me.queues_behind(other) and not me.takes_turns
    if other.way_x * side <= 0.0:
        return False
    if me.is_allied(other):
        return not (me.takes_turns and other.waits)
    # A stranger is only followed if it would take long to overtake.
    return not other.waits and abs(me.stride - other.stride) < 0.2 * me.stride


def _amend(me: CrowdBody, free: float, push: float) -> None:
    """``free`` is how far it may walk, and ``push`` how far it must move to be clear."""
    body, most = me.body, _EASE * me.half_w * me.frame
    me.waits = me.walks and free < 0.1 * me.stride
    if me.waits:
        body.stay()
        body.way_x = body.way_y = 0.0
    elif me.walks and free < me.stride:
        body.jostle(body.step_x * (free / me.stride - 1.0), 0.0)
    is_pushed = abs(push) > 0.01 * me.half_w
    if is_pushed:
        body.jostle(max(-most, min(0.3 * push, most)), 0.0)
    steady(me, is_pushed)
