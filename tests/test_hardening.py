"""Quick forms of ``benchmarks/endurance.py`` and ``tests/wild.py``."""

import gc
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import aggro

ROOT = Path(__file__).parents[1]


def test_the_dead_are_let_go_and_memory_stays_flat():
    fight = runpy.run_path(str(ROOT / "benchmarks" / "endurance.py"))["Fight"]()
    fight.run(60)  # Its bounded caches fill in this time.
    deaths, before = fight.deaths, held_by(fight)
    fight.run(60)
    deaths, after = fight.deaths - deaths, held_by(fight)
    assert deaths > 100
    assert sum(isinstance(each, aggro.Enemy) for each in after) < 40
    assert len(after) - len(before) < 0.1 * len(before)


def held_by(root):
    """Every object that it keeps alive, short of classes and code."""
    found, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not callable(each):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return list(found.values())


@pytest.mark.skipif(sys.platform != "linux", reason="It forks, and limits its memory.")
def test_no_public_call_crashes_or_hangs_on_wild_arguments():
    every = 10 if aggro.compiled else 41
    environment = {**os.environ, "PYTHONPATH": str(Path(aggro.__file__).parents[1])}
    command = [sys.executable, ROOT / "tests" / "wild.py", "--every", str(every)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout.split()[3]) > 1000


def endless():
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: aggro.World(aggro.Level.empty(), seed=int),
        lambda: aggro.Ring(aggro.Aimed(1), int),
        lambda: aggro.Guard(1, blocked_by=endless()),
        lambda: aggro.WaveRunner(None, 1, 0),
        lambda: aggro.save_state(aggro.World(aggro.Level.empty()), "a\0"),
    ],
)
def test_wild_arguments_that_once_raised_other_errors(mistake):
    with pytest.raises(aggro.AggroError):
        mistake()
