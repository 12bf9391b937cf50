"""Mesh levels against Recast and Detour on Node: building, paths, and the trips that Recast found.

Usage: npm install --prefix benchmarks/recast && python benchmarks/meshes.py FOLDER [PART ...]

FOLDER has NAME.obj and NAME.trips.json for each mesh. The parts are race, trips, walks and scaling.
"""

import json
import math
import shutil
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

import aggro

PEER = Path(__file__).parent / "recast"
CELL, DT, SPEED = 0.15, 1 / 60, 6.0
BUILDS, ROUNDS = (5, 25) if aggro.compiled else (1, 3)


class Mesh:
    def __init__(self, path: Path) -> None:
        shape: Any = trimesh.load(path, force="mesh", process=False)
        self.name, self.triangles = path.stem, np.array(shape.triangles)
        self.vertices, self.faces = shape.vertices.tolist(), shape.faces.tolist()
        given = json.loads(path.with_suffix(".trips.json").read_text("utf-8"))
        self.agent, self.trips = given["agent"], given["trips"]
        self.size = {"radius": self.agent["radius"], "height": self.agent["height"]}
        self.kind = aggro.Guard(SPEED, sight=None, origin="feet", **self.size)

    def build(self) -> aggro.Level:
        step, slope = self.agent["step"], self.agent["slope"]
        return aggro.Level.from_mesh(self.vertices, self.faces, step=step, slope=slope, cell=CELL)

    def paths(self, level: aggro.Level) -> list[aggro.Path | None]:
        radius, height = self.size.values()
        return [level.find_path(it["from"], it["to"], radius, height=height) for it in self.trips]


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def race(mesh: Mesh) -> None:
    """Recast builds for one size of body, so aggro's build includes ``prepare`` for that size."""
    if shutil.which("node") is None or not (PEER / "node_modules").is_dir():
        sys.exit(f"This needs Node and recast-navigation. Run: npm install --prefix {PEER}")
    job = {
        "positions": np.ravel(mesh.vertices).tolist(), "indexes": np.ravel(mesh.faces).tolist(),
        "cell": CELL, "agent": mesh.agent, "trips": mesh.trips,
    }  # fmt: skip
    command, pipe = ["node", str(PEER / "peer.js")], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

        def peer(line: str) -> float:
            assert node.stdin and node.stdout
            print(line, file=node.stdin, flush=True)
            return float(node.stdout.readline())

        print(json.dumps(job), file=node.stdin)
        for line in ["build"] * 3 + ["paths"] * 20:  # These let Node's compiler finish.
            peer(line)
        builds = [
            (seconds(lambda: mesh.build().prepare(mesh.kind)), peer("build")) for _ in range(BUILDS)
        ]
        level = mesh.build()
        level.prepare(mesh.kind)
        paths = [(seconds(lambda: mesh.paths(level)), peer("paths")) for _ in range(ROUNDS)]
    for title, pairs, scale in (
        ("build, ms", builds, 1e3),
        ("path, µs", paths, 1e6 / len(mesh.trips)),
    ):
        ours, theirs = (statistics.median(each) * scale for each in zip(*pairs, strict=True))
        print(
            f"  {title}: aggro {ours:.0f}, Recast {theirs:.0f}: {ours / theirs:.2f} times as long"
        )


def trips(mesh: Mesh) -> None:
    """Recast's lengths are measured from above, and so these are too."""
    pairs = list(zip(mesh.paths(mesh.build()), [it["length"] for it in mesh.trips], strict=True))
    agree = sum((path is None) == (length is None) for path, length in pairs)
    ratios = [
        sum(math.dist(a[::2], b[::2]) for a, b in pairwise(path.points)) / length
        for path, length in pairs
        if path and length
    ]
    print(
        f"  {agree} of {len(pairs)} agree on whether there is a way. Length over Recast's: median "
        f"{statistics.median(ratios):.3f}, worst {max(ratios):.3f}"
    )


