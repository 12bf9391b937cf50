import itertools
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import DT, of_kind, run, step

import aggro
from aggro import Guard, Level, World

ROWS = ["............", "...##...~...", "...#....~...", "......../\\..", "............"]
GUARD = Guard(90, chase_speed=140, radius=8, sight=aggro.Cone(150, 120), attack=aggro.Melee(10))


def busy_world(seed=1):
    world = World(Level.from_rows(ROWS, tile=32), seed=seed)
    world.level.add((171.5, 20, 3, 70))
    steerer = Guard(70, radius=6, moving="steer", turn_ease=4, attack=aggro.Ranged(90, lead=True))
    for x in range(20, 380, 60):
        world.spawn(Guard(50, radius=9, wander=True, sight=aggro.Circle(60)), at=(x, 140))
        world.spawn(
            GUARD, at=(x, 16), route=aggro.Route([(16, 16), (360, 140), (30, 140)], order="random")
        )
    world.spawn(steerer, at=(300, 16), route=[(16, 100), (300, 16)])
    return world, world.add_target(at=(0, 0), radius=7, stats=aggro.Stats(900, spread=0.5))


def play(seed=1, seconds=10):
    world, hero = busy_world(seed)
    for frame in range(60 * seconds):
        hero.position = (abs(frame % 680 - 340) + 20, 16 + frame // 300 * 128)
        world.step(DT)
    return world


def test_another_process_in_the_plain_build_plays_out_the_same():
    """Under the compiled build, this compares the two builds."""
    tests = Path(__file__).parents[1]
    paths = os.pathsep.join(map(str, (tests.parent / "src", tests, tests / "world")))
    code = "import aggro, test_world; print(aggro.compiled, test_world.play().checksum())"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env={**os.environ, "PYTHONPATH": paths}, text=True
    )
    assert printed.split() == ["False", play().checksum()]


def test_the_checksum_follows_the_seed_and_sees_small_changes():
    assert play(1, 1).checksum() == play(1, 1).checksum() != play(2, 1).checksum()
    sums = set()
    for change in (
        lambda e: e,
        lambda e: e.stun(1),
        lambda e: e.hurt(0),
        lambda e: e.random.random(),
    ):
        world, _ = busy_world()
        change(world.enemies[0])
        sums.add(world.checksum())
    assert len(sums) == 4


def test_the_frame_rate_changes_nothing():
    sums = set()
    for dt in (1 / 20, 1 / 60, 1 / 144, 0.25):
        world, _ = busy_world()
        step(world, 3, dt)
        sums.add((world.checksum(), round(world.time, 9)))
    assert len(sums) == 1


def test_think_update_and_world_are_one_engine():
    level, route, player = Level.from_rows(ROWS, tile=32), [(16, 16), (200, 80)], (330, 60)
    world = World(level)
    world.add_target(at=player)
    in_world, updated, thinking = (
        spawn(at=(16, 80), route=route, seed=1)
        for spawn in (
            lambda **k: world.spawn(GUARD, **k),
            *[lambda **k: GUARD.spawn(Level.from_rows(ROWS, tile=32), **k)] * 2,
        )
    )
    at = aggro.Vec(16, 80)
    for _ in range(400):
        world.step(DT)
        updated.update(DT, player)
        at += thinking.think(DT, at, player).step
        assert in_world.position == updated.position == pytest.approx(at, abs=1e-6)
    assert in_world.state == updated.state == thinking.state == "attack"


def test_positions_can_be_drawn_between_steps():
    world = World(Level.empty(), timestep=0.1)
    enemy = world.spawn(GUARD, at=(0, 0), route=[(900, 0)])
    world.step(0.1)
    drawn = []
    for _ in range(8):
        world.step(0.025)
        drawn.append(enemy.position_at(world.blend).x)
    assert drawn == pytest.approx([2.25 * n for n in range(1, 9)])


def test_events_from_between_steps_are_not_lost_and_the_dead_leave():
    world = World(Level.empty())
    enemy, removed, other = (world.spawn(Guard(90, health=1), at=(0, 0)) for _ in range(3))
    enemy.hurt(1)
    removed.remove()
    assert world.enemies == (other,)
    assert [type(event) for event in world.step(0.001)] == [aggro.Hurt, aggro.Died]
    assert world.step(DT) == []


def test_a_removed_target_is_lost():
    world = World(Level.empty())
    enemy, hero = world.spawn(GUARD, at=(0, 0)), world.add_target(at=(99, 0))
    assert of_kind(step(world, 0.1), aggro.Spotted) == [(enemy, hero)]
    hero.remove()
    step(world, 0.1)
    assert not enemy.sees_target and world.targets == ()


def test_a_crowd_pushes_nobody_into_a_wall():
    world, hero = busy_world()
    hero.position = (90, 60)
    for _ in range(300):
        world.step(DT)
        for enemy in world.enemies:
            half = enemy.size.x / 2 - 0.01
            corners = itertools.product((-half, half), repeat=2)
            assert not any(world.level.solid_at(enemy.position + corner) for corner in corners)


def test_unseeded_enemies_on_one_level_differ_but_repeat():
    def ends():
        level = Level.empty()
        return [run(Guard(50, wander=True).spawn(level, at=(0, 0)), 2)[-1][1] for _ in range(3)]

    assert ends() == ends() and len(set(ends())) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.step(-1), "dt can't be negative"),
        (lambda world: world.step(math.nan), "finite"),
        (lambda world: world.spawn("guard", at=(0, 0)), "kind must be of type EnemyType"),
        (lambda world: world.add_target(at=(math.inf, 0)), "inf"),
        (lambda world: setattr(world.targets[0], "position", (math.nan, 0)), "nan"),
        (lambda world: world.enemies[0].hurt(-1), "negative"),
        (lambda world: world.enemies[0].stun(math.nan), "finite"),
        (lambda world: world.targets[0].attack(), "no attack"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, message):
    world, _ = busy_world()
    before = world.checksum()
    with pytest.raises(aggro.AggroError, match=message):
        call(world)
    assert world.checksum() == before
