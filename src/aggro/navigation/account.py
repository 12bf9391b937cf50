"""``Account``: what one crowd has paid for on one jump graph, and how far its searches have got."""

from __future__ import annotations

import struct
from typing import Any

from aggro.base.polygon import Box
from aggro.navigation.filing import Filing

Key = tuple[Any, ...]
Saved = tuple[bytes, tuple[tuple[Key, tuple[int, float, float]], ...], bool]
_RECEIPT = struct.Struct("<5f")
_MARGIN_TILES = 2.0
_SEARCHES_KEPT = 256
_STEPS_KEPT = 400_000


def receipt_for(area: Box, mark: float) -> bytes:
    """A name for some work that depends on an area. ``mark`` tells it from other such work."""
    return _RECEIPT.pack(area[0], area[1], area[2], area[3], mark)


class Account:
    """A search's steps are the same whatever they cost, so it is saved as the number of them.

    ``progress`` has that number for each, and the least and greatest x that it has looked at.
    ``searches`` has the searches themselves, and ``answers`` what was worked out from them. Both
    are caches.
    """

    __slots__ = (
        "_filing", "_is_set_back", "_paid", "_saved", "_steps", "_tile", "answers", "progress",
        "searches",
    )  # fmt: skip

    def __init__(self, tile: float) -> None:
        self._tile = tile
        self._paid: dict[bytes, None] = {}
        self._filing, self._steps = Filing(tile), 0
        self.progress: dict[Key, tuple[int, float, float]] = {}
        self.searches: dict[Key, Any] = {}
        self.answers: dict[Key, Any] = {}
        self._is_set_back = False
        self._saved: Saved | None = None

    def has_paid(self, receipt: bytes) -> bool:
        return receipt in self._paid

    def pay(self, receipt: bytes) -> bool:
        """Take a receipt. Returns whether it is a new one, so that its work must be charged."""
        if receipt in self._paid:
            return False
        left, low, right, high, _ = _RECEIPT.unpack(receipt)
        self._paid[receipt] = self._saved = None
        self._filing.add(receipt, left, low, right, high)
        return True

    def note(self, key: Key, steps: int, left: float, right: float) -> None:
        """Record a search's progress. Those that have lain still the longest make room for it."""
        before = self.progress.pop(key, None)
        self._steps += steps - (0 if before is None else before[0])
        self.progress[key], self._saved = (steps, left, right), None
        while len(self.progress) > _SEARCHES_KEPT or (
            self._steps - steps > _STEPS_KEPT and len(self.progress) > 8
        ):
            self._drop(next(iter(self.progress)))

    def _drop(self, key: Key) -> None:
        self._steps -= self.progress.pop(key)[0]
        self.searches.pop(key, None)
        self.answers.clear()

    def strike_out(self, edit: Box) -> None:
        """Forget the work and the searches that an edit may have spoiled."""
        margin = _MARGIN_TILES * self._tile
        x0, y0, x1, y1 = edit[0] - margin, edit[1] - margin, edit[2] + margin, edit[3] + margin
        for receipt in self._filing.take(x0, y0, x1, y1):
            del self._paid[receipt]
        for key, (_, left, right) in list(self.progress.items()):
            if left <= x1 and right >= x0:
                self._drop(key)
                self._is_set_back = True
        self.answers.clear()
        self._saved = None

    def take_setback(self) -> bool:
        """Whether an edit has spoiled a search since this was last asked."""
        if not self._is_set_back:
            return False
        self._is_set_back, self._saved = False, None
        return True

    def saved(self) -> Saved:
        if self._saved is None:
            self._saved = b"".join(self._paid), tuple(self.progress.items()), self._is_set_back
        return self._saved

    def restore(self, saved: Saved) -> None:
        """It must be on the ground that it was last used on, since it keeps what it can."""
        (receipts, progress, is_set_back), size = saved, _RECEIPT.size
        if receipts != self.saved()[0]:
            self._paid, self._filing = {}, Filing(self._tile)
            for start in range(0, len(receipts), size):
                self.pay(receipts[start : start + size])
        self.progress, self._is_set_back, self._saved = dict(progress), is_set_back, saved
        self._steps = sum(each[0] for each in self.progress.values())
        self.searches = {key: each for key, each in self.searches.items() if key in self.progress}
        self.answers.clear()
