import gzip
import json
import os
import random
import signal
import subprocess
import sys
import threading
from array import array
from collections import deque
from math import inf
from pathlib import Path

import pygame
import pytest
from state import games
from state.moments import BEHAVIORS, OBJECTS
from state.test_fixtures import MOMENTS
from support import DT, run

import aggro
from aggro.formats.saves import envelope


@pytest.fixture
def path(tmp_path):
    return tmp_path / "slot 1.sav"


def lone(brain, **settings):
    return aggro.EnemyType(brain=brain, speed=30, **settings).spawn(aggro.Level.empty(), (0, 0))


def reloaded(what, path, behaviors=None, **options):
    aggro.save_state(what, path, **options)
    return aggro.load_state(path, behaviors, **options)


def test_the_games_own_plain_data_comes_back_as_it_was(path):
    data = {
        "score": 2**70, (1, 2): [0.1, -0.0, 2.0, -inf, True, None], "name": "Zoë \ud800\n",
        "bag": {frozenset({1}), "key"}, "at": aggro.Vec(1.5, 2, 3), "raw": b"\0\xff",
        "recent": deque([1], 3), "row": array("d", [inf]), "layer": aggro.Layer.SOLID,
        "event": aggro.WaveStarted(2, False),
        "path": aggro.Level.empty().find_path((0, 0), (3, 4)), "legs": games.LEGS,
    }  # fmt: skip
    loaded = reloaded(data, path)
    assert loaded == data and repr(loaded[1, 2]) == repr(data[1, 2])
    assert list(map(type, loaded.values())) == list(map(type, data.values()))


def test_a_world_comes_back_with_its_level_markers_ids_and_kinds(path):
    game = games.dungeon()
    game["dancer"].data = {"loot": 3, "zone": pygame.Rect(0, 0, 1, 1)}
    world = reloaded(game["world"], path, games.BEHAVIORS)
    assert world.find(game["dancer"].id).data == {"loot": 3, "zone": pygame.Rect(0, 0, 1, 1)}
    assert world.level.markers == game["world"].level.markers
    assert [each.kind for each in world.enemies[:5]] == [
        *[games.WATCH] * 3,
        games.ARCHER,
        games.QUEEN,
    ]
    assert world.enemies[0].kind is world.enemies[1].kind
    assert world.enemies[0].squad.members == tuple(world.find(e.id) for e in game["squad"].members)
    assert world.find(game["hero"].id).health == 1e6


def test_named_objects_are_the_very_ones_given_at_the_load(path):
    near, far = pygame.Rect(20, 0, 4, 4), pygame.Rect(90, 0, 4, 4)
    kind = aggro.EnemyType(brain=aggro.When(lambda me: True, aggro.Wait(9)))
    enemy = kind.spawn(aggro.Level.empty(), (0, 0))
    enemy.update(DT, far)
    with pytest.raises(aggro.AggroError, match=r"has no name.*name the whole EnemyType"):
        aggro.save_state(enemy, path)
    loaded = reloaded(enemy, path, objects={"player": far, "statue": kind})
    assert loaded.kind is kind and loaded.target is far is loaded.update(DT, [near, far]).target
    with pytest.raises(aggro.FileError, match="needs the game's own 'player'"):
        aggro.load_state(path, objects={"statue": kind})
    unnamed = reloaded(enemy, path, objects={"statue": kind})
    assert unnamed.target is None and unnamed.update(DT, [near, far]).target is far


def test_a_save_names_the_behavior_that_was_not_supplied(path):
    aggro.save_state(games.DANCER.spawn(aggro.Level.empty(), (0, 0)), path)
    with pytest.raises(aggro.FileError, match=r"(?s)slot 1\.sav.*'Zigzag'.*behaviors="):
        aggro.load_state(path, [games.is_tired])


def test_a_behavior_may_gain_and_lose_fields_between_a_save_and_its_load(path):
    class Counter(aggro.Behavior):
        memory = {"count": 0, "old": 1}  # noqa: RUF012

        def update(self, me, memory, dt):
            memory.count += 1
            me.emit((memory.count, getattr(memory, "new", None)))

    class Later(Counter):
        memory = {"new": "first", "count": 0}  # noqa: RUF012

    enemy = lone(Counter())
    run(enemy, 5 * DT)
    assert reloaded(enemy, path, {"Counter": Later}).update(DT).events == ((6, "first"),)


