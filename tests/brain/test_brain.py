import traceback

import pytest
from support import DT, events, run, states

import aggro
from aggro import DONE, Behavior, Brain, BrainError, EnemyType, Kept, Level, State, Wait


def spawn(brain, **settings):
    return EnemyType(brain=brain, **settings).spawn(Level.empty(), at=(0, 0))


class Logged(Behavior):
    def __init__(self, log, name=""):
        self.log, self.name = log, name

    def enter(self, me, memory):
        self.log.append("enter" + self.name)

    def update(self, me, memory, dt):
        self.log.append("update" + self.name)

    def exit(self, me, memory):
        self.log.append("exit" + self.name)


def test_hooks_run_in_order_and_a_nested_brain_exits_from_the_inside():
    log = []
    inner = Brain(
        State("a", Logged(log, " a"), to={"b": "sees_target"}), State("b", Logged(log, " b"))
    )
    enemy = spawn(Brain(State("in", inner, to={"out": "distance < 5"}), State("out", Logged(log))))
    for target in (None, (9, 0), (1, 0)):
        enemy.update(DT, target)
    assert log == [
        "enter a",
        "update a",
        "exit a",
        "enter b",
        "update b",
        "exit b",
        "enter",
        "update",
    ]


def test_a_nested_brain_is_done_when_a_state_with_no_way_out_is():
    inner = Brain(State("a", to={"b": 0.5}), State("b", Wait(0.5)))
    frames = run(spawn(Brain(State("in", inner, to={"out": "done"}), State("out"))), 2)
    assert [act.state for act, _ in frames].index("out") == 59


def test_an_any_state_transition_comes_first_and_does_not_restart_its_own_state():
    log = []
    brain = Brain(
        State("a", to={"b": "health < 10"}),
        State("b"),
        State("flee", Logged(log)),
        any_state={"flee": "health < 5"},
    )
    enemy = spawn(brain, health=10)
    enemy.hurt(6)
    assert states(run(enemy, 1)) == ["flee"] and log.count("enter") == 1


@pytest.mark.parametrize("fps", [7, 30, 144])
def test_timed_transitions_carry_their_remainder(fps):
    brain = Brain(State("a", aggro.Dash(10, 99), to={"b": 0.3}), State("b", to={"a": 0.4}))
    frames = run(spawn(brain), 71, dt=1 / fps)
    assert len(events(frames, aggro.StateChanged)) == 203
    assert frames[-1][1].x == pytest.approx(102 * 3)


@pytest.mark.parametrize("always", [True, None, "", "true", 0])
def test_bug_18_states_that_loop_with_no_condition_are_refused(always):
    with pytest.raises(BrainError, match="'a' -> 'b' -> 'a'"):
        Brain(State("a", to={"b": always}), State("b", to={"a": always}))


@pytest.mark.parametrize("when", [lambda me: True, "done", 0.001])
def test_bug_18_any_other_brain_takes_one_transition_a_think(when):
    def flip():
        return Brain(State("a", Wait(0), to={"b": when}), State("b", Wait(0), to={"a": when}))

    for brain in (flip(), Brain(State("x", flip(), to={"y": 0.1}), State("y", flip()))):
        assert {len(act.events) for act, _ in run(spawn(brain), 1)} == {1}


@pytest.mark.parametrize("leave", ["transition", "death", "removal", "own removal"])
def test_bug_19_an_interrupted_script_cleans_up_once(leave):
    log = []

    def inner(me):
        try:
            yield aggro.Until("sees_target", Wait(9))
            me.remove()
            yield Wait(9)
        finally:
            log.append("inner")

    def outer(me):
        try:
            yield inner(me)
        finally:
            log.append("outer")

    busy = State("busy", aggro.Parallel(outer, Logged(log)), to={"rest": "go"})
    enemy = spawn(Brain(busy, State("rest"), triggers=["go"]), health=1)
    run(enemy, 0.5)
    log.clear()
    {
        "transition": lambda: enemy.signal("go"),
        "death": lambda: enemy.hurt(5),
        "removal": enemy.remove,
        "own removal": lambda: enemy.update(DT, (1, 1)),
    }[leave]()
    run(enemy, 0.5)
    assert log == ["inner", "outer", "exit"]
    enemy.hurt(5)
    enemy.remove()
    assert log == ["inner", "outer", "exit"]


