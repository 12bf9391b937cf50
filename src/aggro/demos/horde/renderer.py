"""Drawing the horde game. The crowd is drawn from the world's buffers, in one call."""

from __future__ import annotations

from functools import lru_cache
from math import atan2, ceil, degrees

import pygame

import aggro
from aggro.demos.horde.siege import BLAST, HEALTH, SECONDS, TILE, Siege
from aggro.demos.shared import art, figures
from aggro.demos.shared.effects import Effects
from aggro.demos.shared.scene import DT, columns_in, points_in
from aggro.demos.shared.scenery import Camera, Scenery
from aggro.tools.canvas import Color, Spot

_COLORS = {"shambler": (104, 168, 112), "hound": art.ORANGE, "brute": art.VIOLET}
_MAP_PIXELS = 128
_MOST_DOTS = 2000


@lru_cache(maxsize=512)
def _sprite(color: Color, radius: int, angle: int) -> pygame.Surface:
    """A head with two eyes, and two arms held out."""
    sheet = pygame.Surface((96, 96), pygame.SRCALPHA)
    for y in 26, 70:
        pygame.draw.line(sheet, art.mix(color, art.WHITE, 0.3), (50, y), (90, y), 11)
    pygame.draw.circle(sheet, art.NIGHT, (48, 48), 33)
    pygame.draw.circle(sheet, color, (48, 48), 28)
    for y in 37, 59:
        pygame.draw.circle(sheet, art.NIGHT, (62, y), 7)
    return pygame.transform.smoothscale_by(pygame.transform.rotate(sheet, angle), radius / 32)


class HordeRenderer:
    def __init__(self, siege: Siege, size: Spot) -> None:
        self._siege, self._world = siege, siege.world
        self.camera = Camera(size)
        self.camera.follow(siege.player.position, siege.world.level.edges)
        self._scenery, self._effects = Scenery(siege.world.level), Effects()

    def update(self, events: list[aggro.Event]) -> None:
        player, effects = self._siege.player, self._effects
        self.camera.follow(player.position, self._world.level.edges)
        effects.step(DT)
        for event in events:
            if isinstance(event, aggro.Died) and event.who is not player:
                effects.burst(event.position, _COLORS[event.who.kind.tag], sparks=4, pixels=18)
            elif isinstance(event, aggro.Hurt) and event.who is player:
                effects.number(player.position, f"{event.damage:.0f}", art.RED)
            elif isinstance(event, aggro.AttackStarted) and event.who is player:
                effects.ring(player.position, art.CYAN, pixels=BLAST.reach + 16)

    def draw(self, screen: pygame.Surface, median: float, worst: float) -> None:
        camera, player, world = self.camera, self._siege.player, self._world
        xs, ys = columns_in(world.positions)
        art.grid_floor(screen, camera.pixel((0, 0)), 2 * TILE, (22, 26, 40), (28, 33, 50))
        self._scenery.draw(screen, camera)
        self._draw_crowd(screen, xs, ys)
        for bolt in points_in(world.bullets.positions):
            pygame.draw.circle(screen, art.GOLD, camera.pixel(bolt), 3)
        at = camera.pixel(player.position)
        art.glow(screen, at, 60, art.CYAN)
        figures.figure(screen, player, at, 11, figures.thief, art.CYAN, world.time)
        self._effects.draw(screen, camera.pixel)
        self._draw_map(screen, xs, ys)
        self._draw_status(screen, len(xs), median, worst)

    def _draw_crowd(self, screen: pygame.Surface, xs: list[float], ys: list[float]) -> None:
        world, (left, top) = self._world, self.camera.offset
        right, bottom = left + screen.get_width() + 16, top + screen.get_height() + 16
        enemies, facings, states = world.enemies, world.facings, world.states
        names, blits = world.state_names, []
        for row, (x, y) in enumerate(zip(xs, ys, strict=True)):
            if left - 16 < x < right and top - 16 < y < bottom:
                kind = enemies[row].kind
                color = art.RED if names[states[row]] == "attack" else _COLORS[kind.tag]
                angle = 15 * round(degrees(atan2(-facings[row, 1], facings[row, 0])) / 15)
                image = _sprite(color, kind.radius, angle)
                half = image.get_width() / 2
                blits.append((image, (x - left - half, y - top - half)))
        screen.blits(blits, doreturn=False)

    def _draw_map(self, screen: pygame.Surface, xs: list[float], ys: list[float]) -> None:
        rect = pygame.Rect(screen.get_width() - _MAP_PIXELS - 12, 12, _MAP_PIXELS, _MAP_PIXELS)
        art.panel(screen, rect.inflate(8, 8), alpha=240)
        scale = _MAP_PIXELS / self._siege.side
        every = len(xs) // _MOST_DOTS + 1
        for x, y in zip(xs[::every], ys[::every], strict=True):
            screen.set_at((rect.x + int(x * scale), rect.y + int(y * scale)), art.GREEN)
        x, y = self._siege.player.position * scale
        pygame.draw.circle(screen, art.WHITE, (rect.x + x, rect.y + y), 3)

    def _draw_status(self, screen: pygame.Surface, count: int, median: float, worst: float) -> None:
        siege, middle = self._siege, screen.get_width() // 2
        art.panel(screen, pygame.Rect(8, 8, 290, 80), alpha=240)
        color = art.GREEN if worst < 1000 * DT else art.ORANGE
        lines = [
            (f"AI {median:.1f} ms median, {worst:.1f} worst", 26, color),
            (f"{count:,} enemies, {siege.kills:,} down", 20, art.WHITE),
            ("compiled build" if aggro.compiled else "plain Python build", 18, art.GRAY),
        ]
        for number, (words, size, ink) in enumerate(lines):
            art.text(screen, words, (20, 28 + 23 * number), size=size, color=ink, anchor="midleft")
        art.panel(screen, pygame.Rect(middle - 110, 8, 220, 66), alpha=240)
        art.text(screen, f"Survive {max(ceil(SECONDS - self._world.time), 0)} s", (middle, 26))
        art.bar(screen, (middle, 46), (siege.player.health or 0) / HEALTH, size=(190, 9))
        art.bar(screen, (middle, 61), siege.charge, size=(190, 5), color=art.CYAN)
