"""Where a map's player and enemies go, even if it has no markers for them."""

from __future__ import annotations

from aggro import AggroError, Layer, Level, PlatformerBody, Route, Vec, Walker
from aggro.base.random import Random
from aggro.base.trig import cos, sin
from aggro.demos.shared.scene import DT
from aggro.formats.maps import SpawnPoint
from aggro.level.level import space_of
from aggro.space.layers import EDGE

_BLOCKS = int(Layer.SOLID) | EDGE
STAND_INS = 8
"""How many enemies are put on a map that has none."""


def route_of(spawn: SpawnPoint, *, look: float = 0.0) -> Route | None:
    order = "loop" if spawn.closed else "back_and_forth"
    return Route(spawn.route, order=order, wait=0.8, look=look) if spawn.route else None


def _anywhere(level: Level, random: Random, count: int) -> list[tuple[float, float]]:
    x0, y0, x1, y1 = level.edges or (0.0, 0.0, level.tile, level.tile)
    return [(random.uniform(x0, x1), random.uniform(y0, y1)) for _ in range(count)]


def footholds(level: Level, kind: Walker, random: Random) -> list[Vec]:
    """Some random places where a walker can stand in safety."""
    places: list[Vec] = []
    for at in _anywhere(level, random, 400):
        path = None if level.solid_at(at) else kind.find_path(level, at, at)
        if path and all(path.points[-1].distance_to(other) > level.tile for other in places):
            body = PlatformerBody(level, kind.legs, at=path.points[-1], size=kind.size)
            body.update(DT)
            if body.grounded and not body.in_hazard:
                places.append(body.position)
            if len(places) == 2 * STAND_INS:
                break
    if not places:
        raise AggroError("The map has nowhere to stand. Name its floors with --solid.")
    return places


def open_ground(level: Level, radius: float, random: Random) -> Vec:
    """The roomiest of some random places, so that it is unlikely to be in a closet."""
    space, tries = space_of(level), _anywhere(level, random, 60)
    free = [at for at in tries if not space.overlaps(*at, radius, radius, _BLOCKS)]
    room = None if free else space.nearest_room(*tries[0], radius, radius, _BLOCKS)
    if not free and room is None:
        raise AggroError("The map has no open ground. Name its walls with --solid.")

    def roominess(at: Vec) -> float:
        return min(at.distance_to(_glide(level, at, angle, radius)) for angle in range(0, 360, 45))

    return max((Vec(*at) for at in ([room] if room else free)), key=roominess)


def somewhere_near(level: Level, start: Vec, radius: float, random: Random) -> Vec:
    """A place with a way back to the start, and a room or two from it if there is such a place."""
    reach = 16 * level.tile
    for _ in range(40):
        at = start + Vec(random.uniform(-reach, reach), random.uniform(-reach, reach))
        if not space_of(level).overlaps(at.x, at.y, radius, radius, _BLOCKS):
            path = level.find_path(start, at, radius)
            if path and 0.4 * reach < path.length < 2 * reach:
                return at
    return _stroll(level, start, radius, random)


def _stroll(level: Level, start: Vec, radius: float, random: Random) -> Vec:
    """The far end of a random walk, so that there is sure to be a way back."""
    places = [start]
    for _ in range(12):
        places.append(_glide(level, places[-1], random.uniform(0, 360), radius))
    return max(places, key=start.distance_to)


def _glide(level: Level, start: Vec, angle: float, radius: float) -> Vec:
    dx, dy = cos(angle) * 6 * level.tile, sin(angle) * 6 * level.tile
    share = space_of(level).sweep(start.x, start.y, radius, radius, dx, dy, _BLOCKS)
    return start + Vec(dx, dy) * (0.9 * share)
