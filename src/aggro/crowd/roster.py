"""``Roster``: what a squad knows of its members, and whose turn it is to strike."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.perception.perception import Perception
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import (
    Nested,
    blank,
    items,
    link,
    point,
    points,
    read_facts,
    slots,
    write_facts,
)

# The seconds after which a member that has stopped thinking loses its turn. It is two long frames.
_ABSENT_SECONDS = 0.5


class Sighting(Place):
    """A target as the member ``caller`` saw it."""

    __slots__ = ("caller", "lasting", "thing", "velocity")

    def __init__(self, caller: int, seen: Perception) -> None:
        super().__init__()
        self.copy_from(seen)
        self.caller, self.thing, self.lasting = caller, seen.thing, seen.lasting
        self.velocity = (seen.velocity_x, seen.velocity_y, seen.velocity_z)


class SquadMember:
    """What a squad knows of one member, and all that the member holds."""

    __slots__ = ("inbox", "place", "spots", "unheard", "unready", "x", "y")

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y  # Where it last thought.
        self.unheard = 0.0  # For how long others have waited on it since then.
        self.inbox: Sighting | None = None
        self.unready = False  # Whether it has just struck, or another stands in its way.
        self.place = -1  # Its number in the ring around the target, if it has one.
        self.spots: list[Point] = []  # Where it has searched or, last, where it is going.


class Roster:
    """Its settings are those of ``Squad``. Members are known by id, so one can be saved alone."""

    __slots__ = (
        "attackers", "delay", "enemies", "holders", "members", "queue", "range", "standoff",
    )  # fmt: skip

    def __init__(
        self, reach: float | None, delay: float, attackers: Any, standoff: float | None
    ) -> None:
        self.range, self.delay, self.attackers, self.standoff = reach, delay, attackers, standoff
        self.members: dict[int, SquadMember] = {}
        self.enemies: dict[int, Any] = {}
        self.holders: list[int] = []  # The ids of those whose turn it is to attack.
        self.queue: list[int] = []  # Those that wait for a turn, longest first.

    def retune(self, model: Roster) -> None:
        """Take the settings of another, as after an edit to an enemy file."""
        self.range, self.delay, self.standoff = model.range, model.delay, model.standoff
        if self.attackers != model.attackers:
            self.attackers, self.queue = model.attackers, []
            del self.holders[model.attackers or 0 :]

    def drop(self, number: int) -> None:
        self.give_way(number)
        del self.members[number]
        self.enemies.pop(number, None)
        self.clear_ring()

    def clear_ring(self) -> None:
        """The ring has a place for each member, so it is reset when their count changes."""
        for member in self.members.values():
            member.place = -1

    def call(self, sighting: Sighting) -> None:
        """Send a sighting to every other member in range of the one that made it."""
        caller = self.members[sighting.caller]
        squared = INFINITY if self.range is None else self.range * self.range
        for member in self.members.values():
            dx, dy = member.x - caller.x, member.y - caller.y
            if member is not caller and dx * dx + dy * dy <= squared:
                member.inbox = sighting

    def claim_turn(self, number: int) -> bool:
        """Queue for a turn to attack. Returns whether the member now has one."""
        if number in self.holders:
            return True
        if number not in self.queue:
            self.queue.append(number)
        free = self.attackers - len(self.holders)
        # One that is unready keeps its place in the queue, but holds nobody up.
        if not free or number not in [n for n in self.queue if not self.members[n].unready][:free]:
            return False
        self.queue.remove(number)
        self.holders.append(number)
        return True

    def wait(self, dt: float) -> None:
        """Count a queued member's wait, and pass over any that the game no longer thinks for.

        Members share no clock, so each of those in the queue counts a share of the time.
        """
        share = dt / len(self.queue)
        for number in [*self.holders, *self.queue]:
            member = self.members[number]
            member.unheard += share
            if member.unheard > _ABSENT_SECONDS:
                self.give_way(number)
                member.place = -1

    def give_way(self, number: int) -> None:
        """Give up a turn to attack, or a place in the queue."""
        for numbers in (self.holders, self.queue):
            if number in numbers:
                numbers.remove(number)


def _read_members(roster: Roster) -> list[Facts]:
    return [Facts(id=number, **read_facts(member)) for number, member in roster.members.items()]


def _write_members(roster: Roster, rows: list[Facts]) -> None:
    roster.members = {row["id"]: write_facts(SquadMember(0.0, 0.0), row) for row in rows}


declare(
    Sighting,
    {
        "caller": "caller",
        "target": link("thing"),
        "target_is_actor": "lasting",
        "velocity": point("velocity"),
    },
    not_summed=("thing",),
    frozen=True,
)
declare(
    SquadMember,
    {
        "position": slots("x", "y"),
        "inbox": Nested("inbox", blank(Sighting)),
        "unready": "unready",
        "unheard": "unheard",
        "ring_place": "place",
        "spots": points("spots"),
    },
)
declare(
    Roster,
    {
        **{name: name for name in ("range", "delay", "attackers", "standoff")},
        "members": Fact(_read_members, _write_members, ["members"]),
        "attacking": items("holders"),
        "queue": items("queue"),
    },
    not_state=("enemies",),
)


def roster_of(squad: Any) -> Roster:
    roster: Roster = squad._roster
    return roster
