"""Planning the runs of a playtest, and gathering what comes back."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, FileError, show, suggest
from aggro.formats.files import as_path
from aggro.tools import inspector
from aggro.tools.extras import require
from aggro.tools.playtests.bots import BOTS, Bot, as_bot
from aggro.tools.playtests.coverage import Coverage, CoverageJob
from aggro.tools.playtests.results import Finding, Report, SetupError, label_of
from aggro.tools.playtests.trial import Result, Trial, name_of_function
from aggro.tools.playtests.watch import as_ignored
from aggro.tools.playtests.workers import Job, run_jobs
from aggro.tools.recording.container import read_recording

_MOST_RUNS, _MOST_JOBS = 1_000_000, 1024


def playtest(
    scene: Callable[[int], Any], *, runs: int = 100, seconds: float = 60, seed: int = 0,
    bots: Bot | str | Iterable[Bot | str] = tuple(BOTS),
    vary: Mapping[str, Iterable[Any]] | None = None, ignore: str | Iterable[str] = (),
    jobs: int | None = None, executor: Executor | None = None,
    out: str | os.PathLike[str] | None = None, progress: Callable[[int, int], Any] | None = None,
) -> Report:  # fmt: skip
    """Play ``scene(seed)`` for ``runs`` seeds in a row, and report what the watchers find.

    ``scene`` returns a new ``World``, or a ``Scene`` from ``aggro.testing``. The seeds take the
    ``bots`` in turn. ``vary`` maps a path such as ``"guard.sight.range"`` to the values to compare.
    The runs go to ``executor``, or to ``jobs`` processes: one for each core if not given, and with
    0 they happen in this one. ``out`` is a folder for report.html and the findings' replays.
    ``progress(done, total)`` is called as runs end. Ctrl-C returns those that have.
    """
    trials = plan(scene, runs, seconds, seed, bots, vary, ignore)
    return Playtest(trials, name_of_function(scene), _as_call, out).run(jobs, executor, progress)


def plan(
    scene: Any, runs: Any, seconds: Any, seed: Any, bots: Any, vary: Any, ignore: Any
) -> list[Trial]:
    """Check the arguments of ``playtest``, and make a trial for each seed and setting."""
    checks.function("scene", scene)
    runs, seconds = checks.count("runs", runs), checks.positive("seconds", seconds)
    seed, ignore = checks.whole("seed", seed), as_ignored("ignore", ignore)
    several = [bots] if isinstance(bots, str) or callable(bots) else checks.items("bots", bots)
    players: list[Bot | None] = [as_bot("A bot", bot) for bot in several] or [None]
    choices = _as_choices(vary)
    total = runs * prod(map(len, choices.values()))
    if total > _MOST_RUNS:
        raise AggroError(f"That is {total:,} runs, and the most is {_MOST_RUNS:,}. Ask for fewer.")
    settings = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    # A seed's settings are side by side, so that an interrupted playtest still compares them.
    return [
        Trial(scene, number, seconds, players[number % len(players)], setting, ignore)
        for number in range(seed, seed + runs)
        for setting in settings
    ]


def _as_choices(vary: Any) -> dict[str, tuple[Any, ...]]:
    choices = {}
    for path, given in checks.instance_of(Mapping)("vary", {} if vary is None else vary).items():
        if "." not in checks.text("Each key of vary", path).strip("."):
            raise AggroError(f"To vary {show(path)}, name a kind first, as in 'guard.speed'.")
        values = checks.items(f"The values of {path}", given)
        if not values or len(set(map(repr, values))) < len(values):
            raise AggroError(f"The values of {path} are {show(given)}. Give some that differ.")
        choices[path] = values
    return choices


def _as_call(trial: Trial) -> str:
    """The line of Python that repeats a trial."""
    words = [name_of_function(trial.make), f"seed={trial.seed}", "runs=1"]
    bot = repr(trial.bot_name) if trial.bot in BOTS.values() else trial.bot_name
    words += [f"seconds={trial.seconds:.15g}", f"bots=[{bot or ''}]"]
    if trial.setting:
        words.append(f"vary={ {path: [value] for path, value in trial.setting.items()} }")
    if trial.ignore:
        words.append(f"ignore={list(trial.ignore)}")
    return f"aggro.playtest({', '.join(words)}, jobs=0)"


class Playtest:
    """Runs the trials, and writes the report. ``command`` gives the words that repeat a trial."""

    def __init__(
        self, trials: list[Trial], title: str, command: Callable[[Trial], str], out: Any
    ) -> None:
        self.trials, self.title, self.command, self.out = trials, title, command, out
        self._settings = sum(trial.seed == trials[0].seed for trial in trials)  # For each seed.
        self._results: dict[int, Result] = {}  # By the trial's index, as is the coverage.
        self._coverage: dict[int, Coverage] = {}

    def run(self, jobs: Any, executor: Any, progress: Any) -> Report:
        checks.optional(checks.instance_of(Executor))("executor", executor)
        checks.optional(checks.function)("progress", progress)
        workers = _as_workers(jobs)
        if workers and executor is None:
            self._check_picklable()
        sight_maps: list[Job] = []
        if self.out is not None:
            self._make_folder()
            self.trials = [replace(trial, records=True) for trial in self.trials]
            sight_maps = [CoverageJob(trial) for trial in self.trials[: self._settings]]
        interrupted = False
        try:
            with closing(run_jobs([*sight_maps, *self.trials], workers, executor)) as ends:
                for number, result in ends:
                    if isinstance(result, SetupError):
                        raise result
                    if number >= len(sight_maps):
                        self._take(number - len(sight_maps), result)
                    elif isinstance(result, Coverage):  # If it failed, so will its seed's run.
                        self._coverage[number] = result
                    if progress is not None:
                        progress(len(self._results), len(self.trials))
        except KeyboardInterrupt:
            interrupted = True
        return self._report(interrupted)

    def _check_picklable(self) -> None:
        for trial in self.trials[:64]:
            try:
                pickle.dumps(trial)
            except Exception as error:
                raise AggroError(
                    f"The scene and the bots must be sent to other processes, but: {error}. Define "
                    "them at the top of a module, or pass jobs=0 to run them in this process."
                ) from None

    def _make_folder(self) -> None:
        require("matplotlib", "A playtest's page")
        self.out = as_path(self.out)
        try:
            self.out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"The report can't be put in {self.out}: {error.strerror}.") from None
        if not os.access(self.out, os.W_OK):
            raise FileError(f"The report can't be put in {self.out}, which is read-only.")

    def _take(self, number: int, result: Any) -> None:
        trial = self.trials[number]
        if not isinstance(result, Result):
            result = trial.failure(result)
        recording = page = None
        if result.recording is not None:
            variant = f"-{number % self._settings + 1}" if self._settings > 1 else ""
            recording = self._write(f"seed-{trial.seed}{variant}.aggro", result.recording)
            page = self._write_replay(Path(recording))
        facts: dict[str, Any] = {
            "seed": trial.seed, "bot": result.run.bot, "setting": trial.setting,
            "recording": recording, "command": self.command(trial),
        }  # fmt: skip
        findings = [
            replace(each, **facts, replay=page and page + _view_of(each, result.start))
            for each in result.findings
        ]
        self._results[number] = replace(result, findings=findings, recording=None)

    def _write_replay(self, recording: Path) -> str | None:
        """Write the inspector's page for a recording, and return the page's name."""
        try:
            frames = read_recording(recording)
        except FileError:
            return None  # The run crashed before its first frame.
        name = recording.with_suffix(".html").name
        self._write(name, inspector.page_of(frames, recording.name).encode())
        return name

    def _write(self, name: str, content: bytes) -> str:
        path: Path = self.out / name
        try:
            path.write_bytes(content)
        except OSError as error:
            raise FileError(f"{path} can't be written: {error.strerror}.") from None
        return str(path)

    def _report(self, interrupted: bool) -> Report:
        order = sorted(self._results, key=lambda number: (number % self._settings, number))
        results = [self._results[number] for number in order]
        if not interrupted:
            self._check_names({name for result in results for name in result.kinds})
        findings = tuple(finding for result in results for finding in result.findings)
        report = Report(tuple(result.run for result in results), findings, interrupted)
        if self.out is not None:
            from aggro.tools.playtests.page import page_of  # It needs matplotlib.

            coverage = {
                label_of(self.trials[number].setting): self._coverage[number]
                for number in sorted(self._coverage)
            }
            page = page_of(report, self.title, coverage)
            self._write("report.html", page.encode("utf-8", "replace"))
        return report

    def _check_names(self, names: set[str]) -> None:
        """A kind may first appear late in a run, so a wrong name shows only at the end."""
        for path in self.trials[0].setting:
            if names and (name := path.partition(".")[0]) not in names:
                raise AggroError(f"No enemy is called {name!r}, to vary. {suggest(name, names)}")


def _view_of(finding: Finding, start: float) -> str:
    """The end of a replay's address. An enemy's name ends with its id, which the page accepts."""
    view = f"#t={start + (finding.time or 0.0):.3f}"
    return view if finding.enemy is None else f"{view}&who={finding.enemy.rpartition(' ')[2]}"


def _as_workers(jobs: Any) -> int:
    if jobs is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(usable) or min(os.cpu_count() or 1, 61)  # Windows can wait on no more.
    if not 0 <= checks.whole("jobs", jobs) <= _MOST_JOBS:
        raise AggroError(f"jobs must be from 0 to {_MOST_JOBS}, not {show(jobs)}.")
    return int(jobs)
