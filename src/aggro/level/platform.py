"""``Platform``: a floor that the game moves between two ends."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.place import Place, place_of
from aggro.base.polygon import Box, Point
from aggro.base.protocols import PlaceLike
from aggro.base.tuples import new_tuple
from aggro.base.vector import Vec
from aggro.space.fixtures import Track, distance_off
from aggro.space.grid import editing
from aggro.space.grid.space import GridSpace
from aggro.state.declaration import COPYING, declare
from aggro.state.facts import given

_SLACK_TILES = 0.5  # Games overshoot an end by a frame's move before they turn.


class Platform:
    """A moving platform, made by ``level.add_platform`` or read from a map.

    The game moves it, by setting ``position`` on each frame. It holds up bodies that are seen from
    the side, and blocks neither sight nor shots.
    """

    __slots__ = ("_level", "_number", "_space")
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(self, level: Any, space: GridSpace, number: int) -> None:
        if not isinstance(space, GridSpace):
            raise AggroError("A Platform is made by level.add_platform(rect, between=(a, b)).")
        self._level, self._space, self._number = level, space, number

    def _track(self) -> Track:
        platforms = self._level.platforms
        if self._number >= len(platforms) or platforms[self._number] is not self:
            raise AggroError("This platform was added after a snapshot that has been restored.")
        track: Track = self._space.fixtures.tracks[self._number]
        return track

    @property
    def between(self) -> tuple[Vec, Vec]:
        """The two ends of its center's line."""
        track = self._track()
        return new_tuple(Vec, track.a), new_tuple(Vec, track.b)

    @property
    def rect(self) -> tuple[float, float, float, float]:
        """Its least x, least y, width and height, where it is now."""
        track, (x, y) = self._track(), self.position
        return x - track.half_w, y - track.half_h, 2.0 * track.half_w, 2.0 * track.half_h

    @property
    def position(self) -> Vec:
        """Its center. Set it to a point, rect or sprite that is between its ends.

        One from a map holds nothing up until this is first set, and takes that sprite's size.
        """
        self._track()
        return Vec(*self._space.fixtures.positions[self._number][:2])

    @position.setter
    def position(self, at: PlaceLike) -> None:
        place = place_of(at, self._space.axes, "position")
        track, tile = self._track(), self._space.tile
        if track.inert and place.half_w > 0.0:
            track = _fitted(track, place, tile)
        _check_is_on(track, place.x, place.y, tile)
        self._space.fixtures.move(self._number, track, place.x, place.y)

    def __repr__(self) -> str:
        a, b = self.between
        return f"<Platform at {_text(self.position)}, between {_text(a)} and {_text(b)}>"


def add_track(space: GridSpace, box: Box, between: Any, *, inert: bool) -> int:
    """Check a new platform and add it to a space. Returns its number."""
    x0, y0, x1, y1 = box
    if x0 == x1:
        raise AggroError("A platform needs a width. Give its rect one.")
    if not isinstance(between, list | tuple) or len(between) != 2:
        raise AggroError(f"between must be the two ends of its center, not {show(between)}.")
    a, b = (place_of(end, space.axes, "Each end in between") for end in between)
    if abs(a.x - b.x) + abs(a.y - b.y) <= space.speck:
        raise AggroError(
            f"Both ends in between are {_text((a.x, a.y))}. For a platform that stays put, use "
            'level.add(rect, layer="one_way").'
        )
    track = Track((x1 - x0) / 2.0, (y1 - y0) / 2.0, (a.x, a.y), (b.x, b.y), inert)
    _check_is_on(track, (x0 + x1) / 2.0, (y0 + y1) / 2.0, space.tile)
    editing.make_room(space.cells, [track.swept()])
    return space.fixtures.add_track(track, (x0 + x1) / 2.0, (y0 + y1) / 2.0)


def _fitted(track: Track, sprite: Place, tile: float) -> Track:
    """A map's track, for the size that the game's own sprite turns out to have."""
    x0, y0, x1, y1 = track.swept()
    x = sprite.x if abs(sprite.x - track.a[0]) <= track.half_w + tile else track.a[0]
    y = sprite.y if abs(sprite.y - track.a[1]) <= track.half_h + tile else track.a[1]
    if track.a[1] == track.b[1]:
        a, b = (x0 + sprite.half_w, y), (x1 - sprite.half_w, y)
    else:
        a, b = (x, y0 + sprite.half_h), (x, y1 - sprite.half_h)
    return Track(sprite.half_w, sprite.half_h, a, b, True) if a < b else track


def _check_is_on(track: Track, x: float, y: float, tile: float) -> None:
    if distance_off(track, x, y) > _SLACK_TILES * tile:
        raise AggroError(
            f"A platform's center can't be at {_text((x, y))}, which is off its line from "
            f"{_text(track.a)} to {_text(track.b)}. Give its center and not a corner, or add it "
            "with ends in between= that cover its whole run."
        )


def _text(point: Point | Vec) -> str:
    return f"({point[0]:g}, {point[1]:g})"


def _make(cls: type, level: Any, number: int) -> Platform:
    from aggro.level.level import space_of  # That module needs this one.

    return Platform(level, space_of(level), number)


declare(
    Platform,
    {"level": given("_level"), "number": given("_number")},
    name="Platform",
    make=_make,
    given=("level", "number"),
    not_state=tuple(Platform.__slots__),
)
