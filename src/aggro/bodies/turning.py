"""How one kind of enemy turns."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.base.trig import cos, decay, radians, sin

_USUAL_TURN_RATE = 720.0


class Turning:
    """A kind's turning rate and easing, which all of its bodies share."""

    __slots__ = ("_dt", "ease", "rate", "steers", "turn_cos", "turn_sin")

    def __init__(self, moving: str, rate: float | None, ease: float | None) -> None:
        self.steers = moving == "steer"
        snaps = moving in ("snap", "grid")
        self.ease = 0.0 if ease is None or snaps else ease
        if rate is None:
            rate = INFINITY if snaps or self.ease else _USUAL_TURN_RATE
        self.rate = rate
        self._dt = -1.0
        self.turn_cos, self.turn_sin = 1.0, 0.0

    def prepare(self, dt: float) -> None:
        """Set ``turn_cos`` and ``turn_sin`` to the most that it can turn in this time."""
        if dt != self._dt:
            self._dt = dt
            most = 180.0 if self.rate == INFINITY else min(self.rate * dt, 180.0)
            self.turn_cos, self.turn_sin = cos(most), sin(most)

    def eased(self, angle: float, dt: float) -> float:
        """How many degrees of a turn through ``angle`` are made in this time."""
        turn = angle * (1.0 - decay(self.ease * dt)) if self.ease > 0.0 else angle
        if self.rate == INFINITY:
            return turn
        return max(-self.rate * dt, min(turn, self.rate * dt))

    def spin(self, angle: float) -> float:
        """How fast it turns, in radians a second, with ``angle`` degrees still to go."""
        return radians(min(self.rate, self.ease * angle) if self.ease > 0.0 else self.rate)
