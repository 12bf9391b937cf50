"""The enemies of docs/recipes.md do what the page says, run from the page's own code."""

import cmath
import contextlib
import math
from itertools import groupby
from types import SimpleNamespace

import pytest
from test_docs import ROOT, examples

import aggro

DT = 1 / 60


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    names = {}
    with contextlib.chdir(tmp_path_factory.mktemp("recipes")):
        for example in examples(ROOT / "docs" / "recipes.md"):
            exec(example, names)
    return SimpleNamespace(**names)


class InAWorld:
    def __init__(self, level):
        self.world = aggro.World(level)
        self.hero = self.world.add_target(at=(5000, 5000), radius=8)

    def spawn(self, kind, **settings):
        return self.world.spawn(kind, **settings)

    def step(self, player):
        self.hero.position = player
        return self.world.step(DT)


class ThroughThink:
    """A game that keeps each enemy's position itself."""

    def __init__(self, level):
        self.level, self.enemies, self.places = level, [], []

    def spawn(self, kind, **settings):
        self.enemies.append(kind.spawn(self.level, **settings))
        self.places.append(settings["at"])
        return self.enemies[-1]

    def step(self, player):
        x, y = player
        rect = SimpleNamespace(left=x - 8, right=x + 8, top=y - 8, bottom=y + 8)
        events = []
        for index, enemy in enumerate(self.enemies):
            act = enemy.think(DT, self.places[index], target=rect)
            self.places[index] = act.step + self.places[index]
            events += act.events
        return events


@pytest.fixture(params=[InAWorld, ThroughThink])
def game(request):
    return request.param(aggro.Level.from_rects([(160, 40, 32, 120)], tile=32))


def play(game, seconds, player=(5000, 5000)):
    return [event for _ in range(round(seconds / DT)) for event in game.step(player)]


def track(game, enemy, seconds, player=(5000, 5000)):
    """The enemy's state and position after each step."""
    steps = []
    for _ in range(round(seconds / DT)):
        game.step(player)
        steps.append((enemy.state, enemy.position))
    return steps


def states(steps):
    return [state for state, _ in groupby(state for state, _ in steps)]


def hits(events):
    return [event for event in events if isinstance(event, aggro.Hit)]


def test_a_mimic_lets_a_target_pass_in_plain_sight(page, game):
    chest = game.spawn(page.MIMIC, at=(0, 0))
    assert set(track(game, chest, 3, (0, 60))) == {("hide", (0, 0))}
    assert chest.sees_target and chest.facing == (1, 0)


def test_a_mimic_leaps_at_a_target_behind_it_and_then_goes_back(page, game):
    chest = game.spawn(page.MIMIC, at=(0, 0))
    steps = track(game, chest, 0.1, (-40, 0)) + track(game, chest, 0.4, (-70, 0))
    assert states(steps) == ["gape", "leap", "bite"] and chest.position.x < -35
    assert hits(play(game, 1, (-70, 0)))[0].damage == 5
    assert states(track(game, chest, 5)) == ["bite", "slink", "hide"]
    assert math.dist(chest.position, (0, 0)) < 1


def test_a_mimic_wakes_when_it_is_struck(page, game):
    chest = game.spawn(page.MIMIC, at=(0, 0))
    chest.hurt(1, (0, 100))
    assert hits(play(game, 3, (0, 100)))


def test_a_flier_swoops_along_a_parabola_and_over_walls(page, game):
    hawk = game.spawn(page.HAWK, at=(0, 0))
    places = [place for _, place in track(game, hawk, 3, (110, 200))]
    assert all(y == pytest.approx(200 - 200 * (x / 110 - 1) ** 2, abs=0.01) for x, y in places)
    assert any(160 < x < 192 and 40 < y < 160 for x, y in places)
    assert places[-1] == pytest.approx((220, 0), abs=0.01)


@pytest.mark.parametrize(("later", "count"), [((100, 200), 1), ((20, 200), 0)])
def test_a_flier_hits_only_a_target_that_stays(page, game, later, count):
    hawk = game.spawn(page.HAWK, at=(0, 0))
    play(game, 1.1, (100, 200))
    assert hawk.state == "swoop"
    assert len(hits(play(game, 1.5, later))) == count


