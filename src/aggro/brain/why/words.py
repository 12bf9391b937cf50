"""Numbers and places, as a person would want to read them."""

from __future__ import annotations

from math import floor, isfinite

from aggro.base.numeric import sqrt
from aggro.brain.agent import Agent
from aggro.space.layers import Layer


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
    body = me._body
    place = me._axes.vec(x, y, body.z if z is None else z, body.spatial)
    return f"({', '.join(map(number, place))})"


def in_the_way(
    me: Agent, dx: float, dy: float, mask: int
) -> tuple[str, tuple[int, int] | None] | None:
    """What a line from its center meets first, in words and as a cell, or None if it is clear."""
    body, length = me._body, sqrt(dx * dx + dy * dy)
    if length == 0.0:
        return None
    probe = body.paths.probe
    run = probe.ray(body.x, body.y, dx / length, dy / length, length, mask)
    if run == length:
        return None
    return cell_met(me, body.x + dx * run / length, body.y + dy * run / length)


def cell_met(me: Agent, x: float, y: float) -> tuple[str, tuple[int, int] | None]:
    """The cell whose face the probe has just met at a point."""
    cells, probe = me._body.cells, me._body.paths.probe
    # The point may be on a grid line or a corner, so the cells on each side of it are tried.
    into_x, into_y, nudge = -probe.normal_x, -probe.normal_y, 4.0 * cells.speck
    for aside in (0.0, 1.0, -1.0):
        col = floor((x + (into_x - into_y * aside) * nudge) / cells.tile)
        row = floor((y + (into_y + into_x * aside) * nudge) / cells.tile)
        index = cells.index(col, row)
        if index >= 0 and cells.any[index] & probe.layers:
            layer = Layer(probe.layers & -probe.layers)
            made_of = "" if layer is Layer.WALL else f"{layer.name} in ".lower()
            return f"{made_of}the cell at ({col}, {row})", (col, row)
    return "a wall", None
