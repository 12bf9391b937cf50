"""A walker's rays and plans, as plain data. Reading them changes nothing."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from aggro.base.numeric import INFINITY
from aggro.base.vector import Vec
from aggro.behaviors.roam import Roam
from aggro.bodies.side.constants import ONE_WAY, RIDE, STEP
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface
from aggro.brain.agent import agent_of
from aggro.level.level import Path, space_of
from aggro.navigation.platform.departures import footing
from aggro.navigation.platform.feelers import Feelers
from aggro.navigation.platform.follower import Follower


@dataclass(frozen=True)
class Ray:
    """``found`` is an obstacle for a jump ray, ground for the cliff ray, and a target for sight."""

    kind: Literal["jump", "cliff", "sight"]
    """What it feels for."""
    start: Vec
    """Where it begins."""
    end: Vec
    """Where it stops."""
    found: bool


@dataclass(frozen=True)
class WalkerView:
    """What a walker is feeling for and planning. ``Walker.inspect`` makes one."""

    rays: tuple[Ray, ...]
    """The lower, level and upper jump rays, the cliff ray, and the sight line if it can see."""
    arcs: tuple[tuple[Vec, ...], ...]
    """The path of its center through each flight that it plans, the next one first."""
    hindrance: str
    """Why it has no way to its goal, or "" if it has one."""


def view_of(enemy: Any, roam: Roam) -> WalkerView:
    navigator: Any = agent_of(enemy).navigator
    body = navigator.body
    follower, feelers = navigator.follower, Feelers(roam.ray_length or 0.0, roam.ray_degrees)
    rays = [_jump_ray(feelers, body.mover, body.facing_x, ray) for ray in (-1, 0, 1)]
    rays.append(_cliff_ray(body.mover, body.facing_x))
    if enemy.kind.sight:
        rays.append(_sight_line(enemy))
    if body.revision != body.space.revision:
        return WalkerView(tuple(rays), (), "")  # Its plans are for a level that has since changed.
    link = follower.link
    links = [link] if link and link.dest.moves and link.cost else _links_ahead(follower, link)
    arcs = tuple(_arc(follower, link) for link in links if link.kind not in (STEP, RIDE))
    return WalkerView(tuple(rays), arcs, navigator.hindrance())


def _center(mover: Mover) -> Vec:
    return Vec(mover.x, mover.ground.y_of(mover.h))


def _jump_ray(feelers: Feelers, mover: Mover, side: float, ray: int) -> Ray:
    way = Vec(side * (feelers.across if ray else 1.0), ray * feelers.rise * mover.ground.up)
    end = _center(mover) + way * feelers.cast(mover, side, ray)
    return Ray("jump", _center(mover), end, feelers.blocked_at(mover, side, ray) < INFINITY)


def _cliff_ray(mover: Mover, side: float) -> Ray:
    ground = mover.ground
    start = _center(mover) + Vec(side * (ground.half_w + ground.margin), 0.0)
    depth = max(mover.h - ground.pit - ground.half_h, 0.0)
    run = ground.probe.ray(start.x, start.y, 0.0, -ground.up, depth, ground.solid | ONE_WAY)
    return Ray("cliff", start, start - Vec(0.0, run * ground.up), run < depth)


def _sight_line(enemy: Any) -> Ray:
    body, seen = agent_of(enemy).body, agent_of(enemy).perception
    start = Vec(body.x, body.y)
    if seen.sees:
        return Ray("sight", start, Vec(seen.x, seen.y), True)
    level_width = max(space_of(enemy.level).cells.cols, 16) * body.space.tile
    limit = min(seen.sight.squared**0.5, level_width)
    hit = enemy.level.raycast(start, (body.facing_x, 0.0), limit, layers="opaque")
    return Ray("sight", start, hit.point if hit else start + Vec(body.facing_x * limit, 0.0), False)


def _links_ahead(follower: Follower, first: Link | None) -> list[Link]:
    links: list[Link] = []
    was, link = (follower.has_way, follower.wanted, follower.widens), first
    while link is not None and _is_current(link.dest, follower) and link not in links:
        links.append(link)
        link = follower.link_from(link.dest, link.end) if follower.has_goal else None
    follower.has_way, follower.wanted, follower.widens = was
    return links


def _is_current(surface: Surface, follower: Follower) -> bool:
    """A flight that began before the level changed may lead to a surface that has gone."""
    index = follower.mover.ground.index
    return surface in index.within(surface.left, surface.bottom, surface.right, surface.top)


def _arc(follower: Follower, link: Link) -> tuple[Vec, ...]:
    return tuple(Vec(x, y) for x, y in follower.graph.planner.trace(link))


def path_of(follower: Follower) -> Path | None:
    """The whole way from the follower's mover to its goal."""
    mover = follower.mover
    surface = footing(follower)
    if surface is None:
        return None
    at = surface.nearest(mover.x, mover.h)
    link = follower.link_from(surface, at)
    if not follower.has_way:
        return None
    points: list[Vec] = []
    for each in _links_ahead(follower, link):
        points += _walk(mover, surface, at, each.start) + list(_arc(follower, each))
        surface, at = each.dest, each.end
    if follower.link_from(surface, at) is not None or not follower.has_way:
        return None
    points += _walk(mover, surface, at, follower.end(surface))
    points = points[:1] + [b for a, b in pairwise(points) if a != b]
    return Path(tuple(points), sum(a.distance_to(b) for a, b in pairwise(points)))


def _walk(mover: Mover, surface: Surface, start: float, end: float) -> list[Vec]:
    bends = [span.x0 for span in surface.spans if min(start, end) < span.x0 < max(start, end)]
    places = [start, *sorted(bends, reverse=end < start), end]
    return [Vec(surface.x_at(at), mover.ground.y_of(surface.height(at))) for at in places]
