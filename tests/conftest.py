"""A test skips if it needs what pip can't bring. With AGGRO_NO_SKIPS set, it fails instead."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from browsing import page, tab  # noqa: F401

import aggro

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("ARCADE_HEADLESS", "True")


@pytest.fixture(scope="session")
def levels():
    """The folder of real maps. They belong to other projects, so they live outside this one."""
    default = Path(__file__).resolve().parents[2] / "shared" / "levels"
    folder = Path(os.environ.get("AGGRO_LEVELS", default))
    if not folder.is_dir():
        pytest.skip("The real maps are not here. Set AGGRO_LEVELS to their folder.")
    return folder


@cache
def opengl_fault():
    """Why no window can be opened, if none can. A bad driver may crash, so a child finds out."""
    command = [sys.executable, "-c", "import arcade; arcade.Window(8, 8)"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return (done.stderr.strip() or "a crash").splitlines()[-1] if done.returncode else None


def need_opengl():
    if fault := opengl_fault():
        reason = f"It needs OpenGL with no display, as .ci/run installs it. Here: {fault}"
        pytest.skip(reason, allow_module_level=True)


class ArcadeNeedsOpenGL:
    """Arcade loads OpenGL as it is imported, whether by a test or by an example that one runs."""

    def find_spec(self, name, *_):
        if name == "arcade":
            need_opengl()


sys.meta_path.insert(0, ArcadeNeedsOpenGL())


def pytest_runtest_setup(item):
    if "ursina" in item.nodeid:  # It runs in a process of its own, so its import isn't seen.
        need_opengl()


def pytest_collection_modifyitems(config, items):
    if aggro.compiled:  # The pages are the same in both builds, and a browser is slow.
        left_out = [item for item in items if "tab" in getattr(item, "fixturenames", ())]
    else:
        left_out = [item for item in items if item.get_closest_marker("compiled")]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def refuse_skip(report):
    if report.skipped and os.environ.get("AGGRO_NO_SKIPS"):
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome, report.longrepr = "failed", f"AGGRO_NO_SKIPS is set. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return refuse_skip((yield))
