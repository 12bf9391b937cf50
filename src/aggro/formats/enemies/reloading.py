"""Bringing what is alive in a game up to date with an edited enemy file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os.path import basename
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.brain.agent import Agent, agent_of
from aggro.crowd.roster import roster_of
from aggro.crowd.squad import Squad
from aggro.definitions.origins import origin_of, variant
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.enemy.swapping import swap_kind
from aggro.level.route import Route
from aggro.level.route_progress import RouteProgress
from aggro.world.waves import WaveRunner, Waves
from aggro.world.world import World

_KINDS_KEPT = 10_000


def living_in(things: Iterable[Any]) -> list[World | WaveRunner | Enemy]:
    found: list[World | WaveRunner | Enemy] = []
    for thing in things:
        is_many = isinstance(thing, Iterable) and not isinstance(thing, str | bytes)
        for each in thing if is_many else [thing]:
            if not isinstance(each, World | WaveRunner | Enemy):
                raise AggroError(
                    f"reload takes worlds, enemies and wave runners, not {show(each)}."
                )
            found.append(each)
    return found


def keep_unchanged(old: Mapping[str, Any], new: dict[str, Any]) -> None:
    """Put back each old definition that an edit left alone, so that its enemies aren't touched."""
    for name, each in new.items():
        was = old.get(name)
        if isinstance(each, Squad) and isinstance(was, Squad):
            retune(was, each)
            new[name] = was
        elif was == each:
            new[name] = was


def copy_settings(squad: Squad) -> Squad:
    model = Squad()
    retune(model, squad)
    return model


def retune(squad: Squad, model: Squad) -> None:
    roster_of(squad).retune(roster_of(model))


class Updater:
    """Swaps each definition that the file once had for the one that has replaced it."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._now: Mapping[str, Any] = {}
        self._past: dict[int, tuple[str, Any]] = {}  # By id, each with its name.
        # By id, each kind that has been met, with what takes its place.
        self._successors: dict[int, tuple[EnemyType, EnemyType]] = {}
        self._refused: set[tuple[int, int]] = set()
        self._faults: list[str] = []
        self._has_old_routes = False

    def note_edit(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        self._past.update({id(v): (k, v) for k, v in old.items() if new.get(k) is not v})
        self._now, self._successors, self._refused = new, {}, set()
        self._has_old_routes = any(isinstance(part, Route) for _, part in self._past.values())

    def update(self, things: list[World | WaveRunner | Enemy]) -> list[str]:
        """Returns why some had to stay as they were. Each reason is given once."""
        if len(self._successors) > _KINDS_KEPT:
            self._successors.clear()
        for thing in things:
            if isinstance(thing, World):
                self._update_world(thing)
            elif isinstance(thing, WaveRunner):
                self._update_waves(thing)
            else:
                self._update_enemy(thing)
        faults, self._faults = self._faults, []
        return faults

    def _update_world(self, world: World) -> None:
        kinds = {id(enemy.kind): enemy.kind for enemy in world.enemies}.values()
        if self._has_old_routes or any(self._successor(kind) is not kind for kind in kinds):
            for enemy in world.enemies:
                self._update_enemy(enemy)
        if (spawner := world._spawner) is not None:
            waves = self._newer(spawner.runner._waves)
            if waves is not None and all(kind is not None for _, kind in waves.kinds):
                self._update_waves(spawner.runner)
                spawner.kinds = dict(waves.kinds)
            spawner.kinds = {name: self._successor(kind) for name, kind in spawner.kinds.items()}

    def _update_waves(self, runner: WaveRunner) -> None:
        waves: Waves | None = self._newer(runner._waves)
        if waves is not None:
            runner._take_waves(waves)

    def _update_enemy(self, enemy: Enemy) -> None:
        me = agent_of(enemy)
        if not me.alive or me.mind.busy:  # One whose brain is running waits for the next call.
            return
        old, kind = enemy.kind, self._successor(enemy.kind)
        if kind is not old and (id(old), enemy.id) not in self._refused:
            try:
                swap_kind(enemy, kind)
            except AggroError as error:
                if enemy.kind is not old:
                    raise
                self._refuse(old, error)
                self._refused.add((id(old), enemy.id))
        if me.route is not None and (route := self._newer(me.route.route)):
            self._reroute(me, me.route, route)

    def _reroute(self, me: Agent, old: RouteProgress, route: Route) -> None:
        try:
            new = RouteProgress(route, me.crowd.level.markers, me.axes, me.body)
        except AggroError as error:
            name, _ = self._past.pop(id(old.route))
            self._faults.append(f"Enemies keep the old route {name!r}. {error}")
            return
        at = min(old.index, new.count() - 1)
        new.index, new._forward = at, old._forward
        new.x, new.y, new.z = new.numbers[3 * at : 3 * at + 3]
        me.route = new

    def _newer(self, part: Any) -> Any:
        now = self._now.get(self._past[id(part)][0]) if id(part) in self._past else None
        return now if type(now) is type(part) and now is not part else None

    def _successor(self, kind: EnemyType) -> EnemyType:
        if id(kind) not in self._successors:
            try:
                self._successors[id(kind)] = (kind, self._derive(kind))
            except AggroError as error:
                self._successors[id(kind)] = (kind, kind)
                self._refuse(kind, error)
        return self._successors[id(kind)][1]

    def _derive(self, kind: EnemyType) -> EnemyType:
        origin = origin_of(kind)
        if origin is None:  # A copy, such as a saved wave's, is known only by what it holds.
            if kind in self._now.values():
                return kind
            now = next((self._now.get(n) for n, was in self._past.values() if was == kind), None)
            return now if isinstance(now, EnemyType) else kind
        is_mine = origin.path == (basename(self._path) if origin.base is None else self._path)
        now = self._now.get(origin.name) if is_mine else None
        if not isinstance(now, EnemyType) or now is origin.base:
            return kind
        return variant(now, origin.changes)

    def _refuse(self, kind: EnemyType, error: AggroError) -> None:
        origin = origin_of(kind)
        name = repr(origin.name) if origin else "its kind"
        changes = f" with the overrides {show(origin.changes)}" if origin and origin.changes else ""
        fault = f"A living enemy keeps the old form of {name}{changes}. {error}"
        if fault not in self._faults:
            self._faults.append(fault)
