"""Gathering frames into a block."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from math import frexp, inf, ldexp
from operator import sub
from typing import Any

from aggro.brain.enemy import Enemy
from aggro.combat.actor import Actor
from aggro.combat.bullets import Bullets
from aggro.formats.recordings import pack
from aggro.geometry.place import Place
from aggro.level.level import Level
from aggro.tools.recording.cast import Cast
from aggro.tools.recording.reasons import Turns
from aggro.tools.recording.tape import Block, Entry
from aggro.tools.recording.terrain import Terrain
from aggro.tools.recording.tracks import EnemyTrack, Track

_MOST_FRAMES, _MOST_SECONDS = 60, 2.0
_MOST_ROWS = 30_000  # So that packing a block of a big crowd doesn't hold up the game for long.


class Frames:
    """The frames since the last block. Call ``begin``, and then the ``add_`` methods."""

    def __init__(self, reasons_every: float | None) -> None:
        self._cast, self._turns = Cast(), Turns(reasons_every)
        self.terrain = Terrain()
        self._present: tuple[Actor | Place, ...] = ()
        self._tracks: dict[Actor | Place, Track] = {}
        self._stand_ins: list[tuple[Place, Entry]] = []
        self._first, self._unit = 0, 1.0
        self.time = -inf
        """That of the last frame."""
        self._start_block()

    def _start_block(self) -> None:
        self._times: list[float] = []
        self._needs = list(self.terrain.entries)
        self._finished: list[dict[str, Any]] = []
        self._events: list[tuple[int, str, dict[str, Any]]] = []
        self._reasons: list[tuple[int, int, str]] = []
        self._bullets: list[tuple[int, list[int]]] = []
        self._last_bullets: list[int] = []

    @property
    def crowd(self) -> int:
        """How many actors the last frame had."""
        return len(self._tracks)

    @property
    def is_full(self) -> bool:
        times = self._times
        if len(times) >= _MOST_FRAMES or len(times) * len(self._tracks) >= _MOST_ROWS:
            return True
        return bool(times) and times[-1] - times[0] >= _MOST_SECONDS

    def stand_in(self, index: int) -> tuple[Place, Entry]:
        """What stands for the game's own target at this place in its list."""
        while len(self._stand_ins) <= index:
            self._stand_ins.append((Place(), self._cast.stand_in(len(self._stand_ins))))
        return self._stand_ins[index]

    def begin(self, time: float, level: Level) -> None:
        if not self._times:
            # A power of two, so that whole and half pixels stay exact.
            self._unit = min(ldexp(1.0, frexp(level.tile)[1] - 9), 0.125)
        self._needs += self.terrain.follow(level, self._first + len(self._times))
        self.time = time
        self._times.append(round(time, 6))

    def add_actors(self, present: tuple[Actor | Place, ...]) -> None:
        if present != self._present:
            self._recast(present)
        changed = [track for track in self._tracks.values() if track.sample()]
        for track in self._turns.due(changed, self._times[-1]):
            self._explain(track)

    def _explain(self, track: Track) -> None:
        words = str(track.subject.why()) if hasattr(track.subject, "why") else ""
        self._reasons.append((len(self._times) - 1, track.entry.data["number"], words))

    def _recast(self, present: tuple[Actor | Place, ...]) -> None:
        old, self._present = self._tracks, present
        once = dict.fromkeys(present)  # A game may list the same one twice.
        self._tracks = {each: old.pop(each) if each in old else self._track(each) for each in once}
        for subject, track in old.items():
            died = isinstance(subject, Actor) and subject._dead
            if died and track.sample():  # One more frame shows where it fell.
                self._explain(track)
            self._turns.drop(track)
            self._finish(track, len(self._times) - (0 if died else 1))

    def _track(self, subject: Actor | Place) -> Track:
        if isinstance(subject, Enemy):
            return EnemyTrack(subject, self._cast)
        if isinstance(subject, Actor):
            return Track(subject, self._cast.actor(subject))
        return Track(subject, dict(self._stand_ins)[subject])

    def _finish(self, track: Track, end: int) -> None:
        self._needs += track.needs
        if (frames := track.take(end, self._unit)) is not None:
            self._finished.append(frames)

    def add_events(self, events: Iterable[Any], level: Level, known: dict[int, Entry]) -> None:
        """``known`` maps the ``id`` of each of the game's own targets to its entry."""
        for event in events:
            facts = self._cast.describe(event, level._axes, known, self._needs)
            self._events.append((len(self._times) - 1, type(event).__name__, facts))

    def add_bullets(self, bullets: Bullets | None) -> None:
        if bullets is None or not len(bullets):
            self._last_bullets = []
            return
        scale, row = 1 / self._unit, [0] * (3 * len(bullets))
        places: Sequence[float] = bullets.positions.cast("B").cast("d")
        whole = [round(number * scale) for number in places]
        row[0::3], row[1::3], row[2::3] = whole[0::2], whole[1::2], bullets.looks
        steps = list(map(sub, row, chain(self._last_bullets, repeat(0))))
        self._bullets.append((len(self._times) - 1, steps))
        self._last_bullets = row

    def take(self) -> Block | None:
        """Everything since the last block, or None if there are no frames."""
        times = self._times
        if not times:
            return None
        for track in self._tracks.values():
            self._finish(track, len(times))
        record = {"type": "frames", "first": self._first, "times": times, "unit": self._unit}
        record |= {"tracks": self._finished, "bullets": self._bullets}
        record |= {"events": self._events, "reasons": self._reasons}
        block = Block(pack(record), self._needs, times[0], times[-1])
        self._first += len(times)
        self._start_block()
        return block
