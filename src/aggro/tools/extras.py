"""Importing what only the tools need."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType

from aggro.base.errors import AggroError

_GET_EXTRA = "Install aggro's tools extra, or run: pip install rich pillow matplotlib"
# The two pygames have the same files, so each overwrites the other. The extra brings neither.
_GET_PYGAME = "Either pygame or pygame-ce will do. If you have neither, run: pip install pygame-ce"


def require(module: str, needed_by: str) -> ModuleType:
    """The module, or an error that says what to install."""
    try:
        return import_module(module)
    except ImportError as error:
        mend = _GET_PYGAME if module == "pygame" else _GET_EXTRA
        raise AggroError(
            f"{needed_by} needs {module}, which can't be imported ({error}). {mend}"
        ) from None
