"""A game's values come back from a save equal and of the same type, or the save is refused."""

import dataclasses
import datetime as dt
import enum
import random
import subprocess
import sys
import warnings
from array import array, typecodes
from collections import ChainMap, Counter, OrderedDict, UserList, defaultdict, deque, namedtuple
from dataclasses import InitVar, dataclass, field, make_dataclass
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pygame
import pytest

import aggro

Item = enum.Enum("Item", "KEY GEM")
Rank = enum.IntEnum("Rank", "LOW HIGH")
Mood = enum.StrEnum("Mood", "CALM CROSS")
Ward = enum.Flag("Ward", "FIRE ICE ACID")
Bits = enum.IntFlag("Bits", "A B")
Spot = namedtuple("Spot", "x y")


class Drop(NamedTuple):
    item: object
    count: int = 1


class Labeled(Spot):
    pass


@dataclass
class Loot:
    gold: object


@dataclass(frozen=True, slots=True)
class Key:
    door: object


@dataclass
class Chest:
    luck: InitVar[int]
    gold: int = 0
    opened: list = field(init=False, default_factory=list)
    finder: str = field(init=False, compare=False, repr=False)

    def __post_init__(self, luck):
        self.gold += luck


@dataclass
class Box:
    left: int = 0
    right: int = 8
    top: int = 0
    bottom: int = 8


class Bag(dict):
    def __init__(self, owner, **items):
        super().__init__(items)
        self.owner = owner

    def __setitem__(self, key, count):
        super().__setitem__(key, count * 2)


class Trail(list):
    __slots__ = ("color",)


class Name(str):
    def __str__(self):
        return "somebody"


class Opaque:
    pass


def having(value, **attributes):
    for name, each in attributes.items():
        setattr(value, name, each)
    return value


def used_generator():
    generator = random.Random(3)
    generator.gauss()
    return generator


BASES = [1, 1.5, b"a", (1, 2), {1}, frozenset({1}), Counter("aab"), OrderedDict(b=1, a=2)]
SUBCLASSED = [type(f"My{type(each).__name__}", (type(each),), {})(each) for each in BASES]
SUBCLASSED += [type("Tally", (defaultdict,), {})(list, a=[1]), type("Log", (deque,), {})([1], 3)]
CLASSES = [Item, Rank, Mood, Ward, Bits, Spot, Drop, Labeled, Loot, Key, Chest, Box, Bag, Trail]
CLASSES += [Name, *map(type, SUBCLASSED)]

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    ARRAYS = [array(code, "a\U0001f600" if code in "uw" else [1, 2]) for code in typecodes]

