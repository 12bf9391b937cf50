"""A walker whose body is moved by a game's own physics."""

from itertools import pairwise

import arcade
import pygame
import pytest
from sideways import DT, SIZE, drawn, going_to

import aggro
from aggro import Legs, Level, Walker

# isort: split
import platformers_game as game
from platformers_reach import steer

ARCADE_LEGS = Legs.per_frame(60, run=4, jump=14, gravity=1)


def in_arcade(ledge, legs=ARCADE_LEGS):
    """Chase a player on a ledge, with Arcade's engine. Returns the jumps, and the peak and end."""
    walls = arcade.SpriteList(lazy=True)
    walls.append(arcade.SpriteSolidColor(1280, 32, 0, -16))
    walls.append(arcade.SpriteSolidColor(320, ledge, 360, ledge / 2))
    sprite = arcade.SpriteSolidColor(*SIZE, 0, 16)
    engine = arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=1)
    kind = Walker(legs, sight=aggro.Circle(999, blocked_by="none"))
    enemy = kind.spawn(Level.from_rects(walls, tile=32, y="up"), sprite)
    jumps = peak = 0
    for _ in range(240):
        act = enemy.think(DT, sprite, (400, ledge + 16), grounded=engine.can_jump())
        sprite.change_x = act.step.x
        if act.jump:
            engine.jump(14)
        engine.update()
        jumps, peak = jumps + act.jump, max(peak, sprite.bottom)
    return jumps, peak, sprite


def test_it_plans_with_arcades_jump_and_not_the_formulas():
    assert ARCADE_LEGS.height == pytest.approx(91)
    jumps, peak, sprite = in_arcade(88)
    assert (jumps, peak) == (1, pytest.approx(91, abs=0.3)) and sprite.center_x > 380
    jumps, _, sprite = in_arcade(96)
    assert jumps == 0 and sprite.right == pytest.approx(200, abs=4)
    # The formula says 98, and so hops at that ledge for ever.
    assert in_arcade(96, Legs(240, 840, 3600))[0] > 1


def play(rows, frames=900, push=None, tells=True, **settings):
    rows = [row.strip() for row in rows.strip().splitlines()]
    level, at = drawn(rows)
    legs = game.legs(0 if push is None else game.RUN**2 / (2 * push))
    rect = pygame.Rect(at["e"].x - 12, at["e"].y - 16, *SIZE)
    kind = going_to(at["g"], legs) if "g" in at else Walker(legs, **settings)
    enemy, world, acts = kind.spawn(level, rect), game.RectGame(rows, rect, push), []
    for _ in range(frames):
        acts.append(enemy.think(DT, rect, grounded=world.grounded if tells else None))
        world.apply(acts[-1])
        assert rect.bottom <= len(rows) * 32 and not world.spiked
    return rect, at, acts


TOWER = """
    ..............{}.
    ..........H#####
    ..........H.....
    ..........H.....
    ..........H.....
    .....=======....
    ................
    {}.^.............
    ######..########
"""


@pytest.mark.parametrize("push", [None, 0.5])
@pytest.mark.parametrize("tells", [True, False])
@pytest.mark.parametrize("ends", ["ge", "eg"])
def test_its_intents_take_a_pygame_body_up_and_down(ends, tells, push):
    rect, at, acts = play(TOWER.format(*ends), push=push, tells=tells)
    assert rect.center == pytest.approx(at["g"], abs=3)
    assert not any(a.jump and b.jump for a, b in pairwise(acts))
    assert all(act.step.y == 0 for act in acts if not act.climb)
    assert {"jump", "fall", "move", "idle"} == {act.pose for act in acts}


def test_it_asks_to_drop_to_hold_and_to_climb():
    _, _, acts = play("""
        .e.
        ===
        .g.
        ###
    """)
    assert any(act.drop for act in acts) and not any(act.jump for act in acts)
    rect, at, acts = play("...g\n..##\n..##\ne.##\n####")
    assert any(act.hold for act in acts) and rect.center == pytest.approx(at["g"], abs=2)
    rect, at, acts = play("g..\n#H#\n#H#\n#H#\n#H#\n#H#\neH#\n###")
    assert {act.climb for act in acts} == {0, 1} and rect.center == pytest.approx(at["g"], abs=2)


def test_a_stopping_distance_keeps_a_body_that_coasts_on_its_platform():
    rect, _, acts = play("...e....\n.######.", push=0.125, wander=aggro.Pace())
    assert rect.bottom == 32 and {act.facing.x for act in acts[-300:]} == {-1, 1}


def test_it_hops_over_what_the_level_doesnt_know_of():
    rows = ["........", "e......g", "########"]
    level, at = drawn(rows)
    rect = pygame.Rect(4, 32, *SIZE)
    enemy, world = going_to(at["g"], game.legs()).spawn(level, rect), game.RectGame(rows, rect)
    world.walls.append(pygame.Rect(100, 54, 10, 10))
    for _ in range(200):
        world.apply(enemy.think(DT, rect, grounded=world.grounded))
    assert rect.center == pytest.approx(at["g"], abs=2)


def test_it_gets_about_random_levels():
    tally = steer(1, 8) + steer(2, 8)
    assert tally["arrived"] == tally["tried"] >= 10
