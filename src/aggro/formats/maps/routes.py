"""Finding the route that a map gives each enemy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from aggro.base import polygon
from aggro.base.errors import FileError, show, suggest, warn
from aggro.base.polygon import Point
from aggro.formats import limits
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, Guess, summarize
from aggro.formats.maps.plan import Plan, Reference, Shape, Spot, Thing
from aggro.formats.maps.signs import layer_words, own_words
from aggro.formats.maps.words import words

_LEADS = w.ROUTE | w.DESTINATION
_SCALES = (1.0, 2.0, 4.0, 0.5, 0.25, 1 / 3, 3.0)
_NEAR = 2  # Tiles from an enemy to a line that nothing ties to it.
_MOST_STOPS = 256
_Found = tuple[Shape, str, bool]  # A route, the reason, and whether that is sure.


class Routes:
    def __init__(self, plan: Plan, choices: Choices) -> None:
        self._plan, self._choice = plan, choices.get("routes")
        self._by_id = {thing.id: thing for thing in plan.things if thing.id}
        self._by_name: dict[str, list[Thing]] = {}
        for thing in plan.things:
            if thing.name:
                self._by_name.setdefault(thing.name.casefold(), []).append(thing)
        self._stops = {thing: self._stops_of(thing) for thing in plan.things}
        self.waypoints = {
            s for stops in self._stops.values() for s in stops if isinstance(s, Thing)
        }

    def _stops_of(self, thing: Thing) -> list[Thing | Point]:
        """What its properties send it to, in their order."""
        stops: list[Thing | Point] = []
        for key, value in thing.properties.items():
            said = words(key) - w.FILLER
            if said & w.ROUTE and said <= _LEADS | w.START:
                stops += self._follow(value, loosely=True)
            elif said <= _LEADS and (said or "point" in words(key)):
                stops += self._follow(value, loosely=False)
        return [stop for stop in stops if stop is not thing]

    def _follow(self, value: Any, *, loosely: bool) -> Iterator[Thing | Point]:
        """``loosely`` takes a bare number for an id, as JSON writes one within a class."""
        if isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                yield from self._follow(each, loosely=loosely and isinstance(value, dict))
        elif isinstance(value, Spot):
            yield value.point
        elif isinstance(value, Reference) and value.id in self._by_id:
            target = self._by_id[value.id]
            if target.line or not own_words(target) & (w.PLAYER | w.ENEMY) or _says_route(target):
                yield target
        elif isinstance(value, str) or (type(value) is int and str(value) in self._by_name):
            named = self._by_name.get(str(value).casefold(), [])[:_MOST_STOPS]
            yield from (thing for thing in named if thing.line or _says_route(thing))
        elif loosely and type(value) is int and value in self._by_id and self._by_id[value].line:
            yield self._by_id[value]

    def used_by(self, enemies: Sequence[Thing]) -> set[Thing]:
        """The lines that are routes, and so aren't walls, whatever layer they are in."""
        stops = (stop for enemy in enemies for stop in self._stops[enemy])
        return {*self.spare_lines(), *(s for s in stops if isinstance(s, Thing) and s.line)}

    def spare_lines(self) -> list[Thing]:
        """Lines that are called routes, and that no object refers to."""
        wanted = self._choice.covers if self._choice else _says_route
        lines = (thing for thing in self._plan.things if thing.line and thing.shapes)
        return [thing for thing in lines if thing not in self.waypoints and wanted(thing)]

    def assign(
        self, enemies: Sequence[Thing], view: str | None
    ) -> tuple[dict[Thing, Shape], list[Guess]]:
        scale, cast = _scale(enemies), set(enemies)
        spare = [thing for thing in self.spare_lines() if thing not in cast]
        if len(enemies) * sum(len(t.line.points) for t in spare if t.line) > limits.PAIRINGS:
            raise FileError(
                f"{self._plan.path}: matching so many enemies to so many routes is past the limit. "
                "Give each enemy a 'route' property that refers to its line."
            )
        routes, findings = {}, []
        for enemy in enemies:
            found = (
                (enemy.line and enemy.shapes and (enemy.line, "it is drawn as a line", True))
                or self._referred(enemy)
                or _bounded(enemy, scale, self._plan.height)
                or self._nearest(enemy, spare)
                or self._wide(enemy, view)
            )
            if found:
                routes[enemy] = _tidy(found[0])
                findings.append(("routes", enemy, *found[1:]))
            else:
                self._warn_of_misnamed(enemy)
        return routes, summarize(findings)

    def _warn_of_misnamed(self, enemy: Thing) -> None:
        for key, value in enemy.properties.items():
            if key.casefold() in ("route", "path") and isinstance(value, str) and value:
                lines = [name for name, named in self._by_name.items() if named[0].line]
                if lines and value.casefold() not in self._by_name:
                    warn(
                        f"{self._plan.path}: an enemy's {key} is {show(value)}, but no line has "
                        f"that name. {suggest(value.casefold(), lines[:_MOST_STOPS])}"
                    )

    def _referred(self, enemy: Thing) -> _Found | None:
        stops, closed = list(self._stops[enemy]), False
        if not stops:
            return None
        if isinstance(stops[0], Thing) and stops[0].line:
            return stops[0].line, "a property refers to a line", True
        # Each point may name the next.
        while isinstance(stops[-1], Thing) and self._stops[stops[-1]] and len(stops) < _MOST_STOPS:
            following = self._stops[stops[-1]][0]
            if following in stops:
                closed = following is stops[0]
                break
            stops.append(following)
        points = [stop.center if isinstance(stop, Thing) else stop for stop in stops]
        route = Shape(tuple(points if closed else [enemy.center, *points]), closed)
        return route, "a property gives the points to walk to", True

    def _nearest(self, enemy: Thing, lines: Sequence[Thing]) -> _Found | None:
        (x, y), reach = enemy.center, _NEAR * self._plan.tile + enemy.size[1] / 2
        near = [
            (gap, thing.line)
            for thing in lines
            if abs(thing.center[0] - x) <= thing.size[0] / 2 + reach
            and abs(thing.center[1] - y) <= thing.size[1] / 2 + reach
            and thing.line
            and (gap := _gap_to_line(enemy.center, thing.line)) <= reach * reach
        ]
        if not near and self._choice:  # The user said that these are the routes, however far.
            near = [(_gap(enemy.center, t.center, t.center), t.line) for t in lines if t.line]
        if not near:
            return None
        line = min(near, key=lambda pair: pair[0])[1]
        return line, "it takes the nearest line that is called a route", bool(self._choice)

    def _wide(self, enemy: Thing, view: str | None) -> _Found | None:
        (x, y), (width, height) = enemy.center, enemy.size
        if view == "top" or enemy.tile or width < max(2.5 * height, 3 * self._plan.tile):
            return None
        route = Shape(((x - width / 2, y), (x + width / 2, y)), False)
        return route, "its rectangle is too wide to be its body", False


