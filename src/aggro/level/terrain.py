"""A level's cells and costs at one moment, for snapshots and saves."""

from __future__ import annotations

import sys
from array import array
from typing import Any, NamedTuple

from aggro.base.errors import AggroError
from aggro.navigation.navigation import Navigation
from aggro.space.grid.cells import MAX_CELLS
from aggro.space.grid.piece import Piece
from aggro.state.declaration import Facts


class TerrainCopy:
    """All that edits can change. It is never changed itself, so snapshots share it."""

    def __init__(self, grid: CellsCopy, costs: dict[int, float], has_tile: bool) -> None:
        self.grid, self.costs, self.has_tile = grid, costs, has_tile

    def facts(self) -> Facts:
        grid = self.grid
        pieces = [
            [index, piece.layers, [list(point) for point in piece.points]]
            for index, pieces in grid.pieces.items()
            for piece in pieces
        ]
        return Facts(
            tile=grid.tile, has_tile=self.has_tile, edges=grid.edges and list(grid.edges),
            window=list(grid.window), layers=grid.layers, full=_little_endian(grid.full),
            any=_little_endian(grid.any), pieces=pieces, costs=dict(self.costs),
        )  # fmt: skip

    @staticmethod
    def from_facts(facts: dict[str, Any]) -> TerrainCopy:
        _, _, cols, rows = window = tuple(facts["window"])
        sizes = {len(facts["full"]), len(facts["any"])}
        if min(cols, rows) < 0 or cols * rows > MAX_CELLS or sizes != {2 * cols * rows}:
            raise AggroError("the level's cells don't match its size.")
        pieces: dict[int, list[Piece]] = {}
        for index, layers, points in facts["pieces"]:
            pieces.setdefault(index, []).append(Piece([(x, y) for x, y in points], layers))
        full, some = _little_endian(facts["full"]), _little_endian(facts["any"])
        grid = CellsCopy(facts["tile"], facts["edges"], window, facts["layers"], full, some, pieces)
        return TerrainCopy(grid, facts["costs"], facts["has_tile"])


class CellsCopy(NamedTuple):
    """What ``Cells`` holds."""

    tile: float
    edges: tuple[float, ...] | None
    window: tuple[int, ...]
    layers: int
    full: bytes
    any: bytes
    pieces: dict[int, list[Piece]]


def terrain_of(navigation: Navigation) -> TerrainCopy:
    cells = navigation.space.cells
    if cells.terrain is None or cells.terrain[0] != cells.revision:
        grid = CellsCopy(
            cells.tile, (cells.x0, cells.y0, cells.x1, cells.y1) if cells.bounded else None,
            (cells.col0, cells.row0, cells.cols, cells.rows), cells.layers,
            bytes(memoryview(cells.full)), bytes(memoryview(cells.any)),
            dict(cells.pieces),  # An edit replaces a cell's list, and never alters it.
        )  # fmt: skip
        cells.terrain = (
            cells.revision,
            TerrainCopy(grid, dict(navigation.paths.costs), navigation.space.has_tile),
        )
    terrain: TerrainCopy = cells.terrain[1]
    return terrain


def lay(navigation: Navigation, terrain: TerrainCopy) -> None:
    """Replace the level's terrain, as one more edit that is too large to describe."""
    cells, grid = navigation.space.cells, terrain.grid
    if cells.terrain == (cells.revision, terrain):
        return
    cells.set_tile(grid.tile)
    cells.bounded, cells.layers = grid.edges is not None, grid.layers
    cells.x0, cells.y0, cells.x1, cells.y1 = grid.edges or (0.0, 0.0, 0.0, 0.0)
    cells.col0, cells.row0, cells.cols, cells.rows = grid.window
    cells.full, cells.any = array("H", grid.full), array("H", grid.any)
    cells.pieces = dict(grid.pieces)
    navigation.space.has_tile = terrain.has_tile
    navigation.paths.costs.clear()
    navigation.paths.costs.update(terrain.costs)
    navigation.paths.set_cost([], 1.0)
    navigation.space.record_edit(None)
    cells.terrain = cells.revision, terrain


def _little_endian(grid: bytes) -> bytes:
    """To or from this machine's order."""
    numbers = array("H", grid)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
