"""Where a body of one size can stand, and the moves that lead from one such place to another.

Side-view code works with ``x``, the middle of the body, and ``h``, the height of its feet, which
grows upward whichever way the game's y points. The body's size is already allowed for, so it is a
point here: a floor reaches half a body past its ledge, and stops half a body short of a wall.
"""

from __future__ import annotations

from typing import Any

from aggro.bodies.side.constants import STEP, WALL
from aggro.state.declaration import Fact, declare, slot

Interval = tuple[float, float]
NO_PARTS: list[Interval] = []  # Lists of intervals are never changed, so all empty ones are this.
_SORT = ("low_end", "high_end", "bounce", "platform", "center", "rim", "moves")


class Span:
    """A straight stretch of floor. It is ``safe`` if it is clear of hazards.

    ``one_way`` lists the parts of it that are over a one-way platform, from least x to greatest.
    ``bounce``, ``platform``, ``center`` and ``rim`` are as in ``Surface``.
    """

    __slots__ = (
        "bounce", "center", "h0", "one_way", "platform", "rim", "safe", "slope", "x0", "x1",
    )  # fmt: skip

    def __init__(
        self, x0: float, x1: float, h0: float, slope: float, safe: bool, one_way: list[Interval]
    ) -> None:
        self.x0, self.x1, self.h0, self.slope = x0, x1, h0, slope
        self.safe, self.one_way = safe, one_way
        self.platform = -1
        self.bounce = self.center = self.rim = 0.0

    def part(self, x0: float, x1: float) -> Span:
        """A copy of the stretch between two places."""
        one_way = [(max(a, x0), min(b, x1)) for a, b in self.one_way if a < x1 and b > x0]
        part = Span(x0, x1, self.height(x0), self.slope, self.safe, one_way)
        part.take_sort(self)
        return part

    def take_sort(self, other: Span) -> None:
        self.bounce, self.platform = other.bounce, other.platform
        self.center, self.rim = other.center, other.rim

    def is_like(self, other: Span) -> bool:
        """Whether two can be parts of one floor."""
        is_same_stop = self.platform == other.platform and self.center == other.center
        return self.safe == other.safe and self.bounce == other.bounce and is_same_stop

    def height(self, x: float) -> float:
        return self.h0 + (x - self.x0) * self.slope


class Surface:
    """A floor that can be walked from end to end, or a ladder, which is ``upright``.

    A place on it is one number from ``low`` to ``high``: x on a floor, and h on a ladder.
    """

    __slots__ = (
        "bottom", "bounce", "center", "high", "high_end", "left", "low", "low_end",
        "moves", "number", "one_way", "platform", "right", "rim", "safe", "spans",
        "top", "upright",
    )  # fmt: skip

    def __init__(self, spans: list[Span], x: float, low: float, high: float) -> None:
        """A floor made of ``spans``, or if there are none, a ladder at ``x``."""
        self.spans = spans
        self.upright = not spans
        self.low, self.high = low, high
        self.low_end = self.high_end = WALL
        self.safe = True
        self.one_way = NO_PARTS
        self.number = 0  # Its place in ``Ground.surfaces``, once that has been read.
        self.left, self.right, self.bottom, self.top = x, x, low, high
        self.bounce = 0.0  # The speed that it throws a body up at, if it is at a spring.
        self.platform = -1  # The number of the moving platform that it is a stop or the deck of.
        self.center = 0.0  # The x of that platform's center.
        self.rim = 0.0  # How much farther from its ends plans keep, since timing is never exact.
        self.moves = False  # Whether it is a deck, or unknown ground, and so no part of any plan.
        if spans:
            self._measure()

    def _measure(self) -> None:
        self.left, self.right = self.low, self.high
        self.bottom = self.top = self.span_at(self.low).h0
        for span in self.spans:
            self.bottom = min(self.bottom, span.h0, span.height(span.x1))
            self.top = max(self.top, span.h0, span.height(span.x1))
            self.safe = span.safe
            if span.one_way:
                self.one_way = self.one_way + span.one_way
            self.bounce, self.platform = span.bounce, span.platform
            self.center, self.rim = span.center, span.rim

    def move_to(self, center: float, half_length: float, h: float) -> None:
        """Move a deck."""
        span = self.span_at(center)
        self.center = span.center = center
        self.low = self.left = span.x0 = center - half_length
        self.high = self.right = span.x1 = center + half_length
        self.bottom = self.top = span.h0 = h

    def span_at(self, x: float) -> Span:
        first, last = 0, len(self.spans) - 1
        while first < last:
            middle = (first + last) >> 1
            span = self.spans[middle]
            if x > span.x1:
                first = middle + 1
            else:
                last = middle
        return self.spans[first]

    def height(self, at: float) -> float:
        """The height of the feet at a place, or at the nearest end."""
        if self.bottom == self.top:
            return self.top
        at = self.clamp(at, 0.0)
        return at if self.upright else self.span_at(at).height(at)

    def x_at(self, at: float) -> float:
        return self.left if self.upright else at

    def clamp(self, at: float, inset: float) -> float:
        """The nearest place that is ``inset`` from both ends, or else the middle."""
        if inset > 0.0:
            inset += self.rim
        if self.high - self.low < 2.0 * inset:
            return (self.low + self.high) * 0.5
        return min(max(at, self.low + inset), self.high - inset)

    def secure(self, at: float, inset: float) -> float:
        """The nearest place that is ``inset`` from each open end. It may be right at a wall."""
        low = self.low if self.low_end == WALL else self.low + inset + self.rim
        high = self.high if self.high_end == WALL else self.high - inset - self.rim
        if low > high:
            return self.clamp((low + high) * 0.5, 0.0)
        return min(max(at, low), high)

    def nearest(self, x: float, h: float) -> float:
        return self.clamp(h if self.upright else x, 0.0)

    def squared_distance(self, x: float, h: float) -> float:
        at = self.nearest(x, h)
        across, rise = self.x_at(at) - x, self.height(at) - h
        return across * across + rise * rise

    def end(self, side: float) -> float:
        return self.high if side > 0.0 else self.low

    def beyond(self, side: float) -> int:
        return self.high_end if side > 0.0 else self.low_end

    def shape(self) -> tuple[Any, ...]:
        """A key that is equal for two surfaces of the same geometry."""
        spans = [(span.x0, span.x1, span.h0, span.slope) for span in self.spans]
        ends = (self.low, self.high, self.low_end, self.high_end)
        sort = (self.safe, self.bounce, self.platform, self.center)
        return (self.left, sort, tuple(self.one_way), ends, *spans)


