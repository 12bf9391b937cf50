"""Giving a living enemy a new kind, with as little lost as the change allows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aggro.behaviors.attacks import Attack
from aggro.behaviors.barrage_nodes import Brood
from aggro.behaviors.duty import Patrol
from aggro.brain.behavior import Behavior, BuiltIn, OwnMemory
from aggro.brain.brain import Brain, as_brain
from aggro.brain.conditions import names_in
from aggro.brain.enemy import Enemy
from aggro.brain.enemy_type import EnemyType, _parts_of
from aggro.brain.flags import LEASHED, SUSPICIOUS
from aggro.brain.machine import Machine, MachineMemory
from aggro.combat.vitals import Vitals
from aggro.core.events import StateChanged
from aggro.errors import AggroError
from aggro.geometry.numeric import INFINITY
from aggro.kinds.boss import Boss
from aggro.kinds.walker import Walker
from aggro.level.layers import EDGE
from aggro.motion.footing import set_down
from aggro.senses.meter import Meter

_FOOTING = ("legs", "size", "blocked_by", "max_drop", "must_return")


def swap_kind(enemy: Enemy, kind: EnemyType) -> None:
    """It keeps its place, health, target and route, and its state if the new brain has it.

    Raises ``AggroError``, with nothing changed, if this enemy can't become one of that kind.
    """
    old = enemy.kind
    if enemy._itinerary is None and _must_patrol(kind, enemy.state) and kind.brain != old.brain:
        raise AggroError("It has no route to Patrol. Let it patrol only when it has_route.")
    _refit(enemy, old, kind)
    handover = _Handover(enemy)
    enemy._busy = True  # So that a hook can't make it think while it has half of each brain.
    try:
        brains = as_brain("brain", old.brain), as_brain("brain", kind.brain)
        enemy._mind = handover.carry(brains, (enemy._machine, kind._machine), enemy._mind, True)
        enemy._kind, enemy._machine = kind, kind._machine
        _retune(enemy, kind)
        _reequip(enemy, old, kind)
        _carry_params(enemy, old._machine.params, kind._machine.params)
        for start in handover.starts:
            start()
    finally:
        enemy._busy = False
    if not enemy.alive:
        enemy._shut_down()


def take_settings(enemy: Enemy) -> None:
    """Make a loaded enemy's body and numbers those of its kind, which may be newer than it."""
    kind, speeds = enemy.kind, (enemy._speed, enemy._chase_speed)
    _refit(enemy, kind, kind)
    _retune(enemy, kind)
    _reequip(enemy, kind, kind)
    if isinstance(kind, Boss):  # Its phase sets these from its pace, on every step.
        enemy._speed, enemy._chase_speed = speeds


def _must_patrol(kind: EnemyType, state: str) -> bool:
    """Whether it patrols in this state, or in any with no condition that asks if it can."""
    here = [each.behavior for each in as_brain("brain", kind.brain).states if each.name == state]
    if here and isinstance(here[0], Patrol):
        return True
    conditions, patrols = [], False
    for part in _parts_of(kind.brain):
        patrols |= isinstance(part, Patrol)
        ways = [way for name in ("to", "start", "any_state") for way in getattr(part, name, ())]
        conditions += [when for _, when in ways] + [getattr(part, "condition", "")]
    return patrols and not any("has_route" in names_in(each) for each in conditions)


def _refit(enemy: Enemy, old: EnemyType, kind: EnemyType) -> None:
    body, model = enemy._body, kind._make_body(enemy.level, enemy._commons)
    if type(model) is not type(body):
        raise AggroError("It now has another sort of body, which only a new enemy can be given.")
    is_sized = model.half_w > 0.0
    shape = model if is_sized else body
    size = (shape.half_w, shape.half_h, shape.rounding)
    mask = model.mask if body.mask & EDGE else model.mask & ~EDGE
    if body.mask == 0 and kind.speed == 0 and not kind.chase_speed:
        mask = 0  # It is still a turret on a wall.
    if isinstance(kind, Walker):
        is_changed = any(getattr(old, name) != getattr(kind, name) for name in _FOOTING)
        _refit_legs(body, kind, size if is_changed else None)
    elif (mask, size) != (body.mask, (body.half_w, body.half_h, body.rounding)):
        body.mask = mask
        body.resize(*size)
        body.settle()
        body.stop()
    body.gait, body.mask, enemy._own_size = model.gait, mask, is_sized


def _refit_legs(body: Any, kind: Walker, size: tuple[float, float, float] | None) -> None:
    if size is not None:
        follower, was = body._graphs.follower(kind, size[0], size[1]), body.mover
        set_down(follower.mover, body.x, body.y)  # It raises if the new body fits nowhere.
        body.resize(*size)
        body.follower, body.mover = follower, follower.mover
        body.settle()
        if was.surface is None and body.mover.surface is None:  # It flies on.
            body.mover.launch(was.speed)
            body.mover.steer(was.then, was.pace)
    body._kind, body._separates = kind, kind.separation


def _retune(enemy: Enemy, kind: EnemyType) -> None:
    usual = kind.legs.run if isinstance(kind, Walker) else -1.0
    enemy._speed = usual if kind.speed is None else kind.speed
    enemy._chase_speed = enemy._speed if kind.chase_speed is None else kind.chase_speed
    enemy._team, enemy._tag, enemy._max_dt = kind.team, kind.tag, kind.max_dt
    enemy._leash = INFINITY if kind.leash is None else kind.leash
    if kind.leash is None:
        enemy._flags &= ~LEASHED