STANDARD = [
    *(None, True, 2**70, -0.0, float("inf"), "é", b"\0\xff", bytearray(b"ab"), 1 - 2j),
    *((1, [2]), {1, "a"}, frozenset({(1, 2)}), {(1, 2): 3}, {"shared": 0}, deque([1], 4)),
    *(Counter(gold=3, debt=-1), OrderedDict(b=1, a=2), ChainMap({"a": 1}, {"a": 2})),
    *(defaultdict(factory, a=1) for factory in (None, int, list, Counter, pygame.Vector2)),
    *(range(1, 9, 2), slice(None, 3), Fraction(1, 3), Decimal("1.10"), int, used_generator()),
    *(dt.date(2020, 2, 29), dt.time(1, 2, 3, 4, fold=1), dt.timedelta(-1, 2, 3), dt.UTC),
    dt.datetime(2020, 1, 2, 3, tzinfo=dt.timezone(dt.timedelta(hours=2), "Keep")),
    *(Path("maps/a.tmx"), PurePosixPath("/a"), PureWindowsPath(r"C:\a\b")),
    *(SimpleNamespace(x=1, y=[2]), aggro.Vec(1, 2), array("d", [float("-inf")]), *ARRAYS),
]
NUMPY = [
    *(np.float32(0.1), np.float64(0.1), np.uint8(7), np.bool_(True), np.complex64(1j)),
    *(np.str_("a"), np.str_(""), np.bytes_(b"a"), np.datetime64("2020-01-02")),
    *(np.array(3), np.zeros((0, 3)), np.array([1.0, np.nan]), np.array(["ab", "c"])),
    np.arange(12, dtype=">i2").reshape(3, 4).T[::2],
    np.array([(1, [2, 3])], dtype=[("id", "u1"), ("at", ">f4", (2,))]),
    np.ones(2, np.dtype([("a", "u1"), ("b", [("c", "f8")])], align=True)),
    np.array([(1, 2.5)], dtype="i4,f8")[0],
    np.array([[{"a": 1}, None], [[1, 2], (3, 4)]], dtype=object),
]
PYGAME = [
    *(pygame.Vector2(0.1, 2), pygame.Vector3(1, 2, 0.3), pygame.Color(1, 2, 3, 4)),
    *(pygame.Rect(1, 2, -3, 4), pygame.FRect(0.1, 2, 3, 4)),
]
OWN = [
    *(Item.GEM, Rank.LOW, Mood.CROSS, Ward.ICE, Ward.FIRE | Ward.ACID, Ward(0), Bits(9), ~Bits.A),
    *(Spot(1, 2), Drop(Item.KEY), Labeled(1, 2), having(Labeled(1, 2), label="home")),
    *(Loot([5]), having(Loot(5), cursed=True), {Key("red"): 1}, Chest(3), Box()),
    *(Bag("Ann", gold=1), having(Trail([1, 2]), color="red"), Trail(), Name("Bo"), *SUBCLASSED),
    *(Loot, defaultdict(Trail)),
]
VALUES = [*STANDARD, *NUMPY, *PYGAME, *OWN]
GUARD = aggro.Guard(speed=60)


def portrait(value):
    """All that can be told about a value, since equality overlooks types, order and attributes."""
    cls = type(value)
    if isinstance(value, type | enum.Enum):
        return cls, value
    if cls is random.Random:
        return value.getstate()
    if cls is np.ndarray:
        return value.dtype, value.shape, value.flags.writeable, portrait(value.tolist())
    extras = ("default_factory", "maxlen", "maps", "color", "__dict__")
    details = [portrait(getattr(value, name)) for name in extras if hasattr(value, name)]
    if isinstance(value, dict):
        return cls, details, [(portrait(key), portrait(each)) for key, each in value.items()]
    if isinstance(value, list | tuple | deque):
        return cls, details, [portrait(each) for each in value]
    if isinstance(value, set | frozenset):
        return cls, details, sorted(repr(portrait(each)) for each in value)
    if dataclasses.is_dataclass(value):
        return (
            cls,
            details,
            [portrait(getattr(value, f.name, ...)) for f in dataclasses.fields(cls)],
        )
    return cls, details, None if cls in (SimpleNamespace, ChainMap) else repr(value)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "slot.sav"


def reloaded(value, path, classes=CLASSES):
    aggro.save_state(value, path)
    return aggro.load_state(path, classes=classes)


def world_with(data):
    world = aggro.World(aggro.Level.empty())
    for index in range(4):
        world.spawn(GUARD, at=(index * 100, 0), data=data if index == 3 else None)
    return world


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_in_a_saved_list_comes_back(value, path):
    assert portrait(reloaded([value], path)) == portrait([value])


def test_values_in_data_come_back(path):
    assert portrait(reloaded(world_with(VALUES), path).enemies[3].data) == portrait(VALUES)


class Hoard(aggro.Behavior):
    memory = {"hoard": None}  # noqa: RUF012

    def update(self, me, memory, dt):
        if memory.hoard is None:
            memory.hoard = me.data
        me.data = memory.hoard if me.data is None else None


