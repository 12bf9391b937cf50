"""Whether an enemy is moving, and if it isn't, what stops it."""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.behaviors.barrage import Attacks, Contact, Fire
from aggro.behaviors.duty import Idle, Wait
from aggro.bodies.side.body import SideBody
from aggro.brain.agent import Agent
from aggro.brain.brain import Brain
from aggro.brain.why.answer import Reason
from aggro.brain.why.attack import out_of_action, waiting_its_turn
from aggro.brain.why.doings import note_on
from aggro.brain.why.running import Running, name_of
from aggro.brain.why.words import number, point, seconds
from aggro.crowd.crowd_body import CrowdBody
from aggro.space.layers import EDGE

_STALL_SECONDS = 0.25
# These go nowhere, so whatever plan the body still holds isn't theirs.
_STAYING = (Attacks, Brain, Contact, Fire, Idle, Wait)


def movement_of(me: Agent, root: Running) -> Reason:
    body, leaves = me.body, root.leaves()
    if body.shove_left > 0.0:
        return Reason("knocked_back", "it is being knocked back")
    has_goal = me.swing is None and not all(isinstance(each.behavior, _STAYING) for each in leaves)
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
    goal = point(me, *me.navigator.goal())
    meanwhile = "; it is going as near as it can" if body.pose() != "idle" else ""
    return Reason("no_way", f"it has no way to {goal}: {hindrance}{meanwhile}")


def _held_up(me: Agent) -> Reason | None:
    body, member = me.body, _member(me)
    if me.navigator.is_planning() and (body.blocked or body.pose() == "idle"):
        return Reason("planning", "it is waiting for its share of the budget for paths")
    if member is not None and member.waits:
        return Reason("crowded", "it is held up by others in the crowd")
    if body.pose() != "move":
        return None
    if body.blocked and not isinstance(body, SideBody) and (wall := _wall_ahead(me)):
        return Reason("blocked", f"it is walking into {wall}")
    if not body.owned and body.stalled > _STALL_SECONDS:
        text = f"it has asked to move for {seconds(body.stalled)}, but the game hasn't moved it"
        return Reason("refused", text)
    return None


def _member(me: Agent) -> CrowdBody | None:
    world = me.crowd.world
    members = () if world is None else world._members
    return next((member for member in members if member.fighter is me), None)


def _wall_ahead(me: Agent) -> str:
    body, space = me.body, me.body.space
    length = sqrt(body.way_x * body.way_x + body.way_y * body.way_y) or 1.0
    dx, dy = (0.5 * body.space.tile * way / length for way in (body.way_x, body.way_y))
    share = space.sweep(body.x, body.y, body.half_w, body.half_h, dx, dy, body.mask)
    if share == 1.0:
        return ""
    if space.met & EDGE:
        return "the edge of the level"
    x = body.x + dx * share - space.normal_x * body.half_w
    y = body.y + dy * share - space.normal_y * body.half_h
    return body.space.obstacle_at(x, y)[0]


def _under_way(me: Agent) -> Reason | None:
    body, pose = me.body, me.body.pose()
    if pose in ("jump", "fall"):
        return Reason("in_the_air", "it is jumping" if pose == "jump" else "it is falling")
    if pose != "move":
        return None
    member = _member(me)
    if member is not None and member.owed > 0.0:
        return Reason("far", "it is far from every target, so it moves only once in far_timestep")
    run = sqrt(body.step_x**2 + body.step_y**2 + body.step_z**2)
    return Reason("moving", f"it is moving at {number(run / (me.frame or 1.0))} a second")


def _standing(me: Agent, leaves: list[Running], has_goal: bool) -> Reason:
    if has_goal and me.speed == 0.0 and me.chase_speed == 0.0:
        return Reason("no_speed", "its speed is 0")
    if all(each.ended for each in leaves):
        names = " and ".join(f"{name_of(each)} ({note_on(me, each)})" for each in leaves)
        return Reason("finished", f"it is standing, as {names} is over, until a way out holds")
    if (turn := waiting_its_turn(me)) is not None:
        return Reason(turn.code, "it is standing off until its turn to attack")
    if me.swing is not None:
        return Reason("attacking", "it is standing to attack")
    if isinstance(me.body, SideBody) and me.body.blocked:
        return Reason("blocked", "it has come to a wall, a ledge or a hazard")
    if all(isinstance(each.behavior, Brain) for each in leaves):
        return Reason("standing", "it is standing, as its state has no behavior")
    notes = [": ".join(filter(None, (name_of(each), note_on(me, each)))) for each in leaves]
    return Reason("standing", f"it is standing, as nothing asks it to move ({'; '.join(notes)})")
