import runpy
from itertools import groupby
from pathlib import Path

import pytest

PATH = Path(__file__).parents[2] / "examples" / "arcade_platformer.py"


@pytest.fixture
def game():
    window = runpy.run_path(str(PATH))["Game"]()
    yield window
    window.close()


def floors_until_caught(game, seconds):
    """The height of each floor that the enemy stands on, in order."""
    floors, catches = [], game.catches
    for _ in range(seconds * 60):
        game.on_fixed_update(1 / 60)
        if game.enemy.change_y == 0 and game.enemy_physics.can_jump():
            floors.append(round(game.enemy.bottom / 8) * 8)
        if game.catches > catches:
            return [floor for floor, _ in groupby(floors)]
    return None


@pytest.mark.parametrize("x", [78, 301, 555.5, 900])
def test_the_enemy_chases_the_player_up_three_platforms_and_down_again(game, x):
    game.enemy.center_x = x
    assert floors_until_caught(game, 10) == [32, 128, 224, 320]
    assert floors_until_caught(game, 10)[-1] == 32


def test_the_keys_move_the_player_and_it_draws(game):
    import arcade

    game.on_key_press(arcade.key.LEFT, 0)
    game.on_key_press(arcade.key.SPACE, 0)
    for _ in range(10):
        game.on_fixed_update(1 / 60)
    game.on_draw()
    assert game.player.center_x == 862 - 60 and game.player.bottom > 400
    assert arcade.get_pixel(*map(round, game.enemy.position)) == arcade.color.ORANGE[:3]
