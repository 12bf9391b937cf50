"""Enemy files as people save them, and as they get them wrong."""

import random
import re
import unicodedata

import pytest
from formats.making import save

import aggro
from aggro import FileError, classics

TEXT = """# Épéiste
["garde-épée"]
type = "Guard"
speed = 90
extra.motto = '''one
two'''

["守卫"]
extends = "garde-épée"
"""


def script(me, speed=1):
    yield


def scared(me):
    return True


class Fussy(aggro.Behavior):
    def __init__(self, mood):
        raise ValueError(f"bad {mood}")


@pytest.fixture
def load(tmp_path):
    path = tmp_path / "敵 é.toml"
    return lambda text: aggro.load_enemies(save(path, text), [script, scared, Fussy])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_marks_and_line_endings_make_no_difference(load, encoding, ending):
    guard = aggro.Guard(90, extra={"motto": "one\ntwo"})
    assert load(TEXT.replace("\n", ending).encode(encoding)) == {"garde-épée": guard, "守卫": guard}
    with pytest.raises(FileError, match=r"敵 é\.toml, line 10, at 守卫\.sped"):
        load((TEXT + "sped = 1").replace("\n", ending).encode(encoding))


def test_a_file_that_is_not_unicode_is_refused(load):
    with pytest.raises(FileError, match=r"é\.toml, line 1: .* save it with the encoding UTF-8"):
        load(TEXT.encode("cp1252", "replace"))


def test_an_accent_is_the_same_however_it_is_composed(load):
    assert load(unicodedata.normalize("NFD", TEXT)) == load(TEXT)


def test_numbers_may_be_in_quotes(load):
    assert load('[a]\ntype = "Guard"\nspeed = "90"\nreaction = "0.5"')["a"].reaction == 0.5


