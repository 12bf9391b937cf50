"""Editing an enemy file while the game runs."""

import os
from dataclasses import replace
from typing import ClassVar

import pytest
from formats.making import objects, props, save, thing, tiled, tiles
from support import DT, of_kind, run, step

import aggro
from aggro import AggroWarning, AttackStarted, Level, StateChanged, World, classics

GUARD = """
[guard]
type = "Guard"
speed = 10
health = 10
sight = { type = "Circle", range = 50 }
attack = { type = "Melee", reach = 5, cooldown = 4 }
"""
BOAR = """
[boar]
speed = 10
brain.params = { anger = 0, fear = 1 }
[boar.brain.states]
graze = { behavior = { use = "Count", by = 1 }, to.charge = "anger > 0" }
charge = { behavior = "Chase", to.rest = 2 }
rest = {}
"""
LOG = []


class Count(aggro.Behavior):
    memory: ClassVar = {"now": 0, "ever": aggro.Kept(0)}

    def __init__(self, by):
        self.by = by

    def enter(self, me, memory):
        LOG.append(("enter", self.by))

    def update(self, me, memory, dt):
        memory.now, memory.ever = memory.now + self.by, memory.ever + self.by
        me.data = (memory.now, memory.ever)

    def exit(self, me, memory):
        LOG.append(("exit", self.by))


@pytest.fixture
def load(tmp_path):
    LOG.clear()
    return lambda text: aggro.load_enemies(save(tmp_path / "enemies.toml", text), [Count])


def edit(kinds, old, new, *living):
    """Save a change, within the same tick of the file's clock, and reload."""
    text, times = kinds.path.read_text(), kinds.path.stat()
    assert old in text
    kinds.path.write_text(text.replace(old, new))
    os.utime(kinds.path, ns=(times.st_atime_ns, times.st_mtime_ns))
    return kinds.reload(*living)


def test_a_worlds_enemy_keeps_its_place_health_state_and_route(load):
    kinds, world = load(GUARD), World(Level.empty())
    enemy = world.spawn(kinds["guard"], (0, 0), route=[(10, 0), (10, 999)])
    step(world, 2)
    enemy.hurt(3)
    step(world, 8)
    before = (enemy.position, enemy.health, enemy.state, enemy.facing)
    assert kinds.reload(world) is False and before[1:3] == (7, "patrol")
    assert edit(kinds, "speed = 10", "speed = 30", world) is True
    assert (enemy.position, enemy.health, enemy.state, enemy.facing) == before
    assert enemy.kind is kinds["guard"] and enemy.kind.speed == 30
    step(world, 1)
    assert enemy.position - before[0] == pytest.approx((0, 30))


def test_enemies_that_only_think_are_brought_up_to_date_one_by_one(load):
    kinds, level = load(GUARD), Level.empty()
    first, second, other = (kinds["guard"].spawn(level, (0, 0)) for _ in range(3))
    assert edit(kinds, "range = 50", "range = 99", first) and not kinds.reload([second])
    states = [each.think(DT, (0, 0), target=(80, 0)).state for each in (first, second, other)]
    assert states == ["chase", "chase", "idle"]


def test_an_edit_elsewhere_changes_no_bit(load):
    sums = []
    for is_edited in False, True:
        kinds, world = load(GUARD + BOAR), World(Level.empty())
        world.spawn(kinds["guard"], (0, 0))
        world.add_target((30, 0), health=99)
        step(world, 3)
        if is_edited:
            assert edit(kinds, "health = 10", "health = 10\nextra.gold = 1", world)
            assert edit(kinds, "fear = 1", "fear = 2", world)
        step(world, 6)
        sums.append(world.checksum())
    assert sums[0] == sums[1]


def test_health_is_kept_within_the_new_most(load):
    kinds = load(GUARD)
    enemy = kinds["guard"].spawn(Level.empty(), (0, 0))
    seen = []
    for old, new in ("10\ns", "20\ns"), ("20", "4"), ("4\ns", "false\ns"), ("false", "6"):
        edit(kinds, f"health = {old}", f"health = {new}", enemy)
        seen.append((enemy.health, enemy.max_health))
    assert seen == [(10, 20), (4, 4), (None, None), (6, 6)]


