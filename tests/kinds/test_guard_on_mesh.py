"""Enemies on a level of triangles: walking, seeing, fighting and being saved."""

import copy
import math
import random
import struct
from itertools import pairwise

import pytest
from meshes import HOUSE, YARD, box, first_hit, floor, height_over, hills, level_of, triangles_of
from support import DT, events, of_kind, run, states, step

import aggro

SIZE = {"radius": 0.4, "height": 1.8}
UP, DOWN = (13, 3, 9), (13, 0, 9)


def guard(speed=4, **settings):
    return aggro.Guard(speed, **{**SIZE, "origin": "feet", **settings})


@pytest.fixture(scope="module")
def house():
    return level_of(HOUSE)


class Figure(tuple):
    """A game's own object, with a position and a height."""

    def __new__(cls, at, height):
        made = super().__new__(cls, at)
        made.height = height
        return made


def as_float32(at):
    return struct.unpack("3f", struct.pack("3f", *at))


def assert_walks_on(faces, places, lift=0.0):
    triangles = triangles_of(faces)
    for a, b in pairwise(places):
        assert height_over(triangles, b) == pytest.approx(lift, abs=0.06)
        waists = (aggro.Vec(*at) + aggro.Vec(0, 0.9 - lift, 0) for at in (a, b))
        assert first_hit(triangles, *waists) is None


@pytest.mark.parametrize(("origin", "lift"), [("feet", 0), ("center", 0.9)])
@pytest.mark.parametrize("dt", [1 / 60, 1 / 7])
def test_a_patrol_goes_up_the_ramp_and_back_down(house, origin, lift, dt):
    enemy = guard(origin=origin, sight=None).spawn(house, DOWN, route=[UP, DOWN])
    places = [at for _, at in run(enemy, 14, dt=dt)]
    top = next(n for n, at in enumerate(places) if at.distance_to((13, 3 + lift, 9)) < 0.6)
    assert any(at.distance_to((13, lift, 9)) < 0.6 for at in places[top:])
    assert_walks_on(HOUSE, places[::3], lift)


def test_a_game_that_only_thinks_follows_the_hills_by_points_with_no_height():
    faces = hills(12)
    level, at = level_of(faces), (1, 4, 1)
    enemy, places = guard(sight=None).spawn(level, at, route=[(11, 10), (1, 1)]), []
    for _ in range(400):
        at = as_float32(aggro.Vec(*at) + enemy.think(DT, at).step)
        places.append(at)
    assert min(math.dist(at[::2], (11, 10)) for at in places) < 0.1
    assert math.dist(places[-1][::2], (1, 1)) < 1
    assert_walks_on(faces, places[::20])


def test_a_game_that_keeps_its_own_height_is_not_taken_to_be_stuck(house):
    at = aggro.Vec(6, 0.3, 8)
    enemy = guard(sight=None).spawn(house, at, route=[(14, 0, 8), (6, 0, 8)])
    for _ in range(180):
        move = enemy.think(DT, at).step
        at += (move.x, 0, move.z)
        assert not enemy.blocked
    assert at.x == pytest.approx(10, abs=0.1)


def test_with_no_height_it_stays_as_high_as_it_was_put(house):
    for y, expected in [(0.5, 0.5), (1, 1), (0, 1)]:
        enemy = aggro.Guard(2, radius=0.5).spawn(house, (2, y, 6))
        assert enemy.position == pytest.approx((2, expected, 6))


def test_it_chases_to_another_floor_and_strikes_only_once_it_is_there(house):
    enemy = guard(attack=aggro.Melee(0.5), give_up_after=20).spawn(house, (6, 0, 8))
    frames = run(enemy, 7, target=(10.6, 3, 8))
    hits = [at for act, at in frames if act.hit]
    assert hits and all(at.y == pytest.approx(3) for at in hits)


def test_no_blow_lands_through_a_floor():
    level = level_of(floor(0, 0, 6, 6), floor(0, 0, 6, 6, 2))
    kind = guard(
        attack=[aggro.Melee(1), aggro.Contact(1)], sight=aggro.Circle(9, blocked_by="none")
    )
    enemy = kind.spawn(level, (3, 0, 3))
    frames = run(enemy, 2, target=(3.2, 2, 3))
    assert enemy.sees_target and not events(frames, aggro.Hit)


