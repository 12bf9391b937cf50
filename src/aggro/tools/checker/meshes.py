"""The problems that enemies have on a mesh level."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from aggro.base.place import place_of
from aggro.base.vector import Vec
from aggro.bodies.mesh.body import MeshBody
from aggro.enemy.enemy_type import EnemyType
from aggro.formats.maps import GameMap
from aggro.formats.maps.report import Guess
from aggro.kinds.walker import Walker
from aggro.level.level import Level
from aggro.navigation.mesh.paths import room_for
from aggro.space.layers import layers_of
from aggro.tools.checker.map_enemies import MapEnemy
from aggro.tools.checker.report import Problem
from aggro.tools.floor_plan import ground_for, islands_of, plan_of
from aggro.tools.stand_ins import guard_for


def describe_ground(level: Level) -> list[Guess]:
    """How much ground there is for the enemy that ``aggro play`` would put on it."""
    kind, plan = guard_for(level.tile), plan_of(level)
    ground = ground_for(level, kind)
    areas = [island.area for island in islands_of(ground) if island.area >= level.tile**2]
    largest = max(areas, default=0)
    what = f"an area of {sum(areas):,.0f} in {len(areas)} parts, the largest {largest:,.0f}"
    why = f"a body of radius {kind.radius:g} fits there, with a step of {level.tile / 2:g}"
    floors = str(len(plan.cuts) if plan else 0)
    return [Guess("ground", what, why), Guess("floors", floors, "that many views show it all")]


def check_kinds_fit(found: GameMap, kinds: Mapping[str, EnemyType]) -> Iterator[Problem]:
    for name, kind in kinds.items():
        if isinstance(kind, Walker):
            yield Problem("cannot_spawn", f"{name} is a Walker, which can't be put on a mesh.")
        elif kind.blocked_by and not islands_of(ground_for(found.level, kind)):
            message = f"{name} fits nowhere on this mesh. Make it smaller, or check the scale."
            yield Problem("spawn_in_wall", message)


def check_on_mesh(level: Level, enemy: MapEnemy, body: MeshBody) -> Iterator[Problem]:
    at = enemy.spawn.marker.position
    if not _has_room(body, at):
        message = f"{enemy} has no ground with room for a body {_size(body)}. Move it."
        yield Problem("spawn_in_wall", message, at)
    elif enemy.patrols:
        yield from _check_route(level, enemy, body)


def _has_room(body: MeshBody, point: Vec) -> bool:
    place = place_of(point, body.space.axes, "point")
    return room_for(body.storey.ground, place.x, place.y, place.z if place.spatial else body.z)


def _size(body: MeshBody) -> str:
    return f"{2 * body.half_w:g} wide and {body.above + body.below:g} tall"


def _check_route(level: Level, enemy: MapEnemy, body: MeshBody) -> Iterator[Problem]:
    """A drop or a link may lead one way only, so the route is walked round twice."""
    axes, ground = body.space.axes, body.storey.ground
    height = body.above + body.below
    settings: dict[str, Any] = {"max_drop": body.max_drop, "layers": layers_of(ground.mask)}
    here, reached, failed = body.vec(axes), set[int](), set[int]()
    for index in enemy.laps():
        place = place_of(enemy.spawn.route[index], axes, "point")
        point = axes.vec(place.x, place.y, place.z if place.spatial else body.z, True)
        if level.find_path(here, point, body.half_w, height=height, **settings):
            here = point
            reached.add(index)
        elif index not in failed:
            failed.add(index)
            why = "no ground leads there"
            if not _has_room(body, point):
                why = f"there is no room there for a body {_size(body)}"
            elif level.find_path(here, point, 0.0, **settings):
                why = f"the way there is too narrow or too low for a body {_size(body)}"
            yield enemy.unreachable(index, why, again=index in reached)
