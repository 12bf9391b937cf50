"""Measuring one run: its length, its damage, its deaths and the enemies' states."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from aggro.base.events import Died, Event, Hit, Hurt, Spotted
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.enemy.enemy import Enemy
from aggro.tools.playtests.scene import Scene
from aggro.tools.playtests.watch import name_of

_SAMPLE_SECONDS = 0.2


class Metrics:
    """It is given each step's events, and stops counting once the scene has an outcome."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._start = scene, scene.world.time
        self.outcome: str | None = None
        self.seconds = self._sampled = 0.0
        self._detected: float | None = None
        self._wounded: float | None = None
        self._damage: dict[str, float] = defaultdict(float)
        self._by_attack: dict[str, float] = defaultdict(float)
        self._states: dict[str, float] = defaultdict(float)
        self._deaths: list[tuple[str, float, float]] = []

    def note(self, events: list[Event]) -> None:
        if self.outcome is not None:
            return
        scene = self._scene
        self.outcome, self.seconds = scene.outcome, scene.world.time - self._start
        for event in events:
            if type(event) is Spotted and event.target is scene.player and self._detected is None:
                self._detected = round(self.seconds, 3)
            elif type(event) is Hurt and event.who is scene.player:
                cause = name_of(event.source) if isinstance(event.source, Enemy) else event.cause
                self._damage[cause] += event.damage
                self._wounded = self.seconds if self._wounded is None else self._wounded
            elif type(event) is Hit and event.victim is scene.player:
                if event.name and isinstance(event.attacker, Enemy):
                    self._by_attack[f"{name_of(event.attacker)}: {event.name}"] += event.damage
            elif type(event) is Died and isinstance(event.who, Enemy):
                self._note_death("enemy", event.who)
        if self.outcome == "lost" and scene.player is not None:
            self._note_death("player", scene.player)
        if self.outcome is not None or self.seconds - self._sampled > _SAMPLE_SECONDS - 1e-9:
            self._sample_states()

    def _note_death(self, who: str, actor: Actor) -> None:
        body = fighter_of(actor).body
        self._deaths.append((who, round(body.x, 3), round(body.y, 3)))

    def _sample_states(self) -> None:
        world = self._scene.world
        counts, names = Counter(world.states), world.state_names
        for number, count in counts.items():
            self._states[names[number]] += count * (self.seconds - self._sampled)
        self._sampled = self.seconds

    def figures(self) -> dict[str, Any]:
        """The fields of a ``Run``."""
        self._sample_states()
        killed = self.outcome == "lost" and self._wounded is not None
        return {
            "seconds": round(self.seconds, 3),
            "time_to_detection": self._detected,
            "time_to_kill": round(self.seconds - (self._wounded or 0.0), 3) if killed else None,
            "damage": _rounded(self._damage),
            "damage_by_attack": _rounded(self._by_attack),
            "states": {name: round(time, 3) for name, time in sorted(self._states.items()) if time},
            "deaths": tuple(self._deaths),
        }


def _rounded(amounts: dict[str, float]) -> dict[str, float]:
    return {name: round(amount, 3) for name, amount in sorted(amounts.items())}
