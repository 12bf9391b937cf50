"""``Chase`` and ``Dash``: going at the target, by what the enemy has sensed of it."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.flags import DOUBTS
from aggro.base.numeric import sqrt
from aggro.base.status import DONE, FAILED, INSTANT, RUNNING
from aggro.behaviors.attack_turns import waits_turn
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.behaviors.wait import PauseNode
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, finish
from aggro.brain.words import number, position

NO_TARGET = "it has no target in sight"
# A world may take several steps while the game moves its player once.
_SLOW_FRAME = 1 / 30
_OVERLAP = 0.15  # A share of the distance at which the two touch.
_SOLID_SECONDS = 0.1
_WAKEFUL_SECONDS = 0.75
_DOUBT_SECONDS = 0.5  # How often one with no way to its target considers the others.


@dataclass(frozen=True)
class Chase(BuiltIn):
    """Go after the target, or to where it was last seen.

    It is done on getting there, and fails with no target in mind or no way to it.
    """

    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""
    _: KW_ONLY
    within: float = 0.0
    """The gap between the two bodies at which it stops, in the level's units. At 0 they overlap."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, within=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return ChaseNode(speed_of(self), self.within)


class ChaseNode(Node):
    __slots__ = ("speed", "within")

    def __init__(self, speed: float, within: float) -> None:
        self.speed, self.within, self.resumes = speed, within, True

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        if not me.perception.remembers:
            return finish(me, FAILED, dt)
        speed, seen = me.pace(self.speed, True), me.perception
        if me.membership is not None and seen.sees and waits_turn(me, self.within, speed, dt):
            return RUNNING
        status = close_in(me, speed, self.within or -_overlap(me), dt)
        return RUNNING if status == RUNNING else finish(me, status, me.body.spare)

    def coast(self, me: Agent, memory: Any) -> float:
        body, seen, speed = me.body, me.perception, me.pace(self.speed, True)
        # It thinks for the last stretch, by the end of which it knows its target's velocity.
        margin = seen.clearance - self.within - _WAKEFUL_SECONDS * speed
        if not (seen.sees and speed > 0.0 and margin > 0.0):
            return 0.0
        margin = min(margin, me.navigator.coast_to(seen.x, seen.y, speed, 0.0))
        body.coast_homes = body.coast_x == seen.x and body.coast_y == seen.y
        return margin

    def in_words(self, me: Agent, memory: Any) -> str:
        seen = me.perception
        if seen.remembers and not seen.sees:
            return f"to where the target was, {position(me, seen.x, seen.y, seen.z)}"
        return gap_in_words(me, self.within)


def _overlap(me: Agent) -> float:
    """How far into its target it goes, so that the game's own test for a collision is true."""
    body, seen = me.body, me.perception
    if body.stalled > _SOLID_SECONDS:
        return 0.0  # The game's physics keeps the two apart.
    return _OVERLAP * (min(body.half_w, body.half_h) + min(seen.half_w, seen.half_h))


def close_in(me: Agent, speed: float, gap: float, dt: float) -> int:
    """Go toward the target until the bodies are ``gap`` apart, or to where it was last seen.

    A negative gap is an overlap.
    """
    body, seen = me.body, me.perception
    seen.wanted_gap = gap
    within = body.half_w  # Others may want the same spot.
    if seen.sees:
        left = coming_gap(me) - gap
        if left <= 0.0:  # With any slack, it could stop where a condition says that it is short.
            body.face(seen.x - body.x, seen.y - body.y, dt)
            body.spare = dt
            return DONE
        dx, dy = seen.x - body.x, seen.y - body.y
        # Aim a little inside: a gap that closes slantwise would otherwise never quite close.
        inside = 0.05 * (max(gap, 0.0) + body.half_w)
        if left <= body.space.skin and body.owned:
            inside = 2.0 * body.space.speck  # Only rounding has left it short.
        within = sqrt(dx * dx + dy * dy) - left - inside
        if within < 0.0:
            within = 0.0
    status = me.navigator.go_to(seen.x, seen.y, body.height_toward(seen), speed, dt, within)
    if status != RUNNING:
        body.face(seen.x - body.x, seen.y - body.y, body.spare)
        if status == FAILED and seen.sees and seen.watched % _DOUBT_SECONDS < me.frame:
            seen.flags |= DOUBTS
    return status


def coming_gap(me: Agent) -> float:
    """The gap to a target that it sees, once that target has taken its next step away.

    Going by the present gap, a chaser would always be one step short of one who walks off. It is
    negative if they overlap.
    """
    body, seen = me.body, me.perception
    away = (seen.x - body.x) * seen.velocity_x + (seen.y - body.y) * seen.velocity_y
    gap = seen.clearance if seen.clearance > 0.0 else min(-body.depth(seen), 0.0)
    if away <= 0.0:
        return gap
    return gap + away / seen.distance * max(me.frame, _SLOW_FRAME)


def gap_in_words(me: Agent, gap: float) -> str:
    """How ``close_in`` is getting on."""
    seen = me.perception
    if not seen.sees:
        return NO_TARGET
    if seen.clearance <= gap + me.body.space.skin:
        return f"within {number(gap)} of its target"
    return f"closing a gap of {number(seen.clearance)} to {number(gap)}"


@dataclass(frozen=True)
class Dash(BuiltIn):
    """Charge straight at where the target is now, or else straight ahead.

    A stun, or a wall at any slant, ends it as a failure. ``me.blocked`` tells if it was a wall.
    """

    speed: float
    """Units a second."""
    seconds: float
    """How long it lasts."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=checks.not_negative, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return DashNode(self.speed, self.seconds)


class DashNode(PauseNode):
    __slots__ = ("seconds", "speed")

    def __init__(self, speed: float, seconds: float) -> None:
        super().__init__()
        self.speed, self.seconds = speed, seconds

    def enter(self, me: Agent, memory: Any) -> None:
        pause, body, seen = memory, me.body, me.perception
        if seen.remembers:
            body.set_facing(seen.x - body.x, seen.y - body.y)
        pause.begin(me, self.seconds)
        pause.flags = me.interruptions

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pause, body = memory, me.body
        if pause.flags != me.interruptions:
            return finish(me, FAILED, dt)
        if pause.elapsed == 0.0 and me.clock <= dt + INSTANT:
            self.enter(me, pause)  # It was entered on spawning, before it had looked.
        spare = pause.spend(dt)
        time = dt if spare < 0.0 else dt - spare
        me.navigator.charge(pause.x, pause.y, self.speed * me.speed_scale, time)
        if body.blocked and time > INSTANT:
            return finish(me, FAILED, 0.0)
        return RUNNING if spare < 0.0 else finish(me, DONE, spare)

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"{memory.time_left()} left"
