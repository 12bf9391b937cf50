"""Tiled's projects, worlds, lists, capsules, fitted tiles and isometric maps, and ``scale``."""

import math
import random

import pytest
from formats.making import (
    FLIP_DIAGONAL,
    FLIP_X,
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
    tmx,
)

from aggro import AggroError, AggroWarning, FileError
from aggro.formats import limits
from aggro.formats.maps import read_map


def kind(name, use, *members):
    return {"type": "class", "name": name, "useAs": use.split(), "members": list(members)}


def nested(name, class_name, key="propertyType", **values):
    return {"name": name, "type": "class", key: class_name, "value": values}


def project(path, *kinds, folders=(".",)):
    return save(path, {"folders": list(folders), "propertyTypes": list(kinds)})


def properties(found):
    return [dict(marker.properties) for marker in found.level.markers]


def samples(count, size):
    rng = random.Random(1)
    return [(rng.uniform(0, size), rng.uniform(0, size)) for _ in range(count)]


def test_an_object_overrides_its_template_its_tile_and_its_class_in_turn(read, tmp_path):
    project(tmp_path / "a.tiled-project", kind("Orc", "object", *props(a=1, b=1, c=1, d=1)))
    save(tmp_path / "orc.tj", {"object": {"properties": props(c=3, d=3)}})
    sets = [tileset({"id": 0, "type": "Orc", "properties": props(b=2, c=2, d=2)})]
    orc = thing(gid=1, template="orc.tj", properties=props(d=4))
    assert properties(read(tiled(objects("o", orc), tilesets=sets))) == [
        {"a": 1, "b": 2, "c": 3, "d": 4}
    ]


@pytest.mark.parametrize(("use", "drawn"), [("tile", "#."), ("layer", "##"), ("object", "..")])
def test_a_class_counts_only_where_it_is_used(read, tmp_path, use, drawn):
    project(tmp_path / "a.tiled-project", kind("Hard", use, *props(collides=True)))
    layer = tiles("a", "12", **{"class": "Hard"})
    assert picture(read(tiled(layer, tilesets=[tileset({"id": 0, "type": "Hard"})])).level) == drawn


def test_a_class_in_a_property_gets_its_defaults_and_its_types(read, tmp_path):
    legs = kind("Legs", "property", *props(run=5, jump=9), *reference("home", 0))
    project(
        tmp_path / "a.tiled-project", legs, kind("Orc", "object", nested("legs", "Legs", run=7))
    )
    own = [nested("legs", "Legs", "propertytype", jump=1, home=2)]
    cast = thing(type="Orc"), thing("", 3, 4, id=2, type="Orc", properties=own)
    assert properties(read(tiled(objects("o", *cast)))) == [
        {"legs": {"run": 7, "jump": 9, "home": None}},
        {"legs": {"run": 5, "jump": 1, "home": (3, 4)}},
    ]


def test_the_project_is_the_nearest_whose_folders_hold_the_map(tmp_path):
    path = save(tmp_path / "game/maps/a.tmj", tiled(objects("o", thing(type="Orc"))))
    assert properties(read_map(path)) == [{}]
    for name, folders, number, wanted in [
        ("a", ["game"], 1, 1), ("game/b", ["art"], 2, 1), ("game/c", ["maps"], 3, 3),
    ]:  # fmt: skip
        orc = kind("Orc", "object", *props(n=number))
        project(tmp_path / f"{name}.tiled-project", orc, folders=folders)
        assert properties(read_map(path)) == [{"n": wanted}]
    project(tmp_path / "game/d.tiled-project")
    with pytest.warns(AggroWarning, match=r"from c\.tiled-project, but those in d\.tiled-project"):
        read_map(path)