def test_a_trigger_fires_once_and_does_not_linger():
    brain = Brain(
        State("a", to={"b": "go"}),
        State("b", to={"c": "go"}),
        State("c", to={"a": 0.5}),
        triggers="go",
    )
    enemy = spawn(brain)
    for expected in (["b"], ["c"], ["c", "a"]):
        enemy.signal("go")
        assert states(run(enemy, 0.4)) == expected


def test_memory_is_reset_on_entry_unless_kept_and_is_each_uses_own():
    seen = []

    class Count(Behavior):
        memory = {"frames": 0, "entries": Kept([])}  # noqa: RUF012

        def enter(self, me, memory):
            memory.entries.append(1)

        def update(self, me, memory, dt):
            memory.frames += 1
            seen.append((me.state, memory.frames, len(memory.entries)))

    count = Count()
    brain = Brain(State("a", count, to={"b": "sees_target"}), State("b", count, to={"a": "true"}))
    for _ in range(2):
        enemy = spawn(brain)
        for target in (None, None, (1, 1), None):
            enemy.update(DT, target)
    assert seen == [("a", 1, 1), ("a", 2, 1), ("b", 1, 1), ("a", 1, 2)] * 2


def test_a_behavior_can_go_to_a_place_and_tell_the_game():
    class Fetch(Behavior):
        def update(self, me, memory, dt):
            if me.move_to((80, 16), 60) is DONE:
                me.emit("fetched")
                return DONE
            return None

    enemy = EnemyType(brain=Fetch()).spawn(Level.from_rows([".#.", "..."], tile=32), at=(16, 16))
    assert events(run(enemy, 3), str) == ["fetched"] and enemy.position == pytest.approx((80, 16))


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("4 < distance <= 5", True),
        ("distance * 2 - 1 == 9 and not gap != 5", True),
        ("-distance / 0 < 0 and 0 / 0 == 0", True),
        ("bearing > 53 and bearing < 54", True),
        ("not (sees_target and distance < 6)", False),
        ("alerted or not sees_target or health < 3", False),
        ("not alerted and not leashed and unseen == 0", True),
        ("sees_target and not sees_target", False),
        ("has_route or false or blocked or strayed > 0", False),
        ("(done or sees_target) and (failed or remembers_target)", True),
        (lambda me: me.last_seen == (3, 4), True),
    ],
)
def test_a_condition_means_what_it_would_in_python(condition, holds):
    enemy = spawn(Brain(State("no", to={"yes": condition}), State("yes")), health=3)
    assert (enemy.update(DT, (3, 4)).state == "yes") is holds


def test_the_boar_charges_and_is_dazed_only_by_a_wall():
    def charge(me):
        yield Wait(0.5)
        yield aggro.Dash(speed=420, seconds=0.7)
        if me.blocked:
            yield Wait(1.5)

    brain = Brain(
        State("graze", aggro.Wander(speed=30), to={"charge": "sees_target and distance < 200"}),
        State("charge", charge, to={"graze": "done"}),
    )
    for rows, x, seconds in [
        ("." * 12, 16 + 294, 1.2),
        ("....#.......", 128, 0.5 + 112 / 420 + 1.5),
    ]:
        enemy = EnemyType(brain=brain).spawn(Level.from_rows([rows], tile=32), at=(16, 16))
        frames = run(enemy, 0.6, (100, 16)) + run(enemy, 2)
        ends = [act.state for act, _ in frames].index("graze")
        assert (ends * DT, frames[ends][1].x) == pytest.approx((seconds, x), abs=0.02)


def test_a_script_learns_how_each_behavior_ended_and_keeps_its_cooldowns():
    results = []

    def script(me):
        results.append((yield aggro.GoTo((5, 0), 100)))
        results.append((yield aggro.When(False, Wait(1))))
        while True:
            yield aggro.Melee(reach=9, cooldown=1)

    assert len(events(run(spawn(script), 3, (9, 0)), aggro.Hit)) == 3
    assert results == [True, False]


