"""How the stealth game looks."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from math import cos, pi, sin

import pygame

import aggro
from aggro.demos.patrol import heist as rules
from aggro.demos.patrol.museum import DOOR, TILE, center
from aggro.demos.shared import art, figures
from aggro.demos.shared.effects import Effects
from aggro.demos.shared.scene import DT, Scene, points_in
from aggro.demos.shared.scenery import Camera, Scenery
from aggro.tools.canvas import Color, Spot
from aggro.tools.overlay.pygame_canvas import lettering

_STAFF = {
    "watchman": (figures.watchman, art.BLUE),
    "hound": (figures.hound, (214, 150, 90)),
    "drone": (figures.drone, art.VIOLET),
    "brute": (figures.brute, (226, 104, 70)),
    "turret": (figures.turret, art.ORANGE),
}
# A fern's rings of leaves, from the outside in: the ring's radius, a leaf's radius, and its color.
_LEAVES = [(11, 8, (22, 76, 58)), (8, 6, (38, 118, 78)), (4, 3, (84, 172, 104))]
# Each room's name, its tiles (column, row, width, height) and its floor.
_ROOMS = [
    ("GALLERY", (0, 0, 9, 7), (40, 28, 48)),
    ("LOBBY", (0, 7, 9, 11), (28, 32, 50)),
    ("GREAT HALL", (9, 0, 12, 12), (26, 34, 56)),
    ("ARMORY", (9, 12, 12, 6), (42, 32, 40)),
    ("VAULT", (21, 0, 9, 7), (44, 38, 34)),
    ("GARDEN", (21, 7, 9, 11), (22, 42, 42)),
]


class PatrolRenderer:
    def __init__(self, heist: rules.Heist) -> None:
        self._heist, self._world = heist, heist.world
        self.camera = Camera(Scene.size, offset=(0, -TILE))
        self._walls = Scenery(heist.world.level, layers=aggro.Layer.WALL)
        self._effects = Effects()

    def update(self, events: Iterable[aggro.Event]) -> None:
        """Start the sparks and words for one step's events."""
        effects = self._effects
        effects.step(DT)
        if self._heist.is_dashing:
            effects.burst(self._heist.thief.position, art.GREEN, sparks=2, pixels=10, life=0.3)
        for event in events:
            match event:
                case aggro.Spotted(who=who):
                    effects.ring(who.position, art.RED, pixels=34)
                case aggro.Hurt(who=who):
                    effects.burst(who.position, art.RED, sparks=18)
                case rules.CoinLanded(position=at):
                    effects.ring(at, art.GOLD, pixels=rules.COIN_NOISE, life=0.7)
                case rules.Footfall(position=at, loudness=loudness):
                    effects.ring(at, art.GRAY, pixels=loudness, life=0.4)
                case aggro.Informed(who=who):
                    effects.ring(who.position, art.ORANGE, pixels=34)
                    effects.number(who.position - (0, 34), "On my way", art.ORANGE, size=20)
                case rules.Taken(what="key", position=at):
                    effects.number(at - (40, 0), "The vault is open", art.GOLD)
                    effects.burst(center(21, 4.5), art.GOLD, sparks=30, pixels=60, life=1)
                case rules.Taken(position=at):
                    effects.burst(at, art.CYAN, sparks=22, pixels=46, life=0.7)

    def draw(self, screen: pygame.Surface, overlay: bool) -> None:
        camera = self.camera
        screen.blit(self._floor, (0, 0))
        if not overlay:  # Cones are part of this game, but the overlay has its own switch for them.
            camera.overlay(screen, self._world, "routes", "senses")
        self._walls.draw(screen, camera)
        self._draw_props(screen)
        self._draw_characters(screen, overlay)
        screen.blit(self._ferns, (0, 0))
        self._effects.draw(screen, camera.pixel)
        self._draw_status(screen)

    @cached_property
    def _floor(self) -> pygame.Surface:
        image = pygame.Surface(Scene.size)
        for name, (left, top, width, height), color in _ROOMS:
            for col in range(left, left + width):
                for row in range(top, top + height):
                    shade = art.mix(color, art.WHITE, 0.025 * ((col + row) % 2))
                    image.fill(shade, (self.camera.pixel((col * TILE, row * TILE)), (TILE, TILE)))
            middle = self.camera.pixel(center(left + width / 2 - 0.2, top + 1))
            label = lettering(name, 22, art.WHITE).copy()
            label.set_alpha(50)
            image.blit(label, label.get_rect(center=(middle[0], middle[1] + 4)))
        Scenery(self._world.level, layers=aggro.Layer.FENCE).draw(image, self.camera)
        for x, y in self._tiles(aggro.Layer.FENCE):
            for dx, dy in (-9, -6), (1, 6):
                pygame.draw.line(image, (62, 118, 170), (x + dx, y + dy), (x + dx + 8, y + dy), 2)
        return image

    @cached_property
    def _ferns(self) -> pygame.Surface:
        image = pygame.Surface(Scene.size, pygame.SRCALPHA)
        for reach, size, color in _LEAVES:
            for x, y in self._tiles(aggro.Layer.SMOKE):
                for leaf in range(7):
                    turn = leaf * 2 * pi / 7 + x + y + reach
                    at = (x + reach * cos(turn), y + reach * sin(turn))
                    art.circle(image, color, at, size)
        image.set_alpha(215)
        return image

    def _tiles(self, layer: aggro.Layer) -> list[Spot]:
        level = self._world.level
        spots = [center(col, row) for col in range(30) for row in range(18)]
        return [self.camera.pixel(at) for at in spots if level.solid_at(at, layers=layer)]

    def _draw_props(self, screen: pygame.Surface) -> None:
        heist, pixel, time = self._heist, self.camera.pixel, self._world.time
        if heist.is_locked:
            door = pygame.Rect(pixel(DOOR[:2]), DOOR[2:])
            pygame.draw.rect(screen, (120, 90, 44), door)
            pygame.draw.rect(screen, art.GOLD, door, 2)
            _key(screen, door.center, art.GOLD)
        way_out = pixel(heist.exit)
        if not heist.loot:
            art.glow(screen, way_out, 60 + round(3 * sin(time * 6)) * 4, art.GREEN)
        color = art.GRAY if heist.loot else art.GREEN
        pygame.draw.rect(screen, color, (way_out[0] - 22, way_out[1] - 13, 44, 26), 2, 5)
        art.text(screen, "EXIT", (way_out[0], way_out[1] + 1), size=18, color=color)
        for what, place in heist.loot:
            at = pixel(place + aggro.Vec(0, 2 * sin(time * 3 + place.x)))
            paint, color = (_gem, art.CYAN) if what == "gem" else (_key, art.GOLD)
            art.glow(screen, at, 40, color)
            paint(screen, at, color)
        for start, end, thrown in heist.flying:
            share = (time - thrown) / rules.COIN_SECONDS
            x, y = pixel(start + (end - start) * share)
            art.circle(screen, art.GOLD, (x, y - 22 * sin(pi * share)), 4)
        for bullet in points_in(self._world.bullets.positions):
            art.glow(screen, pixel(bullet), 18, art.ORANGE)
            art.circle(screen, art.WHITE, pixel(bullet), 3)

    def _draw_characters(self, screen: pygame.Surface, overlay: bool) -> None:
        thief, pixel, time = self._heist.thief, self.camera.pixel, self._world.time
        for enemy in self._world.enemies:
            x, y = at = pixel(enemy.position)
            figures.figure(screen, enemy, at, enemy.size.x / 2 + 1, *_STAFF[enemy.tag], time)
            if enemy.sees_target:
                art.text(screen, "!", (x, y - 28 - 14 * overlay), size=36, color=art.RED)
            elif enemy.alertness != "unaware" or enemy.state == "investigate":
                art.text(screen, "?", (x, y - 28 - 14 * overlay), size=32, color=art.ORANGE)
            if 0 < enemy.awareness < 1 and not overlay:
                color = art.ORANGE if enemy.alertness == "suspicious" else art.GOLD
                art.bar(screen, (x, y + 22), enemy.awareness, size=(28, 4), color=color)
        glow = art.mix(art.GREEN, art.NIGHT, 1 - 0.7 * thief.visibility)
        art.glow(screen, pixel(thief.position), 38, glow)
        if not (thief.invulnerable and int(time * 12) % 2):
            figures.figure(screen, thief, pixel(thief.position), 11, figures.thief, art.GREEN, time)

    def _draw_status(self, screen: pygame.Surface) -> None:
        heist, empty = self._heist, (52, 58, 82)
        screen.fill(art.NIGHT, (0, 0, screen.get_width(), TILE))
        for heart in range(rules.HEARTS):
            color = art.RED if heart < (heist.thief.health or 0) else empty
            _heart(screen, (22 + 24 * heart, 16), color)
        for gem in range(heist.gems):
            _gem(screen, (116 + 24 * gem, 16), art.CYAN if gem < heist.gems_taken else empty)
        _key(screen, (126 + 24 * heist.gems, 16), empty if heist.is_locked else art.GOLD)
        goal = "Steal every gem. Ferns hide you, and the vault's key is in the garden."
        if not heist.is_locked:
            goal = (
                "The vault is open. Steal every gem." if heist.loot else "Alarm! Get to the exit."
            )
        art.text(screen, goal, (515, 17), size=20, color=art.WHITE if heist.loot else art.RED)
        for coin in range(rules.COINS):
            color = art.GOLD if coin < heist.coins else empty
            art.circle(screen, color, (776 + 15 * coin, 16), 5)
        rested = (self._world.time - heist.dashed) / rules.DASH_COOLDOWN
        color = art.GREEN if rested >= 1 else art.GRAY
        art.bar(screen, (868, 16), rested, size=(48, 6), color=color)
        minutes, seconds = divmod(int(self._world.time), 60)
        art.text(screen, f"{minutes}:{seconds:02}", (946, 17), anchor="midright")


def _gem(screen: pygame.Surface, at: Spot, color: Color) -> None:
    x, y = at
    rim = [(x - 9, y - 2), (x - 5, y - 8), (x + 5, y - 8), (x + 9, y - 2)]
    pygame.draw.polygon(screen, art.mix(color, art.NIGHT, 0.25), [*rim, (x, y + 9)])
    pygame.draw.polygon(screen, color, [(x - 4, y - 2), (x + 4, y - 2), (x, y + 9)])
    pygame.draw.polygon(screen, tuple(min(part * 3 // 2, 255) for part in color), rim)


def _key(screen: pygame.Surface, at: Spot, color: Color) -> None:
    x, y = at
    art.circle(screen, color, (x - 6, y), 5, 2)
    pygame.draw.lines(screen, color, False, [(x - 1, y), (x + 10, y), (x + 10, y + 5)], 2)
    pygame.draw.line(screen, color, (x + 5, y), (x + 5, y + 4), 2)


def _heart(screen: pygame.Surface, at: Spot, color: Color) -> None:
    x, y = at
    for side in -4, 4:
        art.circle(screen, color, (x + side, y - 3), 5)
    pygame.draw.polygon(screen, color, [(x - 8, y), (x + 8, y), (x, y + 8)])
