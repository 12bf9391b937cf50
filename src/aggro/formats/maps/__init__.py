"""Loading a level from a Tiled, LDtk or Moving AI file."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, FileError, warn
from aggro.base.polygon import Point
from aggro.base.vector import Vec
from aggro.formats import limits
from aggro.formats.files import Files, as_path
from aggro.formats.maps import ldtk, movingai, tiled, tiled_xml
from aggro.formats.maps.actors import find_actors, lift_from_tiles
from aggro.formats.maps.choices import Choice, Choices, Guess, Selector, summarize
from aggro.formats.maps.painting import Painter
from aggro.formats.maps.plan import Part, Plan, Reference, Shape, Spot, Thing
from aggro.formats.maps.routes import Routes
from aggro.formats.maps.signs import kind_of
from aggro.formats.maps.terrain import Terrain
from aggro.level.level import Level, YAxis, space_of
from aggro.level.markers import Marker

__all__ = ["GameMap", "Guess", "SpawnPoint", "load_level", "read_map"]

View = Literal["top", "side"]
_SPARE_PAIRINGS = limits.PAIRINGS // 100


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
    plan = read_plan(as_path(path), level)
    try:
        return _interpret(plan, choices, y, view)
    except FileError:
        raise
    except AggroError as error:  # The level refused something, and doesn't know the file's name.
        raise FileError(f"{plan.path}: {error}") from None


def read_plan(path: Path, level: str | int | None = None) -> Plan:
    """A map as it is written. What is in the file decides its format, not what it is called."""
    files = Files()
    text = files.text(path)
    if movingai.is_movingai(text):
        plan = movingai.read_movingai(path, text)
    elif text.lstrip()[:1] in "<{[":
        source = tiled_xml.parse(path, text)
        del text
        if ldtk.is_ldtk(source):
            return ldtk.read_ldtk(source, files, level)
        plan = tiled.read_tiled(source, files)
    else:
        raise FileError(
            f"{path}, line 1: this is not a Tiled (.tmx, .tmj, .json), LDtk (.ldtk) or Moving AI "
            "(.map) file. For rows of text or numbers, use Level.from_rows."
        )
    if level not in (None, 0, "0"):
        raise FileError(f"{path}: it holds only one level, so leave out level={level!r}.")
    return plan


def _interpret(plan: Plan, choices: Choices, y: YAxis, view: str | None) -> GameMap:
    parts = plan.parts({number for choice in choices.values() for number in choice.ids})
    for choice in choices.values():
        choice.check(plan, parts)
    parts = lift_from_tiles(plan, parts, choices)
    routes = Routes(plan, choices)
    player, enemies, guesses = find_actors(plan, choices, routes.waypoints)
    is_vacant = not enemies and "spawns" not in choices
    if is_vacant:
        enemies = routes.spare_lines()
        guesses += summarize(
            ("spawns", e, "it is a route with no one on it", False) for e in enemies
        )
    actors = [*enemies, *([player] if player else [])]
    walked = routes.used_by(enemies)
    terrain = Terrain(plan, [part for part in parts if part not in walked], actors, choices, view)
    _report_missing(plan, parts, needed=not terrain.blocks_anything and "solid" not in choices)
    walks, route_guesses = routes.assign(enemies, terrain.view)

    level = Level(tile=plan.tile, y=y)
    painter = Painter(plan, space_of(level).cells, y_up=y != "down")
    painter.paint(terrain.layers)
    markers = _Markers(plan, painter)
    roles = dict.fromkeys(routes.waypoints, "waypoint")
    roles |= dict.fromkeys(enemies, "vacant" if is_vacant else "spawn")
    roles |= {player: "player"} if player else {}
    walks |= _routes_of_others(routes, [t for t in plan.things if t not in roles], terrain.view)
    made = {t: markers.make(t, roles.get(t, ""), walks.get(t) or t.line) for t in plan.things}
    level.markers = list(made.values())
    spawns = tuple(
        SpawnPoint(made[e], made[e]._route, made[e]._closed) if e in walks else SpawnPoint(made[e])
        for e in enemies
    )
    told = (*terrain.guesses, *guesses, *route_guesses)
    return GameMap(level, terrain.view, made[player] if player else None, spawns, told)


def _routes_of_others(routes: Routes, things: list[Thing], view: str | None) -> dict[Thing, Shape]:
    """``populate`` may be told that an object is an enemy, though no guess took it for one."""
    named = [thing for thing in things if (thing.name or kind_of(thing)) and not thing.line]
    points = sum(len(thing.line.points) for thing in routes.spare_lines() if thing.line)
    return routes.assign(named, view)[0] if len(named) * points <= _SPARE_PAIRINGS else {}


def _report_missing(plan: Plan, parts: list[Part], *, needed: bool) -> None:
    used = {part.tile.missing for part in parts if part.tile}
    for name in plan.missing:
        if needed and name in used:
            raise FileError(
                f"{plan.path}: the tileset {name} is missing, and nothing else says what is "
                "solid. Put it back, or name the walls with solid=."
            )
        lost = " Any collision shapes and properties in it are left out." if name in used else ""
        warn(f"{plan.path}: the tileset {name} is missing.{lost}")


class _Markers:
    def __init__(self, plan: Plan, painter: Painter) -> None:
        self._point = painter.point
        self._by_id: Mapping[int | str, Thing] = {
            thing.id: thing for thing in plan.things if thing.id
        }

    def vecs(self, points: tuple[Point, ...]) -> tuple[Vec, ...]:
        return tuple(Vec(*self._point(point)) for point in points)

    def make(self, thing: Thing, role: str, route: Shape | None) -> Marker:
        is_actor = role in ("player", "spawn", "vacant")
        points = thing.line.points if thing.line else ()
        # The middle of a line may be in a wall, so whoever is drawn as one stands at its start.
        center, size = (
            (points[0], (0.0, 0.0)) if points and is_actor else (thing.center, thing.size)
        )
        return Marker(
            thing.name,
            Vec(*self._point(center)),
            type=kind_of(thing),
            layer=thing.layer.name,
            points=self.vecs(points),
            size=Vec(*size),
            properties=self._public(dict(thing.properties)),
            _role=role,
            _route=self.vecs(route.points) if route else (),
            _closed=bool(route and route.closed),
        )

    def _public(self, value: Any) -> Any:
        """A property's value, with each place or object that it refers to as a position."""
        if isinstance(value, dict):
            return {key: self._public(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._public(each) for each in value]
        if isinstance(value, Reference):
            target = self._by_id.get(value.id)
            return Vec(*self._point(target.center)) if target else None
        return Vec(*self._point(value.point)) if isinstance(value, Spot) else value
