import math
from collections import Counter
from itertools import pairwise

import pygame
import pytest
from pytest import approx

from aggro import (
    AggroError,
    Aimed,
    Attacks,
    AttackStarted,
    Bands,
    Burst,
    EnemyType,
    Fire,
    FlyPath,
    FlyTo,
    Idle,
    Level,
    Orbit,
    Repeat,
    Sequence,
    Shielded,
    Spawned,
    Straight,
    Stream,
    Summon,
    Sweep,
    Telegraphed,
    Wait,
    World,
)

MINION = EnemyType(brain=Idle(), health=1)
THREE = [Straight(1), Straight(2), Straight(3)]


def spawned(brain, at=(0, 0), y="up", **settings):
    return EnemyType(brain=brain, **settings).spawn(Level.empty(y=y), at)


def run(enemy, seconds, target=None, fps=100):
    return [enemy.update(1 / fps, target) for _ in range(round(seconds * fps))]


def events(kind, acts):
    return [event for act in acts for event in act.events if isinstance(event, kind)]


def speeds(acts):
    return [round(shot.velocity.length) for act in acts for shot in act.shots]


@pytest.mark.parametrize("fps", [20, 30, 144])
@pytest.mark.parametrize(
    "brain",
    [
        Attacks([Aimed(1)], rest=0.25),
        Attacks([Fire(Aimed(1), warning=0.15)], rest=0.1),
        Sequence(Wait(0.25), Fire(Stream(Aimed(1), 0.25))),
    ],
)
def test_fire_rate_does_not_depend_on_frame_rate(brain, fps):
    assert len(speeds(run(spawned(brain), 10.05, (5, 5), fps))) == 40


def test_attacks_come_in_turn_by_weight_or_never_twice_running():
    def picks(**settings):
        return speeds(run(spawned(Attacks(THREE, rest=0.05, **settings)), 100, fps=4))

    assert picks()[:7] == [1, 2, 3, 1, 2, 3, 1]
    weighted = Counter(picks(order="random", weights=[7, 2, 1]))
    assert [weighted[n] / 2000 for n in (1, 2, 3)] == approx([0.7, 0.2, 0.1], abs=0.04)
    varied = picks(order="never_twice", weights=[7, 2, 1])
    assert set(pairwise(varied)) == {(a, b) for a in (1, 2, 3) for b in (1, 2, 3) if a != b}


def test_a_telegraph_tells_what_is_coming_where_and_when():
    rain = Bands(Aimed(5), x=[(0, 10), (20, 30)], y=9)
    enemy = spawned(Attacks([Fire(rain, warning=0.5, name="rain")], rest=0.1))
    (warning,) = events(Telegraphed, run(enemy, 0.1, (3, 4)))
    assert warning[:4] == (enemy, "rain", 0.5, (3, 4))
    acts = run(enemy, 0.5, (-50, 0))  # The target has dodged, and the aim stays put.
    assert [len(act.shots) for act in acts] == [0] * 49 + [2]
    assert [shot[:2] for shot in acts[-1].shots] == [shot[:2] for shot in warning.shots]
    assert {act.pose for act in acts[:-1]} == {"attack"}


def test_an_attack_with_no_warning_follows_its_target():
    enemy = spawned(Attacks([Burst(Aimed(1), 2, every=0.5)], rest=0.1))
    acts = run(enemy, 0.3, (5, 0)) + run(enemy, 0.35, (0, 5))
    assert [shot.velocity for act in acts for shot in act.shots] == [(1, 0), (0, 1)]
    assert (len(events(AttackStarted, acts)), events(Telegraphed, acts)) == (1, [])


def test_a_stun_cancels_a_telegraphed_attack():
    enemy = spawned(Attacks([Fire(Straight(1), warning=0.5), Straight(2)]))
    run(enemy, 1.2)
    enemy.stun(0.1)
    assert speeds(run(enemy, 1.5)) == [2]


def test_minions_join_a_world_up_to_their_cap():
    world = World(Level.empty())
    call = Summon(MINION, [(-5, 0), (5, 0)], max_alive=3)
    boss = world.spawn(EnemyType(brain=Attacks([call], rest=0.5)), (100, 0))

    def summoned():
        return [e for _ in range(20) for e in world.step(0.25) if isinstance(e, Spawned)]

    first = summoned()
    assert [(e.who.position.x, e.summoner) for e in first] == [(95, boss), (105, boss), (95, boss)]
    assert world.enemies == (boss, *(event.who for event in first))
    first[0].who.hurt(1)
    assert (len(summoned()), len(world.enemies)) == (1, 4)


