"""``Stats``: how hard someone hits, and how much they can take."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.definitions.declaration import definition


@definition()
@dataclass(frozen=True)
class Stats:
    """A blow does ``20 * attack / (20 + defense)``, give or take the victim's ``spread``."""

    health: float
    """The points that it starts with, and the most that it can have."""
    _: KW_ONLY
    attack: float = 1.0
    """The strength of its attacks, unless one has its own ``damage``."""
    defense: float = 0.0
    """It softens each blow that it takes: 20 halves them."""
    spread: float = 0.0
    """The most points by which a blow that it takes varies at random, either way."""
    formula: Callable[[float, float], float] | None = None
    """``formula(attack, defense)`` replaces the usual one for blows that it takes."""
    invulnerable_for: float = 0.0
    """Seconds after each hurt in which it can't be hurt again."""
    blink: float = 0.0
    """Seconds that it is hidden, then shown, by turns in that time. See ``blinked_out``."""
    from_behind: float = 1.0
    """What damage from behind is multiplied by. Unless it is 1, such a blow also turns it round."""

    def __post_init__(self) -> None:
        amount = checks.not_negative
        checks.fields(self, health=checks.positive, attack=amount, defense=amount, spread=amount)
        checks.fields(self, invulnerable_for=amount, blink=amount, from_behind=amount)
        checks.fields(self, formula=checks.optional(checks.function))


def stats_from(health: Any, stats: Any) -> Stats | None:
    """``health=10`` is short for ``stats=Stats(10)``."""
    if health is not None and stats is not None:
        raise AggroError("Give health or stats, not both: Stats has its own health.")
    if stats is None:
        return None if health is None else Stats(checks.positive("health", health))
    checked: Stats = checks.instance_of(Stats)("stats", stats)
    return checked
