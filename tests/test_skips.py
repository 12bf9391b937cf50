"""What conftest.py does on a machine that lacks something."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import aggro

FILES = {
    "arcade.py": "raise ImportError('Library EGL not found')",
    "test_on_import.py": "import arcade",
    "test_each.py": (
        "def test_that_needs_nothing(): pass\n"
        "def test_maps(levels): pass\n"
        "def test_ursina(): pass\n"
        "def test_sprite(): import arcade\n"
    ),
}


@pytest.mark.parametrize(
    ("no_skips", "status", "counts"),
    [("", 0, "1 passed, 4 skipped"), ("1", 1, "1 failed, 1 passed, 3 errors")],
)
def test_a_test_skips_with_a_reason_unless_skips_are_refused(no_skips, status, counts, tmp_path):
    for name in ("conftest.py", "browsing.py"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    env = os.environ | {
        "AGGRO_NO_SKIPS": no_skips,
        "AGGRO_LEVELS": "nowhere",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONPATH": str(Path(aggro.__file__).parents[1]),
    }
    command = [sys.executable, "-m", "pytest", "-qra", "--continue-on-collection-errors"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == status and counts in done.stdout, done.stdout
    assert "Library EGL not found" in done.stdout and "Set AGGRO_LEVELS" in done.stdout
