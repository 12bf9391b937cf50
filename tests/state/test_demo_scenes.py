"""A demo that is saved at random steps has the same future, and its facts alone play on."""

import json
import random
import subprocess
import sys
from itertools import pairwise

import pytest
from state import documents, scenes
from state.public_values import differences, public_values

import aggro
from aggro.brain.agent import Agent
from aggro.demos.catalog import DEMOS
from aggro.demos.maps.side import SideScene
from aggro.demos.maps.top import TopScene
from aggro.demos.shared.scene import DT, Controls
from aggro.formats.maps import read_map
from aggro.state.declaration import declaration_of
from aggro.testing import Watch

# The plain build is too slow for a whole game.
SAVES, STEPS = (20, 1400) if aggro.compiled else (5, 300)
OPTIONS = {"horde": {"count": 25}}
STARTS = [(name, OPTIONS.get(name, {})) for name in DEMOS] + [("boss", {"wave": 4})]
every_scene = pytest.mark.parametrize(("name", "options"), STARTS)


def start(name, options):
    scene = DEMOS[name].load()(seed=3, **options)
    scene.update(scene.bot())
    return scene


def random_laps(seed, saves=SAVES):
    """The steps from each save to the next."""
    steps = [0, *sorted(random.Random(seed).sample(range(1, STEPS), saves))]
    return [later - earlier for earlier, later in pairwise(steps)]


def unbroken_run(scene, laps):
    return [scenes.play(scene, steps) for steps in (*laps, 50)]


def broken_run(scene, path, laps):
    checksums = [scenes.play(scene, laps[0])]
    for steps in (*laps[1:], 50):
        scenes.put_away(scene, path)
        old, scene = scene, scenes.take_out(path)
        assert scene.world is not old.world
        checksums.append(scenes.play(scene, steps))
    return checksums


@every_scene
def test_a_scene_goes_on_from_each_save_as_if_unbroken(name, options, tmp_path):
    laps = random_laps(name)
    expected = unbroken_run(start(name, options), laps)
    assert len(set(expected)) > 3
    assert broken_run(start(name, options), tmp_path / "save", laps) == expected


def check_the_facts_alone(scene, path, laps, seconds):
    for steps in laps:
        scenes.play(scene, steps)
        scenes.put_away(scene, path)
        documents.remove_the_exact_part(path)
        loaded = scenes.take_out(path)
        assert differences(public_values(loaded.world), public_values(scene.world)) == []
        watch = Watch(loaded.world)
        for _ in range(round(seconds / DT)):
            controls = loaded.bot() if loaded.outcome is None else Controls()
            watch.update(DT, list(loaded.update(controls)))
        watch.check()
        assert loaded.world.time > scene.world.time


@every_scene
def test_a_scenes_facts_alone_have_its_public_values_and_play_on(name, options, tmp_path):
    check_the_facts_alone(start(name, options), tmp_path / "save", random_laps(name, 2), 5)


@pytest.mark.compiled
@every_scene
def test_they_do_so_from_20_steps_for_half_a_minute_each(name, options, tmp_path):
    check_the_facts_alone(start(name, options), tmp_path / "save", random_laps(name), 30)


@pytest.mark.parametrize(
    "file",
    [
        "tiled/tiled-outside/orthogonal-outside.tmx",
        "ldtk/samples/Typical_2D_platformer_example.ldtk",
    ],
)
def test_so_does_a_scene_on_a_real_map(file, levels, tmp_path):
    def begin():
        found = read_map(levels / file)
        return (SideScene if "ldtk" in file else TopScene)(found)

    laps = random_laps(file)
    assert broken_run(begin(), tmp_path / "save", laps) == unbroken_run(begin(), laps)


@pytest.mark.compiled  # Only a compiled install holds both builds.
@every_scene
def test_either_build_goes_on_from_the_others_saves(name, options, tmp_path):
    scene, paths, expected = start(name, options), [], []
    for lap in range(8):
        paths.append(tmp_path / f"save{lap}")
        scenes.put_away(scene, paths[-1])
        expected.append(scenes.play(scene))
    expected.append(scenes.play(scene))
    # The plain build plays 50 steps on from each save, and saves over it.
    done = subprocess.run(
        [sys.executable, scenes.__file__, *paths], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout.splitlines()[-1])
    assert answer == {"compiled": False, "checksums": expected[:-1]}
    assert [scenes.play(scenes.take_out(path)) for path in paths] == expected[1:]


@pytest.mark.parametrize(
    ("name", "cls", "fact"),
    [
        ("patrol", Agent, "body"),
        ("boss", Agent, "clock"),
        ("horde", aggro.World, "far"),  # The checksum reads only what comes of this one.
    ],
)
def test_that_check_catches_a_fact_left_out(name, cls, fact, tmp_path, monkeypatch):
    options = OPTIONS.get(name, {})
    expected = unbroken_run(start(name, options), [50] * 3)
    monkeypatch.setattr(declaration_of(cls).facts[fact], "write", None)
    assert broken_run(start(name, options), tmp_path / "save", [50] * 3) != expected
