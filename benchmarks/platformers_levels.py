"""Seeded random platformer levels, real ones, and the bodies that are tried on them."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path

from aggro import Legs, Level
from aggro.formats.maps import read_map

TILE = 32

BODIES = {
    "plain": (Legs(150, 600, 1800), (24, 30)),
    "small, quick": (Legs(260, 720, 1900, 0.8), (14, 14)),
    "tall, held jump": (Legs(200, 640, 314, 0.5, quick_fall=2400, held_jump=384), (26, 38)),
    "wide": (Legs.from_height(180, 115, 0.42), (44, 52)),
    "per frame": (Legs.per_frame(60, 4, 11, 0.75, whole_pixels=True, max_fall=10), (22, 44)),
}


_CAVES = "ldtk/samples/Typical_2D_platformer_example.ldtk"
_REAL = [
    "tiled/arcade/map_with_ladders.json",
    "tiled/arcade/map2_level_1.json",
    "tiled/super-pirate-world/levels/1.tmx",
    "tiled/sticker-knight/sandbox2.tmx",
    "tiled/bevy-ecs-tiled/demo_platformer/demo.tmx",
    "tiled/flame-platformer/tiles/Level1.tmx",
    "tiled/flame-platformer/tiles/Level2.tmx",
    "tiled/melonjs/map/area01.tmx",
    "tiled/bonfire/platform/platform_map.tmj",
    "tiled/phaser-matter/tilemaps/level.json",
]


def real_levels(folder: Path) -> Iterator[tuple[str, Level]]:
    for name in _REAL:
        yield name, read_map(folder / name).level
    for number in range(4):
        yield f"{_CAVES} {number}", read_map(folder / _CAVES, level=number).level


def bodies_for(tile: float) -> list[tuple[Legs, tuple[float, float]]]:
    """A short jumper and a tall, high one, in proportion to a map's tiles."""
    return [
        (Legs.from_height(5 * tile, 2.4 * tile, 0.33), (0.7 * tile, 0.9 * tile)),
        (Legs.from_height(7 * tile, 3.3 * tile, 0.4, held_height=4.4 * tile), (tile, 1.6 * tile)),
    ]


def random_level(seed: int, width: int = 40, height: int = 20) -> Level:
    """Odd seeds have y pointing up."""
    rows = random_rows(seed, width, height)
    return Level.from_rows(rows, tile=TILE, y="up" if seed % 2 else "down", item="C")


def random_rows(seed: int, width: int = 40, height: int = 20) -> list[str]:
    """Hilly ground with pits and spikes, under ledges, one-way platforms, ladders and crates."""
    rng = random.Random(seed)
    grid = [["."] * width for _ in range(height)]
    _ground(rng, grid)
    for _ in range(width * height // 28):
        _platform(rng, grid)
    for _ in range(width * height // 250):
        _ladder(rng, grid)
    return ["".join(row) for row in grid]


def _ground(rng: random.Random, grid: list[list[str]]) -> None:
    height, width = len(grid), len(grid[0])
    x, depth = 0, 2

    def column(top: str = ".") -> None:
        nonlocal x
        if x < width:
            for y in range(height - depth, height):
                grid[y][x] = "#"
            grid[height - depth - 1][x] = top
        x += 1

    while x < width:
        for _ in range(rng.randint(3, 7)):
            column()
        feature = rng.choice(["pit", "spikes", "up", "down", "step", "crate"])
        if feature == "pit":
            x += rng.randint(1, 4)
        elif feature in ("spikes", "crate"):
            column("^" if feature == "spikes" else "C")
        elif feature == "step":
            depth = min(max(depth + rng.choice([-2, -1, 1, 2]), 1), 5)
        elif feature == "up" and depth < 5:
            column("/")
            depth += 1
        elif feature == "down" and depth > 1:
            depth -= 1
            column("\\")


def _platform(rng: random.Random, grid: list[list[str]]) -> None:
    length, symbol = rng.randint(2, 7), rng.choice("##=")
    x, y = rng.randrange(len(grid[0]) - length + 1), rng.randrange(3, len(grid) - 3)
    if all(cell == "." for row in grid[y - 1 : y + 2] for cell in row[x : x + length]):
        grid[y][x : x + length] = symbol * length
        if symbol == "#" and length > 4 and rng.random() < 0.25:
            grid[y - 1][x + length // 2] = rng.choice("^#C")


def _ladder(rng: random.Random, grid: list[list[str]]) -> None:
    x, y = rng.randrange(len(grid[0])), rng.randrange(3, len(grid) - 4)
    for row in grid[y : y + rng.randint(4, 9)]:
        if row[x] not in ".=":
            return
        row[x] = "H"
