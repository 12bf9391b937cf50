import itertools
import math
import random

import pytest
from support import DT, of_kind, step

import aggro
from aggro import Guard, Level, World

GUARD = Guard(90, radius=8)


def places(world):
    return [enemy.position for enemy in world.enemies]


def least_apart(world):
    return min(itertools.starmap(math.dist, itertools.combinations(places(world), 2)))


def in_a_wall(world):
    return [
        enemy
        for enemy in world.enemies
        for corner in itertools.product(
            (0.01 - enemy.size.x / 2, enemy.size.x / 2 - 0.01), repeat=2
        )
        if world.level.solid_at(enemy.position + corner)
    ]


def two_groups(count, radius):
    """Each must cross to the other's places, through a door 32 wide."""
    rows = ["." * 8 + ("." if row == 4 else "#") + "." * 8 for row in range(9)]
    world, kind = World(Level.from_rows(rows, tile=32)), Guard(90, radius=radius)
    for n in range(count):
        ends = [(x, 70 + n % 5 * 34) for x in (30 + n // 5 * 34, 514 - n // 5 * 34)]
        for start, goal in (ends, ends[::-1]):
            world.spawn(kind, at=start, route=aggro.Route([goal], order="once"))
    return world


@pytest.mark.parametrize("attack", [None, aggro.Melee(10)])
def test_bug_8_chasers_do_not_merge(attack):
    world = World(Level.empty())
    world.add_target(at=(200, 0))
    for y in [0, *range(0, 180, 20)]:
        world.spawn(Guard(100, radius=8, attack=attack), at=(0, y))
    step(world, 5)
    pairs = itertools.combinations([enemy.position for enemy in world.enemies], 2)
    assert min(math.dist(a, b) for a, b in pairs) >= 15


def test_two_guards_pass_each_other_head_on():
    world = World(Level.from_rows(["." * 8] * 2, tile=32))
    ends = [(16, 32), (240, 32)]
    for start, goal in (ends, ends[::-1]):
        world.spawn(GUARD, at=start, route=aggro.Route([goal], order="once"))
    assert len(of_kind(step(world, 3.5), aggro.Arrived)) == 2


def test_a_crowd_on_one_route_keeps_going_round():
    world = World(Level.from_rows(["." * 8] * 4, tile=32))
    for n in range(6):
        world.spawn(GUARD, at=(20 + n, 20), route=aggro.Route([(230, 100), (30, 30)], wait=0.3))
    step(world, 20)
    tracks = [[] for _ in world.enemies]
    for _ in range(60):
        step(world, 0.2)
        for track, enemy in zip(tracks, world.enemies, strict=True):
            track.append(enemy.position.x)
    assert all(min(track) < 60 and max(track) > 200 for track in tracks)


@pytest.mark.parametrize("seed", range(6))
def test_a_crowd_at_its_target_comes_to_a_dead_stop(seed):
    rng = random.Random(seed)
    world = World(Level.from_rows(["#" * 12, *["#" + "." * 10 + "#"] * 8, "#" * 12], tile=32))
    world.add_target(at=rng.choice([(190, 160), (45, 45), (190, 45)]))
    kind = Guard(rng.uniform(80, 200), radius=8, attack=aggro.Melee(10) if seed % 2 else None)
    for _ in range(30):
        world.spawn(kind, at=(rng.uniform(45, 340), rng.uniform(45, 275)))
    step(world, 8)
    before = places(world)
    for _ in range(30):
        world.step(DT)
        assert places(world) == before
    assert least_apart(world) >= 0.94 * 16 and not in_a_wall(world)
    assert "move" not in {enemy.pose for enemy in world.enemies}


def test_a_crowd_at_rest_follows_when_its_target_leaves():
    world = World(Level.empty())
    hero = world.add_target(at=(0, 0))
    for _ in range(20):
        world.spawn(GUARD, at=(100, 0))
    step(world, 4)
    hero.position = (0, 400)
    step(world, 7)
    assert max(at.distance_to(hero.position) for at in places(world)) < 100


@pytest.mark.parametrize(("count", "radius"), [(1, 14), (5, 8), (12, 8), (6, 12)])
def test_two_groups_get_through_one_doorway(count, radius):
    world, arrived, gaps = two_groups(count, radius), 0, []
    while arrived < 2 * count and world.time < 25:
        arrived += len(of_kind(step(world, 0.2), aggro.Arrived))
        gaps.append(least_apart(world))
        assert not in_a_wall(world)
    assert arrived == 2 * count
    assert sorted(gaps)[len(gaps) // 2] > 1.8 * radius  # They take turns, and don't pass through.


@pytest.mark.parametrize("speed", [0, 90])
def test_one_that_stands_in_a_doorway_keeps_its_post_and_is_squeezed_past(speed):
    world = World(Level.from_rows(["..#..", ".....", "..#.."], tile=32))
    sentry = world.spawn(Guard(speed, radius=12), at=(80, 48))
    world.spawn(GUARD, at=(16, 48), route=aggro.Route([(150, 48)], order="once"))
    assert len(of_kind(step(world, 6), aggro.Arrived)) == 1
    assert sentry.position == (80, 48)


def test_a_thousand_on_one_point_fan_out_at_once():
    world = World(Level.empty())
    for _ in range(1000):
        world.spawn(GUARD, at=(5, 5))
    step(world, 0.25)
    assert least_apart(world) >= 15
    assert max(at.distance_to((5, 5)) for at in places(world)) < 1.5 * 8 * math.sqrt(1000)


@pytest.mark.parametrize("far", [None, 10])
def test_a_jam_of_mixed_sizes_spreads_out(far):
    """Those in the middle have no clear place near, so the others must give way to them."""
    rng, world = random.Random(3), World(Level.empty(), far=far, far_timestep=3 * DT)
    kinds = [Guard(90, radius=radius) for radius in (6, 7, 7, 11)]
    for col, row in itertools.product(range(9), repeat=2):
        world.spawn(rng.choice(kinds), at=(col * 9 + rng.random(), row * 9 + rng.random()))
    step(world, 4)
    for a, b in itertools.combinations(world.enemies, 2):
        assert a.position.distance_to(b.position) >= 0.95 * (a.size.x + b.size.x) / 2


def test_more_than_a_room_can_hold_stay_in_it():
    world = World(Level.from_rows(["......", ".####.", ".#..#.", ".####.", "......"], tile=32))
    for _ in range(100):
        world.spawn(GUARD, at=(96, 80))
    step(world, 0.5)
    assert all(71.99 <= x <= 120.01 and 71.99 <= y <= 88.01 for x, y in places(world))


@pytest.mark.parametrize("origin", [0, -1e6])
def test_bodies_of_any_size_part_wherever_they_are(origin):
    rng, world = random.Random(1), World(Level.empty())
    for _ in range(80):
        at = (origin + rng.uniform(-150, 150), origin + rng.uniform(-150, 150))
        world.spawn(Guard(90, radius=rng.choice([3, 8, 8, 20])), at=at)
    step(world, 2)
    for a, b in itertools.combinations(world.enemies, 2):
        assert a.position.distance_to(b.position) >= 0.97 * (a.size.x + b.size.x) / 2


def test_those_at_different_heights_or_with_no_size_are_left_alone():
    world = World(Level.empty(y="height"))
    starts = [(0, 0, 0), (0, 50, 0), (0, 0, 0)]
    for kind, at in zip([GUARD, GUARD, Guard(90)], starts, strict=True):
        world.spawn(kind, at=at)
    step(world, 0.1)
    assert places(world) == starts
