"""``Flee`` and ``KeepDistance``: keeping away from the target."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.numeric import sqrt
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.base.trig import cos, sin
from aggro.behaviors.chase import NO_TARGET
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.behaviors.wait import PauseMemory, PauseNode
from aggro.bodies.body import Body
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, finish
from aggro.brain.words import number, position

_FLEE_RETHINK_SECONDS = 0.25
_LOOK_AHEAD_SECONDS = 2.0  # With a wall nearer than this ahead, it looks for a better way.
# What `flags` holds in the memory of a KeepDistance.
_STANDING, _CLOSING, _BACKING = 0, 1, 2


@dataclass(frozen=True)
class Flee(BuiltIn):
    """Run from the target, round walls. It is done at ``distance``, or on forgetting the target."""

    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""
    _: KW_ONLY
    distance: float | None = None
    """How far from the target is far enough, in the level's units."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, distance=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return FleeNode(speed_of(self), self.distance or checks.LARGEST)


class FleeNode(PauseNode):
    __slots__ = ("distance", "speed")

    def __init__(self, speed: float, distance: float) -> None:
        self.speed, self.distance, self.resumes = speed, distance, True

    def enter(self, me: Agent, memory: Any) -> None:
        memory.seconds = 0.0

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        if not me.perception.remembers or _known_distance(me) >= self.distance:
            return finish(me, DONE, dt)
        back_away(me, memory, self.distance, me.pace(self.speed, True), dt)
        return RUNNING

    def in_words(self, me: Agent, memory: Any) -> str:
        seen = me.perception
        return f"away from {position(me, seen.x, seen.y, seen.z)}" if seen.remembers else NO_TARGET


@dataclass(frozen=True)
class KeepDistance(BuiltIn):
    """Stay between ``near`` and ``far`` from the target, center to center, and face it."""

    near: float
    """The least distance, in the level's units."""
    far: float
    """The greatest distance, in the level's units."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, near=checks.not_negative, far=checks.not_negative, speed=maybe_amount)
        if self.far < self.near:
            raise AggroError(f"KeepDistance's far, {self.far:g}, is less than near, {self.near:g}.")

    def _lower(self, scope: Scope) -> Node:
        return KeepDistanceNode(speed_of(self), self.near, self.far)


class KeepDistanceNode(PauseNode):
    __slots__ = ("least", "most", "speed")

    def __init__(self, speed: float, least: float, most: float) -> None:
        self.speed, self.least, self.most, self.resumes = speed, least, most, True

    def enter(self, me: Agent, memory: Any) -> None:
        memory.seconds, memory.flags = 0.0, _STANDING

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        plan, body, seen = memory, me.body, me.perception
        if not seen.remembers:
            return finish(me, FAILED, dt)
        speed, distance = me.pace(self.speed, True), _known_distance(me)
        # Once it moves it goes to the middle of the band, so that it doesn't dither at an edge.
        middle = (self.least + self.most) / 2.0
        if distance < self.least - body.space.speck or (
            plan.flags == _BACKING and distance < middle
        ):
            plan.flags = _BACKING
            time = min(dt, (middle - distance) / speed) if speed > 0.0 else dt
            back_away(me, plan, middle, speed, time)
            if time < dt:
                plan.flags = _STANDING
        elif distance > self.most + body.space.speck or plan.flags == _CLOSING:
            z = body.height_toward(seen)
            arrived = me.navigator.go_to(seen.x, seen.y, z, speed, dt, middle) != RUNNING
            plan.flags = _STANDING if arrived else _CLOSING
        else:
            plan.flags, plan.seconds = _STANDING, 0.0
            body.face(seen.x - body.x, seen.y - body.y, dt)
        return RUNNING

    def in_words(self, me: Agent, memory: Any) -> str:
        band = f"staying from {number(self.least)} to {number(self.most)} away"
        return band if me.perception.remembers else NO_TARGET


def back_away(me: Agent, plan: PauseMemory, far_enough: float, speed: float, dt: float) -> None:
    """Run whichever way leads farthest from the target. ``plan`` holds the way for a moment."""
    body, seen = me.body, me.perception
    is_new = plan.seconds == 0.0
    if is_new or plan.spend(dt) >= 0.0:
        _pick_way(me, plan, far_enough, speed, is_new)
    if plan.x != 0.0 or plan.y != 0.0:
        me.navigator.move(plan.x, plan.y, speed, dt)
    else:
        body.face(seen.x - body.x, seen.y - body.y, dt)  # Cornered.


def _pick_way(me: Agent, plan: PauseMemory, far_enough: float, speed: float, is_new: bool) -> None:
    """Go straight away if that is open, or else to a refuge, or else as far as the walls allow."""
    body, seen, distance = me.body, me.perception, _known_distance(me)
    x, y = body.facing_x, body.facing_y
    if distance > 0.0:
        x, y = (body.x - seen.x) / distance, (body.y - seen.y) / distance
    # One that is on its way round to a door mustn't be drawn back into the dead end.
    goes_straight = is_new or plan.x * x + plan.y * y > 0.95
    plan.begin(me, _FLEE_RETHINK_SECONDS)
    plan.x, plan.y = x, y
    ahead = min(far_enough - distance, _LOOK_AHEAD_SECONDS * speed)
    if goes_straight and _run(body, x, y, ahead) == ahead:
        return
    if not me.navigator.has_time():
        plan.seconds = 0.0  # It runs straight away for now, and thinks again in its next tick.
        return
    corner = me.navigator.way_to_flee(seen.x, seen.y, far_enough)
    if corner is None or speed == 0.0:
        _pick_best_stride(me, plan, max(speed * 0.75, 2.0 * body.half_w))
        return
    x, y = corner[0] - body.x, corner[1] - body.y
    length = max(sqrt(x * x + y * y), body.space.speck)
    plan.x, plan.y, plan.seconds = x / length, y / length, min(length / speed, 2.0 * plan.seconds)


def _pick_best_stride(me: Agent, plan: PauseMemory, stride: float) -> None:
    """Try 16 directions, starting from the plan's."""
    body, away_x, away_y, best = me.body, plan.x, plan.y, -1.0
    dx, dy = body.x - me.perception.x, body.y - me.perception.y
    for turn in range(16):
        angle = 22.5 * ((turn + 1) // 2) * (1.0 if turn & 1 else -1.0)
        x = away_x * cos(angle) - away_y * sin(angle)
        y = away_x * sin(angle) + away_y * cos(angle)
        run = _run(body, x, y, stride)
        score = (dx + x * run) * (dx + x * run) + (dy + y * run) * (dy + y * run)
        if score > best * 1.0001:
            best = score
            plan.x, plan.y = (x, y) if run > 0.1 * stride else (0.0, 0.0)
        if run == stride and turn == 0:
            break


def _run(body: Body, x: float, y: float, most: float) -> float:
    """How far it can go along a unit vector."""
    return most * body.free_share(x * most, y * most)


def _known_distance(me: Agent) -> float:
    dx, dy = me.perception.x - me.body.x, me.perception.y - me.body.y
    return sqrt(dx * dx + dy * dy)
