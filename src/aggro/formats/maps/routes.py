"""Finding the route that a map gives each enemy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from aggro.base import polygon
from aggro.base.errors import FileError, show, suggest, warn
from aggro.base.polygon import Point
from aggro.formats import limits
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, is_guessed
from aggro.formats.maps.clues import layer_words, own_words
from aggro.formats.maps.raw_map import Location, MapObject, RawMap, Reference, Shape
from aggro.formats.maps.report import Finding
from aggro.formats.maps.words import words

_ROUTE_KEYS = w.ROUTE | w.DESTINATION
_SCALES = (1.0, 2.0, 4.0, 0.5, 0.25, 1 / 3, 3.0)  # The likeliest come first.
_NEAR_TILES = 2  # An enemy with no route of its own takes a line that is this near.
_MOST_STOPS = 256
_RESCALED = "which enclose the enemies only if the game draws the map at"
_DRAW_IT = "Draw the route, and put its name there. routes=[] leaves it without one"
_Stop = MapObject | Point
_Found = tuple[Shape, str, bool]  # A route, the reason, and whether that is sure.


class Routes:
    def __init__(self, raw: RawMap, choices: Choices, scale: float) -> None:
        self._raw, self._choice, self._scale = raw, choices.get("routes"), scale
        self._guesses = is_guessed(choices, "routes")
        self._names: dict[int, dict[str, list[MapObject]]] = {}  # For each map of a world.
        for obj in raw.objects:
            if obj.name:
                self._names_near(obj).setdefault(obj.name.casefold(), []).append(obj)
        self._stops: dict[_Stop, list[_Stop]] = {obj: self._stops_of(obj) for obj in raw.objects}
        self.waypoints = {
            s for stops in self._stops.values() for s in stops if isinstance(s, MapObject)
        }

    def _names_near(self, obj: MapObject) -> dict[str, list[MapObject]]:
        return self._names.setdefault(obj.layer.map_number, {})

    def _stops_of(self, obj: MapObject) -> list[_Stop]:
        """List the objects and points that an object's route properties refer to, in order."""
        stops: list[_Stop] = []
        for key, value in obj.properties.items():
            said = words(key) - w.FILLER
            if said & w.ROUTE and said <= _ROUTE_KEYS | w.START:
                stops += self._follow(obj, value, loosely=True)
            elif said <= _ROUTE_KEYS and (said or "point" in words(key)):
                stops += self._follow(obj, value, loosely=False)
        return [stop for stop in stops if stop is not obj]

    def _follow(self, owner: MapObject, value: Any, *, loosely: bool) -> Iterator[_Stop]:
        """Yield a value's stops. ``loosely`` takes a number for an id, as in JSON's classes."""
        by_id, by_name = self._raw.object_with_id, self._names_near(owner)
        if isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                yield from self._follow(owner, each, loosely=loosely and isinstance(value, dict))
        elif isinstance(value, Location):
            yield value.point
        elif isinstance(value, Reference) and (target := by_id(value.id, owner)):
            if target.line or not own_words(target) & (w.PLAYER | w.ENEMY) or _says_route(target):
                yield target
        elif isinstance(value, str) or (type(value) is int and str(value) in by_name):
            named = by_name.get(str(value).casefold(), [])[:_MOST_STOPS]
            yield from (obj for obj in named if obj.line or _says_route(obj))
        elif loosely and type(value) is int and (line := by_id(value, owner)) and line.line:
            yield line

    def used_by(self, enemies: Sequence[MapObject]) -> set[MapObject]:
        """The lines that are routes, and so aren't walls, whatever layer they are in."""
        stops = (stop for enemy in enemies for stop in self._stops[enemy])
        return {*self.unused_lines(), *(s for s in stops if isinstance(s, MapObject) and s.line)}

    def on_routes(
        self, enemies: Sequence[MapObject], walks: Mapping[MapObject, Shape]
    ) -> set[MapObject]:
        """The waypoints, without things such as a door that is only some switch's target."""
        visited = {point for enemy in enemies if enemy in walks for point in walks[enemy].points}
        return {o for o in self.waypoints if o.line or o.center in visited or _says_route(o)}

    def unused_lines(self) -> list[MapObject]:
        """Lines that are called routes, and that no object refers to."""
        lines = (obj for obj in self._raw.objects if obj.line and obj.shapes)
        return [obj for obj in lines if obj not in self.waypoints and self._is_route(obj)]

    def _is_route(self, obj: MapObject) -> bool:
        choice = self._choice
        return bool(choice and choice.covers(obj)) or (self._guesses and _says_route(obj))

    def assign(
        self, enemies: Sequence[MapObject], view: str | None
    ) -> tuple[dict[MapObject, Shape], list[Finding]]:
        """Give each enemy the first route that a rule finds. Returns them, and the reasons."""
        scale, enemy_set = boundary_scale(enemies, 1 / self._scale), set(enemies)
        spare = [obj for obj in self.unused_lines() if obj not in enemy_set]
        if len(enemies) * sum(len(t.line.points) for t in spare if t.line) > limits.PAIRINGS:
            raise FileError(
                f"{self._raw.path}: matching so many enemies to so many routes is past the limit. "
                "Give each enemy a 'route' property that refers to its line."
            )
        routes, findings = {}, []
        for enemy in enemies:
            found = (
                (enemy.line and enemy.shapes and (enemy.line, "it is drawn as a line", True))
                or self._from_properties(enemy)
                or _between_boundaries(enemy, scale, self._raw.height, 1 / self._scale)
                or self._nearest(enemy, spare)
                or self._across_rectangle(enemy, view)
            )
            if found:
                routes[enemy] = _close_if_loop(found[0])
                mend = f"Pass scale={1 / scale:g} if so" if _RESCALED in found[1] else ""
                findings.append(Finding("routes", enemy, *found[1:], mend))
            else:
                self._warn_of_misnamed(enemy)
                if self._guesses and (key := _route_in_words(enemy)):
                    why = f"its property {key!r} names no line or point, so it has no route"
                    findings.append(Finding("routes", enemy, why, False, _DRAW_IT))
        return routes, findings

    def _warn_of_misnamed(self, enemy: MapObject) -> None:
        by_name = self._names_near(enemy)
        for key, value in enemy.properties.items():
            if key.casefold() in ("route", "path") and isinstance(value, str) and value:
                lines = [name for name, named in by_name.items() if named[0].line]
                if lines and value.casefold() not in by_name:
                    warn(
                        f"{self._raw.path}: an enemy's {key} is {show(value)}, but no line has "
                        f"that name. {suggest(value.casefold(), lines[:_MOST_STOPS])}"
                    )

    def _from_properties(self, enemy: MapObject) -> _Found | None:
        stops, closed = list(self._stops[enemy]), False
        if not stops:
            return None
        if isinstance(stops[0], MapObject) and stops[0].line:
            return stops[0].line, "a property refers to a line", True
        # Each point may name the next.
        while len(stops) < _MOST_STOPS and (onward := self._stops.get(stops[-1])):
            following = onward[0]
            if following in stops:
                closed = following is stops[0]
                break
            stops.append(following)
        points = [stop.center if isinstance(stop, MapObject) else stop for stop in stops]
        route = Shape(tuple(points if closed else [enemy.center, *points]), closed)
        return route, "a property gives the points to walk to", True

    def _nearest(self, enemy: MapObject, lines: Sequence[MapObject]) -> _Found | None:
        (x, y), reach = enemy.center, _NEAR_TILES * self._raw.tile + enemy.size[1] / 2
        near = [
            (gap, obj.line)
            for obj in lines
            if abs(obj.center[0] - x) <= obj.size[0] / 2 + reach
            and abs(obj.center[1] - y) <= obj.size[1] / 2 + reach
            and obj.line
            and (gap := _squared_gap_to_line(enemy.center, obj.line)) <= reach * reach
        ]
        if not near and self._choice:  # The user said that these are the routes, however far.
            here = enemy.center
            near = [(_squared_gap(here, t.center, t.center), t.line) for t in lines if t.line]
        if not near:
            return None
        line = min(near, key=lambda pair: pair[0])[1]
        return line, "it takes the nearest line that is called a route", bool(self._choice)

    def _across_rectangle(self, enemy: MapObject, view: str | None) -> _Found | None:
        (x, y), (width, height) = enemy.center, enemy.size
        is_wide = width >= max(2.5 * height, 3 * self._raw.tile)
        if view == "top" or enemy.tile or not is_wide or not self._guesses:
            return None
        route = Shape(((x - width / 2, y), (x + width / 2, y)), False)
        return route, "its rectangle is too wide to be its body", False


