"""A guess is tested against its map, and the report accounts for everything in the map."""

import re
from ast import literal_eval

import pytest
from formats.making import (
    entities,
    entity,
    int_grid,
    ldtk,
    objects,
    picture,
    props,
    reference,
    save,
    thing,
    tiled,
    tiles,
    tileset,
)

from aggro import AggroWarning, load_level

FLOOR = "...... ...... ...... ######"
ROOM = "###### #....# #....# ######"
FULL = "###### ###### ###### ######"


def about(found, label):
    (guess,) = (guess for guess in found.guesses if label in guess.what)
    return guess


def advice(guess, keyword):
    """The keyword that a guess says to pass, ready to be passed."""
    return {keyword: literal_eval(re.search(rf"{keyword}=(\[.*?\])", guess.why)[1])}


def names(found):
    return [spawn.marker.name for spawn in found.spawns]


def test_every_layer_class_and_value_is_in_the_report(read):
    classes = [thing("", 20, 20, 4, 4, type=f"kind {letter}") for letter in "abcdefghi"]
    layers = [tiles("walls", ROOM), tiles("shadows", FLOOR), tiles("unused", "." * 6)]
    layers += [objects("things", *classes), {"type": "imagelayer", "name": "mural"}]
    for options in ({}, {"solid": "walls"}, {"solid": [], "spawns": "kind a"}):
        report = " ".join(guess.what for guess in read(tiled(*layers), **options).guesses)
        for label in [each["name"] for each in layers] + [each["type"] for each in classes]:
            assert repr(label) in report
    found = read(ldtk(int_grid("Grid", "123"), values=("wall", "mud", None)))
    assert not about(found, "'mud'").sure and not about(found, "value 3").sure


@pytest.mark.parametrize(
    "layer",
    [
        objects("Barrels", thing("", 16, 16, 16, 16)),
        objects("Barrels", thing("", 16, 32, 16, 16, gid=1)),
        objects("Coins", thing("", 16, 16, 16, 16)),
        tiles("Hedges", "...... .#.... ...... ......"),
    ],
    ids=["rectangles", "pictures", "bare pickups", "tiles"],
)
def test_what_might_block_is_unsure_and_its_advice_works(read, layer):
    content = tiled(tiles("walls", ROOM), layer)
    guess = about(read(content), repr(layer["name"]))
    assert (guess.role, guess.sure) == ("ignored", False)
    settled = read(content, view="top", **advice(guess, "solid"))
    assert picture(settled.level) == "###### ##...# #....# ######"
    assert all(guess.sure for guess in settled.guesses)


def test_an_unknown_creature_is_unsure_and_its_advice_keeps_the_others(read):
    content = tiled(tiles("walls", ROOM), objects("o", thing("orc", 24, 24), thing("imp", 40, 24)))
    guess = about(read(content), "'imp'")
    assert not guess.sure and names(read(content, **advice(guess, "spawns"))) == ["orc", "imp"]
    assert names(read(content, spawns=["...", "imp"])) == ["orc", "imp"]


def test_what_is_plainly_something_else_is_ignored_for_sure(read):
    things = thing("coin", 20, 20, 4, 4), thing("exit", 30, 20, 4, 4)
    note = thing("hello", 0, 0, 9, 9, text={"text": "Hello"})
    layers = tiles("Layer 1", FULL), tiles("Layer 2", ROOM), tiles("collision", ROOM)
    found = read(tiled(*layers, objects("o", *things, note)), view="top")
    assert [guess.sure for guess in found.guesses if guess.role == "ignored"] == [True] * 5


@pytest.mark.parametrize("values", [(None, None), ("stone", "carpet"), ("wall", "moss")])
@pytest.mark.parametrize("cast", [[], [entity("Player", [16, 16]), entity("Mob", [48, 32])]])
def test_a_value_that_is_stood_on_or_enclosed_is_a_floor(read, values, cast):
    grid = int_grid("Collisions", ROOM.replace(".", "2"))
    found = read(ldtk(grid, entities(*cast), values=values))
    assert (found.view, picture(found.level)) == ("top", ROOM)


