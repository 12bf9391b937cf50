"""The navigator on the architecture page works, and its state is kept with no more work."""

import re
from pathlib import Path

import pytest
from support import run

import aggro
from aggro.navigation.navigator import Navigator

LEVEL = aggro.Level.from_rows(["........", "...#....", "...#....", "........"], tile=20)
PAGE = Path(__file__).parents[2] / "docs/architecture.md"


def test_it_goes_round_walls_and_has_the_same_future_after_a_restore_or_a_load(tmp_path):
    names = {"__name__": __name__}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)), names)
    enemy = names["Zombie"](40, radius=4).spawn(LEVEL, (10, 40), route=[(10, 40), (150, 40)])
    run(enemy, 0.3)
    taken = enemy.snapshot()
    aggro.save_state(enemy, tmp_path / "save")
    expected = [at for _, at in run(enemy, 4.1)]
    assert max(at.x for at in expected) > 140
    enemy.restore(taken)
    for each in enemy, aggro.load_state(tmp_path / "save", [names["Zombie"]]):
        assert [at for _, at in run(each, 4.1)] == expected


def test_one_with_no_slots_is_refused_rather_than_half_saved():
    class Loose(Navigator):
        pass

    class Ghost(aggro.Guard):
        def _make_navigator(self, level, turning):
            return Loose(super()._make_navigator(level, turning).body)

    with pytest.raises(TypeError, match="Loose needs __slots__"):
        Ghost(40).spawn(LEVEL, (10, 40)).snapshot()
