"""A map seen from above, with guards on it. Every length is scaled from its tile."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

import pygame

import aggro
from aggro.base.random import Random
from aggro.combat.fighter import fighter_of
from aggro.demos.maps.enemies import MapEnemies
from aggro.demos.maps.places import STAND_INS, open_ground, route_of, somewhere_near
from aggro.demos.shared import art, figures
from aggro.demos.shared.effects import Effects
from aggro.demos.shared.player_mover import PlayerMover, toward
from aggro.demos.shared.scene import DT, Controls, Scene
from aggro.demos.shared.scenery import Camera, Scenery
from aggro.formats.enemies import EnemyFile
from aggro.formats.maps import GameMap
from aggro.tools.stand_ins import RADIUS, guard_for

_TILE_PIXELS = 32
_SPEED = 4.5  # In tiles a second.


class TopScene(Scene):
    """It never ends: a player who runs out of health just gets it back."""

    keys: ClassVar[Mapping[str, str]] = {"Arrows/WASD": "move", "Space": "shove"}

    def __init__(self, found: GameMap, seed: int = 0, enemies: EnemyFile | None = None) -> None:
        level, tile = found.level, found.level.tile
        self.world = aggro.World(level, seed=seed)
        random, radius = Random(seed), RADIUS * tile
        start = found.player.position if found.player else open_ground(level, radius, random)
        shove = aggro.Melee(reach=tile, cooldown=0.6, windup=0, knockback=1.5 * tile, stun=1.2)
        stats = aggro.Stats(100, invulnerable_for=0.2)
        self.player = self.world.add_target(start, radius=radius, stats=stats, attack=shove)
        if (vitals := fighter_of(self.player).vitals) is not None:
            vitals.floor = 1.0  # The user's own enemies may hit for any amount.
        self._mover = PlayerMover(level, self.player)
        self._enemies, guard = MapEnemies(self.world, found, enemies), guard_for(tile)
        for spawn in found.spawns if enemies is None else ():
            at, route = spawn.marker.position, route_of(spawn, look=45)
            self.world.spawn(guard, at, route=route, facing=None if route else random.below(360))
        if not self.world.enemies:
            start = self.player.position
            places = [somewhere_near(level, start, radius, random) for _ in range(STAND_INS)]
            self._enemies.add_stand_ins(places, guard)
        self._bot = VisitingBot(self.world, self.player)
        self.camera = Camera(self.size, _TILE_PIXELS / tile)
        self.camera.follow(self.player.position, level.edges)
        self._scenery, self._effects = Scenery(level), Effects()

    def update(self, controls: Controls) -> list[aggro.Event]:
        self._enemies.reload()
        player, level = self.player, self.world.level
        self._mover.step(aggro.Vec(controls.x, controls.y), _SPEED * level.tile)
        if "space" in controls.pressed:
            player.attack()
        events = self.world.step(DT)
        if (player.health or 0) <= 10:
            player.heal(100)
            self._effects.number(player.position, "Second wind", art.GREEN)
        self.camera.follow(player.position, level.edges)
        self._effects.step(DT)
        for event in events:
            if isinstance(event, aggro.Hurt):
                self._effects.number(event.position, f"{event.damage:.0f}", art.RED)
            elif isinstance(event, aggro.AttackStarted) and event.who is player:
                self._effects.ring(player.position, art.GREEN, pixels=1.6 * _TILE_PIXELS, life=0.3)
        return events

    def bot(self) -> Controls:
        return self._bot.controls()

    def report(self) -> dict[str, Any]:
        return {"view": "top", "enemies": len(self.world.enemies), **self._enemies.report()}

    def draw(self, screen: pygame.Surface) -> None:
        camera, time, radius = self.camera, self.world.time, RADIUS * _TILE_PIXELS + 1
        self._draw_floor(screen)
        if not self.overlay:  # The overlay has its own switches for these.
            camera.overlay(screen, self.world, "routes", "senses")
        self._scenery.draw(screen, camera)
        for enemy in self.world.enemies:
            at = camera.pixel(enemy.position)
            if screen.get_rect().inflate(64, 64).collidepoint(at):
                size = min(enemy.size.x / 2 * camera.scale + 1, 200) if enemy.size.x else radius
                color = self._enemies.color(enemy)
                figures.figure(screen, enemy, at, size, figures.watchman, color, time)
        if not self.overlay:
            camera.overlay(screen, self.world, "states")
        x, y = at = camera.pixel(self.player.position)
        art.glow(screen, at, 38, art.GREEN)
        figures.figure(screen, self.player, at, radius, figures.thief, art.GREEN, time)
        art.bar(screen, (x, y - 22), (self.player.health or 0) / 100)
        self._effects.draw(screen, camera.pixel)
        self._enemies.draw(screen, camera)

    def _draw_floor(self, screen: pygame.Surface) -> None:
        screen.fill(art.NIGHT)
        if (edges := self.world.level.edges) is not None:
            (left, top), (right, bottom) = map(self.camera.pixel, (edges[:2], edges[2:]))
            screen.set_clip((left, top, right - left, bottom - top))
        art.grid_floor(screen, self.camera.pixel((0, 0)), _TILE_PIXELS, (26, 31, 48), (31, 37, 56))
        screen.set_clip(None)


class VisitingBot:
    """A bot that walks to each enemy in turn, stays to be attacked, and shoves its way out."""

    def __init__(self, world: aggro.World, player: aggro.Target) -> None:
        self._world, self._player = world, player
        self._unvisited: list[aggro.Enemy] = []
        self._enemy: aggro.Enemy | None = None
        self._corners: list[aggro.Vec] = []
        self._plan_at = self._stayed = 0.0

    def controls(self) -> Controls:
        here, tile = self._player.position, self._world.level.tile
        if not self._world.enemies:
            return Controls()
        if self._enemy is not None and not self._enemy.alive:
            self._enemy, self._plan_at = None, 0.0
        if self._world.time >= self._plan_at:
            self._plan()
        if self._enemy is not None and self._enemy.gap < tile:
            self._stayed += DT
            if self._stayed < 1.5:
                return Controls()
            self._enemy, self._plan_at = None, 0.0
            return Controls(pressed=frozenset({"space"}))
        if self._corners and here.distance_to(self._corners[0]) < 0.01 * tile:
            self._corners.pop(0)
        return toward(here, self._corners[0], _SPEED * tile * DT) if self._corners else Controls()

    def _plan(self) -> None:
        here, level = self._player.position, self._world.level
        if self._enemy is None:
            left = [enemy for enemy in self._unvisited if enemy.alive]
            self._unvisited = left or list(self._world.enemies)
            self._enemy = min(self._unvisited, key=lambda enemy: enemy.position.distance_to(here))
            self._unvisited.remove(self._enemy)
            self._stayed = 0.0
        path = level.find_path(here, self._enemy.position, RADIUS * level.tile)
        self._corners = list(path.points[1:]) if path else []
        self._plan_at = self._world.time + (max(0.5, path.length / level.tile / 10) if path else 1)
        if path is None:
            self._enemy = None
