"""A level as a recording's entries: the whole of it, and then a patch for each edit."""

from __future__ import annotations

from itertools import groupby
from math import floor
from typing import Any

from aggro.base.polygon import Box
from aggro.level.door import overlaps
from aggro.level.level import Level, ground_of, space_of
from aggro.space.grid.cells import Cells
from aggro.space.layers import layers_of
from aggro.tools.recording.storage import Entry

_MOST_PATCHES = 2048  # After this many it starts afresh, so that old ones can be let go.


class TerrainLog:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        """The last entry for the whole level, and the patches since."""
        self._cells: Cells | None = None
        self._revision = 0
        self._tile = 1.0

    def forget(self) -> None:
        """Write the whole level next time, because the game has been rolled back."""
        self._cells = None

    def follow(self, level: Level, frame: int) -> list[Entry]:
        """The entries for whatever has changed since the last call."""
        if ground_of(level).has_floors:
            return self._follow_mesh(level, frame)
        cells = space_of(level).cells
        if cells is self._cells and cells.revision == self._revision:
            return []
        same = cells is self._cells and cells.tile == self._tile and cells.revision > self._revision
        boxes = cells.edits_since(self._revision) if same else None
        self._cells, self._revision, self._tile = cells, cells.revision, cells.tile
        if boxes is None or len(self.entries) > _MOST_PATCHES:
            whole = _patch(cells, cells.col0, cells.row0, cells.cols, cells.rows)
            facts = {"tile": level.tile, "y": level.y, "edges": level.edges, **_doors(level)}
            self.entries = [Entry({"type": "level", "frame": frame, **facts, **whole})]
            return list(self.entries)
        patches = [_patch(cells, *_window(cells, box)) for box in dict.fromkeys(boxes)]
        patches = [{**patch, **_doors(level, patch["window"])} for patch in patches]
        new = [Entry({"type": "edit", "frame": frame, **patch}) for patch in patches]
        self.entries += new
        return new

    def _follow_mesh(self, level: Level, frame: int) -> list[Entry]:
        """A mesh has no cells. Its ground is written once, and all its boxes at each edit."""
        from aggro.tools.recording.floors import blocks_of, floors_of

        cells, revision = space_of(level).cells, ground_of(level).revision
        if cells is self._cells and revision == self._revision:
            return []
        facts = {"frame": frame, **_patch(cells, 0, 0, 0, 0), "blocks": blocks_of(level)}
        facts |= _doors(level)
        if cells is self._cells:
            new = [Entry({"type": "edit", **facts})]
            self.entries = [self.entries[0], *new]
        else:
            facts |= {"tile": level.tile, "y": level.y, "edges": None, "floors": floors_of(level)}
            self.entries = new = [Entry({"type": "level", **facts})]
        self._cells, self._revision = cells, revision
        return list(new)


def _doors(level: Level, window: list[int] | None = None) -> dict[str, Any]:
    """The doors that a window of cells touches, or else all. A shut one is also a wall."""
    doors = level.doors
    if window is not None:
        x, y, width, height = (cells * level.tile for cells in window)
        box = x + width / 2, y + height / 2, width / 2, height / 2
        doors = tuple(door for door in doors if overlaps(door, *box))
    return {"doors": [[*door.rect, door.open] for door in doors]} if doors else {}


def _window(cells: Cells, box: Box) -> tuple[int, int, int, int]:
    """The stored cells that a box touches, and one more all round for walls on their borders."""
    x0, y0, x1, y1 = (floor(edge / cells.tile) for edge in box)
    col, row = max(x0 - 1, cells.col0), max(y0 - 1, cells.row0)
    cols = min(x1 + 2, cells.col0 + cells.cols) - col
    rows = min(y1 + 2, cells.row0 + cells.rows) - row
    return (col, row, cols, rows) if cols > 0 and rows > 0 else (cells.col0, cells.row0, 0, 0)


def _patch(cells: Cells, col: int, row: int, cols: int, rows: int) -> dict[str, Any]:
    """A block of cells: their layers, run-length encoded, and the shapes that partly fill one."""
    runs: list[int] = []
    pieces: list[list[float]] = []
    for line in range(rows):
        start = cells.index(col, row + line)
        full, present = (memoryview(each)[start : start + cols] for each in (cells.full, cells.any))
        for layers, run in groupby(full):
            runs += (int(layers_of(layers)), len(list(run)))
        if full != present:
            for offset in range(cols):
                for piece in cells.pieces.get(start + offset, ()):
                    outline = [round(number, 6) for point in piece.points for number in point]
                    pieces.append([line * cols + offset, int(layers_of(piece.layers)), *outline])
    return {"window": [col, row, cols, rows], "runs": runs, "pieces": pieces}
