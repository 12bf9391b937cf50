import random

import pygame
import pytest
from sideways import CLASSIC, DT, LEGS, SIZE, drawn

from aggro import AggroError, Layer, Legs, Level, PlatformerBody

RATES = [20, 30, 60, 144, 240]


def on_floor(legs, size=(1, 1), y="up"):
    level = Level.from_rects([(-5000, -64 if y == "up" else 0, 10000, 64)], tile=32, y=y)
    return PlatformerBody(level, legs, at=(0, size[1] / (2 if y == "up" else -2)), size=size)


def hero_in(rows, y="down", legs=LEGS, **settings):
    level, at = drawn(rows, y, item="C")
    return PlatformerBody(level, legs, at=at["p"], size=SIZE, **settings), at


def play(body, seconds, dt=DT, **inputs):
    places = []
    for _ in range(round(seconds / dt)):
        body.update(dt, **inputs)
        places.append(body.position)
    return places


def apex(body, fps, hold=False):
    body.update(1 / fps, jump=True, hold=hold)
    highest = 0
    while not body.grounded:
        highest = max(highest, abs(body.bottom))
        body.update(1 / fps, hold=hold)
    return highest


@pytest.mark.parametrize("y", ["up", "down"])
@pytest.mark.parametrize("fps", RATES)
def test_a_jump_peaks_at_the_formulas_height_at_any_frame_rate(fps, y):
    assert apex(on_floor(LEGS, y=y), fps) == pytest.approx(600**2 / (2 * 1800), abs=1)


@pytest.mark.parametrize("fps", [30, 60, 144, 240])
@pytest.mark.parametrize(("hold", "height"), [(False, 2.81), (True, 3.38)])
def test_quick_fall_and_the_held_jump(fps, hold, height):
    assert apex(on_floor(CLASSIC), fps, hold) == pytest.approx(height, abs=0.015)


def test_legs_know_their_heights():
    assert (round(CLASSIC.height, 2), round(CLASSIC.held_height, 2)) == (2.81, 3.38)


def test_it_runs_at_full_speed_on_the_ground_and_at_half_in_the_air():
    body = on_floor(CLASSIC)
    body.update(0.1, move=-1)
    assert (body.velocity, body.facing, body.pose) == ((-10, 0), (-1, 0), "move")
    body.update(0.1, move=1, jump=True)
    assert (body.velocity.x, body.facing, body.pose) == (pytest.approx(5), (1, 0), "jump")
    body.update(0.25)
    assert (body.facing, body.pose) == ((1, 0), "fall")


def test_it_jumps_only_from_the_ground():
    body = on_floor(LEGS)
    assert max(place.y for place in play(body, 2, jump=True)) == pytest.approx(100.5, abs=0.1)


@pytest.mark.parametrize(
    ("first", "pixels", "height"),
    [(True, False, 75.25), (True, True, 81), (False, False, 86.25), (True, "move", 70)],
)
def test_per_frame_legs_follow_a_games_own_loop_frame_by_frame(first, pixels, height):
    legs = Legs.per_frame(60, 5, 11, 0.75, gravity_first=first, whole_pixels=pixels, max_fall=8)
    body, rect, speed = on_floor(legs, y="down"), pygame.Rect(0, 1000, 1, 1), -11
    y = 1000
    for frame in range(28):
        after = min(speed + 0.75, 8)
        move, speed = after if first else speed, after
        if pixels == "move":
            rect.move_ip(0, move)
        else:
            rect.y += move
        y = rect.y if pixels else y + move
        body.update(1 / 60, jump=frame == 0)
        assert body.bottom == pytest.approx(min(y - 1000, 0))
    assert legs.height == pytest.approx(height)


def test_from_height_gives_that_height_and_time():
    legs = Legs.from_height(100, height=90, seconds=0.4, held_height=130)
    body = on_floor(legs)
    body.update(0.2, jump=True)
    body.update(0.2)
    assert body.bottom == pytest.approx(90)
    assert apex(on_floor(legs), 144, hold=True) == pytest.approx(130, abs=0.3)


def test_a_whole_run_is_the_same_at_any_frame_rate():
    rows = r"""
        .....###......
        ..............
        ........==....
        p...#.....C./#
        #######.######
    """
    ends = []
    for fps in (4, 12, 60, 240):
        body, _ = hero_in(rows)
        for _ in range(4):
            body.update(1 / fps, move=1, jump=True)
            play(body, 0.75 - 1 / fps, 1 / fps, move=1)
        ends.append(body.position)
    assert ends[0].x > 200
    assert all(end == pytest.approx(ends[0], abs=1e-6) for end in ends)


@pytest.mark.parametrize("y", ["up", "down"])
def test_one_way_platforms_are_jumped_through_stood_on_and_dropped_through(y):
    body, at = hero_in([".u.", "===", ".p.", "###"], y)
    body.update(DT, jump=True)
    assert play(body, 1)[-1] == pytest.approx(at["u"])
    assert play(body, 1, drop=True)[-1] == pytest.approx(at["p"])
    assert body.grounded


@pytest.mark.parametrize("y", ["up", "down"])
def test_it_keeps_to_the_ground_over_a_hill(y):
    body, at = hero_in(["........", ".../\\...", "p./##\\.e", "########"], y)
    for _ in range(120):
        body.update(DT, move=1)
        assert body.grounded
    assert body.position == pytest.approx(at["e"] + (4, 0))


def test_a_steep_slope_is_a_wall_and_a_slide():
    level = Level.from_rects([(-320, 0, 640, 32)], tile=32)
    level.add_polygon([(0, 0), (50, -150), (50, 0)])
    body = PlatformerBody(level, LEGS, at=(20, -300), size=SIZE)
    assert play(body, 2)[-1] == pytest.approx((-12, -16), abs=0.01)
    assert play(body, 1, move=1)[-1] == pytest.approx((-12, -16), abs=0.01)


