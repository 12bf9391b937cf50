"""The shoot-em-up boss, rule by rule, with its traditional numbers."""

import math
import random
from itertools import groupby, pairwise

import pygame
import pytest
from pytest import approx

from aggro import (
    Bands,
    Boss,
    Bullet,
    Contact,
    Died,
    Dive,
    FlyTo,
    Hit,
    Hurt,
    Level,
    Phase,
    Shot,
    Spawn,
    Spawned,
    Stats,
    Straight,
    Sweep,
    Vec,
    Waves,
    WaveStarted,
    World,
)

BANDS = [(-9, -5), (-4.5, -0.5), (0, 4.5), (5, 9)]
LASERS = Bands(Straight(8, angle=-90, bullet=Bullet(radius=0.1)), x=BANDS, y=7.5)
CLASSIC = Boss(
    speed=5,
    size=(2, 1.5),
    stats=Stats(10, invulnerable_for=1.36, blink=0.17),
    contact=Contact(1, recoil=1),
    entrance=FlyTo(y=5, speed=2.5),
    phases=[
        Phase(
            "sweep",
            move=Sweep(x=(-9, 9), first="right", resume="left"),
            dive=Dive(to=-3, back=5, degrees=5, haste=1.5, attack=LASERS, quicken=0.05),
        )
    ],
)


def spawned(at=(0, 5), seed=0):
    return CLASSIC.spawn(Level.empty(y="up"), at, seed=seed)


def run(boss, seconds, target=None, fps=100):
    return [boss.update(1 / fps, target) for _ in range(round(seconds * fps))]


def run_world(world, seconds):
    return [event for _ in range(round(seconds * 60)) for event in world.step(1 / 60)]


def arena(hero_at=(30, -4)):
    world = World(Level.empty(y="up"))
    return world, world.add_target(hero_at, radius=0.5, health=9)


def test_the_boss_appears_when_wave_5_is_reached():
    drone = Boss(health=1, phases=[Phase("wait")])
    waves = Waves(
        [Spawn("drone", 2, at=(0, 0))] * 4,
        kinds={"drone": drone, "boss": CLASSIC},
        boss=Spawn("boss", at=(0, 10)),
        boss_wave=5,
    )
    world, _ = arena()
    world.start_waves(waves)
    wave, came = 0, []
    for _ in range(900):
        for event in world.step(1 / 60):
            if isinstance(event, WaveStarted):
                wave = event.number
            elif isinstance(event, Spawned):
                came.append((wave, event.who.kind is CLASSIC))
                event.who.hurt(1)
    assert came == [(n, False) for n in (1, 1, 2, 2, 3, 3, 4, 4)] + [(5, True)]


def test_it_descends_at_half_speed_and_cannot_be_hurt_until_it_is_there():
    boss = spawned((1, 10))
    assert boss.hurt(1) == 0
    run(boss, 1.96)
    assert (boss.state, boss.invulnerable, boss.hurt(1)) == ("enter", True, 0)
    assert boss.position == approx((1, 5.1))
    run(boss, 0.05)
    assert (boss.state, boss.position.y, boss.hurt(1)) == ("sweep", approx(5), 1)


def test_it_enters_from_beyond_a_levels_edges():
    boss = CLASSIC.spawn(Level.from_rows(["." * 9] * 7, tile=1, y="up"), (3, 12))
    run(boss, 1)
    assert boss.position == approx((3, 9.5))


@pytest.mark.parametrize("fps", [4, 30, 144])
def test_with_no_player_it_sweeps_for_good_and_rightward_first(fps):
    boss, path = spawned(), []
    for _ in range(8):
        assert {act.state for act in run(boss, 1, fps=fps)} == {"sweep"}
        path.extend(boss.position)
    assert path[::2] == approx([5, 8, 3, -2, -7, -6, -1, 4])
    assert (path[1::2], boss.get("pace")) == (approx([5] * 8), 1)


@pytest.mark.parametrize("fps", [4, 30, 144])
def test_it_dives_when_the_player_is_within_5_degrees_of_straight_below(fps):
    boss = spawned()
    acts = run(boss, 1.5, (5.5, -4), fps)
    assert boss.state == "dive"
    assert boss.position.x == approx(5.5 - 9 * math.tan(math.radians(5)), abs=0.09)
    assert acts[-1].velocity == approx((0, -7.5))


def test_it_does_not_dive_at_a_player_above_it():
    assert {act.state for act in run(spawned(), 8, (3, 9))} == {"sweep"}


def test_a_dive_ends_in_one_volley_then_a_climb_and_a_faster_sweep_leftward():
    boss = spawned()
    run(boss, 0.02, (0, -4))
    log = [(act, boss.position) for _ in range(300) for act in run(boss, 0.01)]
    assert [state for state, _ in groupby(act.state for act, _ in log)] == [
        "dive",
        "climb",
        "sweep",
    ]
    ((volley, where),) = [(act.shots, where) for act, where in log if act.shots]
    assert where == approx((0, -3), abs=0.08)
    for shot, (low, high) in zip(volley, BANDS, strict=True):
        assert low <= shot.position.x <= high
        assert (shot.position.y, shot.velocity) == (7.5, approx((0, -8)))
    assert log[150][0].velocity == approx((0, 7.5))
    assert (log[-1][0].velocity, log[-1][1].y) == (approx((-5.25, 0)), approx(5))
    assert boss.get("pace") == approx(1.05)
    second = run(boss, 0.2, boss.position - (0, 9))[-1]
    assert second.velocity == approx((0, -7.875))


