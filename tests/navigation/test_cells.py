"""Enemies that go from cell to cell, in real time and by turns."""

import copy
import random
from collections import deque
from dataclasses import replace
from itertools import combinations, pairwise

import pygame
import pytest

import aggro
from aggro import Guard, Melee
from aggro.tools.checker import check

XRAY = aggro.Circle(1e4, blocked_by="none")
ORC = Guard(1, moving="grid", attack=Melee(1), sight=XRAY)
FOUR = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def drawn(text, tile=1):
    """A level, and the cells of each of its letters."""
    level, cells = aggro.Level.from_rows(text, tile=tile), {}
    for marker in level.markers:
        cells.setdefault(marker.name, []).append(cell_of(marker.position, tile))
    return level, cells


def cell_of(point, tile=1):
    return int(point[0] // tile), int(point[1] // tile)


def cave(seed, size=16, tile=1):
    rng = random.Random(seed)
    rows = ["".join(rng.choice("#...") for _ in range(size)) for _ in range(size)]
    floor = [(x, y) for y in range(size) for x in range(size) if rows[y][x] == "."]
    return aggro.Level.from_rows(rows, tile=tile), floor, rng


def moves_to(goal, floor, diagonal=False):
    floor, counts, queue = set(floor), {goal: 0}, deque([goal])
    ways = FOUR + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * diagonal
    while queue:
        x, y = queue.popleft()
        for a, b in ways:
            if {(x + a, y + b), (x + a, y), (x, y + b)} <= floor and (x + a, y + b) not in counts:
                counts[x + a, y + b] = counts[x, y] + 1
                queue.append((x + a, y + b))
    return counts


class Game:
    """A roguelike, which keeps its monsters' cells as whole numbers."""

    def __init__(self, level, kind, cells, **spawning):
        self.at = {kind.spawn(level, cell, **spawning): cell for cell in cells}

    def turn(self, player=None):
        acts = []
        for enemy, (x, y) in self.at.items():
            acts.append(act := enemy.take_turn((x, y), target=player))
            self.at[enemy] = (x + act.step_px.x, y + act.step_px.y)
            assert len({*self.at.values(), player}) == len(self.at) + 1
            assert not (act.step and (act.hit or act.shots))
        return acts


@pytest.mark.parametrize("diagonal", [False, True])
def test_it_takes_a_shortest_way_in_legal_moves(diagonal):
    for seed in range(25):
        level, floor, rng = cave(seed)
        start, goal = rng.sample(floor, 2)
        counts = moves_to(goal, floor, diagonal)
        brain = aggro.GoTo((goal[0] + 0.5, goal[1] + 0.5))
        game = Game(level, Guard(1, moving="grid", diagonal=diagonal, brain=brain), [start])
        for left in reversed(range(counts.get(start, 0))):
            game.turn()
            assert [counts[cell] for cell in game.at.values()] == [left]
        if start not in counts:
            for _ in range(60):
                game.turn()
            nearest = min(aggro.Vec(*cell).distance_to(goal) for cell in moves_to(start, floor))
            assert [aggro.Vec(*cell).distance_to(goal) for cell in game.at.values()] == [nearest]


@pytest.mark.parametrize(
    ("attack", "turns"),
    [
        (Melee(1), [0, 1, 2, 3, 4, 5]),
        (Melee(0, cooldown=0), [0, 1, 2, 3, 4, 5]),
        (Melee(1, combo=3), [0, 1, 2, 3, 4, 5]),
        ([Melee(1, name="claw"), Melee(1, name="bite")], [0, 1, 2, 3, 4, 5]),
        (Melee(1, cooldown=3), [0, 3]),
        (Melee(1, cooldown=2, windup=1), [1, 3, 5]),
        (aggro.Contact(every=2), [0, 2, 4]),
    ],
)
def test_a_turn_has_one_blow_at_most_and_timers_count_turns(attack, turns):
    level, at = drawn(["op"])
    game = Game(level, Guard(1, moving="grid", attack=attack), at["o"])
    hits = [sum(type(e) is aggro.Hit for e in game.turn(at["p"][0])[0].events) for _ in range(6)]
    assert hits == [int(turn in turns) for turn in range(6)]


def test_a_turn_is_a_move_or_a_blow():
    level, at = drawn(["o..p"])
    game = Game(level, ORC, at["o"])
    acts = [game.turn(at["p"][0])[0] for _ in range(4)]
    assert [(act.step.x, bool(act.hit)) for act in acts] == [(1, False)] * 2 + [(0, True)] * 2


@pytest.mark.parametrize("diagonal", [False, True])
def test_it_strikes_only_the_way_that_it_can_move(diagonal):
    level, at = drawn(["o.", ".p"])
    game = Game(level, Guard(1, moving="grid", diagonal=diagonal, attack=Melee(1)), at["o"])
    assert bool(game.turn(at["p"][0])[0].hit) == diagonal


def test_an_archer_stops_at_its_reach_in_cells():
    level, at = drawn(["o.......p"])
    game = Game(level, Guard(1, moving="grid", attack=aggro.Ranged(4)), at["o"])
    shots = [len(game.turn(at["p"][0])[0].shots) for _ in range(6)]
    assert (shots, [*game.at.values()]) == ([0, 0, 0, 0, 1, 1], [(4, 0)])


def test_stuns_slowness_and_pushes_go_by_turns():
    level, at = drawn([".o........p"])
    game = Game(level, ORC, at["o"])
    (orc,) = game.at

    def steps(count):
        return [game.turn(at["p"][0])[0].step.x for _ in range(count)]

    orc.stun(2)
    assert steps(3) == [0, 0, 1]
    orc.speed_scale = 0.5
    assert steps(4) == [0, 1, 0, 1]
    orc.push((-5, 0))
    assert steps(1) == [-1]


@pytest.mark.parametrize(("diagonal", "sides"), [(False, 4), (True, 8)])
def test_monsters_surround(diagonal, sides):
    level, at = drawn(["ooo........", "ooo........", "ooo....p...", "ooo........", "..........."])
    kind = Guard(1, moving="grid", diagonal=diagonal, attack=Melee(1))
    game = Game(level, kind, at["o"])
    for _ in range(25):
        acts = game.turn(at["p"][0])
    assert sum(bool(act.hit) for act in acts) == sides
    assert not any(act.step for act in acts)


def test_monsters_queue_in_a_corridor_and_step_up():
    level, at = drawn(["o.o.o...p"])
    game = Game(level, ORC, at["o"])
    for _ in range(12):
        game.turn(at["p"][0])
    assert sorted(game.at.values()) == [(5, 0), (6, 0), (7, 0)]
    last, second, first = game.at
    assert f"enemy {second.id} is in" in str(last.why())
    first.remove()
    del game.at[first]
    assert [bool(game.turn(at["p"][0])[1].hit) for _ in range(2)] == [False, True]


def test_one_goes_round_when_the_queue_does_not_move():
    level, at = drawn(["..oop..", ".#####.", "......."])
    game = Game(level, ORC, at["o"])
    for _ in range(22):
        acts = game.turn(at["p"][0])
    assert all(act.hit for act in acts)


def test_two_that_meet_in_a_corridor_get_past():
    level, _ = drawn([".........", "######.##"])
    ends = [(0.5, 0.5), (8.5, 0.5)]
    for order in (ends, ends[::-1]):
        world = aggro.World(copy.deepcopy(level))
        pair = [
            world.spawn(Guard(4, moving="grid", brain=aggro.GoTo(goal)), start)
            for start, goal in (order, order[::-1])
        ]
        for _ in range(60):
            world.step(0.2)
        assert [tuple(each.position) for each in pair] == order[::-1]


def test_sight_between_cells_is_the_same_both_ways():
    level, floor, rng = cave(3, 12)
    watcher = Guard(0, moving="grid", sight=aggro.Circle(7)).spawn(level, floor[0])

    def sees(a, b):
        watcher.target = None
        watcher.take_turn(a, target=pygame.Rect(b, (1, 1)))
        return watcher.sees_target

    answers = [(sees(a, b), sees(b, a)) for a, b in combinations(rng.sample(floor, 60), 2)]
    assert set(answers) == {(True, True), (False, False)}


@pytest.mark.parametrize("diagonal", [False, True])
def test_ghosts_keep_to_the_lines_between_centers_and_never_share_a_cell(diagonal):
    level, floor, rng = cave(5, tile=16)
    world = aggro.World(level)
    kind = Guard(70, moving="grid", diagonal=diagonal, sight=XRAY, attack=aggro.Contact())
    ghosts = [world.spawn(kind, (128, 128)) for _ in range(10)]
    reached, hits = list(moves_to(cell_of(ghosts[0].position, 16), floor)), 0
    player = world.add_target((0, 0))
    for step in range(900):
        if step % 150 == 0:
            player.position = [16 * part + 8 for part in rng.choice(reached)]
            ghosts[0].push((rng.uniform(-300, 300), rng.uniform(-300, 300)))
        hits += sum(type(event) is aggro.Hit for event in world.step(1 / 60))
        cells = {cell_of(ghost.position, 16) for ghost in ghosts}
        assert len(cells) == 10 and cells <= set(floor)
        for x, y in (ghost.position for ghost in ghosts):
            off = sorted(abs(part % 16 - 8) for part in (x, y))
            assert off[0] < 1e-6 or (diagonal and off[1] - off[0] < 1e-6)
    assert hits >= 4


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_rect_of_whole_pixels_goes_at_its_speed_and_comes_to_rest(fps):
    level, _ = drawn(["....", "###.", "...."], tile=32)
    rect = pygame.Rect(1, 1, 29, 29)
    enemy = Guard(128, moving="grid", brain=aggro.GoTo((16, 80))).spawn(level, rect)
    assert enemy.size == (32, 32)
    places = []
    for _ in range(3 * fps):
        rect.move_ip(enemy.think(1 / fps, rect).step_px)
        places.append(rect.topleft)
    assert places[fps][0] == 97 and set(places[2 * fps :]) == {(1, 65)}
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 128 / fps + 2 for a, b in pairwise(places))


