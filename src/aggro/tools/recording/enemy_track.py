"""What an enemy does from frame to frame. This is the recorder's inner loop."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from aggro.base.flags import TURNED
from aggro.brain.agent import Agent, agent_of
from aggro.brain.why.running import Running
from aggro.combat.actor import Actor
from aggro.enemy.enemy import Enemy
from aggro.kinds.walker import Walker
from aggro.tools.recording.entries import Entries
from aggro.tools.recording.stays import Stays, stay_key
from aggro.tools.recording.storage import Entry
from aggro.tools.recording.tracks import ROW, Track, condition_of


class EnemyTrack(Track):
    """Most enemies in most frames only walk, so it reads little else until there is a change.

    Each part of its status has a key, which is cheap to compare and changes if that part does.
    """

    __slots__ = (
        "_entries", "_mind_key", "_named", "_stays", "_summary", "_varying", "_walks", "_way_key",
    )  # fmt: skip

    def __init__(self, subject: Enemy, entries: Entries) -> None:
        super().__init__(subject, entries.actor(subject))
        self._entries, self._stays = entries, Stays(entries)
        self._summary: tuple[Any, ...] = ()  # When this changes, it is time to ask ``why()``.
        self._mind_key: tuple[Any, ...] = ()
        self._named: list[Entry] = []  # The entries that its present status refers to.
        self._way_key: tuple[Any, ...] = ()
        self._walks = isinstance(subject.kind, Walker)
        self._varying = False  # Whether the extras may change. Until then they are only one row.

    def forget(self) -> None:
        """Work out again when each stay began, because the game has been rolled back."""
        self._mind_key = ()
        self._stays.since.clear()

    def take(self, end: int, unit: float) -> dict[str, Any] | None:
        values, track = self._stays.take(), super().take(end, unit)
        if track is not None and values:
            track["values"] = values
        return track

    def _clear(self) -> None:
        last_row, me = self._extras[-ROW:], agent_of(self.subject)
        super()._clear()
        self._varying = _extras_vary(me)
        self._extras = [] if self._varying else last_row
        self.needs = [self.entry, *self._named]

    def sample(self, time: float) -> bool:
        me = agent_of(self.subject)
        body, seen, navigator, stays = me.body, me.perception, me.navigator, self._stays
        self._moves += (body.x, body.y, body.facing_x, body.facing_y)
        if self._varying:
            self._extras += (body.z, seen.x, seen.y, 1.0 if seen.remembers else seen.awareness())
        way_key = (
            getattr(navigator, "corners", None), self._walks and _next_link(navigator), body.pose(),
            body.blocked, navigator.hindrance(), _interruption(me),
        )  # fmt: skip
        if way_key != self._way_key:
            self._way_key = (copy(way_key[0]), *way_key[1:])  # The navigator edits its own list.
            self._note(_way_of(me, way_key[0] or ()))
        mind_key = (
            stay_key(me, me.mind.memory), stays.nests and stays.inner_key(me), me.flags, seen.flags,
            me.kind, me.dead, me.swing, me.stunned_until > me.clock, body.half_w, body.half_h,
            None if me.vitals is None else me.vitals.health, me.team, me.speed_scale,
            seen.lasting and seen.thing,
        )  # fmt: skip
        is_news = False
        if mind_key != self._mind_key:
            self._mind_key, is_news = mind_key, self._note_mind(me, time)
        if stays.gauges:
            stays.read(me)
        return is_news

    def _catch_up(self, me: Agent) -> None:
        """If the extras have begun to vary, repeat their one row for each earlier frame."""
        row = [me.body.z, me.perception.x, me.perception.y, self.subject.awareness]
        self._varying = _extras_vary(me) or self._extras not in ([], row)
        earlier = len(self._moves) // ROW - 1 if self._varying else 0
        self._extras = self._extras * earlier + row

    def _note_mind(self, me: Agent, time: float) -> bool:
        if not self._varying:
            self._catch_up(me)
        self._walks = isinstance(me.kind, Walker)
        kind, status = self._entries.kind(me.kind), condition_of(self.subject)
        status["kind"], status["state"] = kind.data["number"], me.state
        status["sees"], status["remembers"] = me.perception.sees, me.perception.remembers
        status["stays"] = self._stays.update(me, len(self._moves) // ROW - 1, time)
        status["attack"], status["speed_change"] = _attack_name(me), me.speed_scale - 1.0
        status["turned"] = bool(me.perception.flags & TURNED)
        target = me.perception.thing if me.perception.remembers else None
        targets = [self._entries.actor(target)] if isinstance(target, Actor) else []
        status["target"] = targets[0].data["number"] if targets else 0
        self._note(status)
        self._named = [kind, *self._stays.needs, *targets]
        self.needs += self._named
        states = [(stay["state"], stay.get("came_by")) for stay in status["stays"]]
        before, self._summary = self._summary, (me.state, states, status["sees"], me.stunned)
        return before != self._summary


def _extras_vary(me: Agent) -> bool:
    seen = me.perception
    slow_to_notice = seen.sight.meter is not None or seen.sight.reaction > 0.0
    return slow_to_notice or seen.remembers or me.body.spatial


def _attack_name(me: Agent) -> str:
    """The name of the attack that it is making, if that has one."""
    if me.swing is None:
        return ""
    running = Running(me.mind.machine, me.mind.memory).walk()
    return next((each.node.weapon.name for each in running if each.memory is me.swing), "")


def _interruption(me: Agent) -> str:
    """The code that ``why()`` has for a move or a stop that its behavior didn't ask for."""
    if me.body.shove_left > 0.0:
        return "knocked_back"
    if me.door is not None:
        return "opening"
    member = me.crowd_body
    makes_way = member is not None and member.is_making_way() and me.body.pose() == "move"
    return "making_way" if makes_way else ""


def _next_link(navigator: Any) -> object:
    """The jump or the fall that a walker is making, or will make next."""
    follower = getattr(navigator, "follower", None)
    return None if follower is None else follower.link


def _way_of(me: Agent, corners: Sequence[Sequence[float]]) -> dict[str, Any]:
    """Where it means to go, and what is stopping it."""
    navigator, pose = me.navigator, me.body.pose()
    plans_jumps = isinstance(me.kind, Walker) and _next_link(navigator) is not None
    arcs = Walker.inspect(me.actor).arcs if plans_jumps else ()
    return {
        "path": _rounded(reversed(corners)),
        "arcs": list(map(_rounded, arcs)),
        "motion": "" if pose == "idle" else pose,
        "blocked": me.body.blocked,
        "no_way": navigator.hindrance(),
        "interruption": _interruption(me),
    }


def _rounded(points: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
    return [(round(point[0], 3), round(point[1], 3)) for point in points]
