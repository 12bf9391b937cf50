"""``Contact`` and ``Shielded``: an enemy that hurts to touch, and one that can't be hurt."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.flags import TOUCHING
from aggro.base.status import INSTANT, RUNNING
from aggro.behaviors.settings import as_name
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable, Trait, as_runnable
from aggro.brain.composite import Composite
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.brain.script import lower
from aggro.brain.words import duration
from aggro.perception.perception import Candidate


@dataclass(frozen=True)
class Contact(BuiltIn):
    """Hit each target once each time that their bodies touch, and lose ``recoil`` health too.

    It never finishes, so run it beside other behaviors with ``Parallel``. Like any attack, it
    does nothing during a stun.
    """

    damage: float = 1.0
    """The strength of each hit."""
    _: KW_ONLY
    every: float | None = None
    """Seconds between hits, for as long as they touch. If not given, it hits once a touch."""
    recoil: float = 0.0
    knockback: float = 0.0
    """How far the victim is thrown, in the level's units."""
    name: str = ""
    """What its ``Hit`` calls it."""

    _TRAITS = Trait.ATTACKS | Trait.STAYS | Trait.ENDLESS

    def __post_init__(self) -> None:
        amount = checks.not_negative
        checks.fields(self, damage=amount, recoil=amount, knockback=amount)
        checks.fields(self, every=checks.optional(checks.positive), name=as_name)

    def _lower(self, scope: Scope) -> Node:
        return ContactNode()


class ContactNode(Node):
    """The targets that it touches are kept in the parameters, as a touch can outlast a state.

    Each is a pair of the target's number and the time of the last hit on it.
    """

    definition: Contact

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        body, every = me.body, self._every(me)
        before = dict((me.mind.params or {}).get(TOUCHING, ()))
        # A target that steps out and in again is hit no sooner than one that stays.
        now = {number: time for number, time in before.items() if me.clock < time + (every or 0.0)}
        for index, target in enumerate(me.crowd.targets):
            if body.gap(target) == 0.0 and me.perception.wants(me, target):
                # aggro's own actors have ids. The game's are known by their place in its list.
                number = target.thing.id if target.lasting else -1 - index
                now[number] = self._touch(me, target, before.get(number), dt)
        if now or before:
            me.mind.params = {**(me.mind.params or {}), TOUCHING: tuple(now.items())}
        return RUNNING

    def _every(self, me: Agent) -> float | None:
        """By turns nobody bounces off, so one touch would be the only hit."""
        return self.definition.every or (1.0 if me.body.takes_turns() else None)

    def coast(self, me: Agent, memory: Any) -> float:
        if (me.mind.params or {}).get(TOUCHING):
            return 0.0
        gaps = [me.body.gap(target) for target in me.crowd.targets]
        return min(gaps, default=checks.LARGEST)

    def _touch(self, me: Agent, target: Candidate, last: float | None, dt: float) -> float:
        """Hit the target if a hit is due. Returns the time of the latest one."""
        contact, every = self.definition, self._every(me)
        if last is None:
            last = me.clock
        elif every is not None and me.clock >= last + every - INSTANT:
            last = max(last + every, me.clock - dt)
        else:
            return last
        if me.alive:
            me.strike(target.thing, target, contact.damage, contact.knockback, 0.0, contact.name)
            if contact.recoil:
                me.suffer(contact.recoil, target.thing, None, 0.0, "contact")
        return last

    def attack_status(self, me: Agent, memory: Any) -> tuple[str, str]:
        every = self._every(me)
        when = "each time that" if every is None else f"every {duration(every)} while"
        return "contact", f"it hurts its target {when} they touch"


@dataclass(frozen=True)
class Shielded(BuiltIn):
    """Run a behavior, and be invulnerable for as long as it runs."""

    behavior: Runnable
    """What it runs."""

    def __post_init__(self) -> None:
        checks.fields(self, behavior=as_runnable)

    def _lower(self, scope: Scope) -> Node:
        return ShieldedNode([lower(self.behavior, scope)])


class ShieldedNode(Composite):
    """Its memory's ``count`` is 1 if it was the one that raised the shield."""

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        if me.vitals is not None and not me.vitals.shielded:
            me.vitals.shielded, memory.count = True, 1

    def exit(self, me: Agent, memory: Any) -> None:
        if me.vitals is not None and memory.count:
            me.vitals.shielded = False
        Composite.exit(self, me, memory)

    def in_words(self, me: Agent, memory: Any) -> str:
        return "it can't be hurt"
