"""A game's own ``Sense``: seen, metered, explained, drawn, saved and named in a file."""

import pickle
from dataclasses import dataclass
from math import dist, nan
from types import SimpleNamespace

import pytest
from support import DT, of_kind, run

import aggro

OPEN = aggro.Level.empty()
WALLED = aggro.Level.from_rows(["..#.."] * 3, tile=20)


class Smell(aggro.Sense):
    def __init__(self, fades_by=80):
        self.fades_by = fades_by

    def detect(self, me, target):
        return max(0, 1 - me.position.distance_to(target.position) / self.fades_by)


class Fixed(aggro.Sense):
    def __init__(self, answer):
        self.answer = answer

    def detect(self, me, target):
        return self.answer


@dataclass(frozen=True)
class Daylight(aggro.Cone):
    def detect(self, me, target):
        return super().detect(me, target) * (target.position.y >= 0)

    def in_words(self, me, target):
        return "it is in shadow" if target.position.y < 0 else ""


def watcher(sight, level=OPEN, at=(0, 0), **settings):
    return aggro.EnemyType(brain=aggro.Idle(), sight=sight, **settings).spawn(level, at, facing=0)


@pytest.mark.parametrize(
    ("target", "seen"), [((-79, 0), True), ((-81, 0), False), ((150, 0), True), ((0, 150), False)]
)
def test_it_works_beside_a_cone(target, seen):
    enemy = watcher([aggro.Cone(200, 90), Smell()])
    enemy.think(DT, (0, 0), target)
    assert enemy.sees_target is seen


def test_it_finds_and_loses_a_target_that_walks_past_in_a_world():
    world = aggro.World(OPEN)
    enemy = world.spawn(aggro.EnemyType(brain=aggro.Idle(), sight=Smell()), (0, 0))
    player = world.add_target((-200, 48))
    for x in range(-199, 200, 2):
        player.position = (x, 48)
        world.step(DT)
        assert enemy.sees_target is (abs(x) < 64)  # 48, 64 and 80 make a right triangle.


def test_it_is_shown_the_tag_the_sprite_and_the_place_in_the_level():
    shown = []

    class Noting(aggro.Sense):
        def detect(self, me, target):
            shown.append(target)
            return True

    cat = SimpleNamespace(left=10, right=20, top=0, bottom=10, tag="cat")
    watcher(Noting()).think(DT, (0, 0), cat, offset=(100, 0))
    assert {(each.position, each.tag, id(each.source)) for each in shown} == {
        ((115, 5), "cat", id(cat))
    }


def test_nothing_beyond_its_range_is_tested():
    sense = Fixed(1)
    sense.range = 50
    enemy = watcher(sense)
    enemy.update(DT, (49, 0))
    assert enemy.sees_target
    enemy.update(DT, (51, 0))
    assert not enemy.sees_target and enemy.why().sight[0].code == "out_of_range"


@pytest.mark.parametrize("plainness", [1, 0.5, 0.25])
def test_a_meter_fills_at_that_share_of_its_rate(plainness):
    enemy = watcher(Fixed(plainness), reaction=aggro.Meter(2))
    run(enemy, 1, target=(30, 0))
    assert enemy.awareness == pytest.approx(plainness / 2, abs=1e-6)


def test_a_blow_does_not_go_through_the_wall_that_it_smells_through():
    kind = aggro.Guard(60, sight=Smell(), attack=aggro.Melee(50))
    frames = run(kind.spawn(WALLED, (30, 30)), 2, target=(70, 30))
    assert frames[-1][0].target == (70, 30)
    assert not any(of_kind(act.events, aggro.Hit) for act, _ in frames)


@pytest.mark.parametrize(
    ("target", "code", "words"),
    [
        ((50, 10), "seen", "detected by Daylight, at 1"),
        ((50, -10), "undetected", "not detected by Daylight (it is in shadow)"),
        ((-50, 10), "outside_shape", "outside the cone"),
        ((500, 10), "out_of_range", "it sees 100"),
    ],
)
def test_why_explains_a_dimmed_cone(target, code, words):
    enemy = watcher(Daylight(100, 90))
    enemy.update(DT, target)
    (look,) = enemy.why().sight
    assert look.code == code and words in look.text


def test_the_overlay_draws_how_far_it_reaches():
    pygame = pytest.importorskip("pygame")
    enemy, screen = watcher(Smell(), at=(100, 100)), pygame.Surface((200, 200))
    enemy.update(DT, (900, 900))
    aggro.draw(screen, enemy, parts="senses")
    for x in range(0, 200, 7):
        for y in range(0, 200, 7):
            apart = dist((x, y), (100, 100))
            if abs(apart - 80) > 3:
                assert (screen.get_at((x, y))[:3] != (0, 0, 0)) is (apart < 80)


@pytest.mark.parametrize("sense", [Smell(50), Daylight(50, 90)], ids=["plain", "a cone"])
def test_it_is_saved_with_its_settings(sense, tmp_path):
    enemy = watcher(sense)
    aggro.save_state(enemy, tmp_path / "save")
    loaded = aggro.load_state(tmp_path / "save", [type(sense)])
    for copy in loaded, pickle.loads(pickle.dumps(enemy)):
        copy.update(DT, (51, 0))
        assert not copy.sees_target
        copy.update(DT, (49, 0))
        assert copy.sees_target


def test_an_enemy_file_can_name_it(tmp_path):
    file = tmp_path / "dogs.toml"
    file.write_text('[dog]\ntype = "Guard"\nspeed = 9\nsight = { use = "Smell", fades_by = 20 }')
    dog = aggro.load_enemies(file, behaviors=[Smell])["dog"].spawn(OPEN, (0, 0))
    dog.update(DT, (21, 0))
    assert not dog.sees_target
    dog.update(DT, (19, 0))
    assert dog.sees_target


@pytest.mark.parametrize("answer", [None, -0.1, 1.5, nan, "yes"])
def test_a_bad_answer_is_named_and_the_enemy_stays_usable(answer):
    sense = Fixed(answer)
    enemy = watcher(sense)
    with pytest.raises(aggro.AggroError, match=r"Fixed\.detect returned .* from 0 to 1"):
        enemy.update(DT, (5, 0))
    sense.answer = 1
    enemy.update(DT, (5, 0))
    assert enemy.sees_target


def test_one_with_no_detect_is_refused_at_once():
    with pytest.raises(aggro.AggroError, match="Sense has no detect"):
        aggro.Guard(1, sight=aggro.Sense())


def test_a_shape_that_only_adds_words_is_quoted_by_why():
    class Lantern(aggro.Circle):
        def in_words(self, me, target):
            return "by lantern light"

    level = aggro.Level.from_rows(["...."], tile=20)
    enemy = aggro.Guard(0, sight=Lantern(100)).spawn(level, (10, 10))
    enemy.update(0.1, (50, 10))
    assert enemy.why().sight[0].text.endswith("nothing in the way (by lantern light)")
