"""Finding the surfaces of one section of a level, without reading the rest."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, ceil, floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import SECTION
from aggro.bodies.side.floor_scan import FloorScan
from aggro.bodies.side.surface import Span, Surface
from aggro.bodies.side.surface_builder import join_floors, join_ladders
from aggro.space.grid.cells import Cells

_STRIP = 8  # Columns are scanned in strips this wide, so that an edit rescans only a few.
_WIDE_LEVEL = 128  # On a level with more columns than this, long floors are cut between sections.
_CLEAR_OF_CUT = 4.0  # A floor is cut only where it is level for this many tiles each way.


class Section:
    """``surfaces`` touch the section. They were found by reading from ``left`` to ``right``.

    ``around`` has all that was read, in which the surfaces near either end may be cut short.
    """

    __slots__ = ("around", "is_steep", "left", "right", "surfaces")

    def __init__(self, around: list[Surface], left: float, right: float, is_steep: bool) -> None:
        self.around, self.left, self.right, self.is_steep = around, left, right, is_steep
        self.surfaces: list[Surface] = []


class SectionReader:
    """A surface comes out the same whichever section it is found from."""

    __slots__ = ("_body", "_cells", "_climbs", "_nudge", "_scan", "_step", "_strips")

    def __init__(
        self, cells: Cells, scan: FloorScan, body: tuple[float, float, int], nudge: float,
        step: float, climbs: bool,
    ) -> None:  # fmt: skip
        """``body`` is its half width, its half height and the layers that are solid to it."""
        self._cells, self._scan, self._body = cells, scan, body
        self._nudge, self._step, self._climbs = nudge, step, climbs
        self._strips: dict[int, tuple[list[Span], list[Box], bool]] = {}

    def forget(self, left: float, right: float) -> None:
        width = _STRIP * self._cells.tile
        first, last = floor(left / width), floor(right / width)
        for strip in [strip for strip in self._strips if first <= strip <= last]:
            del self._strips[strip]

    def read(self, number: int) -> Section:
        """Read outward from a section until each surface that touches it is whole."""
        tile = self._cells.tile
        x0, x1 = number * SECTION * tile, (number + 1) * SECTION * tile
        margin = self._body[0] + (_STRIP + 1.0) * tile
        left, right = x0, x1
        while True:
            section = self._read_between(left - margin, right + margin)
            for surface in section.around:
                # A floor that was cut at the section's start belongs to the section before.
                is_cut_off = surface.right == x0 and self._is_cut(surface, section.around)
                if surface.right >= x0 and surface.left < x1 and not is_cut_off:
                    section.surfaces.append(surface)
                    left, right = min(left, surface.left), max(right, surface.right)
            spare = self._body[0] + 2.0 * tile
            if section.left < left - spare and right + spare < section.right:
                return section
            margin *= 2.0

    def _is_cut(self, surface: Surface, others: list[Surface]) -> bool:
        end = surface.height(surface.right)
        return not (surface.upright or surface.platform >= 0) and any(
            other.left == surface.right and not other.upright and other.height(other.left) == end
            for other in others
        )

    def _read_between(self, left: float, right: float) -> Section:
        cells, tile = self._cells, self._cells.tile
        width = _STRIP * tile
        lowest, highest = cells.col0 // _STRIP, (cells.col0 + cells.cols - 1) // _STRIP
        first, last = max(floor(left / width), lowest), min(floor(right / width), highest)
        spans: list[Span] = []
        rungs: list[Box] = []
        is_steep = False
        for strip in range(first, last + 1):
            if strip not in self._strips:
                start = strip * _STRIP - cells.col0
                self._scan.read(max(start, 0), min(start + _STRIP, cells.cols))
                self._strips[strip] = (self._scan.spans, self._scan.rungs, self._scan.is_steep)
            spans += self._strips[strip][0]
            rungs += self._strips[strip][1]
            is_steep |= self._strips[strip][2]
        surfaces = join_floors(spans, self._nudge, self._step)
        if cells.cols > _WIDE_LEVEL:
            surfaces = _cut_long_floors(surfaces, tile)
        if self._climbs:
            half_w, half_h, solid = self._body
            surfaces += join_ladders(rungs, self._scan, half_w, half_h, solid, tile)
        left = -INFINITY if first == lowest else first * width
        return Section(
            surfaces, left, INFINITY if last == highest else (last + 1) * width, is_steep
        )


def reading_order(surface: Surface) -> tuple[bool, float, float]:
    """Floors from left to right, and then ladders from the lowest up."""
    if surface.upright:
        return True, surface.low, surface.left
    return False, surface.left, surface.spans[0].h0


def _cut_long_floors(surfaces: list[Surface], tile: float) -> list[Surface]:
    parts = []
    for surface in surfaces:
        if surface.right - surface.left < 2.0 * _CLEAR_OF_CUT * tile:
            parts.append(surface)
        else:
            parts += _cut(surface, tile)
    return sorted(parts, key=reading_order) if len(parts) > len(surfaces) else parts


def _cut(surface: Surface, tile: float) -> list[Surface]:
    """A floor in parts, so that neither its plan nor an edit to it is as long as the level."""
    clear = _CLEAR_OF_CUT * tile
    if surface.platform >= 0 or surface.bounce:
        return [surface]
    chains: list[list[Span]] = [[]]
    for span in surface.spans:
        start, width = span.x0, SECTION * tile
        cuts = range(ceil((span.x0 + clear) / width), floor((span.x1 - clear) / width) + 1)
        for number in cuts if span.slope == 0.0 and span.safe else ():
            chains[-1].append(span.part(start, number * SECTION * tile))
            chains.append([])
            start = number * SECTION * tile
        chains[-1].append(span if start == span.x0 else span.part(start, span.x1))
    return [Surface(chain, 0.0, chain[0].x0, chain[-1].x1) for chain in chains]
