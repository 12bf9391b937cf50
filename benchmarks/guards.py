"""aggro beside hand-written pygame-ce guards, in one run. It measures the build that is installed.

Usage: python benchmarks/guards.py [COUNT]
"""

import gc
import statistics
import subprocess
import sys
import time
import tracemalloc

import guards_workload as work
from guards_by_hand import ByHand

import aggro

ROUNDS, TICKS = 24, 30
# Names load on first use, so the import alone is not all that a game waits for.
FIRST_THOUGHT = (
    "import aggro; aggro.Guard(90).spawn(aggro.Level.empty(), at=(0, 0)).think(0.1, (0, 0))"
)

GUARD = aggro.Guard(
    speed=work.WALK,
    chase_speed=work.CHASE,
    turn_rate=work.TURN,
    sight=aggro.Cone(work.RANGE, work.DEGREES),
    attack=aggro.Melee(work.REACH, cooldown=work.COOLDOWN, windup=0, recovery=0),
    give_up_after=work.GIVE_UP,
)


class InWorld:
    def __init__(self, workload: work.Workload) -> None:
        self.world = aggro.World(aggro.Level.from_rows(workload.rows(), tile=1), separation=False)
        self.targets = [self.world.add_target(at) for at in workload.targets(0)]
        for route in workload.routes:
            self.world.spawn(GUARD, at=route[0], route=route)
        self.hits = 0

    def step(self, points: list[work.Point]) -> None:
        for target, point in zip(self.targets, points, strict=True):
            target.position = point
        for event in self.world.step(work.DT):
            if type(event) is aggro.Hit:
                self.hits += 1

    def states(self) -> list[str]:
        return [enemy.state for enemy in self.world.enemies]


class Sprite:
    __slots__ = ("enemy", "x", "y")

    def __init__(self, level: aggro.Level, route: list[work.Point]) -> None:
        self.x, self.y = route[0]
        self.enemy = GUARD.spawn(level, at=route[0], route=route)


class Thinking:
    """The game owns each position. aggro's step has already been slid along the walls."""

    def __init__(self, workload: work.Workload) -> None:
        level = aggro.Level.from_rows(workload.rows(), tile=1)
        self.sprites = [Sprite(level, route) for route in workload.routes]
        self.hits = 0

    def step(self, points: list[work.Point]) -> None:
        dt = work.DT
        for sprite in self.sprites:
            act = sprite.enemy.think(dt, (sprite.x, sprite.y), points)
            step = act.step
            sprite.x += step[0]
            sprite.y += step[1]
            if act.hit:
                self.hits += 1

    def states(self) -> list[str]:
        return [sprite.enemy.state for sprite in self.sprites]


def race(title: str, workload: work.Workload) -> None:
    """Take turns over the same ticks, so that a busy machine slows all alike."""
    games = {
        "by hand": ByHand(workload),
        "World.step": InWorld(workload),
        "think": Thinking(workload),
    }
    seconds = dict.fromkeys(games, 0.0)
    for first in range(0, ROUNDS * TICKS, TICKS):
        ticks = [workload.targets(tick) for tick in range(first, first + TICKS)]
        for name, game in games.items():
            start = time.process_time()
            for points in ticks:
                game.step(points)
            seconds[name] += time.process_time() - start
    for name, game in games.items():
        ratio = seconds["by hand"] / seconds[name]
        verdict = f"{ratio:5.1f}x faster" if ratio >= 1 else f"{1 / ratio:5.2f}x slower"
        busy = sum(state in ("chase", "attack", "search") for state in game.states())
        print(
            f"{title:7}{name:11}{seconds[name] * 1000 / (ROUNDS * TICKS):8.3f} ms a tick "
            f"{verdict}   {game.hits:6} hits, {busy:4} engaged at the end"
        )


def bytes_per_enemy(count: int) -> float:
    """What a second batch of guards adds after two seconds in the arena, routes included."""
    used = []
    for guards in (count, 2 * count):
        workload = work.make(guards, arena=True)
        tracemalloc.start()
        game = InWorld(workload)
        for tick in range(120):
            game.step(workload.targets(tick))
        gc.collect()
        used.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    return (used[1] - used[0]) / count


def startup_milliseconds(program: str) -> float:
    code = f"import time; t = time.perf_counter(); {program}; print(time.perf_counter() - t)"
    runs = [subprocess.check_output([sys.executable, "-c", code]) for _ in range(9)]
    return 1000 * statistics.median(map(float, runs))


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    print(f"{count} guards, {'compiled' if aggro.compiled else 'plain'} build")
    race("spread", work.make(count, arena=False))
    race("arena", work.make(count, arena=True))
    print(f"memory {bytes_per_enemy(250):.0f} bytes an enemy")
    print(f"import {startup_milliseconds('import aggro'):.1f} ms")
    print(f"import and a guard's first thought {startup_milliseconds(FIRST_THOUGHT):.1f} ms")


if __name__ == "__main__":
    main()
