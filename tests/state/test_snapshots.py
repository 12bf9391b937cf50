import copy
import pickle
import random
import warnings
from collections import defaultdict
from types import SimpleNamespace

import pygame
import pytest
from support import DT, run, step

import aggro
from aggro.level.level import navigation_of

GUARD = aggro.Guard(60, radius=5, sight=aggro.Circle(200), attack=aggro.Melee(8), health=5)
ROUTE = [(20, 20), (120, 20)]


def small_world():
    world = aggro.World(aggro.Level.from_rows(["." * 12] * 6, tile=16), seed=1)
    enemy = world.spawn(GUARD, (20, 20), route=ROUTE)
    return world, enemy, world.add_target((150, 70), health=50)


def test_a_restore_keeps_the_games_own_objects_and_can_be_repeated():
    world, enemy, hero = small_world()
    enemy.data = "sprite"
    taken = world.snapshot()
    ends = []
    for _ in range(3):
        step(world, 4)
        ends.append((enemy.position, hero.health, world.checksum()))
        enemy.data = "new sprite"
        world.restore(taken)
        assert (enemy.position, hero.health, world.time) == ((20, 20), 50, 0)
    assert ends[0] == ends[1] == ends[2] and ends[0][1] < 50
    assert world.enemies == (enemy,) and enemy.data == "new sprite"


def test_the_dead_come_back_and_those_made_since_say_that_they_are_gone():
    world, enemy, _ = small_world()
    before = world.snapshot()
    enemy.hurt(5)
    step(world, 0.1)
    later, decoy = world.spawn(GUARD, (60, 60)), world.add_target((9, 9))
    squad = aggro.Squad()
    squad.add(later)
    after = world.snapshot()
    assert (world.find(enemy.id), world.find(later.id)) == (None, later)

    world.restore(before)
    assert enemy.alive and enemy.health == 5 and world.find(enemy.id) is enemy
    assert not later.alive and not decoy.alive and len(squad) == 0
    assert world.find(later.id) is world.find(decoy.id) is None

    other = world.spawn(GUARD, (90, 60))
    squad.add(other)
    later.hurt(5), later.remove(), squad.remove(later)
    assert other.alive and other.health == 5 and squad.members == (other,)
    assert {event.who for event in step(world, DT)} == {enemy, other}

    world.restore(after)
    assert world.enemies == (later,) and later.squad is squad and not other.alive


def test_find_knows_targets_and_refuses_what_is_no_id():
    world, enemy, hero = small_world()
    crowd = [world.spawn(GUARD, (30 + n, 40)) for n in range(9)]
    crowd[3].remove()
    found = [world.find(number) for number in range(-1, 12)]
    assert found == [None, enemy, hero, *crowd[:3], None, *crowd[4:], None]
    with pytest.raises(aggro.AggroError, match="id must be a whole number"):
        world.find(enemy)


def test_walls_and_costs_go_back_and_all_on_the_level_notice():
    world, _, _ = small_world()
    level = world.level
    level.add((80, 0, 16, 96))
    shut = world.snapshot()
    level.remove((80, 0, 16, 96))
    level.add_polygon([(300, 0), (340, 10), (310, 50)])  # This widens the stored grid.
    level.set_cost("hazard", 9)
    assert level.find_path((20, 40), (170, 40)) is not None
    outsider = GUARD.spawn(level, (88, 40))
    world.restore(shut)
    assert level.find_path((20, 40), (170, 40)) is None and not level.solid_at((315, 15))
    assert navigation_of(level).paths.costs == {}
    outsider.update(DT)
    assert not level.solid_at(outsider.position)


def test_numbers_of_states_never_move():
    world, _, _ = small_world()
    taken = world.snapshot()
    world.spawn(aggro.EnemyType(brain=aggro.Wait(1)), (5, 5))
    names = world.state_names
    world.restore(taken)
    assert world.state_names == names and "wait" in names


def test_a_lone_enemy_goes_back_and_leaves_the_rest_of_its_squad_in_order():
    level = aggro.Level.empty()
    first, second, third = (GUARD.spawn(level, (20 * n, 0)) for n in range(3))
    squad = aggro.Squad(attackers=1)
    squad.add(second, first)
    run(second, 0.5, target=(30, 0))
    assert squad.attacking == (second,)
    taken = first.snapshot()
    second.remove(), first.remove(), squad.add(third)
    newcomer = GUARD.spawn(level, (0, 9))
    first.restore(taken)
    assert first.alive and squad.members == (first, third) and squad.attacking == ()
    assert any(act.hit for act, _ in run(first, 2, target=(8, 0)))
    run(third, 0.1)
    assert GUARD.spawn(level, (0, 0)).id == newcomer.id + 1


