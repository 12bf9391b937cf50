"""Giving a living enemy a new form of its kind, with as little lost as the change allows.

A hot reload and the load of a save are the same thing: an enemy's facts meet a kind that may have
been edited since they were read.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aggro.base.errors import AggroError
from aggro.base.events import StateChanged
from aggro.base.numeric import INFINITY
from aggro.bodies.body import Body
from aggro.brain import memories
from aggro.brain.flags import LEASHED, SUSPICIOUS
from aggro.brain.machine import Machine, MachineMemory
from aggro.brain.memories import Saved
from aggro.brain.script import release
from aggro.combat.vitals import Vitals
from aggro.enemy.enemy import Enemy
from aggro.perception.meter import Meter
from aggro.state.declaration import Facts

if TYPE_CHECKING:
    from aggro.enemy.enemy_type import EnemyType


def outline_of(enemy: Enemy) -> Facts:
    """What must be known of the kind that it has now, to fit it to another later."""
    kind = enemy.kind
    return Facts(
        hears=bool(kind.hearing),
        needs_route=enemy._route is None and kind._must_patrol(enemy.state),
        parameters=dict(kind._machine.params),
    )


def swap_kind(enemy: Enemy, kind: EnemyType) -> None:
    """It keeps its place, health, target and route, and its state if the new brain has it.

    Raises ``AggroError``, with nothing changed, if this enemy can't become one of that kind.
    """
    was, model = outline_of(enemy), kind._make_body(enemy.level, enemy._crowd)
    check_route(enemy, kind, enemy.state, was)
    if type(model) is not type(enemy._body):
        raise AggroError("It now has another sort of body, which only a new enemy can be given.")
    refit(enemy, kind, model)
    enemy._busy = True  # So that a hook can't make it think while it has half of each brain.
    try:
        _exit_edited(enemy, kind._machine)
        saved = memories.facts_of(enemy._machine, enemy._mind, enemy)
        if enemy._vitals is not None and enemy._vitals.stats is enemy.kind._stats:
            enemy._vitals.stats = None  # type: ignore[assignment]
        enemy._kind, enemy._machine = kind, kind._machine
        take_settings(enemy, was)
        enemy._mind = memories.load(kind._machine, saved, enemy)
    finally:
        enemy._busy = False
    take_up(enemy, saved, was)


def _exit_edited(enemy: Enemy, machine: Machine) -> None:
    depth = memories.depth_of_edit(machine, memories.facts_of(enemy._machine, enemy._mind, enemy))
    if depth is not None:
        edited, mind = _nested(enemy, depth)
        edited.exit(enemy, mind)


def _nested(enemy: Enemy, depth: int) -> tuple[Machine, MachineMemory]:
    machine: Any = enemy._machine
    mind = enemy._mind
    for _ in range(depth):
        machine, mind = machine.stages[mind.index].node, mind.child
    return machine, mind


def check_route(enemy: Enemy, kind: EnemyType, state: str, was: Saved) -> None:
    if enemy._route is None and kind._must_patrol(state) and not was.get("needs_route", True):
        raise AggroError("It has no route to Patrol. Let its brain patrol only when it has_route.")


def refit(enemy: Enemy, kind: EnemyType, model: Body) -> None:
    """Give its body the settings of ``model``, a new body of the kind."""
    enemy._body.refit(model, kind.speed == 0 and not kind.chase_speed)
    enemy._own_size = model.half_w > 0.0


def take_settings(enemy: Enemy, was: Saved) -> None:
    """Make its numbers, senses, stats and parameters those of the kind that it now has."""
    kind = enemy.kind
    enemy._speed, enemy._chase_speed = kind._speeds
    enemy._team, enemy._tag, enemy._max_dt = kind.team, kind.tag, kind.max_dt
    enemy._leash = INFINITY if kind.leash is None else kind.leash
    if kind.leash is None:
        enemy._flags &= ~LEASHED
    enemy._eyes.sight = kind._sight
    if enemy._wits is not None and not isinstance(kind.reaction, Meter):
        enemy._wits.level = 0.0
        enemy._flags &= ~SUSPICIOUS
    _take_stats(enemy)
    _carry_params(enemy, was.get("parameters", kind._machine.params), kind._machine.params)


def _take_stats(enemy: Enemy) -> None:
    """Vitals with no stats had those of the old kind. Any others follow the game's own count."""
    stats, vitals = enemy.kind._stats, enemy._vitals
    if stats is None:
        enemy._vitals = None if vitals is None or vitals.stats is None else vitals
    elif vitals is None:
        enemy._vitals = Vitals(stats)
    else:
        vitals.stats, vitals.health = stats, min(vitals.health, stats.health)


def _carry_params(enemy: Enemy, old: dict[str, Any], new: dict[str, Any]) -> None:
    """A parameter keeps the value that it has now, unless its first value was edited."""
    kept = {
        name: value
        for name, value in (enemy._params or {}).items()
        if repr(old.get(name, ...)) == repr(new.get(name, ...))
    }
    enemy._params = {**new, **kept} or None
    if enemy._triggers:
        enemy._triggers = [name for name in enemy._triggers if name in kept] or None


def take_up(enemy: Enemy, saved: Saved, was: Saved) -> None:
    """Start whatever the edit calls for. All that the enemy refers to must be whole by now."""
    kind, noises = enemy.kind, enemy._crowd.noises
    if kind.hearing or isinstance(kind.reaction, Meter):
        wits = enemy._use_wits()
        if kind.hearing and not was.get("hears", True) and noises is not None:
            wits.cursor = noises.count  # What it was deaf to stays unheard.
    depth = memories.depth_of_edit(enemy._machine, saved)
    if depth is not None and enemy.alive:
        enemy._busy = True
        try:
            _start_again(enemy, saved, depth)
        finally:
            enemy._busy = False
    if not enemy.alive and enemy._mind.running:  # A hook has just ended it.
        enemy._shut_down()


def _start_again(enemy: Enemy, saved: Saved, depth: int) -> None:
    release(enemy, keeps_shield=False)
    if enemy._vitals is not None:
        enemy._vitals.floor = 0.0  # A phase sets its gate again as it is entered.
    machine, mind = _nested(enemy, depth)
    for _ in range(depth):
        saved = saved["states"][saved["state"]]
    if memories.place_of_state(machine, saved["state"]) is None:
        machine.enter(enemy, mind)
        enemy._emit(StateChanged(enemy, str(saved["state"]), machine.stages[mind.index].name))
    else:
        machine.stages[mind.index].node.enter(enemy, mind.child)
        mind.running = True
