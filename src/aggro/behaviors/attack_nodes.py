"""The nodes that run the behaviors in ``attacks``."""

from __future__ import annotations

from typing import Any

from aggro.base.events import AttackStarted, Shot
from aggro.base.flags import ATTACKING, STEERED
from aggro.base.numeric import sqrt
from aggro.base.status import DONE, FAILED, INSTANT, RUNNING
from aggro.base.tuples import new_tuple
from aggro.behaviors.pursuit_nodes import close_in
from aggro.behaviors.turns import waits_turn
from aggro.brain.agent import Agent
from aggro.brain.node import Node, finish
from aggro.combat.aim import intercept_time
from aggro.combat.swing import Swing, Weapon
from aggro.space.layers import Layer

_WALL = int(Layer.WALL)


class Attacking(Node):
    """Its memory is a ``Swing``, whose cooldown is kept."""

    __slots__ = ("needs_room", "speed", "weapon")

    def __init__(self, weapon: Weapon, speed: float) -> None:
        self.weapon, self.speed, self.resumes = weapon, speed, True
        self.needs_room = False  # Whether a wall between the two bodies stops the blow.

    def new_memory(self) -> Any:
        return Swing()

    def is_available(self, me: Agent, memory: Any) -> bool:
        if me.flags & STEERED:
            return bool(me.perception.clearance <= self.weapon.reach + me.body.space.skin)
        return me.perception.sees

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        swing, body, seen, weapon = memory, me.body, me.perception, self.weapon
        now = me.clock
        if swing.blow == 0:
            if not seen.sees:
                return finish(me, FAILED, dt)
            if me.membership is not None and waits_turn(me, weapon.reach, self._speed(me), dt):
                return RUNNING
            if seen.clearance > weapon.reach + body.space.skin:
                if not me.flags & STEERED:
                    close_in(me, self._speed(me), weapon.reach, dt)
                return RUNNING
            if self.needs_room and _is_walled_off(me):
                me.navigator.go_to(seen.x, seen.y, body.z, self._speed(me), dt, 0.0)
                return RUNNING
            body.face(seen.x - body.x, seen.y - body.y, dt)
            if now < swing.ready_at - INSTANT or not self._can_start(me):
                return RUNNING
            self._start(me, swing, max(swing.ready_at, now - dt))
        elif seen.sees:
            body.face(seen.x - body.x, seen.y - body.y, dt)
        if now < swing.due - INSTANT and not weapon.animated:
            return RUNNING
        return self._follow_through(me, swing, dt)

    def _speed(self, me: Agent) -> float:
        return self.speed if self.speed >= 0.0 else max(me.chase_speed, 0.0)

    def _follow_through(self, me: Agent, swing: Swing, dt: float) -> int:
        weapon, now = self.weapon, me.clock
        while True:
            if swing.lands(weapon, now):
                if weapon.animated and not swing.signaled:
                    self._complain(me, "hit")
                self.land(me)
            if not swing.ends(weapon, now):
                return RUNNING
            if weapon.animated and swing.signaled and not swing.ended:
                self._complain(me, "done")
            if swing.blow >= weapon.combo or not self._can_start(me):
                return finish(me, DONE, max(0.0, min(now - swing.due, dt)))
            self._start(me, swing, swing.due)

    def _can_start(self, me: Agent) -> bool:
        body, seen = me.body, me.perception
        if not seen.sees:
            return False
        return body.is_facing(seen.x - body.x, seen.y - body.y) and self.weapon.reaches(body, seen)

    def _start(self, me: Agent, swing: Swing, moment: float) -> None:
        swing.start(self.weapon, moment)
        me.swing = swing
        me.flags |= ATTACKING
        if me.membership is not None:
            me.membership.swung = True
        me.emit(
            new_tuple(
                AttackStarted, (me.actor, me.perception.thing, swing.blow, self.weapon.windup)
            )
        )

    def _complain(self, me: Agent, signal: str) -> None:
        me.crowd.warn_once(
            f"signal {signal}",
            f'An attack with timing="animation" got no enemy.signal("{signal}") within '
            f"{self.weapon.timeout:g} s, and went on without it. Send it from the animation.",
        )

    def land(self, me: Agent) -> None:
        """Deliver the blow."""

    def exit(self, me: Agent, memory: Any) -> None:
        swing = memory
        swing.cancel()
        if me.swing is swing:
            me.interrupt()


def _is_walled_off(me: Agent) -> bool:
    """Whether a wall that stops its body, but not its sight, lies between it and its target."""
    body, seen = me.body, me.perception
    unchecked = body.mask & _WALL & ~seen.sight.always_blocked_by
    if unchecked == 0:
        return False
    dx, dy = seen.x - body.x, seen.y - body.y
    span = sqrt(dx * dx + dy * dy)
    probe = body.space
    return span > 0.0 and probe.ray(body.x, body.y, dx / span, dy / span, span, unchecked) < span


class Striking(Attacking):
    __slots__ = ("knockback", "stun")

    def __init__(self, weapon: Weapon, speed: float, knockback: float, stun: float) -> None:
        super().__init__(weapon, speed)
        self.knockback, self.stun, self.needs_room = knockback, stun, True

    def land(self, me: Agent) -> None:
        seen = me.perception
        if seen.sees and self.weapon.reaches(me.body, seen) and not _is_walled_off(me):
            me.strike(seen.thing, seen, self.weapon.power(me.vitals), self.knockback, self.stun)


class Shooting(Attacking):
    __slots__ = ("bullet", "bullet_speed", "lead")

    def __init__(
        self, weapon: Weapon, speed: float, bullet_speed: float, lead: bool, bullet: Any
    ) -> None:
        super().__init__(weapon, speed)
        self.bullet_speed, self.lead, self.bullet = bullet_speed, lead, bullet

    def land(self, me: Agent) -> None:
        body, seen, speed = me.body, me.perception, self.bullet_speed
        x, y, z = seen.x - body.x, seen.y - body.y, seen.z - body.z
        if self.lead and seen.sees:
            time = intercept_time(x, y, z, seen.velocity_x, seen.velocity_y, seen.velocity_z, speed)
            x, y, z = (
                x + seen.velocity_x * time,
                y + seen.velocity_y * time,
                z + seen.velocity_z * time,
            )
        length = sqrt(x * x + y * y + z * z)
        if length == 0.0 or body.turning.rate == 0.0:
            x, y, z, length = body.facing_x, body.facing_y, 0.0, 1.0
        scale = speed / length
        velocity = me.axes.vec(x * scale, y * scale, z * scale, body.spatial)
        power = self.weapon.power(me.vitals)
        me.emit(Shot(body.vec(me.axes), velocity, me.actor, power, me.team, self.bullet))
