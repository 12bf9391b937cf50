"""How a fight from the side looks."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from math import sin

import pygame

import aggro
from aggro.combat.actor import Actor
from aggro.demos.platformer.critters import PAINTERS
from aggro.demos.platformer.fighters import Costume, fighter
from aggro.demos.platformer.hero import Hero
from aggro.demos.shared import art
from aggro.demos.shared.effects import Effects
from aggro.demos.shared.scene import DT, Scene
from aggro.demos.shared.scenery import Camera, Scenery
from aggro.level.level import space_of

_UNIT_PIXELS = 40
_HERO = Costume(art.CYAN, (244, 204, 168))
_GOBLINS = {"enemy": Costume((170, 84, 70), (128, 204, 96), ears=True)}
_GOBLINS["sentry"] = Costume(art.VIOLET, (128, 204, 96), ears=True)
# From far to near: the share of the camera's motion, the height, the color.
_RIDGES = [(0.15, 300, (50, 42, 88)), (0.3, 380, (38, 35, 72)), (0.5, 460, (27, 27, 56))]


class BrawlRenderer:
    def __init__(self, world: aggro.World, hero: Hero, unit: float) -> None:
        self._world, self._hero = world, hero
        width, height = Scene.size
        self.camera = Camera((width, height - art.STRIP_HEIGHT), _UNIT_PIXELS / unit)
        self.camera.follow(hero.body.position, world.level.edges)
        self._scenery = Scenery(world.level, side=True)
        self._effects = Effects()
        self._swings: dict[int, tuple[float, float]] = {}  # When each blow lands, and its wind-up.

    def update(self, events: Iterable[aggro.Event]) -> None:
        """Move the camera, and start the numbers and sparks for one step's events."""
        effects = self._effects
        effects.step(DT)
        self.camera.follow(self._hero.body.position, self._world.level.edges)
        for event in events:
            match event:
                case aggro.AttackStarted(who=who, windup=windup):
                    self._swings[who.id] = (self._world.time + windup, windup)
                case aggro.Hurt(who=who, damage=damage, position=at, cause=cause):
                    color = art.RED if who is self._hero.target else art.GOLD
                    words = f"{damage:.0f}" if cause == "blow" else f"{damage:.0f} {cause}"
                    effects.number(at, words, color, size=36 if damage > 25 else 26)
                    effects.burst(who.position, color, sparks=7, pixels=26, life=0.3)
                case aggro.Died(position=at):
                    effects.burst(at, art.GREEN, sparks=30, pixels=64, life=0.8)

    def draw(self, screen: pygame.Surface, overlay: bool) -> None:
        camera, hero = self.camera, self._hero
        self._draw_background(screen)
        self._scenery.draw(screen, camera)
        self._draw_fixtures(screen)
        for enemy in self._world.enemies:
            if enemy.tag in PAINTERS:
                PAINTERS[enemy.tag](screen, self._box_of(enemy), enemy, self._world.time)
            else:
                costume = _GOBLINS.get(enemy.tag, _GOBLINS["enemy"])
                self._draw_fighter(screen, enemy, enemy.pose, costume)
            x, y = camera.pixel(enemy.position - aggro.Vec(0, enemy.size.y / 2))
            if enemy.target is not None and not overlay:
                mark, color = ("!", art.RED) if enemy.sees_target else ("?", art.ORANGE)
                art.text(screen, mark, (x, y - 22), size=30, color=color)
        pose = hero.target.pose if hero.target.pose in ("attack", "hurt") else hero.body.pose
        self._draw_fighter(screen, hero.target, pose, _HERO)
        self._effects.draw(screen, camera.pixel)
        self._draw_status(screen)

    def _box_of(self, who: Actor) -> pygame.Rect:
        box = pygame.Rect((0, 0), who.size * self.camera.scale)
        box.center = self.camera.pixel(who.position)
        return box

    def _draw_fixtures(self, screen: pygame.Surface) -> None:
        pixel, fixtures = self.camera.pixel, space_of(self._world.level).fixtures
        for track, (x, y, _) in zip(fixtures.tracks, fixtures.positions, strict=True):
            if not track.inert:
                pygame.draw.line(screen, (70, 66, 110), pixel(track.a), pixel(track.b), 3)
                size = aggro.Vec(track.half_w, track.half_h) * 2 * self.camera.scale
                deck = pygame.Rect(pixel((x - track.half_w, y - track.half_h)), size)
                pygame.draw.rect(screen, art.GOLD, deck, border_radius=4)
        for x0, y0, x1, y1, _ in fixtures.springs:
            (left, top), (right, bottom) = pixel((x0, y0)), pixel((x1, y1))
            coil = [((left + 6, right - 6)[n % 2], top + (bottom - top) * n / 4) for n in range(5)]
            pygame.draw.lines(screen, art.GRAY, False, coil, 3)
            pygame.draw.rect(screen, art.RED, (left, top - 2, right - left, 6), border_radius=3)

    def _draw_fighter(
        self, screen: pygame.Surface, who: Actor, pose: str, costume: Costume
    ) -> None:
        box = self._box_of(who)
        if box.inflate(80, 80).colliderect(screen.get_rect()):
            time = self._world.time
            lands, windup = self._swings.get(who.id, (0.0, 1.0))
            fighter(
                screen, box, who.facing.x, pose, costume, time, who.blow, (time - lands) / windup
            )
            share = (who.health or 0) / (who.max_health or 1)
            art.bar(screen, (box.centerx, box.top - 5), share, size=(28, 3))

    def _draw_background(self, screen: pygame.Surface) -> None:
        screen.blit(_sky(), (0, 0))
        (width, height), left = Scene.size, self.camera.offset[0] * self.camera.scale
        for share, top, color in _RIDGES:
            crest = [(x, top + _ridge(x + left * share + top * 7)) for x in range(0, width + 1, 12)]
            pygame.draw.polygon(screen, color, [*crest, (width, height), (0, height)])

    def _draw_status(self, screen: pygame.Surface) -> None:
        hero = self._hero.target
        art.panel(screen, pygame.Rect(10, 10, 330, 34))
        art.bar(screen, (92, 27), (hero.health or 0) / (hero.max_health or 1), size=(140, 12))
        art.text(screen, f"{hero.health or 0:.0f}", (186, 28))
        art.text(screen, "combo", (240, 27), size=18, color=art.GRAY)
        for blow in range(self._hero.sword.combo):
            color = art.GOLD if blow < hero.blow else (52, 58, 82)
            art.circle(screen, color, (274 + 16 * blow, 27), 5)
        art.panel(screen, pygame.Rect(810, 10, 140, 34))
        art.text(screen, f"Foes left: {len(self._world.enemies)}", (880, 28))


def _ridge(x: float) -> float:
    return 46 * sin(x / 131) + 22 * sin(x / 57 + 1) + 7 * sin(x / 23)


@cache
def _sky() -> pygame.Surface:
    width, height = Scene.size
    image = pygame.Surface(Scene.size)
    for y in range(height):
        image.fill(art.mix((14, 16, 40), (104, 62, 110), y / 420), (0, y, width, 1))
    for star in range(70):
        x, y = star * star * 37 % width, star * 7919 % 280
        image.fill(art.mix(art.WHITE, (40, 36, 70), y / 300 + star % 3 / 5), (x, y, 2, 2))
    art.glow(image, (130, 130), 120, (150, 140, 170))
    art.circle(image, (240, 232, 214), (130, 130), 30)
    return image
