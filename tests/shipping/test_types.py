"""A user's code is checked against the installed package, by both checkers at their strictest."""

import re

import pytest
from shipping.users import program

import aggro

MISTAKES = """\
import aggro
aggro.Guard(speed="fast")
aggro.Gaurd
aggro.Legs(run=1, jump=2, gravity=3).fly
aggro.Guard(speed=1).spawn(aggro.Level.empty(), at=(0, 0)).update(0.1).pose + 1
aggro.Level.empty().solid_at("here")
aggro.Guard(speed=1).spawn(aggro.Level.empty(), at=3)
"""


def mypy(user):
    user.pip_install("mypy>=2.5,<3")
    return [user.bin / "mypy", "--strict"]


def pyright(user):
    user.npm_install("pyright@1.1.414")
    (user.folder / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    return [program("node"), "node_modules/pyright/index.js", "--pythonpath", user.python]


@pytest.mark.parametrize("checker", [mypy, pyright])
def test_a_checker_finds_a_users_mistakes_and_nothing_else(checker, package, user):
    user.pip_install(package("plain"))
    every_name = "".join(f"print(aggro.{name})\n" for name in aggro.__all__)
    (user.folder / "names.py").write_text(f"import aggro\n{every_name}")
    (user.folder / "mistakes.py").write_text(MISTAKES)
    printed = user.run(*checker(user), "game.py", "names.py", "mistakes.py", status=1)
    found = re.findall(r"(\w+\.py):(\d+)[-:\d ]+error", printed)
    places = {(name, int(line)) for name, line in found}
    assert places == {("mistakes.py", line) for line in range(2, 8)}, printed
