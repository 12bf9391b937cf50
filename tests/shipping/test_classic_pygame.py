"""All that is said to work on pygame-ce works on classic pygame, in an environment of its own."""

import pytest
from shipping.users import HERE, ROOT, User

from aggro.demos.catalog import DEMOS

EXAMPLES = ROOT / "tests" / "examples"


def test_the_tutorial_the_examples_the_command_and_other_engines(package, tmp_path):
    user = User(tmp_path)
    user.pip_install(package("plain"), "pygame>=2.5", "pytest>=8", "pgzero", "raylib")
    user.run(user.python, "-c", "import pygame; assert not hasattr(pygame, 'IS_CE')")
    tests = EXAMPLES / "test_tutorial.py", EXAMPLES / "test_every_example.py"
    user.run(user.python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests)

    for name in DEMOS:
        few = ["--count", "40"] if name == "horde" else []
        flags = "--headless", "--json", "--seconds", "1", "--overlay", "--screenshot", f"{name}.png"
        user.run(user.bin / "aggro", "demo", name, *few, *flags)
        assert (tmp_path / f"{name}.png").read_bytes().startswith(b"\x89PNG")

    seen = user.ask(user.python, HERE / "other_engines.py")
    assert seen["drawn"] and seen["actor"] > 30
    assert seen["rectangle"] == seen["vector"] == pytest.approx(seen["actor"], abs=1)
