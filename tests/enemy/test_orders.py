"""Changing a living enemy: its speed, team, target, route, home and kind."""

import copy

import pytest
from support import DT, of_kind, run, step, visits

import aggro
from aggro import Guard, Melee

GUARD = Guard(60, radius=8, health=10, attack=Melee(8), sight=aggro.Circle(200))
OGRE = Guard(30, radius=12, health=40, attack=Melee(20, name="club"), sight=aggro.Circle(200))
WALKER = aggro.Walker(aggro.Legs(60, 300, 900), size=(16, 16))


def floor():
    return aggro.Level.from_rects([(-300, 8, 900, 32)], tile=32)


@pytest.mark.parametrize("kind", [GUARD, WALKER], ids=["guard", "walker"])
@pytest.mark.parametrize("scale", [0, 0.5, 2])
def test_speed_scale_multiplies_the_ground_covered(kind, scale):
    enemy = kind.spawn(floor(), (0, 0))
    enemy.speed_scale = scale
    run(enemy, 1, (190, 0))
    assert enemy.position.x == pytest.approx(60 * scale, abs=2.1)


def test_a_charmed_enemy_turns_on_its_old_friend_who_hits_back():
    world = aggro.World(aggro.Level.empty())
    hero = world.add_target((0, 150), radius=8)
    charmed, friend = world.spawn(GUARD, (0, 0)), world.spawn(GUARD, (30, 0))
    step(world, 0.1)
    charmed.team = "player"
    hero.remove()
    hits = of_kind(step(world, 4), aggro.Hit)
    assert {(hit.attacker, hit.victim) for hit in hits} == {(charmed, friend), (friend, charmed)}


def test_a_taunt_holds_it_to_the_farther_of_two():
    world = aggro.World(aggro.Level.empty())
    near, tank = world.add_target((30, 0), radius=8), world.add_target((-120, 0), radius=8)
    enemy = world.spawn(GUARD, (0, 0))
    step(world, 0.1)
    assert enemy.target is near
    enemy.target = tank
    assert {hit.victim for hit in of_kind(step(world, 5), aggro.Hit)} == {tank}


def test_it_takes_up_a_new_route_and_then_a_new_home():
    enemy, corners = GUARD.spawn(aggro.Level.empty(), (0, 0)), [(0, 60), (60, 60)]
    enemy.route = corners
    assert visits(run(enemy, 4), corners, 2)[:3] == [0, 1, 0]
    enemy.route, enemy.home = None, (-50, -50)
    run(enemy, 5)
    assert enemy.route is None and enemy.position == pytest.approx((-50, -50))


def test_it_becomes_another_kind_with_its_place_target_and_share_of_health():
    enemy = GUARD.spawn(aggro.Level.empty(), (0, 0))
    run(enemy, 0.5, (100, 0))
    enemy.hurt(5)
    at = enemy.position
    enemy.become(OGRE)
    assert (enemy.kind, enemy.position, enemy.health, enemy.target) == (OGRE, at, 20, (100, 0))
    acts = [act for act, _ in run(enemy, 4, (100, 0))]
    assert {e.name for act in acts for e in of_kind(act.events, aggro.Hit)} == {"club"}


def test_a_restore_undoes_a_becoming():
    world = aggro.World(aggro.Level.empty())
    world.add_target((100, 0), radius=8)
    enemy = world.spawn(GUARD, (0, 0))
    before = world.snapshot()
    step(world, 2)
    expected = world.checksum()
    enemy.become(OGRE)
    world.restore(before)
    step(world, 2)
    assert enemy.kind is GUARD and world.checksum() == expected


def follow_itself(enemy):
    enemy.become(Guard(60, radius=8, wander=aggro.Follow(enemy), sight=None))
    try:
        enemy.update(DT)
        enemy.update(DT)
    finally:
        enemy.become(GUARD)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (lambda it: setattr(it, "speed_scale", -1), "speed_scale is -1.*use 0"),
        (lambda it: setattr(it, "target", it), "its own target. Give it another"),
        (lambda it: setattr(it, "team", 3), "team"),
        (lambda it: it.become(WALKER), "can't become a Walker.*spawn one"),
        (lambda it: it.become("ogre"), "needs a kind.*'ogre'"),
        (follow_itself, "can't follow itself. Give Follow another"),
    ],
)
def test_a_bad_order_names_the_mend_and_leaves_it_usable(order, message):
    enemy = GUARD.spawn(aggro.Level.empty(), (0, 0))
    with pytest.raises(aggro.AggroError, match=message):
        order(enemy)
    assert any(act.hit for act, _ in run(enemy, 2, (50, 0)))


def busy_world():
    """Enemies in the middle of everything that a game can order, or a kind can do in a fight."""
    level = aggro.Level.from_rows(["......#.....", "......#.....", "......#....."] * 2, tile=32)
    level.add_door((192, 64, 32, 64))
    world = aggro.World(level)
    hero = world.add_target((340, 96), radius=8)
    knows = {"radius": 8, "sight": aggro.Circle(999, blocked_by=()), "opens_doors": True}
    arms = [Melee(8, name="a"), aggro.Ranged(90, name="b"), aggro.Contact(every=0.3, name="c")]
    captain = world.spawn(Guard(90, attack=arms, tag="captain", **knows), (120, 96))
    for leader in ("captain", captain):
        world.spawn(Guard(90, radius=6, wander=aggro.Follow(leader), sight=None), (30, 30))
    brain = aggro.Repeat(aggro.Selector(aggro.Dodge(), aggro.Sequence(aggro.Flank(), Melee(8))))
    wolf = world.spawn(aggro.EnemyType(brain=brain, speed=120, **knows), (280, 40))
    wolf.speed_scale, wolf.target = 0.8, hero
    world.spawn(GUARD, (250, 170)).team = "player"
    world.bullets.add(aggro.Shot((380, 40), (-150, 0), team="player"))
    return world


@pytest.mark.parametrize("seconds", [0.3, 0.9, 1.6, 2.6])
def test_copies_and_saves_of_a_fight_go_on_alike(seconds, tmp_path):
    world = busy_world()
    step(world, seconds)
    aggro.save_state(world, tmp_path / "fight.save")
    twin, loaded = copy.deepcopy(world), aggro.load_state(tmp_path / "fight.save")
    before = world.snapshot()
    step(world, 1.5)
    future = world.checksum()
    world.restore(before)
    for each in (world, twin, loaded):
        step(each, 1.5)
        assert each.checksum() == future
        assert all(str(enemy.why()) for enemy in each.enemies)
