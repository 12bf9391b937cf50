"""Every check on the project. Run them all with ``nox``, or one with ``nox -s NAME``.

Arguments after ``--`` go to pytest. The tests run on installed wheels, because in the source tree a
stale binary could hide an edit. The wheels are built from the source package, as a user's are.
"""

import os
import shutil
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

import nox

PROJECT = nox.project.load_toml("pyproject.toml")
TOOLS = PROJECT["project"]["optional-dependencies"]["tools"]
PACKAGES = Path("build", "packages").absolute()
PYTEST = ["pytest", "-q", "-n", "auto", "--dist", "worksteal"]
# pip would keep the first wheel that it built, and hand it back for the other build.
PIP_WHEEL = ["-m", "pip", "wheel", "-q", "--no-deps", "--no-cache-dir"]
SCRIPT_TESTS = ["tests/state/test_scripts.py", "tests/state/test_generators.py"]
# The uses of another object's private members. Lower this as they go, and never raise it.
PRIVATE_USES = 133
COUNT_PRIVATE_USES = [
    "ruff",
    "check",
    "src",
    "--select",
    "SLF001",
    "--output-format",
    "concise",
    "--exit-zero",
]
builder: dict[str, str] = {}  # The packages session leaves its Python here, for the compilation.
# The sessions call pip, which an environment made by uv lacks.
nox.options.default_venv_backend = "virtualenv"


def group(name: str) -> list[str]:
    return list(nox.project.dependency_groups(PROJECT, name))


def wheel_command(build: str) -> list[str]:
    (source,) = PACKAGES.glob("*.tar.gz")
    return [builder["python"], *PIP_WHEEL, "--wheel-dir", str(PACKAGES / build), str(source)]


@cache
def compilation() -> Future[subprocess.CompletedProcess[bytes]]:
    """Start compiling. It takes minutes, which the other sessions can use."""
    command, env = wheel_command("compiled"), os.environ | {"AGGRO_PURE": "0"}
    return ThreadPoolExecutor().submit(subprocess.run, command, env=env, check=False)


def wait_for_compiler(session: nox.Session) -> None:
    session.log("Waiting for the compiled wheel.")
    if compilation().result().returncode:
        session.error("The compiled wheel could not be built. The compiler's output is above.")


def install(session: nox.Session, build: str) -> None:
    """``nox -R`` would skip a ``session.install``, and test the last run's wheel."""
    (wheel,) = (PACKAGES / build).glob("*.whl")
    session.run("python", "-m", "pip", "install", "-q", "--force-reinstall", str(wheel))
    session.run("python", "-c", f"import aggro; assert aggro.compiled is {build == 'compiled'}")


def test(session: nox.Session, build: str) -> None:
    install(session, build)
    session.run(*PYTEST, "--ignore=tests/shipping", "--ignore=tests/site", *session.posargs)


@nox.session
def packages(session: nox.Session) -> None:
    """Build the source package and the plain wheel, in build/packages."""
    session.install("build")
    # setuptools would go on packing each file that its last list names.
    for stale in PACKAGES, "src/aggro.egg-info":
        shutil.rmtree(stale, ignore_errors=True)
    session.run("python", "-m", "build", "--sdist", "--outdir", str(PACKAGES), silent=True)
    builder["python"] = shutil.which("python", path=session.bin)
    session.run(*wheel_command("plain"), env={"AGGRO_PURE": "1"})


@nox.session(python=False, requires=["packages"])
def start_compiling(session: nox.Session) -> None:
    """Build the compiled wheel in the background."""
    compilation()


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the layers."""
    session.install(*TOOLS, *group("lint"))
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    found = session.run(*COUNT_PRIVATE_USES, silent=True)
    if (count := str(found).count(": SLF001")) > PRIVATE_USES:
        session.error(f"src/ uses others' private members {count} times, not {PRIVATE_USES}.")
    session.run("mypy")
    session.run("lint-imports", "--no-cache", env={"PYTHONPATH": "src"})


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual and the API reference, in site/, and try them in a browser."""
    session.install(*group("docs"), *group("browser"))
    env = {"PYTHONPATH": "src", "AGGRO_SITE": "site"}
    session.run("mkdocs", "build", "--strict", env=env)
    session.run("pytest", "-q", "-o", "testpaths=tests/site", *session.posargs, env=env)


@nox.session(requires=["packages"])
def plain(session: nox.Session) -> None:
    """Test the plain wheel."""
    session.install(*TOOLS, *group("test"))
    test(session, "plain")


@nox.session(requires=["start_compiling"])
def compiled(session: nox.Session) -> None:
    """Test the compiled wheel."""
    session.install(*TOOLS, *group("test"))
    wait_for_compiler(session)
    if any(PACKAGES.glob("compiled/*-none-any.whl")):
        give_up = session.error if os.environ.get("AGGRO_NO_SKIPS") else session.skip
        give_up("There is no working C compiler.")
    test(session, "compiled")


@nox.session(requires=["start_compiling"])
def shipping(session: nox.Session) -> None:
    """Install each package as a user would, and ship games that hold it."""
    session.install(*group("shipping"))
    install(session, "plain")
    wait_for_compiler(session)
    env = {"AGGRO_PACKAGES": str(PACKAGES)}
    session.run(*PYTEST, "-o", "testpaths=tests/shipping", *session.posargs, env=env)


@nox.session(python=["3.12", "3.13", "3.14"], requires=["packages"])
def scripts(session: nox.Session) -> None:
    """Test the saving of scripts, which reads bytecode, on the other supported Pythons."""
    session.install("pytest>=8", "pytest-xdist>=3.2")
    install(session, "plain")
    session.run(*PYTEST, "--noconftest", *SCRIPT_TESTS, *session.posargs)


@nox.session(python=["3.12", "3.13", "3.14"], requires=["packages"], default=False)
def pythons(session: nox.Session) -> None:
    """Test the plain wheel on the other supported Pythons."""
    plain(session)
