"""A reader of recordings that follows docs/recording.md, and shares no code with aggro."""

import itertools
import json
import struct
import zlib
from collections import defaultdict

FIRST_LINE = b"aggro recording 1\n"


def chunks(data):
    """The start, end and JSON of each whole chunk."""
    assert data.startswith(FIRST_LINE)
    start, crc = len(FIRST_LINE), 0
    while start + 12 <= len(data):
        length, running, own = struct.unpack_from("<III", data, start)
        end = start + 12 + length
        if end > len(data):
            return
        crc = zlib.crc32(data[start + 12 : end], crc)
        assert (running, own) == (crc, zlib.crc32(data[start : start + 8]))
        yield start, end, json.loads(zlib.decompress(data[start + 12 : end]))
        start = end


def written(records):
    """The bytes of a file that holds these."""
    data, crc = FIRST_LINE, 0
    for record in records:
        body = zlib.compress(json.dumps(record).encode())
        crc = zlib.crc32(body, crc)
        header = struct.pack("<II", len(body), crc)
        data += header + struct.pack("<I", zlib.crc32(header)) + body
    return data


class Playback:
    """``frames`` has a dict for each frame: its time, actors by name, bullets, events and cells."""

    def __init__(self, path):
        self.records = [record for _, _, record in chunks(path.read_bytes())]
        self.complete = self.records[-1]["type"] == "end"
        self.frames, self.entries, self._terrain, self._cells = [], {}, [], {}
        for record in self.records:
            for entry in record.get("entries", ()):
                if "number" in entry:
                    self.entries[entry["number"]] = entry
                else:
                    self._terrain.append(entry)
            if record["type"] == "frames":
                self._add(record)
        self.times = [frame["time"] for frame in self.frames]
        self.events = [event for frame in self.frames for event in frame["events"]]

    def _add(self, block):
        unit, frames = block["unit"], []
        for offset, time in enumerate(block["times"]):
            while self._terrain and self._terrain[0]["frame"] <= block["first"] + offset:
                self._patch(self._terrain.pop(0))
            frames.append(defaultdict(list, time=time, actors={}, reasons={}, cells=self._cells))
        scales = dict.fromkeys(["x", "y", "z", "seen_x", "seen_y"], unit)
        for track in block["tracks"]:
            status, changes = {"sees": False, "dead": False}, dict(track["status"])
            for row in range(track["count"]):
                status = status | changes.get(row, {})
                actor = status | {
                    name: scale * sum(track.get(name, [])[: row + 1])
                    for name, scale in (scales | {"facing": 0.1, "awareness": 0.01}).items()
                }
                frames[track["first"] + row]["actors"][self._name(track["actor"])] = actor
        for offset, name, facts in block["events"]:
            named = {k: self._name(v["actor"]) for k, v in facts.items() if isinstance(v, dict)}
            frames[offset]["events"].append((name, facts | named))
        for offset, actor, words in block["reasons"]:
            frames[offset]["reasons"][self._name(actor)] = words
        rows = {}
        for offset, steps in block["bullets"]:
            before = itertools.chain(rows.get(offset - 1, ()), itertools.repeat(0))
            row = rows[offset] = [a + b for a, b in zip(steps, before, strict=False)]
            frames[offset]["bullets"] = [
                (row[i] * unit, row[i + 1] * unit, row[i + 2] * unit, row[i + 3])
                for i in range(0, len(row), 4)
            ]
        self.frames += frames

    def _name(self, number):
        return self.entries[number]["name"]

    def _patch(self, entry):
        """``cells`` maps each cell that isn't empty to its layers and its pieces."""
        cells = {} if entry["type"] == "level" else dict(self._cells)
        col, row, cols, _ = entry["window"]
        runs = zip(entry["runs"][::2], entry["runs"][1::2], strict=True)
        for index, layers in enumerate(each for each, count in runs for _ in range(count)):
            pieces = [piece[1:] for piece in entry["pieces"] if piece[0] == index]
            cells[col + index % cols, row + index // cols] = (layers, pieces)
        self._cells = {cell: held for cell, held in cells.items() if held != (0, [])}