def test_a_lone_summoners_later_minions_are_gone():
    boss = aggro.EnemyType(brain=aggro.Summon(GUARD)).spawn(aggro.Level.empty(), (0, 0))
    taken = boss.snapshot()
    (minion,) = [event.who for event in boss.update(DT).events]
    boss.restore(taken)
    (again,) = [event.who for event in boss.update(DT).events]
    assert not minion.alive and again.alive and again.id != minion.id


class Hoarder(aggro.Behavior):
    memory = {  # noqa: RUF012
        "at": pygame.Vector2(), "dice": random.Random(1), "seen": defaultdict(list), "prey": None,
        "nest": [[0], {1}],
    }  # fmt: skip

    def update(self, me, memory, dt):
        memory.at.x += memory.dice.random()
        memory.seen["all"].append(1)
        memory.nest[0][0] += 1
        memory.nest[1].add(memory.nest[0][0] + 1)
        memory.prey = memory.prey or me.target
        me.emit((memory.at.x, len(memory.seen["all"]), repr(memory.nest), id(memory.prey)))


def test_a_behaviors_own_values_are_copied_and_the_games_objects_are_not():
    enemy = aggro.EnemyType(brain=Hoarder()).spawn(aggro.Level.empty(), (0, 0))
    player = pygame.Rect(5, 5, 4, 4)
    enemy.update(DT, player)
    taken, futures = enemy.snapshot(), []
    for _ in range(3):
        futures.append([enemy.update(DT, player).events for _ in range(3)])
        enemy.restore(taken)
    assert futures[0] == futures[1] == futures[2]
    assert futures[0][-1][0][1:] == (4, "[[4], {1, 2, 3, 4, 5}]", id(player))
    assert enemy.target is player


def test_a_restore_after_a_reload_keeps_the_new_kind():
    from aggro.enemy.swapping import swap_kind

    level = aggro.Level.from_rows(["." * 20] * 3 + ["#" * 20], tile=32)
    slow, fast = (aggro.Walker(aggro.Legs(run, 500, 1500), size=(20, 20)) for run in (50, 200))
    enemy = slow.spawn(level, (40, 86), route=[(40, 86), (600, 86)])
    taken = enemy.snapshot()
    run(enemy, 1)
    swap_kind(enemy, fast)
    enemy.restore(taken)
    assert enemy.kind is fast and enemy.position == (40, 86)
    assert run(enemy, 1)[-1][1].x == pytest.approx(240)


def guarded_charge(me):
    try:
        me.emit("began")
        yield aggro.Shielded(aggro.Melee(reach=50, windup=5, cooldown=6))
    finally:
        me.heal(1)


def scripted():
    enemy = aggro.EnemyType(health=9, speed=9, brain=guarded_charge).spawn(
        aggro.Level.empty(), (0, 0)
    )
    enemy.hurt(4)
    run(enemy, 0.2, target=(9, 0))
    assert enemy.invulnerable and enemy.pose == "attack"
    return enemy


def by_snapshot(enemy, path):
    enemy.restore(enemy.snapshot())
    return enemy


def by_file(enemy, path):
    aggro.save_state(enemy, path)
    return aggro.load_state(path, [guarded_charge])


WAYS = [
    by_snapshot,
    by_file,
    lambda enemy, path: copy.deepcopy(enemy),
    lambda enemy, path: pickle.loads(pickle.dumps(enemy)),
]


@pytest.mark.parametrize("way", WAYS)
def test_a_lone_enemys_script_keeps_its_swing_and_its_shield(way, tmp_path):
    enemy = way(scripted(), tmp_path / "save")
    assert enemy.health == 5  # No finally block has run.
    assert enemy.update(DT, (9, 0)).events == ()
    assert enemy.invulnerable and enemy.pose == "attack"
    enemy.remove()
    assert not enemy.invulnerable and enemy.blow == 0


def jab(me):
    return (yield aggro.Cooldown(aggro.Wait(0.1), 5))


