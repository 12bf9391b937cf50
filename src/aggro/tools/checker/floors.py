"""A walker's problems, read from the jump graph of its own body and legs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from aggro.base.vector import Vec
from aggro.behaviors.composites import Combination
from aggro.behaviors.decorators import Repeat
from aggro.behaviors.patrol import Patrol
from aggro.behaviors.roam import Pace
from aggro.behaviors.wait import Idle, Wait
from aggro.bodies.side.constants import WALL
from aggro.bodies.side.surface import Surface
from aggro.brain.behavior import all_in
from aggro.brain.brain import Brain
from aggro.formats.maps import GameMap
from aggro.navigation.platform.navigator import PlatformNavigator
from aggro.tools.checker.posts import Post
from aggro.tools.checker.report import Problem, spot

_FRAME, _LONGEST_FALL = 1 / 30, 30.0  # Seconds.
_STAYS = (Brain, Combination, Repeat, Idle, Wait, Pace, Patrol)


def check_floors(found: GameMap, post: Post, navigator: PlatformNavigator) -> Iterator[Problem]:
    body = navigator.side_body
    follower, at = navigator.follower, post.spawn.marker.position
    floor = _landing(navigator)
    if floor is None:
        if body.mover.fell_out():
            message = f"{post} has no floor under it, and falls out of the level. Move it."
            yield Problem("spawn_falls", message, at)
        return
    if not floor.safe:
        if post.kind.hazard_damage and _is_hurt(body):  # type: ignore[attr-defined]
            yield Problem("spawn_in_hazard", f"{post} starts or lands in a hazard. Move it.", at)
        if (way_out := follower.link_from(floor, body.mover.at())) is None:
            return
        floor = way_out.dest
    if post.patrols:
        yield from _check_route(post, follower, floor)
    if _goes_places(post):
        yield from _check_pits(found, post, follower, floor)


def _landing(navigator: PlatformNavigator) -> Surface | None:
    """Let it fall as it will in play, when it steers for safety."""
    mover = navigator.side_body.mover
    for _ in range(round(_LONGEST_FALL / _FRAME)):
        if mover.surface is not None or mover.fell_out():
            break
        navigator.follower.steer_to_safety()
        mover.fly(_FRAME)
    surface: Surface | None = mover.surface
    return surface


def _is_hurt(body: Any) -> bool:
    """A floor is unsafe a little before the hazard itself begins."""
    mover = body.mover
    ground, x, h = mover.ground, mover.x, mover.h
    return bool(ground.meets_hazard(x, h, 0.0, 0.0, 0.0) or ground.stands_on_hazard(x, h))


def _check_route(post: Post, follower: Any, floor: Surface) -> Iterator[Problem]:
    """A drop can't be walked back, so the route is followed for one whole round, and once more."""
    ground, failed, reached = follower.mover.ground, set(), set()
    for index in post.round():
        point = post.spawn.route[index]
        follower.mover.stand(floor, floor.clamp(point.x, 0.0))
        follower.forget()
        follower.head_for(point.x, point.y * ground.up, 0.0)
        follower.link_from(floor, follower.mover.at())
        if follower.has_way:
            floor = follower.graph.locate(point.x, point.y * ground.up)
            reached.add(index)
        elif index not in failed:
            failed.add(index)
            yield post.misses(index, follower.why_no_way(), again=index in reached)


def _goes_places(post: Post) -> bool:
    kind = post.kind
    still = kind.speed == 0 and not kind.chase_speed
    return not still and not all(isinstance(part, _STAYS) for part in all_in(kind.brain))


def _check_pits(found: GameMap, post: Post, follower: Any, start: Surface) -> Iterator[Problem]:
    """A pit is a dead end. The lower floor of a level is one too, so it must also be small."""
    routes, ground = follower.routes(), follower.mover.ground
    reached, regions = {start}, dict[int, list[Surface]]()
    queue = [start]
    for surface in queue:
        regions.setdefault(routes.region[surface.number], []).append(surface)
        for link in routes.exits[surface.number]:
            if link.dest not in reached:
                reached.add(link.dest)
                queue.append(link.dest)
    player = found.player and follower.graph.locate(
        found.player.position.x, found.player.position.y * ground.up
    )
    for floors in regions.values():
        exits = (link for surface in floors for link in routes.exits[surface.number])
        if start in floors or player in floors or not all(map(routes.can_return, exits)):
            continue
        # A stand-in's legs are a guess, so it reports only what is a hole for anyone.
        if 2 * _length(floors) < _length(queue) and (
            not post.is_stand_in or _is_walled_in(floors, ground)
        ):
            widest = max(floors, key=lambda surface: surface.right - surface.left)
            middle = (widest.low + widest.high) / 2
            at = Vec(widest.x_at(middle), ground.y_of(widest.height(middle)))
            yield Problem(
                "pit",
                f"{post.kind_name} can get into the pit at {spot(at)} but not out of it. Add a "
                "way out, or give it a higher jump, a max_drop or must_return.",
                at,
            )


def _is_walled_in(floors: list[Surface], ground: Any) -> bool:
    """Whether it has a wall at each side, and not a drop or the level's edge."""
    first, last = min(floors, key=lambda f: f.left), max(floors, key=lambda f: f.right)
    inside = first.left > ground.left + ground.nudge and last.right < ground.right - ground.nudge
    return bool(inside and first.low_end == last.high_end == WALL)


def _length(floors: Iterable[Surface]) -> float:
    return sum(surface.right - surface.left for surface in floors)
