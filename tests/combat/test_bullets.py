import math
import random
import sys
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pytest import approx

from aggro import (
    AggroError,
    AggroWarning,
    Aimed,
    Bullet,
    Bullets,
    Fan,
    Gun,
    Level,
    Ring,
    Spiral,
    Straight,
)
from aggro.base.events import Shot


def box(x, y, width, height):
    return SimpleNamespace(
        left=x - width / 2, right=x + width / 2, top=y - height / 2, bottom=y + height / 2
    )


def fired(velocity, level=None, at=(0, 0), **settings):
    bullets = Bullets(level or Level.empty(y="up"))
    bullets.add(Shot(at, velocity, bullet=Bullet(**settings)))
    return bullets


def fly(bullets, seconds, bodies=None, fps=60):
    return [hit for _ in range(round(seconds * fps)) for hit in bullets.step(1 / fps, bodies)]


def test_a_hit_names_both_sides_and_uses_the_bullet_up():
    bullets, player = Bullets(Level.empty()), pygame.Rect(90, -10, 20, 20)
    bullets.add([Shot((0, 0), (100, 0), shooter="turret", damage=4)])
    assert fly(bullets, 0.85, {"player": player}) == []
    (hit,) = fly(bullets, 1, {"player": player})
    assert (hit.attacker, hit.damage, hit.position, len(bullets)) == ("turret", 4, (100, 0), 0)
    assert hit.victim is player


def test_a_bullet_passes_its_own_team_and_hits_the_first_of_another():
    friend, near, far = box(10, 0, 4, 4), box(20, 0, 4, 4), box(30, 0, 4, 4)
    bullets = Bullets(Level.empty())
    bullets.add(Shot((0, 0), (1e6, 0), team="player"))
    (hit,) = bullets.step(1 / 60, {"player": friend, "enemy": [far, near]})
    assert hit.victim is near


def test_a_sprite_group_gives_bodies():
    sprite = pygame.sprite.Sprite(group := pygame.sprite.Group())
    sprite.rect = pygame.Rect(5, -5, 10, 10)
    assert [hit.victim for hit in fired((100, 0)).step(0.1, {"player": group})] == [sprite]


def test_hits_agree_with_sampling_along_each_path():
    chance = random.Random(7)
    bodies = [
        box(chance.uniform(0, 300), chance.uniform(0, 300), *chance.choices([0, 3, 12, 40], k=2))
        for _ in range(40)
    ]
    bullets, paths = Bullets(Level.empty()), []
    for number in range(1500):
        start = np.array([chance.uniform(-20, 320), chance.uniform(-20, 320)])
        move = np.array([chance.choice([0, 1, 1, 1]) * chance.uniform(-1, 1) for _ in "xy"])
        move *= chance.choice([4, 4, 4, 30, 300])
        radius = chance.choice([0, 2, 9])
        paths.append((start, move, radius))
        bullets.add(Shot(start, move * 10, shooter=number, bullet=Bullet(radius=radius)))
    struck = {hit.attacker: hit.victim for hit in bullets.step(0.1, {"player": bodies})}
    lows = np.array([(b.left, b.top) for b in bodies])
    highs = np.array([(b.right, b.bottom) for b in bodies])
    assert 200 < len(struck) < 1000
    for number, (start, move, radius) in enumerate(paths):
        points = (start + np.linspace(0, 1, 300)[:, None] * move)[:, None]
        gaps = np.linalg.norm(points - np.clip(points, lows, highs), axis=2)
        touching = np.flatnonzero((gaps <= radius).any(axis=1))
        if number not in struck:
            assert not len(touching)
            continue
        until = touching[0] + 1 if len(touching) else None
        slack = np.linalg.norm(move) / 299
        assert gaps[:until, bodies.index(struck[number])].min() <= radius + slack


@pytest.mark.parametrize("speed", [60, 600, 6000, 6e6])
def test_no_bullet_passes_a_thin_wall(speed):
    level = Level.empty(tile=32)
    level.add_polygon([(100, -50), (100, 50)], closed=False)
    bullets = fired((speed, 0), level)
    assert fly(bullets, 3, {"player": box(102, 0, 2, 20)}) == []
    assert len(bullets) == 0


