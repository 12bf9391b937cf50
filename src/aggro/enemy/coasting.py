"""Coasting: in a world, an enemy with nothing to decide walks on without its brain.

After a tick, its behavior may promise that it would only go on walking at one point, or standing.
It then goes where its ticks would have taken it, to within rounding, until one of these wakes it:

- a timer: its state's ``after``, or at most ``_LONGEST_SECONDS``;
- a distance: it is about to arrive, or it and the targets have used up its ``margin``, which is
  how far they can move before what it senses, or what its brain makes of that, could change;
- an event: whatever hurts, moves, orders or changes it calls ``Body.wake``.

Coasting touches only its body and its clock, and ``Agent.catch_up`` does the rest when that is
wanted. It *glides*, by adding the same step again, along a line that one sweep has shown to be
clear. While it is being jostled or following its target, it walks.
"""

from __future__ import annotations

from typing import Any

from aggro.base.checks import LARGEST
from aggro.base.flags import ALERTED, DOUBTS, PROVOKED, TAUNTED, TRIGGERED
from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.bodies.body import Body
from aggro.brain.agent import Agent
from aggro.crowd.crowd_body import lookout_of
from aggro.crowd.lookout import AMENDED, HELD_UP, LOOKOUT, TOUCHING, WANTED
from aggro.crowd.neighbors import Neighbors
from aggro.enemy.prefetch import prefetch_crowd, prefetch_gliders
from aggro.perception.perception import Candidate

_LONGEST_SECONDS = 8.0
_WATCHFUL_SECONDS = 2.0  # One with no target may be left looking, with none near any more.
_LEAST_STEPS = 2
_UNSETTLED = ALERTED | DOUBTS | PROVOKED | TAUNTED | TRIGGERED


def try_to_coast(me: Agent, dt: float, targets: list[Candidate]) -> None:
    """Let one that has just had a tick coast, if it has nothing to decide."""
    body, seen, mind = me.body, me.perception, me.mind
    if body.bumped or mind.switched or me.membership is not None or me.stunned_until > me.clock:
        return
    if (me.flags | seen.flags) & _UNSETTLED or me.dead or me.removed:
        return
    if seen.sight.hearing > 0.0 and seen.next_noise != me.crowd.noise_count():
        return
    machine, memory = mind.machine, mind.memory
    stage = machine.stages[memory.index]
    margin = machine.margin(me, memory) if memory.running else 0.0
    if margin > 0.0:
        margin = min(margin, stage.node.coast(me, memory.child))
    if margin > 0.0:
        seconds = _LONGEST_SECONDS if seen.remembers else _WATCHFUL_SECONDS
        seconds *= 1.0 - (me.id & 63) / 128.0  # Those spawned together must not all wake together.
        steps = floor(min(seconds, stage.after - memory.elapsed) / dt) - 1
        _set_off(me, steps, dt, margin, targets)


def _set_off(me: Agent, steps: int, dt: float, margin: float, targets: list[Candidate]) -> None:
    body, seen = me.body, me.perception
    # If only its eyes limit it, it can open them when the margin is gone, and still not think.
    may_watch = margin == INFINITY and not (seen.remembers or seen.sight.is_wary)
    margin = min(margin, seen.margin_among(body, targets), LARGEST)
    if targets is not me.crowd.tracked or (seen.sees and seen.z != body.z):
        margin = 0.0  # It has rivals to look out for, or must look up or down.
    if body.coast_speed > 0.0 and not me.can_be_moved():
        steps = 0  # A crowd takes it that all who coast along can be moved.
    if me.leash < INFINITY:
        margin = min(margin, me.leash - me.strayed())
    body.coast_stride = body.coast_speed * dt
    if steps >= _LEAST_STEPS and (may_watch or margin > _LEAST_STEPS * body.coast_stride):
        body.is_coasting, body.coast_steps, body.glides_in, body.coasted = True, steps, 1, 0.0
        body.coast_margin, seen.may_watch = margin, may_watch


