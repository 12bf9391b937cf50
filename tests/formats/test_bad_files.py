"""Files as people really save them, wrong files, and files that ask too much."""

import base64
import json
import random
import sys
import tracemalloc
import unicodedata
import warnings
import zlib
from contextlib import suppress

import pytest
import zstandard
from formats.making import (
    entities,
    entity,
    int_grid,
    ldtk,
    line,
    objects,
    packed,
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


def layer(data, how='encoding="csv"', side=2):
    size = f'width="{side}" height="{side}"'
    return f'<layer name="walls é墙" {size}>\n<data {how}>{data}</data></layer>'


CLEAN = [
    tmx(layer("\n1,0,\n0,1\n")),
    json.dumps(tiled(tiles("walls é墙", "#. .#")), indent=1, ensure_ascii=False),
    json.dumps(ldtk(int_grid("é墙", "#. .#")), indent=1, ensure_ascii=False),
    "type octile\nheight 2\nwidth 2\nmap\n@.\n.@\n",
]


@pytest.mark.parametrize("text", CLEAN, ids=["xml", "json", "ldtk", "movingai"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n \n" + text.replace("\n", "  \n") + "\n\n",
    ],
)
def test_ways_of_saving(read, text, saved):
    assert picture(read(saved(text)).level) == "#. .#"


@pytest.mark.parametrize(
    "source",
    [
        "../Jeux é/地图.tsj",
        "..\\Jeux é\\地图.tsj",
        "../JEUX É/地图.TSJ",
        unicodedata.normalize("NFD", "../Jeux é/地图.tsj"),
    ],
)
def test_references_as_other_systems_write_them(tmp_path, source):
    save(tmp_path / "Jeux é/地图.tsj", tileset({"id": 0, "properties": props(solid=True)}))
    path = save(
        tmp_path / "关卡/a.tmj",
        tiled(tiles("a", "12"), tilesets=[{"firstgid": 1, "source": source}]),
    )
    assert picture(read_map(path).level) == "#."


def test_a_missing_tileset_is_an_error_only_if_it_is_needed(read):
    lost = [{"firstgid": 1, "source": "gone.tsx"}]
    with pytest.warns(AggroWarning, match=r"gone\.tsx is missing"):
        assert picture(read(tiled(tiles("walls", "#."), tilesets=lost)).level) == "#."
    with pytest.raises(FileError, match=r"gone\.tsx is missing.*solid="):
        read(tiled(tiles("World", "#."), tilesets=lost))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", "not text"),
        ("1,0\n0,1", "Level.from_rows"),
        (tmx("<layer>"), "line 4: this is not valid XML"),
        ('{\n"width": 2,,\n}', "line 2, column 12: this is not valid JSON"),
        ("[]", "expected names and values"),
        ('<tileset name="a"/>', "'tileset' file, not a map"),
        (tmx("", orientation="orthagonal"), "line 2.*Did you mean 'orthogonal'"),
        (tmx("", orientation="staggered"), "this map is staggered"),
        (tmx("", width="wide"), "'width' must be a number.*'wide'"),
        (tmx("", tilewidth=0), "'tilewidth' must be 1 or more"),
        (tmx("").replace(" width=", " widht="), "'width' is missing.*'widht'"),
        (tmx("<objectgrup/>"), "line 3.*Did you mean 'objectgroup'"),
        (tmx(layer("1,0,1")), "line 4.*4 cells, but it has 3"),
        (tmx(layer("")), "line 4.*4 cells, but it has 0"),
        (tmx(layer("1,0,x,1")), "cell 3 is 'x'"),
        (tmx(layer("1", 'encoding="base46"')), "Did you mean 'base64'"),
        (tmx(layer("AAAA", 'encoding="base64" compression="gzp"')), "Did you mean 'gzip'"),
        (tmx(layer("AAAA", 'encoding="base64" compression="zlib"')), "damaged"),
        (tmx(layer("AAAAAAAA", 'encoding="base64" compression="zstd"')), "damaged"),
        (tmx(layer("A", 'encoding="base64"')), "not valid base64"),
        (tiled(objects("o", thing(x=float("nan")))), r"at layers\[0\]\.objects\[0\]: 'x' must be"),
        (tiled(objects("o", thing(x=None))), "'x' must be a number.*None"),
        (tiled({"type": "tilelayr"}), "Did you mean 'tilelayer'"),
        (tiled(objects("o", {"template": "no.tx"})), r"template .*no\.tx is missing"),
        (
            ldtk({**int_grid("a", "##"), "intGridCsv": [1]}),
            r"layerInstances\[0\].*2 cells, but it has 1",
        ),
        ({"jsonVersion": "1.5.3", "levels": []}, "no levels"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.x\n", "line 6: 'x'"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n...\n", "line 6: the width is 2"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "height is 3, but there are 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_file_is_named_with_the_place_and_the_cause(read, content, message):
    with pytest.raises(FileError, match=rf"map\.tmx.*{message}"):
        read(content)


def test_wrong_paths_and_levels(read, tmp_path):
    with pytest.raises(FileError, match=r"no level 'Onee'\. Did you mean 'One'"):
        read(CLEAN[2], level="Onee")
    with pytest.raises(FileError, match="only one level"):
        read(CLEAN[0], level=2)
    with pytest.raises(FileError, match=r"no such file\. Did you mean 'map\.tmx'"):
        read_map(tmp_path / "mpa.tmx")
    with pytest.raises(FileError, match="folder"):
        read_map(tmp_path)
    with pytest.raises(AggroError, match="path must be"):
        read_map(None)


def test_zstd_without_its_package(read, monkeypatch):
    content = tmx(layer(packed([1, 0, 0, 1], "zstd"), 'encoding="base64" compression="zstd"'))
    for module in "zstandard", "compression":
        monkeypatch.setitem(sys.modules, module, None)
    mend = "compression.zstd" if sys.version_info >= (3, 14) else "pip install zstandard"
    with pytest.raises(FileError, match=mend):
        read(content)


def bomb(method):
    packer = zlib.compressobj(1) if method == "zlib" else zstandard.ZstdCompressor().compressobj()
    data = b"".join(packer.compress(bytes(2**20)) for _ in range(100)) + packer.flush()
    return tmx(layer(base64.b64encode(data).decode(), f'encoding="base64" compression="{method}"'))


def far_chunks():
    chunks = [{"x": n, "y": n, "width": 1, "height": 1, "data": [1]} for n in (0, 10**6)]
    return tiled({"type": "tilelayer", "chunks": chunks}, infinite=True)


def slopes_everywhere():
    walls = {"type": "tilelayer", "width": 1000, "height": 1000, "encoding": "base64",
             "compression": "zlib", "data": packed([1] * 10**6, "zlib")}  # fmt: skip
    zigzag = thing(polyline=line(*((n, n % 2) for n in range(16))))
    return tiled(walls, tilesets=[tileset(shaped(0, zigzag))])


GREEDY = {
    "zlib": (lambda: bomb("zlib"), "it has more"),
    "zstd": (lambda: bomb("zstd"), "it has more"),
    "entities": (
        lambda: '<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>',
        "entities",
    ),
    "map size": (lambda: tmx("", 10**6, 10**6), "limit"),
    "layer size": (lambda: tmx(layer("1", side=10**6)), "limit"),
    "level size": (lambda: ldtk(entities(), size=(10**8, 10**8)), "limit"),
    "grid size": (lambda: "type octile\nheight 999999\nwidth 999999\nmap\n.", "limit"),
    "chunks": (far_chunks, "limit"),
    "xml depth": (lambda: tmx("<group>" * 10**5), "limit"),
    "json depth": (lambda: '{"a":' * 10**5, "limit"),
    "class depth": (
        lambda: tiled(properties=props(a=json.loads('{"a":' * 99 + "1" + "}" * 99))),
        "limit",
    ),
    "elements": (lambda: "[" + "[]," * limits.ELEMENTS + "[]]", "limit"),
    "values": (lambda: "[" + "0," * limits.VALUES + "0,0]", "limit"),
    "objects": (lambda: tmx("<objectgroup>" + "<object/>" * 10**6 + "</objectgroup>"), "limit"),
    "layers": (lambda: tiled(*[objects("o")] * 1001), "limit"),
    "points": (lambda: tiled(objects("o", thing(polygon=line(*[(0, 0)] * 2001)))), "limit"),
    "shapes": (
        lambda: tiled(objects("walls", *[thing("", 0, 0, 16e3, 8e3)] * 500), size=(1000, 1000)),
        "limit",
    ),
    "big layers": (lambda: tiled(*[objects("ground")] * 99, size=(4000, 4000)), "limit"),
    "kinds of tile": (lambda: tmx(layer(packed(range(10**6)), 'encoding="base64"', 1000)), "limit"),
    "slopes": (slopes_everywhere, "limit"),
}


@pytest.mark.parametrize("case", GREEDY)
def test_a_file_that_asks_too_much_is_refused_in_little_memory(tmp_path, case):
    make, message = GREEDY[case]
    path = save(tmp_path / "map.tmx", make())
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match=message):
            read_map(path)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_a_file_that_is_too_large_is_not_read(tmp_path):
    with (tmp_path / "big.tmx").open("wb") as file:
        file.truncate(limits.BYTES + 1)
    with pytest.raises(FileError, match="64 MB"):
        read_map(tmp_path / "big.tmx")


def test_templates_that_loop(read, tmp_path):
    for name, other in ("a", "b"), ("b", "a"):
        save(tmp_path / f"{name}.tx", f'<template><object template="{other}.tx"/></template>')
    with pytest.raises(FileError, match="leads back to itself"):
        read(tiled(objects("o", {"template": "a.tx"})))


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


ODD = [
    None,
    True,
    -1,
    0,
    1.5,
    1e9,
    1e-320,
    10**400,
    float("inf"),
    "",
    "x",
    "\0",
    "\ud800",
    [],
    [[]],
    {},
    {"a": {}},
]
RICH = [
    tiled(
        tiles("ground", "12 21", offsetx=1, properties=props(a={"b": 1})),
        objects("walls", thing("", 1, 1, 9, 9, rotation=5), thing("", 9, 9, 9, 9, gid=1)),
        objects(
            "Enemies",
            thing("a", properties=reference("path", 2)),
            thing(id=2, polygon=line((0, 0), (5, 0), (0, 5))),
        ),
        tilesets=[
            tileset(shaped(0, thing("", 0, 0, 9, 9)), tileoffset={"x": 1, "y": 1}),
            {"firstgid": 9, "source": "a"},
        ],
        infinite=False,
    ),
    ldtk(
        int_grid("a", "#. .#"),
        entities(entity("Mob", [1, 1], patrol=[{"cx": 1, "cy": 1}], to={"entityIid": "a"})),
    ),
]


@pytest.mark.parametrize("content", RICH, ids=["tiled", "ldtk"])
def test_any_value_anywhere_loads_or_raises_an_aggro_error(tmp_path, content):
    rng, loaded = random.Random(1), 0
    for _ in range(600):
        copy = json.loads(json.dumps(content))
        owner, key = rng.choice(list(slots(copy)))
        owner[key] = rng.choice(ODD)
        with suppress(AggroError), warnings.catch_warnings(action="ignore"):
            read_map(save(tmp_path / "map.json", json.dumps(copy)))
            loaded += 1
    assert 50 < loaded < 550


@pytest.mark.parametrize(
    ("encoding", "name"), [("ISO-8859-1", "é"), ("windows-1251", "стена"), ("Shift_JIS", "壁")]
)
def test_xml_keeps_its_declared_encoding(read, encoding, name):
    text = tmx(f'<objectgroup><object name="{name}"/></objectgroup>').replace("UTF-8", encoding)
    assert read(text.encode(encoding)).level.markers[0].name == name


@pytest.mark.parametrize("text", CLEAN[:3], ids=["xml", "json", "ldtk"])
def test_any_other_file_that_is_not_unicode_is_refused(read, text):
    with pytest.raises(FileError, match=r"map\.tmx, line \d+: .* save it with the encoding UTF-8"):
        read(text.encode("cp1252", "replace"))


def test_an_unknown_declared_encoding_is_named(read):
    with pytest.raises(FileError, match="not text in KLINGON"):
        read(CLEAN[0].replace("UTF-8", "klingon"))