def test_doors_hazards_costs_and_edits():
    rows = ["o....p", ".####.", "......"]

    def turns(change, **settings):
        level, at = drawn(rows)
        kind = Guard(1, moving="grid", attack=Melee(1), sight=XRAY, **settings)
        game = Game(level, kind, at["o"])
        game.turn(at["p"][0])
        change(level)
        return next(turn for turn in range(1, 30) if game.turn(at["p"][0])[0].hit)

    def mud(cost):
        return lambda level: (level.add((3, 0, 1, 1), layer="smoke"), level.set_cost("smoke", cost))

    direct, round_about = 4, 10
    assert turns(lambda level: None) == turns(mud(2)) == direct
    assert turns(lambda level: level.add((3, 0, 1, 1), layer="hazard")) == round_about
    assert turns(lambda level: level.add_polygon([(3, 0), (3, 1)], closed=False)) == round_about
    assert turns(lambda level: level.add_door((3, 0, 1, 1))) == turns(mud(20)) == round_about
    assert direct < turns(lambda level: level.add_door((3, 0, 1, 1)), opens_doors=True) <= 6


def test_it_crosses_the_open_ground_around_a_level_with_no_edges():
    level = aggro.Level.from_cells([(0, y) for y in range(-2, 3)], tile=1)
    game = Game(level, ORC, [(-6, 0)])
    assert next(turn for turn in range(30) if game.turn((7, 0))[0].hit) == 13 + 6 - 1


