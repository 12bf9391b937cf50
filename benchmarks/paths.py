"""Paths beside tcod's and pathfinding's, in one run. It measures the build that is installed.

Usage: python benchmarks/paths.py [scenarios] [sample] [field] [steps]

It needs `pip install tcod pathfinding`, and AGGRO_LEVELS set to the folder that holds `movingai/`.
"""

import gc
import math
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import guards_workload as work
import numpy as np
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

import aggro
from aggro.level.level import navigation_of
from aggro.navigation.grid.flow import FlowField
from aggro.space.layers import EDGE

LEVELS = Path(os.environ.get("AGGRO_LEVELS", Path(__file__).resolve().parents[2] / "shared/levels"))
STRAIGHT, DIAGONAL = 5741, 8119  # tcod's costs are whole numbers. These are 1 to the root of 2.
Scenario = tuple[int, int, int, int, float]


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def read_open(path: Path) -> Any:
    rows = path.read_text().split()[7:]
    return np.array([[symbol in ".GS" for symbol in row] for row in rows], dtype=np.int8)


def read_scenarios(path: Path) -> list[Scenario]:
    lines = [line.split()[4:] for line in Path(f"{path}.scen").read_text().splitlines()[1:]]
    return [(int(a), int(b), int(c), int(d), float(length)) for a, b, c, d, length in lines]


def tcod_graph(free: Any) -> tcod.path.CustomGraph:
    """Eight directions, with a diagonal only where both squares beside it are free."""
    graph, padded = tcod.path.CustomGraph(free.shape), np.pad(free, 1)
    rows, cols = free.shape
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if dx and dy:
                beside = padded[1 + dy : 1 + dy + rows, 1:-1] & padded[1:-1, 1 + dx : 1 + dx + cols]
                graph.add_edge((dy, dx), DIAGONAL, cost=free, condition=beside)
            elif dx or dy:
                graph.add_edge((dy, dx), STRAIGHT, cost=free)
    graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL)
    return graph


def by_tcod(graph: tcod.path.CustomGraph, cases: list[Scenario]) -> list[float]:
    lengths = []
    for x, y, goal_x, goal_y, _ in cases:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root((y, x))
        finder.path_to((goal_y, goal_x))
        lengths.append(finder.distance[goal_y, goal_x] / STRAIGHT)
    return lengths


def by_aggro(level: aggro.Level, cases: list[Scenario]) -> list[float]:
    return [
        level.find_path((x + 0.5, y + 0.5), (goal_x + 0.5, goal_y + 0.5), smooth=False).length
        for x, y, goal_x, goal_y, _ in cases
    ]


def by_pathfinding(grid: Grid, cases: list[Scenario]) -> list[float]:
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return [
        finder.find_path(grid.node(x, y), grid.node(goal_x, goal_y), grid)[0][-1].g
        for x, y, goal_x, goal_y, _ in cases
    ]


def check_lengths(cases: list[Scenario], lengths: list[float], their_lengths: list[float]) -> None:
    for case, ours, theirs in zip(cases, lengths, their_lengths, strict=True):
        if max(abs(ours - case[4]), abs(theirs - case[4])) > 0.01:
            raise SystemExit(f"{case} came to {ours}, and to {theirs} by the peer")


def narrow_maze(rooms: int = 170) -> tuple[Any, list[Scenario]]:
    """A 511x511 maze with corridors 2 wide, which is the worst case for jump point search."""
    rng, free = random.Random(1), np.zeros((3 * rooms + 1,) * 2, dtype=np.int8)
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        x, y = trail[-1]
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if not (fresh := [n for n in around if 0 <= min(n) <= max(n) < rooms and n not in seen]):
            trail.pop()
            continue
        to_x, to_y = rng.choice(fresh)
        across = slice(3 * min(x, to_x) + 1, 3 * max(x, to_x) + 3)
        free[3 * min(y, to_y) + 1 : 3 * max(y, to_y) + 3, across] = 1
        trail.append((to_x, to_y))
        seen.add((to_x, to_y))
    cells = [(int(x), int(y)) for y, x in np.argwhere(free)]
    ends = [(*rng.choice(cells), *rng.choice(cells), 0.0) for _ in range(100)]
    lengths = by_tcod(tcod_graph(free), ends)  # It has no published lengths.
    return free, [(*each[:4], length) for each, length in zip(ends, lengths, strict=True)]


def maps() -> Iterator[tuple[str, aggro.Level, Any, list[Scenario]]]:
    for path in sorted(LEVELS.glob("movingai/*.map")):
        yield path.stem, aggro.load_level(path), read_open(path), read_scenarios(path)
    free, cases = narrow_maze()
    yield "maze, 2 wide", aggro.Level.from_rows(free, tile=1, solid=0), free, cases


