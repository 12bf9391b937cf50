"""``Movement``: the stages of a world's step in which its enemies coast or think."""

from __future__ import annotations

from aggro.base.flags import TURNED
from aggro.brain.agent import Agent
from aggro.combat.fighter import Fighter
from aggro.crowd.cell_index import ints
from aggro.crowd.crowd import Crowd
from aggro.crowd.rivals import Rivals
from aggro.enemy.coasting import coast_all, try_to_coast
from aggro.enemy.prefetch import prefetch_ahead
from aggro.enemy.tick import recover, tick
from aggro.world.crowding import Crowding
from aggro.world.pacing import FarPacing

_AHEAD = 6  # An enemy's parts are fetched from memory this many turns before its own.


class Movement:
    """It holds no state."""

    __slots__ = ("_rivals", "_rows", "_thinkers")

    def __init__(self) -> None:
        self._rows, self._thinkers = ints(_AHEAD), 0  # Those that haven't coasted in this step.
        self._rivals: Rivals | None = None

    def wake(self, enemies: list[Agent], crowd: Crowd, pacing: FarPacing | None, step: int) -> None:
        """One that coasts neither looks nor listens, so it is told of whatever concerns it."""
        if crowd.noises_told != crowd.noise_count():
            crowd.noises_told = crowd.noise_count()
            _wake_listeners(enemies, crowd.noises_told)
        self._rivals = _warn_of_rivals(enemies, crowd, step) if crowd.has_factions else None
        if pacing is not None:
            pacing.wake_the_far(enemies, crowd.targets)

    def coast(
        self, enemies: list[Agent], crowd: Crowd, crowding: Crowding | None, dt: float, drift: float
    ) -> None:
        """No target has moved by more than ``drift`` since the last step."""
        if len(self._rows) < len(enemies) + _AHEAD:
            self._rows = ints(2 * len(enemies) + _AHEAD)
        neighbors = None if crowding is None else crowding.begin(len(enemies))
        self._thinkers = coast_all(enemies, dt, crowd.targets, drift, neighbors, self._rows)
        crowd.tracked = crowd.targets

    def think(
        self, enemies: list[Agent], crowd: Crowd, crowding: Crowding | None,
        pacing: FarPacing | None, step: int, dt: float,
    ) -> None:  # fmt: skip
        """Give a tick to each that hasn't coasted."""
        targets = candidates = crowd.targets
        rows, rivals, self._rivals, enemy = self._rows, self._rivals, None, None
        try:
            for at in range(self._thinkers):
                prefetch_ahead(enemies, rows[at + 1], rows[at + 2], rows[at + 4], rows[at + _AHEAD])
                row, is_held_back = rows[at], False
                enemy = enemies[row]
                if rivals is not None:
                    crowd.targets = candidates = rivals.targets_for(enemy, enemy.perception)
                if pacing is not None and pacing.takes_over(enemy, candidates, step, dt):
                    is_held_back = enemy.in_crowd().owed != 0.0
                else:
                    tick(enemy, dt, candidates)
                    must_look = enemy.perception.remembers and not enemy.perception.sight.sure_range
                    if not (must_look or enemy.body.is_coasting or enemy.body.on_floors):
                        try_to_coast(enemy, dt, candidates)
                if crowding is not None:
                    crowding.enlist(enemy, row, is_held_back)
        except BaseException as error:
            if enemy is not None:
                recover(enemy, error, enemy.frame)
            raise
        finally:
            crowd.targets = targets


def wake_watchers(enemies: list[Agent], target: Fighter) -> None:
    """A target has gone, or has changed its height."""
    for enemy in enemies:
        if enemy.perception.thing is target.actor:
            enemy.body.wake()


def _wake_listeners(enemies: list[Agent], noises: int) -> None:
    for enemy in enemies:
        seen = enemy.perception
        if seen.sight.hearing > 0.0 and seen.next_noise != noises:
            enemy.body.wake()


def _warn_of_rivals(enemies: list[Agent], crowd: Crowd, step: int) -> Rivals:
    """A margin allows only for the world's targets, so one with other enemies to fight has none."""
    turned: list[Fighter] = []
    for enemy in enemies:
        if enemy.perception.flags & TURNED:
            turned.append(enemy)
    rivals = Rivals(enemies, turned, crowd.targets, step)
    for enemy in enemies:
        if enemy.body.coast_steps and rivals.has_any_for(enemy, enemy.perception):
            enemy.body.coast_margin = 0.0
    return rivals
