"""How long a map takes to load, beside pytiled-parser, and how that grows with its area.

aggro parses the file, guesses its roles and builds the level. pytiled-parser only parses it.
Run with ``python benchmarks/loading.py``.
"""

from __future__ import annotations

import base64
import gc
import json
import random
import struct
import tempfile
import time
import tracemalloc
import zlib
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree as xml

import pytiled_parser

import aggro
from aggro import load_level

SIDES = (200, 632)  # The second has ten times the area.
FORMS = (("tmx", "csv"), ("tmx", "zlib"), ("tmj", "csv"), ("tmj", "zlib"))
ROUNDS = 7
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


def seconds(load: Callable[[Path], object], path: Path) -> float:
    gc.collect()
    start = time.process_time()
    load(path)
    return time.process_time() - start


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    load_level(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print(f"{'compiled' if aggro.compiled else 'plain'} build, best of {ROUNDS}")
    print("map              aggro ms  pytiled ms  ratio  peak MB  growth: time  memory")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, encoding in FORMS:
            path, smaller = Path(folder, f"map.{suffix}"), None
            for side in SIDES:
                write(path, side, encoding)
                rounds = [
                    (seconds(load_level, path), seconds(pytiled_parser.parse_map, path))
                    for _ in range(ROUNDS)
                ]
                ours, theirs = map(min, zip(*rounds, strict=True))
                peak = peak_megabytes(path)
                growth = f"{ours / smaller[0]:13.1f}x {peak / smaller[1]:6.1f}x" if smaller else ""
                print(
                    f"{suffix} {encoding:4} {side}x{side} {ours * 1e3:8.1f} {theirs * 1e3:11.1f} "
                    f"{ours / theirs:6.2f} {peak:8.1f}{growth}"
                )
                smaller = ours, peak


if __name__ == "__main__":
    main()
