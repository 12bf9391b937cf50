"""Waves in a ``World``, which makes their enemies and sees them die."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.events import Event, SpawnDue, Spawned
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.combat.fighter import fighter_of
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.state.declaration import declare, slot
from aggro.world.spawn_sites import SpawnSites
from aggro.world.waves import Waves


class Spawner:
    """Turns each ``SpawnDue`` into an enemy, and reports deaths back to the ``WaveRunner``."""

    __slots__ = ("kinds", "living", "runner")

    def __init__(self, waves: Waves, wave: int, seed: int) -> None:
        self.kinds = dict(waves.kinds)
        for name, kind in self.kinds.items():
            if not isinstance(kind, EnemyType):
                raise AggroError(
                    f"A World needs an EnemyType for the kind {name!r}, not {show(kind)}. "
                    f"Give Waves kinds={{{name!r}: ...}}."
                )
        self.runner = waves.start(wave=wave, seed=seed)
        self.living: dict[int, Enemy] = {}  # By ticket.

    def advance(self, world: Any, dt: float) -> list[Event]:
        def body_of(name: str) -> Body:
            return blueprint_of(self.kinds[name]).new_navigator(world.level).body

        players: list[Place] = [fighter_of(target).body for target in world.targets]
        events = self.runner._advance(dt, SpawnSites(players, body_of))
        for index, event in enumerate(events):
            if isinstance(event, SpawnDue):
                enemy = world.spawn(self.kinds[event.kind], event.position)
                self.living[event.ticket] = enemy
                events[index] = Spawned(enemy, None)
        return events

    def count_the_dead(self) -> None:
        for ticket in [ticket for ticket, enemy in self.living.items() if not enemy.alive]:
            del self.living[ticket]
            self.runner.report_death(ticket)


declare(
    Spawner,
    {"runner": "runner", "kinds": slot("kinds", dict, dict), "living": slot("living", dict, dict)},
    not_summed=("kinds",),
)
