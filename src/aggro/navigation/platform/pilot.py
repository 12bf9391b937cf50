"""``Pilot``: follows a jump graph by pressing buttons, for a body that the game's physics moves."""

from __future__ import annotations

from aggro.base.numeric import floor
from aggro.bodies.side.constants import DROP, FALL, JUMP, STEP
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.crossing import Crossing
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.groping import Groping
from aggro.navigation.platform.observer import Observer
from aggro.navigation.platform.stops import platform_across
from aggro.state.declaration import declare

_RETRIES = 7  # A missed jump is tried again from this many places, in turn.
_STALLED = 0.25  # Seconds of walking to no effect, after which it hops.


class Pilot(Observer):
    """Each tick, ``observe`` where the body really is, then ``steer``, and read the controls.

    They are ``dx``, ``dh`` (on a ladder), ``jump``, ``hold``, ``drop`` and ``climb``. ``most`` is
    the longest step of this tick.
    """

    __slots__ = ("climb", "drop", "hold", "jump")

    def __init__(self, follower: Follower) -> None:
        super().__init__(follower)
        self.climb = 0.0
        self.jump = self.hold = self.drop = False

    def has_arrived(self, step: float) -> bool:
        """Whether it is as near as a game's steps will bring it, and isn't skidding past."""
        if self._coasts() and abs(self.velocity) > 0.3 * self.mover.stride.run:
            return False
        return self.follower.is_there(self.tolerance(step))

    def tolerance(self, step: float) -> float:
        """How far short of a place it may stop, with steps of this length."""
        return max(0.5 * step, 0.5 * self.ground.margin, self.ground.cells.tile / 32.0)

    def steer(self, speed: float, dt: float) -> None:
        self.dx = self.dh = self.climb = 0.0
        self.jump = self.hold = self.drop = False
        if dt <= 0.0:
            return
        surface = self.mover.surface
        if surface is not None:
            self._walk(surface, self.follower.pace_on(surface, speed), dt)
        if self.mover.surface is None:
            self._steer_flight(dt)
        self.support.since_jump = dt if self.jump else min(self.support.since_jump + dt, 1.0)

    def rest(self) -> None:
        """Press nothing, in a tick in which something else moves the body."""
        self.dx = self.dh = self.flown = self.support.held_for = 0.0

    def leap(self, steering: Link) -> None:
        """Jump, with no link of the graph to follow."""
        self.mover.launch(self.mover.stride.jump)
        self.mover.steer_by(steering)
        self.follower.link, self.follower.steered = None, True
        self.jump, self.stalled, self.flown = self.mover.stride.jump > 0.0, 0.0, 0.0

    def _grope(self, pace: float, dt: float) -> None:
        if pace > 0.0 and (self.follower.has_goal or self.follower.side):
            self.groping = self.groping or Groping()
            self.groping.steer(self, pace, dt)
        if self.support.hangs and self.mover.surface is not None:  # It may be an unknown ladder.
            self.dh, self.climb = -0.5 * self.mover.stride.run * dt, -1.0

    def _tread_on(self, spring: Surface, dt: float) -> None:
        """Go well onto a spring. If the game doesn't throw it from there, it jumps on it."""
        self.follower.spring_from(spring)
        link = self.follower.link
        to = spring.clamp(link.start if link else self.mover.x, 2.0 * self.ground.half_w)
        self._go(spring, to, self.mover.stride.run * dt, True)
        self.flown = 0.0 if self.dx else self.flown + dt
        if self.flown > _STALLED:
            self.stalled = 2.0 * _STALLED

    def _wait_or_go(self, surface: Surface, link: Link | None, pace: float, dt: float) -> None:
        follower = self.follower
        now = follower.link_now(surface, link, pace)
        self.leaving = 0.0
        if now is None or (self._coasts() and now.kind == JUMP and abs(self.velocity) > 0.2 * pace):
            self._go(surface, follower.spot, pace * dt, True)
            return
        follower.link = now
        if not now.fresh or now.kind == FALL:
            self._make_for(now, surface, pace * dt)
        elif not self._set_off(now):
            follower.link = link
            self._go(surface, follower.spot, 0.0 if self.is_loose else pace * dt, True)

    def _walk(self, surface: Surface, pace: float, dt: float) -> None:
        link, mover = self.follower.next_link(surface), self.mover
        if surface.moves and surface.platform < 0:
            self._grope(pace, dt)
        elif surface.bounce:
            self._tread_on(surface, dt)
        elif self.follower.must_wait(surface, link):
            self._wait_or_go(surface, link, pace, dt)
        elif link is None:
            self.leaving = 0.0
            self._go(surface, self.follower.end(surface), pace * dt, True)
        elif pace > 0.0:
            self._make_for(link, surface, pace * dt)
        if self.stalled > _STALLED and mover.surface is surface and not surface.upright:
            # It is stuck on a small bump, or on something that isn't in the level, so it hops.
            hop = Link(surface, surface)
            hop.then = surface.secure(mover.x + self.dx / dt * _STALLED, self.ground.half_w)
            hop.pace = mover.stride.air
            if self.groping is not None:
                self.groping.note_bump()
            self.leap(hop)

    def _make_for(self, link: Link, surface: Surface, most: float) -> None:
        if surface.upright:
            self._leave_ladder(link, surface, most)
        elif link.kind == STEP and not link.dest.upright:
            self._step_over(link, most)
        elif link.kind == FALL:
            self._walk_off(link, most)
        elif self.run_up == 1:
            self._back_away(link, surface, most)
        else:
            self._approach(link, surface, most)

    def _approach(self, link: Link, surface: Surface, most: float) -> None:
        start = self._take_off_point(link)
        offset, before = start - self.mover.x, self.offset
        self.offset = offset
        # A game that goes at full speed or not at all can only pass the place, and not stop on it.
        passed = offset * before < 0.0 and abs(offset) <= most
        if self._coasts() and link.run_up == 0.0:  # It has to come to rest there first.
            self._go(surface, start, most, True)
            if self.dx == 0.0 and self.velocity == 0.0:
                self._set_off(link)
        elif abs(offset) > 0.25 * self.ground.margin and not passed:
            self._go(surface, start, most, False)
        elif self.run_up == 0 and self._is_too_slow(link):
            self.run_up = 1
        else:
            self._set_off(link)

    def _take_off_point(self, link: Link) -> float:
        """Where to jump from. It shifts after each miss, as the game's collision may differ."""
        turn = self.misses(link) % _RETRIES
        if turn == 0 or link.kind != JUMP:
            return link.start
        shift = (turn + 1) // 2 * (self.ground.margin if turn & 1 else -self.ground.margin)
        return link.source.secure(link.start + shift, self.ground.margin)

    def _set_off(self, link: Link) -> bool:
        """Begin a link, unless a moving platform is in the way or the game would refuse a jump."""
        if link.kind == JUMP and self.is_loose and not link.source.upright:
            return False
        if link.kind == JUMP and self.mover.decks.fixtures.tracks and self._is_crossed(link):
            return False
        if link.kind == STEP:
            self.mover.surface, self.mover.deck_x = link.dest, link.dest.center
            self.follower.lose_course()
        else:
            self._fly(link)
            self.jump = link.kind == JUMP
        return True

    def _is_crossed(self, link: Link) -> bool:
        platform = platform_across(self.ground, link, self.follower.graph.planner.highest.apex)
        if platform < 0:
            return False
        self.crossing = self.crossing or Crossing()
        return not self.crossing.is_clear(self.follower, link, platform)

    def _walk_off(self, link: Link, most: float) -> None:
        side, margin = 1.0 if link.aim > link.start else -1.0, self.ground.margin
        left = (link.start - self.mover.x) * side
        self.leaving = side if left <= most + margin else 0.0
        out = (link.aim - self.mover.x) * side  # It goes no farther out than the link does.
        self.dx = side * min(most, max(out, margin))
        if self._coasts() and link.run_up == 0.0 and left > 0.0:  # It creeps over the edge.
            self.dx = self._toward(side * (left + 2.0 * margin), most, True)
            self.leaving = side if left <= 2.0 * most + margin else 0.0

    def _leave_ladder(self, link: Link, ladder: Surface, most: float) -> None:
        """Its feet must be at the link's height or just over it, or it would miss the floor."""
        mover, margin = self.mover, self.ground.margin
        over = mover.h - link.start
        # For a jump it stays a little lower, so that at the top it is still on the ladder.
        least = -0.5 * margin if link.kind == JUMP else -self.ground.nudge
        centered = abs(mover.x - ladder.left) <= (margin if self._coasts() else 0.5 * margin)
        if least <= over <= least + max(0.5 * margin, most) and (link.kind == STEP or centered):
            self._set_off(link)
        else:
            self._go(ladder, link.start + least + 0.25 * margin, most, True)

    def _step_over(self, link: Link, most: float) -> None:
        self.dx = most if link.end > link.start else -most
        if (self.mover.x - link.start) * self.dx >= 0.0:
            self._set_off(link)

    def _is_too_slow(self, link: Link) -> bool:
        return link.run_up != 0.0 and self.velocity * link.run_up < 0.8 * self.mover.stride.run

    def _back_away(self, link: Link, surface: Surface, most: float) -> None:
        """Back away from a take-off, since a body that coasts needs a run-up to reach speed."""
        length = self.mover.stride.stopping_distance
        side = link.run_up
        mark = surface.secure(link.start - side * 1.5 * length, self.ground.half_w)
        self._go(surface, mark, most, True)
        if self.dx * side >= 0.0:
            self.run_up = 2

    def _steer_flight(self, dt: float) -> None:
        mover = self.mover
        mover.ticks = floor(self.flown / mover.stride.tick + 0.5)
        self.follower.steer_to_safety()
        link, first = self.follower.link, self.flown < (mover.switch - 0.5) * mover.stride.tick
        # Its measured speed is a little old, unless the game's frames are the plan's ticks.
        stale = 0.0 if mover.stride.is_stepped else mover.stride.gravity * dt
        is_due = mover.speed - stale <= mover.leap_at
        if mover.extra and is_due and not self.support.has_just_jumped():
            mover.leap()
            self.jump = True
        if self.afloat and not self.jump:
            mover.speed = mover.stride.speed_after(mover.speed, mover.held, dt)
            self.dh, self.climb = mover.speed * dt, 1.0 if mover.speed > 0.0 else -1.0
        aim = mover.aim if first else mover.then
        self.dx = self._toward(aim - mover.x, mover.pace * dt, True)
        if link is not None and link.kind == JUMP and self.misses(link) & 1:
            self._keep_off_walls(link, mover.pace * dt)
        self.hold = mover.held and mover.speed > 0.0
        self.drop = link is not None and link.kind == DROP and self._is_taking_off(mover.h)
        self.flown += dt

    def _keep_off_walls(self, link: Link, most: float) -> None:
        """After a miss, rise without touching a wall, which in some games slows a body."""
        mover, margin = self.mover, self.ground.margin
        if mover.speed > 0.0 and self.dx != 0.0 and mover.h < link.dest.height(link.end):
            side, reach = 1.0 if self.dx > 0.0 else -1.0, abs(self.dx) + margin
            free = reach * self.ground.sweep(mover.x, mover.h, side * reach, 0.0)
            self.dx = side * max(free - margin, -most)

    def _go(self, surface: Surface, to: float, most: float, stops: bool) -> None:
        if not surface.upright:
            self.dx = self._toward(to - self.mover.x, most, stops)
            return
        self.dx = self._toward(surface.left - self.mover.x, most, True)
        self.dh = min(max(to - self.mover.h, -most), most)
        if abs(self.dh) < 0.125 * self.ground.margin:
            self.dh = 0.0
        # It holds on while it shifts sideways, or a game would take that for letting go.
        self.climb = -1.0 if self.dh < 0.0 else 1.0 if self.dh > 0.0 or self.dx != 0.0 else 0.0

    def _toward(self, offset: float, most: float, stops: bool) -> float:
        """A step toward a place. A body that coasts lets go early, so as to stop there."""
        stride = self.mover.stride
        slack = 0.25 * self.ground.margin
        if stops and stride.stopping_distance > 0.0 and stride.run > 0.0:
            share = self.velocity / stride.run
            coast = stride.stopping_distance * share * abs(share)
            if abs(coast) > abs(offset) + self.ground.margin and coast * offset > 0.0:
                return -most if offset > 0.0 else most
            slack = max(abs(coast) if coast * offset > 0.0 else 0.0, 0.5 * self.ground.margin)
        return 0.0 if abs(offset) <= slack else min(max(offset, -most), most)


declare(Pilot)
