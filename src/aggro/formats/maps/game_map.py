"""What reading a map gives."""

from __future__ import annotations

from dataclasses import dataclass, field

from aggro.base.axes import Axes
from aggro.base.place import place_of
from aggro.base.polygon import Point
from aggro.base.protocols import PlaceLike
from aggro.base.vector import Vec
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.report import Guess
from aggro.level.level import Level
from aggro.level.markers import Marker


@dataclass(frozen=True)
class SpawnPoint:
    """Where a map puts an enemy, and its route if it has one. A ``closed`` route is a loop."""

    marker: Marker
    """The map's object for the enemy."""
    route: tuple[Vec, ...] = ()
    """The points of its route, or none."""
    closed: bool = False


@dataclass(frozen=True)
class GameMap:
    """A level, who is in it, and how that was worked out."""

    level: Level
    """Its terrain and markers."""
    view: str | None
    """It is "top" or "side", or None if that isn't known."""
    player: Marker | None
    """Where the player starts, if the map says."""
    spawns: tuple[SpawnPoint, ...]
    """Where its enemies start."""
    guesses: tuple[Guess, ...]
    """Each thing that was decided in reading it."""
    _coordinates: Coordinates = field(default=Coordinates(), repr=False, compare=False)

    def to_screen(self, point: PlaceLike) -> Vec:
        """Where a place in the level is on the map's picture. They differ only if it is isometric.

        The picture has the level's scale and y axis, and is measured from its corner.
        """
        return Vec(*self._coordinates.to_screen(self._point(point)))

    def to_level(self, point: PlaceLike) -> Vec:
        """The place in the level that a point of the map's picture shows, such as a click."""
        return Vec(*self._coordinates.to_level(self._point(point)))

    def _point(self, point: PlaceLike) -> Point:
        place = place_of(point, Axes(self.level.y), "point")
        return place.x, place.y
