"""How a game's axes map to aggro's.

Inside aggro, ``x`` and ``y`` are the plane that the level lies in, in the game's own numbers, and
``z`` is the height above it. Only ``y="height"`` reorders anything.
"""

from __future__ import annotations

from aggro.base import checks
from aggro.base.trig import atan2
from aggro.base.tuples import float_pair
from aggro.base.vector import Vec


class Axes:
    __slots__ = ("name", "up", "y_is_height")

    def __init__(self, y: str) -> None:
        self.name = checks.choice("y", y, ("down", "up", "height"))
        self.up = -1.0 if y == "down" else 1.0  # The sign of y toward the top of the screen.
        self.y_is_height = y == "height"

    def vec(self, x: float, y: float, z: float, spatial: bool) -> Vec:
        """A vector for the game, of three numbers if it is ``spatial``."""
        if not spatial:
            return float_pair(Vec, x, y)
        return Vec(x, z, y) if self.y_is_height else Vec(x, y, z)

    def angle(self, x: float, y: float) -> float:
        """Degrees from +x, anticlockwise on the screen."""
        return atan2(y * self.up, x)

    def heading(self, x: float, y: float) -> float:
        """Ursina's ``rotation_y`` where y is the height, and otherwise Panda3D's ``H``."""
        return atan2(x, y) if self.y_is_height else atan2(-x, y * self.up)
