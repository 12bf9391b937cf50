"""A mesh as seen from above, one floor at a time, for the tools that draw in two dimensions."""

from __future__ import annotations

from collections import Counter
from math import inf
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from aggro.base.polygon import Box
from aggro.enemy.enemy_type import EnemyType
from aggro.level.level import Level, ground_of
from aggro.navigation.mesh.portals import portals_of
from aggro.space.layers import Layer, mask_of
from aggro.space.mesh.space import MeshSpace
from aggro.space.mesh.walkable import Walkable, walkable_for
from aggro.tools.canvas import Color

_LOW, _HIGH = (52, 62, 92), (150, 168, 204)
_STOREY_TILES = 1.5  # Ground with less headroom than this isn't worth a floor of its own...
_LEAST_AREA = 4.0  # ...nor is less of it than this many square tiles.
_MOST_FLOORS = 32
_PLANS: WeakKeyDictionary[Level, FloorPlan] = WeakKeyDictionary()


class Slab(NamedTuple):
    """A rectangle of ground that is about level."""

    x0: float
    y0: float
    x1: float
    y1: float
    z: float


class FloorPlan(NamedTuple):
    """``slabs`` are from the lowest up. Each floor is all that is under one of the ``cuts``."""

    slabs: list[Slab]
    cuts: list[float]
    bounds: Box

    def cut_over(self, x: float, y: float, z: float) -> float:
        """The highest cut that shows someone at this point, with no ground drawn over them."""
        roof = next((slab.z for slab in self.within((x, y, x, y), inf) if slab.z > z), inf)
        return next((cut for cut in reversed(self.cuts) if z <= cut < roof), z)

    def shows(self, cut: float, x: float, y: float, z: float) -> bool:
        """Whether someone is under a cut, with none of its ground over them."""
        return z <= cut and not any(slab.z > z for slab in self.within((x, y, x, y), cut))

    def within(self, box: Box, cut: float) -> list[Slab]:
        x0, y0, x1, y1 = box
        near = (s for s in self.slabs if s.x1 >= x0 and s.x0 <= x1 and s.y1 >= y0 and s.y0 <= y1)
        return [slab for slab in near if slab.z <= cut]

    def color_of(self, slab: Slab) -> Color:
        """The higher, the lighter."""
        low, high = self.slabs[0].z, self.slabs[-1].z
        share = (slab.z - low) / (high - low) if high > low else 0.0
        return tuple(round(a + (b - a) * share) for a, b in zip(_LOW, _HIGH, strict=True))


def mesh_of(level: Level) -> MeshSpace | None:
    ground = ground_of(level)
    return ground if isinstance(ground, MeshSpace) else None


def plan_of(level: Level) -> FloorPlan | None:
    """The plan of a level's triangles, or None if it is flat."""
    mesh = mesh_of(level)
    if mesh is not None and level not in _PLANS:
        floors, ground = mesh.floors, walkable_for(mesh, 0.0, 0.0, 0.0, int(Layer.NONE))
        tiles = map(ground.tile, range(floors.tiles_x * floors.tiles_y))
        slabs = [slab for tile in tiles for it in tile.patches for slab in _slabs(ground, it)]
        slabs.sort(key=lambda slab: slab.z)
        x0, y0, _, x1, y1, _ = floors.tree.bounds[:6]
        _PLANS[level] = FloorPlan(
            slabs, [*_cuts(mesh), slabs[-1].z + 4 * mesh.tile], (x0, y0, x1, y1)
        )
    return _PLANS.get(level)


class Island(NamedTuple):
    """Ground that is all joined. ``upward_area`` is that whose faces are wound to look up."""

    patches: list[Any]
    area: float
    upward_area: float


def ground_for(level: Level, kind: EnemyType) -> Walkable:
    mesh: Any = mesh_of(level)
    radius, mask = kind.radius or 0.0, mask_of(kind.blocked_by) | int(Layer.WALL)
    return walkable_for(mesh, radius, kind.height or 4.0 * radius, 0.0, mask)


def islands_of(ground: Walkable) -> list[Island]:
    floors, seen, islands = ground.floors, set(), []
    ground.catch_up()
    up = -1.0 if ground.space.axes.y_is_height else 1.0  # Swapping two axes turns a face over.
    for index in range(floors.tiles_x * floors.tiles_y):
        for first in ground.tile(index).patches:
            if first in seen:
                continue
            patches, area, upward = [first], 0.0, 0.0
            seen.add(first)
            for patch in patches:
                onward = dict.fromkeys(portal.to for portal in portals_of(ground, patch))
                patches += [each for each in onward if each not in seen]
                seen.update(onward)
                size = (patch.x1 - patch.x0) * (patch.y1 - patch.y0) * floors.cell**2
                triangle = floors.triangles[ground.span_in(patch, patch.x0, patch.y0)]
                is_up = triangle >= 0 and up * floors.tree.planes[12 * triangle + 5] > 0.0
                area, upward = area + size, upward + size * (1.0 if is_up else 0.01)
            islands.append(Island(patches, area, upward))
    return islands


def squares_of(patch: Any, tolerance: float) -> list[tuple[int, int, int, int]]:
    """A patch, in cells. One that isn't level to within the tolerance is cut into squares."""
    side = 16 if patch.high - patch.low <= tolerance else 4
    return [
        (col, row, min(col + side, patch.x1), min(row + side, patch.y1))
        for row in range(patch.y0, patch.y1, side)
        for col in range(patch.x0, patch.x1, side)
    ]


def _slabs(ground: Walkable, patch: Any) -> list[Slab]:
    floors, slabs = ground.floors, []
    x, y, cell = floors.x0, floors.y0, floors.cell
    for left, low, right, high in squares_of(patch, floors.climb):
        z = floors.heights[ground.span_in(patch, (left + right) // 2, (low + high) // 2)]
        slabs.append(Slab(x + left * cell, y + low * cell, x + right * cell, y + high * cell, z))
    return slabs


def _cuts(mesh: MeshSpace) -> list[float]:
    """The fewest heights to cut at, so that nearly all covered ground is open to one of them."""
    floors, unit = mesh.floors, 0.25 * mesh.tile
    rooms = Counter(
        (round(floors.ceilings[span] / unit), round(floors.heights[span] / unit))
        for span in range(floors.count - 1)
        if _STOREY_TILES * mesh.tile <= floors.ceilings[span] - floors.heights[span] < 1e20
    )
    cuts: list[float] = []
    hidden: list[tuple[int, int]] = []  # The ceiling and the cells of each room that none shows.
    for (ceiling, floor), cells in sorted(rooms.items()):
        if not cuts or floor * unit + mesh.tile > cuts[-1]:
            hidden = [*(each for each in hidden if each[0] > floor + 4), (ceiling, cells)]
            if sum(count for _, count in hidden) * floors.cell**2 >= _LEAST_AREA * mesh.tile**2:
                cuts.append((hidden[0][0] - 1) * unit)
                hidden = []
    return cuts[:: len(cuts) // _MOST_FLOORS + 1]
