"""What each enemy and target does from frame to frame. This is the recorder's inner loop."""

from __future__ import annotations

from collections.abc import Iterable
from math import atan2, tau
from operator import sub
from typing import Any

from aggro.brain.enemy import Enemy
from aggro.combat.actor import Actor
from aggro.geometry.place import Place
from aggro.tools.recording.cast import Cast
from aggro.tools.recording.tape import Entry

_LENGTHS = ("x", "y", "z", "seen_x", "seen_y")
_ROW = len(_LENGTHS) + 3  # Then the facing's x and y, and the awareness.
_TENTHS_OF_A_DEGREE = 3600 / tau


class Track:
    """A row of numbers for every frame, and a status only for the frames in which it changes."""

    __slots__ = ("_cast", "_changes", "_key", "_numbers", "_status", "entry", "needs", "subject")

    def __init__(self, subject: Any, entry: Entry, cast: Cast) -> None:
        self.subject, self.entry, self._cast = subject, entry, cast
        self.needs = [entry]
        self._numbers: list[float] = []
        self._key: tuple[Any, ...] = ()  # A cheap stand-in for the status, to compare.
        self._status: dict[str, Any] = {}
        self._changes: list[tuple[int, dict[str, Any]]] = []

    def sample(self) -> bool:
        """Add a frame. Returns whether its reasons are likely to be new."""
        thing = self.subject
        place: Place = thing._body if isinstance(thing, Actor) else thing
        facing = (place.facing_x, place.facing_y) if thing is not place else (0.0, 0.0)  # type: ignore[attr-defined]
        self._numbers += (place.x, place.y, place.z, 0.0, 0.0, *facing, 0.0)
        self._note(_shape(place) if thing is place else _condition(thing))
        return False

    def _note(self, status: dict[str, Any]) -> dict[str, Any]:
        old, self._status = self._status, status
        changed = {name: value for name, value in status.items() if old.get(name) != value}
        if changed:
            self._changes.append((len(self._numbers) // _ROW - 1, changed))
        return changed

    def take(self, end: int, unit: float) -> dict[str, Any] | None:
        """Its frames so far, of which the last is just before ``end``. It then starts afresh."""
        numbers, self._numbers = self._numbers, []
        if not (count := len(numbers) // _ROW):
            return None
        *lengths, across, along, awareness = (numbers[start::_ROW] for start in range(_ROW))
        columns = {name: _steps(each, 1 / unit) for name, each in zip(_LENGTHS, lengths)}  # noqa: B905
        columns["facing"] = _steps(list(map(atan2, along, across)), _TENTHS_OF_A_DEGREE)
        columns["awareness"] = _steps(awareness, 100.0)
        track = {"actor": self.entry.data["number"], "first": end - count, "count": count}
        track |= {name: steps for name, steps in columns.items() if steps != [0]}
        track["status"], self._changes, self._key, self._status = self._changes, [], (), {}
        self.needs = [self.entry]
        return track


class EnemyTrack(Track):
    __slots__ = ("_gist",)

    def __init__(self, subject: Enemy, entry: Entry, cast: Cast) -> None:
        super().__init__(subject, entry, cast)
        self._gist: tuple[Any, ...] = ()

    def sample(self) -> bool:
        enemy = self.subject
        body, eyes, vitals = enemy._body, enemy._eyes, enemy._vitals
        wary = enemy.awareness if eyes._noticing or enemy._wits is not None else eyes.remembers
        self._numbers += (
            body.x, body.y, body.z, eyes.x, eyes.y, body.facing_x, body.facing_y, wary,
        )  # fmt: skip
        corners = getattr(body, "corners", None)
        key = (
            enemy._mind.index, enemy._flags, enemy._kind, enemy._dead, enemy._swing is None,
            enemy._stunned_until > enemy._clock, body.half_w, body.half_h,
            None if vitals is None else vitals.health, tuple(corners) if corners else (),
        )  # fmt: skip
        if key == self._key:
            return False
        self._key = key
        return self._note_status(enemy, key[-1])

    def _note_status(self, enemy: Enemy, corners: Iterable[tuple[float, float]]) -> bool:
        kind, status = self._cast.kind(enemy._kind), _condition(enemy)
        status["kind"], status["state"] = kind.data["number"], enemy.state
        status["sees"], status["remembers"] = enemy._eyes.sees, enemy._eyes.remembers
        status["path"] = [(round(x, 3), round(y, 3)) for x, y in corners][::-1]
        if "kind" in self._note(status):
            self.needs.append(kind)
        gist, self._gist = self._gist, (status["state"], status["sees"], status["stunned"])
        return gist != self._gist


def _shape(place: Place) -> dict[str, Any]:
    return {"size": (2 * place.half_w, 2 * place.half_h), "round": place.rounding > 0.0}


def _condition(actor: Actor) -> dict[str, Any]:
    status = _shape(actor._body)
    status["health"], status["max_health"] = actor.health, actor.max_health
    status["attacking"], status["stunned"] = actor._swing is not None, actor.stunned
    status["dead"] = actor._dead
    return status


def _steps(values: list[float], scale: float) -> list[int]:
    """The first value and each change after it, in whole units. A constant is only its value."""
    if values[0] == values[-1] and values.count(values[0]) == len(values):
        return [round(values[0] * scale)]
    whole = [round(value * scale) for value in values]
    return [whole[0], *map(sub, whole[1:], whole)]
