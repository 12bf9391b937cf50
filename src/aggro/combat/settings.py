"""Checks on the settings that patterns, bosses and waves have in common."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show
from aggro.base.place import place_of, rect_of

_AS_GIVEN = Axes("up")


def two_numbers(name: str, value: Any) -> tuple[float, float]:
    parts = checks.items(name, value)
    if len(parts) != 2:
        raise AggroError(f"{name} must be two numbers, not {show(value)}.")
    return checks.number(name, parts[0]), checks.number(name, parts[1])


def span(name: str, value: Any) -> tuple[float, float]:
    low, high = two_numbers(name, value)
    if low > high:
        raise AggroError(f"{name} is {show(value)}. Put the lower number first.")
    return low, high


def rectangle(name: str, value: Any) -> tuple[float, float, float, float]:
    """A rect as least x, least y, width and height."""
    if rect_of(value) is not None:
        box = place_of(value, _AS_GIVEN, name)
        return box.x - box.half_w, box.y - box.half_h, 2 * box.half_w, 2 * box.half_h
    parts = [checks.number(f"Each number in {name}", part) for part in checks.items(name, value)]
    if len(parts) != 4 or min(parts[2:]) < 0:
        raise AggroError(f"{name} must be a rect or (x, y, width, height), not {show(value)}.")
    return parts[0], parts[1], parts[2], parts[3]


def list_of(check: checks.Check) -> checks.Check:
    """A check for a list of one or more things, which names a bad one by its number."""

    def check_all(name: str, value: Any) -> tuple[Any, ...]:
        items = checks.items(name, value)
        if not items:
            raise AggroError(f"{name} is empty. Give at least one.")
        return tuple(check(f"Number {n} of {name}", item) for n, item in enumerate(items, 1))

    return check_all
