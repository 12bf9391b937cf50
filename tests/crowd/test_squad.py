import itertools
import math

import pytest
from support import DT, of_kind, step

import aggro
from aggro import Cone, Guard, Level, Squad

BLOW = aggro.Melee(reach=10, cooldown=0.8)
BRAWLER = Guard(60, chase_speed=120, radius=10, sight=Cone(400, 90), attack=BLOW, health=5)


class Game:
    """A game that owns its positions and only calls ``think``, behind a World's few methods."""

    def __init__(self, level):
        self.level, self.places, self.hero = level, {}, None

    def spawn(self, kind, at, **settings):
        enemy = kind.spawn(self.level, at, **settings)
        self.places[enemy] = aggro.Vec(*at)
        return enemy

    def add_target(self, at):
        self.hero = type("Hero", (), {"position": at})()
        return self.hero

    def step(self, dt):
        events = []
        for enemy, at in self.places.items():
            act = enemy.think(dt, at, self.hero.position)
            self.places[enemy] = at + act.step
            events += act.events
        return events


@pytest.fixture(params=[aggro.World, Game])
def host(request):
    return request.param


def lookouts(host, **settings):
    """One that sees the hero, one that is 100 behind it and one that is 300 behind it."""
    game = host(Level.empty())
    game.add_target((150, 0))
    kind = Guard(60, sight=Cone(200, 90), health=1)
    ahead = game.spawn(kind, (0, 0), facing=(1, 0))
    behind = [game.spawn(kind, (x, 0), facing=(-1, 0)) for x in (-100, -300)]
    squad = Squad(**settings)
    squad.add(ahead, *behind)
    return game, squad, ahead, *behind


def brawl(host, count=5, kind=BRAWLER, level=None, **settings):
    game = host(level or Level.empty(tile=32))
    game.add_target((0, 0))
    gang = [game.spawn(kind, (-150, 25 * n - 50), facing=(1, 0)) for n in range(count)]
    squad = Squad(**settings)
    squad.add(*gang)
    return game, squad, gang


@pytest.mark.parametrize("fps", [30, 60])
def test_a_sighting_is_passed_on_within_range_after_the_delay(host, fps):
    game, _, _, near, far = lookouts(host, range=150, delay=1)
    assert of_kind(step(game, 0.95, 1 / fps), aggro.Informed) == []
    (told,) = of_kind(step(game, 0.2, 1 / fps), aggro.Informed)
    assert (told.who, told.position, near.last_seen) == (near, (150, 0), (150, 0))
    assert (near.state, near.alertness, near.sees_target) == ("chase", "alert", False)
    step(game, 4)
    assert (near.sees_target, far.state) == (True, "idle")


def test_killing_the_lookout_in_time_stops_the_word(host):
    game, squad, ahead, near, far = lookouts(host, delay=1)
    step(game, 0.8)
    ahead.hurt(1)
    assert of_kind(step(game, 2), aggro.Informed) == []
    assert squad.members == (near, far)


def test_word_does_not_echo_and_keep_them_alert_for_ever():
    world, _, *gang = lookouts(aggro.World, delay=0.2)
    step(world, 1)
    world.targets[0].remove()
    step(world, 15)
    assert [(each.state, each.alertness) for each in gang] == [("idle", "unaware")] * 3


def test_word_of_what_it_saw_itself_does_not_restart_its_search():
    world, _, gang = brawl(aggro.World, 3, delay=1.5)
    step(world, 3)
    world.targets[0].position = (5000, 0)
    changes = of_kind(step(world, 3), aggro.StateChanged)
    assert {enemy.state for enemy in gang} == {"search"}
    assert [change for change in changes if change.old == "search"] == []


def test_a_member_ignores_word_of_a_target_that_is_not_its_kind():
    world, squad, *_ = lookouts(aggro.World, delay=0)
    picky = world.spawn(Guard(60, sight=None, targets="cat"), (0, 50))
    squad.add(picky)
    step(world, 1)
    assert picky.state == "idle"


@pytest.mark.parametrize("attackers", [1, 2, None])
def test_only_so_many_strike_at_once_and_all_get_a_turn(host, attackers):
    game, _, gang = brawl(host, attackers=attackers)
    most, hitters = 0, set()
    for _ in range(720):
        hitters |= {hit.attacker for hit in of_kind(game.step(DT), aggro.Hit)}
        most = max(most, sum(enemy.pose == "attack" for enemy in gang))
    assert (most, hitters) == (attackers, set(gang)) if attackers else most > 2


def test_shooters_take_turns_too(host):
    kind = Guard(60, radius=10, attack=aggro.Ranged(200, cooldown=1))
    game, _, gang = brawl(host, 3, kind, attackers=1)
    shooters = []
    for _ in range(300):
        shooters += [shot.shooter for shot in of_kind(game.step(DT), aggro.Shot)]
        assert sum(enemy.pose == "attack" for enemy in gang) <= 1
    assert shooters[:6] == gang * 2


