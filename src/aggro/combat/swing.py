"""The timing of an attack: wind-up, one hit, recovery and cooldown."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.base.trig import cos
from aggro.bodies.body import Body
from aggro.combat.vitals import Vitals
from aggro.state.declaration import declare
from aggro.state.facts import word

READY, WINDING_UP, RECOVERING = 0, 1, 2


class Weapon:
    """An attack's settings, as bare numbers."""

    __slots__ = (
        "animated", "combo", "cooldown", "cosine", "damage", "half_width", "name", "reach",
        "recovery", "timeout", "windup",
    )  # fmt: skip

    def __init__(self, attack: Any, combo: int, degrees: float | None, width: float | None) -> None:
        self.reach, self.cooldown, self.combo = attack.reach, attack.cooldown, combo
        self.windup = min(0.3, 0.3 * self.cooldown) if attack.windup is None else attack.windup
        self.recovery = (
            min(0.2, 0.2 * self.cooldown) if attack.recovery is None else attack.recovery
        )
        self.name = attack.name
        self.animated, self.timeout = attack.timing == "animation", attack.timeout
        self.damage = -1.0 if attack.damage is None else attack.damage
        self.cosine = -2.0 if degrees is None else cos(degrees / 2.0) - 1e-12
        self.half_width = INFINITY if width is None else width / 2.0

    def power(self, vitals: Vitals | None) -> float:
        """Its strength in the hands of someone with these vitals."""
        if self.damage >= 0.0:
            return self.damage
        return 1.0 if vitals is None else vitals.stats.attack

    def reaches(self, body: Body, target: Place) -> bool:
        """Whether a target is in the zone that a blow covers."""
        if body.gap(target) > self.reach + body.space.skin:
            return False
        dx, dy, x, y = target.x - body.x, target.y - body.y, body.facing_x, body.facing_y
        if dx * dx + dy * dy < 0.25 * body.half_w * body.half_w:
            return True  # It is so far inside the body that it has no side.
        if body.on_floors and body.carries(target):
            return True
        ahead = dx * x + dy * y
        if self.cosine > -2.0 and ahead < self.cosine * sqrt(dx * dx + dy * dy):
            return False
        if self.half_width == INFINITY:
            return True
        target_half = target.half_w * abs(y) + target.half_h * abs(x)
        return ahead >= 0.0 and abs(dx * y - dy * x) <= self.half_width + target_half


class Swing:
    """An attack's progress. Times aren't rounded to frames, so the attack rate never drifts."""

    __slots__ = ("blow", "due", "ended", "phase", "ready_at", "signaled")

    def __init__(self) -> None:
        self.phase = READY
        self.blow = 0
        self.due = 0.0  # When the present phase ends.
        self.ready_at = 0.0  # When the cooldown ends.
        self.signaled = self.ended = False  # Whether the game has sent "hit", and "done".

    def is_winding_up(self) -> bool:
        return self.phase == WINDING_UP

    def start(self, weapon: Weapon, moment: float) -> None:
        """Begin the next blow of the combo."""
        self.phase = WINDING_UP
        self.blow += 1
        self.due = moment + (weapon.timeout if weapon.animated else weapon.windup)
        self.ready_at = moment + weapon.cooldown
        self.signaled = self.ended = False

    def lands(self, weapon: Weapon, now: float) -> bool:
        """True once, when the wind-up is over."""
        if self.phase != WINDING_UP:
            return False
        if weapon.animated and (self.signaled or self.ended):
            self.phase, self.due = RECOVERING, now + weapon.timeout
            return self.signaled
        if now < self.due - INSTANT:
            return False
        self.phase = RECOVERING
        if not weapon.animated:
            self.due += weapon.recovery
        return True

    def ends(self, weapon: Weapon, now: float) -> bool:
        """Whether the recovery is over. ``due`` is then the moment that it ended."""
        if self.phase != RECOVERING:
            return False
        if weapon.animated and self.ended:
            self.due = now
        return now >= self.due - INSTANT

    def cancel(self) -> None:
        """End the combo. The cooldown runs on."""
        self.phase, self.blow = READY, 0


declare(
    Swing,
    {
        "phase": word("phase", ("ready", "winding_up", "recovering")),
        "blow": "blow",
        "due": "due",
        "ready_at": "ready_at",
        "signaled_hit": "signaled",
        "signaled_done": "ended",
    },
    name="swing",
    kept=("ready_at",),
)
