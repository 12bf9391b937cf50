"""The flags that say how to read a map, which every command that takes one shares."""

from __future__ import annotations

import argparse
from typing import Any

from aggro.base.errors import AggroError

_ROLES = ("solid", "one_way", "ladder", "hazard", "fence", "smoke", "player", "spawns", "routes")


def add_map_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--view", choices=("top", "side"), help="guessed if not given")
    parser.add_argument(
        "--level", help="one level of an LDtk project or a Tiled world: its name, or from 0"
    )
    parser.add_argument("--scale", type=float, help="multiply the map's lengths by this")
    mesh = parser.add_argument_group("for a mesh (.obj, .gltf, .glb)")
    mesh.add_argument("--up", choices=("y", "z"), help="the axis that is up (default: y)")
    mesh.add_argument("--step", type=float, help="the highest step that is walked (default: 0.5)")
    mesh.add_argument("--slope", type=float, help="the steepest slope, in degrees (default: 45)")
    mesh.add_argument("--cell", type=float, help="the finest detail (default: from the step)")
    roles = parser.add_argument_group(
        "what is what",
        "Each is guessed if not given. Name a layer, an object, a property or a tile id, and "
        "repeat the flag for several. The name ... keeps the guess too.",
    )
    for role in _ROLES:
        flag = "--" + role.replace("_", "-")
        roles.add_argument(flag, action="append", type=_name_or_number, metavar="NAME")


def map_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for ``read_map``."""
    names = ("level", "view", "scale", "step", "slope", "cell", *_ROLES)
    given = {name: getattr(arguments, name) for name in names}
    if arguments.up is not None:
        file = next(filter(None, (vars(arguments).get(name) for name in ("map", "file", "scene"))))
        if not file.lower().endswith((".obj", ".gltf", ".glb")):
            raise AggroError(f"--up is for a mesh, and {file} is none.")
        given["y"] = {"y": "height", "z": "up"}[arguments.up]
    return {name: value for name, value in given.items() if value is not None}


def _name_or_number(word: str) -> str | int:
    return int(word) if word.isdecimal() else word
