"""Patterns in time: repeats of a pattern, and several patterns combined."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from math import floor, inf
from typing import Any, Self

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.combat.patterns.pattern import Pattern, Setup, Volley, a_pattern
from aggro.combat.patterns.shapes import scaled_count
from aggro.combat.settings import list_of


@dataclass(frozen=True)
class _Repeated(Pattern):
    of: Pattern
    """The pattern to repeat."""

    def _measure_repeats(self, times: int | None, every: float) -> None:
        name, inner = type(self).__name__, self.of
        if inner.seconds == inf:
            raise AggroError(
                f"{name} can't repeat a {type(inner).__name__} that never ends. Give the inner "
                "pattern an end, as a Burst has."
            )
        if times is None and not every:
            raise AggroError(
                f"{name} of {type(inner).__name__} repeats for ever with no wait. Give every= "
                "some seconds."
            )
        at_once = min(times or inf, (1 + inner.seconds) // every + 1 if every else inf)
        seconds = inf if times is None else every * (times - 1) + inner.seconds
        self._measure(seconds, inner._rate * at_once)

    def _repeat(
        self, setup: Setup, volley: Volley, times: int | None, every: float, turn: float,
        faster: float,
    ) -> None:  # fmt: skip
        first, end = 0, times or 0
        if every > 1e-9:
            # One too many at each end does no harm: each bullet tests its own time.
            first = max(0, floor((volley.since - setup.time - self.of.seconds) / every))
            end = floor((volley.until - setup.time) / every) + 2
        for index in range(first, min(end, times or end)):
            if setup.time + index * every <= volley.until:
                inner = setup.child(index, index * every, index * turn % 360.0, index * faster)
                self.of._gather(inner, volley)


@dataclass(frozen=True)
class Burst(_Repeated):
    """A pattern ``times`` times, one starting ``every`` so many seconds.

    Each is ``faster`` than the last by that share of the first's speed.
    """

    times: int
    _: KW_ONLY
    every: float = 0.0
    faster: float = 0.0

    def __post_init__(self) -> None:
        wait = checks.not_negative
        checks.fields(self, of=a_pattern, times=checks.count, every=wait, faster=wait)
        self._measure_repeats(self.times, self.every)

    def _scaled(self, factor: float) -> Self:
        return replace(
            self,
            of=self.of._scaled(factor),
            times=scaled_count(self.times, factor),
            every=self.every / factor,
            faster=self.faster / factor,
        )

    def _gather(self, setup: Setup, volley: Volley) -> None:
        self._repeat(setup, volley, self.times, self.every, 0.0, self.faster)


@dataclass(frozen=True)
class Stream(_Repeated):
    """A pattern at once, and again ``every`` so many seconds, for ever."""

    every: float

    def __post_init__(self) -> None:
        checks.fields(self, of=a_pattern, every=checks.not_negative)
        self._measure_repeats(None, self.every)

    def _scaled(self, factor: float) -> Self:
        return replace(self, of=self.of._scaled(factor), every=self.every / factor)

    def _gather(self, setup: Setup, volley: Volley) -> None:
        self._repeat(setup, volley, None, self.every, 0.0, 0.0)


@dataclass(frozen=True)
class Spiral(_Repeated):
    """A pattern ``every`` so many seconds, each turned ``turn`` degrees further anticlockwise.

    It goes on for ever, or for ``times`` repeats.
    """

    every: float
    turn: float
    _: KW_ONLY
    times: int | None = None

    def __post_init__(self) -> None:
        checks.fields(
            self,
            of=a_pattern,
            every=checks.not_negative,
            turn=checks.number,
            times=checks.optional(checks.count),
        )
        self._measure_repeats(self.times, self.every)

    def _scaled(self, factor: float) -> Self:
        return replace(
            self,
            of=self.of._scaled(factor),
            every=self.every / factor,
            turn=self.turn / factor,
            times=self.times and scaled_count(self.times, factor),
        )

    def _gather(self, setup: Setup, volley: Volley) -> None:
        self._repeat(setup, volley, self.times, self.every, self.turn, 0.0)


@dataclass(frozen=True)
class Together(Pattern):
    """Several patterns that start at the same moment."""

    parts: Sequence[Pattern]
    """The patterns."""

    def __post_init__(self) -> None:
        checks.fields(self, parts=list_of(a_pattern))
        rate = 0.0
        for part in self.parts:
            rate += part._rate
        self._measure(max(part.seconds for part in self.parts), rate)

    def _scaled(self, factor: float) -> Self:
        return replace(self, parts=[part._scaled(factor) for part in self.parts])

    def _gather(self, setup: Setup, volley: Volley) -> None:
        for index, part in enumerate(self.parts):
            part._gather(setup.child(index), volley)


@dataclass(frozen=True)
class InTurn(Pattern):
    """Patterns one after another. A number among them is a pause, in seconds."""

    parts: Sequence[Pattern | float]
    """The patterns and pauses, in order."""

    def __post_init__(self) -> None:
        checks.fields(self, parts=list_of(_pattern_or_pause))
        seconds = rate = 0.0
        for number, part in enumerate(self.parts, 1):
            if seconds == inf:
                raise AggroError(
                    f"InTurn never gets to its part {number}, because part {number - 1} never "
                    "ends. Put that one last, or use Together."
                )
            seconds += part.seconds if isinstance(part, Pattern) else part
            rate += part._rate if isinstance(part, Pattern) else 0.0
        if not rate:
            raise AggroError("InTurn has only pauses. Put a pattern among them.")
        self._measure(seconds, rate)

    def _scaled(self, factor: float) -> Self:
        parts = [p._scaled(factor) if isinstance(p, Pattern) else p / factor for p in self.parts]
        return replace(self, parts=parts)

    def _gather(self, setup: Setup, volley: Volley) -> None:
        start = 0.0
        for index, part in enumerate(self.parts):
            if isinstance(part, Pattern):
                part._gather(setup.child(index, start), volley)
            start += part.seconds if isinstance(part, Pattern) else part


def _pattern_or_pause(name: str, value: Any) -> Pattern | float:
    return value if isinstance(value, Pattern) else checks.not_negative(name, value)