def test_walkers_that_pass_through_each_other_all_get_a_turn():
    world = aggro.World(Level.from_rows(["." * 20] * 3 + ["#" * 20], tile=32))
    world.add_target((320, 84), radius=10)
    kind = aggro.Walker(
        aggro.Legs(120, 500, 1600), size=(20, 24), sight=Cone(400, 360), attack=BLOW
    )
    gang = [world.spawn(kind, (x, 84)) for x in (100, 150, 500)]
    Squad(attackers=1).add(*gang)
    assert {hit.attacker for hit in of_kind(step(world, 10), aggro.Hit)} == set(gang)


def test_the_rest_stand_round_the_target_and_keep_their_eyes_on_it(host):
    game, squad, gang = brawl(host, attackers=1, standoff=50)
    step(game, 6)
    for _ in range(120):
        game.step(DT)
        assert all(enemy.sees_target for enemy in gang)
    angles = sorted(math.degrees(math.atan2(*enemy.position)) for enemy in gang)
    assert max((b - a) % 360 for a, b in itertools.pairwise([*angles, angles[0]])) < 110
    waiting = [enemy.gap for enemy in gang if enemy not in squad.attacking]
    assert sorted(waiting)[1:] == pytest.approx([50] * 3, abs=8)


def test_a_target_in_a_corridor_is_still_struck():
    walls = [(-100, -64, 300, 32), (-100, 32, 300, 32), (32, -32, 32, 64)]
    kind = Guard(120, radius=10, attack=BLOW)
    world, _, gang = brawl(aggro.World, 6, kind, Level.from_rects(walls, tile=32), attackers=1)
    hits = of_kind(step(world, 15), aggro.Hit)
    assert len(hits) >= 10
    assert not any(world.level.solid_at(enemy.position) for enemy in gang)


@pytest.mark.parametrize(
    "end",
    [
        lambda enemy: enemy.hurt(5),
        lambda enemy: enemy.remove(),
        lambda enemy: enemy.stun(60),
        lambda enemy: Squad().add(enemy),
        lambda enemy: enemy.squad.remove(enemy),
    ],
)
def test_a_member_that_is_out_of_the_fight_frees_its_token(host, end):
    game, squad, gang = brawl(host, 3, attackers=1)
    (started,) = next(
        filter(None, (of_kind(game.step(DT), aggro.AttackStarted) for _ in range(200)))
    )
    assert squad.attacking == (started.who,)
    end(started.who)
    step(game, 3 * DT)
    assert started.who not in squad.attacking
    others = {hit.attacker for hit in of_kind(step(game, 3), aggro.Hit)} - {started.who}
    assert len(others) == len(gang) - 1


def test_searchers_split_up(host):
    pillars = [(x, y, 32, 64) for x in (-96, 64) for y in (-128, 64)]

    def spread(together):
        game = host(Level.from_rects(pillars, tile=32))
        hero = game.add_target((0, 0))
        kind = Guard(60, radius=8, sight=aggro.Circle(200), give_up_after=8)
        gang = [game.spawn(kind, (-60, y)) for y in (-20, 0, 20)]
        if together:
            Squad().add(*gang)
        step(game, 0.2)
        hero.position = (5000, 0)
        step(game, 4.5)
        assert {enemy.state for enemy in gang} <= {"chase", "search"}
        return min(a.position.distance_to(b.position) for a, b in itertools.combinations(gang, 2))

    assert spread(False) < 30
    assert spread(True) > 100


def test_a_squad_is_part_of_a_worlds_repeatable_state():
    def play(attackers):
        world, *_ = brawl(aggro.World, attackers=attackers)
        first = world.checksum()
        step(world, 3)
        return first, world.checksum()

    assert play(1) == play(1)
    assert play(1)[0] != play(2)[0]


def test_bad_members_are_refused_and_change_nothing():
    squad, level = Squad(), Level.empty()
    first, gone = BRAWLER.spawn(level, (0, 0)), BRAWLER.spawn(level, (0, 0))
    gone.remove()
    for bad, words in [
        (gone, "dead or removed"),
        (BRAWLER, "spawned enemy"),
        ([first], "Unpack"),
        (BRAWLER.spawn(Level.empty(), (0, 0)), "same level"),
    ]:
        with pytest.raises(aggro.AggroError, match=words):
            squad.add(first, bad)
    assert (squad.members, first.squad) == ((), None)
    squad.add(first, first)
    assert (squad.members, first.squad) == ((first,), squad)
    with pytest.raises(aggro.AggroError, match="attackers must be 1 or more"):
        Squad(attackers=0)
