"""``GridSpace``: a level's cells, as a ``Space``."""

from __future__ import annotations

from aggro.base.axes import Axes
from aggro.base.numeric import floor
from aggro.base.polygon import Box, Point
from aggro.space.fixtures import Fixtures
from aggro.space.grid.cells import Cells
from aggro.space.grid.probe import Probe
from aggro.space.grid.room import nearest_room
from aggro.space.layers import DOOR, Layer, layers_of


class GridSpace(Probe):
    """A space of cells. Call ``record_edit`` after an edit to them, so that enemies notice."""

    __slots__ = ("fixtures", "has_tile", "priced")

    def __init__(self, axes: Axes, tile: float | None) -> None:
        super().__init__(axes, Cells(1.0 if tile is None else tile))
        self.has_tile = tile is not None  # An empty level takes its tile from its first wall.
        self.priced = 0  # The layers that the game has given a cost to cross.
        self.fixtures = Fixtures(self.record_edit)
        self._follow_cells()

    def record_edit(self, box: Box | None) -> None:
        """``box`` is where the cells have changed, or None if they may have anywhere."""
        self.cells.record_edit(box)
        self._follow_cells()

    def _follow_cells(self) -> None:
        cells = self.cells
        self.revision, self.tile = cells.revision, cells.tile
        self.skin, self.speck = cells.skin, cells.speck

    def holds(self, x: float, y: float, mask: int) -> bool:
        return self.cells.holds(x, y, mask)

    def overlaps(self, x: float, y: float, half_w: float, half_h: float, mask: int) -> bool:
        return self.cells.overlaps(x, y, half_w, half_h, mask)

    def is_outside(self, x: float, y: float) -> bool:
        return self.cells.past_edges(x, y, 0.0, 0.0)

    def has_any(self, mask: int) -> bool:
        return self.cells.layers & mask != 0

    def dangers(self, mask: int) -> int:
        return self.cells.layers & mask & ~self.priced

    def nearest_room(
        self, x: float, y: float, half_w: float, half_h: float, mask: int
    ) -> Point | None:
        return nearest_room(self.cells, x, y, half_w, half_h, mask)

    def find_room(self, x: float, y: float, half_w: float, half_h: float, mask: int) -> bool:
        """The room is that of the cells which the body is in, if they are empty."""
        tile = self.tile
        half_w, half_h = max(half_w, self.speck), max(half_h, self.speck)
        left, right = floor((x - half_w) / tile), floor((x + half_w) / tile) + 1
        low, high = floor((y - half_h) / tile), floor((y + half_h) / tile) + 1
        self.room_x0, self.room_x1 = left * tile + half_w, right * tile - half_w
        self.room_y0, self.room_y1 = low * tile + half_h, high * tile - half_h
        return self.cells.is_clear(left, low, right, high, mask)

    def obstacle_at(self, x: float, y: float) -> tuple[str, tuple[int, int] | None]:
        # The point may be on a grid line or a corner, so the cells on each side of it are tried.
        into_x, into_y, nudge = -self.normal_x, -self.normal_y, 4.0 * self.speck
        for aside in (0.0, 1.0, -1.0):
            col = floor((x + (into_x - into_y * aside) * nudge) / self.tile)
            row = floor((y + (into_y + into_x * aside) * nudge) / self.tile)
            index = self.cells.index(col, row)
            if index >= 0 and self.cells.any[index] & self.met:
                layer = layers_of(self.met & -self.met)
                made_of = "" if layer is Layer.WALL else f"{layer.name} in ".lower()
                made_of = "a shut door in " if self.met & DOOR else made_of
                return f"{made_of}the cell at ({col}, {row})", (col, row)
        return "a wall", None
