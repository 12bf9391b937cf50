"""The enemies that a map calls for, each with its kind, its place and its route."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aggro.behaviors.patrol import Patrol
from aggro.brain.behavior import BuiltIn, all_in
from aggro.enemy.enemy_type import EnemyType
from aggro.formats.maps import GameMap, SpawnPoint
from aggro.level.markers import as_vecs, map_role
from aggro.tools import stand_ins
from aggro.tools.checker.report import Problem, point_text
from aggro.world.populate import match_kinds, placements


@dataclass(frozen=True)
class MapEnemy:
    """One enemy, as ``populate`` would spawn it. ``base`` is its kind before any overrides."""

    spawn: SpawnPoint
    place: Any
    order: object
    kind: EnemyType
    base: EnemyType
    kind_name: str
    is_stand_in: bool = False

    @property
    def patrols(self) -> bool:
        """Whether it may walk its route. There is no telling what a game's own behavior does."""
        parts = all_in(self.kind.brain)
        return any(isinstance(part, Patrol) or not isinstance(part, BuiltIn) for part in parts)

    def laps(self) -> list[int]:
        """The route's points in the order that it walks them, until it has been round twice."""
        out = list(range(len(self.spawn.route)))
        if self.order == "once":
            return out
        return 2 * (out if self.spawn.closed else out + out[-2:0:-1])

    def unreachable(self, index: int, why: str, *, again: bool = False) -> Problem:
        point, reach = self.spawn.route[index], "get back to" if again else "reach"
        message = f"{self} can't {reach} waypoint {index + 1}, at {point_text(point)}: {why}."
        return Problem("unreachable_waypoint", message, point)

    def __str__(self) -> str:
        marker = self.spawn.marker
        name = marker.name or marker.type
        return f"{repr(name) if name else 'The enemy'} at {point_text(marker.position)}"


def enemies_on(found: GameMap, kinds: EnemyType | Mapping[str, EnemyType]) -> list[MapEnemy]:
    named = {} if isinstance(kinds, EnemyType) else kinds
    names = {id(kind): f"The kind {name!r}" for name, kind in named.items()}
    markers, first, enemies = found.level.markers, next(iter(named), None), []
    pairs = match_kinds(markers, kinds, first)
    if first and not pairs:  # As in play, it then walks the routes that have no one on them.
        pairs = [(marker, named[first]) for marker in markers if map_role(marker) == "vacant"]
    for each, (marker, base) in zip(placements(pairs), pairs, strict=True):
        order = each.route.order if each.route else None
        points = as_vecs("route", each.route.points if each.route else ())
        name = names.get(id(base), f"The {type(base).__name__}")
        spawn = SpawnPoint(marker, points, order == "loop")
        enemies.append(MapEnemy(spawn, each.at, order, each.kind, base, name))
    return enemies


def stand_ins_on(found: GameMap) -> list[MapEnemy]:
    """The enemies that ``aggro play`` would put on the map, for when the user gives no kinds."""
    kind: EnemyType = stand_ins.guard_for(found.level.tile)
    if found.view == "side":
        kind = stand_ins.walker_for(stand_ins.unit_of(found))
    name = "The stand-in Walker"
    return [MapEnemy(at, at.marker.position, None, kind, kind, name, True) for at in found.spawns]
