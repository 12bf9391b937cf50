"""Dodging, flanking, following, fleeing, and keeping off hazards."""

import itertools
import math

import pytest
from support import DT, events, of_kind, run, step

import aggro
from aggro import Circle, EnemyType, Guard, Melee

KNOWS = Circle(999, blocked_by=())


def shot_at(kind, level, distances, gap):
    """How many of some shots, fired ``gap`` seconds apart, hit an enemy."""
    world, hits = aggro.World(level), 0
    enemy = world.spawn(kind, (0, 0))
    for distance in distances:
        world.bullets.add(aggro.Shot((distance, enemy.position.y), (-300, 0), team="player"))
        hits += len(of_kind(step(world, gap), aggro.Hit))
    return hits + len(of_kind(step(world, 1), aggro.Hit))


@pytest.mark.parametrize(
    ("distances", "gap", "hits"),
    [([200] * 3, 1.5, 0), ([40], 1, 1), ([200, 290], 0.7, 0), ([200, 100], 0.7, 1)],
    ids=["spaced out", "within its reaction", "after its cooldown", "within its cooldown"],
)
def test_dodging_takes_a_reaction_and_has_a_cooldown(distances, gap, hits):
    kind = EnemyType(brain=aggro.Dodge(), speed=150, radius=8)
    assert shot_at(kind, aggro.Level.empty(), distances, gap) == hits


def test_a_walker_jumps_a_level_shot():
    kind = aggro.Walker(aggro.Legs(100, 400, 1200), size=(16, 16), brain=aggro.Dodge())
    assert shot_at(kind, aggro.Level.from_rects([(-99, 8, 400, 32)], tile=32), [200], 1) == 0


def test_bullets_tell_their_teams():
    bullets = aggro.Bullets(aggro.Level.empty())
    for team in ("player", "enemy", "player"):
        bullets.add(aggro.Shot((0, 0), (1, 0), team=team))
    assert [bullets.team_names[each] for each in bullets.teams] == ["player", "enemy", "player"]


def test_two_flankers_strike_from_opposite_sides_behind_the_target():
    world = aggro.World(aggro.Level.empty())
    world.add_target((0, 0), radius=8).facing = (1, 0)
    wolf = EnemyType(brain=aggro.Sequence(aggro.Flank(), Melee(8)), speed=120, radius=8)
    wolves = [world.spawn(wolf, (150, y)) for y in (-10, 10)]
    assert len(of_kind(step(world, 5), aggro.Hit)) == 2
    assert all(each.position.x < 0 for each in wolves)
    assert wolves[0].position.y * wolves[1].position.y < 0


def test_an_escort_keeps_behind_the_leader_that_it_knows_by_tag():
    world = aggro.World(aggro.Level.empty())
    captain = world.spawn(Guard(50, radius=8, tag="captain"), (0, 0), route=[(0, 0), (900, 0)])
    kind = Guard(90, radius=8, wander=aggro.Follow("captain"))
    escort = [world.spawn(kind, (-40, 30 * n - 40)) for n in range(4)]
    step(world, 8)
    assert captain.position.x > 380 and "captain" in str(escort[0].why())
    assert all(-80 < each.position.x - captain.position.x < -16 for each in escort)
    assert (
        min(a.position.distance_to(b.position) for a, b in itertools.combinations(escort, 2)) > 16
    )


def test_a_pet_follows_a_sprite_round_a_wall():
    level = aggro.Level.from_rows(["...#...", "...#...", "......."], tile=32)
    owner = aggro.World(level).add_target((200, 16), radius=8)
    pet = EnemyType(brain=aggro.Follow(owner), speed=90, radius=6).spawn(level, (16, 16))
    run(pet, 5)
    assert pet.position.distance_to(owner.position) < 40


def test_a_fleeing_enemy_takes_the_door_and_not_the_corner():
    rows = ["#######.........", "#.....#.........", "#...............", "#.....#........."]
    level = aggro.Level.from_rows([*rows, "#######........."], tile=32)
    kind = EnemyType(brain=aggro.Flee(distance=300), speed=90, radius=8, sight=KNOWS)
    enemy = kind.spawn(level, (150, 50))
    run(enemy, 5, (50, 100))
    assert enemy.position.x > 250


@pytest.mark.parametrize(("avoids", "crosses"), [(None, False), ((), True)])
def test_a_guard_walks_round_lava_that_a_bare_path_crosses(avoids, crosses):
    level = aggro.Level.from_rows(["..^..", "..^..", "....."], tile=32)
    enemy = Guard(90, radius=8, avoids=avoids).spawn(level, (16, 16))
    frames = run(enemy, 4, (144, 16))
    assert any(level.solid_at(at, layers="hazard") for _, at in frames) == crosses
    assert enemy.position.distance_to((144, 16)) < 9
    assert level.find_path((16, 16), (144, 16)).length == 128


@pytest.mark.parametrize("degrees", [20, 45, 80])
def test_a_dash_stops_at_a_wall_that_it_meets_at_a_slant(degrees):
    level = aggro.Level.from_rects([(-99, 28, 900, 32)], tile=32)
    kind = EnemyType(brain=aggro.Dash(300, 2), radius=8, sight=None)
    enemy = kind.spawn(level, (0, 0), facing=-degrees)
    run(enemy, 2)
    assert enemy.position == pytest.approx((20 / math.tan(math.radians(degrees)), 20))


def test_a_shooter_steps_round_a_crate_rather_than_fire_into_it():
    level = aggro.Level.from_rects([], item=[(60, -16, 32, 32)], tile=32)
    world = aggro.World(level)
    world.add_target((150, 0), radius=8)
    world.spawn(Guard(90, radius=8, attack=aggro.Ranged(200)), (0, 0))
    log = step(world, 5)
    assert len(of_kind(log, aggro.Hit)) >= len(of_kind(log, aggro.Shot)) - 1 >= 2


def test_a_teleport_is_not_led_as_if_it_were_speed():
    kind = Guard(0, radius=8, attack=aggro.Ranged(300, lead=True, windup=0.3))
    enemy = kind.spawn(aggro.Level.empty(tile=32), (0, 0))
    frames = run(enemy, 0.5, lambda time: (100, 0) if time < 0.25 else (100, 100))
    (shot,) = events(frames, aggro.Shot)
    assert shot.velocity.x == pytest.approx(shot.velocity.y)


def test_a_walker_fights_a_player_who_stands_on_its_head():
    level = aggro.Level.from_rects([(-99, 8, 400, 32)], tile=32)
    hero = aggro.World(level).add_target((0, -16), radius=8)
    kind = aggro.Walker(
        aggro.Legs(90, 300, 900), size=(16, 16), attack=Melee(8), sight=aggro.Cone(200, 60)
    )
    enemy = kind.spawn(level, (0, 0))
    assert any(enemy.update(DT, hero).hit for _ in range(120))
