"""``Search`` and ``Investigate``: looking for a target that is out of sight."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.flags import FAINT
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.polygon import Point
from aggro.base.status import DONE, INSTANT, RUNNING
from aggro.base.trig import cos, sin
from aggro.behaviors import places
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.behaviors.wait import PauseMemory
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, declare_memory, finish
from aggro.brain.words import position
from aggro.space.layers import Layer, mask_of
from aggro.state.declaration import declare
from aggro.state.facts import Nested, blank, point, points

_SEARCH_DEGREES = 150.0
_SEARCH_PERIOD = 4.0
_GLANCE_DEGREES, _GLANCE_SECONDS = 70.0, 1.4
_STUCK_SECONDS = 1.0
_PLACES_IN_A_SQUAD = 3
_RADIUS_SECONDS = 3.0
# What `flags` holds in a search's memory. It glances at each place, and looks round at the last.
_LOOKING, _WALKING, _GLANCING = 0, 1, 3


@dataclass(frozen=True)
class Search(BuiltIn):
    """Go to where the target was last seen, and look around there for ``seconds``.

    With ``places``, it first goes on the way that the target was heading, and then to that many
    places that are hidden from where it was last seen. It glances round at each.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given, or ``chase_speed`` where it runs."""
    _: KW_ONLY
    seconds: float = 3.0
    places: int | None = None
    """If not given, none when it is alone, and 3 for a ``Search`` in a squad."""
    radius: float | None = None
    """How far off the places may be, in the level's units: 3 seconds' walk if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, seconds=checks.not_negative)
        checks.fields(self, places=checks.optional(checks.whole))
        checks.fields(self, radius=checks.optional(checks.positive))
        checks.not_negative(f"{type(self).__name__}'s places", self.places or 0)

    def _lower(self, scope: Scope) -> Node:
        places = -1 if self.places is None else self.places
        follows_clue = isinstance(self, Investigate)
        return SearchNode(speed_of(self), self.seconds, follows_clue, places, self.radius or -1.0)


@dataclass(frozen=True)
class Investigate(Search):
    """Search where it was last hurt from, or where it glimpsed or heard something.

    It runs if it was hurt or has a target in mind, and otherwise walks.
    """


class SearchMemory(PauseMemory):
    """A search's memory. While it walks, ``x``, ``y`` and, on a mesh, ``z`` are its goal."""

    __slots__ = ("plan", "speed", "z")

    def __init__(self) -> None:
        super().__init__()
        self.plan: Any = None  # Where it goes next, if it is to go anywhere.
        self.speed = self.z = 0.0


