"""Where to put a player or an enemy that a map has no marker for."""

from __future__ import annotations

from aggro.core.random import Random
from aggro.errors import AggroError
from aggro.geometry.trig import cos, sin
from aggro.geometry.vector import Vec
from aggro.level.layers import EDGE, Layer
from aggro.level.level import Level
from aggro.level.room import nearest_room

_BLOCKS = int(Layer.SOLID) | EDGE


def open_ground(level: Level, radius: float, random: Random) -> Vec:
    """The roomiest of some random places, so that it is unlikely to be in a closet."""
    x0, y0, x1, y1 = level.edges or (0.0, 0.0, level.tile, level.tile)
    tries = [(random.uniform(x0, x1), random.uniform(y0, y1)) for _ in range(60)]
    free = [at for at in tries if not level._cells.overlaps(*at, radius, radius, _BLOCKS)]
    room = None if free else nearest_room(level._cells, *tries[0], radius, radius, _BLOCKS)
    if not free and room is None:
        raise AggroError("The map has no open ground. Name its walls with --solid.")

    def roominess(at: Vec) -> float:
        return min(at.distance_to(_glide(level, at, angle, radius)) for angle in range(0, 360, 45))

    return max((Vec(*at) for at in ([room] if room else free)), key=roominess)


def stroll(level: Level, start: Vec, radius: float, random: Random) -> Vec:
    """The far end of a random walk, so that there is sure to be a way back."""
    places = [start]
    for _ in range(12):
        places.append(_glide(level, places[-1], random.uniform(0, 360), radius))
    return max(places, key=start.distance_to)


def _glide(level: Level, start: Vec, angle: float, radius: float) -> Vec:
    dx, dy = cos(angle) * 6 * level.tile, sin(angle) * 6 * level.tile
    share = level._probe.sweep(start.x, start.y, radius, radius, dx, dy, _BLOCKS)
    return start + Vec(dx, dy) * (0.9 * share)
