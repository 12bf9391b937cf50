"""``Occupant``: one enemy's claim on its cell, among others that each have a cell to themselves."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from aggro.bodies.cell_body import Cell

_LONGEST_SILENCE = 3.0  # In moves, how long it waits behind one that has missed its ticks.


class Occupant:
    """It holds ``cell``, and also ``to`` while it is on its way there, unless it ``is_unseated``.

    ``holders`` is shared by its crowd. An entry is only a hint, which is checked when it is read,
    so nothing has to be undone when an enemy moves on, dies or is restored.

    Games drop a monster without a word, but they also leave out one that is slow or asleep. So only
    one that had regular ticks, and has missed two, can lose its cell, to one that needs it.
    """

    __slots__ = (
        "cell", "gap", "holders", "is_unseated", "last_tick", "owner", "shunned", "silence", "to",
    )  # fmt: skip

    def __init__(self) -> None:
        self.holders: dict[Cell, Any] = {}
        self.owner: Any = None  # Its enemy's agent.
        self.shunned: Container[Cell] = ()  # The cells of its targets, during a turn.
        self.cell: Cell = (0, 0)
        self.to: Cell | None = None
        self.is_unseated = False  # Whether it has lost its cell, or been put in another's.
        self.last_tick = 0  # The number of its last tick, among all of its crowd's.
        self.gap = 0  # How many of those have lately passed between two of its own.
        self.silence = 0.0  # The moves for which it has waited behind one with no ticks.

    def hold(self, cell: Cell, to: Cell | None) -> None:
        for old in (self.cell, self.to):
            if old is not None and self.holders.get(old) is self:
                del self.holders[old]
        self.cell, self.to = cell, to
        if not self.is_unseated:
            self.holders[cell] = self.holders[to or cell] = self

    def put_in(self, cell: Cell) -> None:
        """Be where the game says, though another may be there."""
        self.evict_if_missing(cell)
        self.is_unseated = self.holder_of(cell) is not None
        self.hold(cell, None)

    def holder_of(self, cell: Cell) -> Any:
        """The other enemy's occupant that is in a cell or on its way in, or None."""
        other = self.holders.get(cell)
        if other is None or other is self or other.owner.dead or other.owner.removed:
            return None
        return other if cell in (other.cell, other.to) else None

    def is_free(self, cell: Cell) -> bool:
        return cell not in self.shunned and self.holder_of(cell) is None

    def note_tick(self) -> None:
        crowd = self.owner.crowd
        crowd.cell_ticks += 1
        if self.last_tick:
            self.gap = max(crowd.cell_ticks - self.last_tick, self.gap - 1 - self.gap // 4)
        self.last_tick = crowd.cell_ticks
        if self.is_unseated and self.to is None:
            self.put_in(self.cell)

    def is_missing(self) -> bool:
        crowd = self.owner.crowd
        return crowd.world is None and 0 < 2 * self.gap < crowd.cell_ticks - self.last_tick

    def wait_for(self, cell: Cell, moves: float) -> None:
        other = self.holder_of(cell)
        is_silent = other is not None and other.last_tick < self.last_tick
        self.silence = self.silence + moves if is_silent else 0.0
        if self.silence >= _LONGEST_SILENCE:
            self.evict_if_missing(cell)

    def evict_if_missing(self, cell: Cell) -> None:
        other = self.holder_of(cell)
        if other is not None and other.is_missing():
            other.is_unseated = True
            other.hold(other.cell, None)
