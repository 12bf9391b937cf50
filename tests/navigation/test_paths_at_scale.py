import heapq
import itertools
import math
import random

import pytest

import aggro
from aggro import Layer, Level, World
from aggro.level.level import navigation_of
from aggro.navigation.grid.flow import FlowField
from aggro.navigation.grid.search import GridSearch
from aggro.space.layers import EDGE

DT = 1 / 60
MAPS = ["arena", "den520d", "Berlin_0_256", "AR0011SR", "16room_000", "maze512-8-0"]
CHASER = aggro.EnemyType(
    speed=8,
    radius=0.3,
    sight=aggro.Circle(5000, blocked_by=Layer.NONE),
    brain=aggro.Brain(aggro.State("chase", aggro.Chase())),
)


def center(cell):
    return cell[0] + 0.5, cell[1] + 0.5


def grid_of(level, radius=0.0):
    navigation_of(level).paths.fit(radius, radius, int(Layer.SOLID) | EDGE)
    return navigation_of(level).paths.grid()


def scatter(rng, cols, rows, symbols="#", blocks=40):
    cells = [["."] * cols for _ in range(rows)]
    for _ in range(blocks):
        x, y, symbol = rng.randrange(cols), rng.randrange(rows), rng.choice(symbols)
        wide, tall = rng.choice([(1, 1), (2, 3), (12, 1), (1, 12)])
        for i, j in itertools.product(range(x, min(x + wide, cols)), range(y, min(y + tall, rows))):
            cells[j][i] = symbol
    return cells


