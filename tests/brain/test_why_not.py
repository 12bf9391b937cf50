"""Why a target isn't seen, and why an enemy isn't moving or attacking."""

import copy
import math
import random
from types import SimpleNamespace

import pygame
import pytest
from support import DT, run, step

import aggro

ROOM = [
    "..........",
    "..........",
    "..........",
    ".......#..",
    "..........",
    "..%.......",
]
LEGS = aggro.Legs(run=100, jump=300, gravity=1500)


def watcher(level=None, at=(35, 35), facing=(1, 0), **settings):
    settings.setdefault("sight", aggro.Cone(range=60, degrees=90))
    kind = aggro.EnemyType(brain=aggro.Idle(), **settings)
    return kind.spawn(level or aggro.Level.from_rows(ROOM, tile=10), at=at, facing=facing)


@pytest.mark.parametrize(
    ("target", "code", "text"),
    [
        ((85, 35), "blocked", "in range, in the cone, blocked by the cell at (7, 3)"),
        ((65, 35), "seen", "seen: in range, in the cone, with nothing in the way"),
        ((99, 35), "out_of_range", "out of range: 64 away, and it sees 60"),
        (
            (35, 5),
            "outside_shape",
            "in range, outside the cone: 90 degrees off its facing, and it sees 45 each way",
        ),
    ],
)
def test_sight_is_range_then_shape_then_walls(target, code, text):
    enemy = watcher()
    enemy.update(DT, target)
    (look,) = enemy.why().sight
    assert (look.code, look.text) == (code, f"the target at {target} is {text}")
    assert look.position == target and look.distance == math.dist(target, (35, 35))
    assert look.cell == ((7, 3) if code == "blocked" else None)


def test_it_names_smoke_and_the_side_of_a_strip():
    enemy = watcher(at=(45, 55), facing=(-1, 0), sight=aggro.Strip(range=50, width=10))
    enemy.update(DT, [(5, 55), (35, 40)])
    assert [look.text.split(" is ")[1] for look in enemy.why().sight] == [
        "in range, outside the strip: 15 to the side, and it sees 5 each way",
        "in range, in the strip, blocked by smoke in the cell at (2, 5)",
    ]


@pytest.mark.parametrize("y", ["down", "up", "height"])
def test_its_account_of_sight_agrees_with_the_level_everywhere(y):
    chance = random.Random(5)
    walls = {(chance.randrange(-6, 6), chance.randrange(-6, 6)) for _ in range(25)} - {(0, 0)}
    level = aggro.Level.from_cells(walls, tile=1, y=y)
    codes = set()
    for _ in range(300):
        # Cell centers give many lines that pass dead through a corner.
        x, z = chance.randrange(-6, 6) + 0.5, chance.randrange(-6, 6) + 0.5
        enemy = watcher(level, (0.5, 0.5), sight=[aggro.Cone(5.2, 200), aggro.Circle(1.2)])
        enemy.update(DT, (x, z))
        (look,) = enemy.why().sight
        apart, off = math.hypot(x - 0.5, z - 0.5), math.degrees(abs(math.atan2(z - 0.5, x - 0.5)))
        expected = "seen" if level.line_of_sight((0.5, 0.5), (x, z)) else "blocked"
        if apart > 1.2:
            expected = "out_of_range" if apart > 5.2 else "outside_shape" if off > 100 else expected
        assert look.code == expected
        if expected == "blocked":
            assert look.cell in walls
            alone = aggro.Level.from_cells([look.cell], tile=1, y=y)
            assert not alone.line_of_sight((0.5, 0.5), (x, z))
        codes.add(look.code)
    assert len(codes) == 4


def test_each_enemy_accounts_for_the_targets_that_it_was_given():
    level = aggro.Level.from_rows(ROOM, tile=10)
    one, other, idle = watcher(level), watcher(level), watcher(level)
    one.think(DT, (35, 35), pygame.Rect(-20, 30, 10, 10), offset=(0, 0))
    other.think(DT, (25, 35), [(75, 35)], offset=(10, 0))
    idle.think(DT, (35, 35))
    assert [e.why().sight[0].code for e in (one, other, idle)] == [
        "outside_shape", "blocked", "no_target",
    ]  # fmt: skip
    one.update(DT, iter([(50, 35)]))
    assert one.why().sight[0].code == "unknown"
    assert watcher(sight=None).why().sight[0].code == "blind"


