import pygame
import pytest

import aggro
from aggro.demos.platformer.hills import GOBLIN, PlatformerScene
from aggro.demos.session import Session
from aggro.demos.shared.scene import Controls
from aggro.demos.window import render

STRIKE = Controls(pressed=frozenset("x"))
JUMP = frozenset({"space"})


def alone(at):
    """The hero, with only the goblin on the far tower for company."""
    scene = PlatformerScene()
    for enemy in scene.world.enemies[1:]:
        enemy.remove()
    scene.hero.body.position = at
    scene.update(Controls())
    return scene


def play(scene, seconds, controls=None, kind=aggro.Hurt):
    steps = range(round(seconds * 60))
    events = [event for _ in steps for event in scene.update(controls or Controls())]
    return [event for event in events if isinstance(event, kind)]


def test_the_bot_usually_clears_the_level():
    games = [Session(PlatformerScene(seed)).run(90) for seed in range(3)]
    assert sum(game["outcome"] == "won" and game["beaten"] == 11 for game in games) >= 2


@pytest.mark.parametrize(("held", "apex"), [(frozenset(), 2.81), (JUMP, 3.38)])
def test_holding_jump_goes_higher(held, apex):
    scene = alone((2, 14.4))
    scene.update(Controls(pressed=JUMP, held=held))
    heights = []
    for _ in range(60):
        scene.update(Controls(held=held))
        heights.append(15 - scene.hero.body.bottom)
    assert max(heights) == pytest.approx(apex, abs=0.02)


def test_striking_again_chains_four_blows_and_one_press_is_one_blow():
    scene = alone((2, 14.4))
    blows = play(scene, 1.5, STRIKE, aggro.AttackStarted)
    assert [event.blow for event in blows][:5] == [1, 2, 3, 4, 1]
    play(scene, 2)
    blows = play(scene, 1 / 60, STRIKE, aggro.AttackStarted)
    assert [event.blow for event in blows + play(scene, 2, None, aggro.AttackStarted)] == [1]


def test_a_blow_from_behind_does_double_and_floats_its_number():
    scene = alone((2, 14.4))
    goblin = scene.world.spawn(GOBLIN, (2.9, 14.4), facing=(1, 0))
    first, second, *_ = [hurt for hurt in play(scene, 0.4, STRIKE) if hurt.who is goblin]
    assert 30 <= first.damage <= 34 and 15 <= second.damage <= 17
    above = render(scene).subsurface((60, 360, 160, 80))
    assert pygame.mask.from_threshold(above, (255, 214, 92), (9, 9, 9)).count() > 60


def test_a_goblin_beats_a_hero_who_stands_still():
    scene = alone((2, 14.4))
    scene.world.spawn(GOBLIN, (6, 14.4), facing=(-1, 0))
    *blows, _ = play(scene, 15)
    assert all(abs(blow.damage - 20 / 3) <= 1 for blow in blows)
    assert scene.outcome == "lost"


@pytest.mark.parametrize(
    ("at", "cause", "damages"),
    [
        ((29, 14), "hazard", [15, 15, 15]),
        ((38, 14), "pit", [20]),
        ((45.5, 1.4), "fall", [5 * (13 - 2 * 3.38)]),
    ],
)
def test_traps_pits_and_falls_hurt(at, cause, damages):
    scene = alone((2, 14.4))
    scene.hero.body.position = at
    hurts = play(scene, 1.4)
    assert {hurt.cause for hurt in hurts} == {cause}
    assert [hurt.damage for hurt in hurts] == pytest.approx(damages, abs=0.1)
    assert not scene.hero.body.fell_out


def test_goblins_left_alone_jump_about_and_come_to_no_harm():
    scene = PlatformerScene()
    scene.hero.target.remove()
    jumpers, events = set(), []
    for _ in range(1200):
        events += scene.world.step(0.1)
        jumpers |= {enemy for enemy in scene.world.enemies if enemy.pose == "jump"}
    assert len(jumpers) >= 3 and len(scene.world.enemies) == 11
    assert {event.cause for event in events if isinstance(event, aggro.Hurt)} <= {"fall"}


def test_drawing_with_the_overlay_does_not_change_the_game():
    session = Session(PlatformerScene())
    session.scene.overlay = True
    for step in range(480):
        session.step()
        if step % 20 == 0:
            render(session.scene)
    assert session.summary() == Session(PlatformerScene()).run(8)
