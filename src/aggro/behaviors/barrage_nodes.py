"""The nodes that run the behaviors in ``barrage``."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.events import AttackStarted, Spawned, Telegraphed
from aggro.base.flags import ATTACKING, TOUCHING
from aggro.base.place import Place
from aggro.base.status import DONE, FAILED, INSTANT, MOST_HANDOVERS, RUNNING
from aggro.behaviors.composite_nodes import Composite
from aggro.brain.agent import Agent
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.combat.patterns.pattern import Aim, Pattern, run_on, shots_between
from aggro.combat.swing import Swing
from aggro.enemy.blueprint import blueprint_of
from aggro.state.facts import (
    Nested,
    blank,
    items,
    point,
)


def factor(me: Agent, name: str) -> float:
    """One of the parameters that scale a fight. It is 1 in a brain that doesn't declare it."""
    return checks.positive(name, (me.mind.params or {}).get(name, 1.0))


class Salvo(Memory):
    __slots__ = ("clock", "difficulty", "mark", "mark_velocity", "seed", "stuns", "swing", "wait")

    def __init__(self) -> None:
        self.swing = Swing()  # Held only so that the pose and the blow's number show an attack.
        self.clock = self.wait = self.difficulty = 0.0
        self.seed = self.stuns = 0
        self.mark: Place | None = None
        self.mark_velocity = (0.0, 0.0)


class Firing(Node):
    __slots__ = ("name", "pattern", "scaled", "warning")

    def __init__(self, pattern: Pattern, warning: float, name: str) -> None:
        super().__init__()
        self.pattern, self.warning, self.name = pattern, warning, name
        self.scaled: dict[float, Pattern] = {}

    def new_memory(self) -> Salvo:
        return Salvo()

    def enter(self, me: Agent, memory: Salvo) -> None:
        memory.difficulty, memory.seed = factor(me, "difficulty"), me.random.bits()
        memory.clock, memory.wait, memory.stuns = -1.0, self.warning, me.interruptions
        pattern = self._pattern(memory)
        memory.swing.blow, me.swing = 1, memory.swing
        me.flags |= ATTACKING
        me.emit(AttackStarted(me.actor, me.perception.thing, 1, self.warning))
        if self.warning:
            self._take_aim(me, memory)
            shots = shots_between(pattern, -1.0, 1.0, memory.seed, self._aim(me, memory))
            point = None if memory.mark is None else memory.mark.vec(me.axes)
            coming = tuple([shot._replace(late=0.0) for shot in shots])
            me.emit(Telegraphed(me.actor, self.name, self.warning, point, coming))

    def update(self, me: Agent, memory: Salvo, dt: float) -> int:
        if memory.stuns != me.interruptions:
            return finish(me, FAILED, dt)
        if dt < memory.wait - INSTANT:
            memory.wait -= dt
            return RUNNING
        dt, memory.wait = max(dt - memory.wait, 0.0), 0.0
        if not self.warning:
            self._take_aim(me, memory)
        pattern, since = self._pattern(memory), memory.clock
        memory.clock = run_on(since, dt)
        for shot in shots_between(pattern, since, memory.clock, memory.seed, self._aim(me, memory)):
            me.emit(shot)
        over = memory.clock - INSTANT - pattern.seconds
        return RUNNING if memory.clock < pattern.seconds else finish(me, DONE, max(over, 0.0))

    def exit(self, me: Agent, memory: Salvo) -> None:
        if me.swing is memory.swing:
            me.interrupt()

    def _pattern(self, memory: Salvo) -> Pattern:
        if memory.difficulty not in self.scaled:
            if len(self.scaled) > 8:
                self.scaled.clear()
            self.scaled[memory.difficulty] = self.pattern.scaled(memory.difficulty)
        return self.scaled[memory.difficulty]

    def _take_aim(self, me: Agent, memory: Salvo) -> None:
        seen, memory.mark = me.perception, None
        if seen.remembers:
            memory.mark = Place()
            memory.mark.copy_from(seen)
        memory.mark_velocity = (seen.velocity_x, seen.velocity_y) if seen.sees else (0.0, 0.0)

    def _aim(self, me: Agent, memory: Salvo) -> Aim:
        body = me.body
        facing = (body.facing_x, body.facing_y)
        return Aim(me.axes, body, facing, memory.mark, memory.mark_velocity, me.actor, me.team)


class Brood(Memory):
    __slots__ = ("minions",)

    def __init__(self) -> None:
        self.minions: list[Any] = []  # Kept.


