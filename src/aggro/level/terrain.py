"""A level's cells and costs at one moment, for snapshots and saves."""

from __future__ import annotations

import sys
from array import array
from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from aggro.base.errors import AggroError
from aggro.base.polygon import Box
from aggro.level.navigation import Navigation
from aggro.space.fixtures import Spring, Track
from aggro.space.grid.cells import MAX_CELLS, Cells
from aggro.space.grid.piece import Piece
from aggro.state.declaration import Facts


class Row(NamedTuple):
    """One row of cells. An edit replaces a cell's list of pieces, and never alters it."""

    full: bytes
    any: bytes
    pieces: dict[int, list[Piece]]


@dataclass(eq=False, repr=False)
class TerrainCopy:
    """A copy of all that an edit can change.

    Nothing alters a copy, so snapshots share it, and copies share the rows that no edit touched.
    """

    tile: float
    has_tile: bool
    edges: Box | None
    window: tuple[int, ...]
    layers: int
    rows: list[Row]
    costs: dict[int, float]
    springs: tuple[Spring, ...]
    tracks: tuple[Track, ...]

    def facts(self) -> Facts:
        pieces = [
            [index, piece.layers, [list(point) for point in piece.points]]
            for row in self.rows
            for index, pieces in row.pieces.items()
            for piece in pieces
        ]
        full, present = b"".join(r.full for r in self.rows), b"".join(r.any for r in self.rows)
        return Facts(
            tile=self.tile, has_tile=self.has_tile, edges=self.edges and list(self.edges),
            window=list(self.window), layers=self.layers, full=_little_endian(full),
            any=_little_endian(present), pieces=pieces, costs=dict(self.costs),
            springs=[list(each) for each in self.springs],
            platforms=[_track_facts(each) for each in self.tracks],
        )  # fmt: skip

    @staticmethod
    def from_facts(facts: Facts) -> TerrainCopy:
        _, _, cols, count = window = tuple(facts["window"])
        sizes = {len(facts["full"]), len(facts["any"])}
        is_sound = min(cols, count) >= 0 and bool(cols) == bool(count)
        if not is_sound or cols * count > MAX_CELLS or sizes != {2 * cols * count}:
            raise AggroError("the level's cells don't match its size.")
        full, present, width = _little_endian(facts["full"]), _little_endian(facts["any"]), 2 * cols
        starts = range(0, len(full), width or 1)
        rows = [Row(full[at : at + width], present[at : at + width], {}) for at in starts]
        for index, layers, points in facts["pieces"]:
            if not 0 <= index < cols * count:
                raise AggroError("one of the level's shapes is in no cell.")
            piece = Piece([(x, y) for x, y in points], layers)
            rows[index // cols].pieces.setdefault(index, []).append(piece)
        edges = facts["edges"] and tuple(facts["edges"])
        return TerrainCopy(
            facts["tile"], facts["has_tile"], edges, window, facts["layers"], rows, facts["costs"],
            tuple(Spring(*each) for each in facts.get("springs", ())),
            tuple(_track_from(each) for each in facts.get("platforms", ())),
        )  # fmt: skip

    def setting(self) -> tuple[object, ...]:
        """What can't change without changing the whole level."""
        return self.tile, self.has_tile, self.edges, self.window


def copy_terrain(navigation: Navigation) -> TerrainCopy:
    """A copy of a level's terrain. The same copy is returned until the level is edited."""
    space, cells = navigation.space, navigation.space.cells
    if cells.terrain is None or cells.terrain[0] != cells.revision:
        window = (cells.col0, cells.row0, cells.cols, cells.rows)
        cells.terrain = cells.revision, TerrainCopy(
            cells.tile, space.has_tile,
            (cells.x0, cells.y0, cells.x1, cells.y1) if cells.bounded else None,
            window, cells.layers, _copy_rows(cells, window), dict(navigation.costs),
            space.fixtures.springs, space.fixtures.tracks,
        )  # fmt: skip
    terrain: TerrainCopy = cells.terrain[1]
    return terrain


def _copy_rows(cells: Cells, window: tuple[int, ...]) -> list[Row]:
    """The rows of the last copy, with those that have been edited since read again."""
    revision, last = cells.terrain or (0, None)
    edits = cells.edits_since(revision)
    if last is None or edits is None or last.window != window:
        rows = [_copy_row(cells, number, {}) for number in range(cells.rows)]
        for index in sorted(cells.pieces):
            rows[index // cells.cols].pieces[index] = cells.pieces[index]
        return rows
    rows, edited = list(last.rows), set[int]()
    for _, low, _, high in edits:
        first, stop = floor(low / cells.tile) - 1, floor(high / cells.tile) + 2
        edited.update(range(max(first - cells.row0, 0), min(stop - cells.row0, cells.rows)))
    for number in edited:
        indexes = range(number * cells.cols, (number + 1) * cells.cols) if cells.pieces else ()
        pieces = {index: cells.pieces[index] for index in indexes if index in cells.pieces}
        rows[number] = _copy_row(cells, number, pieces)
    return rows


def _copy_row(cells: Cells, number: int, pieces: dict[int, list[Piece]]) -> Row:
    span = slice(number * cells.cols, (number + 1) * cells.cols)
    return Row(bytes(memoryview(cells.full)[span]), bytes(memoryview(cells.any)[span]), pieces)


def restore_terrain(navigation: Navigation, terrain: TerrainCopy) -> None:
    """Replace a level's terrain with a copy. It counts as an edit wherever the two differ."""
    cells = navigation.space.cells
    if cells.terrain == (cells.revision, terrain):
        return
    present = copy_terrain(navigation)
    navigation.space.fixtures.restore(terrain.springs, terrain.tracks)
    if present.setting() == terrain.setting():
        if present.costs != terrain.costs:
            navigation.set_costs(terrain.costs)
        for box in _restore_rows(cells, present.rows, terrain.rows) or [(0.0, 0.0, 0.0, 0.0)]:
            navigation.space.record_edit(box)
    else:
        _restore_whole(navigation, terrain)
    cells.layers, cells.terrain = terrain.layers, (cells.revision, terrain)


def _restore_whole(navigation: Navigation, terrain: TerrainCopy) -> None:
    cells = navigation.space.cells
    cells.set_tile(terrain.tile)
    cells.bounded = terrain.edges is not None
    cells.x0, cells.y0, cells.x1, cells.y1 = terrain.edges or (0.0, 0.0, 0.0, 0.0)
    cells.col0, cells.row0, cells.cols, cells.rows = terrain.window
    cells.full = array("H", b"".join(row.full for row in terrain.rows))
    cells.any = array("H", b"".join(row.any for row in terrain.rows))
    cells.pieces = {index: each for row in terrain.rows for index, each in row.pieces.items()}
    navigation.space.has_tile = terrain.has_tile
    navigation.set_costs(terrain.costs)
    navigation.space.record_edit(None)


def _restore_rows(cells: Cells, present: list[Row], wanted: list[Row]) -> list[Box]:
    """Write the rows that differ. Returns the areas that have changed."""
    boxes: list[Box] = []
    for number, (old, new) in enumerate(zip(present, wanted, strict=True)):
        if old is new or old == new:
            continue
        start = number * cells.cols
        memoryview(cells.full).cast("B")[2 * start : 2 * (start + cells.cols)] = new.full
        memoryview(cells.any).cast("B")[2 * start : 2 * (start + cells.cols)] = new.any
        for index in old.pieces:
            del cells.pieces[index]
        cells.pieces.update(new.pieces)
        cols, row, tile = _changed_columns(old, new, start), cells.row0 + number, cells.tile
        x0, x1 = (cells.col0 + min(cols)) * tile, (cells.col0 + max(cols) + 1) * tile
        y0 = row * tile
        if boxes and boxes[-1][3] == y0 and boxes[-1][0] <= x1 and x0 <= boxes[-1][2]:
            left, y0, right, _ = boxes.pop()
            x0, x1 = min(x0, left), max(x1, right)
        boxes.append((x0, y0, x1, (row + 1) * tile))
    return boxes


def _changed_columns(old: Row, new: Row, start: int) -> list[int]:
    """Some of the columns in which two rows differ, with the first and the last among them."""
    indexes = old.pieces.keys() | new.pieces.keys()
    cols = [index - start for index in indexes if old.pieces.get(index) != new.pieces.get(index)]
    for before, after in ((old.full, new.full), (old.any, new.any)):
        if bits := int.from_bytes(before, "little") ^ int.from_bytes(after, "little"):
            cols += [((bits & -bits).bit_length() - 1) // 16, (bits.bit_length() - 1) // 16]
    return cols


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
