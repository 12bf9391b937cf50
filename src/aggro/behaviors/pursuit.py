"""Moving toward a target or away from it. All of it goes by what the enemy has sensed."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.behaviors import pursuit_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node


@dataclass(frozen=True)
class Chase(BuiltIn):
    """Go after the target, or to where it was last seen.

    It is done on getting there, and fails with no target in mind or no way to it.
    """

    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""
    _: KW_ONLY
    within: float = 0.0
    """The gap between the two bodies at which it stops, in the level's units."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, within=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Chasing(speed_of(self), self.within)


@dataclass(frozen=True)
class Flee(BuiltIn):
    """Run from the target, round walls. It is done at ``distance``, or on forgetting the target."""

    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""
    _: KW_ONLY
    distance: float | None = None
    """How far from the target is far enough, in the level's units."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, distance=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Fleeing(speed_of(self), self.distance or checks.LARGEST)


@dataclass(frozen=True)
class KeepDistance(BuiltIn):
    """Stay between ``near`` and ``far`` from the target, center to center, and face it."""

    near: float
    """The least distance, in the level's units."""
    far: float
    """The greatest distance, in the level's units."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``chase_speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, near=checks.not_negative, far=checks.not_negative, speed=maybe_amount)
        if self.far < self.near:
            raise AggroError(f"KeepDistance's far, {self.far:g}, is less than near, {self.near:g}.")

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.KeepingDistance(speed_of(self), self.near, self.far)


@dataclass(frozen=True)
class Search(BuiltIn):
    """Go to where the target was last seen, and look around there for ``seconds``.

    With ``places``, it first goes on the way that the target was heading, and then to that many
    places that are hidden from where it was last seen. It glances round at each.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given, or ``chase_speed`` where it runs."""
    _: KW_ONLY
    seconds: float = 3.0
    places: int | None = None
    """If not given, none when it is alone, and 3 for a ``Search`` in a squad."""
    radius: float | None = None
    """How far off the places may be, in the level's units: 3 seconds' walk if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, seconds=checks.not_negative)
        checks.fields(self, places=checks.optional(checks.whole))
        checks.fields(self, radius=checks.optional(checks.positive))
        checks.not_negative(f"{type(self).__name__}'s places", self.places or 0)

    def _lower(self, scope: Scope) -> Node:
        places = -1 if self.places is None else self.places
        return pursuit_nodes.Searching(
            speed_of(self), self.seconds, isinstance(self, Investigate), places, self.radius or -1.0
        )


@dataclass(frozen=True)
class Investigate(Search):
    """Search where it was last hurt from, or where it glimpsed or heard something.

    It runs if it was hurt or has a target in mind, and otherwise walks.
    """


@dataclass(frozen=True)
class Dash(BuiltIn):
    """Charge straight at where the target is now, or else straight ahead.

    A wall or a stun ends it early, as a failure. ``me.blocked`` tells if it was a wall.
    """

    speed: float
    """Units a second."""
    seconds: float
    """How long it lasts."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=checks.not_negative, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return pursuit_nodes.Dashing(self.speed, self.seconds)
