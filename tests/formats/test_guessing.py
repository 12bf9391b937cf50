"""Roles from general signs, on maps made for the purpose, and the user's overrides."""

import pytest
from formats.making import (
    entities,
    entity,
    int_grid,
    ldtk,
    line,
    objects,
    picture,
    props,
    reference,
    save,
    shaped,
    thing,
    tiled,
    tiles,
    tileset,
)

from aggro import AggroError, AggroWarning, FileError
from aggro.formats.maps import load_level

EMPTY = "...... ...... ...... ......"
FLOOR = "...... ...... ...... ######"
FULL = "###### ###### ###### ######"
LEDGE = "...... ..##.. ...... ......"
ROOM = "###### #....# #....# ######"


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        *((n, "#") for n in ("Walls", "COLLISIONS", "trees_blocking", "SolidTiles", "obstacles2",
                             "COLLISIONLAYER", "not walkable", "Unwalkable", "wálls", "墙 walls")),
        *((n, ".") for n in ("trees_nonblocking", "non-blocking", "NoCollision", "WALLS_NONSOLID",
                             "Wall shadows", "BG walls", "wallpaper", "Coins", "Moving Platforms")),
        *((n, "=") for n in ("OneWay", "one-way platforms", "ONEWAYPLATFORMS", "jump_through")),
        *((n, "^") for n in ("Spikes", "KILLZONE", "Do not touch", "lava")),
        ("Ladders", "H"), ("water_blocking", "~"),
    ],
)  # fmt: skip
def test_layer_names(read, name, symbol):
    assert picture(read(tiled(tiles(name, "#."))).level) == symbol + "."


def test_a_group_names_its_layers_unless_they_name_themselves(read):
    inner = [tiles("one", "#.."), tiles("ladders", ".#."), tiles("shadows", "..#")]
    group = {"type": "group", "name": "Walls", "layers": inner}
    assert picture(read(tiled(group, size=(3, 1))).level) == "#H."


def test_ground_is_a_floor_from_above_and_solid_from_the_side(read):
    above = read(tiled(tiles("ground", FULL), tiles("walls", ROOM)))
    assert (above.view, picture(above.level)) == ("top", ROOM)
    side = read(tiled(tiles("ground", FLOOR), objects("o", thing("player", 16, 32, 16, 16))))
    assert (side.view, picture(side.level)) == ("side", FLOOR)


def test_an_island_and_a_small_dungeon_are_seen_from_above(read):
    player = objects("o", thing("player", 32, 16, 16, 16))
    assert read(tiled(tiles("ground", "...... .####. .####. ......"), player)).view == "top"
    walls, floor = (
        " ".join(["#" * 9, *["#.......#"] * 5, "#" * 9]),
        " ".join(["." * 9, *[".#######."] * 5, "." * 9]),
    )
    assert read(tiled(tiles("walls", walls), tiles("floor", floor), size=(20, 9))).view == "top"


def test_doubtful_ground_is_reported_and_the_view_settles_it(read):
    content = tiled(tiles("ground", LEDGE))
    found = read(content)
    assert (found.view, picture(found.level)) == (None, EMPTY)
    assert {guess.role for guess in found.guesses if not guess.sure} == {
        "view",
        "solid",
        "not solid",
    }
    assert picture(read(content, view="side").level) == LEDGE
    assert picture(read({**content, "properties": props(gravity=9.8)}).level) == LEDGE


def test_platforms_are_one_way_only_when_thin_and_beside_other_ground(read):
    assert picture(read(tiled(tiles("Platforms", LEDGE))).level) == LEDGE
    both = tiled(tiles("Terrain", FLOOR), tiles("Platforms", LEDGE))
    assert picture(read(both).level) == "...... ..==.. ...... ######"
    assert picture(read(both, one_way=[]).level) == "...... ..##.. ...... ######"
    thick = tiled(tiles("Terrain", FLOOR), tiles("Platforms", "##.... ##.... ...... ......"))
    assert picture(read(thick).level) == "##.... ##.... ...... ######"


