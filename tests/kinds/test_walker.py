import dataclasses
import pickle

import pygame
import pytest
from sideways import DT, LEGS, SIZE, drawn, going_to, jumps, run, walker

import aggro
from aggro import AggroError, Legs, Level, Melee, Walker

COURSE = r"""
    ..................g.
    ..............H#####
    ..............H.....
    ..............H.....
    ..............H.....
    ........===...H.....
    ............###.....
    .....===............
    e.^......./#........
    ######..####........
"""


def blind_spot(rows, **settings):
    """A walker that sees its target through anything."""
    level, at = drawn(rows)
    sight = aggro.Circle(2000, blocked_by="none")
    return walker(sight=sight, **settings).spawn(level, at["e"]), at


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("dt", [1 / 4, 1 / 30, 1 / 144])
@pytest.mark.parametrize(("start", "goal"), ["eg", "ge"])
def test_it_walks_jumps_drops_and_climbs_to_a_goal(y, dt, start, goal):
    level, at = drawn(COURSE, y)
    enemy = going_to(at[goal], health=9, hazard_damage=1).spawn(level, at[start])
    run(enemy, 10, dt=dt)
    assert enemy.position == pytest.approx(at[goal]) and enemy.health == 9


def test_frame_rate_doesnt_change_where_it_is():
    level, at = drawn(COURSE)
    # The first to come waits some frames for the ground to be surveyed, however long they are.
    run(going_to(at["g"]).spawn(level, at["e"]), 1)
    for seconds in (1, 2, 3, 4):
        places = [
            run(going_to(at["g"]).spawn(level, at["e"]), seconds, dt=dt)[-1][0]
            for dt in (1 / 4, 1 / 60, 1 / 240)
        ]
        assert places[1:] == [pytest.approx(places[0], abs=1e-4)] * 2


def test_it_flies_the_arcs_that_it_planned():
    level, at = drawn(COURSE)
    kind = going_to(at["g"])
    path, enemy = kind.find_path(level, at["e"], at["g"]), kind.spawn(level, at["e"])
    for _ in range(60):  # The ground is surveyed over some frames.
        enemy.update(1e-9)
    arcs = Walker.inspect(enemy).arcs
    flown = [place for place, _ in run(enemy, 8, dt=1 / 480)]
    assert len(arcs) >= 3 and (path.points[0], path.points[-1]) == (at["e"], at["g"])
    for point in [point for arc in arcs for point in arc][::3]:
        assert point in path.points
        assert min(point.distance_to(place) for place in flown) < 1


def test_it_goes_where_it_last_saw_the_player_and_then_wanders_again():
    level, at = drawn(COURSE)
    enemy = walker(sight=aggro.Circle(2000, blocked_by="none")).spawn(level, at["e"])
    enemy.update(DT, at["g"])
    frames = run(enemy, 12)
    states = [act.state for _, act in frames]
    assert list(dict.fromkeys(states)) == ["chase", "search", "wander"]
    assert frames[states.index("search")][0].distance_to(at["g"]) <= 24


def test_it_attacks_a_target_in_front_and_stops_short_of_it():
    level, at = drawn(["e......p", "########"])
    player = pygame.Rect(0, 0, *SIZE).move(at["p"] - (12, 16))
    frames = run(walker(attack=Melee(10, cooldown=1)).spawn(level, at["e"]), 4, player)
    assert sum(act.hit is not None for _, act in frames) == 3
    assert 8 <= player.left - (frames[-1][0].x + 12) <= 10


def test_it_patrols_between_points_on_different_platforms():
    level, at = drawn(COURSE)
    frames = run(walker().spawn(level, at["e"], route=[at["e"], at["g"]]), 30)
    visits = [name for place, _ in frames for name in "eg" if place.distance_to(at[name]) < 3]
    changes = [name for name, last in zip(visits[1:], visits, strict=False) if name != last]
    assert len(changes) >= 4 and {act.state for _, act in frames} == {"patrol"}


