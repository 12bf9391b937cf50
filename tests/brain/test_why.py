"""What ``why()`` says of states, ways out and running behaviors, and that asking is harmless."""

import copy
import dataclasses
import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import DT, run, step

import aggro
from aggro import Brain, State
from aggro.demos.catalog import DEMOS
from aggro.demos.session import Session


def spawn(brain, **settings):
    kind = aggro.EnemyType(brain=brain, speed=10, **settings)
    return kind.spawn(aggro.Level.empty(), at=(0, 0), seed=1)


def test_it_tells_the_state_its_age_and_the_very_transition_taken():
    ways = [("b", "health < 0"), ("b", "distance < 50"), ("b", "sees_target")]
    enemy = spawn(Brain(State("a", to=ways), State("b")))
    first = enemy.why()
    assert (first.state, first.seconds, first.previous, first.through) == ("a", 0, None, None)
    run(enemy, 0.5, target=(30, 0))
    why = enemy.why()
    assert (why.state, why.previous, why.through) == ("b", "a", "distance < 50")
    assert why.seconds == pytest.approx(0.5)
    assert str(why).splitlines()[0] == "EnemyType 0: b for 0.5 s, from a (distance < 50)"


def test_timers_and_any_state_transitions_are_told_apart():
    enemy = spawn(
        Brain(
            State("a", to=[("c", 9.0), ("b", 1.0), ("c", "sees_target")]), State("b"), State("c"),
            any_state={"c": "go"}, triggers=["go"],
        )
    )  # fmt: skip
    run(enemy, 0.25)
    assert [str(way) for way in enemy.why().exits] == [
        "to c: go [no]",
        "to c: sees_target [no]",
        "to b: after 1 s [0.75 s left]",
    ]
    run(enemy, 1)
    assert enemy.why().through == "after 1 s"
    enemy.signal("go")
    assert enemy.why().exits[0].holds
    run(enemy, DT)
    why = enemy.why()
    assert (why.state, why.previous, why.through, why.exits) == ("c", "b", "go", ())


def test_each_part_of_a_condition_has_its_value():
    when = "not (calm or elapsed > 2.0) and (distance * 2 < temper or not sees_target)"
    enemy = spawn(Brain(State("a", to={"b": when}), State("b"), params={"temper": 9, "calm": True}))
    run(enemy, 1, target=(3, 4))
    (way,) = enemy.why().exits
    assert way.holds is False
    assert way.text == (
        "not (calm [yes] or elapsed > 2 [no, elapsed is 1]) and "
        "(distance * 2 < temper [no, distance is 5, temper is 9] or not sees_target [no])"
    )
    assert [part.holds for part in way.parts] == [True, False, False, False]
    assert dict(way.parts[2].values) == {"distance": 5, "temper": 9}
    enemy.set(calm=False, temper=11)
    assert enemy.why().exits[0].holds is True
    assert enemy.update(DT, (3, 4)).state == "b"


def test_a_users_functions_are_named_and_never_called():
    calls = []

    def lucky(me):
        calls.append(me.random.random())
        return False

    choice = aggro.HighestScore(
        (lambda me: lucky(me) + 1, aggro.Idle()), ("2 * 0.25", aggro.Wait(1))
    )
    tree = aggro.Until(lucky, aggro.Selector(aggro.When(lucky, aggro.Idle()), choice))
    enemy = spawn(Brain(State("a", tree, to={"b": lucky}), State("b")))
    run(enemy, 0.1)
    calls.clear()
    why = enemy.why()
    assert calls == []
    assert (why.exits[0].condition, why.exits[0].holds) == ("lucky()", None)
    assert "passed over When: lucky() [not called" in str(why)
    assert "scores Idle the lambda at line" in str(why) and "Wait 0.5" in str(why)


def test_a_selector_says_why_it_passed_over_each_part():
    tree = aggro.Selector(
        aggro.When("health < 3", aggro.Flee()),
        aggro.Cooldown(aggro.Wait(0.5), 4),
        aggro.Melee(1),
        aggro.Sequence(aggro.Wait(0.25), aggro.Wait(2)),
    )
    enemy = spawn(aggro.Repeat(tree, times=5), health=8)
    run(enemy, 1.5)
    assert str(enemy.why().doing) == (
        "Repeat (2 of 5) > Selector (passed over When: health < 3 [no, health is 8]; "
        "Cooldown: 3 s left; Melee: no target in sight) > Sequence (2 of 2) > Wait (1.25 s left)"
    )


def test_a_nested_brain_has_its_own_account():
    inner = Brain(
        State("crouch", to={"leap": 0.5}), State("leap", to={"crouch": "mood > 1"}),
        params={"mood": 0},
    )  # fmt: skip
    enemy = spawn(Brain(State("hunt", aggro.Parallel(inner, aggro.Idle()))))
    run(enemy, 0.75)
    why = enemy.why()
    (stay,) = why.inner
    assert (why.state, stay.state, stay.previous) == ("hunt", "leap", "crouch")
    assert "  inside: leap for 0.25 s, from crouch (after 0.5 s)\n" in str(why)
    assert "    to crouch: mood > 1 [no, mood is 0]\n" in str(why)


