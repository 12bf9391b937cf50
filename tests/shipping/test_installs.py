"""Each way to install aggro plays the same game and the same demo."""

import json
import shutil
import subprocess
import zipfile

import pytest
from shipping.users import FOR_DEMOS, ROOT, User, program

from aggro.demos.catalog import DEMOS

ZSTD_MAP = """<map width="2" height="2" tilewidth="16" tileheight="16">
<layer name="walls" width="2" height="2"><data encoding="base64" compression="zstd">
KLUv/SAQZQAAMAEAAQAAAAEAG8AC</data></layer></map>"""


@pytest.fixture
def check(native, native_demo):
    def check(user, *, compiled, demos=("patrol",)):
        report = user.play_game()
        assert (report["compiled"], report["results"]) == (compiled, native)
        for name in demos:
            assert user.play_demo(name) == native_demo(name)
        return report

    return check


@pytest.fixture
def clone(user):
    """A repository of the files that git would take from here, with edits not yet committed."""
    git, folder = program("git"), user.folder / "clone"
    if not (ROOT / ".git").exists():
        pytest.skip("It needs a git checkout.")
    listing = [git, "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]:
        user.run(git, "-C", folder, *words)
    return folder


def test_the_game_that_is_compared_is_a_real_fight(native):
    assert all(native[kind]["damage"] > 0 for kind in ("guard", "walker", "boss"))
    assert native["boar"]["charge"] > 0 and native["boar"]["x"] > 100
    assert native["files"]["loaded"] == native["files"]["unbroken"]


@pytest.mark.parametrize("build", ["plain", "compiled"])
def test_a_wheel_needs_nothing_else_and_plays_every_demo(build, package, user, check):
    user.pip_install("--no-index", package(build))
    user.play_game()
    user.pip_install(*FOR_DEMOS)
    check(user, compiled=build == "compiled", demos=DEMOS)


@pytest.mark.parametrize("build", ["plain", "compiled"])
def test_a_wheel_holds_every_file_of_the_source(build, package):
    with zipfile.ZipFile(package(build)) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    binaries = {name for name in packed if name.endswith((".so", ".pyd"))}
    files = [path for path in (ROOT / "src" / "aggro").rglob("*") if path.is_file()]
    source = {path.relative_to(ROOT / "src").as_posix() for path in files if path.suffix != ".pyc"}
    assert {name for name in packed - binaries if not name.endswith("/")} == source
    assert bool(binaries) == (build == "compiled")


# These two ask for the plain build, since compiling takes minutes. The compiled wheel above is
# what pip makes of the source package when it isn't asked.
def test_the_source_package(package, user, check):
    user.pip_install(package("source"), *FOR_DEMOS, AGGRO_PURE="1")
    check(user, compiled=False)


def test_a_git_url(clone, user, check):
    user.pip_install(f"aggro @ git+{clone.as_uri()}", *FOR_DEMOS, AGGRO_PURE="1")
    check(user, compiled=False)


def test_the_tools_with_no_working_compiler_are_plain_and_keep_the_users_pygame(clone, user, check):
    if user.python.suffix == ".exe":
        pytest.skip("Windows ignores CC.")
    user.pip_install("pygame")
    user.pip_install(f"{clone}[tools]", CC="false")
    user.run(user.python, "-c", "import pygame; assert not hasattr(pygame, 'IS_CE')")
    check(user, compiled=False)
    user.run(user.bin / "aggro", "demo", "--seconds", "1", "--screenshot", "demo.png")
    assert (user.folder / "demo.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13", "3.14"])
def test_each_python_gives_the_same_checksums(version, package, tmp_path, check):
    user = User(tmp_path, program(f"python{version}"))
    user.pip_install(package("plain"), *FOR_DEMOS)
    assert check(user, compiled=False, demos=DEMOS)["python"] == version
    if version == "3.14":  # It has Zstandard built in, and needs no package for it.
        (tmp_path / "packed.tmx").write_text(ZSTD_MAP)
        report = json.loads(user.run(user.bin / "aggro", "check", "packed.tmx", "--json"))
        assert report["solid_cells"] == 2
