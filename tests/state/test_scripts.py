"""A script goes on from where it was. This file runs on each Python, with only pytest beside it."""

import copy
import gc
import pickle
import sys
from functools import cache

import pytest

import aggro
from aggro import Brain, Cooldown, State, Until, Wait

DT = 1 / 20
STEPS = 60


class Count(aggro.Behavior):
    memory = {"steps": 0, "entries": aggro.Kept(0)}  # noqa: RUF012

    def enter(self, me, memory):
        memory.entries += 1
        me.emit(("entered", memory.entries))

    def update(self, me, memory, dt):
        memory.steps += 1
        me.emit(("counted", memory.steps))
        return aggro.DONE if memory.steps == 4 else None

    def exit(self, me, memory):
        me.emit(("left", memory.steps))


def straight(me):
    me.emit("one")
    yield Wait(0.3)
    me.emit("two")
    yield
    me.emit("three")
    yield aggro.GoTo((30, 0))
    me.emit("four")


def loops(me):
    for lap in range(2):
        for index, (name, x) in enumerate(zip("ab", [10, 0], strict=True)):
            yield aggro.GoTo((x, 0))
            me.emit((lap, index, name))
    for key, value in {"p": 1, "q": 2}.items():
        yield Wait(0.1)
        me.emit((key, value))
    for letter in reversed("xyz"):
        yield
        if letter == "y":
            continue
        me.emit(letter)
    else:
        me.emit("ran out")
    left = 3
    while left := left - 1:
        yield Wait(0.1)
        me.emit(left)


def growing_list(me):
    """The loop's iterator and the local must go on sharing one list."""
    queue = [1]
    for number in queue:
        yield Wait(0.15)
        me.emit(number)
        if number < 6:
            queue.append(number + 1)


def with_locals(me):
    seen, total, home, foe = {"all": []}, 0.5, me.position, me.target
    same = seen["all"]
    for _ in range(6):
        same.append(me.random.below(100))
        total *= 1.5
        yield aggro.Dash(20, 0.2)
        me.emit((tuple(seen["all"]), total, me.position - home, foe is me.target))
    if total < 0:
        unset = 1
    yield
    me.emit("unset" in locals() and unset)


def helper(me, name="helper", times=2):
    for number in range(times):
        yield Wait(0.15)
        me.emit((name, number))
    return times != 3


def nested(me):
    for times in (1, 3, 2):
        me.emit(("result", (yield helper(me, "called", times))))
    yield helper
    me.emit("end")


def middle(me):
    first = yield from helper(me, "inner")
    yield helper(me, "called")
    return first, "middle"


def delegating(me):
    for _ in range(2):
        result = yield from middle(me)
        me.emit(result)
    me.emit("end")


def in_an_expression(me):
    """Values are waiting on the stack while it is paused."""
    for number in range(3):
        me.emit((number, (yield Wait(0.1)), 10 + (yield Cooldown(Wait(0.1), 9))))


def trying(me):
    for number in range(3):
        try:
            try:
                yield Wait(0.15)
                if number == 1:
                    raise KeyError(number)
                me.emit(("passed", number))
            except KeyError:
                yield Wait(0.15)
                me.emit(("caught", number))
        finally:
            me.emit(("finally", number))
    try:
        yield Wait(0.1)
    finally:
        if sys.exception() is None:  # Python complains of a yield as it frees a generator.
            yield Wait(0.2)
        me.emit("paused in a finally")


def with_lambdas(me):
    yield Until(lambda me: me.position.x > 8, aggro.GoTo((99, 0)))
    me.emit("past 8")
    for limit in (20, 35):
        yield Until(lambda me, limit=limit: me.position.x > limit, aggro.GoTo((99, 0)))
        me.emit(("past", limit))
    line = 50
    is_past = lambda me: me.position.x > line  # noqa: E731
    yield Until(is_past, aggro.GoTo((99, 0)))
    line = 65  # The lambda shares this variable.
    yield Until(is_past, aggro.GoTo((99, 0)))
    me.emit(("past", round(me.position.x)))


def cooling(me):
    while True:
        me.emit("fired" if (yield Cooldown(Wait(0.1), 0.7)) else "cooling")
        yield Wait(0.2)


def counting(me):
    for _ in range(3):
        yield Count()
        yield aggro.Sequence(Wait(0.1), Count())


def fighting(me):
    while True:
        yield aggro.Shielded(aggro.Melee(200, windup=0.3, cooldown=0.6))
        me.emit("struck")
        yield aggro.Fire(aggro.Burst(aggro.Aimed(300), 3, every=0.1))


def endless(me):
    try:
        for number in range(99):
            me.emit(("endless", number))
            yield Wait(0.2)
    finally:
        me.emit("interrupted")


def with_a_brain(me):
    for _ in range(2):
        yield Brain(State("a", endless, to={"b": 0.5}), State("b", helper))
        me.emit("brain done")


