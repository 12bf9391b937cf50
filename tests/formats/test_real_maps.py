"""Maps from real games, against the counts and descriptions that come with them."""

import json
from collections import Counter

import pytest
import pytiled_parser
from formats.making import FLIP_DIAGONAL, picture, save

from aggro import FileError, Layer
from aggro.formats.maps import read_map, read_raw_map
from aggro.level.level import space_of

LADDERS = "tiled/arcade/map_with_ladders.json"
LAVA = "tiled/arcade/map2_level_1.json"
ZOMBIES = "tiled/kidscancode/maps/level1.tmx"
PIRATES = "tiled/super-pirate-world/levels/1.tmx"
KNIGHT = "tiled/sticker-knight/sandbox2.tmx"
OUTSIDE = "tiled/tiled-outside/orthogonal-outside.tmx"
BEVY = "tiled/bevy-ecs-tiled/demo_platformer/demo.tmx"
FLAME_1 = "tiled/flame-platformer/tiles/Level1.tmx"
FLAME_2 = "tiled/flame-platformer/tiles/Level2.tmx"
RPG = "tiled/community-rpg/maps/main_map.json"
MELON = "tiled/melonjs/map/area01.tmx"
BONFIRE = "tiled/bonfire/platform/platform_map.tmj"
PHASER = "tiled/phaser-matter/tilemaps/level.json"
CAVES = "ldtk/samples/Typical_2D_platformer_example.ldtk"
DUNGEON = "ldtk/samples/Typical_TopDown_example.ldtk"


@pytest.fixture(scope="module")
def facts(levels):
    return json.loads((levels / "facts.json").read_text(encoding="utf-8"))["maps"]


def filled(level, layers):
    """The cells within the edges that hold any of these layers."""
    cells, (x0, y0, x1, y1) = space_of(level).cells, (round(n / level.tile) for n in level.edges)
    places = ((col, row) for col in range(x0, x1) for row in range(y0, y1))
    return {place for place in places if cells.any[cells.index(*place)] & layers}


def peer_cells(path, wanted):
    """The cells that pytiled-parser finds filled in some layers."""
    layers = [layer for layer in pytiled_parser.parse_map(path).layers if wanted(layer.name)]
    rows = [pair for layer in layers for pair in enumerate(layer.data)]
    return {(col, row) for row, line in rows for col, gid in enumerate(line) if gid}


def test_tiled_maps_agree_with_their_facts(levels, facts):
    maps = {name: f for name, f in facts.items() if f.get("orientation") == "orthogonal"}
    assert len(maps) >= 16
    for name, fact in maps.items():
        raw, level = read_raw_map(levels / name), read_map(levels / name).level
        counts = [
            {
                "name": grid.layer.path,
                "non_empty": sum(grid.counts[n] for n in grid.tiles),
                "flipped": sum(grid.counts[n] for n in grid.tiles if n >= FLIP_DIAGONAL),
            }
            for grid in raw.grids
        ]
        assert counts == fact["tile_layers"], name
        objects = {each["name"].split("/")[-1]: each["objects"] for each in fact["object_layers"]}
        assert Counter(marker.layer for marker in level.markers) == Counter(objects), name
        assert level.tile == fact["tile_width"]
        if not fact["infinite"]:
            assert level.edges == (0, 0, fact["width"] * level.tile, fact["height"] * level.tile)


def test_ldtk_levels_agree_with_their_facts(levels, facts):
    listed = [(n, *each) for n, f in facts.items() for each in enumerate(f.get("levels", []))]
    assert len(listed) >= 27
    for name, index, fact in listed:
        raw, level = (
            read_raw_map(levels / name, index),
            read_map(levels / name, level=fact["name"]).level,
        )
        assert level.edges == (0, 0, fact["pixel_width"], fact["pixel_height"])
        for grid, layer in zip(raw.grids, fact["tile_layers"], strict=True):
            assert (grid.layer.name, grid.cols, grid.rows) == (
                layer["name"],
                layer["width"],
                layer["height"],
            )
            if "by_value" in layer:
                assert {str(n): grid.counts[n] for n in grid.tiles} == layer["by_value"]
        kinds = sum((Counter(each["by_identifier"]) for each in fact["object_layers"]), Counter())
        assert Counter(marker.name for marker in level.markers) == kinds


