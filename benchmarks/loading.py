"""How long a map takes to load, beside pytiled-parser, and how that grows with its area.

aggro parses the file, guesses its roles and builds the level. pytiled-parser only parses it. The
made maps have three tile layers and an enemy for each 400 cells. The real ones are every map in
the folder that AGGRO_LEVELS names, or the first argument, that both can open. For those, "parse"
is aggro's time for the part of the work that pytiled-parser also does.

The two take turns, and each time is the least CPU time of several rounds.
Run with ``python benchmarks/loading.py [FOLDER]``.
"""

from __future__ import annotations

import base64
import gc
import json
import os
import random
import struct
import sys
import tempfile
import time
import tracemalloc
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree as xml

import pytiled_parser

import aggro
from aggro import load_level
from aggro.formats.maps import read_raw_map

SIDES = (200, 632)  # The second has ten times the area.
FORMS = (("tmx", "csv"), ("tmx", "zlib"), ("tmj", "csv"), ("tmj", "zlib"))
ROUNDS, SMALL_ROUNDS = 5, 21
TILESET = {"firstgid": 1, "name": "tiles", "tilewidth": 32, "tileheight": 32, "tilecount": 1024,
           "columns": 32, "spacing": 0, "margin": 0}  # fmt: skip


def draw(side: int) -> tuple[dict[str, list[int]], list[dict[str, object]]]:
    """A floor, a fifth of it walls, some scenery, and an enemy for each 400 cells."""
    rng, cells = random.Random(1), range(side * side)
    layers = {
        "ground": [rng.randrange(1, 40) for _ in cells],
        "walls": [rng.randrange(300, 348) if rng.random() < 0.2 else 0 for _ in cells],
        "decorations": [rng.randrange(600, 700) if rng.random() < 0.05 else 0 for _ in cells],
    }
    enemies = [
        {"id": number + 1, "name": "zombie", "type": "", "rotation": 0, "visible": 1,
         "x": rng.randrange(side) * 32, "y": rng.randrange(side) * 32, "width": 32, "height": 32}
        for number in range(len(cells) // 400)
    ]  # fmt: skip
    return layers, enemies


def encode(numbers: list[int], encoding: str, *, as_text: bool) -> dict[str, object]:
    if encoding == "csv":
        return (
            {"encoding": "csv", "data": ",".join(map(str, numbers))}
            if as_text
            else {"data": numbers}
        )
    packed = zlib.compress(struct.pack(f"<{len(numbers)}I", *numbers))
    return {"encoding": "base64", "compression": "zlib", "data": base64.b64encode(packed).decode()}


def write(path: Path, side: int, encoding: str) -> None:
    layers, enemies = draw(side)
    size = {"width": side, "height": side}
    head = {"version": "1.10", "tiledversion": "1.10.2", "orientation": "orthogonal",
            "renderorder": "right-down", "tilewidth": 32, "tileheight": 32, "infinite": 0,
            "nextlayerid": 9, "nextobjectid": len(enemies) + 1, **size}  # fmt: skip
    if path.suffix == ".tmj":
        common = {"id": 1, "opacity": 1, "visible": True, "x": 0, "y": 0}
        listed = [
            {
                "type": "tilelayer",
                "name": name,
                **common,
                **size,
                **encode(n, encoding, as_text=False),
            }
            for name, n in layers.items()
        ]
        objects = {"type": "objectgroup", "name": "things", "draworder": "topdown", **common}
        listed.append({**objects, "objects": enemies})
        path.write_text(json.dumps({**head, "tilesets": [TILESET], "layers": listed}))
        return

    def strings(values: dict[str, object]) -> dict[str, str]:
        return {key: str(value) for key, value in values.items()}

    root = xml.Element("map", strings(head))
    xml.SubElement(root, "tileset", strings(TILESET))
    for name, numbers in layers.items():
        data = strings(encode(numbers, encoding, as_text=True))
        layer = xml.SubElement(root, "layer", strings({"id": 1, "name": name, **size}))
        text = data.pop("data")
        xml.SubElement(layer, "data", data).text = text
    group = xml.SubElement(root, "objectgroup", id="4", name="things")
    for enemy in enemies:
        xml.SubElement(group, "object", strings(enemy))
    xml.ElementTree(root).write(path)


def race(path: Path, rounds: int, *loaders: Callable[[Path], object]) -> list[float]:
    """The best time of each, in milliseconds."""
    best = [float("inf")] * len(loaders)
    for _ in range(rounds):
        gc.collect()
        for number, load in enumerate(loaders):
            start = time.process_time()
            load(path)
            best[number] = min(best[number], 1e3 * (time.process_time() - start))
    return best


def verdict(ratio: float) -> str:
    return f"{ratio:6.2f} {'met' if ratio <= 1 else 'missed':6}"


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    load_level(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def made_maps() -> None:
    print("Targets: a ratio of 1 or less, and growth of about 10x for 10 times the area.")
    print("map               aggro ms  pytiled ms   ratio         peak MB  growth: time  memory")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, encoding in FORMS:
            path, smaller = Path(folder, f"map.{suffix}"), None
            for side in SIDES:
                write(path, side, encoding)
                ours, theirs = race(path, ROUNDS, load_level, pytiled_parser.parse_map)
                peak = peak_megabytes(path)
                growth = f"{ours / smaller[0]:13.1f}x {peak / smaller[1]:6.1f}x" if smaller else ""
                print(
                    f"{suffix} {encoding:4} {side}x{side} {ours:9.1f} {theirs:11.1f}  "
                    f"{verdict(ours / theirs)} {peak:8.1f}{growth}"
                )
                smaller = ours, peak


def both_open(path: Path) -> bool:
    try:
        pytiled_parser.parse_map(path)
        load_level(path)
    except Exception:
        return False
    return True


def real_maps(folder: Path) -> None:
    warnings.simplefilter("ignore")
    paths = [p for p in sorted(folder.rglob("*")) if p.suffix in (".tmx", ".tmj", ".json")]
    rows = {
        str(path.relative_to(folder))[-44:]: race(
            path, SMALL_ROUNDS, load_level, pytiled_parser.parse_map, read_raw_map
        )
        for path in filter(both_open, paths)
    }
    if rows:
        rows["all of them"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    print(f"\n{'real map':44} aggro ms  pytiled ms   ratio          parse")
    for name, (ours, theirs, parse) in rows.items():
        print(
            f"{name:44} {ours:8.2f} {theirs:11.2f}  {verdict(ours / theirs)} {parse / theirs:7.2f}"
        )


def main() -> None:
    print(f"{'compiled' if aggro.compiled else 'plain'} build")
    made_maps()
    if folder := (sys.argv[1:] or [os.environ.get("AGGRO_LEVELS")])[0]:
        real_maps(Path(folder))
    else:
        print("\nFor real maps too, set AGGRO_LEVELS to a folder of them.")


if __name__ == "__main__":
    main()