SCRIPTS = [
    straight, loops, growing_list, with_locals, nested, delegating, in_an_expression, trying,
    with_lambdas, cooling, counting, fighting, with_a_brain,
]  # fmt: skip
BRAINS = {script.__name__: script for script in SCRIPTS} | {
    "composites": aggro.Repeat(
        aggro.Sequence(
            aggro.Parallel(helper, endless, until="any"),
            aggro.Selector(Cooldown(straight, 9), nested),
        )
    ),
    "nested brains": Brain(
        State(
            "outer",
            Brain(State("a", endless, to={"b": 0.45}), State("b", helper, to={"a": "done"})),
            to={"other": 1.1},
        ),
        State("other", delegating, to={"outer": 0.8}),
    ),
}
BEHAVIORS = [*SCRIPTS, Count, helper, middle, endless]


def start(brain):
    world = aggro.World(aggro.Level.empty(), seed=1, timestep=DT)
    world.spawn(aggro.EnemyType(brain=brain, speed=40, health=9), (0, 0), facing=0)
    world.add_target((120, 0), radius=5, health=999)
    return world


def step(world):
    """The events, with an id for each enemy or target, and what then shows of the enemy."""
    actors = (aggro.Enemy, aggro.Target)
    events = [
        (type(event).__name__, *(each.id if isinstance(each, actors) else each for each in event))
        if hasattr(event, "_fields")
        else event
        for event in world.step(DT)
    ]
    enemy = world.enemies[0]
    return events, enemy.position, enemy.state, enemy.pose, enemy.invulnerable


def said(world, steps):
    return [event for _ in range(steps) for event in step(world)[0] if isinstance(event, str)]


@cache
def unbroken(name):
    world = start(BRAINS[name])
    return [step(world) for _ in range(STEPS)], world.checksum()


def by_file(world, path):
    aggro.save_state(world, path, behaviors=BEHAVIORS, strict=True)
    return aggro.load_state(path, BEHAVIORS)


def by_restore(world, path):
    world.restore(world.snapshot(strict=True))
    return world


def by_rollback(world, path):
    taken = world.snapshot()
    for ahead in (1, 7):
        for _ in range(ahead):
            world.step(DT)
        world.restore(taken)
    return world


def by_deep_copy(world, path):
    return copy.deepcopy(world)


def by_pickle(world, path):
    return pickle.loads(pickle.dumps(world))


every_way = pytest.mark.parametrize(
    "way", [by_file, by_restore, by_rollback, by_deep_copy, by_pickle]
)


@every_way
@pytest.mark.parametrize("name", BRAINS)
def test_put_away_at_every_step_a_script_does_what_it_would_have(name, way, tmp_path):
    expected, checksum = unbroken(name)
    assert sum(bool(events) for events, *_ in expected) >= 3
    world = start(BRAINS[name])
    for number in range(STEPS):
        world = way(world, tmp_path / "save")
        assert step(world) == expected[number], f"at step {number}"
    assert world.checksum() == checksum


@every_way
def test_a_script_says_nothing_twice(way, tmp_path):
    world = start(straight)
    assert said(world, 3) == ["one"]
    assert said(way(world, tmp_path / "save"), STEPS) == ["two", "three", "four"]


@pytest.mark.parametrize("name", BRAINS)
def test_snapshots_can_be_restored_in_any_order(name):
    expected, world, taken = unbroken(name)[0], start(BRAINS[name]), []
    for _ in range(STEPS):
        taken.append(world.snapshot())
        step(world)
    for number in (31, 4, 50, 4, 17, 0, 31):
        world.restore(taken[number])
        assert [step(world) for _ in range(9)] == expected[number : number + 9]


@pytest.mark.parametrize("way", [by_file, by_deep_copy, by_pickle])
@pytest.mark.parametrize("name", ["growing_list", "with_locals", "with_lambdas", "delegating"])
def test_a_copys_script_shares_nothing_with_the_first(name, way, tmp_path):
    expected, world = unbroken(name)[0], start(BRAINS[name])
    for _ in range(10):
        step(world)
    for each in (way(world, tmp_path / "save"), world):
        assert [step(each) for _ in range(10, STEPS)] == expected[10:]


@every_way
def test_a_script_that_was_brought_back_still_runs_its_finally_once(way, tmp_path):
    world = start(Brain(State("a", endless, to={"b": 1.0}), State("b")))
    said(world, 5)
    assert said(way(world, tmp_path / "save"), STEPS) == ["interrupted"]


ENDINGS = []


def inner_with_an_ending(me):
    try:
        yield Wait(9)
    finally:
        ENDINGS.append("inner")


def with_an_ending(me):
    try:
        yield from inner_with_an_ending(me)
    finally:
        ENDINGS.append("outer")


def calls_one_with_an_ending(me):
    yield with_an_ending(me)


@pytest.mark.parametrize("script", [with_an_ending, calls_one_with_an_ending])
def test_a_restore_runs_no_finally(script):
    gc.collect()
    ENDINGS.clear()
    world = start(script)
    before = world.snapshot()
    said(world, 3)
    during = world.snapshot()
    for taken in (during, before, during, during):
        world.restore(taken)
        said(world, 3)
    del before, during, taken
    gc.collect()
    assert ENDINGS == []
    world.enemies[0].remove()
    assert ENDINGS == ["inner", "outer"]