def test_an_edited_attack_keeps_its_cooldown(load):
    kinds, world = load(GUARD), World(Level.empty())
    enemy, hero = world.spawn(kinds["guard"], (0, 0)), world.add_target((4, 0), health=99)
    step(world, 1)
    edit(kinds, "reach = 5", "reach = 5, damage = 7", world)
    assert enemy.state == "attack" and not of_kind(step(world, 2.9), AttackStarted)
    step(world, 1)
    assert hero.health == 99 - 1 - 7 and "from idle" in str(enemy.why())


def test_a_behavior_is_restarted_only_if_it_was_edited(load):
    kinds = load(BOAR)
    boar = kinds["boar"].spawn(Level.empty(), (0, 0))
    run(boar, 2 * DT)
    edit(kinds, "graze = ", "new = {}\ngraze = ", boar)
    boar.update(DT)
    assert (boar.state, boar.data, LOG) == ("graze", (3, 3), [("enter", 1)])
    edit(kinds, "by = 1", "by = 10", boar)
    boar.update(DT)
    assert (boar.data, LOG[1:]) == ((10, 13), [("exit", 1), ("enter", 10)])


def test_a_states_timer_runs_on_and_parameters_keep_their_values(load):
    kinds = load(BOAR)
    boar = kinds["boar"].spawn(Level.empty(), (0, 0))
    boar.set(anger=5, fear=5)
    run(boar, 1.5, target=(999, 0))
    edit(kinds, '"Chase", to.rest = 2', '"Flee", to.rest = 3', boar)
    edit(kinds, "fear = 1", "fear = 2, pride = true", boar)
    assert [boar.get(name) for name in ("anger", "fear", "pride")] == [5, 2, True]
    assert run(boar, 1.4, target=(999, 0))[-1][0].state == "charge"
    assert run(boar, 0.2, target=(999, 0))[-1][0].state == "rest"


def test_an_enemy_whose_state_is_gone_starts_again(load):
    kinds = load(BOAR)
    boar = kinds["boar"].spawn(Level.empty(), (0, 0))
    edit(kinds, "graze", "browse", boar)
    assert LOG == [("enter", 1), ("exit", 1), ("enter", 1)]
    assert boar.update(DT).events == (StateChanged(boar, "graze", "browse"),)


def test_a_nested_brain_keeps_its_state_too(load):
    kinds = load("""
        [a.brain.states.outer.behavior.states]
        first.to.second = 0.1
        second = { behavior = { use = "Count", by = 1 }, to.first = 50 }
    """)
    enemy = kinds["a"].spawn(Level.empty(), (0, 0))
    run(enemy, 1)
    edit(kinds, "50", "2", enemy)
    run(enemy, 1)
    assert LOG == [("enter", 1)]
    run(enemy, 0.15)
    assert LOG == [("enter", 1), ("exit", 1)]


def test_a_broken_edit_is_reported_once_and_the_old_definitions_stay(load):
    kinds = load(GUARD)
    old = kinds["guard"]
    enemy = old.spawn(Level.empty(), (0, 0))
    with pytest.warns(AggroWarning, match="line 4.*Did you mean 'speed'.*old definitions stay"):
        assert edit(kinds, "speed", "sped", enemy) is False
    assert kinds.reload(enemy) is False and "line 4" in str(kinds.error)
    kinds.path.unlink()
    with pytest.warns(AggroWarning, match="no such file"):
        kinds.reload(enemy)
    assert kinds.reload(enemy) is False and kinds["guard"] is enemy.kind is old
    save(kinds.path, GUARD.replace("speed = 10", "speed = 11"))
    assert kinds.reload(enemy) and (kinds.error, enemy.kind.speed) == (None, 11)


def test_kinds_that_were_alike_go_their_own_ways_and_others_are_left_alone(load):
    kinds, world = (
        load(GUARD + '[twin]\nextends = "guard"\n[gone]\nbrain = "Idle"'),
        World(Level.empty()),
    )
    enemies = [world.spawn(kind, (0, 0)) for kind in (*kinds.values(), aggro.Guard(3))]
    edit(kinds, '[gone]\nbrain = "Idle"', "speed = 2", world)
    assert [enemy.kind.speed for enemy in enemies] == [10, 2, None, 3] and "gone" not in kinds


