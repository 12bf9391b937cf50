"""The flags that say how to read a map, which every command that takes one shares."""

from __future__ import annotations

import argparse
from typing import Any

_ROLES = ("solid", "one_way", "ladder", "hazard", "fence", "smoke", "player", "spawns", "routes")


def add_map_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--view", choices=("top", "side"), help="guessed if not given")
    parser.add_argument(
        "--level", help="one level of an LDtk project or a Tiled world: its name, or from 0"
    )
    parser.add_argument("--scale", type=float, help="multiply the map's lengths by this")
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
    given = {name: getattr(arguments, name) for name in ("level", "view", "scale", *_ROLES)}
    return {name: value for name, value in given.items() if value is not None}


def _name_or_number(word: str) -> str | int:
    return int(word) if word.isdecimal() else word
