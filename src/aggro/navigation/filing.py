"""``Filing``: keys that each depend on an area, filed so that an edit finds its own quickly."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import floor

_NARROWEST_TILES = 16.0


class Filing:
    """A key goes in the narrowest size of column that its area fits, by the area's left side."""

    __slots__ = ("_sizes", "_width")

    def __init__(self, tile: float) -> None:
        self._width = _NARROWEST_TILES * tile
        # For each size, by column: its keys, and four numbers for the area of each.
        self._sizes: list[dict[int, tuple[list[Any], array[float]]]] = []

    def add(self, key: Any, left: float, low: float, right: float, high: float) -> None:
        size, width = 0, self._width
        while right - left > width:
            size, width = size + 1, 2.0 * width
        while len(self._sizes) <= size:
            self._sizes.append({})
        columns, number = self._sizes[size], floor(left / width)
        if number not in columns:
            columns[number] = [], array("d")
        keys, areas = columns[number]
        keys.append(key)
        areas.extend((left, low, right, high))

    def take(self, left: float, low: float, right: float, high: float) -> list[Any]:
        """Remove the keys whose areas touch this one, and return them."""
        taken: list[Any] = []
        width = self._width
        for columns in self._sizes:
            first, last = floor(left / width) - 1, floor(right / width)
            for number in range(first, last + 1) if last - first < len(columns) else list(columns):
                if number in columns:
                    keys, areas = columns[number]
                    count = _sift(keys, areas, left, low, right, high, taken)
                    del keys[count:], areas[4 * count :]
            width *= 2.0
        return taken


def _sift(
    keys: list[Any], areas: array[float], left: float, low: float, right: float, high: float,
    taken: list[Any],
) -> int:  # fmt: skip
    """Take the keys that touch an area, and fill their places from the end. Returns the rest."""
    count = len(keys)
    for index in range(count - 1, -1, -1):
        at = 4 * index
        if (
            areas[at + 1] <= high
            and areas[at + 3] >= low
            and areas[at] <= right
            and areas[at + 2] >= left
        ):
            count -= 1
            taken.append(keys[index])
            keys[index] = keys[count]
            for part in range(4):
                areas[at + part] = areas[4 * count + part]
    return count
