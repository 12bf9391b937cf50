"""Making a level's markers from a map's objects."""

from __future__ import annotations

from typing import Any

from aggro.base.polygon import Point
from aggro.base.vector import Vec
from aggro.formats.maps.clues import kind_of
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.raw_map import Location, MapObject, RawMap, Reference, Shape
from aggro.level.markers import Marker


class MarkerMaker:
    def __init__(self, raw: RawMap, coordinates: Coordinates) -> None:
        self._raw, self._coordinates = raw, coordinates

    def marker(self, obj: MapObject, role: str, route: Shape | None) -> Marker:
        center, size = obj.center, obj.size
        if obj.line and role in ("player", "spawn", "vacant"):
            center, size = obj.start, (0.0, 0.0)
        return Marker(
            obj.name,
            self._vec(center),
            type=kind_of(obj),
            layer=obj.layer.name,
            points=self.points(obj.line),
            size=Vec(*self._coordinates.scaled(size)),
            properties=self._with_positions(obj, dict(obj.properties)),
            _role=role,
            _route=self.points(route),
            _closed=bool(route and route.closed),
        )

    def points(self, line: Shape | None) -> tuple[Vec, ...]:
        return tuple(map(self._vec, line.points)) if line else ()

    def _vec(self, point: Point) -> Vec:
        return Vec(*self._coordinates.point(point))

    def _with_positions(self, owner: MapObject, value: Any) -> Any:
        """Copy a property's value, with a position for each place or object that it refers to."""
        if isinstance(value, dict):
            return {key: self._with_positions(owner, each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._with_positions(owner, each) for each in value]
        if isinstance(value, Reference):
            target = self._raw.object_with_id(value.id, owner)
            return self._vec(target.center) if target else None
        return self._vec(value.point) if isinstance(value, Location) else value
