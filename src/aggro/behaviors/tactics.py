"""Places for a shooter: one with a clear shot, and one in cover."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from aggro.base import checks
from aggro.behaviors import tactic_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node


@dataclass(frozen=True)
class FindShot(BuiltIn):
    """Go to a near place that is within ``reach`` of the target and has a clear line to it.

    It is done once it faces the target from there. If it finds no such place it closes in, and it
    fails with no target in mind or no way to it.
    """

    reach: float
    """How near to the target the place must be, in the level's units."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, reach=checks.not_negative, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return tactic_nodes.FindingShot(speed_of(self), self.reach)


@dataclass(frozen=True, kw_only=True)
class TakeCover(BuiltIn):
    """Go to a near place that the target can't shoot at, and stay there for ``seconds``.

    It fails with no target in mind, or no cover within ``radius``.
    """

    seconds: float = 1.0
    radius: float | None = None
    """How far it looks for cover, in the level's units: 1.5 seconds' run if not given."""
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, seconds=checks.not_negative, speed=maybe_amount)
        checks.fields(self, radius=checks.optional(checks.positive))

    def _lower(self, scope: Scope) -> Node:
        return tactic_nodes.TakingCover(speed_of(self), self.seconds, self.radius)
