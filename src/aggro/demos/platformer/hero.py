"""The player, seen from the side: a body that the keys move, and a target that fights."""

from __future__ import annotations

import aggro
from aggro.demos.shared.scene import DT, Controls

JUMP_KEYS, STRIKE_KEYS = frozenset({"space", "z"}), frozenset({"x", "j"})
_EARLY_JUMP_SECONDS = 0.1  # A press this long before landing still counts.
_TRAP_SECONDS = 0.5
_TRAP_DAMAGE, _PIT_DAMAGE, _FALL_DAMAGE = 15, 20, 5  # The last is for each unit too far.


class Hero:
    def __init__(
        self, world: aggro.World, kind: aggro.Walker, start: aggro.Vec, unit: float
    ) -> None:
        self._world, self._unit = world, unit
        self.body = aggro.PlatformerBody(world.level, kind.legs, at=start, size=kind.size)
        self.sword = aggro.Melee(
            reach=0.9 * unit, degrees=150, combo=4, cooldown=0.6, windup=0.09, recovery=0.15,
            knockback=0.15 * unit,
        )  # fmt: skip
        stats = aggro.Stats(100, attack=24, defense=10, spread=1)
        self.target = world.add_target(self.body, stats=stats, attack=self.sword)
        self._safe_fall = 2 * kind.legs.held_height
        self._last_safe = self.body.position
        self._jump_until = self._next_sting = -1.0

    def step(self, controls: Controls) -> None:
        body, target, now = self.body, self.target, self._world.time
        if controls.pressed & JUMP_KEYS:
            self._jump_until = now + _EARLY_JUMP_SECONDS
        jump = now < self._jump_until and (body.grounded or body.climbing)
        if jump:
            self._jump_until = -1.0
        if controls.pressed & STRIKE_KEYS:
            target.attack()
        body.update(
            DT, move=controls.x * (0.25 if target.blow and body.grounded else 1.0), jump=jump,
            hold=bool(controls.held & JUMP_KEYS), climb=-controls.y,
            drop=controls.y > 0 and not body.climbing,
        )  # fmt: skip
        fell_out = body.fell_out
        if fell_out:
            body.position = self._last_safe
        target.position, target.facing = body, body.facing
        self._take_harm(fell_out)

    def _take_harm(self, fell_out: bool) -> None:
        body, target = self.body, self.target
        too_far = (body.fall_height - self._safe_fall) / self._unit
        if fell_out:
            target.hurt(_PIT_DAMAGE, cause="pit")
        elif body.in_hazard:
            if self._world.time >= self._next_sting:
                self._next_sting = self._world.time + _TRAP_SECONDS
                target.hurt(_TRAP_DAMAGE, cause="hazard")
        elif too_far > 0.2:
            target.hurt(_FALL_DAMAGE * too_far, cause="fall")
        elif body.grounded and self._has_floor_around():
            self._last_safe = body.position

    def _has_floor_around(self) -> bool:
        """Whether this is a safe place to return to after a pit. Its brink would not be."""
        level, (x, _), below = self._world.level, self.body.position, self.body.bottom
        points = [(x + side * self._unit, below + 0.1 * self._unit) for side in (-1, 1)]
        return all(level.solid_at(point, layers=["solid", "one_way"]) for point in points)