def test_it_says_when_no_ground_leads_to_its_goal():
    level = level_of(YARD, box((10, 0, 4), (14, 3, 8)))
    enemy = guard(attack=aggro.Melee(0.3)).spawn(level, (2, 0, 6))
    run(enemy, 1.5, target=(10.5, 3, 6))
    assert enemy.position.x > 7 and enemy.position.y == 0
    assert "no ground leads there for a body that is 0.8 wide and 1.8 tall" in str(enemy.why())


@pytest.mark.parametrize(("height", "is_seen"), [(1.8, True), (0.9, False)])
@pytest.mark.parametrize("share", [0, 0.5], ids=["feet", "center"])
def test_a_low_wall_hides_only_a_short_target(house, height, is_seen, share):
    at, kind = (3.5, share * height, 8), guard(0, sight=aggro.Cone(12, degrees=90))
    enemy = kind.spawn(house, (9, 0, 8), facing=(-1, 0, 0))
    run(enemy, 0.1, target=Figure(at, height))
    assert enemy.sees_target == is_seen
    assert ("blocked by a wall" in str(enemy.why())) != is_seen
    world = aggro.World(house)
    enemy = world.spawn(kind, (9, 0, 8), facing=(-1, 0, 0))
    world.add_target((3.5, share * 1.8, 8), radius=0.3, height=1.8).height = height
    step(world, 0.1)
    assert enemy.sees_target == is_seen


def test_a_hill_hides_what_is_behind_it():
    level = level_of(floor(0, 0, 5, 4, 0, 3), floor(5, 0, 10, 4, 3, 0))
    enemy = guard(0).spawn(level, (1, 1, 2))
    run(enemy, 0.1, target=(9, 0.6, 2))
    assert not enemy.sees_target and "blocked by the ground" in str(enemy.why())
    run(enemy, 0.1, target=(5, 3, 2))
    assert enemy.sees_target


def test_bullets_stop_at_floors_and_hit_only_bodies_on_their_way(house):
    world = aggro.World(house)
    above, below = (world.add_target(at, radius=0.4, height=1.8) for at in (UP, DOWN))
    for start, velocity, victims in [
        ((11, 1, 9), (9, 0, 0), [below]),
        ((11, 4, 9), (9, 0, 0), [above]),
        ((11, 2.4, 9), (9, 0, 0), []),
        ((11, 2, 9), (9, 9, 0), []),
        ((13, 9, 9), (0, -30, 0), [above]),
    ]:
        world.bullets.add(aggro.Shot(start, velocity, team="enemy"))
        assert [hit.victim for hit in of_kind(step(world, 0.5), aggro.Hit)] == victims


@pytest.mark.parametrize("at", [(3.5, 0, 8), (10.6, 3, 8)], ids=["over cover", "on a balcony"])
def test_a_shooter_hits_whatever_part_it_can_see(house, at):
    world = aggro.World(house)
    world.spawn(guard(0, attack=aggro.Ranged(12, bullet_speed=20)), (7, 0, 8))
    world.add_target(at, radius=0.3, height=1.8)
    assert of_kind(step(world, 1.5), aggro.Hit)


def test_bodies_keep_apart_only_on_their_own_floor(house):
    world = aggro.World(house)
    places = (13, 3, 6), (13, 0, 6), (13.2, 0, 6)
    above, below, beside = (world.spawn(guard(radius=1.6), at) for at in places)
    step(world, 1)
    assert above.position == pytest.approx(places[0])
    assert below.position.distance_to(beside.position) > 3


def test_a_noise_overhead_comes_round_by_the_ramp_or_over_the_edge(house):
    for loudness, is_heard in [(6, False), (25, True)]:
        world = aggro.World(house)
        enemy = world.spawn(guard(hearing=True), (15, 0, 9))
        aggro.make_noise(world, (15, 3, 9), loudness)
        assert bool(of_kind(step(world, 0.5), aggro.Heard)) == is_heard
    step(world, 8)
    assert enemy.position.y == pytest.approx(3)