def test_a_markers_overrides_are_laid_over_each_edit(load, tmp_path):
    marker = thing("guard", 8, 8, properties=props(**{"sight.range": 80}))
    path = save(tmp_path / "a.tmj", tiled(tiles("walls", ".. ##"), objects("Things", marker)))
    kinds, world = load(GUARD), World(aggro.load_level(path))
    (enemy,) = world.populate(kinds)
    for old, new in (10, 20), (20, 30):
        edit(kinds, f"speed = {old}", f"speed = {new}", world)
        assert (enemy.kind.speed, enemy.kind.sight.range) == (new, 80)
    with pytest.warns(AggroWarning, match="keeps the old form of 'guard' with .*lose_range is 60"):
        edit(kinds, "range = 50", "range = 50, lose_range = 60", world)
    assert not kinds.reload(world) and enemy.kind.sight == aggro.Circle(80)


def test_edits_reach_an_enemy_that_was_saved_and_loaded(load, tmp_path):
    level = Level.empty()
    level.markers += [aggro.Marker("guard", (0, 0), properties={"sight.range": 80})]
    kinds, world = load(GUARD), World(level)
    world.populate(kinds)
    aggro.save_state(world, tmp_path / "a.save")
    loaded = aggro.load_state(tmp_path / "a.save")
    assert not kinds.reload(loaded) and loaded.checksum() == world.checksum()
    edit(kinds, "speed = 10", "speed = 20", loaded)
    assert loaded.enemies[0].kind == replace(kinds["guard"], sight=aggro.Circle(80))


def test_a_body_that_grows_gets_out_of_the_wall_and_new_senses_work(load):
    kinds, world = load(GUARD), World(Level.from_rows(["#....."] * 3, tile=16))
    enemy = world.spawn(kinds["guard"], (17, 24))
    edit(kinds, "speed = 10", 'speed = 10\nradius = 6\nhearing = true\nteam = "red"', world)
    assert enemy.position.x == pytest.approx(22, abs=0.1)
    assert (enemy.size, enemy.team) == ((12, 12), "red")
    aggro.make_noise(world, (90, 24), 200)
    step(world, 0.1)
    assert enemy.state == "investigate"


SLIME = """
[slime]
type = "Walker"
size = [12, 12]
speed = 40
legs = { run = 100, jump = 100, gravity = 900 }
"""


@pytest.mark.parametrize("is_own_body", [True, False])
def test_a_walker_uses_its_new_legs(load, is_own_body):
    level = Level.from_rows(["........", "........", ".....###", ".....###", "########"], tile=16)
    kinds = load(SLIME + 'sight = { type = "Circle", range = 999, blocked_by = "none" }')
    slime = kinds["slime"].spawn(level, (8, 58))
    body = aggro.PlatformerBody(level, aggro.Legs(100, 300, 900), at=(8, 58), size=(12, 12))

    def chase():
        for _ in range(300):
            if is_own_body:
                slime.update(DT, (120, 26))
            else:
                act = slime.think(DT, body, (120, 26), grounded=body.grounded)
                body.update(DT, move=act.step.x / (100 * DT), jump=act.jump)
        return slime.position.y

    assert chase() == pytest.approx(58)
    edit(kinds, "jump = 100", "jump = 300", slime)
    assert chase() == pytest.approx(26)


def test_a_walker_in_the_air_goes_on_falling(load):
    kinds, level = load(SLIME), Level.from_rows(["..."] * 20 + ["###"], tile=16)
    slime, twin = (kinds["slime"].spawn(level, (24, 8)) for _ in range(2))
    run(slime, 0.3), run(twin, 0.3)
    edit(kinds, "run = 100", "run = 120", slime)
    assert run(slime, 0.3)[-1][1].y == pytest.approx(run(twin, 0.3)[-1][1].y, abs=5)


def test_a_living_enemy_cannot_change_its_sort_of_body(load):
    kinds = load(GUARD)
    enemy = kinds["guard"].spawn(Level.empty(), (0, 0))
    with pytest.warns(AggroWarning, match="another sort of body"):
        assert edit(kinds, '"Guard"', '"Walker"\nlegs = {run=1, jump=1, gravity=9}', enemy)
    assert not kinds.reload(enemy) and enemy.update(DT, (9, 0)).state == "chase"