@pytest.mark.parametrize("way", [by_snapshot, *WAYS[2:], "file"])
def test_a_script_that_is_not_running_keeps_its_cooldowns(way, tmp_path):
    brain = aggro.Brain(
        aggro.State("jab", jab, to=[("sulk", "failed"), ("rest", "done")]),
        aggro.State("rest", to={"jab": 0.5}),
        aggro.State("sulk"),
    )
    enemy = aggro.EnemyType(brain=brain).spawn(aggro.Level.empty(), (0, 0))
    run(enemy, 0.3)
    with warnings.catch_warnings(action="error"):
        for _ in range(2):
            if way == "file":
                aggro.save_state(enemy, tmp_path / "save")
            enemy = (
                aggro.load_state(tmp_path / "save", [jab]) if way == "file" else way(enemy, None)
            )
    assert enemy.state == "rest" and run(enemy, 0.5)[-1][0].state == "sulk"


def test_bad_uses_are_refused_and_change_nothing():
    world, enemy, _ = small_world()
    other, before = small_world()[0], world.checksum()
    for attempt, words in [
        (lambda: world.restore(other.snapshot()), "This snapshot is of <World"),
        (lambda: world.restore("slot1.sav"), r"needs what snapshot\(\) returned"),
        (enemy.snapshot, r"Use world.snapshot\(\)"),
        (lambda: enemy.restore(world.snapshot()), "is in a World"),
        (lambda: world.snapshot(strict="yes"), "True or False"),
        (lambda: pickle.dumps(world.snapshot()), "Use aggro.save_state"),
    ]:
        with pytest.raises(aggro.AggroError, match=words):
            attempt()
    assert world.checksum() == before


@pytest.mark.parametrize("restores", [False, True])
def test_nothing_is_saved_or_restored_in_the_middle_of_a_step(restores):
    world, _, _ = small_world()
    taken = world.snapshot()
    meddle = (lambda me: world.restore(taken)) if restores else (lambda me: world.snapshot())
    brain = aggro.Brain(aggro.State("a", to={"b": meddle}), aggro.State("b"))
    world.spawn(aggro.EnemyType(brain=brain), (5, 5))
    with pytest.raises(aggro.AggroError, match="in the middle of a step"):
        world.step(DT)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
@pytest.mark.parametrize("first", ["game", "enemy", "sprite"])
def test_a_copy_of_a_game_refers_only_to_itself_wherever_it_begins(clone, first):
    world, enemy, hero = small_world()
    game = SimpleNamespace(enemy=enemy, level=world.level, world=world, hero=hero)
    enemy.data = sprite = SimpleNamespace(game=game, enemy=enemy)
    step(world, 0.5)
    twin = clone({"game": game, "enemy": enemy, "sprite": sprite}[first])
    twin = twin if first == "game" else twin.game if first == "sprite" else twin.data.game
    assert twin.world.enemies == (twin.enemy,) and twin.enemy is not enemy
    assert twin.enemy.target is twin.hero and twin.enemy.data.enemy is twin.enemy
    assert twin.enemy.level is twin.level is twin.world.level is not world.level
    before = world.checksum()
    step(twin.world, 3)
    assert world.checksum() == before and twin.hero.health < 50
    step(world, 3)
    assert world.checksum() == twin.world.checksum()


class Dungeon(aggro.World):
    def __init__(self, name):
        super().__init__(aggro.Level.empty(y="up"))
        self.name = self.level.name = name


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_keeps_a_games_subclass_its_attributes_and_its_last_intent(clone):
    world = Dungeon("crypt")
    enemy = world.spawn(GUARD, (0, 0, 1), route=[(0, 0, 1), (50, 30, 9)])
    world.step(DT)
    twin, act = clone((world, enemy.intent))
    assert (type(twin), twin.name, twin.level.name) == (Dungeon, "crypt", "crypt")
    assert twin.checksum() == world.checksum()
    for name, member in vars(aggro.Intent).items():
        if not name.startswith("_") and not callable(member):
            assert getattr(act, name) == getattr(enemy.intent, name), name


def test_an_enemy_can_say_why_straight_after_a_restore_or_a_copy():
    world, enemy, _ = small_world()
    step(world, 0.5)
    taken = world.snapshot()
    step(world, 3)
    world.restore(taken)
    assert "chase" in str(enemy.why()) and "chase" in str(copy.deepcopy(enemy).why())


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_of_a_squad_or_of_one_member_has_them_all(clone):
    level, squad = aggro.Level.empty(), aggro.Squad()
    squad.add(*[GUARD.spawn(level, (x, 0)) for x in (10, 20)])
    second = clone(squad.members[1])
    assert second.squad.members[1] is second
    for twin in (clone(squad), second.squad):
        assert [each.position.x for each in twin.members] == [10, 20]
        assert all(each.squad is twin is not squad for each in twin.members)
