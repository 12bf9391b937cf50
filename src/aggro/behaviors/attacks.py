"""``Melee`` and ``Ranged``. Each gets in reach, waits for its cooldown and swings once."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.events import AttackStarted, Shot
from aggro.base.flags import ATTACKING, STEERED
from aggro.base.numeric import sqrt
from aggro.base.status import DONE, FAILED, INSTANT, RUNNING
from aggro.base.tuples import new_tuple
from aggro.behaviors.attack_turns import waits_turn
from aggro.behaviors.chase import close_in, coming_gap, gap_in_words
from aggro.behaviors.settings import as_name, maybe_amount, speed_of
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, finish
from aggro.brain.words import duration, number
from aggro.combat.aim import intercept_time
from aggro.combat.patterns.pattern import Bullet
from aggro.combat.swing import Swing, Weapon
from aggro.space.layers import Layer, mask_of

_WALL = mask_of(Layer.WALL)


@dataclass(frozen=True)
class Attack(BuiltIn):
    """The settings that all attacks have. Times are in seconds."""

    reach: float
    """The gap between the two bodies, in the level's units."""
    _: KW_ONLY
    cooldown: float = 1.0
    """Seconds from the start of one swing to the start of the next."""
    windup: float | None = None
    """Seconds until the blow lands: 30% of the cooldown, and at most 0.3, if not given."""
    recovery: float | None = None
    """Seconds after the blow lands: 20% of the cooldown, and at most 0.2, if not given."""
    timing: Literal["auto", "animation"] = "auto"
    """With "animation", the game calls ``signal("hit")`` and ``signal("done")``."""
    timeout: float = 2.0
    """Seconds to wait for each of those signals."""
    damage: float | None = None
    """Its strength: the attacker's ``Stats.attack``, or else 1, if not given."""
    speed: float | None = None
    """Units a second, to get in reach: the kind's ``chase_speed``, or else 0, if not given."""
    name: str = ""
    """What its ``AttackStarted``, ``Hit`` and ``Shot`` call it."""

    _TRAITS = Trait.ATTACKS

    def __post_init__(self) -> None:
        checks.fields(self, reach=checks.not_negative, cooldown=checks.not_negative)
        checks.fields(self, windup=maybe_amount, recovery=maybe_amount, timeout=checks.positive)
        checks.fields(self, damage=maybe_amount, speed=maybe_amount)
        checks.fields(self, timing=checks.one_of("auto", "animation"), name=as_name)

    def _weapon(self) -> Weapon:
        return Weapon(self, 1, None, None)


@dataclass(frozen=True, kw_only=True)
class Melee(Attack):
    """A blow. It follows its target during the wind-up, and misses one that outruns it or hides."""

    degrees: float | None = None
    """Limits the blow to a sector in front, this many degrees wide."""
    width: float | None = None
    """Limits the blow to a strip in front, this wide in the level's units."""
    combo: int = 1
    """How many blows follow each other with no cooldown, while the target stays in reach."""
    knockback: float = 0.0
    """How far the victim is thrown, in the level's units."""
    stun: float = 0.0
    """Seconds for which the victim is stunned."""

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, degrees=checks.optional(checks.arc), width=maybe_amount)
        checks.fields(self, combo=checks.count)
        checks.fields(self, knockback=checks.not_negative, stun=checks.not_negative)

    def _weapon(self) -> Weapon:
        return Weapon(self, self.combo, self.degrees, self.width)

    def _lower(self, scope: Scope) -> Node:
        return MeleeNode(self._weapon(), speed_of(self), self.knockback, self.stun)


@dataclass(frozen=True, kw_only=True)
class Ranged(Attack):
    """A shot, which the game finds in ``act.shots``. It moves to get a clear line first."""

    bullet_speed: float | None = None
    """Units a second: twice ``reach`` if not given."""
    lead: bool = False
    """Aim where a moving target will be."""
    bullet: Bullet | None = None
    """The bullet's size and flight. Its strength is the attack's ``damage``."""

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, bullet_speed=checks.optional(checks.positive), lead=checks.flag)
        checks.fields(self, bullet=checks.optional(checks.instance_of(Bullet)))
        if not (self.bullet_speed or self.reach):
            raise AggroError("Ranged with a reach of 0 needs a bullet_speed.")

    def _lower(self, scope: Scope) -> Node:
        bullet_speed = self.bullet_speed or 2.0 * self.reach
        return RangedNode(self._weapon(), speed_of(self), bullet_speed, self.lead, self.bullet)