def test_the_first_value_may_be_the_floor(read):
    grid = int_grid("Grid", ROOM.replace("#", "2").replace(".", "1"))
    found = read(ldtk(grid, entities(entity("Player", [16, 16])), values=(None, None)))
    assert picture(found.level) == ROOM


def test_a_value_that_would_seal_the_player_in_is_open(read):
    rows = ["#" * 12, "#.2" + "." * 8 + "#", "###" + "." * 8 + "#", "#" * 12]
    cast = entities(entity("Player", [16, 16]), entity("Mob", [96, 16]))
    content = ldtk(int_grid("Collisions", " ".join(rows)), cast, values=("wall", "curtain"))
    found = read(content, view="top")
    assert picture(found.level) == " ".join(rows).replace("2", ".")
    assert "sealed in" in about(found, "'curtain'").why


def test_a_locked_door_seals_nobody_in(read):
    rows = ["#" * 12, "#" + "." * 10 + "#", "###" + "." * 8 + "#", "#" * 12]
    cast = (
        entity("Player", [16, 16]),
        entity("Mob", [96, 16]),
        entity("Door", [32, 16], locked=True),
    )
    found = read(ldtk(int_grid("Collisions", " ".join(rows)), entities(*cast)), view="top")
    assert found.level.solid_at((40, 24)) and all(guess.sure for guess in found.guesses)


@pytest.mark.parametrize("y", ["down", "up"])
def test_the_layer_that_everyone_stands_on_is_the_ground(read, y):
    cast = objects(
        "o", *(thing(n, 16 * i, 32, 16, 16) for i, n in enumerate(["hero", "orc", "orc"]))
    )
    content = tiled(tiles("Birds", "###### ...... ...... ......"), tiles("Main", FLOOR), cast)
    found = read(content, y=y)
    assert (found.view, picture(found.level)) == ("side", FLOOR)
    assert "no floor below" in about(found, "'Main'").why


def test_ground_that_everyone_would_be_buried_in_is_seen_from_above(read):
    ground = objects("Ground", thing("", 0, 32, 96, 32))
    content = tiled(ground, objects("o", thing("hero", 24, 48)), properties=props(gravity=1))
    found = read(content)
    assert (found.view, found.level.solid_at((24, 48))) == ("top", False)
    assert not found.guesses[0].sure and "view='side'" in found.guesses[0].why


def test_walls_that_the_map_contradicts_stay_but_are_unsure(read, tmp_path):
    content = tiled(tiles("walls", FULL), objects("o", thing("orc", 24, 24), thing("orc", 40, 24)))
    found = read(content)
    assert picture(found.level) == FULL and not about(found, "'walls'").sure
    path = save(tmp_path / "a.tmj", content)
    with pytest.warns(AggroWarning, match="most enemies would stand in a wall.*solid="):
        load_level(path)
    assert picture(load_level(path, solid=[...])) == FULL


def test_a_missing_floor_puts_what_was_left_open_in_doubt(read):
    layers = tiles("walls", "#..... #..... #..... #....."), tiles("background", FLOOR)
    found = read(tiled(*layers, objects("o", thing("hero", 56, 24))), view="side")
    assert not about(found, "'background'").sure and not about(found, "'hero'").sure


def test_a_start_in_a_wall_gives_way_to_the_next(read):
    starts = objects("o", thing("start", 8, 8), thing("spawn", 24, 24))
    assert read(tiled(tiles("walls", ROOM), starts)).player.position == (24, 24)


