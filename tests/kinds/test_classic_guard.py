"""The patrol, chase and attack guard: speed 1, sight 5, reach 1, a wait of 1 s at each point."""

from dataclasses import replace

import pytest
from support import DT, events, run, states, visits

import aggro
from aggro import Brain, Chase, Level, Patrol, Route, State, Until

POINTS = {"a": (0, 0, 0), "b": (4, 0, 0), "c": (4, 0, 3)}
ROUTE = Route(POINTS, links={"a": "c", "c": "b", "b": "a"}, wait=1, arrive=0.5)
BODY = {"speed": 1, "moving": "snap", "sight": aggro.Circle(5), "give_up_after": 0}
GUARD = aggro.Guard(**BODY, attack=aggro.Melee(reach=1))
LINE = Route([(0, 0, 0), (0, 0, 100)], wait=1, arrive=0.5)


def spawn(kind=GUARD, at=(0, 0, 0), route=ROUTE):
    return kind.spawn(Level.empty(y="height"), at=at, route=route, seed=3)


def beside(enemy, distance):
    return lambda _: enemy.position + aggro.Vec(distance, 0, 0)


def test_b1_each_point_names_the_next():
    assert visits(run(spawn(), 30), list(POINTS.values()), 0.51)[:6] == [0, 2, 1, 0, 2, 1]


def test_b1_one_of_several_links_is_picked():
    route = Route(POINTS, links={"a": ["b", "c"], "b": "a", "c": "a"}, arrive=0.5)
    order = visits(run(spawn(route=route), 120, dt=0.05), list(POINTS.values()), 0.6)
    assert set(order[::2]) == {0} and set(order[1::2]) == {1, 2}


@pytest.mark.parametrize(("start", "way"), [(0.4, (0.768, 0, 0.640)), (0.6, (-1, 0, 0))])
def test_b2_starting_at_its_first_point_it_heads_for_the_next(start, way):
    assert spawn(at=(start, 0, 0)).update(DT).direction == pytest.approx(way, abs=1e-3)


def test_b3_it_faces_its_goal_at_once_walks_at_1_and_waits_1_second():
    frames = run(spawn(), 6)
    for act, _ in frames:
        assert act.velocity.length < 1e-6 or act.velocity == pytest.approx(act.facing)
    assert sum(act.velocity.length < 1e-6 for act, _ in frames) == 60


def test_b3_it_is_not_blind_while_it_waits():
    enemy = spawn()
    assert run(enemy, 5)[-1][0].pose == "idle"
    assert enemy.update(DT, beside(enemy, 4)(0)).state == "chase"


def test_b4_it_chases_within_5_and_attacks_within_1():
    enemy = spawn(route=LINE)
    assert states(run(enemy, 0.5, beside(enemy, 5.01))) == ["patrol"]
    player = beside(enemy, 4.99)(0)
    frames = run(enemy, 6, player)
    assert states(frames) == ["chase", "attack"]
    assert frames[30][0].velocity == pytest.approx((1, 0, 0))
    assert enemy.position.distance_to(player) == pytest.approx(1, abs=DT)
    assert len(events(frames, aggro.Hit)) == 2


def test_b5_each_range_is_wider_to_leave():
    enemy = spawn(route=LINE)
    seen = [run(enemy, 1, beside(enemy, d))[-1][0].state for d in (4, 1.1, 0.9, 1.19, 1.21, 5.9)]
    assert seen == ["chase", "chase", "attack", "attack", "chase", "chase"]
    assert enemy.update(DT, beside(enemy, 6.01)(0)).state == "return"


def test_b5_the_ranges_can_be_set_equal():
    enemy = spawn(replace(GUARD, sight=aggro.Circle(5, lose_range=5), break_off=1), route=LINE)
    seen = [run(enemy, 1, beside(enemy, d))[-1][0].state for d in (0.9, 1.01, 4.99)]
    assert seen == ["attack", "chase", "chase"]
    assert enemy.update(DT, beside(enemy, 5.01)(0)).state == "return"


def test_b5_a_player_who_walks_at_2_gets_away_and_the_patrol_resumes_where_it_left_off():
    enemy = spawn(route=LINE)
    left_off = run(enemy, 3)[-1][1]
    frames = run(enemy, 8, lambda t: (3 + 2 * t, 0, 3))
    assert states(frames) == ["chase", "return", "patrol"]
    act, at = next(frame for frame in frames if frame[0].state == "patrol")
    assert at.distance_to(left_off) <= DT and act.direction == pytest.approx((0, 0, 1))


def test_b5_past_its_leash_it_ignores_the_player_until_it_is_back():
    enemy = spawn(replace(GUARD, leash=2), route=LINE)
    frames = run(enemy, 4.5, beside(enemy, 3))
    assert states(frames) == ["chase", "return", "chase"]
    assert max(at.x for _, at in frames) == pytest.approx(2, abs=2 * DT)
    assert [at for act, at in frames if act.state == "return"][-1].x <= DT + 1e-9


def chase_script(me):
    while me.sees_target:
        yield Until("not sees_target or gap <= 1", Chase(within=1))
        yield Until("gap > 1.2 and not attacking", aggro.Melee(reach=1))


def patrol_script(me):
    while True:
        yield Until("sees_target", Patrol())
        yield chase_script(me)


def test_b6_a_state_machine_and_a_script_walk_the_same_way():
    machine = Brain(
        State("patrol", Patrol(), to={"chase": "sees_target"}),
        State("chase", Chase(within=1), to={"patrol": "not sees_target", "attack": "gap <= 1"}),
        State("attack", aggro.Melee(reach=1), to={"chase": "gap > 1.2 and not attacking"}),
    )

    def player(t):
        return (20 - 2 * t, 0, 1) if t < 7 else (6, 0, 1) if t < 13 else (2 * t - 20, 0, 1)

    by_machine, by_script = (
        run(spawn(aggro.EnemyType(**BODY, brain=brain)), 30, player)
        for brain in (machine, patrol_script)
    )
    assert states(by_machine) == ["patrol", "chase", "attack", "chase", "patrol"]
    assert len(events(by_script, aggro.Hit)) == len(events(by_machine, aggro.Hit)) > 1
    for (_, a), (_, b) in zip(by_machine, by_script, strict=True):
        assert a == pytest.approx(b, abs=1e-6)
