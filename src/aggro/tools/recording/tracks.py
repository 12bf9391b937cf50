"""What each enemy and target does from frame to frame. This is the recorder's inner loop."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from math import atan2, floor, tau
from operator import sub
from typing import Any

from aggro.base.place import Place
from aggro.brain.agent import agent_of
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.enemy.enemy import Enemy
from aggro.tools.recording.cast import Cast
from aggro.tools.recording.tape import Entry

_ROW = 4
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
        """Add a frame. Returns whether its reasons are likely to be new."""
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

    __slots__ = ("_cast", "_gist", "_key", "_lively")

    def __init__(self, subject: Enemy, cast: Cast) -> None:
        super().__init__(subject, cast.actor(subject))
        self._cast = cast
        self._gist: tuple[Any, ...] = ()
        self._key: tuple[Any, ...] = ()  # A cheap stand-in for the status.
        self._lively = False  # Whether the extras may change. Until then they are only one row.

    def _clear(self) -> None:
        last_row = self._extras[-_ROW:]
        super()._clear()
        self._lively = _is_lively(self.subject)
        self._extras = [] if self._lively else last_row
        del self.needs[1:-1]  # Kinds that it no longer has.

    def sample(self) -> bool:
        enemy = self.subject
        me = agent_of(enemy)
        body, seen = me.body, me.perception
        self._moves += (body.x, body.y, body.facing_x, body.facing_y)
        if self._lively:
            self._extras += (body.z, seen.x, seen.y, 1.0 if seen.remembers else seen.awareness())
        key = (
            me.mind.memory.index, me.flags, seen.flags, me.kind, me.dead, me.swing,
            me.stunned_until > me.clock, body.half_w, body.half_h,
            None if me.vitals is None else me.vitals.health, getattr(me.navigator, "corners", None),
        )  # fmt: skip
        if key == self._key:
            return False
        corners = copy(key[-1])  # The body changes its own list in place.
        self._key = (*key[:-1], corners)
        if not self._lively:
            self._catch_up(enemy)
        return self._note_status(enemy, corners or ())

    def _catch_up(self, enemy: Enemy) -> None:
        body, eyes = agent_of(enemy).body, agent_of(enemy).perception
        row = [body.z, eyes.x, eyes.y, enemy.awareness]
        self._lively = _is_lively(enemy) or self._extras not in ([], row)
        earlier = len(self._moves) // _ROW - 1 if self._lively else 0
        self._extras = self._extras * earlier + row

    def _note_status(self, enemy: Enemy, corners: Iterable[tuple[float, float]]) -> bool:
        kind, status = self._cast.kind(enemy.kind), _condition(enemy)
        status["kind"], status["state"] = kind.data["number"], enemy.state
        status["sees"], status["remembers"] = (
            agent_of(enemy).perception.sees,
            agent_of(enemy).perception.remembers,
        )
        status["path"] = [(round(x, 3), round(y, 3)) for x, y in corners][::-1]
        if "kind" in self._note(status):
            self.needs.append(kind)
        gist, self._gist = self._gist, (status["state"], status["sees"], status["stunned"])
        return gist != self._gist


def _is_lively(enemy: Enemy) -> bool:
    seen = agent_of(enemy).perception
    slow_to_notice = seen.sight.meter is not None or seen.sight.reaction > 0.0
    return slow_to_notice or seen.remembers or agent_of(enemy).body.spatial


def _shape(place: Place) -> dict[str, Any]:
    return {"size": (2 * place.half_w, 2 * place.half_h), "round": place.rounding > 0.0}


def _condition(actor: Actor) -> dict[str, Any]:
    status = _shape(fighter_of(actor).body)
    status["health"], status["max_health"] = actor.health, actor.max_health
    status["attacking"], status["stunned"] = fighter_of(actor).swing is not None, actor.stunned
    status["dead"] = fighter_of(actor).dead
    return status


def _varies(values: list[float]) -> bool:
    return values[0] != values[-1] or values.count(values[0]) < len(values)


def _steps(values: list[float], scale: float) -> list[int]:
    """The first value and each change after it, in whole units. A constant is only its value."""
    if not _varies(values):
        return [floor(values[0] * scale + 0.5)]
    whole = [floor(value * scale + 0.5) for value in values]  # Twice as fast as round().
    return [whole[0], *map(sub, whole[1:], whole)]