def scenarios() -> None:
    """aggro's first pass includes all of its preparation, which it does as it goes."""
    print(f"{'map':18}{'tcod ms':>9}{'aggro ms':>10}{'of which preparing':>20}{'times faster':>14}")
    ratios = []
    for name, level, free, cases in maps():
        graph = tcod_graph(free)
        theirs, their_lengths = timed(by_tcod, graph, cases)
        first, lengths = timed(by_aggro, level, cases)
        again, _ = timed(by_aggro, level, cases)
        check_lengths(cases, lengths, their_lengths)
        ratios.append(theirs / first)
        print(
            f"{name:18}{theirs * 1e3:9.1f}{first * 1e3:10.1f}"
            f"{max(first - again, 0) * 1e3:20.1f}{ratios[-1]:14.1f}"
        )
    print(f"geometric mean: {statistics.geometric_mean(ratios):.1f} times faster")


def sample() -> None:
    """Every tenth scenario, beside a pure Python peer that would take many minutes over all."""
    ratios = []
    for path in sorted(LEVELS.glob("movingai/*.map")):
        cases, grid = read_scenarios(path)[::10], Grid(matrix=read_open(path).tolist())
        theirs, their_lengths = timed(by_pathfinding, grid, cases)
        del grid  # Or collections of garbage in aggro's turn would look through its nodes.
        gc.collect()
        ours, lengths = timed(by_aggro, aggro.load_level(path), cases)
        check_lengths(cases, lengths, their_lengths)
        ratios.append(theirs / ours)
        print(f"{path.stem:18}pathfinding {theirs * 1e3:7.0f} ms, aggro {ours * 1e3:7.1f} ms")
    print(f"geometric mean: {statistics.geometric_mean(ratios):.1f} times faster than pathfinding")


def whole_field(level: aggro.Level, x: int, y: int) -> FlowField:
    navigation_of(level).paths.fit(0.0, 0.0, int(aggro.Layer.SOLID) | EDGE)
    flow = FlowField(navigation_of(level).paths.grid(), x + 0.5, y + 0.5)
    flow.spread(-1, math.inf)
    return flow


def tcod_field(free: Any, x: int, y: int) -> Any:
    distance = tcod.path.maxarray(free.shape, dtype=np.int32)
    distance[y, x] = 0
    return tcod.path.dijkstra2d(distance, free, 256, 362, out=distance)


def field() -> None:
    """`dijkstra2d` cuts corners, which aggro may not."""
    for name in ("16room_000", "AR0011SR", "maze512-8-0"):
        path = LEVELS / "movingai" / f"{name}.map"
        level, free, goals = aggro.load_level(path), read_open(path), read_scenarios(path)[-7:]
        first, _ = timed(whole_field, level, *goals[0][:2])
        pairs = [
            (timed(tcod_field, free, x, y)[0], timed(whole_field, level, x, y)[0])
            for x, y, *_ in goals
        ]
        theirs, ours = (statistics.median(times) * 1e3 for times in zip(*pairs, strict=True))
        print(
            f"field on {name}: tcod {theirs:.1f} ms, aggro {ours:.2f} ms, {theirs / ours:.1f} "
            f"times faster (the first on a level, which surveys it: {first * 1e3:.1f} ms)"
        )


def step_times() -> list[float]:
    """1,000 chasers all over the guards' map, a circling target, and a door every 20 steps."""
    rng, workload = random.Random(1), work.make(1000, arena=False)
    level = aggro.Level.from_rows(workload.rows(), tile=1)
    world = aggro.World(level, seed=1)
    target = world.add_target(workload.targets(0)[0])
    kind = aggro.EnemyType(
        speed=work.CHASE,
        radius=0.3,
        sight=aggro.Circle(1000, blocked_by=aggro.Layer.NONE),
        brain=aggro.Brain(aggro.State("chase", aggro.Chase())),
    )
    for route in workload.routes:
        world.spawn(kind, at=route[0])
    doors = [
        (rng.randrange(250), rng.randrange(250), *rng.choice([(4, 1), (1, 4)])) for _ in range(8)
    ]
    shut, times = set(), []
    gc.collect()
    for tick in range(1120):
        target.position = workload.targets(tick)[0]
        if tick % 20 == 0:
            door = rng.choice(doors)
            (level.remove if door in shut else level.add)(door)
            shut ^= {door}
        times.append(timed(world.step, work.DT)[0] * 1e3)
    return times


def steps() -> None:
    """The run is deterministic, so each step's least time in three leaves out most noise."""
    runs = [step_times() for _ in range(3)]
    least = [min(each) for each in zip(*runs, strict=True)]
    median, slowest = statistics.median(least[120:]), max(least[120:])
    raw = ", ".join(f"{max(run[120:]) / statistics.median(run[120:]):.1f}" for run in runs)
    print(f"steps: median {median:.3f} ms, slowest {slowest:.3f} ms, {slowest / median:.1f} times")
    print(f"  each run alone: {raw} times; slowest of the 120 before: {max(least[:120]):.2f} ms")


if __name__ == "__main__":
    print("compiled" if aggro.compiled else "plain", "build")
    for part in (scenarios, sample, field, steps):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
