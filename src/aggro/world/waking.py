"""What a world tells its coasting enemies, who neither look nor listen for themselves."""

from __future__ import annotations

from aggro.brain.agent import Agent
from aggro.combat.fighter import Fighter
from aggro.crowd.rivals import Rivals


def wake_watchers(enemies: list[Agent], target: Fighter) -> None:
    """A target has gone, or has changed its height."""
    for enemy in enemies:
        if enemy.perception.thing is target.actor:
            enemy.body.wake()


def wake_listeners(enemies: list[Agent], noises: int) -> None:
    """There have now been this many noises."""
    for enemy in enemies:
        seen = enemy.perception
        if seen.sight.hearing > 0.0 and seen.next_noise != noises:
            enemy.body.wake()


def warn_of_rivals(enemies: list[Agent], rivals: Rivals) -> None:
    """A margin allows only for the world's targets, so one with other enemies to fight has none."""
    for enemy in enemies:
        if enemy.body.coast_steps and rivals.has_any_for(enemy, enemy.perception):
            enemy.body.coast_margin = 0.0