def test_walls_are_art_only_where_collision_is_drawn_over_them(read):
    over = objects("collision", thing("", 0, 0, 48, 16))
    assert picture(read(tiled(tiles("walls", "####.."), over)).level) == "###..."
    assert picture(read(tiled(tiles("walls", "....##"), over)).level) == "###.##"


@pytest.mark.parametrize(
    ("yes", "no"), [(True, False), ("true", "False"), (1, 0), ("1", "0"), ("yes", "no")]
)
def test_collides_properties(read, yes, no):
    sets = [
        tileset(
            {"id": 0, "properties": props(collides=yes)},
            {"id": 1, "properties": props(Collides=no)},
        )
    ]
    assert picture(read(tiled(tiles("World", "123"), tilesets=sets)).level) == "#.."
    assert picture(read(tiled(tiles("collision", "123"), tilesets=sets)).level) == "#.#"
    assert picture(read(tiled(tiles("World", "3", properties=props(collides=yes)))).level) == "#"
    assert picture(read(tiled(tiles("walls", "3", properties=props(collides=no)))).level) == "."


def test_the_shape_of_a_coin_is_no_wall(read):
    sets = [tileset(shaped(0, thing("", 4, 4, 8, 8)))]
    assert (
        picture(read(tiled(tiles("Coins", "1."), tiles("Things", ".1"), tilesets=sets)).level)
        == ".#"
    )


def test_int_grid_values_go_by_their_names(read):
    values = ("rock", "ladder", "one_way", "spikes", "floor", "water")
    assert (
        picture(read(ldtk(int_grid("Collisions", "123456"), values=values), view="top").level)
        == "#H=^.~"
    )
    assert picture(read(ldtk(int_grid("Collisions", "12"), values=("ladder", None))).level) == "H#"


def test_only_a_locked_door_seen_from_above_blocks(read):
    doors = entities(
        entity("Door", [0, 0], locked=True),
        entity("Door", [16, 0], locked=False),
        entity("Door", [32, 0]),
    )
    content = ldtk(int_grid("Grid", "...#"), doors)
    assert [picture(read(content, view=view).level) for view in ("top", "side")] == ["#..#", "...#"]


@pytest.mark.parametrize(
    "name", ["Player", "mainPlayer", "MAINPLAYER", "player_start", "Hero", "Spawn Point", "start"]
)
def test_player_names(read, name):
    others = thing("enemy spawn"), thing("player death zone"), thing("coin spawn")
    assert read(tiled(objects("o", *others, thing(name, 5, 6)))).player.position == (5, 6)


def test_the_only_object_in_a_spawn_layer_is_the_player(read):
    assert read(tiled(objects("Spawn", thing("Zoë")))).player.name == "Zoë"
    assert read(tiled(objects("Spawn", thing("Zoë"), thing("Léo")))).player is None


def test_things_that_only_mention_an_enemy(read):
    names = "boss door", "enemy path", "guard wall", "waypoint", "Zombie", "enemy spawn", "frog"
    found = read(tiled(objects("Enemies", *map(thing, names), thing("gate guard 2"))))
    assert [enemy.marker.name for enemy in found.spawns] == [*names[4:], "gate guard 2"]


def test_enemies_painted_as_tiles(read):
    layers = tiles("Enemies", "#.2"), tiles("Player", ".#."), tiles("Above Player", "###")
    found = read(tiled(*layers, tilesets=[tileset({"id": 1, "type": "frog"})]))
    assert [(e.marker.type, e.marker.position) for e in found.spawns] == [
        ("", (8, 8)),
        ("frog", (40, 8)),
    ]
    assert found.player.position == (24, 8)


def routes(found):
    return [(enemy.route, enemy.closed) for enemy in found.spawns]