def test_it_flees_wanders_and_searches_by_cells():
    level, floor, _ = cave(1)
    counts = moves_to(floor[100], floor)
    start = next(cell for cell, count in counts.items() if count == 2)
    coward = Game(level, Guard(1, moving="grid", sight=XRAY, brain=aggro.Flee(8)), [start])
    stroller = Game(copy.deepcopy(level), Guard(1, moving="grid", wander=True), [start])
    visited = set()
    for _ in range(40):
        coward.turn(floor[100])
        stroller.turn()
        visited |= {*stroller.at.values()}
    assert min(counts[cell] for cell in coward.at.values()) >= 7
    assert len(visited) >= 5 and visited <= set(floor)


def test_snapshots_and_saves_have_the_same_future(tmp_path):
    level, floor, rng = cave(5)
    world = aggro.World(level)
    for cell in rng.sample(floor, 12):
        world.spawn(Guard(5, moving="grid", sight=XRAY, attack=Melee(0.5)), cell)
    world.add_target(floor[90])

    def future(world):
        return [(world.step(0.11), world.checksum())[1] for _ in range(15)]

    future(world)
    taken = world.snapshot()
    aggro.save_state(world, tmp_path / "save")
    expected = future(world)
    world.restore(taken)
    assert future(world) == future(aggro.load_state(tmp_path / "save")) == expected


