"""The side-scroller's character sheet, which is the same for any enemy and for the player."""

from dataclasses import replace

import pytest
from support import DT, events, of_kind, run, step

import aggro
from aggro import AttackStarted, Died, Guard, Hit, Hurt, Level, Melee, Stats, World

STATS = Stats(100, attack=10, defense=10, spread=1)
BLOW = Melee(reach=1, cooldown=0.5, windup=0.1, recovery=0.2)


def duel(enemy=None, **hero):
    world = World(Level.empty(y="up"))
    enemy = world.spawn(
        enemy or Guard(0, radius=0.5, stats=STATS, attack=BLOW), at=(1.5, 0), facing=180
    )
    return world, enemy, world.add_target(at=(0, 0), radius=0.5, **hero)


def dummy(**settings):
    return Guard(0, radius=0.5, sight=None, turn_rate=0, **settings)


def test_d1_health_stays_between_0_and_its_maximum_and_death_comes_once():
    world, enemy, hero = duel(dummy(stats=STATS), stats=STATS)
    for who in (enemy, hero):
        assert (who.health, who.max_health, who.hurt(30)) == (100, 100, 30)
        who.heal(500)
        assert who.health == 100
        assert (who.hurt(250), who.hurt(5), who.health) == (100, 0, 0)
        who.heal(5)
        assert (who.health, who.alive, who.pose) == (0, False, "dead")
    assert {event.who for event in of_kind(step(world, 1), Died)} == {enemy, hero}
    assert enemy.state == "dead" and not step(world, 1)


def test_d2_damage_follows_the_formula_within_the_victims_spread():
    world, _, _ = duel(stats=replace(STATS, health=1e6, attack=0))
    damage = [event.damage for event in of_kind(step(world, 150, 0.25), Hit)]
    usual = 20 * 10 / (20 + 10)
    assert usual - 1 <= min(damage) < usual - 0.9 and usual + 0.9 < max(damage) <= usual + 1
    assert sum(damage) / len(damage) == pytest.approx(usual, abs=0.1)


def test_d2_damage_is_never_negative():
    world, _, _ = duel(stats=Stats(1e6, defense=1e4, spread=5))
    assert min(event.damage for event in of_kind(step(world, 10), Hit)) == 0


def test_a_formula_can_be_the_users_own():
    world, _, hero = duel(
        stats=Stats(50, defense=3, formula=lambda attack, defense: attack - defense)
    )
    step(world, 0.2)
    assert hero.health == 43


def test_d3_a_hurt_has_a_pose_and_a_number_above_the_head():
    world, enemy, hero = duel(health=50)
    assert of_kind(step(world, 0.15), Hurt) == [Hurt(hero, 10, (0, 0.5), enemy, "blow")]
    assert hero.pose == "hurt"
    hero.hurt(3, cause="trap")
    assert of_kind(world.step(DT), Hurt) == [Hurt(hero, 3, (0, 0.5), None, "trap")]


def test_d7_attacking_during_a_blow_chains_the_next_up_to_four():
    world, enemy, hero = duel(dummy(health=99), attack=replace(BLOW, combo=4, cooldown=0))
    happened = []
    for _ in range(100):
        hero.attack()
        happened += world.step(DT)
    assert [event.blow for event in of_kind(happened, AttackStarted)] == [1, 2, 3, 4, 1, 2]
    assert enemy.health == 99 - 6


def test_d7_the_combo_resets_when_a_blow_ends_with_no_attack():
    world, _, hero = duel(dummy(health=99), attack=replace(BLOW, combo=4, cooldown=0))
    blows = []
    for pause in (0.1, 0.6, 0.35, 0.35):
        hero.attack()
        blows += [event.blow for event in of_kind(step(world, pause), AttackStarted)]
    assert blows == [1, 2, 1, 1]


