"""A boss's attacks: patterns, minions and its own body, and ways to take them by turns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.behaviors import barrage_nodes as nodes
from aggro.brain.behavior import BuiltIn, Runnable, as_runnable
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.brain.script import lower
from aggro.combat.patterns.pattern import Pattern
from aggro.combat.patterns.shapes import a_pattern
from aggro.combat.settings import list_of, two_numbers
from aggro.enemy.enemy_type import EnemyType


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

    def __post_init__(self) -> None:
        checks.fields(self, pattern=a_pattern, warning=checks.not_negative, name=checks.text)

    def _lower(self, scope: Scope) -> Node:
        # Scaling it now refuses a difficulty that is too great before the fight, not during it.
        self.pattern.scaled(scope.get("difficulty", 1.0))
        return nodes.Firing(self.pattern, self.warning, self.name)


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
        return nodes.Summoning(self.kind, tuple(self.offsets), self.max_alive)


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

    def __post_init__(self) -> None:
        amount = checks.not_negative
        checks.fields(self, damage=amount, recoil=amount, knockback=amount)

    def _lower(self, scope: Scope) -> Node:
        return nodes.Touching(self.damage, self.recoil, self.knockback)


@dataclass(frozen=True)
class Shielded(BuiltIn):
    """Run a behavior, and be invulnerable for as long as it runs."""

    behavior: Runnable
    """What it runs."""

    def __post_init__(self) -> None:
        checks.fields(self, behavior=as_runnable)

    def _lower(self, scope: Scope) -> Node:
        return nodes.Shielding([lower(self.behavior, scope)])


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
            if count > 1 and never_ends(attack):
                raise AggroError(
                    f"Attack {number} never ends, so no other would follow it. Give its pattern "
                    "an end, or combine them with Together."
                )
        if not self.rest and all(map(_is_instant, self.attacks)):
            raise AggroError("Attacks repeats for ever with no wait. Give rest= some seconds.")

    def _lower(self, scope: Scope) -> Node:
        attacks: Any = self.attacks
        weights = tuple(self.weights or [1.0] * len(attacks))
        return nodes.Rotating([lower(a, scope) for a in attacks], self.rest, self.order, weights)


def as_attack(name: str, value: Any) -> Any:
    return Fire(value) if isinstance(value, Pattern) else as_runnable(name, value)


def never_ends(attack: Any) -> bool:
    return isinstance(attack, Fire) and attack.pattern.seconds == inf


def _is_instant(attack: Any) -> bool:
    if isinstance(attack, Fire):
        return attack.warning + attack.pattern.seconds == 0.0
    return isinstance(attack, Summon)
