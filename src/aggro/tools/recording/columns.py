"""A number's values over a run of frames, as the file stores them."""

from __future__ import annotations

from math import floor
from operator import sub


def varies(values: list[float]) -> bool:
    return values[0] != values[-1] or values.count(values[0]) < len(values)


def steps(values: list[float], scale: float) -> list[int]:
    """The first value and each change after it, in whole units. A constant is only its value."""
    if not varies(values):
        return [floor(values[0] * scale + 0.5)]
    whole = [floor(value * scale + 0.5) for value in values]  # Twice as fast as round().
    return [whole[0], *map(sub, whole[1:], whole)]
