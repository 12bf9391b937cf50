"""The one engine: sense, decide, move. ``think``, ``update`` and ``World.step`` all run it."""

from __future__ import annotations

from aggro.base import checks
from aggro.base.events import Spotted
from aggro.base.flags import ALERTED, DOUBTS, LEASHED, PROVOKED, REMEMBERS, SEES, TAUNTED, TRIGGERED
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.status import INSTANT
from aggro.base.trig import atan2
from aggro.base.tuples import new_tuple
from aggro.brain.agent import Agent
from aggro.brain.targeting import narrow
from aggro.enemy.coasting import coast_watching
from aggro.enemy.doors import work_doors
from aggro.perception.hearing import listen
from aggro.perception.meter import notice
from aggro.perception.perception import Candidate

_CHOOSING = DOUBTS | PROVOKED | TAUNTED


def tick(me: Agent, dt: float, targets: list[Candidate]) -> None:
    """Let ``dt`` seconds pass for one enemy. If this raises an error, call ``recover``."""
    if not (me.dead or me.removed):
        body, perception = me.body, me.perception
        me.clock += dt
        me.frame = dt
        if body.revision != body.space.revision:
            me.navigator.catch_up()

        # Sense. The stages are written out here, since a call for each would slow every tick.
        if me.membership is not None or perception.sight.is_wary or perception.flags & _CHOOSING:
            targets = _sense_more(me, dt, targets)
        if perception.look(me, targets, dt):
            _note_sighting(me)
        if me.leash < INFINITY and me.strayed() > me.leash:
            me.flags |= LEASHED
            body.wake()
        if not (body.is_coasting and coast_watching(me, dt)):
            _decide_and_move(me, dt)


def _decide_and_move(me: Agent, dt: float) -> None:
    body, mind = me.body, me.mind
    body.begin()

    # Decide, for whatever part of the tick it isn't stunned, unless it has stopped at a door.
    awake = me.clock - me.stunned_until
    if (awake > INSTANT or me.stunned_until == 0.0) and me.door is None:
        awake = dt if dt < awake + INSTANT else awake
        pitch = body.pitch
        machine, mind.switched, mind.busy = mind.machine, False, True
        if me.perception.flags & ALERTED or me.flags & TRIGGERED:
            _decide_on_one_shots(me, awake)
        else:
            machine.update(me, mind.memory, awake)
        mind.busy = False
        if body.spatial:
            _pitch_at_target(me, pitch, awake)

    # Move.
    me.navigator.finish(dt)
    if me.dead or me.removed:
        me.shut_down()
    elif body.harmed:
        _take_harm(me)
    if me.navigator.news is not None:
        me.emit(me.navigator.news(me.actor))
        me.navigator.news = None
    if me.navigator.opens_doors:
        work_doors(me)
    if mind.later is not None:
        _make_changes(me)


def recover(me: Agent, error: BaseException, dt: float) -> None:
    """Finish a tick that raised an error, so that the enemy stays usable."""
    error.add_note(f"This was in state {me.state!r} of {me.actor!r}.")
    me.mind.later = None
    if me.mind.busy:
        me.mind.busy = False
        me.navigator.finish(dt)
        if me.dead or me.removed:
            me.shut_down()


def _sense_more(me: Agent, dt: float, targets: list[Candidate]) -> list[Candidate]:
    """Hear from its squad, choose, listen, and run its meter. Returns whom it may now see."""
    perception = me.perception
    if me.membership is not None:
        me.membership.keep_in_touch(me, perception, dt)
    if perception.flags & _CHOOSING:
        targets = narrow(me, targets)
    if perception.sight.hearing > 0.0:
        listen(me, perception, me.crowd.noises, me.crowd.level)
    return targets if perception.sight.meter is None else notice(me, perception, targets, dt)


def _note_sighting(me: Agent) -> None:
    perception = me.perception
    me.body.wake()
    if perception.sees and not perception.flags & REMEMBERS:
        me.emit(new_tuple(Spotted, (me.actor, perception.thing)))
    known = (SEES if perception.sees else 0) | (REMEMBERS if perception.remembers else 0)
    perception.flags = perception.flags & ~(SEES | REMEMBERS) | known


def _decide_on_one_shots(me: Agent, dt: float) -> None:
    """Run the brain, then drop the alerts and triggers that it ignored, so none fires later."""
    mind, perception = me.mind, me.perception
    shown, clue = set(mind.triggers or ()), perception.clue
    mind.machine.update(me, mind.memory, dt)
    if mind.switched:
        return  # Another transition may have come first, so they are kept for the next tick.
    if perception.clue is clue:
        perception.flags &= ~ALERTED
    mind.triggers = sorted(set(mind.triggers or ()) - shown) or None
    if mind.triggers is None:
        me.flags &= ~TRIGGERED


def _pitch_at_target(me: Agent, pitch: float, dt: float) -> None:
    """Look up or down at a target that it sees. With none, it levels off unless it is climbing."""
    body, seen = me.body, me.perception
    if seen.sees:
        dx, dy, rise = seen.x - body.x, seen.y - body.y, body.space.head_of(body, seen) - body.eye()
        if rise != 0.0 or pitch != 0.0:
            # One who is right on top of it is looked at as if from arm's length.
            body.tilt(pitch, atan2(rise, max(sqrt(dx * dx + dy * dy), body.half_w)), dt)
    elif body.pitch == pitch and pitch != 0.0 and body.way_z == 0.0:
        body.tilt(pitch, 0.0, dt)


def _make_changes(me: Agent) -> None:
    changes, me.mind.later = me.mind.later or [], None
    for change in changes:
        change()


def _take_harm(me: Agent) -> None:
    for amount, cause in me.body.take_harm():
        if amount > 0.0:
            me.suffer(min(amount, checks.LARGEST), None, None, 0.0, cause)
        if amount == INFINITY and not (me.dead or me.removed):
            me.die(None)  # Neither a shield nor having no health saves it from a pit.
