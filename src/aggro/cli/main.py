"""The ``aggro`` command: its arguments, and how it fails.

Each subcommand's module imports what it needs only when it runs, so that ``--help`` is quick.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import aggro
from aggro.base.errors import AggroError, AggroWarning
from aggro.cli import check, inspect, play, playtest, schema


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. Returns its exit status: 0, 1 if it found faults, or 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A map's names may have letters that the console lacks. stderr escapes them already.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "demo")
    arguments = _parser().parse_args(words)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # It would land in --json's output.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", AggroWarning)
            warnings.showwarning = _show_warning
            return int(arguments.run(arguments) or 0)
    except AggroError as error:
        print(f"aggro: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="aggro", description="Enemy AI for Python games. With no command, it runs a demo."
    )
    build = "compiled" if aggro.compiled else "plain Python"
    parser.add_argument(
        "--version", action="version", version=f"aggro {aggro.__version__} ({build})"
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (play, check, inspect, playtest, schema):
        module.add_commands(commands)
    return parser


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"aggro: warning: {message}", file=sys.stderr)
