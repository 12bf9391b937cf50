"""The classic enemies' files match their Python forms, bit for bit."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
from kinds import test_boss_classic as boss
from kinds import test_classic_guard as guard
from kinds import test_classic_patroller as patroller
from kinds import test_classic_sentry as sentry
from sideways import CLASSIC

import aggro
from aggro import Circle, Cone, Level, Melee, Route, World, classics

WALKER = aggro.Walker(
    CLASSIC, size=(0.8, 1.2), sight=Cone(9, 150), attack=Melee(0.6, degrees=120, combo=2),
    stats=aggro.Stats(100, attack=10, defense=10, spread=1, from_behind=2),
    wander=aggro.Roam(ray_length=2),
)  # fmt: skip
GUARD = replace(guard.GUARD, sight=Circle(5, lose_range=6), break_off=1.2, leash=10)
MARKED = Route("waypoints", arrive=0.5)


def ground():
    return sentry.level(), (3, 0, -4), lambda t: (14 - t, 0, 2)


def hills():
    rects = [(-30, -1, 60, 1), (5, 0, 2, 1), (-9, 1.5, 4, 0.5)]
    return Level.from_rects(rects, tile=1, y="up"), (0, 0.6), lambda t: (25 - t, 0.6)


def space():
    return Level.empty(y="up"), (0, 10), lambda t: (6 - t, -4)


CASES = [
    ("PATROLLER", "patroller", patroller.PATROLLER, Route(patroller.POINTS, arrive=0.5), ground, 1),
    ("GUARD", "guard", GUARD, guard.ROUTE, ground, 3),
    ("SENTRY", "sentry", sentry.sentry(Circle(5), targets="player"), MARKED, ground, 2),
    ("SENTRY", "sector_sentry", sentry.sentry(Cone(8, 90), targets="player"), MARKED, ground, 2),
    ("WALKER", "walker", WALKER, None, hills, 3),
    ("BOSS", "boss", boss.CLASSIC, None, space, 4),
]


def play(kind, route, setting):
    level, at, walk = setting()
    world = World(level, seed=5)
    enemy, player = world.spawn(kind, at, route=route), world.add_target(walk(0), health=999)
    sums, states = [], set()
    for frame in range(200):
        player.position = walk(frame / 10)
        world.step(0.1)
        states.add(enemy.state)
        sums += [world.checksum()] if frame % 20 == 19 else []
    return sums, states


@pytest.mark.parametrize(("file", "name", "kind", "route", "setting", "states"), CASES)
def test_a_file_plays_as_its_python_does(file, name, kind, route, setting, states):
    kinds = aggro.load_enemies(getattr(classics, file))
    assert (kinds[name], kinds.parts.get("rounds")) == (kind, route)
    played = play(kinds[name], kinds.parts.get("rounds"), setting)
    assert played == play(kind, route, setting) and len(played[1]) >= states


def test_the_boss_comes_with_wave_five():
    kinds, world = aggro.load_enemies(classics.BOSS), World(Level.empty(y="up"))
    world.add_target((0, 0), radius=0.5)
    world.start_waves(kinds.parts["stage"])
    while not any(enemy.kind is kinds["boss"] for enemy in world.enemies) and world.time < 99:
        world.step(0.25)
    assert world.waves.number == 5 and len(world.enemies) == 1


@pytest.mark.parametrize("name", classics.__all__)
def test_each_fits_the_schema_that_it_names(name):
    path = getattr(classics, name)
    text = path.read_text(encoding="utf-8")
    schema = Path(path.parent, text.split()[1]).read_text(encoding="utf-8")
    jsonschema.Draft7Validator(json.loads(schema)).validate(tomllib.loads(text))
