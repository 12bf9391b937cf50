"""Where a recording is kept, and what becomes of it when things go wrong."""

import gc
import os
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
from playback import Playback
from skirmish import GUARD, fight, play
from support import DT

import aggro
from aggro.enemy.swapping import swap_kind


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.aggro"


@pytest.mark.parametrize("on_disk", [True, False])
def test_last_keeps_the_end_of_the_whole_recording(path, on_disk):
    (world, _), whole, sizes = fight(), path.with_name("whole.aggro"), []
    with aggro.Recorder(world, whole) as everything:
        recorder = aggro.Recorder(world, path if on_disk else None, last_seconds=2)
        for _ in range(20 * 60 + 25):
            events = world.step(DT)
            everything.capture(events)
            recorder.capture(events)
            sizes += [path.stat().st_size] if on_disk else []
        recorder.close()
        recorder.save(path)
    kept, full = Playback(path), Playback(whole)
    assert kept.complete and 2 <= kept.times[-1] - kept.times[0] < 3.02
    assert kept.frames == full.frames[-len(kept.frames) :]
    assert max(sizes, default=0) < whole.stat().st_size / 2
    assert sorted(each.name for each in path.parent.iterdir()) == ["game.aggro", "whole.aggro"]


@pytest.mark.parametrize("on_disk", [True, False])
def test_saving_does_not_end_the_recording(path, on_disk):
    (world, _), early = fight(), path.with_name("early.aggro")
    with aggro.Recorder(world, path if on_disk else None) as recorder:
        play(world, recorder, 70)
        recorder.save(early)
        play(world, recorder, 30)
    recorder.save(path)
    assert Playback(early).complete and Playback(early).frames == Playback(path).frames[:70]
    assert len(Playback(path).frames) == 100


def test_it_keeps_no_dead_enemy_alive():
    world, _ = fight()
    recorder, ghost = aggro.Recorder(world, last_seconds=1), weakref.ref(world.enemies[0])
    play(world, recorder, 5)
    ghost().remove()
    play(world, recorder, 5)
    gc.collect()
    assert ghost() is None


GAME = """
import os, aggro
world = aggro.World(aggro.Level.empty())
world.spawn(aggro.Guard(speed=90), at=(0, 0))
recorder = aggro.Recorder(world, "game.aggro")
for _ in range(150):
    recorder.capture(world.step(1 / 60))
"""


@pytest.mark.parametrize(("ending", "frames"), [("os._exit(1)", 120), ("1 / 0", 150)])
def test_a_game_that_crashes_leaves_its_recording(path, ending, frames):
    env = os.environ | {"PYTHONPATH": str(Path(aggro.__file__).parents[1])}
    command = [sys.executable, "-c", GAME + ending]
    assert subprocess.run(command, cwd=path.parent, env=env, capture_output=True).returncode == 1
    found = Playback(path)
    assert len(found.frames) == frames and found.complete == (frames == 150)


def test_bad_arguments_are_named_and_spoil_nothing(path):
    (world, hero), level = fight(), aggro.Level.empty()
    notes, enemies = path.with_name("notes.txt"), [GUARD.spawn(level, at=(0, 0))]
    notes.write_text("precious")
    recorder, of_list = aggro.Recorder(world, path), aggro.Recorder(enemies)
    enemies += world.enemies
    for mistake, message in [
        (lambda: aggro.Recorder(level), "takes a World, an enemy or a list"),
        (lambda: aggro.Recorder(iter(enemies)), "takes a World, an enemy or a list"),
        (lambda: aggro.Recorder([hero]), "holds what spawn returns, not <Target"),
        (lambda: aggro.Recorder(world, 30), "path must be the name of a file, not 30"),
        (lambda: aggro.Recorder(world, last_seconds=0), "last_seconds must be more than 0"),
        (lambda: aggro.Recorder(world, reasons_every=-1), "reasons_every can't be negative"),
        (lambda: aggro.Recorder(world, path.parent / "no" / "a"), "there is no .*no"),
        (lambda: aggro.Recorder(world, path.parent), "can't be saved as"),
        (lambda: aggro.Recorder(world, notes), "notes.txt is not a recording"),
        (lambda: recorder.save(notes), "notes.txt is not a recording"),
        (lambda: recorder.capture(DT), "events must be a list, not 0.01"),
        (lambda: recorder.capture(aggro.Arrived(hero)), "not one event"),
        (lambda: aggro.Recorder(world, bullets=world.bullets), "has its own bullets"),
        (lambda: aggro.Recorder([], bullets=[]), "bullets must be of type Bullets"),
        (of_list.capture, "on different levels"),
    ]:
        with pytest.raises(aggro.AggroError, match=message):
            mistake()
    play(world, recorder, 3)
    recorder.close()
    assert len(Playback(path).frames) == 3 and notes.read_text() == "precious"
    with pytest.raises(aggro.AggroError, match="is closed"):
        recorder.capture()


def test_a_disk_that_fills_up_leaves_what_was_written(path):
    resource = pytest.importorskip("resource")
    (world, _), limits = fight(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 60)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 100, limits[1]))
        try:
            with pytest.raises(aggro.FileError, match=r"can't be saved as .*too large"):
                play(world, recorder, 60)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(Playback(path).frames) == 60 and len(world.enemies) == 2


def test_a_reloaded_kind_is_described_again_and_outlasts_trimming(path, monkeypatch):
    world, _ = fight(1)
    monkeypatch.chdir(path.parent)
    with aggro.Recorder(world, path.name, last_seconds=0.5) as recorder:
        monkeypatch.chdir(path.parent.parent)
        play(world, recorder, 30)
        swap_kind(world.enemies[0], aggro.EnemyType(brain=aggro.Brain(aggro.State("nap"))))
        play(world, recorder, 150)
    found = Playback(path)
    row = found.frames[0]["actors"]["Guard 1"]
    assert found.times[0] > 2 and [row["state"]] == found.entries[row["kind"]]["states"] == ["nap"]
