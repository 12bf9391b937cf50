"""Where an actor is from frame to frame, and what shape it is in."""

from __future__ import annotations

from math import atan2, tau
from typing import Any

from aggro.base.place import Place
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.tools.recording.columns import steps, varies
from aggro.tools.recording.storage import Entry

ROW = 4  # The numbers in one frame's row of moves, or of extras.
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

    def sample(self, time: float) -> bool:
        """Add a frame. Returns whether its ``why()`` is likely to have changed."""
        place = self.subject
        if isinstance(place, Actor):
            status, place = condition_of(place), fighter_of(place).body
            self._moves += (place.x, place.y, place.facing_x, place.facing_y)
        else:
            status = _shape(place)
            self._moves += (place.x, place.y, 0.0, 0.0)
        self._extras += (place.z, 0.0, 0.0, 0.0)
        self._note(status)
        return False

    def _note(self, fields: dict[str, Any]) -> None:
        """Take some fields of its status in the latest frame, and keep those that have changed."""
        old = self._status
        if changed := {name: value for name, value in fields.items() if old.get(name) != value}:
            old.update(changed)
            self._changes.setdefault(len(self._moves) // ROW - 1, {}).update(changed)

    def take(self, end: int, unit: float) -> dict[str, Any] | None:
        """Its frames so far, of which the last is just before ``end``. It then starts afresh."""
        if not (count := len(self._moves) // ROW):
            return None
        x, y, across, along = (self._moves[start::ROW] for start in range(ROW))
        z, seen_x, seen_y, awareness = (self._extras[start::ROW] for start in range(ROW))
        turned = count if varies(across) or varies(along) else 1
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
                track[name] = steps(values, scale)
        first = {name: value for name, value in self._changes.pop(0).items() if value}
        track["status"] = [(0, first), *self._changes.items()]
        self._clear()
        return track

    def _clear(self) -> None:
        self._moves, self._extras, self._changes = [], [], {0: dict(self._status)}


def _shape(place: Place) -> dict[str, Any]:
    return {"size": (2 * place.half_w, 2 * place.half_h), "round": place.rounding > 0.0}


def condition_of(actor: Actor) -> dict[str, Any]:
    fighter = fighter_of(actor)
    status = _shape(fighter.body)
    status["health"], status["max_health"] = actor.health, actor.max_health
    status["attacking"], status["stunned"] = fighter.swing is not None, fighter.stunned
    status["dead"], status["team"] = fighter.dead, fighter.team
    return status
