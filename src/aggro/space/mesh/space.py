"""``MeshSpace``: a level's triangles, and what has been added among them, as a ``Space``."""

from __future__ import annotations

from typing import Any
from weakref import WeakSet

from aggro.base.axes import Axes
from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.base.place import Place
from aggro.space.layers import DOOR, Layer, layers_of
from aggro.space.mesh.additions import Block
from aggro.space.mesh.floors import Floors
from aggro.space.space import Space

_WALL = int(Layer.WALL)
_EDITS_KEPT = 64
_STANDING = 0.15  # A point this share of a body's height off the ground is a pair of feet.


class MeshSpace(Space):
    """It answers questions that give a height. A body's ``Storey`` answers those on the plane.

    Every triangle is a wall. ``blocks`` and ``links`` are replaced, and never altered.
    """

    __slots__ = ("blocks", "edits", "floors", "followers", "layers", "links", "sizes")

    def __init__(self, axes: Axes, floors: Floors, tile: float) -> None:
        super().__init__(axes)
        self.floors, self.has_floors = floors, True
        self.tile, self.skin, self.speck = tile, 1e-7 * tile, 1e-4 * tile
        self.blocks: tuple[Any, ...] = ()
        self.links: tuple[Any, ...] = ()
        self.layers = _WALL
        self.edits: list[list[Any]] = []  # The blocks that came or went, at each late revision.
        self.followers: WeakSet[Space] = WeakSet()  # The storeys, which have its revision.
        self.sizes: dict[tuple[Any, ...], Any] = {}  # The ``Walkable`` of each size of body.

    def edit(self, blocks: tuple[Any, ...], links: tuple[Any, ...]) -> None:
        self.edits.append(list(set(blocks) ^ set(self.blocks)))
        del self.edits[:-_EDITS_KEPT]
        self.blocks, self.links, self.layers = blocks, links, _WALL
        for block in blocks:
            self.layers |= block.layers
        self.revision += 1
        for follower in self.followers:
            follower.revision = self.revision

    def has_block(
        self, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, mask: int
    ) -> bool:
        """Whether a box overlaps a block on these layers."""
        box = Block(x0, y0, z0, x1, y1, z1, 0)
        return any(block.layers & mask and block.meets(box) for block in self.blocks)

    def has_any(self, mask: int) -> bool:
        return self.layers & mask != 0

    def dangers(self, mask: int) -> int:
        return self.layers & mask

    def ray_3d(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float, limit: float, mask: int
    ) -> float:
        tree = self.floors.tree
        if mask & _WALL:
            limit = tree.ray(x, y, z, dx, dy, dz, limit)
            if tree.hit >= 0:
                at = 12 * tree.hit
                nx, ny, nz = tree.planes[at + 3], tree.planes[at + 4], tree.planes[at + 5]
                sign = -1.0 if nx * dx + ny * dy + nz * dz > 0.0 else 1.0
                self._meet(_WALL, sign * nx, sign * ny, sign * nz)
        return self.ray_to_blocks(x, y, z, dx, dy, dz, limit, mask, 0.0, 0.0)

    def ray_to_blocks(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float, limit: float,
        mask: int, wider: float, taller: float,
    ) -> float:  # fmt: skip
        """A ray against the blocks alone, each grown by so much sideways, and up and down."""
        for x0, y0, z0, x1, y1, z1, layers in self.blocks:
            if layers & mask:
                x0, x1 = x0 - wider - x, x1 + wider - x
                in_x, out_x = _entry(x0, x1, dx), -_entry(x0, x1, -dx)
                if in_x >= limit or out_x <= 0.0:
                    continue
                y0, y1, z0, z1 = y0 - wider - y, y1 + wider - y, z0 - taller - z, z1 + taller - z
                in_y, out_y = _entry(y0, y1, dy), -_entry(y0, y1, -dy)
                in_z, out_z = _entry(z0, z1, dz), -_entry(z0, z1, -dz)
                run = max(in_x, in_y, in_z)
                if -self.skin <= run < min(out_x, out_y, out_z, limit - self.skin):
                    limit = max(run, 0.0)
                    if run == in_x:
                        self._meet(layers & mask, -1.0 if dx > 0.0 else 1.0, 0.0, 0.0)
                    elif run == in_y:
                        self._meet(layers & mask, 0.0, -1.0 if dy > 0.0 else 1.0, 0.0)
                    else:
                        self._meet(layers & mask, 0.0, 0.0, -1.0 if dz > 0.0 else 1.0)
        return limit

    def _meet(self, layers: int, x: float, y: float, z: float) -> None:
        self.met, self.normal_x, self.normal_y, self.normal_z = layers, x + 0.0, y + 0.0, z + 0.0

    def is_clear(
        self, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float, mask: int
    ) -> bool:
        """Whether the line between two points meets nothing."""
        dx, dy, dz = to_x - x, to_y - y, to_z - z
        span = sqrt(dx * dx + dy * dy + dz * dz)
        if span == 0.0:
            return True
        return self.ray_3d(x, y, z, dx / span, dy / span, dz / span, span, mask) == span

    def is_open_to(self, looker: Place, target: Place, mask: int) -> bool:
        """It is enough that the target's head or its middle shows."""
        x, y, eye, head = looker.x, looker.y, looker.eye(), self.head_of(looker, target)
        if self.is_clear(x, y, eye, target.x, target.y, head, mask):
            return True
        middle = self._middle_of(looker, target, head)
        return middle != head and self.is_clear(x, y, eye, target.x, target.y, middle, mask)

    def is_open_past(self, looker: Place, target: Place, dx: float, dy: float, mask: int) -> bool:
        x, y, head = target.x + dx, target.y + dy, self.head_of(looker, target)
        return self.is_clear(looker.x, looker.y, looker.eye(), x, y, head, mask)

    def head_of(self, looker: Place, target: Place) -> float:
        """A target that has no height, and is on the ground, is taken to be as tall as it is."""
        if target.above + target.below > 0.0:
            return target.eye()
        height = looker.above + looker.below
        ground = self.floors.ground_under(
            target.x, target.y, target.z if target.spatial else looker.z
        )
        if target.spatial and abs(target.z - ground) > _STANDING * height:
            return target.z
        return ground + 0.9 * height

    def _middle_of(self, looker: Place, target: Place, head: float) -> float:
        if target.above + target.below > 0.0:
            return target.middle()
        return head if head == target.z else head - 0.4 * (looker.above + looker.below)

    def aim_at(self, shooter: Place, target: Place, mask: int) -> float:
        """It aims at the middle, unless that is behind cover."""
        head = self.head_of(shooter, target)
        middle = self._middle_of(shooter, target, head)
        x, y, eye = shooter.x, shooter.y, shooter.eye()
        return middle if self.is_clear(x, y, eye, target.x, target.y, middle, mask) else head

    def give_height(self, place: Place, height: float) -> None:
        """One that is near the ground stands on it, wherever in its body its position is."""
        place.below = place.above = 0.0
        if height != 0.0 and place.spatial:
            height = height if height > 0.0 else self.usual_height(place, True)
            below = place.z - self.floors.ground_under(place.x, place.y, place.z)
            is_standing = -self.floors.climb <= below <= height + self.floors.climb
            place.below = below if is_standing else 0.5 * height
            place.above = height - place.below

    def usual_height(self, place: Place, may_be_centered: bool) -> float:
        """A guess: twice the height of its center, if that is likely, or else twice its width."""
        radius = max(place.half_w, place.half_h) or 0.5 * self.tile
        center = place.z - self.floors.ground_under(place.x, place.y, place.z)
        if may_be_centered and 0.5 * radius <= center <= max(4.0 * radius, 1.25 * self.tile):
            # Rounding lets enemies of one kind share their ground, though the hills are uneven.
            return 0.1 * radius * floor(20.0 * center / radius + 0.5)
        return 4.0 * radius

    def surface_in_words(self, layers: int, normal_z: float) -> str:
        if layers & DOOR:
            return "a shut door"
        if not layers & _WALL:
            return f"a box of {layers_of(layers & -layers).name}".lower()
        if abs(normal_z) < 0.5:
            return "a wall"
        return "the ground" if normal_z > 0.0 else "a ceiling"


def _entry(low: float, high: float, pace: float) -> float:
    """When something that leaves 0 at this pace comes within a range, which may be in the past."""
    if pace == 0.0:
        return -INFINITY if low < 0.0 < high else INFINITY
    return (low if pace > 0.0 else high) / pace