def test_states_are_found_by_name_in_a_kind_that_has_changed(path):
    wait, done = aggro.State("wait", aggro.Wait(1), to={"done": "done"}), aggro.State("done")
    enemy = lone(aggro.Brain(wait, done))
    run(enemy, 0.75)
    aggro.save_state(enemy, path, objects={"kind": enemy.kind})
    loaded = aggro.load_state(path, objects={"kind": lone(aggro.Brain(done, wait)).kind})
    assert [run(loaded, 0.2)[-1][0].state for _ in range(2)] == ["wait", "done"]


def test_a_member_that_was_not_saved_holds_nobody_up(path):
    level, kind = aggro.Level.empty(), aggro.Guard(50, attack=aggro.Melee(20, windup=5, cooldown=9))
    first, second = (kind.spawn(level, (0, 0)) for _ in range(2))
    aggro.Squad(attackers=1).add(first, second)
    run(first, 0.2, target=(12, 0))
    assert second.squad.attacking == (first,)
    loaded = reloaded(second, path)
    assert (loaded.squad.members, loaded.squad.attacking) == ((loaded,), ())


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([threading.Lock()], r"thing.*\[0\]"),
        (LOOP, "holds itself"),
    ],
)
def test_what_cannot_be_saved_is_named_and_the_old_save_stays(value, words, path):
    class Keeper(aggro.Behavior):
        memory = {"thing": None}  # noqa: RUF012

        def enter(self, me, memory):
            memory.thing = value

    aggro.save_state("old", path)
    with pytest.raises(aggro.AggroError, match=words):
        aggro.save_state(lone(Keeper()), path)
    assert aggro.load_state(path) == "old"


def test_bad_arguments_and_places_are_refused(path, tmp_path):
    world = aggro.World(aggro.Level.empty())
    for attempt, words in [
        (lambda: aggro.save_state(path, world), "path must be the name of a file"),
        (lambda: aggro.save_state(world, tmp_path / "no" / "save"), "Make the folder"),
        (lambda: aggro.save_state(world, tmp_path), "it is a folder"),
        (lambda: aggro.save_state(world, tmp_path / "a\0"), "must be the name of a file"),
        (lambda: aggro.save_state(object(), path), "What is being saved is <object"),
        (lambda: aggro.save_state(world, path, objects={"w": world}), "Save it beside the rest"),
        (lambda: aggro.save_state(world, path, objects=[1]), "objects must be"),
        (lambda: aggro.load_state(path), "no such file"),
        (lambda: aggro.load_state(tmp_path), "folder"),
    ]:
        with pytest.raises(aggro.AggroError, match=words):
            attempt()
    assert not list(tmp_path.iterdir())


def test_a_cut_or_a_changed_byte_is_refused_wherever_it_is(path):
    aggro.save_state(aggro.World(aggro.Level.empty()), path)
    whole = path.read_bytes()
    for at in [*range(100), *range(100, len(whole), 23), len(whole) - 1]:
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]):
            path.write_bytes(data)
            with pytest.raises(aggro.FileError, match=r"damaged|empty|isn't one of|of format 3"):
                aggro.load_state(path)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"level": 3}', "isn't one of aggro's saves"),
        (b"cos\nsystem\n(S'true'\ntR.", "isn't one of aggro's saves"),
        (b"aggro save 3 anything at all\nmore", "format 3.*up to format 2. Upgrade aggro"),
    ],
)
def test_foreign_and_newer_files_are_told_apart(data, words, path):
    path.write_bytes(data)
    with pytest.raises(aggro.FileError, match=words):
        aggro.load_state(path)


def test_the_file_is_as_the_manual_describes(path):
    from hashlib import sha256

    aggro.save_state({"world": aggro.World(aggro.Level.empty())}, path)
    line, body = path.read_bytes().split(b"\n", 1)
    assert line.decode() == f"aggro save 2 {sha256(body).hexdigest()}"
    document = json.loads(gzip.decompress(body))
    assert list(document) == ["facts", "exact"]
    assert document["facts"]["root"] == {"$dict": [["world", {"$thing": 0}]]}
    assert document["facts"]["things"][0]["class"] == "World"


