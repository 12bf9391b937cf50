"""The overlay in the real Arcade and Ursina, with no display, and on a canvas of the game's own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import aggro

ROWS = ["." * 10] * 4 + ["....#....."] + ["." * 10] * 4
# In tiles, for one at (1.5, 4.5) that looks along x: in view, in the wall's shadow, behind it,
# past its range, and last on the wall's far face.
PLACES = [(4.5, 6.0), (6.5, 4.5), (0.4, 3.0), (8.5, 7.0), (5.0, 4.5)]


def check(image, pixels):
    lit, *dark, (x, y) = [(round(x), round(y)) for x, y in pixels]
    # Pale yellow, (255, 226, 110), with an alpha of 58 over black.
    assert image.getpixel(lit)[:3] == pytest.approx((58, 51, 25), abs=3)
    assert [image.getpixel(at)[:3] for at in dark] == [(0, 0, 0)] * 3
    assert max(image.getpixel((x + dx, y))[2] for dx in (-2, -1, 0, 1)) > 120


@pytest.fixture(scope="module")
def window():
    import arcade

    window = arcade.Window(400, 400)
    yield window
    window.close()


@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (0.6, 0), (0.9, 180)])
def test_arcade_draws_through_the_camera_in_use(window, zoom, angle, tmp_path):
    import arcade

    kind = aggro.Guard(speed=0, radius=10, sight=aggro.Cone(192, 90))
    enemy = kind.spawn(aggro.Level.from_rows(ROWS, tile=32, y="up"), (48, 144), facing=0)
    camera = arcade.Camera2D(position=(150, 140), zoom=zoom)
    camera.angle = angle
    pictures = []
    for on, parts in (window, None), (arcade.View(window), "states"):
        window.clear(color=(0, 0, 0))
        with camera.activate():
            aggro.draw(on, enemy, parts=parts)
            assert window.current_camera is camera
        pictures.append(arcade.get_image().convert("RGB"))
    pictures[0].save(tmp_path / "arcade.png")
    spots = [camera.project((32 * x, 32 * y)) for x, y in PLACES]
    check(pictures[0], [(x, 400 - y) for x, y in spots])
    left, top, right, bottom = pictures[1].getbbox()
    x, y = camera.project((48, 154))
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((x, 400 - y - 14), abs=3)
    with pytest.raises(aggro.AggroError, match="move the engine's camera"):
        aggro.draw(window, enemy, offset=(5, 0))


def test_ursina_keeps_one_overlay_on_the_ground_or_upright(tmp_path):
    script = Path(__file__).with_name("ursina_game.py")
    command = [sys.executable, script, tmp_path, json.dumps(ROWS), json.dumps(PLACES)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout.splitlines()[-1])
    pictures = {name: Image.open(tmp_path / f"{name}.png").convert("RGB") for name in report}
    assert [each["nodes"] for each in report.values()] == [1, 1, 0, 1]
    for name in "ground", "upright":
        check(pictures[name], report[name]["pixels"])
    left, top, right, bottom = pictures["label"].getbbox()
    assert right - left > bottom - top > 4
    assert pictures["cleared"].getbbox() is None


def test_drawing_loads_no_engine_that_the_game_has_not():
    code = (
        "import sys, aggro\n"
        "class Mine:\n"
        "    view, scale = (-9, -9, 9, 9), 1\n"
        "    line = polygon = dot = lambda *_: None\n"
        "    def text(self, at, words, color, rise=0): print(words)\n"
        "aggro.draw(Mine(), aggro.Guard(speed=0).spawn(aggro.Level.empty(), (0, 0)))\n"
        "print({'pygame', 'arcade', 'ursina', 'panda3d'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"idle", b"set()"]
