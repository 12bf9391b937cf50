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
WARM_UP, ROUNDS, TICKS = 30, 6, 20
SIZED_GUARD = replace(GUARD, radius=horde.RADIUS)

Step = Callable[[int], None]


def walls_for(count: int) -> list[list[bool]]:
    """As much map for each enemy as 10,000 have on the guards workload's."""
    walls, side = work.make(0, arena=False).walls, round(work.SIDE * math.sqrt(count / 10_000))
    return [[walls[y % work.SIDE][x % work.SIDE] for x in range(side)] for y in range(side)]


def chasers(walls: list[list[bool]], count: int) -> Step:
    game = horde.InWorld(walls, horde.scatter(walls, count))
    walk = horde.player_walk(walls, WARM_UP + ROUNDS * TICKS)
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


def measure(make: Callable[[list[list[bool]], int], Step]) -> None:
    games, memory = {}, {}
    for count in COUNTS:
        walls = walls_for(count)
        tracemalloc.start()
        games[count] = make(walls, count)
        for tick in range(WARM_UP - 1):
            games[count](tick)
        gc.collect()
        memory[count] = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        # The allocator tidies away tracemalloc's records on its next use, which must not be timed.
        games[count](WARM_UP - 1)
    seconds = dict.fromkeys(COUNTS, 0.0)
    for first in range(WARM_UP, WARM_UP + ROUNDS * TICKS, TICKS):
        for count, step in games.items():
            start = time.process_time()
            for tick in range(first, first + TICKS):
                step(tick)
            seconds[count] += time.process_time() - start
    for count in COUNTS:
        growth = f"{seconds[count] / seconds[count // 10]:5.1f}x" if count // 10 in seconds else ""
        print(
            f"{make.__name__:8}{count:7}{seconds[count] * 1000 / (ROUNDS * TICKS):9.3f} ms a tick "
            f"{growth:7}{memory[count] / count:6.0f} bytes an enemy, with the level"
        )


def main() -> None:
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    for make in (guards, chasers):
        if make.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure(make)


if __name__ == "__main__":
    main()
