import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import aggro
from aggro.cli.main import main
from aggro.demos import window

TINY_MAP = "type octile\nheight 5\nwidth 9\nmap\n" + "@@@@@@@@@\n" + "@.......@\n" * 3 + "@" * 9


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def summary(capsys, *words):
    assert main([*words, "--headless", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_with_no_display_it_saves_a_picture_says_so_and_prints_only_json():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "PYGAME_HIDE_SUPPORT_PROMPT")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env |= {"PYTHONPATH": str(Path(aggro.__file__).parents[1]), "SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, "-m", "aggro", "--seconds", "1", "--json"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["seconds"] == 1
    assert "no display" in done.stderr and "aggro-patrol.png" in done.stderr
    assert pygame.image.load("aggro-patrol.png").get_size() == (960, 640)


def test_with_no_arguments_it_runs_patrol_and_prints_tables(capsys):
    assert main([]) == 0
    printed = capsys.readouterr().out
    assert all(word in printed for word in ("museum", "Enemy-seconds", "patrol", "checksum"))


def test_the_seed_decides_the_game_and_drawing_does_not(capsys):
    first = summary(capsys, "demo", "--seconds", "2", "--seed", "3")
    assert not list(Path().iterdir())
    again = [
        "demo",
        "patrol",
        "--seconds",
        "2",
        "--seed",
        "3",
        "--screenshot",
        "a.png",
        "--overlay",
    ]
    assert summary(capsys, *again) == first
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert summary(capsys, "demo", "--seconds", "2")["checksum"] != first["checksum"]


def test_in_a_window_only_the_bot_flag_moves_the_player(capsys, monkeypatch):
    monkeypatch.setattr(window, "has_display", lambda: True)
    checksums = []
    for flags in [], ["--bot"], ["--headless"]:
        assert main(["demo", "--seconds", "0.2", "--json", *flags]) == 0
        checksums.append(json.loads(capsys.readouterr().out)["checksum"])
    assert checksums[0] != checksums[1] == checksums[2]
    assert not list(Path().iterdir())


def test_a_map_with_no_markers_gets_a_player_and_guards(capsys):
    Path("tiny.map").write_text(TINY_MAP)
    found = summary(capsys, "play", "tiny.map", "--seconds", "3")
    assert found["enemies"] == 8 and found["events"]["Hit"] > 0
    assert sum(found["states"].values()) == pytest.approx(8 * 3, abs=0.01)
    assert "the map has none" in found["guesses"][-1]


def test_flags_say_what_is_what_on_a_map(capsys, levels):
    path = str(levels / "tiled/kidscancode/maps/level1.tmx")
    found = summary(capsys, "play", path, "--seconds=0", "--spawns=zombie", "--spawns=shotgun")
    assert found["enemies"] == 31


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("demo petrol", "Did you mean 'patrol'?"),
        ("demo --seconds -1", "--seconds can't be negative"),
        ("demo --seconds nan", "--seconds must be a finite number"),
        ("demo --wave 3", "has no waves"),
        ("demo boss --wave 0", "--wave must be 1 or more"),
        ("demo --screenshot nowhere/a.png", "there is no nowhere"),
        ("demo --screenshot a.txt", "End its name with .png"),
        ("demo --seconds 0 --screenshot folder.png", "can't be saved as folder.png"),
        ("play missing.tmx", "missing.tmx"),
        ("play solid.map", "no open ground"),
    ],
)
def test_bad_input_is_one_line_on_stderr(capsys, words, message):
    Path("folder.png").mkdir()
    Path("solid.map").write_text(TINY_MAP.replace(".", "@"))
    assert main([*words.split(), "--headless", "--json"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1
    assert printed.err.startswith("aggro: error: ") and message in printed.err


@pytest.mark.parametrize("module", ["pygame", "rich"])
@pytest.mark.parametrize("words", [["demo"], ["play", "any.tmx"]])
def test_a_missing_extra_says_what_to_install(capsys, monkeypatch, module, words):
    monkeypatch.setitem(sys.modules, module, None)
    assert main(words) == 2
    message = capsys.readouterr().err
    assert f"needs {module}" in message and "run: pip install" in message
    assert ("pygame-ce" in message) == (module == "pygame")  # It would overwrite classic pygame.


@pytest.mark.parametrize("name", ["pygame", "pygame-ce"])
def test_an_old_pygame_is_told_to_upgrade_itself(capsys, monkeypatch, name):
    monkeypatch.setattr(pygame.version, "vernum", (2, 1, 3))
    monkeypatch.setattr(pygame, "IS_CE", name == "pygame-ce", raising=False)
    assert main([]) == 2
    assert capsys.readouterr().err.endswith(f"pip install --upgrade {name}\n")


@pytest.mark.parametrize("name", ["patrol", "platformer", "boss", "barrage"])
def test_each_demo_runs_and_draws(capsys, name):
    found = summary(capsys, "demo", name, "--seconds", "2", "--screenshot", "a.png", "--overlay")
    assert found["seconds"] == 2 and found["states"]
    assert len(set(pygame.image.tobytes(pygame.image.load("a.png"), "RGB"))) > 100


def test_wave_reaches_the_boss_demo(capsys):
    assert summary(capsys, "demo", "boss", "--wave", "3", "--seconds", "3")["wave"] == 3


@pytest.mark.parametrize(("command", "status"), [("--version", 0), ("demo --headless", 2)])
def test_the_command_starts_without_the_tools_extra(command, status):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['rich', 'pygame', 'PIL', 'matplotlib']));"
        "from aggro.cli.main import main; sys.exit(main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *command.split()],
        cwd=Path(aggro.__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == status and "Traceback" not in done.stderr
    assert ("pip install" in done.stderr) == bool(status)
