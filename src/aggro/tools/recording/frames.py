"""Gathering frames into blocks, each of which becomes one chunk of the file."""

from __future__ import annotations

from collections.abc import Iterator
from math import frexp, inf, ldexp
from typing import Any

from aggro.base.place import Place
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.crowd.crowd import Crowd
from aggro.enemy.enemy import Enemy
from aggro.perception.perception import Candidate
from aggro.tools.recording.container import pack
from aggro.tools.recording.enemy_track import EnemyTrack
from aggro.tools.recording.entries import Entries, fields_of
from aggro.tools.recording.movers import Movers
from aggro.tools.recording.reasons import ReasonQueue
from aggro.tools.recording.sources import Moment
from aggro.tools.recording.storage import Block, Entry
from aggro.tools.recording.terrain import TerrainLog
from aggro.tools.recording.tracks import Track

_MOST_FRAMES, _MOST_SECONDS = 60, 2.0
_MOST_ROWS = 30_000  # So that packing a block of a big crowd doesn't hold up the game for long.


class Frames:
    """The frames since the last block."""

    def __init__(self, reasons_every: float | None) -> None:
        self._entries, self._queue = Entries(), ReasonQueue(reasons_every)
        self._terrain = TerrainLog()
        self._present: tuple[Actor | Place, ...] = ()
        self._tracks: dict[Actor | Place, Track] = {}
        self._game_targets: dict[Place, Entry] = {}
        self._noises_heard = 0
        self._first, self._unit = 0, 1.0
        self.time = -inf
        """The time of the last frame."""
        self._start_block()

    def _start_block(self) -> None:
        self._times: list[float] = []
        self._needs = list(self._terrain.entries)
        self._finished: list[dict[str, Any]] = []
        self._events: list[tuple[int, str, dict[str, Any]]] = []
        self._reasons: list[tuple[int, int, str]] = []
        self._movers = Movers()

    @property
    def actor_count(self) -> int:
        """How many actors the last frame had."""
        return len(self._tracks)

    @property
    def is_full(self) -> bool:
        times = self._times
        if len(times) >= _MOST_FRAMES or len(times) * len(self._tracks) >= _MOST_ROWS:
            return True
        return bool(times) and times[-1] - times[0] >= _MOST_SECONDS

    def note_rollback(self) -> None:
        """The game has gone back, so what looks unchanged may not be."""
        self._terrain.forget()
        for track in self._tracks.values():
            if isinstance(track, EnemyTrack):
                track.forget()

    def add(self, time: float, moment: Moment, events: list[Any]) -> None:
        level = moment.crowd.level
        if not self._times:
            # Lengths are stored as multiples of this. A power of two keeps half pixels exact.
            self._unit = min(ldexp(1.0, frexp(level.tile)[1] - 9), 0.125)
        self._needs += self._terrain.follow(level, self._first + len(self._times))
        self._times.append(round(time, 6))
        known = self._move_game_targets(moment.others)
        self._add_actors((*moment.actors, *list(self._game_targets)[: len(moment.others)]))
        self._movers.add(len(self._times) - 1, self._unit, level, moment.bullets)
        named = [(type(event).__name__, fields_of(event)) for event in events]
        for name, fields in (*self._new_noises(moment.crowd), *named):
            facts = self._entries.describe(fields, moment.crowd.axes, known, self._needs)
            self._events.append((len(self._times) - 1, name, facts))
        self.time = time

    def _move_game_targets(self, targets: list[Candidate]) -> dict[int, Entry]:
        """Returns the entry for the ``id`` of each of the game's own targets."""
        while len(self._game_targets) < len(targets):
            self._game_targets[Place()] = self._entries.game_target(len(self._game_targets))
        known = {}
        for target, (place, entry) in zip(targets, self._game_targets.items(), strict=False):
            place.copy_from(target)
            known[id(target.thing)] = entry
        return known

    def _new_noises(self, crowd: Crowd) -> Iterator[tuple[str, dict[str, Any]]]:
        """A game gets no event for a noise of its own making, so the recorder adds one."""
        heard, self._noises_heard = self._noises_heard, crowd.noise_count()
        if crowd.noises is None or self.time == -inf:  # Before the first frame may be long ago.
            return
        for noise in crowd.noises.since(heard):
            at = noise.vec(crowd.axes)
            yield "Noise", {"position": at, "loudness": noise.loudness, "source": noise.source}

    def _add_actors(self, present: tuple[Actor | Place, ...]) -> None:
        if present != self._present:
            self._update_tracks(present)
        time = self._times[-1]
        changed = [track for track in self._tracks.values() if track.sample(time)]
        for track in self._queue.due(changed, time, len(self._tracks)):
            self._explain(track)

    def _explain(self, track: Track) -> None:
        words = str(track.subject.why())
        self._reasons.append((len(self._times) - 1, track.entry.data["number"], words))

    def _update_tracks(self, present: tuple[Actor | Place, ...]) -> None:
        """Start a track for each newcomer, and finish those of the actors that have gone."""
        old, self._present = self._tracks, present
        once = dict.fromkeys(present)  # A game may list the same one twice.
        self._tracks = {each: old.pop(each) if each in old else self._track(each) for each in once}
        for subject, track in old.items():
            died = isinstance(subject, Actor) and fighter_of(subject).dead
            if died and track.sample(self._times[-1]):  # One more frame shows where it fell.
                self._explain(track)
            self._queue.drop(track)
            self._finish(track, len(self._times) - (0 if died else 1))

    def _track(self, subject: Actor | Place) -> Track:
        if isinstance(subject, Enemy):
            return EnemyTrack(subject, self._entries)
        if isinstance(subject, Actor):
            return Track(subject, self._entries.actor(subject))
        return Track(subject, self._game_targets[subject])

    def _finish(self, track: Track, end: int) -> None:
        self._needs += track.needs
        if (frames := track.take(end, self._unit)) is not None:
            self._finished.append(frames)

    def take(self) -> Block | None:
        """Everything since the last block, or None if there are no frames."""
        times = self._times
        if not times:
            return None
        for track in self._tracks.values():
            self._finish(track, len(times))
        record = {"type": "frames", "first": self._first, "times": times, "unit": self._unit}
        record |= {"tracks": self._finished, **self._movers.rows}
        record |= {"events": self._events, "reasons": self._reasons}
        block = Block(pack(record), self._needs, times[0], times[-1])
        self._first += len(times)
        self._start_block()
        return block