@pytest.mark.parametrize("start", [0, 1e-9, -1e-9, 1e-5, -3e-6])
def test_a_bullet_that_lands_on_a_walls_face_stops(start):
    bullets = fired((960, 0), Level.from_rects([(64, -32, 32, 64)], tile=32), at=(start, 5))
    fly(bullets, 0.5)
    assert len(bullets) == 0


def test_a_body_before_a_wall_is_hit_and_a_fence_stops_nothing():
    level = Level.from_rows([".~..#"], tile=32)
    assert len(fired((1e5, 0), level, at=(5, 16)).step(0.1, {"player": box(100, 16, 8, 8)})) == 1


def test_a_bullet_dies_of_age_and_flies_no_further():
    bullets = fired((100, 0), life=0.3)
    assert (bullets.step(0.25), len(bullets)) == ([], 1)
    assert (bullets.step(0.25, {"player": box(35, 0, 2, 2)}), len(bullets)) == ([], 0)


def test_bounds_remove_those_that_leave_but_not_those_coming_in():
    bullets = Bullets(Level.empty(), bounds=(0, 0, 100, 100))
    bullets.add([Shot((50, 50), v) for v in [(60, 0), (-60, 0), (0, 60), (0, -60)]])
    bullets.add(Shot((50, -80), (0, 60)))
    fly(bullets, 1)
    assert bullets.positions.tolist() == [approx([50, -20])]
    walled = fired((100, 0), Level.from_rows(["..."], tile=10), at=(5, 5))
    fly(walled, 0.3)
    assert len(walled) == 0


@pytest.mark.parametrize("fps", [4, 30, 144])
def test_speeding_up_slowing_and_turning_follow_the_formulas(fps):
    def end(velocity, level=None, **settings):
        bullets = fired(velocity, level, **settings)
        fly(bullets, 2, fps=fps)
        return bullets.positions.tolist()[0]

    assert end((10, 0), accelerate=20) == approx([60, 0])
    assert end((10, 0), accelerate=20, final_speed=30) == approx([50, 0], abs=0.01)
    assert end((0, 10), accelerate=-10) == approx([0, 5], abs=0.01)
    radius = 100 / math.radians(90)
    assert end((100, 0), turn_rate=90) == approx([0, 2 * radius], abs=0.01)
    assert end((100, 0), Level.empty(y="down"), turn_rate=90) == approx([0, -2 * radius], abs=0.01)


def test_a_bullet_homes_on_the_nearest_foe_for_its_time():
    near, far, friend = box(0, 200, 10, 10), box(0, -900, 10, 10), box(0, -30, 5, 5)
    bodies = {"player": [far, near], "enemy": friend}
    assert [hit.victim for hit in fly(fired((100, 0), homing=120), 5, bodies)] == [near]
    brief = fired((100, 0), homing=120, homing_for=0.25)
    assert fly(brief, 5, bodies) == []
    assert brief.velocities.tolist() == [approx([100 * math.cos(math.pi / 6), 50])]


@pytest.mark.parametrize("fps", [5, 60])
def test_a_bullet_splits_where_its_life_ends(fps):
    bullets = fired((0, 10), life=0.5, split=Fan(Straight(4, bullet=Bullet(image=2)), 3, 180))
    fly(bullets, 1, fps=fps)
    assert np.array(sorted(bullets.positions.tolist())) == approx(
        np.array([[-2, 5], [0, 7], [2, 5]])
    )
    assert bullets.images.tolist() == [2, 2, 2]


def test_fragments_aim_and_keep_their_team_but_a_bullet_that_hits_does_not_split():
    shell = {"life": 0.5, "split": Aimed(100)}
    player = box(5, 50, 2, 2)
    hits = fly(fired((10, 0), **shell), 2, {"player": player, "enemy": box(5, 20, 9, 9)})
    assert [hit.victim for hit in hits] == [player]
    assert len(fly(fired((10, 0), **shell), 2, {"player": box(3, 0, 1, 1)})) == 1


