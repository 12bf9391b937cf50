"""A level from triangles: its ground, rays, paths, edits and bad input."""

import json
import math
import random
import statistics
from itertools import pairwise

import numpy as np
import pytest
from meshes import HOUSE, YARD, box, first_hit, floor, height_over, hills, level_of, triangles_of

import aggro

BODY = {"radius": 0.4, "height": 1.8}


@pytest.fixture(scope="module")
def house():
    return level_of(HOUSE)


def has_way(level, start=(1, 0, 2), goal=(9, 0, 2), **body):
    return level.find_path(start, goal, **{**BODY, **body}) is not None


def test_rays_agree_with_a_test_of_every_triangle():
    rng = random.Random(16)

    def point(spread=6):
        return aggro.Vec(*(rng.uniform(-spread, spread) for _ in range(3)))

    hits = 0
    for _ in range(4):
        soup = [[at + point(2.5) for _ in range(3)] for at in [point() for _ in range(60)]]
        faces = [*floor(-6, -6, 6, 6, -5), *soup]
        level, triangles = level_of(faces, cell=0.5), triangles_of(faces)
        for number in range(150):
            start, end = point(), point()
            if number % 3 == 0:  # Along an axis, where a box's test divides by nothing.
                end = aggro.Vec(
                    *(
                        e if axis == number % 9 // 3 else s
                        for axis, (s, e) in enumerate(zip(start, end, strict=True))
                    )
                )
            share, length = first_hit(triangles, start, end), start.distance_to(end)
            hit = level.raycast(start, end - start, length)
            assert level.line_of_sight(start, end) == (share is None) == (hit is None)
            if hit is not None:
                hits += 1
                assert hit.distance == pytest.approx(share * length, abs=1e-9)
                assert hit.normal.length == pytest.approx(1) and hit.normal.dot(end - start) < 0
    assert 150 < hits < 500


def test_no_ray_slips_through_a_seam():
    level = level_of(hills(6))
    for x, z in [(x / 2, z / 2) for x in range(1, 12) for z in range(1, 12)]:
        assert level.raycast((x, 9, z), (0, -1, 0), 20) is not None


def test_ground_at_finds_the_floor_beneath_a_point(house):
    assert house.ground_at((12, 2, 6)) == pytest.approx((12, 0, 6))
    assert house.ground_at((12, 40, 6)) == pytest.approx((12, 3, 6))
    assert house.ground_at((7, 1.4, 1)) == pytest.approx((7, 1.5, 1))
    assert house.ground_at((40, 1, 1)) is None
    assert aggro.Level.empty(y="height").ground_at((1, 5, 2)) == (1, 0, 2)


def test_a_path_to_the_floor_above_takes_the_ramp_and_keeps_to_the_ground(house):
    path, triangles = house.find_path((13, 0, 9), (13, 3, 9), **BODY), triangles_of(HOUSE)
    assert path.points[0] == pytest.approx((13, 0, 9)) and path.points[-1] == pytest.approx(
        (13, 3, 9)
    )
    assert min(point.x for point in path.points) < 5.5
    assert path.length == pytest.approx(sum(a.distance_to(b) for a, b in pairwise(path.points)))
    assert all(abs(height_over(triangles, point)) < 1e-6 for point in path.points)


def test_on_hills_a_path_is_straight_from_above_and_follows_the_ground():
    faces = hills(12)
    level, triangles = level_of(faces), triangles_of(faces)
    path = level.find_path((1, 5, 1), (11, 5, 9), **BODY)
    assert all(point.z - 1 == pytest.approx(0.8 * (point.x - 1)) for point in path.points)
    for a, b in pairwise(path.points):
        assert height_over(triangles, (a + b) / 2 + (0, 1, 0)) == pytest.approx(1, abs=0.5)


