"""Snapshots: the state of each object, beside the object itself, to be put back in place."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from aggro import checks
from aggro.behaviors.barrage_nodes import Brood
from aggro.brain.enemy import Enemy
from aggro.brain.enemy_type import EnemyType
from aggro.brain.script import ScriptMemory
from aggro.combat.actor import Actor
from aggro.crowd.squad import Squad
from aggro.errors import AggroError, show, warn
from aggro.level.level import Level
from aggro.saving.actors import check_at_rest, give_back_kind
from aggro.saving.catalog import ATOMS, form_of
from aggro.saving.form import Form, Values
from aggro.saving.minds import memories_in
from aggro.saving.squads import others_in, settle
from aggro.world.swapping import swap_kind
from aggro.world.world import World

# An object's form, the object, its state, and the fields of that which hold something changeable.
_Entry = tuple[Form, Any, Values, list[str]]


class Snapshot:
    """A moment of one world or one enemy. It never changes, so it can be restored many times."""

    def __init__(self, root: World | Enemy) -> None:
        self._root, self._spawned = root, root._commons.spawned
        self._entries = _Capture(root).entries
        self._kinds = {each: each._kind for each in self._all(Enemy)}

    def _all(self, kind: type) -> list[Any]:
        return [entry[1] for entry in self._entries if isinstance(entry[1], kind)]

    def __deepcopy__(self, memo: dict[int, Any]) -> Snapshot:
        return self

    def __reduce__(self) -> Any:
        raise AggroError("A snapshot lasts only as long as the program. Use aggro.save_state.")

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self._kinds)} enemies>"


class _Capture:
    def __init__(self, root: World | Enemy) -> None:
        self._root = root
        # The level comes first, since the plans of the others are made again on its cells.
        self._owners: list[Any] = [root.level, root, root._commons]
        self._seen = {id(owner) for owner in self._owners}
        self.entries = [self._read(owner) for owner in self._owners]  # The list grows meanwhile.

    def _read(self, owner: Any) -> _Entry:
        form: Any = form_of(owner)
        values, changeable = form.read(owner, False), []
        for name in [name for name, value in values.items() if type(value) not in ATOMS]:
            value = values[name]
            if name not in form.theirs:
                values[name] = _copied(value, self._visit)
                if values[name] is not value:
                    changeable.append(name)
        return form, owner, values, changeable

    def _visit(self, value: Any) -> None:
        form = form_of(value)
        if form is None or form.frozen or id(value) in self._seen:
            return
        self._seen.add(id(value))
        root, other = self._root, value
        if isinstance(value, Actor):
            if isinstance(root, World) and other._commons is root._commons:
                self._owners.append(value)
        elif not isinstance(value, World | Level):
            self._owners.append(value)


def _copied(value: Any, visit: Callable[[Any], None]) -> Any:
    """A copy of every container in a value. The objects in them are visited, and not copied."""
    kind = type(value)
    if kind is list:
        return [each if type(each) in ATOMS else _copied(each, visit) for each in value]
    if isinstance(value, tuple):
        if ATOMS.issuperset(map(type, value)):
            return value
        return tuple.__new__(kind, [_copied(each, visit) for each in value])
    if isinstance(value, dict):
        copied = copy(value)
        for key, each in value.items():
            if type(each) not in ATOMS:
                copied[key] = _copied(each, visit)
        return copied
    if kind is array or kind is set:
        return copy(value)
    if kind is deque:
        return deque(_copied(list(value), visit), value.maxlen)
    visit(value)
    return value


def _ignore(value: Any) -> None:
    pass


def snapshot(root: World | Enemy, strict: bool) -> Snapshot:
    checks.flag("strict", strict)
    _check_root(root)
    try:
        taken = Snapshot(root)
    except RecursionError:
        raise AggroError("A behavior's memory holds a list or dict that holds itself.") from None
    report_scripts(taken._all(ScriptMemory), strict)
    return taken


def report_scripts(memories: Iterable[Any], strict: bool) -> None:
    generators = [memory.generator for memory in memories if memory.generator is not None]
    for name in sorted({getattr(each, "__name__", "script") for each in generators}):
        fault = f"The script {name!r} is running, and a generator can't be saved"
        mend = "To keep its place, write it as a Behavior with a memory, or as a Sequence."
        if strict:
            raise AggroError(f"{fault}. {mend}")
        warn(f"{fault}, so it will start again from its top. {mend}")


def _check_root(root: World | Enemy) -> None:
    check_at_rest(root)
    if isinstance(root, Enemy) and root._commons.world is not None:
        raise AggroError(
            f"{root!r} is in a World, and can't go back in time without it. Use world.snapshot() "
            "and world.restore()."
        )


def restore(root: World | Enemy, taken: Any) -> None:
    _check_root(root)
    if not isinstance(taken, Snapshot):
        raise AggroError(f"restore needs what snapshot() returned, not {show(taken)}.")
    if taken._root is not root:
        raise AggroError(
            f"This snapshot is of {taken._root!r}, and not of {root!r}. For a second one that "
            "is the same, use copy.deepcopy."
        )
    spawned, later = root._commons.spawned, _made_since(root, taken)
    enemies = [*taken._kinds, *[actor for actor in later if isinstance(actor, Enemy)]]
    for enemy in enemies:
        _stop_scripts(enemy)
    others = others_in(taken._all(Squad), enemies)
    for actor in later:
        _discard(actor)
    reloaded = {each: each._kind for each, kind in taken._kinds.items() if each._kind is not kind}
    for enemy in reloaded:
        give_back_kind(enemy, taken._kinds[enemy])
    _put_back(taken._entries)
    settle(others, taken._kinds)
    if isinstance(root, Enemy):
        root._commons.spawned = spawned  # Others on its level may have taken ids since.
    for enemy, kind in reloaded.items():
        _reload_again(enemy, kind)


def _reload_again(enemy: Enemy, kind: EnemyType) -> None:
    """An edit to an enemy file outlasts a restore, so that a fight can be tried again with it."""
    try:
        if enemy.alive:
            swap_kind(enemy, kind)
    except AggroError as error:
        warn(f"{enemy!r} is back to its kind from before the reload. {error}")


def _put_back(entries: list[_Entry]) -> None:
    for form, owner, kept, changeable in entries:
        values = kept.copy()
        for name in changeable:
            values[name] = _copied(values[name], _ignore)
        form.write(owner, values)
    for form, owner, _, _ in entries:
        form.mend(owner)


def _made_since(root: World | Enemy, taken: Snapshot) -> list[Any]:
    """Those that belong to the present, and not to the snapshot."""
    if isinstance(root, World):
        kept = {id(entry[1]) for entry in taken._entries if isinstance(entry[1], Actor)}
        return [actor for actor in (*root._enemies, *root._targets) if id(actor) not in kept]
    broods = [memory for memory in memories_in(root._mind) if isinstance(memory, Brood)]
    return [each for brood in broods for each in brood.minions if each._id >= taken._spawned]


def _stop_scripts(enemy: Enemy) -> None:
    """Close generators now, or their ``finally`` blocks would run later, on the restored state."""
    scripts = [memory for memory in memories_in(enemy._mind) if isinstance(memory, ScriptMemory)]
    for memory in reversed(scripts):
        generator, memory.generator = memory.generator, None
        if generator is not None:
            memory.restarts = True
            generator.close()


def _discard(actor: Actor) -> None:
    """Remove one that was never to have been. It runs no exits, since it entered nothing."""
    actor._removed, actor._events = True, None
    Actor._shut_down(actor)
    if isinstance(actor, Enemy):
        actor._mind.running = False
        if actor._wits is not None:
            actor._wits.squad = None
