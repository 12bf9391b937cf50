import copy
import itertools
import math
import pickle
import random
from dataclasses import replace

import pytest
from support import DT, events, run, states

import aggro
from aggro import Circle, Cone, Guard, Level, Melee, Route

GUARD = Guard(speed=90, chase_speed=150, radius=8, sight=Cone(200, 100), attack=Melee(reach=12))
ROOMS = [
    "..........",
    "....#.....",
    "....#.....",
    "....#.....",
    "..........",
]


def test_bug_1_it_does_not_orbit_its_goal():
    kind = Guard(speed=200, turn_rate=90, moving="steer")
    enemy = kind.spawn(Level.empty(), at=(0, 0), facing=(1, 0), route=[(0, 100)])
    frames = run(enemy, 10)
    assert frames[180][1].distance_to((0, 100)) < 8
    assert frames[-1][1] == frames[180][1]


@pytest.mark.parametrize(("edge", "change"), [(200, "chase"), (20, "attack")])
def test_bug_6_a_target_that_dithers_at_a_range_changes_its_state_once(edge, change):
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    offsets = itertools.cycle((-0.5, 0.5))
    frames = run(enemy, 5, lambda _: enemy.position + aggro.Vec(edge + next(offsets), 0))
    assert [event.new for event in events(frames, aggro.StateChanged)] == [change]


def test_a_target_just_out_of_reach_is_closed_on_and_not_swung_at_in_vain():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    run(enemy, 0.9, (19, 0))
    frames = run(enemy, 3, (22, 0))
    assert states(frames) == ["attack"]
    assert len(events(frames, aggro.Hit)) == len(events(frames, aggro.AttackStarted)) == 3


@pytest.mark.parametrize("route", [None, [(0, 0), (500, 0)]])
def test_bug_7_it_heads_for_a_sniper(route):
    enemy = GUARD.spawn(Level.empty(), at=(0, 0), route=route)
    enemy.hurt(1, source=(0, 400))
    act, at = run(enemy, 0.5)[-1]
    assert (act.state, act.direction) == ("investigate", (0, 1)) and at.y > 70
    assert states(run(enemy, 12)) == ["investigate", "return", "patrol" if route else "idle"]


def test_a_second_sniper_turns_an_investigation():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    enemy.hurt(1, source=(400, 0))
    run(enemy, 0.5)
    enemy.hurt(1, source=(-400, 0))
    assert run(enemy, 0.5)[-1][0].direction == (-1, 0)


def test_bug_11_it_takes_a_long_way_round():
    level = Level.from_rows(["." * 20 + "#" + "." * 19] * 39 + ["." * 40], tile=32)
    enemy = GUARD.spawn(level, at=(16, 16), route=Route([(1264, 16)], order="once"))
    assert events(run(enemy, 34, dt=0.1), aggro.Arrived)


def test_it_goes_where_it_last_saw_the_target_searches_gives_up_and_goes_back_to_its_post():
    level = Level.from_rows(ROOMS, tile=32)
    enemy = replace(GUARD, give_up_after=3).spawn(level, at=(16, 16), facing=(1, 0))
    enemy.update(DT, (200, 16))
    frames = run(enemy, 8)
    assert states(frames) == ["chase", "search", "return", "idle"]
    assert [act.state for act, _ in frames].index("return") == 179
    assert min(at.distance_to((200, 16)) for _, at in frames) <= 8.01
    assert (enemy.position, enemy.facing) == (pytest.approx((16, 16)), pytest.approx((1, 0)))


def test_where_a_hidden_target_really_is_changes_nothing():
    def track(hiding_place):
        level = Level.from_rows([*ROOMS, "#" * 10, "." * 10], tile=32)
        enemy = GUARD.spawn(level, at=(16, 16), seed=1)
        enemy.update(DT, (200, 16))
        return [(act.state, act.facing, at) for act, at in run(enemy, 8, hiding_place)]

    assert track((20, 210)) == track((300, 200)) == track(None)


def test_a_stun_cancels_the_attack_and_the_movement_while_senses_and_cooldowns_run_on():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    assert run(enemy, 0.2, (15, 0))[-1][0].pose == "attack"
    enemy.stun(1)
    frames = run(enemy, 0.95, (100, 0))
    assert {(act.pose, act.step, act.hit) for act, _ in frames} == {("hurt", (0, 0), None)}
    assert enemy.last_seen == (100, 0)
    assert len(events(run(enemy, 0.4, (15, 0)), aggro.Hit)) == 1


