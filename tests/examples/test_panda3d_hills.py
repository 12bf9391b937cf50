import json
import subprocess
import sys
from math import dist
from pathlib import Path

import pytest
from PIL import Image


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    picture = tmp_path_factory.mktemp("panda3d") / "scene.png"
    command = [sys.executable, Path(__file__).with_name("play_panda3d.py"), picture]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, check=False)
    assert done.returncode == 0, done.stderr
    return {**json.loads(done.stdout.splitlines()[-1]), "picture": picture}


def test_a_sentry_walks_its_beat_on_the_hills_and_round_the_rocks(played):
    frames = played["alone"]
    assert {frame["state"] for frame in frames} == {"patrol"}
    assert min(dist(frame["at"][:2], (30, 9)) for frame in frames) < 0.2
    assert max(abs(frame["above"]) for frame in frames) < 0.06


def test_the_game_can_be_lost_and_won(played):
    assert played["met"][-1]["words"].startswith("Caught!")
    assert played["won"][-1]["words"].startswith("You win!")


def test_it_draws_its_cast(played):
    colors = Image.open(played["picture"]).convert("RGB").getcolors(1 << 20)
    for wanted in (255, 64, 64), (77, 179, 255), (255, 204, 25):
        assert sum(count for count, color in colors if dist(color, wanted) < 12) > 100, wanted
