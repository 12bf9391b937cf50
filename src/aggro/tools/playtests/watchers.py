"""The watchers of how an enemy moves and decides. ``watched.py`` says how a watcher works."""

from __future__ import annotations

from collections import deque
from math import sqrt
from typing import Any

from aggro.base.flags import HAS_ROUTE
from aggro.behaviors.attack_rotation import Attacks
from aggro.behaviors.attacks import Attack
from aggro.behaviors.contact import Contact
from aggro.behaviors.fire import Fire
from aggro.bodies.side.body import SideBody
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn
from aggro.brain.brain import State
from aggro.level.route_progress import RouteProgress
from aggro.space.layers import EDGE
from aggro.tools.playtests.watched import THROWN_SECONDS, Watched, Watching, apart

_STUCK_SECONDS = 2.9
_QUEUE_SECONDS = 12.0  # More, for one that is waiting its turn in a crowd.
# Each of these pairs is a count and a time, which together make a fault.
_SHAKES, _SHAKE_SECONDS = 12, 1.5
_CHANGES, _FLICKER_SECONDS = 10, 2.0
_BLOWS, _UNANSWERED_SECONDS = 3, 5.0


def stuck(watched: Watched) -> Watching:
    """It has somewhere to go, and doesn't move."""
    me, body = watched.agent, watched.agent.body
    anchor, since, waited, queues = (body.x, body.y, body.z), watched.now, 0, False
    while me.alive:
        # Only a count that grows shows that it still asks for a path. It may have given up.
        waited, before = me.navigator.times_put_off(), waited
        tries = waited > before or me.navigator.wants_to_move()
        moved = apart(body, anchor) + abs(body.z - anchor[2]) > 0.1 * watched.span()
        queues = queues or (me.crowd_body is not None and me.crowd_body.held > 0.0)
        is_excused = me.stunned or (me.crowd_body is not None and me.crowd_body.waits)
        if moved or is_excused or not (tries or _patrols_elsewhere(me, watched.span())):
            anchor, since, queues = (body.x, body.y, body.z), watched.now, False
        elif watched.now - since > _STUCK_SECONDS + _longest_wait(me) + queues * _QUEUE_SECONDS:
            return f"has had somewhere to go for {watched.now - since:.1f} s, and has not moved"
        yield 0.5
    return None


def _patrol_of(me: Agent) -> RouteProgress | None:
    """Its route, if it is walking that now."""
    return me.route if me.flags & HAS_ROUTE and not me.away and me.speed else None


def _patrols_elsewhere(me: Agent, span: float) -> bool:
    if (route := _patrol_of(me)) is None:
        return False
    points = zip(route.numbers[::3], route.numbers[1::3], strict=True)
    return any(apart(me.body, point) > route.arrive + 2.0 * span for point in points)


def _longest_wait(me: Agent) -> float:
    wait: Any = 0.0 if (route := _patrol_of(me)) is None else route.route.wait
    # It waits at a point that it can't reach too, and may meet two such in a row.
    return 3.0 * float(max(wait) if isinstance(wait, tuple) else wait)


def shaking(watched: Watched) -> Watching:
    """It keeps reversing its step or its turn."""
    enemy, body = watched.enemy, watched.agent.body
    while enemy.alive:
        here, x, y, then = (body.x, body.y), body.facing_x, body.facing_y, watched.now
        yield 0.45  # An odd number of frames, so that a flip on every frame shows.
        pace = sqrt(body.step_x**2 + body.step_y**2) / (watched.agent.frame or 1.0)
        gained = apart(body, here)
        turned = x * body.facing_x + y * body.facing_y < 0.99
        suspect = gained < 0.5 * pace * (watched.now - then) or (turned and gained < watched.span())
        if suspect and (complaint := (yield from _count_shakes(watched))):
            return complaint
    return None


def _count_shakes(watched: Watched) -> Watching:
    """Look at every frame, for as long as it keeps turning back."""
    body, least = watched.agent.body, 0.01 * watched.span()
    shakes: deque[float] = deque(maxlen=_SHAKES)
    step_x = step_y = turn = 0.0
    until = watched.now + 0.15
    while watched.now < until:
        x, y, facing_x, facing_y = body.x, body.y, body.facing_x, body.facing_y
        yield 0.0
        dx, dy, shook = body.x - x, body.y - y, False
        if (length := sqrt(dx * dx + dy * dy)) > least:
            shook = dx * step_x + dy * step_y < -0.5 * length
            step_x, step_y = dx / length, dy / length
        ahead = facing_x * body.facing_x + facing_y * body.facing_y
        if ahead < 0.996:  # It turned by more than 5 degrees.
            side = facing_x * body.facing_y - facing_y * body.facing_x
            shook, turn = shook or ahead < -0.9 or side * turn < 0.0, side
        if shook:
            shakes.append(watched.now)
            until = watched.now + 0.3
            if len(shakes) == _SHAKES and watched.now - shakes[0] <= _SHAKE_SECONDS:
                return f"turned back {_SHAKES} times in {watched.now - shakes[0]:.1f} s"
    return None


