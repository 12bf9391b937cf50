"""``MeshLevel``: the ``Level`` that ``from_mesh`` makes, with its doors and its navigation."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterable
from typing import Any, NoReturn

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.checks import LARGEST
from aggro.base.errors import AggroError, show
from aggro.base.numeric import sqrt
from aggro.base.place import Place, is_node
from aggro.base.protocols import PlaceLike, PointLike
from aggro.base.vector import Vec
from aggro.bodies.mesh.body import check_is_spatial
from aggro.level.door import Door
from aggro.level.level import Level, Path, RayHit, ground_of, space_of
from aggro.level.mesh_navigation import MeshNavigation
from aggro.navigation.mesh.paths import path_between
from aggro.space.layers import DOOR, Layer, Layers, as_layers, layers_of, mask_of
from aggro.space.mesh.additions import Block, Link
from aggro.space.mesh.building import build
from aggro.space.mesh.constants import CLIMB, TELEPORT
from aggro.space.mesh.space import MeshSpace
from aggro.space.mesh.triangles import MOST_TRIANGLES, corners_of
from aggro.space.mesh.walkable import walkable_for
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import given

_WALL = int(Layer.WALL)
_SOLID = Layer.SOLID
_BODIES = mask_of(_SOLID)


class MeshLevel(Level):
    """A level of triangles. They never change, but boxes, doors and links can be added."""

    __slots__ = ("_mesh", "_settings")

    def __init__(
        self, corners: array[float], y: Any, step: float, slope: float, cell: float | None
    ) -> None:
        step, slope = checks.positive("step", step), checks.not_negative("slope", slope)
        if slope > 85.0:
            raise AggroError(f"slope is {slope:g}, and the steepest is 85 degrees.")
        if step < 1e-3:
            raise AggroError(f"step is {step:g}, and the least is 0.001. Use a smaller unit.")
        super().__init__(tile=2.0 * step, y=y)
        cell = None if cell is None else checks.positive("cell", cell)
        self._mesh = build(corners, self._axes, step, slope, cell)
        self._settings = step, slope, self._mesh.floors.cell
        self._navigation = MeshNavigation(self._space, self._mesh)

    def add_door(self, rect: PlaceLike) -> Door:
        block = self._block(rect, DOOR)
        for other in self._doors:
            if isinstance(other, MeshDoor) and other.block.meets(block):
                raise AggroError(f"{show(rect)} overlaps {other!r}. Give each door its own box.")
        door = MeshDoor(self, block)
        door.open = False
        self._doors += (door,)
        return door

    def add(self, rect: PlaceLike, *, layer: Layers = Layer.WALL) -> None:
        block = self._block(rect, int(as_layers("layer", layer)))
        if not block.layers & _BODIES:
            # Lava may be flush with the floor, and must reach the shins to be in anyone's way.
            block = block._replace(z1=max(block.z1, block.z0 + self._settings[0]))
        self._mesh.edit((*self._mesh.blocks, block), self._mesh.links)

    def remove(self, rect: PlaceLike, *, layers: Layers = Layer.ALL) -> None:
        hole, kept = self._block(rect, int(as_layers("layers", layers))), []
        hair = 1e-3 * self.tile  # A node's bounds may have rounded otherwise when it was added.
        hole = Block._make([*(n - hair for n in hole[:3]), *(n + hair for n in hole[3:6]), hole[6]])
        for block in self._mesh.blocks:
            if not (block.layers & hole.layers and block.meets(hole)):
                kept.append(block)
                continue
            if block.layers & ~hole.layers:
                kept.append(block._replace(layers=block.layers & ~hole.layers))
            kept += block._replace(layers=block.layers & hole.layers).without(hole)
        self._mesh.edit(tuple(kept), self._mesh.links)

    def add_link(
        self, a: PlaceLike, b: PlaceLike, *, teleport: bool = False, one_way: bool = False,
        name: str = "",
    ) -> None:  # fmt: skip
        how, name = (
            TELEPORT if checks.flag("teleport", teleport) else CLIMB,
            checks.instance_of(str)("name", name),
        )
        start, end = self._end_of_link(a, "a"), self._end_of_link(b, "b")
        links = [Link(*start, *end, how, name), Link(*end, *start, how, name)]
        added = links[:1] if checks.flag("one_way", one_way) else links
        self._mesh.edit(self._mesh.blocks, (*self._mesh.links, *added))

    def _end_of_link(self, point: PlaceLike, name: str) -> tuple[float, float, float]:
        place, ground = self._point(point, name), walkable_for(self._mesh, 0.0, 0.0, 0.0, _WALL)
        if not ground.nearest(place.x, place.y, place.z, self.tile):
            raise AggroError(f"{name} is {show(point)}, which has no walkable ground under it.")
        return ground.x, ground.y, ground.height_at(ground.patch, ground.x, ground.y)

    def add_polygon(
        self, points: Iterable[PlaceLike], *, layer: Layers = Layer.WALL, closed: bool = True
    ) -> None:
        raise AggroError("add_polygon is for flat levels. On a mesh, add takes a box.")

    def add_platform(self, rect: PlaceLike, between: tuple[PlaceLike, PlaceLike]) -> NoReturn:
        raise AggroError("Moving platforms are for a side view. On a mesh, use add_link.")

    def add_spring(self, rect: PlaceLike, speed: float) -> NoReturn:
        raise AggroError("Springs are for a side view. On a mesh, use add_link.")

    def set_cost(self, layer: Layers, cost: float) -> None:
        raise AggroError(
            "set_cost is for flat levels. On a mesh, enemies keep off a box on the hazard layer."
        )

    def ground_at(self, point: PlaceLike) -> Vec | None:
        place, step = self._place(point, "point"), self._settings[0]
        top = self._mesh.floors.tree.bounds[5] + step
        start, limit = min(place.z + step, top) if place.spatial else top, 4.0 * LARGEST
        run = self._mesh.floors.tree.ray(place.x, place.y, start, 0.0, 0.0, -1.0, limit)
        return None if run == limit else self._axes.vec(place.x, place.y, start - run, True)

    def solid_at(self, point: PlaceLike, *, layers: Layers = Layer.SOLID) -> bool:
        at = self._point(point, "point")
        mask = mask_of(as_layers("layers", layers))
        return self._mesh.has_block(at.x, at.y, at.z, at.x, at.y, at.z, mask)

    def line_of_sight(self, a: PlaceLike, b: PlaceLike, *, layers: Layers = Layer.OPAQUE) -> bool:
        start, end = self._point(a, "a"), self._point(b, "b")
        mask = mask_of(as_layers("layers", layers))
        return self._mesh.is_clear(start.x, start.y, start.z, end.x, end.y, end.z, mask)

    def raycast(
        self, origin: PlaceLike, direction: PointLike, distance: float, *,
        layers: Layers = Layer.SOLID,
    ) -> RayHit | None:  # fmt: skip
        start, way = self._point(origin, "origin"), self._place(direction, "direction")
        limit, mask = (
            checks.not_negative("distance", distance),
            mask_of(as_layers("layers", layers)),
        )
        length = sqrt(way.x * way.x + way.y * way.y + way.z * way.z)
        if not length:
            raise AggroError(f"direction is {show(direction)}, which points nowhere.")
        mesh, dx, dy, dz = self._mesh, way.x / length, way.y / length, way.z / length
        run = mesh.ray_3d(start.x, start.y, start.z, dx, dy, dz, limit, mask)
        if run == limit:
            return None
        point = self._axes.vec(start.x + dx * run, start.y + dy * run, start.z + dz * run, True)
        normal = self._axes.vec(mesh.normal_x, mesh.normal_y, mesh.normal_z, True)
        return RayHit(point, run, normal, layers_of(mesh.met))

    def find_path(
        self, start: PlaceLike, goal: PlaceLike, radius: float = 0, smooth: bool = True, *,
        layers: Layers = Layer.SOLID, height: float | None = None, max_drop: float | None = None,
    ) -> Path | None:  # fmt: skip
        first, last = self._point(start, "start"), self._point(goal, "goal")
        radius = checks.not_negative("radius", radius)
        height = 4.0 * radius if height is None else checks.not_negative("height", height)
        drop = 0.0 if max_drop is None else checks.not_negative("max_drop", max_drop)
        mask = _BODIES if layers is _SOLID else mask_of(as_layers("layers", layers)) | _WALL
        ground = walkable_for(self._mesh, radius, height, drop, mask)
        found = path_between(ground, first, last, self._axes)
        return None if found is None else Path(*found)

    def settings(self) -> tuple[float, float, float]:
        """Its step, slope and cell."""
        return self._settings

    def _point(self, thing: Any, name: str) -> Place:
        place = self._place(thing, name)
        check_is_spatial(place)
        return place

    def _block(self, thing: Any, layers: int) -> Block:
        """A node's bounds, two opposite corners, or a flat rect, which reaches every floor."""
        if is_node(thing):
            from aggro.level.scene import bounds_of

            thing = bounds_of(thing)
        if not (isinstance(thing, list | tuple) and len(thing) == 2):
            if isinstance(thing, list | tuple) and len(thing) != 4:
                raise AggroError(
                    f"On a mesh, a box is two opposite corners, an Entity or a NodePath, not "
                    f"{show(thing)}."
                )
            x0, y0, x1, y1 = self._box(thing)
            return Block(x0, y0, -LARGEST, x1, y1, LARGEST, layers)
        a, b = (self._point(corner, "Each corner of a box") for corner in thing)
        half = 1e-3 * self.tile  # A flat door must be thick enough to have two sides.
        (x0, x1), (y0, y1), (z0, z1) = (
            (min(p, q, 0.5 * (p + q) - half), max(p, q, 0.5 * (p + q) + half))
            for p, q in ((a.x, b.x), (a.y, b.y), (a.z, b.z))
        )
        return Block(x0, y0, z0, x1, y1, z1, layers)

    def __repr__(self) -> str:
        count, (step, slope, cell) = len(self._mesh.floors.tree.corners) // 9, self._settings
        return f"<Level of {count:,} triangles, {step=:g}, {slope=:g}, {cell=:g}, y={self.y!r}>"