class Link:
    """A move from ``start`` on one surface to ``end`` on another, as the inputs that make it.

    In the air it steers toward ``aim`` at ``pace``, and from tick ``switch`` toward ``then``. It
    makes ``extra`` more jumps, each as its upward speed falls to ``leap_at``.
    """

    __slots__ = (
        "aim", "cost", "dest", "drop", "end", "extra", "fresh", "grab", "held", "kind", "leap_at",
        "pace", "run_up", "source", "start", "switch", "then", "tight",
    )  # fmt: skip

    def __init__(self, source: Surface, dest: Surface) -> None:
        self.source, self.dest = source, dest
        self.kind = STEP
        self.start = self.end = self.aim = self.then = self.pace = 0.0
        self.switch = 0
        self.held = self.grab = False  # Whether it holds the jump, and catches a ladder.
        self.run_up = 0.0  # The side that a coasting body must be running toward, or 0 for at rest.
        self.tight = False  # Whether it has no margin, so only aggro's own physics can make it.
        self.extra, self.leap_at = 0, 0.0
        self.fresh = False  # Whether it was made for this moment, and is in no jump graph.
        self.cost = self.drop = 0.0  # Its cost in seconds, and the height that it loses.

    def toward(self, dest: Surface, end: float) -> Link:
        """A copy of this link's inputs, with the place where they turned out to land."""
        link = Link(self.source, dest)
        link.kind, link.start, link.end = self.kind, self.start, end
        link.aim, link.then, link.switch, link.pace = self.aim, self.then, self.switch, self.pace
        link.held, link.grab, link.run_up = self.held, self.grab, self.run_up
        link.extra, link.leap_at = self.extra, self.leap_at
        link.fresh, link.cost = self.fresh, self.cost
        link.drop = self.source.height(self.start) - dest.height(end)
        return link


def _read_shape(surface: Surface) -> list[Any]:
    spans = [[s.x0, s.x1, s.h0, s.slope, s.safe, s.one_way] for s in surface.spans]
    sort = [getattr(surface, name) for name in _SORT]
    return [spans, [surface.left, surface.low, surface.high], sort]


def _from_shape(shape: list[Any]) -> Surface:
    surface = Surface([Span(*span) for span in shape[0]], *shape[1])
    for name, value in zip(_SORT, shape[2], strict=True):
        setattr(surface, name, value)
    return surface


def _read_link(link: Link) -> list[Any]:
    return [_read_shape(link.source), _read_shape(link.dest), [getattr(link, n) for n in _INPUTS]]


def _from_inputs(saved: list[Any]) -> Link:
    link = Link(_from_shape(saved[0]), _from_shape(saved[1]))
    for name, value in zip(_INPUTS, saved[2], strict=True):
        setattr(link, name, value)
    return link


def surface_slot(name: str) -> Fact:
    """A slot that is saved as its surface's shape. ``Ground.own_surface`` finds the real one."""
    return slot(name, _read_shape, _from_shape)


def link_slot(name: str) -> Fact:
    return slot(name, _read_link, _from_inputs)


declare(Link, not_summed=("dest", "source"))
_INPUTS = sorted(set(Link.__slots__) - {"dest", "source"})
