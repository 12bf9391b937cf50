"""What a playtest hands back. It is plain data, with no wall-clock figure in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from math import sqrt
from statistics import median
from typing import Any

from aggro.base.errors import AggroError

_Z = 1.959964  # 95% of a normal distribution is within this many deviations.


class SetupError(AggroError):
    """A mistake in the playtest itself, which would spoil every run alike."""


@dataclass(frozen=True)
class Finding:
    """What a watcher saw. ``watcher`` is "error" if the run raised one, or its worker died.

    ``why`` is what the enemy's ``why()`` said at that ``time``, or an error's traceback. The fields
    from ``seed`` on are filled in by a playtest.
    """

    watcher: str
    message: str
    """What happened, for a person to read."""
    time: float | None = None
    """Seconds into the game."""
    enemy: str | None = None
    """The name of the enemy that it is about."""
    position: tuple[float, ...] | None = None
    """Where that enemy was."""
    why: str = ""
    seed: int | None = None
    bot: str | None = None
    """The name of the bot that played."""
    setting: Mapping[str, Any] = field(default_factory=dict)
    """The value that each path in ``vary`` had."""
    recording: str | None = None
    """The file that holds a recording of the run, if one was made."""
    command: str | None = None
    """What to run to repeat it."""
    replay: str | None = None
    """The address, from the report's folder, of a page that opens at this enemy and time."""

    def __str__(self) -> str:
        if self.position is None:
            return f"{self.watcher}: {self.message}"
        where = ", ".join(f"{part:.6g}" for part in self.position)
        return f"{self.watcher}: at {self.time:.1f} s, {self.enemy} at ({where}) {self.message}."


@dataclass(frozen=True)
class Run:
    """One game. Its figures stop at its ``outcome``: "won", "lost", "timeout" or "error"."""

    seed: int
    """The seed that its scene was made with."""
    bot: str | None
    """The name of the bot that played."""
    setting: Mapping[str, Any]
    """The value that each path in ``vary`` had."""
    outcome: str
    seconds: float = 0.0
    """The game's time when the outcome came."""
    time_to_detection: float | None = None
    """Seconds from the start until an enemy first spotted the player."""
    time_to_kill: float | None = None
    """Seconds from the player's first wound until the game was lost."""
    damage: Mapping[str, float] = field(default_factory=dict)
    """What the player lost to each kind of enemy, and to each other cause."""
    states: Mapping[str, float] = field(default_factory=dict)
    """Enemy-seconds in each state, sampled five times a second."""
    deaths: tuple[tuple[str, float, float], ...] = ()
    """Who died, "player" or "enemy", and where on the level's plane."""
    checksum: str | None = None
    """The world's checksum when the run ended."""
    damage_by_attack: Mapping[str, float] = field(default_factory=dict)
    """The part of ``damage`` that named attacks did, under keys such as ``"spider: bite"``."""


@dataclass(frozen=True)
class Report:
    """The runs in the order of their settings and seeds, and all that was found in them."""

    runs: tuple[Run, ...]
    """Each game that was played."""
    findings: tuple[Finding, ...]
    """Each fault that was seen."""
    interrupted: bool = False
    """Whether Ctrl-C stopped it. It then has the runs that had finished."""

    def as_dict(self) -> dict[str, Any]:
        """What ``--json`` prints."""
        return asdict(self)