@pytest.mark.parametrize(
    "tie", [reference("path", 7), props(patrol="north"), props(PatrolRoute={"0": 7})]
)
def test_a_route_by_reference_or_name(read, tie):
    square = thing("north", 100, 100, id=7, polygon=line((0, 0), (9, 0), (9, 9)))
    found = read(tiled(objects("Enemies", thing("a", properties=tie), square)))
    assert routes(found) == [(((100, 100), (109, 100), (109, 109)), True)]


def test_points_that_name_the_next_make_a_loop(read):
    points = [
        thing("", 10 * n, 5, id=n, point=True, properties=reference("next", n % 3 + 1))
        for n in (1, 2, 3)
    ]
    found = read(tiled(objects("Enemies", thing("a", properties=reference("route", 1)), *points)))
    assert routes(found) == [(((10, 5), (20, 5), (30, 5)), True)]


def test_what_is_no_route(read):
    rope = thing("rope", 0, 0, id=3, polyline=line((0, 0), (50, 0)))
    guard = thing("guard", properties=[*props(patrol_speed=3), *reference("target", 4)])
    assert routes(read(tiled(objects("o", guard, rope, thing("player", 9, 9, id=4))))) == [
        ((), False)
    ]


def test_a_loose_route_goes_to_the_enemy_beside_it_or_gets_its_own(read):
    path = thing("patrol 1", 0, 0, polyline=line((0, 0), (50, 0)))
    walk = (((0, 0), (50, 0)), False)
    assert routes(read(tiled(objects("o", path, thing("orc", 25, 9), thing("orc", 25, 99))))) == [
        walk,
        ((), False),
    ]
    assert routes(read(tiled(objects("o", path)))) == [walk]


def test_boundaries_as_text_and_upright(read):
    across = thing("bat", 30, 9, properties=props(boundary_left="10", BOUNDARY_RIGHT="50"))
    upright = thing("bat", 30, 90, properties=props(boundary_bottom=8, boundary_top=48))
    assert routes(read(tiled(objects("o", across, upright)))) == [
        (((10, 9), (50, 9)), False),
        (((30, 120), (30, 80)), False),
    ]


@pytest.mark.parametrize(
    ("solid", "expected"),
    [
        ("Stuff", "###..."), ("stuff", "###..."), ("layer:Stuff", "###..."), (2, ".#...."),
        ("3", "..#..."), ([1, "tile:3"], "#.#..."), ("rock", "#....."), ("hard", ".#...."),
        ("kind=tree", ".#...."), ("property:weight=2", ".#...."), ("name:hut", "....#."),
        ("type:House", "....#."), (("walls", "hut"), "...##."), ([], "......"), (None, "...#.."),
    ],
)  # fmt: skip
def test_overrides(read, solid, expected):
    sets = [
        tileset(
            {"id": 0, "type": "rock"},
            {"id": 1, "properties": props(hard=True, kind="tree", weight="2")},
        )
    ]
    hut = objects("o", thing("hut", 64, 0, 16, 16, type="House"))
    content = tiled(tiles("Stuff", "123..."), tiles("walls", "...4.."), hut, tilesets=sets)
    assert picture(read(content, solid=solid).level) == expected


def test_every_role_can_be_named(read):
    content = tiled(
        tiles("a", "123456"),
        objects(
            "o",
            thing("me"),
            thing("it"),
            thing("zombie"),
            thing("l", 99, 99, polyline=line((0, 0), (1, 0))),
        ),
    )
    roles = {"solid": 1, "one_way": 2, "ladder": 3, "hazard": 4, "fence": 5, "smoke": 6}
    found = read(content, **roles, player="me", spawns="it", routes="l", view="top")
    assert (picture(found.level), found.player.name) == ("#=H^~%", "me")
    assert [(e.marker.name, e.route) for e in found.spawns] == [("it", ((99, 99), (100, 99)))]


