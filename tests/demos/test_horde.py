import json
import re

import pygame
import pytest

from aggro.cli.main import main
from aggro.demos.horde.game import HordeScene
from aggro.demos.session import Session
from aggro.demos.shared.scene import Controls
from aggro.demos.window import render


def test_count_sets_the_size_of_the_horde_and_the_dead_are_replaced(capsys):
    main(["demo", "horde", "--count", "80", "--seconds", "3", "--headless", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert result["enemies"] == 80 and result["kills"] == result["events"]["Died"] > 0


def test_it_prints_its_worst_frame_beside_its_median(capsys):
    main(["demo", "horde", "--count", "40", "--seconds", "0.5", "--headless"])
    median, worst = re.search(
        r"([\d.]+) ms median, ([\d.]+) ms worst", capsys.readouterr().out
    ).groups()
    assert float(median) <= float(worst) > 0


def test_there_are_two_thousand_by_default():
    assert len(HordeScene().world.enemies) == 2000


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("demo horde --count 0", "--count must be 1 or more"),
        ("demo horde --count 100001", "at most 100000"),
        ("demo boss --count 5", "Leave out --count"),
    ],
)
def test_a_bad_count_is_named(capsys, command, message):
    assert main([*command.split(), "--headless"]) == 2
    assert message in capsys.readouterr().err


def test_the_player_moves_and_the_blast_kills_those_near():
    scene = HordeScene(count=1)
    start, enemy = scene.siege.player.position, scene.world.enemies[0]
    scene.update(Controls(1, 0))
    assert scene.siege.player.position.x > start.x
    enemy.position = (start.x + 100, start.y)
    scene.update(Controls(pressed=frozenset({"space"})))
    assert not enemy.alive and scene.siege.charge < 0.1


def test_drawing_shows_the_game_and_never_changes_it():
    drawn, unseen, pictures = Session(HordeScene(count=60)), Session(HordeScene(count=60)), set()
    for number in range(4):
        drawn.run(0.5)
        drawn.scene.overlay = number % 2 == 1
        pictures.add(pygame.image.tobytes(render(drawn.scene).subsurface(0, 150, 960, 400), "RGB"))
    assert len(pictures) == 4
    assert drawn.summary() == unseen.run(2)
