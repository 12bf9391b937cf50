"""``Support``: working out, from how the game moves a body in the air, that something holds it."""

from __future__ import annotations

from aggro.bodies.side.mover import Mover
from aggro.state.declaration import declare

_HELD_SECONDS = 0.1  # Gravity must fail to show for this long. At the top of a jump it is briefer.
_PRESS_SECONDS = 0.1  # A game may take this long to act on a jump.


class Support:
    """``floats`` is learned once: this game has no gravity on a ladder, as Arcade has none."""

    __slots__ = ("floats", "hangs", "held_for", "held_speed", "since_jump")

    def __init__(self) -> None:
        self.floats = False
        self.hangs = False  # Whether what holds it is nothing that the game calls ground.
        self.held_for = self.held_speed = 0.0
        self.since_jump = 1.0

    def is_standing(self, mover: Mover, speed: float, grounded: bool | None, dt: float) -> bool:
        """Whether it is on something unknown. Some games say "grounded" until a second jump."""
        stride = mover.stride
        is_steady = speed == 0.0 or (bool(grounded) and speed > -0.9 * stride.max_fall)
        if not is_steady or self.has_just_jumped():
            self.held_for = 0.0
            return False
        if self.held_for == 0.0 or speed > self.held_speed:
            self.held_speed = speed
        self.held_for += dt
        if self.held_for < _HELD_SECONDS * (1.0 if grounded else 2.0):
            return False
        has_fallen = self.held_speed - speed > 0.5 * stride.gravity * self.held_for
        self.held_for = 0.0
        return not has_fallen

    def has_just_jumped(self) -> bool:
        return self.since_jump < _PRESS_SECONDS

    def is_thrown(self, mover: Mover, speed: float, dt: float) -> bool:
        """Whether it is going up much faster than it was, by no jump of its own."""
        rounding = mover.ground.cells.tile / (16.0 * dt)
        gain = speed - mover.speed - max(0.2 * mover.stride.jump, rounding)
        return speed > 0.0 and gain > 0.0 and not self.has_just_jumped()

    def is_afloat(self, mover: Mover, rise: float, dt: float) -> bool:
        """Whether it is passing a ladder, in a game that leaves it to move itself there."""
        ground, tile = mover.ground, mover.ground.cells.tile
        wide, high = ground.half_w + 0.75 * tile, 2.0 * ground.half_h
        if not (self.floats or rise == 0.0) or not ground.ladder_at(mover.x, mover.h, wide, high):
            return False
        expected = mover.speed * dt
        is_stopped = ground.sweep(mover.x, mover.h, 0.0, 2.0 * expected) < 1.0
        if abs(expected) > tile / 16.0 and not is_stopped and self.since_jump > 1.5 * dt:
            self.floats = True
        return self.floats


declare(Support, {name: name for name in Support.__slots__})
