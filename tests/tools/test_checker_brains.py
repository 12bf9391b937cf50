"""What ``check`` finds in a kind, with no map."""

import random
from itertools import product

import pytest

import aggro
from aggro import Brain, Circle, Cone, EnemyType, Guard, Melee, Ranged, State, Wait, check


def messages(brain, **settings):
    return [problem.message for problem in check(EnemyType(brain=brain, **settings)).problems]


def fork(first, second, behavior=None):
    start = State("a", behavior or Wait(1), to=[("b", first), ("c", second)])
    return Brain(start, State("b"), State("c"), params={"mood": 0}, triggers=["go"])


def test_a_state_that_nothing_leads_to_and_one_behind_it():
    brain = Brain(State("a"), State("b", to={"c": "done", "b": 2}, behavior=Wait(1)), State("c"))
    first, second = messages(brain)
    assert "state 'b': no transition leads to it" in first
    assert "state 'c': it is reached only from 'b'" in second


def test_starts_and_any_state_lead_somewhere():
    states = State("a"), State("b"), State("c")
    assert messages(Brain(*states, start={"b": "has_route"}, any_state={"c": "health < 5"})) == []
    (message,) = messages(Brain(*states, start="b", any_state={"c": 4.0}))
    assert "state 'a': no transition" in message


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("sees_target", "sees_target and gap < 9", "the transition to 'b' is always taken first"),
        ("distance < 200", "50 > distance", "taken first"),
        ("health <= 50", "health < 20 and go", "taken first"),
        ("go or alerted", "alerted", "taken first"),
        (True, 2.0, "taken first"),
        (1.0, 2.0, "another timer"),
        ("go", "false", "can never be true"),
        ("go", "distance < 10 and distance > 20", "can never be true"),
        ("go", "gap < 0", "can never be true"),
        ("go", "done and not done", "can never be true"),
    ],
)
def test_a_transition_that_is_never_taken(first, second, why):
    (message,) = messages(fork(first, second))
    assert "never enters its state 'c': in 'a'" in message and why in message


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("sees_target and gap < 9", "sees_target"),
        ("distance < 50", "distance <= 50"),
        ("mood == 1", "mood"),
        ("distance < mood", "distance < mood * 2"),
        ("mood > 0", "mood < -3"),
        ("failed", "done"),
        ("go", 2.0),
        (random.random, random.random),
    ],
)
def test_transitions_that_can_each_be_taken(first, second):
    assert messages(fork(first, second)) == []


def test_waiting_for_what_never_comes():
    for endless in aggro.Idle(), aggro.Wander(9), aggro.Repeat(Wait(1)):
        (message,) = messages(fork("go", "done", endless))
        assert "never finishes" in message
    assert messages(fork("go", "done", aggro.Repeat(Wait(1), times=2))) == []
    (message,) = messages(fork("go", "sees_target"), sight=None)
    assert "needs sight" in message


@pytest.mark.parametrize("seed", range(40))
def test_a_state_is_reported_exactly_when_no_setting_gets_the_brain_there(seed):
    rng = random.Random(seed)

    def condition():
        signs = ("<", "<=", ">", ">=", "==", "!=")
        x, y = (f"{name} {rng.choice(signs)} {rng.randint(0, 2)}" for name in "xy")
        return f"{rng.choice(['', 'not '])}({x} {rng.choice(['and', 'or'])} {y})"

    names = ["b", "c", "d"]
    first = State("a", to=[(name, condition()) for name in names])
    kind = EnemyType(brain=Brain(first, *map(State, names), params={"x": 0, "y": 0}))
    level, entered = aggro.Level.empty(), set()
    for x, y in product([n / 2 for n in range(-1, 6)], repeat=2):
        enemy = kind.spawn(level, at=(0, 0))
        enemy.set(x=x, y=y)
        entered.add(enemy.update(0.1).state)
    reported = {n for n in names for p in check(kind).problems if f"state {n!r}" in p.message}
    assert reported == set(names) - entered


def test_brains_within_brains_are_checked():
    inner = Brain(State("x"), State("y"))
    (message,) = messages(aggro.Sequence(Wait(1), inner))
    assert "state 'y'" in message


def test_an_attack_that_reaches_farther_than_it_sees():
    eyes = [Circle(40), Cone(100, 60)]
    assert check(Guard(90, sight=eyes, attack=Ranged(reach=100))).problems == ()
    (problem,) = check({"archer": Guard(90, sight=eyes, attack=Ranged(reach=150))}).problems
    assert (problem.code, problem.position) == ("attack_beyond_sight", None)
    assert "'archer' has a Ranged attack that reaches 150, but it sees only 100" in problem.message
    (problem,) = check(Guard(90, sight=None, attack=Melee(reach=1))).problems
    assert "no sight" in problem.message
    (message,) = messages(aggro.Selector(aggro.Cooldown(Melee(50), 1), Wait(1)), sight=Circle(9))
    assert "reaches 50" in message


def test_the_demos_enemies_use_all_their_states():
    from aggro.demos import boss
    from aggro.demos.patrol import museum

    found = {**vars(boss), **vars(museum)}
    kinds = {name: each for name, each in found.items() if isinstance(each, EnemyType)}
    assert len(kinds) >= 6
    assert [p for p in check(kinds).problems if p.code == "state_never_entered"] == []