def test_a_script_shows_its_line_and_a_users_behavior_its_memory():
    class Sulk(aggro.Behavior):
        memory = {"time": 0.0, "mood": aggro.Kept("sour")}  # noqa: RUF012

        def update(self, me, memory, dt):
            memory.time += dt

    def inner(me):
        yield Sulk()

    def outer(me):
        yield aggro.Wait(0.5)
        yield inner(me)

    enemy = spawn(outer)
    assert str(enemy.why().doing) == "outer (about to start)"
    run(enemy, 1)
    outer_at, inner_at = outer.__code__.co_firstlineno + 2, inner.__code__.co_firstlineno + 1
    assert str(enemy.why().doing) == (
        f"outer (at line {outer_at}) > inner (at line {inner_at}) > Sulk (time=0.5, mood='sour')"
    )


def test_a_boss_tells_its_phase_its_gate_and_its_next_attack():
    volley = aggro.Fire(aggro.Ring(aggro.Straight(5), 4), warning=0.5)
    kind = aggro.Boss(
        health=100, speed=1, entrance=aggro.Wait(1),
        phases=[
            aggro.Phase("calm", attacks=aggro.Attacks([volley], rest=2)),
            aggro.Phase("rage", health=40, gated=True),
        ],
    )  # fmt: skip
    boss = kind.spawn(aggro.Level.empty(), at=(0, 0))
    run(boss, 0.5)
    assert "Shielded (it can't be hurt)" in str(boss.why())
    assert boss.why().attack.text == "it attacks only in the state calm"
    run(boss, 1)
    why = boss.why()
    assert why.doing.text == "1, pace 1, health held at 40"
    assert str(why.exits[0]) == "to rage: health <= 40 [no, health is 100]"
    assert (why.attack.code, why.attack.text) == ("resting", "it is resting for 1.5 s more")
    run(boss, 1.7)
    assert boss.why().attack.text == "it has given warning, and fires in 0.3 s"


def test_a_search_tells_walking_from_looking():
    enemy = spawn(aggro.Sequence(aggro.Wait(0.1), aggro.Search(seconds=3)))
    run(enemy, 0.1, target=(10, 0))
    run(enemy, 0.5)
    assert str(enemy.why().doing).endswith("Search (to (10, 0))")
    run(enemy, 1)
    assert str(enemy.why().doing).endswith("Search (looking around for 2.5 s more)")


def test_the_dead_and_the_removed_say_so():
    dead, gone = spawn(aggro.Idle(), health=1), spawn(aggro.Idle())
    dead.hurt(1)
    gone.remove()
    assert str(dead.why()) == "EnemyType 0: it is dead, and was last in idle"
    assert (dead.why().state, gone.why().state) == (dead.state, gone.state)
    assert gone.why().movement.code == gone.why().attack.code == "removed"


def test_the_answer_is_frozen_and_its_data_is_strict_json():
    enemy = spawn(Brain(State("a", to={"b": "distance < 5"}), State("b")))
    why = enemy.why()
    with pytest.raises(dataclasses.FrozenInstanceError):
        why.state = "b"
    assert hash(why) == hash(enemy.why())
    data = why.as_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert set(data) == {field.name for field in dataclasses.fields(why)}
    assert data["exits"][0]["parts"] == [
        {"condition": "distance < 5", "holds": False, "values": {"distance": "inf"}}
    ]


@pytest.mark.parametrize("name", DEMOS)
def test_asking_changes_nothing_in_any_demo(name):
    options = {"horde": {"count": 12}, "boss": {"wave": 3}}.get(name, {})
    asked, left = (Session(DEMOS[name].load()(seed=3, **options)) for _ in range(2))
    for number in range(300):
        asked.step()
        left.step()
        for enemy in asked.scene.world.enemies if number % 5 == 0 else ():
            assert enemy.why().state == enemy.state
    assert asked.scene.checksum() == left.scene.checksum()


def test_a_restored_or_copied_world_gives_the_same_account():
    world = aggro.World(aggro.Level.empty())
    world.spawn(aggro.Guard(speed=10, attack=aggro.Melee(1)), at=(0, 0))
    world.add_target(at=(9, 0))
    world.step(0.25)
    why, snapshot, twin = world.enemies[0].why(), world.snapshot(), copy.deepcopy(world)
    step(world, 1)
    assert world.enemies[0].why() != why and why.sight[0].code == "seen"
    world.restore(snapshot)
    assert world.enemies[0].why() == twin.enemies[0].why() == why


def test_none_of_it_is_loaded_until_it_is_asked_for():
    code = (
        "import sys, aggro; e = aggro.Guard(speed=1).spawn(aggro.Level.empty(), at=(0, 0));"
        "e.update(0.1); print('aggro.brain.why' in sys.modules);"
        "e.why(); print('aggro.brain.why' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"True"]


def test_the_manual_shows_what_is_really_printed(capsys):
    page = (Path(__file__).parents[2] / "docs" / "debugging.md").read_text(encoding="utf-8")
    blocks = [block.split("\n", 1) for block in page.split("```")[1::2]]
    names = {}
    for (_, code), (_, printed) in blocks[0:2], blocks[2:4]:
        exec(code, names)
        assert capsys.readouterr().out.strip() == printed.strip()
