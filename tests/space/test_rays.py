import math
import random

import pytest

from aggro import AggroError, Layer, Level


def random_rects(rng, count=14):
    """Walls on and off the grid, thick and thin, around the origin."""
    rects = []
    for _ in range(count):
        if rng.random() < 0.5:
            rects.append((rng.randint(-5, 5) * 32, rng.randint(-5, 5) * 32, 32, 64))
        else:
            x, y = rng.uniform(-160, 160), rng.uniform(-160, 160)
            rects.append((x, y, rng.uniform(0.5, 70), rng.uniform(0.5, 70)))
    return rects


def slow_ray(outlines, origin, direction):
    """The nearest crossing with any edge, by solving each pair of lines."""
    nearest = math.inf
    for outline in outlines:
        for (ax, ay), (bx, by) in zip(outline, outline[1:] + outline[:1], strict=True):
            ex, ey = bx - ax, by - ay
            if across := direction[0] * ey - direction[1] * ex:
                px, py = ax - origin[0], ay - origin[1]
                along_ray = (px * ey - py * ex) / across
                along_edge = (px * direction[1] - py * direction[0]) / across
                if along_ray >= 0 and 0 <= along_edge <= 1:
                    nearest = min(nearest, along_ray)
    return nearest


@pytest.mark.parametrize("seed", range(12))
def test_rays_agree_with_a_test_of_every_edge(seed):
    rng = random.Random(seed)
    rects = random_rects(rng)
    level = Level.from_rects(rects, tile=32)
    outlines = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in rects]
    star = [(100, 0), (130, 90), (200, 20), (170, 130), (90, 150), (120, 100)]
    level.add_polygon(star)
    line = [(-200.0, -190.0), (rng.uniform(0, 99), rng.uniform(-250, -150))]
    level.add_polygon(line, closed=False)
    for _ in range(200):
        origin = (rng.uniform(-400, 400), rng.uniform(-400, 400))
        angle = rng.choice([rng.uniform(0, math.tau), 0, math.pi / 2, math.pi])
        direction = (math.cos(angle), math.sin(angle))
        if level.solid_at(origin):
            continue
        expected = slow_ray([*outlines, star, line], origin, direction)
        hit = level.raycast(origin, direction, 500)
        if expected < 500:
            assert hit.distance == pytest.approx(expected, abs=1e-3)
        else:
            assert hit is None


def test_a_hit_has_a_point_a_normal_and_a_layer():
    hit = Level.from_rows(["..~#"], tile=32).raycast((16, 16), (5, 0), 200)
    assert (hit.point, hit.distance, hit.normal, hit.layer) == ((64, 16), 48, (-1, 0), Layer.FENCE)


def test_a_mask_picks_what_a_ray_meets():
    level = Level.from_rows([".%~#"], tile=10)
    found = [level.raycast((5, 5), (1, 0), 99, layers=mask).distance for mask in
             ("smoke", Layer.FENCE | Layer.WALL, ["wall"])]  # fmt: skip
    assert found == [5, 15, 25]


def test_bug_5_no_sight_or_step_between_diagonal_walls():
    level = Level.from_rows([".#", "#."], tile=32)
    assert not level.line_of_sight((16, 16), (48, 48))
    assert not level.line_of_sight((48, 48), (16, 16))
    assert level.find_path((16, 16), (48, 48)) is None


@pytest.mark.parametrize("flip_x", [1, -1])
@pytest.mark.parametrize("flip_y", [1, -1])
@pytest.mark.parametrize("corner", [(0, 0), (7.5, 3.25)])
def test_no_ray_slips_between_walls_that_touch_at_a_corner(flip_x, flip_y, corner):
    x, y = corner
    rects = [(x, y - 32, 32, 32), (x - 32, y, 32, 32)]
    if flip_x != flip_y:
        rects = [(x, y, 32, 32), (x - 32, y - 32, 32, 32)]
    level = Level.from_rects(rects, tile=32)
    for dx, dy in [(16, 16), (3, 29), (0.1, 0.3), (50, 20)]:
        a, b = (x + dx * flip_x, y + dy * flip_y), (x - dx * flip_x, y - dy * flip_y)
        assert not level.line_of_sight(a, b)


def test_a_fence_blocks_walking_but_not_sight_and_smoke_the_reverse():
    fence, smoke = Level.from_rows([".~."], tile=1), Level.from_rows([".%."], tile=1)
    a, b = (0.5, 0.5), (2.5, 0.5)
    assert fence.line_of_sight(a, b) and fence.find_path(a, b) is None
    assert not smoke.line_of_sight(a, b) and smoke.find_path(a, b).length == 2


@pytest.mark.parametrize("shift", [0, 5.5])
def test_sight_ignores_only_the_wall_that_holds_the_viewer(shift):
    level = Level.from_rects([(shift, 0, 64, 32), (128, 0, 32, 32)], tile=32)
    assert level.line_of_sight((16, 16), (100, 16))
    assert not level.line_of_sight((16, 16), (200, 16))
    assert not level.line_of_sight((100, 16), (16, 16))


@pytest.mark.parametrize("left", [32, 37])
def test_a_viewer_on_a_walls_face_sees_away_from_it_but_not_through_it(left):
    level = Level.from_rects([(left, 0, 32, 32)], tile=32)
    for face, away in [(left, -50), (left + 32, 50)]:
        assert level.line_of_sight((face, 16), (face + away, 20))
        assert level.line_of_sight((face + away, 20), (face, 16))
        assert not level.line_of_sight((face, 16), (face - away, 20))


def test_a_ray_in_3d_measures_its_whole_length():
    level = Level.from_cells([(3, 0)], tile=1, y="height")
    hit = level.raycast((0, 0, 0.5), (3, 4, 0), 10)
    assert hit.point == pytest.approx((3, 4, 0.5))
    assert hit.distance == pytest.approx(5)
    assert level.raycast((0, 0, 0.5), (3, 4, 0), 4.9) is None


def test_a_ray_needs_a_direction():
    with pytest.raises(AggroError, match="points nowhere"):
        Level.empty().raycast((0, 0), (0, 0), 1)