@pytest.mark.parametrize("y", ["up", "down"])
def test_ladders(y):
    body, at = hero_in([".t.", "#H#", ".H.", ".H.", "pH.", "###"], y)
    play(body, 0.2, move=1)
    play(body, 0.5, climb=1)
    assert body.climbing and abs(body.velocity.y) == pytest.approx(75)
    assert len(set(play(body, 0.5))) == 1
    assert play(body, 2, climb=1)[-1] == pytest.approx(at["t"]) and body.grounded
    assert play(body, 2, climb=-1)[-1] == pytest.approx(at["p"] + (32, 0)) and body.grounded


def test_layers_say_what_blocks_it():
    rows = ["p.C.", "####"]
    assert play(hero_in(rows)[0], 1, move=1)[-1].x == pytest.approx(64 - 12)
    assert play(hero_in(rows, blocked_by="wall")[0], 1, move=1)[-1].x == pytest.approx(128 - 12)
    body, at = hero_in(["p", "=", "e", "#"], blocked_by=Layer.SOLID)
    assert play(body, 1)[-1] == pytest.approx(at["e"])


def test_it_reports_a_landing_once():
    body, _ = hero_in(["p", ".", ".", ".", "#"])
    landings = []
    for _ in range(60):
        body.update(DT)
        landings += [(body.fall_height, body.landing_speed)] * (body.fall_height > 0)
    assert landings == [pytest.approx((96, (2 * 1800 * 96) ** 0.5), rel=0.002)]


def test_it_reports_a_hazard_even_if_a_long_frame_passes_right_through():
    body, _ = hero_in(["p.^.....", "########"], legs=Legs(600, 600, 1800))
    body.update(0.02, move=1)
    assert not body.in_hazard
    body.update(0.25, move=1)
    assert body.in_hazard and body.left > 96
    body.update(DT)
    assert not body.in_hazard


def test_the_bottom_is_a_pit():
    body, _ = hero_in(["p..", "#.."])
    play(body, 2, move=1)
    assert body.fell_out and body.top >= 64


def test_it_falls_when_its_floor_goes_and_gets_out_of_a_new_wall():
    level, at = drawn(["...", ".p.", "###", ".e.", "###"])
    body = PlatformerBody(level, LEGS, at=at["p"], size=SIZE)
    level.remove((0, 64, 96, 32))
    assert play(body, 1)[-1] == pytest.approx(at["e"])
    level.add((32, 96, 32, 32))
    play(body, 1)
    assert body.grounded and not level.solid_at(body.position)


def test_a_push_takes_the_controls_until_it_lands():
    body = on_floor(LEGS)
    body.push((-90, 450))
    play(body, 0.5, move=1)
    assert body.position.x == pytest.approx(-45, abs=0.1)
    assert play(body, 0.2, move=1)[-1].x > -20


@pytest.mark.parametrize("seed", range(6))
def test_random_play_among_polygons_never_enters_one(seed):
    rng = random.Random(seed)
    level = Level.from_rows(["." * 16] * 9 + ["#" * 16], tile=32)
    for _ in range(9):
        x, y = rng.uniform(0, 512), rng.uniform(120, 290)
        level.add_polygon([(x + rng.uniform(-60, 60), y + rng.uniform(-40, 40)) for _ in range(3)])
    body = PlatformerBody(level, LEGS, at=(256, 20), size=SIZE)
    move, visited = 1, set()
    for _ in range(1500):
        move = rng.choice([-1, 0, 1]) if rng.random() < 0.05 else move
        body.update(rng.uniform(0.005, 0.04), move=move, jump=rng.random() < 0.05)
        corners = [(x, y) for x in (-11.9, 0, 11.9) for y in (-15.9, 0, 15.9)]
        assert not any(level.solid_at(body.position + corner) for corner in corners)
        visited.add(round(body.position.x / 16))
    assert len(visited) > 3 and not body.fell_out


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Legs(150, 600, 0), "gravity must be more than 0"),
        (lambda: Legs(150, -600, 1800), "so use 600"),
        (lambda: Legs(float("nan"), 600, 1800), "run must be a finite number"),
        (lambda: Legs(150, 600, 1800, held_jump=1800), "never come down"),
        (lambda: Legs(5, 20, 0.5), "Legs.per_frame"),
        (lambda: Legs(150, 600, 1800, whole_pixels=True), "Legs.per_frame"),
        (lambda: Legs.per_frame(0, 5, 11, 1), "fps must be from 1"),
        (lambda: Legs.per_frame(60, 5, 11, 1, whole_pixels="yes"), "True, False or"),
        (lambda: Legs.from_height(100, 90, 0.4, held_height=50), "at least the height"),
        (lambda: PlatformerBody(drawn(["."])[0], LEGS, at=(0, 0)), "size="),
        (lambda: PlatformerBody(drawn(["."])[0], LEGS, at=(0, 0), size=3), "width, height"),
        (lambda: PlatformerBody(drawn(["###", "#.#", "###"])[0], LEGS, at=(48, 48), size=(40, 40)),
         "fits nowhere"),
        (lambda: PlatformerBody(Level.empty(), LEGS, at=(0, 0), size=SIZE), "Add a floor"),
        (lambda: PlatformerBody(drawn(["."], "height")[0], LEGS, at=(0, 0), size=SIZE), "side"),
        (lambda: on_floor(LEGS).update(-1), "dt can't be negative"),
        (lambda: on_floor(LEGS).update(DT, move="left"), "move must be a number"),
    ],
)  # fmt: skip
def test_bad_input(make, message):
    with pytest.raises(AggroError, match=message):
        make()
