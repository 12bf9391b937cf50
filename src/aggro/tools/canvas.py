"""The four primitives that all of aggro's drawing goes through."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from aggro.base.polygon import Box

__all__ = ["Canvas"]

Color = tuple[int, ...]
"""Red, green, blue and perhaps alpha, each from 0 to 255."""
Spot = Sequence[float]


@runtime_checkable
class Canvas(Protocol):
    """Give ``aggro.draw`` one of your own to use any other engine. It needn't inherit from this.

    Places are in the level's units. Widths, radii and rises are in pixels.
    """

    @property
    def scale(self) -> float:
        """Pixels for each of the level's units."""

    @property
    def view(self) -> Box:
        """The least x, least y, greatest x and greatest y that can be seen."""

    def line(self, points: Sequence[Spot], color: Color, width: int = 1) -> None:
        """An open line through the points."""

    def polygon(self, points: Sequence[Spot], color: Color) -> None:
        """A filled shape, often translucent. A fan of triangles from its first point covers it."""

    def dot(self, center: Spot, pixels: float, color: Color) -> None:
        """A filled circle whose radius doesn't change with the zoom."""

    def text(self, at: Spot, words: str, color: Color, rise: int = 0) -> None:
        """A small label, centered ``rise`` pixels above a place."""


def printable(words: str) -> str:
    """Each engine takes some control characters for an instruction, or refuses them."""
    return "".join(letter if letter.isprintable() else " " for letter in words)
