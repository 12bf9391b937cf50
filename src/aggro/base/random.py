"""A small random generator that gives the same numbers in every build and version of Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from aggro.base.errors import AggroError, show
from aggro.base.numeric import floor

T = TypeVar("T")

# SplitMix64's published constants. The mask does in Python what overflow does in C.
_MASK = 0xFFFFFFFFFFFFFFFF
_STEP = 0x9E3779B97F4A7C15
_FIRST_MIX = 0xBF58476D1CE4E5B9
_SECOND_MIX = 0x94D049BB133111EB


class Random:
    """The generator behind an enemy's choices. Use ``me.random`` to keep your own repeatable."""

    __slots__ = ("state",)

    def __init__(self, seed: Any) -> None:
        if isinstance(seed, bool) or not hasattr(type(seed), "__index__"):
            raise AggroError(f"seed must be a whole number, not {show(seed)}.")
        self.state = int(seed) & int(_MASK)
        self.state = self.bits()  # Otherwise a seed and a later state could be the same stream.

    def __repr__(self) -> str:
        return f"<Random in state {self.state:016x}>"

    def bits(self) -> int:
        """64 random bits."""
        self.state = mixed = (self.state + _STEP) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * _FIRST_MIX) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * _SECOND_MIX) & _MASK
        return mixed ^ (mixed >> 31)

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return float(self.bits() >> 11) / 9007199254740992.0

    def uniform(self, low: float, high: float) -> float:
        """A number from ``low`` to ``high``."""
        return low + (high - low) * self.random()

    def below(self, count: int) -> int:
        """A whole number from 0 to ``count - 1``."""
        return floor(self.random() * count)

    def choice(self, options: Sequence[T]) -> T:
        """One of ``options``."""
        if not len(options):
            raise AggroError("choice() needs at least one option.")
        return options[self.below(len(options))]

    def weighted(self, weights: Sequence[float]) -> int:
        """An index, chosen in proportion to its weight."""
        total = 0.0
        for weight in weights:
            total += weight
        left = self.random() * total
        chosen = 0
        for index, weight in enumerate(weights):
            if weight > 0.0 and left >= 0.0:
                chosen = index
            left -= weight
        return chosen
