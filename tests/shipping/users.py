"""A user's machine: a folder outside the checkout, with a new virtual environment."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
# What the demos need.
FOR_DEMOS = ["pygame-ce", "rich"]


def program(name):
    """Its path, if it runs: a version manager's stand-in is on PATH even when it doesn't."""
    path = shutil.which(name)
    if not path or subprocess.run([path, "--version"], capture_output=True).returncode:
        pytest.skip(f"It needs {name} on PATH.")
    return path


class User:
    def __init__(self, folder, python=sys.executable):
        self.folder = folder
        self.bin = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.bin / ("python.exe" if os.name == "nt" else "python")
        self.run(python, "-m", "venv", "--without-pip", "venv")
        shutil.copy(HERE / "game.py", folder)

    def run(self, *command, status=0, **settings):
        """What a command prints. ``settings`` are added to its environment."""
        env = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "AGGRO_PURE")}
        done = subprocess.run(
            command, cwd=self.folder, env=env | settings, capture_output=True, timeout=900
        )
        printed = done.stdout.decode(errors="replace")
        assert done.returncode == status, printed + done.stderr.decode(errors="replace")
        return printed

    def ask(self, *command):
        """The JSON that a command prints last."""
        return json.loads(self.run(*command).splitlines()[-1])

    def pip_install(self, *wanted, **settings):
        pip = [sys.executable, "-m", "pip", "--python", self.python]
        self.run(*pip, "install", "--no-compile", "--no-cache-dir", *wanted, **settings)

    def npm_install(self, package):
        self.run(program("npm"), "install", "--prefix", ".", "--no-audit", "--no-fund", package)

    def play_game(self):
        report = self.ask(self.python, "game.py")
        assert Path(report["aggro"]).resolve().is_relative_to(self.folder.resolve())
        return report

    def play_demo(self, name):
        return json.loads(self.run(self.bin / "aggro", *demo_words(name)))


def demo_words(name):
    few = ["--count", "40"] if name == "horde" else []
    return ["demo", name, *few, "--headless", "--json", "--seconds", "5"]