def free_cells(cells):
    return [(x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell != "#"]


def dijkstra(cells, start, mud=1):
    weights = {(x, y): mud if cells[y][x] == "^" else 1 for x, y in free_cells(cells)}
    todo, costs = [(0, start)], {}
    while todo:
        cost, (x, y) = heapq.heappop(todo)
        if (x, y) not in costs:
            costs[x, y] = cost
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= weights.keys():
                    weight = (weights[x, y] + weights[x + dx, y + dy]) / 2
                    heapq.heappush(todo, (cost + math.hypot(dx, dy) * weight, (x + dx, y + dy)))
    return costs


@pytest.mark.parametrize("name", MAPS)
def test_moving_ai_scenarios_have_their_published_lengths(levels, name):
    path = levels / "movingai" / f"{name}.map"
    level = aggro.load_level(path)
    lines = path.with_suffix(".map.scen").read_text().splitlines()[1:]
    # The plain build takes a sample. Both builds run the same source.
    for line in lines if aggro.compiled or name == "arena" else lines[5:200:60]:
        x, y, goal_x, goal_y, length = map(float, line.split()[4:])
        found = level.find_path(center((x, y)), center((goal_x, goal_y)), smooth=False)
        assert found.length == pytest.approx(length, abs=0.01), line


@pytest.mark.parametrize("seed", range(12))
def test_searches_and_fields_agree_with_dijkstra_as_doors_change(seed):
    rng = random.Random(seed)
    cells, mud = scatter(rng, 40, 36, "###^" if seed % 2 else "#", 60), rng.choice([1.5, 4, 100])
    level = Level.from_rows(cells, tile=1)
    level.set_cost("hazard", mud)
    for _ in range(3):
        start = rng.choice(free_cells(cells))
        expected, grid = dijkstra(cells, start, mud), grid_of(level)
        field = FlowField(grid, *center(start))
        field.spread(-1, math.inf)
        for goal in rng.sample(free_cells(cells), 10):
            node, cost = grid.square_at(*center(goal)), expected.get(goal, math.inf)
            assert field.distance(node) == pytest.approx(cost, rel=2e-3)
            path = level.find_path(center(start), center(goal), smooth=False)
            assert (path is not None) == (goal in expected)
            if path:
                total = 0
                for a, b in itertools.pairwise(path.points):
                    assert max(abs(a.x - b.x), abs(a.y - b.y)) == 1
                    weights = [mud if cells[int(y)][int(x)] == "^" else 1 for x, y in (a, b)]
                    total += a.distance_to(b) * sum(weights) / 2
                assert total == pytest.approx(cost)
        x, symbol = rng.randrange(40), rng.choice("#.")
        level.remove((x, 0, 1, 36))
        if symbol == "#":
            level.add((x, 0, 1, 36))
        for row in cells:
            row[x] = symbol


@pytest.mark.parametrize(("cost", "crosses"), [(1, True), (1.2, True), (10, False)])
def test_mud_is_crossed_only_if_that_is_cheaper(cost, crosses):
    level = Level.from_rows(["....^^...."] * 6 + [".........."], tile=1)
    level.set_cost("hazard", cost)
    path = level.find_path((0.5, 0.5), (9.5, 0.5))
    assert max(y for _, y in path.points) < 1 if crosses else path.length > 14
    enemy, muddy = CHASER.spawn(level, at=(0.5, 0.5)), False
    for _ in range(180):
        enemy.update(DT, (9.5, 0.5))
        muddy |= 4.2 < enemy.position.x < 5.8 and enemy.position.y < 5.8
    assert muddy == crosses and enemy.position.distance_to((9.5, 0.5)) < 1


@pytest.mark.parametrize("cost", [0.5, 101, math.nan, "high"])
def test_a_bad_cost_is_refused(cost):
    with pytest.raises(aggro.AggroError, match="cost"):
        Level.empty().set_cost("hazard", cost)


def test_bug_10_a_short_path_does_not_pay_for_the_whole_map():
    def cost_on(side):
        level, rng, work = Level.from_rows(["." * side] * side, tile=1), random.Random(1), 0
        grid = grid_of(level)
        for _ in range(100):
            x, y = (side // 2 + rng.randrange(-8, 8) + 0.5 for _ in "xy")
            search = GridSearch(grid, x, y, x + 8, y + 6, False)
            assert search.advance(math.inf) and search.reached
            work += search.work
        return work

    assert cost_on(1024) == pytest.approx(cost_on(64), rel=0.1)


def test_a_search_that_is_put_down_and_taken_up_finds_the_same_way():
    cells = scatter(random.Random(3), 60, 60, blocks=70)
    grid, free = grid_of(Level.from_rows(cells, tile=1)), free_cells(cells)
    whole, pieces = (GridSearch(grid, *center(free[0]), *center(free[-1]), True) for _ in range(2))
    whole.advance(math.inf)
    turns = next(turn for turn in itertools.count() if pieces.advance(50))
    assert turns > 5 and pieces.points() == whole.points()


def crowd(level, count, goal, places, **settings):
    world = World(level, **settings)
    target = world.add_target(goal)
    return world, target, [world.spawn(CHASER, at=places[n % len(places)]) for n in range(count)]


def test_bug_9_a_sealed_target_costs_a_budget_at_most_and_then_nothing():
    level = Level.from_rows(["." * 128] * 128, tile=1)
    for wall in [(60, 60, 9, 1), (60, 68, 9, 1), (60, 60, 1, 9), (68, 60, 1, 9)]:
        level.add(wall)
    places = [(2.5 * n + 1, 2 if n % 2 else 126) for n in range(50)]
    world, _, enemies = crowd(level, 50, (64.5, 64.5), places, separation=False, timestep=0.1)
    budget, spent = world._crowd.budget, []
    for _ in range(200):
        world.step(0.1)
        spent.append(budget.spent)
    assert 4 * 2000 <= max(spent) <= 4 * 2000 + 1000  # The last piece of work may run over.
    assert not any(spent[-40:])
    assert all(enemy.position.distance_to((64.5, 64.5)) < 5.1 for enemy in enemies)
    level.remove((60, 63, 1, 3))
    for _ in range(50):
        world.step(0.1)
    assert all(enemy.position.distance_to((64.5, 64.5)) < 1 for enemy in enemies)


@pytest.mark.parametrize("off_grid", [0, 0.37])
def test_chasers_share_a_field_and_all_arrive(off_grid):
    rng = random.Random(5)
    cells = scatter(rng, 40, 40, blocks=25)
    level, goal = Level.from_rows(cells, tile=1), free_cells(cells)[0]
    level.add((20 + off_grid, 3, 1, 30))
    places = [center(cell) for cell in rng.sample(free_cells(cells), 40)]
    places = [place for place in places if level.find_path(place, center(goal), 0.3)]
    world, _, enemies = crowd(level, 40, center(goal), places, separation=False, timestep=0.05)
    for _ in range(300):
        world.step(0.05)
    # Those for whom the shared grid has only a detour share a second field, on their exact one.
    assert 1 <= len(world._crowd.budget.fields) <= 1 + bool(off_grid)
    assert all(enemy.position.distance_to(center(goal)) < 1 for enemy in enemies)


def test_what_the_level_has_cached_changes_no_result():
    def checksums(warm):
        rng = random.Random(2)
        cells = scatter(rng, 48, 48, blocks=40)
        level, free = Level.from_rows(cells, tile=1), [center(cell) for cell in free_cells(cells)]
        level.add((20.3, 3, 0.2, 30))
        world, target, _ = crowd(level, 30, free[0], rng.sample(free, 30), timestep=0.05)
        for tick in range(60):
            if warm and tick % 9 == 0:
                for n in range(18 if tick == 9 else 1):  # Enough sizes to push a grid out.
                    level.find_path(free[-1 - tick], free[-99], 0.3 + n / 1000)
                level.find_path(free[-1 - tick], free[tick], 0.3)
            if tick % 25 == 24:
                (level.add if tick % 2 == 0 else level.remove)((0, 24.2, 48, 0.5))
            target.position = free[tick // 4]
            world.step(0.05)
            if tick % 10 == 0:
                yield world.checksum()

    assert list(checksums(True)) == list(checksums(False))


def switchbacks(side=90):
    rows = [["."] * side for _ in range(side)]
    for x, y in itertools.product(range(2, side, 2), repeat=2):
        rows[y][x] = "#"
    for y in range(side - 1):
        rows[y][side // 2] = "#"
    return Level.from_rows(rows, tile=1)


@pytest.mark.parametrize("restless", [False, True])
def test_a_long_search_takes_several_thinks_even_if_the_level_never_rests(restless):
    level = switchbacks()
    enemy, spent = CHASER.spawn(level, at=(44.5, 1.5)), []
    for _ in range(250):
        if restless and len(spent) < 40:
            level.remove((0, 0, 1, 1))
        enemy.update(0.1, (47.5, 1.5))
        spent.append(level._crowd.budget.spent)
        if restless and enemy.position.y > 10:
            assert len(spent) < 40
            return
    assert spent[0] >= 2000 and spent[1] > 0 and max(spent) < 4 * 2000 + 1000  # Long frames.
    assert enemy.position.distance_to((47.5, 1.5)) < 1


def test_it_keeps_to_its_side_of_a_wall_while_the_target_dithers():
    level = Level.from_rows(
        ["." * 41] * 10 + ["." * 5 + "#" * 31 + "." * 5] + ["." * 41] * 3, tile=1
    )
    enemy, steps = CHASER.spawn(level, at=(20.5, 9.5)), []
    for frame in range(90):
        steps.append(enemy.update(DT / 4, (18.5 if frame // 3 % 2 else 22.5, 11.5)).step.x)
    assert all(step > 0 for step in steps[1:])


def test_a_door_turns_it_only_if_it_cuts_the_route_or_is_clearly_better():
    level = Level.from_rows(["." * 41] * 3 + ["." + "#" * 39 + "."] + ["." * 41] * 3, tile=1)
    enemy = CHASER.spawn(level, at=(21.5, 1.5))

    def heading():
        return [enemy.update(DT, (20.5, 5.5)) for _ in range(2)][-1].direction.x

    assert heading() > 0
    level.remove((1, 3, 2, 1))  # The left is now a little shorter.
    assert heading() > 0
    level.add((40, 3, 1, 1))
    assert heading() < 0
    level.remove((25, 3, 1, 1))
    assert heading() > 0


@pytest.mark.parametrize("goal", [(10.5, 5.5), (-40, 5.5), (1e9, -1e9)])
def test_a_crowd_on_one_point_nears_a_goal_in_a_wall_or_off_the_map(goal):
    level = Level.from_rows(["." * 20] * 3 + ["." * 9 + "###" + "." * 8] * 5, tile=1)
    world, _, enemies = crowd(level, 1000, goal, [(15.5, 6.5)], separation=False, timestep=0.25)
    for _ in range(24):
        world.step(0.25)
    for enemy in enemies:
        assert not level.solid_at(enemy.position)
        if goal[0] < 100:
            assert enemy.position.distance_to(goal) < (2.1 if goal[0] > 0 else 41)
