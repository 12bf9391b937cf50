"""A game's own ``Pattern`` fires what it is built from."""

from dataclasses import dataclass

import pytest
from support import run

import aggro

LEVEL = aggro.Level.empty()


def wall(count):
    row = [aggro.Straight(100, angle=-90, offset=(10 * x, 0)) for x in range(count)]
    return aggro.Burst(aggro.Together(row), 3, every=0.2)


@dataclass(frozen=True)
class Frozen(aggro.Pattern):
    count: int

    def build(self):
        return wall(self.count)


class Plain(aggro.Pattern):
    def __init__(self, count):
        self.count = count

    def build(self):
        return wall(self.count)


def fired(gun, frames=20):
    return [gun.fire(0.05, at=(0, 0)) for _ in range(frames)]


@pytest.mark.parametrize("own", [Frozen, Plain])
@pytest.mark.parametrize(
    "use",
    [
        lambda p: p,
        lambda p: aggro.Ring(p, 2),
        lambda p: p.scaled(4),
        lambda p: aggro.InTurn([p, p]),
    ],
)
def test_it_fires_as_its_parts_do_wherever_it_is_used(own, use):
    expected = fired(aggro.Gun(LEVEL, use(wall(4))))
    assert fired(aggro.Gun(LEVEL, use(own(4)))) == expected and any(expected)
    assert use(own(4)).seconds == use(wall(4)).seconds


@pytest.mark.parametrize("own", [Frozen, Plain])
def test_a_gun_and_an_enemy_go_on_with_it_after_a_load(own, tmp_path):
    gun = aggro.Gun(LEVEL, own(4))
    enemy = aggro.EnemyType(brain=aggro.Fire(own(4))).spawn(LEVEL, (0, 0))
    fired(gun, 2), run(enemy, 0.1)
    aggro.save_state([gun, enemy], tmp_path / "save")
    gun, enemy = aggro.load_state(tmp_path / "save", [own])
    assert sum(map(len, fired(gun))) == 8
    assert sum(len(act.shots) for act, _ in run(enemy, 1)) == 8


def test_an_enemy_file_can_name_it(tmp_path):
    (tmp_path / "file.toml").write_text('[rain]\nuse = "Plain"\ncount = 5')
    pattern = aggro.load_enemies(tmp_path / "file.toml", behaviors=[Plain]).parts["rain"]
    assert sum(map(len, fired(aggro.Gun(LEVEL, pattern)))) == 15


def test_one_that_builds_no_pattern_is_refused_before_the_fight():
    class Empty(aggro.Pattern):
        pass

    class Listed(aggro.Pattern):
        def build(self):
            return [aggro.Aimed(9)]

    with pytest.raises(aggro.AggroError, match="Empty has nothing to fire"):
        aggro.Fire(Empty())
    with pytest.raises(aggro.AggroError, match=r"What Listed\.build returns must be"):
        aggro.Gun(LEVEL, Listed())