@pytest.mark.parametrize(
    ("rows", "settings", "waits_at", "reason"),
    [
        (["e.........p", "####......#"], {}, 116, "no walk, jump"),
        (["e....^^p^^^", "###########"], {}, None, "in a hazard"),
        (["e..........", "####.......", *["." * 11] * 3, "........p..", "#" * 11],
         {"max_drop": 100}, 116, "max_drop, 100"),
        (["e..........", "####.......", *["." * 11] * 3, "........p..", "#" * 11],
         {"must_return": True}, 116, "get back"),
    ],
)  # fmt: skip
def test_with_no_way_it_waits_at_the_nearest_safe_place_and_says_why(
    rows, settings, waits_at, reason
):
    rows = [row.replace("^p^", "^^^") for row in rows] if waits_at is None else rows
    enemy, at = blind_spot(rows, **settings)
    frames = run(enemy, 4, at.get("p", (240, 16)))
    assert enemy.position == pytest.approx((waits_at or 121.5, 16))
    assert reason in Walker.inspect(enemy).hindrance
    assert {(act.state, act.pose) for _, act in frames[-60:]} == {("chase", "idle")}


def test_it_takes_a_drop_that_it_can_climb_back_from():
    enemy, at = blind_spot(["e..H.", "###H.", *["...H."] * 4, "p..H.", "#####"], must_return=True)
    run(enemy, 4, at["p"])
    assert enemy.position.distance_to(at["p"]) < 13 and Walker.inspect(enemy).hindrance == ""


def test_it_crosses_as_soon_as_a_bridge_is_built():
    enemy, at = blind_spot(["e.........p", "###.......#"])
    run(enemy, 2, at["p"])
    enemy.level.add((5 * 32, 32, 96, 32))
    assert jumps(run(enemy, 3, at["p"])) == 2 and enemy.position.distance_to(at["p"]) < 13


def test_it_steers_elsewhere_if_its_landing_vanishes_in_flight():
    enemy, at = blind_spot(["e......p", "####..##"])
    while not enemy.update(DT, at["p"]).jump:
        pass
    run(enemy, 0.2, at["p"])
    enemy.level.remove((6 * 32, 32, 64, 32))
    run(enemy, 2, at["p"])
    assert enemy.alive and enemy.position.y == 16


@pytest.mark.parametrize("frame", range(20, 260, 30))
def test_it_recovers_when_it_is_knocked_off_course(frame):
    level, at = drawn(COURSE.replace("######..####........", "#" * 20))
    enemy = going_to(at["g"]).spawn(level, at["e"])
    run(enemy, frame * DT)
    enemy.hurt(1, enemy.position + aggro.Vec(10, 0), knockback=50)
    run(enemy, 12)
    assert enemy.position == pytest.approx(at["g"])


def test_knock_back_throws_it_that_far_and_off_a_ledge():
    level, at = drawn(["....e...", ".#######"])
    enemy = walker(brain=aggro.Idle(), health=10).spawn(level, at["e"])
    enemy.hurt(1, at["e"] + (20, -10), knockback=40)
    run(enemy, 1)
    assert enemy.position == pytest.approx(at["e"] - (40, 0))
    level.remove((0, 32, 96, 32))
    enemy.hurt(1, at["e"], knockback=400)
    events = [event for _, act in run(enemy, 2) for event in act.events]
    assert [type(event) for event in events] == [aggro.Hurt, aggro.Hurt, aggro.Died]
    assert (events[1].cause, enemy.health) == ("pit", 0)


def test_falls_and_hazards_hurt_through_the_usual_event():
    level, at = drawn(["e....", *["....."] * 8, "^^^..", "#####"])
    kind = walker(wander=False, health=100, fall_damage=0.1, safe_fall=88, hazard_damage=5)
    level.add((96, 0, 32, 256))  # So that it can't steer clear.
    enemy = kind.spawn(level, at["e"])
    hurts = [e for _, act in run(enemy, 4) for e in act.events if type(e) is aggro.Hurt]
    assert [(e.cause, e.damage) for e in hurts[:2]] == [("hazard", 5), ("fall", pytest.approx(20))]
    assert len(hurts) <= 4 and enemy.position.x >= 96 + 12


def test_a_stun_in_the_air_doesnt_stop_the_flight():
    enemy, at = blind_spot(["e......p", "####..##"])
    while not enemy.update(DT, at["p"]).jump:
        pass
    enemy.stun(3)
    run(enemy, 2, at["p"])
    assert enemy.position.y == 16 and enemy.position.x > 180


