"""A map's moving platforms."""

from types import SimpleNamespace

import pytest
from formats.making import objects, props, save, thing, tiled, tiles

import aggro
from aggro.tools.checker import check

ROWS = " ".join(["." * 30] * 6 + ["####" + "." * 22 + "####"] * 2)
KIND = aggro.Walker(aggro.Legs(80, 260, 900), size=(12, 16))
FERRY = props(boundary_left=64, boundary_right=416, change_x=1)


def with_platform(properties, name="", layer="Moving Platforms", others=()):
    platform = thing(name, 200, 96, 48, 8, id=1, properties=properties)
    return tiled(tiles("Walls", ROWS), objects(layer, platform), objects("Enemies", *others))


def test_it_is_inert_until_the_game_first_moves_it(read):
    level = read(with_platform(FERRY), view="side").level
    (ferry,) = level.platforms
    assert (ferry.rect, ferry.between) == ((200, 96, 48, 8), ((88, 100), (392, 100)))
    assert not level.solid_at((220, 100)) and not KIND.find_path(level, (20, 88), (450, 88))
    ferry.position = (224, 100)
    assert KIND.find_path(level, (20, 88), (450, 88))


@pytest.mark.parametrize(("y", "ends"), [("up", (20, 96)), ("down", (108, 32))])
def test_heights_count_up_from_the_bottom_of_the_map(read, y, ends):
    content = with_platform(props(boundary_bottom=16, boundary_top=100), "lift", "Things")
    (lift,) = read(content, y=y).level.platforms
    assert lift.between == ((224, ends[0]), (224, ends[1]))


def test_it_takes_the_size_of_the_sprite_and_keeps_its_boundaries(read):
    (ferry,) = read(with_platform(FERRY)).level.platforms
    ferry.position = SimpleNamespace(left=204, right=244, top=98, bottom=102)
    assert (ferry.rect, ferry.between) == ((204, 98, 40, 4), ((84, 100), (396, 100)))


def test_what_is_no_platform_or_cannot_move_is_left_out(read):
    assert not read(with_platform(FERRY, "saw")).level.platforms
    found = read(with_platform(props(boundary_left=210, boundary_right=230)))
    assert not found.level.platforms
    assert any("no room to move" in guess.why and not guess.sure for guess in found.guesses)


def test_the_checker_counts_on_it(tmp_path):
    route = props(boundary_left=20, boundary_right=450)
    enemy = thing("goblin", 14, 80, 12, 16, id=2, properties=route)
    for properties, codes in (FERRY, []), ([], ["unreachable_waypoint"]):
        path = save(tmp_path / "map.tmj", with_platform(properties, others=[enemy]))
        assert [each.code for each in check(path, KIND, view="side").problems] == codes
