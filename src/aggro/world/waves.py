"""Waves of enemies: what comes, where and when."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import floor
from typing import Any

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show, suggest
from aggro.base.events import Event, SpawnDue, WaveCleared, WaveStarted
from aggro.base.frame_time import FrameTime
from aggro.base.place import is_one_place, place_of
from aggro.base.random import Random
from aggro.base.status import INSTANT
from aggro.base.vector import Vec
from aggro.combat.settings import list_of, rectangle
from aggro.definitions.declaration import definition
from aggro.enemy.enemy_type import EnemyType
from aggro.level.markers import as_vec
from aggro.state.declaration import COPYING, construct, declare, slot
from aggro.state.facts import Inline, given, items
from aggro.world.spawn_sites import SpawnSites

_MOST_IN_A_GROUP = 100_000
_LONGEST_STEP = 0.25
_RETRY_SECONDS = 0.25  # A group waits this long when the players leave it no place to come.


@definition(
    hints={
        "at": Sequence[float | Sequence[float]] | None,
        "area": tuple[float, float, float, float] | None,
    }
)
@dataclass(frozen=True)
class Spawn:
    """``count`` enemies of one kind: the first ``after`` so many seconds, then one ``every``.

    They come ``at`` a point, or at each of a list of points in turn, or anywhere in an ``area``.
    """

    kind: str
    """One of the names in the waves' ``kinds``."""
    count: int = 1
    _: KW_ONLY
    at: Any = None
    area: Any = None
    every: float = 0.0
    after: float = 0.0
    away: float | None = None
    """The least distance from a player, center to center, in the level's units.

    If not given, it is twice that at which they would touch. They never come on top of one.
    """

    def __post_init__(self) -> None:
        checks.fields(
            self,
            kind=checks.text,
            count=checks.count,
            at=checks.optional(_points),
            area=checks.optional(rectangle),
            every=checks.not_negative,
            after=checks.not_negative,
            away=checks.optional(checks.not_negative),
        )
        if (self.at is None) == (self.area is None):
            raise AggroError(f"The Spawn of {self.kind!r} needs either at= or area=, but not both.")
        if self.count > _MOST_IN_A_GROUP:
            raise AggroError(
                f"The Spawn of {self.kind!r} has a count of {self.count:,}. "
                f"Use {_MOST_IN_A_GROUP:,} or fewer."
            )


def _kinds_as_given(waves: Waves) -> Any:
    kinds = dict(waves.kinds)
    return kinds if any(kinds.values()) else list(kinds)


@definition(
    role="waves",
    hints={
        "waves": Sequence[Spawn | Sequence[Spawn]],
        "kinds": Mapping[str, EnemyType | None] | Sequence[str],
    },
    given={"kinds": _kinds_as_given},
)
@dataclass(frozen=True)
class Waves:
    """A list of waves, each a ``Spawn`` or a list of them. One must die before the next begins."""

    waves: Sequence[Any]
    """The waves, in order."""
    _: KW_ONLY
    kinds: Any
    """The kinds' names. For a ``World``, a dict from each name to its ``EnemyType``."""
    rest: float = 2.0
    """Seconds from clearing a wave to the start of the next."""
    max_alive: int | None = None
    """The most that may be alive at once. The rest wait for a place."""
    boss: Spawn | Sequence[Spawn] | None = None
    """A wave to mark as the boss's."""
    boss_wave: int | None = None
    """The number of the wave that is the boss's, by default the one after the list."""
    growth: float | None = None
    """Makes it endless. Each time round, counts grow by this share of those written."""

    def __post_init__(self) -> None:
        checks.fields(
            self,
            waves=list_of(_wave),
            kinds=_kinds,
            rest=checks.not_negative,
            max_alive=checks.optional(checks.count),
            boss=checks.optional(_wave),
            boss_wave=checks.optional(checks.count),
            growth=checks.optional(checks.not_negative),
        )
        if self.boss_wave is not None and self.boss is None:
            raise AggroError("Waves has a boss_wave but no boss. Give boss=Spawn(...).")
        if (self.boss_wave or 0) > len(self.waves) + 1:
            raise AggroError(
                f"Waves' boss_wave is {self.boss_wave}, but only {len(self.waves)} waves come "
                f"before it. Use {len(self.waves) + 1} or less, or add waves."
            )
        known = [name for name, _ in self.kinds]
        for number in range(1, _length(self) + 1):
            for group in _groups(self, number):
                if group.kind not in known:
                    raise AggroError(
                        f"Wave {number} has the unknown kind {group.kind!r}. "
                        f"{suggest(group.kind, known)}"
                    )

    def start(self, *, wave: int = 1, seed: int = 0) -> WaveRunner:
        """Run these waves for a game that makes its own enemies and reports their deaths."""
        return WaveRunner(self, wave, seed)


