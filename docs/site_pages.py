"""MkDocs hooks for the pages that aren't in docs/: the README, the reference and linked source."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

import aggro

ROOT = Path(__file__).parents[1]
# A name of ``aggro`` goes on the first page that lists the start of its module's name.
TOPICS = {
    "Enemies": ("kinds", "brain.enemy", "core.intent"),
    "Brains": ("brain", "core.status", "behaviors.composites"),
    "Behaviors": ("behaviors",),
    "Senses and squads": ("senses", "crowd", "world.noise"),
    "Movement": ("motion", "geometry"),
    "Combat": ("combat",),
    "Levels": ("level",),
    "Worlds and events": ("world", "core"),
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
LINK_OUT_OF_DOCS = re.compile(r"\]\(\.\./([^)#]+)\)")


def topic_of(name: str) -> str:
    module = getattr(getattr(aggro, name), "__module__", "").removeprefix("aggro.")
    return next(topic for topic, starts in TOPICS.items() if module.startswith(starts))


def reference() -> dict[str, str]:
    """Each page's text, by its title."""
    pages = {topic: f"# {topic}\n\nThese are in `aggro`.\n" for topic in TOPICS}
    for name in sorted(aggro.__all__):
        pages[topic_of(name)] += f"\n::: aggro.{name}\n"
    for path in SUBMODULES:
        module = import_module(path)
        pages[path] = f"# {path}\n\n{module.__doc__}\n"
        for name in module.__all__:
            if getattr(aggro, name, None) is not getattr(module, name):
                pages[path] += f"\n::: {path}.{name}\n"
    return pages


def address(title: str) -> str:
    return f"api/{title.lower().replace(' ', '-')}.md"


def on_config(config: Any) -> None:
    config.nav.append({"API reference": [{title: address(title)} for title in reference()]})


def on_files(files: Files, config: Any) -> None:
    pages = {address(title): text for title, text in reference().items()}
    pages["index.md"] = (ROOT / "README.md").read_text("utf-8").replace("](docs/", "](")
    pages["index.md"] = re.sub(r"\]\((?=examples/|src/|benchmarks/)", "](../", pages["index.md"])
    manual = [pages["index.md"], *(page.content_string for page in files.documentation_pages())]
    for name in sorted(set(LINK_OUT_OF_DOCS.findall("\n".join(manual)))):
        code, language = (ROOT / name).read_text("utf-8"), Path(name).suffix[1:]
        pages[f"source/{name}.md"] = f"# `{name}`\n\n````{language}\n{code}````\n"
    for name, text in pages.items():
        files.append(File.generated(config, name, content=text))


def on_page_markdown(markdown: str, **_: Any) -> str:
    return LINK_OUT_OF_DOCS.sub(r"](source/\1.md)", markdown)
