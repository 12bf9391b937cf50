"""How each running behavior is getting on, in a few words."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import show
from aggro.base.flags import FAULTED
from aggro.base.status import INSTANT
from aggro.behaviors import barrage, composites, duty, flying, phases, pursuit, roaming, tactics
from aggro.behaviors.attacks import Attack
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Hooks
from aggro.brain.brain import Brain
from aggro.brain.script import Script
from aggro.brain.why.answer import Doing
from aggro.brain.why.exits import exit_to, score_of
from aggro.brain.why.running import Running, held_by, name_of
from aggro.brain.why.words import number, point, seconds

_CLOSING = 1  # A search's flag while it walks. The compiled module doesn't show its own.


def doing_of(me: Agent, running: Running) -> Doing:
    name = "Phase" if isinstance(running.behavior, phases.InPhase) else name_of(running)
    return Doing(name, note_on(me, running), tuple(doing_of(me, part) for part in running.parts()))


def note_on(me: Agent, running: Running) -> str:
    behavior, node, memory, ended = running
    if ended:
        return "failed" if ended & FAULTED else "done"
    if isinstance(node, Script):
        return _script(memory.generator)
    if isinstance(node, Hooks):
        return ", ".join(f"{name}={_shown(getattr(memory, name))}" for name in node.fields)
    if held_by(behavior):
        return _composite(me, running)
    return _on_duty(me, behavior, memory) or _in_a_fight(me, behavior, memory)


def _shown(value: Any) -> str:
    return number(value) if isinstance(value, float) else " ".join(show(value).split())


def _script(generator: Any) -> str:
    frame = getattr(generator, "gi_frame", None)
    if frame is None or frame.f_lineno == frame.f_code.co_firstlineno:
        return "about to start"
    inner = generator.gi_yieldfrom
    within = f", in {inner.__name__} {_script(inner)}" if hasattr(inner, "gi_frame") else ""
    return f"at line {frame.f_lineno}{within}"


def _composite(me: Agent, running: Running) -> str:
    memory, count = running.memory, len(held_by(running.behavior))
    match running.behavior:
        case Brain(states=states):
            return f"in {states[memory.index].name}"
        case composites.Sequence() | composites.WeightedRandom():
            return f"{min(memory.index + 1, count)} of {count}"
        case composites.Selector():
            skipped = [running.part(at) for at in range(min(memory.index, count))]
            reasons = "; ".join(f"{name_of(part)}: {_obstacle(me, part)}" for part in skipped)
            return reasons and f"passed over {reasons}"
        case composites.HighestScore(scores=scores):
            return "scores " + ", ".join(
                f"{name_of(running.part(at))} {score_of(me, memory, score)}"
                for at, score in enumerate(scores)
            )
        case composites.Repeat(times=times) if times:
            return f"{memory.count + 1} of {times}"
        case composites.When(condition=condition) | composites.Until(condition=condition):
            return exit_to(me, memory, "", condition).text
        case barrage.Shielded():
            return "it can't be hurt"
        case barrage.Attacks():
            return f"{memory.index + 1} of {count}" if memory.attacking else resting(me, running)
        case phases.InPhase(number=phase, gate=gate):
            held = f", health held at {number(gate)}" if gate else ""
            return f"{phase or 'entrance'}, pace {number(me.mind.get('pace'))}{held}"
        case phases.LineUp(degrees=degrees):
            return f"until the target is within {number(degrees)} degrees of its dive"
    return ""


def _obstacle(me: Agent, part: Running) -> str:
    """Why a selector isn't running one of its parts."""
    match part.behavior:
        case composites.When(condition=condition):
            reading = exit_to(me, part.memory, "", condition)
            return _obstacle(me, part.part(0)) if reading.holds else reading.text
        case composites.Cooldown():
            left = part.memory.ready_at - me.clock
            return f"{seconds(left)} left" if left > INSTANT else _obstacle(me, part.part(0))
        case composites.Sequence():
            return _obstacle(me, part.part(0))
        case Attack() if not me.perception.sees:
            return "no target in sight"
        case barrage.Summon(max_alive=most) if not part.node.is_available(me, part.memory):
            return f"all {most} minions are alive"
    return "it failed"


