"""A save's facts are a whole game, under names that no refactoring moves."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from state import documents
from state.moments import BEHAVIORS, OBJECTS
from state.public_values import differences, public_values
from state.test_fixtures import MOMENTS, draws, future

import aggro

PACKAGE = Path(aggro.__file__).parent
FORMAT_1_READER = re.compile(r"format_?1")  # It is frozen, and spells out the old names.


def saved(name, path):
    game = MOMENTS[name].reach()
    aggro.save_state(game, path, behaviors=BEHAVIORS, objects=OBJECTS)
    return game


def load(path):
    return aggro.load_state(path, BEHAVIORS, objects=OBJECTS)


@pytest.mark.parametrize("name", MOMENTS)
def test_with_its_exact_part_a_save_has_the_very_same_future(name, tmp_path):
    game = saved(name, tmp_path / "save")
    loaded = load(tmp_path / "save")
    assert public_values(loaded) == public_values(game)
    assert future(name, loaded) == future(name, game)


@pytest.mark.parametrize("spoil", [documents.remove_the_exact_part, documents.change_the_stamp])
@pytest.mark.parametrize("name", MOMENTS)
def test_facts_alone_give_the_same_public_values_and_go_on(name, spoil, tmp_path):
    game = saved(name, tmp_path / "save")
    spoil(tmp_path / "save")
    loaded = load(tmp_path / "save")
    assert differences(public_values(loaded), public_values(game)) == []
    steady = 90 if name == "script" else MOMENTS[name].steady_for
    found, expected = future(name, loaded)[:steady], future(name, game)[:steady]
    assert differences(found, expected, within=1e-6) == []
    assert draws(load(tmp_path / "save")) == draws(MOMENTS[name].reach())


OPEN_THE_FIXTURES = """
import json, sys, aggro
from state import test_fixtures as tests

for number, name in tests.STORED:
    tests.test_a_fixture_opens_with_the_public_values_that_it_was_saved_with(number, name)
    tests.test_a_fixture_goes_on_from_where_it_was(number, name)
aggro.save_state(tests.MOMENTS["duel"].reach(), sys.argv[1])
print(json.dumps({"package": aggro.__file__, "formats": tests.FORMATS}))
"""


@pytest.mark.parametrize("slot", ["_room_x0", "_among"], ids=["a cache", "a fact"])
def test_every_fixture_opens_after_a_private_slot_is_renamed(slot, tmp_path):
    package, edited = tmp_path / "aggro", 0
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    for file in package.rglob("*.py"):
        if not FORMAT_1_READER.search(file.relative_to(package).as_posix()):
            text, count = re.subn(rf"\b{slot}\b", f"{slot}_renamed", file.read_text("utf-8"))
            file.write_text(text, "utf-8")
            edited += count
    assert edited > 2, f"{slot} is gone. Pick another slot."
    paths = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1])])
    done = subprocess.run(
        [sys.executable, "-c", OPEN_THE_FIXTURES, tmp_path / "theirs"],
        env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True, check=False,
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout.splitlines()[-1])
    assert Path(answer["package"]).parent == package and answer["formats"][:2] == [1, 2]

    game = saved("duel", tmp_path / "ours")
    ours, theirs = documents.read(tmp_path / "ours"), documents.read(tmp_path / "theirs")
    assert f"{slot}_renamed" not in json.dumps(theirs["facts"])
    assert slot != "_room_x0" or ours["exact"]["stamp"] != theirs["exact"]["stamp"]
    assert differences(public_values(load(tmp_path / "theirs")), public_values(game)) == []
