"""The state machine with circle and sector detection, which moves only along its facing."""

import random

import pytest
from support import DT, run, states, step, visits

import aggro
from aggro import Brain, Chase, Circle, Cone, Level, Marker, Patrol, Route, State

POINTS = [(0, 0, 0), (12, 0, 0), (12, 0, 12)]


def sentry(sight, **settings):
    brain = Brain(
        State("patrol", Patrol(), to={"chase": "sees_target"}),
        State("chase", Chase(), to={"patrol": "not sees_target"}),
    )
    return aggro.EnemyType(
        brain=brain, sight=sight, speed=5, moving="steer", turn_ease=2, **settings
    )


def level():
    ground = Level.empty(y="height")
    ground.markers += [Marker("waypoints", point) for point in POINTS] + [
        Marker("chest", (9, 0, 9))
    ]
    return ground


def test_c1_states_have_hooks_and_share_settings_through_a_base():
    calls = []

    class Logged(aggro.Behavior):
        speed = 5

        def enter(self, me, memory):
            calls.append(f"enter {type(self).__name__}")

        def exit(self, me, memory):
            calls.append(f"exit {type(self).__name__}")

    class East(Logged):
        def update(self, me, memory, dt):
            me.move((1, 0, 0), self.speed)

    class North(Logged):
        def update(self, me, memory, dt):
            me.move((0, 0, 1), self.speed)

    brain = Brain(State("east", East(), to={"north": 1}), State("north", North()))
    enemy = aggro.EnemyType(brain=brain).spawn(level(), at=(0, 0, 0))
    assert run(enemy, 3)[-1][1] == pytest.approx((5, 0, 10))
    assert calls == ["enter East", "exit East", "enter North"]


def test_c2_transitions_read_distance_and_the_games_numbers_flags_and_triggers():
    brain = Brain(
        State("calm", to={"angry": "distance < temper and not asleep", "dizzy": "bonk"}),
        State("angry", to={"calm": "distance >= temper"}),
        State("dizzy", to={"calm": 0.5}),
        params={"temper": 3, "asleep": True},
        triggers=["bonk"],
    )
    enemy = aggro.EnemyType(brain=brain).spawn(level(), at=(0, 0, 0))
    player = (0, 0, 4)
    enemy.set(temper=5)
    assert (enemy.update(DT, player).state, enemy.distance) == ("calm", 4)
    enemy.set(asleep=False)
    assert enemy.update(DT, player).state == "angry"
    enemy.set(temper=4)
    assert (enemy.update(DT, player).state, enemy.get("temper")) == ("calm", 4)
    enemy.signal("bonk")
    assert states(run(enemy, 2, player)) == ["dizzy", "calm"]


def test_c3_patrol_and_chase_move_only_along_an_easing_facing():
    enemy = sentry(Circle(6)).spawn(level(), at=(0, 0, -3), route="waypoints", facing=(0, 0, -1))
    frames = run(enemy, 6, (12, 0, -4))
    assert states(frames) == ["patrol", "chase"]
    moving = [act for act, _ in frames if act.step.length > 1e-9]
    astray = [act for act in moving if act.step.normalized().dot(act.facing) < 0.9999]
    assert len(moving) > 200 and len(astray) <= 1  # The frame in which it passes a point.
    assert 2 < abs(frames[0][0].angle + 90) < 180 * 2 * DT


def test_c4_the_route_is_a_named_group_and_the_player_is_found_by_tag():
    world = aggro.World(level())
    enemy = world.spawn(sentry(Circle(50), targets="player"), at=POINTS[0], route="waypoints")
    world.add_target(at=(1, 0, 1), tag="chicken")
    frames = [(world.step(DT), enemy.position) for _ in range(1200)]
    assert visits(frames, POINTS, 0.3)[:5] == [0, 1, 2, 0, 1]
    player = world.add_target(at=(30, 0, 0), tag="player")
    step(world, 0.1)
    assert (enemy.state, enemy.target) == ("chase", player)


@pytest.mark.parametrize(
    ("sight", "player", "state"),
    [
        (Circle(5), (-4.9, 0, 0), "chase"),
        (Circle(5), (-5.1, 0, 0), "patrol"),
        (Cone(5, 90), (3, 0, 2.9), "chase"),
        (Cone(5, 90), (2.9, 0, 3), "patrol"),
        (Cone(5, 90), (5.1, 0, 0), "patrol"),
    ],
)
def test_c5_a_circle_or_a_sector_drives_a_transition(sight, player, state):
    enemy = sentry(sight).spawn(level(), at=(0, 0, 0), route="waypoints")
    assert enemy.update(DT, player).state == state


@pytest.mark.parametrize("turning", [{"turn_ease": 2}, {"turn_rate": 114.6}])
def test_it_never_orbits_a_point_inside_its_turning_circle(turning):
    kind = aggro.Guard(speed=5, moving="steer", **turning)
    for seed in range(100):
        rng = random.Random(seed)
        points = [(rng.uniform(-5, 5), 0, rng.uniform(-5, 5)) for _ in range(4)]
        enemy = kind.spawn(level(), at=(0, 0, 0), route=Route(points, order="once"))
        assert any(enemy.update(1 / 30).state == "idle" for _ in range(600)), seed


def test_entering_the_patrol_again_does_not_grow_the_route():
    enemy = sentry(Circle(1)).spawn(level(), at=POINTS[0], route="waypoints")
    for _ in range(5):
        assert states(run(enemy, DT, enemy.position) + run(enemy, DT)) == ["chase", "patrol"]
    assert visits(run(enemy, 25), POINTS, 0.3)[-6:] in (
        [0, 1, 2] * 2,
        [1, 2, 0] * 2,
        [2, 0, 1] * 2,
    )