def test_values_in_a_memory_come_back(path):
    world = aggro.World(aggro.Level.empty())
    enemy = world.spawn(aggro.EnemyType(brain=Hoard()), at=(0, 0), data=VALUES)
    world.step(1 / 60)
    assert enemy.data is None
    aggro.save_state(world, path)
    world = aggro.load_state(path, behaviors=[Hoard], classes=CLASSES)
    world.step(1 / 60)
    assert portrait(world.enemies[0].data) == portrait(VALUES)


def test_library_values_need_no_classes(path):
    values = [*STANDARD, *NUMPY, *PYGAME]
    assert portrait(reloaded(values, path, [])) == portrait(values)


@pytest.mark.parametrize(
    ("module", "sizes"),
    [
        ("pyglet.math", {"Vec2": 2, "Vec3": 3, "Vec4": 4, "Quaternion": 4}),
        ("arcade.types", {"Rect": 8, "Color": 4}),
        ("ursina", {"Vec2": 2, "Vec3": 3, "Vec4": 4, "Color": 4}),
        ("panda3d.core", {"LQuaternionf": 4, "LRotationd": 4, "LOrientationf": 4}),
        *(
            ("panda3d.core", {f"{sort}{size}{code}": size for size in (2, 3, 4) for code in "fdi"})
            for sort in ("LVector", "LPoint", "LVecBase")
        ),
    ],
)
def test_the_engines_vectors_rects_and_colors_come_back(module, sizes, path):
    library = import_module(module)
    values = [getattr(library, name)(*range(1, size + 1)) for name, size in sizes.items()]
    loaded = reloaded(values, path, [])
    assert loaded == values and portrait(loaded) == portrait(values)


def test_a_library_is_imported_only_for_a_save_that_holds_its_values(path):
    aggro.save_state([pygame.Vector2(1, 2), np.int8(3)], path)
    script = """if True:
        import sys, aggro, pathlib
        aggro.save_state([pathlib.Path("a"), 1j, int], sys.argv[1] + ".other")
        assert not {"numpy", "pygame", "pyglet", "panda3d"} & set(sys.modules)
        assert aggro.load_state(sys.argv[1]) == [(1, 2), 3]
    """
    subprocess.run([sys.executable, "-c", script, path], check=True)


def test_an_integer_too_long_to_print_comes_back(path):
    assert reloaded([-(10**5000)], path) == [-(10**5000)]


@pytest.mark.parametrize(
    "value",
    [[], {}, Counter(), bytearray(), Loot(1), Trail(), pygame.Vector2(), np.ones(2)],
    ids=lambda value: type(value).__name__,
)
def test_two_references_come_back_as_one_value(value, path):
    first, holder = reloaded([value, Key(value)], path)
    assert first is holder.door


@pytest.mark.parametrize("value", [Item.KEY, Spot(1, 2), Loot(1), Name("Bo"), Loot])
def test_a_missing_class_is_named(value, path):
    name = (value if value is Loot else type(value)).__name__
    with pytest.raises(aggro.FileError, match=rf"classes=\[{name}\]"):
        reloaded([value], path, [])


@pytest.mark.parametrize("value", [Item.KEY, Ward(3), Spot(1, 2), Loot(1), Name("Bo")])
def test_a_class_of_another_sort_is_refused(value, path):
    with pytest.raises(aggro.FileError, match="was saved as"):
        reloaded([value], path, [type(type(value).__name__, (), {})])


def test_enums_survive_renumbering(path):
    item, ward = enum.Enum("Item", "MAP GEM KEY"), enum.Flag("Ward", "ACID BOLT ICE FIRE")
    loaded = reloaded([Item.KEY, Ward.FIRE | Ward.ICE], path, [item, ward])
    assert loaded == [item.KEY, ward.FIRE | ward.ICE]


def test_a_member_that_is_gone_is_named(path):
    with pytest.raises(aggro.FileError, match="Item has no member 'KEY'"):
        reloaded([Item.KEY], path, [enum.Enum("Item", "GEM")])


