"""Small maps for tests, written as Tiled and LDtk write them. Tiles are 16 pixels."""

import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

import zstandard

from aggro import Layer

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
SYMBOLS = {Layer.WALL: "#", Layer.FENCE: "~", Layer.ONE_WAY: "=", Layer.LADDER: "H",
           Layer.HAZARD: "^", Layer.SMOKE: "%"}  # fmt: skip


def picture(level):
    """What is at the middle of each cell, top row first, with a space between rows."""
    x0, y0, x1, y1 = level.edges
    tile, rows = level.tile, []
    for row in range(round((y1 - y0) / tile)):
        points = [
            (x0 + (c + 0.5) * tile, y0 + (row + 0.5) * tile) for c in range(round((x1 - x0) / tile))
        ]
        found = [
            [s for layer, s in SYMBOLS.items() if level.solid_at(p, layers=layer)] for p in points
        ]
        rows.append("".join(symbols[0] if symbols else "." for symbols in found))
    return " ".join(rows if level.y == "down" else rows[::-1])


def numbers(rows):
    return [{".": 0, "#": 1}.get(c) if c in ".#" else int(c) for c in rows.replace(" ", "")]


def packed(values, compression=""):
    data = PACKERS[compression](struct.pack(f"<{len(values)}I", *values))
    return base64.b64encode(data).decode()


def props(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string", dict: "class"}
    return [{"name": key, "type": kinds[type(v)], "value": v} for key, v in values.items()]


def reference(name, target):
    return [{"name": name, "type": "object", "value": target}]


def tiles(name, rows, **more):
    size = {"width": len(rows.split()[0]), "height": len(rows.split())}
    return {"type": "tilelayer", "name": name, "data": numbers(rows), **size, **more}


def objects(name, *things, **more):
    return {"type": "objectgroup", "name": name, "objects": list(things), **more}


def thing(name="", x=0, y=0, width=0, height=0, **more):
    return {"name": name, "x": x, "y": y, "width": width, "height": height, **more}


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def tileset(*entries, **more):
    return {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": list(entries), **more}


def shaped(tile_id, *shapes, **more):
    return {"id": tile_id, "objectgroup": {"objects": list(shapes)}, **more}


def tiled(*layers, size=None, **more):
    grid = next((layer for layer in layers if "width" in layer), {"width": 8, "height": 8})
    width, height = size or (grid["width"], grid["height"])
    head = {"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
    body = {"width": width, "height": height, "tilesets": [tileset()], "layers": list(layers)}
    return {**head, **body, **more}


def tmx(body, width=2, height=2, **more):
    head = {"orientation": "orthogonal", "width": width, "height": height, "tilewidth": 16,
            "tileheight": 16, **more}  # fmt: skip
    attributes = " ".join(f"{key}={quoteattr(str(value))}" for key, value in head.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {attributes}>\n{body}\n</map>\n'


def int_grid(name, rows, grid=16, **more):
    size = {"__cWid": len(rows.split()[0]), "__cHei": len(rows.split()), "__gridSize": grid}
    head = {"__identifier": name, "__type": "IntGrid", "layerDefUid": 1}
    return {**head, **size, "intGridCsv": numbers(rows), **more}


def entities(*listed, **more):
    head = {"__identifier": "Entities", "__type": "Entities", "__gridSize": 16}
    return {**head, "entityInstances": list(listed), **more}


def entity(name, px, size=(16, 16), pivot=(0, 0), iid="", **fields):
    listed = [{"__identifier": key, "__value": value} for key, value in fields.items()]
    shape = {"px": px, "width": size[0], "height": size[1], "__pivot": pivot}
    return {"__identifier": name, "iid": iid, **shape, "fieldInstances": listed}


def ldtk(*layers, values=("wall",), size=None):
    width, height = size or (layers[0]["__cWid"] * 16, layers[0]["__cHei"] * 16)
    listed = [{"value": n, "identifier": name} for n, name in enumerate(values, 1)]
    level = {"identifier": "One", "pxWid": width, "pxHei": height, "layerInstances": list(layers)}
    defs = {"layers": [{"uid": 1, "intGridValues": listed}], "entities": []}
    return {"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": defs, "levels": [level]}


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=1, ensure_ascii=False)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