def test_a_game_runs_its_own_minions_and_a_full_summons_is_passed_over():
    acts = run(spawned(Attacks([Summon(MINION, max_alive=1), Straight(2)])), 4)
    (event,) = events(Spawned, acts)
    assert (event.who.think(0.1, (0, 0)).state, speeds(acts)) == ("idle", [2, 2, 2])


def test_a_shield_lasts_as_long_as_its_behavior():
    inner = Shielded(Sequence(Shielded(Wait(1)), Wait(1)))
    enemy = spawned(Sequence(Wait(1), inner, Idle()), health=9)
    assert [enemy.hurt(1) for wait in (0.5, 1, 1, 1) if run(enemy, wait)] == [1, 0, 0, 1]


@pytest.mark.parametrize("fps", [4, 60, 144])
def test_paths_carry_their_distance_round_corners(fps):
    enemy = spawned(Repeat(FlyPath([(3, 0), (3, 4), (0, 0)])), speed=5)
    run(enemy, 1, fps=fps)
    assert enemy.position == approx((3, 2))
    run(enemy, 2, fps=fps)
    assert enemy.position == approx((3, 0))


@pytest.mark.parametrize(("y", "up"), [("up", 1), ("down", -1)])
def test_directions_are_those_of_the_screen(y, up):
    orbiter = spawned(Orbit((0, 0), 2), (2 + math.pi, 0), y, speed=math.pi)
    clockwise = spawned(Orbit((0, 0), 2, clockwise=True), (2, 0), y, speed=math.pi / 2)
    sweeper = spawned(Sweep(y=(-9, 9), first="down"), y=y, speed=1)
    for enemy, end in [(orbiter, 2 * up), (clockwise, -2 * up), (sweeper, -2 * up)]:
        run(enemy, 2, fps=7)
        assert enemy.position == approx((0, end), abs=1e-6)


def test_an_orbit_holds_its_circle_through_a_games_rect_and_after_a_shove():
    rect = pygame.Rect(0, 0, 20, 20)
    enemy, radii = spawned(Orbit((200, 200), 100), rect, "down", speed=150), []
    for frame in range(1500):
        rect.move_ip(enemy.think(1 / 60, rect).step_px)
        rect.x += 60 * (frame == 700)
        radii.append(math.dist(rect.center, (200, 200)))
    assert radii[100:700] + radii[760:] == approx([100] * 1340, abs=3)


def test_a_sweep_turns_back_at_a_wall():
    level = Level.from_rows(["......#.."], tile=10)
    enemy = EnemyType(brain=Sweep(x=(5, 85)), speed=20, radius=2).spawn(level, (5, 5))
    xs = [enemy.position.x for _ in range(1200) if enemy.update(0.01)]
    assert (min(xs[300:]), max(xs[600:])) == approx((5, 55), abs=4)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Attacks(THREE, rest=0), "for ever with no wait"),
        (lambda: Attacks([Stream(Aimed(1), 1), Aimed(1)]), "Attack 1 never ends"),
        (lambda: Attacks(THREE, order="random", weights=[1, 2]), "one for each of its 3"),
        (lambda: Attacks(THREE, weights=[1, 2, 3]), 'order="random"'),
        (lambda: Attacks([Aimed(1)], order="never_twice"), "at least two"),
        (lambda: Fire("ring"), "Fire's pattern"),
        (lambda: Summon("bat"), "Summon's kind"),
        (FlyTo, "nowhere to go"),
        (lambda: Sweep(x=3), "Make just one of them its limits"),
        (lambda: Sweep(x=(9, -9)), "lower number first"),
        (lambda: Sweep(x=(0, 1), first="up"), "Sweep's first"),
        (lambda: Orbit((0, 0), 0), "Orbit's radius"),
        (lambda: FlyPath([(0, 0), 5]), "Number 2 of FlyPath's points"),
    ],
)
def test_bad_settings_are_refused_when_built(build, message):
    with pytest.raises(AggroError, match=message):
        build()
