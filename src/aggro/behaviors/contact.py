"""``Contact`` and ``Shielded``: an enemy that hurts to touch, and one that can't be hurt."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.flags import TOUCHING
from aggro.base.status import RUNNING
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable, Trait, as_runnable
from aggro.brain.composite import Composite
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.brain.script import lower


@dataclass(frozen=True)
class Contact(BuiltIn):
    """Hit each target once each time that their bodies touch, and lose ``recoil`` health too.

    It never finishes, so run it beside other behaviors with ``Parallel``. Like any attack, it
    does nothing during a stun.
    """

    damage: float = 1.0
    """The strength of each hit."""
    _: KW_ONLY
    recoil: float = 0.0
    knockback: float = 0.0
    """How far the victim is thrown, in the level's units."""

    _TRAITS = Trait.ATTACKS | Trait.STAYS

    def __post_init__(self) -> None:
        amount = checks.not_negative
        checks.fields(self, damage=amount, recoil=amount, knockback=amount)

    def _lower(self, scope: Scope) -> Node:
        return ContactNode()


class ContactNode(Node):
    """The targets that it touches are kept in the parameters, as a touch can outlast a state."""

    definition: Contact

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        contact = self.definition
        body, before, now = me.body, (me.mind.params or {}).get(TOUCHING, ()), []
        for index, target in enumerate(me.crowd.targets):
            if body.gap(target) == 0.0 and me.perception.wants(body, target):
                # aggro's own actors have ids. The game's are known by their place in its list.
                now.append(target.thing.id if target.lasting else -1 - index)
                if now[-1] not in before and me.alive:
                    me.strike(target.thing, target, contact.damage, contact.knockback, 0.0)
                    if contact.recoil:
                        me.suffer(contact.recoil, target.thing, None, 0.0, "contact")
        if now or before:
            me.mind.params = {**(me.mind.params or {}), TOUCHING: tuple(now)}
        return RUNNING

    def attack_status(self, me: Agent, memory: Any) -> tuple[str, str]:
        return "contact", "it hurts its target each time that they touch"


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