def test_an_edit_cannot_send_an_enemy_with_no_route_on_patrol(load):
    kinds, level = load(BOAR), Level.empty()
    loose, posted = (kinds["boar"].spawn(level, (0, 0), route=r) for r in (None, [(9, 0)]))
    with pytest.warns(AggroWarning, match="no route to Patrol"):
        edit(kinds, '{ use = "Count", by = 1 }', '"Patrol"', loose, posted)
    assert [run(each, 0.5)[-1][1].x for each in (loose, posted)] == pytest.approx([0, 5])
    edit(kinds, "speed = 10", 'speed = 10\nbrain.start = { graze = "has_route", rest = true }')
    edit(kinds, "graze", "march", loose)
    assert loose.update(DT).state == "rest"


def test_a_boss_keeps_its_phase_pace_and_shield(load):
    kinds, world = load(classics.BOSS.read_text()), World(Level.empty(y="up"))
    boss = world.spawn(kinds["boss"], (0, 10))
    world.add_target((0, -4))
    step(world, 1)
    edit(kinds, "speed = 2.5", "speed = 5", world)
    assert (boss.state, boss.invulnerable) == ("enter", True)
    step(world, 3)
    state, pace = boss.state, boss.get("pace")
    edit(kinds, "speed = 8", "speed = 9", world)
    assert (boss.state, boss.get("pace"), boss.invulnerable) == (state, pace, False) and pace > 1
    assert {shot.velocity.y for shot in of_kind(step(world, 10), aggro.Shot)} == {-9}


def test_waves_routes_and_squads_follow_their_edits(load):
    kinds = load(f"""{GUARD}
        [stage]
        type = "Waves"
        waves = [{{ kind = "guard", count = 2, every = 1, at = [0, 0] }}]
        [beat]
        type = "Route"
        points = [[0, 0], [500, 0]]
        [watch]
        type = "Squad"
        attackers = 1
    """)
    world, squad = World(Level.empty()), kinds.parts["watch"]
    walker = world.spawn(kinds["guard"], (0, 0), route=kinds.parts["beat"])
    squad.add(*(world.spawn(kinds["guard"], (-900, y)) for y in (-4, 4, 0)))
    world.add_target((-898, 0))
    world.start_waves(kinds.parts["stage"])
    step(world, 0.2)
    assert len(squad.attacking) == 1
    edit(kinds, "health = 10", "health = 20", world)
    edit(kinds, "count = 2", "count = 3", world)
    edit(kinds, "[500, 0]", "[2, 500]", world)
    edit(kinds, "attackers = 1", "attackers = 2", world)
    step(world, 0.1)
    assert kinds.parts["watch"] is squad and len(squad.attacking) == 2
    step(world, 2.9)
    assert [enemy.health for enemy in world.enemies[4:]] == [10, 20, 20]
    assert walker.position == pytest.approx((2, 30))


def test_reload_refuses_what_is_not_alive(load):
    kinds = load(GUARD)
    with pytest.raises(aggro.AggroError, match="reload takes worlds"):
        kinds.reload(kinds["guard"])


def test_minions_from_before_an_edit_count_toward_the_limit(load):
    kinds = load("""
        imp = { speed = 10, health = 1, brain = "Chase" }
        [queen]
        type = "Boss"
        health = 9
        phases.calm.attacks = [{ type = "Summon", kind = "imp", max_alive = 2 }]
    """)
    world = World(Level.empty())
    world.spawn(kinds["queen"], (0, 0))
    step(world, 5)
    edit(kinds, "speed = 10", "speed = 20", world)
    step(world, 5)
    assert len(world.enemies) == 3


def test_an_edit_to_a_squad_outlasts_a_restore(load):
    kinds, world = load(GUARD + '[gang]\ntype = "Squad"\nattackers = 1'), World(Level.empty())
    world.add_target((0, 0))
    gang = kinds.parts["gang"]
    gang.add(*[world.spawn(kinds["guard"], at) for at in [(4, 0), (-4, 0), (0, 4)]])
    before = world.snapshot()
    edit(kinds, "attackers = 1", "attackers = 3", world)
    world.restore(before)
    kinds.reload(world)
    step(world, 0.1)
    assert len(gang.attacking) == 3
