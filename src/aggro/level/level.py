"""``Level``: what aggro knows of a game's ground."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from os import PathLike
from typing import Any, Literal

from aggro.base import checks, polygon
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show
from aggro.base.place import Place, place_of
from aggro.base.polygon import Box
from aggro.base.protocols import NodeLike, PlaceLike, PointLike
from aggro.base.vector import Vec
from aggro.level import shapes
from aggro.level.door import Door, overlaps
from aggro.level.markers import Marker
from aggro.level.navigation import Navigation
from aggro.level.platform import Platform, add_track
from aggro.level.rows import draw_rows
from aggro.level.terrain import TerrainCopy, copy_terrain, restore_terrain
from aggro.space.fixtures import Spring
from aggro.space.grid import editing
from aggro.space.grid.space import GridSpace
from aggro.space.layers import EDGE, Layer, Layers, as_layers, layers_of, mask_of
from aggro.space.space import Space
from aggro.state.declaration import COPYING, Fact, Facts, construct, declare, slot
from aggro.state.facts import given

YAxis = Literal["down", "up", "height"]
_CellList = Iterable[Sequence[int]]
_Rows = str | PathLike[str] | Iterable[Iterable[Any]]
_Pick = str | float | Iterable[float] | Callable[[Any], Any] | None
_MOST_COST = 100
_SOLID = Layer.SOLID
_BODIES = mask_of(_SOLID) | EDGE


@dataclass(frozen=True)
class Path:
    """A way from a start to a goal. Both are among its points."""

    points: tuple[Vec, ...]
    """Its corners, in order."""
    length: float
    """Its whole length, in the level's units."""


@dataclass(frozen=True)
class RayHit:
    """What a ray ran into."""

    point: Vec
    """Where the ray stopped."""
    distance: float
    """How far that is from its origin, in the level's units."""
    normal: Vec
    """The unit normal of the surface there."""
    layer: Layer
    """What the surface is made of."""


