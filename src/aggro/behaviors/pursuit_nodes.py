"""The nodes that run the behaviors in ``pursuit``."""

from __future__ import annotations

from typing import Any

from aggro.base.flags import FAINT
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.status import DONE, FAILED, INSTANT, RUNNING
from aggro.base.trig import cos, sin
from aggro.behaviors.duty_nodes import Pause, Pausing
from aggro.behaviors.hunt import Hunt, plan_hunt
from aggro.behaviors.places import claim
from aggro.behaviors.turns import waits_turn
from aggro.brain.agent import Agent
from aggro.brain.node import Node, declare_memory, finish
from aggro.state.facts import (
    Nested,
    blank,
)

_FLEE_RETHINK_SECONDS = 0.25
_SEARCH_DEGREES = 150.0
_SEARCH_PERIOD = 4.0
_GLANCE_DEGREES, _GLANCE_SECONDS = 70.0, 1.4
_STUCK_SECONDS = 1.0
# What `flags` means in these nodes' memories.
_STANDING, _CLOSING, _BACKING, _GLANCING = 0, 1, 2, 3


def close_in(me: Agent, speed: float, gap: float, dt: float) -> int:
    """Go toward the target until the bodies are ``gap`` apart, or to where it was last seen."""
    body, seen = me.body, me.perception
    within = body.half_w  # Others may want the same spot.
    if seen.sees:
        left = seen.clearance - gap
        if left <= 0.0:  # With any slack, it could stop where a condition says that it is short.
            body.face(seen.x - body.x, seen.y - body.y, dt)
            body.spare = dt
            return DONE
        dx, dy = seen.x - body.x, seen.y - body.y
        # Aim a little inside: a gap that closes slantwise would otherwise never quite close.
        inside = 0.05 * (gap + body.half_w)
        if left <= body.space.skin and body.owned:
            inside = 2.0 * body.space.speck  # Only rounding has left it short.
        within = sqrt(dx * dx + dy * dy) - left - inside
        if within < 0.0:
            within = 0.0
    status = me.navigator.go_to(seen.x, seen.y, body.z, speed, dt, within)
    if status != RUNNING:
        body.face(seen.x - body.x, seen.y - body.y, body.spare)
    return status