def corridor_with_one_dropped():
    """The game has stopped calling the monster at (2, 0), which had been taking its turns."""
    game = Game(drawn(["........"])[0], ORC, [(0, 0), (2, 0)])
    game.turn(), game.turn()
    walker, dropped = game.at
    del game.at[dropped]
    return game, walker, dropped


def test_a_monster_that_the_game_drops_stops_blocking_a_corridor():
    game, walker, _ = corridor_with_one_dropped()
    for _ in range(12):
        game.turn((7, 0))
    assert game.at[walker] == (6, 0)


def test_a_spawn_takes_the_cell_of_a_monster_that_was_dropped():
    game, walker, _ = corridor_with_one_dropped()
    for _ in range(5):
        game.turn()
    assert cell_of(ORC.spawn(walker.level, (2, 0)).position) == (2, 0)


def test_a_ghost_that_the_game_drops_stops_blocking_a_corridor():
    level, _ = drawn(["........"])
    ghost, dropped = (replace(ORC, speed=4).spawn(level, (x, 0)) for x in (0, 2))
    for frame in range(60):
        ghost.update(0.05, (7.5, 0.5))
        if frame < 2:
            dropped.update(0.05)
    assert ghost.position.x > 6


@pytest.mark.parametrize("every", [3, 8, None], ids=["slow", "very slow", "asleep"])
def test_a_monster_that_seldom_or_never_acts_keeps_its_cell(every):
    level, _ = drawn(["........"])
    fast, slow = ORC.spawn(level, (0, 0)), ORC.spawn(level, (6, 0))
    x = 0
    for turn in range(40):
        x += fast.take_turn((x, 0), target=(7, 0)).step_px.x
        if every and turn % every == 0:
            slow.take_turn((6, 0), target=(7, 0))
    assert x == 5


def test_one_that_was_passed_holds_its_cell_again_once_it_is_back():
    game, walker, sleeper = corridor_with_one_dropped()
    for _ in range(12):
        game.turn((7, 0))
    for _ in range(12):
        sleeper.take_turn((2, 0))
        game.turn((0, 0))
    assert game.at[walker] == (3, 0)


@pytest.mark.parametrize("by_turns", [False, True])
def test_those_that_the_game_puts_in_one_cell_step_apart(by_turns):
    level, _ = drawn(["....."], tile=32)
    rects = [pygame.Rect(0, 0, 32, 32) for _ in range(3)]
    enemies = [replace(ORC, speed=64).spawn(level, rect) for rect in rects]
    for _ in range(30):
        for enemy, rect in zip(enemies, rects, strict=True):
            rect.move_ip((enemy.take_turn(rect) if by_turns else enemy.think(0.1, rect)).step_px)
    assert sorted(round(rect.x / 32) for rect in rects) == [0, 1, 2]


@pytest.mark.parametrize("pairs", [2, 3])
def test_queues_that_meet_in_a_corridor_get_past(pairs):
    level, _ = drawn(["...#########...", "...............", "...#########..."])
    starts = [(x, 1) for n in range(pairs) for x in (5 - n, 9 + n)]
    goals = [(x, n) for n in range(pairs) for x in (14, 0)]
    game = Game(level, ORC, [])
    for start, (x, y) in zip(starts, goals, strict=True):
        game.at[replace(ORC, brain=aggro.GoTo((x + 0.5, y + 0.5))).spawn(level, start)] = start
    for _ in range(90):
        game.turn()
    assert list(game.at.values()) == goals


@pytest.mark.parametrize("speed", [80, 100, 130, 170])
def test_a_rect_that_fills_the_corridor_gets_round_corners(speed):
    rows = ["#######", "#...#.#", "###.#.#", "#...#.#", "#.###.#", "#.....#", "#######"]
    cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    walls = [pygame.Rect(32 * x, 32 * y, 32, 32) for x, y in cells]
    rect, player = pygame.Rect(32, 32, 32, 32), pygame.Rect(160, 32, 32, 32)
    ghost = Guard(speed, moving="grid", sight=XRAY).spawn(drawn(rows, tile=32)[0], rect)
    for _ in range(600):
        dx, dy = ghost.think(1 / 60, rect, target=player).step_px
        for step in (dx, 0), (0, dy):
            if rect.move(step).collidelist(walls) < 0:
                rect.move_ip(step)
    assert rect.colliderect(player)