class MeshDoor(Door):
    """A door of a mesh. While it is shut, its ``block`` is among the level's."""

    __slots__ = ("block",)

    def __init__(self, level: Level, block: Block) -> None:
        super().__init__(level, space_of(level), (block.x0, block.y0, block.x1, block.y1))
        self.block = block

    @property
    def open(self) -> bool:
        return self.block not in _mesh_in(self._level).blocks

    @open.setter
    def open(self, is_open: bool) -> None:
        if checks.flag("open", is_open) != self.open:
            mesh = _mesh_in(self._level)
            others = tuple(block for block in mesh.blocks if block != self.block)
            mesh.edit(others if is_open else (*others, self.block), mesh.links)

    def is_level_with(self, z: float) -> bool:
        """Whether it is on the same floor as one whose middle is at this height."""
        low, high = self.block.z0, self.block.z1
        return low - 0.25 * (high - low) <= z <= high


def from_mesh(
    vertices: Any, faces: Any, y: str, step: float, slope: float, cell: float | None
) -> Level:
    axes = Axes(checks.choice("y", y, ("height", "up")))
    return MeshLevel(corners_of(vertices, faces, axes), y, step, slope, cell)


def _mesh_in(level: Level) -> MeshSpace:
    mesh: Any = ground_of(level)
    return mesh  # type: ignore[no-any-return]


