"""Every public name is kept for good, so a change to one must be made on purpose."""

import difflib
import re
import subprocess
import sys
from pathlib import Path

import public_surface
import pytest

import aggro

ENTRIES = list(public_surface.entries())
CLASSES = {name: kind for name, kind in public_surface.exported() if isinstance(kind, type)}


def test_the_api_is_the_one_that_is_listed():
    listed = public_surface.LIST.read_text("utf-8").splitlines()
    changes = list(difflib.unified_diff(listed, public_surface.listing(), n=0, lineterm=""))
    assert not changes, "\n".join(
        ["If you meant this, run python tests/public_surface.py and commit the list.", *changes[2:]]
    )


def test_everything_public_is_documented():
    everything = [*ENTRIES, *public_surface.flags()]
    assert [entry.name + entry.shape[:20] for entry in everything if not entry.doc] == []


def test_this_build_shows_python_each_method_and_property_and_nothing_unlisted():
    """A compiled class hides a ``cdef`` method, and shows whatever its header marks public."""
    for name, kind in CLASSES.items():
        ours = [entry for entry in ENTRIES if entry.owner in kind.__mro__]
        listed = {entry.name.rpartition(".")[2]: entry.shape for entry in ours}
        bases = [base for base in kind.__mro__ if base.__module__.startswith("aggro.")]
        shown = {member for base in bases for member in vars(base)}
        internal = {each.removeprefix(f"{kind.__name__}.") for each in public_surface.INTERNAL}
        assert {each for each in shown if each[0] != "_"} - internal <= set(listed), name
        for member, shape in listed.items():
            if shape.startswith("(") or shape.endswith("read-only"):
                assert member in shown, f"{name}.{member}"


def test_the_developers_page_names_the_public_modules():
    page = (Path(__file__).parents[1] / "docs/developing.md").read_text("utf-8")
    (paragraph,) = (each for each in page.split("\n\n") if each.startswith("The public API"))
    assert re.findall(r"`(aggro(?:\.[a-z]+)*)`", paragraph) == public_surface.MODULES


def test_the_reference_has_a_page_for_each_public_module():
    hooks = (Path(__file__).parents[1] / "docs/site_pages.py").read_text("utf-8")
    assert re.findall(r'"(aggro(?:\.[a-z]+)+)"', hooks) == public_surface.MODULES[1:]


def test_no_public_class_has_the_default_repr():
    plain = [name for name, kind in CLASSES.items() if kind.__repr__ is object.__repr__]
    assert plain == ["aggro.tools.canvas.Canvas"]  # It is only a protocol.


def test_a_gun_says_how_far_it_has_got():
    burst = aggro.Burst(aggro.Straight(speed=100), times=2, every=0.3)
    gun = aggro.Gun(aggro.Level.empty(), burst, team="player")
    gun.fire(0.25, (0, 0))
    assert repr(gun) == "<Gun of team 'player' with a Burst, 0.25 s in>"
    gun.fire(0.25, (0, 0))
    assert repr(gun) == "<Gun of team 'player' with a Burst, done>"


@pytest.mark.parametrize(("file", "where"), [(None, "memory"), ("run.rec", "'run.rec'")])
def test_a_recorder_says_where_it_writes(tmp_path, file, where):
    world = aggro.World(aggro.Level.empty())
    with aggro.Recorder(world, file and tmp_path / file) as recorder:
        recorder.capture(world.step(0.25))
        assert repr(recorder) == f"<Recorder to {where} at 0.25 s>"
    assert repr(recorder) == f"<Recorder to {where} at 0.25 s, closed>"


class March(aggro.Behavior):
    pass


def test_a_behavior_of_your_own_shows_its_class():
    assert repr(aggro.Repeat(March())) == "Repeat(behavior=<Behavior March>, times=None)"


def test_any_name_can_be_the_first_that_a_game_uses():
    # Each loads its own modules, and a cycle among them would show in one order only.
    one_from_each = {getattr(getattr(aggro, n), "__module__", ""): n for n in aggro.__all__}
    for name in one_from_each.values():
        subprocess.run([sys.executable, "-c", f"from aggro import {name}"], check=True)
