"""The enemies on a user's map: the built-in kind, or those of an enemy file."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import pygame

import aggro
from aggro.definitions.origins import origin_of
from aggro.demos.shared import art
from aggro.demos.shared.scene import points_in
from aggro.demos.shared.scenery import Camera
from aggro.formats.enemies import EnemyFile
from aggro.formats.maps import GameMap
from aggro.level.markers import map_role
from aggro.tools.canvas import Color
from aggro.world.populate import match_kinds, spawn_at

_NOTICE_SECONDS = 2.0
_COLORS = (art.BLUE, art.ORANGE, art.VIOLET, art.CYAN, art.GOLD, art.RED)


class MapEnemies:
    """Given an enemy file, it spawns an enemy at each marker and reloads the file when it changes.

    The file's first kind is used for any marker that names no kind.
    """

    def __init__(self, world: aggro.World, found: GameMap, file: EnemyFile | None) -> None:
        self._world, self._file = world, file
        self._guesses = [str(guess) for guess in found.guesses]
        self._reloads, self._reloaded_at = 0, -_NOTICE_SECONDS
        if not found.player:
            self._guesses.append("player: on open ground, because the map has no marker for one.")
        if file is None:
            return
        if not file:
            raise aggro.FileError(
                f'{file.path}: it has no kind of enemy. Add one with type = "Guard".'
            )
        markers, first = world.level.markers, next(iter(file))
        vacant = [(marker, file[first]) for marker in markers if map_role(marker) == "vacant"]
        spawn_at(world, match_kinds(markers, file, first) or vacant)

    def add_stand_ins(self, places: Iterable[aggro.Vec], default: aggro.EnemyType) -> None:
        """Fill a map that has no enemies, with each of the file's kinds in turn or ``default``."""
        self._guesses.append("spawns: some within reach of the player, because the map has none.")
        if self._file is None:
            for at in places:
                self._world.spawn(default, at)
            return
        for at, name in zip(places, cycle(self._file)):
            try:
                self._world.spawn(self._file[name], at)
            except aggro.AggroError as error:
                raise aggro.FileError(f"{self._file.path}, at {name}: {error}") from None

    def reload(self) -> None:
        if self._file is not None and self._file.reload(self._world):
            self._reloads, self._reloaded_at = self._reloads + 1, self._world.time

    def color(self, enemy: aggro.Enemy) -> Color:
        origin, names = origin_of(enemy.kind), list(self._file or ())
        number = names.index(origin.name) if origin and origin.name in names else 0
        return _COLORS[number % len(_COLORS)]

    def report(self) -> dict[str, Any]:
        own = {} if self._file is None else {"kinds": list(self._file), "reloads": self._reloads}
        return {**own, "guesses": list(self._guesses)}

    def draw(self, screen: pygame.Surface, camera: Camera) -> None:
        """Draw the bullets of the file's kinds, and say how the last reload went."""
        if self._file is None:
            return
        for at in points_in(self._world.bullets.positions):
            art.circle(screen, art.GOLD, camera.pixel(at), 3)
        self.draw_notices(screen)

    def draw_notices(self, screen: pygame.Surface) -> None:
        if self._file is None:
            return
        path, error = self._file.path, self._file.error
        if error is not None:
            message = str(error).replace(str(path), path.name)
            _notice(screen, f"{message} The old definitions stay.", art.RED)
        elif self._world.time < self._reloaded_at + _NOTICE_SECONDS:
            _notice(screen, f"Reloaded {path.name}", art.GREEN)


def _notice(screen: pygame.Surface, words: str, color: Color) -> None:
    lines = textwrap.wrap("".join(c if c.isprintable() else " " for c in words), 110, max_lines=6)
    width, height = screen.get_size()
    top = height - art.STRIP_HEIGHT - 22 * len(lines) - 26
    art.panel(screen, pygame.Rect(10, top, width - 20, 22 * len(lines) + 16), alpha=240)
    for number, line in enumerate(lines):
        art.text(screen, line, (24, top + 20 + 22 * number), color=color, anchor="midleft")
