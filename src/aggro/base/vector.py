"""The one vector type that aggro hands to a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.numeric import sqrt
from aggro.base.tuples import new_pair, new_tuple


class Vec(tuple[float, ...]):
    """An immutable vector of two or three numbers. It is a tuple, so every engine accepts it.

    >>> (Vec(1, 2) + (2, 2)).length
    5.0
    """

    __slots__ = ()

    def __new__(cls, x: float, y: float, z: float | None = None) -> Vec:
        return new_tuple(cls, (x, y) if z is None else (x, y, z))

    def __getnewargs__(self) -> tuple[float, ...]:
        return tuple(self)

    @property
    def x(self) -> float:
        """The first number."""
        return self[0]

    @property
    def y(self) -> float:
        """The second number."""
        return self[1]

    @property
    def z(self) -> float:
        """The third number, or 0 if there are only two."""
        return self[2] if len(self) == 3 else 0.0

    @property
    def length(self) -> float:
        """How long it is. It is a property, though pygame's is a method."""
        return sqrt(self.dot(self))

    def dot(self, other: Sequence[float]) -> float:
        """The dot product."""
        total = 0.0
        for index in range(_shared_size(self, other)):
            total += self[index] * other[index]
        return total

    def distance_to(self, other: Sequence[float]) -> float:
        """The straight distance to another point."""
        return (self - other).length

    def normalized(self) -> Vec:
        """The same direction with length 1. A zero vector stays zero."""
        length = self.length
        return self / length if length else self

    def __add__(self, other: Any) -> Vec:
        if _shared_size(self, other) == 2:
            return new_pair(Vec, self[0] + other[0], self[1] + other[1])
        return new_tuple(Vec, (self[0] + other[0], self[1] + other[1], self[2] + other[2]))

    def __radd__(self, other: Sequence[float]) -> Vec:
        return self + other

    def __sub__(self, other: Sequence[float]) -> Vec:
        return new_tuple(Vec, tuple([self[i] - other[i] for i in range(_shared_size(self, other))]))

    def __rsub__(self, other: Sequence[float]) -> Vec:
        return -self + other

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        return new_tuple(Vec, tuple([part * factor for part in self]))

    def __rmul__(self, factor: float) -> Vec:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec:
        return new_tuple(Vec, tuple([part / divisor for part in self]))

    def __neg__(self) -> Vec:
        return new_tuple(Vec, tuple([0 - part for part in self]))

    def __bool__(self) -> bool:
        return any(self)

    def __repr__(self) -> str:
        return f"Vec{tuple(self)!r}"


def _shared_size(vector: Vec, other: Sequence[float]) -> int:
    size = len(vector)
    if len(other) != size:
        raise AggroError(f"{vector!r} has {size} numbers, so it can't combine with {show(other)}.")
    return size
