"""One run of a playtest. It happens in a worker, so all that goes in and out is pickled."""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aggro.base import checks
from aggro.base.errors import show
from aggro.base.events import Event
from aggro.tools.playtests.bots import Bot
from aggro.tools.playtests.metrics import Metrics
from aggro.tools.playtests.results import Finding, Run, SetupError, label_of
from aggro.tools.playtests.scene import Scene, play
from aggro.tools.playtests.variation import Variation
from aggro.tools.playtests.watch import leave_out, seconds_watched
from aggro.tools.recording.recorder import Recorder
from aggro.world.world import World

_MOST_OF_A_KIND = 5  # Findings from one watcher in one run. A crowd would all say the same.
_AFTERMATH_SECONDS = 2.0  # How long a recording goes on after the last finding.


@dataclass(frozen=True)
class Result:
    """What a trial sends back from its worker."""

    run: Run
    findings: list[Finding]
    recording: bytes | None = None
    kinds: frozenset[str] = frozenset()
    """The names that ``vary`` could have used."""
    start: float = 0.0
    """The world's time when the run began. A finding's time counts from there."""


@dataclass(frozen=True)
class Trial:
    """A job that plays the scene ``make(seed)`` when it is called."""

    make: Callable[[int], Any]
    seed: int
    seconds: float
    bot: Bot | None = None
    setting: Mapping[str, Any] = field(default_factory=dict)
    ignore: tuple[str, ...] = ()
    records: bool = False

    @property
    def bot_name(self) -> str | None:
        return None if self.bot is None else name_of_function(self.bot)

    def __call__(self) -> Result:
        scene = metrics = variation = None
        try:
            scene, variation = self.set_up()
            metrics, start = Metrics(scene), scene.world.time
            for events in self._play(scene, variation):
                metrics.note(events)
            outcome = checks.optional(checks.one_of("won", "lost"))("outcome", metrics.outcome)
            figures = {**metrics.figures(), "checksum": scene.world.checksum()}
            findings = _fewer(scene.watch.findings)
        except SetupError:
            raise
        except (Exception, SystemExit) as error:
            if scene is None or metrics is None:
                return self.failure(error)
            outcome, figures = "error", {}
            crash = _as_finding(error, seconds_watched(scene.watch))
            findings = [*_fewer(scene.watch.findings), crash]
        bot = self.bot_name if scene.player is not None else None
        run = Run(self.seed, bot, self.setting, outcome or "timeout", **figures)
        recording = self._record(findings[-1].time or 0.0) if findings and self.records else None
        kinds = frozenset(variation.names if variation else ())
        return Result(run, findings, recording, kinds, start)

    def failure(self, error: BaseException) -> Result:
        """The result of a run that couldn't begin, or that never came back."""
        return Result(Run(self.seed, self.bot_name, self.setting, "error"), [_as_finding(error)])

    def set_up(self) -> tuple[Scene, Variation]:
        made = self.make(self.seed)
        scene = Scene(made) if isinstance(made, World) else made
        if not isinstance(scene, Scene):
            raise SetupError(
                f"The scene's function returned {show(made)}. It must return a World, or a Scene "
                "from aggro.testing."
            )
        if seconds_watched(scene.watch):
            raise SetupError("This scene has been played. Make a new one on each call.")
        leave_out(scene.watch, self.ignore)
        variation = Variation(scene.world, self.setting)
        variation.apply()
        return scene, variation

    def _play(self, scene: Scene, variation: Variation) -> Iterator[list[Event]]:
        """It goes on past the outcome, so that enemies are watched as they go back to work."""
        for events in play(scene, self.seconds, None if scene.player is None else self.bot):
            variation.apply()
            yield events

    def _record(self, until: float) -> bytes | None:
        """Play it again for the recorder, which would slow every run if it were always on."""
        # A run that raised an error raises it again, and the recording ends there.
        with TemporaryDirectory() as folder:
            path = Path(folder, "run")
            with suppress(Exception, SystemExit):
                scene, variation = self.set_up()
                facts = [f"seed {self.seed}", self.bot_name, label_of(self.setting)]
                title = ", ".join(filter(None, facts))
                with Recorder(scene.world, path, title=title) as recorder:
                    recorder.capture()
                    for events in self._play(scene, variation):
                        recorder.capture(events)
                        if seconds_watched(scene.watch) >= until + _AFTERMATH_SECONDS:
                            break
            return path.read_bytes() if path.exists() else None


def name_of_function(function: Any) -> str:
    inner = getattr(function, "func", function)  # It may be a partial.
    return str(getattr(inner, "__name__", type(inner).__name__))


def _fewer(findings: list[Finding]) -> list[Finding]:
    counts: Counter[str] = Counter()
    kept = []
    for finding in findings:
        counts[finding.watcher] += 1
        if counts[finding.watcher] <= _MOST_OF_A_KIND:
            kept.append(finding)
    return kept


def _as_finding(error: BaseException, time: float | None = None) -> Finding:
    """Only a run's own traceback is kept: one from the executor would vary with the workers."""
    frames = error.__traceback__
    own = frames is not None and frames.tb_frame.f_code is Trial.__call__.__code__
    why = "".join(traceback.format_exception(error)).rstrip() if own else ""
    message = f"{type(error).__name__}: {error}"
    return Finding("error", message, None if time is None else round(time, 3), why=why)
