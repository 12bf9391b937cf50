"""Stepping a scene and keeping count of what happens. It draws nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol

from aggro import Event
from aggro.demos.shared.scene import DT, Controls, Scene


class Watcher(Protocol):
    """An observer that is told of each game and each step, such as a recorder."""

    def begin(self, scene: Scene) -> None: ...

    def step(self, scene: Scene, events: Sequence[Event]) -> None: ...


class Session:
    """One game of a scene, from its start."""

    def __init__(self, scene: Scene, watchers: Sequence[Watcher] = ()) -> None:
        self.scene, self.watchers = scene, watchers
        self.steps = 0
        self._states: Counter[str] = Counter()
        self._events: Counter[str] = Counter()
        for watcher in watchers:
            watcher.begin(scene)

    def step(self, controls: Controls | None = None) -> None:
        """One step. With no controls, the bot plays it."""
        scene = self.scene
        events = list(scene.update(scene.bot() if controls is None else controls))
        self._events.update(type(event).__name__ for event in events)
        self._states.update(scene.states())
        self.steps += 1
        for watcher in self.watchers:
            watcher.step(scene, events)

    def run(self, seconds: float) -> dict[str, Any]:
        """Let the bot play for this long, or until the scene ends. Returns the summary."""
        for _ in range(round(seconds / DT)):
            if self.scene.outcome is not None:
                break
            self.step()
        return self.summary()

    def summary(self) -> dict[str, Any]:
        """What ``--json`` prints. ``states`` are in enemy-seconds."""
        return {
            "seconds": round(self.steps * DT, 3),
            "outcome": self.scene.outcome,
            **self.scene.report(),
            "states": {name: round(steps * DT, 3) for name, steps in self._states.most_common()},
            "events": dict(self._events.most_common()),
            "checksum": self.scene.checksum(),
        }
