"""Tiles with shapes of their own, and values with no names."""

import random

import pytest
from formats.making import (
    FLIP_X,
    FLIP_Y,
    int_grid,
    ldtk,
    line,
    picture,
    shaped,
    thing,
    tiled,
    tiles,
    tileset,
)


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("offset", [0, -16, 5])
def test_shapes_are_where_their_tiles_put_them(read, offset, y):
    rng = random.Random(offset)
    slope = shaped(0, thing(polygon=line((0, 16), (16, 0), (16, 16))))
    slab = shaped(1, thing("", 2, 0, 12, 6))
    inside = {
        0: lambda u, v: False,
        1: lambda u, v: u + v > 16,
        2: lambda u, v: 2 < u < 14 and v < 6,
    }
    data = [rng.randrange(3) | rng.choice([0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y]) for _ in range(20)]
    layer = tiles("collision", "..... " * 4, data=data, offsetx=offset, offsety=offset)
    level = read(tiled(layer, tilesets=[tileset(slope, slab)]), y=y).level
    for _ in range(600):
        (col, u), (row, v) = divmod(rng.uniform(0, 80), 16), divmod(rng.uniform(0, 64), 16)
        px, py = 16 * col + u + offset, 16 * row + v + offset
        number = data[int(5 * row + col)]
        u, v = 16 - u if number & FLIP_X else u, 16 - v if number & FLIP_Y else v
        assert level.solid_at((px, py if y == "down" else 64 - py)) == inside[number & 3](u, v)


@pytest.mark.parametrize(("spill", "kept"), [(0.3, False), (3, True)])
def test_a_shape_that_barely_passes_its_cell_is_trimmed(read, spill, kept):
    block = shaped(0, thing("", 0, -spill, 16, 8))
    level = read(tiled(tiles("collision", ". #"), tilesets=[tileset(block)])).level
    assert level.solid_at((8, 16.1)) and level.solid_at((8, 15.9)) == kept


def test_tiles_that_are_alike_can_still_be_picked_apart(read):
    same = [shaped(number, thing("", 0, 0, 16, 12)) for number in range(2)]
    content = tiled(tiles("art", "12"), tilesets=[tileset(*same)])
    assert picture(read(content, solid=2).level) == ".#"


def test_a_second_value_with_no_name_is_in_doubt(read):
    content = ldtk(int_grid("Collisions", ".2. ###"), values=("", ""))
    (doubt,) = (
        guess for guess in read(content).guesses if guess.role == "solid" and not guess.sure
    )
    assert doubt.what.startswith("tiles (value 2)")
    found = read(content, ladder=2)
    assert picture(found.level) == ".H. ###" and all(guess.sure for guess in found.guesses)
