"""Each watcher fires on an enemy that is broken in its way, and is quiet on its sound twin."""

from dataclasses import replace

import pytest

import aggro
from aggro import Brain, EnemyType, Guard, Melee, State
from aggro.testing import Move, Scene, Watch

DT = 1 / 60
HALL = """
    ##########
    #G......g#
    #........#
    ##########
"""
SOUND = Guard(2, radius=0.3, sight=aggro.Cone(4, 90), attack=Melee(0.3), health=1000)
LEGS = aggro.Legs(run=5, jump=12, gravity=40)


def found(scene, seconds, bot=None):
    """The watchers that fire first."""
    try:
        scene.run(seconds, bot)
    except AssertionError as error:
        assert all(each.why in str(error) for each in scene.watch.findings)
    return [each.watcher for each in scene.watch.findings]


def alone(brain, rows=HALL, **settings):
    kind = EnemyType(brain=brain, speed=2, radius=0.3, **settings)
    return Scene.from_rows(rows, {"G": kind}, tile=1)


class Marches(aggro.Behavior):
    """It walks one way, and turns round every so many seconds."""

    def __init__(self, every):
        self.every = every

    def enter(self, me, memory):
        me.data = 0.0

    def update(self, me, memory, dt):
        me.data += dt
        me.move((-1 if int(me.data / self.every + 1e-6) % 2 else 1, 0))


class Glances(Marches):
    def update(self, me, memory, dt):
        me.data += dt
        me.facing = 20 if int(me.data / self.every + 1e-6) % 2 else -20


def test_one_that_walks_into_a_wall_is_stuck_three_seconds_after_it_gets_there():
    scene = alone(Marches(every=99))
    assert found(scene, 20) == ["stuck"]
    (finding,) = scene.watch.findings
    assert finding.time == pytest.approx((8.7 - 1.5) / 2 + 3, abs=0.6)
    assert finding.position == pytest.approx((8.7, 1.5))
    assert finding.why == str(scene.world.enemies[0].why())
    assert found(alone(Marches(every=5)), 30) == []


def test_a_patrol_that_is_walled_in_is_stuck_but_a_long_wait_is_not():
    assert found(Scene.from_rows("G#.g", {"G": SOUND}, tile=1), 10) == ["stuck"]
    scene = Scene.from_rows("....", {}, tile=1)
    scene.world.spawn(SOUND, (0.5, 0.5), route=aggro.Route([(0.5, 0.5), (3.5, 0.5)], wait=8))
    assert found(scene, 40) == []


def test_neither_a_post_nor_a_stun_nor_a_target_out_of_reach_is_being_stuck():
    scene = Scene.from_rows("G.~P", {"G": SOUND}, tile=1)
    assert found(scene, 20) == [] and scene.world.enemies[0].state == "chase"
    scene = Scene.from_rows(HALL, {"G": SOUND}, tile=1)
    scene.world.enemies[0].stun(15)
    assert found(scene, 20) == []


@pytest.mark.parametrize("frames", [1, 2, 3, 5])
@pytest.mark.parametrize("behavior", [Marches, Glances])
def test_turning_back_every_few_frames_is_shaking(behavior, frames):
    assert found(alone(behavior(frames * DT), moving="snap"), 6) == ["shaking"]


@pytest.mark.parametrize("behavior", [Marches(0.5), Glances(0.5), aggro.Idle(look=80)])
def test_pacing_and_looking_about_are_not(behavior):
    assert found(alone(behavior, moving="snap"), 10) == []


def keeps_away(flees_within, chases_beyond):
    brain = Brain(
        State("near", aggro.Chase(), to={"away": f"distance < {flees_within}"}),
        State("away", aggro.Flee(), to={"near": f"distance > {chases_beyond}"}),
    )
    scene = alone(brain, "......G.....P")
    return Scene(scene.world, ignore="shaking")