def test_a_fact_that_is_newer_than_a_save_takes_its_first_value(path):
    world = aggro.World(aggro.Level.empty())
    world.add_target((3, 4)).visibility = 0.5
    aggro.save_state(world, path)
    document = envelope.read(path, 2)[1]
    (row,) = [row for row in document["facts"]["things"] if row["class"] == "Target"]
    del row["visibility"]
    envelope.write(path, 2, document)
    (target,) = aggro.load_state(path).targets
    assert (target.position, target.visibility) == ((3, 4), 1)


@pytest.mark.parametrize("name", ["os.system", "Popen", "Machine", "__class__"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_file_cannot_name_a_class_outside_the_list(name, version, path):
    rows = [{"class": name, "given": {}, "state": {}}]
    old = {"root": {"object": 0}, "objects": rows, "definitions": []}
    facts = {"root": {"$thing": 0}, "things": rows, "definitions": [], "shared": [], "classes": []}
    envelope.write(path, version, old if version == 1 else {"facts": facts})
    with pytest.raises(aggro.FileError, match="none of the classes that a save can hold"):
        aggro.load_state(path)


def test_wrong_values_under_a_true_digest_are_errors_and_never_crashes(path):
    aggro.save_state([games.hills()["world"], games.posse()["enemies"][:4]], path)
    whole, chance, refused = json.dumps(envelope.read(path, 2)[1]), random.Random(1), 0
    for _ in range(25):
        document = json.loads(whole)
        facts = chance.choice(document["facts"]["things"])
        facts = facts["body"] if "body" in facts and chance.random() < 0.5 else facts
        wrong = [None, "text", [], -1, 10**30, {"$thing": chance.randrange(9)}, {"$what": 1}]
        facts[chance.choice(list(facts))] = chance.choice(wrong)
        envelope.write(path, 2, document)
        try:
            aggro.load_state(path)
        except aggro.FileError:
            refused += 1
    assert refused > 3


KILLED = """
import os, signal, sys, aggro
world = aggro.World(aggro.Level.empty())
world.spawn(aggro.Guard(50), (0, 0))
setattr(os, sys.argv[2], lambda *_: os.kill(os.getpid(), signal.SIGKILL))
aggro.save_state(world, sys.argv[1])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGKILL.")
@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_a_process_killed_while_saving_leaves_the_old_save_whole(moment, path):
    aggro.save_state("old", path)
    done = subprocess.run([sys.executable, "-c", KILLED, path, moment], check=False)
    assert done.returncode == -signal.SIGKILL and len(list(path.parent.iterdir())) == 2
    assert aggro.load_state(path) == "old"


def test_a_full_disk_leaves_the_old_save_and_nothing_else(path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    aggro.save_state("old", path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(aggro.FileError, match="No space left"):
        aggro.save_state("new", path)
    assert list(path.parent.iterdir()) == [path] and aggro.load_state(path) == "old"


def test_a_named_kind_brings_its_latest_settings(tmp_path):
    old, new = aggro.Guard(60, health=5, radius=4), aggro.Guard(120, health=50, radius=12, team="b")
    guard = old.spawn(aggro.Level.empty(), at=(0, 0), route=[(0, 0), (999, 0)])
    aggro.save_state(guard, tmp_path / "a", objects={"guard": old})
    loaded = aggro.load_state(tmp_path / "a", objects={"guard": new})
    assert (loaded.health, loaded.max_health, loaded.size.x, loaded.team) == (5, 50, 24, "b")
    assert loaded.update(0.25).step == (30, 0)


def test_a_kind_made_with_numpys_numbers_can_be_loaded(tmp_path):
    import numpy as np

    aggro.save_state(aggro.Guard(60, health=np.int64(5)), tmp_path / "a")
    assert aggro.load_state(tmp_path / "a") == aggro.Guard(60, health=5)


@pytest.mark.parametrize("name", MOMENTS)
def test_the_manual_names_every_fact(name, path):
    def names(data):
        if isinstance(data, list):
            return {name for each in data for name in names(each)}
        if not isinstance(data, dict) or data.keys() & {"$record", "$instance", "$script"}:
            return set()
        within = [each for key, each in data.items() if key not in ("fields", "attributes")]
        return set(data) | names(within)

    aggro.save_state(MOMENTS[name].reach(), path, behaviors=BEHAVIORS, objects=OBJECTS)
    manual = (Path(__file__).parents[2] / "docs" / "save-format.md").read_text(encoding="utf-8")
    found = names(envelope.read(path, 2)[1]["facts"]["things"])
    assert "class" in found and [each for each in found if f"`{each}`" not in manual] == []
