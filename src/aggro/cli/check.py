"""The ``check`` command."""

from __future__ import annotations

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from aggro.cli.map_flags import add_map_flags, map_options
from aggro.tools.extras import require

if TYPE_CHECKING:
    from aggro.tools.checker import Report

_VIEWS = {"top": "seen from above", "side": "seen from the side", None: "view unknown"}


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="show how a map is read, and find problems in it or in an enemy file",
        epilog="The exit status is 0 if all is well, 1 with problems and 2 for an unreadable file.",
    )
    add = parser.add_argument
    add(
        "file", metavar="FILE", help="a Tiled, LDtk or Moving AI map, a mesh, or a .toml enemy file"
    )
    add("--enemies", metavar="F.toml", help="the map's kinds (default: those that play uses)")
    add(
        "--behavior", action="append", default=[], metavar="NAME",
        help="a behavior or condition that the game supplies, to be taken on trust; repeatable",
    )  # fmt: skip
    add("--picture", metavar="F.png", help="draw the map as it was read, with the problems marked")
    add("--json", action="store_true", help="print the report as JSON, and nothing else")
    add_map_flags(parser)
    parser.set_defaults(run=_check)


def _check(arguments: argparse.Namespace) -> int:
    from aggro.tools.checker import check

    if not arguments.json:
        require("rich", "aggro check without --json")
    behaviors = dict.fromkeys(arguments.behavior, _on_trust)
    report = check(arguments.file, arguments.enemies, behaviors=behaviors, **map_options(arguments))
    if arguments.picture is not None:
        report.save_picture(arguments.picture)
        print(f"Saved a picture as {arguments.picture}.", file=sys.stderr)
    if arguments.json:
        print(json.dumps(report.as_dict(), indent=2))
    else:
        _print(arguments.file, report)
    return 1 if report.problems else 0


def _on_trust(me: Any, **settings: Any) -> Any:
    """A placeholder for the game's own code, which the command can't import. It is never called."""
    yield


def _print(title: str, report: Report) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(highlight=False)
    console.print(Text(title, style="bold"), soft_wrap=True)
    if report.columns is not None:
        size = f"{report.columns:,} by {report.rows:,} cells, {report.solid_cells:,} solid"
        console.print(Text(f"{size}, {_VIEWS[report.view]}"))
    if report.guesses:
        table = Table(box=box.ROUNDED)
        table.add_column("Guess", style="cyan")
        table.add_column("What", overflow="fold")
        table.add_column("Because", overflow="fold")
        for guess in report.guesses:
            role = Text(guess.role) if guess.sure else Text(f"{guess.role} (unsure)", "yellow")
            table.add_row(role, Text(guess.what), Text(guess.why))
        console.print(table)
    for number, problem in enumerate(report.problems, 1):
        console.print(Text.assemble((f"{number}. ", "bold red"), problem.message), soft_wrap=True)
    count = len(report.problems)
    verdict = f"{count or 'No'} problem{'' if count == 1 else 's'}."
    console.print(Text(verdict, style="bold red" if count else "bold green"))
