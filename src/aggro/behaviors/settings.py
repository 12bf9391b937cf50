"""Settings that several behaviors have."""

from __future__ import annotations

from typing import Any

from aggro.base import checks

maybe_amount = checks.optional(checks.not_negative)


def speed_of(behavior: Any) -> float:
    """Its speed as a node stores it: a negative number stands for the kind's own."""
    return -1.0 if behavior.speed is None else float(behavior.speed)
