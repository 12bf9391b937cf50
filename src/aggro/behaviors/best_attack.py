"""``BestAttack``: choosing among several attacks, by range and by which is ready."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.errors import BrainError
from aggro.behaviors.attacks import Attack, Melee, Ranged
from aggro.behaviors.composites import Combination
from aggro.brain.agent import Agent
from aggro.brain.composite import Composite, CompositeMemory
from aggro.brain.conditions import Scope
from aggro.brain.node import Node


class BestAttack(Combination):
    """Make one attack: of those that are ready and in reach, the one with the shortest reach.

    While none is, it closes in for the shortest of all. Each has its own cooldown. This is what
    ``Guard(attack=[...])`` runs.
    """

    def __init__(self, *behaviors: Attack) -> None:
        for attack in behaviors:
            checks.instance_of(Melee, Ranged)("Each part of BestAttack", attack)
        super().__init__(*with_distinct_names("BestAttack", behaviors))

    def _lower(self, scope: Scope) -> Node:
        return BestAttackNode(self._nodes(scope))


def with_distinct_names(owner: str, attacks: tuple[Any, ...]) -> tuple[Any, ...]:
    names = [attack.name for attack in attacks if attack.name]
    for name in names:
        if names.count(name) > 1:
            raise BrainError(f"{owner} has two attacks named {name!r}. Give each its own name.")
    return attacks


class BestAttackNode(Composite):
    __slots__ = ("by_reach",)

    def __init__(self, nodes: list[Any]) -> None:
        super().__init__(nodes)
        self.by_reach = sorted(enumerate(nodes), key=lambda pair: pair[1].weapon.reach)
        self.resumes = True

    def is_available(self, me: Agent, memory: Any) -> bool:
        return any(self.can_run(me, memory, index) for index, _ in self.by_reach)

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        swings = memory.children
        if swings[memory.index].blow == 0:
            ready = (index for index, node in self.by_reach if node.is_ready(me, swings[index]))
            best = next(ready, self.by_reach[0][0])
            if best != memory.index:
                self.drop(me, memory, memory.index)
                memory.index = best
        return self.run(me, memory, memory.index, dt)

    def in_words(self, me: Agent, memory: Any) -> str:
        others = [part for at, part in enumerate(self.parts(memory)) if at != memory.index]
        statuses = [(node.name(swing), node.attack_status(me, swing)) for node, swing in others]
        return "; ".join(f"not {name}: {status[1]}" for name, status in statuses if status)
