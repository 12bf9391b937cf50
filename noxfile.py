"""Every check on the project. Run them all with ``nox``, or one with ``nox -s NAME``."""

import os
import shutil

import nox

PROJECT = nox.project.load_toml("pyproject.toml")
TOOLS = PROJECT["project"]["optional-dependencies"]["tools"]


def group(name: str) -> list[str]:
    return list(nox.project.dependency_groups(PROJECT, name))


def test(session: nox.Session, *, compiled: bool) -> None:
    """Test an installed wheel: in the source tree, a stale binary could hide an edit."""
    session.install(*TOOLS, *group("test"))
    pure = {"AGGRO_PURE": "0" if compiled else "1"}
    session.install("--force-reinstall", "--no-deps", "--no-cache-dir", ".", env=pure)
    session.run("python", "-c", f"import aggro; assert aggro.compiled is {compiled}")
    session.run("pytest", "-q", "-n", "auto", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    session.install(*TOOLS, *group("lint"))
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports", "--no-cache", env={"PYTHONPATH": "src"})


@nox.session
def plain(session: nox.Session) -> None:
    test(session, compiled=False)


@nox.session
def compiled(session: nox.Session) -> None:
    if not os.environ.get("CI") and not any(map(shutil.which, ("cc", "gcc", "clang", "cl"))):
        session.skip("There is no C compiler.")
    test(session, compiled=True)
