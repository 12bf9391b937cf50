"""What each enemy and target does from frame to frame. This is the recorder's inner loop."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from math import atan2, floor, tau
from operator import sub
from typing import Any

from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.brain.agent import Agent, agent_of
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.enemy.enemy import Enemy
from aggro.tools.recording.entries import Entries
from aggro.tools.recording.storage import Entry

_ROW = 4  # The numbers in one frame's row of moves, or of extras.
_TENTHS_OF_A_DEGREE = 3600 / tau


class Track:
    """A row of numbers for every frame, and a status only for the frames in which it changes."""

    __slots__ = ("_changes", "_extras", "_moves", "_status", "entry", "needs", "subject")

    def __init__(self, subject: Any, entry: Entry) -> None:
        self.subject, self.entry = subject, entry
        self.needs = [entry]
        self._moves: list[float] = []  # Rows of x, y and the facing's x and y.
        self._extras: list[float] = []  # Rows of z, where it saw a target, and its awareness.
        self._status: dict[str, Any] = {}
        self._changes: dict[int, dict[str, Any]] = {0: {}}

    def sample(self) -> bool:
        """Add a frame. Returns whether its ``why()`` is likely to have changed."""
        place = self.subject
        if isinstance(place, Actor):
            status, place = _condition(place), fighter_of(place).body
            self._moves += (place.x, place.y, place.facing_x, place.facing_y)
        else:
            status = _shape(place)
            self._moves += (place.x, place.y, 0.0, 0.0)
        self._extras += (place.z, 0.0, 0.0, 0.0)
        if status != self._status:
            self._note(status)
        return False

    def _note(self, status: dict[str, Any]) -> dict[str, Any]:
        """Take a new status, and return the parts of it that have changed."""
        old, self._status = self._status, status
        changed = {name: value for name, value in status.items() if old.get(name) != value}
        if (row := len(self._moves) // _ROW - 1) == 0:
            self._changes[0] = status
        elif changed:
            self._changes[row] = changed
        return changed

    def take(self, end: int, unit: float) -> dict[str, Any] | None:
        """Its frames so far, of which the last is just before ``end``. It then starts afresh."""
        if not (count := len(self._moves) // _ROW):
            return None
        x, y, across, along = (self._moves[start::_ROW] for start in range(_ROW))
        z, seen_x, seen_y, awareness = (self._extras[start::_ROW] for start in range(_ROW))
        turned = count if _varies(across) or _varies(along) else 1
        track = {"actor": self.entry.data["number"], "first": end - count, "count": count}
        for name, values, scale in (
            ("x", x, 1 / unit),
            ("y", y, 1 / unit),
            ("z", z, 1 / unit),
            ("facing", list(map(atan2, along[:turned], across)), _TENTHS_OF_A_DEGREE),
            ("seen_x", seen_x, 1 / unit),
            ("seen_y", seen_y, 1 / unit),
            ("awareness", awareness, 100.0),
        ):
            if any(values):
                track[name] = _steps(values, scale)
        first = {name: value for name, value in self._changes.pop(0).items() if value}
        track["status"] = [(0, first), *self._changes.items()]
        self._clear()
        return track

    def _clear(self) -> None:
        self._moves, self._extras, self._changes = [], [], {0: self._status}


class EnemyTrack(Track):
    """Most enemies in most frames only walk, so it reads little else until there is a change."""

    __slots__ = ("_entries", "_key", "_summary", "_varying")

    def __init__(self, subject: Enemy, entries: Entries) -> None:
        super().__init__(subject, entries.actor(subject))
        self._entries = entries
        self._summary: tuple[Any, ...] = ()  # When this changes, it is time to ask ``why()``.
        self._key: tuple[Any, ...] = ()  # It is cheap to compare, and changes if the status does.
        self._varying = False  # Whether the extras may change. Until then they are only one row.

    def _clear(self) -> None:
        last_row = self._extras[-_ROW:]
        super()._clear()
        self._varying = _extras_vary(agent_of(self.subject))
        self._extras = [] if self._varying else last_row
        del self.needs[1:-1]  # Kinds that it no longer has.

    def sample(self) -> bool:
        me = agent_of(self.subject)
        body, seen = me.body, me.perception
        self._moves += (body.x, body.y, body.facing_x, body.facing_y)
        if self._varying:
            self._extras += (body.z, seen.x, seen.y, 1.0 if seen.remembers else seen.awareness())
        key = (
            me.mind.memory.index, me.flags, seen.flags, me.kind, me.dead, me.swing,
            me.stunned_until > me.clock, body.half_w, body.half_h,
            None if me.vitals is None else me.vitals.health, getattr(me.navigator, "corners", None),
        )  # fmt: skip
        if key == self._key:
            return False
        corners = copy(key[-1])  # The navigator changes its own list in place.
        self._key = (*key[:-1], corners)
        if not self._varying:
            self._catch_up(me)
        return self._note_status(me, corners or ())

    def _catch_up(self, me: Agent) -> None:
        """If the extras have begun to vary, repeat their one row for each earlier frame."""
        row = [me.body.z, me.perception.x, me.perception.y, self.subject.awareness]
        self._varying = _extras_vary(me) or self._extras not in ([], row)
        earlier = len(self._moves) // _ROW - 1 if self._varying else 0
        self._extras = self._extras * earlier + row

    def _note_status(self, me: Agent, corners: Iterable[Point]) -> bool:
        kind, status = self._entries.kind(me.kind), _condition(self.subject)
        status["kind"], status["state"] = kind.data["number"], me.state
        status["sees"], status["remembers"] = me.perception.sees, me.perception.remembers
        status["path"] = [(round(x, 3), round(y, 3)) for x, y in corners][::-1]
        if "kind" in self._note(status):
            self.needs.append(kind)
        before, self._summary = self._summary, (status["state"], status["sees"], status["stunned"])
        return before != self._summary


def _extras_vary(me: Agent) -> bool:
    seen = me.perception
    slow_to_notice = seen.sight.meter is not None or seen.sight.reaction > 0.0
    return slow_to_notice or seen.remembers or me.body.spatial


def _shape(place: Place) -> dict[str, Any]:
    return {"size": (2 * place.half_w, 2 * place.half_h), "round": place.rounding > 0.0}


def _condition(actor: Actor) -> dict[str, Any]:
    fighter = fighter_of(actor)
    status = _shape(fighter.body)
    status["health"], status["max_health"] = actor.health, actor.max_health
    status["attacking"], status["stunned"] = fighter.swing is not None, fighter.stunned
    status["dead"] = fighter.dead
    return status


def _varies(values: list[float]) -> bool:
    return values[0] != values[-1] or values.count(values[0]) < len(values)


def _steps(values: list[float], scale: float) -> list[int]:
    """The first value and each change after it, in whole units. A constant is only its value."""
    if not _varies(values):
        return [floor(values[0] * scale + 0.5)]
    whole = [floor(value * scale + 0.5) for value in values]  # Twice as fast as round().
    return [whole[0], *map(sub, whole[1:], whole)]