def crossings(triangles: Any, starts: Any, ends: Any) -> Any:
    """Whether each segment passes through any triangle, by the signs of volumes."""

    def side(a: Any, b: Any, c: Any, d: Any) -> Any:
        return np.sign(np.einsum("...i,...i", np.cross(b - a, c - a), d - a))

    low, high = np.minimum(starts, ends)[:, None], np.maximum(starts, ends)[:, None]
    near = (triangles.max(1) >= low.min(0)).all(1) & (triangles.min(1) <= high.max(0)).all(1)
    triangles = triangles[near]
    segment, triangle = np.nonzero(((triangles.max(1) >= low) & (triangles.min(1) <= high)).all(2))
    p, q, (a, b, c) = starts[segment], ends[segment], triangles[triangle].swapaxes(0, 1)
    turns = np.array([side(p, q, a, b), side(p, q, b, c), side(p, q, c, a)])
    hits = (side(a, b, c, p) != side(a, b, c, q)) & (turns.max(0) - turns.min(0) < 2)
    return np.bincount(segment[hits], minlength=len(starts)) > 0


def walks(mesh: Mesh) -> None:
    """A guard walks each trip by ``think``. Every frame is checked against the triangles."""
    level, up = mesh.build(), np.array([0.0, 1.0, 0.0])
    possible = [trip for trip in mesh.trips if trip["length"] is not None]
    arrived = through = aloft = frames = 0
    for trip in possible:
        route = aggro.Route([trip["to"]], order="once")
        enemy = mesh.kind.spawn(level, trip["from"], route=route)
        places = [enemy.position]
        for _ in range(round((1.2 * trip["length"] / SPEED + 1) / DT)):
            places.append(places[-1] + enemy.think(DT, places[-1]).step)
            if places[-1].distance_to(trip["to"]) < 0.5:
                arrived += 1
                break
        enemy.remove()
        frames += len(places) - 1
        for first in range(0, len(places) - 1, 40):
            feet = np.array(places[first : first + 41])
            for height in mesh.agent["step"] + 0.05, mesh.agent["height"] - 0.05:
                through += crossings(
                    mesh.triangles, feet[:-1] + height * up, feet[1:] + height * up
                ).sum()
            aloft += (~crossings(mesh.triangles, feet[1:] + 0.05 * up, feet[1:] - 0.05 * up)).sum()
    print(
        f"  a guard walked {arrived} of {len(possible)}. In {frames:,} frames it passed through a "
        f"triangle in {through}, and was over 0.05 from the ground in {aloft}"
    )


def town(side: int) -> tuple[list[Any], list[Any]]:
    """Rolling ground with a roofed hut on each plot of 10 by 10."""
    vertices: list[Any] = []
    for x, z in product(range(0, side, 2), repeat=2):
        square = (x, z), (x + 2, z), (x + 2, z + 2), (x, z + 2)
        vertices += [(u, 0.4 * math.sin(u / 4) * math.cos(v / 5), v) for u, v in square]
    for x, z in product(range(3, side - 5, 10), repeat=2):
        plan = (x, z), (x + 4, z), (x + 4, z + 4), (x, z + 4)
        vertices += [(u, 3, v) for u, v in plan]
        for (u0, v0), (u1, v1) in pairwise(plan):
            vertices += [(u0, -1, v0), (u1, -1, v1), (u1, 3, v1), (u0, 3, v0)]
    return vertices, [range(at, at + 4) for at in range(0, len(vertices), 4)]


def scaling() -> None:
    costs, kind = [], aggro.Guard(SPEED, radius=0.4, height=1.8)
    for side in (60, 190) if aggro.compiled else (20, 64):
        vertices, faces = town(side)

        def make(vertices: Any = vertices, faces: Any = faces) -> None:
            aggro.Level.from_mesh(vertices, faces, cell=CELL).prepare(kind)

        least = min(seconds(make) for _ in range(min(BUILDS, 3)))
        tracemalloc.start()
        make()
        costs.append(np.array([side * side, least, tracemalloc.get_traced_memory()[1]]))
        tracemalloc.stop()
    area, slower, larger = costs[1] / costs[0]
    print(f"{area:.1f} times the area: {slower:.1f} times the time, {larger:.1f} times the memory")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    parts = sys.argv[2:] or ["race", "trips", "walks", "scaling"]
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    for path in sorted(Path(sys.argv[1]).glob("*.obj")):
        mesh = Mesh(path)
        print(f"{mesh.name}, {len(mesh.faces):,} triangles")
        for part in race, trips, walks:
            if part.__name__ in parts:
                part(mesh)
    if "scaling" in parts:
        scaling()


if __name__ == "__main__":
    main()