def test_a_spiral_lies_the_same_at_any_frame_rate():
    def picture(fps):
        level = Level.empty()
        gun, bullets = Gun(level, Spiral(Ring(Straight(50), 2), 0.037, 13)), Bullets(level)
        for _ in range(fps):
            bullets.step(1 / fps)
            bullets.add(gun.fire(1 / fps, (0, 0)))
        bullets.step(0.1)
        return np.array(bullets.positions)

    assert picture(7) == approx(picture(144), abs=1e-6)


def test_in_3d_a_bullet_keeps_its_height():
    bullets = fired((4, 2, 8), Level.empty(y="height"), at=(0, 1, 0), radius=0.5)
    bullets.step(0.25)
    assert (bullets.positions.tolist(), bullets.heights.tolist()) == ([[1, 2]], [1.5])
    assert len(bullets.step(0.25, {"player": (2, 2, 4)})) == 1


def test_numpy_reads_positions_without_a_copy():
    bullets = Bullets(Level.empty())
    assert np.asarray(bullets.positions).shape == (0, 2)
    bullets.add([Shot((n, 0), (0, 4)) for n in range(3)])
    seen = np.asarray(bullets.positions)
    bullets.step(0.25)
    assert seen.tolist() == [[0, 1], [1, 1], [2, 1]]
    assert not seen.flags.writeable
    bullets.add([Shot((n, 9), (0, 4)) for n in range(500)])  # It grows while the view is held.
    assert np.asarray(bullets.positions)[[2, 502]].tolist() == [[2, 1], [499, 9]]


def test_no_python_object_is_kept_for_each_bullet():
    bullets = Bullets(Level.empty())
    before = sys.getallocatedblocks()
    for number in range(5000):
        bullets.add(Shot((number + 0.5, 0), (1, 1)))
    assert sys.getallocatedblocks() - before < 500


def test_clear_takes_one_team_or_all():
    bullets = Bullets(Level.empty())
    bullets.add([Shot((n, 0), (0, 0), team=("enemy", "player")[n % 2]) for n in range(6)])
    bullets.clear("enemy")
    assert sorted(x for x, _ in bullets.positions.tolist()) == [1, 3, 5]
    bullets.clear()
    assert len(bullets) == 0


def test_bullets_past_the_limit_are_dropped_with_one_warning():
    bullets = Bullets(Level.empty(), limit=10)
    with pytest.warns(AggroWarning, match="10 bullets in play") as warnings:
        for _ in range(3):
            bullets.add([Shot((0, 0), (1, 0))] * 8)
            bullets.step(0.1)
    assert (len(warnings), len(bullets), bullets.dropped) == (1, 10, 14)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda b: b.add([(0, 0)]), "takes Shot"),
        (lambda b: b.add(None), "shots must be a list"),
        (lambda b: b.add(Shot((0, math.nan), (1, 0))), "shot's position"),
        (lambda b: b.add(Shot((0, 0), 5)), "shot's velocity"),
        (lambda b: b.add(Shot((0, 0), (1, 0), damage=math.nan)), "shot's damage"),
        (lambda b: b.add(Shot((0, 0), (1, 0), team=[])), "A team"),
        (lambda b: b.add(Shot((0, 0), (1, 0), bullet="big")), "shot's bullet"),
        (lambda b: b.add(Shot((0, 0), (1, 0), late=-1)), "shot's late"),
        (lambda b: b.step(-1), "dt can't be negative"),
        (lambda b: b.step(0.1, [box(0, 0, 1, 1)]), "must map teams"),
        (lambda b: b.step(0.1, {"player": [box(0, 0, 9, 9), "me"]}), "Each of the bodies"),
    ],
)
def test_bad_input_is_refused_and_the_bullets_go_on(misuse, message):
    bullets = fired((4, 0))
    with pytest.raises(AggroError, match=message):
        misuse(bullets)
    assert (bullets.step(0.25), bullets.positions.tolist()) == ([], [[1, 0]])