def test_speed_0_makes_a_turret_that_turns_and_fires():
    turret = Guard(0, turn_rate=90, sight=Circle(300), attack=aggro.Ranged(200, bullet_speed=100))
    enemy = turret.spawn(Level.empty(), at=(0, 0), facing=(1, 0))
    frames = run(enemy, 3, (0, 150))
    assert {at for _, at in frames} == {(0, 0)}
    assert [shot.velocity for act, _ in frames for shot in act.shots] == [(0, 100)] * 3
    assert states(run(enemy, 9)) == ["chase", "return", "idle"]
    assert enemy.facing == pytest.approx((1, 0), abs=0.02)


def test_a_turret_on_a_wall_stays_there_and_sees_out():
    level = Level.from_rows(ROOMS, tile=32)
    enemy = Guard(0, radius=8, attack=aggro.Ranged(200)).spawn(level, at=(144, 80))
    assert events(run(enemy, 1, (250, 80)), aggro.Shot) and enemy.position == (144, 80)


def test_turn_rate_0_fixes_a_turrets_aim():
    turret = Guard(0, turn_rate=0, sight=aggro.Strip(300, 80), attack=aggro.Ranged(200))
    enemy = turret.spawn(Level.empty(), at=(0, 0), facing=180)
    assert {shot.velocity for shot in events(run(enemy, 2, (-100, 30)), aggro.Shot)} == {(-400, 0)}


def test_a_tower_defense_walker_may_come_from_and_go_off_the_map():
    route = Route([(48, 80), (360, 80)], order="once")
    enemy = replace(GUARD, sight=None).spawn(
        Level.from_rows(ROOMS, tile=32), at=(-40, 80), route=route
    )
    frames = run(enemy, 8, (100, 80))
    assert frames[0][1].x < -38 and len(events(frames, aggro.Arrived)) == 1
    assert enemy.position == pytest.approx((360, 80))


def test_a_walker_waits_at_a_shut_door_and_goes_on_when_it_opens():
    level = Level.from_rows([".........."], tile=32)
    enemy = GUARD.spawn(level, at=(16, 16), route=Route([(300, 16)], order="once"))
    run(enemy, 0.5)
    level.add((160, 0, 4, 32))
    frames = run(enemy, 4)
    assert not events(frames, aggro.Arrived) and 120 < enemy.position.x <= 152
    assert frames[-1][0].pose == "idle"
    level.remove((160, 0, 4, 32))
    assert events(run(enemy, 3), aggro.Arrived)


def test_a_patrol_passes_over_a_point_that_it_cannot_reach():
    level = Level.from_rows(["......#."] * 3, tile=32)
    frames = run(GUARD.spawn(level, at=(16, 16), route=[(16, 16), (240, 48), (16, 80)]), 7)
    assert min(at.distance_to((16, 80)) for _, at in frames) < 2


def test_a_chaser_with_no_way_waits_at_the_fence():
    enemy = GUARD.spawn(Level.from_rows(["...~.."] * 3, tile=32), at=(16, 48))
    frames = run(enemy, 4, (170, 48))
    assert states(frames) == ["chase"] and enemy.position.x >= 80
    assert {act.pose for act, _ in frames[-60:]} == {"idle"}


@pytest.mark.parametrize("moving", ["slide", "snap", "steer"])
@pytest.mark.parametrize("seed", range(6))
def test_it_gets_through_clutter_and_is_never_in_a_wall(seed, moving):
    rng = random.Random(seed)
    walls = [
        (rng.uniform(0, 400), rng.uniform(0, 400), rng.uniform(1, 80), rng.uniform(1, 80))
        for _ in range(25)
    ]
    level, goal = Level.from_rects(walls, tile=32), (500, rng.uniform(0, 400))
    kind = replace(GUARD, speed=rng.choice([150, 600]), moving=moving, turn_rate=360)
    enemy = kind.spawn(level, at=(-30, 200), route=Route([goal], order="once"))
    frames = run(enemy, 12, dt=1 / 30)
    assert events(frames, aggro.Arrived)
    for _, (x, y) in frames:
        assert not any(
            a - 7.99 < x < a + w + 7.99 and b - 7.99 < y < b + h + 7.99 for a, b, w, h in walls
        )


