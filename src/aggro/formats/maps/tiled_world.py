"""Listing the maps of a Tiled ``.world``, and where each lies."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aggro.base.errors import show, suggest
from aggro.base.polygon import Point
from aggro.base.text_files import names_in, why_absent
from aggro.formats import limits
from aggro.formats.files import beside, fold
from aggro.formats.records import LINE, Record, parse_value


class WorldMap(NamedTuple):
    path: Path
    place: Point  # The top left of its picture.


def is_world(source: Record) -> bool:
    kind = source.get("type", None)
    listed = kind is None and (source.has("maps") or source.has("patterns"))
    return not source.has(LINE) and (str(kind).strip().lower() == "world" or listed)


def maps_of(world: Record) -> list[WorldMap]:
    entries = [*world.items("maps", []), *world.items("patterns", [])]
    world.within("maps and patterns", len(entries), limits.LAYERS)
    places: dict[Path, Point] = {}
    for entry in world.records("maps", []):
        path = beside(world.path, entry.text("fileName"))
        if not os.path.isfile(path):
            raise entry.error(f"{path}: {why_absent(path)}")
        places.setdefault(path, (entry.number("x", 0), entry.number("y", 0)))
    for pattern in world.records("patterns", []):
        for path, place in _matches(pattern):
            places.setdefault(path, place)
    if not places:
        raise world.error("it lists no maps, and no file beside it matches one of its patterns.")
    world.within("maps", len(places), limits.LAYERS)
    return [WorldMap(*pair) for pair in places.items()]


def choose_map(world: Record, wanted: str | int) -> Path:
    """Find one of a world's maps by its file's name, or by its number."""
    paths = [each.path for each in maps_of(world)]
    for path in paths:
        if fold(str(wanted)) in (fold(path.name), fold(path.stem)):
            return path
    index = parse_value(wanted)
    if isinstance(index, int) and 0 <= index < len(paths):
        return paths[index]
    raise world.error(
        f"there is no map {show(wanted)}. {suggest(wanted, [path.stem for path in paths])} "
        f"A number from 0 to {len(paths) - 1} works too."
    )


def _matches(pattern: Record) -> Iterator[WorldMap]:
    """The files beside the world whose names hold the column and the row of their place."""
    text, folder = pattern.text("regexp"), pattern.path.parent
    try:
        expression = re.compile(text)
    except (re.error, RecursionError, OverflowError) as error:
        raise pattern.error(f"{show(text)} is not a regular expression ({error}).") from None
    if expression.groups != 2:
        raise pattern.error(f"{show(text)} needs two groups in parentheses, for x and for y.")
    for name in names_in(folder):
        if (found := expression.search(name)) and os.path.isfile(folder / name):
            x, y = (
                pattern.as_number(f"{axis} in {name}", number)
                * pattern.number(f"multiplier{axis}", 1)
                + pattern.number(f"offset{axis}", 0)
                for axis, number in zip("XY", found.groups(), strict=True)
            )
            yield WorldMap(folder / name, (x, y))