GUARD = '[a]\ntype = "Guard"\nspeed = 1\n'
STATES = '[a]\nspeed = 1\n[a.brain.states.x]\nto.y = "done"\n[a.brain.states.y]\n'


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (GUARD + "chase_sped = 2", 4, "a.chase_sped: Guard has no setting .* 'chase_speed'?"),
        ('[a]\ntype = "Boss"\nbrain.states.x = {}', 3, "It makes its own"),
        (GUARD + "fall_damage = 9", 4, 'type = "Walker"'),
        ('[enemies.a]\ntype = "Guard"', 1, "at the top of the file"),
        ('[a]\ntype = "Guard"', 1, "Guard needs the setting 'speed'"),
        (GUARD + 'attack = "x"\n[x]\ntype = "Melee"\n[y]\nextends = "x"\nreach = 1', 5, "needs"),
        (GUARD + "LEASH = 2", 4, "Did you mean 'leash'"),
        (GUARD + "gold = 2", 4, "goes in extra, as in extra.gold"),
        (GUARD + "\nleash = -2", 5, "a.leash: Guard's leash can't be negative"),
        (GUARD + "leash = nan", 4, "a.leash: .* finite"),
        (GUARD + "leash = true", 4, "must be a number, not true"),
        (GUARD + "leash = 2020-01-01", 4, "must be a number"),
        (GUARD + "extra.born = 2020-01-01", 4, "must be a finite number, a flag, text"),
        (GUARD + 'moving = "slid"', 4, "Did you mean 'slide'"),
        (GUARD + "sight.range = 9", 4, "needs a type. Choose from 'Circle', 'Cone', 'Strip'"),
        (GUARD + 'sight.type = "cone"', 4, "a.sight.type: .* Did you mean 'Cone'"),
        (GUARD + 'sight = "Cone"', 4, "Cone needs the setting 'range'"),
        (GUARD + 'sight = "a"', 4, "'a' -> 'a' is a loop"),
        (GUARD + 'attack = "Idle"', 4, "Idle doesn't belong here. .*'Melee', 'Ranged'"),
        (GUARD + 'attack = "swrod"\n[sword]\ntype = "Melee"\nreach = 1', 4, "mean 'sword'"),
        (GUARD + 'sight = [\n{type="Circle", range=1},\n{type="Circle", rang=1}]', 6, "sight.1"),
        (GUARD + '[a.attack]\ntype = "Melee"\nreach = 1\ncombo = 0', 7, "a.attack.combo"),
        (GUARD + 'extra.a = """\nsped = 1\n"""\n# sped\nsped = 1\n[b]', 8, "a.sped"),
        (GUARD + "extra.a = [\n[\n1,\n],\n]\nsped = [\n1,\n]", 9, "a.sped"),
        (GUARD + 'tactic = "cover"', 4, "for shooters"),
        (GUARD + "health = 1\nstats.health = 2", 4, "not both"),
        (GUARD + '[b]\nextends = "A"', 5, "no 'A' to extend. Did you mean 'a'"),
        ('[b]\nextends = "a"\n' + GUARD + "leash = []", 6, "at a.leash"),
        ('[a]\nextends = "Guard"', 2, 'write type = "Guard"'),
        ('[a]\nextends = "b"\n[b]\nextends = "a"', 2, "'b' -> 'a' -> 'b' is a loop"),
        ("[a]\nextends = 5", 2, "must be a name"),
        ("[a]\nspeed = 1", 1, "needs the setting 'brain', or a type such as \"Guard\""),
        ('[a]\nspeed = 1\nattack = "x"', 3, 'type = "Guard"'),
        ('[a]\nbrain = "Wander"', 1, "Its Wander has no speed"),
        ('[a]\nspeed = 1\nbrain = "Roam"', 1, "Its Roam is for a Walker"),
        ('[a]\nbrain = "os.system"', 2, "Nothing is called 'os.system'.*behaviors="),
        ('[a]\nbrain.type = "os.system"', 2, "There is no type 'os.system'"),
        ('[a]\nbrain.use = "scrpit"', 2, "Did you mean 'script'"),
        ('[a]\nbrain = { use = "script", sped = 1 }', 2, "Did you mean 'speed'"),
        ('[a]\nbrain = { use = "script", speed = "x" }', 2, "must be a number"),
        ('[a]\nbrain = { use = "Fussy", mood = "day" }', 2, "ValueError.'bad day'"),
        (STATES + 'to.z = "done"', 6, "no state 'z'"),
        (STATES + 'to.x = "seas_target"', 6, "states.y.to.x: .* Did you mean 'sees_target'"),
        (STATES + 'to.x = "distance <"', 6, "can't be read"),
        (STATES + "to.x = \"__import__('os')\"", 6, "can't use"),
        (STATES + 'to.x = "scared and done"', 6, "must be the whole condition"),
        (STATES + 'to.x = "script"', 6, "is a script"),
        ('[[a.brain.states]]\nname = "x"\n[[a.brain.states]]\nname = "y"\ntoo = 1', 5, "'to'"),
        ("speed = 1\n" + GUARD, 1, "single brackets"),
        ('[[a]]\ntype = "Guard"', 1, "single brackets"),
        (GUARD + "speed = 2\n", 4, "only once"),
        (GUARD + "wander = True", 4, "small letters"),
        (GUARD + "sight = None\n", 4, "write false"),
        (GUARD + "reaction = .5\n", 4, "digit on each side"),
        (GUARD + "reaction = 0,5\n", 4, "point, not a comma"),
        (GUARD + "moving = snap\n", 4, "in quotes"),
        (GUARD + "moving = “snap”\n", 4, "straight quotes"),
        (GUARD + "sight = Cone(9, 90)\n", 4, "as a table"),
        (GUARD + 'sight = {\ntype = "Cone"\n}', 4, "one line"),
        ("[守卫]\n", 1, "in quotes"),
    ],
)
def test_a_mistake_gets_its_file_its_line_and_a_mend(load, text, line, message):
    with pytest.raises(FileError, match=rf"敵 é\.toml, line {line}\b.*{message}"):
        load(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "empty"), ("# Soon.", "defines nothing"), (b"\x89PNG\r\n\x1a\n\x81\x8d", "not text")],
)
def test_a_file_with_nothing_to_read_says_so(load, content, message):
    with pytest.raises(FileError, match=message):
        load(content)


