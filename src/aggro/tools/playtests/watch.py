"""``Watch``: it runs every watcher on every enemy, and collects what they find."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import floor
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.events import AttackStarted, Hit, Hurt, Shot
from aggro.brain.agent import Agent
from aggro.combat.fighter import fighter_of
from aggro.definitions.origins import origin_of
from aggro.enemy.enemy import Enemy
from aggro.tools.playtests import fight_watchers, watchers
from aggro.tools.playtests.results import Finding
from aggro.tools.playtests.watched import Watched, Watching
from aggro.world.world import World

_TICKS = 60  # A watcher's next look is scheduled to the nearest sixtieth of a second.
_LIST_EVERY_TICKS = 15  # How often it looks for enemies that have come or gone.

WATCHERS: dict[str, Callable[[Watched], Watching]] = {
    watcher.__name__: watcher
    for watcher in (
        watchers.stuck, watchers.shaking, watchers.flickering, watchers.in_wall,
        watchers.out_of_level, watchers.cannot_answer, fight_watchers.missing,
        fight_watchers.merged, fight_watchers.never_arrives, fight_watchers.in_hazard,
    )
}  # fmt: skip


def name_of(enemy: Enemy) -> str:
    """What its kind is called in reports: its name in a file, or its own tag, or its class."""
    if (origin := origin_of(enemy.kind)) is not None:
        return origin.name
    return enemy.tag if enemy.tag != "enemy" else type(enemy.kind).__name__.lower()


def as_ignored(name: str, value: Any) -> tuple[str, ...]:
    return tuple(
        checks.choice(f"Each of {name}", each, WATCHERS) for each in checks.names(name, value)
    )


class Watch:
    """Looks for faults in a ``World``, or in a list of enemies that the game moves itself.

    Call ``update`` after each frame. ``ignore`` names watchers to leave out. ``findings`` lists the
    faults so far.
    """

    def __init__(self, enemies: World | list[Enemy], *, ignore: str | Iterable[str] = ()) -> None:
        self._source = checks.instance_of(World, list, tuple)("enemies", enemies)
        self._ignored = set(as_ignored("ignore", ignore))
        self.findings: list[Finding] = []
        self._watched: dict[Enemy, Watched] = {}
        self._schedule: dict[int, list[tuple[Watching, Watched, str]]] = defaultdict(list)
        self._by_cell: dict[tuple[int, int], list[Agent]] = {}
        self._time = 0.0
        self._tick = self._list_at = 0

    def __repr__(self) -> str:
        return f"<Watch at {self._time:.2f} s, findings: {len(self.findings)}>"

    def update(self, dt: float, events: Iterable[Any] = ()) -> None:
        """Let a frame of ``dt`` seconds pass. The watchers of blows need the frame's events."""
        events = events if type(events) is list else checks.items("events", events)
        self._time += min(checks.not_negative("dt", dt), 1.0)
        first, self._tick = self._tick, round(self._time * _TICKS)
        if self._tick >= self._list_at:
            self._list_enemies()
        for event in events:
            self._note(event)
        # A look that the loop schedules for this same tick waits for the next frame, however short.
        due = [self._schedule.pop(tick, ()) for tick in range(first, self._tick + 1)]
        for looks in due:
            for look in looks:
                watching, watched, name = look
                watched.now = self._time
                watched.agent.catch_up()
                try:
                    self._schedule[self._tick + round(next(watching) * _TICKS)].append(look)
                except StopIteration as end:
                    if end.value is not None:
                        self._report(name, watched.enemy, end.value)

    def check(self) -> None:
        """Raise an ``AssertionError`` that tells of each fault, if there have been any."""
        __tracebackhide__ = True
        if self.findings:
            raise AssertionError("\n\n".join(f"{each}\n{each.why}" for each in self.findings))

    def _list_enemies(self) -> None:
        source = self._source
        self._list_at = self._tick + _LIST_EVERY_TICKS
        known, self._watched, self._by_cell = self._watched, {}, {}
        for enemy in source.enemies if isinstance(source, World) else source:
            watched = (isinstance(enemy, Enemy) and known.get(enemy)) or self._start_watching(enemy)
            self._watched[enemy] = watched

    def _start_watching(self, enemy: Any) -> Watched:
        watched = Watched(
            checks.instance_of(Enemy)("Each of enemies", enemy), self._near, self._living
        )
        for name, watcher in WATCHERS.items():
            if name not in self._ignored:
                self._schedule[self._tick].append((watcher(watched), watched, name))
        return watched

    def _living(self) -> list[Agent]:
        return [each.agent for each in self._watched.values() if each.agent.alive]

    def _near(self, me: Agent) -> list[Agent]:
        """Those who were in the four tiles that meet nearest to it, at the last listing."""
        if not self._by_cell:
            for each in self._watched.values():
                self._by_cell.setdefault(_tile_at(each.agent, 0.0, 0.0), []).append(each.agent)
        tiles = [_tile_at(me, dx, dy) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)]
        return [other for tile in tiles for other in self._by_cell.get(tile, ())]

    def _note(self, event: Any) -> None:
        kind = type(event)
        if kind is Hit:
            self._note_attack(event.attacker, is_spent=True)
            self._note_blow(event.victim, event.attacker)
        elif kind is Hurt and event.cause == "blow":
            self._note_blow(event.who, event.source)
        elif kind is AttackStarted:
            self._note_attack(event.who, is_spent=False)
        elif kind is Shot:
            self._note_attack(event.shooter, is_spent=True)

    def _note_attack(self, who: Any, is_spent: bool) -> None:
        if isinstance(who, Enemy) and (watched := self._watched.get(who)):
            watched.attacked_at = self._time
            watched.misses = 0 if is_spent else watched.misses + 1

    def _note_blow(self, victim: Any, source: Any) -> None:
        watched = self._watched.get(victim) if isinstance(victim, Enemy) else None
        if watched is None or watched.struck_at == self._time:  # A Hit and its Hurt are one blow.
            return
        watched.struck_at = self._time
        if "cannot_answer" not in self._ignored and source is not None and len(watched.blows) < 60:
            try:
                at = fighter_of(victim).locate(source, "source")
            except AggroError:
                return  # A bullet's shooter may be anything at all.
            watched.blows.append((at.x, at.y))

    def _report(self, watcher: str, enemy: Enemy, message: str) -> None:
        name, time = f"{name_of(enemy)} {enemy.id}", round(self._time, 3)
        answer = enemy.why()  # It knows only the class, and not a tag or a name from a file.
        why = str(answer if answer.who.lower() == name else replace(answer, who=name))
        self.findings.append(Finding(watcher, message, time, name, tuple(enemy.position), why))


def _tile_at(me: Agent, dx: float, dy: float) -> tuple[int, int]:
    side = me.body.space.tile
    return floor(me.body.x / side + dx), floor(me.body.y / side + dy)


def seconds_watched(watch: Watch) -> float:
    return watch._time


def leave_out(watch: Watch, names: Iterable[str]) -> None:
    """Ignore more watchers, on a watch that has not been updated yet."""
    watch._ignored.update(names)
