"""Finding a public class by its name, for the files and saves that name one.

The package's root fills this in, so that nothing below it has to import or list what is above.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

CLASSES: dict[str, Callable[[], Any]] = {}
"""The name of each public class, with a function that loads it."""


def public_class(name: str) -> Any:
    return CLASSES[name]() if name in CLASSES else None
