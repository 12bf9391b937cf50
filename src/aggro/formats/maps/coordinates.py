"""Converting between a map's pixels and the game's coordinates."""

from __future__ import annotations

from dataclasses import dataclass

from aggro.base.polygon import Point
from aggro.formats.maps.projection import FLAT, Projection


@dataclass(frozen=True)
class Coordinates:
    """The game's y axis and scale, with the map's measures in its own pixels."""

    y_up: bool = False
    scale: float = 1.0
    tile: float = 1.0
    height: float = 0.0
    projection: Projection = FLAT
    screen_corner: Point = (0.0, 0.0)  # See ``RawMap``.
    screen_height: float = 0.0

    def flipped(self, point: Point) -> Point:
        return float(point[0]), float(self.height - point[1] if self.y_up else point[1])

    def scaled(self, point: Point) -> Point:
        return point if self.scale == 1 else (self._length(point[0]), self._length(point[1]))

    def _length(self, pixels: float) -> float:
        # Rounding must not move a cell's edge off the level's grid, which would leave slivers.
        cells, rest = divmod(pixels, self.tile)
        return pixels * self.scale if rest else cells * (self.tile * self.scale)

    def point(self, point: Point) -> Point:
        """A point of the file in the game's coordinates."""
        return self.scaled(self.flipped(point))

    def to_screen(self, point: Point) -> Point:
        if not self.projection.is_isometric:
            return point
        ground = self.flipped((point[0] / self.scale, point[1] / self.scale))
        x, y = self.projection.to_screen(ground)
        x, y = x + self.screen_corner[0], y + self.screen_corner[1]
        return x * self.scale, (self.screen_height - y if self.y_up else y) * self.scale

    def to_level(self, point: Point) -> Point:
        if not self.projection.is_isometric:
            return point
        x, y = point[0] / self.scale, point[1] / self.scale
        y = self.screen_height - y if self.y_up else y
        step = x - self.screen_corner[0], y - self.screen_corner[1]
        return self.point(self.projection.to_ground(step))
