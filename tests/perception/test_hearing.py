import math
import random

import pytest
from support import DT, events, of_kind, run, states, step

import aggro
from aggro import Guard, Heard, Level, make_noise

LISTENER = Guard(speed=60, chase_speed=150, sight=None, hearing=True)
WALL = (96, -96, 32, 192)


def hears(level, at, loudness, kind=LISTENER, ear=(0, 0)):
    enemy = kind.spawn(level, ear)
    make_noise(level, at, loudness)
    return bool(events(run(enemy, DT), Heard))


def test_loudness_is_how_far_it_carries():
    assert hears(Level.empty(), (30, 40), 50)
    assert not hears(Level.empty(), (30, 40), 49.9)
    assert hears(Level.empty(), (30, 40), 25, Guard(60, hearing=2))
    assert not hears(Level.empty(), (30, 40), 1000, Guard(60))


def test_it_goes_round_a_wall_and_not_through_it():
    way_round = 2 * math.hypot(96, 96) + 32
    level = Level.from_rects([WALL], tile=32)
    assert not hears(level, (224, 0), way_round - 1)
    assert hears(level, (224, 0), way_round * 1.15)
    assert hears(Level.from_rects([], fence=[WALL], smoke=[WALL], tile=32), (224, 0), 224)


def test_a_shut_door_stops_it():
    level = Level.from_rows(["..#..", "..#..", "..#.."], tile=32)
    assert not hears(level, (144, 16), 9000, ear=(16, 16))
    level.remove((64, 64, 32, 32))
    assert hears(level, (144, 16), 250, ear=(16, 16))


def test_it_is_heard_just_where_a_flood_of_the_floor_gets_to():
    rng = random.Random(5)
    for _ in range(30):
        rows = [[rng.choice("..#") for _ in range(9)] for _ in range(9)]
        floor = {(x, y) for x in range(9) for y in range(9) if rows[y][x] == "."}
        source, ear = rng.sample(sorted(floor), 2)
        steps, queue = {source: 0}, [source]
        for x, y in queue:
            for cell in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & floor - steps.keys():
                steps[cell] = steps[x, y] + 1
                queue.append(cell)
        level, kind = Level.from_rows(rows, tile=1), Guard(2, sight=None, hearing=True)
        at, here = ((x + 0.5, y + 0.5) for x, y in (source, ear))
        assert hears(level, at, steps.get(ear, 999) + 0.01, kind, here) == (ear in steps)


def test_a_noise_in_a_wall_comes_from_its_nearest_face():
    level = Level.from_rects([WALL], tile=32)
    assert hears(level, (98, 0), 100)
    assert not hears(level, (126, 0), 140)


def test_height_counts():
    assert hears(Level.empty(y="height"), (3, 4, 0), 5, ear=(0, 0, 0))
    assert not hears(Level.empty(y="height"), (3, 4, 0), 4.9, ear=(0, 0, 0))


def test_each_enemy_hears_a_noise_once_whenever_it_thinks():
    level = Level.empty()
    prompt, slow = LISTENER.spawn(level, (0, 0)), LISTENER.spawn(level, (0, 0))
    make_noise(level, (50, 0), 100, source="vase")
    late = LISTENER.spawn(level, (0, 0))
    for enemy, heard in (prompt, 1), (slow, 1), (late, 0):
        assert events(run(enemy, 1), Heard) == [(enemy, (50, 0), "vase")] * heard


def test_of_many_noises_it_follows_the_loudest_at_its_ear():
    level = Level.from_rects([WALL], tile=32)
    enemy = LISTENER.spawn(level, (0, 0))
    for _ in range(3000):
        make_noise(level, (-10, 0), 20)
    make_noise(level, (0, 100), 160)
    make_noise(level, (224, 0), 350)
    make_noise(level, (0, 0), 500, source=enemy)
    assert [heard.position for heard in events(run(enemy, 1), Heard)] == [(0, 100)]


def test_a_guard_walks_to_a_noise_but_runs_at_a_blow():
    enemy = LISTENER.spawn(level := Level.empty(), (0, 0))
    make_noise(level, (120, 0), 200)
    frames = run(enemy, 8)
    assert states(frames) == ["investigate", "return", "idle"]
    assert frames[59][1].x == pytest.approx(60)
    enemy.hurt(0, source=(300, 0))
    assert run(enemy, 1)[-1][1].x == pytest.approx(150)


def test_a_world_has_its_own_noises_and_they_make_a_meter_suspicious():
    world = aggro.World(Level.empty())
    enemy = world.spawn(Guard(60, sight=None, hearing=True, reaction=aggro.Meter()), (0, 0))
    hero = world.add_target((40, 0))
    with pytest.warns(aggro.AggroWarning, match="Pass the world"):
        make_noise(world.level, hero, 100)
    assert of_kind(step(world, 0.1), Heard) == []
    before = world.checksum()
    make_noise(world, hero, 100)
    assert world.checksum() != before
    assert of_kind(step(world, 0.1), Heard) == [(enemy, (40, 0), hero)]
    assert (enemy.alertness, enemy.state) == ("suspicious", "investigate")


def test_a_noise_does_not_distract_it_from_a_target_in_view():
    enemy = Guard(60, hearing=True).spawn(level := Level.empty(), (0, 0))
    run(enemy, 0.1, (200, 0))
    make_noise(level, (0, 50), 500)
    frames = run(enemy, 0.5, (200, 0)) + run(enemy, 0.5)
    assert (states(frames), events(frames, Heard)) == (["chase"], [])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: make_noise("level", (0, 0), 1), "Level or World"),
        (lambda: make_noise(Level.empty(), (math.nan, 0), 1), "finite"),
        (lambda: make_noise(Level.empty(), (0, 0), -1), "loudness can't be negative"),
        (lambda: Guard(1, hearing="yes"), "hearing must be a number"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(aggro.AggroError, match=words):
        make()
