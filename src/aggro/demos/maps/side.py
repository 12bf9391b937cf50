"""A map seen from the side, with the platformer demo's fight on it."""

from __future__ import annotations

from typing import Any

import pygame

import aggro
from aggro.base.random import Random
from aggro.demos.maps.enemies import MapEnemies
from aggro.demos.maps.places import STAND_INS, footholds, route_of
from aggro.demos.platformer.brawl import Brawl
from aggro.demos.shared.scene import Controls
from aggro.formats.enemies import EnemyFile
from aggro.formats.maps import GameMap
from aggro.tools.stand_ins import unit_of, walker_for


class SideScene(Brawl):
    def __init__(self, found: GameMap, seed: int = 0, enemies: EnemyFile | None = None) -> None:
        level, unit = found.level, unit_of(found)
        kind = walker_for(unit)
        places = [] if found.player and found.spawns else footholds(level, kind, Random(seed))
        posts = [spawn.marker.position for spawn in found.spawns] or places

        def reach(start: aggro.Vec) -> list[aggro.Vec]:
            away = [post for post in posts if post.distance_to(start) > 3 * unit]
            return [post for post in away if kind.find_path(level, start, post)]

        start = found.player.position if found.player else max(places, key=lambda p: len(reach(p)))
        world = aggro.World(level, seed=seed)
        self._enemies = MapEnemies(world, found, enemies)
        for spawn in found.spawns if enemies is None else ():
            world.spawn(kind, spawn.marker.position, route=route_of(spawn))
        if not world.enemies:
            self._enemies.add_stand_ins((reach(start) or places)[:STAND_INS], kind)
        super().__init__(world, kind, start, unit)

    def update(self, controls: Controls) -> list[aggro.Event]:
        self._enemies.reload()
        return super().update(controls)

    def draw(self, screen: pygame.Surface) -> None:
        super().draw(screen)
        self._enemies.draw(screen, self.camera)

    def report(self) -> dict[str, Any]:
        return {"view": "side", **super().report(), **self._enemies.report()}
