import math
from types import SimpleNamespace

import pygame
import pytest
from support import DT, events, run

import aggro
from aggro import Circle, Cone, EnemyType, Idle, Level, Strip


def watcher(sight, level=None, facing=0, at=(0, 0), **settings):
    kind = EnemyType(brain=Idle(), sight=sight, **settings)
    return kind.spawn(level or Level.empty(), at=at, facing=facing)


def sees(enemy, target):
    enemy.update(DT, target)
    return enemy.sees_target


@pytest.mark.parametrize(("y", "up"), [("down", -1), ("up", 1), ("height", 1)])
@pytest.mark.parametrize(
    ("bearing", "seen"), [(-170, True), (-150, False), (146, True), (144, False)]
)
def test_bug_4_a_cone_wraps_round_180(y, up, bearing, seen):
    enemy = watcher(Cone(200, 60), Level.empty(y=y), facing=175)
    angle = math.radians(bearing)
    assert sees(enemy, (100 * math.cos(angle), up * 100 * math.sin(angle))) is seen
    assert enemy.angle == pytest.approx(175)


@pytest.mark.parametrize(
    ("sight", "target", "seen"),
    [
        (Cone(10, 360), (-10, 0), True),
        (Cone(10, 270), (-5, 5.1), True),
        (Cone(10, 270), (-5, 4.9), False),
        (Cone(10, 1), (0, 0), True),
        (Strip(10, 4), (9.9, 1.9), True),
        (Strip(10, 4), (5, 2.1), False),
        (Strip(10, 4), (10.1, 0), False),
        (Strip(10, 4), (-0.1, 0), False),
        ([Cone(10, 30), Circle(2)], (-1.9, 0), True),
        ([Cone(10, 30), Circle(2)], (-2.1, 0), False),
        (Circle(10), (0, 8, 6.1), False),
        (None, (0, 0), False),
    ],
)
def test_each_shape_covers_what_it_says(sight, target, seen):
    assert sees(watcher(sight), target) is seen


@pytest.mark.parametrize("sight", [Circle(99), Cone(99, 90), Strip(99, 9)])
@pytest.mark.parametrize(("between", "seen"), [("#", False), ("%", False), ("~", True)])
def test_walls_and_smoke_block_every_shape_and_fences_none(sight, between, seen):
    level = Level.from_rows([f".{between}."], tile=32)
    assert sees(watcher(sight, level, at=(16, 16)), (80, 16)) is seen


def test_a_sense_can_pass_through_walls():
    level = Level.from_rows([".#."], tile=32)
    assert sees(watcher(Circle(99, blocked_by="none"), level, at=(16, 16)), (80, 16))


def test_bug_5_it_neither_sees_nor_steps_between_diagonal_walls():
    level = Level.from_rows([".#", "#."], tile=32)
    enemy = aggro.Guard(speed=900).spawn(level, at=(16, 16), route=[(48, 48)])
    frames = run(enemy, 1, (48, 48))
    assert not events(frames, aggro.Spotted) and max(max(at) for _, at in frames) < 32
    charger = EnemyType(brain=aggro.Dash(900, 1)).spawn(level, at=(16, 16), facing=(1, 1))
    assert max(run(charger, 1)[-1][1]) < 32


def test_a_target_is_found_at_range_and_lost_a_fifth_farther():
    enemy = watcher(Circle(100))
    assert [sees(enemy, (x, 0)) for x in (101, 100, 119, 121, 119)] == [0, 1, 1, 0, 0]


@pytest.mark.parametrize("fps", [20, 144])
def test_it_reacts_only_to_what_stays_in_view(fps):
    enemy = watcher(Circle(100), reaction=0.5)
    run(enemy, 0.4, (50, 0), dt=1 / fps)
    run(enemy, 0.1, None, dt=1 / fps)
    frames = run(enemy, 1, (50, 0), dt=1 / fps)
    assert [act.target for act, _ in frames].index((50, 0)) == fps // 2


def test_it_remembers_where_it_last_saw_the_target():
    enemy = watcher(Circle(100), give_up_after=1)
    assert enemy.last_seen is None
    frames = run(enemy, 0.5, (50, 0)) + run(enemy, 0.9, (500, 0))
    assert (enemy.last_seen, enemy.distance, enemy.target) == ((50, 0), math.inf, (50, 0))
    frames += run(enemy, 0.1, (60, 0)) + run(enemy, 1.1)
    assert (enemy.last_seen, enemy.target) == ((60, 0), None)
    assert len(events(frames, aggro.Spotted)) == 1


def test_it_takes_the_nearest_target_and_sticks_with_it():
    enemy, one, other = watcher(Circle(100)), pygame.Rect(80, 0, 2, 2), pygame.Rect(-50, 0, 2, 2)
    assert enemy.update(DT, [one, other]).target is other
    one.x = 5
    assert enemy.update(DT, [one, other]).target is enemy.update(DT, [other, one]).target is other
    other.x = -500
    assert enemy.update(DT, [one, other]).target is one


def test_it_sticks_with_a_target_that_is_a_new_tuple_each_frame():
    enemy = watcher(Circle(100))
    run(enemy, 1, lambda t: sorted([(50 + t, 0), (-80 + 75 * t, 0)], reverse=t > 0.5))
    assert enemy.last_seen.x > 50


def test_tags_choose_and_rank_the_games_own_sprites():
    def sprite(x, **tag):
        return SimpleNamespace(rect=pygame.Rect(x, 0, 2, 2), **tag)

    cow, player, bait = sprite(5, tag="cow"), sprite(20), sprite(60, tag="bait")
    assert watcher(Circle(99), targets="player").update(DT, [cow, player, bait]).target is player
    assert watcher(Circle(99), targets=["bait", "cow"]).update(DT, [cow, bait]).target is bait
    assert watcher(Circle(99), targets="bait").update(DT, [cow, player]).target is None


def test_one_enemy_can_be_anothers_target():
    level = Level.empty()
    wolf = aggro.Guard(60, attack=aggro.Melee(5), team="wolves").spawn(level, at=(0, 0))
    sheep = aggro.Guard(60, health=2, sight=None).spawn(level, at=(50, 0))
    run(wolf, 3, [sheep])
    assert sheep.state == "dead" and not wolf.sees_target
