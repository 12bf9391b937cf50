import runpy
from pathlib import Path

import pygame

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "pygame_roguelike.py"))


def test_in_a_corridor_orcs_fight_one_at_a_time():
    game = EXAMPLE["Game"]()
    for way in [(1, 0)] * 9 + [(0, 0)] * 12:
        before = game.player.health
        game.turn(way)
        cells = [game.player.cell, *(monster.cell for monster in game.monsters)]
        assert len(set(cells)) == len(cells) and before - game.player.health <= 2
        assert all(EXAMPLE["MAP"][y][x] != "#" for x, y in cells)
    count = len(game.monsters)
    game.turn((1, 0))
    game.turn((1, 0))
    assert game.player.health < 20 and len(game.monsters) == count - 1


def test_its_loop_obeys_the_keys(monkeypatch):
    presses, cells = iter([pygame.K_RIGHT, pygame.K_r, pygame.K_ESCAPE]), []
    draw = EXAMPLE["Game"].draw
    monkeypatch.setattr(
        EXAMPLE["Game"], "draw", lambda game, *to: (draw(game, *to), cells.append(game.player.cell))
    )
    monkeypatch.setattr(
        pygame.event, "get", lambda: [pygame.event.Event(pygame.KEYDOWN, key=next(presses))]
    )
    EXAMPLE["main"]()
    assert cells == [(3, 2), (2, 2)]
