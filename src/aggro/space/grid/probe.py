"""Exact rays and swept boxes through a level's cells."""

from __future__ import annotations

from aggro.base.axes import Axes
from aggro.base.numeric import INFINITY, floor
from aggro.space.grid.cells import Cells
from aggro.space.grid.piece import Piece
from aggro.space.layers import EDGE
from aggro.space.space import Space


class SlabTest:
    """Finds when a moving point enters and leaves a convex shape, by the slab method.

    Call ``begin``, then ``cross`` for each axis. Times are in multiples of the point's move.
    """

    __slots__ = ("contact", "depth", "enter", "leave", "normal_x", "normal_y", "skin")

    def __init__(self) -> None:
        self.begin(0.0)

    def begin(self, skin: float) -> None:
        self.skin = skin  # How far to shrink the shape; less than 0 makes touching count.
        self.enter, self.leave = -INFINITY, INFINITY
        self.contact = 0.0  # When the point reaches the true surface.
        self.depth = INFINITY  # How far past that surface it started.
        self.normal_x = self.normal_y = 0.0

    def cross(self, low: float, high: float, speed: float, axis_x: float, axis_y: float) -> bool:
        """Clip to the shape's extent on one axis, measured from the point. False is a miss."""
        if speed == 0.0:
            return low + self.skin < 0.0 < high - self.skin
        if speed < 0.0:
            low, high, speed = -high, -low, -speed
            axis_x, axis_y = 0.0 - axis_x, 0.0 - axis_y
        enter, leave = (low + self.skin) / speed, (high - self.skin) / speed
        if enter > self.enter:
            self.enter, self.contact, self.depth = enter, low / speed, -low
            self.normal_x, self.normal_y = 0.0 - axis_x, 0.0 - axis_y
        if leave < self.leave:
            self.leave = leave
        return self.enter < self.leave and self.leave > 0.0

    def through(
        self, piece: Piece, x: float, y: float, half_w: float, half_h: float, dx: float, dy: float
    ) -> bool:
        """Whether a box that keeps moving this way meets a piece."""
        if not (
            self.cross(piece.x0 - half_w - x, piece.x1 + half_w - x, dx, 1.0, 0.0)
            and self.cross(piece.y0 - half_h - y, piece.y1 + half_h - y, dy, 0.0, 1.0)
        ):
            return False
        for slant in piece.slants:
            center = x * slant.x + y * slant.y
            reach = half_w * abs(slant.x) + half_h * abs(slant.y)
            low, high = slant.low - reach - center, slant.high + reach - center
            if not self.cross(low, high, dx * slant.x + dy * slant.y, slant.x, slant.y):
                return False
        return True


