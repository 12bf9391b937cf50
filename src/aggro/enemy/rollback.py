"""``Snapshot``: a moment of a world or a lone enemy, to be put back in the same objects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show, warn
from aggro.brain import memories
from aggro.brain.agent import Agent, agent_of
from aggro.brain.node import walk
from aggro.combat.fighter import Fighter, Handle
from aggro.crowd.crowd import Crowd
from aggro.crowd.squad import Squad, others_in, settle
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.swapping import swap_kind
from aggro.level.level import Level
from aggro.state.declaration import check_is_at_rest
from aggro.state.snapshot import Capture


class Snapshot:
    """It never changes, so it can be restored many times."""

    def __init__(
        self, root: object, crowd: Crowd, agents: Sequence[Agent], targets: Sequence[Fighter],
        strict: bool,
    ) -> None:  # fmt: skip
        checks.flag("strict", strict)
        _check_none_is_busy(agents)
        for agent in [agent for agent in agents if agent.body.unreckoned]:
            agent.catch_up()
        self.root, self._spawned = root, crowd.spawned
        self._agents, self._targets = list(agents), list(targets)
        self._kinds = [agent.kind for agent in agents]
        # The level comes first, since the plans of the others are made again on its ground.
        roots = [crowd.level, crowd, *([] if crowd.world is None else [root]), *agents, *targets]
        self._state = Capture(roots, (Fighter, Handle, Crowd, Level, type(root)), strict)

    def restore(self, agents: Sequence[Agent], targets: Sequence[Fighter]) -> None:
        """``agents`` and ``targets`` are those of the present."""
        _check_none_is_busy(agents)
        later = _missing(agents, self._agents)
        everyone = [*self._agents, *later]
        if any(blueprint_of(kind).has_scripts for kind in _kinds_of(everyone)):
            for agent in [each for each in everyone if blueprint_of(each.kind).has_scripts]:
                memories.drop_scripts(agent.mind.machine, agent.mind.memory)
        squads = [each for each in self._state.things if isinstance(each, Squad)]
        others = others_in(squads, everyone)
        for fighter in (*later, *_missing(targets, self._targets)):
            _discard(fighter)
        changed = self._give_back_kinds()
        self._state.put_back()
        if others:
            settle(others, self._agents)
        for agent, kind, becomings in changed:
            if agent.becomings == becomings:  # Otherwise the change was a part of the game.
                _reload_again(agent, kind)

    def restore_alone(self, agent: Agent) -> None:
        """Restore a lone enemy. Those that it has summoned since are removed."""
        spawned = agent.crowd.spawned
        minions = [
            agent_of(minion)
            for node, memory in walk(agent.mind.machine, agent.mind.memory)
            for minion in node.summoned(memory)
            if minion.id >= self._spawned
        ]
        self.restore([agent, *minions], [])
        agent.crowd.spawned = spawned  # Others on its level may have taken ids since.

    def _give_back_kinds(self) -> list[tuple[Agent, Any, int]]:
        """Put back each one's old kind. Returns those that changed, with their kinds until now."""
        pairs = zip(self._agents, self._kinds, strict=True)
        changed = [(agent, kind, agent.kind) for agent, kind in pairs if agent.kind is not kind]
        for agent, kind, _ in changed:
            blueprint_of(kind).apply(agent)
            agent.navigator.take_settings(blueprint_of(kind).new_navigator(agent.crowd.level))
        return [(agent, now, agent.becomings) for agent, _, now in changed]

    def __deepcopy__(self, memo: dict[int, Any]) -> Snapshot:
        return self

    def __reduce__(self) -> Any:
        raise AggroError("A snapshot lasts only as long as the program. Use aggro.save_state.")

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self._agents)} enemies>"


def snapshot_of(root: object, taken: Any) -> Snapshot:
    """Check that what a game passed is a snapshot of this world or enemy."""
    if not isinstance(taken, Snapshot):
        raise AggroError(f"restore needs what snapshot() returned, not {show(taken)}.")
    if taken.root is not root:
        raise AggroError(
            f"This snapshot is of {taken.root!r}, and not of {root!r}. For a second one that "
            "is the same, use copy.deepcopy."
        )
    return taken


def check_is_alone(agent: Agent) -> Crowd:
    """Check that an enemy is between thinks and in no world. Returns its crowd."""
    check_is_at_rest(agent.actor, agent.mind.busy)
    if agent.crowd.world is not None:
        raise AggroError(
            f"{agent.actor!r} is in a World, and can't go back in time without it. Use "
            "world.snapshot() and world.restore()."
        )
    return agent.crowd


def _check_none_is_busy(agents: Sequence[Agent]) -> None:
    for agent in [agent for agent in agents if agent.mind.busy]:
        check_is_at_rest(agent.actor, True)


def _kinds_of(agents: list[Agent]) -> list[Any]:
    kinds = [agent.kind for agent in agents]
    return list(dict(zip(map(id, kinds), kinds, strict=True)).values())


def _missing(present: Sequence[Any], kept: list[Any]) -> list[Any]:
    if present == kept:
        return []
    known = set(kept)
    return [fighter for fighter in present if fighter not in known]


def _reload_again(agent: Agent, kind: Any) -> None:
    """An edit to an enemy file outlasts a restore, so that a fight can be tried again with it."""
    try:
        if agent.alive:
            swap_kind(agent.actor, kind)
    except AggroError as error:
        warn(f"{agent.actor!r} is back to its kind from before the reload. {error}")


def _discard(fighter: Fighter) -> None:
    """Remove one that was added after the snapshot, without exiting its behaviors."""
    fighter.removed, fighter.events = True, None
    if isinstance(fighter, Agent):
        fighter.mind.memory.running, fighter.membership = False, None
        fighter.in_crowd().is_placed = False
    fighter.shut_down()
