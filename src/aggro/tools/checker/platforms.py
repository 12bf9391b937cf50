"""A walker's problems, read from the jump graph of its own body and legs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from aggro.base.vector import Vec
from aggro.behaviors.composites import Combination
from aggro.behaviors.crawl import Crawl
from aggro.behaviors.decorators import Repeat
from aggro.behaviors.patrol import Patrol
from aggro.behaviors.roam import Pace
from aggro.behaviors.wait import Idle, Wait
from aggro.bodies.side.clinging import Grip
from aggro.bodies.side.constants import WALL
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Surface
from aggro.brain.behavior import all_in
from aggro.brain.brain import Brain
from aggro.formats.maps import GameMap
from aggro.navigation.platform.departures import footing
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.navigator import PlatformNavigator
from aggro.tools.checker.map_enemies import MapEnemy
from aggro.tools.checker.report import Problem, point_text

_FRAME, _LONGEST_FALL = 1 / 30, 30.0  # Seconds.
# A brain that has only these parts never leaves its floor or its route.
_STAYS = (Brain, Combination, Repeat, Idle, Wait, Pace, Patrol)


def check_platforms(
    found: GameMap, enemy: MapEnemy, navigator: PlatformNavigator
) -> Iterator[Problem]:
    follower, at = navigator.follower, enemy.spawn.marker.position
    if _clings(enemy, follower.mover):
        return
    mover, floor = follower.mover, _landing(follower)
    if floor is None:
        if mover.fell_out():
            message = f"{enemy} has no floor under it, and falls out of the level. Move it."
            yield Problem("spawn_falls", message, at)
        return
    if not floor.safe:
        if enemy.kind.hazard_damage and _is_hurt(mover):  # type: ignore[attr-defined]
            yield Problem("spawn_in_hazard", f"{enemy} starts or lands in a hazard. Move it.", at)
        if (way_out := follower.link_from(floor, mover.at())) is None:
            return
        floor = way_out.dest
    follower.paths = None  # A check has no frames, so its questions needn't wait for a budget.
    if enemy.patrols:
        yield from _check_route(enemy, follower, floor)
    if _goes_places(enemy):
        yield from _check_pits(found, enemy, follower, floor)


def _clings(enemy: MapEnemy, mover: Mover) -> bool:
    """Whether it is a crawler with something to hold, which needs no floor and minds no pit."""
    crawls = any(isinstance(part, Crawl) for part in all_in(enemy.kind.brain))
    return crawls and Grip().take_hold(
        mover.ground, mover.x, mover.h, 0.5 * mover.ground.cells.tile
    )


def _landing(follower: Follower) -> Surface | None:
    """Let it fall as it will in play, where it steers for safety, and return where it lands."""
    mover = follower.mover
    for _ in range(round(_LONGEST_FALL / _FRAME)):
        if mover.surface is not None or mover.fell_out():
            break
        follower.steer_to_safety()
        mover.fly(_FRAME)
    return footing(follower) if mover.surface and mover.surface.moves else mover.surface


def _is_hurt(mover: Mover) -> bool:
    """Whether it is in the hazard itself. A floor counts as unsafe a little before that begins."""
    ground, x, h = mover.ground, mover.x, mover.h
    return ground.meets_hazard(x, h, 0.0, 0.0, 0.0) or ground.stands_on_hazard(x, h)


def _check_route(enemy: MapEnemy, follower: Follower, floor: Surface) -> Iterator[Problem]:
    """A drop can't be walked back, so the route is followed for one whole round, and once more."""
    ground, failed, reached = follower.mover.ground, set(), set()
    for index in enemy.laps():
        point = enemy.spawn.route[index]
        follower.mover.stand(floor, floor.clamp(point.x, 0.0))
        follower.forget()
        follower.head_for(point.x, point.y * ground.up, 0.0)
        follower.link_from(floor, follower.mover.at())
        if follower.has_way:
            floor = follower.graph.locate(point.x, point.y * ground.up) or floor
            reached.add(index)
        elif index not in failed:
            failed.add(index)
            yield enemy.unreachable(index, follower.why_no_way(), again=index in reached)


def _goes_places(enemy: MapEnemy) -> bool:
    kind = enemy.kind
    still = kind.speed == 0 and not kind.chase_speed
    return not still and not all(isinstance(part, _STAYS) for part in all_in(kind.brain))


def _check_pits(
    found: GameMap, enemy: MapEnemy, follower: Follower, start: Surface
) -> Iterator[Problem]:
    """A pit is a dead end. The lower floor of a level is one too, so it must also be small."""
    ground = follower.mover.ground
    routes = follower.regions(start)
    # Find all the floors that it can get to, grouped by which can get to each other.
    reached, regions = {start}, dict[Surface, list[Surface]]()
    queue = [start]
    for surface in queue:
        regions.setdefault(routes.region_of(surface), []).append(surface)
        for link in routes.links_from(surface):
            if link.dest not in reached:
                reached.add(link.dest)
                queue.append(link.dest)
    player, locate = found.player, follower.graph.locate
    players_floor = player and locate(player.position.x, player.position.y * ground.up)
    for floors in regions.values():
        exits = (link for surface in floors for link in routes.links_from(surface))
        if start in floors or players_floor in floors or not all(map(routes.can_return, exits)):
            continue
        # A stand-in's legs are a guess, so it reports only what is a hole for anyone.
        if 2 * _length(floors) < _length(queue) and (
            not enemy.is_stand_in or _is_walled_in(floors, ground)
        ):
            widest = max(floors, key=lambda surface: surface.right - surface.left)
            middle = (widest.low + widest.high) / 2
            at = Vec(widest.x_at(middle), ground.y_of(widest.height(middle)))
            yield Problem(
                "pit",
                f"{enemy.kind_name} can get into the pit at {point_text(at)} but not out of it. "
                "Add a way out, or give it a higher jump, a max_drop or must_return.",
                at,
            )


def _is_walled_in(floors: list[Surface], ground: Ground) -> bool:
    """Whether it has a wall at each side, and not a drop or the level's edge."""
    first, last = min(floors, key=lambda f: f.left), max(floors, key=lambda f: f.right)
    inside = first.left > ground.left + ground.nudge and last.right < ground.right - ground.nudge
    return inside and first.low_end == last.high_end == WALL


def _length(floors: Iterable[Surface]) -> float:
    return sum(surface.right - surface.left for surface in floors)
