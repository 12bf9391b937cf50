"""``Flank``: going round a target, to come at it from the side."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import Any

from aggro.base import checks
from aggro.base.polygon import Point
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.base.trig import atan2, cos, sin
from aggro.behaviors import places
from aggro.behaviors.chase import NO_TARGET
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.agent import Agent, agent_of
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.brain.words import number
from aggro.combat.fighter import fighter_of

_CHORD_DEGREES = 35.0  # It goes round by chords this long, and so never through the target.
_USUAL_WIDTHS = 2.5
_LARGEST_PACK = 16
_PATIENCE = 3.0  # It gives up after this many times what the way round should have taken.


@dataclass(frozen=True, kw_only=True)
class Flank(BuiltIn):
    """Go round the target at a distance, until it is ``degrees`` off the target's front.

    The front is the way that the target faced, or else was moving, when this began. For a sprite
    that stood still it is toward the enemy. Several that flank together take different sides. It
    fails with no target in mind, or no room on either side.

    >>> WOLF = EnemyType(speed=140, radius=10, brain=Repeat(Sequence(Flank(), Melee(12))))
    """

    degrees: float = 110.0
    """How far round it goes, up to 180 for right behind. A walker always goes behind."""
    distance: float | None = None
    """The gap that it keeps, in the level's units: two and a half of its widths if not given."""
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, degrees=checks.arc, distance=maybe_amount, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return FlankNode()


class FlankMemory(Memory):
    __slots__ = ("front", "left", "side")

    def __init__(self) -> None:
        self.front = 0.0  # The direction of the target's front, in degrees.
        self.side = 0.0  # The way round that it has picked, or 0 before it has.
        self.left = 0.0  # How much farther it will walk before it gives up.


class FlankNode(Node):
    definition: Flank

    def new_memory(self) -> FlankMemory:
        return FlankMemory()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return me.perception.remembers

    def enter(self, me: Agent, memory: Any) -> None:
        memory.side = 0.0
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        body, seen = me.body, me.perception
        if not seen.remembers or not (memory.side or self._set_out(me, memory)):
            return finish(me, FAILED, dt)
        speed, left = me.pace(speed_of(self.definition), True), self._degrees_left(me, memory)
        memory.left -= speed * dt
        if left <= 1.0 and not body.on_floors:
            return finish(me, DONE, dt)
        swing = left if body.on_floors else min(left + 10.0, _CHORD_DEGREES)
        x, y = self._spot(me, _bearing(me) + memory.side * swing)
        facing = body.facing_x, body.facing_y
        z = body.height_toward(seen)
        status = me.navigator.go_to(x, y, z, speed, dt, body.half_w * body.on_floors)
        if seen.sees and not body.turning.steers:  # It sidesteps, so as not to lose sight.
            body.facing_x, body.facing_y = facing
            body.face(seen.x - body.x, seen.y - body.y, dt)
        if status == FAILED or memory.left <= 0.0:
            return finish(me, FAILED, 0.0)
        return finish(me, DONE, 0.0) if status == DONE and body.on_floors else RUNNING

    def _set_out(self, me: Agent, memory: FlankMemory) -> bool:
        """Fix the target's front, and pick a side. Returns False if neither has room."""
        body, seen = me.body, me.perception
        memory.front = _front(me)
        off = _turn(memory.front, _bearing(me))
        near = (
            1.0 if off > (_middle_of_pack(me, memory.front) if abs(off) < 45.0 else 0.0) else -1.0
        )
        for side in (near, -near):
            spot = self._spot(me, memory.front + side * self._degrees(me))
            if body.on_floors or places.fits(body, spot):
                apart = places.apart((body.x, body.y), (seen.x, seen.y))
                memory.side, memory.left = side, _PATIENCE * (apart + 3.0 * self._radius(me))
                return True
        return False

    def _degrees(self, me: Agent) -> float:
        return 180.0 if me.body.on_floors else min(self.definition.degrees, 180.0)

    def _degrees_left(self, me: Agent, memory: FlankMemory) -> float:
        """How far it has yet to go round. Any place farther behind than its goal will do."""
        off = memory.side * _turn(memory.front, _bearing(me))
        if me.body.on_floors:
            return 180.0 - off
        return self._degrees(me) - (off if off > -self._degrees(me) + 1.0 else off + 360.0)

    def _radius(self, me: Agent) -> float:
        body, seen, gap = me.body, me.perception, self.definition.distance
        width = 2.0 * body.half_w or body.space.tile
        return (_USUAL_WIDTHS * width if gap is None else gap) + body.half_w + seen.half_w

    def _spot(self, me: Agent, degrees: float) -> Point:
        seen, radius = me.perception, self._radius(me)
        return seen.x + radius * cos(degrees), seen.y + radius * sin(degrees)

    def in_words(self, me: Agent, memory: Any) -> str:
        if not (me.perception.remembers and memory.side):
            return "" if me.perception.remembers else NO_TARGET
        return f"{number(round(max(self._degrees_left(me, memory), 0.0)))} degrees more to go round"

    def obstacle(self, me: Agent, memory: Any) -> str:
        return "it found no way round" if me.perception.remembers else NO_TARGET


def _bearing(me: Agent, watcher: Agent | None = None) -> float:
    """The direction to it from its target, or from another's, in degrees."""
    seen = (watcher or me).perception
    return atan2(me.body.y - seen.y, me.body.x - seen.x)


def _middle_of_pack(me: Agent, front: float) -> float:
    """The bearing that parts its own kind in two, so that each half takes a side and none cross."""
    near, others = me.body.gap(me.perception), map(agent_of, me.crowd.enemies())
    pack = (it for it in others if it.kind is me.kind and it.body.gap(me.body) < near)
    offs = sorted(_turn(front, _bearing(it, me)) for it in islice(pack, _LARGEST_PACK))
    half = len(offs) // 2
    return (offs[half - 1] + offs[half]) / 2.0 if half else 0.0


def _front(me: Agent) -> float:
    body, seen = me.body, me.perception
    x, y = seen.velocity_x, seen.velocity_y
    if seen.lasting and seen.sees:
        x, y = fighter_of(seen.thing).body.facing_x, fighter_of(seen.thing).body.facing_y
    elif abs(x) + abs(y) < body.half_w + body.space.speck:
        x, y = body.x - seen.x, body.y - seen.y
    return atan2(0.0 if body.on_floors else y, x)


def _turn(start: float, end: float) -> float:
    """The turn from one direction to another, from -180 to 180 degrees."""
    return (end - start + 180.0) % 360.0 - 180.0


declare_memory(FlankMemory, "flank", {"front": "front", "side": "side", "left": "left"})
