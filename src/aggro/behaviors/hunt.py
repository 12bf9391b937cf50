"""Where a search goes after the place that the target was last seen."""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.base.polygon import Point
from aggro.base.trig import cos, sin
from aggro.behaviors import places
from aggro.brain.agent import Agent
from aggro.space.layers import Layer
from aggro.state.declaration import declare
from aggro.state.facts import (
    point,
    points,
)

_PLACES_IN_A_SQUAD = 3
_RADIUS_SECONDS = 3.0


class Hunt:
    """First on along the target's heading, then to places that are hidden from the start."""

    __slots__ = ("heading", "left", "radius", "spots", "start")

    def __init__(self, start: Point, heading: Point, count: int, radius: float) -> None:
        self.start, self.heading, self.left, self.radius = start, heading, count, radius
        self.spots: list[Point] = []

    def longest_walk(self) -> float:
        """The farthest that it will go for one spot."""
        return 3.0 * self.radius

    def next_spot(self, me: Agent) -> Point | None:
        """The next place to go, or None when there are no more."""
        taken = places.claimed(me)
        spot = None if self.spots else self._ahead(me, taken)
        if spot is None and self.left > 0:
            self.left -= 1
            spot = self._hiding_place(me, taken)
        if spot is not None:
            self.spots.append(spot)
            places.claim(me, self.spots)
        return spot

    def _ahead(self, me: Agent, taken: list[Point]) -> Point | None:
        """As far as the target could have run on, veering if a wall is in the way."""
        body, (x, y), (ahead_x, ahead_y) = me.body, self.start, self.heading
        best, longest = None, places.stride(body)
        for angle in (0.0, 45.0, -45.0):
            dx = (ahead_x * cos(angle) - ahead_y * sin(angle)) * self.radius
            dy = (ahead_x * sin(angle) + ahead_y * cos(angle)) * self.radius
            share = body.space.sweep(x, y, body.half_w, body.half_h, dx, dy, body.mask)
            spot = (x + dx * share, y + dy * share)
            run = places.apart(self.start, spot)
            if run > longest:
                best, longest = spot, 2.0 * run
        if best is None or self._is_covered(me, best, taken):
            return None
        return best

    def _hiding_place(self, me: Agent, taken: list[Point]) -> Point | None:
        body, radius, (x, y) = me.body, self.radius, self.start
        visited = [*self.spots, *taken]
        hidden, plain = [], []
        for spot in places.spots_around(body, self.start, (0.4 * radius, 0.7 * radius, radius)):
            if self._is_covered(me, spot, visited):
                continue
            onward = (spot[0] - x) * self.heading[0] + (spot[1] - y) * self.heading[1]
            company = min([places.apart(spot, other) for other in taken], default=0.0)
            price = -0.5 * onward - 1.5 * company
            if places.is_wholly(body, self.start, spot, int(Layer.OPAQUE), seen=False):
                hidden.append((price, spot))
            elif places.apart(self.start, spot) > 0.9 * radius:
                plain.append((price, spot))
        # On open ground nothing is hidden, so it tries the rim of the area.
        longest = self.longest_walk()
        return places.best_reachable(me, hidden, longest) or places.best_reachable(
            me, plain, longest
        )

    def _is_covered(self, me: Agent, spot: Point, visited: list[Point]) -> bool:
        """Whether someone at one of these places would have a good look at a spot."""
        return any(
            places.apart(spot, other) < 0.8 * self.radius and places.is_open(me.body, other, spot)
            for other in visited
        )


def plan_hunt(
    me: Agent, start: Point, count: int, radius: float, speed: float, follows_clue: bool
) -> Hunt | None:
    """A hunt, if one is called for. A negative ``count`` or ``radius`` stands for the default."""
    body, seen = me.body, me.perception
    if count < 0:
        count = 0 if me.squad is None or follows_clue else _PLACES_IN_A_SQUAD
    if count == 0 or speed == 0.0 or not me.navigator.can_pick_places():
        return None
    x, y = (0.0, 0.0) if follows_clue else (seen.velocity_x, seen.velocity_y)
    pace = sqrt(x * x + y * y)
    heading = (x / pace, y / pace) if pace > 0.05 * speed else (0.0, 0.0)
    start = body.space.nearest_room(*start, body.half_w, body.half_h, body.mask) or start
    return Hunt(start, heading, count, _RADIUS_SECONDS * speed if radius < 0.0 else radius)


declare(
    Hunt,
    {
        "start": point("start"),
        "heading": point("heading"),
        "places_left": "left",
        "radius": "radius",
        "spots": points("spots"),
    },
)
