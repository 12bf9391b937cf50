"""What only some enemies have: a meter, ears and a squad. The others pay nothing for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.numeric import INFINITY
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.brain.flags import FAINT, INFORMED, REMEMBERS, SUSPICIOUS
from aggro.crowd.squad import Informed, Sighting, Squad, SquadMember
from aggro.perception.awareness import Candidate
from aggro.perception.hearing import Heard, loudest
from aggro.perception.meter import Meter, visibility_of
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import (
    blank,
    read_facts,
    write_facts,
)

if TYPE_CHECKING:
    from aggro.brain.agent import Agent

# While a target stays in view, these are the least times between two clues and two calls.
_CLUE_SECONDS, _CALL_SECONDS = 0.5, 0.25


class Wits:
    __slots__ = (
        "called_at", "clued_at", "cursor", "engaged", "glimpsing", "level", "reports",
        "rests_until", "saw_at", "squad", "swung", "turn_ends",
    )  # fmt: skip

    def __init__(self, me: Agent) -> None:
        noises = me._crowd.noises
        self.cursor = 0 if noises is None else noises.count  # The next noise to listen for.
        self.level = 0.0  # The meter's, from 0 to 1.
        self.glimpsing = False  # Whether it has a clue to a target that is still in view.
        self.clued_at = self.called_at = self.saw_at = -INFINITY
        self.squad: Squad | None = None
        self.reports: list[tuple[float, Sighting]] = []  # On their way, with when each was sent.
        self.engaged = False  # Whether a behavior has asked for a turn since it last sensed.
        self.swung = False  # Whether it has used its turn.
        self.turn_ends = self.rests_until = 0.0

    def member(self, me: Agent) -> SquadMember | None:
        return None if self.squad is None else self.squad._members[me._id]

    def join(self, me: Agent, squad: Squad | None) -> None:
        if self.squad is not None:
            self.squad._drop(me._id)
        self.squad, self.reports = squad, []
        me._flags &= ~INFORMED

    def sense(self, me: Agent, targets: list[Candidate], dt: float) -> list[Candidate]:
        """Runs just before the eyes look. Returns the targets that they may see."""
        kind, noises = me._kind, me._crowd.noises
        if self.squad is not None:
            self._keep_in_touch(me, self.squad, dt)
        if noises is not None and noises.count != self.cursor and kind.hearing:
            self._listen(me)
        if isinstance(kind.reaction, Meter):
            return self._notice(me, kind.reaction, targets, dt)
        return targets

    def startle(self, me: Agent) -> None:
        """A clue of any kind makes it suspicious."""
        meter = me._kind.reaction
        if isinstance(meter, Meter) and not me._eyes.remembers:
            self.level = max(self.level, meter.suspicious)
            me._flags |= SUSPICIOUS

    def _suspect(self, me: Agent, place: Place) -> None:
        me._alert(place, "sense")
        if not me._eyes.remembers:
            me._flags |= FAINT

    def _listen(self, me: Agent) -> None:
        crowd = me._crowd
        fresh = [noise for noise in crowd.noises.since(self.cursor) if noise.source is not me]
        self.cursor = crowd.noises.count
        if me._eyes.sees:
            return
        noise = loudest(crowd.level, fresh, me._body, float(me._kind.hearing))
        if noise is not None:
            self._suspect(me, noise)
            me._emit(Heard(me, noise.vec(me._axes), noise.source))

    def _notice(
        self, me: Agent, meter: Meter, targets: list[Candidate], dt: float
    ) -> list[Candidate]:
        if me._eyes.remembers:
            self.level = 1.0
            me._flags &= ~SUSPICIOUS
            return targets
        target, rate = _plainest(me, meter, targets)
        if self.level >= meter.suspicious and self.level > 0.0:
            me._flags |= SUSPICIOUS  # It has just given up on a target.
        if target is None:
            self.level, self.glimpsing = max(self.level - dt / meter.drain, 0.0), False
            if self.level == 0.0:
                me._flags &= ~SUSPICIOUS
            return []
        self.level += rate * dt
        if self.level >= 1.0 - INSTANT:
            self.level, self.glimpsing = 1.0, False
            me._flags &= ~SUSPICIOUS
            return [target]
        if self.level >= meter.suspicious - INSTANT:
            self._glimpse(me, target)
        return []

    def _glimpse(self, me: Agent, target: Candidate) -> None:
        clue, body = me._clue, me._body
        if self.glimpsing and clue is not None:
            moved = abs(target.x - clue.x) + abs(target.y - clue.y)
            if moved <= max(body.cells.tile, 2.0 * body.half_w):
                return
        if me._clock - self.clued_at >= _CLUE_SECONDS:
            self.clued_at, self.glimpsing = me._clock, True
            self._suspect(me, target)

    def _keep_in_touch(self, me: Agent, squad: Squad, dt: float) -> None:
        member, now = squad._members[me._id], me._clock
        member.x, member.y = me._body.x, me._body.y
        if not self.engaged and me._swing is None:
            squad._give_way(me._id)
            member.place = -1
        self.engaged = False
        if member.inbox is not None:
            self.reports.append((now, member.inbox))
            member.inbox = None
        if me._eyes.sees:
            self.saw_at = now
        if now - dt < me._stunned_until - INSTANT:
            return
        me._flags &= ~INFORMED
        # The last call comes after it has lost the target, so that all know where that was.
        news = self.saw_at > self.called_at and me._eyes.remembers
        if news and (not me._eyes.sees or now - self.called_at >= _CALL_SECONDS - INSTANT):
            self.called_at = now
            squad._call(Sighting(me._id, me._eyes))
        while self.reports and now - self.reports[0][0] >= squad._delay - INSTANT:
            sent, sighting = self.reports.pop(0)
            # Word of what it saw for itself would only call it back from its search.
            if sent > self.saw_at + _CALL_SECONDS and sighting.caller in squad._members:
                _learn(me, sighting)


def _plainest(me: Agent, meter: Meter, targets: list[Candidate]) -> tuple[Candidate | None, float]:
    """The target in view that fills the meter fastest, and how fast."""
    body, sight = me._body, me._eyes.sight
    best, most = None, 0.0
    for target in targets:
        if me._eyes.wants(body, target):
            for sense, view in zip(me._kind._senses, sight.finding, strict=True):
                if view.shows(body, target):
                    rate = meter._rate(sense, body, target) * visibility_of(target.thing)
                    if rate > most:
                        best, most = target, rate
    return best, most


def _learn(me: Agent, sighting: Sighting) -> None:
    """Remember a target as if it had just seen it there itself."""
    eyes, thing = me._eyes, sighting.thing
    tags = eyes.sight.tags
    if tags is not None and getattr(thing, "tag", "player") not in tags:
        return
    if sighting.lasting and not thing.alive:
        return
    if not eyes.remembers:
        me._emit(Informed(me, thing, sighting.vec(me._axes)))
    eyes.copy_from(sighting)
    eyes.velocity_x, eyes.velocity_y, eyes.velocity_z = sighting.velocity
    eyes.thing, eyes._lasting = thing, sighting.lasting
    eyes.remembers, eyes.unseen = True, 0.0
    me._flags |= REMEMBERS | INFORMED


def _read_reports(wits: Wits) -> list[Facts]:
    return [Facts(sent_at=sent, **read_facts(sighting)) for sent, sighting in wits.reports]


def _write_reports(wits: Wits, rows: list[Facts]) -> None:
    wits.reports = [(row["sent_at"], write_facts(blank(Sighting)(), row)) for row in rows]


declare(
    Wits,
    {
        "next_noise": "cursor",
        "meter": "level",
        "glimpsing": "glimpsing",
        "glimpsed_at": "clued_at",
        "squad": "squad",
        "reports": Fact(_read_reports, _write_reports, ["reports"]),
        "called_at": "called_at",
        "saw_at": "saw_at",
        "wants_turn": "engaged",
        "used_turn": "swung",
        "turn_ends": "turn_ends",
        "rests_until": "rests_until",
    },
)
