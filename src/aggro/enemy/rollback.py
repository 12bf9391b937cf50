"""``Snapshot``: a moment of a world or a lone enemy, to be put back in the same objects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show, warn
from aggro.brain import memories
from aggro.combat.actor import Actor
from aggro.crowd.crowd import Crowd
from aggro.crowd.squad import Squad, others_in, settle
from aggro.enemy.enemy import Enemy, check_is_at_rest
from aggro.enemy.swapping import swap_kind
from aggro.level.level import Level
from aggro.state.snapshot import Capture


class Snapshot:
    """It never changes, so it can be restored many times."""

    def __init__(
        self, root: Any, enemies: Sequence[Enemy], targets: Sequence[Actor], strict: bool
    ) -> None:
        checks.flag("strict", strict)
        _check_none_is_busy(enemies)
        crowd = root._crowd
        self._root, self._spawned = root, crowd.spawned
        self._enemies, self._targets = list(enemies), list(targets)
        self._kinds = [enemy._kind for enemy in enemies]
        # The level comes first, since the plans of the others are made again on its cells.
        roots = [crowd.level, crowd, *([] if crowd.world is None else [root])]
        apart = (Actor, Crowd, Level, type(root))
        self._state = Capture([*roots, *enemies, *targets], apart, strict)

    def restore(self, enemies: Sequence[Enemy], targets: Sequence[Actor]) -> None:
        """``enemies`` and ``targets`` are those of the present."""
        _check_none_is_busy(enemies)
        later = _missing(enemies, self._enemies)
        everyone = [*self._enemies, *later]
        for enemy in [enemy for enemy in everyone if enemy._kind._has_scripts]:
            memories.drop_scripts(enemy._machine, enemy._mind)
        others = others_in(
            [each for each in self._state.things if isinstance(each, Squad)], everyone
        )
        for actor in (*later, *_missing(targets, self._targets)):
            _discard(actor)
        reloaded = self._give_back_kinds()
        self._state.put_back()
        if others:
            settle(others, self._enemies)
        for enemy, kind in reloaded:
            _reload_again(enemy, kind)

    def restore_alone(self) -> None:
        """Restore a lone enemy. Those that it has summoned since are removed."""
        enemy = self._root
        spawned = enemy._crowd.spawned
        minions = [
            minion
            for node, memory in memories.walk(enemy._machine, enemy._mind)
            for minion in node.summoned(memory)
            if minion.id >= self._spawned
        ]
        self.restore([enemy, *minions], [])
        enemy._crowd.spawned = spawned  # Others on its level may have taken ids since.

    def _give_back_kinds(self) -> list[tuple[Enemy, Any]]:
        """Point each at the kind that it had then. Returns those that have another now, with it."""
        pairs = zip(self._enemies, self._kinds, strict=True)
        changed = [(enemy, kind, enemy._kind) for enemy, kind in pairs if enemy._kind is not kind]
        for enemy, kind, _ in changed:
            enemy._kind, enemy._machine, enemy._eyes.sight = kind, kind._machine, kind._sight
            enemy._body.take_kind(kind)
        return [(enemy, now) for enemy, _, now in changed]

    def __deepcopy__(self, memo: dict[int, Any]) -> Snapshot:
        return self

    def __reduce__(self) -> Any:
        raise AggroError("A snapshot lasts only as long as the program. Use aggro.save_state.")

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self._enemies)} enemies>"


def snapshot_of(root: object, taken: Any) -> Snapshot:
    """Check that what a game passed is a snapshot of this world or enemy."""
    if not isinstance(taken, Snapshot):
        raise AggroError(f"restore needs what snapshot() returned, not {show(taken)}.")
    if taken._root is not root:
        raise AggroError(
            f"This snapshot is of {taken._root!r}, and not of {root!r}. For a second one that "
            "is the same, use copy.deepcopy."
        )
    return taken


def _check_none_is_busy(enemies: Sequence[Enemy]) -> None:
    for enemy in [enemy for enemy in enemies if enemy._busy]:
        check_is_at_rest(enemy, True)


def _missing(present: Sequence[Any], kept: list[Any]) -> list[Any]:
    if present == kept:
        return []
    known = set(kept)
    return [actor for actor in present if actor not in known]


def _reload_again(enemy: Enemy, kind: Any) -> None:
    """An edit to an enemy file outlasts a restore, so that a fight can be tried again with it."""
    try:
        if enemy.alive:
            swap_kind(enemy, kind)
    except AggroError as error:
        warn(f"{enemy!r} is back to its kind from before the reload. {error}")


def _discard(actor: Actor) -> None:
    """Remove one that was never to have been. It runs no exits, since it entered nothing."""
    actor._removed, actor._events = True, None
    Actor._shut_down(actor)
    if isinstance(actor, Enemy):
        actor._mind.running = False
        if actor._wits is not None:
            actor._wits.squad = None
