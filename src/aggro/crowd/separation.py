"""Keeping bodies from merging."""

from __future__ import annotations

from array import array

from aggro.geometry.numeric import floor, sqrt
from aggro.geometry.trig import cos, sin
from aggro.motion.body import Body

_PASSES = 3
_GOLDEN_ANGLE = 137.50776405003785
# A heap of bodies on one spot would otherwise cost the square of their number.
_MOST_NEIGHBORS = 12


class Separation:
    """Pushes overlapping bodies apart, never into a wall. It keeps nothing between steps."""

    __slots__ = ("_first", "_next", "_side")

    def __init__(self) -> None:
        # A hashed grid: each bucket is a chain of indexes, ending in -1.
        self._first = array("q", [-1])
        self._next = array("q", [-1])
        self._side = 0.0

    def apply(self, bodies: list[Body]) -> None:
        self._side = 0.0
        for body in bodies:
            self._side = max(self._side, 2.0 * body.half_w)
        if len(bodies) < 2 or self._side == 0.0:
            return
        if len(self._next) != len(bodies):
            self._next = array("q", [-1]) * len(bodies)
            self._first = array("q", [-1]) * (1 << (2 * len(bodies)).bit_length())
        for _ in range(_PASSES):
            if not self._relax(bodies):
                break

    def _relax(self, bodies: list[Body]) -> bool:
        """Part each body from those before it. Returns whether any overlapped."""
        buckets = len(self._first)
        for bucket in range(buckets):
            self._first[bucket] = -1
        crowded = False
        for index in range(len(bodies)):
            body = bodies[index]
            col, row = floor(body.x / self._side), floor(body.y / self._side)
            for near_row in range(row - 1, row + 2):
                for near_col in range(col - 1, col + 2):
                    other = self._first[(near_col + near_row * 1021) & (buckets - 1)]
                    if other >= 0 and self._part_from_chain(bodies, index, other):
                        crowded = True
            bucket = (col + row * 1021) & (buckets - 1)
            self._next[index] = self._first[bucket]
            self._first[bucket] = index
        return crowded

    def _part_from_chain(self, bodies: list[Body], index: int, other: int) -> bool:
        crowded = False
        for _ in range(_MOST_NEIGHBORS):
            if _part(bodies[index], bodies[other], index):
                crowded = True
            other = self._next[other]
            if other < 0:
                break
        return crowded


def _part(a: Body, b: Body, number: int) -> bool:
    dx, dy, room = a.x - b.x, a.y - b.y, a.half_w + b.half_w
    squared = dx * dx + dy * dy
    if squared >= room * room * 0.998 or abs(a.z - b.z) >= room:
        return False
    distance = sqrt(squared)
    if distance > 0.0:
        dx, dy = dx / distance, dy / distance
    else:
        dx, dy = cos(number * _GOLDEN_ANGLE), sin(number * _GOLDEN_ANGLE)
    a_walks, b_walks = a.way_x != 0.0 or a.way_y != 0.0, b.way_x != 0.0 or b.way_y != 0.0
    if a_walks or b_walks:
        dx, dy = dx - 0.3 * dy, dy + 0.3 * dx  # Both veer the same way round, and so get past.
    # One that stands keeps its place against one that walks.
    share = 0.5 if a_walks == b_walks else 1.0 if a_walks else 0.0
    overlap = room - distance
    a.jostle(dx * overlap * share, dy * overlap * share)
    b.jostle(-dx * overlap * (1.0 - share), -dy * overlap * (1.0 - share))
    return True