def test_a_new_field_takes_its_default(path):
    new = [("gems", int, 2), ("keys", list, field(default_factory=list))]
    loot = make_dataclass("Loot", ["gold", *new], slots=True)
    spot = namedtuple("Spot", "y x z", defaults=[9])
    assert reloaded([Loot(5), Spot(1, 2)], path, [loot, spot]) == [loot(5), spot(x=1, y=2)]


@pytest.mark.parametrize(
    ("value", "patched"),
    [(Loot(1), make_dataclass("Loot", ["gold", "z"])), (Spot(1, 2), namedtuple("Spot", "x y z"))],
)
def test_a_new_field_with_no_default_is_named(value, patched, path):
    with pytest.raises(aggro.FileError, match="gained the field 'z'"):
        reloaded([value], path, [patched])


@pytest.mark.parametrize(
    ("value", "patched"),
    [(Key(1), make_dataclass("Key", [], slots=True)), (Spot(1, 2), namedtuple("Spot", "x"))],
)
def test_a_field_that_is_gone_is_warned_of(value, patched, path):
    with pytest.warns(aggro.AggroWarning, match="no longer has the field"):
        assert type(reloaded([value], path, [patched])[0]) is patched


@pytest.mark.parametrize(
    ("value", "steps"),
    [
        (Opaque(), ""),
        ([0, Loot(Drop(Opaque()))], "[1].gold.item"),
        (Bag(Opaque()), ".owner"),
        (Trail([Opaque()]), "[0]"),
        (SimpleNamespace(a={3: Opaque()}), ".a[3]"),
        (ChainMap({}, {"a": Opaque()}), '.maps[1]["a"]'),
        (defaultdict(Opaque().__repr__), ".default_factory"),
        (np.array([1, Opaque()]), ".flat[1]"),
        (np.ma.array([1, 2], mask=[0, 1]), ""),
        (np.zeros(2, dtype="i4,O"), ""),
        (UserList([1, 2]), ""),
        (having(random.Random(1), note=1), ""),
    ],
    ids=lambda each: each if isinstance(each, str) else type(each).__name__,
)
def test_a_refusal_gives_the_path_and_leaves_the_old_file_whole(value, steps, path):
    aggro.save_state([1], path)
    with pytest.raises(aggro.AggroError) as caught:
        aggro.save_state(world_with({"loot": value}), path)
    assert f'enemies[3].data["loot"]{steps}' in str(caught.value)
    assert aggro.load_state(path) == [1]


@dataclass(eq=False)
class Hero(pygame.sprite.Sprite):
    health: int = 3


@pytest.mark.parametrize("sprite", [Hero(), SimpleNamespace(rect=pygame.Rect(0, 0, 8, 8))])
def test_a_sprite_is_a_link(sprite, path):
    aggro.save_state(world_with([sprite]), path, objects={"hero": sprite})
    assert aggro.load_state(path, objects={"hero": sprite}).enemies[3].data[0] is sprite
    with pytest.raises(aggro.AggroError, match=r"enemies\[3\]\.data\[0\]"):
        aggro.save_state(world_with([sprite]), path, strict=True)


def nested(dice, depth):
    if depth == 0 or dice.random() < 0.15:
        return dice.choice(VALUES)
    items = [nested(dice, depth - 1) for _ in range(dice.randrange(4))]
    keys = dice.sample(["a", "tuple", 1, None, (1, 2), Item.KEY, Key(1), Spot(1, 2)], len(items))
    pairs = dict(zip(keys, items, strict=True))
    return dice.choice(
        [
            *(sort(items) for sort in (list, tuple, deque, Trail, Loot, Key, Drop)),
            *(sort(pairs) for sort in (dict, OrderedDict, ChainMap, set, Bag)),
            *(defaultdict(list, pairs), SimpleNamespace(items=items), [items, items]),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_nested_values_come_back(seed, path):
    dice = random.Random(seed)
    values = [nested(dice, 4) for _ in range(10)]
    assert portrait(reloaded(values, path)) == portrait(values)
