"""Saving, loading and going on at every 50th step gives the checksums of the unbroken run."""

import json
import subprocess
import sys

import pytest
from saving import scenes

import aggro
from aggro.demos.catalog import DEMOS
from aggro.demos.maps.side import SideScene
from aggro.demos.maps.top import TopScene
from aggro.formats.maps import read_map
from aggro.saving.catalog import FORMS

LAPS = 36 if aggro.compiled else 5  # Of 50 steps. The plain build is too slow for a whole game.
OPTIONS = {"horde": {"count": 25}}
STARTS = [(name, OPTIONS.get(name, {})) for name in DEMOS] + [("boss", {"wave": 4})]
every_scene = pytest.mark.parametrize(("name", "options"), STARTS)


def start(name, options):
    scene = DEMOS[name].load()(seed=3, **options)
    for enemy in scene.world.enemies:
        if enemy.state == "script":
            enemy.remove()
    scene.update(scene.bot())
    return scene


def unbroken_run(scene, laps=LAPS):
    return [scenes.play(scene) for _ in range(laps)]


def broken_run(scene, path, laps=LAPS):
    checksums = []
    for _ in range(laps):
        scenes.put_away(scene, path)
        old, scene = scene, scenes.take_out(path)
        assert scene.world is not old.world
        checksums.append(scenes.play(scene))
    return checksums


@every_scene
def test_a_scene_goes_on_from_each_save_as_if_unbroken(name, options, tmp_path):
    expected = unbroken_run(start(name, options))
    assert len(set(expected)) > 3
    assert broken_run(start(name, options), tmp_path / "save") == expected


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

    assert broken_run(begin(), tmp_path / "save") == unbroken_run(begin())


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
    ("name", "form", "field"),
    [
        ("patrol", "TopDownBody", "facing_x"),
        ("boss", "Enemy", "_clock"),
        ("horde", "World", "_pacing"),  # The checksum reads only what comes of this one.
    ],
)
def test_that_check_catches_a_field_left_out(name, form, field, tmp_path, monkeypatch):
    options = OPTIONS.get(name, {})
    expected = unbroken_run(start(name, options), 3)
    monkeypatch.setattr(FORMS[form], "fields", FORMS[form].fields - {field})
    assert broken_run(start(name, options), tmp_path / "save", 3) != expected
