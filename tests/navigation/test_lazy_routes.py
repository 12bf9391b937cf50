"""Walkers' routes are found a step at a time. The answers must be those of doing it all at once."""

import math
import os
import random

import pytest
from sideways import DT, walker

import aggro
from aggro import Legs, Level, Walker, World
from aggro.bodies.side.constants import DROP, FALL, JUMP, LONGEST_FLIGHT
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link
from aggro.brain.agent import agent_of
from aggro.level.level import navigation_of

# isort: split
from platformers_levels import BODIES, TILE, random_level

SEEDS = int(os.environ.get("AGGRO_SEEDS", "1"))  # More make a longer search for faults.
ALL_SEEING = aggro.Circle(1e6, blocked_by="none")
LEGS, SIZE = BODIES["plain"]
CHASER = Walker(Legs(220, 720, 1800), size=SIZE, sight=ALL_SEEING, wander=False)
EVERY_BODY = [
    *BODIES.values(),
    (Legs(150, 500, 1800, jumps=2), (20, 28)),
    (Legs(200, 600, 1800, stopping_distance=20), (24, 30)),
]


def follower_on(level, legs=LEGS, size=SIZE, **more):
    graphs = navigation_of(level).jump_graphs()
    return graphs.follower(Walker(legs, **more), size[0] / 2, size[1] / 2)


def clutter(rng, levels, left, right):
    """Make the same edit, of any kind and off the grid, to each level."""
    x, y = rng.uniform(left, right) * TILE, rng.uniform(2, 10) * TILE
    w, h = rng.uniform(8, 100), rng.uniform(8, 90)
    if rng.random() < 0.4:
        x, y, w, h = x // TILE * TILE, y // TILE * TILE, TILE, 2 * TILE
    kind = rng.choice(
        ["wall", "wall", "one_way", "hazard", "ladder", "slope", "spring", "gap", "gap"]
    )
    for level in levels:
        if kind == "slope":
            level.add_polygon([(x, y), (x + w, y + h), (x + 2 * w, y)])
        elif kind == "spring":
            level.add_spring((x, y, w, 8), 900)
        elif kind == "gap":
            level.remove((x, y, w, h))
        else:
            level.add((x, y, w, h), layer=kind)