def test_two_states_with_no_gap_between_their_conditions_flicker():
    scene = keeps_away(3, 3)
    assert found(scene, 6) == ["flickering"]
    assert "away and near" in scene.watch.findings[0].message
    assert found(keeps_away(3, 4.5), 20) == []


def test_a_body_too_big_for_the_room_is_in_a_wall_and_a_ghost_is_not():
    assert found(Scene.from_rows(HALL, {"G": replace(SOUND, radius=2)}, tile=1), 1) == ["in_wall"]
    ghost = replace(SOUND, blocked_by=())
    assert found(Scene.from_rows("G####g", {"G": ghost}, tile=1), 10) == []


def test_a_door_that_shuts_on_an_enemy_is_no_fault():
    scene = Scene.from_rows(HALL, {"G": SOUND}, tile=1)
    for _ in range(40):
        x, _ = scene.world.enemies[0].position
        scene.world.level.add((x - 0.2, 1, 0.4, 1))
        scene.run(0.1)
        scene.world.level.remove((1, 1, 8, 2))
    assert scene.watch.findings == []


@pytest.mark.parametrize("fps", [20, 60, 240])
@pytest.mark.parametrize(
    ("drift", "watchers"), [((0, 0), []), ((0, -0.2), ["in_wall"]), ((0, 0.2), ["out_of_level"])]
)
def test_enemies_that_the_game_moves_are_watched_too(drift, watchers, fps):
    level = aggro.Level.from_rows(["######", "######", "......"], tile=1)
    at = aggro.Vec(1, 2.5)
    enemy = SOUND.spawn(level, at, route=[at, (5, 2.5)])
    watch = Watch([enemy], ignore="stuck")
    for _ in range(6 * fps):
        act = enemy.think(1 / fps, at)
        at = aggro.Vec(at.x + act.step.x, at.y) + aggro.Vec(*drift) / fps
        watch.update(1 / fps, act.events)
    assert [each.watcher for each in watch.findings] == watchers


@pytest.mark.parametrize("pushed", [False, True])
def test_falling_into_a_pit_is_a_fault_unless_a_blow_did_it(pushed):
    walker = aggro.Walker(LEGS, size=(0.6, 0.9), wander=False, health=9)
    scene = Scene.from_rows([".G...", "##..#"], {"G": walker}, tile=1)
    (enemy,) = scene.world.enemies
    scene.run(5)
    if pushed:
        enemy.hurt(1, (0, 0.5), knockback=1.2)
    else:
        scene.world.level.remove((0, 1, 2, 1))
    assert found(scene, 3) == ([] if pushed else ["out_of_level"])
    assert not enemy.alive


@pytest.mark.parametrize(
    ("rows", "kind", "watchers"),
    [
        ("G.~P", SOUND, ["cannot_answer"]),
        ("G..P", replace(SOUND, speed=0), ["cannot_answer"]),
        ("G..P", SOUND, []),
        ("G.~P", replace(SOUND, attack=aggro.Ranged(3)), []),
        ("G.~P", replace(SOUND, attack=None), []),
    ],
    ids=["over a fence", "outranged", "in the open", "a shooter", "unarmed"],
)
def test_an_armed_enemy_must_be_able_to_answer(rows, kind, watchers):
    scene = Scene.from_rows(rows, {"G": kind}, tile=1, attack=Melee(3))
    assert found(scene, 15, "fight") == watchers
    assert scene.world.enemies[0].health < 997


def test_one_that_is_shot_as_it_comes_or_is_thrown_back_is_answering_as_best_it_can():
    def stands(scene):
        while True:
            yield Move(attack=scene.world.enemies[0])

    slow = replace(SOUND, speed=0.5, sight=aggro.Circle(20))
    assert (
        found(Scene.from_rows("G.......P", {"G": slow}, tile=1, attack=Melee(9)), 20, stands) == []
    )
    shove = Melee(2, cooldown=0.5, knockback=1.5)
    scene = Scene.from_rows("....G..P", {"G": SOUND}, tile=1, attack=shove)
    assert found(scene, 20, stands) == [] and scene.player.health == 100


