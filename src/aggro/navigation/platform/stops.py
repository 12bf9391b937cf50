"""The links of a jump graph that lead onto, along and off moving platforms."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.polygon import Point
from aggro.bodies.side.constants import JUMP, RIDE, STEP
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface

# aggro doesn't know a platform's speed, so plans take it to be this share of the walker's own.
_USUAL_SPEED = 0.5
_STOPS_LINKED = 2
_HEADROOM_TILES = 0.25  # A jump must clear its landing by this, for each thing to be timed.


def stops_at(ground: Ground, platform: int, place: Point) -> list[Surface]:
    """The floor of one stop, which walls may have cut into parts."""
    x, h = place
    wide, speck = ground.decks.fixtures.tracks[platform].half_w + ground.half_w, ground.nudge
    near = ground.index.within(x - wide, h - speck, x + wide, h + speck)
    parts = []
    for each in near:
        if each.platform == platform and _is_at(ground, each, x, h):
            parts.append(each)
    return parts


def stops_near(ground: Ground, platform: int, place: Point) -> list[Point]:
    """The places of a platform's stops, the nearest first."""
    x, h = place
    places = ground.stops_of(platform)
    order = sorted([(abs(places[n][0] - x) + abs(places[n][1] - h), n) for n in range(len(places))])
    return [places[number] for _, number in order]


