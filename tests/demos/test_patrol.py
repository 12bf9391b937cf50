from functools import partial

import pygame
import pytest

import aggro
from aggro.demos.patrol import museum
from aggro.demos.patrol.game import PatrolScene
from aggro.demos.patrol.museum import center
from aggro.demos.playtesting import demo_scene
from aggro.demos.session import Session
from aggro.demos.shared.scene import Controls
from aggro.demos.window import render


def staged(tag, at):
    """The museum with one of its staff, and the thief put at a tile."""
    scene = PatrolScene()
    kept = next(enemy for enemy in scene.world.enemies if enemy.tag == tag)
    for enemy in scene.world.enemies:
        if enemy is not kept:
            enemy.remove()
    scene.heist.thief.position = center(*at)
    return scene, kept


def play(scene, seconds, controls=Controls()):  # noqa: B008
    return [event for _ in range(round(seconds * 60)) for event in scene.update(controls)]


def test_the_bot_usually_gets_out_with_every_gem():
    games = [Session(PatrolScene(seed)).run(120) for seed in range(3)]
    wins = [game for game in games if game["outcome"] == "won"]
    assert len(wins) >= 2
    assert all((game["gems"], game["events"]["Taken"]) == (5, 6) for game in wins)


def test_a_thief_who_stands_in_the_open_is_caught():
    scene, _ = staged("watchman", (6, 2))
    while scene.outcome is None and scene.world.time < 30:
        scene.update(Controls())
    assert (scene.outcome, scene.report()) == ("lost", {"gems": 0, "hearts": 0})


@pytest.mark.parametrize("at", [(2, 16), (1, 6)], ids=["exit", "fern"])
def test_the_start_and_the_ferns_are_safe(at):
    scene = PatrolScene()
    scene.heist.thief.position = center(*at)
    assert not any(isinstance(event, aggro.Spotted) for event in play(scene, 40))


def test_the_door_stops_the_thief_until_the_key_is_taken():
    scene, _ = staged("brute", (20, 4))
    thief = scene.heist.thief
    play(scene, 1, Controls(x=1))
    assert thief.position.x == pytest.approx(21 * 32 - 9, abs=0.01)
    for at in (27, 15), (20, 4):
        thief.position = center(*at)
        play(scene, 1, Controls(x=1))
    assert thief.position.x > 23 * 32


def test_a_coin_draws_a_guard_to_where_it_lands():
    scene, guard = staged("watchman", (1, 6))
    scene.heist.thief.facing = (1, 0)
    scene.update(Controls(pressed=frozenset({"space"})))
    (landed,) = [event for event in play(scene, 0.5) if type(event).__name__ == "CoinLanded"]
    assert (guard.state, scene.heist.coins) == ("investigate", 3)
    play(scene, 4)
    assert guard.position.distance_to(landed.position) < 24


@pytest.mark.parametrize("creeps", [False, True])
def test_a_guard_hears_steps_behind_him_unless_the_thief_creeps(creeps):
    scene, guard = staged("watchman", (2, 16))
    events = []
    for _ in range(60):
        scene.heist.thief.position = guard.position - guard.facing * 30
        events += scene.update(Controls(x=1, held=frozenset("c" * creeps)))
    assert any(isinstance(event, aggro.Heard) for event in events) != creeps
    assert scene.heist.thief.visibility == (0.35 if creeps else 1)


def test_a_watchman_who_spots_the_thief_calls_the_others():
    scene = PatrolScene()
    scene.heist.thief.position = center(12, 10.5)
    told = {event.who.tag for event in play(scene, 6) if isinstance(event, aggro.Informed)}
    assert told == {"watchman", "drone"}


def test_a_dash_is_quick_and_needs_a_rest():
    scene, _ = staged("turret", (10, 14))
    play(scene, 1, Controls(x=1, pressed=frozenset({"shift"})))
    run = scene.heist.thief.position.x - center(10, 14).x
    assert run == pytest.approx(0.18 * 380 + 0.82 * 128, abs=4)


@pytest.mark.parametrize(
    ("tag", "at"),
    [("turret", (26, 4)), ("brute", (16, 14.5)), ("drone", (16, 2)), ("hound", (25, 14))],
)
def test_each_of_the_staff_can_hurt(tag, at):
    scene, enemy = staged(tag, at)
    hurts = [event for event in play(scene, 20) if isinstance(event, aggro.Hurt)]
    assert hurts and all(hurt.source is enemy for hurt in hurts)


def test_the_hound_stays_on_its_leash():
    scene, hound = staged("hound", (2, 16))
    states = set()
    for _ in range(600):
        scene.heist.thief.position = (hound.position.x - 50, center(0, 14.5).y)
        scene.update(Controls())
        states.add(hound.state)
        assert hound.position.x > center(23, 0).x - 160
    assert {"chase", "return"} <= states


def test_taking_everything_sets_off_the_drone_and_opens_the_exit():
    scene, drone = staged("drone", (2, 16))
    for loot in list(scene.heist.loot):
        scene.heist.thief.position = loot.position
        play(scene, 0.05)
    assert (drone.state, scene.outcome) == ("sweep", None)
    scene.heist.thief.position = center(2, 16)
    play(scene, 0.05)
    assert scene.outcome == "won"


def test_drawing_changes_the_picture_and_not_the_game():
    session, frames = Session(PatrolScene()), set()
    for step in range(240):
        session.step()
        if step % 30 == 0:
            session.scene.overlay = step > 100
            frames.add(pygame.image.tobytes(render(session.scene), "RGB"))
    assert len(frames) == 8
    assert session.summary() == Session(PatrolScene()).run(4)


@pytest.mark.parametrize("name", ["WATCHMAN", "HOUND", "TURRET", "DRONE", "BRUTE"])
def test_the_museums_enemies_pass_the_checker(name):
    assert aggro.check(getattr(museum, name)).problems == ()


def test_a_far_sighted_watchman_does_not_shake_at_a_player_who_hides():
    scene, vary = partial(demo_scene, "patrol"), {"watchman.sight.range": [400]}
    report = aggro.playtest(scene, runs=1, seed=13, seconds=20, bots="hide", vary=vary, jobs=0)
    assert len(report.runs) == 1 and not report.findings