def test_d7_d8_an_enemys_combo_of_two_reports_each_blows_number():
    enemy = Guard(0, attack=replace(BLOW, combo=2)).spawn(Level.empty(), at=(0, 0))
    frames = run(enemy, 1, (1, 0))
    assert [event.blow for event in events(frames, AttackStarted)] == [1, 2, 1]
    assert [(frames[n][0].pose, frames[n][0].blow) for n in (5, 25, 40)] == [
        ("attack", 1),
        ("attack", 2),
        ("idle", 0),
    ]


@pytest.mark.parametrize(("x", "lost", "facing"), [(3, 10, (1, 0)), (-3, 20, (-1, 0))])
def test_d15_a_blow_from_behind_does_double_and_turns_it_round(x, lost, facing):
    enemy = dummy(stats=replace(STATS, from_behind=2)).spawn(Level.empty(), at=(0, 0))
    assert (enemy.hurt(10, source=(x, 0)), enemy.facing) == (lost, facing)


@pytest.mark.parametrize("zone", [{"degrees": 90}, {"width": 0.5}])
def test_a_hit_zone_covers_only_those_in_front(zone):
    world, ahead, hero = duel(dummy(health=5), attack=replace(BLOW, **zone))
    behind, above = (world.spawn(dummy(health=5), at=at) for at in [(-1.5, 0), (0.1, 1.5)])
    hero.attack()
    step(world, 0.5)
    assert (ahead.health, behind.health, above.health) == (4, 5, 5)


def test_nobody_hurts_their_own_team():
    world, enemy, hero = duel(health=5, team="enemy", attack=BLOW)
    hero.attack()
    assert not of_kind(step(world, 1), Hit) and (enemy.health, hero.health) == (100, 5)


def test_invulnerable_time_follows_each_hurt():
    enemy = dummy(stats=Stats(10, invulnerable_for=0.5)).spawn(Level.empty(), at=(0, 0))
    assert [enemy.hurt(1), enemy.hurt(1), enemy.invulnerable] == [1, 0, True]
    run(enemy, 0.5)
    assert [enemy.invulnerable, enemy.hurt(1)] == [False, 1]


@pytest.mark.parametrize("fps", [10, 144])
@pytest.mark.parametrize(("row", "x"), [("....", 70), ("..#.", 63.5)])
def test_knock_back_throws_it_away_from_the_source_but_not_into_a_wall(fps, row, x):
    enemy = dummy().spawn(Level.from_rows([row], tile=32), at=(40, 16))
    enemy.hurt(1, source=(0, 16), knockback=30)
    assert run(enemy, 1, dt=1 / fps)[-1][1] == pytest.approx((x, 16))


def test_a_blow_can_knock_back_and_stun_the_player_who_stays_the_games_to_move():
    world, _, hero = duel(Guard(0, attack=replace(BLOW, knockback=2, stun=0.3)), health=5)
    pushed = aggro.Vec(0, 0)
    for _ in range(20):
        world.step(DT)
        pushed += hero.knockback
    assert pushed == pytest.approx((-2, 0)) and hero.stunned and hero.position == (0, 0)


def test_bug_21_two_killing_hits_in_one_step_make_one_death():
    world, enemy, hero = duel(dummy(health=10), attack=replace(BLOW, damage=10))
    twin = world.add_target(at=(3, 0), radius=0.5, attack=replace(BLOW, damage=10))
    hero.attack()
    twin.attack()
    assert of_kind(step(world, 1), Died) == [Died(enemy, (1.5, 0), hero)]


def test_with_no_health_declared_a_hurt_only_alerts():
    enemy = Guard(60).spawn(Level.empty(), at=(0, 0))
    enemy.hurt(1e6)
    act = enemy.update(DT)
    assert (enemy.health, act.state, act.pose) == (None, "investigate", "idle")


def test_the_games_own_health_is_followed_as_far_as_invulnerability_allows():
    enemy = dummy(stats=Stats(10, invulnerable_for=0.1)).spawn(Level.empty(), at=(0, 0))
    copied = []
    for dt, health in [(DT, 7), (0.2, 5), (DT, 9), (DT, -3)]:
        act = enemy.think(dt, (0, 0), health=health)
        copied.append(enemy.health)
    assert copied == [7, 7, 9, 0] and act.state == "dead"