def test_a_target_in_plain_view_may_be_ignored_passed_over_or_not_yet_noticed():
    world = aggro.World(aggro.Level.empty())
    picky, slow, wary = (
        world.spawn(aggro.EnemyType(brain=aggro.Idle(), **settings), at=(0, 0))
        for settings in ({"targets": "player"}, {"reaction": 1.0}, {"reaction": aggro.Meter(2)})
    )
    world.add_target(at=(1, 0), tag="cat").visibility = 0.5
    world.add_target(at=(2, 0)).visibility = 0
    far = world.add_target(at=(3, 0))
    far.visibility = 0
    step(world, 0.4)
    assert [look.code for look in picky.why().sight] == ["seen", "ignored", "passed_over"]
    assert slow.why().sight[0].text.endswith("but it takes 0.62 s more to react")
    assert wary.why().sight[0].text.endswith("meter is at 10%, and the target's visibility is 0.5")
    far.remove()
    assert len(picky.why().sight) == 2


def test_it_tells_what_it_remembers_hears_and_is_told():
    world = aggro.World(aggro.Level.empty())
    kind = aggro.EnemyType(
        brain=aggro.Idle(), sight=aggro.Circle(10), reaction=aggro.Meter(0.01), hearing=True
    )
    scout, mate, loner = (world.spawn(kind, at=(x, 0)) for x in (0, 100, 200))
    aggro.Squad(delay=0.5).add(scout, mate)
    hero = world.add_target(at=(5, 0))
    step(world, 0.25)
    assert mate.why().memory.code == "word_coming"
    hero.position = (0, 500)
    aggro.make_noise(world, (205, 0), 20)
    step(world, 1)
    assert str(scout.why().memory) == "it saw a target at (5, 0) 1 s ago, and will forget in 4 s"
    assert mate.why().memory.text.startswith("its squad told it of a target at (5, 0)")
    assert loner.why().memory.text.startswith("it is suspicious of something at (205, 0)")


def test_a_guard_accounts_for_each_stage_of_an_attack():
    attack = aggro.Melee(reach=5, cooldown=2, windup=0.5, recovery=0.25)
    guard = aggro.Guard(speed=10, attack=attack).spawn(aggro.Level.empty(), at=(0, 0))
    assert guard.why().movement.code == "not_started"
    run(guard, 0.25, (100, 0))
    assert guard.why().attack.code == "other_state"
    assert guard.why().movement.text == "it is moving at 10 a second"
    run(guard, 0.25, (6, 0))
    assert guard.why().attack.text == "it is winding up its attack, for 0.25 s more"
    assert guard.why().movement.code == "attacking"
    run(guard, 0.35, (6, 0))
    assert guard.why().attack.text == "it is recovering from its attack, for 0.15 s more"
    run(guard, 0.4, (6, 0))
    assert guard.why().attack.text == "its cooldown has 1 s to run"
    guard.stun(0.75)
    assert guard.why().attack == guard.why().movement
    assert guard.why().attack.text == "it is stunned for 0.75 s more"


@pytest.mark.parametrize(
    ("attack", "target", "code", "words"),
    [
        (aggro.Melee(5), None, "no_target", "sees no target"),
        (aggro.Melee(5), (8, 0), "out_of_reach", "the gap is 8, and its reach is 5"),
        (aggro.Melee(5, degrees=30), (-3, 0), "not_facing", "can't turn"),
        (aggro.Melee(5, timing="animation"), (3, 0), "attacking", 'waiting for signal("hit")'),
        (aggro.Idle(), (3, 0), "no_attack", "no attack"),
    ],
)
def test_a_turret_says_why_it_doesnt_strike(attack, target, code, words):
    kind = aggro.EnemyType(brain=attack, speed=0, turn_rate=0)
    turret = kind.spawn(aggro.Level.empty(), at=(0, 0))
    run(turret, 0.5, target)
    assert turret.why().attack.code == code and words in turret.why().attack.text


