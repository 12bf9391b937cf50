"""Set-piece movement, for bosses and the enemies of shooters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.behaviors import flying_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.combat.settings import list_of, span, two_numbers

Way = Literal["left", "right", "up", "down"]
_maybe_number = checks.optional(checks.number)


@dataclass(frozen=True, kw_only=True)
class FlyTo(BuiltIn):
    """Go to a point, or to a line if only one of ``x`` and ``y`` is given."""

    x: float | None = None
    y: float | None = None
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    haste: float = 1.0
    """What its speed is multiplied by."""

    def __post_init__(self) -> None:
        checks.fields(self, x=_maybe_number, y=_maybe_number)
        checks.fields(self, speed=maybe_amount, haste=checks.positive)
        if self.x is None and self.y is None:
            raise AggroError("FlyTo has nowhere to go. Give it x=, y= or both.")

    def _lower(self, scope: Scope) -> Node:
        return flying_nodes.Flying(self.x, self.y, speed_of(self), self.haste)


@dataclass(frozen=True)
class FlyPath(BuiltIn):
    """Go through each point in turn, and be done at the last."""

    points: Sequence[tuple[float, float]]
    """The places to go through."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, points=list_of(two_numbers), speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        return flying_nodes.Tracing(tuple(self.points), speed_of(self))


@dataclass(frozen=True, kw_only=True)
class Sweep(BuiltIn):
    """Go back and forth for good. One of ``x`` and ``y`` is its limits, ``(low, high)``.

    The other, if given, is the line that it makes for as it goes.
    """

    x: tuple[float, float] | float | None = None
    y: tuple[float, float] | float | None = None
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    first: Way | None = None
    """The way that it sets off: right or up if not given."""
    resume: Way | None = None
    """The way that it sets off after a break, such as a dive: as it was going if not given."""

    def __post_init__(self) -> None:
        checks.fields(self, x=_limits_or_line, y=_limits_or_line, speed=maybe_amount)
        if isinstance(self.x, tuple) == isinstance(self.y, tuple):
            raise AggroError(
                f"Sweep has x={show(self.x)} and y={show(self.y)}. Make just one of them its "
                "limits, such as x=(-9, 9)."
            )
        ways = ("left", "right") if isinstance(self.x, tuple) else ("down", "up")
        way = checks.optional(checks.one_of(*ways))
        checks.fields(self, first=way, resume=way)

    def _lower(self, scope: Scope) -> Node:
        return flying_nodes.Sweeping(self.x, self.y, speed_of(self), self.first, self.resume)


@dataclass(frozen=True)
class Orbit(BuiltIn):
    """Go to a circle, and then round it for good."""

    center: tuple[float, float]
    """The middle of the circle."""
    radius: float
    """The circle's radius, in the level's units."""
    _: KW_ONLY
    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    clockwise: bool = False
    """Whether it goes round clockwise on the screen."""

    def __post_init__(self) -> None:
        checks.fields(self, center=two_numbers, radius=checks.positive)
        checks.fields(self, speed=maybe_amount, clockwise=checks.flag)

    def _lower(self, scope: Scope) -> Node:
        return flying_nodes.Orbiting(self.center, self.radius, speed_of(self), self.clockwise)


def _limits_or_line(name: str, value: Any) -> Any:
    return span(name, value) if isinstance(value, list | tuple) else _maybe_number(name, value)