@dataclass(frozen=True)
class RunGroup:
    """The runs behind one row of the report: those of one bot, or of one setting."""

    label: str
    runs: list[Run]

    def count(self, outcome: str) -> int:
        return sum(run.outcome == outcome for run in self.runs)

    @property
    def games(self) -> list[Run]:
        """The runs that didn't crash, with those that timed out. Every figure is of these."""
        return [run for run in self.runs if run.outcome != "error"]

    def win_rate(self) -> tuple[float, float, float]:
        """The share of the games that were won, and the ends of its 95% Wilson interval."""
        games = len(self.games)
        if not games:
            return 0.0, 0.0, 1.0
        rate, spread = self.count("won") / games, _Z * _Z / games
        middle = (rate + spread / 2) / (1 + spread)
        half = sqrt(spread * rate * (1 - rate) + spread * spread / 4) / (1 + spread)
        return rate, min(max(middle - half, 0.0), rate), max(min(middle + half, 1.0), rate)

    def times(self, name: str) -> list[float]:
        return [time for run in self.games if (time := getattr(run, name)) is not None]

    def median(self, name: str) -> float | None:
        return median(times) if (times := self.times(name)) else None

    def damage(self) -> dict[str, float]:
        """The health that the player lost to each cause, in an average game."""
        return _shares((run.damage for run in self.games), len(self.games))

    def damage_by_attack(self) -> dict[str, float]:
        return _shares((run.damage_by_attack for run in self.games), len(self.games))

    def states(self) -> dict[str, float]:
        """The share of the enemies' time that went to each state."""
        total = sum(seconds for run in self.games for seconds in run.states.values())
        return _shares((run.states for run in self.games), total)


def _shares(amounts: Iterable[Mapping[str, float]], whole: float) -> dict[str, float]:
    total: Counter[str] = Counter()
    for each in amounts:
        total.update(each)
    return {name: amount / whole for name, amount in total.most_common() if amount}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def label_of(setting: Mapping[str, Any]) -> str:
    return ", ".join(f"{path}={value}" for path, value in setting.items())


def is_varied(report: Report) -> bool:
    return len({label_of(run.setting) for run in report.runs}) > 1


def heading_of(report: Report) -> str:
    """The heading over the groups' labels: the paths that were varied, or else the word Bot."""
    return ", ".join(report.runs[0].setting) if is_varied(report) else "Bot"


def groups_of(report: Report) -> list[RunGroup]:
    """A group for each setting. With only one setting, a group for each bot and one for all."""
    varied = is_varied(report)
    groups: dict[str, list[Run]] = {}
    for run in report.runs:
        label = ", ".join(map(str, run.setting.values())) if varied else run.bot or "none"
        groups.setdefault(label, []).append(run)
    if not varied and len(groups) > 1:
        groups = {**dict(sorted(groups.items())), "all": list(report.runs)}
    return [RunGroup(label, runs) for label, runs in groups.items()]


OUTCOMES = {"won": "Won", "lost": "Lost", "timeout": "Timed out", "error": "Crashed"}
COLUMNS = (
    "Runs",
    "Crashed",
    "Won",
    "95% interval",
    "Lost",
    "Timed out",
    "Detected in",
    "Killed in",
)
NOTE = (
    "Runs that crashed are in no other figure. A run times out if its seconds end with no winner. "
    "A time is the median of the runs in which it happened, and the time to kill begins at the "
    "player's first wound."
)


def row_of(group: RunGroup) -> list[str]:
    """The figures under ``COLUMNS``."""
    counts, games = [f"{len(group.runs):,}", f"{group.count('error'):,}"], len(group.games)
    if not games:
        return counts + ["-"] * (len(COLUMNS) - len(counts))
    rate, low, high = group.win_rate()
    return [
        *counts, f"{rate:.0%}", f"{low:.0%} to {high:.0%}",
        *(f"{group.count(outcome) / games:.0%}" for outcome in ("lost", "timeout")),
        *(_time(group, name) for name in ("time_to_detection", "time_to_kill")),
    ]  # fmt: skip


def _time(group: RunGroup, name: str) -> str:
    time, share = group.median(name), f"{len(group.times(name)):,} of {len(group.games):,}"
    return "never" if time is None else f"{time:.1f} s ({share})"


def verdict_of(report: Report) -> str:
    runs = counted(len(report.runs), "run")
    counts = Counter(finding.watcher for finding in report.findings).most_common()
    found = ", ".join(f"{name} ({count:,})" for name, count in counts)
    findings = counted(len(report.findings), "finding")
    verdict = f"{findings} in {runs}: {found}." if found else f"No findings in {runs}."
    return f"{verdict} It was interrupted." if report.interrupted else verdict
