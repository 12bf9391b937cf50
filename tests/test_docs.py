"""The examples in the manual and in docstrings really run."""

import doctest
import importlib
import re
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

import aggro

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))
MODULES = [
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
    for path in sorted((ROOT / "src" / "aggro").rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text, name in re.findall(r"```toml\n(# (\S+)\n.*?)```", page.read_text("utf-8"), re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    names = {}
    for example in examples(page):
        exec(compile(example, str(page), "exec"), names)


def test_the_readmes_example_hunts_the_player():
    (example,) = examples(ROOT / "README.md")
    setup, frame = example.rsplit("\n\n", 1)
    poses = []
    game = {
        "walls": [pygame.Rect(0, 120, 500, 32)],
        "rect": pygame.Rect(70, 70, 20, 20),
        "player": SimpleNamespace(rect=pygame.Rect(300, 20, 20, 20), hp=100),
        "sprite": SimpleNamespace(play=poses.append),
        "screen": pygame.Surface((500, 200)),
        "dt": 1 / 30,
    }
    exec(setup, game)
    for _ in range(75):
        exec(frame, game)
    assert game["player"].hp == 90 and {"move", "attack"} <= set(poses)


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples_run(name):
    results = doctest.testmod(importlib.import_module(name), extraglobs=vars(aggro))
    assert results.attempted and not results.failed


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
