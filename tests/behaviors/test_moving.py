import pytest
from support import DT, run

import aggro
from aggro import Chase, Dash, EnemyType, Flee, KeepDistance, Level


def spawn(behavior, level=None, at=(0, 0), **settings):
    return EnemyType(brain=behavior, speed=100, **settings).spawn(level or Level.empty(), at=at)


def test_a_chase_stops_at_its_gap_and_sets_off_again():
    enemy = spawn(Chase(within=20), radius=5)
    assert run(enemy, 2, (100, 0))[-1][1] == pytest.approx((75, 0), abs=1.5)
    assert run(enemy, 2, (200, 0))[-1][1] == pytest.approx((175, 0), abs=1.5)


def test_a_chase_goes_round_a_fence():
    level = Level.from_rows(["..~..", "..~..", "....."], tile=32)
    frames = run(spawn(Chase(), level, at=(16, 16), radius=8), 3, (144, 16))
    assert max(at.y for _, at in frames) >= 72 and frames[-1][1].distance_to((144, 16)) <= 8


def test_it_flees_straight_away_and_stops_at_its_distance():
    assert run(spawn(Flee(distance=110)), 3, (-6, -8))[-1][1] == pytest.approx((60, 80), abs=2)


def test_it_flees_along_a_wall_and_does_not_run_on_the_spot_in_a_corner():
    level = Level.from_rows(["." * 6] * 9, tile=32)
    frames = run(spawn(Flee(), level, at=(180, 100), radius=8), 6, (140, 100))
    assert frames[-1][1].distance_to((140, 100)) > 90
    assert {act.pose for act, _ in frames[-60:]} == {"idle"}


@pytest.mark.parametrize(("start", "end"), [(20, 100), (90, 90), (300, 100)])
def test_it_keeps_its_distance_and_then_faces_the_target(start, end):
    frames = run(spawn(KeepDistance(80, 120), at=(start, 0)), 4, (0, 0))
    assert frames[-1][1] == pytest.approx((end, 0))
    assert frames[-1][0].facing == pytest.approx((-1, 0))
    assert not any(act.step for act, _ in frames[-60:])


@pytest.mark.parametrize("fps", [9, 60])
def test_a_dash_holds_its_line_for_its_time(fps):
    enemy = spawn(aggro.Sequence(aggro.Wait(0.2), Dash(300, 0.5)))
    run(enemy, 2, lambda t: (0, 50) if t < 0.3 else (50, 0), dt=1 / fps)
    assert enemy.position == pytest.approx((0, 150))


def test_a_stun_ends_a_dash():
    enemy = spawn(Dash(60, 5))
    run(enemy, 1)
    enemy.stun(0.2)
    assert run(enemy, 1)[-1][1] == pytest.approx((60, 0))


@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize("speed", [500, 1e5, 1e9])
def test_no_speed_carries_a_body_through_a_thin_wall(speed, radius):
    level = Level.empty(tile=32)
    level.add((100, -500, 0.01, 1000))
    assert run(spawn(Dash(speed, 1), level, radius=radius), 1)[-1][1].x == pytest.approx(
        100 - radius, abs=0.01
    )


def test_a_body_slides_along_straight_and_slanted_walls():
    class Push(aggro.Behavior):
        def update(self, me, memory, dt):
            me.move((3, 4))

    floor = Level.from_cells([(col, 1) for col in range(20)], tile=32)
    assert run(spawn(Push(), floor, at=(16, 24), radius=8), 2)[-1][1] == pytest.approx((136, 24))
    slope = Level.empty(tile=32)
    slope.add_polygon([(-200, -184), (600, 616)], closed=False)
    assert run(spawn(Push(), slope, radius=8), 2, dt=DT)[-1][1] == pytest.approx((140, 140))