def _says_route(obj: MapObject) -> bool:
    return bool((words(obj.name) | words(obj.type) | layer_words(obj.layer)) & w.ROUTE)


def _route_in_words(obj: MapObject) -> str:
    """The property that describes a route in text that only its own game can read, if any does."""
    texts = (key for key, value in obj.properties.items() if value and isinstance(value, str))
    return next((key for key in texts if words(key) & w.ROUTE), "")


def _close_if_loop(route: Shape) -> Shape:
    """A line that ends where it began is a loop."""
    points = route.points
    return Shape(points[:-1]) if len(points) > 3 and points[0] == points[-1] else route


def _squared_gap_to_line(point: Point, line: Shape) -> float:
    sides = polygon.edges(line.points) if line.closed else pairwise(line.points)
    return min(_squared_gap(point, a, b) for a, b in sides)


def _squared_gap(point: Point, a: Point, b: Point) -> float:
    """The square of the distance from a point to a segment."""
    x, y, dx, dy = point[0] - a[0], point[1] - a[1], b[0] - a[0], b[1] - a[1]
    share = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
    x, y = x - share * dx, y - share * dy
    return x * x + y * y


def boundaries(obj: MapObject, low: str, high: str) -> tuple[float, float] | None:
    found = {}
    for key, value in obj.properties.items():
        said = words(key)
        is_limit = said & {"boundary", "bound", "limit", "patrol"}
        if is_limit and type(value) in (int, float) and abs(value) < 1e8:
            found.update(dict.fromkeys(said & {low, high}, float(value)))
    return (found[low], found[high]) if len(found) == 2 else None


def boundary_scale(enemies: Sequence[MapObject], given: float) -> float:
    """Guess the boundary properties' unit: Arcade scales a map's objects, but not these."""
    ranges = [(e.center[0], ends) for e in enemies if (ends := boundaries(e, "left", "right"))]
    scales = given, *_SCALES
    fits = (s for s in scales if all(min(ends) <= x / s <= max(ends) for x, ends in ranges))
    return next(fits, given)


def _between_boundaries(
    enemy: MapObject, scale: float, height: float, given: float
) -> _Found | None:
    x, y = enemy.center
    if ends := boundaries(enemy, "left", "right"):
        points = tuple((end * scale, y) for end in ends)
    elif ends := boundaries(enemy, "bottom", "top"):
        upward = ends[0] < ends[1]  # As in Arcade, which measures them from the map's bottom.
        points = tuple((x, height - end * scale if upward else end * scale) for end in ends)
    else:
        return None
    why = "of its boundary properties"
    if scale != given:
        why += f", {_RESCALED} {1 / scale:g} times"
    return Shape(points, False), why, scale == given
