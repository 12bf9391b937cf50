import math
import pickle
from dataclasses import replace
from itertools import groupby

import pytest
from pytest import approx

from aggro import (
    AggroError,
    Aimed,
    Attacks,
    Boss,
    Chase,
    Dive,
    GoTo,
    Level,
    Phase,
    Ring,
    StateChanged,
    Straight,
    Stream,
    Sweep,
    World,
)

GATED = Boss(
    health=1000,
    phases=[
        Phase("one"),
        Phase("two", health=600, gated=True),
        Phase("three", health=300, gated=True),
    ],
)


def spawned(kind):
    return kind.spawn(Level.empty(y="up"), (0, 0))


def run(boss, seconds, target=None, fps=100):
    return [boss.update(1 / fps, target) for _ in range(round(seconds * fps))]


def entered(acts):
    return [e.new for act in acts for e in act.events if isinstance(e, StateChanged)]


def test_no_hit_skips_a_gated_phase():
    boss, story = spawned(GATED), []
    for _ in range(3):
        boss.hurt(5000)
        boss.hurt(5000)
        story.append((boss.health, entered(run(boss, 1))))
    assert story == [(600, ["two"]), (300, ["three"]), (0, [])]


def test_gates_hold_for_a_games_own_health():
    boss = spawned(GATED)
    act = boss.think(0.1, (0, 0), health=-4000)
    assert (boss.health, act.state, boss.get("phase")) == (600, "two", 2)
    assert boss.think(0.1, (0, 0), health=boss.health).state == "two"


def test_an_ungated_phase_can_be_skipped_but_a_later_gate_holds():
    one, two, three = GATED.phases
    boss = spawned(replace(GATED, phases=[one, replace(two, gated=False), three]))
    boss.hurt(5000)
    assert (boss.health, entered(run(boss, 1))) == (300, ["three"])


def test_phases_begin_on_time_or_on_any_condition():
    phases = [
        Phase("calm"),
        Phase("cross", after=2),
        Phase("called", when="roar"),
        Phase("near", when=lambda me: me.distance < 3, after=100),
    ]
    boss = spawned(Boss(health=5, phases=phases, triggers=["roar"]))
    assert (entered(run(boss, 2, (1, 0))), entered(run(boss, 0.01))) == ([], ["cross"])
    assert entered(run(boss, 5, (1, 0))) == []
    boss.signal("roar")
    assert entered(run(boss, 1, (9, 0))) == ["called"]
    assert entered(run(boss, 1, (1, 0))) == ["near"]


def test_a_phases_clock_and_attacks_run_on_through_dives_and_a_dive_is_finished():
    dive = Dive(to=-1, back=0, haste=1, quicken=1)
    phases = [Phase("first", dive=dive), Phase("second", after=3, dive=dive)]
    boss = spawned(Boss(health=5, speed=1, max_pace=1, phases=phases))
    assert entered(run(boss, 4.5, (0, -9))) == [
        "dive", "climb", "first", "dive", "climb", "first", "second", "second dive",
    ]  # fmt: skip
    assert boss.get("pace") == 1


def test_pace_speeds_up_movement_and_attacks():
    slow = Phase("slow", move=GoTo((1000, 0)), attacks=Attacks([Straight(1)], rest=1))
    boss = spawned(
        Boss(health=9, speed=2, phases=[slow, replace(slow, name="fast", health=5, pace=3)])
    )
    for speed, shots in [(2, 4), (6, 12)]:
        acts = run(boss, 4)
        assert acts[-1].velocity == approx((speed, 0))
        assert sum(len(act.shots) for act in acts) == shots
        boss.hurt(4)


def test_one_number_sets_the_difficulty_even_in_a_fight():
    boss = spawned(Boss(health=9, difficulty=4, phases=[Phase("a", attacks=Ring(Aimed(5), 6))]))
    assert [shot.velocity.length for shot in run(boss, 1)[-1].shots] == approx([10] * 12)
    boss.set(difficulty=1)
    assert [shot.velocity.length for shot in run(boss, 1)[-1].shots] == approx([5] * 6)


