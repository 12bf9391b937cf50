"""The watchers of fights. ``watched.py`` says how a watcher works."""

from __future__ import annotations

from math import sqrt
from typing import Any

from aggro.behaviors.attacks import Attack
from aggro.behaviors.chase import Chase
from aggro.brain.agent import Agent
from aggro.brain.node import Node
from aggro.kinds.walker import Walker
from aggro.space.layers import Layer
from aggro.tools.playtests.watched import THROWN_SECONDS, Watched, Watching, apart

_MISSES = 6
_MERGED_SECONDS = 3.0
# It is allowed this many seconds, and this many times what the walk should take.
_DAWDLE_SECONDS, _DETOURS = 5.0, 3.0


def missing(watched: Watched) -> Watching:
    """Swing after swing misses a target that is slower than it is."""
    me, seen = watched.agent, watched.agent.perception
    while me.alive:
        pace = sqrt(seen.velocity_x**2 + seen.velocity_y**2)
        is_outrun = pace > 0.95 * max(me.chase_speed, 0.0) * me.speed_scale
        if is_outrun or not seen.sees or me.stunned or watched.now - watched.struck_at < 0.5:
            watched.misses = 0
        if watched.misses > _MISSES:  # The latest has yet to land.
            return f"has missed a slower target {_MISSES} times in a row"
        yield 0.1 if watched.misses > 1 else 0.5
    return None


def merged(watched: Watched) -> Watching:
    """It stays more than half inside another, though both should keep apart."""
    other, since = None, 0.0
    while watched.agent.alive:
        yield 0.5
        if other is None or not _are_merged(watched.agent, other):
            near = watched.neighbors(watched.agent)
            other = next((each for each in near if _are_merged(watched.agent, each)), None)
            since = watched.now
        elif not _has_room(watched):
            since = watched.now
        elif watched.now - since >= _MERGED_SECONDS:
            return f"has been merged with enemy {other.id} for {watched.now - since:.1f} s"
    return None


def _are_merged(me: Agent, other: Agent) -> bool:
    a, b = me.body, other.body
    if not (me.id < other.id and other.alive and _keeps_apart(me) and _keeps_apart(other)):
        return False
    is_near = abs(a.x - b.x) < min(a.half_w, b.half_w) and abs(a.y - b.y) < min(a.half_h, b.half_h)
    return is_near and abs(a.z - b.z) < a.half_w and (me.can_be_moved() or other.can_be_moved())


def _keeps_apart(me: Agent) -> bool:
    # A world that has no separation never looks at its enemies' crowd bodies.
    is_in_crowd = me.crowd_body is not None and me.crowd_body.frame > 0.0
    return is_in_crowd and me.body.is_jostled()


def _has_room(watched: Watched) -> bool:
    """Whether all who are on its floor could stand side by side, as they can't on a small ledge."""
    body: Any = watched.agent.body
    if not body.on_floors:
        return True
    floor, half = body.mover.surface, body.half_w
    bodies: list[Any] = [each.body for each in watched.everyone() if each.body.on_floors]
    taken = sum(2.0 * each.half_w for each in bodies if each.mover.surface is floor)
    return bool(floor.secure(floor.high, half) - floor.secure(floor.low, half) + 2 * half >= taken)


def never_arrives(watched: Watched) -> Watching:
    """It goes after a target that stands still and can be reached, and never gets there."""
    me, seen = watched.agent, watched.agent.perception
    while me.alive:
        goal, since, allowed = (seen.x, seen.y), watched.now, 0.0
        yield 1.0
        while _is_on_its_way(watched) and apart(seen, goal) < watched.span():
            waited = watched.now - since
            if waited > _DAWDLE_SECONDS + allowed:
                if allowed:
                    return f"has had a way to its target for {waited:.1f} s, and has not got there"
                allowed = _DETOURS * _walking_time(me)
            yield 0.5
    return None


def _is_on_its_way(watched: Watched) -> bool:
    """Whether it is closing in by its own choice, with nobody holding it back."""
    me, seen, member = watched.agent, watched.agent.perception, watched.agent.crowd_body
    queues = member is not None and (member.waits or member.held > 0.0)
    is_held = me.stunned or me.squad is not None or queues
    is_short = seen.sees and seen.clearance > max(seen.wanted_gap, 0.0) + watched.span()
    if not (me.alive and is_short) or is_held or watched.now - watched.struck_at < 1.0:
        return False
    navigator: Any = me.navigator
    if isinstance(me.kind, Walker) and navigator.waits_for_platform():
        return False
    return _closes_in(me.mind.machine, me.mind.memory)


def _closes_in(node: Node, memory: Any) -> bool:
    running = node.running(memory)
    return isinstance(node.definition, Chase | Attack) or any(_closes_in(*it) for it in running)


def _walking_time(me: Agent) -> float:
    """The seconds that the way to its target should take, or infinity if it has none."""
    body, seen, level = me.body, me.perception, me.crowd.level
    start, goal = (
        body.vec(me.axes),
        me.axes.vec(seen.x, seen.y, body.height_toward(seen), body.spatial),
    )
    if isinstance(me.kind, Walker):
        way = me.kind.find_path(level, start, goal)
    else:
        radius, height = max(body.half_w, body.half_h), body.above + body.below
        way = level.find_path(start, goal, radius, height=height, max_drop=me.kind.max_drop)
    speed = max(me.chase_speed, 0.0) * me.speed_scale
    if way is None or not speed or not me.navigator.can_reach(seen.x, seen.y):
        return float("inf")
    return max(way.length, seen.distance) / speed


def in_hazard(watched: Watched) -> Watching:
    """It has walked into a hazard that it should keep off."""
    me, body, was_in = watched.agent, watched.agent.body, True  # It may have been spawned in one.
    while me.alive:
        mask = body.space.dangers(int(Layer.HAZARD) if body.on_floors else body.avoids)
        is_in = body.space.overlaps(body.x, body.y, 0.8 * body.half_w, 0.8 * body.half_h, mask)
        if is_in and not was_in and watched.now - watched.struck_at > THROWN_SECONDS:
            return "is in a hazard, and nobody pushed it"
        was_in = is_in
        yield 0.1 if mask else 1.0
    return None
