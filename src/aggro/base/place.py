"""Where something is and how big it is, read from whatever a game uses for that."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.checks import LARGEST
from aggro.base.errors import AggroError, show
from aggro.base.numeric import sqrt
from aggro.base.structs import edges_of, is_struct, numbers_of
from aggro.base.vector import Vec

# Types known to be bare points. Asking a pygame vector for an attribute that it lacks is slow.
_POINT_TYPES: set[type] = {tuple, list, Vec}
# What games call the part of a sprite that collides, where that is smaller than its picture.
_HITBOXES = ("hitbox", "hit_rect", "hitbox_rect")


class Place:
    """A center and a box around it, whose corners may be rounded. A point has no size.

    In 3D it may have a height too, which reaches ``below`` and ``above`` its ``z``.
    """

    __slots__ = ("above", "below", "half_h", "half_w", "rounding", "spatial", "x", "y", "z")

    def __init__(self) -> None:
        self.x = self.y = self.z = 0.0
        self.half_w = self.half_h = self.rounding = self.below = self.above = 0.0
        self.spatial = False  # Whether the game gave three numbers.

    def read(self, thing: Any, axes: Axes, name: str) -> bool:
        """Move to a point, rect, sprite or node. Returns whether it had a size, which is taken.

        Nothing changes if it is refused.
        """
        if type(thing) is tuple:
            if self._read_pair(thing):
                return False
        elif type(thing) not in _POINT_TYPES:
            rect = rect_of(thing)
            if rect is not None:
                self._read_edges(rect, name)
                return True
            if is_node(thing):
                thing = thing.get_net_transform().get_pos()
            elif is_struct(thing):
                thing = numbers_of(thing)
        self._read_point(thing, axes, name)
        return False

    def _read_pair(self, pair: tuple[Any, ...]) -> bool:
        """The commonest case, quickly: two sound floats. Returns False for anything else."""
        if len(pair) != 2 or type(pair[0]) is not float or type(pair[1]) is not float:
            return False
        x, y = pair
        if not (-LARGEST <= x <= LARGEST and -LARGEST <= y <= LARGEST):
            return False
        self.x, self.y, self.z, self.spatial = x, y, 0.0, False
        return True

    def _read_edges(self, rect: Any, name: str) -> None:
        try:
            left, right = rect.left + 0.0, rect.right + 0.0
            top, bottom = rect.top + 0.0, rect.bottom + 0.0
        except (TypeError, AttributeError, OverflowError):
            raise _refusal(name, rect) from None
        if not abs(left) + abs(right) + abs(top) + abs(bottom) <= LARGEST:
            for edge in ("left", "right", "top", "bottom"):
                checks.number(f"The {edge} edge of {name}", getattr(rect, edge))
        self.x, self.y, self.z = (left + right) * 0.5, (top + bottom) * 0.5, 0.0
        self.half_w, self.half_h = abs(right - left) * 0.5, abs(bottom - top) * 0.5
        self.rounding = 0.0
        self.spatial = False

    def _read_point(self, point: Any, axes: Axes, name: str) -> None:
        try:
            size = len(point)
            x, y = point[0] + 0.0, point[1] + 0.0
            z = point[2] + 0.0 if size == 3 else 0.0
            within = abs(x) + abs(y) + abs(z) <= LARGEST
        except (TypeError, ValueError, LookupError, OverflowError):
            raise _refusal(name, point) from None
        if size > 3:
            raise _refusal(name, point)
        if not within:
            for part in point:
                checks.number(f"Each number in {name}, {show(point)},", part)
        if size == 3 and axes.y_is_height:
            y, z = z, y
        # float() keeps NumPy's narrower numbers from spreading.
        self.x, self.y, self.z = float(x), float(y), float(z)
        self.spatial = size == 3

    def resize(self, half_w: float, half_h: float, rounding: float) -> None:
        self.half_w, self.half_h, self.rounding = half_w, half_h, rounding

    def copy_from(self, other: Place) -> None:
        self.x, self.y, self.z = other.x, other.y, other.z
        self.half_w, self.half_h, self.rounding = other.half_w, other.half_h, other.rounding
        self.spatial, self.below, self.above = other.spatial, other.below, other.above

    def eye(self) -> float:
        """The height that it looks and shoots from, and is first seen at."""
        return self.z + 0.9 * self.above - 0.1 * self.below

    def middle(self) -> float:
        return self.z + 0.5 * (self.above - self.below)

    def vec(self, axes: Axes) -> Vec:
        return axes.vec(self.x, self.y, self.z, self.spatial)

    def gap(self, other: Place) -> float:
        """The space between two bodies, or 0 if they touch."""
        rounding = self.rounding + other.rounding
        dx = abs(other.x - self.x) - (self.half_w + other.half_w - rounding)
        dy = abs(other.y - self.y) - (self.half_h + other.half_h - rounding)
        dz = other.z - self.z
        if self.above + self.below + other.above + other.below > 0.0:
            # One with a height is a cylinder, so its rounding doesn't reach up or down.
            dz = max(dz - self.above - other.below, -dz - self.below - other.above, 0.0)
            dx, dy = max(dx, 0.0), max(dy, 0.0)
            gap = max(sqrt(dx * dx + dy * dy) - rounding, 0.0)
            return sqrt(gap * gap + dz * dz)
        squared = dz * dz + (dx * dx if dx > 0.0 else 0.0) + (dy * dy if dy > 0.0 else 0.0)
        gap = sqrt(squared) - rounding
        return gap if gap > 0.0 else 0.0

    def depth(self, other: Place) -> float:
        """How far two bodies overlap on the level's plane. It is negative while they are apart."""
        rounding = self.rounding + other.rounding
        dx = abs(other.x - self.x) - (self.half_w + other.half_w - rounding)
        dy = abs(other.y - self.y) - (self.half_h + other.half_h - rounding)
        return rounding - (sqrt(dx * dx + dy * dy) if dx > 0.0 and dy > 0.0 else max(dx, dy))


