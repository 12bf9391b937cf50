"""Reading an object's declared state as plain data.

A class declares its state by listing it in ``__slots__``. It lists in ``NOT_STATE`` the slots that
it is made with, such as its definition, and those that cache something that can't change a result.
All the rest are saved. The checksum reads them too, but for those in ``NOT_SUMMED``: settings, the
game's own objects, and whatever may differ between two runs that have the same future.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any


@cache
def declared(kind: type) -> tuple[str, ...]:
    """The names of a class's state, with that of its bases."""
    slots = _listed(kind, "__slots__") - _listed(kind, "NOT_STATE") - {"__weakref__"}
    return tuple(sorted(slots))


@cache
def summed(kind: type) -> tuple[str, ...]:
    """The part of a class's state that the checksum reads."""
    return tuple(sorted(set(declared(kind)) - _listed(kind, "NOT_SUMMED")))


def _listed(kind: type, list_name: str) -> set[str]:
    return {name for base in kind.__mro__ for name in vars(base).get(list_name, ())}


def state_of(owner: object) -> dict[str, Any]:
    kind: type = type(owner)
    return {name: plain(getattr(owner, name)) for name in summed(kind)}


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


def saving() -> Any:
    """The package that copies state. It knows every layer, so it is loaded only when it is used."""
    return import_module("aggro.saving")


def _reduce(self: object) -> Any:
    return saving().reduce(self)


def _set_state(self: object, parcel: Any) -> None:
    saving().set_state(self, parcel)


def _deep_copy(self: object, memo: dict[int, Any]) -> Any:
    return saving().deep_copy(self, memo)


COPYING: tuple[Any, Any, Any] = (_reduce, _set_state, _deep_copy)
"""``__reduce__``, ``__setstate__`` and ``__deepcopy__``, for each class that a game can hold."""