@pytest.mark.parametrize("at", [(48, 5), (48, 100), (48, 120)])
def test_a_spawn_in_the_air_or_in_the_ground_ends_on_the_floor(at):
    level, _ = drawn(["...", "...", "...", "###"])
    enemy = walker(wander=False).spawn(level, at)
    run(enemy, 1)
    assert enemy.position == pytest.approx((48, 80))


def test_a_rect_gives_the_size():
    enemy = Walker(LEGS, wander=False).spawn(drawn(["..", "##"])[0], pygame.Rect(4, 0, 20, 10))
    run(enemy, 1)
    assert (enemy.size, enemy.position) == ((20, 10), (14, 27))


def test_the_usual_behaviors_work_from_the_side():
    level, at = drawn(["....e..p..", ".#########"])
    for brain in (aggro.Flee(), aggro.KeepDistance(300, 400)):
        enemy = walker(brain=brain).spawn(level, at["e"])
        run(enemy, 2, at["p"])
        assert enemy.position == pytest.approx((44, 16))
    enemy = walker(brain=aggro.Dash(400, 5)).spawn(level, at["e"], facing=180)
    assert run(enemy, 0.1)[-1][0].x == pytest.approx(at["e"].x - 40)


def test_replace_and_pickle_keep_a_kind_whole():
    level, at = drawn(["e.p", "###"])
    kind = dataclasses.replace(walker(), attack=Melee(100), legs=Legs(30, 0, 900))
    enemy = pickle.loads(pickle.dumps(kind)).spawn(level, at["e"])
    assert enemy.update(0.1).velocity == pytest.approx((30, 0))
    assert enemy.update(DT, at["p"]).state == "attack"


def test_a_world_of_walkers_repeats_with_its_seed():
    def checksum(seed, look):
        level, at = drawn(COURSE)
        world = aggro.World(level, seed=seed)
        world.add_target(at["g"])
        enemies = [world.spawn(walker(sight=aggro.Circle(300)), at["e"]) for _ in range(5)]
        for _ in range(80):
            world.step(0.25)
            for enemy in enemies * look:
                Walker.inspect(enemy)
        return world.checksum()

    assert checksum(1, False) == checksum(1, True) != checksum(2, False)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Walker(150), "legs must be of type Legs"),
        (lambda: walker(size=(0, 5)), "must be more than 0"),
        (lambda: walker(max_drop=-1), "max_drop can't be negative"),
        (lambda: walker(wander="yes"), "wander must be of type"),
        (lambda: aggro.Roam(turn_chance=50), "from 0 to 1"),
        (lambda: Walker(LEGS).spawn(drawn(["."])[0], (0, 0)), "needs a size"),
        (lambda: walker(size=(99, 99)).spawn(drawn(["..", "##"])[0], (0, 0)), "fits nowhere"),
        (lambda: walker().spawn(Level.empty(), (0, 0)), "Add a floor"),
        (lambda: Walker.inspect(3), "that a Walker spawned"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(AggroError, match=message):
        make()


@pytest.mark.parametrize("depth", [1, 2])
@pytest.mark.parametrize("x", [110, 200, 275])
def test_it_jumps_out_of_a_pit_of_spikes(depth, x):
    rows = ["." * 12] * 5 + ["###......###"] * (depth - 1) + ["###^^^^^^###", "#" * 12]
    kind = aggro.Walker(aggro.Legs(240, 600, 1800), size=(22, 30), wander=False)
    enemy = kind.spawn(aggro.Level.from_rows(rows, tile=32), at=(x, 145 + 32 * depth))
    for _ in range(120):
        enemy.update(1 / 60)
    assert enemy.position.y == pytest.approx(145) and not 85 < enemy.position.x < 299


@pytest.mark.parametrize("x", range(40, 80, 5))
def test_in_a_games_own_physics_it_closes_all_the_way_to_its_reach(x):
    level = aggro.Level.from_rows(["." * 20] * 4 + ["#" * 20], tile=32)
    kind = aggro.Walker(aggro.Legs(240, 600, 1800), size=(28, 36), attack=aggro.Melee(reach=8))
    enemy, hits = kind.spawn(level, at=(x, 110)), 0
    for _ in range(120):
        act = enemy.think(1 / 60, (x, 110), target=(400, 110), grounded=True)
        x += act.step.x
        hits += act.hit is not None
    assert hits == 1
