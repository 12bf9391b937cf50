"""The outline of what a sense can see, cut short by the walls that block it."""

from __future__ import annotations

from collections.abc import Callable
from math import atan2, ceil, cos, hypot, pi, radians, sin

from aggro.geometry.polygon import Point
from aggro.motion.body import Body
from aggro.senses.shapes import Cone, Sense, Strip

_FINEST, _COARSEST = radians(3), radians(12)  # The angle between two rays.
_HALVINGS = 4
_Ray = tuple[float, float, bool]  # Its angle from the facing, its length, and if it met a wall.


def seen_area(body: Body, sense: Sense, farthest: float) -> list[Point]:
    """A polygon that reaches no further than ``farthest``. It casts the rays that sight does."""
    heading, probe = atan2(body.facing_y, body.facing_x), body.paths.probe
    mask = int(sense.blocked_by)  # type: ignore[arg-type]

    def cast(angle: float) -> _Ray:
        limit = min(_extent(sense, angle), farthest)
        way = heading + angle
        run = probe.ray(body.x, body.y, cos(way), sin(way), limit, mask) if limit else 0.0
        return angle, run, run < limit

    first, *rest = map(cast, _angles(sense, body.cells.tile))
    rays = [first]
    for ray in rest:
        rays += [*_between(rays[-1], ray, cast, _HALVINGS), ray]
    rim = [
        (body.x + cos(heading + angle) * run, body.y + sin(heading + angle) * run)
        for angle, run, _ in rays
    ]
    return rim if _half_angle(sense) == pi else [(body.x, body.y), *rim]


def _half_angle(sense: Sense) -> float:
    if isinstance(sense, Cone):
        return radians(sense.degrees) / 2
    return pi / 2 if isinstance(sense, Strip) else pi


def _angles(sense: Sense, tile: float) -> list[float]:
    half = _half_angle(sense)
    spacing = 0.4 * tile / max(sense.range, tile)  # So that a wall seldom slips between two.
    count = ceil(2 * half / max(_FINEST, min(spacing, _COARSEST)))
    angles = [half * (2 * step / count - 1) for step in range(count + 1)]
    if isinstance(sense, Strip):
        corner = atan2(sense.width / 2, sense.range)
        angles += [-corner, 0.0, corner]
    return sorted(angles)


def _extent(sense: Sense, angle: float) -> float:
    """How far the shape itself goes in one direction."""
    if not isinstance(sense, Strip):
        return sense.range
    ahead, aside = abs(cos(angle)), abs(sin(angle))
    to_end = sense.range / ahead if ahead else hypot(sense.range, sense.width)
    return min(to_end, sense.width / 2 / aside) if aside else to_end


def _between(a: _Ray, b: _Ray, cast: Callable[[float], _Ray], depth: int) -> list[_Ray]:
    """More rays where a wall's corner lies between two, so that its shadow has a sharp edge."""
    if not depth or not (a[2] or b[2]) or abs(a[1] - b[1]) < 0.06 * max(a[1], b[1]):
        return []
    middle = cast((a[0] + b[0]) / 2)
    return [*_between(a, middle, cast, depth - 1), middle, *_between(middle, b, cast, depth - 1)]
