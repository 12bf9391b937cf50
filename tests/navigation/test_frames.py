"""No frame costs in proportion to the level. Work is counted here, and timed in benchmarks/."""

import itertools
import math
import random
import struct
import subprocess
import sys

import pytest
from sideways import walker

import aggro
from aggro import AggroError, Level, World
from aggro.brain.agent import agent_of
from aggro.level.level import navigation_of, space_of

# isort: split
from platformers_levels import random_level

DT = 1 / 60
ALL_SEEING = aggro.Circle(1e6, blocked_by="none")


def chaser(radius, speed=8):
    return aggro.EnemyType(brain=aggro.Chase(), speed=speed, radius=radius, sight=ALL_SEEING)


def speckled(seed, side, share=0.1):
    rng = random.Random(seed)
    return ["".join("#" if rng.random() < share else "." for _ in range(side)) for _ in range(side)]


def flood(start, room):
    seen, todo = {start}, [start]
    for x, y in todo:
        fresh = ({(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & room) - seen
        seen |= fresh
        todo += fresh
    return seen


def test_enemies_that_only_think_share_one_budget_and_all_get_a_route_within_a_second():
    level, rng = Level.from_rows(speckled(1, 96), tile=1), random.Random(1)
    places = [(rng.uniform(1, 95), rng.uniform(1, 95)) for _ in range(100)]
    enemies = [chaser(0.3).spawn(level, at) for at in places]
    spent, waits = [], []
    for _ in range(60):
        for enemy in enemies:
            enemy.think(DT, enemy.position, (48.5, 48.5))
        spent.append(level._crowd.budget.spent)
        waits.append(sum(agent_of(enemy).navigator.times_put_off() > 0 for enemy in enemies))
    assert waits[0] > 50 and waits[-1] == 0
    assert 2000 <= max(spent) < 3000  # The last piece of work may run over.


@pytest.mark.parametrize(("wide", "tall"), [(1, 1), (2, 1), (1, 3), (3, 2)])
def test_a_body_of_any_size_has_a_way_exactly_where_a_flood_of_the_cells_does(wide, tall):
    rows, rng = speckled(wide + tall, 70, 0.38 / (wide * tall) ** 1.3), random.Random(2)
    level, block = Level.from_rows(rows, tile=1), [*itertools.product(range(wide), range(tall))]
    corners = itertools.product(range(71 - wide), range(71 - tall))
    free = [(x, y) for x, y in corners if all(rows[y + j][x + i] == "." for i, j in block)]
    room, rect = set(free), pytest.importorskip("pygame").FRect
    for start in rng.sample(free, 2):
        seen = flood(start, room)
        for x, y in rng.sample(free, 6):
            path = level.find_path(rect(*start, wide, tall), (x + wide / 2, y + tall / 2))
            assert (path is not None) == ((x, y) in seen)


def test_walls_that_miss_the_grid_only_by_float32_rounding_are_on_it():
    def rounded(number):
        return struct.unpack("f", struct.pack("f", number))[0]

    cells = [(x, y) for y, row in enumerate(speckled(3, 30)) for x, c in enumerate(row) if c == "#"]
    rects = [[rounded(n * 0.7) for n in (x + 900, y - 40, 1, 1)] for x, y in cells]
    level = Level.from_rects(rects, tile=0.7)
    level.remove(rects[0])
    level.add_polygon([(x, y) for x in (rounded(630.7), rounded(631.4)) for y in (0, 0.7)][:3])
    assert len(space_of(level).cells.pieces) == 1  # That is the triangle.
    level.add((630.01, 7, 0.7, 0.7))
    assert not level.solid_at((630.005, 7.3))


@pytest.mark.parametrize("count", [1, 12])
def test_each_size_takes_the_tightest_door_that_it_fits_through(count):
    level = Level.from_rows(["." * 30] * 40, tile=1)
    for low, high in [(0, 3.3), (3.9, 20.2), (21.1, 37)]:  # The gaps are 0.6, 0.9 and 3 wide.
        level.add((15.4, low, 0.3, high - low))
    world = World(level, separation=False, timestep=0.05)
    world.add_target((25, 3))
    doors = {0.3: (3.3, 3.9), 0.31: (20.2, 21.1), 0.45: (20.2, 21.1), 0.46: (37, 40)}
    enemies = {world.spawn(chaser(r, 16), (5, 3)): r for r in doors for _ in range(count)}
    crossed = {}
    for _ in range(150):
        world.step(0.05)
        for enemy in enemies:
            if enemy.position.x > 15.55:
                crossed.setdefault(enemy, enemy.position.y)
    for enemy, radius in enemies.items():
        assert doors[radius][0] - 0.8 < crossed[enemy] < doors[radius][1] + 0.8
        assert enemy.position.distance_to((25, 3)) < 1


@pytest.mark.parametrize("radius", [0.1, 0.45, 0.8, 1.3, 2.2])
@pytest.mark.parametrize("thickness", [0.05, 1.7])
def test_a_body_that_is_far_wider_than_a_wall_is_thick_fits_its_doorway(radius, thickness):
    rng = random.Random(1)
    for spare, is_turned in itertools.product([-0.01, 0, 0.2], [False, True]):
        level, x, y = (
            Level.from_rows(["." * 20] * 20, tile=1),
            rng.uniform(9, 10),
            rng.uniform(6, 9),
        )
        for low, high in [(0, y), (y + 2 * radius + spare, 20)]:
            wall = (x, low, thickness, high - low)
            level.add((low, x, high - low, thickness) if is_turned else wall)
        assert (level.find_path((3, 3), (17, 17), radius) is not None) == (spare >= 0)


@pytest.mark.parametrize("seed", range(12))
def test_among_off_grid_walls_there_is_a_way_exactly_where_a_fine_flood_finds_one(seed):
    rng, level, r = random.Random(seed), Level.from_rows(["." * 8] * 8, tile=8), 1 + seed % 6
    free = set(itertools.product(range(r, 65 - r), repeat=2))  # All sizes are whole numbers.
    for _ in range(90 // (r + 2)):
        x, y, (w, h) = rng.randrange(60), rng.randrange(60), rng.sample([1, rng.randint(2, 24)], 2)
        level.add((x, y, w, h))
        free -= set(itertools.product(range(x - r + 1, x + w + r), range(y - r + 1, y + h + r)))
    start, *goals = rng.sample(sorted(free), 9)
    seen = flood(start, free)
    assert [level.find_path(start, goal, r) is not None for goal in goals] == [
        goal in seen for goal in goals
    ]


@pytest.mark.parametrize("seed", range(6))
def test_a_body_deep_in_rock_comes_out_at_the_nearest_hole_that_it_fits(seed):
    rng, rows = random.Random(seed), [["#"] * 90 for _ in range(90)]
    holes = [(rng.randrange(88), rng.randrange(88)) for _ in range(2 + seed)]
    for x, y in holes:
        rows[y][x : x + 2] = rows[y + 1][x : x + 2] = ".."
    rows[45][47] = "."  # This one is too small.
    enemy = chaser(0.9).spawn(Level.from_rows(rows, tile=1), (45, 45))
    nearest = min(math.dist((x + 1, y + 1), (45, 45)) for x, y in holes)
    assert tuple(enemy.position) in [(x + 1, y + 1) for x, y in holes]
    assert enemy.position.distance_to((45, 45)) <= math.sqrt(2) * nearest


def test_a_large_open_level_keeps_its_walls_and_is_seldom_copied_as_it_grows():
    walls = [(0, 0, 1, 1), (299.2, 299.3, 0.5, 0.5), (7.5, 100, 0.2, 9)]
    level, widths = Level.from_rects(walls, tile=1), set()
    for n in range(1, 41):
        walls += [(299.2 + n, 5, 0.5, 0.5), (-n, 9, 1, 1), (9.2, 299 + n, 0.5, 1), (3, -n, 1, 0.5)]
        for wall in walls[-4:]:
            level.add(wall)
            widths.add(space_of(level).cells.cols)
    assert len(widths) <= 2
    assert all(level.solid_at((x + w / 2, y + h / 2)) for x, y, w, h in walls)
    assert sum(map(bool, space_of(level).cells.any)) == len(walls) + 8
    way = math.hypot(2.5, 4.5) + 0.2 + math.hypot(2.3, 4.5)
    assert level.find_path((5, 104.5), (10, 104.5)).length == pytest.approx(way, abs=0.01)


def test_a_hunter_across_a_wide_level_is_not_kept_waiting_until_it_must_be_hurried():
    level, rng = Level.from_rows(speckled(1, 256, 0.03), tile=1), random.Random(1)
    world = World(level, separation=False)
    world.add_target((128.5, 128.5))
    places = [(rng.choice([2, 254]), rng.uniform(1, 255)) for _ in range(30)]
    navigators = [agent_of(world.spawn(chaser(0.3), at)).navigator for at in places]
    for _ in range(24):
        world.step(DT)
        assert world._crowd.budget.spent < 3000
    assert not any(each.times_put_off() for each in navigators)


def test_many_sizes_among_scattered_walls_do_about_the_work_of_one():
    def work(sizes):
        rng = random.Random(1)
        walls = [(rng.uniform(0, 48), rng.uniform(0, 48), 1.3, 1.6) for _ in range(60)]
        world, total = World(Level.from_rects(walls, tile=1), separation=False), 0
        world.add_target((-2, 24))
        kinds = [chaser(0.25 + 0.2 * n / sizes) for n in range(sizes)]
        for n in range(40):
            world.spawn(kinds[n % sizes], (rng.uniform(20, 48), rng.uniform(0, 48)))
        for _ in range(40):
            world.step(DT)
            total += world._crowd.budget.spent
        return total

    assert work(40) < 1.5 * work(1)


def test_one_that_is_walled_in_gives_up_without_waiting_for_a_field_to_fill_the_level():
    level = Level.from_rows(["." * 900] * 900, tile=1)
    for wall in [(440, 440, 7, 1), (440, 446, 7, 1), (440, 440, 1, 7), (446, 440, 1, 7)]:
        level.add(wall)
    world = World(level, separation=False)
    world.add_target((452.5, 443.5))
    enemies = [world.spawn(chaser(0.3), (441.5, 441.5 + n % 4)) for n in range(8)]
    for _ in range(70):
        world.step(DT)
    assert all(enemy.position.distance_to((445.5, 443.5)) < 0.3 for enemy in enemies)
    assert all("nothing leads there" in agent_of(e).navigator.hindrance() for e in enemies)


def listeners(side, count, mud=False):
    """A wall is between them and the middle. The way round its end is about 12 long."""
    level, middle = Level.from_rows(["." * side] * side, tile=1), side // 2
    level.add((middle + 2, middle - 5, 0.5, side))
    if mud:
        level.add((0, 0, side, side), layer="user_1")
        level.set_cost("user_1", 50)
    world = World(level, separation=False)
    kind = aggro.Guard(0.0, radius=0.2, sight=None, hearing=True)
    for _ in range(count):
        world.spawn(kind, (middle + 4.5, middle))
    return world, (middle, middle)


@pytest.mark.parametrize("mud", [False, True])
@pytest.mark.parametrize(("more", "heard"), [(0.4, 60), (-0.1, 0)])
def test_a_noise_reaches_every_listener_by_the_way_round_and_within_the_budget(more, heard, mud):
    world, middle = listeners(40, 60, mud)
    aggro.make_noise(world, middle, 2 * math.hypot(2, 5) + 0.5 + more)
    events = []
    for _ in range(60):
        events += world.step(DT)
        assert world._crowd.budget.spent < 2000
    assert sum(isinstance(event, aggro.Heard) for event in events) == heard


def test_among_off_grid_walls_a_run_of_noises_is_soon_heard_by_all_who_are_well_within_range():
    rng = random.Random(1)
    walls = [(rng.uniform(0, 48), rng.uniform(0, 48), 1.3, 1.6) for _ in range(90)]
    level, kind = Level.from_rects(walls, tile=1), aggro.Guard(0.0, sight=None, hearing=True)
    world, count = World(level, separation=False), 0
    ears = [world.spawn(kind, (rng.uniform(14, 34), rng.uniform(14, 34))) for _ in range(10)]
    for x in (18, 22, 26, 30):
        ways = {ear: level.find_path((x, 24), ear.position) for ear in ears}
        near = {ear for ear, way in ways.items() if way and way.length < 12}
        aggro.make_noise(world, (x, 24), 15)
        events = [event for _ in range(15) for event in world.step(DT)]
        assert near <= {event.who for event in events if isinstance(event, aggro.Heard)}
        count += len(near)
    assert count > 10


def test_a_listener_gets_through_a_din_from_a_sealed_room_to_the_one_noise_that_it_can_hear():
    level = Level.from_rows(["." * 30 + "#" + "." * 29] * 60, tile=1)
    level.add((33, 25, 1, 10))
    world = World(level)
    world.spawn(aggro.Guard(0.0, sight=None, hearing=True), (31.5, 30))
    for n in range(30):
        aggro.make_noise(world, (36, 30) if n == 20 else (28, 2 * n), 16 if n == 20 else 60)
    events = [event for _ in range(60) for event in world.step(DT)]
    assert [event.position for event in events if isinstance(event, aggro.Heard)] == [(36, 30)]


def test_a_noise_costs_the_same_on_a_level_of_any_size():
    def work(side):
        (world, middle), total = listeners(side, 5), 0
        aggro.make_noise(world, middle, 8)
        for _ in range(15):
            world.step(DT)
            total += world._crowd.budget.spent
        return total

    assert 0 < work(40) == work(600)


def test_a_noise_that_is_on_its_way_survives_a_restore_and_a_save(tmp_path):
    def future(world):
        return [(len(world.step(DT)), world.checksum()) for _ in range(10)]

    world, middle = listeners(40, 30)
    aggro.make_noise(world, middle, 11.7)
    assert not world.step(DT)
    taken = world.snapshot()
    aggro.save_state(world, tmp_path / "save")
    expected = future(world)
    world.restore(taken)
    assert any(count for count, _ in expected)
    assert future(world) == expected == future(aggro.load_state(tmp_path / "save"))


@pytest.mark.parametrize("seed", range(4))
def test_a_restore_puts_back_every_cell_and_touches_only_those_that_differ(seed):
    rng, level = random.Random(seed), Level.from_rows(speckled(seed, 60), tile=2)
    world, cells, history = World(level), space_of(level).cells, []

    def contents():
        pieces = {at: [(p.layers, p.points) for p in each] for at, each in cells.pieces.items()}
        return bytes(cells.full), bytes(cells.any), pieces, level.find_path((1, 1), (60, 60), 0.4)

    for _ in range(6):
        history.append((world.snapshot(), contents()))
        rect = (rng.uniform(20, 40), rng.uniform(20, 40), rng.uniform(0, 9), rng.uniform(0, 9))
        rng.choice([level.add, level.remove])(rect)
    for taken, expected in rng.choices(history, k=8):
        before = cells.revision
        world.restore(taken)
        assert contents() == expected
        boxes = [box for box in cells.edits_since(before) if any(box)]
        assert all(min(box) >= 20 and max(box) <= 50 for box in boxes)


def test_a_restore_across_a_change_of_cost_brings_back_the_old_way_and_copies_no_cell():
    level = Level.from_rows(["....^^...."] * 3 + ["." * 10], tile=1)
    world, cells = World(level), space_of(level).cells
    taken, before = world.snapshot(), cells.revision
    level.set_cost("hazard", 10)
    assert level.find_path((0.5, 0.5), (9.5, 0.5)).length > 10
    world.restore(taken)
    assert level.find_path((0.5, 0.5), (9.5, 0.5)).length == 9
    assert not any(map(any, cells.edits_since(before)))


def test_overlapping_triangles_are_solid_exactly_where_one_of_them_is():
    rng, level = random.Random(1), Level.empty(tile=1)
    triangles = [[(rng.uniform(0, 6), rng.uniform(0, 6)) for _ in range(3)] for _ in range(25)]
    for triangle in triangles:
        level.add_polygon(triangle)

    def is_in(triangle, x, y):
        edges = zip(triangle, triangle[1:] + triangle[:1], strict=True)
        return (
            len({(bx - ax) * (y - ay) > (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges}) == 1
        )

    for x, y in [(rng.uniform(0, 6), rng.uniform(0, 6)) for _ in range(1500)]:
        assert level.solid_at((x, y)) == any(is_in(each, x, y) for each in triangles)


LEGS = aggro.Legs(run=10, jump=20, gravity=56)  # It jumps 3.5 high.
WALKER = aggro.Walker(LEGS, size=(0.7, 0.9), sight=ALL_SEEING, wander=False)


def long_hall(width):
    """A floor, and from column 10 a gallery 6 above it. The only stairs are at column 150."""
    rows = [["."] * width for _ in range(30)]
    rows[29] = ["#"] * width
    rows[23][10:149] = "#" * 139
    rows[26][150:153] = "==="
    return Level.from_rows(rows, tile=1)


def test_a_walker_finds_a_long_way_round_and_surveys_none_of_the_far_level():
    level = long_hall(3000)
    enemy = WALKER.spawn(level, (20, 28.5))
    for _ in range(700):
        enemy.update(0.05, (20, 22.5))
    assert enemy.position.distance_to((20, 22.5)) < 1
    assert navigation_of(level).jump_graphs().follower(WALKER, 0.35, 0.45).graph.survey.flown < 60


def test_a_walker_keeps_its_pace_along_a_floor_that_is_planned_in_parts():
    enemy = WALKER.spawn(long_hall(400), (160, 28.5))
    places = [enemy.update(0.05, (390, 28.5)) and enemy.position for _ in range(400)]
    assert {y for _, y in places} == {28.55}
    assert places[-1].x - places[20].x == pytest.approx(10 * 0.05 * 379, abs=0.1)


def ledges(width=200):
    rng, rows = random.Random(4), [["."] * width for _ in range(24)]
    rows[23] = ["#"] * width
    for y, x in itertools.product((20, 17), range(2, width - 8, 9)):
        rows[y][x + rng.randrange(3) : x + 6] = "=" * 6
    return Level.from_rows([row[:width] for row in rows], tile=1)


def test_neither_prepare_nor_a_restore_changes_when_walkers_and_guards_set_off():
    def checksums(is_warm):
        level = ledges()
        if is_warm:
            level.prepare(WALKER, chaser(0.3), aggro.Walker(LEGS))
        world = World(level)
        world.add_target((100, 16.5))
        for x in (70, 90, 125):
            world.spawn(WALKER, (x, 22.5))
        world.spawn(chaser(0.3), (60, 22.5))
        for step in range(50):
            if is_warm and step % 7 == 1:
                taken = world.snapshot()
                level.add((96, 21, 1, 2))
                world.step(DT)
                world.restore(taken)
            if step == 30:
                level.add((110, 22, 1, 1))
            world.step(DT)
            yield world.checksum(), [agent_of(e).navigator.times_put_off() for e in world.enemies]

    cold = list(checksums(False))
    assert cold == list(checksums(True))
    assert any(cold[0][1]) and not any(cold[-1][1])


def test_prepare_leaves_no_jump_to_plan_and_refuses_what_is_no_kind():
    level = ledges(60)
    level.prepare(WALKER)
    graph = navigation_of(level).jump_graphs().follower(WALKER, 0.35, 0.45).graph
    planned = graph.survey.flown
    assert WALKER.find_path(level, (1, 22.5), (50, 16.5)) and graph.survey.flown == planned > 0
    with pytest.raises(AggroError, match="kinds of enemy"):
        level.prepare([WALKER])


def test_nothing_is_imported_once_the_kinds_are_made():
    program = """
import sys
from aggro import *
level = Level.from_rows(["........", "..#.....", "########"], tile=32)
attack = [Melee(9), Ranged(99)]
kinds = Guard(90, hearing=True, attack=attack), Walker(Legs(150, 600, 1800), size=(20, 20))
before = set(sys.modules)
for kind in kinds:
    enemy = kind.spawn(level, at=(16, 40))
    make_noise(level, (130, 48), 500)
    for _ in range(200):
        enemy.update(1 / 60, (130, 48))
    enemy.become(kind)
print(sorted(set(sys.modules) - before))
""".replace("*", "Guard, Legs, Level, Melee, Ranged, Walker, make_noise")
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_game_that_is_seen_from_above_loads_nothing_for_meshes_or_platformers():
    program = """
import sys, aggro
level = aggro.Level.from_rows(["....", "..#."], tile=32)
aggro.Guard(90).spawn(level, at=(16, 16)).think(0.1, (16, 16), (100, 40))
print(*[name for name in sys.modules if name.startswith("aggro.")])
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "grid.navigator" in loaded
    assert not [word for word in ("mesh", "platform", "bodies.side") if word in loaded]


@pytest.mark.parametrize("radius", [129, 1e6, 1e8])
def test_a_giant_is_answered_or_refused_at_once(radius):
    level, far = Level.from_rects([(0, 0, 9, 9)], tile=1), 3 * radius
    assert level.find_path((-far, far), (far, far), radius).length == 2 * far
    with pytest.raises(AggroError, match="at most 256 tiles"):
        level.find_path((-far, 0), (far, 0), radius)
    enemy = chaser(radius, speed=1000).spawn(level, (4, 4))
    for _ in range(3):
        enemy.update(DT, (far, far))
    assert not space_of(level).overlaps(*enemy.position, radius * 0.999, radius * 0.999, 1)


@pytest.mark.parametrize(
    "rows",
    [
        lambda: [[0] * 20_000] * 20_000,
        lambda: [range(10**9)],
        lambda: itertools.repeat([0] * 5000),
        lambda: [itertools.repeat(0)],
    ],
)
def test_a_grid_past_the_limit_is_refused_before_it_is_copied(rows):
    with pytest.raises(AggroError, match="Split the level"):
        Level.from_rows(rows(), tile=1, solid=1)


@pytest.mark.parametrize("seed", range(3))
def test_a_wide_levels_surfaces_are_the_same_whatever_was_read_or_edited_first(seed):
    rng, used, fresh = random.Random(seed), random_level(seed, 150, 12), random_level(seed, 150, 12)

    def ground_of(level):
        return navigation_of(level).jump_graphs().follower(walker(), 12, 15).mover.ground

    for level in (used, fresh):
        level.add((0, 160, 150 * 32, 8), layer="one_way")
    for _ in range(8):
        ground_of(used).section(rng.randrange(5))
        rect = (
            rng.choice([1024, 2048, 3072]) + rng.uniform(-200, 150),
            rng.uniform(60, 300),
            70,
            50,
        )
        edit = rng.choice([Level.add, Level.remove])
        edit(used, rect)
        edit(fresh, rect)
    shapes = [[each.shape() for each in ground_of(level).surfaces] for level in (used, fresh)]
    assert shapes[0] == shapes[1] and len(set(shapes[0])) == len(shapes[0]) > 30
