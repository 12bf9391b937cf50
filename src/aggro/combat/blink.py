"""The blink that shows invulnerable time."""

from __future__ import annotations

from math import floor

from aggro import checks
from aggro.combat.actor import Actor
from aggro.core.status import INSTANT


def blinked_out(who: Actor) -> bool:
    """Whether to skip drawing an enemy or target in this frame. See ``Stats.blink``."""
    vitals = checks.instance_of(Actor)("An enemy or target", who)._vitals
    if vitals is None or not vitals.stats.blink or not who.alive:
        return False
    left = vitals.safe_until - who._clock - INSTANT
    turns: int = floor((vitals.stats.invulnerable_for - left) / vitals.stats.blink)
    return turns % 2 == 0 and bool(left > 0.0)
