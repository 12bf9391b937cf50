"""``check``: what aggro makes of a map or of some enemies, and what will go wrong in play."""

from __future__ import annotations

import inspect
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.crowd.crowd import Crowd
from aggro.definitions.supplied import Behaviors
from aggro.enemy.enemy_type import EnemyType
from aggro.formats.enemies import load_enemies
from aggro.formats.maps import GameMap, read_map
from aggro.formats.maps.report import Guess
from aggro.level.level import Level, ground_of
from aggro.level.markers import map_role
from aggro.tools.checker.brains import check_kind
from aggro.tools.checker.map_enemies import enemies_on, stand_ins_on
from aggro.tools.checker.placement import check_map, check_placement
from aggro.tools.checker.report import Problem, Report, report_on

__all__ = ["Problem", "Report", "check"]

Enemies = str | os.PathLike[str] | EnemyType | Mapping[str, EnemyType]
_OPTIONS = [name for name in inspect.signature(read_map).parameters if name != "path"]


def check(
    source: Level | Enemies, enemies: Enemies | None = None, *, behaviors: Behaviors = None,
    **options: Any,
) -> Report:  # fmt: skip
    """Find what will go wrong with a map, with some enemies, or with those enemies on that map.

    A map is a file or a ``Level``. Enemies are a ``.toml`` file, a kind, or a dict of kinds.
    ``behaviors`` is as for ``load_enemies``, and the other keywords are those of ``load_level``.

    >>> print(check(Guard(90, sight=Circle(50), attack=Melee(reach=12))))
    No problems.
    """
    for name in options:
        checks.choice("A keyword of check", name, _OPTIONS)
    options = {name: value for name, value in options.items() if value is not None}
    if not _is_enemies(source):
        found = _as_map(source, options)
        return _check_map(found, None if enemies is None else _as_kinds(enemies, behaviors))
    if enemies is not None or options:
        raise AggroError(
            f"{next(iter(options), 'enemies')} goes with a map, but {show(source)} is enemies. "
            "Give the map first."
        )
    return Report(None, None, None, None, (), tuple(_check_kinds(_as_kinds(source, behaviors))))


def _is_enemies(source: Any) -> bool:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source).lower().endswith(".toml")
    return isinstance(source, EnemyType | Mapping)


def _as_map(source: Any, options: dict[str, Any]) -> GameMap:
    if not isinstance(source, Level):
        found = read_map(source, **options)
        for platform in found.level.platforms:  # The game will move them, so they count.
            platform.position = platform.position
        return found
    if options:
        raise AggroError(f"{next(iter(options))} is for reading a file, and this Level is made.")
    player = next((marker for marker in source.markers if map_role(marker) == "player"), None)
    return GameMap(source, None, player, (), ())


def _as_kinds(enemies: Any, behaviors: Any) -> EnemyType | Mapping[str, EnemyType]:
    if isinstance(enemies, str | os.PathLike):
        return load_enemies(enemies, behaviors)
    if not isinstance(enemies, EnemyType | Mapping):
        raise AggroError(f"enemies must be a file, a kind or a dict of kinds, not {show(enemies)}.")
    return enemies


def _by_name(kinds: EnemyType | Mapping[str, EnemyType] | None) -> dict[str, EnemyType]:
    if isinstance(kinds, EnemyType):
        return {f"The {type(kinds).__name__}": kinds}
    return {f"The kind {name!r}": kind for name, kind in (kinds or {}).items()}


def _check_kinds(kinds: EnemyType | Mapping[str, EnemyType]) -> list[Problem]:
    problems: list[Problem] = []
    for name, kind in _by_name(kinds).items():
        checks.instance_of(EnemyType)(name, kind)
        problems += check_kind(name, kind)
    return list(dict.fromkeys(problems))


def _check_map(found: GameMap, kinds: EnemyType | Mapping[str, EnemyType] | None) -> Report:
    problems, guesses = [*check_map(found)], [*found.guesses]
    if kinds is None:
        placed = stand_ins_on(found)
        why = "no enemies were given, so those of aggro play stand in for yours"
        guesses += [Guess("kinds", f"a {type(enemy.kind).__name__}", why) for enemy in placed[:1]]
    else:
        problems += _check_kinds(kinds)
        placed = enemies_on(found, kinds)
    if ground_of(found.level).has_floors:
        from aggro.tools.checker.meshes import check_kinds_fit, describe_ground

        guesses += describe_ground(found.level)
        problems += check_kinds_fit(found, _by_name(kinds))
    crowd = Crowd(found.level, 0)  # Its own, so that the level's enemies notice nothing.
    for enemy in placed:
        problems += check_placement(found, enemy, crowd)
    shown = replace(found, spawns=tuple(enemy.spawn for enemy in placed))
    return report_on(shown, guesses, list(dict.fromkeys(problems)))