class Probe(Space):
    """The half of ``GridSpace`` that casts rays and sweeps boxes."""

    __slots__ = ("_nearest", "_share", "_slabs", "cells")

    def __init__(self, axes: Axes, cells: Cells) -> None:
        super().__init__(axes)
        self.cells = cells
        self._slabs = SlabTest()
        self._nearest = self._share = 0.0

    def ray(self, x: float, y: float, dx: float, dy: float, limit: float, mask: int) -> float:
        """How far a ray goes along the unit vector ``(dx, dy)``: ``limit`` if it meets nothing.

        A wall that holds the ray's origin is ignored.
        """
        cells = self.cells
        if not cells.layers & mask:
            return limit
        tile = cells.tile
        col, row = floor(x / tile) - cells.col0, floor(y / tile) - cells.row0
        start = 0.0
        inside = 0 <= col < cells.cols and 0 <= row < cells.rows
        if not inside or cells.any[row * cells.cols + col] & mask:
            start = self._first_open(x, y, dx, dy, mask) if inside else self._entry(x, y, dx, dy)
            if start >= limit:
                return limit
            col = floor((x + dx * start) / tile) - cells.col0
            row = floor((y + dy * start) / tile) - cells.row0
        return self._march(x, y, dx, dy, col, row, start, limit, mask)

    def _march(
        self, x: float, y: float, dx: float, dy: float, col: int, row: int, start: float,
        limit: float, mask: int,
    ) -> float:  # fmt: skip
        """Visit each cell that the ray enters, from ``(col, row)`` of the stored window."""
        cells = self.cells
        tile, skin, cols, rows = cells.tile, cells.skin, cells.cols, cells.rows
        col_step, row_step = (1 if dx > 0.0 else -1), (1 if dy > 0.0 else -1)
        next_x = next_y = across_x = across_y = INFINITY
        if dx != 0.0:
            line = cells.col0 + (col + 1 if dx > 0.0 else col)
            next_x, across_x = (line * tile - x) / dx, tile / abs(dx)
        if dy != 0.0:
            line = cells.row0 + (row + 1 if dy > 0.0 else row)
            next_y, across_y = (line * tile - y) / dy, tile / abs(dy)
        end = limit - skin
        while True:
            if 0 <= col < cols and 0 <= row < rows:
                if cells.any[row * cols + col] & mask:
                    hit = self._hit_in_cell(col, row, x, y, dx, dy, start, mask)
                    if hit < INFINITY:
                        return hit if hit < end else limit
            elif not (-2 <= col <= cols + 1 and -2 <= row <= rows + 1):
                return limit
            if next_x < next_y - skin:
                if next_x >= end:
                    return limit
                col += col_step
                next_x += across_x
            elif next_y < next_x - skin:
                if next_y >= end:
                    return limit
                row += row_step
                next_y += across_y
            else:
                # The ray goes exactly through a corner. The cells on both sides count, or sight
                # would slip between two walls that touch there.
                hit = self._hit_in_cell(col + col_step, row, x, y, dx, dy, start, mask)
                if hit == INFINITY:
                    hit = self._hit_in_cell(col, row + row_step, x, y, dx, dy, start, mask)
                if hit < INFINITY or next_x >= end:
                    return hit if hit < end else limit
                col += col_step
                row += row_step
                next_x += across_x
                next_y += across_y

    def _hit_in_cell(
        self, col: int, row: int, x: float, y: float, dx: float, dy: float, start: float, mask: int
    ) -> float:
        """How far along the ray it first meets something in one cell, after ``start``."""
        cells = self.cells
        index = cells.index(col + cells.col0, row + cells.row0)
        self._nearest = INFINITY
        if index < 0 or not cells.any[index] & mask:
            return INFINITY
        # A wall that the ray is only leaving as it starts doesn't stop it.
        past = start + 8.0 * cells.skin
        slabs = self._slabs
        if cells.full[index] & mask:
            slabs.begin(-cells.skin)
            met = self._cross_cell(col + cells.col0, row + cells.row0, x, y, 0.0, 0.0, dx, dy)
            if met and slabs.leave > past and slabs.contact > start - cells.speck:
                self._keep(cells.full[index] & mask)
        else:
            for piece in cells.pieces[index]:
                slabs.begin(-cells.skin)
                met = piece.layers & mask != 0 and slabs.through(piece, x, y, 0.0, 0.0, dx, dy)
                if met and slabs.leave > past and slabs.contact > start - cells.speck:
                    self._keep(piece.layers & mask)
        return self._share if self._nearest < INFINITY else INFINITY

    def _entry(self, x: float, y: float, dx: float, dy: float) -> float:
        """How far a ray from outside goes until it is within a cell of the stored window."""
        cells, slabs = self.cells, self._slabs
        left, low = (cells.col0 - 1) * cells.tile - x, (cells.row0 - 1) * cells.tile - y
        right, high = left + (cells.cols + 2) * cells.tile, low + (cells.rows + 2) * cells.tile
        slabs.begin(0.0)
        if slabs.cross(left, right, dx, 1.0, 0.0) and slabs.cross(low, high, dy, 0.0, 1.0):
            return max(slabs.enter, 0.0)
        return INFINITY

    def _first_open(self, x: float, y: float, dx: float, dy: float, mask: int) -> float:
        """How far a ray goes before it is out of the wall that holds its origin."""
        cells, slabs = self.cells, self._slabs
        nudge = cells.speck
        if not cells.holds(x - dx * nudge, y - dy * nudge, mask):
            return 0.0  # A ray that starts on a wall's face and points into it is stopped there.
        distance = 0.0
        while cells.holds(x + dx * (distance + nudge), y + dy * (distance + nudge), mask):
            at_x, at_y = x + dx * (distance + nudge), y + dy * (distance + nudge)
            col, row = floor(at_x / cells.tile), floor(at_y / cells.tile)
            index = cells.index(col, row)
            distance += nudge
            if cells.full[index] & mask:
                slabs.begin(-cells.skin)
                self._cross_cell(col, row, x, y, 0.0, 0.0, dx, dy)
                distance = max(distance, slabs.leave)
                continue
            for piece in cells.pieces[index]:
                if piece.layers & mask and piece.overlaps(at_x, at_y, 0.0, 0.0):
                    slabs.begin(-cells.skin)
                    slabs.through(piece, x, y, 0.0, 0.0, dx, dy)
                    distance = max(distance, slabs.leave)
        return distance

    def sweep(
        self, x: float, y: float, half_w: float, half_h: float, dx: float, dy: float, mask: int
    ) -> float:
        """The share, from 0 to 1, of a move that a box can make. What it starts in is ignored."""
        cells = self.cells
        tile = cells.tile
        half_w = half_w if half_w > cells.speck else cells.speck
        half_h = half_h if half_h > cells.speck else cells.speck
        self._nearest = self._share = 1.0
        if mask & EDGE and cells.past_edges(x + dx, y + dy, half_w, half_h):
            self._meet_edge(x - cells.x0 - half_w, cells.x1 - half_w - x, dx, 1.0, 0.0)
            self._meet_edge(y - cells.y0 - half_h, cells.y1 - half_h - y, dy, 0.0, 1.0)
        left, right = (x, x + dx) if dx > 0.0 else (x + dx, x)
        col0, row0, cols, rows = cells.col0, cells.row0, cells.cols, cells.rows
        first, last = floor((left - half_w) / tile) - col0, floor((right + half_w) / tile) - col0
        # A short move tests its whole bounding box, and a long one only the rows near its line.
        rise = dy / dx if last - first > 2 and abs(dx) > tile else INFINITY
        low, high = (y, y + dy) if dy > 0.0 else (y + dy, y)
        row, end = floor((low - half_h) / tile) - row0, floor((high + half_h) / tile) - row0 + 1
        for col in range(first if first > 0 else 0, last + 1 if last < cols else cols):
            if rise < INFINITY:
                side = (col + col0) * tile
                low = y + rise * ((side - half_w if side - half_w > left else left) - x)
                side += tile + half_w
                high = y + rise * ((side if side < right else right) - x)
                if low > high:
                    low, high = high, low
                row = floor((low - half_h) / tile) - row0
                end = floor((high + half_h) / tile) - row0 + 1
            at = row if row > 0 else 0
            while at < end and at < rows:
                if cells.any[at * cols + col] & mask:
                    self._meet_cell(col, at, x, y, half_w, half_h, dx, dy, mask)
                at += 1
        return self._share

    def _meet_edge(
        self, behind: float, ahead: float, speed: float, axis_x: float, axis_y: float
    ) -> None:
        room = ahead if speed > 0.0 else behind
        if speed != 0.0 and abs(speed) > room + self.cells.skin:
            self._slabs.begin(self.cells.skin)
            sign = 1.0 if speed > 0.0 else -1.0
            self._slabs.cross(room, INFINITY, abs(speed), axis_x * sign, axis_y * sign)
            self._keep(EDGE)

    def _meet_cell(
        self, col: int, row: int, x: float, y: float, half_w: float, half_h: float, dx: float,
        dy: float, mask: int,
    ) -> None:  # fmt: skip
        cells, slabs = self.cells, self._slabs
        index = row * cells.cols + col
        # Rounding can leave a resting body a hair inside a wall, which must still stop it.
        resting = 4.0 * cells.skin
        if cells.full[index] & mask:
            slabs.begin(cells.skin)
            met = self._cross_cell(col + cells.col0, row + cells.row0, x, y, half_w, half_h, dx, dy)
            if met and slabs.depth <= resting:
                self._keep(cells.full[index] & mask)
            return
        for piece in cells.pieces[index]:
            if piece.layers & mask:
                slabs.begin(cells.skin)
                met = slabs.through(piece, x, y, half_w, half_h, dx, dy)
                if met and slabs.depth <= resting:
                    self._keep(piece.layers & mask)

    def _cross_cell(
        self, col: int, row: int, x: float, y: float, half_w: float, half_h: float, dx: float,
        dy: float,
    ) -> bool:  # fmt: skip
        tile, slabs = self.cells.tile, self._slabs
        left, low = col * tile - half_w - x, row * tile - half_h - y
        right, high = (col + 1) * tile + half_w - x, (row + 1) * tile + half_h - y
        return slabs.cross(left, right, dx, 1.0, 0.0) and slabs.cross(low, high, dy, 0.0, 1.0)

    def _keep(self, layers: int) -> None:
        """Record the last slab test as the hit, if it is the nearest so far."""
        slabs = self._slabs
        if slabs.enter < self._nearest:
            self._nearest = slabs.enter
            self._share = slabs.contact if slabs.contact > 0.0 else 0.0
            self.normal_x, self.normal_y, self.met = slabs.normal_x, slabs.normal_y, layers
