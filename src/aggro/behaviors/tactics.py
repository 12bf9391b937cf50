"""``FindShot`` and ``TakeCover``: places for a shooter to stand."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.polygon import Point
from aggro.base.status import DONE, FAILED, INSTANT, RUNNING
from aggro.behaviors import places
from aggro.behaviors.chase import close_in
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.brain.words import duration, position
from aggro.space.layers import Layer, mask_of
from aggro.state.facts import point

_RETHINK_SECONDS = 0.5
_COVER_SECONDS = 1.5
_STUCK_SECONDS = 1.0


@dataclass(frozen=True)
class FindShot(BuiltIn):
    """Go to a near place that is within ``reach`` of the target and has a clear line to it.

    It is done once it faces the target from there. If it finds no such place it closes in, and it
    fails with no target in mind or no way to it.
    """

    reach: float
    """How near to the target the place must be, in the level's units."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, reach=checks.not_negative, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return FindShotNode(speed_of(self), self.reach)


@dataclass(frozen=True, kw_only=True)
class TakeCover(BuiltIn):
    """Go to a near place that the target can't shoot at, and stay there for ``seconds``.

    It fails with no target in mind, or no cover within ``radius``.
    """

    seconds: float = 1.0
    radius: float | None = None
    """How far it looks for cover, in the level's units: 1.5 seconds' run if not given."""
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, seconds=checks.not_negative, speed=maybe_amount)
        checks.fields(self, radius=checks.optional(checks.positive))

    def _lower(self, scope: Scope) -> Node:
        return TakeCoverNode()


class SpotMemory(Memory):
    """The place that it has picked, and where the target was at the time."""

    __slots__ = ("aimed", "chosen_at", "spot", "target", "waited")

    def __init__(self) -> None:
        self.spot: Point | None = None
        self.target: Point | None = None
        self.chosen_at = self.waited = 0.0
        self.aimed = False


class SpotNode(Node):
    """Picks a place, and picks again when the target has moved."""

    def new_memory(self) -> SpotMemory:
        return SpotMemory()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return me.perception.remembers

    def enter(self, me: Agent, memory: Any) -> None:
        memory.spot, memory.target, memory.waited, memory.aimed = None, None, 0.0, False
        me.navigator.stop()

    def exit(self, me: Agent, memory: Any) -> None:
        places.claim(me, [])

    def _pick(self, me: Agent, target: Point, speed: float) -> Point | None:
        raise NotImplementedError

    def _review(self, me: Agent, memory: SpotMemory, speed: float) -> None:
        body, target = me.body, (me.perception.x, me.perception.y)
        if memory.target is not None and (
            me.clock - memory.chosen_at < _RETHINK_SECONDS
            or places.apart(target, memory.target) < 0.5 * places.stride(body)
        ):
            return
        if not me.navigator.has_time():
            return
        memory.target, memory.chosen_at = target, me.clock
        can_pick = speed > 0.0 and me.navigator.can_pick_places()
        memory.spot = self._pick(me, target, speed) if can_pick else None
        places.claim(me, [] if memory.spot is None else [memory.spot])

    def _go(self, me: Agent, spot: Point, speed: float, dt: float) -> int:
        """Go to a spot, and then turn to the target."""
        body, seen = me.body, me.perception
        if body.stalled > _STUCK_SECONDS:
            return FAILED
        within = max(0.25 * body.half_w, body.elbow_room)
        status = me.navigator.go_to(*spot, body.z, speed, dt, within)
        if status != RUNNING:
            body.face(seen.x - body.x, seen.y - body.y, body.spare)
        return status

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.spot is None:
            return "it has no spot to go to" if me.perception.remembers else ""
        hidden = f", hidden for {duration(memory.waited)}" if memory.waited else ""
        return f"its spot is {position(me, *memory.spot)}{hidden}"


