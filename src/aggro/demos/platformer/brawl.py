"""A fight seen from the side, on any level. Lengths are scaled from one ``unit``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import pygame

import aggro
from aggro.demos.platformer.bot import BrawlBot
from aggro.demos.platformer.hero import Hero
from aggro.demos.platformer.renderer import BrawlRenderer
from aggro.demos.shared.scene import DT, Controls, Scene

_HEALTH_FOR_A_KILL = 10


class Brawl(Scene):
    """The hero has the legs and the size of ``kind``, and wins by beating every enemy."""

    keys: ClassVar[Mapping[str, str]] = {"Arrows": "run, climb", "Space": "jump", "X": "strike"}
    hidden_parts = frozenset({"senses"})  # Sight cones are long, and would hide the rays.

    def __init__(
        self, world: aggro.World, kind: aggro.Walker, start: aggro.Vec, unit: float
    ) -> None:
        self.world = world
        self.hero = Hero(world, kind, start, unit)
        self._foes = len(world.enemies)
        self._bot = BrawlBot(world, self.hero)
        self._renderer = BrawlRenderer(world, self.hero, unit)
        self.camera = self._renderer.camera

    def update(self, controls: Controls) -> list[aggro.Event]:
        hero = self.hero.target
        self.hero.step(controls)
        events = self.world.step(DT)
        for event in events:
            if isinstance(event, aggro.Died) and event.source is hero:
                hero.heal(_HEALTH_FOR_A_KILL)
        self._renderer.update(events)
        left = len(self.world.enemies)
        if not hero.alive:
            self.outcome, self.verdict = "lost", f"Beaten, with {left} of {self._foes} foes left"
        elif self._foes and not left:
            self.outcome, self.verdict = "won", f"Cleared in {self.world.time:.1f} seconds"
        return events

    def bot(self) -> Controls:
        return self._bot.controls()

    def draw(self, screen: pygame.Surface) -> None:
        self._renderer.draw(screen, self.overlay)

    def report(self) -> dict[str, Any]:
        beaten = self._foes - len(self.world.enemies)
        health = round(self.hero.target.health or 0, 1)
        return {"enemies": self._foes, "beaten": beaten, "health": health}
