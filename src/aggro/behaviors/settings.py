"""Settings that several behaviors have."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.brain.agent import Agent

maybe_amount = checks.optional(checks.not_negative)


def speed_of(behavior: Any) -> float:
    """Its speed as ``Agent.pace`` takes it: a negative number stands for the kind's own."""
    return -1.0 if behavior.speed is None else float(behavior.speed)


def scaling(me: Agent, name: str) -> float:
    """One of the parameters that scale a fight. It is 1 in a brain that doesn't declare it."""
    return checks.positive(name, (me.mind.params or {}).get(name, 1.0))


def as_name(name: str, value: Any) -> str:
    """An attack's name, which may be left empty."""
    return "" if isinstance(value, str) and not value else checks.text(name, value)
