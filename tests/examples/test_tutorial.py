"""The tutorial's game does what its page says, at each step."""

import re
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import pygame
import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
STEPS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def game_at(step):
    game = {"__name__": "game"}
    exec("\n".join(STEPS[:step]), game)
    return game


def play(game, seconds):
    states = []
    for _ in range(round(seconds * 60)):
        game["update_monster"](1 / 60)
        states.append(game["enemy"].state)
    return [state for state, _ in groupby(states)]


@pytest.mark.parametrize("step", range(1, 7))
def test_its_loop_runs_after_each_step(step, monkeypatch):
    game, frames = game_at(step), iter([[], [], [], [pygame.event.Event(pygame.QUIT)]])
    held = defaultdict(int, {pygame.K_RIGHT: 1, pygame.K_SPACE: 1})
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: held)
    game["main"]()
    assert game["player"].x == 69 and game["monster"].center != (400, 80)


def test_the_guard_chases_strikes_searches_and_goes_back():
    game = game_at(2)
    game["player"].center = (560, 100)
    assert play(game, 1.6)[-2:] == ["chase", "attack"] and game["health"] == 80
    game["player"].center = (60, 360)
    assert play(game, 10)[-3:] == ["search", "return", "patrol"]


def test_why_says_what_the_page_shows():
    game = game_at(4)
    play(game, 1)
    assert f"```text\n{game['enemy'].why()}\n```" in PAGE


def test_the_bull_charges_hurts_once_and_grows_bolder():
    game = game_at(6)
    game["player"].center = (560, 80)
    assert play(game, 2) == ["stalk", "charge"] and game["monster"].left > game["player"].right
    assert (game["health"], game["enemy"].get("temper")) == (80, 140)


def test_a_bull_that_hits_a_wall_is_dazed():
    game = game_at(5)
    game["monster"].center, game["player"].center = (500, 100), (500, 200)
    game["enemy"] = game["BULL"].spawn(
        game["level"], at=game["monster"], route=[(500, 400)], facing=-90
    )
    play(game, 0.6)
    game["player"].center = (60, 360)
    assert play(game, 2) == ["charge"] and game["monster"].bottom == pytest.approx(240, abs=1)
    assert play(game, 0.5) == ["charge", "look"]
