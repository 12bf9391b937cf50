"""The springs and moving platforms of a level, as plain numbers."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from aggro.base.polygon import Box, Point

# A platform's center, and then how far it was last moved up or down.
Position = tuple[float, float, float]


class Spring(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    speed: float


class Track(NamedTuple):
    """A platform's size and the two ends of its center's line."""

    half_w: float
    half_h: float
    a: Point
    b: Point
    inert: bool = False  # Whether it is only drawn on a map, and the game has yet to move it.
    parked: Point | None = None  # Where it has stood for so long that plans take it to stay.

    def at(self, share: float) -> Point:
        (ax, ay), (bx, by) = self.a, self.b
        return ax + (bx - ax) * share, ay + (by - ay) * share

    def swept(self) -> Box:
        """The bounds of everywhere that it goes."""
        (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(self.a, self.b, strict=True))
        return x0 - self.half_w, y0 - self.half_h, x1 + self.half_w, y1 + self.half_h


def share_of(track: Track, x: float, y: float) -> float:
    """How far along a track's line the nearest point is, from 0 to 1."""
    (ax, ay), (bx, by) = track.a, track.b
    along = (x - ax) * (bx - ax) + (y - ay) * (by - ay)
    return min(max(along / ((bx - ax) * (bx - ax) + (by - ay) * (by - ay)), 0.0), 1.0)


def distance_off(track: Track, x: float, y: float) -> float:
    """How far a point is from a track's line, along the axis on which that is farthest."""
    (ax, ay), (bx, by), share = track.a, track.b, share_of(track, x, y)
    return max(abs(x - ax - (bx - ax) * share), abs(y - ay - (by - ay) * share))


class Fixtures:
    """``springs`` and ``tracks`` are terrain, so a change to them is an edit to the level.

    ``positions`` has one for each track. No plan depends on them, so they can change freely.
    """

    __slots__ = ("_record_edit", "positions", "springs", "tracks")

    def __init__(self, record_edit: Callable[[Box], None]) -> None:
        self._record_edit = record_edit
        self.springs: tuple[Spring, ...] = ()
        self.tracks: tuple[Track, ...] = ()
        self.positions: list[Position] = []

    def add_spring(self, spring: Spring) -> None:
        self.springs += (spring,)
        self._record_edit(spring[:4])

    def add_track(self, track: Track, x: float, y: float) -> int:
        self.tracks += (track,)
        self.positions.append((x, y, 0.0))
        self._record_edit(track.swept())
        return len(self.tracks) - 1

    def move(self, number: int, track: Track, x: float, y: float) -> None:
        """``track`` is its own, or for one that is still inert, a better one."""
        last_y = self.positions[number][1]
        self.positions[number] = (x, y, 0.0 if track.inert else y - last_y)
        if track.inert or (track.parked is not None and track.parked != (x, y)):
            self._replace(number, track._replace(inert=False, parked=None))

    def park(self, number: int) -> None:
        x, y, _ = self.positions[number]
        self.positions[number] = (x, y, 0.0)
        self._replace(number, self.tracks[number]._replace(parked=(x, y)))

    def restore(self, springs: tuple[Spring, ...], tracks: tuple[Track, ...]) -> None:
        """Go back to other springs and tracks. It counts as an edit wherever they differ."""
        changed: list[Box] = [spring[:4] for spring in sorted({*springs} ^ {*self.springs})]
        for old, new in zip_longest(self.tracks, tracks):
            changed += [track.swept() for track in (old, new) if track and old != new]
        self.springs, self.tracks = springs, tracks
        for box in changed:
            self._record_edit(box)

    def _replace(self, number: int, track: Track) -> None:
        self.tracks = (*self.tracks[:number], track, *self.tracks[number + 1 :])
        self._record_edit(track.swept())
