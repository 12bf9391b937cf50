"""The named places in a level: spawn points, routes, pickups."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.checks import LARGEST
from aggro.base.errors import AggroError, suggest
from aggro.base.place import place_of
from aggro.base.vector import Vec
from aggro.state.declaration import Fact, Theirs, declare
from aggro.state.facts import given

# These axes reorder nothing, so a point comes back as the game wrote it.
_AS_WRITTEN = Axes("up")


def as_vec(name: str, value: Any) -> Vec:
    return place_of(value, _AS_WRITTEN, name).vec(_AS_WRITTEN)


def as_vecs(name: str, value: Any) -> tuple[Vec, ...]:
    return tuple(as_vec(f"Each of {name}", each) for each in checks.items(name, value))


@dataclass(frozen=True)
class Marker:
    """An object on a map. ``position`` is its center, and ``points`` its line, if it is one."""

    name: str
    """Its name on the map, or its letter in rows of text."""
    position: Vec
    _: KW_ONLY
    type: str = ""
    """Its type or class in the map editor."""
    layer: str = ""
    """The name of the map's layer that it is on."""
    points: tuple[Vec, ...] = ()
    size: Vec = field(default=Vec(0.0, 0.0))
    """Its width and height, in the level's units."""
    properties: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Its custom properties, by name."""
    # What reading its map found, for ``populate``. The role is "player", "spawn", "waypoint",
    # "vacant" for a route with no one on it, or empty.
    _role: str = field(default="", repr=False, compare=False)
    _route: tuple[Vec, ...] = field(default=(), repr=False, compare=False)
    _closed: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        # A map makes a marker for every object, so what is already right is passed quickly.
        if not type(self.name) is type(self.type) is type(self.layer) is str:
            words = checks.instance_of(str)
            checks.fields(self, name=words, type=words, layer=words)
        if type(self.points) is not tuple or not _are_plain(self.position, self.size, *self.points):
            checks.fields(self, position=as_vec, points=as_vecs, size=as_vec)


def map_role(marker: Marker) -> str:
    """What reading its map found it to be."""
    return marker._role


def _are_plain(*points: Any) -> bool:
    for point in points:
        if type(point) is not Vec or not all(type(n) is float and abs(n) <= LARGEST for n in point):
            return False
    return True


def points_named(markers: Sequence[Marker], name: str) -> list[Vec]:
    """The points of the markers with this name, or else this type, or else on this layer."""
    for label in ("name", "type", "layer"):
        group = [marker for marker in markers if getattr(marker, label) == name]
        if group:
            return [point for marker in group for point in marker.points or [marker.position]]
    known = {word for m in markers for word in (m.name, m.type, m.layer) if word}
    raise AggroError(f"The level has no markers called {name!r}. {suggest(name, known)}")


_FACTS = {
    **{name: given(name) for name in ("name", "position", "type", "layer", "points", "size")},
    **{name: given(f"_{name}") for name in ("role", "route", "closed")},
    "properties": Fact(lambda marker: Theirs(marker.properties)),
}


def _make_marker(
    cls: type[Marker], role: str, route: tuple[Vec, ...], closed: bool, **fields: Any
) -> Marker:
    return cls(_role=role, _route=route, _closed=closed, **fields)


declare(Marker, _FACTS, name="Marker", make=_make_marker, given=tuple(_FACTS), frozen=True)
