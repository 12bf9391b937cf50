"""Which enemies to ask ``why`` in a frame. An answer costs as much as many enemies' steps."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable
from itertools import islice, takewhile
from math import inf

from aggro.base.status import INSTANT
from aggro.tools.recording.tracks import Track

_SOONEST_SECONDS = 0.1  # An enemy that hasn't changed is asked no more often than this.
_MOST_IN_A_FRAME = 8
_FEW, _LULL_SECONDS = 20, 0.2  # In a bigger crowd, the unchanged wait for a lull of this length.


class ReasonQueue:
    """Those who changed come first. If none has, it is the turn of whoever has waited longest."""

    def __init__(self, every: float | None) -> None:
        self._every = every
        self._asked: OrderedDict[Track, float] = OrderedDict()  # When each was asked, in order.
        self._owed: dict[Track, None] = {}  # Those that have changed since, as an ordered set.
        self._last_time = -inf  # When anyone was last asked.

    def drop(self, track: Track) -> None:
        self._asked.pop(track, None)
        self._owed.pop(track, None)

    def due(self, changed: Iterable[Track], time: float) -> list[Track]:
        for track in changed:
            self._owed.pop(track, None)
            self._owed[track] = None
        due = list(self._owed)
        if self._every is None:
            due = due[-_MOST_IN_A_FRAME:]  # The newest, so that a backlog doesn't make all late.
            if not due and (len(self._asked) <= _FEW or time - self._last_time >= _LULL_SECONDS):
                due = self._waiting(time - _SOONEST_SECONDS, 1)
        else:
            due = list(dict.fromkeys(due + self._waiting(time - self._every, len(self._asked))))
        for track in due:
            self.drop(track)
            self._asked[track] = self._last_time = time
        return due

    def _waiting(self, since: float, most: int) -> list[Track]:
        """Up to ``most`` of those that haven't been asked after ``since``, longest wait first."""
        overdue = takewhile(lambda track: self._asked[track] <= since + INSTANT, self._asked)
        return list(islice(overdue, most))
