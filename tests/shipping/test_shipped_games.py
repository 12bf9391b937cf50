"""Games that hold aggro, as they reach players: in a browser's Python, and frozen."""

import shutil

import pytest
from shipping.users import HERE, ROOT, program


def test_pyodide_plays_the_native_game_from_the_wheel_and_from_pygbags_archive(
    package, user, native
):
    user.npm_install("pyodide@314")
    script = shutil.copy(HERE / "pyodide.mjs", user.folder)
    report = user.ask(program("node"), script, package("plain"), "game.py")
    assert (report["platform"], report["results"]) == ("emscripten", native)
    report = user.ask(program("node"), script, pack_with_pygbag(user, package("plain")))
    assert "/assets/aggro/" in report["aggro"] and report["results"] == native


def pack_with_pygbag(user, wheel):
    """As the manual says. The page's template and icon are given, or pygbag would download them."""
    user.pip_install("pygbag>=0.9.3,<0.10")
    user.run(user.python, "-m", "zipfile", "-e", wheel, "web")
    shutil.copy(HERE / "game.py", user.folder / "web" / "main.py")
    (blank := user.folder / "blank").touch()
    own = "--template", blank, "--icon", blank
    user.run(user.python, "-m", "pygbag", "--build", "--no_opt", *own, "web")
    return user.folder / "web" / "build" / "web" / "web.apk"


def freeze(user, script, *flags):
    user.run(user.bin / "pyinstaller", "--name", script.stem, *flags, script)
    return user.folder / "dist" / script.stem / script.stem


@pytest.mark.parametrize("build", ["plain", "compiled"])
def test_pyinstaller_needs_no_flags(build, package, user, native):
    program("objdump")
    user.pip_install(package(build), "pygame-ce", "rich", "pyinstaller>=6")
    spectator = ["--runtime-hook", HERE / "spectator.py"]
    example = freeze(user, ROOT / "examples" / "pygame_guard.py", *spectator)
    game = freeze(user, user.folder / "game.py")
    shutil.rmtree(user.folder / "venv")

    seen = user.ask(example)
    assert seen["compiled"] == (build == "compiled")
    assert min(seen["walked"]) > 20 and seen["drawn"]
    report = user.ask(game)
    assert (report["compiled"], report["results"]) == (build == "compiled", native)
    packed = (user.folder / "build" / "game" / "PYZ-00.toc").read_text(encoding="utf-8")
    assert "'aggro.kinds.boss'" in packed and "'rich'" not in packed and "'pygame'" not in packed


def test_the_workflow_that_builds_wheels_is_sound(user):
    workflows = sorted((ROOT / ".github" / "workflows").glob("*.yml"))
    assert workflows and user.run(program("actionlint"), *workflows) == ""
