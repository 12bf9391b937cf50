"""``Squad``: enemies that share what they see, take turns to strike and split up to search."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.events import event
from aggro.base.numeric import INFINITY
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.base.vector import Vec
from aggro.combat.actor import Actor
from aggro.perception.awareness import Awareness
from aggro.state.declaration import COPYING, Fact, Facts, construct, declare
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

if TYPE_CHECKING:
    from aggro.enemy.enemy import Enemy


@event
class Informed(NamedTuple):
    """``who`` had no target in mind, and its squad told it of ``target`` at ``position``."""

    who: Any
    target: Any
    position: Vec


class Sighting(Place):
    """A target as the member ``caller`` saw it."""

    __slots__ = ("caller", "lasting", "thing", "velocity")

    def __init__(self, caller: int, eyes: Awareness) -> None:
        super().__init__()
        self.copy_from(eyes)
        self.caller, self.thing, self.lasting = caller, eyes.thing, eyes._lasting
        self.velocity = (eyes.velocity_x, eyes.velocity_y, eyes.velocity_z)


class SquadMember:
    """What a squad knows of one member, and all that the member holds."""

    __slots__ = ("inbox", "place", "spots", "unready", "x", "y")

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y  # Where it last thought.
        self.inbox: Sighting | None = None
        self.unready = False  # Whether it has just struck, or another stands in its way.
        self.place = -1  # Its number in the ring around the target, if it has one.
        self.spots: list[Point] = []  # Where it has searched or, last, where it is going.


class Squad:
    """Enemies that work together, in a ``World`` or not. It needs no update of its own.

    What one sees reaches the others within ``range`` of it, ``delay`` seconds later. At most
    ``attackers`` strike at once, while the rest wait round the target at a gap of ``standoff``.
    None is no limit for the first two, and for ``standoff`` a little more than their reach.
    ``range`` and ``standoff`` are in the level's units.

    >>> squad = Squad(range=300, delay=0.5, attackers=2)
    """

    __slots__ = (
        "_crowd", "_delay", "_enemies", "_holders", "_members", "_queue", "_range", "_standoff",
        "_tokens",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self, *, range: float | None = None, delay: float = 0.5, attackers: int | None = None,
        standoff: float | None = None,
    ) -> None:  # fmt: skip
        self._range = checks.optional(checks.not_negative)("Squad's range", range)
        self._delay = checks.not_negative("Squad's delay", delay)
        self._tokens = checks.optional(checks.count)("Squad's attackers", attackers)
        self._standoff = checks.optional(checks.not_negative)("Squad's standoff", standoff)
        self._crowd: Any = None  # Ids mean something only within one level or world.
        self._members: dict[int, SquadMember] = {}
        self._enemies: dict[int, Any] = {}  # Only ids are state, so a member can be saved alone.
        self._holders: list[int] = []
        self._queue: list[int] = []  # Those that wait for a token, longest first.

    @property
    def members(self) -> tuple[Enemy, ...]:
        """Its enemies, in the order that they joined."""
        return tuple([self._enemies[n] for n in self._members if n in self._enemies])

    @property
    def attacking(self) -> tuple[Enemy, ...]:
        """Those whose turn it is to strike, if ``attackers`` is limited."""
        return tuple([self._enemies[n] for n in self._holders if n in self._enemies])

    def add(self, *enemies: Any) -> None:
        """Take in living enemies of one level or world. Each leaves any other squad."""
        crowd = self._crowd if self._members else None
        for enemy in enemies:
            if not _as_enemy(enemy).alive:
                raise AggroError(f"{enemy!r} is dead or removed, so it can't join a squad.")
            if crowd is not None and enemy._crowd is not crowd:
                raise AggroError(
                    f"{enemy!r} is not in the same level or world as the rest of this squad. "
                    "Make a Squad for each, or remove the old members first."
                )
            crowd = enemy._crowd
        self._crowd = crowd
        for enemy in enemies:
            if enemy.squad is not self:
                enemy._use_wits().join(enemy, self)
                self._members[enemy.id] = SquadMember(enemy._body.x, enemy._body.y)
                self._enemies[enemy.id] = enemy
        self._clear_ring()

    def remove(self, enemy: Any) -> None:
        """Let a member go, freeing what it held. Death and ``enemy.remove()`` do so too."""
        if _as_enemy(enemy).squad is self:
            enemy._wits.join(enemy, None)

    def _drop(self, number: int) -> None:
        self._give_way(number)
        del self._members[number]
        self._enemies.pop(number, None)
        self._clear_ring()

    def _clear_ring(self) -> None:
        """The ring has a place for each member, so it is dealt again when their count changes."""
        for member in self._members.values():
            member.place = -1

    def _call(self, sighting: Sighting) -> None:
        caller = self._members[sighting.caller]
        squared = INFINITY if self._range is None else self._range * self._range
        for member in self._members.values():
            dx, dy = member.x - caller.x, member.y - caller.y
            if member is not caller and dx * dx + dy * dy <= squared:
                member.inbox = sighting

    def _claim_turn(self, number: int) -> bool:
        """Queue for a token. Returns whether the member now holds one."""
        if number in self._holders:
            return True
        if number not in self._queue:
            self._queue.append(number)
        free = self._tokens - len(self._holders)
        # One that is unready keeps its place in the queue, but holds nobody up.
        if (
            not free
            or number not in [n for n in self._queue if not self._members[n].unready][:free]
        ):
            return False
        self._queue.remove(number)
        self._holders.append(number)
        return True

    def _give_way(self, number: int) -> None:
        """Give up a token, or a place in the queue."""
        for numbers in (self._holders, self._queue):
            if number in numbers:
                numbers.remove(number)

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        return f"<Squad of {len(self._members)}>"


def _as_enemy(enemy: Any) -> Any:
    if not (isinstance(enemy, Actor) and hasattr(enemy, "squad")):
        mend = " Unpack a list: squad.add(*enemies)." if isinstance(enemy, list | tuple) else ""
        raise AggroError(f"A squad's member must be a spawned enemy, not {show(enemy)}.{mend}")
    return enemy


Others = dict[Squad, dict[int, SquadMember]]


def others_in(squads: Iterable[Squad], enemies: Collection[Enemy]) -> Others:
    """The rest of the members of these squads, and of those that the enemies are in."""
    members = [(enemy._wits.squad, enemy) for enemy in enemies if enemy._wits is not None]
    members = [(squad, enemy) for squad, enemy in members if squad is not None]
    joined = dict.fromkeys([*squads, *[squad for squad, _ in members]])
    others = {squad: dict(squad._members) for squad in joined}
    for squad, enemy in members:
        del others[squad][enemy._id]
    return others


def settle(others: Others, enemies: Iterable[Enemy]) -> None:
    """After only some members are restored or loaded, leave just those and the others."""
    rolls = {squad: set(members) for squad, members in others.items()}
    for enemy in enemies:
        if enemy.squad is not None:
            rolls[enemy.squad].add(enemy._id)
            enemy.squad._enemies[enemy._id] = enemy
    for squad, roll in rolls.items():
        members = {number: each for number, each in squad._members.items() if number in roll}
        squad._members = members | {n: m for n, m in others[squad].items() if n not in members}
        squad._enemies = {n: each for n, each in squad._enemies.items() if n in roll}
        squad._holders = [number for number in squad._holders if number in roll]
        squad._queue = [number for number in squad._queue if number in roll]


def _read_members(squad: Squad) -> list[Facts]:
    return [Facts(id=number, **read_facts(member)) for number, member in squad._members.items()]


def _write_members(squad: Squad, rows: list[Facts]) -> None:
    squad._members = {row["id"]: write_facts(SquadMember(0.0, 0.0), row) for row in rows}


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
        "ring_place": "place",
        "spots": points("spots"),
    },
)
declare(
    Squad,
    {
        "range": "_range",
        "delay": "_delay",
        "attackers": "_tokens",
        "standoff": "_standoff",
        "members": Fact(_read_members, _write_members, ["_members"]),
        "attacking": items("_holders"),
        "queue": items("_queue"),
    },
    name="Squad",
    make=lambda cls: construct(cls, Squad),
    not_state=("_crowd", "_enemies"),
    companions=("_enemies",),  # A save may leave members out, but a copy is whole.
)
