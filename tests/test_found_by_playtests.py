"""Faults that playtests found in aggro. ``run`` fails if any watcher fires."""

from dataclasses import replace

import pytest
from support import of_kind

import aggro
from aggro import Cone, Guard, Melee, Walker
from aggro.demos.patrol.museum import BRUTE
from aggro.testing import Scene

LEGS = aggro.Legs(run=5, jump=10, gravity=40)


@pytest.mark.parametrize("speed", [1, 3])
@pytest.mark.parametrize("reach", [0.1, 0.2, 0.3, 0.4])
def test_a_chase_that_ends_exactly_at_its_reach_goes_on_to_the_attack(speed, reach):
    scene = Scene.from_rows("G...P", {"G": Guard(speed, radius=0.3, attack=Melee(reach))}, tile=1)
    scene.run_until(aggro.AttackStarted, seconds=(3.4 - reach) / speed + 0.1)


@pytest.mark.parametrize("side", [1, -1])
def test_a_target_that_wriggles_inside_a_walker_is_kept_in_sight_and_hit(side):
    kind = Walker(LEGS, size=(0.8, 0.8), sight=Cone(5, 120), attack=Melee(0.3, degrees=90))
    scene = Scene.from_rows([".G.P", "####"], {"G": replace(kind, wander=False)}, tile=1)
    (walker,) = scene.world.enemies
    scene.run_until(aggro.Spotted)
    events = []
    for frame in range(240):
        scene.player.position = walker.position + aggro.Vec(0.02 * (side if frame % 2 else -1), 0)
        events += scene.run(1 / 60)
        assert walker.sees_target
    assert len(of_kind(events, aggro.Hit)) == 4


def test_a_walker_that_cannot_get_back_to_its_route_roams_where_it_is():
    rows = ["G.g.......", "####......", "####......", "####......", "####...P..", "##########"]
    kind = Walker(LEGS, size=(0.8, 0.8), sight=aggro.Circle(20, blocked_by=()), give_up_after=1)
    scene = Scene.from_rows(rows, {"G": kind}, tile=1)
    (walker,) = scene.world.enemies
    scene.run_until(lambda: walker.gap < 0.1)
    scene.player.remove()
    scene.run(20)
    assert walker.state == "wander" and walker.position.y > 4


@pytest.mark.parametrize("seed", [1, 2, 28])
def test_wanderers_in_a_small_room_do_not_shake(seed):
    kind = Guard(1.3, radius=0.3, wander=1.5)
    scene = Scene.from_rows(["GGG", "G.G", "GGG"], {"G": kind}, tile=1, seed=seed)
    scene.run(15)
    assert all(enemy.position != enemy.home for enemy in scene.world.enemies)


def test_the_museums_brute_ends_his_charge_at_a_wall():
    scene = Scene.from_rows("B.b.P.#", {"B": BRUTE}, tile=32)
    (brute,) = scene.world.enemies
    scene.run_until(aggro.Spotted)
    scene.player.remove()
    scene.run_until(lambda: brute.blocked)
    scene.run(12)
    assert 16 <= brute.position.x <= 80


def test_a_walker_that_is_thrown_off_a_ledge_keeps_facing_its_target():
    rows = ["....GP", "....##", "......", "......", "######"]
    kind = Walker(LEGS, size=(0.8, 0.8), wander=False, brain=aggro.Idle())
    scene = Scene.from_rows(rows, {"G": kind}, tile=1)
    (walker,) = scene.world.enemies
    scene.run(0.5)
    walker.hurt(0, scene.player, knockback=1.2)
    for _ in range(60):
        scene.run(1 / 60)
        assert walker.facing == (1, 0)
    assert walker.position.y == pytest.approx(3.6)
