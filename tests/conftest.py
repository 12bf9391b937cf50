import os
from pathlib import Path

import pytest

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("ARCADE_HEADLESS", "True")


@pytest.fixture(scope="session")
def levels():
    """The folder of real maps. They belong to other projects, so they live outside this one."""
    default = Path(__file__).resolve().parents[2] / "shared" / "levels"
    folder = Path(os.environ.get("AGGRO_LEVELS", default))
    if not folder.is_dir():
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("The real maps are not here. Set AGGRO_LEVELS to their folder.")
    return folder
