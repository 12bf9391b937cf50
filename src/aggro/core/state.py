"""Reading an object's declared state as plain data.

A class declares its state by listing it in ``__slots__``. It lists in ``NOT_STATE`` the slots that
only point at shared definitions, or cache something that can't change a result.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from functools import cache
from typing import Any


@cache
def declared(kind: type) -> tuple[str, ...]:
    """The names of a class's state, with that of its bases."""
    slots: set[str] = set()
    others = {"__weakref__"}
    for base in kind.__mro__:
        slots.update(vars(base).get("__slots__", ()))
        others.update(vars(base).get("NOT_STATE", ()))
    return tuple(sorted(slots - others))


def state_of(owner: object) -> dict[str, Any]:
    kind: type = type(owner)
    return {name: plain(getattr(owner, name)) for name in declared(kind)}


def plain(value: Any) -> Any:
    """A value as numbers, text, lists and dicts, the same in both builds."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, list | tuple | array):
        return [plain(each) for each in value]
    if isinstance(value, Mapping):
        return [[plain(key), plain(each)] for key, each in value.items()]
    if hasattr(type(value), "ID_FIELD"):  # An enemy or a target, which is stored elsewhere.
        return {type(value).__name__: getattr(value, value.ID_FIELD)}
    return state_of(value) or type(value).__name__


def checksum(data: Any) -> str:
    """A short digest of plain data."""
    from hashlib import blake2b  # Slow to import, and most games never ask.

    return blake2b(ascii(data).encode(), digest_size=8).hexdigest()