def test_cover_from_one_on_the_balcony_is_under_it():
    level = level_of(YARD, box((10, 2.8, 0), (16, 3, 12)))
    brain = aggro.Brain(
        aggro.State("wait", aggro.Idle(), to={"hide": "sees_target"}),
        aggro.State("hide", aggro.TakeCover(seconds=9)),
    )
    enemy = guard(brain=brain).spawn(level, (7, 0, 6))
    frames = run(enemy, 2, target=(10.5, 3, 6))
    assert states(frames)[-1] == "hide" and not enemy.sees_target
    assert not level.line_of_sight((10.5, 4.6, 6), enemy.position + aggro.Vec(0, 1.6, 0))


def test_a_squad_is_called_upstairs_and_searches_there(house):
    world, kind = aggro.World(house), guard(search=aggro.Search(places=2), give_up_after=9)
    scout, other = world.spawn(kind, (15, 3, 2)), world.spawn(kind, (15, 0, 11))
    aggro.Squad().add(scout, other)
    player = world.add_target(UP, radius=0.3)
    step(world, 0.6)
    player.remove()
    heights = [other.position.y for _ in range(80) if step(world, 0.1) is not None]
    assert max(heights) == pytest.approx(3) and "search" in (scout.state, other.state)


def test_it_drops_off_a_ledge_only_if_it_may(house):
    for max_drop, poses in [(None, {"move"}), (3, {"move", "fall"})]:
        enemy = guard(max_drop=max_drop, sight=None).spawn(house, (12, 3, 8), route=[(7, 0, 8)])
        frames = run(enemy, 6)
        assert {act.pose for act, _ in frames} - {"idle"} == poses
        assert enemy.position == pytest.approx((7, 0, 8), abs=1e-6)
        triangles = triangles_of(HOUSE)
        for (_, a), (_, b) in pairwise(frames[:120]):
            assert first_hit(triangles, a + aggro.Vec(0, 0.6, 0), b + aggro.Vec(0, 0.6, 0)) is None


@pytest.mark.parametrize(("teleport", "seconds"), [(False, 2.25), (True, 1)])
def test_it_takes_a_link_and_says_so(teleport, seconds):
    level = level_of(floor(0, 0, 5, 4), floor(5, 0, 10, 4, 3))
    level.add_link((4, 0, 2), (6, 3, 2), teleport=teleport, name="ladder")
    enemy = guard(sight=None).spawn(level, (2, 0, 2), route=aggro.Route([(8, 3, 2)], order="once"))
    frames = run(enemy, 3)
    (crossed,) = events(frames, aggro.LinkCrossed)
    assert crossed.who is enemy and crossed.name == "ladder"
    assert [*crossed.start, *crossed.end] == pytest.approx([4, 0, 2, 6, 3, 2])
    arrival = next(n for n, (act, _) in enumerate(frames) if of_kind(act.events, aggro.Arrived))
    assert arrival * DT == pytest.approx(seconds, abs=0.06)


def test_it_opens_the_door_of_its_own_floor_or_else_is_shut_out():
    for opens_doors in (True, False):
        level = level_of(floor(0, 0, 10, 4), floor(0, 0, 10, 4, 3))
        lower, upper = (level.add_door([(5, y, 0), (5.2, y + 3, 4)]) for y in (0, 3))
        enemy = guard(opens_doors=opens_doors).spawn(level, (1, 3, 2), route=[(9, 3, 2)])
        run(enemy, 3)
        assert (lower.open, upper.open, enemy.position.x > 8.9) == (False, opens_doors, opens_doors)


def test_it_goes_round_a_crate_that_lands_in_its_way_and_keeps_off_lava():
    for layer in ("item", "hazard"):
        level = level_of(YARD)
        enemy = guard().spawn(level, (1, 0, 6), route=[(15, 0, 6)])
        run(enemy, 0.5)
        level.add([(7, 0, 4), (9, 1 if layer == "item" else 0, 8)], layer=layer)
        assert not any(6.8 < at.x < 9.2 and 3.8 < at.z < 8.2 for _, at in run(enemy, 4))
        assert enemy.position.x == pytest.approx(15)


