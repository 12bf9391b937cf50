import heapq
import itertools
import math
import random

import pytest

from aggro import Level


def fits(rects, x, y, r):
    r -= 1e-4
    return not any(a - r < x < a + w + r and b - r < y < b + h + r for a, b, w, h in rects)


def connected(rects, start, goal, r):
    """Flood the grid of lines where the body touches a wall, which is exact for boxes."""
    xs = sorted({start[0], goal[0]} | {v for a, _, w, _ in rects for v in (a - r, a + w + r)})
    ys = sorted({start[1], goal[1]} | {v for _, b, _, h in rects for v in (b - r, b + h + r)})
    todo = [(xs.index(start[0]), ys.index(start[1]))]
    seen = set(todo)
    for i, j in todo:
        for m, n in [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)]:
            inside = 0 <= m < len(xs) and 0 <= n < len(ys) and (m, n) not in seen
            if inside and fits(rects, (xs[i] + xs[m]) / 2, (ys[j] + ys[n]) / 2, r):
                seen.add((m, n))
                todo.append((m, n))
    return (xs.index(goal[0]), ys.index(goal[1])) in seen


def assert_walkable(path, rects, r):
    for a, b in itertools.pairwise(path.points):
        for step in range(41):
            assert fits(rects, *(a + (b - a) * (step / 40)), r)


def clutter(rng):
    rects = [(-170, -170, 340, 3), (-170, 170, 343, 3), (-170, -170, 3, 340), (170, -170, 3, 340)]
    for _ in range(22):
        x, y = rng.uniform(-170, 150), rng.uniform(-170, 150)
        long, thin = rng.uniform(20, 130), rng.uniform(1, 20)
        on_grid = (x // 32 * 32, y // 32 * 32, 32, 32)
        rects.append(rng.choice([(x, y, long, thin), (x, y, thin, long), on_grid]))
    return rects


@pytest.mark.parametrize("seed", range(20))
def test_a_path_is_found_exactly_when_the_body_can_get_there(seed):
    rng = random.Random(seed)
    rects, r = clutter(rng), rng.choice([1, 6, 11, 16, 19])
    level = Level.from_rects(rects, tile=32)
    points = ((rng.uniform(-165, 165), rng.uniform(-165, 165)) for _ in itertools.count())
    free = (point for point in points if fits(rects, *point, r + 0.01))
    for _ in range(6):
        start, goal = next(free), next(free)
        path = level.find_path(start, goal, radius=r)
        assert (path is not None) == connected(rects, start, goal, r)
        if path:
            assert (path.points[0], path.points[-1]) == (start, goal)
            assert_walkable(path, rects, r)


@pytest.mark.parametrize("seed", range(6))
def test_a_level_that_was_edited_finds_the_paths_of_a_fresh_one(seed):
    rng = random.Random(seed)
    rects = clutter(rng)
    used = Level.from_rects(rects, tile=32)
    edits = []
    for _ in range(8):
        rect = (rng.uniform(-160, 100), rng.uniform(-160, 100), 60, rng.uniform(2, 60))
        edits.append((rng.choice([Level.add, Level.remove]), rect))
        edits[-1][0](used, rect)
        fresh = Level.from_rects(rects, tile=32)
        for edit, area in edits:
            edit(fresh, area)
        ends = [(rng.uniform(-160, 160), rng.uniform(-160, 160)) for _ in range(2)]
        assert used.find_path(*ends, radius=5) == fresh.find_path(*ends, radius=5)


def slow_length(rows, start, goal):
    def free(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "."

    todo, done = [(0, start)], set()
    while todo:
        cost, (x, y) = heapq.heappop(todo)
        if (x, y) == goal:
            return cost
        if (x, y) not in done:
            done.add((x, y))
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                if free(x + dx, y + dy) and free(x + dx, y) and free(x, y + dy):
                    heapq.heappush(todo, (cost + math.hypot(dx, dy), (x + dx, y + dy)))
    return None


@pytest.mark.parametrize("seed", range(10))
def test_unsmoothed_paths_are_as_short_as_dijkstras(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices(".#", (7, 3), k=18)) for _ in range(14)]
    level = Level.from_rows(rows, tile=1)
    free = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."]
    for _ in range(15):
        start, goal = rng.sample(free, 2)
        ends = [(x + 0.5, y + 0.5) for x, y in (start, goal)]
        path, expected = level.find_path(*ends, smooth=False), slow_length(rows, start, goal)
        if expected is None:
            assert path is None
        else:
            assert path.length == pytest.approx(expected)
            assert level.find_path(*ends).length <= expected + 1e-9


@pytest.mark.parametrize("thickness", [0, 2, 45])
@pytest.mark.parametrize("door", [64, 71.3, 90])
def test_a_doorway_is_open_to_exactly_the_bodies_that_fit(thickness, door):
    level = Level.from_rows(["." * 8] * 6, tile=32)
    level.add((100, 0, thickness, door))
    level.add((100, door + 20, thickness, 200))
    assert level.find_path((30, 30), (220, 160), radius=10) is not None
    assert level.find_path((30, 30), (220, 160), radius=10.1) is None


def test_a_wide_body_takes_the_wide_door():
    level = Level.from_rows(
        ["...#...", ".......", "...#...", ".......", ".......", "...#..."], tile=10
    )
    assert level.find_path((15, 15), (55, 15), radius=5).length == 40
    assert max(y for _, y in level.find_path((15, 15), (55, 15), radius=8).points) >= 38
    assert level.find_path((15, 15), (55, 15), radius=11) is None


def test_bug_11_a_long_way_round_is_found():
    level = Level.from_rows(["." * 20 + "#" + "." * 19] * 39 + ["." * 40], tile=32)
    path = level.find_path((16, 16), (39 * 32 + 16, 16))
    assert max(y for _, y in path.points) > 39 * 32
    assert path.length < 1.02 * 32 * (math.hypot(19, 39) + 2 + math.hypot(18, 39))


def test_an_open_level_has_a_way_round_the_outside_and_one_with_edges_has_not():
    ends = (-500, 40), (900, 40)
    assert Level.from_cells([(1, 0), (1, 1), (1, 2)], tile=32).find_path(*ends, 40).length < 1450
    assert Level.from_rows([".#."] * 3, tile=32).find_path((16, 40), (80, 40)) is None


def test_open_ground_is_crossed_in_a_straight_line():
    path = Level.from_rows(["." * 9] * 9, tile=1).find_path((1, 1), (4, 5))
    assert (path.points, path.length) == (((1, 1), (4, 5)), 5)


def test_ends_in_a_wall_have_no_path_and_ends_beside_one_are_moved_clear():
    level = Level.from_rows(["...#"], tile=32)
    assert level.find_path((16, 16), (100, 16)) is None
    assert level.find_path((-5, 16), (50, 16)) is None
    assert level.find_path((16, 16), (95, 16), radius=8).points[-1] == (88, 16)
    assert level.find_path((16, 16), (50, 16), radius=1e6) is None


def test_a_path_in_3d_climbs_evenly():
    path = Level.empty(y="height").find_path((0, 0, 0), (3, 4, 0))
    assert (path.points, path.length) == (((0, 0, 0), (3, 4, 0)), 5)
