"""``Groping``: how a walker gets off something that is in the game, but not in the level."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.numeric import INFINITY
from aggro.bodies.side.mover import Mover
from aggro.navigation.platform.landings import Landing, best_landing, nearest_floor_x
from aggro.state.declaration import declare

if TYPE_CHECKING:
    from aggro.navigation.platform.pilot import Pilot

_LOOK_SECONDS = 0.15
# With no safe way off it waits this long, and then walks blind. What carries it may yet help.
_PATIENCE, _RIDING_PATIENCE = 1.0, 12.0
_JUMP_COST = 0.5


class Groping:
    """It can't tell where the thing ends, so it walks only where a fall would end safely."""

    __slots__ = ("bumps", "look_in", "side", "waited", "walks")

    def __init__(self) -> None:
        self.side = self.look_in = self.waited = 0.0
        self.walks, self.bumps = False, 0

    def note_bump(self) -> None:
        """It hops at what stops it, and turns round if that is no use."""
        self.bumps += 1
        if self.bumps % 3 == 0:
            self.side = -self.side

    def steer(self, pilot: Pilot, pace: float, dt: float) -> None:
        follower, mover = pilot.follower, pilot.mover
        if follower.has_goal and follower.is_level_with_goal():
            pilot.dx = min(max(follower.goal_x - mover.x, -pace * dt), pace * dt)
            return
        if not self.side:
            self.side = follower.side or (1.0 if follower.goal_x >= mover.x else -1.0)
        self.look_in -= dt
        if self.look_in <= 0.0:
            self.look_in = _LOOK_SECONDS
            self._look(pilot, pace)
        if self.walks and mover.surface is not None:
            pilot.dx = self.side * pace * dt

    def _look(self, pilot: Pilot, pace: float) -> None:
        mover, ahead = pilot.mover, pace * _LOOK_SECONDS + pilot.ground.margin
        fall = self._fall(pilot, self.side * ahead)
        jump = _landing_from(pilot, 0.0, mover.stride.jump) if mover.stride.jump > 0.0 else None
        if jump is not None and _is_straight_down(jump, mover):
            jump = None  # It would only land here again.
        if jump and jump.seconds + _JUMP_COST < (fall.seconds if fall else INFINITY):
            pilot.leap(jump.steering)
            return
        if fall is None and (fall := self._fall(pilot, -self.side * ahead)) is not None:
            self.side = -self.side
        self.waited = 0.0 if fall else self.waited + _LOOK_SECONDS
        is_carried = mover.speed != 0.0 or (pilot.velocity != 0.0 and not self.walks)
        was_walking = self.walks
        self.walks = bool(fall) or self.waited > (_RIDING_PATIENCE if is_carried else _PATIENCE)
        if self.walks and not (fall or was_walking):
            self.side = 1.0 if nearest_floor_x(mover) >= mover.x else -1.0

    def _fall(self, pilot: Pilot, dx: float) -> Landing | None:
        mover = pilot.mover
        is_inside = pilot.ground.left <= mover.x + dx <= pilot.ground.right
        if not is_inside or pilot.ground.sweep(mover.x, mover.h + pilot.ground.step, dx, 0.0) < 1.0:
            return None
        return _landing_from(pilot, dx, 0.0)


def _landing_from(pilot: Pilot, dx: float, speed: float) -> Landing | None:
    body = Mover(pilot.ground)
    body.x, body.h = pilot.mover.x + dx, pilot.mover.h
    body.launch(speed)
    body.held = speed > 0.0
    return best_landing(pilot.follower, body)


def _is_straight_down(landing: Landing, mover: Mover) -> bool:
    steering = landing.steering
    return steering.dest.top < mover.h and abs(steering.then - mover.x) < 2.0 * mover.ground.half_w


declare(Groping, {name: name for name in Groping.__slots__})
