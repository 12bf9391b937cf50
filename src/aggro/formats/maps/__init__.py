"""Loading a level from a Tiled, LDtk or Moving AI file, or from a mesh.

A reader for each format makes a ``RawMap``. ``interpreting`` then decides what each part of it is,
with ``actors``, ``routes`` and ``terrain``, and ``building`` tests that against the map itself.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, FileError, warn
from aggro.formats.files import MapFiles, as_path
from aggro.formats.maps import ldtk, meshes, movingai, tiled, tiled_world, tiled_xml
from aggro.formats.maps.choices import Choice, Selector
from aggro.formats.maps.game_map import GameMap, SpawnPoint
from aggro.formats.maps.interpreting import interpret
from aggro.formats.maps.raw_map import RawMap
from aggro.formats.maps.report import Guess
from aggro.formats.maps.trial import tells_of_trouble
from aggro.level.level import Level, YAxis

__all__ = ["GameMap", "Guess", "SpawnPoint", "load_level", "read_map"]

View = Literal["top", "side"]


def load_level(
    path: str | os.PathLike[str], solid: Selector = None, one_way: Selector = None,
    level: str | int | None = None, y: YAxis = "down", *, ladder: Selector = None,
    hazard: Selector = None, fence: Selector = None, smoke: Selector = None,
    player: Selector = None, spawns: Selector = None, routes: Selector = None,
    view: View | None = None, scale: float = 1, step: float | None = None,
    slope: float | None = None, cell: float | None = None,
) -> Level:  # fmt: skip
    """The level in a Tiled, LDtk or Moving AI file, with the map's objects as its markers.

    A role that is left as None is guessed. Otherwise give a layer, an object's name or type, a
    property (``"collides"`` or ``"kind=wall"``), a tile id, or a list of them, in which ``...``
    keeps the guess too. ``level`` picks one of an LDtk project's levels or a Tiled world's maps, by
    name or from 0. ``scale`` multiplies every length, like Arcade's ``scaling``. ``read_map`` also
    tells what was guessed.

    An OBJ or glTF file needs trimesh, and gives a 3D level. ``step``, ``slope`` and ``cell`` are
    those of ``Level.from_mesh``. Its y is up, unless ``y="up"`` says that the game's z is.
    """
    found = read_map(
        path, solid, one_way, level, y, ladder=ladder, hazard=hazard, fence=fence, smoke=smoke,
        player=player, spawns=spawns, routes=routes, view=view, scale=scale, step=step, slope=slope,
        cell=cell,
    )  # fmt: skip
    walls = [guess for guess in found.guesses if guess.role == "solid"]
    if walls and walls[0].what == "nothing":
        warn(f"{os.fspath(path)} has no walls, because {walls[0].why}. If so, pass solid=[].")
    elif walls and all(tells_of_trouble(guess.why) for guess in walls):
        warn(f"{os.fspath(path)} may have the wrong walls. {walls[0]} solid=[...] accepts them.")
    return found.level


def read_map(
    path: str | os.PathLike[str], solid: Selector = None, one_way: Selector = None,
    level: str | int | None = None, y: YAxis = "down", *, ladder: Selector = None,
    hazard: Selector = None, fence: Selector = None, smoke: Selector = None,
    player: Selector = None, spawns: Selector = None, routes: Selector = None,
    view: View | None = None, scale: float = 1, step: float | None = None,
    slope: float | None = None, cell: float | None = None,
) -> GameMap:  # fmt: skip
    """As ``load_level``, with the map's view, player, enemies and routes, and each guess made."""
    selectors = {
        "solid": solid, "one_way": one_way, "ladder": ladder, "hazard": hazard, "fence": fence,
        "smoke": smoke, "player": player, "spawns": spawns, "routes": routes,
    }  # fmt: skip
    choices = {role: Choice(role, each) for role, each in selectors.items() if each is not None}
    Axes(y)
    checks.optional(checks.one_of("top", "side"))("view", view)
    scale = checks.positive("scale", scale)
    if level is not None and not isinstance(level, str):
        level = checks.whole("level", level)
    settings = {"step": step, "slope": slope, "cell": cell}
    given = {name: value for name, value in settings.items() if value is not None}
    if as_path(path).suffix.lower() in meshes.SUFFIXES:
        if unused := [*choices, *["level"] * (level is not None), *["view"] * (view == "side")]:
            raise AggroError(f"{unused[0]} is for flat maps, and {os.fspath(path)} is a mesh.")
        return meshes.read_mesh(as_path(path), y, scale, given)
    if given:
        raise AggroError(f"{next(iter(given))} is for meshes, and {os.fspath(path)} is a flat map.")
    raw = read_raw_map(as_path(path), level)
    try:
        return interpret(raw, choices, y, view, scale)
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
        if tiled_world.is_world(source):
            if level is None:
                return tiled.read_world(source, files)
            path, level = tiled_world.choose_map(source, level), None
            source = tiled_xml.parse(path, files.text(path))
        raw = tiled.read_tiled(source, files)
    else:
        raise FileError(
            f"{path}, line 1: this is not a Tiled (.tmx, .tmj, .world), LDtk (.ldtk) or Moving AI "
            "(.map) file, nor a mesh (.obj, .gltf, .glb). For rows of text or numbers, use "
            "Level.from_rows."
        )
    if level not in (None, 0, "0"):
        raise FileError(f"{path}: it holds only one level, so leave out level={level!r}.")
    return raw