def test_a_movement_that_fails_does_not_stop_the_attacks():
    boss = spawned(Boss(health=9, speed=1, phases=[Phase("a", move=Chase(), attacks=Aimed(5))]))
    assert sum(len(act.shots) for act in run(boss, 3)) == 3


def test_a_boss_on_foot_goes_round_walls():
    level = Level.from_rows([".....", "..#..", "....."], tile=10)
    kind = Boss(health=1, speed=30, radius=3, phases=[Phase("a", move=GoTo((45, 15)))])
    for blocked_by, enters_wall in [("none", True), ("solid", False)]:
        boss = replace(kind, blocked_by=blocked_by).spawn(level, (5, 15))
        in_wall = [level.solid_at(boss.position) for _ in range(300) if boss.update(0.01)]
        assert (any(in_wall), boss.position) == (enters_wall, approx((45, 15)))


def test_a_crowd_does_not_push_a_flying_boss_off_its_course():
    world = World(Level.empty())
    kind = Boss(health=1, speed=1, radius=2, phases=[Phase("a", move=Sweep(x=(-9, 9)))])
    boss = world.spawn(kind, (0, 0))
    world.spawn(replace(kind, blocked_by="solid"), (0, 1))
    for _ in range(60):
        world.step(1 / 60)
    assert boss.position == approx((1, 0))


def test_a_boss_told_to_move_with_no_speed_says_so():
    with pytest.raises(AggroError, match="has no speed"):
        run(spawned(Boss(health=1, entrance=GoTo((0, 5)), phases=[Phase("a")])), 1)


def test_a_definition_is_plain_data():
    kind = Boss(health=9, phases=[Phase("a", attacks=[Ring(Aimed(5), 6), Straight(2)])])
    copy = pickle.loads(pickle.dumps(kind))
    assert (copy, hash(copy)) == (kind, hash(kind))
    volleys = [len(act.shots) for act in run(spawned(copy), 2)]
    assert [count for count, _ in groupby(volleys) if count] == [6, 1]


def boss_of(*phases, **settings):
    return lambda: Boss(phases=phases, **{"health": 100, **settings})


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (
            boss_of(Phase("a"), Phase("b", health=30), Phase("c", health=60)),
            "Phase 3, 'c', is out of order: it begins at 60 health.*phase 2's 30",
        ),
        (boss_of(Phase("a"), Phase("b", health=100)), "Phase 2, 'b', .* boss's health, 100"),
        (boss_of(Phase("a"), Phase("b")), "Phase 2, 'b', would never begin"),
        (boss_of(Phase("a", health=50)), "Phase 1, 'a', is where it starts"),
        (boss_of(Phase("a"), Phase("a", after=1)), "Two states are called 'a'"),
        (boss_of(Phase("a"), Phase("b", when="helth < 3")), "Did you mean 'health'"),
        (boss_of(), "phases is empty"),
        (boss_of(Phase("a"), health=None), "needs health="),
        (boss_of(Phase("a"), size=(1, 1), radius=1), "not both"),
        (boss_of(Phase("a"), size=(1, 0)), "above 0"),
        (boss_of(Phase("a"), difficulty=math.nan), "Boss's difficulty"),
        (boss_of(Phase("a"), params=3), "must be a dict"),
        (boss_of(Phase("a"), params={"pace": 2}), "its own parameter 'pace'"),
        (boss_of(Phase("a", attacks=Ring(Aimed(1), 999)), difficulty=1e6), "state 'a'.* limit"),
        (lambda: Phase("a", after=1, gated=True), "gated, but at what"),
        (lambda: Phase("a", attacks=[Aimed(1), 7]), "Number 2 of Phase's attacks"),
        (lambda: Dive(to=1, back=1), "go nowhere"),
        (lambda: Dive(to=1, back=2, attack=Stream(Aimed(1), 1)), "never climb"),
    ],
)
def test_a_bad_boss_is_refused_when_built(build, message):
    with pytest.raises(AggroError, match=message):
        build()
