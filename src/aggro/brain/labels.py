"""What a save knows a behavior or a kind by, so that a load can tell whether it has been edited."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import partial
from typing import Any

from aggro.combat.fighter import Handle, fighter_of
from aggro.definitions.declaration import role_of
from aggro.state.checksum import checksum
from aggro.state.declaration import OwnName

_DEEPEST = 40


def label_of(definition: Any, inner: list[Any]) -> tuple[str, str]:
    """A behavior's name, and a digest of its own settings, without those of the ``inner`` ones."""
    if definition is None:
        return "", ""
    is_own = type(definition).__module__.startswith("aggro.") and not callable(definition)
    name = type(definition).__name__ if is_own else OwnName(_name_of(definition))
    return name, checksum(_settings(definition, {id(each) for each in inner}, 0))


def digest_of(definition: Any) -> str:
    """A digest of all its settings, at any depth."""
    return checksum(_described(definition, set(), 0))


def _name_of(value: Any) -> str:
    named = value.func if isinstance(value, partial) else value
    return str(getattr(named, "__name__", type(named).__name__))


def _described(value: Any, skipped: set[int], depth: int) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Handle):
        value = fighter_of(value).id  # That is how a save writes it.
    if isinstance(value, int | float):
        return repr(float(value))
    if id(value) in skipped or depth > _DEEPEST:
        return "*"
    if isinstance(value, tuple | list | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return [_described(each, skipped, depth + 1) for each in items]
    # Any other object of the game's, such as its player, changes as the game is played.
    is_fixed = callable(value) or role_of(type(value)) is not None or _is_frozen(value)
    return [_name_of(value), _settings(value, skipped, depth + 1) if is_fixed else []]


def _is_frozen(value: Any) -> bool:
    return bool(is_dataclass(value) and value.__dataclass_params__.frozen)  # type: ignore[union-attr]


def _settings(value: Any, skipped: set[int], depth: int) -> Any:
    """Defaults are left out, so that a release which adds a setting changes no digest."""
    if isinstance(value, type) or inspect.isroutine(value):
        return []
    if callable(value) and hasattr(value, "keywords"):  # It is a function with some arguments.
        arguments = [*getattr(value, "args", ()), *value.keywords.items()]
        return _described(arguments, skipped, depth)
    if is_dataclass(value):
        named = [(each.name, each.default) for each in fields(value) if each.compare]
    else:
        named = [(name, MISSING) for name in _arguments_of(type(value)) if hasattr(value, name)]
    found = [(name, getattr(value, name, None), default) for name, default in named]
    return [
        [name, _described(each, skipped, depth)]
        for name, each, default in found
        if not (type(each) is type(default) and each == default)
    ]


def _arguments_of(cls: type) -> tuple[str, ...]:
    code = getattr(cls.__init__, "__code__", None)  # type: ignore[misc]
    return () if code is None else code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