def resting(me: Agent, attacks: Running) -> str:
    pace = (me.mind.params or {}).get("pace", 1.0)
    left = attacks.behavior.rest - attacks.memory.rested
    if left > INSTANT and pace > 0.0:
        return f"resting for {seconds(left / pace)} more"
    return "rested, and waiting for an attack that it can make"


def _pause(memory: Any) -> str:
    return seconds(memory.seconds - memory.elapsed)


def _on_duty(me: Agent, behavior: BuiltIn, memory: Any) -> str:
    route = me.route
    match behavior:
        case duty.Wait() | pursuit.Dash():
            return f"{_pause(memory)} left"
        case duty.Idle():
            return "keeping its post"
        case duty.Patrol() | duty.Wander() if memory.seconds > 0.0:
            return f"pausing for {_pause(memory)} more"
        case duty.Patrol() if route is not None:
            where = point(me, route.x, route.y, route.z)
            return f"to point {route.index + 1} of {route.count()}, at {where}"
        case duty.Wander():
            return f"to {point(me, memory.x, memory.y)}"
        case duty.Return():
            return "turning to its front" if memory.flags else f"to {point(me, *me.anchor[:3])}"
        case duty.GoTo(place=place):
            return f"to ({', '.join(map(number, place))})"
        case roaming.Roam() | roaming.Pace():
            return _strolling(me, behavior, memory)
        case flying.FlyTo(x=x, y=y):
            return f"to {point(me, me.body.x if x is None else x, me.body.y if y is None else y)}"
        case flying.FlyPath(points=points):
            return f"to point {memory.index + 1} of {len(points)}"
    return ""


def _strolling(me: Agent, behavior: BuiltIn, stroll: Any) -> str:
    if stroll.leaping:
        return "making a jump, drop or climb"
    if isinstance(behavior, roaming.Roam) and stroll.walking <= INSTANT:
        return f"pausing for {seconds(stroll.standing)} more"
    if me.body.blocked:
        return "at the end of its floor, waiting to turn"
    return "walking right" if me.body.facing_x > 0.0 else "walking left"


def _in_a_fight(me: Agent, behavior: BuiltIn, memory: Any) -> str:
    seen = me.perception
    match behavior:
        case pursuit.Chase(within=gap) | Attack(reach=gap) if seen.sees:
            if seen.clearance <= gap + me.body.space.skin:
                return f"within {number(gap)} of its target"
            return f"closing a gap of {number(seen.clearance)} to {number(gap)}"
        case pursuit.Chase() if seen.remembers:
            return f"to where the target was, {point(me, seen.x, seen.y, seen.z)}"
        case pursuit.Flee() if seen.remembers:
            return f"away from {point(me, seen.x, seen.y, seen.z)}"
        case pursuit.KeepDistance(near=near, far=far) if seen.remembers:
            return f"staying from {number(near)} to {number(far)} away"
        case pursuit.Search():
            return _searching(me, memory)
        case tactics.FindShot() | tactics.TakeCover() if memory.spot is not None:
            hidden = f", hidden for {seconds(memory.waited)}" if memory.waited else ""
            return f"its spot is {point(me, *memory.spot)}{hidden}"
        case tactics.FindShot() | tactics.TakeCover() if seen.remembers:
            return "it has no spot to go to"
        case pursuit.Chase() | pursuit.Flee() | pursuit.KeepDistance() | Attack():
            return "it has no target in sight"
        case barrage.Fire(name=name):
            return "" if name == "fire" else name
    return ""


def _searching(me: Agent, trail: Any) -> str:
    if trail.flags == _CLOSING:
        return f"to {point(me, trail.x, trail.y)}"
    # A guard's plain search has no end of its own: it ends when the target is forgotten.
    return "looking around" + ("" if trail.seconds > 1e6 else f" for {_pause(trail)} more")
