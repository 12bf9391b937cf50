import math
import random
from dataclasses import replace

import pytest
from pytest import approx

from aggro import (
    AggroError,
    Aimed,
    Bands,
    Bullet,
    Burst,
    Fan,
    Gun,
    InTurn,
    Level,
    Ring,
    Spiral,
    Straight,
    Stream,
    Together,
)

EAST = Straight(10, angle=0)
BANDS = [(-9, -5), (-4.5, -0.5), (0, 4.5), (5, 9)]


def volley(pattern, target=None, y="up", **options):
    return Gun(Level.empty(y=y), pattern, **options).fire(0, (0, 0), target)


def timetable(pattern, frames, seed=0):
    """Each shot with the time at which it fell due."""
    gun, now, rows = Gun(Level.empty(y="up"), pattern, seed=seed), 0, []
    for dt in frames:
        now += dt
        rows += [(now - shot.late, shot) for shot in gun.fire(dt, (0, 0), (3, 4))]
    return rows


def angle(shot):
    return math.degrees(math.atan2(shot.velocity.y, shot.velocity.x))


def test_an_aimed_shot_heads_for_the_target_from_its_muzzle():
    (shot,) = volley(Aimed(10, offset=(1, 0), bullet=Bullet(damage=3)), (4, 4), team="red")
    assert (shot.position, shot.damage, shot.team) == ((1, 0), 3, "red")
    assert shot.velocity == approx((6, 8))


@pytest.mark.parametrize("target", [None, (0, 0)])
def test_with_nothing_to_aim_at_it_fires_ahead(target):
    assert volley(Aimed(10, lead=True), target, angle=90)[0].velocity == approx((0, 10))


@pytest.mark.parametrize("velocity", [(3, 0), (-6, 2), (0, 9), (0, -30), (0, -10)])
def test_a_leading_shot_meets_a_moving_target(velocity):
    gun = Gun(Level.empty(y="up"), InTurn([0.2, Aimed(10, lead=True)]))
    gun.fire(0.1, (0, 0), (-velocity[0] * 0.1, 20 - velocity[1] * 0.1))
    (shot,) = gun.fire(0.1, (0, 0), (0, 20))
    closing = shot.velocity - velocity
    assert shot.velocity.length == approx(10)
    assert closing.x == approx(0, abs=1e-9)
    assert closing.y > 0


def test_a_target_too_fast_to_lead_is_aimed_at():
    gun = Gun(Level.empty(y="up"), InTurn([0.2, Aimed(10, lead=True)]))
    gun.fire(0.1, (0, 0), (-5, 20))
    assert gun.fire(0.1, (0, 0), (0, 20))[0].velocity == approx((0, 10))


def test_fans_and_rings_spread_and_nest():
    assert [angle(s) for s in volley(Fan(Aimed(5), 3, 40), (0, 9))] == approx([70, 90, 110])
    assert [angle(s) for s in volley(Fan(EAST, 1, 40))] == [0]
    nested = sorted(angle(shot) for shot in volley(Ring(Fan(EAST, 2, 20), 3)))
    assert nested == approx([-130, -110, -10, 10, 110, 130])


@pytest.mark.parametrize(("y", "up"), [("up", 1), ("down", -1)])
def test_angles_are_anticlockwise_on_the_screen(y, up):
    assert volley(Straight(10, angle=90), y=y)[0].velocity == approx((0, 10 * up))
    assert volley(Ring(EAST, 4), y=y)[1].velocity == approx((0, 10 * up))


def test_in_3d_a_pattern_lies_along_the_ground():
    (shot,) = Gun(Level.empty(y="height"), Aimed(10)).fire(0, (0, 2, 0), (3, 0, 4))
    assert shot.position == (0, 2, 0)
    assert shot.velocity == approx((6, 0, 8))


def test_a_spiral_turns_with_each_shot():
    rows = timetable(Spiral(EAST, 0.1, 25, times=4), [1 / 60] * 60)
    assert [time for time, _ in rows] == approx([0, 0.1, 0.2, 0.3], abs=1e-6)
    assert [angle(shot) for _, shot in rows] == approx([0, 25, 50, 75])


def test_bursts_pauses_and_combinations_keep_time():
    burst = Burst(EAST, 3, every=0.1, faster=0.5)
    pattern = InTurn([burst, 0.5, Together([Straight(1), Burst(Straight(2), 2, every=0.3)])])
    rows = timetable(pattern, [0.07] * 30)
    assert [time for time, _ in rows] == approx([0, 0.1, 0.2, 0.7, 0.7, 1], abs=1e-6)
    assert [shot.velocity.length for _, shot in rows] == approx([10, 15, 20, 1, 2, 2])
    assert pattern.seconds == approx(1)


def test_a_gun_is_done_after_its_last_shot():
    gun = Gun(Level.empty(), Burst(EAST, 3, every=0.1))
    assert (len(gun.fire(0.15, (0, 0))), gun.done) == (2, False)
    assert (len(gun.fire(0.05, (0, 0))), gun.done) == (1, True)


