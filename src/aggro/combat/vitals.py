"""Health. Blows, bullets, traps and falls all take it through here."""

from __future__ import annotations

from aggro.base import checks
from aggro.base.random import Random
from aggro.base.status import INSTANT
from aggro.combat.stats import Stats
from aggro.state.declaration import declare

# How long the pose stays "hurt" when nothing stuns.
_FLINCH_SECONDS = 0.2


class Vitals:
    """One fighter's health and invulnerability. Times are on that fighter's clock."""

    __slots__ = ("flinch_until", "floor", "health", "safe_until", "shielded", "stats")

    def __init__(self, stats: Stats) -> None:
        self.stats = stats
        self.health = stats.health
        self.floor = 0.0  # A gate: no damage takes health below this.
        self.shielded = False  # Invulnerable until a behavior says otherwise.
        self.safe_until = self.flinch_until = 0.0

    def is_invulnerable(self, now: float) -> bool:
        return self.shielded or now < self.safe_until - INSTANT

    def damage_from(self, attack: float, random: Random) -> float:
        """What a blow of this strength would do."""
        stats = self.stats
        if stats.formula is None:
            damage = 20.0 * attack / (20.0 + stats.defense) if stats.defense else attack
        else:
            damage = checks.number("The formula's damage", stats.formula(attack, stats.defense))
        if stats.spread:
            damage += random.uniform(-stats.spread, stats.spread)
        return max(damage, 0.0)

    def take(self, damage: float, now: float) -> float:
        """Lose health, unless invulnerable, dead or at a gate. Returns how much was lost."""
        lost = min(damage, self.health - self.floor)
        if lost <= 0.0 or self.is_invulnerable(now):
            return 0.0
        self.health = max(self.health - damage, self.floor)
        self.safe_until = now + self.stats.invulnerable_for
        self.flinch_until = now + _FLINCH_SECONDS
        return lost

    def heal(self, amount: float) -> None:
        if self.health > 0.0:
            self.health = min(self.health + amount, self.stats.health)


declare(
    Vitals,
    {
        "health": "health",
        "stats": "stats",
        "gate": "floor",
        "shielded": "shielded",
        "safe_until": "safe_until",
        "flinch_until": "flinch_until",
    },
    not_summed=("stats",),
    shallow=("stats",),
)