def test_a_player_who_falls_out_of_the_level_has_lost():
    scene = Scene.from_rows(["P...", "...#"], {}, tile=1, legs=LEGS)
    scene.run(5)
    assert scene.outcome == "lost" and not scene.player.alive


def test_an_enemy_that_comes_later_is_watched():
    scene = Scene.from_rows("......", {}, tile=1)
    scene.run(1)
    scene.world.spawn(EnemyType(brain=Marches(99), speed=9), (1, 0.5))
    assert found(scene, 6) == ["stuck"]


def test_bad_input():
    world = aggro.World(aggro.Level.empty())
    with pytest.raises(aggro.AggroError, match="Did you mean 'stuck'"):
        Watch(world, ignore="stuk")
    with pytest.raises(aggro.AggroError, match="enemies must be of type World or list"):
        Watch(SOUND)
    with pytest.raises(aggro.AggroError, match="Each of enemies"):
        Watch([SOUND]).update(DT)


def strolls_off(scene):
    while True:
        yield Move(scene.player.position + aggro.Vec(1, 0))


@pytest.mark.parametrize(("follows", "findings"), [(False, ["missing"]), (True, [])])
def test_swings_that_never_land_on_a_slower_player(follows, findings):
    swipe = Melee(0.3, cooldown=0.5, speed=None if follows else 0)
    world = aggro.World(aggro.Level.empty(tile=1))
    world.add_target((1, 0), radius=0.3)
    world.spawn(replace(SOUND, attack=swipe), (0, 0))
    assert found(Scene(world, speed=0.5, ignore="flickering"), 10, strolls_off) == findings


@pytest.mark.parametrize(("separation", "findings"), [(True, ["merged"]), (False, [])])
def test_bodies_that_the_game_holds_on_one_spot(separation, findings):
    level, kind = aggro.Level.empty(tile=1), replace(SOUND, separation=separation)
    pair = [kind.spawn(level, (0, 0)) for _ in range(2)]
    watch = Watch(pair, ignore="stuck")
    for _ in range(300):
        for enemy in pair:
            enemy.think(DT, (0, 0))
        watch.update(DT)
    assert [each.watcher for each in watch.findings] == findings


@pytest.mark.parametrize(("share", "findings"), [(0.05, ["never_arrives"]), (1, [])])
def test_a_chaser_that_the_game_holds_back(share, findings):
    enemy, at = SOUND.spawn(aggro.Level.empty(tile=1), (0, 0)), aggro.Vec(0, 0)
    watch = Watch([enemy], ignore="stuck")
    for _ in range(900):
        act = enemy.think(DT, at, (3.9, 0))
        at += act.step * share
        watch.update(DT, act.events)
    assert [each.watcher for each in watch.findings] == findings


@pytest.mark.parametrize(("drift", "findings"), [(0.02, ["in_hazard"]), (0, [])])
def test_one_that_the_games_physics_slides_into_lava(drift, findings):
    level, at = aggro.Level.from_rows(["..^^"], tile=1), aggro.Vec(0.5, 0.5)
    enemy = SOUND.spawn(level, at)
    watch = Watch([enemy])
    for _ in range(100):
        at += enemy.think(DT, at).step + aggro.Vec(drift, 0)
        watch.update(DT)
    assert [each.watcher for each in watch.findings] == findings


@pytest.mark.parametrize(("bot", "goes_round"), [("kite", False), ("strafe", True)])
def test_a_bot_backs_away_from_its_enemy_or_goes_round_it(bot, goes_round):
    world = aggro.World(aggro.Level.empty(tile=1))
    player = world.add_target((2, 0), radius=0.3)
    world.spawn(Guard(0, radius=0.3), (0, 0))
    Scene(world, speed=2).run(1.6, bot)
    assert player.position.distance_to((2, 0)) > 0.9
    assert (abs(player.position.y) > 1) == goes_round
