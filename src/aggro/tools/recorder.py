"""``Recorder``: a game, frame by frame, in a file that ``aggro inspect`` opens."""

from __future__ import annotations

import atexit
import os
from collections.abc import Collection, Iterable, Mapping
from math import ceil
from typing import Any, NamedTuple, Self

import aggro
from aggro import checks
from aggro.brain.enemy import Enemy
from aggro.combat.actor import Actor
from aggro.combat.bullets import Bullets
from aggro.core.status import INSTANT
from aggro.errors import AggroError, FileError, show
from aggro.formats.files import as_path
from aggro.geometry.place import Place, is_one_place, place_of
from aggro.geometry.vector import Vec
from aggro.level.level import Level
from aggro.tools.recording.frames import Frames
from aggro.tools.recording.tape import Entry, Tape
from aggro.world.world import World

_CROWD = 40  # For each of these beyond the first, one more frame is left out between two...
_LONGEST_STRIDE = 6  # ...but one in this many is always kept.


class Noise(NamedTuple):
    """A game gets no event for a noise of its own making, so the recorder adds one."""

    position: Vec
    loudness: float
    source: Any


class _View(NamedTuple):
    """What one frame is made from."""

    level: Level
    present: tuple[Actor | Place, ...]
    stand_ins: dict[int, Entry]
    bullets: Bullets | None


