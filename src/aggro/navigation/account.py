"""``Account``: what one crowd has paid for on one jump graph, and how far its searches have got."""

from __future__ import annotations

import struct
from math import floor
from typing import Any

from aggro.base.polygon import Box

Key = tuple[Any, ...]
Saved = tuple[bytes, tuple[tuple[Key, tuple[int, float, float]], ...]]
_RECEIPT = struct.Struct("<5f")
_COLUMN_TILES = 16.0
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
        "_columns", "_paid", "_saved", "_steps", "_tile", "_widest", "answers", "progress",
        "searches",
    )  # fmt: skip

    def __init__(self, tile: float) -> None:
        self._tile = tile
        self._paid: dict[bytes, None] = {}
        self._columns: dict[int, list[bytes]] = {}  # The same receipts, by where their areas begin.
        self._widest, self._steps = 0.0, 0
        self.progress: dict[Key, tuple[int, float, float]] = {}
        self.searches: dict[Key, Any] = {}
        self.answers: dict[Key, Any] = {}
        self._saved: Saved | None = None

    def has_paid(self, receipt: bytes) -> bool:
        return receipt in self._paid

    def pay(self, receipt: bytes) -> bool:
        """Take a receipt. Returns whether it is a new one, so that its work must be charged."""
        if receipt in self._paid:
            return False
        left, _, right, _, _ = _RECEIPT.unpack(receipt)
        self._paid[receipt] = self._saved = None
        self._columns.setdefault(self._column(left), []).append(receipt)
        self._widest = max(self._widest, right - left)
        return True

    def _column(self, x: float) -> int:
        return floor(x / (_COLUMN_TILES * self._tile))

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
        first, last = self._column(x0 - self._widest), self._column(x1)
        for column in [each for each in self._columns if first <= each <= last]:
            receipts, kept = self._columns[column], []
            areas = _RECEIPT.iter_unpack(b"".join(receipts))
            for receipt, (left, low, right, high, _) in zip(receipts, areas, strict=True):
                if left <= x1 and right >= x0 and low <= y1 and high >= y0:
                    del self._paid[receipt]
                else:
                    kept.append(receipt)
            self._columns[column] = kept
        for key, (_, left, right) in list(self.progress.items()):
            if left <= x1 and right >= x0:
                self._drop(key)
        self.answers.clear()
        self._saved = None

    def saved(self) -> Saved:
        if self._saved is None:
            self._saved = b"".join(self._paid), tuple(self.progress.items())
        return self._saved

    def restore(self, saved: Saved) -> None:
        """It must be on the ground that it was last used on, since it keeps what it can."""
        (receipts, progress), size = saved, _RECEIPT.size
        if receipts != self.saved()[0]:
            self._paid, self._columns = {}, {}
            for start in range(0, len(receipts), size):
                self.pay(receipts[start : start + size])
        self.progress, self._saved = dict(progress), saved
        self._steps = sum(each[0] for each in self.progress.values())
        self.searches = {key: each for key, each in self.searches.items() if key in self.progress}
        self.answers.clear()