def _says_route(thing: Thing) -> bool:
    return bool((words(thing.name) | words(thing.type) | layer_words(thing.layer)) & w.ROUTE)


def _tidy(route: Shape) -> Shape:
    """A line that ends where it began is a loop."""
    points = route.points
    return Shape(points[:-1]) if len(points) > 3 and points[0] == points[-1] else route


def _gap_to_line(point: Point, line: Shape) -> float:
    sides = polygon.edges(line.points) if line.closed else pairwise(line.points)
    return min(_gap(point, a, b) for a, b in sides)


def _gap(point: Point, a: Point, b: Point) -> float:
    """The square of the distance from a point to a segment."""
    x, y, dx, dy = point[0] - a[0], point[1] - a[1], b[0] - a[0], b[1] - a[1]
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
    x, y = x - share * dx, y - share * dy
    return x * x + y * y


def _limits(thing: Thing, low: str, high: str) -> tuple[float, float] | None:
    found = {}
    for key, value in thing.properties.items():
        said = words(key)
        is_limit = said & {"boundary", "bound", "limit", "patrol"}
        if is_limit and type(value) in (int, float) and abs(value) < 1e8:
            found.update(dict.fromkeys(said & {low, high}, float(value)))
    return (found[low], found[high]) if len(found) == 2 else None


def _scale(enemies: Sequence[Thing]) -> float:
    """Map pixels to a boundary's pixel. Arcade scales a map's objects but not their properties."""
    ranges = [(e.center[0], ends) for e in enemies if (ends := _limits(e, "left", "right"))]
    fits = (s for s in _SCALES if all(min(ends) <= x / s <= max(ends) for x, ends in ranges))
    return next(fits, 1.0)


def _bounded(enemy: Thing, scale: float, height: float) -> _Found | None:
    x, y = enemy.center
    if ends := _limits(enemy, "left", "right"):
        points = tuple((end * scale, y) for end in ends)
    elif ends := _limits(enemy, "bottom", "top"):
        upward = ends[0] < ends[1]  # As in Arcade, which measures them from the map's bottom.
        points = tuple((x, height - end * scale if upward else end * scale) for end in ends)
    else:
        return None
    why = "of its boundary properties"
    if scale != 1:
        why += f", which enclose the enemies only if the game draws the map at {1 / scale:g} times"
    return Shape(points, False), why, scale == 1
