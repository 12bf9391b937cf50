"""Reading a level's cells for the stretches of floor and ladder that one body fits on."""

from __future__ import annotations

from aggro.base import polygon
from aggro.base.numeric import INFINITY, floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import HAZARD, LADDER, ONE_WAY, STEEPEST
from aggro.bodies.side.decks import Decks
from aggro.bodies.side.surface import NO_PARTS, Interval, Span
from aggro.space.grid.cells import Cells
from aggro.space.grid.piece import Piece
from aggro.space.grid.probe import SlabTest


class FloorScan:
    """After ``read``, ``spans`` holds the floors and ``rungs`` the ladder in each cell."""

    __slots__ = (
        "_cells", "_decks", "_half_h", "_half_w", "_margin", "_platforms", "_slabs", "_solid",
        "_up", "is_steep", "rungs", "spans",
    )  # fmt: skip

    def __init__(
        self, cells: Cells, up: float, half_w: float, half_h: float, mask: int, margin: float,
        decks: Decks,
    ) -> None:  # fmt: skip
        self._decks = decks
        self._cells, self._up, self._half_w, self._half_h = cells, up, half_w, half_h
        self._solid = mask & ~(ONE_WAY | LADDER)
        self._platforms = ONE_WAY | LADDER if mask & ONE_WAY else 0  # A ladder's top holds a body.
        self._margin = margin  # How far to keep from a hazard.
        self._slabs = SlabTest()
        self.spans: list[Span] = []
        self.rungs: list[Box] = []
        self.is_steep = False  # Whether it met a slope that is too steep to stand on.

    def read(self, first: int, stop: int) -> None:
        """Find the floors and ladders in some columns of the stored window."""
        cells = self._cells
        self.spans, self.rungs, self.is_steep = [], [], False
        for row in range(cells.rows):
            present = 0
            for index in range(row * cells.cols + first, row * cells.cols + stop):
                present |= cells.any[index]
                if cells.any[index] != cells.full[index]:
                    for piece in cells.pieces[index]:
                        self._read_piece(piece)
            if present & self._solid:
                self._read_row(row, first, stop, self._solid)
            if present & self._platforms:
                self._read_row(row, first, stop, self._platforms)
            if present & LADDER:
                self._read_rungs(row, first, stop)
        if self._decks.fixtures.tracks or self._decks.fixtures.springs:
            self._read_fixtures(first, stop)

    def _read_fixtures(self, first: int, stop: int) -> None:
        cells = self._cells
        left = (cells.col0 + first) * cells.tile if first > 0 else -INFINITY
        right = (cells.col0 + stop) * cells.tile if stop < cells.cols else INFINITY
        for top in self._decks.tops_between(left, right):
            count = len(self.spans)
            self._add(top.x0, top.x1, top.h0, 0.0, False)
            for span in self.spans[count:]:
                span.take_sort(top)
        self.spans = self._decks.split_at_springs(self.spans, 2.0 * self._half_h)

    def _read_row(self, row: int, first: int, stop: int, layers: int) -> None:
        """Add a floor for each run of full cells that have nothing on top of them."""
        cells = self._cells
        above = row + (1 if self._up > 0.0 else -1)
        top = (cells.row0 + max(row, above)) * cells.tile * self._up
        began = -1
        for col in range(first, stop + 1):
            here = cells.full[row * cells.cols + col] & layers if col < stop else 0
            if here and 0 <= above < cells.rows:
                cover = cells.full[above * cells.cols + col]
                here = 0 if cover & self._solid else here & ~cover
            if here and began < 0:
                began = col
            elif not here and began >= 0:
                left, right = (cells.col0 + began) * cells.tile, (cells.col0 + col) * cells.tile
                one_way = layers != self._solid
                self._add(left - self._half_w, right + self._half_w, top, 0.0, one_way)
                began = -1

    def _read_rungs(self, row: int, first: int, stop: int) -> None:
        cells, tile = self._cells, self._cells.tile
        for col in range(first, stop):
            if cells.full[row * cells.cols + col] & LADDER:
                x, y = cells.col0 + col, cells.row0 + row
                self._add_rung(x * tile, y * tile, (x + 1) * tile, (y + 1) * tile)

    def _add_rung(self, x0: float, y0: float, x1: float, y1: float) -> None:
        low, high = (y0, y1) if self._up > 0.0 else (-y1, -y0)
        self.rungs.append((x0, x1, low, high))

    def _read_piece(self, piece: Piece) -> None:
        if piece.layers & LADDER:
            self._add_rung(piece.x0, piece.y0, piece.x1, piece.y1)
        if not piece.layers & (self._solid | self._platforms):
            return
        one_way = not piece.layers & self._solid
        points = [(x, y * self._up) for x, y in piece.points]
        top = piece.y1 if self._up > 0.0 else -piece.y0
        peak = [x for x, h in points if h >= top - self._cells.skin]
        left, right = min(peak), max(peak)
        if not (one_way and self._goes_higher(left, right, top, piece.layers & self._platforms)):
            self._add(left - self._half_w, right + self._half_w, top, 0.0, one_way)
        for a, b in polygon.edges(points):
            if len(points) > 2 or a < b:
                self._read_edge(min(a, b), max(a, b), points, one_way)

    def _goes_higher(self, left: float, right: float, top: float, layers: int) -> bool:
        """Whether this top of a platform is only where a cell's border cut it, or is covered."""
        cells, speck = self._cells, self._cells.speck
        y, rows = (top + 2.0 * speck) * self._up, top / cells.tile
        if right - left > 4.0 * speck and abs(rows - floor(rows + 0.5)) > 1e-6:
            for x in (left + 2.0 * speck, right - 2.0 * speck):
                if not cells.overlaps(x, y, speck, speck, layers):
                    return False  # No border cut it, and another platform leaves this end bare.
        half_w = 64.0 * speck if right - left < speck else speck
        return cells.overlaps((left + right) * 0.5, y, half_w, speck, layers)

    def _read_edge(self, a: Interval, b: Interval, points: list[Interval], one_way: bool) -> None:
        """Add a piece's edge if it is a slope, on top, that can be walked."""
        x0, h0, x1, h1 = a[0], a[1], b[0], b[1]
        if abs(h1 - h0) <= self._cells.skin or x1 - x0 <= self._cells.skin:
            return
        slope = (h1 - h0) / (x1 - x0)
        for x, h in points:
            if h > h0 + (x - x0) * slope + self._cells.speck:
                return
        if abs(h1 - h0) > STEEPEST * (x1 - x0):
            self.is_steep = True
            return
        shift = -self._half_w if slope > 0.0 else self._half_w  # It rests on its uphill corner.
        self._add(x0 + shift, x1 + shift, h0, slope, one_way)

    def _add(self, x0: float, x1: float, h0: float, slope: float, one_way: bool) -> None:
        """Add the parts of a floor where the body fits, split where hazards begin and end."""
        cells = self._cells
        first, last = x0, x1
        if cells.bounded:
            first, last = max(x0, cells.x0 + self._half_w), min(x1, cells.x1 - self._half_w)
        walls = self.blocked(x0, h0, 1.0, slope, x1 - x0, self._solid)
        hazards = self.blocked(x0, h0, 1.0, slope, x1 - x0, HAZARD)
        for low, high in self.gaps(walls, first - x0, last - x0):
            done = low
            for begin, end in self.gaps(hazards, low, high):
                self._keep(x0, h0, slope, done, begin, False, one_way)
                self._keep(x0, h0, slope, begin, end, True, one_way)
                done = end
            self._keep(x0, h0, slope, done, high, False, one_way)

    def _keep(
        self, x: float, h: float, slope: float, low: float, high: float, safe: bool, one_way: bool
    ) -> None:
        if high - low > self._cells.speck:
            parts = [(x + low, x + high)] if one_way else NO_PARTS
            self.spans.append(Span(x + low, x + high, h + low * slope, slope, safe, parts))

    def is_inside(self, x: float) -> bool:
        """Whether the body is between the level's side edges."""
        cells = self._cells
        return not cells.bounded or cells.x0 + self._half_w <= x <= cells.x1 - self._half_w

    def gaps(self, blocked: list[Interval], low: float, high: float) -> list[Interval]:
        """The parts from ``low`` to ``high`` that none of some sorted intervals covers."""
        gaps = []
        for begin, end in blocked:
            if min(begin, high) - low > self._cells.speck:
                gaps.append((low, min(begin, high)))
            low = max(low, end)
        if high - low > self._cells.speck:
            gaps.append((low, high))
        return gaps

    def blocked(
        self, x: float, h: float, dx: float, dh: float, length: float, layers: int
    ) -> list[Interval]:
        """The sorted intervals along a straight move in which the body overlaps these layers."""
        cells, tile = self._cells, self._cells.tile
        found: list[Interval] = []
        if not cells.layers & layers:
            return found
        y, dy = (h + self._half_h) * self._up, dh * self._up
        half_w = self._half_w + (self._margin if layers == HAZARD else 0.0)
        high = self._half_h + (4.0 * cells.speck if layers == HAZARD else -cells.skin)
        first_col = max(floor((x - half_w) / tile) - cells.col0, 0)
        last_col = min(floor((x + dx * length + half_w) / tile) - cells.col0, cells.cols - 1)
        first_row = max(floor((min(y, y + dy * length) - high) / tile) - cells.row0, 0)
        last_row = min(floor((max(y, y + dy * length) + high) / tile) - cells.row0, cells.rows - 1)
        for row in range(first_row, last_row + 1):
            for col in range(first_col, last_col + 1):
                present = cells.any[row * cells.cols + col]
                if present & layers:
                    # A hazard that is solid can't be entered, so standing on it counts.
                    half_h = high if layers == HAZARD and present & self._solid else self._half_h
                    self._cross_cell(col, row, x, y, half_w, half_h, dx, dy, layers, found)
        found.sort()
        return found

    def _cross_cell(
        self, col: int, row: int, x: float, y: float, half_w: float, half_h: float, dx: float,
        dy: float, layers: int, found: list[Interval],
    ) -> None:  # fmt: skip
        cells, slabs = self._cells, self._slabs
        index = row * cells.cols + col
        if cells.full[index] & layers:
            left, low = (cells.col0 + col) * cells.tile - x, (cells.row0 + row) * cells.tile - y
            for attempt in range(2):  # Once to tell crossing from touching, and once to measure.
                slabs.begin(0.0 if attempt else cells.skin)
                if not (
                    slabs.cross(left - half_w, left + cells.tile + half_w, dx, 1.0, 0.0)
                    and slabs.cross(low - half_h, low + cells.tile + half_h, dy, 0.0, 1.0)
                ):
                    return
            found.append((slabs.enter, slabs.leave))
            return
        for piece in cells.pieces[index]:
            slabs.begin(cells.skin)
            if piece.layers & layers and slabs.through(piece, x, y, half_w, half_h, dx, dy):
                found.append((slabs.enter, slabs.leave))