class AttackNode(Node):
    """Its memory is a ``Swing``, whose cooldown is kept."""

    __slots__ = ("follows", "speed", "weapon")

    def __init__(self, weapon: Weapon, speed: float) -> None:
        self.weapon, self.speed, self.resumes = weapon, speed, True
        self.follows = False  # Whether it goes after its target during the wind-up.

    def new_memory(self) -> Any:
        return Swing()

    def is_available(self, me: Agent, memory: Any) -> bool:
        if me.flags & STEERED:
            return bool(me.perception.clearance <= self.weapon.reach + me.body.space.skin)
        return me.perception.sees

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        swing, body, seen, weapon = memory, me.body, me.perception, self.weapon
        now, seen.wanted_gap = me.clock, weapon.reach
        if swing.blow == 0:
            if not seen.sees:
                return finish(me, FAILED, dt)
            if me.membership is not None and waits_turn(me, weapon.reach, self._speed(me), dt):
                return RUNNING
            if seen.clearance > weapon.reach + body.space.skin:
                if not me.flags & STEERED:
                    close_in(me, self._speed(me), weapon.reach, dt)
                return RUNNING
            if self.is_obstructed(me):
                if not me.flags & STEERED:
                    z = body.height_toward(seen)
                    me.navigator.go_to(seen.x, seen.y, z, self._speed(me), dt, 0.0)
                return RUNNING
            body.face(seen.x - body.x, seen.y - body.y, dt)
            if now < swing.ready_at - INSTANT or not self._can_start(me):
                return RUNNING
            self._start(me, swing, max(swing.ready_at, now - dt))
            if self._must_keep_up(me, swing):
                close_in(me, self._speed(me), weapon.reach, dt)
        elif seen.sees and self._must_keep_up(me, swing):
            close_in(me, self._speed(me), weapon.reach, dt)
        elif seen.sees:
            body.face(seen.x - body.x, seen.y - body.y, dt)
        if now < swing.due - INSTANT and not weapon.animated:
            return RUNNING
        return self._follow_through(me, swing, dt)

    def _speed(self, me: Agent) -> float:
        return me.speed_scale * (self.speed if self.speed >= 0.0 else max(me.chase_speed, 0.0))

    def is_obstructed(self, me: Agent) -> bool:
        """Whether something between it and its target would stop the blow or the shot."""
        return _is_walled_off(me) if self.follows else not me.has_clear_shot()

    def is_ready(self, me: Agent, swing: Swing) -> bool:
        """Whether it could begin as soon as it faced its target."""
        if me.clock < swing.ready_at - INSTANT:
            return False
        in_reach = me.perception.clearance <= self.weapon.reach + me.body.space.skin
        return bool(in_reach) and not self.is_obstructed(me)

    def name(self, memory: Any) -> str:
        kind = Node.name(self, memory)
        return f"{kind} {self.weapon.name!r}" if self.weapon.name else kind

    def _must_keep_up(self, me: Agent, swing: Swing) -> bool:
        """It follows a target while it winds up a blow, so only one that outruns it escapes."""
        if me.flags & STEERED or not (self.follows and swing.is_winding_up()):
            return False
        reach: float = self.weapon.reach
        return coming_gap(me) > reach + me.body.space.skin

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
        if not seen.sees or (body.on_cells and not me.navigator.may_strike()):
            return False
        return body.is_facing(seen.x - body.x, seen.y - body.y) and self.weapon.reaches(body, seen)

    def _start(self, me: Agent, swing: Swing, moment: float) -> None:
        if me.body.on_cells:
            moment = me.navigator.start_of_swing(moment)
        swing.start(self.weapon, moment)
        me.swing = swing
        me.flags |= ATTACKING
        if me.membership is not None:
            me.membership.swung = True
        fields = (me.actor, me.perception.thing, swing.blow, self.weapon.windup, self.weapon.name)
        me.emit(new_tuple(AttackStarted, fields))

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

    def in_words(self, me: Agent, memory: Any) -> str:
        return gap_in_words(me, self.weapon.reach)

    def obstacle(self, me: Agent, memory: Any) -> str:
        return "it failed" if me.perception.sees else "no target in sight"

    def attack_status(self, me: Agent, memory: Any) -> tuple[str, str] | None:
        """This makes the tests of ``update``, in the same order."""
        body, seen, weapon = me.body, me.perception, self.weapon
        if memory.blow:
            return "attacking", _swing_in_words(weapon, memory, duration(memory.due - me.clock))
        if not seen.sees:
            return "no_target", "it sees no target"
        if me.membership is not None and (queued := me.membership.queue_in_words()):
            return "waiting_turn", queued
        if seen.clearance > weapon.reach + body.space.skin:
            gap, reach = number(seen.clearance), number(weapon.reach)
            return "out_of_reach", f"the gap is {gap}, and its reach is {reach}"
        if self.is_obstructed(me):
            return "obstructed", "something is in the way of its attack"
        if me.clock < memory.ready_at - INSTANT:
            return "cooldown", f"its cooldown has {duration(memory.ready_at - me.clock)} to run"
        if not self._can_start(me):
            turning = "it can't turn" if body.turning.rate == 0.0 else "it is still turning"
            return "not_facing", f"{turning}, and the target is outside its blow"
        return "ready", "it is ready, and will attack on its next think"