def test_wanderers_keep_near_home_and_differ_from_each_other():
    level, kind = Level.from_rows(ROOMS, tile=32), replace(GUARD, wander=70)
    one, other = (run(kind.spawn(level, at=(100, 80)), 30, dt=0.05) for _ in range(2))
    assert states(one) == ["wander"] and one[-1][1] != other[-1][1]
    assert 40 < max(at.distance_to((100, 80)) for _, at in one) <= 70
    assert {act.pose for act, _ in one} == {"idle", "move"}


def test_a_guard_at_its_post_can_scan():
    angles = [act.angle for act, _ in run(replace(GUARD, look=45).spawn(Level.empty(), (0, 0)), 4)]
    assert (min(angles), max(angles)) == pytest.approx((-45, 45), abs=0.1)


def test_a_kind_is_frozen_data_that_survives_copying_after_use():
    GUARD.spawn(Level.empty(), at=(0, 0))
    assert copy.deepcopy(GUARD) == pickle.loads(pickle.dumps(GUARD)) == GUARD
    assert len({GUARD, replace(GUARD), replace(GUARD, speed=1)}) == 2
    with pytest.raises(AttributeError):
        GUARD.speed = 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Guard(-1), "Guard's speed can't be negative"),
        (lambda: Guard(math.nan), "speed must be a finite number"),
        (lambda: Guard("90"), "speed must be a number, not '90'"),
        (lambda: Guard(None), "speed must be a number"),
        (lambda: Guard(1, sight=200), "sight must be of type Circle or Cone or Strip"),
        (lambda: Guard(1, attack=12), "attack must be of type Melee or Ranged"),
        (lambda: Guard(1, moving="stear"), "Did you mean 'steer'"),
        (lambda: Guard(1, attack=Melee(2), break_off=1), "break_off"),
        (lambda: Guard(1, wander=-1), "Guard's wander"),
        (lambda: Guard(1, health=3, stats=aggro.Stats(3)), "not both"),
        (lambda: Cone(-1, 90), "Cone's range can't be negative"),
        (lambda: Cone(math.inf, 90), "inf"),
        (lambda: Cone(1, 361), "at most 360"),
        (lambda: Circle(5, lose_range=4), "lose_range"),
        (lambda: Melee(1, timing="anim"), "Did you mean 'animation'"),
        (lambda: Route([]), "route is empty"),
        (lambda: Route([(0, 0)], order="lop"), "Did you mean 'loop'"),
        (lambda: Route([(0, 0)], links={0: 1}), "point 1"),
        (lambda: Route({"gate": (0, 0)}, links={"gate": "gat"}), "Did you mean 'gate'"),
        (lambda: Route([(0, 0)], wait=[1, 2]), "1 points but 2 waits"),
        (lambda: GUARD.spawn(Level.empty(), at=(0, 0), route=[]), "route is empty"),
        (lambda: GUARD.spawn(Level.empty(), at=(0, 0), route="path"), "no markers called 'path'"),
        (lambda: GUARD.spawn(Level.empty(), at=(0, math.nan)), "nan"),
        (lambda: GUARD.spawn(Level.empty(), at=(0, 0), seed=0.5), "seed"),
        (lambda: GUARD.spawn(ROOMS, at=(0, 0)), "level must be of type Level"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(aggro.AggroError, match=message):
        make()


@pytest.mark.parametrize(
    "make",
    [
        lambda **settings: aggro.Guard(**{"speed": 60, **settings}),
        lambda **settings: aggro.Walker(aggro.Legs(60, 300, 900), size=(8, 8), **settings),
    ],
    ids=["Guard", "Walker"],
)
def test_a_given_brain_stays_and_the_usual_one_follows_the_settings(make):
    def states(kind):
        return {state.name for state in kind.brain.states}

    armed = {"attack": aggro.Melee(5)}
    assert "attack" in states(replace(make(), **armed)) - states(make())
    assert states(replace(make(brain=aggro.Idle()), **armed)) == {"idle"}
    assert states(replace(make(), brain=aggro.Idle())) == {"idle"}
    assert "attack" in states(make(brain=make(**armed).brain))