def doubling(depth):
    members = ([nested(key, f"c{n + 1}") for key in "abcdefgh"] for n in range(depth))
    return [kind(f"c{n}", "object property", *each) for n, each in enumerate(members)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"folders": [,\n}', "line 2, column 13: this is not valid JSON"),
        ([{"type": "clas", "name": "c0"}], "Did you mean 'class'"),
        ({"propertyTypes": 3}, "'propertyTypes' must be a list"),
        ([kind("c0", "object", {"type": "int"})], r"propertyTypes\[0\].members\[0\]: 'name'"),
        (
            [kind("c0", "object", {"name": "a", "type": "int", "value": "x"})],
            "'a' must be a number",
        ),
        ([kind("c0", "object property", nested("a", "c0"))], "within each other, and the limit"),
        (doubling(20), "properties, and the limit"),
    ],
)
def test_a_broken_project_names_itself_and_the_place(read, tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(limits, "ALL_POINTS", 2000)
    content = {"propertyTypes": content} if isinstance(content, list) else content
    save(tmp_path / "a.tiled-project", content)
    with pytest.raises(FileError, match=rf"a\.tiled-project.*{message}"):
        read(tiled(objects("o", thing(type="c0"))))


def test_a_project_counts_toward_the_maps_size(read, tmp_path):
    with (tmp_path / "a.tiled-project").open("wb") as file:
        file.truncate(limits.BYTES)
    with pytest.raises(FileError, match=r"a\.tiled-project: .*64 MB"):
        read(tiled(objects("o", thing(type="Orc"))))


def test_lists_in_either_syntax(read):
    xml = """<objectgroup><object id="1" x="3" y="4"><properties>
     <property name="a" type="list">
      <item type="int" value="1"/>
      <item>two
lines</item>
      <item type="list">
       <item type="object" value="1"/>
      </item>
      <item type="list"/>
     </property>
     <property name="b" type="class"><properties>
      <property name="c" type="list">
       <item type="class">
        <properties><property name="d" type="bool" value="true"/></properties>
       </item>
      </property>
     </properties></property>
    </properties></object></objectgroup>"""

    def item(kind, value):
        return {"type": kind, "value": value}

    inner = item("list", [item("object", 1)])
    first = item("list", [item("int", 1), item("string", "two\nlines"), inner, item("list", [])])
    both = [{"name": "a", **first}, *props(b={"c": [item("class", {"d": True})]})]
    wanted = [{"a": [1, "two\nlines", [(3, 4)], []], "b": {"c": [{"d": True}]}}]
    assert properties(read(tmx(xml))) == wanted
    assert properties(read(tiled(objects("o", thing("", 3, 4, id=1, properties=both))))) == wanted


@pytest.mark.parametrize(("width", "height"), [(96, 32), (32, 96), (64, 64)])
def test_a_capsule_is_what_lies_near_its_spine(read, width, height):
    level = read(tiled(objects("walls", thing("", 8, 8, width, height, capsule=True)))).level
    radius = min(width, height) / 2
    for x, y in samples(400, 112):
        across = max(abs(x - 8 - width / 2) - (width / 2 - radius), 0)
        gap = math.hypot(across, max(abs(y - 8 - height / 2) - (height / 2 - radius), 0))
        assert level.solid_at((x, y)) == (gap < radius) or 0.97 < gap / radius < 1


def solid_box(level):
    points = [(x / 2 + 0.25, y / 2 + 0.25) for x in range(96) for y in range(96)]
    xs, ys = zip(*filter(level.solid_at, points), strict=True)
    return min(xs) - 0.25, min(ys) - 0.25, max(xs) + 0.25, max(ys) + 0.25


FIT = {"fillmode": "preserve-aspect-fit"}


@pytest.mark.parametrize(
    ("settings", "flips", "box"),
    [
        ({}, 0, (16, 16, 32, 32)),
        ({}, FLIP_X, (32, 16, 48, 32)),
        ({}, FLIP_DIAGONAL, (16, 0, 32, 16)),
        ({"tilerendersize": "grid"}, 0, (16, 16, 24, 32)),
        ({"tilerendersize": "grid", "tileoffset": {"x": 8, "y": 4}}, 0, (20, 20, 28, 36)),
        ({"tilerendersize": "grid", **FIT}, 0, (16, 20, 24, 28)),
        ({"tilerendersize": "grid", **FIT}, FLIP_DIAGONAL, (20, 16, 28, 24)),
    ],
)
def test_a_shape_on_the_left_half_of_a_wide_tile(read, settings, flips, box):
    sets = [tileset(shaped(0, thing("", 0, 0, 16, 16)), tilewidth=32, **settings)]
    layer = {**tiles("a", "... ... ..."), "data": [0, 0, 0, 0, 1 | flips, 0, 0, 0, 0]}
    assert solid_box(read(tiled(layer, tilesets=sets)).level) == box


@pytest.mark.parametrize(("settings", "box"), [({}, (0, 0, 32, 32)), (FIT, (0, 8, 32, 24))])
def test_a_tile_object_is_stretched_or_fitted(read, settings, box):
    layer = objects("walls", thing("", 0, 32, 32, 32, gid=1))
    assert solid_box(read(tiled(layer, tilesets=[tileset(tilewidth=32, **settings)])).level) == box


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("scale", [0.5, 0.3, 3])
def test_scale_multiplies_every_length(read, scale, y):
    slope = shaped(1, thing(polygon=line((0, 16), (16, 0), (16, 16))))
    guard = thing("guard", 8, 8, id=1, polyline=line((0, 0), (30, 0)), properties=reference("a", 2))
    things = objects("o", guard, thing("wall", 50, 3, 9, 20, id=2, rotation=20))
    content = tiled(
        tiles("collision", "..... ..... .2.#. ##### #...#"), things, tilesets=[tileset(slope)]
    )
    plain, scaled = read(content, y=y), read(content, y=y, scale=scale)

    def lengths(found):
        guard, wall = found.level.markers
        points = [*found.spawns[0].route, guard.properties["a"], wall.position, wall.size]
        return [found.level.tile, *found.level.edges, *(n for point in points for n in point)]

    assert lengths(scaled) == pytest.approx([n * scale for n in lengths(plain)])
    for px, py in samples(300, 80):
        assert scaled.level.solid_at((px * scale, py * scale)) == plain.level.solid_at((px, py))


@pytest.mark.parametrize("scale", [0, -1, "big", math.nan])
def test_a_bad_scale_is_named(read, scale):
    with pytest.raises(AggroError, match=r"^scale "):
        read(tiled(), scale=scale)


def isometric(*layers, **more):
    return tiled(*layers, **{"orientation": "isometric", "tilewidth": 32, "size": (3, 2), **more})


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("scale", [1, 2])
def test_an_isometric_map_is_a_square_grid_under_its_picture(read, y, scale):
    found = read(
        isometric(tiles("walls", "#.. ..#"), objects("o", thing("hero", 24, 8))), y=y, scale=scale
    )
    assert (found.view, found.level.tile, picture(found.level)) == ("top", 16 * scale, "#.. ..#")
    # The picture is 80 by 40, and the first cell's diamond has its top at (32, 0).
    for col, row in (0, 0), (1, 0), (2, 1), (0, 1):
        x, down = 32 + 16 * (col - row), 8 + 8 * (col + row)
        seen = x * scale, (down if y == "down" else 40 - down) * scale
        ground = (16 * col + 8) * scale, (16 * row + 8 if y == "down" else 24 - 16 * row) * scale
        assert (found.to_screen(ground), found.to_level(seen)) == (seen, ground)
    assert found.to_screen(found.player.position).x == 48 * scale


def test_an_orthogonal_maps_picture_is_its_level(read):
    found = read(tiled(), y="up", scale=2)
    assert found.to_screen((3, 4)) == found.to_level((3, 4)) == (3, 4)


@pytest.mark.parametrize(
    "drawn",
    [
        tileset(shaped(0, thing(polygon=line((16, 16), (32, 24), (16, 32), (0, 24))))),
        tileset(
            shaped(0, thing("", 0, 0, 16, 16)),
            grid={"orientation": "isometric", "width": 32, "height": 16},
        ),
    ],
    ids=["on the picture", "on the diamond"],
)
def test_a_tall_isometric_tiles_base_is_its_cell(read, drawn):
    sets = [{**drawn, "tilewidth": 32, "tileheight": 32}]
    as_tile, as_object = tiles("a", "... .#."), objects("a", thing("", 32, 32, 32, 32, gid=1))
    for layer in as_tile, as_object:
        assert solid_box(read(isometric(layer, tilesets=sets)).level) == (16, 16, 32, 32)


def test_isometric_offsets_and_turns_are_on_the_screen(read):
    assert (
        picture(read(isometric(tiles("walls", "#.. ...", offsetx=16, offsety=8))).level)
        == ".#. ..."
    )
    found = read(isometric(objects("o", thing(rotation=90, polyline=line((0, 0), (16, 0))))))
    start, end = map(found.to_screen, found.level.markers[0].points)
    assert end - start == pytest.approx((-8, 16))  # It was (16, 8) before the turn.


def room(path, rows):
    way = thing("way", 8, 8, id=2, polyline=line((0, 0), (4, 0)))
    cast = [
        thing("orc", 8, 8, properties=each) for each in (props(route="way"), reference("path", 2))
    ]
    return save(path, tiled(tiles("walls", rows), objects("o", way, *cast)))


@pytest.mark.parametrize(
    "world",
    [
        {
            "maps": [
                {"fileName": "r0_0.tmj", "x": -32, "y": 0},
                {"fileName": "R1_1.tmj", "x": 0, "y": 16},
            ]
        },
        {
            "patterns": [
                {"regexp": r"r(\d)_(\d)\.tmj", "multiplierX": 32, "multiplierY": 16, "offsetX": -32}
            ]
        },
    ],
    ids=["listed", "by pattern"],
)
def test_a_world_is_one_level(tmp_path, world):
    room(tmp_path / "r0_0.tmj", ".#")
    room(tmp_path / "r1_1.tmj", "..#")
    path = save(tmp_path / "a.world", {"type": "world", **world})
    found = read_map(path)
    assert (found.level.edges, picture(found.level)) == ((-32, 0, 48, 32), ".#... ....#")
    assert [spawn.route[0] for spawn in found.spawns] == [(-24, 8)] * 2 + [(8, 24)] * 2
    assert picture(read_map(path, y="up").level) == ".#... ....#"
    assert (
        picture(read_map(path, level="r1_1").level)
        == picture(read_map(path, level=1).level)
        == "..#"
    )
    with pytest.raises(FileError, match=r"no map 'r1_2'\. Did you mean 'r1_1'"):
        read_map(path, level="r1_2")


def test_isometric_maps_in_a_world_are_placed_by_their_pictures(tmp_path):
    for name in "ab":
        save(tmp_path / f"{name}.tmj", isometric(tiles("walls", "#.. ...")))
    maps = [{"fileName": "a.tmj", "x": 0, "y": 0}, {"fileName": "b.tmj", "x": 48, "y": 24}]
    found = read_map(save(tmp_path / "a.world", {"maps": maps}))
    assert (picture(found.level), found.to_screen((48, 0))) == ("#..#.. ......", (80, 24))


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({}, r"a\.world: it lists no maps"),
        ({"maps": [{"fileName": "on.tmj"}]}, r"a\.world, at maps\[0\]: .*Did you mean 'one\.tmj'"),
        ({"maps": [{"fileName": "one.tmj", "x": "far"}]}, r"a\.world, at maps\[0\]: 'x' must"),
        ({"maps": [{"fileName": "a.world"}]}, r"a\.world: this is a 'world' file"),
        ({"patterns": [{"regexp": "("}]}, r"a\.world, at patterns\[0\]: .* not a regular"),
        ({"patterns": [{"regexp": "one"}]}, r"a\.world, at patterns\[0\]: .* two groups"),
        ({"patterns": [{"regexp": "(o)(n)"}]}, r"a\.world, at patterns\[0\]: 'X in one\.tmj'"),
        ({"maps": [{"fileName": "one.tmj"}] * 1001}, r"a\.world: .* limit"),
        (
            {"maps": [{"fileName": "one.tmj"}, {"fileName": "two.tmj", "x": 1e6, "y": 1e6}]},
            r"a\.world: .* limit",
        ),
        ({"maps": [{"fileName": "one.tmj"}, {"fileName": "iso.tmj"}]}, r"iso\.tmj: .*level="),
    ],
)
def test_a_broken_world_names_itself_and_the_place(tmp_path, world, message):
    for name, content in ("one", tiled()), ("two", tiled()), ("iso", isometric()):
        save(tmp_path / f"{name}.tmj", content)
    with pytest.raises(FileError, match=message):
        read_map(save(tmp_path / "a.world", {"type": "world", **world}))
