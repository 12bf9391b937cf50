"""Each feature of each format, written by the test and read back."""

import random

import pytest
from formats.making import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    entities,
    entity,
    int_grid,
    ldtk,
    line,
    objects,
    packed,
    picture,
    props,
    save,
    shaped,
    thing,
    tiled,
    tiles,
    tileset,
    tmx,
)

from aggro import Layer
from aggro.formats.maps import load_level

ENCODINGS = ["csv", "elements", "", "zlib", "gzip", "zstd"]
WALL = objects("collision", thing("", 0, 0, 1, 1))


def random_rows(rng, cols, rows):
    return ["".join(rng.choice("#..") for _ in range(cols)) for _ in range(rows)]


def blocks(rng, rows, infinite):
    """A layer's numbers whole, or as chunks of 4 by 4 that start left of and above the origin."""
    top = rng.choice([9, 255, 5000])
    flips = rng.choice([[0], [0, FLIP_X, FLIP_Y | FLIP_DIAGONAL, 1 << 28]])
    grid = [[rng.randint(1, top) | rng.choice(flips) if c == "#" else 0 for c in r] for r in rows]
    if not infinite:
        return [({}, [n for row in grid for n in row])]
    return [
        (
            {"x": x - 8, "y": y - 4, "width": 4, "height": 4},
            [n for r in grid[y : y + 4] for n in r[x : x + 4]],
        )
        for x in range(0, len(rows[0]), 4)
        for y in range(0, len(rows), 4)
    ]


def as_json(chunks, encoding, cols, rows):
    def data(values):
        return values if encoding in ("csv", "elements") else packed(values, encoding)

    layer = {"type": "tilelayer", "name": "Walls", "width": cols, "height": rows}
    if encoding not in ("csv", "elements"):
        layer.update(encoding="base64", compression=encoding)
    if chunks[0][0]:
        return tiled(
            {**layer, "chunks": [{**p, "data": data(v)} for p, v in chunks]}, infinite=True
        )
    return tiled({**layer, "data": data(chunks[0][1])})


def as_xml(chunks, encoding, cols, rows):
    def data(values):
        if encoding == "elements":
            return "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in values)
        return (
            ",\n".join(map(str, values))
            if encoding == "csv"
            else f"\n {packed(values, encoding)}\n"
        )

    chunk = '<chunk x="{x}" y="{y}" width="4" height="4">{data}</chunk>'
    body = "".join(chunk.format(**p, data=data(v)) if p else data(v) for p, v in chunks)
    how = {"csv": 'encoding="csv"', "elements": "", "": 'encoding="base64"'}
    how = how.get(encoding, f'encoding="base64" compression="{encoding}"')
    layer = f'<layer name="Walls" width="{cols}" height="{rows}"><data {how}>{body}</data></layer>'
    return tmx(layer, cols, rows, infinite=int(bool(chunks[0][0])))


@pytest.mark.parametrize("infinite", [False, True])
@pytest.mark.parametrize("syntax", [as_json, as_xml])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_tiled_round_trip(read, encoding, syntax, infinite):
    for seed in range(10):
        rng, step = random.Random(seed), 4 if infinite else 1
        cols, rows = rng.randint(1, 5) * step, rng.randint(1, 5) * step
        drawn = random_rows(rng, cols, rows)
        content = syntax(blocks(rng, drawn, infinite), encoding, cols, rows)
        level = read(content, y=rng.choice(["down", "up", "height"])).level
        assert picture(level) == " ".join(drawn)
        assert level.edges[0] == (-128 if infinite else 0)


@pytest.mark.parametrize("seed", range(10))
def test_ldtk_and_moving_ai_round_trip(read, seed):
    rng = random.Random(seed)
    cols, rows, y = rng.randint(1, 9), rng.randint(1, 9), rng.choice(["down", "up"])
    drawn = " ".join(random_rows(rng, cols, rows))
    new, old = ldtk(int_grid("Grid", drawn)), ldtk(int_grid("Grid", drawn))
    layer = old["levels"][0]["layerInstances"][0]
    layer["intGrid"] = [{"coordId": i, "v": 0} for i, v in enumerate(layer.pop("intGridCsv")) if v]
    del old["defs"]["layers"][0]["intGridValues"][0]["value"]
    text = f"type octile\nheight {rows}\nwidth {cols}\nmap\n" + drawn.replace(" ", "\n").replace(
        "#", "@"
    )
    assert [picture(read(each, y=y).level) for each in (new, old, text)] == [drawn] * 3


@pytest.mark.parametrize("encoding", ["csv", "zstd"])
def test_a_layer_too_large_to_read_in_one_piece(read, encoding):
    rng = random.Random(3)
    drawn = random_rows(rng, 400, 300)
    cells = read(as_xml(blocks(rng, drawn, False), encoding, 400, 300)).level._cells
    assert "".join(".#"[bits] for bits in cells.full) == "".join(drawn)


def test_moving_ai_symbols(read):
    assert picture(read("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n").level) == "...###~"


