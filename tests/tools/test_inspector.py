"""The inspector's page, in a real Chromium."""

import io
import math
import random
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import DT

import aggro
from aggro.cli.main import main

# A guard patrols from (48, 80). At 1 s the door at (192, 64) opens, and it sees the player at
# (300, 80). It attacks from 1.62 s, its first bullet hits at 3.4 s, and it dies at 3.83 s.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.aggro"
WALL, BULLET, PATROL, TARGET = (65, 74, 107), (255, 214, 92), (104, 150, 255), (244, 247, 255)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH. On Debian, run: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all the tests, with all that it complains of or asks for."""
    page, noise = browser.new_page(viewport={"width": 1280, "height": 800}, offline=True), []
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(error.stack))
    page.on("request", lambda r: r.is_navigation_request() or noise.append(r.url))
    return page, noise


@pytest.fixture
def show(tab, tmp_path):
    page, noise = tab
    noise.clear()

    def show(recording=FORMAT_1, link=""):
        assert main(["inspect", str(recording), "--out", str(tmp_path / "page.html")]) == 0
        page.goto((tmp_path / "page.html").as_uri() + link)
        page.wait_for_selector("body[data-ready]")
        return page

    yield show
    assert noise == []


def at_time(page, words):
    expect(page.locator("#now")).to_contain_text(f"{words} /")


def on_screen(page, x, y):
    """Where a place in the level is, once the page has been drawn."""
    page.evaluate("new Promise(requestAnimationFrame)")
    across, down = page.evaluate("([x, y]) => app.map.camera.toScreen(x, y)", [x, y])
    box = page.locator("#map").bounding_box()
    return box["x"] + across, box["y"] + down


def color_at(page, x, y):
    across, down = on_screen(page, x, y)
    picture = page.screenshot(clip={"x": across, "y": down, "width": 1, "height": 1})
    return Image.open(io.BytesIO(picture)).convert("RGB").getpixel((0, 0))


def record(path, world, seconds, **options):
    with aggro.Recorder(world, path, **options) as recorder:
        for _ in range(round(seconds / DT)):
            recorder.capture(world.step(DT))
    return path


def test_scrubbing_moves_the_map_the_diagram_and_the_reasons(show):
    page = show(link="#t=0.5")
    expect(page.locator("#title")).to_have_text("The door opens")
    expect(page.locator("#cut")).to_be_hidden()
    expect(page.locator("#diagram .live text")).to_have_text("patrol")
    expect(page.locator("#facts")).to_contain_text("68, 80")
    expect(page.locator("#reasons")).to_contain_text("blocked by the cell at (6, 2)")
    assert [color_at(page, *at) for at in [(208, 72), (64, 80), (304, 80)]] == [
        WALL,
        PATROL,
        TARGET,
    ]

    page.locator("#scrub").fill("149")
    at_time(page, "0:02.50")
    expect(page.locator("#diagram .live text")).to_have_text("attack")
    expect(page.locator("#diagram .taken title")).to_contain_text("chase → attack")
    expect(page.locator("#reasons")).to_contain_text("is seen")
    assert color_at(page, 208, 72) != WALL and color_at(page, 184, 80) == BULLET
    page.get_by_role("button", name="bullets").click()
    assert color_at(page, 184, 80) != BULLET

    page.keyboard.press("End")
    expect(page.locator("#state")).to_have_text("dead")
    expect(page.locator("#diagram .live")).to_have_count(0)
    page.keyboard.press("Home")
    assert color_at(page, 208, 72) == WALL


def test_keys_step_and_play(show):
    page = show()
    for key, time in [
        ("ArrowLeft", "0:00.02"), ("ArrowRight", "0:00.03"), ("Shift+ArrowRight", "0:01.03"),
        ("n", "0:01.62"), ("n", "0:02.60"), ("p", "0:01.62"), ("p", "0:01.00"),
    ]:  # fmt: skip
        page.keyboard.press(key)
        at_time(page, time)
    page.select_option("#speed", "16")
    page.keyboard.press("Space")
    at_time(page, "0:04.00")
    expect(page.locator("#play")).to_have_text("Play")
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()


def test_the_map_the_timeline_the_menu_and_the_events_all_select(show):
    page = show()
    state, rows = page.locator("#state"), page.locator(".event")
    page.mouse.click(*on_screen(page, 300, 80))
    expect(state).to_have_text("target")
    expect(page.locator("#facts")).to_contain_text("20 of 20")
    page.keyboard.press("ArrowDown")
    expect(state).to_have_text("patrol")
    page.select_option("#actors", label="player 0")
    page.click("#only")
    expect(rows.filter(has_text="StateChanged")).to_have_count(0)
    page.click("#only")
    rows.filter(has_text="chase → attack").click()
    at_time(page, "0:01.62")
    expect(state).to_have_text("attack")
    page.locator("#event-types").get_by_text("StateChanged").click()
    expect(rows.filter(has_text="StateChanged")).to_have_count(0)
    width = page.locator("#timeline").bounding_box()["width"]
    page.click("#timeline", position={"x": width - 2, "y": 50})
    at_time(page, "0:04.00")
    expect(page.locator("#facts")).to_contain_text("19 of 20")


def test_pan_zoom_fit_and_follow(show):
    page = show()
    x, y = fitted = on_screen(page, 100, 50)
    span = on_screen(page, 200, 50)[0] - x
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 30)
    page.mouse.up()
    assert on_screen(page, 100, 50) == pytest.approx((x + 60, y + 30), abs=1)
    page.dispatch_event("#map", "wheel", {"deltaY": -200, "clientX": x + 60, "clientY": y + 30})
    assert on_screen(page, 100, 50) == pytest.approx((x + 60, y + 30), abs=2)
    assert on_screen(page, 200, 50)[0] - (x + 60) > 1.5 * span
    page.keyboard.press("f")
    page.keyboard.press("Shift+ArrowRight")
    box = page.locator("#map").bounding_box()
    assert on_screen(page, 89, 80)[0] == pytest.approx(box["width"] / 2, abs=4)
    page.keyboard.press("0")
    assert on_screen(page, 100, 50) == pytest.approx(fitted)


def test_a_cut_recording_says_so(show, tmp_path):
    (tmp_path / "cut.aggro").write_bytes(FORMAT_1.read_bytes()[:-100])
    page = show(tmp_path / "cut.aggro")
    expect(page.locator("#cut")).to_be_visible()
    expect(page.locator("#now")).to_contain_text("/ 0:03.00")


def test_users_names_stay_text(show, tmp_path):
    names = ["</script><b>x</b>", "<!--<script>", "__proto__", '"$script" & ${x} 😀\u2028']
    exits = [{name: 0.1} for name in (*names[1:], names[0])]
    brain = aggro.Brain(*[aggro.State(n, to=to) for n, to in zip(names, exits, strict=True)])
    world = aggro.World(aggro.Level.empty())
    world.spawn(aggro.EnemyType(brain=brain, tag="<i>orc</i>"), at=(0, 0))
    page = show(record(tmp_path / "<!--<script>.aggro", world, 0.35))
    assert page.title() == "<!--<script>.aggro · aggro inspector"
    assert page.locator("#diagram .node title").all_text_contents() == names
    assert page.locator("#actors option").all_text_contents() == ["<i>orc</i> 0"]
    assert page.locator("#state").text_content() == names[0]
    expect(page.locator("#reasons")).to_contain_text(f"to {names[1]}")
    expect(page.locator(".event").first).to_contain_text(f"{names[0]} → {names[1]}")
    assert page.locator("script").count() == 2 and page.locator("i, #chosen b").count() == 0


@pytest.mark.parametrize("y", ["down", "up", "height"])
def test_the_pages_walls_and_rays_are_the_levels(show, tmp_path, y):
    rng = random.Random(2)
    level = aggro.Level.from_rows(["#.......", "..#...%.", "./..~...", "........"], tile=2, y=y)
    level.add_polygon([(9, 1), (11.5, 2.2), (10, 3.1)])
    world = aggro.World(level)
    with aggro.Recorder(world, tmp_path / "a.aggro", last_seconds=0.5) as recorder:
        for step in range(130):
            if step == 10:  # Long before what is kept.
                level.add_polygon([(13, 0.5), (15.2, 3.3)], closed=False)
                level.remove((4.5, 0, 0.7, 8))
            recorder.capture(world.step(DT))
    page = show(tmp_path / "a.aggro")
    top_row = 1 if y == "down" else 7
    assert color_at(page, 1, top_row) == WALL != color_at(page, 1, 8 - top_row)
    assert on_screen(page, 1, top_row)[1] < on_screen(page, 1, 8 - top_row)[1]
    rays = [(rng.uniform(0, 16), rng.uniform(0, 8), rng.uniform(0, 7)) for _ in range(300)]
    rays = [(x, y, math.cos(a), math.sin(a)) for x, y, a in rays]
    rays = [ray for ray in rays if not level.solid_at(ray[:2], layers="opaque")]
    hits = [level.raycast(ray[:2], ray[2:], 9, layers="opaque") for ray in rays]
    drawn = page.evaluate("rays => rays.map((ray) => app.map.terrain.ray(...ray, 9, 5))", rays)
    assert drawn == pytest.approx([hit.distance if hit else 9 for hit in hits], abs=1e-3)
    assert sum(map(bool, hits)) > 50


def test_one_frame_of_an_empty_world_opens(show, tmp_path):
    page = show(record(tmp_path / "a.aggro", aggro.World(aggro.Level.empty()), DT))
    for key in ("Space", "ArrowDown", "n", "f", "+", "End"):
        page.keyboard.press(key)
    on_screen(page, 0, 0)
    expect(page.locator("#summary")).to_contain_text("0 enemies")
