"""A level's cells and costs at one moment, for snapshots and saves."""

from __future__ import annotations

import sys
from array import array
from dataclasses import dataclass

from aggro.base.errors import AggroError
from aggro.base.polygon import Box
from aggro.level.navigation import Navigation
from aggro.space.fixtures import Spring, Track
from aggro.space.grid.cells import MAX_CELLS
from aggro.space.grid.piece import Piece
from aggro.state.declaration import Facts


@dataclass(eq=False, repr=False)
class TerrainCopy:
    """A copy of all that an edit can change. Nothing alters a copy, so snapshots share it."""

    tile: float
    has_tile: bool
    edges: Box | None
    window: tuple[int, ...]
    layers: int
    full: bytes
    any: bytes
    pieces: dict[int, list[Piece]]
    costs: dict[int, float]
    springs: tuple[Spring, ...]
    tracks: tuple[Track, ...]

    def facts(self) -> Facts:
        pieces = [
            [index, piece.layers, [list(point) for point in piece.points]]
            for index, pieces in self.pieces.items()
            for piece in pieces
        ]
        return Facts(
            tile=self.tile, has_tile=self.has_tile, edges=self.edges and list(self.edges),
            window=list(self.window), layers=self.layers, full=_little_endian(self.full),
            any=_little_endian(self.any), pieces=pieces, costs=dict(self.costs),
            springs=[list(each) for each in self.springs],
            platforms=[_track_facts(each) for each in self.tracks],
        )  # fmt: skip

    @staticmethod
    def from_facts(facts: Facts) -> TerrainCopy:
        _, _, cols, rows = window = tuple(facts["window"])
        sizes = {len(facts["full"]), len(facts["any"])}
        if min(cols, rows) < 0 or cols * rows > MAX_CELLS or sizes != {2 * cols * rows}:
            raise AggroError("the level's cells don't match its size.")
        pieces: dict[int, list[Piece]] = {}
        for index, layers, points in facts["pieces"]:
            pieces.setdefault(index, []).append(Piece([(x, y) for x, y in points], layers))
        return TerrainCopy(
            facts["tile"], facts["has_tile"], facts["edges"], window, facts["layers"],
            _little_endian(facts["full"]), _little_endian(facts["any"]), pieces, facts["costs"],
            tuple(Spring(*each) for each in facts.get("springs", ())),
            tuple(_track_from(each) for each in facts.get("platforms", ())),
        )  # fmt: skip


def copy_terrain(navigation: Navigation) -> TerrainCopy:
    """A copy of a level's terrain. The same copy is returned until the level is edited."""
    space, cells = navigation.space, navigation.space.cells
    if cells.terrain is None or cells.terrain[0] != cells.revision:
        cells.terrain = cells.revision, TerrainCopy(
            cells.tile, space.has_tile,
            (cells.x0, cells.y0, cells.x1, cells.y1) if cells.bounded else None,
            (cells.col0, cells.row0, cells.cols, cells.rows), cells.layers,
            bytes(memoryview(cells.full)), bytes(memoryview(cells.any)),
            dict(cells.pieces),  # An edit replaces a cell's list, and never alters it.
            dict(navigation.costs), space.fixtures.springs, space.fixtures.tracks,
        )  # fmt: skip
    terrain: TerrainCopy = cells.terrain[1]
    return terrain


def restore_terrain(navigation: Navigation, terrain: TerrainCopy) -> None:
    """Replace a level's terrain with a copy. It counts as an edit to the whole level."""
    cells = navigation.space.cells
    if cells.terrain == (cells.revision, terrain):
        return
    cells.set_tile(terrain.tile)
    cells.bounded, cells.layers = terrain.edges is not None, terrain.layers
    cells.x0, cells.y0, cells.x1, cells.y1 = terrain.edges or (0.0, 0.0, 0.0, 0.0)
    cells.col0, cells.row0, cells.cols, cells.rows = terrain.window
    cells.full, cells.any = array("H", terrain.full), array("H", terrain.any)
    cells.pieces = dict(terrain.pieces)
    navigation.space.has_tile = terrain.has_tile
    navigation.set_costs(terrain.costs)
    fixtures = navigation.space.fixtures
    fixtures.springs, fixtures.tracks = terrain.springs, terrain.tracks
    navigation.space.record_edit(None)
    cells.terrain = cells.revision, terrain


def _track_facts(track: Track) -> Facts:
    return Facts(
        half_size=[track.half_w, track.half_h], between=[list(track.a), list(track.b)],
        inert=track.inert, parked=track.parked and list(track.parked),
    )  # fmt: skip


def _track_from(facts: Facts) -> Track:
    (half_w, half_h), (a, b), parked = facts["half_size"], facts["between"], facts["parked"]
    return Track(half_w, half_h, tuple(a), tuple(b), facts["inert"], parked and tuple(parked))


def _little_endian(grid: bytes) -> bytes:
    """Convert cells between this machine's byte order and that of a save, in either direction."""
    numbers = array("H", grid)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()
