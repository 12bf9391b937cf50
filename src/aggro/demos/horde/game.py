"""The horde game as a scene, with a bot to play it."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping
from time import perf_counter
from typing import Any, ClassVar

import pygame

import aggro
from aggro.base.trig import cos, sin
from aggro.demos.horde.renderer import HordeRenderer
from aggro.demos.horde.siege import BLAST, SECONDS, Siege
from aggro.demos.shared.scene import DT, Controls, Scene

_WAYS = [aggro.Vec(cos(angle), sin(angle)) for angle in range(0, 360, 30)]
_BOT_THINKS_EVERY = 10  # Steps.
_OVERLAID = 40


class HordeScene(Scene):
    title = "aggro: horde"
    keys: ClassVar[Mapping[str, str]] = {"Arrows/WASD": "move", "Space": "blast"}
    headless_seconds = 10.0
    hidden_parts = frozenset({"senses", "rays"})  # They all see everything.

    def __init__(self, seed: int = 0, count: int = 2000) -> None:
        self.siege = Siege(seed, count)
        self.world = self.siege.world
        self._renderer = HordeRenderer(self.siege, self.size)
        self.camera = self._renderer.camera
        self._costs: list[float] = []  # The seconds that each step has taken, least first.
        self._controls = Controls()

    @property
    def ai_milliseconds(self) -> tuple[float, float]:
        """The median and the worst time of a step and its spawns. They are only shown."""
        costs = self._costs or [0.0]
        return 1000 * costs[len(costs) // 2], 1000 * costs[-1]

    def timings(self) -> dict[str, str]:
        median, worst = self.ai_milliseconds
        return {"ai_frame": f"{median:.1f} ms median, {worst:.1f} ms worst"}

    def update(self, controls: Controls) -> list[aggro.Event]:
        siege = self.siege
        siege.act(controls)
        start = perf_counter()
        events = self.world.step(DT)
        siege.handle(events)
        insort(self._costs, perf_counter() - start)
        self._renderer.update(events)
        if not siege.player.alive or self.world.time >= SECONDS:
            self.outcome = "won" if siege.player.alive else "lost"
            self.verdict = f"{siege.kills:,} down in {self.world.time:.0f} seconds"
        return events

    def bot(self) -> Controls:
        """Head for the emptiest ground, and blast when enemies are close or many."""
        if round(self.world.time / DT) % _BOT_THINKS_EVERY == 0:
            near = self.siege.offsets_within(BLAST.reach)
            way = min(_WAYS, key=lambda way: self._danger(way, near))
            pressed = any(offset.length < 36 for offset in near) or len(near) > 150
            self._controls = Controls(way.x, way.y, frozenset({"space"} if pressed else ()))
        return self._controls

    def _danger(self, way: aggro.Vec, near: list[aggro.Vec]) -> float:
        here, middle = self.siege.player.position, self.siege.side / 2
        x, y = way * 40
        crowd = sum(1e3 / (100 + (dx - x) * (dx - x) + (dy - y) * (dy - y)) for dx, dy in near)
        walled = self.world.level.raycast(here, way, 40) is not None
        return crowd + 50 * walled + (here + way * 40).distance_to((middle, middle)) / 80

    def draw(self, screen: pygame.Surface) -> None:
        self._renderer.draw(screen, *self.ai_milliseconds)

    def overlaid(self) -> list[aggro.Enemy]:
        return sorted(self.world.enemies, key=lambda enemy: enemy.distance)[:_OVERLAID]

    def states(self) -> Iterable[str]:
        return map(self.world.state_names.__getitem__, self.world.states)

    def report(self) -> dict[str, Any]:
        siege, health = self.siege, round(self.siege.player.health or 0)
        return {"enemies": len(self.world.enemies), "kills": siege.kills, "health": health}