def test_layers_add_up_and_rays_see_them(read):
    level = read(
        tiled(tiles("walls", "..#."), tiles("spikes", ".##."), tiles("ladder", "...#"))
    ).level
    assert level.raycast((0, 8), (1, 0), 99).layer == Layer.WALL
    assert level.solid_at((40, 8), layers="hazard")
    assert [
        level.raycast((0, 8), (1, 0), 99, layers=n).distance for n in ("hazard", "wall", "ladder")
    ] == [16, 32, 48]


def test_offsets_of_groups_and_layers_add(read):
    inner = [tiles("walls", "#. ..", offsetx=3), objects("things", thing("a", 1, 1), offsety=2)]
    group = {"type": "group", "name": "g", "offsetx": 2, "offsety": 4, "layers": inner}
    level = read(tiled(group, size=(2, 2))).level
    assert level.raycast((0, 10), (1, 0), 99).distance == 5
    assert level.raycast((10, 31), (0, -1), 99).point.y == 20
    assert level.markers[0].position == (3, 7)


def test_tiles_that_are_not_square(read):
    assert picture(read(tiled(tiles("walls", "#. .#"), tilewidth=32)).level) == "##.. ..##"


def test_y_up_mirrors_everything(read):
    guard = thing("guard", 8, 8, polyline=line((0, 0), (16, 4)))
    found = read(
        tiled(objects("collision", thing("", 0, 112, 32, 16)), objects("o", guard)), y="up"
    )
    assert found.level.solid_at((8, 8))
    assert not found.level.solid_at((8, 120))
    assert found.spawns[0].route == found.spawns[0].marker.points == ((8, 120), (24, 116))


@pytest.mark.parametrize(
    ("shape", "center", "inside", "outside"),
    [
        (thing("", 32, 32, 40, 8, rotation=90), (28, 52), (25, 70), (50, 36)),
        (thing("", 32, 32, 40, 40, ellipse=True), (52, 52), (52, 34), (34, 34)),
        (
            thing("", 32, 32, polygon=line((0, 0), (40, 0), (20, 10), (40, 40), (0, 40))),
            (52, 52),
            (40, 42),
            (66, 42),
        ),
        (thing("", 32, 64, 32, 16, gid=1), (48, 56), (60, 50), (40, 66)),
        (thing("", 32, 64, gid=1), (40, 56), (46, 50), (50, 50)),
        (thing("", 32, 64, 32, 16, gid=1, rotation=180), (16, 72), (2, 78), (40, 56)),
    ],
)
def test_object_shapes(read, shape, center, inside, outside):
    level = read(tiled(objects("collision", shape))).level
    assert level.markers[0].position == pytest.approx(center)
    assert (level.solid_at(inside), level.solid_at(outside)) == (True, False)


def test_a_polyline_is_a_thin_wall_and_text_is_none(read):
    shapes = (
        thing("", 40, 0, polyline=line((0, 0), (0, 64), (64, 64))),
        thing("", 8, 0, 16, 64, text={}),
    )
    level = read(tiled(objects("collision", *shapes))).level
    assert level.raycast((0, 20), (1, 0), 99).distance == 40
    assert not level.solid_at((50, 50))


def test_alignment_and_offset_of_tile_objects(read):
    sets = [tileset(objectalignment="center", tileoffset={"x": 2, "y": 1})]
    level = read(tiled(objects("o", thing("", 50, 50, 32, 32, gid=1)), WALL, tilesets=sets)).level
    assert level.markers[0].position == (54, 52)


@pytest.mark.parametrize(
    ("flips", "spot"),
    [
        (0, (12, 2)),
        (FLIP_X, (4, 2)),
        (FLIP_Y, (12, 14)),
        (FLIP_X | FLIP_Y, (4, 14)),
        (FLIP_DIAGONAL, (2, 12)),
        (FLIP_DIAGONAL | FLIP_X, (14, 12)),
        (FLIP_DIAGONAL | FLIP_Y, (2, 4)),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, (14, 4)),
    ],
)
def test_a_tiles_shape_turns_with_it(read, flips, spot):
    sets = [tileset(shaped(0, thing("", 11, 1, 2, 2)))]
    level = read(tiled({**tiles("a", "#"), "data": [1 | flips]}, tilesets=sets)).level
    grid = [(x, y) for x in range(2, 16, 2) for y in range(2, 16, 2)]
    assert [point for point in grid if level.solid_at(point)] == [spot]


def test_a_tall_tile_stands_on_its_cell_unless_it_is_fitted(read):
    tall = shaped(0, thing("", 0, 0, 16, 32), imagewidth=16, imageheight=32)
    for more, expected in ({}, "# # ."), ({"tilerendersize": "grid"}, ". # ."):
        assert (
            picture(read(tiled(tiles("a", ". # ."), tilesets=[tileset(tall, **more)])).level)
            == expected
        )


def test_a_line_drawn_around_a_tile_is_its_outline(read):
    outline = thing(polyline=line((0, 0), (16, 0), (16, 12), (0, 12), (0, 0.2)))
    assert (
        picture(read(tiled(tiles("a", "#."), tilesets=[tileset(shaped(0, outline))])).level) == "#."
    )


