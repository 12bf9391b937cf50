"""``Follower``: takes a side-view body to its goal, one link of a jump graph at a time."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.status import INSTANT
from aggro.bodies.side.constants import FALL, JUMP
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.boarding import Boarding, keep_to_edge
from aggro.navigation.platform.hopping import next_hop
from aggro.navigation.platform.jumpgraph import JumpGraph
from aggro.navigation.platform.landings import steer_for_landing
from aggro.navigation.platform.wayfinder import Wayfinder
from aggro.state.declaration import declare
from aggro.state.facts import Nested, slots

_CHANGES_A_STEP = 16  # The most take-offs and landings that one call of `advance` makes.


class Follower(Wayfinder):
    """It walks to its ``link`` and takes it. With none, it walks to ``end()``."""

    __slots__ = ("boarding", "hop_rest", "rest_left", "spot", "took")

    def __init__(self, graph: JumpGraph, mover: Mover, max_drop: float, must_return: bool) -> None:
        super().__init__(graph, mover, max_drop, must_return)
        self.took = -1  # The kind of link that it last set off on.
        self.boarding: Boarding | None = None  # Made when it first needs a moving platform.
        self.spot = 0.0  # Where to wait, while it has no link that it can begin.
        self.hop_rest = -1.0  # The seconds between hops, if it goes only by those...
        self.rest_left = 0.0  # ...and until the next.

    def end(self, surface: Surface) -> float:
        """Where to stop on the last surface: never so near a ledge that it could slip off."""
        ground, at = self.mover.ground, self.mover.at()
        if not self.has_goal:
            if self.side == 0.0 or surface.upright:
                return surface.secure(at, ground.half_w) if surface.moves else at
            brink = self.brink(surface, self.side)
            return brink if (brink - at) * self.side > 0.0 else at
        if self.wanted is not None and self.wait_at < INFINITY:
            return surface.secure(self.wait_at, ground.margin)
        if surface.upright:
            return surface.clamp(self.goal_h - ground.half_h, 0.0)
        if not self.has_way or self.wanted is not None:
            return min(max(self.goal_x, self.brink(surface, -1.0)), self.brink(surface, 1.0))
        x, rise = self.goal_x, self.goal_h - ground.half_h - self.mover.h
        if self.within > abs(rise):
            short = sqrt(self.within * self.within - rise * rise)
            x = min(max(at, x - short), x + short)
        return surface.secure(x, ground.half_w + 0.5 * ground.stride.stopping_distance)

    def brink(self, surface: Surface, side: float) -> float:
        """The farthest place toward one end of a floor where none of the body overhangs."""
        ground = self.mover.ground
        inset = 2.0 * ground.half_w + 0.5 * ground.stride.stopping_distance
        return surface.secure(surface.end(side), inset)

    def is_there(self, within: float) -> bool:
        """Whether it is about as near to its goal as it can get."""
        surface = self.mover.surface
        if surface is None or self.next_link(surface) is not None or self.wanted is not None:
            return False
        if surface.bounce or (surface.moves and self._is_adrift(surface)):
            return False
        if self.hop_rest >= 0.0 and self.within == 0.0:
            within = max(within, 0.25 * self.mover.ground.half_w)
        return abs(self.end(surface) - self.mover.at()) <= within

    def _is_adrift(self, surface: Surface) -> bool:
        return surface.platform < 0 and self.has_goal and not self.is_level_with_goal()

    def timing(self) -> Boarding:
        if self.boarding is None:
            self.boarding = Boarding()
        return self.boarding

    def must_wait(self, surface: Surface, link: Link | None) -> bool:
        """Whether its next move depends on the moment, so that ``link_now`` must choose it."""
        if link is not None and (link.fresh or surface.platform >= 0 or link.dest.platform >= 0):
            return True
        if self.hop_rest < 0.0 or surface.upright or surface.moves:
            return False
        return link is not None or abs(self.end(surface) - self.mover.x) > self.mover.ground.nudge

    def link_now(self, surface: Surface, link: Link | None, pace: float) -> Link | None:
        """The link to begin at this moment. With none, it should go to ``spot`` and wait."""
        if link is not None and link.fresh:
            is_carried = link.kind == FALL and surface.moves
            return keep_to_edge(link, self.mover.ground.margin) if is_carried else link
        self.spot = self.mover.x
        if pace == 0.0:
            return None
        if link is None or (surface.platform < 0 and link.dest.platform < 0):
            to = self.end(surface) if link is None else link.start
            return self._hop_now(surface, link, to, pace)
        boarding = self.timing()
        now = boarding.choose(self, surface, link, pace)
        self.spot = boarding.spot
        if now is not None or self.hop_rest < 0.0 or surface.moves:
            return now
        return self._hop_now(surface, None, self.spot, pace)

    def _hop_now(self, surface: Surface, link: Link | None, to: float, pace: float) -> Link | None:
        mover, ground = self.mover, self.mover.ground
        self.spot = mover.x
        if self.rest_left > INSTANT and surface.safe:
            return None
        is_there = abs(to - mover.x) <= (ground.cells.speck if self.exact else ground.margin)
        now = link if is_there else next_hop(self, surface, link, to, pace)
        if now is None:
            self.spot = to  # It has no room to hop, or is all but there, so it shuffles.
        return now

    def pass_time(self, dt: float) -> None:
        """For what it is waiting on: its rest between hops, and any platforms."""
        is_down = self.mover.surface is not None
        self.rest_left = max(self.rest_left - dt if is_down else self.hop_rest, 0.0)
        if self.boarding is not None:
            self.boarding.pass_time(self, dt)

    def tries_again(self) -> bool:
        """Having no way, whether it goes back to the moves that it gave up."""
        if not self.shut or (self.boarding is not None and self.boarding.retry_in > 0.0):
            return False
        self.set_shut(())
        return True

    def steer_to_safety(self) -> None:
        if not self.steered:
            self.steered = self.improvises = True
            steer_for_landing(self)
        link = self.link
        if link is not None and link.dest.moves:
            self.timing().home(self.mover, link)

    def spring_from(self, spring: Surface) -> None:
        """Get ready to be thrown by a spring. Its link is a hint, as it can't pick its spot."""
        self.link, self._on, self.steered = self.next_link(spring), None, False

    def advance(self, speed: float, dt: float) -> float:
        """Move with aggro's own physics. Returns the time left over, if it gets to the end.

        ``speed`` is for walking: a jump always takes what it needs.
        """
        mover = self.mover
        for _ in range(_CHANGES_A_STEP):
            surface = mover.surface
            if surface is None:
                dt = self._fly(dt)
            elif surface.bounce:
                self.spring_from(surface)
                mover.bounce(surface)
            else:
                link = self.next_link(surface)
                pace = self.pace_on(surface, speed)
                if self.must_wait(surface, link):
                    link = self.link_now(surface, link, pace)
                    if link is None:
                        mover.walk(surface, self.spot, pace, dt)
                        return 0.0
                    self.link = link
                if link is None:
                    return mover.walk(surface, self.end(surface), pace, dt)
                dt = mover.walk(surface, link.start, pace, dt)
                if pace == 0.0 or abs(mover.at() - link.start) > mover.ground.cells.speck:
                    break
                mover.take(link)
                self.steered, self.took = True, link.kind
                if mover.surface is not None:
                    self.lose_course()
            if dt <= 0.0:
                break
        return 0.0

    def pace_on(self, surface: Surface, speed: float) -> float:
        stride = self.mover.stride
        if not surface.safe:
            return stride.run
        return stride.climb if surface.upright and speed > 0.0 else speed

    def _fly(self, dt: float) -> float:
        mover = self.mover
        if mover.wedged:  # Between two steep slopes, all that it can do is hop.
            mover.launch(mover.stride.jump)
            self.lose_course()
        self.steer_to_safety()
        dt = mover.fly(dt)
        if mover.leapt:
            mover.leapt, self.took = False, JUMP
        if mover.surface is not None:
            self.lose_course()
        return dt


declare(
    Follower,
    {
        "boarding": Nested("boarding", lambda _: Boarding()),
        "hop_rest": slots("hop_rest", "rest_left"),
    },
    not_state=("spot",),
)
