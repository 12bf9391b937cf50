"""1,000 against 1,000 in a `World`, in ticks of 1,000 hand-written guards, in one run.

Usage: python benchmarks/factions.py [COUNT]

Two armies march through each other's half of a 64x64 field of the guards workload's map, with
separation on. They see all round, chase and strike, and are too tough to thin out.
"""

import random
import statistics
import sys
import time

import guards_workload as work
from guards_by_hand import ByHand
from horde_by_hand import RADIUS

import aggro

ROUNDS, TICKS = 30, 30
LOW, MIDDLE, HIGH = 96, 128, 160


def soldier(side: str, foe: str) -> aggro.EnemyType:
    return aggro.Guard(
        speed=work.WALK, chase_speed=work.CHASE, radius=RADIUS, health=1e6, team=side, tag=side,
        targets=[foe], sight=aggro.Circle(work.RANGE), attack=aggro.Melee(0.5),
    )  # fmt: skip


def battle(workload: work.Workload, count: int) -> aggro.World:
    world, rng = aggro.World(aggro.Level.from_rows(workload.rows(), tile=1)), random.Random(1)
    west, east = (
        [(x + 0.5, y + 0.5) for y in range(LOW, HIGH) for x in half if not workload.walls[y][x]]
        for half in (range(LOW, MIDDLE), range(MIDDLE, HIGH))
    )
    for kind, home, away in ((soldier("a", "b"), west, east), (soldier("b", "a"), east, west)):
        for start in rng.sample(home, count):
            world.spawn(kind, at=start, route=[start, rng.choice(away)])
    return world


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    print(f"{count} against {count}, {'compiled' if aggro.compiled else 'plain'} build")
    workload = work.make(1000, arena=False)
    world, peer = battle(workload, count), ByHand(workload)
    steps, by_hand, hits = [], 0.0, 0
    for first in range(0, ROUNDS * TICKS, TICKS):
        ticks = [workload.targets(tick) for tick in range(first, first + TICKS)]
        start = time.process_time()
        for points in ticks:
            peer.step(points)
        by_hand += time.process_time() - start
        for _ in ticks:
            start = time.process_time()
            events = world.step(work.DT)
            steps.append(time.process_time() - start)
            hits += sum(type(event) is aggro.Hit for event in events)
    tick, mean = by_hand / len(steps), statistics.mean(steps)
    fighting = sum(enemy.state in ("chase", "attack") for enemy in world.enemies)
    print(
        f"{1000 * mean:.2f} ms a step, which is {mean / tick:.2f} ticks of {1000 * tick:.2f} ms. "
        f"The worst is {max(steps) / tick:.2f}.  {hits} hits, {fighting} fighting at the end"
    )


if __name__ == "__main__":
    main()
