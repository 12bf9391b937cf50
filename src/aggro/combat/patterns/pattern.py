"""What every bullet pattern is, and the ``Bullet`` that it fires.

A pattern is a timetable: asked about a span of time, it lists the bullets due in it. Chance comes
from a seed and the bullet's place in the pattern. So progress is only a clock and a seed, no frame
rate can change what is fired, and a warning can tell where bullets will come from.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, sqrt
from typing import Any, NamedTuple

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError
from aggro.base.events import Shot
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.definitions.declaration import definition

MOST_A_SECOND = 200_000


class Aim(NamedTuple):
    """Who is firing, from where and at what."""

    axes: Axes
    origin: Place
    facing: tuple[float, float]
    target: Place | None
    target_velocity: tuple[float, float]
    shooter: Any
    team: str


class Setup(NamedTuple):
    """What outer patterns pass to an inner one: its seed, start time, turn and extra speed."""

    seed: int
    time: float = 0.0
    turn: float = 0.0
    faster: float = 0.0
    origin: tuple[float, float] | None = None

    def child(self, index: int, time: float = 0.0, turn: float = 0.0, faster: float = 0.0) -> Setup:
        seed = (self.seed * 1_000_003 + index + 1) & 0xFFFFFFFFFFFFFFFF
        return Setup(seed, self.time + time, self.turn + turn, self.faster + faster, self.origin)


class Volley(NamedTuple):
    """The shots due after ``since``, up to and including ``until``, as they are gathered."""

    aim: Aim
    since: float
    until: float
    shots: list[Shot]


@definition(role="pattern")
class Pattern:
    """The base of all bullet patterns. For one of your own, subclass it and write ``build``.

    >>> class Cross(Pattern):
    ...     def build(self):
    ...         return Together([Straight(200, angle=angle) for angle in (0, 90, 180, 270)])
    """

    def build(self) -> Pattern:
        """In a subclass: the other patterns that it is made of. It is called once."""
        raise AggroError(
            f"{type(self).__name__} has nothing to fire. Give it a build method that returns a "
            "pattern, such as Together([Straight(200, angle=0), Straight(200, angle=90)])."
        )

    @cached_property
    def _built(self) -> Pattern:
        built: Pattern = a_pattern(f"What {type(self).__name__}.build returns", self.build())
        return built

    @cached_property
    def seconds(self) -> float:
        """From its start to its last shot: 0 if it is instant, and ``inf`` if it never ends."""
        return self._built.seconds

    @cached_property
    def _rate(self) -> float:
        """The most bullets that it makes in any one second."""
        return self._built._rate

    def scaled(self, difficulty: float) -> Pattern:
        """A harder or easier copy, which fires about ``difficulty`` times the bullets a second.

        Counts, rates of fire and speeds are each multiplied by its square root.
        """
        difficulty = checks.positive("difficulty", difficulty)
        return self if difficulty == 1 else self._scaled(sqrt(difficulty))

    def _scaled(self, factor: float) -> Pattern:
        return self._built._scaled(factor)

    def _gather(self, setup: Setup, volley: Volley) -> None:
        self._built._gather(setup, volley)

    def __repr__(self) -> str:
        return f"<Pattern {type(self).__qualname__}>"

    def _measure(self, seconds: float, rate: float) -> None:
        if rate > MOST_A_SECOND:
            raise AggroError(
                f"This {type(self).__name__} could make {rate:,.0f} bullets in a second, counting "
                f"those that split off, and the limit is {MOST_A_SECOND:,}. Lower a count, or "
                "wait longer between shots."
            )
        object.__setattr__(self, "seconds", seconds)
        object.__setattr__(self, "_rate", rate)


def a_pattern(name: str, value: Any) -> Pattern:
    """Check a pattern. A game's own is built now, so that a fault shows before the fight."""
    pattern: Pattern = checks.instance_of(Pattern)(name, value)
    checks.not_negative(f"The rate of {name}", pattern._rate)
    return pattern


def shots_between(pattern: Pattern, since: float, until: float, seed: int, aim: Aim) -> list[Shot]:
    """The shots due after ``since``, up to and including ``until``, earliest first."""
    volley = Volley(aim, since, until, [])
    pattern._gather(Setup(seed), volley)
    volley.shots.sort(key=lambda shot: -shot.late)
    return volley.shots


def run_on(clock: float, dt: float) -> float:
    """A pattern's clock, ``dt`` later. It is -1 before the start, and then starts just past 0,
    so that rounding never holds a shot back for a frame.
    """
    return max(clock, INSTANT) + dt


@definition()
@dataclass(frozen=True, kw_only=True)
class Bullet:
    """What a bullet is like, and what it does in flight."""

    radius: float = 0.0
    """Its size, in the level's units."""
    damage: float = 1.0
    """The strength of its hit."""
    life: float = 10.0
    """Seconds until it is removed, or splits."""
    accelerate: float = 0.0
    """Units a second that it gains each second, or loses if this is negative."""
    final_speed: float | None = None
    """Units a second at which it stops accelerating. One that slows stops at 0 by default."""
    turn_rate: float = 0.0
    """Degrees a second, anticlockwise on the screen."""
    homing: float = 0.0
    """Degrees a second that it may turn toward the nearest body of another team."""
    homing_for: float | None = None
    """Seconds until it stops homing."""
    split: Pattern | None = None
    """What it bursts into at the end of its ``life``, facing the way it was going."""
    image: int = 0
    """Any number of the game's, such as which image to draw. See ``Bullets.images``."""

    def __post_init__(self) -> None:
        checks.fields(
            self,
            radius=checks.not_negative,
            damage=checks.not_negative,
            life=checks.positive,
            accelerate=checks.number,
            final_speed=checks.optional(checks.not_negative),
            turn_rate=checks.number,
            homing=checks.not_negative,
            homing_for=checks.optional(checks.not_negative),
            split=checks.optional(a_pattern),
            image=checks.whole,
        )
        if self.split is not None and self.split.seconds > 0:
            lasts = "never ends" if self.split.seconds == inf else f"takes {self.split.seconds:g} s"
            raise AggroError(
                f"Bullet's split is a {type(self.split).__name__} that {lasts}, but a bullet "
                "splits once, in an instant. Use a pattern with no waits, such as a Ring or a Fan."
            )
        if self.homing_for is not None and not self.homing:
            raise AggroError(
                "Bullet has homing_for but no homing. Give homing= in degrees a second."
            )
        if self.final_speed is not None and not self.accelerate:
            raise AggroError("Bullet has a final_speed but no way to reach it. Give accelerate=.")

    def _scaled(self, factor: float) -> Bullet:
        return replace(
            self,
            accelerate=self.accelerate * factor,
            final_speed=self.final_speed and self.final_speed * factor,
            split=self.split and self.split._scaled(factor),
        )


PLAIN_BULLET = Bullet()
