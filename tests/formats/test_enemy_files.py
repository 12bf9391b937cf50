"""Reading enemy files: each is compared with the Python that says the same."""

import json
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

import jsonschema
import pytest
from every_definition import EVERY
from formats.making import save
from support import run

import aggro
from aggro import Brain, Chase, Circle, Cone, EnemyType, Guard, Melee, Phase, State, Stats, Wait
from aggro.cli.main import main
from aggro.definitions.plain_data import to_data

SCHEMA_FILE = Path(aggro.__file__).parent / "formats" / "enemies.schema.json"
SCHEMA = jsonschema.Draft7Validator(json.loads(SCHEMA_FILE.read_text(encoding="utf-8")))


@pytest.fixture
def load(tmp_path):
    """Whatever the reader takes, the schema must take too."""

    def read(text, behaviors=None):
        kinds = aggro.load_enemies(save(tmp_path / "enemies.toml", text), behaviors)
        SCHEMA.validate(tomllib.loads(text))
        return kinds

    return read


def as_toml(value):
    if isinstance(value, dict):
        pairs = [f"{json.dumps(k)} = {as_toml(v)}" for k, v in value.items() if v is not None]
        return "{" + ", ".join(pairs) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def test_a_file_can_say_whatever_python_can(load):
    sayable = [  # TOML has no null for an extra to hold.
        replace(each, extra={"loot": [1, {"use": "x"}]}) if getattr(each, "extra", 0) else each
        for each in EVERY
    ]
    file = load("\n".join(f"n{n} = {as_toml(to_data(each))}" for n, each in enumerate(sayable)))
    found = {**file, **file.parts}
    assert [found[f"n{n}"] for n in range(len(sayable))] == sayable
    assert list(file.values()) == [each for each in sayable if isinstance(each, EnemyType)]


BASE = """
[guard]
type = "Guard"
speed = 90
health = 10
sight = { type = "Cone", range = 220, degrees = 100 }
attack = "sword"
extra = { type = "human", loot = { gold = 1, keys = ["red"] } }

[sword]
type = "Melee"
reach = 12
damage = 2
"""
EXTRA = {"type": "human", "loot": {"gold": 1, "keys": ["red"]}}
GUARD = Guard(90, health=10, sight=Cone(220, 100), attack=Melee(12, damage=2), extra=EXTRA)


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("", {}),
        ("speed = 5", {"speed": 5}),
        ("sight.range = 300", {"sight": Cone(300, 100)}),
        ('sight = { type = "Cone", range = 300 }', {"sight": Cone(300, 100)}),
        ('sight = { type = "Circle", range = 9 }', {"sight": Circle(9)}),
        ('sight = [{ type = "Circle", range = 9 }]', {"sight": [Circle(9)]}),
        ("sight = false\nattack = false", {"sight": None, "attack": None}),
        ("attack.combo = 3", {"attack": Melee(12, damage=2, combo=3)}),
        ('attack = { type = "Ranged", reach = 99 }', {"attack": aggro.Ranged(99)}),
        ('attack = { extends = "sword", type = "Ranged" }', {"attack": aggro.Ranged(12, damage=2)}),
        ("stats.defense = 4", {"health": None, "stats": Stats(10, defense=4)}),
        ('blocked_by = ["wall", "item"]', {"blocked_by": aggro.Layer.WALL | aggro.Layer.ITEM}),
        (
            'extra.type = "orc"\nextra.loot.gold = 9',
            {"extra": {"type": "orc", "loot": {"gold": 9, "keys": ["red"]}}},
        ),
    ],
)
def test_a_kind_extends_another_at_any_depth(load, line, settings):
    kinds = load(f'[c]\nextends = "b"\nleash = 7\n[b]\nextends = "guard"\n{line}\n{BASE}')
    assert list(kinds) == ["c", "b", "guard"] and kinds["guard"] == GUARD
    assert kinds["b"] == replace(GUARD, **settings)
    assert kinds["c"] == replace(GUARD, **settings, leash=7)


def test_a_base_may_leave_settings_to_those_that_extend_it(load):
    kinds = load("""
        base = { type = "Guard", health = 5, attack = { extends = "blade", reach = 2 } }
        blade = { type = "Melee", stun = 1 }
        orc = { extends = "base", speed = 3 }
        raid = { type = "Waves", waves = [{ kind = "orc", at = [0, 0] }] }
        named = { extends = "raid", kinds = ["orc"] }
    """)
    assert kinds == {"orc": Guard(3, health=5, attack=Melee(2, stun=1))}
    raid = aggro.Waves([aggro.Spawn("orc", at=(0, 0))], kinds=kinds)
    assert kinds.parts == {"raid": raid, "named": raid}


def test_states_and_their_ways_out_are_changed_by_name(load):
    kinds = load("""
        [a]
        speed = 1
        brain.params = { angry = false, fear = 1 }
        [[a.brain.states]]
        name = "rest"
        behavior = { type = "Wait", seconds = 1 }
        to = { use = "angry", nap = 5 }
        [[a.brain.states]]
        name = "use"
        behavior = "Chase"
        [[a.brain.states]]
        name = "nap"
        [[a.brain.states]]
        name = "spare"

        [b]
        extends = "a"
        brain.params.fear = 2
        [b.brain.states]
        rest.behavior.seconds = 2
        rest.to = { run = "fear > 1", use = false }
        spare = false
        run.behavior = "Flee"
    """)
    rest = State("rest", Wait(2), to={"use": False, "nap": 5, "run": "fear > 1"})
    states = (rest, State("use", Chase()), State("nap"), State("run", aggro.Flee()))
    assert kinds["b"].brain == Brain(*states, params={"angry": False, "fear": 2})


