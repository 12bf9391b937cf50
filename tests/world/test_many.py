"""What a world has for large numbers: buffers, and slower thinking far away."""

import math

import pytest
from support import DT, of_kind, step

import aggro
from aggro import Brain, EnemyType, Guard, Level, State, World

GUARD = Guard(60, radius=8, health=1, sight=aggro.Circle(100))


def test_the_buffers_have_a_row_for_each_living_enemy():
    world = World(Level.empty())
    assert world.positions.tolist() == world.facings.tolist() == world.states.tolist() == []
    world.add_target(at=(0, 0))
    for x in range(50, 400, 40):
        world.spawn(GUARD, at=(x, x / 2), route=[(x, 900)] if x > 200 else None)
    world.spawn(EnemyType(brain=Brain(State("nap", aggro.Idle()))), at=(-3, 4))
    step(world, 0.2)
    world.enemies[1].hurt(1)
    names, enemies = world.state_names, world.enemies
    assert world.positions.tolist() == [list(enemy.position) for enemy in enemies]
    assert world.facings.tolist() == [list(enemy.facing) for enemy in enemies]
    assert [names[number] for number in world.states] == [enemy.state for enemy in enemies]
    assert {names[number] for number in world.states} == {"chase", "idle", "patrol", "nap"}


def test_a_buffer_that_is_kept_never_changes_and_reading_changes_nothing():
    world = World(Level.empty())
    first = world.spawn(GUARD, at=(1, 2), route=[(900, 2)])
    before = world.checksum()
    kept, names = world.positions, world.state_names
    assert world.checksum() == before
    world.spawn(EnemyType(brain=Brain(State("nap", aggro.Idle()))), at=(0, 0))
    step(world, 0.1)
    first.remove()
    assert kept.readonly and kept.tolist() == [[1, 2]]
    assert world.state_names == (*names, "nap")


def test_a_far_enemy_thinks_less_often_but_loses_no_time():
    ticks = []

    class Count(aggro.Behavior):
        def update(self, me, memory, dt):
            ticks.append((me.id, dt))

    world = World(Level.empty(), far=500, far_timestep=0.1)
    world.add_target(at=(0, 0))
    near, far = (world.spawn(EnemyType(brain=Count()), at=(x, 0)) for x in (499, 501))
    step(world, 2)
    near_ticks, far_ticks = ([dt for who, dt in ticks if who == e.id] for e in (near, far))
    assert (len(near_ticks), len(far_ticks)) == (120, 20)
    assert 1.9 < sum(far_ticks) <= 2 + 1e-9


def test_far_enemies_take_turns():
    world = World(Level.empty(), far=0)
    for n in range(60):
        world.spawn(GUARD, at=(0, 50 * n), route=[(900, 50 * n)])
    for _ in range(12):
        before = world.positions.tolist()
        world.step(DT)
        assert sum(a != b for a, b in zip(before, world.positions.tolist(), strict=True)) == 10


@pytest.mark.parametrize("frames", range(30, 36))
def test_waits_and_stuns_last_as_long_far_away(frames):
    world = World(Level.empty(), far=200)
    hero = world.add_target(at=(5000, 0))
    doomed = world.spawn(GUARD, at=(0, -900))
    route = aggro.Route([(60, 0), (60, 900)], wait=0.25)
    enemy = world.spawn(GUARD, at=(0, 0), route=route)
    step(world, 2)
    doomed.remove()
    step(world, frames * DT)
    enemy.stun(0.5)
    step(world, 0.5 - DT)
    assert enemy.stunned
    step(world, 2 * DT)
    assert not enemy.stunned
    hero.position = (-100, 0)  # Near, so that it catches up, but out of sight.
    world.step(DT)
    walked = 60 * (world.time - 1 - 0.25 - 0.5)
    # A stun also takes the part of a slow step that it had not yet walked.
    assert walked - 60 * 0.1 < enemy.position.y <= walked + 1e-6


def test_a_far_patrol_is_where_a_near_one_would_be():
    ends = []
    for far in (None, 300):
        world = World(Level.empty(), far=far, far_timestep=0.25)
        hero = world.add_target(at=(5000, 0))
        route = aggro.Route([(0, 0), (70, 0), (70, 50)], wait=0.33)
        enemy = world.spawn(GUARD, at=(0, 0), route=route)
        step(world, 10.1)
        hero.position = (-150, 0)
        assert of_kind(world.step(DT), aggro.Spotted) == []
        ends.append(enemy.position)
    assert ends[0] == pytest.approx(ends[1], abs=1e-6)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"far": -1}, "far can't be negative"),
        ({"far": math.nan}, "finite"),
        ({"far": 9, "far_timestep": 0.001}, "far_timestep is 0.001"),
        ({"far_timestep": "slow"}, "far_timestep"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(aggro.AggroError, match=message):
        World(Level.empty(), **settings)
