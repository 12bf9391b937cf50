"""Where PyInstaller finds aggro's hook. An entry point in ``pyproject.toml`` leads it here."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