def flickering(watched: Watched) -> Watching:
    """Its brain changes state many times a second."""
    enemy = watched.enemy
    changes: deque[tuple[float, str]] = deque(maxlen=_CHANGES)
    while enemy.alive:
        yield 0.5
        state = enemy.state
        while enemy.alive and watched.agent.mind.memory.elapsed < 0.3 and not enemy.stunned:
            yield 0.0
            if enemy.state != state:
                state = enemy.state
                changes.append((watched.now, state))
                if len(changes) == _CHANGES and watched.now - changes[0][0] <= _FLICKER_SECONDS:
                    names = " and ".join(sorted({name for _, name in changes}))
                    seconds = watched.now - changes[0][0]
                    return f"went between {names} {_CHANGES} times in {seconds:.1f} s"
    return None


def in_wall(watched: Watched) -> Watching:
    enemy, body, looks = watched.enemy, watched.agent.body, 0
    while enemy.alive:
        # A tenth of the body may be in: games round to whole pixels, and walkers step over bumps.
        slack = 0.2 * max(body.half_w, body.half_h)
        half_w, half_h = max(body.half_w - slack, 0.0), max(body.half_h - slack, 0.0)
        mask = body.mover.ground.solid if isinstance(body, SideBody) else body.mask
        inside = body.space.overlaps(body.x, body.y, half_w, half_h, mask & ~EDGE)
        inside = inside and getattr(body, "crossing", None) is None  # Ladders are beside walls.
        # A wall that has only just appeared gives it a frame to get out.
        looks = looks + 1 if inside else 0
        if looks == 3:
            return "is inside a wall"
        yield 0.0 if inside else 0.3
    return None


def out_of_level(watched: Watched) -> Watching:
    enemy, body = watched.enemy, watched.agent.body
    while True:
        if isinstance(body, SideBody):  # It may jump above the level, and below it is a pit.
            ground = body.mover.ground
            if ground.h_of(body.y) < ground.pit:
                thrown = watched.now - watched.struck_at < THROWN_SECONDS
                return None if thrown else "fell out of the level, and nobody pushed it"
            y = ground.cells.y0
        else:
            y = body.y
        if not enemy.alive:
            return None
        if body.mask & EDGE and body.space.is_outside(body.x, y):
            return "is beyond the level's edges"
        yield 0.5


def cannot_answer(watched: Watched) -> Watching:
    """It is armed, yet lets itself be hit again and again from one place."""
    enemy, body = watched.enemy, watched.agent.body
    while enemy.alive:
        yield 0.5
        if not watched.blows or not (watched.attacked_at >= 0.0 or _is_armed(enemy.kind.brain)):
            watched.blows.clear()
            continue
        origin, since, blows, free = watched.blows[0], watched.now - 0.5, 0, 0.0
        closest = apart(body, origin)
        while enemy.alive and watched.attacked_at < since and watched.now - watched.struck_at < 4.0:
            fresh, watched.blows = watched.blows, []
            if any(
                abs(x - origin[0]) + abs(y - origin[1]) > 3.0 * watched.span() for x, y in fresh
            ):
                break
            blows += len(fresh)
            if (body.shove_x or body.shove_y) and watched.now - watched.struck_at < 0.5:
                closest = apart(body, origin)  # Its approach starts where it was thrown.
            if apart(body, origin) < closest - watched.span():  # It is on its way.
                closest, blows, free = apart(body, origin), 0, 0.0
            if fresh and blows >= _BLOWS and free >= _UNANSWERED_SECONDS:
                return (
                    f"was hit {blows} times from ({origin[0]:.6g}, {origin[1]:.6g}), and for "
                    f"{free:.1f} s neither struck back, came nearer nor got away"
                )
            then = watched.now
            yield 0.25
            free += 0.0 if enemy.stunned else watched.now - then
    return None


def _is_armed(part: Any) -> bool:
    if isinstance(part, Attack | Attacks | Contact | Fire):
        return True
    if isinstance(part, BuiltIn | State):
        part = tuple(vars(part).values())
    return isinstance(part, tuple) and any(map(_is_armed, part))
