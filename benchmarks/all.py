"""Run every benchmark in turn, each on the build that its figures are for.

Usage: python benchmarks/all.py [NAME ...]

Install the compiled build first, with pygame-ce, tcod, pathfinding, pytiled-parser and both
extras. The plain build is run from `src/`. AGGRO_LEVELS names the folder of real maps. Leave the
machine idle meanwhile.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import aggro

HERE = Path(__file__).resolve().parent
LEVELS = os.environ.get("AGGRO_LEVELS", str(HERE.parents[1] / "shared" / "levels"))
PLAIN = {"PYTHONPATH": str(HERE.parent / "src")}
RUNS: list[tuple[str, list[str], dict[str, str]]] = [
    ("guards", [], {}),
    ("guards", [], PLAIN),
    ("yuka_guards", [], {}),
    ("frames", [], {}),
    ("frames", [], PLAIN),
    ("platformers", [], {}),
    ("bullets", [], {}),
    ("paths", [], {}),
    ("paths", ["sample"], PLAIN),
    ("horde", [], {}),
    ("horde", ["1000"], PLAIN),
    ("factions", [], {}),
    ("thinking_crowd", [], {}),
    ("thinking_crowd", [], PLAIN),
    ("horde_scaling", [], {}),
    ("loading", [LEVELS], {}),
    ("meshes", [f"{LEVELS}/meshes"], {}),
    ("meshes", [f"{LEVELS}/meshes", "race"], PLAIN),
    ("recording", [], PLAIN),
    ("recording", ["10"], {}),
    ("saves", [], {}),
    ("playtests", [], {}),
    ("endurance", [], {}),
    ("platformers_reach", [LEVELS], {}),
    ("lifts_reach", [], {}),
    ("turns", [], {}),
    ("turns", [], PLAIN),
    ("playtests_everywhere", [], {}),
]


def main() -> int:
    names = sys.argv[1:] or [name for name, _, _ in RUNS]
    if unknown := set(names) - {name for name, _, _ in RUNS}:
        raise SystemExit(f"There is no benchmark called {min(unknown)}.")
    if not aggro.compiled:
        raise SystemExit("The figures are for the compiled build. Run: pip install .")
    for name, peer in ("yuka_guards", HERE / "yuka"), ("meshes", HERE / "recast"):
        if name in names and not (peer / "node_modules").is_dir():
            subprocess.run([shutil.which("npm") or "npm", "install"], cwd=peer, check=True)
    failed = []
    for name, arguments, settings in RUNS:
        if name in names:
            print(f"\n== {name}{', plain build' if settings else ''}", flush=True)
            command = [sys.executable, str(HERE / f"{name}.py"), *arguments]
            if subprocess.run(command, env=os.environ | settings, check=False).returncode:
                failed.append(name)
    if failed:
        print("\nThese ended with an error:", ", ".join(failed))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