def test_ldtk_walls_and_ladders_in_every_level(levels, facts):
    for name, layer, walls, ladder in [
        (CAVES, "Collisions", "13", "2"),
        ("ldtk/samples/SeparateLevelFiles.ldtk", "IntGrid", "1", ""),
        ("ldtk/samples/Test_file_for_API_showing_all_features.ldtk", "IntGrid_with_rules", "1", ""),
        ("ldtk/tests/multiWorldsTest.ldtk", "IntGrid", "1", ""),
    ]:
        for index, fact in enumerate(facts[name]["levels"]):
            values = next(each["by_value"] for each in fact["tile_layers"] if each["name"] == layer)
            drawn = picture(read_map(levels / name, level=index).level)
            assert drawn.count("#") == sum(values.get(value, 0) for value in walls), (name, index)
            assert drawn.count("H") == values.get(ladder, 0)


def test_ldtk_views_and_doors_in_every_level(levels):
    assert [read_map(levels / CAVES, level=n).view for n in range(4)] == ["side"] * 4
    for index in range(3):
        found = read_map(levels / DUNGEON, level=index)
        assert found.view == "top"
        bare = read_map(levels / DUNGEON, level=index, solid="walls").level
        markers = found.level.markers
        added = [m for m in markers if found.level.solid_at(m.position) > bare.solid_at(m.position)]
        assert added == [marker for marker in markers if marker.name in ("Door", "SecretWall")]


@pytest.mark.parametrize(
    ("name", "view", "player", "enemies", "routes"),
    [
        (LADDERS, "side", None, 3, 3),
        (LAVA, "side", None, 0, 0),
        (ZOMBIES, "top", (352, 224), 30, 0),
        (PIRATES, "side", (357, 1380), 12, 0),
        (KNIGHT, "side", (352, 368), 3, 0),
        (OUTSIDE, "top", (200, 168), 2, 2),
        (BEVY, "side", (-622.935, 428.263), 1, 1),
        (FLAME_2, "side", (48, 176), 2, 2),
        (RPG, "top", None, 4, 2),
        (MELON, "side", (144, 256), 1, 1),
        (BONFIRE, "side", None, 5, 0),
        (PHASER, "side", (100, 250), 0, 0),
        (CAVES, "side", (184, 196), 3, 3),
        (DUNGEON, "top", (168, 168), 0, 0),
    ],
)
def test_view_player_and_enemies(levels, name, view, player, enemies, routes):
    found = read_map(levels / name)
    assert (found.view, found.player and found.player.position) == (view, player)
    assert (len(found.spawns), sum(bool(e.route) for e in found.spawns)) == (enemies, routes)
    stuck = [e.marker.type for e in found.spawns if found.level.solid_at(e.marker.position)]
    assert stuck == (["grey_dog"] if name == RPG else [])  # It is a yard, drawn around a house.


@pytest.mark.parametrize(
    ("name", "layers", "wanted"),
    [
        (LADDERS, Layer.WALL, "Platforms".__eq__),
        (LADDERS, Layer.LADDER, "Ladders".__eq__),
        (LAVA, Layer.HAZARD, "Don't Touch".__eq__),
        (PIRATES, Layer.WALL, "Terrain".__eq__),
        (PIRATES, Layer.ONE_WAY, "Platforms".__eq__),
        (RPG, Layer.SOLID, lambda name: name.endswith("_blocking")),
        (PHASER, Layer.WALL, ("Ground", "Lava").__contains__),
    ],
)
def test_tile_terrain_is_where_pytiled_parser_has_the_tiles(levels, name, layers, wanted):
    assert filled(read_map(levels / name).level, layers) == peer_cells(levels / name, wanted)


