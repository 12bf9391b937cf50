"""Reading the ``dt`` that a game passes."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.errors import warn


class FrameTime:
    """Checks and caps frame lengths, and warns once if they look like milliseconds."""

    __slots__ = ("_long_ones", "trusted")

    def __init__(self) -> None:
        self.trusted = False  # After an ordinary frame, a long one is only a pause.
        self._long_ones = 0

    def read(self, dt: Any, longest: float, readers: int = 1) -> float:
        """``readers`` is how many may be given the same frame."""
        seconds = checks.not_negative("dt", dt)
        if 0.0 < seconds < 1.0:
            self.trusted = True
        elif seconds >= 2.0 and seconds > longest and not self.trusted:
            self._long_ones += 1
            # A first frame can hold the loading time, but then it isn't a whole number.
            if self._long_ones > readers or seconds % 1.0 == 0.0:
                self.trusted = True
                warn(
                    f"dt is {seconds:g}, which looks like milliseconds, but aggro works in "
                    "seconds. Pass clock.tick(60) / 1000."
                )
        return seconds if seconds < longest else longest