def test_a_flier_keeps_its_curve_through_a_frame_of_no_time(page):
    hawk = page.HAWK.spawn(page.level, at=(0, 0))
    for dt in [0.1, 0] * 30:
        hawk.update(dt, target=(100, 200))
    assert hawk.position == pytest.approx((200, 0), abs=0.01)


def test_a_healer_goes_round_a_wall_to_the_worst_hurt_first(page, game):
    near, far, dead = (game.spawn(page.ORC, at=at) for at in [(60, 100), (260, 100), (90, 130)])
    shaman = game.spawn(page.HEALER, at=(90, 100))
    aggro.Squad().add(shaman, near, far, dead)
    for orc, loss in [(near, 5), (far, 15), (dead, 20)]:
        orc.hurt(loss)
    play(game, 4)
    assert near.health == 15 and 5 < far.health < 20
    play(game, 8)
    assert (near.health, far.health, dead.health, shaman.state) == (20, 20, 0, "rest")


def test_a_healer_leaves_its_patient_to_flee(page, game):
    orc, shaman = game.spawn(page.CAPTAIN, at=(0, 30)), game.spawn(page.HEALER, at=(0, 0))
    aggro.Squad().add(shaman, orc)
    orc.hurt(15)
    play(game, 1)
    assert orc.health == pytest.approx(10, abs=0.1)
    assert states(track(game, shaman, 1, (60, -20))) == ["flee"]
    assert orc.health == pytest.approx(10, abs=0.1) and shaman.position.x < -60


def march(page, game):
    captain = game.spawn(page.CAPTAIN, at=(0, 300), route=[(300, 300), (300, 900)])
    followers = [game.spawn(page.FOLLOWER, at=(-100, 260 + 20 * n)) for n in range(4)]
    for follower, place in zip(followers, page.WEDGE, strict=True):
        follower.data = (captain, *place)
    return captain, followers


def test_a_formation_turns_with_its_leader(page, game):
    captain, followers = march(page, game)
    for seconds, heading in [(5, 0), (8, 90)]:
        play(game, seconds)
        ahead = math.atan2(captain.facing.y, captain.facing.x)
        assert math.degrees(ahead) == pytest.approx(heading, abs=15)
        for follower, (behind, aside) in zip(followers, page.WEDGE, strict=True):
            place = complex(*captain.position) + complex(-behind, aside) * cmath.rect(1, ahead)
            assert abs(complex(*follower.position) - place) < 2


def test_followers_break_ranks_to_fight_and_stand_when_their_leader_is_dead(page, game):
    captain, followers = march(page, game)
    assert {hit.attacker for hit in hits(play(game, 4, (-160, 290)))} >= set(followers)
    play(game, 0.1)
    assert {follower.state for follower in followers} == {"follow"}
    captain.hurt(20)
    assert len(set(track(game, followers[0], 1))) == 1


@pytest.mark.parametrize("seconds", [0.35, 1.5, 3])
def test_all_four_go_on_from_a_save_as_they_would_have(page, game, seconds, tmp_path):
    captain, _ = march(page, game)
    game.spawn(page.MIMIC, at=(100, 160))
    game.spawn(page.HAWK, at=(0, 0))
    aggro.Squad().add(game.spawn(page.HEALER, at=(0, 400)), captain)
    captain.hurt(15)
    play(game, seconds, (100, 200))

    aggro.save_state(vars(game), tmp_path / "game.sav")
    loaded = object.__new__(type(game))
    code = [page.Swoop, page.Tend, page.patient, page.Follow]
    vars(loaded).update(aggro.load_state(tmp_path / "game.sav", behaviors=code))

    def future(game):
        play(game, 3, (100, 200))
        enemies = game.world.enemies if isinstance(game, InAWorld) else game.enemies
        return [(enemy.state, enemy.position, enemy.health) for enemy in enemies]

    assert future(loaded) == future(game)
