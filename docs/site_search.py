"""MkDocs hooks that rank the search's results, and let it work on a site that is on disk."""

import json
from pathlib import Path
from typing import Any

# The reference has a heading for each attribute, and those would crowd out the manual's answer.
WEIGHTS = {
    "api/": 0.3, "CHANGELOG": 0.1, "architecture": 0.3, "developing": 0.3, "index": 0.3,
    "performance": 0.3, "save-format": 0.3, "unity": 0.5,
}  # fmt: skip
# What a newcomer calls each page's subject.
KEYWORDS = {
    "brains.md": ["state machine", "behavior tree"],
    "crowds.md": ["horde", "swarm", "flocking"],
    "guards.md": ["patrol", "chase", "vision cone", "field of view"],
    "paths.md": ["pathfinding", "navigation"],
    "platformers.md": ["jumping", "side-scroller"],
    "recording.md": ["replay"],
    "saving.md": ["save game"],
}
WORKER_FROM_TEXT = """\
// A page on disk can't start a worker from a file, so the search's worker starts from a copy.
if (location.protocol === "file:") {
  const copy = URL.createObjectURL(new Blob([%s], { type: "text/javascript" }));
  window.Worker = class extends Worker {
    constructor() {
      super(copy);
    }
  };
}
"""


def on_page_markdown(markdown: str, page: Any, **_: Any) -> None:
    path = page.file.src_uri
    weight = next((each for start, each in WEIGHTS.items() if path.startswith(start)), 1)
    page.meta["search"] = {"boost": weight, "exclude": path.startswith("source/")}
    page.meta["tags"] = KEYWORDS.get(path)


def on_post_page(html: str, **_: Any) -> str:
    """The theme gives the search no name for a screen reader to say."""
    return html.replace('<div class="md-search" ', '<div class="md-search" aria-label="Search" ')


def on_post_build(config: Any) -> None:
    site = Path(config.site_dir)
    (worker,) = site.glob("assets/javascripts/workers/search.*.min.js")
    (script,) = config.extra["polyfills"]
    source = json.dumps(worker.read_text("utf-8"))
    (site / script).write_text(WORKER_FROM_TEXT % source, "utf-8")
