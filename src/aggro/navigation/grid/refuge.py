"""Finding somewhere to flee to: the farthest place from a threat that is safe to reach."""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.base.polygon import Point
from aggro.navigation.grid.navgrid import NavGrid

_MOST_WORK = 2000  # In the budget's units.
_MOST_NODES = 250  # It looks no farther than this, and looks again as it goes.


def way_to_refuge(
    grid: NavGrid, start: Point, threat: Point, far_enough: float
) -> tuple[list[Point], int]:
    """The points from ``start`` to the refuge. With nowhere better, that is ``start`` alone.

    It is a breadth-first search over the places that it would get to before the threat could.
    It also returns the work that it did.
    """
    (x, y), before = start, grid.work
    walked = {node: _apart(grid, node, x, y) for node in grid.entrances(x, y)}
    came_from, queue = dict.fromkeys(walked, -1), list(walked)
    dx, dy = x - threat[0], y - threat[1]
    best, farthest = -1, sqrt(dx * dx + dy * dy) + 0.5 * grid.cells.tile
    for node in queue:
        distance = _apart(grid, node, threat[0], threat[1])
        if distance > farthest:
            best, farthest = node, distance
        if farthest >= far_enough and best >= 0:
            break
        if len(queue) < _MOST_NODES and grid.work - before < _MOST_WORK:
            for other in grid.candidates(node):
                if other not in walked:
                    walk = walked[node] + grid.price(node, other)
                    is_first = walk < _apart(grid, other, threat[0], threat[1]) + grid.cells.tile
                    if is_first and grid.is_linked(node, other):
                        walked[other], came_from[other] = walk, node
                        queue.append(other)
    points = []
    while best >= 0:
        points.append((grid.x_of(best), grid.y_of(best)))
        best = came_from[best]
    return [start, *reversed(points)], 3 * len(queue) + grid.work - before


def _apart(grid: NavGrid, node: int, x: float, y: float) -> float:
    dx, dy = grid.x_of(node) - x, grid.y_of(node) - y
    return sqrt(dx * dx + dy * dy)
