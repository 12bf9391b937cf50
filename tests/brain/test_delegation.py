"""A game's behavior that calls built-in ones does what a brain made of them would."""

import copy
from itertools import pairwise

import pytest
from support import DT, events, of_kind, run

import aggro

LEVEL = aggro.Level.from_rows(["......", "..#...", "..#...", "......"], tile=20)
ROUTE = [(10, 10), (110, 10)]


class Only(aggro.Behavior):
    def __init__(self, part):
        self.part = part

    def update(self, me, memory, dt):
        return self.part.update(me, memory, dt)


class Brawler(aggro.Behavior):
    memory = {"children": 0, "running": 0}  # noqa: RUF012
    patrol, chase, punch = aggro.Patrol(), aggro.Chase(within=8), aggro.Melee(10, cooldown=0.7)

    def update(self, me, memory, dt):
        memory.running += 1
        if not me.sees_target:
            return self.patrol.update(me, memory, dt)
        self.chase.update(me, memory, dt)
        self.punch.update(me, memory, dt)
        return None


def spawn(brain, **settings):
    settings = {"sight": aggro.Circle(500, blocked_by=()), **settings}
    kind = aggro.EnemyType(brain=brain, speed=40, radius=4, **settings)
    return kind.spawn(LEVEL, (10, 40), route=ROUTE, seed=1)


def walker(time):
    return 100, 30 + 10 * time


def trail(frames):
    return [(at, [type(event) for event in act.events]) for act, at in frames]


@pytest.mark.parametrize(
    "part",
    [aggro.Chase(), aggro.Flee(), aggro.Patrol(), aggro.Wander(), aggro.KeepDistance(20, 30)],
)
def test_a_part_moves_as_it_does_in_a_state(part):
    expected = trail(run(spawn(part), 2, walker))
    assert trail(run(spawn(Only(part)), 2, walker)) == expected
    assert expected[0][0] != expected[-1][0]


def test_it_says_when_the_part_has_finished():
    states = aggro.State("wait", Only(aggro.Wait(0.5)), to={"rest": "done"}), aggro.State("rest")
    frames = run(spawn(aggro.Brain(*states)), 1)
    assert [act.state for act, _ in frames].index("rest") == 29


def test_an_attack_beside_a_movement_keeps_its_cooldown():
    frames = run(spawn(Brawler()), 8, (100, 40))
    hits = [number for number, (act, _) in enumerate(frames) if of_kind(act.events, aggro.Hit)]
    assert len(hits) > 4
    assert {later - earlier for earlier, later in pairwise(hits)} <= {41, 42, 43}


def test_a_part_that_is_no_longer_called_is_exited():
    enemy = spawn(Brawler())
    while not events(run(enemy, DT, (20, 40)), aggro.AttackStarted):
        pass
    assert enemy.why().attack.code == "attacking"
    frames = run(enemy, 1)
    assert not any(of_kind(act.events, aggro.Hit) or act.pose == "attack" for act, _ in frames)
    assert [part.name for part in enemy.why().doing.parts] == ["Patrol"]


def test_the_movement_that_takes_over_is_not_undone_by_the_one_that_left():
    class Shifts(aggro.Behavior):
        memory = {"time": 0.0}  # noqa: RUF012
        wander, patrol = aggro.Wander(), aggro.Patrol()

        def update(self, me, memory, dt):
            memory.time += dt
            return (self.wander if memory.time < 0.1 else self.patrol).update(me, memory, dt)

    states = aggro.State("work", Shifts(), to={"lost": "leashed"}), aggro.State("lost")
    assert run(spawn(aggro.Brain(*states), leash=15), 3)[-1][0].state == "work"


@pytest.mark.parametrize("seconds", [0.5, 2.6, 3.1])
def test_its_parts_are_saved_copied_and_rolled_back(seconds, tmp_path):
    enemy = spawn(Brawler())
    run(enemy, seconds, (100, 40))
    aggro.save_state(enemy, tmp_path / "save")
    taken, twin = enemy.snapshot(), copy.deepcopy(enemy)
    expected = trail(run(enemy, 2, (100, 40)))
    enemy.restore(taken)
    for each in enemy, twin, aggro.load_state(tmp_path / "save", [Brawler]):
        assert trail(run(each, 2, (100, 40))) == expected


def test_why_shows_its_own_words_and_then_its_parts():
    class Telling(Only):
        def in_words(self, me, memory):
            return "biding its time"

    enemy = spawn(Telling(aggro.Wait(2)))
    run(enemy, 0.5)
    assert str(enemy.why().doing) == "Telling (biding its time) > Wait (1.5 s left)"


def test_a_built_in_that_it_does_not_hold_is_an_error():
    class Careless(aggro.Behavior):
        def update(self, me, memory, dt):
            return aggro.Chase().update(me, memory, dt)

    enemy = spawn(Careless())
    for call in lambda: enemy.update(DT), lambda: aggro.Chase().update(enemy, None, DT):
        with pytest.raises(aggro.BrainError, match=r"Put `part = Chase\(...\)` in your class"):
            call()


def test_equal_parts_each_have_their_own_memory():
    class Twice(aggro.Behavior):
        first, second = aggro.Wait(1), aggro.Wait(1)

        def update(self, me, memory, dt):
            if self.first.update(me, memory, dt):
                me.emit("first")
            if self.second.update(me, memory, dt):
                me.emit("second")

    enemy = spawn(Twice())
    assert [list(enemy.update(0.25).events) for _ in range(4)] == [[], [], [], ["first", "second"]]


def test_a_part_may_be_held_in_a_slot():
    class Slotted(Only):
        __slots__ = ("part",)

    enemy = spawn(Slotted(aggro.GoTo((10, 70))))
    enemy.update(0.25)
    assert enemy.position == (10, 50)


def test_a_behavior_may_hold_many_parts():
    class Many(aggro.Behavior):
        def __init__(self):
            vars(self).update({f"wait_{n:02}": aggro.Wait(n + 1) for n in range(70)})

        def update(self, me, memory, dt):
            return self.wait_69.update(me, memory, dt)

    enemy = spawn(Many())
    enemy.update(0.25)
    assert "69.75 s left" in str(enemy.why())


def test_a_behavior_may_have_its_own_attribute_called_parts():
    class Worm(aggro.Behavior):
        _parts = ("head", "tail")

    assert spawn(Worm()).update(DT).state == "worm"
