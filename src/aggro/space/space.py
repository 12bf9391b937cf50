"""``Space``: all that bodies, senses and behaviors may ask of the ground."""

from __future__ import annotations

from aggro.base.axes import Axes
from aggro.base.numeric import sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point


class Space:
    """The ground, as questions. By itself it is open ground, and each kind is a subclass.

    Points are on the ground's plane, in the game's units. A body is a box, given by its center and
    half size. A ``mask`` holds the ``Layer`` bits that count, plus ``EDGE`` if the level's edges
    stop a body too. To add a kind of ground:

    - Override every method up to ``nearest_room`` but ``is_open``. ``find_room`` and
      ``obstacle_at`` are optional, and the rest are for ground that ``has_floors``.
    - When ``ray`` or ``sweep`` is stopped, set ``met`` and the unit normal, which points out of the
      surface. Both ignore whatever they start inside, so that a body can walk out of a wall.
    - Set ``tile``, and scale ``skin`` and ``speck`` with it. Add 1 to ``revision`` on each edit.
    - Give the same answer to the same question, whatever was asked before, so that replays agree.
    - Have ``Navigation.navigator`` return a navigator that finds paths on it.
    """

    __slots__ = (
        "axes", "has_floors", "met", "normal_x", "normal_y", "normal_z", "revision", "room_x0",
        "room_x1", "room_y0", "room_y1", "skin", "speck", "tile",
    )  # fmt: skip

    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        self.revision = 0  # It grows with every edit, and never goes back.
        self.tile = 1.0  # The size of the ground's detail, from which defaults are scaled.
        self.skin = 1e-7  # An overlap smaller than this is only touching.
        self.speck = 1e-4  # The least half size of a body, so that none slips down a seam.
        # The layers and the normal of the surface that last stopped a ray or a sweep.
        self.met, self.normal_x, self.normal_y, self.normal_z = 0, 0.0, 0.0, 0.0
        self.has_floors = False  # Whether its walls have tops, and its ground has a height.
        self.room_x0 = self.room_y0 = self.room_x1 = self.room_y1 = 0.0

    def ray(self, x: float, y: float, dx: float, dy: float, limit: float, mask: int) -> float:
        """How far a ray goes along a unit vector. It is exactly ``limit`` if nothing stops it."""
        return limit

    def is_open(self, x: float, y: float, to_x: float, to_y: float, mask: int) -> bool:
        """Whether the line between two points meets nothing."""
        dx, dy = to_x - x, to_y - y
        span = sqrt(dx * dx + dy * dy)
        return span == 0.0 or self.ray(x, y, dx / span, dy / span, span, mask) == span

    def sweep(
        self, x: float, y: float, half_w: float, half_h: float, dx: float, dy: float, mask: int
    ) -> float:
        """The share of a move that a body can make. It is exactly 1 if nothing stops it."""
        return 1.0

    def holds(self, x: float, y: float, mask: int) -> bool:
        """Whether a point is inside something."""
        return False

    def overlaps(self, x: float, y: float, half_w: float, half_h: float, mask: int) -> bool:
        """Whether a body is in something. Touching it, to within ``skin``, doesn't count."""
        return False

    def is_outside(self, x: float, y: float) -> bool:
        """Whether a point is past the level's edges."""
        return False

    def has_any(self, mask: int) -> bool:
        """Whether there may be something on these layers anywhere."""
        return False

    def dangers(self, mask: int) -> int:
        """Those of these layers that are here, and that the game hasn't given a cost to cross."""
        return 0

    def nearest_room(
        self, x: float, y: float, half_w: float, half_h: float, mask: int
    ) -> Point | None:
        """The nearest place where a body fits, or None if it fits nowhere."""
        return x, y

    def find_room(self, x: float, y: float, half_w: float, half_h: float, mask: int) -> bool:
        """Set ``room_x0`` and the rest to a box in which a body's center can move freely.

        It is only for speed: a body skips ``sweep`` within that box. False means that there is
        none.
        """
        return False

    def obstacle_at(self, x: float, y: float) -> tuple[str, tuple[int, int] | None]:
        """What has just stopped a ray or a sweep at this point, in words, and its cell if any."""
        return "a wall", None

    def ray_3d(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float, limit: float, mask: int
    ) -> float:
        """``ray``, along a unit vector that may climb or fall."""
        flat = sqrt(dx * dx + dy * dy)
        if flat == 0.0:
            return limit
        run = self.ray(x, y, dx / flat, dy / flat, limit * flat, mask)
        return limit if run == limit * flat else run / flat

    def is_open_from(
        self, x: float, y: float, z: float, to_x: float, to_y: float, mask: int
    ) -> bool:
        """``is_open``, from the eyes of one who stands at about this height."""
        return self.is_open(x, y, to_x, to_y, mask)

    def is_open_to(self, looker: Place, target: Place, mask: int) -> bool:
        """Whether one body has a clear line to another."""
        return self.is_open(looker.x, looker.y, target.x, target.y, mask)

    def is_open_past(self, looker: Place, target: Place, dx: float, dy: float, mask: int) -> bool:
        """Whether it has one to a point that is this far to the side of the other's head."""
        return self.is_open(looker.x, looker.y, target.x + dx, target.y + dy, mask)

    def head_of(self, looker: Place, target: Place) -> float:
        """The height at which one body looks at another."""
        return target.eye() if target.spatial else looker.eye()

    def aim_at(self, shooter: Place, target: Place, mask: int) -> float:
        """The height at which one body shoots at another."""
        return target.middle() if target.spatial else shooter.eye()

    def give_height(self, place: Place, height: float) -> None:
        """Say how tall a target is. It may stand on its position, or be centered on it.

        A height of 0 stands for none, and a negative one for the ground's best guess.
        """
        place.below = place.above = 0.5 * max(height, 0.0)
