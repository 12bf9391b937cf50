"""Numbers and places, as a person would want to read them."""

from __future__ import annotations

from math import isfinite

from aggro.base.numeric import sqrt
from aggro.brain.agent import Agent


def number(value: float | bool) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isfinite(value):
        return "infinite"
    return f"{value:.0f}" if abs(value) >= 1000 else f"{round(value, 3) + 0.0:.4g}"


def seconds(value: float) -> str:
    return f"{number(round(max(value, 0.0), 2))} s"


def point(me: Agent, x: float, y: float, z: float | None = None) -> str:
    """A place in the game's own axes. With no ``z``, it is at the enemy's height."""
    body = me.body
    place = me.axes.vec(x, y, body.z if z is None else z, body.spatial)
    return f"({', '.join(map(number, place))})"


def in_the_way(
    me: Agent, dx: float, dy: float, mask: int
) -> tuple[str, tuple[int, int] | None] | None:
    """What a line from its center meets first, in words and as a cell, or None if it is clear."""
    body, length = me.body, sqrt(dx * dx + dy * dy)
    if length == 0.0:
        return None
    run = body.space.ray(body.x, body.y, dx / length, dy / length, length, mask)
    if run == length:
        return None
    return body.space.obstacle_at(body.x + dx * run / length, body.y + dy * run / length)
