"""Doors, which some enemies open and the rest treat as walls."""

from dataclasses import replace

import pytest
from support import events, run

import aggro

KNOWS = aggro.Circle(999, blocked_by=())
GUARD = aggro.Guard(96, radius=10, sight=KNOWS)
WALKER = aggro.Walker(aggro.Legs(96, 200, 900), size=(20, 32), sight=KNOWS)
HERO = (208, 48)


def hall():
    level = aggro.Level.from_rows(["...#...", "...#...", "#######"], tile=32)
    return level, level.add_door((96, 0, 32, 64))


@pytest.mark.parametrize("kind", [GUARD, WALKER], ids=["guard", "walker"])
def test_one_that_opens_doors_stops_to_do_so(kind):
    level, door = hall()
    enemy = replace(kind, opens_doors=True).spawn(level, (16, 48))
    frames = run(enemy, 3, HERO)
    assert [(it.who, it.door) for it in events(frames, aggro.DoorOpened)] == [(enemy, door)]
    assert door.open and enemy.position.x > 190
    assert sum(70 < at.x <= 86 for _, at in frames) > 0.4 * 60


@pytest.mark.parametrize("kind", [GUARD, WALKER], ids=["guard", "walker"])
def test_the_rest_wait_until_the_game_opens_it(kind):
    level, door = hall()
    enemy = kind.spawn(level, (16, 48))
    run(enemy, 2, HERO)
    assert enemy.position.x <= 86 and not door.open
    door.open = True
    run(enemy, 2, HERO)
    assert enemy.position.x > 190


def test_a_door_blocks_sight_paths_and_noise_only_while_it_is_shut():
    level, door = hall()
    for is_open in (False, True, False):
        door.open = is_open
        listener = aggro.Guard(0, sight=None, hearing=True).spawn(level, (16, 48))
        aggro.make_noise(level, HERO, 500)
        assert level.line_of_sight((16, 48), HERO) == is_open != level.solid_at((100, 40))
        assert (level.find_path((16, 48), HERO) is not None) == is_open
        assert bool(events(run(listener, 0.1), aggro.Heard)) == is_open


def test_doors_come_back_from_a_save_and_a_restore(tmp_path):
    level, door = hall()
    world = aggro.World(level)
    shut = world.snapshot()
    door.open = True
    aggro.save_state(world, tmp_path / "hall.save")
    world.restore(shut)
    (loaded,) = aggro.load_state(tmp_path / "hall.save").level.doors
    assert (door.open, loaded.open, loaded.rect) == (False, True, (96, 0, 32, 64))


@pytest.mark.parametrize(
    ("rect", "message"), [((100, 0, 9, 9), "overlaps <Door"), ((0, 0, 0, 9), "needs a width")]
)
def test_a_bad_door_is_refused(rect, message):
    level, door = hall()
    with pytest.raises(aggro.AggroError, match=message):
        level.add_door(rect)
    assert level.doors == (door,)
