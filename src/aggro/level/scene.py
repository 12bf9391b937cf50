"""Reading the triangles of a Panda3D scene graph, which is what an Ursina scene is too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show, warn
from aggro.base.place import is_node
from aggro.base.trig import cos, sin

_Face = list[Any]  # Its corners, as Panda3D's points.
_AROUND, _RINGS = 16, 4  # A sphere has this many sides, and this many rings in each half.
_BOX_FACES = ((0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5))
# What a game casts about to find things, as opposed to what it finds.
_PROBES = ("CollisionRay", "CollisionLine", "CollisionSegment", "CollisionParabola")
_PLANE_MARGIN = 0.25  # An endless plane reaches this share of the scene's size beyond the rest.


def read_scene(root: Any, ignore: Any) -> tuple[list[Any], list[range], Literal["height", "up"]]:
    """The vertices and faces under a node, in the world's coordinates, and which way is up."""
    if not is_node(root) or root.is_empty():
        raise AggroError(
            f"from_scene needs Ursina's scene, an Entity or a Panda3D NodePath, not {show(root)}."
        )
    from panda3d.core import LVector3

    nodes = list(_walk(root, _as_nodes(ignore)))
    faces = _collision_faces(nodes) or _drawn_faces(nodes)
    if not faces:
        raise AggroError(
            f"{show(root)} has no colliders and nothing drawn, so there is no walkable ground. "
            "Call from_scene once the level has been made."
        )
    vertices: list[Any] = []
    ranges = []
    for face in faces:
        ranges.append(range(len(vertices), len(vertices) + len(face)))
        vertices += map(tuple, face)
    return vertices, ranges, "height" if LVector3.up().y else "up"


def bounds_of(node: Any) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The least and greatest corner of a node's colliders, or else of what it draws."""
    nodes = list(_walk(node, set()))
    points = [point for face in _collision_faces(nodes) or _drawn_faces(nodes) for point in face]
    if not points:
        raise AggroError(f"{show(node)} has no collider and nothing drawn, so it has no size.")
    axes = list(zip(*points, strict=True))
    return tuple(map(min, axes)), tuple(map(max, axes))


def _as_nodes(ignore: Any) -> set[Any]:
    things = (ignore,) if is_node(ignore) else checks.items("ignore", ignore)
    nodes = set()
    for thing in things:
        if is_node(thing):
            nodes |= set() if thing.is_empty() else {thing.get_key()}
        elif isinstance(thing, list | tuple | set):
            nodes |= _as_nodes(thing)
        else:
            raise AggroError(f"ignore takes Entities or NodePaths, not {show(thing)}.")
    return nodes


def _walk(root: Any, ignored: set[Any]) -> Iterator[Any]:
    """Every node, but not what is stashed, such as a disabled Entity, or is on the camera."""
    waiting = [root]
    while waiting:
        path = waiting.pop()
        kind = path.node().get_type().name
        if path.get_key() not in ignored and kind != "Camera" and path.name not in _UI:
            yield path
            waiting += reversed(list(path.get_children()))


# Ursina's camera holds its UI, and a first-person game's gun. The rest are overlays.
_UI = ("camera", "ui_render", "ui", "render2d", "aggro-overlay", "aggro-ground")


def _collision_faces(nodes: list[Any]) -> list[_Face]:
    faces: list[_Face] = []
    planes = []
    for path in nodes:
        node = path.node()
        if node.is_collision_node() and not node.get_into_collide_mask().is_zero():
            matrix = path.get_net_transform().get_mat()
            for solid in node.get_solids():
                if not solid.is_tangible():
                    continue
                if type(solid).__name__ == "CollisionPlane":
                    planes.append(solid.get_plane() * matrix)
                else:
                    faces += [list(map(matrix.xform_point, face)) for face in _faces_of(solid)]
    if planes:
        around = faces + _drawn_faces(nodes)
        faces += [_within(plane, around) for plane in planes if around]
    return faces


def _faces_of(solid: Any) -> Iterable[_Face]:
    kind = type(solid).__name__
    if kind == "CollisionPolygon":
        return [list(solid.get_points())] if solid.get_num_points() >= 3 else []
    if kind == "CollisionBox":
        corners = list(product(*zip(solid.get_min(), solid.get_max(), strict=True)))
        return [[corners[at] for at in face] for face in _BOX_FACES]
    if kind in ("CollisionSphere", "CollisionInvSphere"):
        return _capsule(solid.get_center(), solid.get_center(), solid.get_radius())
    if kind in ("CollisionCapsule", "CollisionTube"):
        return _capsule(solid.get_point_a(), solid.get_point_b(), solid.get_radius())
    if kind == "CollisionFloorMesh":
        points = list(solid.get_vertices())
        return [[points[at] for at in face] for face in solid.get_triangles()]
    if kind not in _PROBES:
        warn(f"from_scene can't read a {kind}, and has left it out. Use Level.from_mesh for it.")
    return []


def _capsule(a: Any, b: Any, radius: float) -> Iterator[_Face]:
    from panda3d.core import LVector3

    along = b - a
    if not along.normalize():
        along = LVector3.up()
    across, third = _square_to(along)
    rings = []
    for end, first in ((a, -_RINGS), (b, 0)):
        for ring in range(first, first + _RINGS + 1):
            rise, wide = radius * sin(90.0 * ring / _RINGS), radius * cos(90.0 * ring / _RINGS)
            turns = [360.0 * side / _AROUND for side in range(_AROUND + 1)]
            middle = end + along * rise
            rings.append([middle + (across * cos(t) + third * sin(t)) * wide for t in turns])
    for low, high in pairwise(rings):
        for side in range(_AROUND):
            yield [low[side], low[side + 1], high[side + 1]]
            yield [low[side], high[side + 1], high[side]]


def _square_to(direction: Any) -> tuple[Any, Any]:
    """Two unit vectors that are square to a third, and to each other."""
    across = direction.cross((1, 0, 0) if abs(direction.x) < 0.9 else (0, 1, 0)).normalized()
    return across, direction.cross(across)


def _within(plane: Any, faces: list[_Face]) -> _Face:
    """The part of an endless plane that is beside the rest of the scene."""
    normal = plane.get_normal().normalized()
    origin, (across, along) = plane.get_point(), _square_to(normal)
    ends = []
    for axis in across, along:
        runs = [axis.dot(point - origin) for face in faces for point in face]
        ends.append((min(runs), max(runs)))
    margin = _PLANE_MARGIN * max(high - low for low, high in ends)
    (u0, u1), (v0, v1) = ((low - margin, high + margin) for low, high in ends)
    return [origin + across * u + along * v for u, v in ((u0, v0), (u1, v0), (u1, v1), (u0, v1))]


def _drawn_faces(nodes: list[Any]) -> list[_Face]:
    from panda3d.core import GeomVertexReader

    faces = []
    for path in nodes:
        if path.node().is_geom_node() and not path.is_hidden():
            matrix = path.get_net_transform().get_mat()
            for geom in path.node().get_geoms():
                reader, points = GeomVertexReader(geom.get_vertex_data(), "vertex"), []
                while reader.has_column() and not reader.is_at_end():
                    points.append(matrix.xform_point(reader.get_data3()))
                for primitive in geom.get_primitives():
                    if primitive.get_primitive_type() == primitive.PT_polygons:
                        corners = [points[at] for at in primitive.decompose().get_vertex_list()]
                        faces += [corners[at : at + 3] for at in range(0, len(corners), 3)]
    return faces
