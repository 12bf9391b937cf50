"""Checks on arguments. Each returns the value in plain form, or raises an error that names it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from aggro.base.errors import AggroError, show, suggest

# Past this, cell numbers could overflow a C integer and floats get too coarse to rest on a wall.
LARGEST = 1e9


def number(name: str, value: Any) -> float:
    if isinstance(value, str | bytes | bool):
        raise AggroError(f"{name} must be a number, not {show(value)}.")
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        raise AggroError(f"{name} must be a number, not {show(value)}.") from None
    if not -LARGEST <= result <= LARGEST:
        raise AggroError(f"{name} must be a finite number within ±1e9, not {show(value)}.")
    return result


def not_negative(name: str, value: Any) -> float:
    result = number(name, value)
    if result < 0:
        raise AggroError(f"{name} can't be negative, but it is {show(value)}. Use 0 or more.")
    return result


def positive(name: str, value: Any) -> float:
    result = number(name, value)
    if result <= 0:
        raise AggroError(f"{name} must be more than 0, not {show(value)}.")
    return result


def arc(name: str, value: Any) -> float:
    result = positive(name, value)
    if result > 360:
        raise AggroError(f"{name} is the full width, at most 360, not {show(value)}.")
    return result


def whole(name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise AggroError(f"{name} must be a whole number, not {show(value)}.")
    return int(number(name, operator.index(value)))


def count(name: str, value: Any) -> int:
    result = whole(name, value)
    if result < 1:
        raise AggroError(f"{name} must be 1 or more, not {show(value)}.")
    return result


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise AggroError(f"{name} must be True or False, not {show(value)}.")
    return value


def text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value:
        raise AggroError(f"{name} must be a name in quotes, not {show(value)}.")
    return str(value)


def function(name: str, value: Any) -> Any:
    if not callable(value):
        raise AggroError(f"{name} must be a function, not {show(value)}.")
    return value


def choice(name: str, value: Any, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise AggroError(f"{name} can't be {show(value)}. {suggest(value, options)}")
    return str(value)


def items(name: str, value: Any) -> tuple[Any, ...]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise AggroError(f"{name} must be a list, not {show(value)}.")
    return tuple(value)


def names(name: str, value: Any) -> tuple[str, ...]:
    """One name or several."""
    several = (value,) if isinstance(value, str) else items(name, value)
    return tuple(text(name, each) for each in several)


def plain_dict(name: str, value: Any) -> dict[str, Any]:
    """A copy of a dict that holds only what a file could."""
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise AggroError(f"{name} must be a dict of names and values, not {show(value)}.")
    return {key: _plain(f"{name}[{key!r}]", each) for key, each in value.items()}


def _plain(name: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(f"Each of {name}", each) for each in value]
    if isinstance(value, Mapping):
        return plain_dict(name, value)
    if value is None or isinstance(value, str | int) or (type(value) is float and value * 0 == 0):
        return value
    raise AggroError(
        f"{name} must be a finite number, a flag, text, or a list or dict of them, not "
        f"{show(value)}. Keep other objects in enemy.data."
    )


Check = Callable[[str, Any], Any]


def optional(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def one_of(*options: str) -> Check:
    return lambda name, value: choice(name, value, options)


def instance_of(*kinds: type) -> Check:
    def check(name: str, value: Any) -> Any:
        if not isinstance(value, kinds):
            wanted = " or ".join(kind.__name__ for kind in kinds)
            raise AggroError(f"{name} must be of type {wanted}, not {show(value)}.")
        return value

    return check


def fields(definition: object, **checks: Check) -> None:
    """Check the fields of a frozen dataclass, and store each in its plain form."""
    owner = type(definition).__name__
    for name, check in checks.items():
        value = check(f"{owner}'s {name}", getattr(definition, name))
        object.__setattr__(definition, name, value)