def stop_under(ground: Ground, x: float, middle: float, floor: Surface | None) -> Surface | None:
    """The middle stop of a platform that something is on or just above, if any."""
    low, highest = middle - 2.0 * (ground.half_h + ground.cells.tile), None
    if floor is not None and not floor.upright:
        low = max(low, floor.height(x) + ground.step)
    for deck in ground.decks.near(x, low, middle):
        if low <= deck.top <= middle and (highest is None or deck.top > highest.top):
            highest = deck
    if highest is None:
        return None
    places = ground.stops_of(highest.platform)
    return nearest_stop(ground, highest.platform, places[len(places) // 2], 0.0)


def nearest_stop(ground: Ground, platform: int, place: Point, offset: float) -> Surface | None:
    """The safe stop that is nearest to a place, for a body this far from the platform's center."""
    best, least = None, INFINITY
    for x, h in stops_near(ground, platform, place):
        for stop in stops_at(ground, platform, (x, h)):
            if stop.safe and stop.squared_distance(x + offset, h) < least:
                best, least = stop, stop.squared_distance(x + offset, h)
        if best is not None:
            break
    return best


def is_best_placed(ground: Ground, stop: Surface, other: Surface) -> bool:
    """Whether a stop is one of the few of its platform that are nearest to another surface.

    Only those are linked to it. A rider can get to them from the rest, and in play it takes the
    first moment that will do, wherever the platform is then.
    """
    half, gaps = ground.decks.fixtures.tracks[stop.platform].half_w, []
    for x, h in ground.stops_of(stop.platform):
        across = max(other.left - x - half, x - half - other.right, 0.0)
        gaps.append((across + abs(other.height(x) - h), x, h))
    gaps.sort()
    for _, x, h in gaps[: 1 if other.platform >= 0 else _STOPS_LINKED]:
        if _is_at(ground, stop, x, h):
            return True
    return False


def _is_at(ground: Ground, stop: Surface, x: float, h: float) -> bool:
    return x == stop.center and abs(h - stop.top) <= ground.nudge


def is_at_end(ground: Ground, stop: Surface) -> bool:
    places = ground.stops_of(stop.platform)
    (first_x, first_h), (last_x, last_h) = places[0], places[-1]
    return _is_at(ground, stop, first_x, first_h) or _is_at(ground, stop, last_x, last_h)


def rides_from(ground: Ground, stop: Surface) -> list[Link]:
    """The rides to the stops on either side, where no wall or hazard would meet a rider."""
    x, h, links = stop.center, stop.top, []
    places = ground.stops_of(stop.platform)
    here = places.index(stops_near(ground, stop.platform, (x, h))[0])
    for to_x, to_h in places[max(here - 1, 0) : here] + places[here + 1 : here + 2]:
        dx, dh = to_x - x, to_h - h
        is_clear = stop.low <= x <= stop.high and ground.sweep(x, h, dx, dh) == 1.0
        if not is_clear or ground.meets_hazard(x, h, dx, dh, 0.0) or _sets_down(ground, x, h, dh):
            continue
        for dest in stops_at(ground, stop.platform, (to_x, to_h)):
            if dest.safe and dest.low <= to_x <= dest.high:
                link = Link(stop, dest)
                link.kind, link.start, link.end = RIDE, x, to_x
                link.cost = sqrt(dx * dx + dh * dh) / _usual_speed(ground)
                links.append(link)
    return links


def _sets_down(ground: Ground, x: float, h: float, dh: float) -> bool:
    """Whether a platform that sinks would leave its rider on a floor that it passes through."""
    return dh < -ground.step and ground.crossing(x, h, 0.0, dh + ground.step, ()) <= 1.0


def steps_across(ground: Ground, source: Surface, dest: Surface) -> list[Link]:
    """The walks between a stop and a floor that it comes level with."""
    low, high = max(source.low, dest.low), min(source.high, dest.high)
    x = dest.clamp(source.clamp((low + high) * 0.5, 0.0), 0.0)
    if high - low < ground.half_w + 2.0 * ground.margin:
        return []
    if abs(source.height(x) - dest.height(x)) > ground.step:
        return []
    starts = [source.secure(x, ground.margin)]
    if source.platform < 0:  # It waits beside the track, from either side.
        beside = (dest.low - ground.margin, dest.high + ground.margin)
        starts = [each for each in beside if source.low <= each <= source.high]
    links = []
    for start in starts:
        link = Link(source, dest)
        link.kind, link.start = STEP, start
        link.aim = link.then = link.end = dest.clamp(start, 2.0 * ground.margin)
        link.cost = wait_for(ground, source, dest)
        links.append(link)
    return links


def wait_for(ground: Ground, source: Surface, dest: Surface) -> float:
    """The seconds that it can expect to wait, if it is to board. Two platforms seldom meet."""
    if dest.platform < 0:
        return 0.1
    (ax, ay), (bx, by) = ground.decks.fixtures.tracks[dest.platform][2:4]
    crossing = (abs(bx - ax) + abs(by - ay)) / _usual_speed(ground)
    return 1.0 + crossing * (3.0 if source.platform >= 0 else 1.0)


def is_too_high(ground: Ground, link: Link, peak: float, h: float, doubts: int) -> bool:
    """``doubts`` counts what must be timed: a second jump, and a platform."""
    return link.kind == JUMP and peak - h < doubts * _HEADROOM_TILES * ground.cells.tile


def is_in_the_way(ground: Ground, dest: Surface, x: float, h: float) -> bool:
    """Whether a solid platform would hit a body that waited here, or that jumped from here."""
    if dest.platform < 0:
        return False
    x0, low, x1, high = ground.track_bounds(dest.platform)
    if not x0 - ground.half_w < x < x1 + ground.half_w or high <= h + ground.step:
        return False
    return low < h + 2.0 * ground.half_h or dest.low < x < dest.high


def platform_across(ground: Ground, link: Link, apex: float) -> int:
    """A platform whose track may cross a jump, other than those that it joins, or -1."""
    start = link.source.x_at(link.start)
    left, right = min(start, link.aim, link.then), max(start, link.aim, link.then)
    feet = link.source.height(link.start)
    low, high = min(feet, link.dest.bottom) + ground.step, feet + apex + 2.0 * ground.half_h
    for number in ground.decks.tracks_between(left, right):
        x0, bottom, x1, top = ground.track_bounds(number)
        is_across = x0 - ground.half_w < right and left < x1 + ground.half_w
        is_joined = number in (link.source.platform, link.dest.platform)
        if is_across and bottom < high and low < top and not is_joined:
            return number
    return -1


def move_of(link: Link) -> tuple[float, ...]:
    """Numbers that are equal for all links between the same two platforms or floors."""
    return (*_name_of(link.source), *_name_of(link.dest))


def _name_of(surface: Surface) -> tuple[float, float, float]:
    return (
        (surface.platform, 0.0, 0.0) if surface.platform >= 0 else (-1, surface.left, surface.top)
    )


def _usual_speed(ground: Ground) -> float:
    return max(_USUAL_SPEED * ground.stride.run, ground.nudge)
