"""``Hop``: getting about only by jumps, as a slime or a frog does."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import BrainError
from aggro.base.status import RUNNING
from aggro.behaviors.chase import Chase
from aggro.behaviors.roam import Roam
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable, Trait, as_runnable, never_ends
from aggro.brain.composite import Composite, CompositeMemory
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.brain.script import lower

NO_JUMP = "Hop needs legs that can jump and steer. Give the Legs a jump and an air_control above 0."
HOPPER_ROAM, _CHASE = Roam(stand=1.0), Chase()


@dataclass(frozen=True)
class Hop(BuiltIn):
    """Move only by jumps: after a target if it has one in mind, and otherwise here and there.

    It is for a ``Walker``. As that kind's ``wander``, it is how the kind moves in every state. A
    hop is as high as its legs jump, and as long as its speed takes it in that time.
    """

    behavior: Runnable | None = None
    """Something else to do by hops, such as ``Patrol()``."""
    _: KW_ONLY
    rest: float = 0.4
    """Seconds that it sits between hops."""

    _TRAITS = Trait.SIDE_VIEW

    def __post_init__(self) -> None:
        checks.fields(self, behavior=checks.optional(as_runnable), rest=checks.not_negative)

    def _parts(self) -> tuple[Any, ...]:
        return (HOPPER_ROAM, _CHASE) if self.behavior is None else (self.behavior,)

    def _lower(self, scope: Scope) -> Node:
        return HopNode([lower(part, scope) for part in self._parts()])

    def _never_ends(self) -> bool:
        return never_ends(self.behavior)


class HopNode(Composite):
    definition: Hop

    def enter(self, me: Agent, memory: Any) -> None:
        floors = me.navigator.on_floors()
        if floors is None:
            raise BrainError("Hop is for a Walker, which is seen from the side.")
        if not (floors.follower.mover.stride.jump and floors.follower.mover.stride.air):
            raise BrainError(NO_JUMP)
        Composite.enter(self, me, memory)

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        me.navigator.on_floors().follower.hop_rest = self.definition.rest
        if len(self.nodes) == 1:
            return self.run(me, memory, 0, dt)
        index = int(me.perception.remembers)
        self.drop(me, memory, 1 - index)
        self.run(me, memory, index, dt)
        return RUNNING

    def exit(self, me: Agent, memory: Any) -> None:
        if (floors := me.navigator.on_floors()) is not None:
            floors.follower.hop_rest = -1.0
        Composite.exit(self, me, memory)

    def in_words(self, me: Agent, memory: Any) -> str:
        return "it moves only by jumps"
