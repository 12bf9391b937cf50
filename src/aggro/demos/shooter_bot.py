"""The shooters' bot. It tries each way to fly, and takes the safest that leads toward a shot."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

SPEED = 8.0
X_LIMIT, Y_LOW, Y_HIGH = 10.0, -4.4, 7.0  # The ship can't go low enough to hide from a dive.

_WAYS = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]
_LOOK_AHEAD_SECONDS = (0.03, 0.08, 0.14, 0.21, 0.3, 0.42)
_COMMITS_SECONDS = 0.16
_CLEARANCE = 0.5


class Threat(NamedTuple):
    x: float
    y: float
    velocity_x: float
    velocity_y: float
    radius: float


def position_after(
    x: float, y: float, way_x: float, way_y: float, distance: float
) -> tuple[float, float]:
    """Where the ship is after flying so far, within the screen."""
    if way_x and way_y:
        distance /= sqrt(way_x * way_x + way_y * way_y)
    x, y = x + way_x * distance, y + way_y * distance
    return max(-X_LIMIT, min(x, X_LIMIT)), max(Y_LOW, min(y, Y_HIGH))


def best_way(
    x: float, y: float, goal: tuple[float, float], threats: Sequence[Threat]
) -> tuple[int, int]:
    """Choose the direction with the least danger and the most progress. Its y points up."""
    near = [
        threat
        for threat in threats
        if abs(threat.x + 0.2 * threat.velocity_x - x) < 3.0 + threat.radius
        and abs(threat.y + 0.2 * threat.velocity_y - y) < 4.0 + threat.radius
    ]

    def cost(way: tuple[int, int]) -> float:
        next_x, next_y = position_after(x, y, *way, SPEED * 0.05)
        total = abs(next_x - goal[0]) + 0.5 * abs(next_y - goal[1])
        for moment in _LOOK_AHEAD_SECONDS:
            at = position_after(x, y, *way, SPEED * min(moment, _COMMITS_SECONDS))
            total += _danger(*at, moment, near) / (0.1 + moment)
        return total

    return min(_WAYS, key=cost)


def _danger(x: float, y: float, moment: float, threats: Sequence[Threat]) -> float:
    total = 0.0
    for at_x, at_y, velocity_x, velocity_y, radius in threats:
        dx, dy = at_x + velocity_x * moment - x, at_y + velocity_y * moment - y
        inside = radius + _CLEARANCE - sqrt(dx * dx + dy * dy)
        if inside > 0.0:
            total += 6.0 * inside * inside
    return total