def test_hand_drawn_shapes_may_spill_over_but_leave_no_tile_out(levels):
    ours = filled(read_map(levels / LAVA).level, Layer.WALL)
    theirs = peer_cells(levels / LAVA, "Platforms".__eq__)
    assert ours >= theirs
    assert all(
        any((c + i, r + j) in theirs for i in (-1, 0, 1) for j in (-1, 0, 1)) for c, r in ours
    )


@pytest.mark.parametrize(
    ("name", "layer", "label", "count"),
    [
        (ZOMBIES, "Obstacles", "wall", 58),
        (FLAME_1, "Platforms", "", 3),
        (FLAME_2, "Platforms", "", 5),
    ],
)
def test_walls_are_exactly_the_rectangles_that_pytiled_parser_reads(
    levels, tmp_path, name, layer, label, count
):
    # pytiled-parser can't open a map that lacks these attributes, as older ones do.
    text = (levels / name).read_text(encoding="utf-8")
    path = levels / name
    if "infinite=" not in text:
        newer = '<map infinite="0" nextlayerid="9" tiledversion="1.10" '
        for tag, added in ("<map ", newer), ("<layer ", '<layer id="1" '):
            text = text.replace(tag, added)
        path = save(tmp_path / "newer.tmx", text)
    (group,) = (each for each in pytiled_parser.parse_map(path).layers if each.name == layer)
    rects = [(*o.coordinates, *o.size) for o in group.tiled_objects if o.name == label]
    level = read_map(levels / name).level
    assert len(rects) == count
    for x in range(0, int(level.edges[2]), 23):
        for y in range(0, int(level.edges[3]), 23):
            px, py = x + 0.123, y + 0.123
            inside = any(a < px < a + w and b < py < b + h for a, b, w, h in rects)
            assert level.solid_at((px, py)) == inside


def test_only_tiles_with_shapes_are_solid_where_nothing_is_named(levels):
    assert 256 <= len(filled(read_map(levels / BONFIRE).level, Layer.WALL)) <= 256 + 6
    assert len(filled(read_map(levels / BEVY).level, Layer.WALL)) == 107 - 4  # Four are scenery.


def test_a_slope_is_a_slope(levels):
    level = read_map(levels / BEVY).level
    hit = level.raycast((11.25 * 128, 0), (0, 1), 2000)
    assert hit.point.y == pytest.approx(5.75 * 128, abs=1)  # Its shape was drawn by eye.
    assert hit.normal == pytest.approx((-(0.5**0.5), -(0.5**0.5)), abs=0.01)
    assert level.edges[0] == -16 * 128


def test_platform_lines_are_one_way_and_not_routes(levels):
    found = read_map(levels / MELON)
    lines = [marker for marker in found.level.markers if marker.type == "platform"]
    assert len(lines) == 9
    for marker in lines:
        above = marker.position - (0, 8)
        assert found.level.raycast(above, (0, 1), 16, layers="one_way").distance == 8
        assert found.level.raycast(above, (0, 1), 16) is None
    assert found.spawns[0].route == ((288, 352), (640, 352))


@pytest.mark.parametrize(
    ("name", "labels"),
    [(KNIGHT, {"spikes"}), (PIRATES, {"floor_spike", "saw", "spike"}), (BEVY, {"KillZone"})],
)
def test_hazard_objects(levels, name, labels):
    level = read_map(levels / name).level
    hazards = [marker for marker in level.markers if {marker.name, marker.type} & labels]
    assert hazards
    assert all(level.solid_at(marker.position, layers="hazard") for marker in hazards)


def test_static_bodies_block_and_the_scenery_beside_them_does_not(levels):
    level = read_map(levels / KNIGHT).level
    for marker in (m for m in level.markers if m.layer in ("ground", "bounds", "game")):
        static = marker.properties.get("bodyType") == "static"
        assert level.solid_at(marker.position) == static, marker