def _little_endian(numbers: array[float]) -> array[float]:
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _read_mesh(level: MeshLevel) -> Facts:
    corners = array("d", bytes(memoryview(_mesh_in(level).floors.tree.corners)))
    step, slope, cell = level.settings()
    return Facts(corners=_little_endian(corners).tobytes(), step=step, slope=slope, cell=cell)


def _make_level(cls: type, y: str, mesh: Facts) -> Level:
    data = mesh["corners"]
    corners = _little_endian(array("d", data[: len(data) // 72 * 72]))
    if not 0 < len(data) == 8 * len(corners) <= 72 * MOST_TRIANGLES or not all(
        abs(number) <= LARGEST for number in corners
    ):
        raise AggroError("the level's triangles are damaged.")
    return MeshLevel(corners, y, mesh["step"], mesh["slope"], mesh["cell"])


def _read_added(level: Level) -> list[list[list[Any]]]:
    mesh = _mesh_in(level)
    return [list(map(list, mesh.blocks)), list(map(list, mesh.links))]


def _write_added(level: Level, added: list[list[list[Any]]]) -> None:
    mesh = _mesh_in(level)
    blocks, links = tuple(map(Block._make, added[0])), tuple(map(Link._make, added[1]))
    if (blocks, links) != (mesh.blocks, mesh.links):
        mesh.edit(blocks, links)


_ADDED = Fact(_read_added, _write_added, ["terrain"])
declare(
    MeshLevel,
    {"terrain": None, "mesh": Fact(_read_mesh), "added": _ADDED},
    name="MeshLevel",
    make=_make_level,
    given=("y", "mesh"),
    converted={"terrain": _ADDED},
    not_state=("_mesh", "_settings"),
)
declare(
    MeshDoor,
    {"edges": None, "level": given("_level"), "box": Fact(lambda door: list(door.block))},
    name="MeshDoor",
    make=lambda _, level, box: MeshDoor(level, Block._make(box)),
    given=("level", "box"),
    not_state=("block",),
)