def test_each_band_gets_one_shot_anywhere_within_it():
    pattern = Bands(Straight(10, angle=-90), x=BANDS, y=7.5)
    volleys = [volley(pattern, seed=seed) for seed in range(200)]
    for (low, high), shots in zip(BANDS, zip(*volleys, strict=True), strict=True):
        xs = [shot.position.x for shot in shots]
        assert low <= min(xs) < low + 0.2
        assert high - 0.2 < max(xs) <= high
        assert {(shot.position.y, shot.velocity) for shot in shots} == {(7.5, (0, -10))}
    (sideways,) = volley(Bands(EAST, x=-3, y=[(1, 2)]))
    assert sideways.position.x == -3
    assert 1 <= sideways.position.y <= 2


def test_scatter_fills_its_width():
    angles = [angle(shot) for shot in volley(Burst(replace(EAST, scatter=20), 300))]
    assert -10 <= min(angles) < -9
    assert 9 < max(angles) <= 10


@pytest.mark.parametrize("fps", [20, 30, 144])
def test_fire_rate_does_not_depend_on_frame_rate(fps):
    frames = [1 / fps] * int(10.05 * fps)
    assert len(timetable(InTurn([0.25, Stream(EAST, 0.25)]), frames)) == 40


def test_any_frames_give_the_same_shots():
    rain = Bands(Burst(Aimed(5, scatter=30), 3, every=0.31), x=BANDS, y=7)
    pattern = Together([Stream(rain, 0.173), Spiral(Ring(EAST, 3), 0.0371, 11)])

    def fired(frames):
        rows = timetable(pattern, frames, seed=4)
        return sorted((round(t, 6), s.position, s.velocity) for t, s in rows if t < 3)

    chance = random.Random(1)
    steady = fired([1 / 60] * 200)
    assert len(steady) > 400
    assert fired([chance.choice([0, 0.003, 0.02, 0.25]) for _ in range(200)]) == steady


@pytest.mark.parametrize("difficulty", [0.25, 4])
def test_difficulty_scales_bullets_a_second_and_speed(difficulty):
    pattern = Stream(Ring(EAST, 12), 0.2)
    usual = timetable(pattern, [0.1] * 39)
    scaled = timetable(pattern.scaled(difficulty), [0.1] * 39)
    assert len(scaled) == approx(len(usual) * difficulty, rel=0.03)
    assert scaled[0][1].velocity.length == approx(10 * difficulty**0.5)


@pytest.mark.parametrize("difficulty", [0.01, 0.5, 1.7, 3, 9])
def test_a_scaled_fan_keeps_its_middle_bullet_or_its_gap(difficulty):
    for count in (1, 2, 3, 4, 5):
        shots = volley(Fan(EAST, count, 60).scaled(difficulty))
        assert any(angle(shot) == approx(0) for shot in shots) == (count % 2 == 1)


def test_difficulty_reaches_into_splits_and_combinations():
    shell = Straight(1, bullet=Bullet(split=Ring(EAST, 4), accelerate=1, final_speed=3))
    harder = InTurn([1, Together([Spiral(shell, 0.2, 10, times=3), Burst(EAST, 2, every=1)])])
    shell = Straight(
        2, bullet=Bullet(split=Ring(Straight(20, angle=0), 8), accelerate=2, final_speed=6)
    )
    both = [Spiral(shell, 0.1, 5, times=6), Burst(Straight(20, angle=0), 4, every=0.5)]
    assert harder.scaled(4) == InTurn([0.5, Together(both)])


def split_deeply():
    pattern = EAST
    for _ in range(50):
        pattern = Ring(Straight(1, bullet=Bullet(life=0.1, split=pattern)), 4)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Stream(EAST, 0), "Stream of Straight repeats for ever with no wait"),
        (lambda: Spiral(Ring(EAST, 3), 0, 5), "Spiral of Ring repeats for ever with no wait"),
        (lambda: Stream(EAST, 1e-300), "limit is 200,000"),
        (lambda: Ring(Ring(EAST, 1000), 1000), "Ring could make 1,000,000 bullets"),
        (lambda: Bullet(split=Stream(EAST, 1)), "split is a Stream that never ends"),
        (lambda: Bullet(split=Burst(EAST, 2, every=1)), "takes 1 s"),
        (split_deeply, "counting those that split off"),
        (lambda: Burst(Stream(EAST, 1), 2), "Burst can't repeat a Stream that never ends"),
        (lambda: InTurn([Stream(EAST, 1), EAST]), "never gets to its part 2"),
        (lambda: InTurn([1, 2]), "only pauses"),
        (lambda: Together([EAST, "ring"]), "Number 2 of Together's parts"),
        (lambda: Together([]), "is empty"),
        (lambda: Fan(3, EAST, 20), "Fan's of must be of type Pattern"),
        (lambda: Aimed(math.nan), "Aimed's speed"),
        (lambda: Bands(EAST, x=[(0, 1), (5, 2)], y=0), "Band 2 of Bands's x"),
        (lambda: Bands(EAST, x=1, y=0), "Make one a list"),
        (lambda: Bullet(homing_for=1), "no homing"),
        (lambda: Bullet(final_speed=1), "Give accelerate="),
        (lambda: EAST.scaled(0), "difficulty must be more than 0"),
    ],
)
def test_a_bad_pattern_is_refused_when_built(build, message):
    with pytest.raises(AggroError, match=message):
        build()
