"""One enemy's progress along its route."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show
from aggro.base.numeric import sqrt
from aggro.base.place import Place
from aggro.base.random import Random
from aggro.level.markers import Marker, points_named
from aggro.level.route import Route, check_count
from aggro.state.declaration import Fact, declare
from aggro.state.facts import slots

# A plain list of points shares these settings, so that its enemy needn't keep a Route.
_PLAIN = Route([(0, 0)])


class RouteProgress:
    """``numbers`` holds x, y and z of each point in turn. It is heading for ``x``, ``y``, ``z``."""

    __slots__ = ("_forward", "arrive", "index", "numbers", "route", "x", "y", "z")

    def __init__(self, route: Any, markers: list[Marker], axes: Axes, start: Place) -> None:
        points: Any = route
        self.route = _PLAIN
        if not (type(route) is list and route):  # Each point of a list is checked below.
            given = route if isinstance(route, Route) else Route(route)
            self.route, points = given if given is route else _PLAIN, given.points
            if isinstance(points, str):
                points = points_named(markers, points)
                check_count(given, len(points))
        self.arrive = self.route.arrive
        place = Place()
        numbers: list[float] = []
        for point in points:
            place.read(point, axes, "Each of points")
            numbers += (place.x, place.y, place.z if place.spatial and start.spatial else start.z)
        self.numbers = array("d", numbers)
        self._forward = True
        self._head_for(0)

    def count(self) -> int:
        return len(self.numbers) // 3

    def as_route(self, axes: Axes, spatial: bool) -> Route:
        if self.route is not _PLAIN:
            return self.route
        return Route([axes.vec(x, y, z, spatial) for x, y, z in _read_points(self)])

    def is_at(self, place: Place) -> bool:
        dx, dy, dz = self.x - place.x, self.y - place.y, self.z - place.z
        return sqrt(dx * dx + dy * dy + dz * dz) <= self.arrive

    def wait(self) -> float:
        """Seconds to wait at the present point."""
        wait: Any = self.route.wait
        return float(wait[self.index] if isinstance(wait, tuple) else wait)

    def advance(self, random: Random) -> bool:
        """Head for the next point. Returns False if the route has ended."""
        index = self._next(random)
        if index >= 0:
            self._head_for(index)
        return index >= 0

    def _head_for(self, index: int) -> None:
        self.index = index
        self.x, self.y = self.numbers[3 * index], self.numbers[3 * index + 1]
        self.z = self.numbers[3 * index + 2]

    def _next(self, random: Random) -> int:
        order, links, index, count = self.route.order, self.route.links, self.index, self.count()
        if links is not None:
            return int(random.choice(links[index])) if index < len(links) and links[index] else -1
        if order == "loop":
            return (index + 1) % count
        if order == "once":
            return index + 1 if index + 1 < count else -1
        if callable(order):
            return self._checked(order(index, count))
        if count == 1:
            return 0
        if order == "random":
            return (index + 1 + random.below(count - 1)) % count
        self._forward = index == 0 or (self._forward and index < count - 1)
        return index + 1 if self._forward else index - 1

    def _checked(self, index: Any) -> int:
        if index is None:
            return -1
        if not hasattr(type(index), "__index__") or not 0 <= index < self.count():
            raise AggroError(
                f"A route's order function returned {show(index)}. It must return an index from 0 "
                f"to {self.count() - 1}, or None to stop."
            )
        return int(index)


def _read_points(progress: RouteProgress) -> list[list[float]]:
    return [list(progress.numbers[3 * at : 3 * at + 3]) for at in range(progress.count())]


def _write_points(progress: RouteProgress, points: list[list[float]]) -> None:
    progress.numbers = array("d", [number for point in points for number in point])


declare(
    RouteProgress,
    {
        "route": "route",
        "points": Fact(_read_points, _write_points, ["numbers"]),
        "index": "index",
        "heading_for": slots("x", "y", "z"),
        "forward": "_forward",
        "arrive": "arrive",
    },
    not_summed=("route",),
    shallow=("numbers", "route"),
)
