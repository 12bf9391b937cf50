"""Joining the short stretches that a ``FloorScan`` finds into whole floors and ladders."""

from __future__ import annotations

from operator import attrgetter

from aggro.base.numeric import floor
from aggro.base.polygon import Box
from aggro.bodies.side.constants import HAZARD
from aggro.bodies.side.floor_scan import FloorScan
from aggro.bodies.side.surface import NO_PARTS, Span, Surface

_LEFT_TO_RIGHT = attrgetter("x0", "h0", "x1")


def join_floors(spans: list[Span], nudge: float, step: float) -> list[Surface]:
    """Chain spans that meet end to end, with no more than a ``step`` between their heights."""
    chains: list[list[Span]] = []
    growing: dict[int, list[list[Span]]] = {}  # By the whole number of nudges at which each ends.
    for span in sorted(_merged(spans, nudge), key=_LEFT_TO_RIGHT):
        best, least, place = None, step, floor(span.x0 / nudge)
        for end in range(place - 1, place + 2):
            for chain in growing.get(end, ()):
                last = chain[-1]
                rise = abs(last.height(last.x1) - span.h0)
                if abs(last.x1 - span.x0) <= nudge and last.is_like(span) and rise <= least:
                    best, least = chain, rise
        if best is None:
            best = []
            chains.append(best)
        best.append(span)
        growing.setdefault(floor(span.x1 / nudge), []).append(best)
    return [Surface(chain, 0.0, chain[0].x0, chain[-1].x1) for chain in chains]


def _merged(spans: list[Span], nudge: float) -> list[Span]:
    """The spans, with level ones that overlap made into one."""
    merged = []
    latest: dict[tuple[int, bool, float, int, float], Span] = {}
    for span in sorted(spans, key=_LEFT_TO_RIGHT):
        if span.slope != 0.0:
            merged.append(span)
            continue
        key = (
            floor(span.h0 / nudge * 16.0 + 0.5),
            span.safe,
            span.bounce,
            span.platform,
            span.center,
        )
        last = latest.get(key)
        if last is None or last.x1 < span.x0 - nudge:
            # It is copied, because the ground reuses the scan's spans after an edit.
            last = Span(span.x0, span.x1, span.h0, 0.0, span.safe, NO_PARTS)
            last.take_sort(span)
            latest[key] = last
            merged.append(last)
        last.x1 = max(last.x1, span.x1)
        for low, high in span.one_way:
            parts = last.one_way
            if parts and low <= parts[-1][1] + nudge:
                last.one_way = [*parts[:-1], (parts[-1][0], max(high, parts[-1][1]))]
            else:
                last.one_way = [*parts, (low, high)]
    return merged


def join_ladders(
    rungs: list[Box], first: float, last: float, scan: FloorScan, half_w: float, half_h: float,
    solid: int, tile: float,
) -> list[Surface]:  # fmt: skip
    """The stretches that the body fits on, of the ladders from x ``first`` to ``last``.

    Its middle may go down to the lowest rung.
    """
    ladders = []
    for left, right, low, high in _whole_ladders(rungs, tile):
        if right < first or left > last:
            continue
        low -= half_h
        best, longest = [], 0.0
        # A body that is wider than the ladder may have to keep to one side of it.
        for x in ((left + right) * 0.5, left + half_w, right - half_w):
            if longest + tile * 0.01 >= high - low > tile * 0.01 or not scan.is_inside(x):
                continue
            blocked = scan.blocked(x, low, 0.0, 1.0, high - low, solid)
            blocked += scan.blocked(x, low, 0.0, 1.0, high - low, HAZARD)
            found, length = [], 0.0
            for begin, end in scan.gaps(sorted(blocked), 0.0, high - low):
                found.append(Surface([], x, low + begin, low + end))
                length += end - begin
            if length > longest + tile * 0.01:
                best, longest = found, length
        ladders.extend(best)
    return ladders


def _whole_ladders(rungs: list[Box], tile: float) -> list[Box]:
    touch = tile * 1e-3
    strips: list[Box] = []
    for left, right, low, high in sorted(rungs):
        if strips and strips[-1][:2] == (left, right) and low <= strips[-1][3] + touch:
            _, _, low, top = strips.pop()
            high = max(high, top)
        strips.append((left, right, low, high))
    # A ladder that straddles two columns of cells was split lengthwise, so rejoin its halves.
    whole: list[Box] = []
    for low, high, left, right in sorted([(s[2], s[3], s[0], s[1]) for s in strips]):
        beside = bool(whole) and whole[-1][2:] == (low, high) and left <= whole[-1][1] + touch
        if beside and right - whole[-1][0] < 1.9 * tile:
            left = whole.pop()[0]
        whole.append((left, right, low, high))
    return whole