def test_phases_are_changed_by_name_and_legs_keep_their_units(load):
    kinds = load("""
        [boss]
        type = "Boss"
        health = 9
        phases = { one = {}, two = { health = 5, attacks = "ring" } }
        [hard]
        extends = "boss"
        phases.two.attacks.count = 16
        phases.three.after = 4
        [ring]
        type = "Ring"
        count = 8
        of = { type = "Aimed", speed = 3 }
        [slime]
        type = "Walker"
        legs = { type = "Legs.per_frame", fps = 60, run = 2, jump = 11, gravity = 0.75 }
        [quick]
        extends = "slime"
        legs.run = 3
    """)
    two = Phase("two", health=5, attacks=aggro.Ring(aggro.Aimed(3), 16))
    assert kinds["hard"].phases == (Phase("one"), two, Phase("three", after=4))
    assert kinds["quick"] == aggro.Walker(aggro.Legs.per_frame(60, 3, 11, 0.75))


def test_waves_and_summons_find_the_files_kinds(load):
    kinds = load("""
        [stage]
        type = "Waves"
        waves = [{ kind = "queen", at = [0, 0] }]
        [queen]
        brain = { type = "Summon", kind = "bee" }
        [bee]
        brain = "Idle"
        [beat]
        type = "Route"
        points = [[0, 0], [1, 1]]
        links = { 0 = 1, 1 = [0, 1] }
    """)
    bee = EnemyType(brain=aggro.Idle())
    cast = {"queen": EnemyType(brain=aggro.Summon(bee)), "bee": bee}
    assert kinds.parts == {
        "stage": aggro.Waves([aggro.Spawn("queen", at=(0, 0))], kinds=cast),
        "beat": aggro.Route([(0, 0), (1, 1)], links={0: 1, 1: [0, 1]}),
    }
    world = aggro.World(aggro.Level.empty())
    world.start_waves(kinds.parts["stage"])
    world.step(0.1)
    assert [enemy.kind for enemy in world.enemies] == [kinds["queen"], kinds["bee"]]


def charge(me, speed=10):
    yield aggro.Dash(speed=speed, seconds=1)


def far(me, beyond=100):
    return me.position.x > beyond


@dataclass(frozen=True)
class Drift(aggro.Behavior):
    way: tuple[float, float]

    def update(self, me, memory, dt):
        me.move(self.way, speed=1)


def test_the_games_own_code_is_named_and_tuned(load):
    text = """
        [boar.brain.states]
        a = { behavior = "charge", to.b = "done" }
        b = { behavior = { use = "charge", speed = 30 }, to.c = { use = "far", beyond = 24.9 } }
        c = { behavior = { use = "Drift", way = [0, 1] }, to.a = "far" }
        [calf]
        extends = "boar"
        brain.states.c.behavior.way = [0, -1]
        stats = { health = 9, formula = "none" }
    """
    given = {"charge": charge, "far": far, "Drift": Drift, "none": lambda attack, defense: 0}
    kinds = load(text, given)
    first, _, third = kinds["boar"].brain.states
    assert first.behavior is charge and third == State("c", Drift((0, 1)), to={"a": far})
    calf = kinds["calf"].spawn(aggro.Level.empty(), (0, 0))
    run(calf, 2.5)
    assert calf.position == pytest.approx((25, -1), abs=0.02)
    assert calf.kind.stats.formula(5, 5) == 0
    assert load(text.split("[calf]")[0], [charge, far, Drift]) == {"boar": kinds["boar"]}


def test_a_file_can_build_on_a_definition_from_python(load):
    kinds = load('[big]\nextends = "guard"\nsight.range = 1', {"guard": GUARD})
    assert kinds == {"big": replace(GUARD, sight=Cone(1, 100))}


def test_a_missing_kind_offers_the_nearest(load):
    kinds = load(BASE)
    assert "gaurd" not in kinds and kinds.get("gaurd") is None
    with pytest.raises(aggro.AggroError, match=r"no kind 'gaurd'\. Did you mean 'guard'"):
        kinds["gaurd"]
    with pytest.raises(KeyError, match="It is in parts"):
        kinds["sword"]


def test_the_shipped_schema_is_the_one_that_the_definitions_give(capsys):
    jsonschema.Draft7Validator.check_schema(SCHEMA.schema)
    assert main(["schema"]) == 0
    is_current = json.loads(capsys.readouterr().out) == SCHEMA.schema
    assert is_current, "Run: python tests/public_surface.py"
    leash = SCHEMA.schema["definitions"]["Guard"]["properties"]["leash"]
    assert leash["description"].startswith("How far it may stray")


@pytest.mark.parametrize(
    "mistake",
    [
        'type = "Gaurd"\nspeed = 1',
        'type = "Guard"\nspeed = 1\nsped = 1',
        'type = "Guard"\nspeed = "fast"',
        'type = "Guard"\nspeed = 1\nmoving = "slid"',
        'type = "Guard"\nspeed = 1\nsight = { type = "Melee", reach = 1 }',
        'type = "Guard"\nspeed = 1\nattack = { type = "Melee", reach = 1, lead = true }',
        'type = "Walker"\nlegs = { run = 1, jump = 1, gravity = 9 }\nsize = [1]',
        'extends = "guard"\nsight.rnage = 1',
        'extends = "guard"\nsped = 1',
        'brain.states.a = { behavior = { type = "Wait", second = 1 } }',
        "brain.states.a = { too = {} }",
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_mistakes(load, mistake):
    text = f"[bad]\n{mistake}\n{BASE}"
    assert not SCHEMA.is_valid(tomllib.loads(text))
    with pytest.raises(aggro.FileError, match="at bad"):
        load(text)
