"""Changing a setting on every enemy of a kind, as it comes into a world."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from aggro.base.errors import AggroError
from aggro.definitions.origins import variant
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.enemy.swapping import swap_kind
from aggro.tools.playtests.results import SetupError, label_of
from aggro.tools.playtests.watch import name_of
from aggro.world.world import World


class Variation:
    """Each path in ``setting`` begins with a kind's name in reports, its tag or its class."""

    def __init__(self, world: World, setting: Mapping[str, Any]) -> None:
        self._world, self._setting = world, setting
        self.names: set[str] = set()
        """Every name that a path could have begun with, for the enemies so far."""
        self._first_new = 0  # No enemy with this id, or a later one, has been met.
        # Each kind and its variant, by id. Holding the kind stops its id from being used again.
        self._kinds: dict[int, tuple[EnemyType, EnemyType]] = {}

    def apply(self) -> None:
        """Change those who have spawned since the last call."""
        spawned = self._world._crowd.spawned
        if self._setting and spawned > self._first_new:
            for enemy in self._world.enemies:
                if enemy.id >= self._first_new:
                    self._change(enemy)
            self._first_new = spawned

    def _change(self, enemy: Enemy) -> None:
        kind = enemy.kind
        try:
            if id(kind) not in self._kinds:
                self._kinds[id(kind)] = kind, self._varied(enemy)
            if (varied := self._kinds[id(kind)][1]) is not kind:
                unhurt = enemy.health == enemy.max_health
                swap_kind(enemy, varied)
                if unhurt:
                    enemy.heal(enemy.max_health or 0.0)
        except AggroError as error:
            raise SetupError(f"With {label_of(self._setting)}: {error}") from None

    def _varied(self, enemy: Enemy) -> EnemyType:
        names = {name_of(enemy), enemy.tag, type(enemy.kind).__name__.lower()}
        self.names |= names
        paths: dict[str, str] = {}  # Each path as it was written, by the setting that it names.
        # A whole part is changed before a setting inside it, which it would otherwise undo.
        for path in sorted(self._setting, key=lambda path: path.count(".")):
            who, rest = path.split(".", 1)
            other = paths.setdefault(_indexed(rest, enemy.kind), path) if who in names else path
            if other != path:
                raise AggroError(f"{other} and {path} are the same setting. Vary only one.")
        changes = {setting: self._setting[path] for setting, path in paths.items()}
        kind: EnemyType = enemy.kind
        return variant(kind, changes) if changes else kind


def _indexed(path: str, kind: EnemyType) -> str:
    """If the kind has several senses, a path such as ``sight.range`` means the first of them."""
    several = isinstance(kind.sight, tuple)
    return re.sub(r"^sight\.(?=\D)", "sight.0.", path) if several else path