def test_old_json_keeps_tiles_and_properties_in_tables(read):
    old = {
        **tileset(),
        "tiles": {"0": {"type": "x"}},
        "tileproperties": {"1": {"collides": "true"}},
    }
    things = objects("o", thing("a", properties={"hp": "5"}))
    level = read(tiled(tiles("a", "12"), things, tilesets=[old])).level
    assert (picture(level), level.markers[0].properties) == (".#", {"hp": 5})


def test_properties_in_xml(read):
    body = """<objectgroup name="o"><object id="1" class="Boss" x="1" y="2"><properties>
        <property name="hp" type="int" value="5"/><property name="speed" value=" 1.5"/>
        <property name="code" value="007"/><property name="mad" type="bool" value="true"/>
        <property name="says">a\nb</property><property name="home" type="object" value="2"/>
        <property name="none" type="object" value="0"/>
        <property name="drops" type="list"><item type="int" value="1"/><item value="x"/></property>
        <property name="stats" type="class"><properties><property name="inner" type="class">
          <properties><property name="a" type="float" value="2"/></properties>
        </property></properties></property>
        </properties></object><object id="2" x="7" y="8"><point/></object></objectgroup>"""
    marker = read(tmx(body)).level.markers[0]
    assert marker.type == "Boss"
    assert marker.properties == {
        "hp": 5, "speed": 1.5, "code": "007", "mad": True, "says": "a\nb", "home": (7, 8),
        "none": None, "drops": [1, "x"], "stats": {"inner": {"a": 2.0}},
    }  # fmt: skip


def test_a_whole_number_written_with_a_point_stays_whole(read):
    listed = [{"name": "hp", "type": "int", "value": 3.0}]
    mob = {
        **entity("Mob", [0, 0]),
        "fieldInstances": [{"__identifier": "hp", "__type": "Int", "__value": 3.0}],
    }
    for content in (
        tiled(objects("o", thing(properties=listed))),
        ldtk(entities(mob), size=(16, 16)),
    ):
        assert repr(read(content).level.markers[0].properties) == "{'hp': 3}"


def test_an_object_overrides_its_template_which_overrides_its_tile(read, tmp_path):
    save(
        tmp_path / "sets/a.tsj",
        tileset({"id": 2, "type": "orc", "properties": props(a=1, b=1, c=1)}),
    )
    save(
        tmp_path / "kinds/orc.tx",
        """<template><tileset firstgid="1" source="../sets/a.tsj"/>
        <object name="Grak" gid="3" width="20" height="30"><properties>
        <property name="b" value="2"/><property name="c" value="2"/></properties>
        </object></template>""",
    )
    use = {"template": "kinds/orc.tx", "x": 0, "y": 30, "width": 10, "properties": props(c=3)}
    marker = read(tiled(objects("o", use))).spawns[0].marker
    assert (marker.name, marker.type, marker.position, marker.size) == (
        "Grak",
        "orc",
        (5, 15),
        (10, 30),
    )
    assert marker.properties == {"a": 1, "b": 2, "c": 3}


def test_terrain_far_beyond_the_edges_is_cut_off(read):
    level = read(tiled(objects("collision", thing("", -1e8, 112, 2e8, 1e8)))).level
    assert picture(level) == "........ " * 7 + "########"


def test_ldtk_pivots_offsets_points_and_references(read):
    mob = entity(
        "Mob", [24, 32], (8, 20), (0.5, 1), patrol=[{"cx": 3, "cy": 1}], pal={"entityIid": "b"}
    )
    layer = entities(mob, entity("Sign", [0, 0], iid="b"), __pxTotalOffsetX=2)
    (spawn,) = read(ldtk(int_grid("Grid", ".... .... ####"), layer)).spawns
    assert spawn.route == ((26, 22), (58, 24))
    assert spawn.marker.properties == {"patrol": [(58, 24)], "pal": (10, 8)}


def test_ldtk_layer_on_a_finer_grid(read):
    level = read(ldtk(int_grid("Grid", ".#.. ....", grid=8), entities(), size=(32, 16))).level
    assert (level.tile, level.raycast((0, 4), (1, 0), 99).distance) == (16, 8)
    assert not level.solid_at((12, 12))


def test_ldtk_levels_are_chosen_by_name_number_or_world(read):
    project = ldtk(int_grid("Grid", "#."))
    worlds = {"A": project["levels"], "B": ldtk(int_grid("Grid", ".#"))["levels"]}
    project.update(levels=[], worlds=[{"identifier": k, "levels": v} for k, v in worlds.items()])
    found = [picture(read(project, level=each).level) for each in (None, "one", 1, "1", "B/One")]
    assert found == ["#.", "#.", ".#", ".#", ".#"]


def test_load_level_gives_a_level_that_can_be_searched_and_edited(tmp_path):
    level = load_level(str(save(tmp_path / "a.tmj", tiled(tiles("walls", ".#. .#. .#.")))))
    assert level.find_path((8, 8), (40, 8)) is None
    level.remove((16, 0, 16, 16))
    assert level.find_path((8, 8), (40, 8)).length == 32