class MeleeNode(AttackNode):
    __slots__ = ("knockback", "stun")

    def __init__(self, weapon: Weapon, speed: float, knockback: float, stun: float) -> None:
        super().__init__(weapon, speed)
        self.knockback, self.stun, self.follows = knockback, stun, True

    def land(self, me: Agent) -> None:
        seen = me.perception
        if seen.sees and self.weapon.reaches(me.body, seen) and not _is_walled_off(me):
            power = self.weapon.power(me.vitals)
            me.strike(seen.thing, seen, power, self.knockback, self.stun, self.weapon.name)


class RangedNode(AttackNode):
    __slots__ = ("bullet", "bullet_speed", "lead")

    def __init__(
        self, weapon: Weapon, speed: float, bullet_speed: float, lead: bool, bullet: Any
    ) -> None:
        super().__init__(weapon, speed)
        self.bullet_speed, self.lead, self.bullet = bullet_speed, lead, bullet

    def land(self, me: Agent) -> None:
        body, seen, speed = me.body, me.perception, self.bullet_speed
        x, y, eye = seen.x - body.x, seen.y - body.y, body.eye()
        z = body.space.aim_at(body, seen, me.crowd.stops_shots) - eye
        if self.lead and seen.sees:
            time = intercept_time(x, y, z, seen.velocity_x, seen.velocity_y, seen.velocity_z, speed)
            x += seen.velocity_x * time
            y += seen.velocity_y * time
            z += seen.velocity_z * time
        length = sqrt(x * x + y * y + z * z)
        if length == 0.0 or body.turning.rate == 0.0:
            x, y, z, length = body.facing_x, body.facing_y, 0.0, 1.0
        scale = speed / length
        velocity = me.axes.vec(x * scale, y * scale, z * scale, body.spatial)
        power, name = self.weapon.power(me.vitals), self.weapon.name
        muzzle = me.axes.vec(body.x, body.y, eye, body.spatial)
        me.emit(Shot(muzzle, velocity, me.actor, power, me.team, self.bullet, 0.0, name))


def _is_walled_off(me: Agent) -> bool:
    """Whether a wall that stops its body, but not its sight, lies between it and its target."""
    body, seen = me.body, me.perception
    unchecked = body.mask & _WALL & ~seen.sight.always_blocked_by
    return unchecked != 0 and not body.space.is_open_to(body, seen, unchecked)


def _swing_in_words(weapon: Weapon, swing: Swing, left: str) -> str:
    rising = swing.is_winding_up()
    if weapon.animated:
        signal = "hit" if rising else "done"
        return f'it is waiting for signal("{signal}"), for up to {left} more'
    blow = f"blow {swing.blow} of {weapon.combo}" if weapon.combo > 1 else "its attack"
    return f"it is {'winding up' if rising else 'recovering from'} {blow}, for {left} more"