class Summoning(Node):
    __slots__ = ("kind", "max_alive", "offsets")

    def __init__(self, kind: Any, offsets: tuple[tuple[float, float], ...], max_alive: int) -> None:
        super().__init__()
        self.kind, self.offsets, self.max_alive = kind, offsets, max_alive

    def new_memory(self) -> Brood:
        return Brood()

    def summoned(self, memory: Brood) -> list[Any]:
        return memory.minions

    def is_available(self, me: Agent, memory: Brood) -> bool:
        return sum(minion.alive for minion in memory.minions) < self.max_alive

    def update(self, me: Agent, memory: Brood, dt: float) -> int:
        body = me.body
        memory.minions = [minion for minion in memory.minions if minion.alive]
        offsets = self.offsets[: self.max_alive - len(memory.minions)]
        for dx, dy in offsets:
            at = me.axes.vec(body.x + dx, body.y + dy, body.z, body.spatial)
            minion = blueprint_of(self.kind).spawn(me.crowd, at, None, None, me.random.bits())
            memory.minions.append(minion)
            me.emit(Spawned(minion, me.actor))
        return finish(me, DONE if offsets else FAILED, dt)


class Touching(Node):
    """It keeps whom it is touching among the enemy's parameters, as a touch can outlast a state."""

    __slots__ = ("damage", "knockback", "recoil")

    def __init__(self, damage: float, recoil: float, knockback: float) -> None:
        super().__init__()
        self.damage, self.recoil, self.knockback = damage, recoil, knockback

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        body, before, now = me.body, (me.mind.params or {}).get(TOUCHING, ()), []
        for index, target in enumerate(me.crowd.targets):
            if body.gap(target) == 0.0 and me.perception.wants(body, target):
                # aggro's own actors have ids. The game's are known by their place in its list.
                now.append(target.thing.id if target.lasting else -1 - index)
                if now[-1] not in before and me.alive:
                    me.strike(target.thing, target, self.damage, self.knockback, 0.0)
                    if self.recoil:
                        me.suffer(self.recoil, target.thing, None, 0.0, "contact")
        if now or before:
            me.mind.params = {**(me.mind.params or {}), TOUCHING: tuple(now)}
        return RUNNING


class Shielding(Composite):
    """Its memory's ``count`` is 1 if it was the one that raised the shield."""

    __slots__ = ()

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        if me.vitals is not None and not me.vitals.shielded:
            me.vitals.shielded, memory.count = True, 1

    def exit(self, me: Agent, memory: Any) -> None:
        if me.vitals is not None and memory.count:
            me.vitals.shielded = False
        Composite.exit(self, me, memory)


class Rota(Memory):
    """All of it is kept, so that a boss that is always diving still gets round to attacking."""

    __slots__ = ("attacking", "children", "index", "rested")

    def __init__(self, nodes: list[Node]) -> None:
        self.children = [node.new_memory() for node in nodes]
        self.index = -1  # The attack that is under way, or was last.
        self.attacking = False
        self.rested = 0.0


class Rotating(Node):
    __slots__ = ("nodes", "order", "rest", "weights")

    def __init__(
        self, nodes: list[Node], rest: float, order: str, weights: tuple[float, ...]
    ) -> None:
        super().__init__()
        self.nodes, self.rest, self.order, self.weights = nodes, rest, order, weights

    def inner(self) -> list[Node]:
        return self.nodes

    def new_memory(self) -> Rota:
        return Rota(self.nodes)

    def update(self, me: Agent, memory: Rota, dt: float) -> int:
        for _ in range(MOST_HANDOVERS):
            if me.dead or me.removed:
                break
            if not memory.attacking:
                pace = factor(me, "pace")
                wait = max(self.rest - memory.rested, 0.0) / pace
                if dt < wait - INSTANT or not self._begin(me, memory):
                    memory.rested = min(memory.rested + dt * pace, self.rest)
                    break
                dt = max(dt - wait, 0.0)
            if self.nodes[memory.index].update(me, memory.children[memory.index], dt) == RUNNING:
                break
            dt = me.mind.spare
            self.exit(me, memory)
        return RUNNING

    def _begin(self, me: Agent, memory: Rota) -> bool:
        count = len(self.nodes)
        onward = [(memory.index + 1 + ahead) % count for ahead in range(count)]
        if self.order == "never_twice" and memory.index >= 0:
            onward.pop()
        ready = [at for at in onward if self.nodes[at].is_available(me, memory.children[at])]
        if not ready:
            return False
        chosen = 0
        if self.order != "in_turn":
            chosen = me.random.weighted([self.weights[at] for at in ready])
        self.nodes[ready[chosen]].enter(me, memory.children[ready[chosen]])
        memory.index, memory.attacking, memory.rested = ready[chosen], True, 0.0
        return True

    def exit(self, me: Agent, memory: Rota) -> None:
        if memory.attacking:
            memory.attacking = False
            self.nodes[memory.index].exit(me, memory.children[memory.index])


declare_memory(
    Salvo,
    "fire",
    {
        "clock": "clock",
        "warning": "wait",
        "difficulty": "difficulty",
        "seed": "seed",
        "stuns": "stuns",
        "aim": Nested("mark", blank(Place)),
        "aim_velocity": point("mark_velocity"),
        "swing": Nested("swing"),
    },
)
declare_memory(Brood, "summon", {"minions": items("minions")}, kept=("minions",))
declare_memory(
    Rota,
    "attacks",
    {"index": "index", "attacking": "attacking", "rested": "rested"},
    kept=("index", "rested"),
)
