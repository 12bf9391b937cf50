"""The stealth game as a scene."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import pygame

import aggro
from aggro.base.events import Event
from aggro.base.polygon import Point
from aggro.demos.patrol.burglar import Burglar
from aggro.demos.patrol.heist import Heist
from aggro.demos.patrol.picture import Picture
from aggro.demos.scene import Controls, Scene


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
        self._burglar = Burglar(self.heist)
        self._picture = Picture(self.heist)
        self._spotted = 0

    def update(self, controls: Controls) -> list[Event]:
        heist = self.heist
        events = heist.step(controls)
        self._picture.note(events)
        self._spotted += sum(isinstance(event, aggro.Spotted) for event in events)
        if not heist.thief.alive:
            self.outcome = "lost"
            self.verdict = f"Caught with {heist.gems - heist.gems_left} of {heist.gems} gems"
        elif heist.has_escaped:
            self.outcome = "won"
            times = {0: "never seen", 1: "seen once"}.get(
                self._spotted, f"seen {self._spotted} times"
            )
            self.verdict = f"Out in {self.world.time:.1f} seconds, and {times}"
        return events

    def bot(self) -> Controls:
        return self._burglar.controls()

    def draw(self, screen: pygame.Surface) -> None:
        self._picture.draw(screen, self.overlay)

    def view(self) -> tuple[Point, float]:
        return self._picture.camera.offset, self._picture.camera.scale

    def report(self) -> dict[str, Any]:
        heist = self.heist
        return {"gems": heist.gems - heist.gems_left, "hearts": round(heist.thief.health or 0)}
