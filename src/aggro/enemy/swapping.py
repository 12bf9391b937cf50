"""Giving a living enemy a new form of its kind, with as little lost as the change allows.

A hot reload and the load of a save are the same thing: an enemy's facts meet a kind that may have
been edited since they were read.
"""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError
from aggro.base.events import StateChanged
from aggro.brain import memories
from aggro.brain.agent import Agent, agent_of
from aggro.brain.machine import Machine, MachineMemory
from aggro.brain.memories import Saved
from aggro.enemy.blueprint import Blueprint, blueprint_of, run_hooks
from aggro.enemy.enemy import Enemy
from aggro.state.declaration import Facts


def kind_facts(me: Agent) -> Facts:
    """What must be known of the kind that it has now, to fit it to another later."""
    return Facts(
        hears=bool(me.kind.hearing),
        needs_route=me.route is None and blueprint_of(me.kind).must_patrol(me.state),
        parameters=dict(me.mind.machine.params),
    )


def swap_kind(enemy: Enemy, kind: Any) -> None:
    """It keeps its place, health, target and route, and its state if the new brain has it.

    Raises ``AggroError``, with nothing changed, if this enemy can't become one of that kind.
    """
    me, blueprint = agent_of(enemy), blueprint_of(kind)
    was, old_stats = kind_facts(me), blueprint_of(me.kind).stats
    if type(blueprint.new_navigator(enemy.level)) is not type(me.navigator):
        raise AggroError("It now has another sort of body, which only a new enemy can be given.")
    refit(me, blueprint, me.state, was)
    depth = memories.depth_of_edit(blueprint.machine, brain_facts(me))
    if depth is not None:
        machine, memory = _nested(me, depth)
        run_hooks(me, lambda: machine.exit(me, memory))
    saved = brain_facts(me)
    if me.vitals is not None and me.vitals.stats is old_stats:
        me.vitals.stats = None  # type: ignore[assignment]
    take_kind(me, blueprint, saved, was)
    restart_edited(me, saved, was)


def brain_facts(me: Agent) -> Facts:
    return memories.facts_of(me.mind.machine, me.mind.memory, me)


def _nested(me: Agent, depth: int) -> tuple[Machine, MachineMemory]:
    machine, memory = me.mind.machine, me.mind.memory
    for _ in range(depth):
        machine, memory = machine.stages[memory.index].node, memory.child
    return machine, memory


def refit(me: Agent, blueprint: Blueprint, state: str, was: Saved) -> None:
    """Give its body the kind's settings. This is the step that can fail, so it comes first."""
    if me.route is None and blueprint.must_patrol(state) and not was.get("needs_route", True):
        raise AggroError("It has no route to Patrol. Let its brain patrol only when it has_route.")
    model = blueprint.new_navigator(me.crowd.level)
    me.navigator.refit(model, blueprint.is_fixed)
    me.has_own_size = model.body.half_w > 0.0


def take_kind(me: Agent, blueprint: Blueprint, saved: Saved, was: Saved) -> None:
    """Apply the kind and load the memory. Vitals with no stats go, unless the kind has some."""
    blueprint.apply(me)
    if me.vitals is not None and me.vitals.stats is None:
        me.vitals = None
    me.mind.carry_params(was.get("parameters", blueprint.machine.params))
    me.mind.memory = memories.load(blueprint.machine, saved, me)


def restart_edited(me: Agent, saved: Saved, was: Saved) -> None:
    """Restart an edited behavior. All that the enemy refers to must be loaded by now."""
    if me.kind.hearing and not was.get("hears", True):
        me.perception.next_noise = me.crowd.noise_count()  # It must not hear earlier noises.
    depth = memories.depth_of_edit(me.mind.machine, saved)
    if depth is not None and me.alive:
        run_hooks(me, lambda: _start_again(me, saved, depth))


def _start_again(me: Agent, saved: Saved, depth: int) -> None:
    me.release(keeps_shield=False)
    if me.vitals is not None:
        me.vitals.floor = 0.0  # A phase sets its gate again as it is entered.
    machine, memory = _nested(me, depth)
    for _ in range(depth):
        saved = saved["states"][saved["state"]]
    if memories.place_of_state(machine, saved["state"]) is None:
        machine.enter(me, memory)
        me.emit(StateChanged(me.actor, str(saved["state"]), machine.stages[memory.index].name))
    else:
        machine.stages[memory.index].node.enter(me, memory.child)
        memory.running = True