def test_a_script_that_loops_without_waiting_does_not_hang():
    def script(me):
        while True:
            yield Wait(0)

    assert states(run(spawn(script), 0.1)) == ["script"]


def test_a_script_that_yields_something_else_is_blamed_at_its_line():
    def script(me):
        yield
        yield 0.5

    enemy = spawn(script)
    enemy.update(DT)
    with pytest.raises(BrainError, match=r"yielded 0\.5") as caught:
        enemy.update(DT)
    assert "yield 0.5" in [frame.line for frame in traceback.extract_tb(caught.tb)]
    assert enemy.update(DT).state == "script"


@pytest.mark.parametrize("hook", ["enter", "update", "exit"])
def test_an_error_in_a_behavior_keeps_its_traceback_and_gains_the_enemy_and_state(hook):
    failures = [KeyError("oops")]

    def fail(self, me, memory, dt=0):
        if failures:
            raise failures.pop()

    faulty = type("Faulty", (Behavior,), {hook: fail})()
    world = aggro.World(Level.empty())
    brain = Brain(State("a", to={"b": 0.1}), State("b", faulty, to={"c": 0.1}), State("c"))
    enemy = world.spawn(EnemyType(brain=brain), at=(3, 4))
    with pytest.raises(KeyError) as caught:
        world.step(0.25)
    assert traceback.extract_tb(caught.tb)[-1].name == "fail"
    assert caught.value.__notes__ == ["This was in state 'b' of <EnemyType 0 b at (3, 4)>."]
    world.step(0.25)
    assert enemy.state == "c"


class Forgetful(Behavior):
    def update(self, me, memory, dt):
        memory.timer = 1


class Truthy(Behavior):
    def update(self, me, memory, dt):
        return True


def alarmed():
    return spawn(Brain(State("a"), params={"alarm": False}, triggers=["poke"]))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Brain(), "at least one State"),
        (lambda: Brain(State("a"), State("a")), "Two states are called 'a'"),
        (lambda: Brain(State("chase", to={"chace": 1})), "Did you mean 'chase'"),
        (lambda: Brain(State("chase"), start="chace"), "Did you mean 'chase'"),
        (lambda: Brain(State("a", to={"a": "distanse < 3"})), "state 'a'.*Did you mean 'distance'"),
        (lambda: Brain(State("a", aggro.When("alram", Wait(1))), params={"alarm": 0}), "'alarm'"),
        (lambda: Brain(State("a"), params={"distance": 1}), "'distance' is already taken"),
        (lambda: State("a", to={"b": "distance <"}), "can't be read"),
        (lambda: State("a", to={"b": "(" * 190 + "1" * 300}), "too long"),
        (lambda: Brain(State("a", to={"a": "__import__('os')"})), "can't use"),
        (lambda: Brain(State("a", to={"a": "distance.real"})), "can't use"),
        (lambda: State("a", to={"b": -1}), "negative"),
        (lambda: State("a", to="b"), "must be like"),
        (lambda: State("a", aggro.Wander), r"Call it: Wander\(\)"),
        (lambda: State("a", "wander"), "must be a behavior"),
        (lambda: spawn(lambda me: None), "never yields"),
        (lambda: spawn(aggro.Patrol(1)), "needs a route"),
        (lambda: spawn(aggro.Chase()).update(DT, (9, 9)), "no speed"),
        (lambda: spawn(Forgetful()).update(DT), "no field 'timer'"),
        (lambda: spawn(Truthy()).update(DT), "returned True"),
        (lambda: type("Mine", (aggro.Chase,), {"update": None}), "can't override"),
        (lambda: alarmed().set(alram=True), "Did you mean 'alarm'"),
        (lambda: alarmed().set(alarm=3), "True or False"),
        (lambda: alarmed().signal("pok"), "Did you mean 'poke'"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(aggro.AggroError, match=message):
        make()
