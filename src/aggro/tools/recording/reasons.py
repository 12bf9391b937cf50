"""Which enemies to ask ``why`` in a frame.

An answer costs as much as many enemies' steps, so most of a crowd goes unasked. The page works out
their reasons from their tracks.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable
from itertools import islice, takewhile

from aggro.base.status import INSTANT
from aggro.tools.recording.tracks import Track

_SOONEST_SECONDS = 0.1  # An enemy that hasn't changed is asked no more often than this.
_MOST_IN_A_FRAME = 8
_FEW = 20  # The bigger a crowd is than this, the more slowly its allowance grows.


class ReasonQueue:
    """Those who changed come first. If none has, it is the turn of whoever has waited longest."""

    def __init__(self, every: float | None) -> None:
        self._every = every
        self._asked: OrderedDict[Track, float] = OrderedDict()  # When each was asked, in order.
        self._owed: dict[Track, None] = {}  # Those that have changed since, as an ordered set.
        # A change takes 1 of this, and a turn takes as much as a whole frame may.
        self._allowance = float(_MOST_IN_A_FRAME)

    def drop(self, track: Track) -> None:
        self._asked.pop(track, None)
        self._owed.pop(track, None)

    def due(self, changed: Iterable[Track], time: float, crowd: int) -> list[Track]:
        """Who to ask in a frame that has ``crowd`` actors."""
        for track in changed:
            self._owed.pop(track, None)
            self._owed[track] = None
        if self._every is None:
            due = self._affordable(time, crowd)
        else:
            waiting = self._waiting(time - self._every, len(self._asked))
            due = list(dict.fromkeys([*self._owed, *waiting]))
        for track in due:
            self.drop(track)
            self._asked[track] = time
        return due

    def _affordable(self, time: float, crowd: int) -> list[Track]:
        earned = _MOST_IN_A_FRAME * (_FEW / max(crowd, _FEW)) ** 2
        self._allowance = min(self._allowance + earned, 2 * _MOST_IN_A_FRAME)
        most = min(int(self._allowance), _MOST_IN_A_FRAME)
        # The newest come first, so that a backlog doesn't make them all late.
        due = list(islice(reversed(self._owed), most))
        self._allowance -= len(due)
        if not due and most == _MOST_IN_A_FRAME:
            due = self._waiting(time - _SOONEST_SECONDS, 1)
            self._allowance -= _MOST_IN_A_FRAME * len(due)
        return due

    def _waiting(self, since: float, most: int) -> list[Track]:
        """Up to ``most`` of those that haven't been asked after ``since``, longest wait first."""
        overdue = takewhile(lambda track: self._asked[track] <= since + INSTANT, self._asked)
        return list(islice(overdue, most))
