"""``Fire``: firing a bullet pattern."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Any

from aggro.base import checks
from aggro.base.events import AttackStarted, Telegraphed
from aggro.base.flags import ATTACKING
from aggro.base.place import Place
from aggro.base.status import DONE, FAILED, INSTANT, RUNNING
from aggro.behaviors.settings import scaling
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait, never_ends
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.brain.words import duration
from aggro.combat.patterns.pattern import Aim, Pattern, a_pattern, run_on, shots_between
from aggro.combat.swing import Swing
from aggro.state.facts import Nested, blank, point


@dataclass(frozen=True)
class Fire(BuiltIn):
    """Fire a pattern once through. The brain's ``difficulty`` parameter, if any, scales it."""

    pattern: Pattern
    """What it fires."""
    _: KW_ONLY
    warning: float = 0.0
    """Seconds from a ``Telegraphed`` event to the start. The aim is fixed at the warning."""
    name: str = "fire"
    """What its ``Telegraphed`` event calls it."""

    _TRAITS = Trait.ATTACKS | Trait.STAYS

    def __post_init__(self) -> None:
        checks.fields(self, pattern=a_pattern, warning=checks.not_negative, name=checks.text)

    def _lower(self, scope: Scope) -> Node:
        # Scaling it now refuses a difficulty that is too great before the fight, not during it.
        self.pattern.scaled(scope.get("difficulty", 1.0))
        return FireNode()

    def _never_ends(self) -> bool:
        return self.pattern.seconds == inf


class FireMemory(Memory):
    __slots__ = ("clock", "difficulty", "mark", "mark_velocity", "seed", "stuns", "swing", "wait")

    def __init__(self) -> None:
        self.swing = Swing()  # Held only so that the pose and the blow's number show an attack.
        self.clock = self.wait = self.difficulty = 0.0
        self.seed = self.stuns = 0
        self.mark: Place | None = None
        self.mark_velocity = (0.0, 0.0)


class FireNode(Node):
    definition: Fire

    def __init__(self) -> None:
        super().__init__()
        self.scaled: dict[float, Pattern] = {}  # Its pattern, at each difficulty in use.

    def new_memory(self) -> FireMemory:
        return FireMemory()

    def enter(self, me: Agent, memory: FireMemory) -> None:
        fire = self.definition
        memory.difficulty, memory.seed = scaling(me, "difficulty"), me.random.bits()
        memory.clock, memory.wait, memory.stuns = -1.0, fire.warning, me.interruptions
        pattern = self._pattern(memory)
        memory.swing.blow, me.swing = 1, memory.swing
        me.flags |= ATTACKING
        me.emit(AttackStarted(me.actor, me.perception.thing, 1, fire.warning))
        if fire.warning:
            self._take_aim(me, memory)
            shots = shots_between(pattern, -1.0, 1.0, memory.seed, self._aim(me, memory))
            aim = None if memory.mark is None else memory.mark.vec(me.axes)
            coming = tuple([shot._replace(late=0.0) for shot in shots])
            me.emit(Telegraphed(me.actor, fire.name, fire.warning, aim, coming))

    def update(self, me: Agent, memory: FireMemory, dt: float) -> int:
        if memory.stuns != me.interruptions:
            return finish(me, FAILED, dt)
        if dt < memory.wait - INSTANT:
            memory.wait -= dt
            return RUNNING
        dt, memory.wait = max(dt - memory.wait, 0.0), 0.0
        if not self.definition.warning:
            self._take_aim(me, memory)
        pattern, since = self._pattern(memory), memory.clock
        memory.clock = run_on(since, dt)
        for shot in shots_between(pattern, since, memory.clock, memory.seed, self._aim(me, memory)):
            me.emit(shot)
        over = memory.clock - INSTANT - pattern.seconds
        return RUNNING if memory.clock < pattern.seconds else finish(me, DONE, max(over, 0.0))

    def exit(self, me: Agent, memory: FireMemory) -> None:
        if me.swing is memory.swing:
            me.interrupt()

    def _pattern(self, memory: FireMemory) -> Pattern:
        if memory.difficulty not in self.scaled:
            if len(self.scaled) > 8:
                self.scaled.clear()
            self.scaled[memory.difficulty] = self.definition.pattern.scaled(memory.difficulty)
        return self.scaled[memory.difficulty]

    def _take_aim(self, me: Agent, memory: FireMemory) -> None:
        seen, memory.mark = me.perception, None
        if seen.remembers:
            memory.mark = Place()
            memory.mark.copy_from(seen)
        memory.mark_velocity = (seen.velocity_x, seen.velocity_y) if seen.sees else (0.0, 0.0)

    def _aim(self, me: Agent, memory: FireMemory) -> Aim:
        body = me.body
        facing = (body.facing_x, body.facing_y)
        return Aim(me.axes, body, facing, memory.mark, memory.mark_velocity, me.actor, me.team)

    def in_words(self, me: Agent, memory: Any) -> str:
        return "" if self.definition.name == "fire" else self.definition.name

    def attack_status(self, me: Agent, memory: Any) -> tuple[str, str]:
        if memory.wait > 0.0:
            return "attacking", f"it has given warning, and fires in {duration(memory.wait)}"
        return "attacking", f"it has been firing for {duration(memory.clock)}"


def fires_for_ever(attack: Any) -> bool:
    return isinstance(attack, Fire) and never_ends(attack)


declare_memory(
    FireMemory,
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