def _reequip(enemy: Enemy, old: EnemyType, kind: EnemyType) -> None:
    """Its senses and its stats."""
    enemy._eyes.sight = kind._sight
    if kind.hearing or isinstance(kind.reaction, Meter):
        noises = enemy._commons.noises
        wits = enemy._use_wits()
        if not old.hearing and noises is not None:
            wits.cursor = noises.count  # What it was deaf to stays unheard.
    if enemy._wits is not None and not isinstance(kind.reaction, Meter):
        enemy._wits.level = 0.0
        enemy._flags &= ~SUSPICIOUS
    vitals = enemy._vitals
    if kind._stats is None:
        enemy._vitals = vitals if old._stats is None else None  # Those are the game's own count.
    elif vitals is None:
        enemy._vitals = Vitals(kind._stats)
    else:
        vitals.stats, vitals.health = kind._stats, min(vitals.health, kind._stats.health)


def _carry_params(enemy: Enemy, old: dict[str, Any], new: dict[str, Any]) -> None:
    """A parameter keeps the value that it has now, unless its first value was edited."""
    kept = {
        name: value
        for name, value in (enemy._params or {}).items()
        if repr(old.get(name, ...)) == repr(new.get(name, ...))
    }
    enemy._params = {**new, **kept} or None
    enemy._triggers = [name for name in enemy._triggers or () if name in kept] or None


class _Handover:
    """Moves memories from one brain to another, matching states by name."""

    def __init__(self, enemy: Enemy) -> None:
        self._enemy = enemy
        self.starts: list[Callable[[], None]] = []
        """What must be entered, once the enemy has all of its new kind."""

    def carry(
        self, brains: tuple[Brain, Brain], machines: tuple[Machine, Machine], mind: MachineMemory,
        is_active: bool,
    ) -> MachineMemory:  # fmt: skip
        (old, new), machine = brains, machines[1]
        places = {state.name: index for index, state in enumerate(new.states)}
        fresh, goes_on = machine.new_memory(), False
        for index, (state, memory) in enumerate(zip(old.states, mind.children, strict=True)):
            place = places.get(state.name)
            if memory is None or place is None:
                continue
            is_current = is_active and index == mind.index
            was, now = state.behavior, new.states[place].behavior
            is_kept = was == now or (isinstance(was, Brain) and isinstance(now, Brain))
            if was != now and isinstance(was, Brain) and isinstance(now, Brain):
                inner: Any = (machines[0].stages[index].node, machine.stages[place].node)
                memory = self.carry((was, now), inner, memory, is_current and mind.running)
            if is_kept or _shares_memory(was, now):
                fresh.children[place] = memory
            elif broods := _broods_in(memory):
                fresh.children[place] = machine.stages[place].node.new_memory()
                for brood, heir in zip(broods, _broods_in(fresh.children[place]), strict=False):
                    heir.minions = brood.minions  # They still count toward its limit.
            goes_on |= is_current and is_kept
        if is_active:
            fresh.came_by = _same_way_in(old, new, mind.came_by)
            self._resume(machines, mind, fresh, places.get(old.states[mind.index].name), goes_on)
        return fresh

    def _resume(
        self, machines: tuple[Machine, Machine], mind: MachineMemory, fresh: MachineMemory,
        place: int | None, goes_on: bool,
    ) -> None:  # fmt: skip
        enemy, machine, name = self._enemy, machines[1], machines[0].stages[mind.index].name
        if not goes_on:
            machines[0].exit(enemy, mind)
        if place is None:

            def start_over() -> None:
                machine.enter(enemy, fresh)
                enemy._emit(StateChanged(enemy, name, machine.stages[fresh.index].name))

            self.starts.append(start_over)
            return
        node = machine.stages[place].node
        if fresh.children[place] is None:
            fresh.children[place] = node.new_memory()
        fresh.index, fresh.child, fresh.elapsed = place, fresh.children[place], mind.elapsed
        if goes_on:
            fresh.running, fresh.flags = mind.running, mind.flags
            return

        def restart() -> None:
            node.enter(enemy, fresh.child)
            fresh.running = True

        self.starts.append(restart)


def _broods_in(memory: Any) -> list[Brood]:
    if isinstance(memory, OwnMemory):
        return []
    inner = [brood for child in getattr(memory, "children", ()) for brood in _broods_in(child)]
    return [memory] if isinstance(memory, Brood) else inner


def _same_way_in(old: Brain, new: Brain, came_by: int) -> int:
    """The number that the transition which it came by has in the new brain, or -1."""
    if came_by >= 0:
        way, index = divmod(came_by, len(old.states))
        source, (to, _) = old.states[index].name, old._ways(old.states[index])[way]
        for index, state in enumerate(new.states):
            ways = [each for each, _ in new._ways(state)] if state.name == source else []
            if to in ways:
                way = way if ways[way : way + 1] == [to] else ways.index(to)
                return way * len(new.states) + index
    return -1


def _shares_memory(was: Any, now: Any) -> bool:
    """Whether what one kept, such as a cooldown, still holds for the other."""
    is_own = isinstance(was, Behavior) and not isinstance(was, BuiltIn)
    return type(was) is type(now) and (is_own or isinstance(was, Attack))
