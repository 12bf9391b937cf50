"""Fixtures for tests of pages, in a real Chromium that can reach no network."""

import shutil

import pytest

LOW, HIGH = {"width": 1280, "height": 600}, {"width": 1920, "height": 1080}
LOCAL = ("file:", "blob:")


@pytest.fixture(scope="module")
def tab():
    """One tab for all of a module's tests, with all that it complains of or asks for.

    Playwright keeps an event loop running, so it mustn't outlast the module.
    """
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH. On Debian, run: apt-get install chromium")
    with sync_playwright() as playwright:
        page, noise = (
            playwright.chromium.launch(executable_path=chromium).new_page(offline=True),
            [],
        )
        page.set_default_timeout(15_000)
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error.stack))
        page.on("request", lambda r: r.url.startswith(LOCAL) or noise.append(r.url))
        yield page, noise


@pytest.fixture
def page(tab):
    page, noise = tab
    page.goto("about:blank")
    page.set_viewport_size(LOW)
    page.emulate_media(color_scheme="light")
    noise.clear()
    yield page
    assert not noise, noise


def serious_findings(page):
    """What axe-core finds that would shut some readers out."""
    from axe_playwright_python.sync_playwright import Axe

    # It would fetch the style sheets again, which a page that is opened from disk may not do.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        (each["id"], node["target"], node["failureSummary"])
        for each in found.response["violations"]
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]
