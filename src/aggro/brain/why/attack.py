"""Whether an enemy is attacking, and if it isn't, what it is waiting for."""

from __future__ import annotations

from typing import Any

from aggro.base.status import INSTANT
from aggro.behaviors.attacks import Attack
from aggro.behaviors.barrage import Attacks, Contact, Fire
from aggro.brain.agent import Agent
from aggro.brain.why.answer import Reason
from aggro.brain.why.doings import resting
from aggro.brain.why.running import Running, all_in
from aggro.brain.why.words import number, seconds

_WINDING_UP = 1  # A swing's phase. The compiled module doesn't show its own constant.


def attack_of(me: Agent, root: Running) -> Reason:
    reasons = [reason for each in root.walk() if not each.ended and (reason := _of_one(me, each))]
    # A blow under way says most, and a touch least: it runs beside everything else.
    reasons.sort(key=lambda reason: (reason.code != "attacking", reason.code == "contact"))
    if not reasons:
        return waiting_its_turn(me) or _not_running_one(me, root)
    return out_of_action(me) or reasons[0]


def out_of_action(me: Agent) -> Reason | None:
    if me.stunned:
        return Reason("stunned", f"it is stunned for {seconds(me.stunned_until - me.clock)} more")
    return Reason("not_started", "it hasn't had any time yet") if me.clock == 0.0 else None


def waiting_its_turn(me: Agent) -> Reason | None:
    squad = None if me.squad is None else me.membership.roster()
    if squad is None or me.id not in squad.queue:
        return None
    text = f"it is number {squad.queue.index(me.id) + 1} in its squad's queue to attack"
    if squad.holders:
        text += f", and the turn is with {', '.join(f'enemy {each}' for each in squad.holders)}"
    return Reason("waiting_turn", text)


def _of_one(me: Agent, running: Running) -> Reason | None:
    memory = running.memory
    match running.behavior:
        case Attack() if memory.blow:
            return _swinging(me, running.node.weapon, memory)
        case Attack():
            return _before_a_swing(me, running.node.weapon, memory)
        case Fire() if memory.wait > 0.0:
            return Reason("attacking", f"it has given warning, and fires in {seconds(memory.wait)}")
        case Fire():
            return Reason("attacking", f"it has been firing for {seconds(memory.clock)}")
        case Attacks() if not memory.attacking:
            return Reason("resting", f"it is {resting(me, running)}")
        case Contact():
            return Reason("contact", "it hurts its target each time that they touch")
    return None


def _swinging(me: Agent, weapon: Any, swing: Any) -> Reason:
    left, rising = seconds(swing.due - me.clock), swing.phase == _WINDING_UP
    if weapon.animated:
        signal = "hit" if rising else "done"
        return Reason("attacking", f'it is waiting for signal("{signal}"), for up to {left} more')
    blow = f"blow {swing.blow} of {weapon.combo}" if weapon.combo > 1 else "its attack"
    text = f"it is winding up {blow}" if rising else f"it is recovering from {blow}"
    return Reason("attacking", f"{text}, for {left} more")


def _before_a_swing(me: Agent, weapon: Any, swing: Any) -> Reason:
    """The tests of ``Attacking.update``, in its order."""
    body, seen = me.body, me.perception
    if not seen.sees:
        return Reason("no_target", "it sees no target")
    if (turn := waiting_its_turn(me)) is not None:
        return turn
    if seen.clearance > weapon.reach + body.space.skin:
        text = f"the gap is {number(seen.clearance)}, and its reach is {number(weapon.reach)}"
        return Reason("out_of_reach", text)
    if me.clock < swing.ready_at - INSTANT:
        return Reason("cooldown", f"its cooldown has {seconds(swing.ready_at - me.clock)} to run")
    if not (body.is_facing(seen.x - body.x, seen.y - body.y) and weapon.reaches(body, seen)):
        text = "it can't turn, and" if body.turning.rate == 0.0 else "it is still turning, and"
        return Reason("not_facing", f"{text} the target is outside its blow")
    return Reason("ready", "it is ready, and will attack on its next think")


def _not_running_one(me: Agent, root: Running) -> Reason:
    states = [state.name for state in root.behavior.states if _holds_an_attack(state.behavior)]
    if me.state in states:
        return Reason("not_now", "the attack in this state isn't running at present")
    if states:
        return Reason("other_state", f"it attacks only in the state {' or '.join(states)}")
    return Reason("no_attack", "it is running no attack, and no state of its brain lists one")


def _holds_an_attack(behavior: Any) -> bool:
    return any(isinstance(each, Attack | Fire | Contact) for each in all_in(behavior))