@pytest.mark.parametrize(("rise", "is_walked"), [(0.45, True), (0.5, True), (0.55, False)])
def test_it_climbs_one_step_and_no_more(rise, is_walked):
    level = level_of(floor(0, 0, 10, 4), box((5, 0, 0), (10, rise, 4)))
    assert has_way(level, goal=(9, rise, 2)) == has_way(level, (9, rise, 2), (1, 0, 2)) == is_walked


@pytest.mark.parametrize(("degrees", "slope"), [(29, 30), (31, 30), (45, 45), (69, 70), (71, 70)])
def test_it_climbs_slopes_up_to_the_limit(degrees, slope):
    top = 4 * math.tan(math.radians(degrees))
    level = level_of(
        floor(0, 0, 3, 4), floor(3, 0, 7, 4, 0, top), floor(7, 0, 10, 4, top), slope=slope
    )
    assert has_way(level, goal=(9, top, 2)) == (degrees <= slope)


def test_one_level_serves_every_size_of_body():
    wall = (
        box((5, 0, 0), (5.3, 3, 1.2)) + box((5, 0, 2.8), (5.3, 3, 4)) + box((5, 2, 0), (5.3, 3, 4))
    )
    level = level_of(floor(0, 0, 10, 4), wall, cell=0.1)
    assert has_way(level, radius=0.7, height=1.95) and has_way(level, radius=0, height=0)
    assert not has_way(level, radius=0.85, height=1)
    assert not has_way(level, radius=0.2, height=2.05)


def test_a_body_keeps_its_radius_from_an_overhang_that_it_is_too_tall_for():
    level = level_of(YARD, box((6, 1.2, 4), (9, 1.4, 8)), cell=0.1)
    assert level.find_path((2, 0, 6), (13, 0, 6), 0.5, height=1).length == pytest.approx(11)
    points = level.find_path((2, 0, 6), (13, 0, 6), 0.5, height=2).points
    for x, _, z in [a + (b - a) * (n / 20) for a, b in pairwise(points) for n in range(21)]:
        assert math.hypot(max(6 - x, x - 9, 0), max(4 - z, z - 8, 0)) > 0.47


def test_it_drops_as_far_as_it_is_allowed_and_never_climbs_back(house):
    up, down = (12, 3, 8), (7, 0, 8)
    around = house.find_path(up, down, **BODY).length
    assert house.find_path(up, down, **BODY, max_drop=0.5).length == pytest.approx(around, rel=0.02)
    assert house.find_path(up, down, **BODY, max_drop=3).length < 9 < around
    assert house.find_path(down, up, **BODY, max_drop=3).length == pytest.approx(around, rel=0.05)


def test_it_drops_through_no_railing():
    ledge = [*floor(0, 0, 5, 4, 2), *floor(5, 0, 10, 4)]
    assert has_way(level_of(ledge), (1, 2, 2), max_drop=5)
    assert not has_way(level_of(ledge, box((4.9, 2, 0), (5, 3, 4))), (1, 2, 2), max_drop=5)


def test_a_link_joins_two_floors_in_the_ways_that_it_is_told_to():
    level = level_of(floor(0, 0, 10, 4), floor(20, 0, 30, 4, 5))
    near, far = (1, 0, 2), (29, 5, 2)
    assert not has_way(level, near, far)
    level.add_link((9, 0, 2), (21, 5, 2), teleport=True, one_way=True)
    assert level.find_path(near, far, **BODY).length == pytest.approx(16)
    assert not has_way(level, far, near)
    level.add_link((9, 0, 2), (21, 5, 2))
    assert level.find_path(far, near, **BODY).length == pytest.approx(16 + 13)
    with pytest.raises(aggro.AggroError, match=r"b is \(15, 0, 2\), which has no walkable ground"):
        level.add_link(near, (15, 0, 2))


