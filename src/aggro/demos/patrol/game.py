"""The stealth game as a scene."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import pygame

import aggro
from aggro.demos.patrol.bot import PatrolBot
from aggro.demos.patrol.heist import Heist
from aggro.demos.patrol.renderer import PatrolRenderer
from aggro.demos.shared.scene import Controls, Scene


class PatrolScene(Scene):
    title = "aggro: night at the museum"
    keys: ClassVar[Mapping[str, str]] = {
        "Arrows/WASD": "move",
        "C": "creep",
        "Shift": "dash",
        "Space": "coin",
    }
    headless_seconds = 20.0

    def __init__(self, seed: int = 0) -> None:
        self.heist = Heist(seed)
        self.world = self.heist.world
        self._bot = PatrolBot(self.heist)
        self._renderer = PatrolRenderer(self.heist)
        self.camera = self._renderer.camera
        self._spotted = 0

    def update(self, controls: Controls) -> list[aggro.Event]:
        heist = self.heist
        events = heist.step(controls)
        self._renderer.update(events)
        self._spotted += sum(isinstance(event, aggro.Spotted) for event in events)
        if not heist.thief.alive:
            self.outcome = "lost"
            self.verdict = f"Caught with {heist.gems_taken} of {heist.gems} gems"
        elif heist.has_escaped:
            self.outcome = "won"
            times = {0: "never seen", 1: "seen once"}.get(
                self._spotted, f"seen {self._spotted} times"
            )
            self.verdict = f"Out in {self.world.time:.1f} seconds, and {times}"
        return events

    def bot(self) -> Controls:
        return self._bot.controls()

    def draw(self, screen: pygame.Surface) -> None:
        self._renderer.draw(screen, self.overlay)

    def report(self) -> dict[str, Any]:
        return {"gems": self.heist.gems_taken, "hearts": round(self.heist.thief.health or 0)}
