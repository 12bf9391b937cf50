"""The inspector's page, in a real Chromium."""

import io
import math
import random
import re
from pathlib import Path

import pytest
from browsing import HIGH, LOW, serious_findings
from meshes import HOUSE, level_of
from PIL import Image
from playwright.sync_api import expect
from support import DT

import aggro
from aggro.cli.main import main

# A guard patrols from (48, 80). At 1 s the door at (192, 64) opens, and it sees the player at
# (300, 80). It attacks from 1.62 s, its first bullet hits at 3.4 s, and it dies at 3.83 s.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.aggro"
WALL, BULLET, PATROL, TARGET = (65, 74, 107), (255, 214, 92), (104, 150, 255), (244, 247, 255)
PATH, DOOR = (96, 226, 148), (255, 205, 130)
EXPLAIN = """(moments) => moments.map(([frame, id]) => {
  app.map.terrain.seek(frame);
  const actor = app.recording.actorCalled(String(id), frame);
  return new Explanation(app.recording, app.map.terrain, actor, frame).text;
})"""


@pytest.fixture
def show(page, tmp_path):
    def show(recording=FORMAT_1, link=""):
        assert main(["inspect", str(recording), "--out", str(tmp_path / "page.html")]) == 0
        return reopen(page, (tmp_path / "page.html").as_uri() + link)

    return show


def reopen(page, address):
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("body[data-ready]")
    return page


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


def is_in_view(page, place):
    (x, y), box = on_screen(page, *place), page.locator("#map").bounding_box()
    return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def explained(page, frame, number):
    """What the page works out for an enemy, whether or not it has that enemy's own words."""
    return page.evaluate(f"({EXPLAIN})([[{frame}, {number}]])")[0]