class Recorder:
    """Records a ``World``, an enemy or a list of enemies. Call ``capture`` after each frame.

    With a ``path``, it writes as it goes, so a crash loses two seconds at most. With none, it
    keeps the recording in memory for ``save``. ``last`` keeps only that many seconds, up to the
    latest frame.

    ``frames_every`` and ``reasons_every`` are the seconds between frames, and between two of each
    enemy's ``why()``. 0 leaves nothing out. If they aren't given, a few enemies are recorded
    closely and a crowd more sparsely. Every event is always kept.
    """

    def __init__(
        self, subject: World | Enemy | Collection[Enemy],
        path: str | os.PathLike[str] | None = None, *, last: float | None = None,
        title: str | None = None, frames_every: float | None = None,
        reasons_every: float | None = None,
    ) -> None:  # fmt: skip
        self._subject = (subject,) if isinstance(subject, Enemy) else subject
        if not isinstance(self._subject, World):
            _living(self._subject)
        last = checks.optional(checks.positive)("last", last)
        head = {"aggro": aggro.__version__, "title": checks.optional(checks.text)("title", title)}
        seconds = checks.optional(checks.not_negative)
        self._frames_every = seconds("frames_every", frames_every)
        self._frames = Frames(seconds("reasons_every", reasons_every))
        self._tape = Tape(head, None if path is None else as_path(path), last)
        self._time = -1.0  # Until the first capture.
        self._skipped = 0  # Captures since the last frame, in which time passed.
        self._frame_seconds = 1 / 60
        self._clocks: dict[Enemy | World, float] = {}
        self._view: _View | None = None  # Of enemies in no world, at the last capture.
        self._waiting: list[Any] = []  # The events since the last frame.
        self._offset = (0.0, 0.0)  # What a scrolling game adds to its targets.
        self._noises: Any = None
        self._noises_heard = 0
        self._closed = False
        if path is not None:
            atexit.register(self.close)

    def capture(
        self, events: Iterable[Any] = (), *, target: Any = None, bullets: Bullets | None = None
    ) -> None:
        """Add a frame, with the events from ``world.step`` or from each ``act.events``.

        Enemies in no world need the ``target`` that ``think`` was given, and the game's
        ``bullets`` if it has any. If no time has passed, the events wait for the next frame.
        """
        if self._closed:
            raise AggroError("This Recorder is closed. Make a new one to record more.")
        if hasattr(events, "_fields"):
            raise AggroError(f"events must be a list, not one event. Pass [{show(events)}].")
        events = events if type(events) is list else checks.items("events", events)
        subject = self._subject
        if isinstance(subject, World):
            if target is not None or bullets is not None:
                raise AggroError("A World has its own targets and bullets. Pass only its events.")
            self._advance({subject: subject.time}, subject._commons)
        else:
            enemies = _living(subject)
            self._view = self._view_of(enemies, target, bullets)
            if self._view is None:
                return
            clocks: dict[Enemy | World, float] = {enemy: enemy._clock for enemy in enemies}
            self._advance(clocks, enemies[0]._commons if enemies else None)
        self._waiting += events
        if self._is_due():
            self._add_frame()

    def _is_due(self) -> bool:
        if self._frames_every is not None:
            seconds = self._time - self._frames.time
            return self._skipped > 0 and seconds >= self._frames_every - INSTANT
        return self._skipped >= min(max(ceil(self._frames.crowd / _CROWD), 1), _LONGEST_STRIDE)

    def _view_of(self, enemies: list[Enemy], target: Any, bullets: Any) -> _View | None:
        checks.optional(checks.instance_of(Bullets))("bullets", bullets)
        if not enemies and self._view is None:
            return None  # Only an enemy can tell it the level.
        level = enemies[0].level if enemies else self._view.level  # type: ignore[union-attr]
        if stray := next((enemy for enemy in enemies if enemy.level is not level), None):
            raise AggroError(
                f"{enemies[0]!r} and {stray!r} are on different levels. Use a Recorder for each."
            )
        if enemies:
            self._offset = (enemies[0]._offset_x, enemies[0]._offset_y)
        present: list[Actor | Place] = [*enemies]
        stand_ins = {}
        for index, thing in enumerate(_as_targets(target)):
            if isinstance(thing, Actor):
                present += [thing] if thing.alive else []
                continue
            found = place_of(thing, level._axes, "target")
            place, stand_ins[id(thing)] = self._frames.stand_in(index)
            place.copy_from(found)
            place.x += self._offset[0]
            place.y += self._offset[1]
            present.append(place)
        return _View(level, tuple(present), stand_ins, bullets)

    def _advance(self, clocks: dict[Enemy | World, float], commons: Any) -> None:
        """The recording's time only goes forward, even when the game's is rolled back."""
        before, self._clocks = self._clocks, clocks
        if commons is not None and commons.noises is not None:
            self._listen(commons)
        gains = [now - before[each] for each, now in clocks.items() if each in before]
        if gains and min(gains) < 0.0:
            self._frames.terrain.forget()
        elif gains:
            if max(gains) == 0.0:
                return
            self._frame_seconds = max(gains)
        self._time = max(clocks.values()) if self._time < 0.0 else self._time + self._frame_seconds
        self._skipped += 1

    def _listen(self, commons: Any) -> None:
        noises = commons.noises
        if noises is not self._noises:
            # Those made before the first frame may be long past.
            self._noises, self._noises_heard = noises, noises.count if self._time < 0.0 else 0
        for noise in noises.since(self._noises_heard):
            self._waiting.append(Noise(noise.vec(commons.axes), noise.loudness, noise.source))
        self._noises_heard = noises.count

    def _add_frame(self) -> None:
        world, view = self._subject, self._view
        if isinstance(world, World):
            view = _View(world.level, (*world.enemies, *world.targets), {}, world.bullets)
        if view is None:
            return
        frames, events, self._waiting, self._skipped = self._frames, self._waiting, [], 0
        frames.begin(self._time, view.level)
        frames.add_actors(view.present)
        frames.add_bullets(view.bullets)
        frames.add_events(events, view.level, view.stand_ins)
        if frames.is_full:
            self._flush()

    def _flush(self) -> None:
        if (block := self._frames.take()) is not None:
            try:
                self._tape.add(block)
            except FileError:
                # Whatever came next would follow half a chunk, and spoil what is there.
                self._closed = True
                self._tape.abandon()
                raise

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all that it has kept so far to a file. It can go on recording afterwards."""
        file = as_path(path)
        if self._skipped and not self._closed:
            self._add_frame()
        self._flush()
        self._tape.save(file)

    def close(self) -> None:
        """Finish its file. Leaving a ``with`` block does this, and so does Python's exit."""
        atexit.unregister(self.close)
        if not self._closed:
            self._closed = True
            if self._waiting and not self._skipped:
                self._time, self._skipped = self._time + self._frame_seconds, 1
            if self._skipped:
                self._add_frame()
            self._flush()
            self._tape.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _living(enemies: Any) -> list[Enemy]:
    if isinstance(enemies, str | Mapping) or not isinstance(enemies, Collection):
        raise AggroError(
            f"A Recorder takes a World, an enemy or a list of enemies, not {show(enemies)}."
        )
    for each in enemies:
        if not isinstance(each, Enemy):
            raise AggroError(f"A Recorder's list holds what spawn returns, not {show(each)}.")
    return [enemy for enemy in enemies if enemy.alive]


def _as_targets(target: Any) -> Iterable[Any]:
    if target is None:
        return ()
    return (target,) if isinstance(target, Actor) or is_one_place(target) else target
