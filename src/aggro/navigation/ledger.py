"""``Ledger``: the ground whose survey a crowd has paid for, out of its budget."""

from __future__ import annotations

import struct
from typing import Any

from aggro.base.polygon import Box
from aggro.navigation.account import Account

Entries = dict[Box, Box]
_ENTRY = struct.Struct("<8d")


class Ledger:
    """A level caches what it has surveyed, but no cache may change when an enemy gets its route.

    So each crowd pays for a piece of ground once, whether or not the level has it already, and
    again after an edit near it. A mesh's survey has entries, which lead from the bounds of each
    piece to the area that the piece depends on. A jump graph has an ``Account``.
    """

    __slots__ = ("_accounts", "_cells", "_graphs", "_revision", "_saved")

    def __init__(self, cells: Any) -> None:
        self._cells, self._revision = cells, cells.revision
        self._accounts: dict[str, Entries] = {}
        self._saved: tuple[Any, ...] | None = None
        self._graphs: dict[str, Account] = {}

    def account(self, graph: str) -> Account:
        if self._revision != self._cells.revision:
            self.catch_up()
        if graph not in self._graphs:
            self._graphs[graph] = Account(self._cells.tile)
        return self._graphs[graph]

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
        is_used = self._accounts or self._graphs
        edits = self._cells.edits_since(self._revision) if is_used else None
        self._revision, self._saved = self._cells.revision, None
        if edits is None:
            self._accounts, self._graphs = {}, {}
        for edit in edits or ():
            for entries in self._accounts.values():
                _strike_out(entries, edit, 2.0 * self._cells.tile)
            for account in self._graphs.values():
                account.strike_out(edit)

    def saved(self) -> tuple[Any, ...]:
        """Each survey's name, and then its entries or else the parts of its account."""
        self.catch_up()
        if self._saved is None:
            self._saved = tuple((name, _packed(each)) for name, each in self._accounts.items())
        graphs = [(name, each.saved()) for name, each in sorted(self._graphs.items())]
        return self._saved + tuple((name, *parts) for name, parts in graphs if any(parts))

    def restore(self, saved: tuple[Any, ...]) -> None:
        is_same_ground = self._revision == self._cells.revision
        surveys = tuple(each for each in saved if len(each) == 2)
        if surveys != self._saved or not is_same_ground:
            self._accounts = {name: _unpacked(data) for name, data in surveys}
        self._revision, self._saved = self._cells.revision, surveys
        graphs = {each[0]: each[1:] for each in saved if len(each) > 2}
        self._graphs = {n: a for n, a in self._graphs.items() if is_same_ground and n in graphs}
        for name, parts in graphs.items():
            self.account(name).restore(parts)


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
