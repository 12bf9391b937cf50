"""A digest of declared state, which is the same in both builds."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from functools import cache
from typing import Any

from aggro.state.declaration import declaration_of, state_slots


@cache
def _summed(cls: type) -> tuple[str, ...]:
    declaration = declaration_of(cls)
    skipped = declaration.not_summed if declaration else ()
    return tuple([name for name in state_slots(cls) if name not in skipped])


def state_of(owner: object) -> dict[str, Any]:
    cls: type = type(owner)
    return {name: plain(getattr(owner, name)) for name in _summed(cls)}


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
    declaration = declaration_of(value.__class__)
    if declaration is not None and "id" in declaration.facts:
        return {type(value).__name__: value.id}  # An enemy or a target is summed elsewhere.
    return state_of(value) or type(value).__name__


def checksum(data: Any) -> str:
    """A short digest of plain data."""
    from hashlib import blake2b  # It is slow to import, and most games never ask.

    return blake2b(ascii(data).encode(), digest_size=8).hexdigest()
