"""The waypoint patroller: speed 10, points reached within 0.5, a facing that eases at 10."""

import itertools
import math

import pytest
from support import DT, events, run, visits

import aggro
from aggro import Level, Route

POINTS = [(0, 0, 0), (10, 0, 0), (10, 0, 10), (0, 0, 10)]
PATROLLER = aggro.Guard(speed=10, turn_ease=10, sight=None)


def patroller(points=POINTS, at=(0, 0, -5), facing=None, seed=1, **settings):
    route = Route(points, **{"arrive": 0.5, **settings})
    return PATROLLER.spawn(Level.empty(y="height"), at=at, route=route, facing=facing, seed=seed)


def test_a1_it_visits_its_points_in_order_and_starts_again():
    assert visits(run(patroller(), 9), POINTS, 0.7)[:9] == [0, 1, 2, 3, 0, 1, 2, 3, 0]


def test_a2_it_moves_at_10_and_a_point_is_reached_within_half_a_unit():
    enemy = patroller([(10, 0, 0), (-10, 0, 0)], at=(0, 0, 0))
    frames = run(enemy, 1.5, dt=0.01)
    assert frames[49][1] == pytest.approx((5, 0, 0))
    assert max(at.x for _, at in frames) == pytest.approx(9.5)
    assert enemy.position == pytest.approx((9.5 - 5.5, 0, 0))


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_a3_it_slides_straight_while_its_facing_eases(fps):
    enemy = patroller([(0, 0, 50)], at=(0, 0, 0), facing=(1, 0, 0))
    act, at = run(enemy, 0.2, dt=1 / fps)[-1]
    assert at == pytest.approx((0, 0, 2))
    assert act.angle == pytest.approx(90 * (1 - math.exp(-10 * 0.2)))


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("back_and_forth", [0, 1, 2, 3, 2, 1, 0, 1]),
        ("once", [0, 1, 2, 3]),
        (lambda index, count: (index - 1) % count, [0, 3, 2, 1, 0, 3, 2, 1]),
        (lambda index, count: 2 if index == 0 else None, [0, 2]),
    ],
)
def test_a4_the_order_can_be_the_users_own(order, expected):
    assert visits(run(patroller(order=order), 9), POINTS, 0.7)[:8] == expected


def test_a4_a_random_order_takes_every_leg_and_repeats_with_the_seed():
    def order(seed):
        return visits(run(patroller(order="random", seed=seed), 120, dt=1 / 30), POINTS, 0.9)

    assert set(itertools.pairwise(order(1))) == set(itertools.permutations(range(4), 2))
    assert order(1) == order(1) != order(2)


def test_a4_a_route_walked_once_reports_one_arrival_and_stands():
    enemy = patroller(order="once")
    frames = run(enemy, 6)
    assert events(frames, aggro.Arrived) == [aggro.Arrived(enemy)]
    assert (frames[-1][0].state, frames[-1][0].pose) == ("idle", "idle")


def test_a5_it_waits_and_looks_to_both_sides():
    enemy = patroller([(5.5, 0, 0), (50, 0, 0)], at=(0, 0, 0), wait=[2, 0], look=60)
    waiting = [act for act, _ in run(enemy, 3) if act.step.length < 1e-9]
    assert len(waiting) == 120
    assert min(act.angle for act in waiting) < -50 and max(act.angle for act in waiting) > 50
    assert enemy.position.x == pytest.approx(10)


def test_a6_heights_make_distances_3d_and_give_a_heading_and_a_pitch():
    act, at = run(patroller([(0, 30, 40)], at=(0, 0, 0)), 2)[-1]
    assert at == pytest.approx((0, 12, 16))
    assert act.velocity.length == pytest.approx(10)
    assert (act.heading, act.pitch) == pytest.approx((0, math.degrees(math.atan2(3, 4))), abs=1e-5)
    assert act.facing == pytest.approx((0, 0.6, 0.8), abs=1e-6)


@pytest.mark.parametrize(("y", "heading"), [("height", 90), ("up", -90)])
def test_a6_heading_follows_the_engine_of_those_axes(y, heading):
    enemy = PATROLLER.spawn(Level.empty(y=y), at=(0, 0, 0), route=[(9, 0, 0)])
    assert enemy.update(DT).heading == heading


def test_a6_a_point_straight_above_is_reached():
    assert run(patroller([(0, 5, 0)], at=(0, 0, 0)), 1)[-1][1] == pytest.approx((0, 4.5, 0))


def test_a_game_that_holds_its_own_height_still_goes_round():
    enemy, at, frames = patroller(at=(0, 1, 0)), aggro.Vec(0, 1, 0), []
    for _ in range(900):
        act = enemy.think(DT, at)
        at += (act.step.x, 0, act.step.z)
        frames.append((act, at))
    assert visits(frames, POINTS, 1.3)[:6] == [0, 1, 2, 3, 0, 1]


@pytest.mark.parametrize("arrive", [0, 0.5])
def test_a_long_frame_neither_shakes_nor_changes_where_it_gets_to(arrive):
    ends = [run(patroller(arrive=arrive), 10, dt=dt)[-1][1] for dt in (0.25, 1 / 30, 1 / 144)]
    assert ends[0] == pytest.approx(ends[1]) and ends[0] == pytest.approx(ends[2])


def test_a5_it_looks_around_the_way_on_and_not_at_the_wall_that_it_walked_up_to():
    enemy = patroller([(5.5, 0, 0), (5, 0, 50)], at=(0, 0, 0), wait=4, look=30)
    angles = [act.angle for act, _ in run(enemy, 4.4)[60:]]
    assert (min(angles), max(angles)) == pytest.approx((60, 120), abs=1)