def test_a_missing_file_offers_the_nearest(tmp_path):
    save(tmp_path / "enemies.toml", GUARD)
    with pytest.raises(FileError, match=r"no such file. Did you mean 'enemies\.toml'"):
        aggro.load_enemies(tmp_path / "enemys.toml")


def chain(count, link, first='type = "Idle"'):
    tables = [f"[n{n}]\n{link.replace('@', f'n{n - 1}')}\n" for n in range(1, count)]
    return [f"[n0]\n{first}\n", *tables]


def many(count, each):
    return "".join(each.replace("@", str(number)) + "\n" for number in range(count))


DOUBLING = 'type = "Sequence"\nbehaviors = ["@", "@", "@", "@", "@", "@", "@", "@"]'
GROWING = 'type = "Sequence"\nbehaviors = [{extends = "@"}, {extends = "@"}, {extends = "@"}]'
PAST_LIMITS = {
    "size": GUARD + "#" * 2**18,
    "digits": GUARD + "leash = " + "9" * 5000,
    "lists": GUARD + "extra.a = " + "[" * 100_000,
    "braces": GUARD + "extra = " + "{a=" * 50_000,
    "dots": GUARD + "extra" + ".a" * 100_000 + " = 1",
    "header": "[a" + ".a" * 100_000 + "]",
    "extends": "".join(chain(2000, 'extends = "@"')),
    "extends, last first": "".join(chain(2000, 'extends = "@"')[::-1]),
    "parts": "".join(chain(2000, 'type = "Repeat"\nbehavior = "@"')),
    "parts, last first": "".join(chain(2000, 'type = "Repeat"\nbehavior = "@"')[::-1]),
    "unfolding": "".join(chain(12, DOUBLING)) + '[a]\nbrain = "n11"',
    "unfolding copies": "".join(chain(20, GROWING)),
    "values": GUARD + "extra.a = [" + "0," * 120_000 + "]",
    "states": many(201, "[a.brain.states.s@]"),
    "any_state": many(200, "[a.brain.states.s@]")
    + "[a.brain.any_state]\n"
    + many(200, 's@ = "distance < @"'),
    "links": many(99, 'r@ = {type = "Route", points = "x", links = {999999 = 0}}'),
}


@pytest.mark.parametrize("name", PAST_LIMITS)
def test_a_file_past_a_limit_is_refused(load, name):
    with pytest.raises(FileError, match=r"limit|may hold 256 KB|thousands of digits"):
        load(PAST_LIMITS[name])


def test_a_large_bestiary_is_within_the_limits(load):
    base = classics.BOSS.read_text() + classics.WALKER.read_text() + classics.GUARD.read_text()
    family = '[a@]\nextends = "boss"\n[b@]\nextends = "walker"\n[c@]\nextends = "guard"\nspeed = @'
    assert len(load(base + many(100, family))) == 304


def test_whatever_is_changed_only_a_file_error_comes_out(load):
    text = "".join(getattr(classics, name).read_text() for name in ("BOSS", "SENTRY", "WALKER"))
    tokens = re.split(r'("\w*"|[\w.-]+)', re.sub("#.*", "", text))
    others = [*tokens[1::2], "false", "true", "[]", "{}", "[[]]", "inf", "0", "1e9", "use", '""']
    chance, refused = random.Random(1), 0
    for _ in range(80):
        changed = tokens.copy()
        changed[chance.randrange(1, len(tokens), 2)] = chance.choice(others)
        try:
            load("".join(changed))
        except FileError as error:
            refused += ", line " in str(error)
    assert 50 < refused < 80
