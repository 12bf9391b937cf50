"""Slower thinking for enemies that are far from every target."""

from __future__ import annotations

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.brain.agent import Agent
from aggro.enemy.tick import tick
from aggro.perception.perception import Candidate
from aggro.state.declaration import declare

_MOST_STEPS = 10_000


class FarPacing:
    """Far enemies skip steps, and then catch up in one long tick. Their ticks are staggered."""

    __slots__ = ("_far", "_period")

    def __init__(self, far: float, far_timestep: float, timestep: float) -> None:
        self._far = checks.not_negative("far", far)
        if not 0.999 * timestep <= far_timestep <= _MOST_STEPS * timestep:
            raise AggroError(
                f"far_timestep is {far_timestep:g}, but it must be from 1 to {_MOST_STEPS} times "
                f"timestep, which is {timestep:g}."
            )
        self._period = round(far_timestep / timestep)

    def wake_the_far(self, enemies: list[Agent], targets: list[Candidate]) -> None:
        for enemy in enemies:
            if enemy.body.coast_steps and not self._is_near(enemy, targets):
                enemy.body.wake()

    def takes_over(self, enemy: Agent, targets: list[Candidate], step: int, dt: float) -> bool:
        """Pass a step for one that is far away, or has time to make up. False is any other."""
        member, is_near = enemy.in_crowd(), self._is_near(enemy, targets)
        if is_near and member.owed == 0.0:
            return False
        enemy.body.wake()
        if is_near or (step + enemy.id) % self._period == 0:
            owed, member.owed = member.owed, 0.0
            enemy.clock -= owed
            tick(enemy, dt + owed, targets)
        else:
            # Its clock runs on, so that a stun or a hurt in the meantime is timed from now.
            member.owed += dt
            enemy.clock += dt
            body = enemy.body
            body.step_x = body.step_y = body.step_z = 0.0
        return True

    def _is_near(self, enemy: Agent, targets: list[Candidate]) -> bool:
        body = enemy.body
        for target in targets:
            dx, dy = target.x - body.x, target.y - body.y
            if dx * dx + dy * dy <= self._far * self._far:
                return True
        return False


declare(FarPacing, {"distance": "_far", "steps": "_period"}, frozen=True)