def chosen(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.locator("#actors option:checked").text_content()


def record(path, world, seconds, **options):
    with aggro.Recorder(world, path, **options) as recorder:
        for _ in range(round(seconds / DT)):
            recorder.capture(world.step(DT))
    return path


def test_scrubbing_moves_the_map_the_diagram_and_the_reasons(show):
    page = show(link="#t=0.5")
    expect(page.locator("#title")).to_have_text("The door opens")
    expect(page.locator("#cut")).to_be_hidden()
    expect(page.locator(".diagram .live text")).to_have_text("patrol")
    expect(page.locator("#facts")).to_contain_text("68, 80")
    expect(page.locator("#reasons")).to_contain_text("blocked by the cell at (6, 2)")
    assert [color_at(page, *at) for at in [(208, 72), (64, 80), (304, 80)]] == [
        WALL,
        PATROL,
        TARGET,
    ]

    page.locator("#scrub").fill("149")
    at_time(page, "0:02.50")
    expect(page.locator(".diagram .live text")).to_have_text("attack")
    expect(page.locator(".diagram .taken title")).to_contain_text("chase → attack")
    expect(page.locator("#reasons")).to_contain_text("is seen")
    assert color_at(page, 208, 72) != WALL and color_at(page, 184, 80) == BULLET
    page.get_by_role("button", name="bullets").click()
    assert color_at(page, 184, 80) != BULLET

    page.keyboard.press("End")
    expect(page.locator("#state")).to_have_text("dead")
    expect(page.locator(".diagram .live")).to_have_count(0)
    page.keyboard.press("Home")
    assert color_at(page, 208, 72) == WALL


def test_keys_step_and_play(show):
    page = show()
    for key, time in [
        ("ArrowLeft", "0:00.02"), ("ArrowRight", "0:00.03"), ("Shift+ArrowRight", "0:01.03"),
        ("n", "0:01.62"), ("n", "0:01.62"), ("n", "0:02.60"), ("Shift+ArrowLeft", "0:01.60"),
        ("p", "0:01.00"),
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
    expect(rows.filter(has_text="chase →")).to_have_count(0)
    page.click("#only")
    rows.filter(has_text="chase → attack").click()
    at_time(page, "0:01.62")
    expect(state).to_have_text("attack")
    page.get_by_role("button", name="Kinds").click()
    page.locator("#event-types").get_by_text("StateChanged").click()
    expect(rows.filter(has_text="chase →")).to_have_count(0)
    page.keyboard.press("Escape")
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
    assert page.locator(".diagram .node title").all_text_contents() == names
    assert page.locator("#actors option").all_text_contents() == ["<i>orc</i> 0"]
    assert page.locator("#state").text_content() == names[0]
    expect(page.locator("#reasons")).to_contain_text(f"to {names[1]}")
    assert explained(page, 0, 0).startswith(f"<i>orc</i> 0: {names[0]} for")
    page.fill("#search", "<b>x</b> (")
    expect(page.locator("#event-count")).to_have_text("0")
    page.fill("#search", "<b>x</b>")
    page.wait_for_url(re.compile("find=.*%3E$"))
    assert reopen(page, page.url).input_value("#search") == "<b>x</b>"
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


def test_the_address_gives_a_colleague_the_same_view(show):
    page = show()
    page.locator("#scrub").fill("97")  # Its time, 1.6333, is shown rounded down.
    for key in ("ArrowDown", "+", "+", "d", "w", "]"):
        page.keyboard.press(key)
    page.wait_for_url(re.compile(r"#t=0:01\.63&who=player\+0&x=.*&zoom=2\.25&span="))
    view = "[app.frame, app.chosen.name, app.timeline.span, ...app.map.camera.view]"
    mine = page.evaluate(view)
    assert reopen(page, page.url).evaluate(view) == pytest.approx(mine, abs=0.1)
    page.set_viewport_size(HIGH)
    theirs = reopen(page, page.url).evaluate(view)
    assert theirs[:2] == mine[:2] and sum(theirs[3:]) == pytest.approx(sum(mine[3:]), abs=0.5)


def test_an_address_opens_at_the_frame_that_shows_its_time_or_else_at_the_start(show):
    page = show()
    wanted = [("1.62", "0:01.62"), ("0:01.63", "0:01.63"), ("0:00:02", "0:02.00"), ("9", "0:04.00")]
    nonsense = ["soon", "-1", "NaN", "1:2:3:4", "%", "&who=nobody&zoom=-1&x=1e999&y=&span=0"]
    there_and_back = [pair for each in nonsense for pair in (wanted[0], (each, "0:00.02"))]
    for link, time in there_and_back + wanted:
        page.evaluate("(hash) => (location.hash = hash)", f"t={link}")
        at_time(page, time)
        assert page.evaluate("app.map.camera.isFitted") and chosen(page) == "Guard 1"
    at_time(show(link="#<b>&&==%zz"), "0:00.02")


def crowd_in_a_yard(count):
    rows = ["." * 20, "....#......#........", "....#......###......", *["." * 20] * 5]
    world = aggro.World(aggro.Level.from_rows(rows, tile=16), seed=3)
    hero = world.add_target((150, 60), radius=4, health=1e6)
    guard = aggro.Guard(
        30, chase_speed=60, radius=3, wander=True, sight=aggro.Cone(70, 100), reaction=0.2,
        give_up_after=0.5, attack=aggro.Melee(4), health=5,
    )  # fmt: skip
    for number in range(count):
        world.spawn(guard, (10 + 30 * (number % 10), 8 + 110 * (number // 10 % 2) + number // 20))
    return world, hero


def alike(page_line, why_line):
    """Whether they say the same, but for the rounding of their numbers."""
    ours, theirs = (re.split(r"(\d+\.?\d*)", line) for line in (page_line, why_line))
    numbers = [[float(each) for each in words[1::2]] for words in (ours, theirs)]
    return ours[::2] == theirs[::2] and numbers[0] == pytest.approx(numbers[1], abs=0.011, rel=1e-3)


def test_any_enemy_of_a_crowd_is_explained_in_any_frame_as_why_would_have(show, tmp_path):
    (world, hero), said = crowd_in_a_yard(38), {}
    with aggro.Recorder(world, tmp_path / "a.aggro") as recorder:
        for frame in range(200):
            hero.position = (150 + 130 * math.sin(frame / 25), 65 + 35 * math.cos(frame / 25))
            recorder.capture(world.step(DT))
            said |= {(frame, each.id): each.why() for each in world.enemies if frame % 11 == 0}
    page, codes = show(tmp_path / "a.aggro"), []
    verdicts = {
        "seen": "is seen", "out_of_range": "out of range", "outside_shape": "outside the cone",
        "blocked": "blocked at", "noticing": "nothing in the way",
    }  # fmt: skip
    for why, text in zip(said.values(), page.evaluate(EXPLAIN, list(said)), strict=True):
        count, lines = 1 + len(why.exits), text.splitlines()
        assert all(map(alike, lines[:count], str(why).splitlines())), (text, str(why))
        assert ("it is attacking" in text) == (why.attack.code == "attacking")
        if why.sight[0].code in verdicts:
            codes.append((why.sight[0].code, verdicts[why.sight[0].code] in text))
    # A place is rounded in the file, so one on the very edge of a cone may fall on either side.
    assert {code for code, _ in codes} == set(verdicts)
    assert sum(agrees for _, agrees in codes) >= 0.99 * len(codes)
    assert len({why.state for why in said.values()}) >= 4

    page.locator("#scrub").fill("154")
    for number in (5, 21, 38):
        page.select_option("#actors", label=f"Guard {number}")
        expect(page.locator("#reasons")).to_contain_text(
            f"Guard {number}: {said[154, number].state}"
        )
        expect(page.locator("#asked")).to_have_text(re.compile("this frame|asked 0.[012]"))


def test_an_enemy_with_no_way_says_so_though_it_was_never_asked(show, tmp_path):
    world = aggro.World(aggro.Level.from_rows(["...#.."], tile=16))
    world.add_target((88, 8))
    kind = aggro.Guard(20, radius=3, sight=aggro.Circle(200, blocked_by=()))
    enemy = world.spawn(kind, (8, 8))
    page = show(record(tmp_path / "a.aggro", world, 1, reasons_every=99), "#t=1")
    expect(page.locator("#asked")).to_have_text("worked out for this frame")
    expect(page.locator("#reasons")).to_contain_text("it has no way to its goal: nothing leads")
    expect(page.locator("#earlier")).to_contain_text("s earlier")
    assert enemy.why().movement.code == "no_way"


@pytest.fixture(scope="module")
def long_fight(tmp_path_factory):
    """Two waves of one bat each, far apart, and then a boss with two phases."""
    world = aggro.World(aggro.Level.empty(tile=16))
    world.add_target((0, 0), health=100)
    boss = aggro.Boss(health=9, phases=[aggro.Phase("calm"), aggro.Phase("rage", after=0.5)])
    kinds = {"bat": aggro.Guard(0, health=1, tag="bat"), "boss": boss}
    spawns = [aggro.Spawn("bat", at=(-400, 300)), aggro.Spawn("bat", at=(400, -300))]
    last = aggro.Spawn("boss", at=(0, 200))
    world.start_waves(aggro.Waves(spawns, kinds=kinds, rest=0.3, boss=last, boss_wave=3))
    path = tmp_path_factory.mktemp("fight") / "fight.aggro"
    with aggro.Recorder(world, path) as recorder:
        for frame in range(1, 240):
            for enemy in world.enemies if frame % 60 == 0 else ():
                enemy.hurt(1)
            recorder.capture(world.step(DT))
    return path


def test_tab_goes_through_every_panel_and_round_again(show):
    page, stops = show(), []
    while len(stops) < 40 and stops.count("help-button") < 2:
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.id"))
    assert stops.count("help-button") == 2
    assert all(stops.count(each) == 1 for each in ("actors", "about", "tracks", "search", "events"))
    page.focus("#events")
    page.keyboard.press("ArrowDown")
    at_time(page, "0:01.00")
    expect(page.locator("#events")).to_be_focused()


def test_n_and_p_choose_the_events_enemy_and_bring_it_into_view_and_keys_pan(show, long_fight):
    page = show(long_fight, "#x=0&y=0&zoom=8&find=died")
    for key, name, place in [
        ("n", "bat 1", (-400, 300)), ("n", "bat 2", (400, -300)), ("p", "bat 1", (-400, 300)),
    ]:  # fmt: skip
        assert not is_in_view(page, place)
        page.keyboard.press(key)
        assert chosen(page) == name and is_in_view(page, place)
    for key, way in {"w": (0, 1), "a": (1, 0), "s": (0, -1), "d": (-1, 0)}.items():
        x, y = on_screen(page, 0, 0)
        page.keyboard.press(key)
        assert on_screen(page, 0, 0) == pytest.approx((x + 60 * way[0], y + 60 * way[1]))


def test_waves_and_phases_are_found_by_search_and_marked_on_the_timeline(show, long_fight):
    page = show(long_fight)
    page.keyboard.press("/")
    page.keyboard.type("phase rage")  # Its letters are keys too, and must only be typed.
    expect(page.locator(".event")).to_have_count(1)
    assert page.evaluate("[app.frame, app.playing, app.map.camera.isFitted]") == [0, False, True]
    page.keyboard.press("Enter")
    expect(page.locator("#state")).to_have_text("rage")
    page.fill("#search", "Wave 2")
    expect(page.locator(".event")).to_have_text([re.compile("WaveStarted wave 2")])
    marks = {mark["label"]: mark["left"] for mark in page.evaluate("app.timeline.marks")}
    assert list(marks) == ["wave 1", "wave 2", "wave 3, boss", "phase calm", "phase rage"]
    page.click("#timeline", position={"x": marks["wave 2"] + 12, "y": 28})
    at_time(page, page.locator(".event time").text_content())


@pytest.mark.parametrize("window", [LOW, HIGH], ids=["low", "high"])
def test_all_of_it_is_reachable_legible_and_accessible(show, page, tmp_path, window):
    page.set_viewport_size(window)
    show(record(tmp_path / "a.aggro", crowd_in_a_yard(40)[0], 1), "#t=0.8&who=15")
    for control in page.locator("button:visible, select:visible, input, canvas, .scroll").all():
        box = control.bounding_box()
        assert box["x"] + box["width"] <= window["width"] + 1, control
        assert box["y"] + box["height"] <= window["height"] + 1, control
    assert page.locator("#events").bounding_box()["height"] >= 6 * 22
    assert min(each.bounding_box()["height"] for each in page.locator(".node text").all()) >= 13
    expect(page.locator(".diagram")).to_be_in_viewport(ratio=1)
    expect(page.locator("#reasons > div").first).to_be_in_viewport(ratio=1)
    page.locator("#reasons > div").last.scroll_into_view_if_needed()
    expect(page.locator("#reasons > div").last).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Kinds").click()
    assert serious_findings(page) == []


def test_a_walkers_planned_arc_is_drawn_where_it_then_flies(show, tmp_path):
    level = aggro.Level.from_rows(["." * 12] * 4 + ["#####..#####"], tile=16)
    world, flight = aggro.World(level), []
    kind = aggro.Walker(aggro.Legs.from_height(90, 40, 0.35), size=(8, 10), speed=60)
    walker = world.spawn(kind, (24, 59), route=[(24, 59), (170, 59)])
    with aggro.Recorder(world, tmp_path / "a.aggro") as recorder:
        for frame in range(150):
            recorder.capture(world.step(DT))
            flight += [(frame, walker.position)] * (walker.pose == "jump")
    page = show(tmp_path / "a.aggro")
    page.locator("#scrub").fill(str(flight[0][0] - 5))
    for layer in ("senses", "labels"):
        page.get_by_role("button", name=layer).click()

    def path_is_at_the_top():
        x, y = on_screen(page, *flight[-1][1])
        near = page.screenshot(clip={"x": x - 4, "y": y - 4, "width": 8, "height": 8})
        return PATH in dict(map(reversed, Image.open(io.BytesIO(near)).convert("RGB").getcolors()))

    assert path_is_at_the_top()
    page.get_by_role("button", name="paths").click()
    assert not path_is_at_the_top()


def test_moving_platforms_and_springs_are_drawn_where_they_were(show, tmp_path):
    level = aggro.Level.from_rows(["." * 12] * 4 + ["#" * 12], tile=16)
    lift, world = (
        level.add_platform((16, 16, 32, 8), between=((32, 20), (160, 20))),
        aggro.World(level),
    )
    level.add_spring((96, 56, 16, 8), 300)
    world.spawn(
        aggro.Walker(aggro.Legs.from_height(90, 40, 0.35), size=(8, 10), sight=None), (8, 59)
    )
    with aggro.Recorder(world, tmp_path / "a.aggro") as recorder:
        for frame in range(129):
            lift.position = (32 + frame, 20)
            recorder.capture(world.step(DT))
    page, gold = show(tmp_path / "a.aggro"), (240, 190, 90)
    for frame in (0, 100):
        page.locator("#scrub").fill(str(frame))
        drawn = [color_at(page, x, 22) == gold for x in (32, 132)]
        assert drawn == [frame == 0, frame == 100]
    assert color_at(page, 104, 60)[0] > 2 * color_at(page, 72, 40)[0]


INNER = aggro.Brain(
    aggro.State("crouch", to={"leap": 0.2}), aggro.State("leap", to={"crouch": "elapsed > 9"})
)


def runs_inner(me):
    yield INNER


@pytest.mark.parametrize("behavior", [INNER, runs_inner], ids=["held", "yielded"])
def test_a_nested_brain_shows_its_own_states_while_it_runs(show, tmp_path, behavior):
    world = aggro.World(aggro.Level.empty())
    brain = aggro.Brain(aggro.State("hunt", behavior, to={"rest": 0.6}), aggro.State("rest"))
    world.spawn(aggro.EnemyType(brain=brain), (0, 0))
    page = show(record(tmp_path / "a.aggro", world, 1))
    for frame, live in [(5, ["hunt", "crouch"]), (50, ["rest"]), (29, ["hunt", "leap"])]:
        page.locator("#scrub").fill(str(frame))
        expect(page.locator(".diagram .live text")).to_have_text(live)
    expect(page.locator(".diagram figcaption").last).to_have_text("Inside hunt")
    assert explained(page, 29, 0).splitlines()[2:4] == [
        "  inside: leap for 0.3 s, from crouch (after 0.2 s)",
        "    to crouch: elapsed > 9 [no, elapsed is 0.3]",
    ]


def test_a_state_that_leads_to_itself_is_a_loop_and_starts_its_time_again(show, tmp_path):
    world = aggro.World(aggro.Level.empty())
    brain = aggro.Brain(
        aggro.State("wake", to={"tick": 0.1}), aggro.State("tick", to={"tick": 0.3})
    )
    world.spawn(aggro.EnemyType(brain=brain), (0, 0))
    page = show(record(tmp_path / "a.aggro", world, 1), "#t=0.3")
    expect(page.locator(".diagram .taken title")).to_contain_text("wake → tick")
    page.locator("#scrub").fill("47")
    expect(page.locator(".diagram .taken title")).to_contain_text("tick → tick")
    expect(page.locator("#facts")).to_contain_text("0.10 s")
    loop, node = (page.locator(each).bounding_box() for each in (".taken .shaft", ".live rect"))
    assert node["y"] - loop["y"] > 15 and loop["y"] > page.locator(".diagram").bounding_box()["y"]
    assert page.evaluate("app.chosen.spans.length") == 5  # One of wake, and four of tick.


def test_an_enemy_has_one_name_in_the_list_the_events_and_the_reasons(show, tmp_path):
    (tmp_path / "foes.toml").write_text('[ogre]\ntype = "Guard"\nspeed = 0\n')
    ogre = aggro.load_enemies(tmp_path / "foes.toml")["ogre"]
    nap = aggro.Brain(aggro.State("wake", to={"nap": 0.05}), aggro.State("nap"))
    world = aggro.World(aggro.Level.empty())
    for kind in (ogre, aggro.Guard(0, tag="rat"), aggro.Guard(0), aggro.EnemyType(brain=nap)):
        world.spawn(kind, (0, 0))
    world.add_target((1, 0))
    page = show(record(tmp_path / "a.aggro", world, 0.2), "#t=0.2")
    for name in ("ogre 0", "rat 1", "Guard 2", "enemy 3"):
        page.select_option("#actors", label=name)
        expect(page.locator("#reasons > div").first).to_have_text(re.compile(f"^{name}: "))
        page.fill("#search", f"StateChanged {name}")
        expect(page.locator(".event").first).to_contain_text(f"{name}: ")


def test_doors_and_named_attacks_are_drawn_listed_and_explained(show, tmp_path):
    level = aggro.Level.from_rows(["...#...."], tile=32)
    door, world, said = level.add_door((96, 0, 32, 32)), aggro.World(level), {}
    world.add_target((200, 16), radius=8)
    attacks = [aggro.Melee(10, name="<b>bite"), aggro.Ranged(60, name="web")]
    kind = aggro.Guard(120, radius=8, attack=attacks, opens_doors=True)
    spider = world.spawn(kind, (60, 16), route=[(60, 16), (240, 16)])
    with aggro.Recorder(world, tmp_path / "a.aggro") as recorder:
        for frame in range(180):
            door.open = door.open and frame < 170
            recorder.capture(world.step(DT))
            said[frame] = spider.why()
    page = show(tmp_path / "a.aggro")
    assert color_at(page, 112, 4) == DOOR and "blocked by a door at" in explained(page, 0, 1)
    texts = page.evaluate(EXPLAIN, [[frame, spider.id] for frame in said])
    opening = [why.movement.code == "opening" for why in said.values()]
    assert ["opening a door" in text for text in texts] == opening and any(opening)
    names = {text.partition("attacking with ")[2] for text in texts}
    assert names == {"", "web", "<b>bite"}
    page.fill("#search", "door")
    rows = [r"DoorOpened Guard 1 at \(112, 16\)", r"DoorShut at \(112, 16\)"]
    expect(page.locator(".event")).to_have_text(list(map(re.compile, rows)))
    page.locator(".event").first.click()
    assert color_at(page, 112, 4) != DOOR
    page.fill("#search", "Hit bite")
    expect(page.locator(".event").first).to_contain_text("Guard 1 → player 0: <b>bite, damage 1")


def test_an_enemy_that_changes_sides_is_explained_by_its_new_rival(show, tmp_path):
    world = aggro.World(aggro.Level.empty())
    world.add_target((0, 30))
    kind = aggro.Guard(20, radius=3, sight=aggro.Circle(200))
    captain = world.spawn(kind, (90, 0))
    charmed = world.spawn(kind, (0, 0))
    world.spawn(aggro.Guard(20, sight=None, wander=aggro.Follow(captain)), (300, 0))
    charmed.team, charmed.speed_scale = "player", 0.5
    page = show(record(tmp_path / "a.aggro", world, 0.5), "#t=0.5&who=2")
    text = explained(page, 29, charmed.id)
    assert re.search(r"Guard 1 at .* is seen.*\n.*player 0 at .* on the same team", text), text
    assert "moving at 10 a second, with a speed_scale of 0.5" in text
    expect(page.locator("#facts")).to_contain_text("sees Guard 1")
    page.select_option("#actors", label="Guard 3")
    expect(page.locator("#reasons")).to_contain_text("behind Guard 1")


def test_a_mesh_is_shown_one_floor_at_a_time(show, tmp_path):
    level = level_of(HOUSE)
    door, world = level.add_door([(12, 0, 2), (13, 2.8, 4)]), aggro.World(level)
    for at in (13, 0, 9), (14, 3, 6), (2, 0, 9):
        world.spawn(aggro.Guard(0, radius=0.4, origin="feet", sight=aggro.Cone(3, 90)), at)
    with aggro.Recorder(world, tmp_path / "mesh.aggro") as recorder:
        for frame in range(10):
            door.open = frame > 5
            recorder.capture(world.step(DT))
    page, shown = show(tmp_path / "mesh.aggro"), "[...app.map.poses.keys()].map((it) => it.id)"
    assert color_at(page, 12.5, 3) == DOOR and page.evaluate(shown) == [0, 2]
    ground = color_at(page, 11, 6)
    page.keyboard.press("ArrowDown")
    assert color_at(page, 12.5, 3) == color_at(page, 11, 6) > ground
    assert page.evaluate(shown) == [1, 2]
    page.select_option("#floor", label="Floor 1")
    page.evaluate("app.seek(9)")
    assert color_at(page, 12.5, 3) == ground and page.evaluate(shown) == [0, 2]
