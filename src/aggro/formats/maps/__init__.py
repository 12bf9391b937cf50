"""Loading a level from a Tiled, LDtk or Moving AI file.

A reader for each format makes a ``RawMap``. Then ``actors``, ``routes`` and ``terrain`` decide
what each part of it is, and ``painting`` puts the terrain into a ``Level``.
"""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, FileError, warn
from aggro.base.vector import Vec
from aggro.formats import limits
from aggro.formats.files import MapFiles, as_path
from aggro.formats.maps import ldtk, movingai, tiled, tiled_xml
from aggro.formats.maps.actors import find_actors, objects_from_tiles
from aggro.formats.maps.choices import Choice, Choices, Guess, Selector, summarize
from aggro.formats.maps.clues import kind_of
from aggro.formats.maps.painting import Painter
from aggro.formats.maps.raw_map import Location, MapObject, MapPart, RawMap, Reference, Shape
from aggro.formats.maps.routes import Routes
from aggro.formats.maps.terrain import TerrainRoles
from aggro.level.level import Level, YAxis, space_of
from aggro.level.markers import Marker

__all__ = ["GameMap", "Guess", "SpawnPoint", "load_level", "read_map"]

View = Literal["top", "side"]
_OPTIONAL_PAIRINGS = limits.PAIRINGS // 100


@dataclass(frozen=True)
class SpawnPoint:
    """Where a map puts an enemy, and its route if it has one. A ``closed`` route is a loop."""

    marker: Marker
    """The map's object for the enemy."""
    route: tuple[Vec, ...] = ()
    """The points of its route, or none."""
    closed: bool = False


@dataclass(frozen=True)
class GameMap:
    """A level, who is in it, and how that was worked out."""

    level: Level
    """Its terrain and markers."""
    view: str | None
    """It is "top" or "side", or None if that isn't known."""
    player: Marker | None
    """Where the player starts, if the map says."""
    spawns: tuple[SpawnPoint, ...]
    """Where its enemies start."""
    guesses: tuple[Guess, ...]
    """Each thing that was decided in reading it."""


def load_level(
    path: str | os.PathLike[str], solid: Selector = None, one_way: Selector = None,
    level: str | int | None = None, y: YAxis = "down", *, ladder: Selector = None,
    hazard: Selector = None, fence: Selector = None, smoke: Selector = None,
    player: Selector = None, spawns: Selector = None, routes: Selector = None,
    view: View | None = None,
) -> Level:  # fmt: skip
    """The level in a Tiled, LDtk or Moving AI file, with the map's objects as its markers.

    A role that is left as None is guessed. Otherwise give a layer, an object's name or type, a
    property (``"collides"`` or ``"kind=wall"``), a tile id, or a list of them. ``level`` picks one
    of an LDtk project's levels, by name or from 0. ``read_map`` also tells what was guessed.
    """
    found = read_map(
        path, solid, one_way, level, y, ladder=ladder, hazard=hazard, fence=fence, smoke=smoke,
        player=player, spawns=spawns, routes=routes, view=view,
    )  # fmt: skip
    for guess in found.guesses:
        if (guess.role, guess.what) == ("solid", "nothing"):
            warn(f"{os.fspath(path)} has no walls, because {guess.why}. If so, pass solid=[].")
    return found.level


def read_map(
    path: str | os.PathLike[str], solid: Selector = None, one_way: Selector = None,
    level: str | int | None = None, y: YAxis = "down", *, ladder: Selector = None,
    hazard: Selector = None, fence: Selector = None, smoke: Selector = None,
    player: Selector = None, spawns: Selector = None, routes: Selector = None,
    view: View | None = None,
) -> GameMap:  # fmt: skip
    """As ``load_level``, with the map's view, player, enemies and routes, and each guess made."""
    selectors = {
        "solid": solid, "one_way": one_way, "ladder": ladder, "hazard": hazard, "fence": fence,
        "smoke": smoke, "player": player, "spawns": spawns, "routes": routes,
    }  # fmt: skip
    choices = {role: Choice(role, each) for role, each in selectors.items() if each is not None}
    Axes(y)
    checks.optional(checks.one_of("top", "side"))("view", view)
    if level is not None and not isinstance(level, str):
        level = checks.whole("level", level)
    raw = read_raw_map(as_path(path), level)
    try:
        return _interpret(raw, choices, y, view)
    except FileError:
        raise
    except AggroError as error:  # The level refused something, and doesn't know the file's name.
        raise FileError(f"{raw.path}: {error}") from None


