"""Whether an enemy is attacking, and if it isn't, what it is waiting for."""

from __future__ import annotations

from aggro.brain.agent import Agent
from aggro.brain.behavior import Trait, all_in, has_trait
from aggro.brain.why.answer import Reason
from aggro.brain.why.running import Running
from aggro.brain.words import duration


def attack_of(me: Agent, root: Running) -> Reason:
    statuses = [each.node.attack_status(me, each.memory) for each in root.walk() if not each.ended]
    reasons = [Reason(*status) for status in statuses if status]
    # Report an attack under way first, and Contact last, since it runs beside everything else.
    reasons.sort(key=lambda reason: (reason.code != "attacking", reason.code == "contact"))
    if reasons:
        return out_of_action(me) or reasons[0]
    if me.membership is not None and (queued := me.membership.queue_in_words()):
        return Reason("waiting_turn", queued)
    return _not_running_one(me)


def out_of_action(me: Agent) -> Reason | None:
    if me.stunned:
        return Reason("stunned", f"it is stunned for {duration(me.stunned_until - me.clock)} more")
    return Reason("not_started", "it hasn't had any time yet") if me.clock == 0.0 else None


def _not_running_one(me: Agent) -> Reason:
    states = [
        state.name
        for state in me.kind.brain.states
        if any(has_trait(each, Trait.ATTACKS) for each in all_in(state.behavior))
    ]
    if me.state in states:
        return Reason("not_now", "the attack in this state isn't running at present")
    if states:
        return Reason("other_state", f"it attacks only in the state {' or '.join(states)}")
    return Reason("no_attack", "it is running no attack, and no state of its brain lists one")
