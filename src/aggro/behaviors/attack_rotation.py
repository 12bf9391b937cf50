"""``Attacks``: a boss's attacks, taken by turns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.status import INSTANT, MOST_HANDOVERS, RUNNING
from aggro.behaviors.fire import Fire, fires_for_ever
from aggro.behaviors.settings import scaling
from aggro.behaviors.summon import Summon
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable, Trait, as_runnable
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory
from aggro.brain.script import lower
from aggro.brain.words import duration
from aggro.combat.patterns.pattern import Pattern
from aggro.combat.settings import list_of


@dataclass(frozen=True)
class Attacks(BuiltIn):
    """Rest, make one of these attacks, and so on for good. Each is a pattern or a behavior.

    It passes over one that can't be made, and keeps its place when it is interrupted.
    """

    attacks: Sequence[Pattern | Runnable]
    """The patterns and behaviors to pick from."""
    _: KW_ONLY
    rest: float = 1.0
    """Seconds before each attack, divided by the brain's ``pace`` parameter if it has one."""
    order: Literal["in_turn", "random", "never_twice"] = "in_turn"
    """How the next is picked. "never_twice" is at random, but not the same twice running."""
    weights: Sequence[float] | None = None
    """How likely each is, in a random order."""

    _TRAITS = Trait.STAYS

    def __post_init__(self) -> None:
        if not isinstance(self.attacks, Iterable):
            object.__setattr__(self, "attacks", [self.attacks])
        checks.fields(self, attacks=list_of(as_attack), rest=checks.not_negative)
        checks.fields(self, order=checks.one_of("in_turn", "random", "never_twice"))
        checks.fields(self, weights=checks.optional(list_of(checks.positive)))
        count = len(self.attacks)
        if self.weights is not None and (len(self.weights) != count or self.order == "in_turn"):
            raise AggroError(
                f"Attacks has weights={show(self.weights)}. Give one for each of its {count} "
                'attacks, and order="random" or "never_twice".'
            )
        if self.order == "never_twice" and count == 1:
            raise AggroError('Attacks with order="never_twice" needs at least two attacks.')
        for number, attack in enumerate(self.attacks, 1):
            if count > 1 and fires_for_ever(attack):
                raise AggroError(
                    f"Attack {number} never ends, so no other would follow it. Give its pattern "
                    "an end, or combine them with Together."
                )
        if not self.rest and all(map(_is_instant, self.attacks)):
            raise AggroError("Attacks repeats for ever with no wait. Give rest= some seconds.")

    def _lower(self, scope: Scope) -> Node:
        attacks = self._parts()
        weights = tuple(self.weights or [1.0] * len(attacks))
        return AttacksNode([lower(a, scope) for a in attacks], self.rest, self.order, weights)

    def _parts(self) -> tuple[Any, ...]:
        return tuple(self.attacks)


def as_attack(name: str, value: Any) -> Any:
    return Fire(value) if isinstance(value, Pattern) else as_runnable(name, value)


def _is_instant(attack: Any) -> bool:
    if isinstance(attack, Fire):
        return attack.warning + attack.pattern.seconds == 0.0
    return isinstance(attack, Summon)


class AttacksMemory(Memory):
    """All of it is kept, so that a boss that is always diving still gets round to attacking."""

    __slots__ = ("attacking", "children", "index", "rested")

    def __init__(self, nodes: list[Node]) -> None:
        self.children = [node.new_memory() for node in nodes]
        self.index = -1  # The attack that is under way, or was last.
        self.attacking = False
        self.rested = 0.0


class AttacksNode(Node):
    def __init__(
        self, nodes: list[Node], rest: float, order: str, weights: tuple[float, ...]
    ) -> None:
        super().__init__()
        self.nodes, self.rest, self.order, self.weights = nodes, rest, order, weights

    def inner(self) -> list[Node]:
        return self.nodes

    def running(self, memory: AttacksMemory) -> list[tuple[Node, Any]]:
        return [self.parts(memory)[memory.index]] if memory.attacking else []

    def new_memory(self) -> AttacksMemory:
        return AttacksMemory(self.nodes)

    def update(self, me: Agent, memory: AttacksMemory, dt: float) -> int:
        for _ in range(MOST_HANDOVERS):
            if me.dead or me.removed:
                break
            if not memory.attacking:
                pace = scaling(me, "pace")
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

    def _begin(self, me: Agent, memory: AttacksMemory) -> bool:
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

    def exit(self, me: Agent, memory: AttacksMemory) -> None:
        if memory.attacking:
            memory.attacking = False
            self.nodes[memory.index].exit(me, memory.children[memory.index])

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.attacking:
            return f"{memory.index + 1} of {len(self.nodes)}"
        pace, left = (me.mind.params or {}).get("pace", 1.0), self.rest - memory.rested
        if left > INSTANT and pace > 0.0:
            return f"resting for {duration(left / pace)} more"
        return "rested, and waiting for an attack that it can make"

    def attack_status(self, me: Agent, memory: Any) -> tuple[str, str] | None:
        return None if memory.attacking else ("resting", f"it is {self.in_words(me, memory)}")


declare_memory(
    AttacksMemory,
    "attacks",
    {"index": "index", "attacking": "attacking", "rested": "rested"},
    kept=("index", "rested"),
)
