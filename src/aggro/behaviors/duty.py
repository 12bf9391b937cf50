"""What an enemy does when nothing is wrong, and how it gets back to that."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.vector import Vec
from aggro.behaviors import duty_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.level.markers import as_vec


@dataclass(frozen=True)
class Wait(BuiltIn):
    """Stand still for ``seconds``."""

    seconds: float

    def __post_init__(self) -> None:
        checks.fields(self, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return duty_nodes.Waiting(self.seconds)


@dataclass(frozen=True, kw_only=True)
class Idle(BuiltIn):
    """Stand still for good. With ``look``, it scans that many degrees to each side."""

    look: float = 0.0
    period: float = 4.0
    """Seconds for one scan, there and back."""

    def __post_init__(self) -> None:
        checks.fields(self, look=checks.not_negative, period=checks.positive)

    def _lower(self, scope: Scope) -> Node:
        return duty_nodes.Idling(self.look, self.period)


@dataclass(frozen=True)
class Patrol(BuiltIn):
    """Follow the enemy's route from where it left off. It is done if the route ends."""

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount)

    _NEEDS_ROUTE = True

    def _lower(self, scope: Scope) -> Node:
        return duty_nodes.Patrolling(speed_of(self))


@dataclass(frozen=True)
class Wander(BuiltIn):
    """Stroll between random places near home, pausing at each."""

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    radius: float | None = None
    """How far from home it goes, in the level's units: four seconds' walk if not given."""
    wait: tuple[float, float] = (0.5, 2.0)
    """The shortest and longest pause, in seconds."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, radius=maybe_amount, wait=_as_span)

    def _lower(self, scope: Scope) -> Node:
        radius = -1.0 if self.radius is None else self.radius
        return duty_nodes.Wandering(speed_of(self), radius, *self.wait)


@dataclass(frozen=True)
class Return(BuiltIn):
    """Go back to where it left its route, or to its post.

    It fails if there is no way to its route. Shut out from its post, it waits for a way to open.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return duty_nodes.Returning(speed_of(self))


@dataclass(frozen=True)
class GoTo(BuiltIn):
    """Go to a point, round walls. It fails if there is no way."""

    place: Vec
    """The point to go to."""
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    within: float = 0.0
    """How near counts as there, in the level's units."""

    def __post_init__(self) -> None:
        checks.fields(self, place=as_vec, speed=maybe_amount, within=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return duty_nodes.Going(self.place, speed_of(self), self.within)


def _as_span(name: str, value: Any) -> tuple[float, float]:
    ends = value if isinstance(value, list | tuple) else (value, value)
    span = [checks.not_negative(name, end) for end in ends]
    if len(span) != 2 or span[0] > span[1]:
        raise AggroError(f"{name} must be a number or (least, most), not {show(value)}.")
    return span[0], span[1]
