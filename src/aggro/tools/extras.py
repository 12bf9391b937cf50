"""Importing what only the ``tools`` extra installs."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType

from aggro.base.errors import AggroError


def require(module: str, needed_by: str) -> ModuleType:
    """The module, or an error that says what to install."""
    try:
        return import_module(module)
    except ImportError as error:
        raise AggroError(
            f"{needed_by} needs {module}, which can't be imported ({error}). "
            "Install aggro's tools extra, or run: pip install pygame-ce rich pillow matplotlib"
        ) from None
