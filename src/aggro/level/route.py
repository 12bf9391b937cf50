"""``Route``: the points that an enemy patrols, and their order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show, suggest
from aggro.base.vector import Vec
from aggro.definitions.declaration import definition
from aggro.level.markers import as_vecs

ORDERS = ("loop", "back_and_forth", "once", "random")


def _numbered(settings: dict[str, Any]) -> dict[str, Any]:
    """A table's keys are text, even where they number a route's points."""
    names = settings["points"] if isinstance(settings["points"], dict) else ()
    if isinstance(links := settings.get("links"), dict):
        settings["links"] = {
            int(key) if key.isdecimal() and len(key) < 9 and key not in names else key: onward
            for key, onward in links.items()
        }
    return settings


def _cost(settings: dict[str, Any]) -> int:
    """A route fills a table of links as far as the highest number."""
    links = settings["links"] if isinstance(settings.get("links"), dict) else ()
    return max((int(key[:9]) // 8 for key in links if key.isdecimal()), default=0)


_words: Any = Literal
_Next = int | str | Sequence[int | str]
_WRITTEN = {
    "points": Sequence[Sequence[float]] | Mapping[str, Sequence[float]] | str,
    "order": _words[ORDERS] | Callable[..., Any],
    "links": Mapping[str, _Next] | Sequence[_Next] | None,
}


@definition(hints=_WRITTEN, prepare=_numbered, cost=_cost)
@dataclass(frozen=True)
class Route:
    """Points to patrol: a list, a dict of named points, or the name of a level's markers.

    >>> gates = {"a": (0, 0), "b": (9, 0), "c": (9, 9)}
    >>> route = Route(gates, links={"a": "b", "b": ["a", "c"], "c": "a"}, wait=1)
    """

    points: Iterable[Any] | Mapping[str, Any] | str
    """The places to visit, or the name of the level's markers that give them."""
    _: KW_ONLY
    order: str | Callable[[int, int], int | None] = "loop"
    """One of "loop", "back_and_forth", "once", "random", or a function.

    That is called as ``order(index, count)``, and gives the next index or None to stop.
    """
    links: Any = None
    """For each point's index or name, the next one, or several to pick from. It replaces
    ``order``, and a point with no link ends the route."""
    wait: float | Sequence[float] = 0.0
    """Seconds to wait at every point, or at each."""
    look: float = 0.0
    """Degrees to look to each side of the way on, while waiting."""
    arrive: float = 0.0
    """How near to a point counts as reaching it, in the level's units."""

    def __post_init__(self) -> None:
        names = list(self.points) if isinstance(self.points, Mapping) else []
        checks.fields(self, points=_as_points, order=_as_order, wait=_as_waits)
        checks.fields(self, look=checks.not_negative, arrive=checks.not_negative)
        checks.fields(self, links=checks.optional(lambda _, links: _as_links(links, names)))
        if not isinstance(self.points, str):
            check_count(self, len(tuple(self.points)))


def check_count(route: Route, count: int) -> None:
    """Check a route's waits and links, once the number of its points is known."""
    if isinstance(route.wait, tuple) and len(route.wait) != count:
        raise AggroError(f"Route has {count} points but {len(route.wait)} waits.")
    for index, onward in enumerate(route.links or ()):
        for each in (index, *onward):
            if not 0 <= each < count:
                raise AggroError(f"Route's links name point {each}, of 0 to {count - 1}.")


def _as_points(name: str, points: Any) -> tuple[Vec, ...] | str:
    if isinstance(points, str):
        return points
    vecs = as_vecs(name, points.values() if isinstance(points, Mapping) else points)
    if not vecs:
        raise AggroError("The route is empty. Give it a point, or pass route=None.")
    return vecs


def _as_order(name: str, order: Any) -> Any:
    return order if callable(order) else checks.choice(name, order, ORDERS)


def _as_waits(name: str, wait: Any) -> tuple[float, ...] | float:
    if isinstance(wait, list | tuple):
        return tuple(checks.not_negative(name, each) for each in wait)
    return checks.not_negative(name, wait)


def _as_links(links: Any, names: list[Any]) -> tuple[tuple[int, ...], ...]:
    def index(point: Any) -> int:
        if point in names:
            return names.index(point)
        if isinstance(point, str):
            hint = suggest(point, map(str, names))
            raise AggroError(f"Route's links name an unknown point, {show(point)}. {hint}")
        return checks.whole("Each of Route's links", point)

    pairs = links.items() if isinstance(links, Mapping) else enumerate(checks.items("links", links))
    table = {
        index(point): tuple(map(index, onward if isinstance(onward, list | tuple) else [onward]))
        for point, onward in pairs
    }
    if not table or not 0 <= min(table) <= max(table) < 1_000_000:
        raise AggroError(f"Route's links must go from its points, not {show(links)}.")
    return tuple(table.get(each, ()) for each in range(max(table) + 1))
