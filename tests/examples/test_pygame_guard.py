import runpy
from pathlib import Path

import pytest

PATH = Path(__file__).parents[2] / "examples" / "pygame_guard.py"


@pytest.fixture
def example():
    return runpy.run_path(str(PATH))


def test_the_guards_patrol_their_routes_and_keep_out_of_walls(example):
    game = example["Game"]()
    unvisited = {point for route in example["ROUTES"] for point in route}
    for _ in range(25 * 60):
        game.update(1 / 60, 0, 0)
        for sentry in game.sentries:
            assert sentry.rect.collidelist(game.walls) == -1
            unvisited = {at for at in unvisited if not sentry.rect.collidepoint(at)}
    assert not unvisited and game.health == 100


def test_a_player_who_walks_into_view_is_caught(example):
    game = example["Game"]()
    game.player.rect.center = (660, 140)
    for _ in range(20 * 60):
        game.update(1 / 60, 0, 0)
    assert game.ending == "Caught!"
