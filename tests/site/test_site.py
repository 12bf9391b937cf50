"""The built manual, opened from disk in a real Chromium."""

import os
import re
from pathlib import Path

import pytest
from browsing import HIGH, LOW, serious_findings
from playwright.sync_api import expect

# Each query, and the start of the address that must be among the links of its first result.
ANSWERS = {
    "guard settings": "guards.html#guards-settings",
    "pathfinding": "paths.html",
    "why": "debugging.html",
    "save": "saving.html",
    "behavior tree": "brains.html",
    "ursina": "examples.html",
    "turret": "gallery.html#turret",
    "line_of_sight": "api/levels.html#aggro.Level.line_of_sight",
}


@pytest.fixture(scope="module")
def site():
    if "AGGRO_SITE" not in os.environ:
        pytest.skip("It needs the built manual. Run: nox -s docs")
    return Path(os.environ["AGGRO_SITE"]).resolve()


def search(page, words):
    page.fill(".md-search__input", words)
    page.keyboard.press("Shift")  # The theme searches when a key is let go.
    # Each link holds the words that it was found by, so these are not the last search's results.
    first = page.locator(".md-search-result__item").first
    expect(first.locator(f"a[href*='h={words.split()[0]}']").first).to_be_visible()
    return first.locator("> a")


def test_search_works_from_disk_and_puts_the_answer_first(page, site):
    page.goto((site / "api" / "levels.html").as_uri())
    page.click(".md-search__input")
    page.get_by_text("Type to start searching").wait_for()
    for words, answer in ANSWERS.items():
        links = search(page, words).evaluate_all("(links) => links.map((each) => each.href)")
        found = [re.sub(r"\?[^#]*", "", link) for link in links]
        assert f"{site.as_uri()}/{answer}" in found, words
    search(page, "guard settings").last.click()
    expect(page.get_by_role("heading", name="Guard's settings")).to_be_in_viewport()


def test_no_code_shows_a_tables_escaped_bar(page, site):
    manual = [each for each in site.rglob("*.html") if site / "source" not in each.parents]
    assert [each.name for each in manual if "\\|" in each.read_text("utf-8")] == []
    page.goto((site / "unity.html").as_uri())
    expect(page.locator("td code", has_text="Layer.WALL | Layer.SMOKE")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "scheme", "window"), [("gallery", "light", LOW), ("index", "dark", HIGH)]
)
def test_it_is_accessible(page, site, name, scheme, window):
    page.set_viewport_size(window)
    page.emulate_media(color_scheme=scheme)
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("localStorage.clear()")  # The theme remembers the colors that it last had.
    page.reload()
    dark = "slate" if scheme == "dark" else "default"
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", dark)
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth)")
    assert serious_findings(page) == []
