"""``aggro.testing``: scenes, and the bots that play them."""

from dataclasses import replace

import pytest
from support import of_kind

import aggro
from aggro import Cone, Guard, Melee
from aggro.testing import Move, Scene

GUARD = Guard(2, chase_speed=3, radius=0.3, sight=Cone(5, 90), attack=Melee(0.3), health=3)
LEGS = aggro.Legs(run=5, jump=14, gravity=40)


def test_rows_give_the_player_the_goal_and_each_enemy_with_its_route():
    scene = Scene.from_rows(["G.g.", "..g.", "####", "PX.T"], {"G": GUARD, "T": GUARD}, tile=2)
    walker, sentry = scene.world.enemies
    assert (scene.player.position, scene.goal) == ((1, 7), (3, 7))
    for corner in [(5, 1), (5, 3), (1, 1)]:
        scene.run_until(lambda corner=corner: walker.position.distance_to(corner) < 0.05)
    assert scene.world.time == pytest.approx((4 + 2 + 20**0.5) / 2, abs=0.05)
    assert sentry.position == (7, 7)


def test_run_until_stops_at_the_event_and_returns_all_so_far():
    scene = Scene.from_rows("G...P", {"G": GUARD}, tile=1)
    events = scene.run_until(aggro.Hit)
    assert scene.world.time == pytest.approx((4 - 0.6 - 0.3) / 3 + 0.3, abs=0.05)
    assert len(of_kind(events, aggro.Spotted)) == len(of_kind(events, aggro.Hit)) == 1


def test_run_until_says_why_not():
    scene = Scene.from_rows("G.#.P", {"G": GUARD}, tile=1)
    with pytest.raises(AssertionError, match="After 2 s, no Spotted happened") as raised:
        scene.run_until(aggro.Spotted, seconds=2)
    assert str(scene.world.enemies[0].why()) in str(raised.value)


@pytest.mark.parametrize("bot", ["rush", "sneak", "fight", "hide"])
def test_each_bot_goes_round_walls_to_the_goal(bot):
    scene = Scene.from_rows(["P#X", ".#.", "..."], {}, tile=32, speed=64)
    scene.run_until(lambda: scene.outcome, bot=bot)
    # Round the wall's end is 1.8 tiles down, 1.6 across, and up to within 0.8 of the goal.
    assert scene.outcome == "won" and 4.4 / 2 <= scene.world.time <= 5.2 / 2


@pytest.mark.parametrize("bot", ["rush", "sneak", "fight", "hide"])
def test_with_legs_each_bot_jumps(bot):
    scene = Scene.from_rows([".......X", "......##", "P.....##", "##..####"], {}, tile=1, legs=LEGS)
    scene.run_until(lambda: scene.outcome, bot=bot)
    assert scene.outcome == "won"


@pytest.mark.parametrize(("bot", "sightings"), [("rush", 1), ("sneak", 0)])
def test_the_sneak_waits_for_a_sentry_to_look_away(bot, sightings):
    scene = Scene.from_rows(["...........", "~~~~~~~~~~~", "P.........X"], {}, tile=1)
    sentry = scene.world.spawn(Guard(0, sight=Cone(4, 60)), (5.5, 0.5), facing=-90)
    events = scene.run(3, bot)
    sentry.facing = 90
    events += scene.run(3, bot)
    assert scene.outcome == "won" and len(of_kind(events, aggro.Spotted)) == sightings


def test_the_fighter_wins_by_beating_everyone():
    scene = Scene.from_rows(["P...G", ".###.", "G...."], {"G": GUARD}, tile=1, attack=Melee(0.5))
    events = scene.run_until(lambda: scene.outcome, 30, "fight")
    assert scene.outcome == "won" and len(of_kind(events, aggro.Died)) == 2


def test_the_hider_gets_out_of_sight_and_stays_until_it_is_forgotten():
    rows = ["T~......", "~~......", "..P.....", "..####..", "........", "........"]
    turret = Guard(0, sight=aggro.Circle(20), give_up_after=3)
    scene = Scene.from_rows(rows, {"T": turret}, tile=1)
    (enemy,) = scene.world.enemies
    scene.run_until(aggro.Spotted)
    scene.run_until(lambda: enemy.target is None, 10, "hide")
    assert not scene.world.level.line_of_sight(enemy.position, scene.player.position)


def test_a_player_who_dies_has_lost_and_a_blow_throws_one_who_walks():
    bully = replace(GUARD, attack=Melee(0.3, knockback=2))
    scene = Scene.from_rows("G..P......", {"G": bully}, tile=1, health=2)

    def holds_back(scene):
        yield Move(scene.player.position)

    scene.run_until(lambda: scene.outcome, bot=holds_back)
    assert scene.outcome == "lost" and scene.player.position.x == pytest.approx(5.5, abs=0.3)


def test_a_bot_of_your_own_moves_for_as_long_as_it_says():
    def bot(scene):
        yield Move((20, 0.5), seconds=1)
        yield Move((20, 0.5), sneak=True, seconds=2)

    scene = Scene.from_rows("P" + "." * 20, {}, tile=1, speed=3)
    scene.run(5, bot)
    assert scene.player.position == pytest.approx((0.5 + 3 + 2 * 1.5, 0.5))


def test_bots_play_in_three_dimensions():
    world = aggro.World(aggro.Level.from_rows(["....", ".##.", "...."], tile=1, y="height"))
    player = world.add_target((0.5, 1, 0.5), radius=0.3)
    world.spawn(Guard(1, sight=Cone(2, 90)), (3.5, 1, 0.5))
    scene = Scene(world, goal=(3.5, 1, 2.5))
    for bot in ("sneak", "hide", "fight", "rush"):
        scene.run(2, bot)
    assert scene.outcome == "won" and player.position.y == 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Scene.from_rows("G.B", {"G": GUARD}, tile=1), "kinds has no 'B'"),
        (lambda: Scene.from_rows("G", {"G": GUARD}, tile=1).run(1, "rush"), "needs a player"),
        (lambda: Scene.from_rows("P", {}, tile=1).run(1, "rash"), "Did you mean 'rush'"),
        (lambda: Scene.from_rows("P", {}, tile=1).run(1, lambda scene: Move()), "must yield"),
        (lambda: Scene.from_rows("P", {}, tile=1).run(1, lambda scene: [(1, 1)]), "type Move"),
        (lambda: Scene.from_rows("P", {}, tile=1).run_until(True), "must be a function"),
        (lambda: Scene.from_rows("P", {}, tile=1).run(-1), "can't be negative"),
    ],
)
def test_bad_input(mistake, message):
    with pytest.raises(aggro.AggroError, match=message):
        mistake()
