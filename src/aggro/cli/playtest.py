"""The ``playtest`` command."""

from __future__ import annotations

import argparse
import json
import os
import re
import runpy
import shlex
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aggro.base import checks
from aggro.base.errors import AggroError, show, suggest
from aggro.cli.map_flags import add_map_flags, map_options
from aggro.demos.catalog import DEMOS
from aggro.tools.extras import require

if TYPE_CHECKING:
    from aggro.tools.playtests.trial import Trial

_FUNCTION = re.compile(r"(.+\.py|[\w.]{2,}):(\w+)")


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("playtest", help="let bots play many games, and find enemy faults")
    add = parser.add_argument
    add("scene", metavar="SCENE", help="a map, a demo's name, or FILE.py:FUNCTION")
    add("--enemies", metavar="F.toml", help="the kinds of enemy to put on the map")
    add("--runs", type=int, default=100, metavar="N", help="how many seeds (default: 100)")
    add("--seconds", type=float, default=60, metavar="S", help="of game time each (default: 60)")
    add("--seed", type=int, default=0, metavar="N", help="the first seed (default: 0)")
    add("--jobs", type=int, metavar="N", help="processes (default: one a core; 0 uses this one)")
    bots = "rush, sneak, fight, hide, kite, strafe, demo or FILE.py:FUNCTION"
    add("--bot", action="append", help=bots)
    add("--vary", action="append", metavar="KIND.SETTING=A,B", help="compare on the same seeds")
    add("--ignore", action="append", metavar="WATCHER", help="leave out a watcher")
    add("--out", default="aggro-playtest", metavar="DIR", help="for report.html and the replays")
    add("--json", action="store_true", help="print the runs and findings as JSON, and nothing else")
    add_map_flags(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from aggro.tools.playtests.runner import Playtest, plan

    require("rich", "aggro playtest")
    checks.count("--runs", arguments.runs)
    checks.positive("--seconds", arguments.seconds)
    scene, own_bots = _scene(arguments)
    bots = {name: _bot(name, own_bots) for name in arguments.bot or own_bots}
    vary = _variations(arguments.vary or [])
    ignore = arguments.ignore or ()
    trials = plan(
        scene, arguments.runs, arguments.seconds, arguments.seed, bots.values(), vary, ignore
    )
    title = Path(arguments.scene).name
    playtest = Playtest(trials, title, partial(_command, arguments, bots), arguments.out)
    with _progress_bar(len(trials)) as progress:
        report = playtest.run(arguments.jobs, None, progress)
    if arguments.json:
        print(json.dumps(report.as_dict(), indent=2, default=str))
    else:
        from aggro.tools.playtests.terminal import print_report

        print_report(title, report, Path(arguments.out, "report.html"))
    return 130 if report.interrupted else int(bool(report.findings))


def _scene(arguments: argparse.Namespace) -> tuple[Callable[[int], Any], dict[str, Any]]:
    """The scene's function, and the bots that can play it."""
    from aggro.tools.playtests.bots import BOTS

    name, options = arguments.scene, map_options(arguments)
    is_map = name not in DEMOS and not _FUNCTION.fullmatch(name)
    if not is_map and (arguments.enemies or any(each is not None for each in options.values())):
        raise AggroError(f"{name} is no map, so it can't take --enemies or a map's flags.")
    if _FUNCTION.fullmatch(name):
        return _Function(name), BOTS
    if is_map and not Path(name).suffix and not Path(name).exists():
        raise AggroError(f"There is no demo or file called {show(name)}. {suggest(name, DEMOS)}")
    require("pygame", "aggro playtest")
    from aggro.demos import playtesting

    scene = partial(playtesting.demo_scene, name)
    if is_map:
        scene = partial(playtesting.scene_on_map, name, options, arguments.enemies)
        scene(checks.whole("--seed", arguments.seed))  # A bad file is bad input, and no finding.
    return scene, {**BOTS, "demo": playtesting.demo}


def _bot(name: str, bots: dict[str, Any]) -> Any:
    if _FUNCTION.fullmatch(name):
        return _Function(name)
    return bots[checks.choice("--bot", name, bots)]


@dataclass(frozen=True)
class _Function:
    """A user's FILE.py:FUNCTION. Only its name is pickled, and each worker loads it for itself."""

    name: str

    def __post_init__(self) -> None:
        _load(self.name, os.getcwd())  # A bad name is refused now, before any run.

    @property
    def __name__(self) -> str:
        return self.name.rpartition(":")[2]

    def __call__(self, argument: Any) -> Any:
        return _load(self.name, os.getcwd())(argument)


@cache
def _load(name: str, folder: str) -> Any:
    source, _, function = name.rpartition(":")
    is_file = source.endswith(".py")
    sys.path.insert(0, str(Path(folder, source).parent) if is_file else folder)
    try:
        names = runpy.run_path(source) if is_file else vars(import_module(source))
    except Exception as error:
        raise AggroError(f"{source} can't be loaded. {type(error).__name__}: {error}") from None
    known = [each for each, value in names.items() if callable(value)]
    return names[checks.choice(f"The function in {source}", function, known)]


def _variations(flags: list[str]) -> dict[str, list[Any]]:
    """A setting that is given twice takes the values of both."""
    vary: dict[str, list[Any]] = {}
    for path, values in map(_variation, flags):
        earlier = vary.get(path, [])
        vary[path] = earlier + [value for value in values if value not in earlier]
    return vary


def _variation(words: str) -> tuple[str, list[Any]]:
    """The values are TOML, as in an enemy file, but plain words need no quotes."""
    path, _, values = words.partition("=")
    if not values.strip():
        raise AggroError(f"--vary is {show(words)}. Write it like guard.sight.range=150,200,250.")
    return path.strip(), _toml_list(values) or [
        (_toml_list(each) or [each.strip()])[0] for each in values.split(",")
    ]


def _toml_list(words: str) -> list[Any]:
    try:
        return list(tomllib.loads(f"values = [{words}]")["values"])
    except (ValueError, RecursionError):
        return []


def _as_toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {_as_toml(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_toml, value)) + "]"
    return (
        repr(value) if type(value) is float else json.dumps(value, default=str, ensure_ascii=False)
    )


def _command(arguments: argparse.Namespace, bots: dict[str, Any], trial: Trial) -> str:
    """The command line that repeats one trial."""
    flags: list[tuple[str, Any]] = [("enemies", arguments.enemies)]
    for name, value in map_options(arguments).items():
        flags += [(name, each) for each in (value if isinstance(value, list) else [value])]
    flags += [("seed", trial.seed), ("runs", 1), ("seconds", f"{trial.seconds:.15g}")]
    flags += [("bot", next(name for name, bot in bots.items() if bot is trial.bot))]
    flags += [("vary", f"{path}={_as_toml(value)}") for path, value in trial.setting.items()]
    flags += [("ignore", name) for name in trial.ignore]
    flags += [("out", Path(arguments.out, f"repeat-{trial.seed}"))]  # The report stays as it is.
    words = ["aggro", "playtest", arguments.scene]
    for name, value in flags:
        if value is not None:
            flag = "--" + name.replace("_", "-")
            words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
    return " ".join(map(_quoted_for_windows if os.name == "nt" else shlex.quote, words))


def _quoted_for_windows(word: str) -> str:
    """Its shell knows only double quotes, and a backslash is special only before one."""
    if re.fullmatch(r"[\w.:=/\\-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '\\"') + '"'


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    # It refreshes only when told to: a thread would make it unsafe to fork the workers.
    with Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True,
        auto_refresh=False, disable=not console.is_terminal, redirect_stdout=False,
    ) as bar:  # fmt: skip
        task = bar.add_task("Playing", total=total)
        yield lambda done, _: bar.update(task, completed=done, refresh=True)
