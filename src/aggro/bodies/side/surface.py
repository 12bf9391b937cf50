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


class Span:
    """A straight stretch of floor. It is ``safe`` if it is clear of hazards.

    ``one_way`` lists the parts of it that are over a one-way platform, from least x to greatest.
    """

    __slots__ = ("h0", "one_way", "safe", "slope", "x0", "x1")

    def __init__(
        self, x0: float, x1: float, h0: float, slope: float, safe: bool, one_way: list[Interval]
    ) -> None:
        self.x0, self.x1, self.h0, self.slope = x0, x1, h0, slope
        self.safe, self.one_way = safe, one_way

    def height(self, x: float) -> float:
        return self.h0 + (x - self.x0) * self.slope


class Surface:
    """A floor that can be walked from end to end, or a ladder, which is ``upright``.

    A place on it is one number from ``low`` to ``high``: x on a floor, and h on a ladder.
    """

    __slots__ = (
        "bottom", "high", "high_end", "left", "links", "low", "low_end", "number", "one_way",
        "reach", "right", "safe", "spans", "ticks", "top", "upright",
    )  # fmt: skip

    def __init__(self, spans: list[Span], x: float, low: float, high: float) -> None:
        """A floor made of ``spans``, or if there are none, a ladder at ``x``."""
        self.spans = spans
        self.upright = not spans
        self.low, self.high = low, high
        self.low_end = self.high_end = WALL
        self.safe = True
        self.one_way: list[Interval] = []
        self.number = 0  # Its place in ``Ground.surfaces``, once that has been read.
        self.ticks = 0  # How many ticks of flight it took to plan its links.
        self.links: list[Link] | None = None  # The ways off it, or None until they are planned.
        self.reach = (0.0, 0.0, 0.0, 0.0)  # An edit within this box makes those links stale.
        self.left, self.right, self.bottom, self.top = x, x, low, high
        if spans:
            self._measure()

    def _measure(self) -> None:
        self.left, self.right = self.low, self.high
        self.bottom = self.top = self.span_at(self.low).h0
        for span in self.spans:
            self.bottom = min(self.bottom, span.h0, span.height(span.x1))
            self.top = max(self.top, span.h0, span.height(span.x1))
            self.safe = span.safe
            self.one_way += span.one_way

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
        if self.high - self.low < 2.0 * inset:
            return (self.low + self.high) * 0.5
        return min(max(at, self.low + inset), self.high - inset)

    def secure(self, at: float, inset: float) -> float:
        """The nearest place that is ``inset`` from each open end. It may be right at a wall."""
        low = self.low if self.low_end == WALL else self.low + inset
        high = self.high if self.high_end == WALL else self.high - inset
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
        return (self.left, self.safe, tuple(self.one_way), ends, *spans)


class Link:
    """A move from ``start`` on one surface to ``end`` on another, as the inputs that make it.

    In the air it steers toward ``aim`` at ``pace``, and from tick ``switch`` toward ``then``.
    """

    __slots__ = (
        "aim", "cost", "dest", "drop", "end", "grab", "held", "kind", "pace", "run_up",
        "source", "start", "switch", "then", "tight",
    )  # fmt: skip

    def __init__(self, source: Surface, dest: Surface) -> None:
        self.source, self.dest = source, dest
        self.kind = STEP
        self.start = self.end = self.aim = self.then = self.pace = 0.0
        self.switch = 0
        self.held = self.grab = False  # Whether it holds the jump, and catches a ladder.
        self.run_up = 0.0  # The side that a coasting body must be running toward, or 0 for at rest.
        self.tight = False  # Whether it has no margin, so only aggro's own physics can make it.
        self.cost = self.drop = 0.0  # Its cost in seconds, and the height that it loses.

    def toward(self, dest: Surface, end: float) -> Link:
        """A copy of this link's inputs, with the place where they turned out to land."""
        link = Link(self.source, dest)
        link.kind, link.start, link.end = self.kind, self.start, end
        link.aim, link.then, link.switch, link.pace = self.aim, self.then, self.switch, self.pace
        link.held, link.grab, link.run_up = self.held, self.grab, self.run_up
        link.drop = self.source.height(self.start) - dest.height(end)
        return link


def _read_shape(surface: Surface) -> list[Any]:
    spans = [[s.x0, s.x1, s.h0, s.slope, s.safe, s.one_way] for s in surface.spans]
    return [spans, [surface.left, surface.low, surface.high], surface.low_end, surface.high_end]


def _from_shape(shape: list[Any]) -> Surface:
    surface = Surface([Span(*span) for span in shape[0]], *shape[1])
    surface.low_end, surface.high_end = shape[2:]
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
