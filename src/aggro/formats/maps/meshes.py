"""Reading a level from an OBJ or glTF file, through trimesh."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aggro.base.errors import AggroError, FileError
from aggro.base.vector import Vec
from aggro.formats import limits
from aggro.formats.maps.game_map import GameMap
from aggro.formats.maps.report import Guess
from aggro.level.level import Level
from aggro.level.markers import Marker

SUFFIXES = (".obj", ".gltf", ".glb")
_MOST_FACES = 1_000_000


def read_mesh(path: Path, y: str, scale: float, settings: Mapping[str, float]) -> GameMap:
    """``settings`` are those of ``from_mesh``. A glTF file's empty nodes become markers."""
    scene, is_gltf = _load(path), path.suffix.lower() != ".obj"
    # glTF always has y up, and an engine with z up turns it over as it loads it.
    turns = is_gltf and y == "up"

    def placed(point: Any) -> Vec:
        a, b, c = (float(number) * scale for number in point)
        return Vec(a, 0.0 - c, b) if turns else Vec(a, b, c)

    try:
        vertices, faces = _triangles(scene)
        up: Any = "up" if y == "up" else "height"
        level = Level.from_mesh(list(map(placed, vertices)), faces, y=up, **settings)
        level.markers = [
            Marker(name, placed(scene.graph[name][0][:3, 3]), type=name.partition(".")[0])
            for name in (_empty_nodes(scene) if is_gltf else ())
        ]
    except AggroError as error:
        raise FileError(f"{path}: {error}") from None
    player = next((each for each in level.markers if each.type.lower() == "player"), None)
    why = "you said so" if y != "down" else "that is usual in such a file"
    guess = Guess("up", "the z axis" if y == "up" else "the y axis", why)
    return GameMap(level, "top", player, (), (guess,))


def _load(path: Path) -> Any:
    try:
        import trimesh
    except ImportError:
        raise AggroError(
            f"Reading {path.name} needs trimesh. Install aggro's meshes extra, or run: "
            "pip install trimesh"
        ) from None
    if not path.is_file():
        raise FileError(f"{path}: there is no such file.")
    if path.stat().st_size > limits.BYTES:
        raise FileError(f"{path}: it is over the limit of {limits.BYTES // 2**20} MB.")
    try:
        return trimesh.load_scene(path, process=False, skip_materials=True)
    except IndexError as error:
        raise FileError(f"{path}: a face has an index that is out of range ({error}).") from None
    except Exception as error:  # trimesh has no error of its own for a damaged file.
        raise FileError(
            f"{path}: it is damaged, or lacks a file that it needs ("
            f"{type(error).__name__}: {error})."
        ) from None


def _triangles(scene: Any) -> tuple[list[Any], list[Any]]:
    vertices: list[Any] = []
    faces: list[Any] = []
    for node in sorted(scene.graph.nodes_geometry):
        matrix, name = scene.graph[node]
        shape = scene.geometry[name]
        if len(getattr(shape, "faces", ())):
            if len(faces) + len(shape.faces) > _MOST_FACES:
                raise AggroError(f"It has more than {_MOST_FACES:,} faces, which is the limit.")
            if shape.faces.max() >= len(shape.vertices):
                raise AggroError(
                    f"A face has the index {shape.faces.max()}, which is out of range."
                )
            faces += (shape.faces + len(vertices)).tolist()
            # A product of matrices rounds differently from one machine to another.
            x, y, z = (shape.vertices[:, axis, None] * matrix[:3, axis] for axis in range(3))
            vertices += (x + y + z + matrix[:3, 3]).tolist()
    return vertices, faces


def _empty_nodes(scene: Any) -> list[str]:
    parents = set(scene.graph.transforms.parents.values())
    return sorted(set(scene.graph.nodes) - set(scene.graph.nodes_geometry) - parents)
