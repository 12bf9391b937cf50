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
from aggro.base.errors import AggroError, show
from aggro.base.events import Event
from aggro.tools.playtests.bots import Bot
from aggro.tools.playtests.results import Finding, Run
from aggro.tools.playtests.scene import Scene
from aggro.tools.playtests.tally import Tally
from aggro.tools.playtests.vary import Variation
from aggro.world.world import World

_MOST_OF_A_KIND = 5  # Findings from one watcher in one run. A crowd would all say the same.
_AFTERMATH_SECONDS = 2.0


class SetupError(AggroError):
    """A mistake in the playtest itself, which would spoil every run alike."""


@dataclass(frozen=True)
class Result:
    run: Run
    findings: list[Finding]
    recording: bytes | None = None
    kinds: frozenset[str] = frozenset()
    """The names that ``vary`` could have used."""


@dataclass(frozen=True)
class Trial:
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
        scene = tally = variation = None
        try:
            scene, variation = self.set_up()
            tally = Tally(scene)
            for events in self.play(scene, variation):
                tally.note(events)
            outcome = checks.optional(checks.one_of("won", "lost"))("outcome", tally.outcome)
            figures = {**tally.figures(), "checksum": scene.world.checksum()}
            findings = _fewer(scene.watch.findings)
        except SetupError:
            raise
        except (Exception, SystemExit) as error:
            if scene is None or tally is None:
                return self.failure(error)
            outcome, figures = "error", {}
            findings = [*_fewer(scene.watch.findings), _as_finding(error, scene.watch._time)]
        bot = self.bot_name if scene.player is not None else None
        run = Run(self.seed, bot, self.setting, outcome or "timeout", **figures)
        recording = self._record(findings[-1].time or 0.0) if findings and self.records else None
        return Result(run, findings, recording, frozenset(variation.names if variation else ()))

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
        if scene.watch._time:
            raise SetupError("This scene has been played. Make a new one on each call.")
        scene.watch._leave_out(self.ignore)
        variation = Variation(scene.world, self.setting)
        self._vary(variation)
        return scene, variation

    def play(self, scene: Scene, variation: Variation) -> Iterator[list[Event]]:
        """It goes on past the outcome, so that enemies are watched as they go back to work."""
        for events in scene._play(self.seconds, None if scene.player is None else self.bot):
            self._vary(variation)
            yield events

    def _vary(self, variation: Variation) -> None:
        try:
            variation.apply()
        except AggroError as error:
            raise SetupError(str(error)) from None

    def _record(self, until: float) -> bytes | None:
        """Play it again for the recorder, which would slow every run if it were always on."""
        from aggro.tools.recording.recorder import Recorder

        # A run that raised an error raises it again, and the recording ends there.
        with TemporaryDirectory() as folder:
            path = Path(folder, "run")
            with suppress(Exception, SystemExit):
                scene, variation = self.set_up()
                title = f"seed {self.seed}, bot {self.bot_name}"
                with Recorder(scene.world, path, title=title) as recorder:
                    recorder.capture()
                    for events in self.play(scene, variation):
                        recorder.capture(events)
                        if scene.watch._time >= until + _AFTERMATH_SECONDS:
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
