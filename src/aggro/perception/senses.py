"""The shapes of what an enemy can see. Ranges run from center to center."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.space.layers import Layer, Layers, as_layers


@dataclass(frozen=True)
class Sense:
    """The settings that every shape has."""

    range: float
    """How far it sees, from center to center, in the level's units."""
    lose_range: float | None = field(default=None, kw_only=True)
    """How far a target that it sees may go before it is lost: 1.2 times ``range`` if not given.
    A cone or strip widens by half as much."""
    blocked_by: Layers = field(default=Layer.OPAQUE, kw_only=True)
    """The layers that it can't see through."""

    def __post_init__(self) -> None:
        checks.fields(self, range=checks.not_negative, blocked_by=as_layers)
        checks.fields(self, lose_range=checks.optional(checks.not_negative))
        if self.lose_range is not None and self.lose_range < self.range:
            raise AggroError(
                f"lose_range is {self.lose_range:g}, which is less than range, {self.range:g}."
            )


@dataclass(frozen=True)
class Circle(Sense):
    """Sees all round, out to ``range``."""


@dataclass(frozen=True)
class Cone(Sense):
    """Sees out to ``range``, in a sector around the facing whose full width is ``degrees``."""

    degrees: float

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, degrees=checks.arc)


@dataclass(frozen=True)
class Strip(Sense):
    """Sees a rectangle straight ahead, ``range`` long and ``width`` across."""

    width: float
    """Its full width, in the level's units."""

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, width=checks.not_negative)


def as_senses(name: str, value: Any) -> Sense | tuple[Sense, ...] | None:
    """One shape, several or None."""
    check = checks.instance_of(Circle, Cone, Strip)
    if isinstance(value, list | tuple):
        return tuple(check(f"Each of {name}", each) for each in value)
    return None if value is None else check(name, value)