def test_a_squads_members_say_whose_turn_it_is():
    world = aggro.World(aggro.Level.empty())
    kind = aggro.Guard(speed=50, radius=4, attack=aggro.Melee(4, windup=2))
    guards = [world.spawn(kind, at=at) for at in ((12, 0), (-20, 0))]
    aggro.Squad(attackers=1).add(*guards)
    world.add_target(at=(0, 0), radius=4)
    step(world, 1)
    assert [guard.why().attack.code for guard in guards] == ["attacking", "waiting_turn"]
    assert guards[1].why().attack.text.endswith("queue to attack, and the turn is with enemy 0")


def test_walls_the_game_and_having_no_speed_each_stop_it_differently():
    class March(aggro.Behavior):
        def update(self, me, memory, dt):
            me.move((1, 0))

    def marcher(at, speed=100):
        kind = aggro.EnemyType(brain=March(), speed=speed, radius=3)
        return kind.spawn(aggro.Level.from_rows(ROOM, tile=10), at=at)

    walled, edged, slow, held = (
        marcher((5, 35)),
        marcher((5, 5)),
        marcher((5, 5), 0),
        marcher((5, 5)),
    )
    for enemy in (walled, edged, slow):
        run(enemy, 1.5)
    for _ in range(31):
        held.think(DT, (5, 5))
    assert [enemy.why().movement.text for enemy in (walled, edged, slow, held)] == [
        "it is walking into the cell at (7, 3)",
        "it is walking into the edge of the level",
        "its speed is 0",
        "it has asked to move for 0.5 s, but the game hasn't moved it",
    ]


def test_one_that_is_walled_off_has_no_way_until_it_stops_trying():
    level = aggro.Level.from_rows(["..~..", "..~.."], tile=10)
    brain = aggro.Brain(
        aggro.State("go", aggro.GoTo((45, 5)), to={"rest": 2.0}), aggro.State("rest", aggro.Idle())
    )
    enemy = aggro.EnemyType(brain=brain, speed=40, radius=2).spawn(level, at=(5, 5))
    run(enemy, 1.5)
    assert enemy.why().movement.text.startswith("it has no way to (45, 5)")
    assert str(enemy.why().doing) == "GoTo (failed)"
    run(enemy, 1)
    assert enemy.why().movement.code == "standing"


def test_one_whose_behavior_is_over_says_that_it_waits_for_a_way_out():
    enemy = aggro.EnemyType(brain=aggro.Brain(aggro.State("a", aggro.Wait(0.1), to={"a": False})))
    enemy = enemy.spawn(aggro.Level.empty(), at=(0, 0))
    run(enemy, 0.5)
    assert enemy.why().movement.code == "finished"


CLIFF = ["........", "###.....", "###.....", "###.....", "###.....", "########"]


@pytest.mark.parametrize(
    ("settings", "start", "goal", "words"),
    [
        ({}, (110, 92), (30, 12), "no walk, jump, drop or climb"),
        ({"max_drop": 30}, (30, 12), (140, 92), "a drop of more than max_drop, 30"),
        ({"must_return": True}, (30, 12), (140, 92), "must_return"),
    ],
)
def test_a_walker_says_why_it_has_no_way(settings, start, goal, words):
    level = aggro.Level.from_rows(CLIFF, tile=20)
    kind = aggro.Walker(LEGS, size=(12, 16), brain=aggro.GoTo(goal), **settings)
    walker = kind.spawn(level, at=start)
    run(walker, 2)
    reason = walker.why().movement
    assert reason.code == "no_way" and words in reason.text and str(goal) in reason.text


def test_a_target_that_has_moved_since_it_looked_is_not_misreported():
    enemy, hero = watcher(), SimpleNamespace(rect=pygame.Rect(60, 30, 4, 10))
    enemy.update(DT, hero)
    hero.rect.x = 84
    assert "seen at its last look, but now in range, in the cone, blocked" in str(enemy.why())


