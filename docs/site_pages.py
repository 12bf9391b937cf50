"""MkDocs hooks for the pages that aren't in docs/: the README, the reference and linked source."""

import re
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from mkdocs.structure.files import File, Files

import aggro

ROOT = Path(__file__).parents[1]
# A name of ``aggro`` goes on the first page that lists the start of its module's name.
TOPICS = {
    "Enemies": ("kinds", "enemy", "base.intent"),
    "Brains": ("brain", "base.status", "behaviors.composites", "behaviors.decorators"),
    "Behaviors": ("behaviors",),
    "Senses and squads": ("perception", "crowd", "world.noise"),
    "Movement": ("bodies", "level.route", "world.platformer_body", "base.vector"),
    "Combat": ("combat",),
    "Levels": ("level", "space"),
    "Worlds and events": ("world", "base.events"),
    "Files and tools": ("formats", "tools"),
    "Errors and the build": ("",),
}
SUBMODULES = [
    "aggro.brain.why",
    "aggro.classics",
    "aggro.formats.enemies",
    "aggro.formats.maps",
    "aggro.testing",
    "aggro.tools.canvas",
    "aggro.tools.checker",
]
LINK_OUT_OF_DOCS = re.compile(r"\]\(\.\./([^)#]+?)/?\)")
TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)


def topic_of(name: str) -> str:
    module = getattr(getattr(aggro, name), "__module__", "").removeprefix("aggro.")
    return next(topic for topic, starts in TOPICS.items() if module.startswith(starts))


def entry(module: ModuleType, name: str) -> str:
    value = getattr(module, name)
    if isinstance(value, Enum):
        return f"\n## `{name}`\n\nShort for `{type(value).__name__}.{value.name}`.\n"
    if isinstance(value, Path):
        return f"\n## `{name}`\n\nThe path of this file:\n{fenced(value)}"
    return f"\n::: {module.__name__}.{name}\n"


def reference() -> dict[str, str]:
    """Each page's text, by its title."""
    pages = {topic: f"# {topic}\n\nThese are in `aggro`.\n" for topic in TOPICS}
    for name in sorted(aggro.__all__):
        pages[topic_of(name)] += entry(aggro, name)
    for path in SUBMODULES:
        module = import_module(path)
        pages[path] = f"# {path}\n\n{str(module.__doc__).splitlines()[0]}\n"
        for name in module.__all__:
            if getattr(aggro, name, None) is not getattr(module, name):
                pages[path] += entry(module, name)
    return pages


def listing(name: str) -> str:
    """A page that shows a file of the project, or the modules in a folder."""
    path = ROOT / name
    files = sorted(path.glob("*.py")) if path.is_dir() else [path]
    return f"# `{name}`\n" + "".join(map(fenced, files))


def fenced(file: Path) -> str:
    return f'\n````{file.suffix[1:]} title="{file.name}"\n{file.read_text("utf-8")}````\n'


def address(title: str) -> str:
    return f"api/{title.lower().replace(' ', '-')}.md"


def on_config(config: Any) -> None:
    config.nav.append({"API reference": [{title: address(title)} for title in reference()]})


def on_files(files: Files, config: Any) -> None:
    pages = {address(title): text for title, text in reference().items()}
    pages["index.md"] = (ROOT / "README.md").read_text("utf-8").replace("](docs/", "](")
    pages["index.md"] = re.sub(r"\]\((?=examples/|src/|benchmarks/)", "](../", pages["index.md"])
    pages["CHANGELOG.md"] = (ROOT / "CHANGELOG.md").read_text("utf-8").replace("](docs/", "](")
    manual = [pages["index.md"], *(page.content_string for page in files.documentation_pages())]
    for name in sorted(set(LINK_OUT_OF_DOCS.findall("\n".join(manual)))):
        pages[f"source/{name}.md"] = listing(name)
    for name, text in pages.items():
        files.append(File.generated(config, name, content=text))


def with_plain_bars(row: re.Match[str]) -> str:
    """GitHub needs a backslash before a bar in a table's code, and MkDocs would show it."""
    return re.sub(r"`[^`]*`", lambda code: code[0].replace(r"\|", "|"), row[0])


def on_page_markdown(markdown: str, **_: Any) -> str:
    markdown = TABLE_ROW.sub(with_plain_bars, markdown)
    return LINK_OUT_OF_DOCS.sub(r"](source/\1.md)", markdown)
