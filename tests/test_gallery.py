"""The gallery's pictures can be made again, and show what its page says."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from PIL import Image, ImageColor

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "gallery.md").read_text("utf-8")
NAMES = re.findall(r"\(images/gallery/(\w+)\.webp\)", PAGE)


@pytest.fixture
def pictures(monkeypatch):
    monkeypatch.syspath_prepend(DOCS)
    return import_module("gallery_pictures")


def test_each_section_has_a_stage_and_a_small_moving_picture(pictures):
    assert list(pictures.STAGES) == NAMES and len(NAMES) == PAGE.count("\n## ")
    for path in (DOCS / "images" / "gallery" / f"{name}.webp" for name in NAMES):
        with Image.open(path) as image:
            assert image.n_frames > 20 and path.stat().st_size < 300_000


@pytest.mark.parametrize("name", NAMES)
def test_the_pages_code_goes_through_the_states_that_its_picture_shows(pictures, name):
    stage = pictures.STAGES[name]
    *_, world = pictures.play(stage)  # It raises an error if a state is missed.
    colors = {color for _, color in pictures.picture(replace(stage, parts=()), world).getcolors()}
    assert set(map(ImageColor.getrgb, [pictures.ENEMY, pictures.PLAYER])) <= colors
