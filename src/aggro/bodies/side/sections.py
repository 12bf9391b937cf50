"""Finding the surfaces of one part of a level, without reading the rest."""

from __future__ import annotations

from aggro.base.numeric import ceil, floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import SECTION
from aggro.bodies.side.floor_scan import FloorScan
from aggro.bodies.side.surface import Span, Surface
from aggro.bodies.side.surface_builder import join_floors, join_ladders
from aggro.space.grid.cells import Cells

_STRIP = 8  # Columns are scanned in strips this wide, so that an edit rescans only a few.
_WIDE_LEVEL = 128  # On a level with more columns than this, long floors are cut between sections.
_CLEAR_OF_CUT = 4.0  # A floor is cut only where it is level for this many tiles each way.


class Reading:
    """``surfaces`` are the whole ones that were asked for. ``around`` has all the floors that were
    read to find them, of which the outermost may be cut short.
    """

    __slots__ = ("around", "surfaces")

    def __init__(self, surfaces: list[Surface], around: list[Surface]) -> None:
        self.surfaces, self.around = surfaces, around


class SectionReader:
    """A surface comes out the same whichever area it is found from.

    An edit changes none that is farther than ``reach`` to its side.
    """

    __slots__ = ("_body", "_cells", "_climbs", "_nudge", "_scan", "_step", "_strips", "reach")

    def __init__(
        self, cells: Cells, scan: FloorScan, body: tuple[float, float, int], nudge: float,
        step: float, climbs: bool,
    ) -> None:  # fmt: skip
        """``body`` is its half width, its half height and the layers that are solid to it."""
        self._cells, self._scan, self._body = cells, scan, body
        self._nudge, self._step, self._climbs = nudge, step, climbs
        self._strips: dict[int, tuple[list[Span], list[Box], bool]] = {}
        self.reach = 3.0 * body[0] + (_CLEAR_OF_CUT + 0.5) * cells.tile

    def forget(self, left: float, right: float) -> None:
        for strip in self._strips_between(left, right):
            self._strips.pop(strip, None)

    def _strips_between(self, left: float, right: float) -> range:
        cells, width = self._cells, _STRIP * self._cells.tile
        lowest, highest = cells.col0 // _STRIP, (cells.col0 + cells.cols - 1) // _STRIP
        return range(max(floor(left / width), lowest), min(floor(right / width), highest) + 1)

    def _strip(self, number: int) -> tuple[list[Span], list[Box], bool]:
        if number not in self._strips:
            cells, scan = self._cells, self._scan
            start = number * _STRIP - cells.col0
            scan.read(max(start, 0), min(start + _STRIP, cells.cols))
            self._strips[number] = (scan.spans, scan.rungs, scan.is_steep)
        return self._strips[number]

    def has_steep_slope(self, left: float, right: float) -> bool:
        return any([self._strip(number)[2] for number in self._strips_between(left, right)])  # noqa: C419

    def read(self, area: Box) -> Reading:
        """The floors that touch an area, and the ladders that are over, under or in it.

        It reads outward until each of those is whole.
        """
        left, low, right, high = area
        cells, step = self._cells, self._step + self._nudge
        width, spare = _STRIP * cells.tile, self._body[0] + 2.0 * cells.tile
        wide, tall = self._body[0] + width + cells.tile, 2.0 * step
        while True:
            strips, bottom, top = (
                self._strips_between(left - wide, right + wide),
                low - tall,
                high + tall,
            )
            around = self._floors(strips, bottom, top)
            floors = [each for each in around if is_in(each, area)]
            for each in floors:
                left, right = min(left, each.left), max(right, each.right)
                low, high = min(low, each.bottom), max(high, each.top)
            needed = self._strips_between(left - spare, right + spare)
            is_wide_enough = not needed or (strips[0] <= needed[0] and needed[-1] <= strips[-1])
            if is_wide_enough and bottom <= low - step and high + step <= top:
                return Reading(floors + self._ladders(area), around)
            wide, tall = wide if is_wide_enough else 2.0 * wide, 2.0 * tall

    def _floors(self, strips: range, bottom: float, top: float) -> list[Surface]:
        spans = []
        for number in strips:
            for span in self._strip(number)[0]:
                if _is_between(span, bottom, top):
                    spans.append(span)
        floors = join_floors(spans, self._nudge, self._step)
        is_wide = self._cells.cols > _WIDE_LEVEL
        return _cut_long_floors(floors, self._cells.tile) if is_wide else floors

    def _ladders(self, area: Box) -> list[Surface]:
        (half_w, half_h, solid), tile = self._body, self._cells.tile
        left, right, rungs = area[0] - half_w - 2.0 * tile, area[2] + half_w + 2.0 * tile, []
        for number in (
            self._strips_between(left - 2.0 * tile, right + 2.0 * tile) if self._climbs else ()
        ):
            rungs += self._strip(number)[1]
        ladders = join_ladders(rungs, left, right, self._scan, half_w, half_h, solid, tile)
        return [each for each in ladders if is_in(each, area)]


def is_in(surface: Surface, area: Box) -> bool:
    """Whether ``SectionReader.read`` finds a surface in an area."""
    left, low, right, high = area
    if surface.right < left or surface.left > right:
        return False
    for span in surface.spans:
        if span.x1 >= left and span.x0 <= right and _is_between(span, low, high):
            return True
    return surface.upright


def _is_between(span: Span, low: float, high: float) -> bool:
    start = span.h0
    end = start if span.slope == 0.0 else span.height(span.x1)
    return (start >= low or end >= low) and (start <= high or end <= high)


def reading_order(surface: Surface) -> tuple[float, ...]:
    """Floors from left to right, and then ladders from the lowest up."""
    if surface.upright:
        return 1.0, surface.low, surface.left
    first = surface.spans[0]
    return 0.0, surface.left, first.h0, surface.right, first.slope, surface.platform, surface.center


def _cut_long_floors(surfaces: list[Surface], tile: float) -> list[Surface]:
    parts = []
    for surface in surfaces:
        if surface.right - surface.left < 2.0 * _CLEAR_OF_CUT * tile:
            parts.append(surface)
        else:
            parts += _cut(surface, tile)
    return parts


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
