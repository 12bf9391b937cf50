"""Where a wave's enemies appear: never on a player."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from aggro.base.axes import Axes
from aggro.base.numeric import sqrt
from aggro.base.place import Place, place_of
from aggro.base.random import Random
from aggro.base.trig import atan2, cos, sin
from aggro.base.vector import Vec
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.space.space import Space

_DRAWS = 30  # Random places that it tries in an area.
_TURNS = [22.5 * ((turn + 1) // 2) * (1.0 if turn & 1 else -1.0) for turn in range(16)]


class SpawnSites:
    """``body_of`` gives a new body of a kind, from its name, if the kinds are known."""

    def __init__(self, players: list[Place], body_of: Callable[[str], Body] | None = None) -> None:
        self._players, self._body_of = players, body_of

    def pick(self, group: Any, number: int, random: Random) -> Vec | None:
        """The place for a ``Spawn``'s next enemy, or None if there is none at present."""
        places = _places(group, number, random)
        first = next(places)
        if not self._players:
            return first
        body = self._body_of(group.kind) if self._body_of else _BODILESS
        if self._is_clear(first, body, group.away):
            return first
        others = (at for each in (places, self._moved(first, body, group.away)) for at in each)
        return next((at for at in others if self._is_clear(at, body, group.away)), None)

    def _is_clear(self, at: Vec, body: Body, away: float | None) -> bool:
        place = place_of(at, body.space.axes, "at")
        x, y = place.x, place.y
        if body.space.overlaps(x, y, body.half_w, body.half_h, body.mask):
            # It will be moved out of the wall, and that is where it mustn't meet a player.
            x, y = body.space.nearest_room(x, y, body.half_w, body.half_h, body.mask) or (x, y)
        for player in self._players:
            dx, dy = x - player.x, y - player.y
            dz = place.z - player.z if place.spatial and player.spatial else 0.0
            if sqrt(dx * dx + dy * dy + dz * dz) < _least_distance(body, player, away):
                return False
        return True

    def _moved(self, at: Vec, body: Body, away: float | None) -> Iterator[Vec]:
        """Places just far enough from the player who is nearest to a point, and in sight of it."""
        space = body.space
        place = place_of(at, space.axes, "at")
        player = min(self._players, key=place.gap)
        radius = 1.001 * _least_distance(body, player, away)
        bearing = atan2(place.y - player.y, place.x - player.x)
        for turn in _TURNS:
            x, y = player.x + radius * cos(bearing + turn), player.y + radius * sin(bearing + turn)
            if space.is_open(place.x, place.y, x, y, body.mask) and not space.is_outside(x, y):
                yield space.axes.vec(x, y, place.z, place.spatial)


def _places(group: Any, number: int, random: Random) -> Iterator[Vec]:
    if group.area is None:
        for turn in range(len(group.at)):
            yield group.at[(number + turn) % len(group.at)]
        return
    x, y, width, height = group.area
    for _ in range(_DRAWS):
        yield Vec(random.uniform(x, x + width), random.uniform(y, y + height))


def _least_distance(body: Body, player: Place, away: float | None) -> float:
    """By default it is twice the distance at which they would touch, and at least a tile."""
    # A kind with no size of its own is taken to be as big as the player.
    touching = _radius(player) + (_radius(body) or _radius(player))
    return max(2.0 * touching, body.space.tile) if away is None else max(away, touching)


def _radius(place: Place) -> float:
    dx, dy = place.half_w - place.rounding, place.half_h - place.rounding
    return sqrt(dx * dx + dy * dy) + place.rounding


_BODILESS = Body(Turning("snap", None, None), Space(Axes("down")))