def test_a_crate_and_a_door_block_only_their_own_floor():
    level = level_of(floor(0, 0, 10, 4), floor(0, 0, 10, 4, 3))
    assert has_way(level)
    door = level.add_door([(5, 0, 0), (5.2, 3, 4)])
    assert not has_way(level) and not level.line_of_sight((1, 1, 2), (9, 1, 2))
    assert has_way(level, (1, 3, 2), (9, 3, 2)) and level.line_of_sight((1, 4, 2), (9, 4, 2))
    door.open = True
    assert level.find_path((1, 0, 2), (9, 0, 2), **BODY).length == pytest.approx(8)
    level.add([(4, 0, 1), (6, 1, 4)], layer="item")
    assert not has_way(level, radius=0.6) and has_way(level, radius=0.1)
    assert level.solid_at((5, 0.5, 2)) and level.line_of_sight((1, 0.5, 2), (9, 0.5, 2))
    hit = level.raycast((1, 0.5, 2), (1, 0, 0), 9)
    assert (hit.distance, hit.normal, hit.layer) == (3, (-1, 0, 0), aggro.Layer.ITEM)
    level.remove([(4, 0, 0), (6, 1, 3)])
    assert has_way(level, radius=0.6) and level.solid_at((5, 0.5, 3.5))


def test_after_edits_paths_are_those_of_a_new_level():
    rng, edited, boxes = random.Random(2), level_of(HOUSE), []
    for _ in range(6):
        x, y, z = rng.uniform(1, 14), rng.choice([0, 3]), rng.uniform(3, 11)
        boxes.append([(x, y, z), (x + 1.5, y + 1, z + 1)])
        edited.add(boxes[-1])
        found = edited.find_path((15, 3, 11), (15, 0, 11), **BODY, max_drop=3)
    fresh = level_of(HOUSE)
    for each in boxes:
        fresh.add(each)
    assert found is not None and found == fresh.find_path(
        (15, 3, 11), (15, 0, 11), **BODY, max_drop=3
    )


def test_winding_doubles_and_faces_with_no_area_change_nothing(house):
    rng = random.Random(3)
    messy = [face[:: rng.choice([1, -1])] for face in HOUSE * 2]
    messy += [[(1, 0, 1)] * 3, [(1, 0, 1), (2, 1, 2), (3, 2, 3)]]
    ends = (13, 0, 9), (13, 3, 9)
    assert level_of(messy).find_path(*ends, **BODY).length == pytest.approx(
        house.find_path(*ends, **BODY).length, rel=0.01
    )


