"""How an isometric map's ground lies on the screen.

As in Tiled, a cell of the ground is a square whose side is the height of a tile's diamond. The
ground's x runs down and to the right on the screen, and its y down and to the left.
"""

from __future__ import annotations

from dataclasses import dataclass

from aggro.base.polygon import Point


@dataclass(frozen=True)
class Projection:
    """It turns steps, and so also places that are measured from the ground's top corner."""

    stretch: float = 0.0  # A diamond's width over its height, or 0 if the map isn't isometric.

    @property
    def is_isometric(self) -> bool:
        return self.stretch > 0

    def to_screen(self, point: Point) -> Point:
        x, y = point
        return ((x - y) * self.stretch / 2, (x + y) / 2) if self.stretch else point

    def to_ground(self, point: Point) -> Point:
        x, y = point
        return (y + x / self.stretch, y - x / self.stretch) if self.stretch else point


FLAT = Projection()