def coast_all(
    enemies: list[Agent], dt: float, targets: list[Candidate], drift: float,
    crowd: Neighbors | None, others: Any,
) -> int:  # fmt: skip
    """Move those that can coast without looking, and put their steps in the crowd's arrays.

    No target has moved by more than ``drift``. It lists the rows of the ``others``, and returns how
    many they are. Most of a horde glides through here, so that case is written out.
    """
    count, behind = 0, []
    for row, enemy in enumerate(enemies):
        prefetch_gliders(enemies, row)
        body = enemy.body
        goes_on = body.coast_steps > 0
        if goes_on:
            gone = abs(body.step_x) + abs(body.step_y) if body.glides_in else 0.0
            body.coast_margin -= drift + (gone if gone > body.coast_stride else body.coast_stride)
            goes_on = body.coast_margin > 0.0 and body.revision == body.space.revision
        if not goes_on or (body.glides_in and _is_over(body)):
            if body.unreckoned:
                behind.append(enemy)
            others[count] = row
            count += 1
            continue
        x, y, walks = body.x, body.y, body.glides_in
        enemy.clock += dt
        body.coast_steps -= 1
        body.unreckoned += 1
        if walks:
            if body.coast_homes:
                _home_in(enemy, targets)
            _walk(body, dt)
        else:
            body.x, body.y = x + body.step_x, y + body.step_y
            if body.is_turning:
                _turn_on(body, dt)
        if crowd is not None:
            _enlist(crowd, row, body, x, y, walks == HELD_UP)
    for row, enemy in enumerate(behind):
        prefetch_crowd(behind, row + 3, row + 5, row + 8)
        enemy.catch_up()
    return count


def _enlist(crowd: Neighbors, row: int, body: Body, x: float, y: float, is_held: bool) -> None:
    if body.separates and body.half_w:
        crowd.xs[row], crowd.ys[row], crowd.to_xs[row], crowd.to_ys[row] = x, y, body.x, body.y
        crowd.radii[row] = LOOKOUT * body.half_w if body.rounding else lookout_of(body)
        if body.coast_stride and not is_held:
            crowd.shares[row] = TOUCHING
            crowd.lanes[row] = body.z - body.below if body.rounding else INFINITY
        else:
            crowd.shares[row], crowd.lanes[row] = 1.0, INFINITY
            crowd.marks[row] = AMENDED | WANTED if is_held else 0
    elif crowd.radii[row]:
        crowd.leave_out(row)


def coast_watching(me: Agent, dt: float) -> bool:
    """In a tick, once it has looked: take a step without its brain, or else end its coast."""
    body = me.body
    if not (body.coast_steps and me.perception.may_watch) or (body.glides_in and _is_over(body)):
        body.is_coasting, body.coast_steps = False, 0
        me.navigator.end_coast()
        return False
    memory = me.mind.memory
    memory.elapsed += dt
    body.coasted += dt
    body.coast_steps -= 1
    if body.glides_in:
        _walk(body, dt)
    else:
        body.x += body.step_x
        body.y += body.step_y
        if body.is_turning:
            _turn_on(body, dt)
    return True


def _is_over(body: Body) -> bool:
    """Whether one that is walking has met a wall, or may arrive in this step."""
    dx, dy = body.coast_x - body.x, body.coast_y - body.y
    elbow_room = body.elbow_room if body.glides_in == HELD_UP else 0.5 * body.elbow_room
    near = body.coast_within + elbow_room + 1.01 * body.coast_stride
    return body.bumped or (body.coast_speed > 0.0 and dx * dx + dy * dy <= near * near)


def _home_in(me: Agent, targets: list[Candidate]) -> None:
    """Its target is among these, as it is woken if that goes."""
    target = targets[0] if len(targets) == 1 else me.perception.own_among(targets)
    if target is not None:
        me.body.coast_x, me.body.coast_y = target.x, target.y


def _turn_on(body: Body, dt: float) -> None:
    x, y = body.facing_x, body.facing_y
    body.face(body.way_x, body.way_y, dt)
    body.is_turning = x != body.facing_x or y != body.facing_y


def _walk(body: Body, dt: float) -> None:
    x, y = body.x, body.y
    body.way_x = body.way_y = body.elbow_room = 0.0
    if body.coast_speed > 0.0:
        body.walk_to(body.coast_x, body.coast_y, body.z, body.coast_speed, dt, 0.0)
    body.step_x, body.step_y = body.x - x, body.y - y
    if body.glides_in > 1:
        body.glides_in -= 1
    elif body.glides_in == HELD_UP:
        body.stop_gliding()  # The crowd will say if it is still held up.
    elif not (body.coast_homes or body.bumped):
        _try_to_glide(body)


def _try_to_glide(body: Body) -> None:
    steps = body.coast_steps
    if body.coast_speed > 0.0:
        dx, dy = body.coast_x - body.x, body.coast_y - body.y
        left = sqrt(dx * dx + dy * dy) - body.coast_within - 0.01 * body.coast_stride
        steps = floor(min(left / body.coast_stride, steps))
        if steps < _LEAST_STEPS or body.free_share(body.step_x * steps, body.step_y * steps) < 1.0:
            body.stop_gliding()
            return
    body.coast_steps, body.glides_in, body.is_turning = steps, 0, True
