"""Finding a map's ``.tiled-project``, which holds the defaults of its classes."""

from __future__ import annotations

import os
from pathlib import Path

from aggro.base.errors import warn
from aggro.base.text_files import names_in
from aggro.formats import limits
from aggro.formats.files import MapFiles, beside
from aggro.formats.records import Record, parse_json

Classes = dict[tuple[str, str], list[Record]]  # The members of a class, by its use and its name.


def read_classes(map_path: Path, files: MapFiles) -> Classes:
    """The classes of the nearest project that the map belongs to. With no project, it is empty."""
    map_path = Path(os.path.abspath(map_path))
    for folder in map_path.parents:
        names = [name for name in names_in(folder) if name.lower().endswith(".tiled-project")]
        paths = [folder / name for name in names if not name.startswith("._")]  # macOS's litter.
        found = (parse_json(path, files.text(path)) for path in paths)
        if projects := [project for project in found if _holds(project, map_path)]:
            first, *others = projects
            for other in others:
                if other.get("propertyTypes", []) != first.get("propertyTypes", []):
                    warn(
                        f"{map_path} takes its classes from {first.path.name}, but those in "
                        f"{other.path.name} differ. Remove the project that isn't its own."
                    )
            return _classes(first)
    return {}


def _holds(project: Record, map_path: Path) -> bool:
    folders = [beside(project.path, str(name)) for name in project.items("folders", []) or ["."]]
    listed = (Path(os.path.abspath(folder)) for folder in folders)
    return project.path.parent == map_path.parent or any(map(map_path.is_relative_to, listed))


def _classes(project: Record) -> Classes:
    classes: Classes = {}
    for kind in project.records("propertyTypes", []):
        if kind.choice("type", ("class", "enum"), "enum") == "class":
            kind.within("members", len(kind.items("members", [])), limits.ALL_POINTS)
            name, members = kind.text("name"), list(kind.records("members", []))
            for use in kind.items("useAs", ["property"]):
                classes.setdefault((str(use), name), members)
    return classes
