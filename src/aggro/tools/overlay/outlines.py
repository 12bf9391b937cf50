"""Outlines: of what a sense can see, cut short by walls, and of what a blow can reach."""

from __future__ import annotations

from collections.abc import Callable
from math import atan2, ceil, cos, hypot, pi, radians, sin, sqrt, tau

from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.bodies.body import Body
from aggro.perception.senses import Cone, Sense, Strip

_FINEST, _COARSEST = radians(3), radians(12)  # The angle between two rays.
_HALVINGS = 4
_Ray = tuple[float, float, bool]  # Its angle from the facing, its length, and if it met a wall.


def seen_area(body: Body, sense: Sense, farthest: float) -> list[Point]:
    """The center, then a rim within ``farthest`` of it. It casts the rays that sight does."""
    heading, probe = atan2(body.facing_y, body.facing_x), body.space
    mask = int(sense.blocked_by)  # type: ignore[arg-type]

    def cast(angle: float) -> _Ray:
        limit = min(_extent(sense, angle), farthest)
        way = heading + angle
        run = probe.ray(body.x, body.y, cos(way), sin(way), limit, mask) if limit else 0.0
        return angle, run, run < limit

    first, *rest = map(cast, _angles(sense, body.space.tile))
    rays = [first]
    for ray in rest:
        rays += [*_between(rays[-1], ray, cast, _HALVINGS), ray]
    rim = [
        (body.x + cos(heading + angle) * run, body.y + sin(heading + angle) * run)
        for angle, run, _ in rays
    ]
    return [(body.x, body.y), *rim]


def border(area: list[Point]) -> list[Point]:
    """The closed line round an area. One that goes all the way round has no side to its center."""
    (x0, y0), (x1, y1), (x, y) = area[1], area[-1], area[0]
    goes_round = hypot(x1 - x0, y1 - y0) < 1e-6 * hypot(x0 - x, y0 - y)
    return area[1:] if goes_round else [*area, area[0]]


def reached_area(
    body: Place, heading: float, reach: float, degrees: float | None, width: float | None
) -> list[Point]:
    """The center, then the rim of where a blow would land on a point. ``heading`` is in radians."""
    half = min(pi if degrees is None else radians(degrees) / 2, pi if width is None else pi / 2)
    count = ceil(2 * half / radians(5 if width is None else 2)) or 1
    area = [(body.x, body.y)]
    for step in range(count + 1):
        angle = half * (2 * step / count - 1)
        dx, dy = cos(heading + angle), sin(heading + angle)
        run = _to_rim(body, reach, abs(dx), abs(dy))
        if width is not None and run * abs(sin(angle)) > width / 2:
            run = width / 2 / abs(sin(angle))
        area.append((body.x + dx * run, body.y + dy * run))
    return area


def _to_rim(body: Place, reach: float, dx: float, dy: float) -> float:
    """How far it is to the edge of a rounded box that has been grown by ``reach``."""
    wide, tall = body.half_w - body.rounding, body.half_h - body.rounding
    radius = body.rounding + reach
    if dx and (wide + radius) * dy <= tall * dx:
        return (wide + radius) / dx
    if dy and (tall + radius) * dx <= wide * dy:
        return (tall + radius) / dy
    aside = wide * dy - tall * dx
    return wide * dx + tall * dy + sqrt(max(radius * radius - aside * aside, 0.0))


def ring(center: Point, radius: float, sides: int) -> list[Point]:
    """A circle, as a closed line."""
    turns = [tau * side / sides for side in range(sides + 1)]
    return [(center[0] + radius * cos(turn), center[1] + radius * sin(turn)) for turn in turns]


def outline(body: Place) -> list[Point]:
    """A body's circle or box, as a closed line."""
    x, y, w, h = body.x, body.y, body.half_w, body.half_h
    if body.rounding:
        return ring((x, y), w, 20)
    return [(x - w, y - h), (x + w, y - h), (x + w, y + h), (x - w, y + h), (x - w, y - h)]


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
