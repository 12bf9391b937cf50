"""``Ledger``: the ground whose survey a crowd has paid for, out of its budget."""

from __future__ import annotations

import struct
from typing import Any

from aggro.base.polygon import Box

Entries = dict[Box, Box]
_ENTRY = struct.Struct("<8d")


class Ledger:
    """A level caches what it has surveyed, but no cache may change when an enemy gets its route.

    So each crowd pays for a piece of ground once, whether or not the level has it already, and
    again after an edit near it. An account is one survey, such as a jump graph. Its entries lead
    from the bounds of each piece to the area that the piece depends on.
    """

    __slots__ = ("_accounts", "_cells", "_revision", "_saved", "unpaid")

    def __init__(self, cells: Any) -> None:
        self._cells, self._revision = cells, cells.revision
        self._accounts: dict[str, Entries] = {}
        self._saved: tuple[Any, ...] | None = None
        self.unpaid: dict[Any, Any] = {}  # Its users' cache. It is emptied when entries are lost.

    def entries(self, account: str) -> Entries:
        """What has been paid for. Add to it only with ``enter``."""
        self.catch_up()
        return self._accounts.get(account) or {}

    def enter(self, account: str, piece: Box, depends_on: Box) -> None:
        self._accounts.setdefault(account, {})[piece] = depends_on
        self._saved = None

    def catch_up(self) -> None:
        """Strike out what the level's edits have spoiled."""
        if self._revision == self._cells.revision:
            return
        edits = self._cells.edits_since(self._revision) if self._accounts else None
        self._revision, self._saved, self.unpaid = self._cells.revision, None, {}
        if edits is None:
            self._accounts = {}
        for edit in edits or ():
            for entries in self._accounts.values():
                _strike_out(entries, edit, 2.0 * self._cells.tile)

    def saved(self) -> tuple[Any, ...]:
        self.catch_up()
        if self._saved is None:
            self._saved = tuple((name, _packed(each)) for name, each in self._accounts.items())
        return self._saved

    def restore(self, saved: tuple[Any, ...]) -> None:
        if saved != self._saved or self._revision != self._cells.revision:
            self._accounts = {name: _unpacked(data) for name, data in saved}
            self._revision, self._saved, self.unpaid = self._cells.revision, saved, {}


def _packed(entries: Entries) -> bytes:
    return b"".join([_ENTRY.pack(*piece, *area) for piece, area in entries.items()])


def _unpacked(data: bytes) -> Entries:
    return {numbers[:4]: numbers[4:] for numbers in _ENTRY.iter_unpack(data)}


def _strike_out(entries: Entries, edit: Box, margin: float) -> None:
    """An edit may change the whole of a piece that it is near, and so all that depends on that."""
    x0, y0, x1, y1 = near = edit[0] - margin, edit[1] - margin, edit[2] + margin, edit[3] + margin
    for left, low, right, high in _touching(entries, entries, near):
        x0, y0, x1, y1 = min(x0, left), min(y0, low), max(x1, right), max(y1, high)
    for piece in _touching(entries, entries.values(), (x0, y0, x1, y1)):
        del entries[piece]


def _touching(pieces: Any, areas: Any, box: Box) -> list[Box]:
    x0, y0, x1, y1 = box
    return [
        piece
        for piece, (left, low, right, high) in zip(pieces, areas, strict=True)
        if left <= x1 and right >= x0 and low <= y1 and high >= y0
    ]
