"""A rollback of the guards workload, in ticks of as many hand-written guards, in one run.

Usage: python benchmarks/saves.py

After two seconds of play, each round takes a snapshot, plays three ticks and restores, as netcode
does in a frame, and then plays on. The hand-written guards, spread, play the same ticks. Times are
process time over all the rounds, with the garbage collector on. Growth is the cost for each guard
at the largest count over that at the smallest: linear is 1, and quadratic would be 16.
"""

import copy
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import guards_workload as work
from guards import InWorld
from guards_by_hand import ByHand

import aggro

COUNTS = (250, 1000, 4000)
WARM_UP, ROUNDS, AHEAD = 120, 60, 3


def timed(job: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = job(*arguments)
    return time.process_time() - start, result


def roll_back(count: int, arena: bool) -> tuple[dict[str, float], aggro.World]:
    """The mean seconds of a snapshot, a restore and a hand-written tick."""
    workload, spread = work.make(count, arena=arena), work.make(count, arena=False)
    game, peer = InWorld(workload), ByHand(spread)
    for tick in range(WARM_UP):
        game.step(workload.targets(tick))
        peer.step(spread.targets(tick))
    expected, taken = game.world.checksum(), game.world.snapshot()
    game.step(workload.targets(WARM_UP))
    game.world.restore(taken)
    if game.world.checksum() != expected:
        raise SystemExit(f"With {count} guards, the state that came back is not the one taken.")
    seconds = dict.fromkeys(("snapshot", "restore", "by hand"), 0.0)
    for tick in range(WARM_UP, WARM_UP + ROUNDS):
        start = time.process_time()
        taken = game.world.snapshot()  # Freeing the last one is part of the cost.
        seconds["snapshot"] += time.process_time() - start
        for ahead in range(AHEAD):
            game.step(workload.targets(tick + ahead))
        seconds["restore"] += timed(game.world.restore, taken)[0]
        game.step(workload.targets(tick))
        seconds["by hand"] += timed(peer.step, spread.targets(tick))[0]
    return {name: each / ROUNDS for name, each in seconds.items()}, game.world


def time_files(world: aggro.World) -> None:
    count = len(world.enemies)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.sav")
        aggro.save_state([], path)  # So that no import is timed.
        saving, loading = timed(aggro.save_state, world, path)[0], timed(aggro.load_state, path)[0]
        size = path.stat().st_size
    copying = timed(copy.deepcopy, world)[0]
    print(
        f"For each of {count} guards: save {1e6 * saving / count:.0f} us, load "
        f"{1e6 * loading / count:.0f} us, deepcopy {1e6 * copying / count:.0f} us, "
        f"{size / count:.0f} bytes on disk"
    )


def main() -> None:
    print(f"{'Compiled' if aggro.compiled else 'Plain'} build")
    for title, arena in (("spread", False), ("arena", True)):
        each = {}
        for count in COUNTS:
            seconds, world = roll_back(count, arena)
            both = seconds["snapshot"] + seconds["restore"]
            each[count] = both / count
            times = ", ".join(f"{name} {1000 * part:.2f} ms" for name, part in seconds.items())
            print(f"{title:7}{count:5} guards: {times}: {both / seconds['by hand']:.2f} ticks")
        print(f"{title:7}growth {each[COUNTS[-1]] / each[COUNTS[0]]:.2f}")
    time_files(world)


if __name__ == "__main__":
    main()