def _length(waves: Waves) -> int:
    """How many waves there are in one round, with the boss's."""
    return len(waves.waves) + (waves.boss is not None)


def _is_boss(waves: Waves, number: int) -> bool:
    turn = (number - 1) % _length(waves) + 1
    return waves.boss is not None and turn == (waves.boss_wave or _length(waves))


def _groups(waves: Waves, number: int) -> Any:
    if _is_boss(waves, number):
        return waves.boss
    index = (number - 1) % _length(waves)
    return waves.waves[index - (index >= (waves.boss_wave or _length(waves)))]


def _count(waves: Waves, number: int, group: Spawn) -> int:
    """A group's count, grown for each time that endless waves have gone round."""
    rounds = 0 if _is_boss(waves, number) else (number - 1) // _length(waves)
    grown = group.count * (1 + (waves.growth or 0.0) * rounds)
    return min(floor(grown + 0.5), _MOST_IN_A_GROUP)


class WaveRunner:
    """Waves under way. ``step`` says what to spawn, and ``report_death`` is told who is gone."""

    __slots__ = (
        "_clock", "_due", "_frames", "_freed_at", "_living", "_made", "_random", "_starts_at",
        "_tickets", "_waves", "done", "number",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(self, waves: Waves, wave: int, seed: int) -> None:
        checks.instance_of(Waves)("waves", waves)
        if checks.count("wave", wave) > _length(waves) and waves.growth is None:
            raise AggroError(f"There is no wave {wave}. Choose from 1 to {_length(waves)}.")
        self._waves, self._frames = waves, FrameTime()
        self.number = int(wave)
        """The wave that is on, or that comes next."""
        self.done = False
        """Whether the last wave has been cleared."""
        self._random = Random(seed)
        self._clock = self._freed_at = 0.0
        self._starts_at: float | None = 0.0  # None while a wave is on.
        self._made: list[int] = []  # For each group of the wave, how many have come...
        self._due: list[float] = []  # ...and when the next does.
        self._living: dict[int, None] = {}
        self._tickets = 0

    @property
    def alive(self) -> int:
        """How many of this wave have come and not yet died."""
        return len(self._living)

    @property
    def remaining(self) -> int:
        """How many of this wave are alive or still to come."""
        return self.alive + sum(self._left(index) for index in range(len(self._made)))

    def step(self, dt: float, target: Any = None) -> list[Event]:
        """Let ``dt`` seconds pass, at most 0.25. Returns wave events and each ``SpawnDue``.

        ``target`` is the player, or a list of them, for enemies to keep ``away`` from.
        """
        given = [] if target is None else [target] if is_one_place(target) else target
        players = [place_of(each, Axes("down"), "target") for each in given]
        return self._advance(self._frames.read(dt, _LONGEST_STEP), SpawnSites(players))

    def _advance(self, dt: float, sites: SpawnSites) -> list[Event]:
        self._clock += dt
        events: list[Event] = []
        if self._made and not self.remaining:
            self._clear(events)
        if self._starts_at is not None and self._starts_at <= self._clock + INSTANT:
            self._begin(self._starts_at, events)
        while (index := self._next_group()) is not None:
            group = _groups(self._waves, self.number)[index]
            if (position := sites.pick(group, self._made[index], self._random)) is None:
                self._due[index] = self._clock + _RETRY_SECONDS
            else:
                events.append(self._spawn(index, group, position))
        return events

    def report_death(self, ticket: int) -> None:
        """One enemy died or left. Reporting the same one again changes nothing."""
        if not 1 <= checks.whole("ticket", ticket) <= self._tickets:
            raise AggroError(f"No enemy has the ticket {show(ticket)}. Pass its SpawnDue's ticket.")
        if ticket not in self._living:
            return
        if self.alive == self._waves.max_alive:
            # Those who were kept waiting keep their spacing, and don't all rush in.
            self._due = [max(due, self._clock) for due in self._due]
        del self._living[ticket]
        self._freed_at = self._clock

    def _take_waves(self, waves: Waves) -> None:
        """Go on with edited waves. The groups of one that is on keep their progress, by order."""
        self._waves = waves
        if waves.growth is None:
            self.number = min(self.number, _length(waves))
        if self._made:
            groups = _groups(waves, self.number)
            made = self._made + [0] * len(groups)
            self._made = [min(made[n], _count(waves, self.number, g)) for n, g in enumerate(groups)]
            due = (self._due + [self._clock] * len(groups))[: len(groups)]
            # A group that had ended, and has now grown, starts from the present.
            was_held = self.alive == waves.max_alive
            self._due = [
                max(time, self._clock) if self._left(n) and not was_held else time
                for n, time in enumerate(due)
            ]

    def _left(self, index: int) -> int:
        group = _groups(self._waves, self.number)[index]
        return _count(self._waves, self.number, group) - self._made[index]

    def _begin(self, time: float, events: list[Event]) -> None:
        groups = _groups(self._waves, self.number)
        self._starts_at = None
        self._made = [0] * len(groups)
        self._due = [time + group.after for group in groups]
        events.append(WaveStarted(self.number, _is_boss(self._waves, self.number)))

    def _clear(self, events: list[Event]) -> None:
        waves = self._waves
        self.done = waves.growth is None and self.number == _length(waves)
        self._made, self._due = [], []
        events.append(WaveCleared(self.number, self.done))
        if not self.done:
            self.number += 1
            self._starts_at = self._freed_at + waves.rest

    def _next_group(self) -> int | None:
        """The group that has waited longest, if one is due and there is room."""
        if self.alive == self._waves.max_alive:
            return None
        now = self._clock + INSTANT
        ready = [(due, n) for n, due in enumerate(self._due) if due <= now and self._left(n)]
        return min(ready)[1] if ready else None

    def _spawn(self, index: int, group: Spawn, position: Vec) -> SpawnDue:
        self._made[index] += 1
        self._due[index] += group.every
        self._tickets += 1
        self._living[self._tickets] = None
        return SpawnDue(group.kind, position, self._tickets)

    def __repr__(self) -> str:
        return f"<WaveRunner on wave {self.number}, {self.remaining} remaining>"


def _points(name: str, value: Any) -> Any:
    return list_of(as_vec)(name, [value] if is_one_place(value) else value)


def _wave(name: str, value: Any) -> Any:
    groups = value if isinstance(value, list | tuple) else [value]
    return list_of(checks.instance_of(Spawn))(name[0].lower() + name[1:], groups)


def _kinds(name: str, value: Any) -> tuple[tuple[str, Any], ...]:
    """As pairs of a name and its type, which keeps the definition frozen."""
    entries = value.items() if isinstance(value, Mapping) else checks.items(name, value)
    pairs = [
        each if isinstance(each, tuple) and len(each) == 2 else (each, None) for each in entries
    ]
    return tuple((checks.text(f"Each of {name}", key), kind) for key, kind in pairs)


declare(
    WaveRunner,
    {
        "waves": given("_waves"),
        "number": "number",
        "done": "done",
        "random": Inline("_random"),
        "clock": "_clock",
        "starts_at": "_starts_at",
        "last_death_at": "_freed_at",
        "spawned": items("_made"),
        "due": items("_due"),
        "living": slot("_living", list, dict.fromkeys),
        "tickets": "_tickets",
    },
    name="WaveRunner",
    make=lambda cls, waves: construct(cls, WaveRunner, waves, 1, 0),
    given=("waves",),
    loaded=lambda runner, _: runner._take_waves(runner._waves),
    not_state=("_frames",),
    not_summed=("_waves",),
)
