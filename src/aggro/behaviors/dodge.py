"""``Dodge``: getting out of the way of bullets."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from aggro.base import checks
from aggro.base.numeric import sqrt
from aggro.base.status import FAILED, INSTANT, RUNNING
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.bodies.body import Body
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.brain.words import duration
from aggro.combat.bullets.bullets import flight_of
from aggro.combat.bullets.flight import Flight
from aggro.level.level import bullets_on
from aggro.state.facts import slots

_MARGIN = 0.25  # It clears a bullet by this share of the least that would do.
_SPARE_SECONDS = 0.15  # It sets off this much sooner than it must.


@dataclass(frozen=True, kw_only=True)
class Dodge(BuiltIn):
    """Sidestep another team's bullet that is about to hit it. A walker jumps a level shot.

    It fails whenever there is nothing to dodge, so put it first in a ``Selector``. It watches the
    ``Bullets`` of its world, or any that the game has made for its level.

    >>> NIMBLE = EnemyType(speed=120, radius=10, brain=Repeat(Selector(Dodge(), Melee(12))))
    """

    reaction: float = 0.2
    """Seconds that a bullet must have flown before it reacts, so a shot from close by hits."""
    cooldown: float = 1.0
    """Seconds from the start of one dodge to the start of the next."""
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, reaction=checks.not_negative, cooldown=checks.not_negative)
        checks.fields(self, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        node = DodgeNode()
        node.resumes = True
        return node


class DodgeMemory(Memory):
    __slots__ = ("left", "passes_in", "ready_at", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.left = 0.0  # The way that it is stepping, and how far it has to go.
        self.passes_in = 0.0  # Seconds until the bullet has gone by.
        self.ready_at = 0.0


class DodgeNode(Node):
    definition: Dodge

    def new_memory(self) -> DodgeMemory:
        return DodgeMemory()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return self._threat(me, memory) is not None

    def enter(self, me: Agent, memory: Any) -> None:
        memory.left = memory.passes_in = 0.0

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        if memory.passes_in <= INSTANT:
            if (threat := self._threat(me, memory)) is None:
                return finish(me, FAILED, dt)
            memory.ready_at = me.clock + self.definition.cooldown
            _plan(me, memory, *threat)
        memory.passes_in -= dt
        body, speed = me.body, me.pace(speed_of(self.definition), True)
        if memory.left > 0.0 and speed > 0.0:
            time, facing = min(dt, memory.left / speed), (body.facing_x, body.facing_y)
            memory.left = 0.0 if time < dt else memory.left - speed * time
            body.facing_x, body.facing_y = (memory.x, memory.y) if not body.on_floors else facing
            me.navigator.move(memory.x, memory.y, speed, time)
            body.facing_x, body.facing_y = facing  # It keeps its eyes on whoever is shooting.
        return RUNNING

    def _threat(self, me: Agent, memory: DodgeMemory) -> tuple[Flight, float, int] | None:
        """The bullet to dodge now: its flight, the seconds until it is level, and its row."""
        body, speed = me.body, me.pace(speed_of(self.definition), True)
        if me.clock < memory.ready_at - INSTANT or speed == 0.0:
            return None
        found, soonest = None, 2.0 * (body.half_w + body.half_h) / speed + _SPARE_SECONDS
        for flight in _flights(me):
            soonest, row = flight.threat_to(body, me.team, self.definition.reaction, soonest)
            if row >= 0:
                found = flight, soonest, row
        return found

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.passes_in <= INSTANT:
            return self.obstacle(me, memory)
        return f"out of the line of a bullet, which is past in {duration(memory.passes_in)}"

    def obstacle(self, me: Agent, memory: Any) -> str:
        if me.clock < memory.ready_at - INSTANT:
            return f"its cooldown has {duration(memory.ready_at - me.clock)} to run"
        return "no bullet is about to hit it"


def _flights(me: Agent) -> list[Flight]:
    if me.crowd.world is not None:
        return [flight_of(me.crowd.world.bullets)]
    known = [reference() for reference in bullets_on(me.crowd.level)]
    return [flight_of(bullets) for bullets in known if bullets is not None]


def _plan(me: Agent, memory: DodgeMemory, flight: Flight, seconds: float, row: int) -> None:
    """Pick the nearer side of the bullet's line, or the farther if a wall is in the way."""
    body, magazine = me.body, flight.magazine
    x, y = magazine.velocities[2 * row], magazine.velocities[2 * row + 1]
    speed = sqrt(x * x + y * y)
    x, y = -y / speed, x / speed
    dx, dy = body.x - magazine.positions[2 * row], body.y - magazine.positions[2 * row + 1]
    clear = body.half_w * abs(x) + body.half_h * abs(y) + magazine.rounds[row].radius
    offset, clear = dx * x + dy * y, clear * (1.0 + _MARGIN)
    memory.passes_in, memory.left = seconds + 2.0 * clear / speed, 0.0
    if body.on_floors and abs(x) < 0.5:
        me.navigator.on_floors().hop()
        return
    near = 1.0 if offset > 0.0 or (offset == 0.0 and me.id % 2) else -1.0
    for side in (-near, near):
        run = clear - side * offset
        if memory.left == 0.0 or _is_free(body, side * x * run, side * y * run):
            memory.x, memory.y, memory.left = side * x, side * y, run
    if body.on_floors:
        memory.left /= abs(x)  # It can't leave its floor, so it must go farther along it.


def _is_free(body: Body, dx: float, dy: float) -> bool:
    return body.free_share(dx, 0.0 if body.on_floors else dy) == 1.0


declare_memory(
    DodgeMemory,
    "dodge",
    {"way": slots("x", "y"), "left": "left", "passes_in": "passes_in", "ready_at": "ready_at"},
    kept=("ready_at",),
)
