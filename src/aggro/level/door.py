"""``Door``: a wall that can be opened."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.polygon import Box
from aggro.space.grid import editing
from aggro.space.grid.space import GridSpace
from aggro.space.layers import DOOR
from aggro.state.declaration import COPYING, Fact, declare
from aggro.state.facts import given


class Door:
    """A door, made by ``level.add_door``. While it is shut it is a wall."""

    # Whether it is shut is read from the level's cells, so a restore of those restores it too.
    __slots__ = ("_box", "_level", "_space")
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(self, level: Any, space: GridSpace, box: Box) -> None:
        if not isinstance(space, GridSpace):
            raise AggroError("A Door is made by level.add_door(rect).")
        self._level, self._space, self._box = level, space, box

    @property
    def rect(self) -> tuple[float, float, float, float]:
        """Its least x, least y, width and height."""
        x0, y0, x1, y1 = self._box
        return x0, y0, x1 - x0, y1 - y0

    @property
    def open(self) -> bool:
        """Whether it is open. Set it to open or shut the door, which enemies notice at once."""
        x0, y0, x1, y1 = self._box
        speck = self._space.speck
        return not self._space.overlaps((x0 + x1) / 2.0, (y0 + y1) / 2.0, speck, speck, DOOR)

    @open.setter
    def open(self, is_open: bool) -> None:
        if checks.flag("open", is_open) != self.open:
            edit = editing.carve if is_open else editing.paint_box
            edit(self._space.cells, self._box, DOOR)
            self._space.record_edit(self._box)

    def __repr__(self) -> str:
        numbers = ", ".join(f"{number:g}" for number in self.rect)
        return f"<Door at ({numbers}), {'open' if self.open else 'shut'}>"


def overlaps(door: Door, x: float, y: float, half_w: float, half_h: float) -> bool:
    left, low, width, height = door.rect
    return left - half_w < x < left + width + half_w and low - half_h < y < low + height + half_h


def door_at(doors: Iterable[Door], x: float, y: float, half_w: float, half_h: float) -> Door | None:
    """The first shut door that a box overlaps."""
    return next((it for it in doors if overlaps(it, x, y, half_w, half_h) and not it.open), None)


def _make(cls: type, level: Any, edges: list[float]) -> Door:
    from aggro.level.level import space_of  # That module needs this one.

    x0, y0, x1, y1 = edges
    return Door(level, space_of(level), (x0, y0, x1, y1))


declare(
    Door,
    {"level": given("_level"), "edges": Fact(lambda door: list(door._box))},
    name="Door",
    make=_make,
    given=("level", "edges"),
    not_state=tuple(Door.__slots__),
)
