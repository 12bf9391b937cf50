"""Chasers all over the guards workload's map, with routes and separation, beside a pygame horde.

Usage: python benchmarks/horde.py [COUNT [giant]]

With "giant", a second world has one more body, which is 40 times as wide as the others.
"""

import math
import random
import statistics
import sys
import time
from collections import Counter

import guards_workload as work
from horde_by_hand import RADIUS, ByHand

import aggro

ROUNDS, TICKS = 12, 30

# Like its peer, it always knows where the player is.
CHASER = aggro.EnemyType(
    brain=aggro.Chase(),
    speed=work.CHASE,
    radius=RADIUS,
    sight=aggro.Circle(10_000, blocked_by=()),
)
GIANT = aggro.EnemyType(brain=aggro.Idle(), speed=0, radius=40 * RADIUS, blocked_by=())


class InWorld:
    def __init__(self, walls: list[list[bool]], starts: list[work.Point]) -> None:
        rows = ["".join("#" if wall else "." for wall in row) for row in walls]
        self.world = aggro.World(aggro.Level.from_rows(rows, tile=1))
        self.player = self.world.add_target(starts[0])
        for start in starts:
            self.world.spawn(CHASER, at=start)

    def step(self, point: work.Point) -> None:
        self.player.position = point
        self.world.step(work.DT)

    def places(self) -> list[work.Point]:
        return [(enemy.position.x, enemy.position.y) for enemy in self.world.enemies]


def scatter(walls: list[list[bool]], count: int) -> list[work.Point]:
    """The centers of different free cells."""
    free = [
        (x + 0.5, y + 0.5) for y, row in enumerate(walls) for x, wall in enumerate(row) if not wall
    ]
    return random.Random(1).sample(free, count)


def player_walk(walls: list[list[bool]], ticks: int) -> list[work.Point]:
    """To and fro along the free stretch of 12 cells that is nearest the middle of the map."""
    side = len(walls)
    middle = range(side // 2 - 20, side // 2 + 20)
    clear = [(x, y) for y in middle for x in middle if not any(walls[y][x : x + 13])]
    x, y = min(clear, key=lambda at: math.dist(at, (side / 2 - 6, side / 2)))
    walked = (tick * work.DT * work.TARGET_SPEED for tick in range(ticks))
    return [(x + 0.5 + abs(far % 24 - 12), y + 0.5) for far in walked]


def merged(places: list[work.Point]) -> int:
    """How many share a square, whose side is a body's radius, with another."""
    squares = Counter((x // RADIUS, y // RADIUS) for x, y in places)
    return sum(count for count in squares.values() if count > 1)


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    print(f"{count} chasers, {'compiled' if aggro.compiled else 'plain'} build")
    walls = work.make(0, arena=False).walls
    starts, walk = scatter(walls, count), player_walk(walls, ROUNDS * TICKS)
    games = {"by hand": ByHand(walls, starts), "aggro": InWorld(walls, starts)}
    if "giant" in sys.argv:
        games["giant"] = with_giant = InWorld(walls, starts)
        with_giant.world.spawn(GIANT, at=(20, 20))
    seconds = dict.fromkeys(games, 0.0)
    for turn in range(ROUNDS):
        for name, game in games.items():
            start = time.process_time()
            for point in walk[turn * TICKS : (turn + 1) * TICKS]:
                game.step(point)
            seconds[name] += time.process_time() - start
    before = statistics.mean(math.dist(at, walk[-1]) for at in starts)
    for name, game in games.items():
        after = statistics.mean(math.dist(at, walk[-1]) for at in game.places())
        print(
            f"{name:8}{seconds[name] * 1000 / (ROUNDS * TICKS):8.2f} ms a tick, "
            f"{seconds['by hand'] / seconds[name]:5.1f} times as fast.  They came "
            f"{before - after:.1f} cells nearer, and {merged(game.places())} have merged"
        )


if __name__ == "__main__":
    main()
