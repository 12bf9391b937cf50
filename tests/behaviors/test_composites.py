import itertools
from collections import Counter

import pytest
from support import DT, events, run

import aggro
from aggro import (
    DONE,
    FAILED,
    Cooldown,
    HighestScore,
    Parallel,
    Repeat,
    Selector,
    Sequence,
    Wait,
    WeightedRandom,
    When,
)


class Say(aggro.Behavior):
    """Emits "+name" on entry and "-name" on exit, and ends after some frames."""

    memory = {"frames": 0}  # noqa: RUF012

    def __init__(self, name, frames=0, status=DONE):
        self.name, self.frames, self.status = name, frames, status

    def enter(self, me, memory):
        me.emit("+" + self.name)

    def update(self, me, memory, dt):
        memory.frames += 1
        return self.status if memory.frames == self.frames else None

    def exit(self, me, memory):
        me.emit("-" + self.name)


def story(behavior, seconds=0.5, target=None):
    brain = aggro.Brain(
        aggro.State("run", behavior, to={"failed": "failed", "done": "done"}),
        aggro.State("failed"),
        aggro.State("done"),
    )
    enemy = aggro.EnemyType(brain=brain).spawn(aggro.Level.empty(), at=(0, 0), seed=1)
    return " ".join([*events(run(enemy, seconds, target), str), enemy.state])


@pytest.mark.parametrize(
    ("behavior", "expected"),
    [
        (Sequence(Say("a", 2), Say("b", 2)), "+a -a +b -b done"),
        (Sequence(Say("a", 2, FAILED), Say("b")), "+a -a failed"),
        (Selector(Say("a", 2, FAILED), Say("b", 1), Say("c")), "+a -a +b -b done"),
        (Selector(Say("a", 1, FAILED), When(False, Say("b"))), "+a -a failed"),
        (Parallel(Say("a", 3), Say("b", 1)), "+a +b -b -a done"),
        (Parallel(Say("a"), Say("b", 2), until="any"), "+a +b -b -a done"),
        (Parallel(Say("a"), Say("b", 2, FAILED)), "+a +b -b -a failed"),
        (Repeat(Say("a", 1), times=3), "+a -a +a -a +a -a done"),
        (When("elapsed < 0.1", Say("a")), "+a -a failed"),
        (aggro.Until("elapsed > 0.1", Say("a")), "+a -a done"),
        (Repeat(Wait(0)), "run"),
    ],
)
def test_each_composite_runs_and_cleans_up_its_parts(behavior, expected):
    assert story(behavior) == expected


def test_a_selector_gives_way_to_an_earlier_part_that_becomes_able_to_run():
    tree = Selector(When("sees_target", Say("fight")), Say("rest"))
    told = story(tree, target=lambda t: (1, 1) if 0.1 < t < 0.3 else None)
    assert told == "+rest -rest +fight -fight +rest run"


def test_a_cooldown_runs_from_the_end_of_its_part():
    tree = Repeat(Selector(Cooldown(Sequence(Say("a", 1), Wait(0.5)), 1), aggro.Idle()))
    enemy = aggro.EnemyType(brain=tree).spawn(aggro.Level.empty(), at=(0, 0))
    starts = [n * DT for n, (act, _) in enumerate(run(enemy, 5)) if "+a" in act.events]
    assert [b - a for a, b in itertools.pairwise(starts)] == pytest.approx([1.5] * 3, abs=1.1 * DT)


def test_weighted_random_follows_its_weights():
    tree = Repeat(WeightedRandom((3, Say("a", 1)), (0, Say("b", 1)), (1, Say("c", 1))))
    counts = Counter(story(tree, 40).split())
    assert counts["+b"] == 0 and counts["+a"] / counts["+c"] == pytest.approx(3, rel=0.15)


@pytest.mark.parametrize(("margin", "expected"), [(0, "+far -far +near run"), (9, "+far run")])
def test_the_highest_score_runs_unless_its_lead_is_within_the_margin(margin, expected):
    options = ("10 - distance", Say("near")), (lambda me: 5, Say("far")), (-1, Say("never"))
    assert story(HighestScore(*options, margin=margin), 1, lambda t: (9 - 8 * t, 0)) == expected


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (Sequence, "at least one"),
        (lambda: Selector(3), "must be a behavior"),
        (lambda: WeightedRandom(Wait(1)), r"\(weight, behavior\) pair"),
        (lambda: WeightedRandom((0, Wait(1))), "more than 0"),
        (lambda: Parallel(Wait(1), until="al"), "Did you mean 'all'"),
        (lambda: Repeat(Wait(1), times=0), "1 or more"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(aggro.AggroError, match=message):
        make()
