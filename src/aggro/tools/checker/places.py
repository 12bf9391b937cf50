"""The problems that an enemy has because of where a map puts it. Each is asked of its own body."""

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
from aggro.space.grid.cells import Cells
from aggro.space.grid.room import nearest_room
from aggro.space.layers import EDGE, Layer
from aggro.tools.checker.brains import check_kind
from aggro.tools.checker.floors import check_floors
from aggro.tools.checker.posts import Post
from aggro.tools.checker.report import Problem, spot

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
    if found.player and _is_buried(
        space_of(found.level).cells, found.player.position, int(Layer.SOLID)
    ):
        yield _in_wall(found.player, f"The player at {spot(found.player.position)}")


def check_post(found: GameMap, post: Post, crowd: Crowd) -> Iterator[Problem]:
    marker, cells, name = post.spawn.marker, space_of(found.level).cells, str(post)
    at = marker.position
    if post.kind is not post.base and not any(check_kind("", post.base)):
        yield from (replace(each, position=at) for each in check_kind(name, post.kind))
    try:
        enemy = blueprint_of(post.kind).spawn(crowd, post.place, post.spawn.route or None, None, 0)
    except AggroError as error:
        yield Problem("cannot_spawn", f"{name} can't be spawned. {error}", at)
        return
    body, navigator = agent_of(enemy).body, agent_of(enemy).navigator
    mask = body.mask & ~_WALKED_THROUGH
    if not mask:
        return  # It flies over everything, or is a turret that belongs on its wall.
    if _is_buried(cells, at, mask):
        yield _in_wall(marker, name)
    elif _is_off_the_map(cells, at, body):
        message = f"{name} starts outside the map, and will be moved to {spot((body.x, body.y))}."
        yield Problem("spawn_outside", message, at)
    elif not _has_room(body, at, (body.x, body.y)):
        message = f"{name} has no room for its body of {_size(body)}. Move it, or make it smaller."
        yield Problem("spawn_in_wall", message, at)
    elif isinstance(navigator, PlatformNavigator):
        yield from check_floors(found, post, navigator)
    elif post.patrols:
        yield from _check_route(found.level, post, body)


def _in_wall(marker: Marker, name: str) -> Problem:
    message = f"{name} starts in a wall. Move it, or if that is no wall, name those that are."
    return Problem("spawn_in_wall", message, marker.position)


def _is_buried(cells: Cells, at: Vec, mask: int) -> bool:
    if not cells.holds(at.x, at.y, mask):
        return False
    slack = _SLACK * cells.tile
    around = ((at.x + dx * slack, at.y + dy * slack) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return all(cells.holds(x, y, mask) or cells.past_edges(x, y, 0.0, 0.0) for x, y in around)


def _is_off_the_map(cells: Cells, at: Vec, body: Body) -> bool:
    slack = -_SLACK * cells.tile
    return cells.past_edges(at.x, at.y, slack, slack) and at != (body.x, body.y)


def _has_room(body: Body, wanted: Vec, room: Point | None) -> bool:
    """Whether the body fits, with no more than a nudge from where it is wanted."""
    space = body.space
    if room is None or space.overlaps(
        *room, body.half_w, body.half_h, body.mask & ~_WALKED_THROUGH
    ):
        return False
    slack = _SLACK * space.tile + space.speck
    return bool(
        abs(room[0] - wanted.x) <= 2 * body.half_w + slack
        and abs(room[1] - wanted.y) <= 2 * body.half_h + slack
    )


def _size(body: Body) -> str:
    return f"{2 * body.half_w:g} by {2 * body.half_h:g}"


def _check_route(level: Level, post: Post, body: Body) -> Iterator[Problem]:
    """From above, any way can be walked back, so each waypoint need only be reached once."""
    cells, paths, here = space_of(level).cells, navigation_of(level).paths, (body.x, body.y)
    for index, point in enumerate(post.spawn.route):
        room = nearest_room(cells, point.x, point.y, body.half_w, body.half_h, body.mask)
        if _is_buried(cells, point, body.mask & ~_WALKED_THROUGH):
            why = "it is in a wall"
        elif room is None or not _has_room(body, point, room):
            why = f"there is no room there for a body of {_size(body)}"
        elif paths.find(here, room, body.half_w, body.half_h, body.mask, True):
            here = room
            continue
        elif paths.find(here, room, 0.0, 0.0, body.mask, True):
            why = f"the way there is too narrow for a body of {_size(body)}"
        else:
            why = "it is walled off"
        yield post.misses(index, why)
