"""Fuzz a reader with atheris. Nothing but AggroError may come out. It is not part of CI.

    pip install atheris
    python tests/fuzz.py conditions -max_total_time=120

The targets are conditions, numbers, maps, projects, worlds, enemies and edits. Keep each finding
as a test beside its reader's.
"""

import contextlib
import json
import keyword
import re
import sys
import tempfile
import warnings
from pathlib import Path

import atheris
from formats import making

with atheris.instrument_imports(include=["aggro"]):
    import aggro
    import aggro.formats.enemies
    import aggro.level.numbers
    import aggro.level.sheets
    from aggro import classics
    from aggro.brain.conditions import FACTS
    from aggro.definitions.forms import built_ins
    from aggro.formats.maps import read_map
    from aggro.tools.checker import check

FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name, "input")


# Python's own parser gives the fuzzer no guidance, so each high byte stands for a whole word.
WORDS = [*FACTS, *keyword.kwlist, "n", "go", "<=", "==", "1e999", "0x" + "f" * 300, "2.5", "1j"]
WORDS += ["-" * 130, "not " * 33, "(" * 60, ")" * 60, "+n" * 60, ".n" * 60, "f'{n}'", "'\\d'"]


def conditions(data):
    text = "".join(chr(b) if b < 128 else f" {WORDS[b % len(WORDS)]} " for b in data)
    first = aggro.State("a", to={"b": text})
    brain = aggro.Brain(first, aggro.State("b"), params={"n": 2}, triggers=["go"])
    kind = aggro.EnemyType(brain=brain)
    enemy = kind.spawn(aggro.Level.empty(), at=(0, 0))
    enemy.update(0.1, target=(3, 4))
    check(kind)


def numbers(data):
    FILE.write_bytes(data)
    for rows in (FILE, data.decode(errors="surrogateescape") + "\n"):
        for solid in (1, range(2, 9), "1", None):
            with contextlib.suppress(aggro.AggroError):
                aggro.Level.from_rows(rows, tile=8, solid=solid)


def maps(data):
    FILE.write_bytes(data)
    check(FILE)


def projects(data):
    FILE.with_suffix(".tiled-project").write_bytes(data)
    orc = making.thing(type="Orc", gid=1, properties=[{**LEGS, "value": {"run": [1]}}])
    sets = [making.tileset({"id": 0, "type": "Orc"})]
    read_map(making.save(FILE, making.tiled(making.objects("o", orc), tilesets=sets)))


def worlds(data):
    if not FILE.exists():
        for number, text in enumerate(seed_maps()):
            making.save(FILE.with_name(f"m{number}_0"), text)
    FILE.write_bytes(data)
    read_map(FILE, y="up", scale=0.3, level=[None, 1][len(data) % 2])


def enemies(data):
    FILE.write_bytes(data)
    aggro.load_enemies(FILE)


CLASSICS = [getattr(classics, name).read_text() for name in classics.__all__]
SETTINGS = sorted({name for form in built_ins().values() for name in form.defaults})
VALUES = ["false", "true", "0", "0.5", "3", "40", "[]", "{}", "[1, 2]", "inf", '"done"']
VALUES += [json.dumps(name) for name in built_ins()]


def edits(data):
    """Change a classic file in mid-game. Each three bytes replace a value or add a setting."""
    text = CLASSICS[sum(data[:1]) % len(CLASSICS)]
    FILE.write_text(text)
    kinds = aggro.load_enemies(FILE)
    world = aggro.World(aggro.Level.from_rects([(-30, -9, 60, 1)], tile=1, y="up"))
    world.add_target((1, -4), health=999)
    for kind in kinds.values():
        world.spawn(kind, (0, -2), route=[(0, -2), (5, -2)])
    for place, setting, value in zip(data[1:13:3], data[2::3], data[3::3], strict=False):
        world.step(0.25)
        parts = re.split(r'((?<== )(?:"[^"]*"|[\w.-]+)|\n)', text)
        at = 2 * (place % (len(parts) // 2)) + 1
        new = VALUES[value % (11 if value < 160 else len(VALUES))]
        parts[at] = f"\n{SETTINGS[setting % len(SETTINGS)]} = {new}\n" if parts[at] == "\n" else new
        FILE.write_text("".join(parts))
        text = "".join(parts) if kinds.reload(world) else text
    world.step(0.25)


LISTS = """<properties><property name="a" type="list"><item type="int" value="1"/>
    <item type="class" propertytype="b"/></property></properties>"""
LEGS = {"name": "legs", "type": "class", "propertyType": "Legs", "value": {}}
RUN = {"name": "run", "type": "list", "value": [{"type": "object", "value": 1}]}
CLASSES = [
    {"type": "class", "name": "Orc", "useAs": ["object", "tile"], "members": [LEGS]},
    {"type": "class", "name": "Legs", "members": [RUN, *making.props(solid=True, jump=2)]},
]
WORLD = {
    "maps": [{"fileName": "m0_0", "x": -8, "y": 16}],
    "patterns": [{"regexp": r"m([02])_(\d)", "multiplierX": 48, "offsetY": 3}],
}


def seed_maps():
    slope = making.shaped(0, making.thing(polygon=making.line((0, 16), (16, 0), (16, 16))))
    guard = making.thing("guard", 8, 8, polyline=making.line((0, 0), (24, 0)))
    layers = making.tiles("platforms", "... .#. ###"), making.objects("things", guard)
    mob = making.entity("Mob", [8, 8], patrol=[{"cx": 1, "cy": 0}])
    xml = """<layer name="walls" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
        <objectgroup name="collision"><object x="1" y="2" width="9" height="4" rotation="9"/>
        <object name="enemy" x="8" y="8"><polygon points="0,0 9,0 9,9"/></object></objectgroup>"""
    return [
        json.dumps(making.tiled(*layers, tilesets=[making.tileset(slope)])),
        json.dumps(making.ldtk(making.int_grid("Walls", ".. ##"), making.entities(mob))),
        making.tmx(xml),
        making.tmx(xml.replace("<polygon", f"{LISTS}<capsule/><polygon"), orientation="isometric"),
        "type octile\nheight 2\nwidth 2\nmap\n.@\nTW\n",
    ]


TARGETS = {
    "conditions": (
        conditions,
        ["sees_target and 1 < distance <= n * 2", "not (go or done) or -gap / 0 != 1e9", "true"],
    ),
    "numbers": (
        numbers,
        ["-1,1,\r\n2,0,\r\n", 'sep=;\n"1,0";2\n0;1e0', "1 0\n0 1", "101\n#/a", '#,,"P"\n~,#,\n'],
    ),
    "maps": (maps, seed_maps()),
    "projects": (projects, [json.dumps({"folders": ["."], "propertyTypes": CLASSES})]),
    "worlds": (worlds, [json.dumps(WORLD), json.dumps(WORLD) + " "]),
    "enemies": (enemies, CLASSICS),
    "edits": (edits, [bytes([number, *range(7, 19)]) for number in range(5)]),
}


def main():
    target, seeds = TARGETS[sys.argv.pop(1)]
    corpus = Path(FOLDER.name, "corpus")
    for number, seed in enumerate(seeds):
        making.save(corpus / str(number), seed)

    def run(data):
        with contextlib.suppress(aggro.AggroError):
            target(data)

    warnings.simplefilter("error")
    warnings.simplefilter("ignore", aggro.AggroWarning)
    atheris.Setup([*sys.argv, str(corpus)], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
