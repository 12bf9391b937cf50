"""Enemy files: kinds, and the parts that they are made of, written in TOML."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aggro.brain.enemy_type import EnemyType
from aggro.errors import FileError, show
from aggro.formats.files import Files, as_path
from aggro.formats.toml import line_of, parse_toml
from aggro.tables.faults import SettingError, dotted
from aggro.tables.reading import Reader
from aggro.tables.supplied import Behaviors

__all__ = ["load_enemies"]


def load_enemies(
    path: str | os.PathLike[str], behaviors: Behaviors = None
) -> Mapping[str, EnemyType]:
    """The kinds in a TOML file, by name."""
    file = as_path(path)
    found = _read(file, Files().text(file), behaviors)
    return {name: each for name, each in found.items() if isinstance(each, EnemyType)}


def _read(path: Path, text: str, behaviors: Behaviors) -> dict[str, Any]:
    tables = parse_toml(path, text)
    try:
        for name, table in tables.items():
            if not isinstance(table, dict):
                raise SettingError(
                    (name,), f"{show(name)} must be under a header, such as [guard]."
                )
        reader = Reader(tables, behaviors)
        return {name: reader.named(name) for name in tables}
    except SettingError as error:
        line = line_of(text, error.keys)
        raise FileError(f"{path}, line {line}, at {dotted(error.keys)}: {error.reason}") from None