def back_away(me: Agent, plan: Pause, speed: float, dt: float) -> None:
    """Run whichever way leads farthest from the target. ``plan`` holds the way for a moment."""
    body, seen = me.body, me.perception
    if plan.seconds == 0.0 or plan.spend(dt) >= 0.0:
        plan.begin(me, _FLEE_RETHINK_SECONDS)
        dx, dy = body.x - seen.x, body.y - seen.y
        distance = sqrt(dx * dx + dy * dy)
        away_x, away_y = (dx / distance, dy / distance) if distance > 0.0 else (plan.x, plan.y)
        stride = max(speed * 0.75, 2.0 * body.half_w)
        best = -1.0
        for turn in range(16):
            angle = 22.5 * ((turn + 1) // 2) * (1.0 if turn & 1 else -1.0)
            x = away_x * cos(angle) - away_y * sin(angle)
            y = away_x * sin(angle) + away_y * cos(angle)
            run = stride * body.space.sweep(
                body.x, body.y, body.half_w, body.half_h, x * stride, y * stride, body.mask
            )
            score = (dx + x * run) * (dx + x * run) + (dy + y * run) * (dy + y * run)
            if score > best * 1.0001:
                best = score
                plan.x, plan.y = (x, y) if run > 0.1 * stride else (0.0, 0.0)
            if run == stride and turn == 0:
                break
    if plan.x != 0.0 or plan.y != 0.0:
        me.navigator.move(plan.x, plan.y, speed, dt)
    else:
        body.face(seen.x - body.x, seen.y - body.y, dt)  # Cornered.


class Chasing(Node):
    __slots__ = ("speed", "within")

    def __init__(self, speed: float, within: float) -> None:
        self.speed, self.within, self.resumes = speed, within, True

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        if not me.perception.remembers:
            return finish(me, FAILED, dt)
        speed = me.pace(self.speed, True)
        if (
            me.membership is not None
            and me.perception.sees
            and waits_turn(me, self.within, speed, dt)
        ):
            return RUNNING
        status = close_in(me, speed, self.within, dt)
        return RUNNING if status == RUNNING else finish(me, status, me.body.spare)


class Fleeing(Pausing):
    __slots__ = ("distance", "speed")

    def __init__(self, speed: float, distance: float) -> None:
        self.speed, self.distance, self.resumes = speed, distance, True

    def enter(self, me: Agent, memory: Any) -> None:
        memory.seconds = 0.0

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        if not me.perception.remembers or _known_distance(me) >= self.distance:
            return finish(me, DONE, dt)
        back_away(me, memory, me.pace(self.speed, True), dt)
        return RUNNING


class KeepingDistance(Pausing):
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
            back_away(me, plan, speed, time)
            if time < dt:
                plan.flags = _STANDING
        elif distance > self.most + body.space.speck or plan.flags == _CLOSING:
            arrived = me.navigator.go_to(seen.x, seen.y, body.z, speed, dt, middle) != RUNNING
            plan.flags = _STANDING if arrived else _CLOSING
        else:
            plan.flags, plan.seconds = _STANDING, 0.0
            body.face(seen.x - body.x, seen.y - body.y, dt)
        return RUNNING


def _known_distance(me: Agent) -> float:
    dx, dy = me.perception.x - me.body.x, me.perception.y - me.body.y
    return sqrt(dx * dx + dy * dy)


class Trail(Pause):
    """A search's memory. While it walks, ``x`` and ``y`` are its goal."""

    __slots__ = ("hunt", "speed")

    def __init__(self) -> None:
        super().__init__()
        self.hunt: Any = None  # Where it goes next, if it is to go anywhere.
        self.speed = 0.0


class Searching(Node):
    __slots__ = ("follows_clue", "places", "radius", "seconds", "speed")

    def __init__(
        self, speed: float, seconds: float, follows_clue: bool, places: int, radius: float
    ) -> None:
        super().__init__()
        self.speed, self.seconds, self.follows_clue = speed, seconds, follows_clue
        self.places, self.radius = places, radius

    def new_memory(self) -> Any:
        return Trail()

    def enter(self, me: Agent, memory: Any) -> None:
        trail = memory
        trail.flags, trail.x, trail.y = _CLOSING, me.body.x, me.body.y
        if self.follows_clue and me.perception.clue is not None:
            trail.x, trail.y = me.perception.clue.x, me.perception.clue.y
        elif me.perception.unseen < INFINITY and not self.follows_clue:
            trail.x, trail.y = me.perception.x, me.perception.y
        trail.speed, trail.hunt = -1.0, None
        me.navigator.stop()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        trail = memory
        if trail.speed < 0.0:
            self._set_out(me, trail)
        if trail.flags == _CLOSING:
            dt = self._walk(me, trail, dt)
            if dt < 0.0:
                return RUNNING
            self._arrive(me, trail)
        spare = trail.spend(dt)
        if spare < 0.0:
            degrees, period = _SEARCH_DEGREES, _SEARCH_PERIOD
            if trail.flags == _GLANCING:
                degrees, period = _GLANCE_DEGREES, _GLANCE_SECONDS
            trail.look_around(me, degrees, period, dt)
            return RUNNING
        if trail.flags == _STANDING:
            return finish(me, DONE, spare)
        trail.flags, trail.elapsed = _CLOSING, 0.0
        trail.x, trail.y = trail.hunt.spots[-1]
        me.navigator.stop()
        return self.update(me, trail, spare) if spare > INSTANT else RUNNING

    def _set_out(self, me: Agent, trail: Trail) -> None:
        trail.speed = me.pace(self.speed, self.follows_clue and not me.perception.flags & FAINT)
        if self.places > 0 or me.membership is not None:
            start = (trail.x, trail.y)
            trail.hunt = plan_hunt(
                me, start, self.places, self.radius, trail.speed, self.follows_clue
            )

    def _walk(self, me: Agent, trail: Trail, dt: float) -> float:
        """Returns the time left on getting there, or -1 before that."""
        body = me.body
        if trail.speed == 0.0:
            dx, dy = trail.x - body.x, trail.y - body.y
            body.face(dx, dy, dt)
            return dt if body.is_facing(dx, dy) else -1.0
        if trail.hunt is not None and body.stalled > _STUCK_SECONDS:
            return dt  # The game has put something in its way.
        within = 2.0 * body.half_w
        if trail.hunt is not None and trail.hunt.spots:
            within = max(0.5 * body.half_w, body.elbow_room)  # It has this spot to itself.
            trail.elapsed += dt
            if trail.elapsed * trail.speed > trail.hunt.longest_walk():
                return dt  # Something is holding it up, and no one spot is worth waiting for.
        status = me.navigator.go_to(trail.x, trail.y, body.z, trail.speed, dt, within)
        return -1.0 if status == RUNNING else body.spare

    def _arrive(self, me: Agent, trail: Trail) -> None:
        if trail.hunt is None or trail.hunt.next_spot(me) is None:
            trail.flags = _STANDING
            trail.begin(me, self.seconds)
        else:
            # The trail is warm at the first stop, so it doesn't linger there.
            first = len(trail.hunt.spots) == 1
            trail.flags = _GLANCING
            trail.begin(me, 0.0 if first else min(self.seconds, _GLANCE_SECONDS))

    def exit(self, me: Agent, memory: Any) -> None:
        trail = memory
        if trail.hunt is not None:
            trail.hunt = None
            claim(me, [])


class Dashing(Pausing):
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
        me.navigator.move(pause.x, pause.y, self.speed, time)
        if body.blocked and time > INSTANT:
            return finish(me, FAILED, 0.0)
        return RUNNING if spare < 0.0 else finish(me, DONE, spare)


declare_memory(Trail, "search", {"speed": "speed", "hunt": Nested("hunt", blank(Hunt))})