def test_routes(levels):
    assert read_map(levels / FLAME_2).spawns[0].route == ((624, 112), (736, 96))
    assert read_map(levels / CAVES).spawns[0].route == ((328, 150), (32.5 * 16, 9.5 * 16))
    assert [p.x for p in read_map(levels / BEVY).spawns[0].route] == pytest.approx(
        [815.152, 345.455, -212.118]
    )
    loops = [
        (e.marker.type, len(e.route), e.closed) for e in read_map(levels / RPG).spawns if e.route
    ]
    assert loops == [("orange_cat", 6, True), ("orange_dog", 28, True)]
    # Arcade's example draws this map at half size, and its boundaries are in those pixels.
    ranges = [[p.x for p in enemy.route] for enemy in read_map(levels / LADDERS).spawns]
    assert ranges == [[256, 640], [1280, 1920], [1408, 1792]]


def test_maps_that_mark_nothing_say_so(levels, facts):
    for name in facts:
        if facts[name].get("orientation") == "orthogonal" and (
            "rs-tiled" in name or "pytiled" in name
        ):
            found = read_map(levels / name)
            assert (found.view, filled(found.level, Layer.ALL)) == (None, set())
            assert any("Tile Layer 1" in guess.why and not guess.sure for guess in found.guesses)


def test_a_hexagonal_map_is_refused_by_name(levels):
    with pytest.raises(FileError, match="this map is hexagonal"):
        read_map(levels / "tiled/pytiled-parser/map_tests/hexagonal/map.json")


def test_an_isometric_maps_walls_are_where_its_pictures_have_their_shapes(levels):
    path = levels / "tiled/bevy-ecs-tiled/maps/isometric/finite_diamond.tmx"
    found, peer = read_map(path), pytiled_parser.parse_map(path)
    (tileset,), (wide, high) = peer.tilesets.values(), peer.tile_size
    (layer,) = (each for each in peer.layers if each.name == "Tile Layer 2")
    checked = 0
    for col, row in peer_cells(path, layer.name.__eq__):
        tile = tileset.tiles.get(layer.data[row][col] - 1)
        for shape in tile.objects.tiled_objects if tile and tile.objects else ():
            left = (col - row - 1 + peer.map_size.height) * wide / 2
            top = (col + row + 2) * high / 2 - tile.image_height
            x, y = (sum(axis) / len(axis) for axis in zip(*shape.points, strict=True))
            middle = left + shape.coordinates.x + x, top + shape.coordinates.y + y
            assert found.level.solid_at(found.to_level(middle))
            checked += 1
    assert checked and found.view == "top" and len(filled(found.level, Layer.WALL)) < 50


def test_arcades_scale_needs_no_guess_at_the_boundaries(levels):
    found = read_map(levels / LADDERS, scale=0.5, y="up")
    ranges = [[p.x for p in enemy.route] for enemy in found.spawns]
    names = "boundary_left", "boundary_right"
    assert ranges == [[enemy.marker.properties[n] for n in names] for enemy in found.spawns]
    assert all(guess.sure for guess in found.guesses if guess.role == "routes")


def test_every_layer_and_class_of_every_map_is_in_its_report(levels, facts):
    for name in (
        name for name in facts if name.startswith(("tiled", "ldtk")) and "hexa" not in name
    ):
        found, fact = read_map(levels / name), facts[name].get("levels", [facts[name]])[0]
        report = " ".join(guess.what for guess in found.guesses)
        layers = [layer["name"] for layer in (*fact["tile_layers"], *fact["object_layers"])]
        for label in (*layers, *(marker.type for marker in found.level.markers if marker.type)):
            assert repr(label) in report, name


def test_moving_ai_maps(levels):
    paths = sorted((levels / "movingai").glob("*.map"))
    assert len(paths) == 6
    for path in paths:
        rows, found = path.read_text().split()[7:], read_map(path)
        walls = {
            (c, r) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "."
        }
        assert (found.level.tile, found.view) == (1, "top")
        assert found.level.edges == (0, 0, len(rows[0]), len(rows))
        assert filled(found.level, int(Layer.WALL)) == walls


def test_one_level_file_finds_its_project(levels):
    project = levels / "ldtk/samples/SeparateLevelFiles.ldtk"
    alone = read_map(project.with_suffix("") / "World_Level_1.ldtkl")
    assert picture(alone.level) == picture(read_map(project, level=1).level)
