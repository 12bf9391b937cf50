"""The commands that run a scene: ``demo`` and ``play``."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, FileError
from aggro.cli.map_flags import add_map_flags, map_options
from aggro.demos.catalog import DEMOS
from aggro.demos.session import Session, Watcher
from aggro.demos.shared.scene import Scene
from aggro.tools.extras import require


def add_commands(commands: Any) -> None:
    demo = commands.add_parser(
        "demo",
        help="play a demo",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="demos:\n" + "\n".join(f"  {name:<12}{each.about}" for name, each in DEMOS.items()),
    )
    demo.add_argument("name", nargs="?", default="patrol", help="which one (default: patrol)")
    demo.add_argument("--wave", type=int, metavar="N", help="start the boss demo at this wave")
    demo.add_argument("--count", type=int, metavar="N", help="the horde's size (default: 2000)")
    _add_shared_flags(demo)
    demo.set_defaults(run=_demo)

    play = commands.add_parser("play", help="put enemies on a map of your own, and walk about it")
    play.add_argument("map", metavar="MAP", help="a Tiled, LDtk or Moving AI file, or a mesh")
    play.add_argument("--enemies", metavar="F.toml", help="your own kinds, reloaded on save")
    _add_shared_flags(play)
    add_map_flags(play)
    play.set_defaults(run=_play)


def _add_shared_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--bot", action="store_true", help="let a computer play")
    add("--headless", action="store_true", help="open no window and run flat out (implies --bot)")
    add("--seconds", type=float, metavar="S", help="stop after this much game time")
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same game")
    add("--overlay", action="store_true", help="start with the overlay shown")
    add("--screenshot", metavar="F.png", help="save the last frame")
    add("--record", metavar="F", help="save a recording, for aggro inspect")
    add("--gif", metavar="F.gif", help="save the last 20 seconds as an animation")
    add("--json", action="store_true", help="print the summary as JSON, and nothing else")


def _demo(arguments: argparse.Namespace) -> None:
    demo = DEMOS[checks.choice("The demo", arguments.name, DEMOS)]
    options = {}
    for name, excuse in (("wave", "has no waves"), ("count", "has a fixed cast")):
        if (value := getattr(arguments, name)) is not None:
            if name not in demo.options:
                raise AggroError(f"The {arguments.name} demo {excuse}. Leave out --{name}.")
            options[name] = checks.count(f"--{name}", value)
    _prepare(arguments, "aggro demo")
    scene = demo.load()
    _run(lambda seed: scene(seed=seed, **options), arguments, arguments.name)


def _play(arguments: argparse.Namespace) -> None:
    _prepare(arguments, "aggro play")
    from aggro.demos.maps import map_scene
    from aggro.formats.enemies import load_enemies
    from aggro.formats.maps import read_map

    found = read_map(arguments.map, **map_options(arguments))
    path = Path(arguments.map)
    # Loaded once, so that a restart in the middle of a broken edit keeps the old definitions.
    kinds = None if arguments.enemies is None else load_enemies(arguments.enemies)

    def make(seed: int) -> Scene:
        scene = map_scene(found, seed, enemies=kinds)
        scene.title = f"aggro: {path.name}"
        return scene

    _run(make, arguments, path.stem)


def _prepare(arguments: argparse.Namespace, command: str) -> None:
    """Refuse now whatever would otherwise fail only after the game has been played."""
    checks.optional(checks.not_negative)("--seconds", arguments.seconds)
    checks.whole("--seed", arguments.seed)
    if arguments.screenshot is not None:
        _check_picture("--screenshot", arguments.screenshot, ".png", ".jpg", ".jpeg", ".bmp")
    if arguments.gif is not None:
        _check_picture("--gif", arguments.gif, ".gif")
        require("PIL.Image", "--gif")
    pygame = require("pygame", command)
    if tuple(pygame.version.vernum) < (2, 5):
        name = "pygame-ce" if getattr(pygame, "IS_CE", False) else "pygame"
        raise AggroError(
            f"{command} needs {name} 2.5 or later, and this is {pygame.version.ver}. "
            f"Run: pip install --upgrade {name}"
        )
    if not arguments.json:
        require("rich", command)


def _check_picture(flag: str, name: str, *suffixes: str) -> None:
    path = Path(name)
    if path.suffix.lower() not in suffixes:
        raise AggroError(f"{flag} is {name!r}. End its name with {suffixes[0]}.")
    if not path.parent.is_dir():
        raise FileError(f"The picture can't be saved as {path}: there is no {path.parent}.")


@contextmanager
def _capturing(arguments: argparse.Namespace) -> Iterator[Sequence[Watcher]]:
    """Give the watchers for --record and --gif, which save even after an error or Ctrl-C."""
    from aggro.demos.captures import Gif, Recordings

    wanted = ((Recordings, arguments.record), (Gif, arguments.gif))
    captures = [capture(Path(name)) for capture, name in wanted if name is not None]
    try:
        yield captures
    finally:
        for capture in captures:
            for line in capture.finish():
                print(line, file=sys.stderr)


def _run(make: Callable[[int], Scene], arguments: argparse.Namespace, name: str) -> None:
    from aggro.demos import window  # It needs pygame, which `aggro --help` doesn't.

    def game(number: int) -> Scene:
        scene = make(arguments.seed + number)
        scene.overlay |= arguments.overlay
        return scene

    picture, seconds = arguments.screenshot, arguments.seconds
    no_display = not arguments.headless and not window.has_display()
    with _capturing(arguments) as watchers:
        if no_display or arguments.headless:
            session = Session(game(0), watchers)
            session.run(session.scene.headless_seconds if seconds is None else seconds)
        else:
            shown = window.Window(game, bot=arguments.bot, watchers=watchers)
            shown.run(seconds)
            session = shown.session
    if no_display:
        picture = picture or f"aggro-{name}.png"
        print("There is no display, so a bot played with no window.", file=sys.stderr)
    if picture:
        window.save_picture(session.scene, picture)
        print(f"Saved a picture as {picture}.", file=sys.stderr)
    if arguments.json:
        print(json.dumps(session.summary(), indent=2))
    else:
        from aggro.demos.summary import print_summary

        print_summary(session.scene.title, {**session.summary(), **session.scene.timings()})