def read_raw_map(path: Path, level: str | int | None = None) -> RawMap:
    """Parse a map without interpreting it. Its contents decide its format, not its extension."""
    files = MapFiles()
    text = files.text(path)
    if movingai.is_movingai(text):
        raw = movingai.read_movingai(path, text)
    elif text.lstrip()[:1] in "<{[":
        source = tiled_xml.parse(path, text)
        del text
        if ldtk.is_ldtk(source):
            return ldtk.read_ldtk(source, files, level)
        raw = tiled.read_tiled(source, files)
    else:
        raise FileError(
            f"{path}, line 1: this is not a Tiled (.tmx, .tmj, .json), LDtk (.ldtk) or Moving AI "
            "(.map) file. For rows of text or numbers, use Level.from_rows."
        )
    if level not in (None, 0, "0"):
        raise FileError(f"{path}: it holds only one level, so leave out level={level!r}.")
    return raw


def _interpret(raw: RawMap, choices: Choices, y: YAxis, view: str | None) -> GameMap:
    parts = raw.parts({number for choice in choices.values() for number in choice.ids})
    for choice in choices.values():
        choice.check(raw, parts)
    parts = objects_from_tiles(raw, parts, choices)
    routes = Routes(raw, choices)
    player, enemies, guesses = find_actors(raw, choices, routes.waypoints)
    is_vacant = not enemies and "spawns" not in choices
    if is_vacant:
        enemies = routes.unused_lines()
        guesses += summarize(
            ("spawns", e, "it is a route with no one on it", False) for e in enemies
        )
    actors = [*enemies, *([player] if player else [])]
    walked = routes.used_by(enemies)
    terrain = TerrainRoles(raw, [p for p in parts if p not in walked], actors, choices, view)
    _report_missing(raw, parts, needed=not terrain.blocks_anything and "solid" not in choices)
    walks, route_guesses = routes.assign(enemies, terrain.view)

    level = Level(tile=raw.tile, y=y)
    painter = Painter(raw, space_of(level).cells, y_up=y != "down")
    painter.paint(terrain.layers)
    roles = dict.fromkeys(routes.waypoints, "waypoint")
    roles |= dict.fromkeys(enemies, "vacant" if is_vacant else "spawn")
    roles |= {player: "player"} if player else {}
    walks |= _routes_of_others(routes, [t for t in raw.objects if t not in roles], terrain.view)
    made = {
        obj: _marker(raw, painter, obj, roles.get(obj, ""), walks.get(obj) or obj.line)
        for obj in raw.objects
    }
    level.markers = list(made.values())
    spawns = tuple(
        SpawnPoint(made[e], _vecs(painter, walks.get(e)), e in walks and walks[e].closed)
        for e in enemies
    )
    told = (*terrain.guesses, *guesses, *route_guesses)
    return GameMap(level, terrain.view, made[player] if player else None, spawns, told)


def _routes_of_others(
    routes: Routes, objects: list[MapObject], view: str | None
) -> dict[MapObject, Shape]:
    """Find routes for other named objects too, since ``populate`` may make enemies of them."""
    named = [obj for obj in objects if (obj.name or kind_of(obj)) and not obj.line]
    points = sum(len(obj.line.points) for obj in routes.unused_lines() if obj.line)
    return routes.assign(named, view)[0] if len(named) * points <= _OPTIONAL_PAIRINGS else {}


def _report_missing(raw: RawMap, parts: list[MapPart], *, needed: bool) -> None:
    """Warn of each missing tileset, or raise an error if the walls can't be found without it."""
    used = {part.tile.missing for part in parts if part.tile}
    for name in raw.missing:
        if needed and name in used:
            raise FileError(
                f"{raw.path}: the tileset {name} is missing, and nothing else says what is "
                "solid. Put it back, or name the walls with solid=."
            )
        lost = " Any collision shapes and properties in it are left out." if name in used else ""
        warn(f"{raw.path}: the tileset {name} is missing.{lost}")


def _vecs(painter: Painter, line: Shape | None) -> tuple[Vec, ...]:
    return tuple(Vec(*painter.point(point)) for point in line.points) if line else ()


def _marker(
    raw: RawMap, painter: Painter, obj: MapObject, role: str, route: Shape | None
) -> Marker:
    center, size = obj.center, obj.size
    if obj.line and role in ("player", "spawn", "vacant"):
        # The middle of a line may be in a wall, so an actor drawn as a line stands at its start.
        center, size = obj.line.points[0], (0.0, 0.0)
    return Marker(
        obj.name,
        Vec(*painter.point(center)),
        type=kind_of(obj),
        layer=obj.layer.name,
        points=_vecs(painter, obj.line),
        size=Vec(*size),
        properties=_with_positions(raw, painter, dict(obj.properties)),
        _role=role,
        _route=_vecs(painter, route),
        _closed=bool(route and route.closed),
    )


def _with_positions(raw: RawMap, painter: Painter, value: Any) -> Any:
    """Copy a property's value, with a position for each place or object that it refers to."""
    if isinstance(value, dict):
        return {key: _with_positions(raw, painter, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_positions(raw, painter, each) for each in value]
    if isinstance(value, Reference):
        target = raw.by_id.get(value.id)
        return Vec(*painter.point(target.center)) if target else None
    return Vec(*painter.point(value.point)) if isinstance(value, Location) else value
