"""A map seen from the side, with the platformer demo's fight on it."""

from __future__ import annotations

from typing import Any

import pygame

import aggro
from aggro.base.events import Event
from aggro.base.random import Random
from aggro.demos.maps.cast import Cast
from aggro.demos.maps.places import STAND_INS, footholds, guesses_about, route_of
from aggro.demos.platformer.brawl import Brawl
from aggro.demos.scene import Controls
from aggro.formats.enemies import EnemyFile
from aggro.formats.maps import GameMap
from aggro.tools.stand_ins import unit_of, walker_for


class SideScene(Brawl):
    def __init__(self, found: GameMap, seed: int = 0, enemies: EnemyFile | None = None) -> None:
        self._found, level = found, found.level
        unit = unit_of(found)
        kind = walker_for(unit)
        places = [] if found.player and found.spawns else footholds(level, kind, Random(seed))
        posts = [spawn.marker.position for spawn in found.spawns] or places

        def reach(start: aggro.Vec) -> list[aggro.Vec]:
            away = [post for post in posts if post.distance_to(start) > 3 * unit]
            return [post for post in away if kind.find_path(level, start, post)]

        start = found.player.position if found.player else max(places, key=lambda p: len(reach(p)))
        world = aggro.World(level, seed=seed)
        self._cast = None if enemies is None else Cast(world, enemies)
        for spawn in () if self._cast else found.spawns:
            world.spawn(kind, spawn.marker.position, route=route_of(spawn))
        self._has_stand_ins = not world.enemies
        stand_ins = (reach(start) or places)[:STAND_INS] if self._has_stand_ins else []
        if self._cast:
            self._cast.stand_in(stand_ins)
        else:
            for post in stand_ins:
                world.spawn(kind, post)
        super().__init__(world, kind, start, unit)

    def update(self, controls: Controls) -> list[Event]:
        if self._cast:
            self._cast.update()
        return super().update(controls)

    def draw(self, screen: pygame.Surface) -> None:
        super().draw(screen)
        if self._cast:
            self._cast.draw(screen, self._picture.camera)

    def report(self) -> dict[str, Any]:
        own = self._cast.report() if self._cast else {}
        guesses = guesses_about(self._found, has_stand_ins=self._has_stand_ins)
        return {"view": "side", **super().report(), **own, "guesses": guesses}