@pytest.mark.parametrize("key", ["type", "kind", "class"])
def test_characters_painted_as_tiles_with_a_property(read, key):
    kinds = [
        {"id": n, "properties": props(**{key: k})} for n, k in enumerate(("player", "bat", "imp"))
    ]
    content = tiled(tiles("cast", "1.23"), tilesets=[tileset(*kinds)])
    found = read(content)
    assert found.player.position == (8, 8)
    assert [(s.marker.type, s.marker.position) for s in found.spawns] == [("bat", (40, 8))]
    assert len(read(content, **advice(about(found, "'imp'"), "spawns")).spawns) == 2


@pytest.mark.parametrize(
    "warp",
    [
        thing("start", 40, 24, properties=props(targetMap="cave")),
        thing("spawn point", 40, 24, properties=props(file="cave.tmx")),
        thing("player warp", 40, 24),
        thing("player mover", 40, 24, properties=props(destination="cave")),
    ],
)
def test_a_way_to_another_place_is_not_the_start(read, warp):
    assert read(tiled(tiles("walls", ROOM), objects("o", warp))).player is None
    both = objects("o", warp, thing("start", 24, 24))
    assert read(tiled(tiles("walls", ROOM), both)).player.position == (24, 24)


@pytest.mark.parametrize(
    "name", ["killing_ground", "KillerFloor", "damaging terrain", "hurting wall"]
)
def test_ground_that_kills_is_a_hazard(read, name):
    for layer in (objects("o", thing("", 0, 0, 16, 16, type=name)), tiles(name, "#")):
        assert picture(read(tiled(layer, size=(1, 1)), view="side").level) == "^"


def test_ground_with_a_damage_property_hurts(read):
    sets = [tileset({"id": 1, "properties": props(damage=10)})]
    level = read(tiled(tiles("ground", "12"), tilesets=sets), view="top").level
    assert picture(level) == ".^"


@pytest.mark.parametrize(
    "layers",
    [
        [objects("o", thing("boss desk", 24, 24), thing("desk", 40, 24))],
        [objects("o", thing("boss desk", 24, 24, 8, 8, properties=props(solid=True)))],
        [objects("office", thing("boss desk", 24, 24)), objects("o", thing("orc", 40, 24))],
    ],
)
def test_furniture_that_belongs_to_an_enemy_is_not_one(read, layers):
    assert "boss desk" not in names(read(tiled(tiles("walls", ROOM), *layers)))


def test_a_name_that_goes_on_is_taken_but_unsure(read):
    cast = objects("o", thing("goblin archer", 24, 24), thing("blue slime 2", 40, 24))
    found = read(tiled(tiles("walls", ROOM), cast))
    assert names(found) == ["goblin archer", "blue slime 2"]
    assert not about(found, "archer").sure and about(found, "slime").sure


def test_a_soldier_who_talks_like_the_other_townsfolk_is_no_enemy(read):
    folk = [
        thing("person", 24, 24, type=t, properties=props(dialogue="Hi"))
        for t in ("soldier", "cook")
    ]
    assert not read(tiled(tiles("walls", ROOM), objects("o", *folk))).spawns


