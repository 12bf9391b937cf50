"""``Summon``: spawning minions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.events import Spawned
from aggro.base.status import DONE, FAILED
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.combat.settings import list_of, two_numbers
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy_type import EnemyType
from aggro.state.facts import items


@dataclass(frozen=True)
class Summon(BuiltIn):
    """Spawn a minion at each offset from its center, while fewer than ``max_alive`` live.

    Each is announced by ``Spawned``. A ``World`` runs them; with ``think``, the game does.
    """

    kind: EnemyType
    """The minions' kind."""
    offsets: Sequence[tuple[float, float]] = ((0.0, 0.0),)
    """Where each appears, from the summoner's center, in the level's units."""
    _: KW_ONLY
    max_alive: int = 8

    def __post_init__(self) -> None:
        checks.fields(self, kind=checks.instance_of(EnemyType), offsets=list_of(two_numbers))
        checks.fields(self, max_alive=checks.count)

    def _lower(self, scope: Scope) -> Node:
        return SummonNode()


class SummonMemory(Memory):
    __slots__ = ("minions",)

    def __init__(self) -> None:
        self.minions: list[Any] = []  # They are kept from one run to the next.


class SummonNode(Node):
    definition: Summon

    def new_memory(self) -> SummonMemory:
        return SummonMemory()

    def summoned(self, memory: SummonMemory) -> list[Any]:
        return memory.minions

    def is_available(self, me: Agent, memory: SummonMemory) -> bool:
        return sum(minion.alive for minion in memory.minions) < self.definition.max_alive

    def update(self, me: Agent, memory: SummonMemory, dt: float) -> int:
        body, summon = me.body, self.definition
        memory.minions = [minion for minion in memory.minions if minion.alive]
        offsets = summon.offsets[: summon.max_alive - len(memory.minions)]
        for dx, dy in offsets:
            at = me.axes.vec(body.x + dx, body.y + dy, body.z, body.spatial)
            minion = blueprint_of(summon.kind).spawn(me.crowd, at, None, None, me.random.bits())
            memory.minions.append(minion)
            me.emit(Spawned(minion, me.actor))
        return finish(me, DONE if offsets else FAILED, dt)

    def obstacle(self, me: Agent, memory: Any) -> str:
        full = f"all {self.definition.max_alive} minions are alive"
        return "it failed" if self.is_available(me, memory) else full


declare_memory(SummonMemory, "summon", {"minions": items("minions")}, kept=("minions",))
