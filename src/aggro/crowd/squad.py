"""``Squad``: enemies that share what they see, take turns to strike and split up to search."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.combat.fighter import Handle, fighter_of
from aggro.crowd.membership import Membership
from aggro.crowd.roster import Roster, SquadMember, roster_of
from aggro.definitions.declaration import definition
from aggro.state.declaration import COPYING, construct, declare
from aggro.state.facts import Inline

if TYPE_CHECKING:
    from aggro.enemy.enemy import Enemy


@definition(
    given={n: attrgetter(f"_roster.{n}") for n in ("range", "delay", "attackers", "standoff")}
)
class Squad:
    """Enemies that work together, in a ``World`` or not. It needs no update of its own.

    What one sees reaches the others within ``range`` of it, ``delay`` seconds later. At most
    ``attackers`` strike at once, while the rest wait round the target at a gap of ``standoff``.
    None is no limit for the first two, and for ``standoff`` a little more than their reach.
    ``range`` and ``standoff`` are in the level's units.

    >>> squad = Squad(range=300, delay=0.5, attackers=2)
    """

    __slots__ = ("_roster",)
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self, *, range: float | None = None, delay: float = 0.5, attackers: int | None = None,
        standoff: float | None = None,
    ) -> None:  # fmt: skip
        self._roster = Roster(
            checks.optional(checks.not_negative)("Squad's range", range),
            checks.not_negative("Squad's delay", delay),
            checks.optional(checks.count)("Squad's attackers", attackers),
            checks.optional(checks.not_negative)("Squad's standoff", standoff),
        )

    @property
    def members(self) -> tuple[Enemy, ...]:
        """Its enemies, in the order that they joined."""
        return tuple([self._enemies[n] for n in self._roster.members if n in self._enemies])

    @property
    def attacking(self) -> tuple[Enemy, ...]:
        """Those whose turn it is to strike, if ``attackers`` is limited."""
        return tuple([self._enemies[n] for n in self._roster.holders if n in self._enemies])

    @property
    def _enemies(self) -> dict[int, Any]:
        return self._roster.enemies

    @_enemies.setter
    def _enemies(self, enemies: dict[int, Any]) -> None:
        self._roster.enemies = enemies

    def add(self, *enemies: Enemy) -> None:
        """Take in living enemies of one level or world. Each leaves any other squad."""
        agents = [_as_agent(enemy) for enemy in (*self.members[:1], *enemies)]
        for agent in agents:
            if not agent.alive:
                raise AggroError(f"{agent.actor!r} is dead or removed, so it can't join a squad.")
            if agent.crowd is not agents[0].crowd:  # Ids mean something only within one crowd.
                raise AggroError(
                    f"{agent.actor!r} is not in the same level or world as the rest of this squad. "
                    "Make a Squad for each, or remove the old members first."
                )
        for agent in agents:
            if agent.squad is not self:
                agent.membership = agent.membership or Membership(agent.id)
                agent.membership.join(self, agent.perception)
                agent.body.wake()
                self._roster.members[agent.id] = SquadMember(agent.body.x, agent.body.y)
                self._enemies[agent.id] = agent.actor
        self._roster.clear_ring()

    def remove(self, enemy: Enemy) -> None:
        """Let a member go, freeing what it held. Death and ``enemy.remove()`` do so too."""
        agent = _as_agent(enemy)
        if agent.squad is self:
            agent.membership.join(None, agent.perception)

    def __len__(self) -> int:
        return len(self._roster.members)

    def __repr__(self) -> str:
        return f"<Squad of {len(self)}>"


def _as_agent(enemy: Any) -> Any:
    if not (isinstance(enemy, Handle) and hasattr(enemy, "squad")):
        mend = " Unpack a list: squad.add(*enemies)." if isinstance(enemy, list | tuple) else ""
        raise AggroError(f"A squad's member must be a spawned enemy, not {show(enemy)}.{mend}")
    return fighter_of(enemy)


Others = dict[Roster, dict[int, SquadMember]]


def others_in(squads: Iterable[Squad], agents: Collection[Any]) -> Others:
    """The rest of the members of these squads, and of those that these enemies are in."""
    members = [each for each in agents if each.membership is not None and each.squad is not None]
    joined = dict.fromkeys([*squads, *[agent.squad for agent in members]])
    others = {roster: dict(roster.members) for roster in map(roster_of, joined)}
    for agent in members:
        del others[roster_of(agent.squad)][agent.id]
    return others


def settle(others: Others, agents: Iterable[Any]) -> None:
    """Mend the rosters after a partial restore or load: keep only ``agents`` and ``others``."""
    rolls = {roster: set(members) for roster, members in others.items()}
    for agent in [each for each in agents if each.squad is not None]:
        rolls[roster_of(agent.squad)].add(agent.id)
        roster_of(agent.squad).enemies[agent.id] = agent.actor
    for roster, roll in rolls.items():
        members = {number: each for number, each in roster.members.items() if number in roll}
        roster.members = members | {n: m for n, m in others[roster].items() if n not in members}
        roster.enemies = {n: each for n, each in roster.enemies.items() if n in roll}
        roster.holders = [number for number in roster.holders if number in roll]
        roster.queue = [number for number in roster.queue if number in roll]


declare(
    Squad,
    {"members": Inline("_roster")},
    name="Squad",
    make=lambda cls: construct(cls, Squad),
    companions=("_enemies",),  # A save may leave members out, but a copy is whole.
)
