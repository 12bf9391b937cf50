"""Conditions that once let something other than an AggroError out."""

import pytest

import aggro


@pytest.mark.parametrize(
    "text", ["-" * 399 + "1", "[" + "-" * 390 + "1]", "gap" + "+1" * 198], ids=["-", "[", "+"]
)
def test_a_condition_that_nests_too_deeply_is_refused(text):
    with pytest.raises(aggro.BrainError, match="nests too deeply"):
        aggro.State("a", to={"b": text})


def test_a_deep_condition_within_the_limit_is_run_explained_and_checked():
    first = aggro.State("a", to={"b": "-" * 60 + "elapsed > 1"})
    kind = aggro.EnemyType(brain=aggro.Brain(first, aggro.State("b")))
    enemy = kind.spawn(aggro.Level.empty(), at=(0, 0))
    assert enemy.update(0.25).state == "a" and "elapsed > 1" in str(enemy.why())
    assert [enemy.update(0.25).state for _ in range(6)][-1] == "b"
    assert aggro.check(kind).problems == ()
