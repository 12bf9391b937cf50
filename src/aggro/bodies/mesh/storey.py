"""``Storey``: a mesh as one body finds it, from the floor that it is on."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.space.layers import Layer
from aggro.space.mesh.space import MeshSpace
from aggro.space.mesh.walkable import Walkable
from aggro.space.space import Space

_WALL = int(Layer.WALL)


class Storey(Space):
    """Behaviors ask about points on the plane. Here each stands for the floor beneath the body's
    own height, so they pick places on a mesh as they do on a grid. Its sizes are the body's own.
    """

    __slots__ = ("__weakref__", "body", "ground", "mesh")

    def __init__(self, mesh: MeshSpace) -> None:
        super().__init__(mesh.axes)
        self.mesh, self.has_floors, self.revision = mesh, True, mesh.revision
        self.tile, self.skin, self.speck = mesh.tile, mesh.skin, mesh.speck
        self.body = Place()
        self.ground: Walkable = None  # type: ignore[assignment]  # Its body sets both.
        mesh.followers.add(self)

    def level_of_feet(self) -> float:
        """The height to look down from, for its floor. It allows for a body that has sunk in."""
        body = self.body
        return max(body.z - body.below, body.middle() - self.mesh.floors.climb)

    def ray(self, x: float, y: float, dx: float, dy: float, limit: float, mask: int) -> float:
        """It runs from the body's eye height over one end to the same over the other."""
        z = self.level_of_feet()
        start = self._eyes_over(x, y, z)
        rise = self._eyes_over(x + dx * limit, y + dy * limit, z) - start
        span = sqrt(limit * limit + rise * rise)
        if span == 0.0:
            return limit
        share = limit / span
        run = self.ray_3d(x, y, start, dx * share, dy * share, rise / span, span, mask)
        return limit if run == span else run * share

    def _eyes_over(self, x: float, y: float, z: float) -> float:
        return self.mesh.floors.ground_under(x, y, z) + 0.9 * (self.body.above + self.body.below)

    def is_open_from(
        self, x: float, y: float, z: float, to_x: float, to_y: float, mask: int
    ) -> bool:
        end = self._eyes_over(to_x, to_y, self.level_of_feet())
        return self.mesh.is_clear(x, y, self._eyes_over(x, y, z), to_x, to_y, end, mask)

    def sweep(
        self, x: float, y: float, half_w: float, half_h: float, dx: float, dy: float, mask: int
    ) -> float:
        """With walls in the mask it keeps to the ground. With none, only boxes stop it."""
        body, ground = self.body, self.ground
        if not mask & _WALL:
            length, tall = sqrt(dx * dx + dy * dy), 0.49 * (body.above + body.below)
            if length == 0.0:
                return 1.0
            run = self.mesh.ray_to_blocks(
                x, y, body.middle(), dx / length, dy / length, 0.0, length, mask, half_w, tall
            )
            self._take_hit()
            return run / length
        self.met = _WALL
        if not ground.nearest(x, y, self.level_of_feet(), 2.0 * ground.floors.cell):
            return 0.0
        share = ground.trace(ground.patch, ground.x, ground.y, x + dx, y + dy)
        self.normal_x, self.normal_y, self.normal_z = ground.normal_x, ground.normal_y, 0.0
        return share

    def holds(self, x: float, y: float, mask: int) -> bool:
        """Whether it is where it couldn't stand, such as on a wall or a ceiling."""
        body, z = self.body, self.level_of_feet()
        height = body.z - body.below - self.mesh.floors.ground_under(x, y, z)
        return height > self.tile or self.ground.locate(x, y, z) is None

    def overlaps(self, x: float, y: float, half_w: float, half_h: float, mask: int) -> bool:
        body = self.body
        if mask & _WALL:
            slack = max(body.half_w - half_w, 0.0)
            return not (self.ground.nearest(x, y, self.level_of_feet(), slack))
        low, high = body.z - body.below, body.z + body.above
        return self.mesh.has_block(x - half_w, y - half_h, low, x + half_w, y + half_h, high, mask)

    def nearest_room(
        self, x: float, y: float, half_w: float, half_h: float, mask: int
    ) -> Point | None:
        ground = self.ground
        is_found = ground.nearest(x, y, self.level_of_feet(), 2.0 * half_w + self.tile)
        return (ground.x, ground.y) if is_found else None

    def has_any(self, mask: int) -> bool:
        return self.mesh.has_any(mask)

    def dangers(self, mask: int) -> int:
        return self.mesh.dangers(mask)

    def obstacle_at(self, x: float, y: float) -> tuple[str, Any]:
        return self.mesh.surface_in_words(self.met, self.normal_z), None

    def ray_3d(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float, limit: float, mask: int
    ) -> float:
        run = self.mesh.ray_3d(x, y, z, dx, dy, dz, limit, mask)
        self._take_hit()
        return run

    def _take_hit(self) -> None:
        mesh = self.mesh
        self.met, self.normal_z = mesh.met, mesh.normal_z
        self.normal_x, self.normal_y = mesh.normal_x, mesh.normal_y

    def is_open_to(self, looker: Place, target: Place, mask: int) -> bool:
        return self.mesh.is_open_to(looker, target, mask)

    def is_open_past(self, looker: Place, target: Place, dx: float, dy: float, mask: int) -> bool:
        return self.mesh.is_open_past(looker, target, dx, dy, mask)

    def head_of(self, looker: Place, target: Place) -> float:
        return self.mesh.head_of(looker, target)

    def aim_at(self, shooter: Place, target: Place, mask: int) -> float:
        return self.mesh.aim_at(shooter, target, mask)

    def give_height(self, place: Place, height: float) -> None:
        self.mesh.give_height(place, height)
