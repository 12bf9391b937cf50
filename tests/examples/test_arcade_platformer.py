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
    floors, lives = [], game.lives
    for _ in range(seconds * 60):
        game.on_fixed_update(1 / 60)
        if game.enemy.change_y == 0 and game.enemy_physics.can_jump():
            floors.append(round(game.enemy.bottom / 8) * 8)
        if game.lives < lives:
            return [floor for floor, _ in groupby(floors)]
    return None


@pytest.mark.parametrize("x", [78, 301, 555.5, 900])
def test_the_enemy_chases_the_player_up_three_platforms_and_down_again(game, x):
    game.enemy.center_x = x
    assert floors_until_caught(game, 10) == [32, 128, 224, 320]
    assert floors_until_caught(game, 10)[-1] == 32


def test_its_blow_has_a_windup_and_misses_a_player_who_runs(game):
    import arcade

    game.player.position = (150, 50)
    for _ in range(60):
        game.on_fixed_update(1 / 60)
        if game.enemy.color == arcade.color.RED:
            break
    assert game.player.left - game.enemy.right <= 10 and game.lives == 3
    game.on_key_press(arcade.key.RIGHT, 0)
    for _ in range(130):
        game.on_fixed_update(1 / 60)
    assert (game.lives, game.score) == (3, 0)
    for _ in range(30 * 60):
        game.on_fixed_update(1 / 60)
    assert game.lives == 0
    game.on_key_press(arcade.key.R, 0)
    assert (game.lives, game.enemy.position) == (3, (70, 50))


def test_the_keys_move_the_player_and_it_draws(game):
    import arcade

    game.on_key_press(arcade.key.LEFT, 0)
    game.on_key_press(arcade.key.SPACE, 0)
    for _ in range(10):
        game.on_fixed_update(1 / 60)
    game.on_draw()
    assert game.player.center_x == 862 - 60 and game.player.bottom > 400
    assert arcade.get_pixel(*map(round, game.enemy.position)) == arcade.color.ORANGE[:3]
    assert game.help.text.startswith("Arrows") and 0 < game.help.left < game.help.right < 960
    plain = arcade.get_image()
    assert plain.crop((0, 510, 960, 540)).convert("L").getextrema()[1] > 200
    game.on_key_press(arcade.key.TAB, 0)
    game.on_draw()
    assert arcade.get_image() != plain