def test_patches_where_monsters_lurk_are_not_monsters(read):
    def monsters(gap):
        patch = [thing("", n % 4 * gap, n // 4 * gap, 16, 16, id=n + 1) for n in range(16)]
        return read(tiled(objects("Monsters", *patch))).spawns

    assert (len(monsters(16)), len(monsters(24))) == (0, 16)


def test_a_tile_larger_than_the_grid_blocks_its_cell_and_says_so(read):
    content = tiled(tiles("walls", ".. #."), tilesets=[tileset(tilewidth=32, tileheight=32)])
    found = read(content)
    assert picture(found.level) == ".. #." and "larger than its cell" in about(found, "'walls'").why


def test_water_in_a_collision_grid_is_open_from_the_side(read):
    found = read(ldtk(int_grid("Collide", "#22# ####"), values=("wall", "water")), view="side")
    assert picture(found.level) == "#..# ####" and not about(found, "'water'").sure


@pytest.mark.parametrize("who", ["enemy", "player"])
def test_a_nameless_wall_that_says_whom_it_stops_is_no_character(read, who):
    stop = thing("", 32, 32, 16, 16, properties=props(**{who: True}))
    found = read(tiled(tiles("ground", FLOOR), objects("collision", stop)), view="side")
    assert not (found.spawns or found.player) and found.level.solid_at((40, 40))
    assert not about(found, "'collision'").sure


@pytest.mark.parametrize("layer", ["Dungeon", "Ground"])
def test_where_only_the_floor_is_marked_the_rest_blocks(read, layer):
    sets = [tileset({"id": 1, "properties": props(walkable=True)})]
    found = read(tiled(tiles(layer, ROOM.replace(".", "2")), tilesets=sets))
    assert (found.view, picture(found.level)) == ("top", ROOM)
    assert [guess.sure for guess in found.guesses if guess.role == "solid"] == [False]


def test_a_property_with_no_value_is_a_mark(read):
    sets = [tileset({"id": 0, "properties": props(blocked="")})]
    assert picture(read(tiled(tiles("1", ROOM.replace(".", "2")), tilesets=sets)).level) == ROOM


def test_a_tile_with_an_unknown_property_is_not_surely_part_of_the_floor(read):
    sets = [tileset({"id": 1, "properties": props(mur=True)})]
    layers = tiles("1", "###### ##2### ###### ######"), tiles("walls", ROOM)
    found = read(tiled(*layers, tilesets=sets), view="top")
    assert [guess.sure for guess in found.guesses if guess.role == "ignored"] == [True, False]


def test_walls_that_are_partly_under_collision_may_be_art(read):
    found = read(tiled(tiles("walls", ROOM), objects("collision", thing("", 0, 0, 96, 16))))
    assert picture(found.level) == ROOM and not about(found, "'walls'").sure


def test_a_nameless_shape_among_named_walls_and_characters_is_unsure(read):
    things = [thing("wall", 16 * n, 0, 16, 16) for n in range(3)]
    found = read(
        tiled(objects("obstacles", *things, thing("", 0, 32, 9, 9), thing("hero", 60, 60)))
    )
    assert [guess.sure for guess in found.guesses if guess.role == "solid"] == [True, False]


@pytest.mark.parametrize(("others", "sure"), [(["visit town", "visit mill"], False), ([], True)])
def test_a_hazard_that_is_named_like_harmless_things_is_unsure(read, others, sure):
    things = [thing(name, 20, 20, 8, 8) for name in ["visit lava", *others]]
    guess = about(read(tiled(tiles("walls", ROOM), objects("o", *things))), "'visit lava'")
    assert (guess.role, guess.sure) == ("hazard", sure)


def test_a_route_that_cannot_be_followed_is_reported(read):
    orc = thing("orc", 24, 24, properties=props(patrol="20,20; 70,20"))
    content = tiled(tiles("walls", ROOM), objects("o", orc))
    (guess,) = (guess for guess in read(content).guesses if guess.role == "routes")
    assert not guess.sure and "'patrol'" in guess.why
    assert all(guess.sure for guess in read(content, view="top", routes=[]).guesses)


def test_with_no_player_a_lone_object_may_be_it(read):
    content = tiled(tiles("walls", ROOM), objects("debut", thing("", 24, 24)))
    assert "player='debut'" in about(read(content), "'debut'").why
    assert read(content, player="debut").player.position == (24, 24)


def test_other_classes_of_tile_in_a_collision_layer_are_unsure(read):
    kinds = enumerate(["collision", "level_end", "enemy_patrol"])
    sets = [tileset(*({"id": number, "type": kind} for number, kind in kinds))]
    content = tiled(tiles("Collision", "###### #.3..2 ######"), tilesets=sets)
    found = read(content)
    assert [about(found, f"'{kind}'").sure for kind in ("collision", "level_end")] == [True, False]
    found = read(content, **advice(about(found, "'enemy_patrol'"), "spawns"))
    assert [spawn.marker.position for spawn in found.spawns] == [(40, 24)]


def test_a_painted_layer_of_enemies_may_hold_the_start_and_the_exit(read):
    cast = tiles("enemies", ".....4 .....4 23.3.4 ......")
    found = read(tiled(tiles("walls", FLOOR), cast))
    for number, doubt in (2, "used once"), (3, "other things"), (4, "edge to edge"):
        assert doubt in about(found, f"tile {number}").why
    assert not any(guess.sure for guess in found.guesses if guess.role == "spawns")
    plain = read(tiled(tiles("walls", FLOOR), tiles("enemies", "...... ...... 23.3.2 ......")))
    assert about(plain, "tile 2, tile 3").sure
    found = read(tiled(tiles("walls", FLOOR), cast), player=2, spawns=3)
    assert found.player.position == (8, 40)
    assert [spawn.marker.position for spawn in found.spawns] == [(24, 40), (56, 40)]


def test_a_layer_that_holds_walls_is_not_ignored_for_its_name(read):
    wall, ledge = thing("wall", 0, 0, 16, 64), thing("gnd", 16, 48, 80, 16)
    assert about(read(tiled(objects("triggers", ledge))), "'gnd'").sure
    assert not about(read(tiled(objects("triggers", wall, ledge))), "'gnd'").sure


@pytest.mark.parametrize(("value", "count"), [("yes", 1), ("Yes", 1), ("no", 0)])
def test_yes_turns_a_property_on(read, value, count):
    one = thing("", 32, 32, 16, 16, gid=1, properties=props(enemy=value))
    assert len(read(tiled(tiles("walls", ROOM), objects("things", one))).spawns) == count


@pytest.mark.parametrize(
    ("marks", "symbol"),
    [({"spike": "up"}, "^"), ({"spike": "none"}, "."), ({"death_sound": "a"}, ".")],
)
def test_a_property_may_name_a_sort_of_hazard(read, marks, symbol):
    sets = [tileset({"id": 1, "properties": props(**marks)})]
    found = read(tiled(tiles("walls", "#.."), tiles("world", ".2."), tilesets=sets))
    assert picture(found.level) == f"#{symbol}."


def test_a_layer_that_buries_everyone_and_fills_the_map_is_a_backdrop(read):
    hero = objects("things", thing("player", 24, 40))
    found = read(tiled(tiles("platform", FULL), tiles("walls", FLOOR), hero))
    assert picture(found.level) == FLOOR and not about(found, "'platform'").sure
    found = read(
        tiled(tiles("platform", FULL), tiles("walls", FLOOR), hero), solid=[..., "platform"]
    )
    assert picture(found.level) == FULL


def test_ground_is_solid_if_nothing_else_would_hold_the_player_up(read):
    rows = "...... ...... ...... ...... ..##.. ...... ...... ......"
    layers = tiles("ground", rows), objects("things", thing("player", 40, 8))
    found = read(tiled(*layers))
    assert found.view == "side" and picture(found.level) == rows
    assert not any(guess.sure for guess in found.guesses if guess.role in ("view", "solid"))
    assert "#" not in picture(read(tiled(*layers), view="top").level)


def test_what_a_switch_targets_is_not_a_route(read):
    switch = thing("switch", 24, 24, properties=reference("target", 7))
    found = read(tiled(tiles("walls", ROOM), objects("o", switch, thing("hatch", 40, 24, id=7))))
    assert about(found, "'hatch'").role == "ignored"


def test_the_advice_picks_no_other_object_of_the_same_class(read):
    row = enumerate(("wall", "checkpoint", "pillar"))
    things = [thing(name, 16 * col, 0, 16, 16, type="Zed") for col, name in row]
    level = tiled(objects("o", *things), size=(3, 1))
    assert picture(read(level, **advice(about(read(level), "'pillar'"), "solid")).level) == "#.#"
