"""Height on a flat level: round cones, pitch, and routes over a game's own hills."""

import math

import pytest
from support import DT, run

import aggro

LEVEL = aggro.Level.empty(tile=1, y="height")


@pytest.mark.parametrize("roll", [0, 45, 90, 200, 270])
@pytest.mark.parametrize(("off", "is_seen"), [(29, True), (31, False)])
def test_a_cone_is_round(roll, off, is_seen):
    kind = aggro.Guard(0, sight=aggro.Cone(10, degrees=60))
    enemy, aside = kind.spawn(LEVEL, (0, 0, 0), facing=(1, 0, 0)), 5 * math.tan(math.radians(off))
    roll = math.radians(roll)
    enemy.update(DT, (5, aside * math.sin(roll), aside * math.cos(roll)))
    assert enemy.sees_target == is_seen
    assert is_seen or "31 degrees off its facing" in str(enemy.why())


def test_pitch_follows_the_target_out_of_the_level_cone_and_then_levels_off():
    enemy = aggro.Guard(0, sight=aggro.Cone(20, degrees=40)).spawn(LEVEL, (0, 0, 0), facing=0)
    frames = run(enemy, 2, target=lambda time: (5, 4 * time, 0))
    assert enemy.sees_target
    assert frames[-1][0].pitch == pytest.approx(math.degrees(math.atan2(8, 5)), abs=1)
    assert run(enemy, 1)[-1][0].pitch == 0


def test_a_chaser_looks_up_while_it_keeps_to_its_own_height():
    enemy = aggro.Guard(1, radius=0.5).spawn(LEVEL, (0, 0, 0))
    act, at = run(enemy, 1, target=(6, 5, 0))[-1]
    assert at == pytest.approx((1, 0, 0), abs=0.05) and act.pitch == pytest.approx(45, abs=1)


@pytest.mark.parametrize("moving", ["slide", "steer"])
@pytest.mark.parametrize("heights", [(0, 0), (0.3, 1.3), (-2, 9)])
def test_a_game_that_ignores_the_steps_height_is_judged_on_the_plane(heights, moving):
    route = aggro.Route([(0, heights[0], 0), (10, heights[1], 0)], order="loop")
    enemy, x, z = (
        aggro.Guard(4, sight=None, moving=moving).spawn(LEVEL, (0, 0, 0), route=route),
        0,
        0,
    )
    ends = []
    for _ in range(720):
        move = enemy.think(DT, (x, x / 10, z)).step
        x, z = x + move.x, z + move.z
        if abs(x - (0 if len(ends) % 2 else 10)) < 0.1:
            ends.append(x)
    assert len(ends) >= 4


def test_a_game_that_takes_the_steps_height_still_flies_straight_up():
    at = aggro.Vec(0, 0, 0)
    enemy = aggro.Guard(4, sight=None).spawn(LEVEL, at, route=[(0, 4, 0), (4, 4, 0)])
    for _ in range(90):
        at += enemy.think(DT, at).step
    assert at == pytest.approx((2, 4, 0))