class Level:
    """Walls and other terrain, in the game's own coordinates. Make one with a ``from_`` method.

    ``y`` says which way the y axis points: ``"down"`` (pygame), ``"up"`` (Arcade, Panda3D) or
    ``"height"`` (Ursina, where the ground is x and z). A level copies what it is made from. All
    lengths are in the game's own unit, such as pixels or meters: these are the level's units.

    >>> level = Level.from_rows(["...", ".#.", "..."], tile=32)
    >>> level.line_of_sight((16, 48), (80, 48))
    False
    """

    __slots__ = (
        "__dict__", "__weakref__", "_axes", "_bullets", "_cells", "_crowd", "_doors", "_has_world",
        "_navigation", "_platforms", "_space", "markers",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(self, *, tile: float | None = None, y: YAxis = "down") -> None:
        self.markers: list[Marker] = []
        """The objects on its map, or the letters in its rows."""
        self._axes = Axes(y)
        self._space = GridSpace(self._axes, None if tile is None else _as_tile(tile))
        self._cells, self._navigation = self._space.cells, Navigation(self._space)
        self._has_world = False
        self._doors: tuple[Door, ...] = ()
        self._platforms: tuple[Platform, ...] = ()
        self._bullets: list[Any] = []  # A weak reference to each ``Bullets`` that was made for it.
        self._crowd: Any = None  # What the enemies here share. The first to spawn makes it.

    @classmethod
    def empty(cls, *, y: YAxis = "down", tile: float | None = None) -> Level:
        """Open ground with no edges. With no ``tile``, it takes one from the first wall added."""
        return cls(tile=tile, y=y)

    @classmethod
    def from_rows(
        cls, rows: _Rows, *, tile: float, y: YAxis = "down", solid: _Pick = None,
        fence: _Pick = None, smoke: _Pick = None, item: _Pick = None, one_way: _Pick = None,
        ladder: _Pick = None, hazard: _Pick = None,
    ) -> Level:  # fmt: skip
        r"""A level with edges, from text, lists of numbers, an array or a CSV file, top row first.

        In text, each keyword replaces one layer's symbols: ``#`` solid, ``~`` fence, ``%`` smoke,
        ``=`` one-way, ``H`` ladder and ``^`` hazard. ``/`` and ``\`` are slopes, and any other
        letter becomes a marker. For numbers, each keyword is a number, several, or a function of
        one, and ``solid`` is required.
        """
        level = cls(tile=_as_tile(tile), y=y)
        choices = _by_layer(solid, fence, smoke, item, one_way, ladder, hazard)
        level.markers = draw_rows(level._cells, rows, level._axes.up, choices)
        return level

    @classmethod
    def from_rects(
        cls, rects: Iterable[PlaceLike], *, tile: float, y: YAxis = "down",
        fence: Iterable[PlaceLike] = (), smoke: Iterable[PlaceLike] = (),
        item: Iterable[PlaceLike] = (), one_way: Iterable[PlaceLike] = (),
        ladder: Iterable[PlaceLike] = (), hazard: Iterable[PlaceLike] = (),
    ) -> Level:  # fmt: skip
        """A level that is open beyond its walls. They needn't sit on the grid.

        A rect is anything with edges, a sprite, or ``(least x, least y, width, height)``. An
        Arcade sprite has the shape of its hit box, so it can be a slope.
        """
        level = cls(tile=_as_tile(tile), y=y)
        groups = _by_layer(rects, fence, smoke, item, one_way, ladder, hazard)
        shapes.draw_rects(level._cells, groups, level._axes)
        return level

    @classmethod
    def from_cells(
        cls, cells: _CellList, *, tile: float, y: YAxis = "down", fence: _CellList = (),
        smoke: _CellList = (), item: _CellList = (), one_way: _CellList = (),
        ladder: _CellList = (), hazard: _CellList = (),
    ) -> Level:  # fmt: skip
        """A level that is open beyond its walls. Cell ``(i, j)`` starts at ``(i, j) * tile``."""
        level = cls(tile=_as_tile(tile), y=y)
        groups = _by_layer(cells, fence, smoke, item, one_way, ladder, hazard)
        shapes.draw_cells(level._cells, groups)
        return level

    @classmethod
    def from_mesh(
        cls, vertices: Iterable[PointLike], faces: Iterable[Iterable[int]], *,
        y: Literal["height", "up"] = "height", step: float = 0.5, slope: float = 45.0,
        cell: float | None = None,
    ) -> Level:  # fmt: skip
        """A 3D level, with floors above floors. Each face lists the indexes of its corners.

        ``y="height"`` is for a mesh whose y is up (Ursina, OBJ, glTF), and ``y="up"`` for one whose
        z is (Panda3D). Enemies walk up a ``step``, in the level's units, and a ``slope``, in
        degrees. ``cell`` is the finest detail that they notice: a sixth to a half of a step.

        >>> ramp = Level.from_mesh([(0, 0, 0), (8, 2, 0), (8, 2, 4), (0, 0, 4)], [(0, 1, 2, 3)])
        >>> round(ramp.ground_at((4, 9, 2)).y, 6)
        1.0
        """
        from aggro.level.mesh_level import from_mesh  # Flat games never load it.

        return from_mesh(vertices, faces, y, step, slope, cell)

    @classmethod
    def from_scene(
        cls, root: NodeLike, *, ignore: Any = (), step: float = 0.5, slope: float = 45.0,
        cell: float | None = None,
    ) -> Level:  # fmt: skip
        """``from_mesh``, of the colliders in Ursina's ``scene`` or under a Panda3D ``NodePath``.

        With no colliders it takes what is drawn. ``ignore`` is the nodes to leave out, with all
        that is under them: the player, the enemies and whatever else moves.
        """
        from aggro.level.scene import read_scene

        vertices, faces, y = read_scene(root, ignore)
        return cls.from_mesh(vertices, faces, y=y, step=step, slope=slope, cell=cell)

    @property
    def tile(self) -> float:
        """The side of one cell, in the level's units."""
        return self._cells.tile

    @property
    def y(self) -> str:
        """Which way the y axis points."""
        return self._axes.name

    @property
    def edges(self) -> Box | None:
        """Least x, least y, greatest x and greatest y, or None if the level is open."""
        cells = self._cells
        return (cells.x0, cells.y0, cells.x1, cells.y1) if cells.bounded else None

    @property
    def doors(self) -> tuple[Door, ...]:
        """Its doors, in the order that they were added."""
        return self._doors

    def add_door(self, rect: PlaceLike) -> Door:
        """Add a door, which is shut. It takes the place of any wall in its rect."""
        x0, y0, x1, y1 = box = self._box(rect)
        if x0 == x1 or y0 == y1:
            raise AggroError(f"A door needs a width and a height, and {show(rect)} lacks one.")
        inside = (x0 + x1) / 2.0, (y0 + y1) / 2.0, 0.499 * (x1 - x0), 0.499 * (y1 - y0)
        for other in self._doors:
            if overlaps(other, *inside):
                raise AggroError(f"{show(rect)} overlaps {other!r}. Give each door its own rect.")
        self._adopt_tile(box)
        door = Door(self, self._space, box)
        door.open = False
        self.remove(rect, layers=Layer.WALL)
        self._doors += (door,)
        return door

    @property
    def platforms(self) -> tuple[Platform, ...]:
        """Its moving platforms, in the order that they were added."""
        return self._platforms

    def add_platform(self, rect: PlaceLike, between: tuple[PlaceLike, PlaceLike]) -> Platform:
        """Add a platform that the game moves. ``between`` is the two ends of its center's line."""
        return self._add_platform(rect, between, False)

    def add_spring(self, rect: PlaceLike, speed: float) -> None:
        """Add a spring, which throws a body that steps or lands on it upward.

        ``speed`` is in units a second. With your own physics, the game does the throwing.
        """
        box, speed = self._box(rect), checks.positive("speed", speed)
        self._adopt_tile(box)
        editing.make_room(self._cells, [box])
        self._space.fixtures.add_spring(Spring(*box, speed))

    def add(self, rect: PlaceLike, *, layer: Layers = Layer.WALL) -> None:
        """Add a wall, such as a bridge's gate or a fallen rock. Enemies notice at once."""
        box, layers = self._box(rect), int(as_layers("layer", layer))
        self._adopt_tile(box)
        shapes.draw_rect(self._cells, rect, box, layers)
        self._space.record_edit(box)

    def add_polygon(
        self, points: Iterable[PlaceLike], *, layer: Layers = Layer.WALL, closed: bool = True
    ) -> None:
        """Add a polygon, or with ``closed=False`` a line of walls that have no thickness."""
        listed = points if type(points) is list else checks.items("points", points)
        places = [place_of(point, self._axes, "Each point") for point in listed]
        outline, layers = [(p.x, p.y) for p in places], int(as_layers("layer", layer))
        if len(outline) < (3 if closed else 2):
            raise AggroError(f"A polygon needs 3 points and a line 2, but got {show(outline)}.")
        box = polygon.bounds(outline)
        self._adopt_tile(box)
        shapes.draw_outline(self._cells, outline, box, layers, closed)
        self._space.record_edit(box)

    def remove(self, rect: PlaceLike, *, layers: Layers = Layer.ALL) -> None:
        """Clear all but doors from a rect, such as a wall that is blown up or grass that is cut."""
        box = self._box(rect)
        editing.carve(self._cells, box, int(as_layers("layers", layers)))
        self._space.record_edit(box)

    def add_link(
        self, a: PlaceLike, b: PlaceLike, *, teleport: bool = False, one_way: bool = False,
        name: str = "",
    ) -> None:  # fmt: skip
        """Join two places of a mesh, as a ladder does. One who crosses sends a ``LinkCrossed``.

        It climbs at its own speed, or with ``teleport`` is there at once.
        """
        raise AggroError("add_link is for a level from Level.from_mesh or Level.from_scene.")

    def ground_at(self, point: PlaceLike) -> Vec | None:
        """The point on the ground beneath this one, or None if there is none.

        Ground that is up to a step above it counts too. A flat level's ground is at a height of 0.
        """
        place = self._place(point, "point")
        return self._axes.vec(place.x, place.y, 0.0, place.spatial)

    def set_cost(self, layer: Layers, cost: float) -> None:
        """Make paths count each length on a layer ``cost`` times, from 1 to 100.

        They then go round mud or fire unless crossing is cheaper. It changes nobody's speed.
        """
        layers, cost = as_layers("layer", layer), checks.number("cost", cost)
        if not 1 <= cost <= _MOST_COST:
            raise AggroError(
                f"cost is {cost:g}, but it must be from 1, as on plain ground, to {_MOST_COST}. "
                "To favor a road, raise the cost of what is around it."
            )
        navigation = self._navigation
        navigation.set_costs(navigation.costs | {int(each): cost for each in layers})
        self._space.record_edit((0.0, 0.0, 0.0, 0.0))  # No wall has moved, but plans are stale.

    def prepare(self, *kinds: Any) -> None:
        """Survey the whole level for these kinds of enemy now, such as on a loading screen.

        Without it, ground is surveyed as enemies come to need it. It changes no result. A kind
        that takes its size from the game's rect is prepared for as one that fits in a cell, or
        not at all if it is a ``Walker``.
        """
        for kind in kinds:
            if not hasattr(type(kind), "_prepare"):
                raise AggroError(
                    f"prepare needs kinds of enemy, such as a Guard, not {show(kind)}."
                )
        for kind in kinds:
            kind._prepare(self)

    def solid_at(self, point: PlaceLike, *, layers: Layers = Layer.SOLID) -> bool:
        """Whether a point is in something that blocks bodies, or in any of ``layers``."""
        place = self._place(point, "point")
        return self._cells.holds(place.x, place.y, mask_of(as_layers("layers", layers)))

    def line_of_sight(self, a: PlaceLike, b: PlaceLike, *, layers: Layers = Layer.OPAQUE) -> bool:
        """Whether ``a`` can see ``b``. A wall that holds ``a`` is ignored."""
        start, end = self._place(a, "a"), self._place(b, "b")
        mask = mask_of(as_layers("layers", layers))
        return self._space.is_open(start.x, start.y, end.x, end.y, mask)

    def raycast(
        self,
        origin: PlaceLike,
        direction: PointLike,
        distance: float,
        *,
        layers: Layers = Layer.SOLID,
    ) -> RayHit | None:
        """The first thing within ``distance`` along a ray. A wall around ``origin`` is ignored."""
        start, way = self._place(origin, "origin"), self._place(direction, "direction")
        limit = checks.not_negative("distance", distance)
        mask = mask_of(as_layers("layers", layers))
        flat = sqrt(way.x * way.x + way.y * way.y)
        length = sqrt(flat * flat + way.z * way.z)
        if not length:
            raise AggroError(f"direction is {show(direction)}, which points nowhere.")
        if not flat:
            return None
        space, limit = self._space, limit * (flat / length)
        run = space.ray(start.x, start.y, way.x / flat, way.y / flat, limit, mask)
        if run == limit:
            return None
        share, vec, spatial = run / flat, self._axes.vec, start.spatial
        return RayHit(
            vec(start.x + way.x * share, start.y + way.y * share, start.z + way.z * share, spatial),
            run * (length / flat),
            vec(space.normal_x, space.normal_y, 0.0, spatial),
            layers_of(space.met),
        )

    def find_path(
        self, start: PlaceLike, goal: PlaceLike, radius: float = 0, smooth: bool = True, *,
        layers: Layers = Layer.SOLID, height: float | None = None, max_drop: float | None = None,
    ) -> Path | None:  # fmt: skip
        """A short way that keeps ``radius`` from every wall, or None if there is none.

        A rect as ``start`` gives the body's size if ``radius`` is 0. An end that is in a wall or
        past the edges has no path; one that is only too near a wall is moved clear of it.
        With ``smooth=False`` the path goes from cell to cell, in eight directions. ``height`` and
        ``max_drop`` are a kind's, and count only on a mesh, where the points are on the ground.
        """
        first, last = place_of(start, self._axes, "start"), place_of(goal, self._axes, "goal")
        radius = checks.not_negative("radius", radius)
        mask = _BODIES if layers is _SOLID else mask_of(as_layers("layers", layers)) | EDGE
        found = self._navigation.paths.route(first, last, radius, mask, bool(smooth), self._axes)
        return None if found is None else Path(*found)

    def _add_platform(self, rect: Any, between: Any, inert: bool) -> Platform:
        box = self._box(rect)
        self._adopt_tile(box)
        number = add_track(self._space, box, between, inert=inert)
        self._platforms += (Platform(self, self._space, number),)
        return self._platforms[-1]

    def _place(self, thing: Any, name: str) -> Place:
        return place_of(thing, self._axes, name)

    def _box(self, rect: Any) -> Box:
        return shapes.box_of(rect, self._axes)

    def _adopt_tile(self, box: Box) -> None:
        if not self._space.has_tile:
            short, long = sorted((box[2] - box[0], box[3] - box[1]))
            self._cells.set_tile(_as_tile(max(short, long / 16) or 1.0))
            self._space.has_tile = True

    def __repr__(self) -> str:
        cells = self._cells
        return f"<Level of {cells.cols}x{cells.rows} cells, tile={cells.tile:g}, y={self.y!r}>"


def add_inert_platform(level: Level, rect: Any, between: Any) -> Platform:
    """Add a map's platform, which holds nothing up until its position is first set."""
    return level._add_platform(rect, between, True)


def navigation_of(level: Level) -> Navigation:
    return level._navigation


def bullets_on(level: Level) -> list[Any]:
    return level._bullets


def space_of(level: Level) -> GridSpace:
    return navigation_of(level).space


def ground_of(level: Level) -> Space:
    """What rays and bullets meet. That is ``space_of``, except on a mesh, whose grid is empty."""
    return navigation_of(level).ground


def _terrain(level: Level) -> TerrainCopy:
    return copy_terrain(navigation_of(level))


def _set_terrain(level: Level, terrain: TerrainCopy) -> None:
    restore_terrain(navigation_of(level), terrain)


def _by_layer(*groups: Any) -> Mapping[Layer, Any]:
    """Pair the constructors' arguments with their layers, which come in the same order."""
    return dict(zip(Layer, groups, strict=False))


def _as_tile(tile: Any) -> float:
    size = checks.positive("tile", tile)
    if size < 1e-3:
        raise AggroError(f"tile is {size:g}, and the least is 0.001. Use a smaller unit of length.")
    return size


def _terrain_facts(level: Level) -> Facts:
    return Facts(_terrain(level).facts(), platform_positions=_positions(level))


def _positions(level: Level) -> list[float]:
    return [number for each in space_of(level).fixtures.positions for number in each]


def _set_positions(level: Level, numbers: list[float]) -> None:
    each = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
    space_of(level).fixtures.positions = list(each)


def _make_level(cls: type, y: YAxis, terrain: Facts) -> Level:
    level: Level = construct(cls, Level, tile=terrain["tile"], y=y)
    _set_terrain(level, TerrainCopy.from_facts(terrain))
    _set_positions(level, terrain.get("platform_positions", []))
    return level


declare(
    Level,
    {
        "y": given("y"),
        "terrain": Fact(_terrain_facts, covers=["terrain", "platform_positions"]),
        "markers": slot("markers", list, list),
        "doors": slot("_doors", list, tuple),
        "platforms": slot("_platforms", list, tuple),
        "crowd": given("_crowd"),
    },
    name="Level",
    make=_make_level,
    given=("y", "terrain"),
    converted={
        "terrain": Fact(_terrain, _set_terrain),
        "platform_positions": Fact(_positions, _set_positions),
    },
    not_state=tuple(set(Level.__slots__) - {"_doors", "_platforms"}),
    shallow=("_doors", "_platforms"),
)
