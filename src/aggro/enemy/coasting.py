"""Coasting: in a world, an enemy with nothing to decide walks on without its brain.

After a tick, its behavior may promise that it would only go on walking at one point, or standing.
It then goes where its ticks would have taken it, to within rounding, until one of these wakes it:

- a timer: its state's ``after``, or at most ``_LONGEST_SECONDS``;
- a distance: it is about to arrive, or it and the targets have used up its ``margin``, which is
  how far they can move before what it senses, or what its brain makes of that, could change;
- an event: whatever hurts, moves, orders or changes it calls ``Body.wake``.

It *glides*, by adding the same step again, along a line that one sweep has shown to be clear. That
touches only its body and its clock, and ``Agent.catch_up`` does the rest when that is wanted. While
it is being jostled or following its target, it walks.
"""

from __future__ import annotations

from typing import Any

from aggro.base.checks import LARGEST
from aggro.base.flags import ALERTED, DOUBTS, PROVOKED, TAUNTED, TRIGGERED
from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.bodies.body import Body
from aggro.brain.agent import Agent
from aggro.crowd.crowd_body import lookout_of
from aggro.crowd.lookout import LOOKOUT, TOUCHING
from aggro.crowd.neighbors import Neighbors
from aggro.enemy.prefetch import prefetch_gliders
from aggro.perception.perception import Candidate

_LONGEST_SECONDS = 2.0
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
        # Enemies that were spawned together must not all wake together.
        seconds = _LONGEST_SECONDS * (1.0 - (me.id & 63) / 128.0)
        steps = floor(min(seconds, stage.after - memory.elapsed) / dt) - 1
        _set_off(me, steps, dt, margin, targets)


def _set_off(me: Agent, steps: int, dt: float, margin: float, targets: list[Candidate]) -> None:
    body, seen = me.body, me.perception
    # If only its eyes limit it, it can open them when the margin is gone, and still not think.
    may_watch = margin == INFINITY and not (seen.remembers or seen.sight.is_wary)
    margin = min(margin, seen.margin_among(body, targets), LARGEST)
    if targets is not me.crowd.tracked or (seen.sees and seen.z != body.z):
        margin = 0.0  # It has rivals to look out for, or must look up or down.
    if me.leash < INFINITY:
        margin = min(margin, me.leash - me.strayed())
    body.coast_stride = body.coast_speed * dt
    if steps >= _LEAST_STEPS and (may_watch or margin > _LEAST_STEPS * body.coast_stride):
        body.is_coasting, body.coast_steps, body.glides_in, body.coasted = True, steps, 1, 0.0
        body.coast_margin, seen.may_watch = margin, may_watch


def glide_all(
    enemies: list[Agent], dt: float, drift: float, crowd: Neighbors | None, others: Any
) -> int:
    """Move those that glide, and put their steps in the crowd's arrays.

    No target has moved by more than ``drift``. It lists the rows of the ``others``, and returns how
    many they are. Most of a horde passes through here, so what it does for each is written out.
    """
    count = 0
    for row, enemy in enumerate(enemies):
        prefetch_gliders(enemies, row)
        body = enemy.body
        margin = body.coast_margin - drift - body.coast_stride
        if not body.coast_steps or body.glides_in or margin <= 0.0 or (
            body.revision != body.space.revision
        ):  # fmt: skip
            if body.unreckoned:
                enemy.catch_up()
            others[count] = row
            count += 1
            continue
        enemy.clock += dt
        body.coast_margin = margin
        body.coast_steps -= 1
        body.unreckoned += 1
        x, y = body.x, body.y
        body.x = to_x = x + body.step_x
        body.y = to_y = y + body.step_y
        if body.is_turning:
            _turn_on(body, dt)
        if crowd is None:
            continue
        if body.separates and body.half_w:
            crowd.xs[row], crowd.ys[row], crowd.to_xs[row], crowd.to_ys[row] = x, y, to_x, to_y
            crowd.radii[row] = LOOKOUT * body.half_w if body.rounding else lookout_of(body)
            crowd.shares[row] = TOUCHING if body.coast_stride else 1.0
        elif crowd.radii[row]:
            crowd.leave_out(row)
    return count


def coast_blind(me: Agent, dt: float, targets: list[Candidate], drift: float) -> bool:
    """Walk a step in place of a tick, if it can. It is for one that ``glide_all`` has left."""
    body, seen = me.body, me.perception
    body.coast_margin -= drift + max(abs(body.step_x) + abs(body.step_y), body.coast_stride)
    if body.coast_margin <= 0.0 or body.revision != body.space.revision:
        if not seen.may_watch:
            body.wake()
        return False
    if _is_over(me):
        return False
    if seen.sees:
        target = seen.own_among(targets)
        if target is None:
            body.wake()
            return False
        # The target's velocity isn't measured, as only those who are near it have a use for that.
        seen.watched += dt
        seen.track(body, target)
    else:
        seen.unseen += dt
    me.clock += dt
    _move(me, dt)
    return True


def coast_watching(me: Agent, dt: float) -> bool:
    """In a tick, once it has looked: take a step without its brain, or else end its coast."""
    body = me.body
    if body.coast_steps and not (body.glides_in and _is_over(me)):
        _move(me, dt)
        return True
    body.is_coasting = False
    me.navigator.end_coast()
    return False


def _is_over(me: Agent) -> bool:
    """Wake one that is walking, if it has met a wall or may arrive in this step."""
    body = me.body
    dx, dy = body.coast_x - body.x, body.coast_y - body.y
    near = body.coast_within + body.elbow_room + 1.5 * body.coast_stride
    if body.bumped or (body.coast_speed > 0.0 and dx * dx + dy * dy <= near * near):
        body.wake()
    return body.coast_steps == 0


def _move(me: Agent, dt: float) -> None:
    body, memory = me.body, me.mind.memory
    memory.elapsed += dt
    body.coasted += dt
    body.coast_steps -= 1
    if body.glides_in:
        _walk(me, dt)
    else:
        body.x += body.step_x
        body.y += body.step_y
        if body.is_turning:
            _turn_on(body, dt)


def _turn_on(body: Body, dt: float) -> None:
    x, y = body.facing_x, body.facing_y
    body.face(body.way_x, body.way_y, dt)
    body.is_turning = x != body.facing_x or y != body.facing_y


def _walk(me: Agent, dt: float) -> None:
    body = me.body
    body.begin()
    if body.coast_homes:
        body.coast_x, body.coast_y = me.perception.x, me.perception.y
    if body.coast_speed > 0.0:
        body.walk_to(body.coast_x, body.coast_y, body.z, body.coast_speed, dt, 0.0)
    me.navigator.finish(dt)
    if body.glides_in > 1:
        body.glides_in -= 1
    elif not (body.coast_homes or body.bumped):
        _try_to_glide(me)


def _try_to_glide(me: Agent) -> None:
    body, steps = me.body, me.body.coast_steps
    if body.coast_speed > 0.0:
        dx, dy = body.coast_x - body.x, body.coast_y - body.y
        left = sqrt(dx * dx + dy * dy) - body.coast_within - 0.5 * body.coast_stride
        steps = floor(min(left / body.coast_stride, steps))
        if steps < _LEAST_STEPS or body.free_share(body.step_x * steps, body.step_y * steps) < 1.0:
            body.stop_gliding()
            return
    body.coast_steps, body.glides_in, body.is_turning = steps, 0, True
