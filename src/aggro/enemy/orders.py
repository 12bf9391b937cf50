"""What a game may change about a living enemy: its team, target, route, home and kind."""

from __future__ import annotations

import hashlib  # noqa: F401  A change of kind needs it, and mustn't wait for it in a frame.
from collections.abc import Callable
from functools import partial
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.flags import HAS_ROUTE, TAUNTED, TURNED
from aggro.base.place import is_one_place
from aggro.brain.agent import Agent
from aggro.brain.behavior import Trait, all_in, has_trait
from aggro.combat.fighter import Handle, fighter_of
from aggro.crowd.crowd import stand_in
from aggro.enemy import swapping
from aggro.enemy.blueprint import blueprint_of, leaves_level, run_hooks, start_route
from aggro.enemy.enemy_type import EnemyType
from aggro.level.route_progress import RouteProgress
from aggro.perception.perception import Candidate
from aggro.space.layers import EDGE


def set_team(me: Agent, team: str) -> None:
    """It forgets its target, who may now be a friend."""
    if team != me.team:
        seen, me.team, me.crowd.has_factions = me.perception, team, True
        me.body.wake()
        seen.forget()
        seen.flags = seen.flags & ~TURNED | (TURNED if team != me.kind.team else 0)


def set_target(me: Agent, target: Any) -> None:
    seen, candidate = me.perception, Candidate()
    me.body.wake()
    if target is None:
        seen.forget()
        return
    if target is me.actor:
        raise AggroError(f"{target!r} can't be its own target. Give it another, or None.")
    if not isinstance(target, Handle):
        if not is_one_place(target):
            raise AggroError(f"target must be one target, or None, not {show(target)}.")
        candidate.copy_from(me.locate(target, "target"))
        candidate.thing = target
    elif not stand_in(candidate, fighter_of(target)):
        raise AggroError(f"{target!r} is dead or removed. Give it a living target, or None.")
    if seen.thing is target and seen.sees:
        seen.flags |= TAUNTED
    else:
        seen.turn_to(candidate, me.body, TAUNTED)


def set_route(me: Agent, route: Any) -> None:
    if route is None and blueprint_of(me.kind).patrols_blindly:
        raise AggroError(
            f"{me.actor!r} can't be left with no route, as its brain always patrols. Let it patrol "
            "only when it has_route."
        )
    markers = me.crowd.level.markers
    progress = None if route is None else RouteProgress(route, markers, me.axes, me.body)
    _between_ticks(me, partial(_take_route, me, progress))


def _take_route(me: Agent, progress: RouteProgress | None) -> None:
    was_at_rest = _is_at_rest(me)
    me.route, me.flags = None, me.flags & ~HAS_ROUTE
    if progress is not None:
        start_route(me, progress)
        if leaves_level(me.body, progress):
            me.body.mask &= ~EDGE
            me.navigator.settle()
    if me.away:
        me.leave_post()  # Its old place is no longer one to go back to.
    if was_at_rest:
        _go_to_state(me, me.mind.machine.first_state(me, me.mind.memory))


def set_home(me: Agent, at: Any) -> None:
    place = me.locate(at, "home")
    height = place.z if place.spatial and me.body.spatial else me.home[2]
    me.home = (place.x, place.y, height, *me.home[3:])
    me.body.wake()
    if not me.flags & HAS_ROUTE:
        _between_ticks(me, partial(_set_off_home, me))


def _set_off_home(me: Agent) -> None:
    states = me.kind.brain.states
    returns = [any(has_trait(it, Trait.GOES_HOME) for it in all_in(s.behavior)) for s in states]
    if any(returns) and (_is_at_rest(me) or returns[me.mind.memory.index]):
        _go_to_state(me, returns.index(True))
    me.anchor = me.home
    me.away = me.away or any(returns)


def become(me: Agent, kind: Any) -> None:
    if not isinstance(kind, EnemyType):
        raise AggroError(f"become needs a kind, such as a Guard, not {show(kind)}.")
    if blueprint_of(kind).new_navigator(me.crowd.level).body.on_floors != me.body.on_floors:
        old, new = type(me.kind).__name__, type(kind).__name__
        raise AggroError(
            f"{me.actor!r} can't become a {new}, since a {old} gets about in another way. Remove "
            "it, and spawn one of the new kind in its place."
        )
    _between_ticks(me, partial(_change_kind, me, kind))


def _change_kind(me: Agent, kind: EnemyType) -> None:
    share = 1.0 if me.vitals is None else me.vitals.health / me.vitals.stats.health
    swapping.swap_kind(me.actor, kind)
    me.becomings += 1
    me.door = None
    if me.vitals is not None:
        me.vitals.health = share * me.vitals.stats.health
    if me.team == kind.team:
        me.perception.flags &= ~TURNED
    if not me.perception.flags & TAUNTED and not _still_wants_target(me):
        me.perception.forget()


def _still_wants_target(me: Agent) -> bool:
    seen, candidate = me.perception, Candidate()
    if seen.lasting and seen.thing is not None:
        stand_in(candidate, fighter_of(seen.thing))
    else:
        candidate.tag = str(getattr(seen.thing, "tag", "player"))
    return seen.thing is None or seen.wants(me, candidate)


def _is_at_rest(me: Agent) -> bool:
    """Whether it is in the state that it would start in, such as its patrol."""
    return bool(me.mind.memory.index == me.mind.machine.first_state(me, me.mind.memory))


def _go_to_state(me: Agent, index: int) -> None:
    run_hooks(me, me.mind.machine.go_to_state, me, me.mind.memory, index)


def _between_ticks(me: Agent, change: Callable[[], None]) -> None:
    """Make a change now or, if one of its own behaviors has asked for it, as its tick ends."""
    if me.mind.busy:
        me.mind.later = [*(me.mind.later or ()), lambda: _between_ticks(me, change)]
    elif me.alive:
        me.body.wake()
        change()