def rect_of(thing: Any) -> Any:
    """The object that holds the edges of a rect or sprite, or None if it has none."""
    if hasattr(thing, "left") and hasattr(thing, "bottom"):
        return thing
    for name in _HITBOXES:
        hitbox = getattr(thing, name, None)
        if hitbox is not None and hasattr(hitbox, "left"):
            return hitbox
    rect = getattr(thing, "rect", None)
    if hasattr(rect, "left"):
        return rect
    struct = thing if rect is None else rect
    if is_struct(struct):
        return edges_of(struct)
    if rect is None and not hasattr(thing, "__dict__") and _starts_with_number(thing):
        _POINT_TYPES.add(type(thing))
    return rect


def is_node(thing: Any) -> bool:
    """Whether this is a Panda3D ``NodePath``, as an Ursina ``Entity`` is too."""
    return hasattr(thing, "get_net_transform")


def is_one_place(thing: Any) -> bool:
    """Whether this is a single point, rect or sprite, as opposed to a collection of them."""
    if type(thing) not in _POINT_TYPES and (rect_of(thing) is not None or is_struct(thing)):
        return True
    return _starts_with_number(thing) or not hasattr(thing, "__iter__") or isinstance(thing, str)


def _starts_with_number(thing: Any) -> bool:
    try:
        first = thing[0]
    except (TypeError, LookupError):
        return False
    return type(first) is float or (hasattr(first, "__float__") and not hasattr(first, "__len__"))


def place_of(thing: Any, axes: Axes, name: str) -> Place:
    place = Place()
    place.read(thing, axes, name)
    return place


def _refusal(name: str, thing: Any) -> AggroError:
    mend = " Try passing its .position." if hasattr(thing, "position") else ""
    return AggroError(
        f"{name} must be a point of two or three numbers, something with left, right, top and "
        f"bottom, or a sprite with a .rect, not {show(thing)}.{mend}"
    )
