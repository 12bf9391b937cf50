"""``Stride``: the numbers of a ``Legs``, prepared for integrating a jump tick by tick.

A flight is cut into ticks that are counted from its take-off and have nothing to do with the game's
frames. So the same jump takes the same path at any frame rate, and in the planner.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.numeric import INFINITY, ceil, floor
from aggro.bodies.side.constants import LONGEST_FLIGHT

if TYPE_CHECKING:
    from aggro.bodies.side.legs import Legs

_TICKS_TO_APEX = 20.0


class Stride:
    __slots__ = (
        "_gravity_first", "_rounds_down", "_truncates", "_up", "air", "climb", "gravity", "grip",
        "held_jump", "is_stepped", "jump", "jumps", "max_fall", "quick_fall", "rise", "run",
        "stopping_distance", "tick",
    )  # fmt: skip

    def __init__(self, legs: Legs, up: float) -> None:
        self.run: float = legs.run
        self.jump, self.gravity = legs.jump, legs.gravity
        self.jumps: int = legs.jumps
        self.air = legs.run * legs.air_control
        self.climb: float = legs.run * 0.5 if legs.climb is None else legs.climb
        self.quick_fall, self.held_jump = legs.quick_fall, legs.held_jump
        self.max_fall: float = INFINITY if legs.max_fall is None else legs.max_fall
        self.stopping_distance: float = legs.stopping_distance
        self._up = up
        self.is_stepped = legs.fps is not None
        self._gravity_first = legs.gravity_first
        self._rounds_down, self._truncates = legs.whole_pixels is True, legs.whole_pixels == "move"
        self.rise = 0.0
        self.tick: float = 1.0 / 60.0
        if legs.fps is not None:
            self.tick = 1.0 / legs.fps
        elif self.jump > 0.0:
            to_apex = self.jump / (self.gravity + max(self.quick_fall - self.jump * 0.5, 0.0))
            self.tick = min(max(to_apex / _TICKS_TO_APEX, 1.0 / 240.0), 1.0 / 30.0)
        self.grip = 0.0  # The most that the sideways move can change in a tick. 0 is no limit.
        if self.stopping_distance > 0.0:
            self.grip = self.run * self.run * self.tick * self.tick / (2.0 * self.stopping_distance)

    def advance(self, speed: float, held: bool) -> float:
        """The upward speed one tick later. ``rise`` is then how far up the tick went."""
        tick = self.tick
        after = speed - self._pull(speed, held) * tick
        if self.is_stepped:
            after = max(after, -self.max_fall)
            self.rise = self._in_pixels((after if self._gravity_first else speed) * tick)
            return after
        after = max(speed - self._pull((speed + after) * 0.5, held) * tick, -self.max_fall)
        self.rise = (speed + after) * 0.5 * tick
        return after

    def speed_after(self, speed: float, held: bool, dt: float) -> float:
        return max(speed - self._pull(speed, held) * dt, -self.max_fall)

    def _pull(self, speed: float, held: bool) -> float:
        pull: float = self.gravity + max(self.quick_fall - abs(speed), 0.0)
        return pull - self.held_jump if held and speed > 1e-9 else pull

    def _in_pixels(self, rise: float) -> float:
        # The 1e-7 undoes the rounding error of converting from frames to seconds and back.
        if self._rounds_down:
            return floor(rise * self._up + 1e-7) * self._up
        if self._truncates:
            return floor(rise + 1e-7) if rise > 0.0 else ceil(rise - 1e-7)
        return rise

    def rise_time(self, held: bool, limit: float) -> float:
        """How long a jump rises for, up to a limit."""
        speed, seconds = self.jump, 0.0
        while speed > 0.0 and seconds < limit:
            speed = self.advance(speed, held)
            seconds += self.tick
        return seconds


class JumpArc:
    """The heights of a flight through empty air, by tick, for ruling out jumps without a trial.

    ``extra`` and ``leap_at`` are for jumps in the air, as in ``Link``.
    """

    __slots__ = ("_heights", "_speed", "_stride", "apex", "apex_tick", "extra", "held", "leap_at")

    def __init__(
        self, stride: Stride, speed: float, held: bool, extra: int = 0, leap_at: float = 0.0
    ) -> None:
        self._stride, self._speed, self.held = stride, speed, held
        self.extra, self.leap_at = extra, leap_at
        self._heights = [0.0]
        self.apex, self.apex_tick = 0.0, 0
        while (self._speed > 0.0 or extra) and len(self._heights) < LONGEST_FLIGHT:
            if extra and self._speed <= leap_at:
                self._speed, extra = stride.jump, extra - 1
            height = self._extend()
            if height > self.apex:
                self.apex, self.apex_tick = height, len(self._heights) - 1

    def _extend(self) -> float:
        self._speed = self._stride.advance(self._speed, self.held)
        height = self._at(len(self._heights) - 1) + self._stride.rise
        self._heights.append(height)
        return height

    def _at(self, tick: int) -> float:
        return self._heights[tick]

    def ticks_down_to(self, height: float) -> int:
        """The tick in which it comes down past a height, or 0 if it never gets that high."""
        if height >= self.apex and height > 0.0:
            return 0
        while self._at(len(self._heights) - 1) >= height and len(self._heights) < LONGEST_FLIGHT:
            self._extend()
        above, below = self.apex_tick, len(self._heights) - 1
        while below - above > 1:
            middle = (above + below) >> 1
            if self._at(middle) >= height:
                above = middle
            else:
                below = middle
        return below

    def ticks_up_to(self, height: float) -> int:
        """The first tick that ends above a height, or the tick of the apex."""
        tick = 0
        while tick < self.apex_tick and self._at(tick) <= height:
            tick += 1
        return tick
