import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import playtest_scenes
import pytest

import aggro
from aggro.cli.main import main
from aggro.cli.playtest import _quoted_for_windows

SCENES = playtest_scenes.__file__


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


@pytest.fixture
def no_plots(monkeypatch):
    """They take most of a short playtest's time, and have tests of their own."""
    monkeypatch.setattr("aggro.tools.playtests.page.plots", lambda *_: [])


def hall():
    Path("hall.map").write_text("type octile\nheight 1\nwidth 12\nmap\n" + "." * 12 + "\n")
    return "hall.map"


def as_json(capsys, *words, status=0):
    assert main(["playtest", *map(str, words), "--json", "--jobs", "0"]) == status
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", ["patrol", "platformer", "boss", "barrage"])
def test_every_bot_plays_a_demo(name, capsys, no_plots):
    report = as_json(capsys, name, "--runs", 7, "--seconds", 1)
    bots = ["rush", "sneak", "fight", "hide", "kite", "strafe", "demo"]
    assert [run["bot"] for run in report["runs"]] == bots
    assert report["findings"] == []


def test_the_demos_own_bot_plays_as_it_does_in_the_demo(capsys, no_plots):
    (run,) = as_json(capsys, "platformer", "--runs", 1, "--seconds", 2, "--bot", "demo")["runs"]
    main(["demo", "platformer", "--headless", "--seconds", "2", "--json"])
    assert run["checksum"] == json.loads(capsys.readouterr().out)["checksum"]


def test_a_map_with_an_enemy_file_and_a_setting_to_vary(capsys, no_plots):
    Path("foes.toml").write_text(
        '[ogre]\ntype = "Guard"\nspeed = 0\nsight = { type = "Circle", range = 1 }\n'
    )
    words = [hall(), "--enemies", "foes.toml", "--vary", "ogre.sight.range=0,50"]
    runs = as_json(capsys, *words, "--runs", 2, "--seconds", 3, "--bot", "rush")["runs"]
    assert [(run["seed"], run["time_to_detection"]) for run in runs] == [
        (0, None), (1, None), (0, 0.017), (1, 0.017),
    ]  # fmt: skip
    assert {run["outcome"] for run in runs} == {"won"}


def test_the_first_sense_of_a_maps_own_guards_can_be_varied(capsys, no_plots):
    words = [hall(), "--vary", "guard.sight.range=0,50", "--vary", "guard.sight.degrees=360"]
    words += ["--vary", "guard.sight.1.range=0"]
    near, far = as_json(capsys, *words, "--runs", 1, "--seconds", 0.25)["runs"]
    assert near["time_to_detection"] is None
    assert far["time_to_detection"] == pytest.approx(0.2, abs=0.02)  # That is its reaction.


def test_a_finding_exits_1_and_its_command_repeats_it(capsys, no_plots):
    words = [f"{SCENES}:walled_in", "--bot", f"{SCENES}:stands", "--vary", "guard.moving=snap"]
    (finding,) = as_json(capsys, *words, "--runs", 3, "--seconds", 5, status=1)["findings"]
    again = as_json(capsys, *shlex.split(finding["command"])[2:], status=1)
    elsewhere = dict.fromkeys(["recording", "command"])
    assert [each | elsewhere for each in again["findings"]] == [finding | elsewhere]
    assert len(again["runs"]) == 1
    assert main(["inspect", finding["recording"], "--out", "run.html"]) == 0


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\maps\a.tmx", r"C:\maps\a.tmx"),
        ("a&b", '"a&b"'),
        ("my maps\\", '"my maps\\\\"'),
        ('guard.moving="snap"', r'"guard.moving=\"snap\""'),
    ],
)
def test_a_command_for_windows_is_quoted_as_its_programs_read_it(word, quoted):
    assert _quoted_for_windows(word) == quoted


def test_the_tables_show_a_users_names_as_they_are(capsys, no_plots):
    words = ["playtest", "--runs", "2", "--seconds", "4", "--bot", "playtest_scenes:stands"]
    assert main([*words, "playtest_scenes:turret"]) == 0
    shown = capsys.readouterr().out
    assert f"{playtest_scenes.TAG} 15.0" in shown and "9% to 91%" in shown
    assert main([*words, "playtest_scenes:walled_in", "--out", "here"]) == 1
    shown = capsys.readouterr().out
    assert "1 finding in 2 runs: stuck (1)." in shown and "--seed 1 --runs 1" in shown
    assert playtest_scenes.TAG in shown and Path("here/report.html").exists()


@pytest.mark.skipif(os.name != "posix", reason="It signals a process group.")
def test_ctrl_c_prints_what_has_finished_and_leaves_no_worker():
    command = [sys.executable, "-m", "aggro", "playtest", f"{SCENES}:endless", "--json"]
    environment = {**os.environ, "PYTHONPATH": str(Path(aggro.__file__).parents[1])}
    with subprocess.Popen(
        [*command, "--jobs", "2", "--seconds", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        env=environment, start_new_session=True, preexec_fn=_hear_ctrl_c,
    ) as process:  # fmt: skip
        deadline = time.monotonic() + 60
        while len(list(Path().glob("*.pid"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        time.sleep(0.5)
        os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    report = json.loads(out)
    assert (process.returncode, errors, report["interrupted"]) == (130, b"", True)
    assert [run["seed"] for run in report["runs"]] == [0, 1, 2]
    assert "It was interrupted" in Path("aggro-playtest/report.html").read_text(encoding="utf-8")
    for note in Path().glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(note.read_text()), 0)


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("patrl", "Did you mean 'patrol'"),
        ("nowhere.tmx", "nowhere.tmx"),
        ("patrol --enemies foes.toml", "patrol is no map"),
        ("patrol --runs 0", "--runs must be 1 or more"),
        ("patrol --seconds nan", "--seconds must be a finite number"),
        ("patrol --bot rash", "Did you mean 'rush'"),
        ("patrol --vary guard.speed", "Write it like"),
        ("patrol --vary watchman.sight.rang=1,2", "Did you mean 'range'"),
        ("patrol --ignore shake", "Did you mean 'shaking'"),
        ("nowhere.py:scene", "nowhere.py can't be loaded"),
        ("playtest_scenes:yrd", "Did you mean 'yard'"),
    ],
)
def test_bad_input(words, message, capsys):
    assert main(["playtest", *words.split(), "--jobs", "0"]) == 2
    assert message in capsys.readouterr().err