def test_each_volley_falls_from_new_places():
    shots = [shot for act in run(spawned(), 10, (0, -9)) for shot in act.shots]
    assert len({shot.position.x for shot in shots}) == len(shots) >= 16


def test_after_a_hit_it_blinks_four_times_and_cannot_be_hurt():
    boss = spawned()
    run(boss, 0.1)
    assert (boss.blinked_out, boss.hurt(1), boss.health) == (False, 1, 9)
    hidden = []
    for _ in range(136):
        assert (boss.invulnerable, boss.hurt(1)) == (True, 0)
        hidden.append(boss.blinked_out)
        run(boss, 0.01)
    assert hidden == ([True] * 17 + [False] * 17) * 4
    assert (boss.blinked_out, boss.hurt(1), boss.health) == (False, 1, 8)


def test_a_laser_is_used_up_even_while_the_boss_cannot_be_hurt():
    world, hero = arena()
    boss = world.spawn(CLASSIC, (0, 10))
    for wait, damage in [(0, 0), (2, 1), (0, 0)]:
        run_world(world, wait)
        world.bullets.add(Shot(boss.position - (0, 2), (0, 40), hero, team="player"))
        hits = [event[:3] for event in run_world(world, 0.1) if isinstance(event, Hit)]
        assert (hits, len(world.bullets)) == ([(hero, boss, damage)], 0)
    assert boss.health == 9


def test_a_touch_hurts_both_once_and_the_player_even_while_the_boss_is_safe():
    world, hero = arena()
    boss = world.spawn(CLASSIC, (0, 5))
    world.step(1 / 60)  # Its entrance, during which nothing hurts it, takes this one frame.

    def cling(seconds, offset):
        for _ in range(round(seconds * 60)):
            hero.position = boss.position + offset
            world.bullets.clear()
            world.step(1 / 60)
        return hero.health, boss.health

    assert cling(0.2, (0, 0.5)) == (8, 9)
    assert cling(0.2, (0, 5)) == (8, 9)
    assert cling(0.2, (0, 0.5)) == (7, 9)
    assert cling(5, (0, -0.9)) == (7, 9)  # One touch, all through dives and climbs.
    assert boss.get("pace") > 1


def test_at_0_health_it_dies_once_and_is_gone():
    world, _ = arena()
    boss, events = world.spawn(CLASSIC, (0, 5)), []
    for _ in range(12):
        events += run_world(world, 1.4)
        boss.hurt(1)
    assert [type(e) for e in events if isinstance(e, Hurt | Died)] == [Hurt] * 10 + [Died]
    assert (boss.state, world.enemies) == ("dead", ())


def test_200_uneven_fights_have_one_volley_a_dive_and_stay_in_the_limits():
    dives = 0
    for seed in range(200):
        chance, boss = random.Random(seed), spawned((0, 10), seed)
        where, player, time, story = Vec(0, 10), 0.0, 0.0, ""
        while time < 60:
            dt = chance.uniform(0.1, 0.6) if chance.random() < 0.03 else chance.uniform(0.004, 0.05)
            time += dt
            player = max(-9, min(9, player + chance.uniform(-40, 40) * dt))
            if seed % 2:
                act, where = boss.update(dt, (player, -4)), boss.position
            else:
                act = boss.think(dt, where, (player, -4))
                where += act.step
            assert abs(where.x) <= 9 + 1e-9
            assert -3 - 1e-9 <= where.y <= (10 if act.state == "enter" else 5 + 1e-9)
            for event in act.events:
                story += "*" if isinstance(event, Shot) else getattr(event, "new", " ")[0].strip()
        cycles = story.count("d") + 1
        assert ("s" + "d****cs" * cycles).startswith(story)
        assert cycles > 10
        dives += cycles
    assert dives > 3000


def test_it_works_with_a_games_own_rect_health_and_bullets():
    lasers = Bands(Straight(400, angle=-90), x=[(0, 400), (400, 800)], y=0)
    dive = Dive(to=450, back=100, attack=lasers)
    kind = Boss(
        speed=200,
        stats=Stats(10, invulnerable_for=1),
        contact=Contact(2),
        entrance=FlyTo(y=100),
        phases=[Phase("sweep", move=Sweep(x=(60, 740)), dive=dive)],
    )
    rect, player = pygame.Rect(350, -80, 100, 60), pygame.Rect(600, 470, 30, 30)
    boss, health, acts, centers = kind.spawn(Level.empty(), rect), 10, [], []
    for _ in range(300):
        acts.append(boss.think(1 / 60, rect, player, health=health - 1))
        health = boss.health
        rect.move_ip(acts[-1].step_px)
        centers.append(rect.center)
    assert [state for state, _ in groupby(a.state for a in acts)][:5] == [
        "enter", "sweep", "dive", "climb", "sweep",
    ]  # fmt: skip
    assert health == 5  # It was hit on every frame: none in its entrance, then one a second.
    assert [(act.hit.victim, act.hit.damage) for act in acts if act.hit] == [(player, 2)]
    assert [shot.velocity for act in acts for shot in act.shots] == [approx((0, 400))] * 2
    assert max(y for _, y in centers) == approx(450, abs=5)
    assert max(math.dist(a, b) for a, b in pairwise(centers)) < 7