def test_a_concave_face_has_no_ground_in_its_notch():
    outline = [(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (3, 3), (3, 9), (0, 9)]
    level = level_of([[(x, x / 10, z) for x, z in outline]])
    assert level.ground_at((4.5, 5, 6)) is None and level.ground_at((8, 5, 8)).y == pytest.approx(
        0.8
    )
    assert level.find_path((1, 1, 8), (8, 1, 8), **BODY).length > 14


@pytest.mark.parametrize("start", [5.0, 5.02, 5.05])
def test_cracks_narrower_than_a_foot_are_ground_and_chasms_are_not(start):
    def slabs(gap):
        spans = [(3, start), (start + gap, 7)]
        rows = [(0, 1), (1 + gap, 2)]
        return level_of(*(floor(a, c, b, d) for a, b in spans for c, d in rows), cell=None)

    assert has_way(slabs(0.24), (3.7, 0, 1), (6.3, 0, 1), radius=0.6)
    assert not has_way(slabs(0.4), (3.7, 0, 0.5), (6.3, 0, 0.5), radius=0.1)


def test_a_wall_with_no_thickness_is_no_crack():
    wall = [[(5, 0, 0), (5, 3, 0), (5, 3, 4), (5, 0, 4)]]
    assert not has_way(level_of(floor(0, 0, 10, 4), wall, cell=0.1), radius=0)


def test_z_may_be_up_and_arrays_are_taken():
    vertices = np.array([(0, 0, 0), (8, 0, 2), (8, 4, 2), (0, 4, 0)], dtype=np.float32)
    level = aggro.Level.from_mesh(vertices, np.array([[0, 1, 2], [0, 2, 3]]), y="up", cell=0.25)
    assert level.find_path((1, 2, 5), (7, 2, 5), 0.5).points[-1] == pytest.approx((7, 2, 1.75))


SQUARE = [(0, 0, 0), (4, 0, 0), (4, 0, 4), (0, 0, 4)]
QUAD = [(0, 1, 2, 3)]


@pytest.mark.parametrize(
    ("vertices", "faces", "settings", "words"),
    [
        ([*SQUARE[:3], (0, math.nan, 4)], QUAD, {}, "vertex 3.*nan"),
        ([*SQUARE[:3], (0, 4)], QUAD, {}, r"Vertex 3 is \(0, 4\), not three numbers"),
        (SQUARE, [(0, 1, 2), (1, 2, 4)], {}, "Face 1 has the index 4.*there are 4 vertices"),
        (SQUARE, [(0, 1, -1)], {}, "Face 0 has the index -1"),
        (SQUARE, [0, 1, 2], {}, "Face 0 is 0. Each face is a list"),
        (SQUARE, [(0, 1, 2.5)], {}, "whole numbers"),
        (SQUARE, [(0, 1)], {}, "Face 0 has 2 corners"),
        (SQUARE, [], {}, "no faces"),
        (SQUARE, [(0, 1, 1)], {}, "no area"),
        (SQUARE, QUAD, {"y": "up"}, 'no walkable ground: with z taken for up.*pass y="height"'),
        (SQUARE, QUAD, {"y": "down"}, "y .*'down'"),
        (SQUARE, QUAD, {"step": 0}, "step"),
        (SQUARE, QUAD, {"slope": 90}, "slope is 90"),
        (SQUARE, QUAD, {"cell": 1e-4}, "past the limit of 8,000,000 cells"),
        ([(1e6 * x, y, 1e6 * z) for x, y, z in SQUARE], QUAD, {}, r"4e\+06 by 4e\+06.*limit"),
        (SQUARE, QUAD * 1_000_001, {}, "1,000,001 faces, and the limit is 1,000,000"),
    ],
)
def test_bad_input_is_named(vertices, faces, settings, words):
    with pytest.raises(aggro.AggroError, match=words):
        aggro.Level.from_mesh(vertices, faces, **settings)


def test_what_a_mesh_cannot_do_is_said(house):
    for words, call in {
        "three numbers": lambda: house.find_path((1, 1), (2, 2)),
        "needs three numbers": lambda: aggro.Guard(1).spawn(house, (1, 1)),
        "radius of 1e\\+06 is past": lambda: house.find_path((1, 0, 1), (2, 0, 2), 1e6),
        "two opposite corners": lambda: house.add((1, 2, 3)),
        "use a Guard": lambda: aggro.Walker(aggro.Legs(4, 5, 9), size=(1, 1)).spawn(
            house, (1, 1, 1)
        ),
        "from_mesh": lambda: aggro.Level.empty().add_link((0, 0), (1, 1)),
    }.items():
        with pytest.raises(aggro.AggroError, match=words):
            call()


@pytest.mark.compiled
@pytest.mark.parametrize("name", ["dungeon", "nav_test"])
def test_trips_agree_with_recast(levels, name):
    """Recast's lengths are measured from above."""
    level = aggro.load_level(levels / "meshes" / f"{name}.obj", step=0.9)
    trips = json.loads((levels / "meshes" / f"{name}.trips.json").read_text())["trips"]
    paths = [level.find_path(trip["from"], trip["to"], 0.6, height=2) for trip in trips]
    pairs = list(zip(paths, [trip["length"] for trip in trips], strict=True))
    assert sum((path is None) != (length is None) for path, length in pairs) <= 2
    ratios = [
        sum(math.dist(a[::2], b[::2]) for a, b in pairwise(path.points)) / length
        for path, length in pairs
        if path and length
    ]
    assert statistics.median(ratios) <= 1.02 and max(ratios) <= 1.1