def test_a_maze_that_is_off_the_cells_is_pointed_out():
    level = aggro.Level.from_rects([(0, 8, 320, 32), (0, 72, 320, 32)], tile=32)
    with pytest.warns(aggro.AggroWarning, match="counted from"):
        replace(ORC, speed=64).spawn(level, pygame.Rect(64, 40, 32, 32))


@pytest.mark.parametrize("attack", [Melee(1), aggro.Contact()], ids=["melee", "contact"])
def test_by_turns_a_neighbor_is_hit_in_each_turn_and_the_pose_shows_it(attack):
    game = Game(drawn(["...."])[0], replace(ORC, attack=attack), [(1, 0)])
    acts = [game.turn((2, 0))[0] for _ in range(5)]
    assert [(bool(act.hit), act.pose) for act in acts[1:]] == [(True, "attack")] * 4


RUNNER = Guard(20, moving="grid", sight=XRAY, attack=Melee(0.5))


def long_hunt(level=None):
    """A hunter and a target, with more ground between them than one step's budget covers."""
    world = aggro.World(level or aggro.Level.from_rows(["." * 110] * 110, tile=1))
    return world, world.spawn(RUNNER, (2, 2)), world.add_target((100.5, 100.5))


def trail_of(world, enemy, steps):
    return [(world.step(1 / 60), tuple(enemy.position))[1] for _ in range(steps)]


def test_a_long_search_is_spread_over_steps_whatever_is_cached():
    world, hunter, _ = long_hunt()
    world.step(1 / 60)
    assert hunter.why().movement.code == "planning"
    trail = trail_of(world, hunter, 60)
    assert trail[2] == (2.5, 2.5) != trail[20]
    again, hunter, _ = long_hunt(world.level)
    assert trail_of(again, hunter, 61)[1:] == trail


def test_a_save_in_the_middle_of_a_search_has_the_same_future(tmp_path):
    world, hunter, _ = long_hunt()
    door = world.level.add_door((50, 50, 1, 1))
    for _ in range(2):
        trail_of(world, hunter, 2)
        taken = world.snapshot()
        aggro.save_state(world, tmp_path / "save")
        expected, loaded = trail_of(world, hunter, 20), aggro.load_state(tmp_path / "save")
        world.restore(taken)
        assert trail_of(world, hunter, 20) == trail_of(loaded, loaded.enemies[0], 20) == expected
        door.open = True


def test_a_far_hunter_never_pauses_for_a_target_that_runs_or_a_door():
    world, hunter, target = long_hunt()
    door = world.level.add_door((90, 5, 1, 1))
    trail = trail_of(world, hunter, 20)[-1:]
    for step in range(200):
        target.position = (100.5 - step / 5, 100.5)
        if step % 60 == 0:
            door.open = not door.open
        trail += trail_of(world, hunter, 1)
    assert all(a != b for a, b in pairwise(trail))
    assert sum(trail[-1]) - sum(trail[0]) == pytest.approx(200 * 20 / 60)


def test_an_edit_in_every_step_does_not_starve_a_search():
    world, hunter, _ = long_hunt(aggro.Level.from_rows(["." * 110] * 110, tile=1))
    door = world.level.add_door((90, 5, 1, 1))
    for _ in range(60):
        door.open = not door.open
        world.step(1 / 60)
    assert tuple(hunter.position) != (2.5, 2.5)


def test_bad_input_names_the_mend():
    level, _ = drawn(["."])
    with pytest.raises(aggro.AggroError, match='moving="grid"'):
        Guard(1).spawn(level, (0, 0)).take_turn((0, 0))
    with pytest.raises(aggro.AggroError, match='Add moving="grid"'):
        Guard(1, diagonal=True)
    with pytest.raises(aggro.AggroError, match=r"at most 0\.5"):
        Guard(1, moving="grid", radius=2).spawn(level, (0, 0))
    ORC.spawn(level, (0, 0))
    with pytest.raises(aggro.AggroError, match="no free cell"):
        ORC.spawn(level, (0, 0))


def test_the_checker_follows_a_route_by_cells():
    level = aggro.Level.from_rows(["o..#.", "##.#."], tile=1)
    for end, problems in ((2.5, 1.5), 0), ((4.5, 1.5), 1):
        marker = replace(level.markers[0], properties={"diagonal": "yes"}, _route=((0.5, 0.5), end))
        level.markers = [marker]
        assert len(check(level, {"o": ORC}).problems) == problems
