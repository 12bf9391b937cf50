"""Outlines: of what a sense can see, cut short by walls, and of what a blow can reach."""

from __future__ import annotations

from collections.abc import Callable
from math import atan2, ceil, cos, hypot, inf, pi, radians, sin, sqrt, tau

from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.brain.agent import Agent
from aggro.brain.why.sight import targets_of
from aggro.perception.perception import Candidate
from aggro.perception.sight import View
from aggro.perception.verdicts import IN_VIEW

_FINEST, _COARSEST = radians(3), radians(12)  # The angle between two rays.
_HALVINGS, _SAMPLES = 4, 12
_Ray = tuple[float, float, bool]  # Its angle from the facing, its length, and if it met a wall.


def seen_area(me: Agent, view: View, farthest: float) -> list[Point]:
    """The center, then a rim within ``farthest`` of it. It makes the tests that sight does."""
    body = me.body
    heading = atan2(body.facing_y, body.facing_x)
    probe = None if view.detect is None else _probe_target(me)

    def cast(angle: float) -> _Ray:
        limit = min(extent(view, angle), farthest)
        way = heading + angle
        if view.detect is not None:
            run = 0.0 if probe is None else _detected_to(me, view, probe, way, limit)
            return angle, run, False
        run = body.space.ray(body.x, body.y, cos(way), sin(way), limit, view.mask) if limit else 0.0
        return angle, run, run < limit

    first, *rest = map(cast, _angles(view, body.space.tile))
    rays = [first]
    for ray in rest:
        rays += [*_between(rays[-1], ray, cast, _HALVINGS), ray]
    rim = [
        (body.x + cos(heading + angle) * run, body.y + sin(heading + angle) * run)
        for angle, run, _ in rays
    ]
    return [(body.x, body.y), *rim]


def _probe_target(me: Agent) -> Candidate | None:
    """A copy of one of its targets, to move about and show to a game's own sense."""
    return next((each for each in targets_of(me) if me.perception.wants(me, each)), None)


def _detected_to(me: Agent, view: View, probe: Candidate, way: float, limit: float) -> float:
    """How far off in one direction a game's own sense would detect its target."""

    def detects(run: float) -> bool:
        probe.x, probe.y = me.body.x + cos(way) * run, me.body.y + sin(way) * run
        return view.test(me, probe) == IN_VIEW

    step = 0.999 * limit / _SAMPLES
    run = next((n * step for n in range(_SAMPLES, 0, -1) if detects(n * step)), 0.0)
    for _ in range(2 * _HALVINGS):
        step /= 2
        run += step if run + step < limit and detects(run + step) else 0.0
    return run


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


def _angles(view: View, tile: float) -> list[float]:
    is_strip = view.half_width < inf
    half = pi / 2 if is_strip else radians(min(view.degrees, 360.0)) / 2
    # The rays are close enough that a wall seldom slips between two. A game's code is slower.
    spacing = 0.4 * tile / max(view.range, tile) if view.detect is None else _COARSEST
    count = ceil(2 * half / max(_FINEST, min(spacing, _COARSEST)))
    angles = [half * (2 * step / count - 1) for step in range(count + 1)]
    corner = atan2(view.half_width, view.range)
    return sorted([*angles, -corner, 0.0, corner] if is_strip else angles)


def extent(view: View, angle: float) -> float:
    """How far the shape itself goes in one direction."""
    if view.half_width == inf:
        return view.range
    ahead, aside = abs(cos(angle)), abs(sin(angle))
    to_end = view.range / ahead if ahead else hypot(view.range, 2 * view.half_width)
    return min(to_end, view.half_width / aside) if aside else to_end


def _between(a: _Ray, b: _Ray, cast: Callable[[float], _Ray], depth: int) -> list[_Ray]:
    """More rays where a wall's corner lies between two, so that its shadow has a sharp edge."""
    if not depth or not (a[2] or b[2]) or abs(a[1] - b[1]) < 0.06 * max(a[1], b[1]):
        return []
    middle = cast((a[0] + b[0]) / 2)
    return [*_between(a, middle, cast, depth - 1), middle, *_between(middle, b, cast, depth - 1)]
