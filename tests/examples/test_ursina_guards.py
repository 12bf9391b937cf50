import json
import subprocess
import sys
from itertools import groupby, pairwise
from math import dist
from pathlib import Path

import pytest
from PIL import Image

DT = 1 / 20


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    picture = tmp_path_factory.mktemp("ursina") / "scene.png"
    command = [sys.executable, Path(__file__).with_name("play_ursina.py"), picture]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, check=False)
    assert done.returncode == 0, done.stderr
    return {**json.loads(done.stdout.splitlines()[-1]), "picture": picture}


def track(frames, name, field):
    return [frame[name][field] for frame in frames]


def runs(items):
    return [item for item, _ in groupby(items)]


def visits(places, points, within):
    return runs(n for at in places for n, point in enumerate(points) if dist(at, point) <= within)


def test_the_drone_loops_at_10_and_noses_up_on_the_climb(played):
    places, aheads = (track(played["alone"], "drone", field) for field in ("at", "ahead"))
    assert visits(places, played["CIRCUIT"], 1)[:6] == [0, 1, 2, 3, 0, 1]
    assert dist(places[5], places[6]) == pytest.approx(10 * DT, abs=1e-4)
    climb = [0, 4.5 / 141.25**0.5, 11 / 141.25**0.5]
    assert [each / 0.6 for each in aheads[15]] == pytest.approx(climb, abs=0.02)


def test_the_guard_follows_its_links_up_to_the_balcony_and_waits_a_second_at_each_post(played):
    places = track(played["alone"], "guard", "at")
    assert visits(places, list(played["POSTS"].values()), 0.51)[:4] == [0, 1, 2, 0]
    steps = [dist(a[::2], b[::2]) for a, b in pairwise(places)]
    waits = [len(list(run)) * DT for still, run in groupby(s < 1e-5 for s in steps) if still]
    assert waits[:3] == pytest.approx([1, 1, 1], abs=0.11)
    assert max(steps) == pytest.approx(2 * DT, abs=1e-4)


def test_the_guard_chases_within_5_attacks_within_1_and_ends_the_game(played):
    frames = played["walk in"]
    assert runs(track(frames, "guard", "state")) == ["patrol", "chase", "attack"]
    for state, distance in ("chase", 5), ("attack", 1):
        first = next(frame for frame in frames if frame["guard"]["state"] == state)
        assert dist(first["guard"]["at"], first["player"]) == pytest.approx(distance, abs=0.2)
    assert frames[-1]["words"].startswith("Caught!")


def test_the_stalker_steers_round_its_beat(played):
    places, aheads = (track(played["alone"], "stalker", field) for field in ("at", "ahead"))
    assert visits(places, played["BEAT"], 1)[:5] == [0, 1, 2, 3, 0]
    for (a, b), ahead in zip(pairwise(places), aheads[1:], strict=True):
        sideways = (b[0] - a[0]) * ahead[2] - (b[2] - a[2]) * ahead[0]
        assert abs(sideways) < 0.015


def test_the_stalker_sees_only_its_sector(played):
    assert runs(track(played["beside"], "stalker", "state")) == ["patrol"]
    assert played["ahead"][-1]["stalker"]["state"] == "hunt"
    assert not played["ahead"][-1]["words"].startswith("Lives 3")


def test_the_low_wall_hides_only_a_player_who_crouches(played):
    assert runs(track(played["crouched"], "stalker", "state")) == ["patrol"]
    assert "hunt" in track(played["standing"], "stalker", "state")


def test_the_player_climbs_the_ramp_to_the_balcony(played):
    assert played["ramp"][-1]["player"] == pytest.approx([0, 3.5, 5.75], abs=0.3)


def test_the_player_walks_at_2_stops_at_walls_and_takes_gems(played):
    assert played["walk in"][59]["player"] == pytest.approx([-2, 1, -1], abs=2e-3)
    assert played["wall"][-1]["player"] == pytest.approx([-1.5, 1, -2], abs=0.11)
    assert played["gem"][-1]["words"].endswith("Gems left 4")


def test_it_draws_its_cast_and_its_keys(played):
    picture = Image.open(played["picture"]).convert("RGB")
    left, _, right, _ = (
        picture.crop((0, 500, 960, 540)).convert("L").point(lambda v: v > 180).getbbox()
    )
    assert 100 < left < 350 and 610 < right < 860
    picture = picture.convert("HSV")
    hues = [h * 360 / 255 for h, s, v in picture.getdata() if s > 220 and v > 120]
    for hue in 30, 60, 90, 210, 300:  # The guard, gems, player, drone and stalker.
        assert sum(abs(each - hue) < 20 for each in hues) > 200, hue
