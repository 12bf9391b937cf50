"""The user's own enemies in a scene, kept up to date with their file."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import pygame

import aggro
from aggro.base.errors import AggroError, FileError
from aggro.definitions.origins import origin_of
from aggro.demos import art
from aggro.demos.scenery import Camera
from aggro.formats.enemies import EnemyFile
from aggro.world.populate import cast, spawn_at

_NOTICE_SECONDS = 2.0
_COLORS = (art.BLUE, art.ORANGE, art.VIOLET, art.CYAN, art.GOLD, art.RED)


class Cast:
    """It spawns the enemy of each marker at once. The file's first kind plays any unknown part."""

    def __init__(self, world: aggro.World, kinds: EnemyFile) -> None:
        self._world, self._kinds = world, kinds
        if not kinds:
            raise FileError(f'{kinds.path}: it has no kind of enemy. Add one with type = "Guard".')
        self._reloads, self._reloaded_at = 0, -_NOTICE_SECONDS
        markers, first = world.level.markers, next(iter(self._kinds))
        spawn_at(world, cast(markers, self._kinds, first) or self._on_vacant_routes(first))

    def _on_vacant_routes(self, name: str) -> list[tuple[aggro.Marker, aggro.EnemyType]]:
        markers = self._world.level.markers
        return [(marker, self._kinds[name]) for marker in markers if marker._role == "vacant"]

    def stand_in(self, places: Iterable[aggro.Vec]) -> None:
        """Put each kind in turn on a map that has no markers for them."""
        for at, name in zip(places, cycle(self._kinds)):
            try:
                self._world.spawn(self._kinds[name], at)
            except AggroError as error:
                raise FileError(f"{self._kinds.path}, at {name}: {error}") from None

    def update(self) -> None:
        if self._kinds.reload(self._world):
            self._reloads, self._reloaded_at = self._reloads + 1, self._world.time

    def color(self, enemy: aggro.Enemy) -> Any:
        origin, names = origin_of(enemy.kind), list(self._kinds)
        number = names.index(origin.name) if origin and origin.name in names else 0
        return _COLORS[number % len(_COLORS)]

    def report(self) -> dict[str, Any]:
        return {"kinds": list(self._kinds), "reloads": self._reloads}

    def draw(self, screen: pygame.Surface, camera: Camera) -> None:
        """Their bullets, and how the last edit went."""
        bullets: Any = self._world.bullets
        for at in bullets.positions.tolist() if len(bullets) else ():
            pygame.draw.aacircle(screen, art.GOLD, camera.pixel(at), 3)
        path, error = self._kinds.path, self._kinds.error
        if error is not None:
            message = str(error).replace(str(path), path.name)
            _notice(screen, f"{message} The old definitions stay.", art.RED)
        elif self._world.time < self._reloaded_at + _NOTICE_SECONDS:
            _notice(screen, f"Reloaded {path.name}", art.GREEN)


def _notice(screen: pygame.Surface, words: str, color: Any) -> None:
    lines = textwrap.wrap("".join(c if c.isprintable() else " " for c in words), 110, max_lines=6)
    width, height = screen.get_size()
    top = height - art.STRIP_HEIGHT - 22 * len(lines) - 26
    art.panel(screen, pygame.Rect(10, top, width - 20, 22 * len(lines) + 16), alpha=240)
    for number, line in enumerate(lines):
        art.text(screen, line, (24, top + 20 + 22 * number), color=color, anchor="midleft")
