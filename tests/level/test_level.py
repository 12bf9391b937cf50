import math
import random

import pygame
import pytest

from aggro import AggroError, Layer, Level


def test_rows_are_written_top_first_whichever_way_y_points():
    rows = ["#.", ".."]
    assert Level.from_rows(rows, tile=10, y="down").solid_at((5, 5))
    assert Level.from_rows(rows, tile=10, y="up").solid_at((5, 15))
    assert not Level.from_rows(rows, tile=10, y="up").solid_at((5, 5))
    assert Level.from_rows(rows, tile=10, y="height").solid_at((5, 0, 15))
    assert not Level.from_rows(rows, tile=10, y="height").solid_at((5, 15, 0))


@pytest.mark.parametrize(("y", "low", "high"), [("down", 7, 3), ("up", 3, 7)])
def test_slopes_lean_as_they_are_written(y, low, high):
    level = Level.from_rows(["/\\"], tile=10, y=y)
    assert [level.solid_at((x, high)) for x in (5, 9, 11, 15)] == [False, True, True, False]
    assert [level.solid_at((x, low)) for x in (1, 5, 15, 19)] == [False, True, True, False]


def test_rows_may_be_one_indented_string_and_letters_become_markers():
    level = Level.from_rows("""
        #P.
        ..E
        """, tile=10)  # fmt: skip
    assert [(m.name, m.position) for m in level.markers] == [("P", (15, 5)), ("E", (25, 15))]
    assert level.edges == (0, 0, 30, 20)


@pytest.mark.parametrize("layer", ["fence", "smoke", "item", "one_way", "ladder", "hazard"])
def test_every_constructor_can_mark_every_layer(layer):
    for level in (
        Level.from_rows(["x."], tile=8, **{layer: "x"}),
        Level.from_rects([], tile=8, **{layer: [(0, 0, 8, 8)]}),
        Level.from_cells([], tile=8, **{layer: [(0, 0)]}),
    ):
        assert [each for each in Layer if level.solid_at((4, 4), layers=each)] == [
            Layer[layer.upper()]
        ]


def test_cells_may_be_negative_and_come_from_a_dict():
    level = Level.from_cells({(-2, -1): "brick", (3, 4): "rock"}, tile=16)
    assert level.solid_at((-17, -0.5)) and level.solid_at((48, 64))
    assert not level.solid_at((-16, -0.5)) and not level.solid_at((0, 0))


def test_a_level_copies_its_rects():
    wall = pygame.Rect(0, 0, 10, 10)
    level = Level.from_rects([wall], tile=32)
    wall.x = 100
    assert level.solid_at((5, 5)) and not level.solid_at((105, 5))


@pytest.mark.parametrize("seed", range(10))
def test_the_last_edit_that_covers_a_point_decides_it(seed):
    rng = random.Random(seed)
    level, edits = Level.empty(tile=rng.choice([0.3, 7, 16])), []
    scale = level.tile
    for _ in range(25):
        size = rng.choice([rng.uniform, rng.randint])
        rect = [scale * n for n in (size(-6, 6), size(-6, 6), size(1, 4), size(1, 4))]
        edits.append((rng.random() < 0.6, rect))
        (level.add if edits[-1][0] else level.remove)(rect)
    for _ in range(500):
        px, py = rng.uniform(-7, 11) * scale, rng.uniform(-7, 11) * scale
        covering = [added for added, (x, y, w, h) in edits if x < px < x + w and y < py < y + h]
        assert level.solid_at((px, py)) == (covering[-1] if covering else False)


@pytest.mark.parametrize("door", [(32, 0, 32, 32), (40, 0, 3, 32), (32, 0, 0, 32), (50, 0, 0, 32)])
def test_a_door_shuts_and_opens(door):
    level, a, b = Level.from_rows(["..."], tile=32), (16, 16), (80, 16)
    for _ in range(2):
        level.add(door)
        assert not level.line_of_sight(a, b) and level.find_path(a, b) is None
        level.remove(door)
        assert level.line_of_sight(a, b) and level.find_path(a, b, radius=16).length == 64


def test_removing_one_layer_leaves_the_others():
    level = Level.from_rects([(0, 0, 20, 20)], tile=16, smoke=[(0, 0, 40, 40)])
    level.remove((0, 0, 40, 40), layers="smoke")
    assert level.solid_at((18, 18)) and not level.solid_at((18, 18), layers="smoke")


def test_open_ground_takes_its_tile_from_its_first_wall():
    level = Level.empty()
    level.add(pygame.Rect(4000, 3000, 640, 48))
    assert level.tile == 48 and level.solid_at((4100, 3010))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Level.from_rows([], tile=1), "empty"),
        (lambda: Level.from_rows(["#"], tile=0), "tile must be more than 0"),
        (lambda: Level.from_rows(["#"], tile=1, y="dwn"), "Did you mean 'down'"),
        (lambda: Level.from_rects([(0, 0, 1)], tile=1), r"\(0, 0, 1\)"),
        (lambda: Level.from_rects([(0, 0, -1, 1)], tile=1), "negative"),
        (lambda: Level.from_rects([(0, math.nan, 1, 1)], tile=1), "nan"),
        (lambda: Level.from_rects([(0, 0, 1, 1), (1e8, 1e8, 1, 1)], tile=1), "larger tile"),
        (lambda: Level.from_cells([(0.5, 1)], tile=1), "whole numbers"),
        (lambda: Level.empty().add((0, 0, 1, 1), layer="wal"), "Did you mean 'wall'"),
        (lambda: Level.empty().add_polygon([(0, 0), (1, 1)]), "3 points"),
        (lambda: Level.empty().solid_at((math.inf, 0)), "inf"),
        (lambda: Level.empty().solid_at("12"), "two or three numbers"),
        (lambda: Level.empty().find_path((0, 0), (1, 1), radius=-1), "radius"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(AggroError, match=message):
        call()
