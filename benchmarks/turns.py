"""200 monsters take turns in a 100x100 dungeon, beside the usual tcod recipe in the same run.

The recipe is that of tcod's tutorial: for each monster, one field of view and one path over a cost
array in which the other monsters count extra. The player walks all the while.

Usage: python benchmarks/turns.py
"""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import tcod

import aggro

SIDE, MONSTERS, TURNS, SIGHT = 100, 200, 150, 8
Cell = tuple[int, int]


def dungeon(rng: random.Random) -> np.ndarray:
    """Rooms joined by corridors. It is True for floor, by x and then y."""
    floor, last = np.zeros((SIDE, SIDE), bool), None
    for _ in range(60):
        width, height = rng.randint(5, 11), rng.randint(5, 11)
        x, y = rng.randint(1, SIDE - width - 1), rng.randint(1, SIDE - height - 1)
        floor[x : x + width, y : y + height] = True
        x, y = x + width // 2, y + height // 2
        if last:
            floor[min(x, last[0]) : max(x, last[0]) + 1, y] = True
            floor[last[0], min(y, last[1]) : max(y, last[1]) + 1] = True
        last = x, y
    return floor


def with_tcod(floor: np.ndarray, cells: list[Cell], hunts: bool) -> Callable[[Cell], None]:
    def turn(player: Cell) -> None:
        cost = floor.astype(np.int8)
        for cell in cells:
            cost[cell] += 10
        for number, cell in enumerate(cells):
            sees = tcod.map.compute_fov(floor, cell, SIGHT)[player]
            finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=3))
            finder.add_root(cell)
            path = finder.path_to(player)[1:].tolist()
            if (sees or hunts) and len(path) > 1 and cost[tuple(path[0])] == 1:
                cost[cell], cells[number] = 1, tuple(path[0])
                cost[cells[number]] = 11

    return turn


def with_aggro(floor: np.ndarray, cells: list[Cell], hunts: bool) -> Callable[[Cell], None]:
    """Those that hunt sense the player anywhere, and the others wander until they see it."""
    level = aggro.Level.from_rows(floor.T.astype(int), tile=1, solid=0)
    sight = [aggro.Circle(SIGHT), *[aggro.Circle(1000, blocked_by="none")] * hunts]
    kind = aggro.Guard(
        1, moving="grid", diagonal=True, sight=sight, attack=aggro.Melee(1), wander=True
    )
    monsters = [kind.spawn(level, cell) for cell in cells]

    def turn(player: Cell) -> None:
        for number, (monster, cell) in enumerate(zip(monsters, cells, strict=True)):
            step = monster.take_turn(cell, target=player).step_px
            cells[number] = cell[0] + step.x, cell[1] + step.y

    return turn


def race(hunts: bool) -> None:
    rng = random.Random(0)
    floor = dungeon(rng)
    start, *cells = rng.sample([(int(x), int(y)) for x, y in np.argwhere(floor)], MONSTERS + 1)
    walk, finder = [start], tcod.path.AStar(floor.astype(np.int8))
    while len(walk) < TURNS:
        walk += finder.get_path(*walk[-1], *rng.choice(cells))
    games = {"aggro": with_aggro(floor, cells[:], hunts), "tcod": with_tcod(floor, cells[:], hunts)}
    times: dict[str, list[float]] = {name: [] for name in games}
    for player in walk[:TURNS]:
        for name, turn in games.items():
            began = time.process_time()
            turn(player)
            times[name].append(1000 * (time.process_time() - began))
    ours, theirs = times.values()
    print(
        f"{'all hunt' if hunts else 'by sight':9} aggro {statistics.mean(ours):6.1f} ms a turn "
        f"(worst {max(ours):.0f}), tcod {statistics.mean(theirs):6.1f} (worst {max(theirs):.0f}): "
        f"{sum(theirs) / sum(ours):.1f} times faster"
    )


if __name__ == "__main__":
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    race(hunts=True)
    race(hunts=False)
