"""The watchers. Each follows one enemy, and says what is wrong with it if anything is.

A watcher is a generator. It yields the seconds until it wants to look again, where 0 is the next
frame, and returns its complaint. Most looks are glances, so a sound enemy costs very little.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator
from math import sqrt
from typing import Any

from aggro.base.flags import HAS_ROUTE
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.behaviors.attack_rotation import Attacks
from aggro.behaviors.attacks import Attack
from aggro.behaviors.contact import Contact
from aggro.behaviors.fire import Fire
from aggro.bodies.side.body import SideBody
from aggro.brain.agent import agent_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.brain import State
from aggro.combat.fighter import fighter_of
from aggro.crowd.crowd_body import CrowdBody
from aggro.enemy.enemy import Enemy
from aggro.space.layers import EDGE

_STUCK_SECONDS = 2.9
_QUEUE_SECONDS = 12.0  # More, for one that is waiting its turn in a crowd.
_SHAKES, _SHAKE_SECONDS = 12, 1.5
_CHANGES, _FLICKER_SECONDS = 10, 2.0
_BLOWS, _UNANSWERED_SECONDS = 3, 5.0
_THROWN_SECONDS = 3.0  # For so long after a blow, a fall may be the blow's doing.


class Case:
    """One enemy, and what has lately happened to it."""

    __slots__ = ("attacked_at", "blows", "enemy", "member", "now", "struck_at")

    def __init__(self, enemy: Enemy) -> None:
        self.enemy = enemy
        self.member: CrowdBody | None = None  # Its place in a world's crowd.
        self.now = 0.0
        self.attacked_at = self.struck_at = -_THROWN_SECONDS
        self.blows: list[Point] = []  # Where each came from, since a watcher last read them.

    def span(self) -> float:
        """A length that a player would notice."""
        body = fighter_of(self.enemy).body
        return max(2.0 * body.half_w, 0.5 * body.space.tile)


Watching = Generator[float, None, "str | None"]


def stuck(case: Case) -> Watching:
    enemy, body = case.enemy, fighter_of(case.enemy).body
    anchor, since, waited, queues = (body.x, body.y, body.z), case.now, 0, False
    while enemy.alive:
        waited, before = getattr(body, "_waited", 0), waited
        tries = waited > before or agent_of(enemy).navigator.wants_to_move()
        moved = _apart(body, anchor) + abs(body.z - anchor[2]) > 0.1 * case.span()
        queues = queues or (case.member is not None and case.member.held > 0.0)
        if moved or enemy.stunned or not (tries or _is_due_on(enemy, case.span())):
            anchor, since, queues = (body.x, body.y, body.z), case.now, False
        elif case.now - since > _STUCK_SECONDS + _longest_wait(enemy) + queues * _QUEUE_SECONDS:
            return f"has had somewhere to go for {case.now - since:.1f} s, and has not moved"
        yield 0.5
    return None


def _is_on_patrol(enemy: Enemy) -> bool:
    return bool(
        agent_of(enemy).flags & HAS_ROUTE and not agent_of(enemy).away and agent_of(enemy).speed
    )


def _is_due_on(enemy: Enemy, span: float) -> bool:
    """Whether it is on a patrol that leads somewhere else."""
    route = agent_of(enemy).route
    if route is None or not _is_on_patrol(enemy):
        return False
    points = zip(route.numbers[::3], route.numbers[1::3], strict=True)
    return any(_apart(agent_of(enemy).body, point) > route.arrive + 2.0 * span for point in points)


def _longest_wait(enemy: Enemy) -> float:
    route = agent_of(enemy).route
    if route is None or not _is_on_patrol(enemy):
        return 0.0
    wait = route.route.wait
    # It waits at a point that it can't reach too, and may meet two such in a row.
    return 3.0 * float(max(wait) if isinstance(wait, tuple) else wait)  # type: ignore[arg-type]


def shaking(case: Case) -> Watching:
    enemy, body = case.enemy, fighter_of(case.enemy).body
    while enemy.alive:
        here, x, y, then = (body.x, body.y), body.facing_x, body.facing_y, case.now
        yield 0.45  # An odd number of frames, so that a flip on every frame shows.
        pace = sqrt(body.step_x**2 + body.step_y**2) / (agent_of(enemy).frame or 1.0)
        gained = _apart(body, here)
        turned = x * body.facing_x + y * body.facing_y < 0.99
        if gained < 0.5 * pace * (case.now - then) or (turned and gained < case.span()):
            complaint = yield from _count_shakes(case)
            if complaint is not None:
                return complaint
    return None


def _count_shakes(case: Case) -> Watching:
    """Look at every frame, for as long as it keeps turning back."""
    body, least = fighter_of(case.enemy).body, 0.01 * case.span()
    shakes: deque[float] = deque(maxlen=_SHAKES)
    step_x = step_y = turn = 0.0
    until = case.now + 0.15
    while case.now < until:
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
            shakes.append(case.now)
            until = case.now + 0.3
            if len(shakes) == _SHAKES and case.now - shakes[0] <= _SHAKE_SECONDS:
                return f"turned back {_SHAKES} times in {case.now - shakes[0]:.1f} s"
    return None


def flickering(case: Case) -> Watching:
    enemy = case.enemy
    changes: deque[tuple[float, str]] = deque(maxlen=_CHANGES)
    while enemy.alive:
        yield 0.5
        state = enemy.state
        while enemy.alive and agent_of(enemy).mind.memory.elapsed < 0.3 and not enemy.stunned:
            yield 0.0
            if enemy.state != state:
                state = enemy.state
                changes.append((case.now, state))
                if len(changes) == _CHANGES and case.now - changes[0][0] <= _FLICKER_SECONDS:
                    names = " and ".join(sorted({name for _, name in changes}))
                    seconds = case.now - changes[0][0]
                    return f"went between {names} {_CHANGES} times in {seconds:.1f} s"
    return None


def in_wall(case: Case) -> Watching:
    enemy, body, looks = case.enemy, fighter_of(case.enemy).body, 0
    while enemy.alive:
        # A tenth of the body may be in: games round to whole pixels, and walkers step over bumps.
        slack = 0.2 * max(body.half_w, body.half_h)
        half_w, half_h = max(body.half_w - slack, 0.0), max(body.half_h - slack, 0.0)
        mask = body.mover.ground.solid if isinstance(body, SideBody) else body.mask
        inside = body.space.overlaps(body.x, body.y, half_w, half_h, mask & ~EDGE)
        # A wall that has only just appeared gives it a frame to get out.
        looks = looks + 1 if inside else 0
        if looks == 3:
            return "is inside a wall"
        yield 0.0 if inside else 0.3
    return None


def out_of_level(case: Case) -> Watching:
    enemy, body = case.enemy, fighter_of(case.enemy).body
    while True:
        if isinstance(body, SideBody):  # Its sky is open, and its floor is a pit.
            ground = body.mover.ground
            if ground.h_of(body.y) < ground.pit:
                thrown = case.now - case.struck_at < _THROWN_SECONDS
                return None if thrown else "fell out of the level, and nobody pushed it"
            y = ground.cells.y0
        else:
            y = body.y
        if not enemy.alive:
            return None
        if body.mask & EDGE and body.space.is_outside(body.x, y):
            return "is beyond the level's edges"
        yield 0.5


def cannot_answer(case: Case) -> Watching:
    enemy, body = case.enemy, fighter_of(case.enemy).body
    while enemy.alive:
        yield 0.5
        if not case.blows or not (case.attacked_at >= 0.0 or _is_armed(enemy.kind.brain)):
            case.blows.clear()
            continue
        perch, since, blows, free = case.blows[0], case.now - 0.5, 0, 0.0
        nearest = _apart(body, perch)
        while enemy.alive and case.attacked_at < since and case.now - case.struck_at < 4.0:
            fresh, case.blows = case.blows, []
            if any(abs(x - perch[0]) + abs(y - perch[1]) > 3.0 * case.span() for x, y in fresh):
                break
            blows += len(fresh)
            if (body.shove_x or body.shove_y) and case.now - case.struck_at < 0.5:
                nearest = _apart(body, perch)  # Its way in begins again where it is thrown.
            if _apart(body, perch) < nearest - case.span():  # It is on its way.
                nearest, blows, free = _apart(body, perch), 0, 0.0
            if fresh and blows >= _BLOWS and free >= _UNANSWERED_SECONDS:
                return (
                    f"was hit {blows} times from ({perch[0]:.6g}, {perch[1]:.6g}), and for "
                    f"{free:.1f} s neither struck back, came nearer nor got away"
                )
            then = case.now
            yield 0.25
            free += 0.0 if enemy.stunned else case.now - then
    return None


def _is_armed(part: Any) -> bool:
    if isinstance(part, Attack | Attacks | Contact | Fire):
        return True
    if isinstance(part, BuiltIn | State):
        part = tuple(vars(part).values())
    return isinstance(part, tuple) and any(map(_is_armed, part))


def _apart(place: Place, point: tuple[float, ...]) -> float:
    dx, dy = place.x - point[0], place.y - point[1]
    return sqrt(dx * dx + dy * dy)


WATCHERS: dict[str, Callable[[Case], Watching]] = {
    watcher.__name__: watcher
    for watcher in (stuck, shaking, flickering, in_wall, out_of_level, cannot_answer)
}