@pytest.mark.parametrize("target", [5, "player", (1, math.nan), [object()]])
def test_it_can_be_asked_after_a_target_was_refused(target):
    enemy = watcher()
    with pytest.raises(aggro.AggroError):
        enemy.update(DT, target)
    assert enemy.why().sight[0].code == "unknown"


def test_a_copy_still_accounts_for_the_target_that_it_sees():
    enemy = watcher()
    enemy.update(DT, (65, 35))
    (look,) = copy.deepcopy(enemy).why().sight
    assert (look.code, look.position, look.distance) == ("seen", (65, 35), 30)


def test_a_blow_is_told_as_a_warning_and_a_knock_and_a_walker_falls():
    enemy = watcher()
    enemy.hurt(1, source=(5, 35), knockback=10)
    why = enemy.why()
    assert why.memory.text == "it has just had warning of something at (5, 35)"
    assert why.movement.code == "knocked_back"
    walker = aggro.Walker(LEGS, size=(12, 16)).spawn(
        aggro.Level.from_rows(CLIFF, tile=20), (30, 12)
    )
    walker.level.remove((0, 20, 60, 80))
    run(walker, 0.1)
    assert walker.why().movement.text == "it is falling"


def test_a_crowd_and_distance_each_hold_a_chaser_back():
    world = aggro.World(aggro.Level.empty(), far=200)
    kind = aggro.EnemyType(brain=aggro.Chase(), speed=60, radius=5)
    crowd = [world.spawn(kind, at=(15 + 11 * (n % 5), 11 * (n // 5) - 16)) for n in range(20)]
    straggler = world.spawn(kind, at=(900, 0))
    world.add_target(at=(0, 0), radius=5)
    step(world, 6)
    assert {enemy.why().movement.code for enemy in crowd if enemy.gap > 0} == {"crowded"}
    assert straggler.why().movement.code == "far"


def test_an_attack_that_is_only_a_touch_or_not_yet_due_says_so():
    later = aggro.Sequence(aggro.Wait(1), aggro.Melee(1))
    codes = []
    for brain in later, aggro.Parallel(later, aggro.Contact()):
        enemy = aggro.EnemyType(brain=brain).spawn(aggro.Level.empty(), at=(0, 0))
        run(enemy, 0.5)
        codes.append(enemy.why().attack.code)
    assert codes == ["not_now", "contact"]


def test_a_target_that_has_come_into_view_since_the_last_think_is_not_yet_looked_at():
    enemy = watcher(facing=(-1, 0))
    enemy.update(DT, (65, 35))
    enemy.facing = (1, 0)
    assert [look.code for look in enemy.why().sight] == ["not_looked"]
    enemy.update(DT, (65, 35))
    assert [look.code for look in enemy.why().sight] == ["seen"]


def test_an_attack_that_is_called_ready_starts_on_the_next_think():
    kind = aggro.EnemyType(brain=aggro.Repeat(aggro.Melee(reach=20, degrees=90)), turn_rate=0)
    enemy = kind.spawn(aggro.Level.empty(), at=(0, 0), facing=(-1, 0))
    run(enemy, 0.1, (10, 0))
    assert enemy.why().attack.code == "not_facing"
    enemy.facing = (1, 0)
    assert enemy.why().attack.code == "ready"
    assert aggro.AttackStarted in map(type, enemy.update(DT, (10, 0)).events)


def test_those_that_stand_waiting_for_a_long_path_are_planning_until_each_has_one():
    # A winding corridor, and a different goal for each: more than one step's budget can search.
    rows = (["." * 120, "#" * 119 + ".", "." * 120, "." + "#" * 119] * 16)[:61]
    world = aggro.World(aggro.Level.from_rows(rows, tile=10), separation=False)
    for index in range(10):
        kind = aggro.EnemyType(brain=aggro.GoTo((5 + 30 * index, 605)), speed=60, radius=3)
        world.spawn(kind, at=(5 + 10 * index, 7))
    step(world, 2 * DT)
    assert {enemy.why().movement.code for enemy in world.enemies} == {"planning", "moving"}
    step(world, 0.5)
    assert {enemy.why().movement.code for enemy in world.enemies} == {"moving"}
