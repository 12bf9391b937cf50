"""The scenes in which ``frames.py`` finds the worst frame. To add one, list it in ``SCENES``."""

import json
import math
import os
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import guards_workload as work
from platformers_levels import bodies_for, random_level

import aggro

LEVELS = Path(os.environ.get("AGGRO_LEVELS", Path(__file__).resolve().parents[2] / "shared/levels"))
HUNTERS, GUARDS = 60, 40
NEARBY = 25  # The player, the guards and the doors are within this many tiles of the middle.
Point = tuple[float, ...]


@dataclass
class Cast:
    """Who and what is in a scene."""

    enemies: list[tuple[aggro.EnemyType, Point]]
    runner: aggro.EnemyType  # The player is played by one of these, on a level of its own.
    route: list[Point]
    doors: list[tuple[float, float, float, float]]


@dataclass(frozen=True)
class Scene:
    make_level: Callable[[], aggro.Level]
    cast: Callable[[aggro.Level, random.Random], Cast]
    """It is given a level of its own, so that its questions survey nothing for the game."""
    animate: Callable[[aggro.Level, int], None] = lambda level, frame: None
    """Any other change that the game makes in each frame, such as moving a platform."""


def kinds_for(tile: float, make: Callable[..., aggro.EnemyType], sizes: list[Any]) -> Any:
    """Hunters, who all spot the player in the first frame, and guards that look and listen."""
    all_seeing = aggro.Circle(1e6, blocked_by="none")
    melee, ranged = aggro.Melee(0.5 * tile), aggro.Ranged(6 * tile)
    hunters = [make(size, sight=all_seeing, attack=melee) for size in sizes]
    senses = {"sight": aggro.Cone(10 * tile, 100), "hearing": True}
    search = aggro.Search(places=3)
    guards = [
        make(sizes[0], attack=each, search=search, **senses) for each in (melee, melee, ranged)
    ]
    return hunters, guards


def places_joined(
    area: tuple[float, ...], count: int, rng: random.Random, way_to: Callable[[Point], Any]
) -> list[Point]:
    places: list[Point] = []
    while len(places) < count:
        path = way_to((rng.uniform(area[0], area[2]), rng.uniform(area[1], area[3])))
        if path is not None:
            places.append(tuple(path.points[0]))
    return places


