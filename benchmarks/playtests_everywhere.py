"""Playtest every demo and every real game map, for a minute a run. The target is no findings.

Each scene is played as ``aggro playtest`` plays it, by the six bots and the demo's own in turn.
The horde, whose run costs fifty of the others, gets one for each bot. The maps are read from
the folder that AGGRO_LEVELS names. This takes minutes, not seconds.

Usage: python benchmarks/playtests_everywhere.py [RUNS_EACH [FIRST_SEED [PART_OF_A_NAME ...]]]
"""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from paths import LEVELS

import aggro
from aggro.demos.catalog import DEMOS
from aggro.demos.playtesting import demo, demo_scene, scene_on_map
from aggro.testing import Scene

BOTS = ["rush", "sneak", "fight", "hide", "kite", "strafe", demo]
TILED = [
    "arcade/map_with_ladders.json",
    "arcade/map2_level_1.json",
    "bevy-ecs-tiled/demo_platformer/demo.tmx",
    "bonfire/platform/platform_map.tmj",
    "community-rpg/maps/main_map.json",
    "flame-platformer/tiles/Level1.tmx",
    "flame-platformer/tiles/Level2.tmx",
    "kidscancode/maps/level1.tmx",
    "melonjs/map/area01.tmx",
    "phaser-matter/tilemaps/level.json",
    "sticker-knight/sandbox2.tmx",
    "super-pirate-world/levels/1.tmx",
    "tiled-outside/orthogonal-outside.tmx",
]
LDTK = {"Typical_2D_platformer_example.ldtk": 4, "Typical_TopDown_example.ldtk": 3}


def maps() -> Iterator[tuple[Path, int | None]]:
    yield from ((LEVELS / "tiled" / name, None) for name in TILED)
    for name, levels in LDTK.items():
        yield from ((LEVELS / "ldtk/samples" / name, level) for level in range(levels))
    yield from ((path, None) for path in sorted(LEVELS.glob("movingai/*.map")))


def scenes() -> Iterator[tuple[str, Callable[[int], Scene]]]:
    yield from ((name, partial(demo_scene, name)) for name in DEMOS)
    for path, level in maps():
        name = f"{path.relative_to(LEVELS)}" + ("" if level is None else f" --level {level}")
        yield name, partial(scene_on_map, str(path), {"level": level}, None)


def main() -> int:
    runs, seed = map(int, [*sys.argv[1:3], *["35", "0"][len(sys.argv[1:3]) :]])
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    played = found = 0
    for name, scene in scenes():
        if not any(part in name for part in sys.argv[3:] or [""]):
            continue
        before = sum(os.times()[:4])
        report = aggro.playtest(
            scene, runs=min(runs, 5) if name == "horde" else runs, seed=seed, bots=BOTS
        )
        cost = (sum(os.times()[:4]) - before) / max(len(report.runs), 1)
        outcomes = [run.outcome for run in report.runs]
        print(
            f"{name:60}{outcomes.count('won'):4} won{outcomes.count('lost'):4} lost"
            f"{len(report.findings):4} findings{cost:6.2f} CPU-s a run",
            flush=True,
        )
        for finding in report.findings:
            print(f"    --seed {finding.seed} --bot {finding.bot}: {finding}")
        played, found = played + len(report.runs), found + len(report.findings)
        if report.interrupted:
            break
    print(f"{found} findings in {played:,} runs (target: 0 in 1,000 or more)")
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main())
