import runpy
from itertools import groupby
from pathlib import Path

import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "pygame_shooter.py"))


def aim_and_fire(game):
    """One frame of a player who leads the oldest enemy, and never dodges."""
    miss = 0
    for foe in game.foes.sprites()[:1]:
        flight = (game.player.rect.y - foe.rect.y) / 700
        miss = foe.rect.centerx + foe.mind.intent.velocity.x * flight - game.player.rect.centerx
    game.update(1 / 60, (miss > 6) - (miss < -6), 0, fire=True)


def test_four_waves_come_in_turn_and_then_a_boss_with_two_phases():
    game = EXAMPLE["Game"]()
    game.player.health = 99
    names, boss, volleys, bullets = {}, [], {}, set()
    for _ in range(120 * 60):
        aim_and_fire(game)
        assert len({foe.name for foe in game.foes}) <= 1
        for foe in game.foes:
            names[foe] = foe.name
            if foe.name == "boss":
                boss.append((foe.mind.state, foe.health))
                volleys.setdefault(foe.mind.state, set()).add(len(set(game.bullets) - bullets))
        bullets = set(game.bullets)
        if game.ending:
            break
    assert game.ending == "You win!"
    assert [(name, len(list(all))) for name, all in groupby(names.values())] == EXAMPLE["PLAN"]
    assert volleys == {"enter": {0}, "fan": {0, 7}, "storm": {0, 8}}
    assert {health for state, health in boss if state == "enter"} == {80}
    assert max(health for state, health in boss if state == "storm") == 40


def test_raiders_sweep_their_lane_and_shoot_down_a_player_who_sits_still():
    game, places = EXAMPLE["Game"](), []
    for _ in range(30 * 60):
        game.update(1 / 60)
        places += [foe.rect.centerx for foe in game.foes if abs(foe.rect.centery - 130) < 1]
    assert game.ending == "Shot down!"
    assert (min(places), max(places)) == pytest.approx(EXAMPLE["LANE"], abs=3)


def test_a_rammer_curves_round_into_the_player():
    game = EXAMPLE["Game"]()
    game.player.rect.center = (700, 300)
    rammer = EXAMPLE["Foe"]("rammer", (100, 200), 0, game)
    lowest = 0
    while not rammer.rect.colliderect(game.player.rect) and game.time < 6:
        game.time += 1 / 60
        rammer.update(1 / 60, game)
        lowest = max(lowest, rammer.rect.centery)
    assert game.time < 6 and lowest > 200 + 60
