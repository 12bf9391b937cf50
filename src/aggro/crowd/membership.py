"""``Membership``: one enemy's part in a squad. It calls out what it sees, and hears the others."""

from __future__ import annotations

from typing import Any

from aggro.base.events import Event
from aggro.base.flags import INFORMED, PROVOKED, TAUNTED, TURNED
from aggro.base.numeric import INFINITY
from aggro.base.status import INSTANT
from aggro.base.vector import Vec
from aggro.combat.fighter import Fighter
from aggro.crowd.roster import Roster, Sighting, SquadMember, roster_of
from aggro.perception.perception import Perception
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import blank, read_facts, write_facts

_CALL_SECONDS = 0.25  # The least time between two calls, while a target stays in view.


class Informed(Event):
    """``who`` had no target in mind, and its squad told it of ``target`` at ``position``."""

    who: Any
    target: Any
    position: Vec


class Membership:
    """An enemy keeps it after it has left its squad, when ``squad`` is None."""

    __slots__ = (
        "called_at", "engaged", "id", "reports", "rests_until", "saw_at", "squad", "swung",
        "turn_ends",
    )  # fmt: skip

    def __init__(self, number: int) -> None:
        self.id = number
        self.squad: Any = None
        self.called_at = self.saw_at = -INFINITY
        self.reports: list[tuple[float, Sighting]] = []  # On their way, with when each was sent.
        self.engaged = False  # Whether a behavior has asked for a turn since it last sensed.
        self.swung = False  # Whether it has used its turn.
        self.turn_ends = self.rests_until = 0.0

    def roster(self) -> Roster:
        return roster_of(self.squad)

    def member(self) -> SquadMember:
        return self.roster().members[self.id]

    def queue_in_words(self) -> str:
        """Its place in its squad's queue to attack, or "" if it isn't waiting there."""
        if self.squad is None or self.id not in self.roster().queue:
            return ""
        roster = self.roster()
        text = f"it is number {roster.queue.index(self.id) + 1} in its squad's queue to attack"
        holders = ", ".join(f"enemy {each}" for each in roster.holders)
        return f"{text}, and the turn is with {holders}" if holders else text

    def join(self, squad: Any, perception: Perception) -> None:
        if self.squad is not None:
            self.roster().drop(self.id)
        self.squad, self.reports = squad, []
        perception.flags &= ~INFORMED

    def keep_in_touch(self, me: Fighter, perception: Perception, dt: float) -> None:
        """Send and receive sightings. This runs in each tick, before the enemy looks."""
        if self.squad is None:
            return
        roster, member, now = self.roster(), self.member(), me.clock
        if self.id in roster.queue:
            roster.wait(min(dt, _CALL_SECONDS))
        member.x, member.y, member.unheard = me.body.x, me.body.y, 0.0
        if not self.engaged and me.swing is None:
            roster.give_way(self.id)
            member.place = -1
        self.engaged = False
        if member.inbox is not None:
            self.reports.append((now, member.inbox))
            member.inbox = None
        if perception.sees:
            self.saw_at = now
        if now - dt < me.stunned_until - INSTANT:
            return
        perception.flags &= ~INFORMED
        # The last call comes after it has lost the target, so that all know where that was.
        news = self.saw_at > self.called_at and perception.remembers
        if news and (not perception.sees or now - self.called_at >= _CALL_SECONDS - INSTANT):
            self.called_at = now
            roster.call(Sighting(self.id, perception))
        while self.reports and now - self.reports[0][0] >= roster.delay - INSTANT:
            sent, sighting = self.reports.pop(0)
            # A report of what it saw for itself is ignored, as that would restart its search.
            if sent > self.saw_at + _CALL_SECONDS and sighting.caller in roster.members:
                _learn(me, perception, sighting)


def _learn(me: Fighter, perception: Perception, sighting: Sighting) -> None:
    thing, tags = sighting.thing, perception.sight.tags
    if tags is not None and getattr(thing, "tag", "player") not in tags:
        return
    if perception.flags & (PROVOKED | TAUNTED | TURNED) and thing is not perception.thing:
        return  # It has a fight of its own.
    if sighting.lasting and not thing.alive:
        return
    if not perception.remembers:
        me.emit(Informed(me.actor, thing, sighting.vec(me.axes)))
    perception.be_told(sighting, sighting.velocity, thing, sighting.lasting)


def _read_reports(membership: Membership) -> list[Facts]:
    return [Facts(sent_at=sent, **read_facts(sighting)) for sent, sighting in membership.reports]


def _write_reports(membership: Membership, rows: list[Facts]) -> None:
    membership.reports = [(row["sent_at"], write_facts(blank(Sighting)(), row)) for row in rows]


declare(
    Membership,
    {
        **{name: name for name in ("squad", "called_at", "saw_at", "turn_ends", "rests_until")},
        "reports": Fact(_read_reports, _write_reports, ["reports"]),
        "wants_turn": "engaged",
        "used_turn": "swung",
    },
    not_state=("id",),
)
