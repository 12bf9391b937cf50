"""The form of a level: its cells and costs as they are now, and its markers."""

from __future__ import annotations

import sys
from array import array

from aggro.core.state import declared
from aggro.crowd.commons import commons_of
from aggro.level.cells import MAX_CELLS, Cells
from aggro.level.level import Level
from aggro.level.piece import Piece
from aggro.saving.form import Form, Misfit, Values

_GRIDS = ("any", "full")


class Terrain:
    """All that edits can change. It is never changed itself, so snapshots share it."""

    def __init__(self, cells: Values, costs: dict[int, float], has_tile: bool) -> None:
        self.cells, self.costs, self.has_tile = cells, costs, has_tile


def _terrain_of(level: Level) -> Terrain:
    cells = level._cells
    if cells.terrain is None or cells.terrain[0] != cells.revision:
        values = {name: getattr(cells, name) for name in declared(Cells)}
        values.update({name: memoryview(values[name]).tobytes() for name in _GRIDS})
        values["pieces"] = dict(
            cells.pieces
        )  # An edit replaces a cell's list, and never alters it.
        cells.terrain = cells.revision, Terrain(values, dict(level._paths.costs), level._has_tile)
    terrain: Terrain = cells.terrain[1]
    return terrain


def _lay(level: Level, terrain: Terrain) -> None:
    """Replace the level's terrain, as one more edit that is too large to describe."""
    cells = level._cells
    if cells.tile != terrain.cells["tile"] and level._commons is not None:
        level._commons.jump_graphs = None
    for name in declared(Cells):
        value = terrain.cells[name]
        setattr(cells, name, array("H", value) if name in _GRIDS else value)
    cells.pieces = dict(cells.pieces)
    level._has_tile = terrain.has_tile
    level._paths.costs.clear()
    for layer, cost in terrain.costs.items():
        level._paths.costs[layer] = cost
    level._paths.set_cost([], 1.0)
    cells.edits.clear()
    cells.revision += 1
    cells.terrain = cells.revision, terrain


def _little_endian(grid: bytes) -> bytes:
    """To or from this machine's order."""
    numbers = array("H", grid)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()


class LevelForm(Form):
    def __init__(self, name: str, kind: type) -> None:
        super().__init__(name, kind)
        self.fields = frozenset({"_commons", "markers"})

    def given(self, owner: Level) -> Values:
        terrain = _terrain_of(owner)
        cells = dict(terrain.cells)
        cells.update({name: _little_endian(cells[name]) for name in _GRIDS})
        cells["pieces"] = [
            [index, piece.layers, [list(point) for point in piece.points]]
            for index, pieces in cells["pieces"].items()
            for piece in pieces
        ]
        return {"y": owner.y, "has_tile": terrain.has_tile, "costs": terrain.costs, "cells": cells}

    def make(self, given: Values) -> Level:
        cells = given["cells"] | {name: _little_endian(given["cells"][name]) for name in _GRIDS}
        cols, rows = cells["cols"], cells["rows"]
        sizes = {len(cells[name]) for name in _GRIDS}
        if min(cols, rows) < 0 or cols * rows > MAX_CELLS or sizes != {2 * cols * rows}:
            raise Misfit("the level's cells don't match its size")
        cells["pieces"] = {}
        for index, layers, points in given["cells"]["pieces"]:
            piece = Piece([(x, y) for x, y in points], layers)
            cells["pieces"].setdefault(index, []).append(piece)
        level: Level = self.construct(tile=cells["tile"], y=given["y"])
        cells["skin"], cells["speck"] = level._cells.skin, level._cells.speck
        _lay(level, Terrain(cells, given["costs"], given["has_tile"]))
        commons_of(level)
        return level

    def read(self, owner: Level, portable: bool) -> Values:
        if portable:
            return {"markers": owner.markers, "_commons": commons_of(owner)}
        return {"terrain": _terrain_of(owner)}

    def write(self, owner: Level, values: Values) -> None:
        if "terrain" not in values:
            super().write(owner, values)
        elif owner._cells.terrain != (owner._cells.revision, values["terrain"]):
            _lay(owner, values["terrain"])
