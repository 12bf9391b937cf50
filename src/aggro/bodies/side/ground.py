"""``Ground``: the floors and ladders of a level, for a side-view body of one size."""

from __future__ import annotations

from typing import TypeVar

from aggro.base.numeric import INFINITY, floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import HAZARD, JOIN, LADDER, LEDGE, ONE_WAY, WALL
from aggro.bodies.side.decks import Decks
from aggro.bodies.side.floor_scan import FloorScan
from aggro.bodies.side.stride import Stride
from aggro.bodies.side.surface import Span, Surface
from aggro.bodies.side.surface_builder import join_floors, join_ladders
from aggro.bodies.side.surface_index import SurfaceIndex
from aggro.space.grid.probe import Probe

_STRIP = 16  # Columns are scanned in strips this wide, so that an edit rescans only a few.
_Held = TypeVar("_Held", Surface, Surface | None)


class Ground:
    __slots__ = (
        "_scan",
        "_strips",
        "cells",
        "crossed",
        "decks",
        "half_h",
        "half_w",
        "index",
        "left",
        "margin",
        "nudge",
        "pit",
        "probe",
        "revision",
        "right",
        "solid",
        "step",
        "stride",
        "surfaces",
        "up",
    )  # fmt: skip

    def __init__(
        self, probe: Probe, up: float, stride: Stride, half_w: float, half_h: float, mask: int
    ) -> None:
        self.probe, self.cells, self.up, self.stride = probe, probe.cells, up, stride
        tile = self.cells.tile
        self.half_w, self.half_h = max(half_w, tile / 256.0), max(half_h, tile / 256.0)
        self.solid = mask & ~(ONE_WAY | LADDER)
        self.nudge = 4.0 * self.cells.speck  # An unseen step that takes it past a floor's end.
        self.step = min(2.0 * self.half_h, tile) / 8.0  # The highest bump that it walks over.
        # Plans keep this safety margin, since a game's own physics may act one frame late.
        self.margin = max(min(stride.run * stride.tick, self.half_w * 0.5), tile / 64.0)
        self.decks = Decks(probe.fixtures, up, self.half_w, tile)  # type: ignore[attr-defined]
        self._scan = FloorScan(
            self.cells, up, self.half_w, self.half_h, mask, self.margin, self.decks
        )
        self._strips: dict[int, tuple[list[Span], list[Box]]] = {}
        self.surfaces: list[Surface] = []
        self.crossed: Surface | None = None
        self.pit = 0.0  # Below this height, the body is out of the level.
        self._rebuild([])

    def catch_up(self) -> None:
        """Take in the level's edits. Surfaces and plans that they don't touch are kept."""
        if self.revision == self.cells.revision:
            return
        edits = self.cells.edits_since(self.revision)
        if edits is None:
            self._strips, self.surfaces = {}, []
        changed = []
        wide, high = self.half_w + self.margin + self.nudge, self.half_h + self.step
        for x0, y0, x1, y1 in edits or ():
            low, top = (y0, y1) if self.up > 0.0 else (-y1, -y0)
            changed.append((x0 - wide, low - self.half_h - high, x1 + wide, top + self.step))
            width = _STRIP * self.cells.tile
            first, last = floor((x0 - 2.0 * wide) / width), floor((x1 + 2.0 * wide) / width)
            for strip in list(self._strips):
                if first <= strip <= last:
                    del self._strips[strip]
        self._rebuild(changed)

    def _rebuild(self, changed: list[Box]) -> None:
        cells = self.cells
        self.revision = cells.revision
        self.left = cells.x0 + self.half_w if cells.bounded else -INFINITY
        self.right = cells.x1 - self.half_w if cells.bounded else INFINITY
        lowest = cells.row0 if self.up > 0.0 else -(cells.row0 + cells.rows)
        pit = lowest * cells.tile - 2.0 * self.half_h
        old = self.surfaces if pit == self.pit else []
        self.pit = pit
        self.surfaces = self._read_surfaces()
        self._index()
        for surface in self.surfaces:
            if not surface.upright:
                surface.low_end = self._beyond(surface, -1.0)
                surface.high_end = self._beyond(surface, 1.0)
        if old:
            self._keep_unchanged(old, changed)
            self._index()

    def _read_surfaces(self) -> list[Surface]:
        cells, scan, tile = self.cells, self._scan, self.cells.tile
        spans: list[Span] = []
        rungs: list[Box] = []
        for strip in range(cells.col0 // _STRIP, (cells.col0 + cells.cols - 1) // _STRIP + 1):
            if strip not in self._strips:
                first = strip * _STRIP - cells.col0
                scan.read(max(first, 0), min(first + _STRIP, cells.cols))
                self._strips[strip] = (scan.spans, scan.rungs)
            spans += self._strips[strip][0]
            rungs += self._strips[strip][1]
        surfaces = join_floors(spans, self.nudge, self.step)
        if self.stride.climb > 0.0:
            surfaces += join_ladders(rungs, scan, self.half_w, self.half_h, self.solid, tile)
        return surfaces

    def _keep_unchanged(self, old: list[Surface], changed: list[Box]) -> None:
        """Reuse the old surfaces that are the same, with their links if no change is near."""
        gone = {each.shape(): each for each in old}
        for number, surface in enumerate(self.surfaces):
            same = gone.pop(surface.shape(), None)
            if same is None:
                changed.append((surface.left, surface.bottom, surface.right, surface.top))
            else:
                self.surfaces[number] = same
        for surface in gone.values():
            changed.append((surface.left, surface.bottom, surface.right, surface.top))
        for surface in self.surfaces:
            left, bottom, right, top = surface.reach
            for x0, h0, x1, h1 in changed:
                if x0 <= right and x1 >= left and h0 <= top and h1 >= bottom:
                    surface.links = None
                    break

    def _index(self) -> None:
        for number, surface in enumerate(self.surfaces):
            surface.number = number
        self.index = SurfaceIndex(self.surfaces, self.cells.tile)

    def _beyond(self, surface: Surface, side: float) -> int:
        x, h = surface.end(side), surface.height(surface.end(side))
        if self.next_floor(surface, side) is not None:
            return JOIN
        inside = self.left <= x + side * self.nudge <= self.right
        return LEDGE if inside and self.sweep(x, h, side * self.nudge, 0.0) == 1.0 else WALL

    def next_floor(self, surface: Surface, side: float) -> Surface | None:
        """The floor that carries on from one end of another."""
        x = surface.end(side)
        return self.floor_at(x + side * self.nudge, surface.height(x), 0.0, self.step)

    def floor_at(self, x: float, h: float, wide: float, high: float) -> Surface | None:
        """The nearest floor that is within these distances of a place."""
        best, least = None, INFINITY
        for surface in self.index.around(x - wide, h - high, x + wide, h + high):
            if surface.upright or h > surface.top + high or h < surface.bottom - high:
                continue
            across, rise = abs(surface.clamp(x, 0.0) - x), abs(surface.height(x) - h)
            if across <= wide and rise <= high and across + rise < least and surface.platform < 0:
                best, least = surface, across + rise
        return best

    def own_surface(self, surface: _Held) -> _Held:
        """This ground's surface with the same shape, or the one given if an edit removed it."""
        if surface is None:
            return None
        self.catch_up()
        if surface.moves:
            is_deck = surface.platform >= 0 and self.decks.has(surface.platform)
            return self.decks.deck(surface.platform) if is_deck else surface
        near = self.index.within(surface.left, surface.bottom, surface.right, surface.top)
        if surface in near:
            return surface
        shape = surface.shape()
        return next((other for other in near if other.shape() == shape), surface)

    def ladder_at(self, x: float, h: float, wide: float, high: float) -> Surface | None:
        for surface in self.index.around(x - wide, h - high, x + wide, h + high):
            level_with = surface.bottom - high <= h <= surface.top + high
            if surface.upright and level_with and abs(surface.left - x) <= wide:
                return surface
        return None

    def crossing(
        self, x: float, h: float, dx: float, dh: float, stops: tuple[Surface, ...]
    ) -> float:
        """The share of a move after which it lands, or infinity. ``crossed`` is then the floor.

        It passes through the stops of moving platforms, except for those that are given.
        """
        first, speck = INFINITY, self.cells.speck
        low, high = min(h, h + dh), max(h, h + dh) + speck
        left, right = min(x, x + dx) - speck, max(x, x + dx) + speck
        for surface in self.index.around(left, low, right, high):
            if surface.top < low or surface.bottom > high:
                continue
            if surface.platform >= 0 and surface not in stops:
                continue
            for span in surface.spans:
                if span.x0 > right:
                    break
                share = self._crossing(span, x, h, dx, dh)
                if share < first:
                    first, self.crossed = share, surface
        return first

    def _crossing(self, span: Span, x: float, h: float, dx: float, dh: float) -> float:
        speck = self.cells.speck
        above, closing = h - span.height(x), dx * span.slope - dh
        if closing <= 0.0 or above < -speck or above > closing:
            return INFINITY
        share = max(above, 0.0) / closing
        return share if span.x0 - speck <= x + dx * share <= span.x1 + speck else INFINITY

    def sweep(self, x: float, h: float, dx: float, dh: float) -> float:
        """The share of a move that the body can make before it meets something solid."""
        return self.probe.sweep(
            x, self.y_of(h), self.half_w, self.half_h, dx, dh * self.up, self.solid
        )

    def meets_hazard(self, x: float, h: float, dx: float, dh: float, margin: float) -> bool:
        half_w, half_h, y = self.half_w + margin, self.half_h, self.y_of(h)
        if self.cells.overlaps(x, y, half_w, half_h, HAZARD):
            return True
        return self.probe.sweep(x, y, half_w, half_h, dx, dh * self.up, HAZARD) < 1.0

    def stands_on_hazard(self, x: float, h: float) -> bool:
        y = (h - self.cells.speck) * self.up
        return self.cells.holds(x, y, HAZARD) and self.cells.holds(x, y, self.solid)

    def y_of(self, h: float) -> float:
        """The game's y of the middle of a body whose feet are at a height."""
        return (h + self.half_h) * self.up + 0.0

    def h_of(self, y: float) -> float:
        return y * self.up - self.half_h