class FindShotNode(SpotNode):
    def __init__(self, speed: float, reach: float) -> None:
        self.speed, self.reach, self.resumes = speed, reach, True

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        seen = me.perception
        if not seen.remembers:
            return finish(me, FAILED, dt)
        if seen.clearance <= self.reach and me.has_clear_shot():
            return finish(me, DONE, dt)
        speed = me.pace(self.speed, True)
        self._review(me, memory, speed)
        if memory.spot is None:
            status = close_in(me, speed, 0.0, dt)
        else:
            status = self._go(me, memory.spot, speed, dt)
            if status == DONE and not memory.aimed:
                memory.aimed = _is_aimed(me)  # It takes one look from here before it is done.
                return RUNNING
        return RUNNING if status == RUNNING else finish(me, status, 0.0)

    def _pick(self, me: Agent, target: Point, speed: float) -> Point | None:
        body, here, step = me.body, (me.body.x, me.body.y), places.stride(me.body)
        sight = me.perception.sight.squared
        farthest = 0.9 * (min(self.reach, sqrt(sight)) if sight > 0.0 else self.reach)
        spots = places.spots_around(body, target, (farthest, 0.7 * farthest, 0.4 * farthest))
        spots += [here, *places.spots_around(body, here, (step, 2.0 * step, 3.0 * step))]
        mask = me.crowd.stops_shots | mask_of(Layer.OPAQUE)
        good = [
            spot
            for spot in _unclaimed(me, spots)
            if places.apart(spot, target) <= farthest + body.space.speck
            and places.is_wholly(body, target, me.perception.z, spot, mask, seen=True)
        ]
        # Other things being equal, a shooter keeps its distance.
        priced = [(-0.5 * places.apart(spot, target), spot) for spot in good]
        return places.best_reachable(me, priced, INFINITY)


class TakeCoverNode(SpotNode):
    definition: TakeCover

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        speed = me.pace(speed_of(self.definition), True)
        if me.perception.remembers:
            self._review(me, memory, speed)
            if memory.target is None:
                return RUNNING  # It has yet to have its turn to pick a spot.
        if memory.spot is None:
            return finish(me, FAILED, dt)
        status = self._go(me, memory.spot, speed, dt)
        if status == FAILED:
            return finish(me, FAILED, 0.0)
        if status == DONE:
            memory.waited += me.body.spare
            if memory.waited >= self.definition.seconds - INSTANT:
                return finish(me, DONE, max(memory.waited - self.definition.seconds, 0.0))
        return RUNNING

    def _pick(self, me: Agent, target: Point, speed: float) -> Point | None:
        body, here = me.body, (me.body.x, me.body.y)
        radius = self.definition.radius or _COVER_SECONDS * speed
        rings = [share * radius for share in (0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0)]
        spots = _unclaimed(me, [here, *places.spots_around(body, here, rings)])
        span = places.apart(here, target)
        priced = [
            (max(span - places.apart(spot, target), 0.0), spot)  # It would rather not go nearer.
            for spot in spots
            if places.is_wholly(
                body, target, me.perception.z, spot, me.crowd.stops_shots, seen=False
            )
        ]
        return places.best_reachable(me, priced, 1.5 * radius)


def _is_aimed(me: Agent) -> bool:
    body = me.body
    dx, dy = me.perception.x - body.x, me.perception.y - body.y
    ahead = dx * body.facing_x + dy * body.facing_y
    return ahead >= 0.999 * sqrt(dx * dx + dy * dy) or body.turning.rate == 0.0


def _unclaimed(me: Agent, spots: list[Point]) -> list[Point]:
    """Those that no other member of its squad stands at or is going to."""
    taken, room = places.claimed(me), places.stride(me.body)
    if me.squad is not None:
        members = me.membership.roster().members
        taken += [(each.x, each.y) for number, each in members.items() if number != me.id]
    return [spot for spot in spots if all(places.apart(spot, other) >= room for other in taken)]


declare_memory(
    SpotMemory,
    "post",
    {
        "spot": point("spot"),
        "target_at": point("target"),
        "chosen_at": "chosen_at",
        "waited": "waited",
        "aimed": "aimed",
    },
)
