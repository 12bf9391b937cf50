"""The problems that an enemy has because of where a map puts it, found with its own body."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from aggro.base.errors import AggroError
from aggro.base.polygon import Point
from aggro.base.vector import Vec
from aggro.bodies.body import Body
from aggro.brain.agent import agent_of
from aggro.crowd.crowd import Crowd
from aggro.enemy.blueprint import blueprint_of
from aggro.formats.maps import GameMap
from aggro.level.level import Level, navigation_of, space_of
from aggro.level.markers import Marker
from aggro.navigation.platform.navigator import PlatformNavigator
from aggro.space.layers import EDGE, Layer
from aggro.space.space import Space
from aggro.tools.checker.brains import check_kind
from aggro.tools.checker.map_enemies import MapEnemy
from aggro.tools.checker.platforms import check_platforms
from aggro.tools.checker.report import Problem, point_text

# In tiles. Markers are placed by eye, and one for a character's feet is on the floor's very edge.
_SLACK = 0.25
_WALKED_THROUGH = int(Layer.ONE_WAY | Layer.LADDER) | EDGE


def check_map(found: GameMap) -> Iterator[Problem]:
    for guess in found.guesses:
        if (guess.role, guess.what) == ("solid", "nothing"):
            message = (
                f"Nothing will block an enemy, because {guess.why}. Name the walls with --solid, "
                'or pass --solid "" if there are none.'
            )
            yield Problem("no_walls", message)
    player = found.player
    if player and _is_buried(space_of(found.level), player.position, int(Layer.SOLID)):
        yield _in_wall(player, f"The player at {point_text(player.position)}")


def check_placement(found: GameMap, enemy: MapEnemy, crowd: Crowd) -> Iterator[Problem]:
    marker, name = enemy.spawn.marker, str(enemy)
    at, route = marker.position, enemy.spawn.route or None
    # A marker's overrides may spoil a kind that has no problem by itself.
    if enemy.kind is not enemy.base and not any(check_kind("", enemy.base)):
        yield from (replace(each, position=at) for each in check_kind(name, enemy.kind))
    try:
        agent = agent_of(blueprint_of(enemy.kind).spawn(crowd, enemy.place, route, None, 0))
    except AggroError as error:
        yield Problem("cannot_spawn", f"{name} can't be spawned. {error}", at)
        return
    body, navigator = agent.body, agent.navigator
    mask = body.mask & ~_WALKED_THROUGH
    if not mask:
        return  # It flies over everything, or is a turret that belongs on its wall.
    if body.space.has_floors:
        from aggro.tools.checker.meshes import check_on_mesh

        yield from check_on_mesh(found.level, enemy, body)  # type: ignore[arg-type]
    elif _is_buried(body.space, at, mask):
        yield _in_wall(marker, name)
    elif at != (body.x, body.y) and all(body.space.is_outside(*p) for p in _around(body.space, at)):
        moved = point_text((body.x, body.y))
        message = f"{name} starts outside the map, and will be moved to {moved}."
        yield Problem("spawn_outside", message, at)
    elif not _has_room(body, at, (body.x, body.y)):
        message = f"{name} has no room for its body of {_size(body)}. Move it, or make it smaller."
        yield Problem("spawn_in_wall", message, at)
    elif isinstance(navigator, PlatformNavigator):
        yield from check_platforms(found, enemy, navigator)
    elif enemy.patrols and body.on_cells:
        for index, point in enumerate(enemy.spawn.route):
            if not navigator.can_reach(point.x, point.y):
                yield enemy.unreachable(index, "no open cells lead there")
    elif enemy.patrols:
        yield from _check_route(found.level, enemy, body)


def _in_wall(marker: Marker, name: str) -> Problem:
    message = f"{name} starts in a wall. Move it, or if that is no wall, name those that are."
    return Problem("spawn_in_wall", message, marker.position)


def _around(space: Space, at: Vec) -> list[Point]:
    """The places that a marker may have been meant for."""
    slack = _SLACK * space.tile
    return [(at.x + dx * slack, at.y + dy * slack) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def _is_buried(space: Space, at: Vec, mask: int) -> bool:
    blocked = (space.holds(x, y, mask) or space.is_outside(x, y) for x, y in _around(space, at))
    return space.holds(at.x, at.y, mask) and all(blocked)


def _has_room(body: Body, wanted: Vec, room: Point | None) -> bool:
    """Whether the body fits, with no more than a nudge from where it is wanted."""
    space, mask = body.space, body.mask & ~_WALKED_THROUGH
    if room is None or space.overlaps(*room, body.half_w, body.half_h, mask):
        return False
    slack = _SLACK * space.tile + space.speck
    dx, dy = abs(room[0] - wanted.x), abs(room[1] - wanted.y)
    return dx <= 2 * body.half_w + slack and dy <= 2 * body.half_h + slack


def _size(body: Body) -> str:
    return f"{2 * body.half_w:g} by {2 * body.half_h:g}"


def _check_route(level: Level, enemy: MapEnemy, body: Body) -> Iterator[Problem]:
    """From above, any way can be walked back, so each waypoint need only be reached once."""
    paths, here = navigation_of(level).paths, (body.x, body.y)
    for index, point in enumerate(enemy.spawn.route):
        room = body.space.nearest_room(point.x, point.y, body.half_w, body.half_h, body.mask)
        if _is_buried(body.space, point, body.mask & ~_WALKED_THROUGH):
            why = "it is in a wall"
        elif room is None or not _has_room(body, point, room):
            why = f"there is no room there for a body of {_size(body)}"
        elif paths.find(here, room, body.half_w, body.half_h, body.keeps_off, True):
            here = room
            continue
        elif paths.find(here, room, body.half_w, body.half_h, body.mask, True):
            why = "it would have to cross a hazard"
        elif paths.find(here, room, 0.0, 0.0, body.mask, True):
            why = f"the way there is too narrow for a body of {_size(body)}"
        else:
            why = "it is walled off"
        yield enemy.unreachable(index, why)
