"""A playtest on two workers against one. The target is 1.6 times as fast.

Both play the same one-minute runs of the patrol demo, and must give the same report. The time is
the wall clock's, with the start of the pool in it, so the machine needs two idle cores. Each is
timed twice, in turn, and its best is taken.

Usage: python benchmarks/playtests.py
"""

import sys
import time
from functools import partial

import aggro
from aggro.demos.playtesting import demo_scene

RUNS = 24 if aggro.compiled else 8
SCENE = partial(demo_scene, "patrol")


def main() -> int:
    reports, seconds = [], {1: [], 2: []}
    for jobs in (1, 2, 1, 2):
        start = time.perf_counter()
        reports.append(aggro.playtest(SCENE, runs=RUNS, jobs=jobs))
        seconds[jobs].append(time.perf_counter() - start)
    if any(report != reports[0] for report in reports):
        sys.exit("The reports differ.")
    one, two = min(seconds[1]), min(seconds[2])
    print(f"{'compiled' if aggro.compiled else 'plain'} build, {RUNS} one-minute runs")
    print(f"one worker  {one:6.2f} s, {RUNS * 60 / one:5.0f} times real time")
    print(f"two workers {two:6.2f} s, {one / two:5.2f} times as fast (target: 1.6)")
    return int(one / two < 1.6)


if __name__ == "__main__":
    sys.exit(main())
