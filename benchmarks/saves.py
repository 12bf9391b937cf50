"""Do snapshot and restore grow linearly with the enemies?

    python benchmarks/saves.py

Guards with a size and health patrol a map of rooms, at one density whatever their number, and
chase four targets. After a second of play, a snapshot is taken. Then ten steps are played and it
is restored, and the checksum must be that of the snapshot's moment. Each time is the least
process time of three rounds, with the garbage collector on.

Growth is the time for each enemy at the largest count over that at the smallest. Linear is 1 and
quadratic would be 16; the target is at most 2, which allows for caches and the collector.
Saving and loading a file, and the peer that a game would otherwise use for a rollback,
``copy.deepcopy``, are timed once for comparison.
"""

from __future__ import annotations

import copy
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aggro

COUNTS = (250, 1000, 4000)
MOST_GROWTH = 2.0
GUARD = aggro.Guard(
    2, chase_speed=4, radius=0.3, health=10, sight=aggro.Cone(10, 90), attack=aggro.Melee(1)
)


def make_world(count: int) -> aggro.World:
    chance, side = random.Random(1), round(4 * count**0.5)
    rows = [["#" if chance.random() < 0.08 else "." for _ in range(side)] for _ in range(side)]
    world = aggro.World(aggro.Level.from_rows(rows, tile=1), seed=1)
    for _ in range(count):
        x, y = chance.uniform(1, side - 7), chance.uniform(1, side - 7)
        world.spawn(GUARD, (x, y), route=[(x, y), (x + 6, y), (x + 6, y + 6), (x, y + 6)])
    for _ in range(4):
        world.add_target((chance.uniform(1, side - 1), chance.uniform(1, side - 1)))
    for _ in range(60):
        world.step(1 / 60)
    return world


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def measure(count: int, path: Path) -> dict[str, float]:
    world = make_world(count)
    expected, snapshots, restores = world.checksum(), [], []
    for _ in range(3):
        seconds, taken = timed(world.snapshot)
        snapshots.append(seconds)
        for _ in range(10):
            world.step(1 / 60)
        restores.append(timed(world.restore, taken)[0])
    saving = timed(aggro.save_state, world, path)[0]
    loading, loaded = timed(aggro.load_state, path)
    if not world.checksum() == loaded.checksum() == expected:
        raise SystemExit(f"With {count} enemies, the state that came back is not the one saved.")
    return {
        "snapshot": min(snapshots), "restore": min(restores), "save": saving, "load": loading,
        "deepcopy": timed(copy.deepcopy, world)[0],
    }  # fmt: skip


def main() -> None:
    print(f"{'Compiled' if aggro.compiled else 'Plain'} build. Microseconds for each enemy:")
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.sav")
        measure(10, path)  # So that no import is timed.
        for count in COUNTS:
            results[count] = {name: 1e6 * s / count for name, s in measure(count, path).items()}
            times = ", ".join(f"{name} {each:.0f}" for name, each in results[count].items())
            print(f"{count:>6} enemies: {times}; {path.stat().st_size / count:.0f} bytes on disk")
    least, most = results[COUNTS[0]], results[COUNTS[-1]]
    for name in ("snapshot", "restore"):
        growth = most[name] / least[name]
        verdict = "met" if growth <= MOST_GROWTH else "MISSED"
        print(
            f"{name}: growth {growth:.2f}, target at most {MOST_GROWTH:g}: {verdict}. "
            f"It takes {most[name] / most['deepcopy']:.2f} of deepcopy's time."
        )


if __name__ == "__main__":
    main()
