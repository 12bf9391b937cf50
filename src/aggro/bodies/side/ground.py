"""``Ground``: the floors and ladders of a level, for a side-view body of one size."""

from __future__ import annotations

from typing import Any, TypeVar

from aggro.base.numeric import INFINITY, floor
from aggro.base.polygon import Box, Point
from aggro.bodies.side.constants import HAZARD, JOIN, LADDER, LEDGE, ONE_WAY, SECTION, WALL
from aggro.bodies.side.decks import Decks
from aggro.bodies.side.floor_scan import FloorScan
from aggro.bodies.side.sections import Reading, SectionReader, is_in, reading_order
from aggro.bodies.side.stride import Stride
from aggro.bodies.side.surface import Span, Surface
from aggro.bodies.side.surface_index import SurfaceIndex
from aggro.space.grid.probe import Probe

# The areas in which a body might touch an edit, and the bounds of each surface that came or went.
Changes = tuple[list[Box], list[Box]]
_CHANGES_KEPT = 4096
_Held = TypeVar("_Held", Surface, Surface | None)


class Ground:
    """Each section is read when it is first asked about. An edit renews the surfaces near it."""

    __slots__ = (
        "_changes", "_extents", "_reader", "_scan", "_sections", "_steep", "_tracks", "_window",
        "bounds", "cells", "crossed", "decks", "half_h", "half_w", "index", "left", "margin",
        "nudge", "pit", "probe", "revision", "right", "solid", "step", "stride", "up",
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
        self._tracks: dict[int, tuple[Any, ...]] = {}
        self.crossed: Surface | None = None
        self._start_afresh()
        self._changes: Changes | None = ([], [])

    def _start_afresh(self) -> None:
        cells, tile = self.cells, self.cells.tile
        self.revision, self._window = (
            cells.revision,
            (cells.col0, cells.row0, cells.cols, cells.rows),
        )
        self.left = cells.x0 + self.half_w if cells.bounded else -INFINITY
        self.right = cells.x1 - self.half_w if cells.bounded else INFINITY
        lowest = cells.row0 if self.up > 0.0 else -(cells.row0 + cells.rows)
        self.pit = lowest * tile - 2.0 * self.half_h  # Below this, the body is out of the level.
        wide = 0.0 if cells.bounded else min(self.half_w, cells.cols * tile) + tile
        left, right = cells.col0 * tile - wide, (cells.col0 + cells.cols) * tile + wide
        self.bounds = (left, (lowest - 1) * tile, right, (lowest + cells.rows + 1) * tile)
        self._changes = None
        body, climbs = (self.half_w, self.half_h, self.solid), self.stride.climb > 0.0
        self._reader = SectionReader(cells, self._scan, body, self.nudge, self.step, climbs)
        self._sections: dict[int, list[Surface]] = {}
        self._extents: dict[int, tuple[float, float]] = {}  # The span of x that each depends on.
        self._steep: dict[int, bool] = {}
        self.index = SurfaceIndex(self.bounds, tile, self.section)

    @property
    def surfaces(self) -> list[Surface]:
        """Every surface, which takes reading the whole level. It sets their ``number``."""
        found = []
        for number in range(
            self.index.section_at(self.bounds[0]), self.index.section_at(self.bounds[2]) + 1
        ):
            found += self.section(number)
        found = sorted(dict.fromkeys(found), key=reading_order)
        for number, surface in enumerate(found):
            surface.number = number
        return found

    def section(self, number: int) -> list[Surface]:
        """The surfaces that touch one section, in reading order."""
        if number not in self._sections:
            left, right = self._sides(number)
            found = self._finish(self._reader.read((left, -INFINITY, right, INFINITY)))
            self._store(number, found)
            self.index.fill(number, self._sections[number], -INFINITY, INFINITY)
        return self._sections[number]

    def _sides(self, number: int) -> tuple[float, float]:
        tile = self.cells.tile
        return number * SECTION * tile, (number + 1) * SECTION * tile

    def _store(self, number: int, surfaces: list[Surface]) -> None:
        """Make a section of those surfaces that touch it."""
        left, right = first, last = self._sides(number)
        kept = []
        for surface in surfaces:
            # A floor that was cut at the section's start belongs to the section before.
            is_cut_off = surface.right == left and surface.high_end == JOIN
            if surface.right >= left and surface.left < right and not is_cut_off:
                kept.append(surface)
                first, last = min(first, surface.left), max(last, surface.right)
        self._sections[number] = sorted(kept, key=reading_order)
        self._extents[number] = first - self._reader.reach, last + self._reader.reach

    def extent(self, number: int) -> tuple[float, float]:
        """The least and greatest x at which an edit may change a section that has been read."""
        return self._extents[number]

    def has_steep_slope(self, left: float, right: float) -> bool:
        """Whether there may be a slope to slide down, in the sections between two places."""
        for number in range(self.index.section_at(left), self.index.section_at(right) + 1):
            if number not in self._steep:
                first, last = self._sides(number)
                self._steep[number] = self._reader.has_steep_slope(first, last - self.nudge)
            if self._steep[number]:
                return True
        return False

    def _finish(self, reading: Reading) -> list[Surface]:
        """Say what is past each floor's ends, and use the surfaces that are known already."""
        rows: dict[int, list[Surface]] = {}
        tile, step, surfaces = self.cells.tile, self.step, []
        for other in reading.around:
            for row in range(
                floor((other.bottom - step) / tile), floor((other.top + step) / tile) + 1
            ):
                if other.platform < 0:
                    rows.setdefault(row, []).append(other)
        for surface in reading.surfaces:
            if not surface.upright:
                surface.low_end = self._beyond(surface, -1.0, rows)
                surface.high_end = self._beyond(surface, 1.0, rows)
            surfaces.append(self._known(surface))
        return surfaces

    def _known(self, surface: Surface) -> Surface:
        """The surface of the same shape that a section has already, or else the one given."""
        left, first = surface.left, self.index.section_at(surface.left)
        for number in range(first, self.index.section_at(surface.right) + 1):
            for other in self._sections.get(number, ()):
                if (
                    other.left == left
                    and other.top == surface.top
                    and other.shape() == surface.shape()
                ):
                    return other
        return surface

    def _beyond(self, surface: Surface, side: float, rows: dict[int, list[Surface]]) -> int:
        x = surface.end(side)
        h, past = surface.height(x), x + side * self.nudge
        for other in rows.get(floor(h / self.cells.tile), ()):
            if other.left <= past <= other.right and abs(other.height(past) - h) <= self.step:
                return JOIN
        inside = self.left <= past <= self.right
        return LEDGE if inside and self.sweep(x, h, side * self.nudge, 0.0) == 1.0 else WALL

    def catch_up(self) -> None:
        """Take in the level's edits. Surfaces that they don't touch are kept."""
        cells = self.cells
        if self.revision == cells.revision:
            return
        edits = cells.edits_since(self.revision)
        if edits is None or self._window != (cells.col0, cells.row0, cells.cols, cells.rows):
            self._start_afresh()
            return
        self.revision, self._steep = cells.revision, {}
        wide, changed = self.half_w + self.margin + self.nudge, []
        for x0, y0, x1, y1 in dict.fromkeys(edits):
            low, top = (y0, y1) if self.up > 0.0 else (-y1, -y0)
            changed.append(
                (x0 - wide, low - 2.0 * self.half_h - self.step, x1 + wide, top + self.step)
            )
            self._reader.forget(x0 - 2.0 * wide, x1 + 2.0 * wide)
        changes = self._changes or ([], [])
        changes[0].extend(changed)
        reach = self._reader.reach - wide
        for x0, low, x1, top in changed:
            self._mend((x0 - reach, low - self.step, x1 + reach, top + self.step), changes)
        if len(changes[0]) + len(changes[1]) > _CHANGES_KEPT:
            self._changes = None

    def _mend(self, area: Box, changes: Changes) -> None:
        """Replace the surfaces in an area, in each section that has been read."""
        reach = self._reader.reach
        numbers = [
            number
            for number, (left, right) in self._extents.items()
            if left + reach <= area[2] and right - reach >= area[0]
        ]
        found = self._finish(self._reader.read(area)) if numbers else []
        for number in numbers:
            before = self._sections[number]
            self._store(number, [each for each in before if not is_in(each, area)] + found)
            altered = set(before) ^ set(self._sections[number])
            for surface in altered:
                changes[1].append((surface.left, surface.bottom, surface.right, surface.top))
            if altered:
                left, right = min([s.left for s in altered]), max([s.right for s in altered])
                self.index.fill(number, self._sections[number], left, right)

    def take_changes(self) -> Changes | None:
        """What has changed since this was last called, or None if anything may have."""
        changes, self._changes = self._changes, ([], [])
        return changes

    def stops_of(self, platform: int) -> list[Point]:
        """``Decks.stops_of``. The list must not be changed."""
        places: list[Point] = self._track(platform)[1]
        return places

    def track_bounds(self, platform: int) -> Box:
        """The least and greatest x and height of everywhere that a platform goes."""
        bounds: Box = self._track(platform)[2]
        return bounds

    def _track(self, platform: int) -> tuple[Any, ...]:
        track, known = self.decks.fixtures.tracks[platform], self._tracks.get(platform)
        if known is None or known[0] is not track:
            x0, y0, x1, y1 = track.swept()
            bounds = (x0, y0, x1, y1) if self.up > 0.0 else (x0, -y1, x1, -y0)
            known = self._tracks[platform] = track, self.decks.stops_of(platform), bounds
        return known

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
