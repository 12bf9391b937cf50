"""Whether an enemy is moving, and if it isn't, what stops it."""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.brain.agent import Agent
from aggro.brain.behavior import Trait, has_trait
from aggro.brain.machine import Machine
from aggro.brain.why.answer import Reason
from aggro.brain.why.attack import out_of_action
from aggro.brain.why.running import Running
from aggro.brain.words import duration, number, position

_STALL_SECONDS = 0.25


def movement_of(me: Agent, root: Running) -> Reason:
    body, leaves = me.body, [each for each in root.walk() if not each.parts()]
    if body.shove_left > 0.0:
        return Reason("knocked_back", "it is being knocked back")
    if me.door is not None:
        left = duration(me.opens_at - me.clock)
        return Reason("opening", f"it is opening a door, for {left} more")
    # If none of them goes anywhere, whatever plan the navigator still holds is an old one.
    stays = all(has_trait(each.node.definition, Trait.STAYS) for each in leaves)
    has_goal = me.swing is None and not stays
    return (
        out_of_action(me)
        or (_no_way(me) if has_goal else None)
        or _held_up(me)
        or _under_way(me)
        or _standing(me, leaves, has_goal)
    )


def _no_way(me: Agent) -> Reason | None:
    body, hindrance = me.body, me.navigator.hindrance()
    if not hindrance:
        return None
    goal = position(me, *me.navigator.goal())
    meanwhile = "; it is going as near as it can" if body.pose() != "idle" else ""
    return Reason("no_way", f"it has no way to {goal}: {hindrance}{meanwhile}")


def _held_up(me: Agent) -> Reason | None:
    body, member = me.body, me.crowd_body
    if me.navigator.times_put_off() and (body.blocked or body.pose() == "idle"):
        return Reason("planning", "it is waiting for its share of the budget for paths")
    if member is not None and member.waits:
        return Reason("crowded", "it is held up by others in the crowd")
    if body.pose() != "move":
        return None
    if member is not None and member.is_making_way():
        return Reason("making_way", "it is making way for another, or stepping back from that")
    if body.blocked and (wall := me.navigator.wall_ahead()):
        return Reason("blocked", f"it is walking into {wall}")
    if not body.owned and body.stalled > _STALL_SECONDS:
        text = f"it has asked to move for {duration(body.stalled)}, but the game hasn't moved it"
        return Reason("refused", text)
    return None


def _under_way(me: Agent) -> Reason | None:
    body, pose = me.body, me.body.pose()
    if pose in ("jump", "fall"):
        return Reason("in_the_air", "it is jumping" if pose == "jump" else "it is falling")
    if pose != "move":
        return None
    member = me.crowd_body
    if member is not None and member.owed > 0.0:
        return Reason("far", "it is far from every target, so it moves only once in far_timestep")
    run = sqrt(body.step_x**2 + body.step_y**2 + body.step_z**2)
    scaled = "" if me.speed_scale == 1.0 else f", with a speed_scale of {me.speed_scale:g}"
    return Reason("moving", f"it is moving at {number(run / (me.frame or 1.0))} a second{scaled}")


def _standing(me: Agent, leaves: list[Running], has_goal: bool) -> Reason:
    if has_goal and me.speed == 0.0 and me.chase_speed == 0.0:
        return Reason("no_speed", "its speed is 0")
    if has_goal and me.speed_scale == 0.0:
        return Reason("no_speed", "its speed_scale is 0")
    doings = [each.doing(me) for each in leaves]
    if all(each.ended for each in leaves):
        names = " and ".join(map(str, doings))
        return Reason("finished", f"it is standing, as {names} is over, until a way out holds")
    if me.membership is not None and me.membership.queue_in_words():
        return Reason("waiting_turn", "it is standing off until its turn to attack")
    if me.swing is not None:
        return Reason("attacking", "it is standing to attack")
    if stopped := me.navigator.stopped_by():
        return Reason("blocked", f"it has come to {stopped}")
    if all(isinstance(each.node, Machine) for each in leaves):
        return Reason("standing", "it is standing, as its state has no behavior")
    notes = [": ".join(filter(None, (each.name, each.text))) for each in doings]
    return Reason("standing", f"it is standing, as nothing asks it to move ({'; '.join(notes)})")
