from itertools import pairwise

import pytest
from sideways import CLASSIC, DT, LEGS, drawn, jumps, run, turns, walker

import aggro
from aggro import Level, Pace, Roam, Walker

ALWAYS = Roam(walk=1000)


def classic(rects, at=0, seed=0, item=(), **settings):
    """The traditional enemy, on ground whose top is at 0, with y up."""
    level = Level.from_rects(rects, tile=1, y="up", item=item)
    kind = Walker(CLASSIC, **{"size": (0.8, 1.2), "wander": ALWAYS, "speed": 4, **settings})
    return kind.spawn(level, (at, 0.6), seed=seed)


FLOOR = (-60, -1, 120, 1)


@pytest.mark.parametrize("dt", [1 / 20, 1 / 144])
def test_it_walks_for_three_seconds_and_stands_for_three(dt):
    enemy = classic([FLOOR], wander=True, speed=10)
    frames = run(enemy, 6, dt=dt)
    half = len(frames) // 2
    assert {act.pose for _, act in frames[:half]} == {"move"}
    assert {act.pose for _, act in frames[half:]} == {"idle"}
    assert enemy.position.x == pytest.approx(30)
    assert enemy.update(dt).pose == "move"


def test_it_then_turns_round_half_the_time():
    enemies = [classic([FLOOR], seed=seed, wander=True) for seed in range(200)]
    turned = sum(run(enemy, 6.25, dt=0.25)[-1][1].facing.x < 0 for enemy in enemies)
    assert 75 <= turned <= 125


@pytest.mark.parametrize("obstacle", [{"rects": [FLOOR, (5, 0, 1, 2)]}, {"item": [(5, 0, 1, 0.4)]}])
def test_it_jumps_terrain_and_crates_that_its_rays_meet(obstacle):
    frames = run(classic(**{"rects": [FLOOR], **obstacle}), 4)
    take_off = next(place.x for place, act in frames if act.jump)
    assert 2.9 <= take_off <= 4.55 and frames[-1][0].x > 10 and not turns(frames)


def test_it_turns_at_a_wall_that_it_cant_clear_without_hopping():
    frames = run(classic([FLOOR, (5, 0, 1, 3.5)]), 4)
    assert jumps(frames) == 0 and len(turns(frames)) == 1 and frames[-1][0].x < 0


def test_it_holds_its_jump_for_a_wall_that_needs_it():
    frames = run(classic([FLOOR, (5, 0, 3, 3.1)]), 4)
    assert any(act.hold for _, act in frames) and frames[-1][0].x > 8


def test_it_doesnt_jump_an_obstacle_into_a_pit():
    frames = run(classic([(-60, -1, 66, 1), (5, 0, 1, 1)]), 8)
    assert min(place.y for place, _ in frames) == pytest.approx(0.6) and frames[-1][0].x < 0


def test_it_walks_over_slopes_without_jumping_or_turning():
    level, at = drawn(["............", "..../#\\.....", "e../###\\....", "############"])
    frames = run(walker(wander=ALWAYS).spawn(level, at["e"]), 2.2)
    assert {act.pose for _, act in frames} == {"move"} and not turns(frames)
    assert min(place.y for place, _ in frames) == pytest.approx(16) and frames[-1][0].x > 320


def ledge_choice(seed, **settings):
    frames = run(classic([FLOOR, (4, 1.5, 8, 0.5)], seed=seed, **settings), 2, dt=1 / 30)
    assert frames[-1][0].x > 4
    return frames[-1][0].y > 2


def test_it_tosses_a_coin_for_a_ledge_and_stands_by_the_toss():
    # Tossing on each frame would make nearly all of them jump.
    assert 30 <= sum(ledge_choice(seed) for seed in range(100)) <= 70
    fickle = Roam(walk=1000, choice_holds=0)
    assert sum(ledge_choice(seed, wander=fickle) for seed in range(20)) >= 18


def test_having_chosen_to_jump_it_walks_on_until_the_jump_is_done():
    enemy = classic([FLOOR, (4, 1.5, 8, 0.5)], wander=Roam(walk=0.62, ledge_chance=1))
    frames = run(enemy, 2)
    assert enemy.position.y == pytest.approx(2.6) and frames[-1][1].pose == "idle"


def test_it_turns_at_a_cliff_before_any_of_it_is_over_the_edge():
    frames = run(classic([(-60, -1, 63, 1)]), 3)
    assert max(place.x for place, _ in frames) == pytest.approx(2.6, abs=0.07)
    assert frames[-1][0].x < 0