def cast_of(
    level: aggro.Level, rng: random.Random, kinds: Any, runner: aggro.EnemyType,
    way: Callable[[Point, Point], Any], reach: float,
) -> Cast:  # fmt: skip
    """Everyone has a way to the player. The hunters start within ``reach`` tiles of the middle."""
    tile, (x0, y0, x1, y1) = level.tile, level.edges or (0, 0, OFF_GRID_SIDE, OFF_GRID_SIDE)

    def around(tiles: float) -> tuple[float, ...]:
        x, y, half = (x0 + x1) / 2, (y0 + y1) / 2, tiles * tile
        return max(x - half, x0), max(y - half, y0), min(x + half, x1), min(y + half, y1)

    # Of a few places, the home is the one that the most others have a way to.
    tries = places_joined(around(NEARBY), 8, rng, lambda at: way(at, at))
    home = max(tries, key=lambda goal: sum(way(at, goal) is not None for at in tries))
    near = places_joined(around(NEARBY), GUARDS, rng, lambda at: way(at, home))
    far = places_joined(around(reach), HUNTERS, rng, lambda at: way(at, home))
    route = [home, *[at for at in near if way(home, at)][:6]]
    (hunters, guards), doors = kinds, []
    for x, y in rng.sample(near, 6):
        left, low = (x // tile + 1) * tile, (y // tile - 1) * tile
        if all(abs(left - other[0]) >= tile or abs(low - other[1]) >= 2 * tile for other in doors):
            doors.append((left, low, tile, 2 * tile))
    enemies = [(hunters[n % len(hunters)], at) for n, at in enumerate(far)]
    enemies += [(guards[n % len(guards)], at) for n, at in enumerate(near)]
    return Cast(enemies, runner, route, doors)


def from_above(level: aggro.Level, rng: random.Random) -> Cast:
    tile = level.tile

    def guard(radius: float, **more: Any) -> aggro.EnemyType:
        return aggro.Guard(2 * tile, chase_speed=4 * tile, radius=radius * tile, **more)

    def way(start: Point, goal: Point) -> Any:
        return level.find_path(start, goal, radius=0.45 * tile)

    runner = aggro.Guard(5 * tile, radius=0.3 * tile, sight=None)
    return cast_of(level, rng, kinds_for(tile, guard, [0.3, 0.37, 0.45]), runner, way, 1e6)


def by_cells(level: aggro.Level, rng: random.Random) -> Cast:
    cast = from_above(level, rng)
    on_grid = {kind: replace(kind, moving="grid") for kind, _ in cast.enemies}
    return replace(cast, enemies=[(on_grid[kind], at) for kind, at in cast.enemies])


def from_the_side(level: aggro.Level, rng: random.Random) -> Cast:
    legs, size = bodies_for(level.tile)[1]
    size = (0.7 * level.tile, 0.9 * level.tile)

    def walker(size: tuple[float, float], **more: Any) -> aggro.EnemyType:
        return aggro.Walker(legs, size=size, speed=4 * level.tile, **more)

    runner = aggro.Walker(legs, size=size, sight=None)
    kinds = kinds_for(level.tile, walker, [size])
    return cast_of(level, rng, kinds, runner, lambda a, b: runner.find_path(level, a, b), 60)


def guards_map() -> aggro.Level:
    return aggro.Level.from_rows(work.make(0, arena=False).rows(), tile=1)


OFF_GRID_SIDE = 4096


def off_grid() -> aggro.Level:
    """128x128 tiles, a twelfth of them under walls of any size and place."""
    rng = random.Random(1)
    walls = [
        (*(rng.uniform(0, OFF_GRID_SIDE) for _ in "xy"), *(rng.uniform(20, 70) for _ in "wh"))
        for _ in range(650)
    ]
    return aggro.Level.from_rects(walls, tile=32)


def real(name: str) -> Callable[[], aggro.Level]:
    return lambda: aggro.load_level(LEVELS / name)


LIFTS = 50


def with_lifts() -> aggro.Level:
    """The long platformer, with moving platforms in the air all round the player."""
    level, rng = random_level(0, 2000, 50), random.Random(2)
    while len(level.platforms) < LIFTS:
        a = aggro.Vec(rng.randint(940, 1060), rng.randint(5, 44)) * level.tile
        b = a + aggro.Vec(*rng.choice([(7, 0), (0, -5)])) * level.tile
        if not level.solid_at(a) and level.line_of_sight(a, b):
            level.add_platform((a.x - level.tile, a.y - 4, 2 * level.tile, 8), between=(a, b))
    return level


def move_lifts(level: aggro.Level, frame: int) -> None:
    for number, platform in enumerate(level.platforms):
        (ax, ay), (bx, by) = platform.between
        share = abs(frame / (150 + 2 * number) % 2 - 1)
        platform.position = (bx + (ax - bx) * share, by + (ay - by) * share)


def on_a_mesh(level: aggro.Level, rng: random.Random) -> Cast:
    """The places are the ends of Recast's trips. The doors and the guards are near the player."""

    def guard(radius: float, **more: Any) -> aggro.EnemyType:
        return aggro.Guard(3, chase_speed=6, radius=radius, height=2, origin="feet", **more)

    trips = json.loads((LEVELS / "meshes/dungeon.trips.json").read_text("utf-8"))["trips"]
    places = [tuple(trip[end]) for trip in trips if trip["length"] for end in ("from", "to")]
    home = (0.0, 10.0, -20.0)
    places = [at for at in places if level.find_path(at, home, 0.6, height=2)]
    near = [at for at in places if math.dist(at, home) < NEARBY * level.tile]
    (hunters, guards), route = kinds_for(level.tile, guard, [0.4, 0.5, 0.6]), rng.sample(near, 7)
    enemies = [(hunters[n % 3], at) for n, at in enumerate(rng.sample(places, HUNTERS))]
    enemies += [(guards[n % 3], at) for n, at in enumerate(rng.sample(near, GUARDS))]
    doors: Any = [[(x, 10, z), (x + 0.3, 14, z + 3)] for x, z in ((-9, -22), (0, -14), (2, -28))]
    return Cast(enemies, replace(guard(0.4, sight=None), speed=7), route, doors)


SCENES = {
    "grid": Scene(guards_map, from_above),
    "cells": Scene(guards_map, by_cells),
    "off-grid": Scene(off_grid, from_above),
    "platformer": Scene(lambda: random_level(0, 2000, 50), from_the_side),
    "lifts": Scene(with_lifts, from_the_side, move_lifts),
    "den520d": Scene(real("movingai/den520d.map"), from_above),
    "kidscancode": Scene(real("tiled/kidscancode/maps/level1.tmx"), from_above),
    "pirates": Scene(real("tiled/super-pirate-world/levels/1.tmx"), from_the_side),
    "dungeon": Scene(lambda: aggro.load_level(LEVELS / "meshes/dungeon.obj", step=0.9), on_a_mesh),
}
