"""Numbers and places, as ``why()`` writes them for a person to read."""

from __future__ import annotations

from math import isfinite

from aggro.brain.agent import Agent


def number(value: float | bool) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isfinite(value):
        return "infinite"
    return f"{value:.0f}" if abs(value) >= 1000 else f"{round(value, 3) + 0.0:.4g}"


def duration(value: float) -> str:
    return f"{number(round(max(value, 0.0), 2))} s"


def position(me: Agent, x: float, y: float, z: float | None = None) -> str:
    """A place in the game's own axes. With no ``z``, it is at the enemy's height."""
    body = me.body
    place = me.axes.vec(x, y, body.z if z is None else z, body.spatial)
    return f"({', '.join(map(number, place))})"