def test_a_restore_runs_no_finally_of_an_enemy_that_was_made_since():
    gc.collect()
    ENDINGS.clear()
    world = start(Wait(9))
    taken = world.snapshot()
    world.spawn(aggro.EnemyType(brain=with_an_ending), (5, 5))
    said(world, 3)
    world.restore(taken)
    gc.collect()
    assert len(world.enemies) == 1 and ENDINGS == []


def reading(me):
    source_file = open(__file__, encoding="utf-8")  # noqa: SIM115
    try:
        yield Wait(0.3)
        me.emit(source_file.read(3))
    finally:
        source_file.close()


def calls_reading(me):
    yield from reading(me)


@pytest.mark.parametrize("script", [reading, calls_reading])
def test_an_open_file_in_a_local_refuses_the_save_and_is_named(script, tmp_path):
    world, path = start(script), tmp_path / "save"
    aggro.save_state("old", path)
    said(world, 2)
    with pytest.raises(aggro.AggroError, match="source_file") as refusal:
        aggro.save_state(world, path)
    assert "reading" in str(refusal.value).replace(str(path), "")
    assert aggro.load_state(path) == "old"
    assert said(world, 9) == ['"""']


def first_version(me):
    me.emit("old start")
    yield aggro.Shielded(aggro.Melee(200, windup=5, cooldown=9))


def second_version(me):
    me.emit("new start")
    yield Wait(0.2)
    me.emit("new end")


def test_a_script_whose_code_has_changed_starts_again_with_a_warning(tmp_path):
    world, path = start(first_version), tmp_path / "save"
    assert said(world, 5) == ["old start"] and world.enemies[0].invulnerable
    aggro.save_state(world, path)
    with pytest.warns(aggro.AggroWarning, match="first_version|second_version"):
        loaded = aggro.load_state(path, {"first_version": second_version})
    assert said(loaded, 9) == ["new start", "new end"]
    enemy = loaded.enemies[0]
    assert (enemy.invulnerable, enemy.pose, enemy.blow) == (False, "idle", 0)


SOURCE = """
def chime(me):
    for word in ("ding", "dong"):
        me.emit(word)
        yield aggro.Wait(0.5)
"""


def compiled(source, file):
    names = {"aggro": aggro, "__name__": "game"}
    exec(compile(source, file, "exec"), names)
    return names["chime"]


def test_a_script_that_has_only_moved_in_its_file_goes_on(tmp_path):
    world = start(compiled(SOURCE, "old/game.py"))
    assert said(world, 3) == ["ding"]
    aggro.save_state(world, tmp_path / "save")
    moved = compiled(
        "\n\n" + SOURCE.replace("        yield", "        # Rest.\n        yield"), "game.py"
    )
    assert said(aggro.load_state(tmp_path / "save", [moved]), 20) == ["dong"]


class Sprite:
    left, right, top, bottom = 90, 110, -10, 10


@pytest.mark.parametrize("place", ["data", "target"])
def test_a_strict_save_refuses_a_sprite_that_has_no_name(place, tmp_path):
    sprite, path = Sprite(), tmp_path / "save"
    enemy = aggro.EnemyType(brain=Wait(9)).spawn(aggro.Level.empty(), (0, 0))
    if place == "data":
        enemy.data = sprite
    else:
        enemy.update(DT, sprite)
    with pytest.raises(aggro.AggroError, match=r"(?s)Sprite.*objects="):
        aggro.save_state(enemy, path, strict=True)
    assert not path.exists()
    aggro.save_state(enemy, path, objects={"it": sprite}, strict=True)
    assert getattr(aggro.load_state(path, objects={"it": sprite}), place) is sprite
    aggro.save_state(enemy, path)
    assert getattr(aggro.load_state(path), place) is None


class Dungeon(aggro.World):
    def __init__(self):
        super().__init__(aggro.Level.empty())


class Cave(aggro.Level):
    pass


class Gang(aggro.Squad):
    pass


every_subclass = pytest.mark.parametrize("subclass", [Dungeon, Cave, Gang])


@every_subclass
def test_what_a_subclass_adds_is_kept_or_refused_with_its_path(subclass, tmp_path):
    thing, path = subclass(), tmp_path / "save"
    thing.treasure = {"gold": [3]}
    try:
        aggro.save_state({"home": thing}, path)
    except aggro.AggroError as error:
        assert "home" in str(error) and ".treasure" in str(error) and not path.exists()
    else:
        assert aggro.load_state(path, classes=[subclass])["home"].treasure == {"gold": [3]}


@every_subclass
def test_what_a_subclass_adds_that_cannot_be_kept_is_refused_with_its_path(subclass, tmp_path):
    thing = subclass()
    with (
        open(__file__, encoding="utf-8") as thing.diary,
        pytest.raises(aggro.AggroError) as refusal,
    ):
        aggro.save_state({"home": thing}, tmp_path / "save")
    assert "home" in str(refusal.value) and ".diary" in str(refusal.value)
    assert not list(tmp_path.iterdir())