def cluttered(seed, width=24):
    level, rng = random_level(seed, width, 14), random.Random(seed)
    for _ in range(width // 3):
        clutter(rng, [level], 1, width - 8)
    return level, rng


@pytest.mark.parametrize("seed", range(len(EVERY_BODY) * SEEDS))
def test_a_trial_flight_ends_where_the_full_physics_does(seed):
    level, rng = cluttered(seed)
    graph = follower_on(level, *EVERY_BODY[seed % len(EVERY_BODY)]).graph
    ground, flights, full = graph.ground, graph.planner.flights, Mover(graph.ground)
    full.caution, full.rides, landings = flights.mover.caution, False, 0
    surfaces = [each for each in ground.surfaces if each.safe]
    for _ in range(150):
        source = rng.choice(surfaces)
        link = Link(source, source)
        link.kind = rng.choice([JUMP, JUMP, FALL, DROP])
        link.start = rng.choice([source.low, source.high, rng.uniform(source.low, source.high)])
        link.aim = source.x_at(link.start) + rng.choice([0, rng.uniform(-200, 200)])
        link.then, link.switch = rng.choice(surfaces).left, rng.choice([0, 10, 1000])
        link.pace, link.extra = ground.stride.air * rng.choice([1, 0.6]), ground.stride.jumps - 1
        link.held, link.grab = rng.random() < 0.5, rng.random() < 0.5
        ends = []
        for flier, mover in ((flights, flights.mover), (full, full)):
            mover.stand(source, link.start)
            mover.take(link)
            landed = flier.fly_out(ground.pit, LONGEST_FLIGHT)
            ends.append((landed, mover.harmed, mover.surface, mover.x, mover.h, mover.peak))
        assert ends[0][:3] == ends[1][:3] and ends[0][3:] == pytest.approx(ends[1][3:], abs=1e-4)
        landings += ends[0][0]
    assert landings > 30


@pytest.mark.parametrize("seed", range(3 * SEEDS))
def test_mended_ground_has_the_surfaces_and_links_of_new_ground(seed):
    rng, body = random.Random(seed), EVERY_BODY[seed % len(EVERY_BODY)]
    levels = used, fresh = random_level(seed, 136, 12), random_level(seed, 136, 12)
    for level in levels:
        level.add((0, 5 * TILE, 136 * TILE, 8), layer="one_way")  # This is cut between sections.
    area = (59 * TILE, -1e4, 69 * TILE, 1e4)

    def described(level):
        graph = follower_on(level, *body).graph
        graph.links_from(graph.ground.section(0)[0])
        return [
            (
                each.shape(),
                [(k.dest.shape(), k.start, k.end) for k in graph.survey.every_link_from(each)],
            )
            for each in graph.ground.index.within(*area)
            if each.safe
        ]

    for _ in range(2):
        described(used)
        for _ in range(3):
            clutter(rng, levels, 52, 74)
    assert described(used) == described(fresh)
    shapes = [
        [each.shape() for each in follower_on(it, *body).graph.ground.surfaces] for it in levels
    ]
    assert shapes[0] == shapes[1]


def reachable_from(follower, start, **rules):
    """By a plain search of every link."""
    found = [start]
    for surface in found:
        for link in follower.graph.survey.every_link_from(surface):
            if link.dest not in found and link.drop <= rules.get("max_drop", 1e9) + 0.1:
                found.append(link.dest)
    return found


@pytest.mark.parametrize("seed", range(4 * SEEDS))
def test_a_walker_goes_to_its_goal_or_else_the_nearest_floor_that_it_can_come_back_from(seed):
    level, rng = cluttered(seed)
    rules = [{}, {"max_drop": 70}, {"must_return": True}, {}][seed % 4]
    follower = follower_on(level, Legs(120, 480, 1800), **rules)
    ground = follower.graph.ground
    surfaces = [each for each in ground.surfaces if each.safe]
    reach = {each: reachable_from(follower, each, **rules) for each in surfaces}
    floors, answers = [each for each in surfaces if not (each.upright or each.bounce)], set()
    for _ in range(60):
        start, place = rng.choice(floors), rng.choice(floors)
        x = rng.uniform(place.low, place.high)
        h = place.height(x)
        follower.forget()
        follower.head_for(x, h + ground.half_h, 0.0)
        goal, link = (
            follower.graph.locate(x, h + ground.half_h),
            follower.link_from(start, start.low),
        )
        mutual = [each for each in reach[start] if start in reach[each]]
        has_way, end = goal in (mutual if "must_return" in rules else reach[start]), start
        assert follower.has_way == has_way
        for _ in surfaces:
            if link is not None:
                end, link = link.dest, follower.link_from(link.dest, link.end)
        middle = (
            (x // TILE + 0.5) * TILE,
            ((h + ground.half_h - ground.half_h) // TILE + 0.5) * TILE,
        )
        nearest = min(each.squared_distance(*middle) for each in mutual if each in floors)
        assert link is None and (
            end is goal if has_way else end.squared_distance(*middle) == nearest
        )
        answers.add(has_way)
    assert answers == {True, False}


def chase(level, places, goal):
    world = World(level)
    target = world.add_target(goal)
    return world, target, [world.spawn(CHASER, at) for at in places]


def floor_places(level, count, left, right):
    ground = follower_on(level).graph.ground
    near = ground.index.within(left * TILE, -1e5, right * TILE, 1e5)
    floors = random.Random(1).sample([s for s in near if s.safe and not s.upright], count)
    return [((s.low + s.high) / 2, ground.y_of(s.height((s.low + s.high) / 2))) for s in floors]


def test_searches_keep_to_the_budget_and_agree_with_find_path():
    level = random_level(0, 400, 20)
    goal, *places = floor_places(level, 16, 170, 230)
    world, _, enemies = chase(level, places, goal)
    navigators, spent = [agent_of(each).navigator for each in enemies], []
    while not spent or any(each.times_put_off() for each in navigators):
        world.step(DT)
        spent.append(navigators[0].follower.paths.budget.spent)
    assert 3 < len(spent) < 40 and max(spent) < 4000
    for enemy, navigator in zip(enemies, navigators, strict=True):
        if navigator.follower.wanted is None and navigator.is_on_safe_footing():
            has_way = CHASER.find_path(level, enemy.position, goal, exact=True) is not None
            assert has_way == (not navigator.hindrance()) == navigator.can_reach(*goal)


def test_a_search_that_is_under_way_is_saved_and_asking_changes_nothing(tmp_path):
    def game():
        level = random_level(2, 200, 24)
        goal, *places = floor_places(level, 6, 70, 130)
        return chase(level, places, goal)

    (world, _, enemies), (other, _, others) = game(), game()
    for step in range(25):
        if step in (1, 3):
            assert any(agent_of(each).navigator.times_put_off() for each in others)
            aggro.save_state(other, tmp_path / "save")
            other = aggro.load_state(tmp_path / "save")
            others = list(other.enemies)
        for each in others if step < 8 else ():
            Walker.inspect(each)
            agent_of(each).navigator.can_reach(*others[0].position)
        world.step(DT)
        other.step(DT)
        assert world.checksum() == other.checksum()
    assert [each.position for each in enemies] == [each.position for each in others]


def test_an_edit_far_from_a_search_costs_it_nothing():
    level = random_level(0, 600, 14)
    goal, *places = floor_places(level, 4, 40, 60)
    world, _, enemies = chase(level, places, goal)
    follower = agent_of(enemies[0]).navigator.follower
    for _ in range(20):
        world.step(DT)
    flown, ledger = follower.graph.survey.flown, follower.paths.budget.ledger
    searches = dict(ledger.account(follower.graph.name).searches)
    level.add((400 * TILE, 3 * TILE, TILE, TILE))
    world.step(DT)
    assert follower.graph.survey.flown == flown > 0
    assert searches == ledger.account(follower.graph.name).searches != {}


def test_a_walker_that_is_shut_in_finds_that_out_without_searching_the_level():
    rows = [["."] * 3000 for _ in range(8)]
    rows[7] = ["#"] * 3000
    for y in range(7):
        rows[y][1500] = rows[y][1504] = "#"
    level = Level.from_rows(rows, tile=TILE)
    world, _, (enemy,) = chase(level, [(1502 * TILE, 6.5 * TILE)], (1520 * TILE, 6.5 * TILE))
    for _ in range(30):
        world.step(DT)
    assert "no walk, jump" in Walker.inspect(enemy).hindrance
    assert enemy.position.x == pytest.approx(1504 * TILE - SIZE[0] / 2)
    assert agent_of(enemy).navigator.follower.graph.survey.flown < 60  # The level has 94 floors.


def test_a_walker_that_slides_far_aside_down_a_steep_slope_counts_on_that():
    level = Level.from_rects([(0, 0, 3, 1), (30, 45, 20, 1)], tile=1)
    level.add_polygon([(2, 1), (32, 43), (2, 43)])
    kind = Walker(Legs(run=2, jump=0, gravity=56), size=(0.7, 0.9))
    assert kind.find_path(level, (1, -0.5), (45, 44.5), exact=True) is not None


def terraces(width, tiers):
    """Ledges with gaps between them, in tiers over a floor."""
    rows = [["."] * width for _ in range(2 * tiers + 4)]
    rows[-1] = ["#"] * width
    for tier in range(tiers):
        for x in range(tier % 2 * 2, width - 2, 4):
            rows[-3 - 2 * tier][x : x + 2] = "=="
    return Level.from_rows(rows, tile=TILE)


@pytest.mark.parametrize("roams", [False, True])
def test_a_walker_gets_on_though_the_level_is_edited_in_every_frame(roams):
    def frames_to_leave(is_edited):
        level = terraces(16, 5)
        brain = aggro.Roam(walk=100) if roams else aggro.GoTo((13 * TILE, 2.5 * TILE))
        enemy = walker(brain=brain).spawn(level, (3 * TILE, 5.5 * TILE - TILE))
        door = level.add_door((8 * TILE, 4 * TILE, 2, 2))
        for frame in range(60):
            door.open ^= is_edited
            enemy.update(DT)
            if enemy.pose in ("jump", "fall"):
                return frame
        return math.inf

    assert frames_to_leave(True) < frames_to_leave(False) + 20 < 60


def test_a_far_walker_keeps_a_way_while_its_target_moves_from_floor_to_floor():
    level = terraces(300, 2)
    goals = [(x * TILE, 4.5 * TILE) for x in range(5, 40, 4)]
    world, target, (enemy,) = chase(level, [(290 * TILE, 6.5 * TILE)], goals[0])
    navigator, waits = agent_of(enemy).navigator, []
    for step in range(100):
        target.position = goals[max(step - 60, 0) // 8]
        world.step(DT)
        waits.append(navigator.times_put_off())
    assert max(waits[:60]) > 5 and not any(waits[60:]) and enemy.position.x < 288 * TILE
