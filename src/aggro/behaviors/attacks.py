"""Attacks. Each is a behavior that gets in reach, waits for its cooldown and swings once."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.behaviors import attack_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.combat.patterns.pattern import Bullet
from aggro.combat.swing import Weapon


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

    def __post_init__(self) -> None:
        checks.fields(self, reach=checks.not_negative, cooldown=checks.not_negative)
        checks.fields(self, windup=maybe_amount, recovery=maybe_amount, timeout=checks.positive)
        checks.fields(self, damage=maybe_amount, speed=maybe_amount)
        checks.fields(self, timing=checks.one_of("auto", "animation"))

    def _weapon(self) -> Weapon:
        return Weapon(self, 1, None, None)


@dataclass(frozen=True, kw_only=True)
class Melee(Attack):
    """A blow. It misses a target that has left its reach, or its sight, by the time it lands."""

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
        return attack_nodes.Striking(self._weapon(), speed_of(self), self.knockback, self.stun)


@dataclass(frozen=True, kw_only=True)
class Ranged(Attack):
    """A shot, which the game finds in ``act.shots``."""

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
        return attack_nodes.Shooting(
            self._weapon(), speed_of(self), bullet_speed, self.lead, self.bullet
        )
