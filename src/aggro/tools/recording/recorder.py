"""``Recorder``: a game, frame by frame, in a file that ``aggro inspect`` opens."""

from __future__ import annotations

import atexit
import os
from collections.abc import Collection, Iterable
from math import ceil
from typing import Any, Self

from aggro.base import checks
from aggro.base.errors import AggroError, FileError, show
from aggro.base.status import INSTANT
from aggro.base.version import VERSION
from aggro.combat.bullets.bullets import Bullets
from aggro.enemy.enemy import Enemy
from aggro.formats.files import as_path
from aggro.tools.recording.frames import Frames
from aggro.tools.recording.sources import ListSource, WorldSource
from aggro.tools.recording.storage import Storage
from aggro.world.world import World

# By default it keeps every frame of up to 40 actors, one in two of up to 80, and so on to one in 6.
_CROWD, _LONGEST_STRIDE = 40, 6


class Recorder:
    """Records a ``World``, an enemy or a list of enemies. Call ``capture`` after each frame.

    With a ``path``, it writes as it goes, so a crash loses two seconds at most. With none, it
    keeps the recording in memory for ``save``. ``last_seconds`` keeps only that many seconds,
    up to the latest frame. ``bullets`` are those of a game that has no ``World``.

    ``frames_every`` and ``reasons_every`` are the seconds between frames, and between two of each
    enemy's ``why()``. 0 leaves nothing out. If they aren't given, a few enemies are recorded
    closely and a crowd more sparsely. Every event is always kept.
    """

    def __init__(
        self, subject: World | Enemy | Collection[Enemy],
        path: str | os.PathLike[str] | None = None, *, last_seconds: float | None = None,
        title: str | None = None, bullets: Bullets | None = None,
        frames_every: float | None = None, reasons_every: float | None = None,
    ) -> None:  # fmt: skip
        self._source = _source_of(subject, bullets)
        last = checks.optional(checks.positive)("last_seconds", last_seconds)
        head = {"aggro": VERSION, "title": checks.optional(checks.text)("title", title)}
        seconds = checks.optional(checks.not_negative)
        self._frames_every = seconds("frames_every", frames_every)
        self._frames = Frames(seconds("reasons_every", reasons_every))
        self._storage = Storage(head, None if path is None else as_path(path), last)
        self._clocks: dict[Any, float] = {}
        self._time = -1.0  # Until the first capture.
        self._frame_seconds = 1 / 60
        self._skipped = 0  # How many captures since the last frame saw time pass.
        self._waiting: list[Any] = []  # The events since the last frame.
        self._closed = False
        if path is not None:
            atexit.register(self.close)

    def capture(self, events: Iterable[Any] = ()) -> None:
        """Add a frame, with the events from ``world.step`` or from each ``act.events``.

        If the game's time has stood still, the events wait for the next frame.
        """
        if self._closed:
            raise AggroError("This Recorder is closed. Make a new one to record more.")
        if type(events) is not list:
            if hasattr(events, "_fields"):
                raise AggroError(f"events must be a list, not one event. Pass [{show(events)}].")
            events = checks.items("events", events)
        self._advance(self._source.clocks())
        self._waiting += events
        if self._is_due():
            self._add_frame()

    def _advance(self, clocks: dict[Any, float]) -> None:
        """The recording's time only goes forward, even when the game's is rolled back."""
        before, self._clocks = self._clocks, clocks
        gains = [now - before[each] for each, now in clocks.items() if each in before]
        if gains and min(gains) < 0.0:
            self._frames.note_rollback()
        elif gains:
            if max(gains) == 0.0:
                return
            self._frame_seconds = max(gains)
        if self._time >= 0.0:
            self._time += self._frame_seconds
        elif clocks:
            self._time = max(clocks.values())
        self._skipped += self._time >= 0.0

    def _is_due(self) -> bool:
        if self._frames_every is not None:
            seconds = self._time - self._frames.time
            return self._skipped > 0 and seconds >= self._frames_every - INSTANT
        return self._skipped >= min(
            max(ceil(self._frames.actor_count / _CROWD), 1), _LONGEST_STRIDE
        )

    def _add_frame(self) -> None:
        if (moment := self._source.moment()) is not None:
            events, self._waiting, self._skipped = self._waiting, [], 0
            self._frames.add(self._time, moment, events)
            if self._frames.is_full:
                self._flush()

    def _flush(self) -> None:
        if (block := self._frames.take()) is not None:
            try:
                self._storage.add(block)
            except FileError:
                # Whatever came next would follow half a chunk, and spoil what is there.
                self._closed = True
                self._storage.abandon()
                raise

    def _catch_up(self) -> None:
        """Keep the latest moment, which is the one that a bug report is about."""
        if self._waiting and not self._skipped and self._time >= 0.0:
            self._time, self._skipped = self._time + INSTANT, 1
        if self._skipped:
            self._add_frame()
        self._flush()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all that it has kept so far to a file. It can go on recording afterwards."""
        file = as_path(path)
        if not self._closed:
            self._catch_up()
        self._storage.save(file)

    def close(self) -> None:
        """Finish its file. Leaving a ``with`` block does this, and so does Python's exit."""
        atexit.unregister(self.close)
        if not self._closed:
            self._closed = True
            self._catch_up()
            self._storage.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        where = "memory" if self._storage.path is None else repr(self._storage.path.name)
        return f"<Recorder to {where} at {max(self._time, 0.0):.2f} s{', closed' * self._closed}>"


def _source_of(subject: Any, bullets: Any) -> WorldSource | ListSource:
    if not isinstance(subject, World):
        checks.optional(checks.instance_of(Bullets))("bullets", bullets)
        return ListSource([subject] if isinstance(subject, Enemy) else subject, bullets)
    if bullets is not None:
        raise AggroError("A World has its own bullets, which are recorded. Leave out bullets=.")
    return WorldSource(subject)
