"""Whether a recording's chunks say what the page will need, in the order that it needs it.

The CRCs catch damage. This catches a file that another program wrote wrongly.
"""

from __future__ import annotations

from typing import Any

from aggro.base.errors import show
from aggro.formats import limits
from aggro.formats.records import Record

_COLUMNS = ("x", "y", "z", "facing", "seen_x", "seen_y", "awareness")


class Validator:
    """Types and fields that it doesn't know are let through, so that a format can gain some."""

    def __init__(self) -> None:
        self._known: dict[str, set[int]] = {"kind": set(), "brain": set(), "actor": set()}
        self._has_level = False
        self._next_frame: int | None = None
        self._time = 0.0

    def chunk(self, record: Record) -> str:
        """Check the next chunk of the file, and return its type."""
        kind = record.text("type")
        if kind == "entries":
            for entry in record.records("entries"):
                self._entry(entry)
        elif kind == "frames":
            self._frames(record)
        return kind

    def _entry(self, entry: Record) -> None:
        kind = entry.text("type")
        if kind in self._known:
            self._known[kind].add(entry.whole("number"))
        if kind in ("kind", "actor"):
            entry.text("name")
        if kind in ("kind", "brain"):
            _check_states(entry)
        if kind == "kind":
            for sense in entry.records("senses"):
                sense.number("range")
        elif kind in ("level", "edit"):
            self._terrain(entry, kind)

    def _terrain(self, entry: Record, kind: str) -> None:
        if kind == "level":
            self._has_level = entry.number("tile") > 0
        if not self._has_level:
            raise entry.error("this needs a level with a tile of more than 0.")
        entry.whole("frame")
        entry.items("pieces")
        if "doors" in entry.data:
            _rows(entry, "doors", *[int | float] * 4, bool)
        if "blocks" in entry.data:
            _rows(entry, "blocks", *[int | float] * 6, int, bool)
        if "floors" in entry.data:
            _check_floors(entry.record("floors"))
        window, runs = _numbers(entry, "window"), _numbers(entry, "runs")
        if len(window) != 4 or sum(runs[1::2]) != window[2] * window[3]:
            raise entry.error(f"its runs don't fill the window {show(window)}.")
        entry.within("cells", window[2] * window[3], limits.CELLS)

    def _frames(self, block: Record) -> None:
        first, times = block.whole("first"), _numbers(block, "times")
        follows = self._next_frame in (None, first) and self._has_level
        if not (times and follows and [self._time, *times] == sorted([self._time, *times])):
            raise block.error("these frames don't follow from what is before them.")
        self._next_frame, self._time = first + len(times), times[-1]
        block.number("unit")
        for track in block.records("tracks"):
            self._track(track, len(times))
        rows = [*_rows(block, "events", int, str, dict), *_rows(block, "bullets", int, list)]
        for name in block.data.keys() & {"platforms", "springs"}:
            rows += _rows(block, name, int, list)
        for row in _rows(block, "reasons", int, int, str):
            self._check_known(block, "actor", row[1])
            rows.append(row)
        if not all(0 <= row[0] < len(times) for row in rows):
            raise block.error("an event, a reason or some shapes are in no frame.")

    def _track(self, track: Record, frames: int) -> None:
        self._check_known(track, "actor", track.get("actor"))
        if track.whole("first", least=0) + track.whole("count", least=1) > frames:
            raise track.error("this track runs past its frames.")
        for name in _COLUMNS:
            if name in track.data:
                _numbers(track, name)
        changes = _rows(track, "status", int, dict)
        if not changes or changes[0][0] != 0 or "size" not in changes[0][1]:
            raise track.error("'status' must begin at row 0, with a size.")
        for _, status in changes:
            if "kind" in status:
                self._check_known(track, "kind", status["kind"])
            stays = status.get("stays", [])
            for stay in stays if type(stays) is list else [None]:
                self._check_known(track, "brain", stay.get("brain") if type(stay) is dict else stay)
        if "values" in track.data:
            _rows(track, "values", int, int, int, dict)

    def _check_known(self, record: Record, kind: str, number: Any) -> None:
        if type(number) is not int or number not in self._known[kind]:
            raise record.error(f"no entry before this describes the {kind} {show(number)}.")


def _check_floors(floors: Record) -> None:
    origin, size, cuts, slabs = (
        _numbers(floors, key) for key in ("origin", "size", "cuts", "slabs")
    )
    has_scale = floors.number("cell") > 0 and floors.number("step") > 0
    is_whole = len(origin) == len(size) == 2 and min(size) >= 1 and len(slabs) % 5 == 0
    if not (has_scale and is_whole and cuts and slabs):
        raise floors.error("these are not the floors of a mesh.")
    floors.within("cells", size[0] * size[1], 10_000_000)


def _check_states(entry: Record) -> None:
    states = entry.items("states")
    for start, end, _ in _rows(entry, "transitions", object, str, str):
        if end not in states or (start is not None and start not in states):
            raise entry.error(f"there is no state for the way from {start!r} to {end!r}.")
    if entry.text("type") == "brain":
        for key in ("exits", "behaviors"):
            if len(entry.items(key)) != len(states):
                raise entry.error(f"{key!r} must have one item for each state.")


def _numbers(record: Record, key: str) -> list[Any]:
    values = record.items(key)
    try:
        finite = abs(sum(values)) < 1e300
    except TypeError:
        finite = False
    if not finite:
        raise record.error(f"{key!r} must hold only numbers, not {show(values)}.")
    return values


def _rows(record: Record, key: str, *types: Any) -> list[Any]:
    rows = record.items(key)
    for row in rows:
        if type(row) is not list or len(row) != len(types) or not all(map(isinstance, row, types)):
            raise record.error(f"{key!r} can't hold {show(row)}.")
    return rows
