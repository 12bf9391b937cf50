"""Patterns in space: single bullets, and ways to spread copies of a pattern."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from math import floor, sqrt
from typing import Any, Self

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.events import Shot
from aggro.base.random import Random
from aggro.base.trig import cos, sin
from aggro.combat.aim import intercept_time
from aggro.combat.patterns.pattern import (
    PLAIN_BULLET,
    Aim,
    Bullet,
    Pattern,
    Setup,
    Volley,
    a_pattern,
)
from aggro.combat.settings import span, two_numbers


def scaled_count(count: int, factor: float) -> int:
    return max(1, floor(count * factor + 0.5))


@dataclass(frozen=True)
class _Single(Pattern):
    speed: float
    """Units a second."""
    _: KW_ONLY
    bullet: Bullet = PLAIN_BULLET
    """What the bullet is like, and what it does in flight."""
    scatter: float = 0.0
    """The full width, in degrees, of a random error in its direction."""
    offset: tuple[float, float] = (0.0, 0.0)
    """Where it starts, from the shooter's center, in the level's units and along its axes."""

    def __post_init__(self) -> None:
        checks.fields(
            self,
            speed=checks.positive,
            bullet=checks.instance_of(Bullet),
            scatter=checks.not_negative,
            offset=two_numbers,
        )
        self._measure(0.0, 1 + (self.bullet.split._rate if self.bullet.split else 0))

    def _scaled(self, factor: float) -> Self:
        return replace(self, speed=self.speed * factor, bullet=self.bullet._scaled(factor))

    def _direction(self, aim: Aim, x: float, y: float, speed: float) -> tuple[float, float]:
        raise NotImplementedError

    def _gather(self, setup: Setup, volley: Volley) -> None:
        if not volley.since < setup.time <= volley.until:
            return
        aim = volley.aim
        axes, origin = aim.axes, aim.origin
        x, y = setup.origin or (origin.x, origin.y)
        x, y = x + self.offset[0], y + self.offset[1]
        speed = self.speed * (1.0 + setup.faster)
        dx, dy = self._direction(aim, x, y, speed)
        turn = setup.turn
        if self.scatter:
            turn += Random(setup.seed).uniform(-0.5, 0.5) * self.scatter
        if turn:
            along, across = cos(turn), sin(turn) * axes.up
            dx, dy = dx * along - dy * across, dx * across + dy * along
        position = axes.vec(x, y, origin.middle(), origin.spatial)
        velocity = axes.vec(dx * speed, dy * speed, 0.0, origin.spatial)
        bullet, late = self.bullet, volley.until - setup.time
        volley.shots.append(
            Shot(position, velocity, aim.shooter, bullet.damage, aim.team, bullet, late)
        )


@dataclass(frozen=True)
class Straight(_Single):
    """One bullet, at ``angle`` degrees (-90 is down the screen), or the way the shooter faces."""

    _: KW_ONLY
    angle: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, angle=checks.optional(checks.number))

    def _direction(self, aim: Aim, x: float, y: float, speed: float) -> tuple[float, float]:
        if self.angle is None:
            return aim.facing
        return cos(self.angle), sin(self.angle) * aim.axes.up


@dataclass(frozen=True)
class Aimed(_Single):
    """One bullet at the target, or with ``lead`` at where it will be. With no target, ahead."""

    _: KW_ONLY
    lead: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, lead=checks.flag)

    def _direction(self, aim: Aim, x: float, y: float, speed: float) -> tuple[float, float]:
        if aim.target is None:
            return aim.facing
        dx, dy = aim.target.x - x, aim.target.y - y
        if self.lead:
            vx, vy = aim.target_velocity
            seconds = intercept_time(dx, dy, 0.0, vx, vy, 0.0, speed)
            dx, dy = dx + vx * seconds, dy + vy * seconds
        length = sqrt(dx * dx + dy * dy)
        return (dx / length, dy / length) if length else aim.facing


@dataclass(frozen=True)
class Fan(Pattern):
    """``count`` copies of a pattern, spread evenly over ``degrees`` about its own direction."""

    of: Pattern
    """The pattern to copy."""
    count: int
    degrees: float

    def __post_init__(self) -> None:
        checks.fields(self, of=a_pattern, count=checks.count, degrees=checks.not_negative)
        self._measure(self.of.seconds, self.of._rate * self.count)

    def _scaled(self, factor: float) -> Self:
        # An odd fan has a bullet dead on the target and an even one has a gap, so that is kept.
        odd = self.count % 2
        count = 2 * floor((self.count * factor - odd) / 2 + 0.5) + odd
        return replace(self, of=self.of._scaled(factor), count=max(count, 2 - odd))

    def _gather(self, setup: Setup, volley: Volley) -> None:
        gaps = self.count - 1
        for index in range(self.count):
            turn = self.degrees * (index / gaps - 0.5) if gaps else 0.0
            self.of._gather(setup.child(index, turn=turn), volley)


@dataclass(frozen=True)
class Ring(Pattern):
    """``count`` copies of a pattern, evenly round a circle. The first keeps its own direction."""

    of: Pattern
    """The pattern to copy."""
    count: int

    def __post_init__(self) -> None:
        checks.fields(self, of=a_pattern, count=checks.count)
        self._measure(self.of.seconds, self.of._rate * self.count)

    def _scaled(self, factor: float) -> Self:
        return replace(self, of=self.of._scaled(factor), count=scaled_count(self.count, factor))

    def _gather(self, setup: Setup, volley: Volley) -> None:
        for index in range(self.count):
            self.of._gather(setup.child(index, turn=360.0 * index / self.count), volley)


@dataclass(frozen=True)
class Bands(Pattern):
    """A copy of a pattern from a random place in each band, wherever the shooter is.

    One of ``x`` and ``y`` is a list of ``(low, high)`` bands, and the other is a number.
    """

    of: Pattern
    """The pattern to copy."""
    _: KW_ONLY
    x: float | Sequence[tuple[float, float]]
    y: float | Sequence[tuple[float, float]]

    def __post_init__(self) -> None:
        checks.fields(self, of=a_pattern, x=_line_or_bands, y=_line_or_bands)
        if isinstance(self.x, tuple) == isinstance(self.y, tuple):
            raise AggroError(
                f"Bands has x={show(self.x)} and y={show(self.y)}. Make one a list of (low, high) "
                "bands, and the other the number of the line that they lie on."
            )
        self._measure(self.of.seconds, self.of._rate * len(self._split()[0]))

    def _split(self) -> tuple[Any, Any]:
        """The bands, then the line."""
        return (self.x, self.y) if isinstance(self.x, tuple) else (self.y, self.x)

    def _scaled(self, factor: float) -> Self:
        return replace(self, of=self.of._scaled(factor))

    def _gather(self, setup: Setup, volley: Volley) -> None:
        bands, line = self._split()
        for index, (low, high) in enumerate(bands):
            inner = setup.child(index)
            along = Random(inner.seed).uniform(low, high)
            origin = (along, line) if bands is self.x else (line, along)
            self.of._gather(inner.child(0)._replace(origin=origin), volley)


def _line_or_bands(name: str, value: Any) -> float | tuple[tuple[float, float], ...]:
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        return checks.number(name, value)
    bands = tuple(span(f"Band {n} of {name}", band) for n, band in enumerate(value, 1))
    if not bands:
        raise AggroError(f"{name} has no bands. Give at least one (low, high).")
    return bands
