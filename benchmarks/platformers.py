"""Jump graphs and chasing walkers, timed beside the hand-written guards in one run.

Usage: python benchmarks/platformers.py
"""

from __future__ import annotations

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable

import guards_workload as work
from guards_by_hand import ByHand
from platformers_levels import BODIES, TILE, random_level
from platformers_search import InputSearch

import aggro

COUNT, WARM_UP, ROUNDS, TICKS = 1000, 120, 20, 30
LEGS, SIZE = BODIES["plain"]
# It sees through walls, so that every one of them is chasing on every tick.
CHASER = aggro.Walker(LEGS, size=SIZE, sight=aggro.Circle(1e6, blocked_by="none"))


def timed(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1000


class Peer:
    def __init__(self) -> None:
        self.workload = work.make(COUNT, arena=False)
        self.game, self.tick = ByHand(self.workload), 0

    def milliseconds(self, ticks: int) -> float:
        points = [self.workload.targets(self.tick + tick) for tick in range(ticks)]
        self.tick += ticks
        return timed(lambda: [self.game.step(each) for each in points])


def first_path(kind: aggro.Walker, level: aggro.Level) -> float:
    """Milliseconds for a path across a level, with the survey and the flights that it needs."""
    _, _, right, far = level.edges or (0, 0, 0, 0)
    return timed(lambda: kind.find_path(level, (1.5 * TILE, far / 2), (right - TILE, far / 2)))


def whole_graph(kind: aggro.Walker, level: aggro.Level) -> float:
    return timed(lambda: level.prepare(kind))


def race_graphs(peer: Peer) -> None:
    print(f"{'':30}first path{'':21}whole graph")
    for name, (legs, size) in BODIES.items():
        kind, line = aggro.Walker(legs, size=size), f"200x50, {name:22}"
        for job in (first_path, whole_graph):
            runs = [(job(kind, random_level(n, 200, 50)), peer.milliseconds(10)) for n in range(7)]
            took, guards = (statistics.median(each) for each in zip(*runs, strict=True))
            line += f"{took:7.1f} ms = {10 * took / guards:4.1f} guard steps  "
        print(line)
    for width, height in ((100, 25), (200, 50), (400, 100), (800, 200)):
        line = f"{f'{width}x{height}':30}"
        for job in (first_path, whole_graph):
            took = statistics.median(job(CHASER, random_level(n, width, height)) for n in range(3))
            line += f"{took:7.1f} ms = {1000 * took / (width * height):4.2f} us a cell    "
        print(line)
    level, mends = random_level(0, 200, 50), []
    first_path(CHASER, level)
    for col in range(10, 200, 20):
        level.add((col * TILE, 20 * TILE, TILE, TILE))
        mends.append(first_path(CHASER, level))
    print(f"a path after a block is added {statistics.median(mends):7.1f} ms")


def race_chasers(peer: Peer) -> None:
    """Four targets run and jump about the level, as walkers on routes, and all the rest follow."""
    level, rng = random_level(0, 200, 50), random.Random(0)
    search = InputSearch(level, LEGS, SIZE)
    places = [search.place(number) for number in search.platforms]
    runner = aggro.Walker(LEGS, size=SIZE)
    routes = [rng.sample(places, 8) for _ in range(4)]
    runners = [runner.spawn(level, route[0], route=route) for route in routes]
    world = aggro.World(level, separation=False)
    targets = [world.add_target(each.position) for each in runners]
    enemies = [world.spawn(CHASER, rng.choice(places)) for _ in range(COUNT)]

    def play(ticks: list[list[aggro.Vec]]) -> None:
        for points in ticks:
            for target, point in zip(targets, points, strict=True):
                target.position = point
            world.step(work.DT)

    ours = theirs = 0.0
    poses: Counter[str] = Counter()
    for first in range(0, WARM_UP + ROUNDS * TICKS, TICKS):
        ticks = [[each.update(work.DT) and each.position for each in runners] for _ in range(TICKS)]
        walkers, guards = timed(lambda ticks=ticks: play(ticks)), peer.milliseconds(TICKS)
        if first >= WARM_UP:
            ours, theirs = ours + walkers, theirs + guards
            poses.update(enemy.pose for enemy in enemies)
    chasing = sum(enemy.state == "chase" for enemy in enemies)
    shares = ", ".join(f"{n / poses.total():.0%} {pose}" for pose, n in poses.most_common())
    print(f"{COUNT} guards by hand {theirs / (ROUNDS * TICKS):7.3f} ms a tick")
    print(f"{chasing} chasing walkers{ours / (ROUNDS * TICKS):7.3f} ms a tick", end=", ")
    print(f"{theirs / ours:.1f}x faster ({shares})")


def main() -> None:
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    peer = Peer()
    peer.milliseconds(WARM_UP)
    race_graphs(peer)
    race_chasers(peer)


if __name__ == "__main__":
    main()