class SearchNode(Node):
    __slots__ = ("follows_clue", "places", "radius", "seconds", "speed")

    def __init__(
        self, speed: float, seconds: float, follows_clue: bool, places: int, radius: float
    ) -> None:
        super().__init__()
        self.speed, self.seconds, self.follows_clue = speed, seconds, follows_clue
        self.places, self.radius = places, radius

    def new_memory(self) -> Any:
        return SearchMemory()

    def enter(self, me: Agent, memory: Any) -> None:
        search = memory
        search.flags, search.x, search.y = _WALKING, me.body.x, me.body.y
        search.z = me.body.z
        if self.follows_clue and me.perception.clue is not None:
            search.x, search.y = me.perception.clue.x, me.perception.clue.y
            search.z = me.body.height_toward(me.perception.clue)
        elif me.perception.unseen < INFINITY and not self.follows_clue:
            search.x, search.y = me.perception.x, me.perception.y
            search.z = me.body.height_toward(me.perception)
        search.speed, search.plan = -1.0, None
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        search = memory
        if search.speed < 0.0:
            self._set_out(me, search)
        if search.flags == _WALKING:
            dt = self._walk(me, search, dt)
            if dt < 0.0 or (search.plan is not None and not me.navigator.has_time()):
                return RUNNING
            self._arrive(me, search)
        spare = search.spend(dt)
        if spare < 0.0:
            degrees, period = _SEARCH_DEGREES, _SEARCH_PERIOD
            if search.flags == _GLANCING:
                degrees, period = _GLANCE_DEGREES, _GLANCE_SECONDS
            search.look_around(me, degrees, period, dt)
            return RUNNING
        if search.flags == _LOOKING:
            return finish(me, DONE, spare)
        search.flags, search.elapsed = _WALKING, 0.0
        search.x, search.y = search.plan.spots[-1]
        search.z = me.body.z
        me.navigator.stop()
        return self.update(me, search, spare) if spare > INSTANT else RUNNING

    def _set_out(self, me: Agent, search: SearchMemory) -> None:
        hurries = self.follows_clue and not me.perception.flags & FAINT
        search.speed = me.usual_pace(self.speed, hurries)
        if self.places > 0 or me.membership is not None:
            start = (search.x, search.y)
            search.plan = plan_search(
                me, start, self.places, self.radius, search.speed, self.follows_clue
            )

    def _walk(self, me: Agent, search: SearchMemory, dt: float) -> float:
        """Returns the time left on getting there, or -1 before that."""
        body = me.body
        if search.speed == 0.0:
            dx, dy = search.x - body.x, search.y - body.y
            body.face(dx, dy, dt)
            return dt if body.is_facing(dx, dy) else -1.0
        if search.plan is not None and body.stalled > _STUCK_SECONDS:
            return dt  # The game has put something in its way.
        within, speed = 2.0 * body.half_w, search.speed * me.speed_scale
        if search.plan is not None and search.plan.spots:
            within = max(0.5 * body.half_w, body.elbow_room)  # It has this spot to itself.
            search.elapsed += dt * me.speed_scale
            if search.elapsed * search.speed > search.plan.longest_walk():
                return dt  # Something is holding it up, and no one spot is worth waiting for.
        z = search.z if body.space.has_floors else body.z
        status = me.navigator.go_to(search.x, search.y, z, speed, dt, within)
        return -1.0 if status == RUNNING else body.spare

    def _arrive(self, me: Agent, search: SearchMemory) -> None:
        if search.plan is None or search.plan.next_spot(me) is None:
            search.flags = _LOOKING
            search.begin(me, self.seconds)
        else:
            # The target may be just ahead of the first stop, so it doesn't linger there.
            first = len(search.plan.spots) == 1
            search.flags = _GLANCING
            search.begin(me, 0.0 if first else min(self.seconds, _GLANCE_SECONDS))

    def exit(self, me: Agent, memory: Any) -> None:
        search = memory
        if search.plan is not None:
            search.plan = None
            places.claim(me, [])

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.flags == _WALKING:
            z = memory.z if me.body.space.has_floors else None
            return f"to {position(me, memory.x, memory.y, z)}"
        # A guard's plain search has no end of its own: it ends when the target is forgotten.
        left = "" if memory.seconds > 1e6 else f" for {memory.time_left()} more"
        return f"looking around{left}"


class SearchPlan:
    """The spots to search: one along the target's heading, then some hidden from the start."""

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
            share = body.space.sweep(x, y, body.half_w, body.half_h, dx, dy, body.keeps_off)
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
            if places.is_wholly(body, self.start, body.z, spot, mask_of(Layer.OPAQUE), seen=False):
                hidden.append((price, spot))
            elif places.apart(self.start, spot) > 0.9 * radius:
                plain.append((price, spot))
        # On open ground nothing is hidden, so it tries the rim of the area.
        longest = self.longest_walk()
        best = places.best_reachable(me, hidden, longest)
        return best or places.best_reachable(me, plain, longest)

    def _is_covered(self, me: Agent, spot: Point, visited: list[Point]) -> bool:
        """Whether someone at one of these places would have a good look at a spot."""
        return any(
            places.apart(spot, other) < 0.8 * self.radius and places.is_open(me.body, other, spot)
            for other in visited
        )


def plan_search(
    me: Agent, start: Point, count: int, radius: float, speed: float, follows_clue: bool
) -> SearchPlan | None:
    """A plan, if one is called for. A negative ``count`` or ``radius`` stands for the default."""
    body, seen = me.body, me.perception
    if count < 0:
        count = 0 if me.squad is None or follows_clue else _PLACES_IN_A_SQUAD
    if count == 0 or speed == 0.0 or not me.navigator.can_pick_places():
        return None
    x, y = (0.0, 0.0) if follows_clue else (seen.velocity_x, seen.velocity_y)
    pace = sqrt(x * x + y * y)
    heading = (x / pace, y / pace) if pace > 0.05 * speed else (0.0, 0.0)
    start = body.space.nearest_room(*start, body.half_w, body.half_h, body.keeps_off) or start
    return SearchPlan(start, heading, count, _RADIUS_SECONDS * speed if radius < 0.0 else radius)


declare(
    SearchPlan,
    {
        "start": point("start"),
        "heading": point("heading"),
        "places_left": "left",
        "radius": "radius",
        "spots": points("spots"),
    },
)
declare_memory(
    SearchMemory, "search", {"speed": "speed", "z": "z", "hunt": Nested("plan", blank(SearchPlan))}
)