def test_it_slides_along_a_slanting_wall_and_is_never_thrown_through_it():
    wall = [[(0, 0, 2), (16, 0, 11), (16, 3, 11), (0, 3, 2)]]

    def march(me):
        while True:
            me.move((1, 0, 0))
            yield

    enemy = guard(brain=march).spawn(level_of(YARD, wall), (1, 0, 5))
    run(enemy, 3)
    assert enemy.position.x > 9
    enemy.hurt(0, enemy.position + aggro.Vec(0, 0, 1), knockback=9)
    assert all(at.z > 2 + at.x * 9 / 16 for _, at in run(enemy, 0.5))


def test_one_that_flees_finds_the_way_out_of_a_corner(house):
    brain = aggro.Brain(aggro.State("run", aggro.Flee()))
    enemy = guard(brain=brain).spawn(house, (15, 3, 11))
    frames = run(enemy, 2, target=(13, 3, 11))
    assert enemy.position.distance_to((13, 3, 11)) > 5
    assert_walks_on(HOUSE, [at for _, at in frames[::5]])


def busy_world():
    level, rng = level_of(HOUSE), random.Random(1)
    level.add_link((9.3, 0, 11), (10.7, 3, 11))
    level.add_door([(12, 0, 0), (12.2, 2.8, 6)])
    world = aggro.World(level, seed=4)
    kind = guard(attack=aggro.Ranged(4), max_drop=3, hearing=True, opens_doors=True, search=2)
    for _ in range(12):
        world.spawn(
            kind,
            (rng.uniform(1, 15), rng.choice([0, 3]), rng.uniform(4, 11)),
            route=[UP, (14, 0, 2), (1, 0, 11)],
        )
    world.add_target((1, 0, 1), radius=0.3)
    return world


def play(world, frames):
    sums = []
    for frame in frames:
        world.targets[0].position = (8 + 7 * math.sin(frame / 40), 0, 11.5)
        if frame % 25 == 0:
            world.level.doors[0].open = not world.level.doors[0].open
            aggro.make_noise(world, UP, 15)
        world.step(DT)
        if frame % 10 == 0:
            sums.append(world.checksum())
    return sums


@pytest.mark.parametrize("moment", [2, 51])
def test_a_snapshot_a_copy_and_a_save_all_have_the_same_future(tmp_path, moment):
    world = busy_world()
    play(world, range(moment))
    taken, twin = world.snapshot(), copy.deepcopy(world)
    aggro.save_state(world, tmp_path / "save")
    expected = play(world, range(moment, moment + 70))
    world.restore(taken)
    for each in world, twin, aggro.load_state(tmp_path / "save"):
        assert play(each, range(moment, moment + 70)) == expected


@pytest.mark.parametrize("x", [4.5, 7, 12, 15])
def test_one_that_steers_is_not_caught_by_the_corners_that_it_clips(house, x):
    route = aggro.Route([(2, 0, 8), DOWN], order="once")
    enemy = guard(moving="steer", turn_rate=200).spawn(house, (x, 3, 2), route=route)
    assert events(run(enemy, 11, dt=1 / 30), aggro.Arrived)


def flipped(faces):
    return [face[::-1] for face in faces]


@pytest.mark.parametrize("hand", [list, flipped])
@pytest.mark.parametrize("roof", [[], box((0, 3, 0), (16, 3.2, 12))], ids=["outdoors", "in a hall"])
def test_one_that_is_spawned_inside_a_solid_steps_out_by_the_nearest_side(hand, roof):
    level = level_of(hand([*YARD, *roof, *box((4, 0, 4), (8, 4, 8))]))
    x, y, z = guard().spawn(level, (7, 0, 6)).position
    assert 8 < x < 9.2 and (y, z) == pytest.approx((0, 6))


@pytest.mark.parametrize("hand", [list, flipped])
def test_one_that_is_spawned_in_a_sealed_room_stays_there(hand):
    sides = [((4, 4), (8, 4.2)), ((4, 7.8), (8, 8)), ((4, 4), (4.2, 8)), ((7.8, 4), (8, 8))]
    built = [face for (a, b), (c, d) in sides for face in box((a, 0, b), (c, 3, d))]
    for room in ([*built, *box((4, 3, 4), (8, 3.2, 8))], flipped(box((4, 0, 4), (8, 3, 8)))):
        level = level_of(hand([*YARD, *room]))
        assert tuple(guard().spawn(level, (7, 0, 6)).position) == pytest.approx((7, 0, 6))
