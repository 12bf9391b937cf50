"""Time and memory from 1,000 to 100,000 enemies, at one density and with separation on.

Each map is cut from the guards workload's, repeated. Guards have a route each, and watch for
four targets. Chasers all go after one target.

Usage: python benchmarks/horde_scaling.py [guards | chasers]
"""

import gc
import math
import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace

import guards_workload as work
import horde
from guards import GUARD

import aggro

COUNTS = (1_000, 10_000, 100_000)
ROUNDS, TICKS = 8, 20
SIZED_GUARD = replace(GUARD, radius=horde.RADIUS)

Step = Callable[[int], None]


def walls_for(count: int) -> list[list[bool]]:
    """As much map for each enemy as 10,000 have on the guards workload's."""
    walls, side = work.make(0, arena=False).walls, round(work.SIDE * math.sqrt(count / 10_000))
    return [[walls[y % work.SIDE][x % work.SIDE] for x in range(side)] for y in range(side)]


def chasers(walls: list[list[bool]], count: int) -> Step:
    game = horde.InWorld(walls, horde.scatter(walls, count))
    walk = horde.player_walk(walls, ROUNDS * TICKS)
    return lambda tick: game.step(walk[tick])


def guards(walls: list[list[bool]], count: int) -> Step:
    rng, side = random.Random(1), len(walls)
    circles = [(side * x, side * y, 6.0) for x in (0.25, 0.75) for y in (0.25, 0.75)]
    workload = work.Workload(walls, [], circles)
    world = aggro.World(aggro.Level.from_rows(workload.rows(), tile=1))
    targets = [world.add_target(at) for at in workload.targets(0)]
    for _ in range(count):
        route = work._free_rectangle(rng, walls, 0, side)
        world.spawn(SIZED_GUARD, at=route[0], route=route)

    def step(tick: int) -> None:
        for target, point in zip(targets, workload.targets(tick), strict=True):
            target.position = point
        world.step(work.DT)

    return step


def bytes_each(make: Callable[[list[list[bool]], int], Step], count: int) -> float:
    walls = walls_for(count)
    tracemalloc.start()
    step = make(walls, count)
    for tick in range(TICKS):
        step(tick)
    gc.collect()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / count


def measure(make: Callable[[list[list[bool]], int], Step]) -> None:
    games = {count: make(walls_for(count), count) for count in COUNTS}
    gc.collect()  # Or the smallest game might be charged for sweeping up after the largest.
    seconds = dict.fromkeys(COUNTS, 0.0)
    for first in range(0, ROUNDS * TICKS, TICKS):
        for count, step in games.items():
            start = time.process_time()
            for tick in range(first, first + TICKS):
                step(tick)
            seconds[count] += time.process_time() - start
    for count in COUNTS:
        growth = f"{seconds[count] / seconds[count // 10]:5.1f}x" if count // 10 in seconds else ""
        print(
            f"{make.__name__:8}{count:7}{seconds[count] * 1000 / (ROUNDS * TICKS):9.3f} ms a tick "
            f"{growth}"
        )


def main() -> None:
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    makers = [make for make in (guards, chasers) if make.__name__ in sys.argv or not sys.argv[1:]]
    for make in makers:
        measure(make)
    # This comes last, since tracemalloc leaves the allocator with tidying up to do.
    for make in makers:
        sizes = ", ".join(f"{bytes_each(make, count):.0f}" for count in COUNTS)
        print(f"{make.__name__:8}bytes an enemy, with the level: {sizes}")


if __name__ == "__main__":
    main()
