"""The guards workload, in aggro and in Yuka on Node, taking turns over the same ticks.

Usage: npm install --prefix benchmarks/yuka && python benchmarks/yuka_guards.py [COUNT ...]
"""

import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import guards_workload as work
from guards import InWorld

import aggro

FOLDER = Path(__file__).parent / "yuka"
WARM_UP, ROUNDS, TICKS = 8, 20, 30  # The rounds of warm-up let Node's compiler finish.


def describe(workload: work.Workload) -> str:
    return json.dumps({
        "walls": workload.walls, "routes": workload.routes, "side": work.SIDE, "dt": work.DT,
        "walk": work.WALK, "chase": work.CHASE, "turn": work.TURN, "range": work.RANGE,
        "degrees": work.DEGREES, "reach": work.REACH, "cooldown": work.COOLDOWN,
        "giveUp": work.GIVE_UP,
    })  # fmt: skip


def race(title: str, workload: work.Workload) -> None:
    game, ours, theirs = InWorld(workload), [], []
    command, pipe = ["node", str(FOLDER / "guards.js")], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:
        assert node.stdin and node.stdout
        print(describe(workload), file=node.stdin)
        for first in range(0, (WARM_UP + ROUNDS) * TICKS, TICKS):
            ticks = [workload.targets(tick) for tick in range(first, first + TICKS)]
            print(json.dumps(ticks), file=node.stdin, flush=True)
            answer = json.loads(node.stdout.readline())
            theirs.append(answer["seconds"])
            start = time.process_time()
            for points in ticks:
                game.step(points)
            ours.append(time.process_time() - start)
    yuka, own = (statistics.mean(each[WARM_UP:]) * 1000 / TICKS for each in (theirs, ours))
    engaged = sum(state in ("chase", "attack", "search") for state in game.states())
    print(
        f"{len(workload.routes):6} {title:7} Yuka {yuka:7.3f} ms, aggro {own:7.3f} ms a tick: "
        f"{yuka / own:5.2f} times as fast.  Hits {answer['hits']} and {game.hits}, "
        f"engaged at the end {answer['engaged']} and {engaged}"
    )


def main() -> None:
    if shutil.which("node") is None or not (FOLDER / "node_modules" / "yuka").is_dir():
        sys.exit(f"This needs Node and Yuka. Run: npm install --prefix {FOLDER}")
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    for count in [int(word) for word in sys.argv[1:]] or [1_000, 10_000]:
        race("spread", work.make(count, arena=False))
        race("arena", work.make(count, arena=True))


if __name__ == "__main__":
    main()
