"""The inspector: one page that holds a recording and all that it takes to show it."""

from __future__ import annotations

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from aggro.tools.recording.container import CheckedRecording

_SCRIPTS = (
    "common", "recording", "story", "terrain", "floors", "camera", "map", "timeline", "events",
    "diagram", "explain", "reasons", "chosen", "address", "keys", "app",
)  # fmt: skip


def page_of(recording: CheckedRecording, name: str) -> str:
    """The page's HTML. ``name`` is its title if the recording has none."""
    style = _source("page.css")
    script = "\n".join(['"use strict";', *(_source(f"{each}.js") for each in _SCRIPTS)])
    # The browser then runs only this script, and fetches nothing, whatever the recording holds.
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    data = {"name": name, "chunks": [b64encode(body).decode() for body in recording.bodies]}
    return Template(_source("page.html")).substitute(
        policy=policy,
        style=style,
        script=script,
        recording=json.dumps(data, indent=0).replace("<", "\\u003c"),
    )


def _source(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
