"""--record and --gif."""

import json
import sys
from collections import Counter
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageChops, ImageStat
from playback import Playback

from aggro.cli.main import main
from aggro.demos import captures, window
from aggro.demos.session import Session

TINY_MAP = "type octile\nheight 5\nwidth 9\nmap\n" + "@@@@@@@@@\n" + "@.......@\n" * 3 + "@" * 9


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "words",
    ["demo patrol", "demo platformer", "demo boss", "demo horde --count 50", "play tiny.map"],
)
def test_a_recording_holds_the_game_that_the_summary_counts(capsys, words):
    Path("tiny.map").write_text(TINY_MAP)
    command = [*words.split(), "--headless", "--json", "--seconds", "1.5"]
    assert main(command) == 0
    plain = json.loads(capsys.readouterr().out)
    assert main([*command, "--record", "game.aggro"]) == 0
    assert json.loads(capsys.readouterr().out) == plain
    found = Playback(Path("game.aggro"))
    assert found.complete and (found.times[0], found.times[-1]) == (0, 1.5)
    assert Counter(name for name, _ in found.events if name != "Noise") == plain["events"]
    assert main(["inspect", "game.aggro"]) == 0


def test_each_restart_gets_a_file_of_its_own(monkeypatch):
    monkeypatch.setattr(window, "has_display", lambda: True)
    pygame.display.init()
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_r))
    assert main(["demo", "--seconds", "0.1", "--json", "--record", "game.aggro"]) == 0
    assert [Playback(Path(name)).times[-1] for name in ("game.aggro", "game-2.aggro")] == [0, 0.1]


def test_ctrl_c_keeps_what_was_played(monkeypatch):
    def interrupted(session, seconds):
        for _ in range(6):
            session.step()
        raise KeyboardInterrupt

    monkeypatch.setattr(Session, "run", interrupted)
    assert main(["demo", "--headless", "--record", "a.aggro", "--gif", "a.gif"]) == 130
    assert Playback(Path("a.aggro")).complete and Image.open("a.gif").n_frames == 3


@pytest.mark.parametrize(("most", "milliseconds"), [(20, 550), (0.2, 200)])
def test_a_gif_runs_at_the_games_speed_and_ends_on_its_last_frame(monkeypatch, most, milliseconds):
    monkeypatch.setattr(captures, "GIF_SECONDS", most)
    flags = "--headless --seconds 0.5 --gif a.gif --screenshot a.png"
    assert main(["demo", *flags.split()]) == 0
    gif, errors, total = Image.open("a.gif"), [], 0
    last = Image.open("a.png").convert("RGB").resize(gif.size, Image.Resampling.BOX)
    for index in range(gif.n_frames):
        gif.seek(index)
        total += gif.info["duration"]
        errors.append(max(ImageStat.Stat(ImageChops.difference(gif.convert("RGB"), last)).mean))
    assert total == milliseconds and errors[-1] == min(errors) < 8


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--gif a.mp4", "End its name with .gif"),
        ("--gif nowhere/a.gif", "there is no nowhere"),
        ("--gif folder.gif", "can't be saved as folder.gif"),
        ("--record nowhere/a.aggro", "there is no nowhere"),
        ("--record tiny.map", "tiny.map is not a recording"),
    ],
)
def test_bad_names_are_refused(capsys, flags, message):
    Path("folder.gif").mkdir()
    Path("tiny.map").write_text(TINY_MAP)
    assert main(["demo", "--headless", "--seconds", "0", *flags.split()]) == 2
    assert message in capsys.readouterr().err and Path("tiny.map").read_text() == TINY_MAP


def test_a_missing_pillow_is_reported_before_the_game(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    assert main(["demo", "--headless", "--gif", "a.gif", "--record", "a.aggro"]) == 2
    assert "--gif needs PIL" in capsys.readouterr().err and not list(Path().iterdir())