def test_it_stands_if_it_meets_another_edge_within_half_a_second():
    frames = run(classic([(-0.9, -1, 1.8, 1)]), 5)
    gaps = {later - earlier for earlier, later in pairwise(turns(frames))}
    assert gaps and gaps <= {30, 31}
    assert sum(act.pose == "idle" for _, act in frames) > 100


@pytest.mark.parametrize(("max_drop", "drops"), [(None, True), (6, True), (5.9, False)])
def test_it_drops_to_ground_below_up_to_max_drop(max_drop, drops):
    enemy = classic([(-60, -1, 63, 1), (-60, -7, 120, 1)], max_drop=max_drop)
    run(enemy, 3)
    assert enemy.position.y == pytest.approx(-5.4 if drops else 0.6)


@pytest.mark.parametrize("wander", [True, ALWAYS, Pace()])
def test_it_doesnt_spin_on_a_small_ledge(wander):
    level = Level.from_rects([(0, 0, 32, 32)], tile=32)
    enemy = walker(size=(30, 30), speed=60, wander=wander).spawn(level, (16, -15))
    frames = run(enemy, 10)
    assert all(abs(place.x - 16) <= 1.01 and place.y == -15 for place, _ in frames)
    assert len(turns(frames)) <= 6


@pytest.mark.parametrize(("gap", "crosses"), [(64, True), (160, False)])
def test_it_jumps_a_gap_only_if_it_can(gap, crosses):
    level = Level.from_rects([(-640, 0, 640, 32), (gap, 0, 640, 32)], tile=32)
    frames = run(walker(wander=ALWAYS).spawn(level, (-100, -16)), 3)
    assert (frames[-1][0].x > gap, jumps(frames)) == (crosses, crosses)
    assert max(place.y for place, _ in frames) == -16


@pytest.mark.parametrize(("spikes", "crosses"), [("^.....", True), ("^^^^^^", False)])
def test_it_keeps_out_of_hazards(spikes, crosses):
    level, at = drawn([f"........e..{spikes}........", "#" * 25])
    enemy = walker(wander=ALWAYS, health=5, hazard_damage=1).spawn(level, at["e"])
    run(enemy, 2)
    assert (enemy.position.x > 12 * 32, enemy.health) == (crosses, 5)


def test_it_gets_out_of_a_cramped_place_between_hazards():
    level, at = drawn(["........", "###.....", "........", "^^^e.^^^", "########"])
    frames = run(walker(size=(26, 32), wander=ALWAYS).spawn(level, at["e"]), 5)
    assert any(place.y == 16 and act.pose == "move" for place, act in frames)


def test_pace_stays_on_one_platform_and_waits_at_each_end():
    level, at = drawn(["..e..#..", ".#######", "........", "########"])
    frames = run(walker(speed=100, wander=Pace(wait=1)).spawn(level, at["e"]), 12)
    places = [place.x for place, _ in frames]
    assert (min(places), max(places), jumps(frames)) == (pytest.approx(44), pytest.approx(148), 0)
    assert turns(frames)[2] - turns(frames)[1] == pytest.approx((1.04 + 1) / DT, abs=1)


@pytest.mark.parametrize("separation", [False, True])
def test_none_pushes_another_off_a_ledge(separation):
    level, at = drawn(["..e..", ".###."])
    world = aggro.World(level)
    kind = walker(wander=False, separation=separation)
    enemies = [world.spawn(kind, at["e"]) for _ in range(6)]
    for _ in range(120):
        world.step(DT)
    places = [enemy.position for enemy in enemies]
    assert all(32 <= place.x <= 128 and place.y == 16 for place in places)
    assert (max(places).x - min(places).x > 60) if separation else set(places) == {at["e"]}


def test_the_rays_are_data():
    enemy = classic([(-60, -1, 62, 1), (1.5, 0, 0.5, 1)], sight=aggro.Cone(9, 60), wander=False)
    enemy.update(DT)
    lower, level, upper, cliff, sight = Walker.inspect(enemy).rays
    assert [ray.kind for ray in (lower, level, upper)] == ["jump"] * 3
    assert (lower.found, level.found, upper.found) == (False, True, False)
    assert level.end == pytest.approx((1.5, 0.6))
    assert upper.end == pytest.approx((1.714, 1.630), abs=0.001)
    assert (cliff.kind, cliff.found, cliff.end.y) == ("cliff", True, pytest.approx(0))
    assert (sight.kind, sight.found) == ("sight", False)
    enemy.update(DT, (1, 0.6))
    assert Walker.inspect(enemy).rays[-1].found


def test_roam_is_refused_from_above():
    with pytest.raises(aggro.BrainError, match="use Wander"):
        aggro.EnemyType(brain=Roam(speed=LEGS.run)).spawn(Level.empty(), (0, 0))
