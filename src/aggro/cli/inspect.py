"""The ``inspect`` command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Any

from aggro.base.errors import AggroError


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("inspect", help="turn a recording into a page to scrub through")
    parser.add_argument("file", metavar="F", help="a recording, from --record or aggro.Recorder")
    parser.add_argument("--out", metavar="F.html", help="the page (default: beside the recording)")
    parser.set_defaults(run=_inspect)


def _inspect(arguments: argparse.Namespace) -> None:
    from aggro.formats.files import writing
    from aggro.tools.inspector import page_of
    from aggro.tools.recording.container import read_recording

    if arguments.out is not None and not arguments.out.lower().endswith((".html", ".htm")):
        raise AggroError(f"--out is {arguments.out!r}. End its name with .html.")
    source = Path(arguments.file)
    recording = read_recording(source)
    out = source.with_suffix(".html") if arguments.out is None else Path(arguments.out)
    if out.exists() and out.samefile(source):
        raise AggroError(f"The page would replace the recording {source}. Give --out another name.")
    with writing("The page", out):
        # As bytes, because the page's policy holds a hash of its exact script.
        out.write_bytes(page_of(recording, source.name).encode())
    if not recording.complete:
        cut = f"{source} was cut short. The page shows it up to the cut, at {recording.end:.2f} s."
        print(f"aggro: warning: {cut}", file=sys.stderr)
    print(f"Saved a page of {recording.frames:,} frames. Open {out.resolve().as_uri()}")
