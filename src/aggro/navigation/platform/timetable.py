"""``Timetable``: where a platform has been, which foretells one that repeats itself."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, floor
from aggro.state.declaration import declare
from aggro.state.facts import items

_SAMPLE = 0.05  # Seconds between the places that it keeps.
_LONGEST_LAP = 60.0
_SAME_LAP = 0.1  # Two timings of a lap that are within this many seconds are averaged.


class Timetable:
    """Places are shares of the track. A lap is the time between two passes of ``mark`` one way."""

    __slots__ = ("agreed", "fell", "lap", "mark", "rose", "shares", "since", "timings")

    def __init__(self) -> None:
        self.shares: list[float] = []  # The oldest comes first...
        self.since = 0.0  # ...and the newest is this many seconds old.
        self.mark = 0.5
        self.rose = self.fell = _LONGEST_LAP  # Seconds since it passed the mark, each way.
        self.lap, self.timings = 0.0, 0  # The mean of that many timings.
        self.agreed = 0.0  # For how long it has been where it was a lap before.

    def is_trusted(self) -> bool:
        return self.agreed >= self.lap > 0.0

    def note(self, before: float, share: float, slack: float, dt: float) -> None:
        """Take in a tick's move. It may be ``slack`` from where it was expected."""
        self.since, self.rose, self.fell = self.since + dt, self.rose + dt, self.fell + dt
        while self.since >= _SAMPLE:
            self.since -= _SAMPLE
            self.shares.append(share - (share - before) * self.since / dt)
        kept = floor((self.lap + 1.0 if self.is_trusted() else _LONGEST_LAP) / _SAMPLE)
        if len(self.shares) > kept + kept // 4:
            del self.shares[:-kept]
        if (before < self.mark) != (share < self.mark):
            self._time_lap(share > before, dt * (share - self.mark) / (share - before))
        is_on_time = self.lap > 0.0 and abs(self._ago(self.lap) - share) <= slack
        self.agreed = self.agreed + dt if is_on_time else 0.0

    def _time_lap(self, rises: bool, late: float) -> None:
        lap = self.rose if rises else self.fell
        self.rose, self.fell = (late, self.fell) if rises else (self.rose, late)
        if lap < _LONGEST_LAP:
            lap -= late
            self.timings = self.timings + 1 if abs(lap - self.lap) <= _SAME_LAP else 1
            self.lap += (lap - self.lap) / self.timings

    def change(self, seconds: float) -> float:
        """How far it will have gone after a time, if it does what it did a lap ago."""
        return self._ago(self.lap - seconds % self.lap) - self._ago(self.lap)

    def _ago(self, seconds: float) -> float:
        last = len(self.shares) - 1
        if last < 1:
            return INFINITY
        place = max(last - (seconds - self.since) / _SAMPLE, 0.0)
        index = min(floor(place), last - 1)
        before, after = self.shares[index], self.shares[index + 1]
        return before + (after - before) * (place - index)


declare(Timetable, {name: name for name in Timetable.__slots__} | {"shares": items("shares")})
