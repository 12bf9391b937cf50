"""These tests install the packages that ``nox -s shipping`` builds, so they use the network."""

import contextlib
import io
import json
import os
from functools import cache
from pathlib import Path

import pytest
from shipping import game
from shipping.users import User, demo_words

from aggro.cli.main import main

PATTERNS = {"source": "*.tar.gz", "plain": "plain/*.whl", "compiled": "compiled/*.whl"}


@pytest.fixture(scope="session")
def package():
    """Gives the path of the "source" package, or of the "plain" or "compiled" wheel."""
    if "AGGRO_PACKAGES" not in os.environ:
        pytest.skip("It needs the built packages. Run: nox -s shipping")

    def find(kind):
        (path,) = Path(os.environ["AGGRO_PACKAGES"]).glob(PATTERNS[kind])
        if kind == "compiled" and path.name.endswith("-none-any.whl"):
            pytest.skip("It needs a working C compiler.")
        return path

    return find


@pytest.fixture
def user(package, tmp_path):
    return User(tmp_path)


@pytest.fixture(scope="session")
def native():
    """What the game gives in this process."""
    return game.report()["results"]


@pytest.fixture(scope="session")
def native_demo():
    """Gives a demo's summary in this process."""

    @cache
    def play(name):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            assert main(demo_words(name)) == 0
        return json.loads(printed.getvalue())

    return play
