"""The flags that say how to read a map, which every command that takes one shares."""

from __future__ import annotations

import argparse
from typing import Any

_ROLES = ("solid", "one_way", "ladder", "hazard", "fence", "smoke", "player", "spawns", "routes")


def add_map_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--view", choices=("top", "side"), help="guessed if not given")
    parser.add_argument("--level", help="which of an LDtk project's levels: its name, or from 0")
    roles = parser.add_argument_group(
        "what is what",
        "Each is guessed if not given. Name a layer, an object, a property or a tile id, and "
        "repeat the flag for several.",
    )
    for role in _ROLES:
        flag = "--" + role.replace("_", "-")
        roles.add_argument(flag, action="append", type=_name_or_number, metavar="NAME")


def map_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for ``read_map``."""
    return {name: getattr(arguments, name) for name in ("level", "view", *_ROLES)}


def _name_or_number(word: str) -> str | int:
    return int(word) if word.isdecimal() else word
