"""Moving toward a target or away from it. All of it goes by what the enemy has sensed."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from aggro import checks
from aggro.behaviors import pursuit_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.errors import AggroError


@dataclass(frozen=True)
class Chase(BuiltIn):
    """Go after the target, or to where it was last seen.

    It is done on getting there, and fails with no target in mind or no way to it.
    """

    speed: float | None = None
    _: KW_ONLY
    within: float = 0.0
    """The gap between the two bodies at which it stops."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, within=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Chasing(speed_of(self), self.within)


@dataclass(frozen=True)
class Flee(BuiltIn):
    """Run from the target, round walls. It is done at ``distance``, or on forgetting the target."""

    speed: float | None = None
    _: KW_ONLY
    distance: float | None = None

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, distance=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Fleeing(speed_of(self), self.distance or checks.LARGEST)


@dataclass(frozen=True)
class KeepDistance(BuiltIn):
    """Stay between ``near`` and ``far`` from the target, center to center, and face it."""

    near: float
    far: float
    _: KW_ONLY
    speed: float | None = None

    def __post_init__(self) -> None:
        checks.fields(self, near=checks.not_negative, far=checks.not_negative, speed=maybe_amount)
        if self.far < self.near:
            raise AggroError(f"KeepDistance's far, {self.far:g}, is less than near, {self.near:g}.")

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.KeepingDistance(speed_of(self), self.near, self.far)


@dataclass(frozen=True)
class Search(BuiltIn):
    """Go to where the target was last seen, and look around there for ``seconds``."""

    speed: float | None = None
    _: KW_ONLY
    seconds: float = 3.0

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Searching(speed_of(self), self.seconds, isinstance(self, Investigate))


@dataclass(frozen=True)
class Investigate(Search):
    """Go to where it was last hurt from, and look around there for ``seconds``."""


@dataclass(frozen=True)
class Dash(BuiltIn):
    """Charge straight at where the target is now, or else straight ahead.

    A wall or a stun ends it early, as a failure. ``me.blocked`` tells if it was a wall.
    """

    speed: float
    seconds: float

    def __post_init__(self) -> None:
        checks.fields(self, speed=checks.not_negative, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Dashing(self.speed, self.seconds)
