"""The gait of a walker that gets about only by jumps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.bodies.side.constants import JUMP, LONGEST_FLIGHT
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower

_SHARES = (1.0, 0.6, 0.3)  # The lengths of hop that it tries.


def next_hop(
    follower: Follower, surface: Surface, link: Link | None, to: float, pace: float
) -> Link | None:
    """A hop toward ``to``, or straight to where ``link`` leads. None if it has no safe one."""
    mover, arc = follower.mover, follower.graph.planner.jumps[0]
    stride, half_w = mover.stride, mover.ground.half_w
    seconds = arc.ticks_down_to(0.0) * stride.tick
    longest = min(pace, stride.air) * seconds
    if link is not None and not link.dest.upright:
        land = link.dest.clamp(link.end, 2.0 * half_w)
        if abs(land - mover.x) <= max(longest, abs(link.end - link.start) + half_w):
            hop = _try(follower, surface, arc, link.dest, land)
            if hop is not None and hop.dest is link.dest:
                return hop
    astray = None
    for share in _SHARES:
        aim = mover.x + share * min(max(to - mover.x, -longest), longest)
        hop = _try(follower, surface, arc, surface, aim)
        if hop is not None and hop.dest is surface:
            return hop
        astray = astray or hop
    return astray


def _try(
    follower: Follower, source: Surface, arc: JumpArc, dest: Surface, aim: float
) -> Link | None:
    """A hop at a steady speed, with the floor that it really lands on, if that is safe."""
    mover, trial = follower.mover, follower.graph.planner.mover
    ground, stride = mover.ground, mover.stride
    ticks = arc.ticks_down_to(dest.height(aim) - mover.h)
    if ticks == 0:
        return None
    hop = Link(source, dest)
    hop.kind, hop.start, hop.aim, hop.then, hop.fresh = JUMP, mover.x, aim, aim, True
    steady = min(1.1 * abs(aim - mover.x) / (ticks * stride.tick), stride.air)
    # Under a low ceiling a hop is cut short, so it has to go faster.
    for hop.pace in (steady, stride.air):
        trial.catch_up()
        trial.stand(source, mover.x)
        trial.take(hop)
        landed = (
            follower.graph.planner.flights.fly_out(ground.pit, LONGEST_FLIGHT) and trial.surface
        )
        if landed and landed.safe and abs(trial.x - aim) <= ground.nudge:
            break
    if not (landed and landed.safe) or abs(trial.x - mover.x) < 0.1 * abs(aim - mover.x):
        return None
    if landed is not dest and (landed.top < source.bottom or landed.bounce):
        return None
    is_firm = follower.exact or landed.secure(trial.x, 0.5 * ground.margin) == trial.x
    return hop.toward(landed, trial.x) if is_firm else None
