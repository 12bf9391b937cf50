import json
from collections import Counter

import pygame
import pytest

from aggro import AggroError
from aggro.cli.main import main
from aggro.demos.barrage import BarrageScene
from aggro.demos.boss import BossScene
from aggro.demos.session import Session
from aggro.demos.shared.scene import Controls
from aggro.demos.window import render


def summary(capsys, command):
    main([*command.split(), "--headless", "--json"])
    return json.loads(capsys.readouterr().out)


def test_the_bot_reaches_wave_5_and_the_bosss_death(capsys):
    result = summary(capsys, "demo boss --seconds 600")
    assert (result["outcome"], result["wave"], result["boss_died"]) == ("won", 5, True)
    assert result["events"]["WaveStarted"] == result["events"]["WaveCleared"] == 5
    assert {"enter", "sweep", "dive", "climb"} <= set(result["states"])


def test_the_bot_lets_the_boss_sweep_both_ways_between_its_dives():
    session, xs, states = Session(BossScene(wave=5)), [], Counter()
    while session.scene.outcome is None and session.steps < 60 * 90:
        session.step(session.scene.bot())
        if (boss := session.scene.boss) is not None:
            states[boss.state] += 1
            xs += [boss.position.x] * (boss.state == "sweep")
    assert session.scene.outcome == "won" and min(xs) < -8 and max(xs) > 8
    assert states["sweep"] > states["dive"] > 60


def test_the_boss_demo_starts_at_a_given_wave(capsys):
    result = summary(capsys, "demo boss --wave 5 --seconds 2")
    assert (result["wave"], list(result["states"])) == (5, ["enter"])
    with pytest.raises(AggroError, match="Choose from 1 to 5"):
        BossScene(wave=6)


def test_the_bot_wins_the_barrage_through_its_three_phases(capsys):
    result = summary(capsys, "demo barrage")
    assert (result["outcome"], result["phase"]) == ("won", 3)
    assert {"bloom", "siege", "storm"} <= set(result["states"])
    assert {"Telegraphed", "Spawned"} <= set(result["events"])


@pytest.mark.parametrize("make", [BossScene, BarrageScene, lambda: BossScene(wave=5)])
def test_a_player_who_does_nothing_loses(make):
    session = Session(make())
    while session.scene.outcome is None and session.steps < 60 * 300:
        session.step(Controls())
    assert session.scene.outcome == "lost"
    assert render(session.scene).get_size() == session.scene.size


@pytest.mark.parametrize("make", [BarrageScene, lambda: BossScene(wave=4)])
def test_drawing_shows_the_game_and_never_changes_it(make):
    drawn, unseen, pictures = Session(make()), Session(make()), set()
    for number in range(12):
        drawn.run(1)
        drawn.scene.overlay = number % 2 == 1
        pictures.add(pygame.image.tobytes(render(drawn.scene), "RGB"))
    assert len(pictures) == 12
    assert drawn.summary() == unseen.run(12)