def test_naming_a_layer_solid_keeps_what_names_itself_otherwise(read):
    content = ldtk(int_grid("Grid", "12"), values=("rock", "ladder"))
    assert picture(read(content, solid="Grid").level) == "#H"
    assert picture(read(content, solid=["rock", "ladder"]).level) == "##"
    mixed = objects("o", thing("", 0, 0, 16, 16), thing("zombie", 16, 0, 16, 16))
    assert picture(read(tiled(mixed, size=(2, 1)), solid="o").level) == "#."


def test_an_override_leaves_the_other_roles_to_be_guessed(read):
    sets = [tileset({"id": 0, "properties": props(collides=True, isLethal=True)})]
    for options in ({"solid": "collides"}, {"hazard": "isLethal"}):
        level = read(tiled(tiles("a", "1"), tilesets=sets), **options).level
        assert level.solid_at((8, 8))
        assert level.solid_at((8, 8), layers="hazard")
    assert picture(read(tiled(tiles("collision", "12")), hazard=2).level) == "#^"


def test_a_rectangle_around_the_map_is_no_wall(read):
    bounds = objects("bounds", thing("", 0, 0, 64, 16), thing("", 0, 0, 16, 16))
    assert picture(read(tiled(bounds, size=(4, 1))).level) == "#..."


def test_enemies_painted_as_values_or_chosen_by_tile_id(read):
    found = read(ldtk(int_grid("Collisions", "12"), values=("rock", "enemy")))
    assert (picture(found.level), found.spawns[0].marker.position) == ("#.", (24, 8))
    found = read(tiled(tiles("walls", "172")), spawns=7, player=2)
    assert (picture(found.level), found.spawns[0].marker.position) == ("#..", (24, 8))
    assert found.player.position == (40, 8)


def test_a_wrong_override_gets_the_nearest_name(read):
    content = tiled(tiles("Walls", "#"))
    with pytest.raises(
        FileError, match=r"map\.tmx: nothing matches solid='wals'\. Did you mean 'Walls'"
    ):
        read(content, solid="wals")
    for options in (
        {"solid": 1.5},
        {"solid": True},
        {"y": "left"},
        {"view": "Top"},
        {"level": 1.5},
    ):
        with pytest.raises(AggroError, match=rf"^{next(iter(options))} "):
            read(content, **options)


def test_a_level_with_no_walls_warns_and_lists_candidates(tmp_path):
    path = save(tmp_path / "a.tmj", tiled(tiles("Layer A", "#"), tiles("Layer B", "#")))
    with pytest.warns(AggroWarning, match="'Layer A', 'Layer B'"):
        load_level(path)
    assert picture(load_level(path, solid=[])) == "."


def test_points_snapped_to_the_top_of_the_ground_are_seen_from_the_side(read):
    cast = objects("o", thing("slime", 24, 48), thing("player", 56, 48))
    found = read(tiled(tiles("Ground", FLOOR), cast))
    assert found.view == "side" and found.level.solid_at((24, 56))


def lines_called(*names):
    return [
        thing(name, 60, 16 * n, id=n + 1, polyline=line((0, 0), (30, 0)))
        for n, name in enumerate(names, 1)
    ]


def test_a_route_is_found_by_a_name_of_digits_before_an_id(read):
    guard = thing("guard", 8, 8, id=1, properties=props(route="2"))
    found = read(tiled(tiles("walls", FLOOR), objects("o", guard, *lines_called("1", "2"))))
    assert found.spawns[0].route == ((60, 32), (90, 32))


def test_a_route_that_names_no_line_is_warned_of(read):
    guard = thing("guard", 8, 8, id=1, properties=props(route="nrth"))
    with pytest.warns(AggroWarning, match="Did you mean 'north'"):
        read(tiled(tiles("walls", FLOOR), objects("o", guard, *lines_called("north"))))


def test_a_note_among_the_enemies_is_not_one(read):
    note = thing("", 0, 0, 80, 18, text={"text": "guards go here"})
    assert len(read(tiled(tiles("walls", FLOOR), objects("Enemies", thing(), note))).spawns) == 1
