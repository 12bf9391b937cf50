"""Testing a reading of a map: could its characters stand, and move, where it puts them?"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from aggro.base.polygon import Point
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.raw_map import MapObject, RawMap
from aggro.level.level import Level, space_of
from aggro.space.layers import Layer

_SAMPLE = 24  # How many enemies are looked at.
_SLACK = 0.25  # In tiles. Markers are placed by eye, and one for the feet is on the floor's edge.
_CELL = 4  # A place with no more cells than this is a prison.
_ROOM = 150  # A place with more cells than this is room enough for a player.
_SOLID, _FOOTING = int(Layer.SOLID), int(Layer.SOLID | Layer.ONE_WAY | Layer.LADDER)


class Trouble(Enum):
    BURIED = "stand in a wall"
    FLOATING = "have no floor below"
    SEALED = "be sealed in"


def tells_of_trouble(reason: str) -> bool:
    return any(trouble.value in reason for trouble in Trouble)


class Fault(NamedTuple):
    trouble: Trouble
    who: str
    actors: list[MapObject]
    blames_terrain: bool  # False if a stray marker would explain it as well.

    def __str__(self) -> str:
        return f"{self.who} would {self.trouble.value}"


class Trial:
    """``doors`` are solid for now, but seal nobody in."""

    def __init__(
        self, raw: RawMap, level: Level, coordinates: Coordinates, doors: Sequence[MapObject]
    ) -> None:
        self._raw, self._space, self._point = raw, space_of(level), coordinates.point
        self._down, self._doors = -1.0 if coordinates.y_up else 1.0, doors[:_SAMPLE]
        self._depth = (raw.edges[3] - raw.edges[1]) * coordinates.scale

    def fault(
        self, player: MapObject | None, enemies: Sequence[MapObject], *, from_side: bool
    ) -> Fault | None:
        """The first trouble that the player or most enemies would be in."""
        some = [enemy for enemy in enemies[:: len(enemies) // _SAMPLE + 1] if self._on_map(enemy)]
        everyone = [*some, player] if player and self._on_map(player) else some
        tests: dict[Trouble, Callable[[MapObject], bool]] = {
            Trouble.BURIED: self.is_buried,
            Trouble.FLOATING: lambda actor: from_side and self._floats(actor),
            Trouble.SEALED: lambda actor: self._is_sealed(actor, some if actor is player else ()),
        }
        for trouble, test in tests.items():
            troubled = list(filter(test, everyone))
            is_general = 2 * len(troubled) > len(everyone) or trouble is Trouble.SEALED
            if 2 * sum(actor is not player for actor in troubled) > len(some):
                return Fault(trouble, "most enemies", troubled, is_general)
            if player in troubled:
                return Fault(trouble, "the player", troubled, is_general)
        return None

    def is_buried(self, actor: MapObject) -> bool:
        (x, y), slack = actor.start, _SLACK * self._raw.tile
        steps = (0.0, -slack, slack)
        return all(self._is_solid((x + dx, y + dy)) for dx in steps for dy in steps)

    def _on_map(self, actor: MapObject) -> bool:
        return self._is_within(actor.start)

    def _is_within(self, point: Point) -> bool:
        x0, y0, x1, y1 = self._raw.edges
        return x0 <= point[0] < x1 and y0 <= point[1] < y1

    def _is_solid(self, point: Point) -> bool:
        return self._space.holds(*self._point(point), _SOLID)

    def _floats(self, actor: MapObject) -> bool:
        (x, y), slack = actor.start, _SLACK * self._raw.tile
        for side in (0.0, -actor.size[0] / 2, actor.size[0] / 2):
            at = self._point((x + side, y - slack))
            drop = self._space.ray(*at, 0.0, self._down, self._depth, _FOOTING)
            if drop < self._depth or self._space.holds(*at, _FOOTING):
                return False
        return True

    def _is_sealed(self, actor: MapObject, rivals: Sequence[MapObject]) -> bool:
        """Whether it is in a tiny place, or in a small one that none of its ``rivals`` is in."""
        most = min(_ROOM if rivals else _CELL, self._raw.cols * self._raw.rows // 8)
        cells = self._flood(self._cell(actor), most)
        return 0 < len(cells) <= most and not any(self._cell(each) in cells for each in rivals)

    def _cell(self, actor: MapObject) -> tuple[int, int]:
        (x, y), tile = actor.start, self._raw.tile
        return int(x // tile), int((y - _SLACK * tile) // tile)

    def _flood(self, start: tuple[int, int], most: int) -> list[tuple[int, int]]:
        """The open cells that join one. It stops once there are more than ``most``."""
        found, seen = [start] if self._is_open(start) else [], {start}
        for col, row in found:
            if len(found) > most:
                break
            around = {(col + 1, row), (col - 1, row), (col, row + 1), (col, row - 1)} - seen
            seen |= around
            found += filter(self._is_open, around)
        return found

    def _is_open(self, cell: tuple[int, int]) -> bool:
        x, y = (cell[0] + 0.5) * self._raw.tile, (cell[1] + 0.5) * self._raw.tile
        return self._is_within((x, y)) and (
            not self._is_solid((x, y))
            or any(
                2 * abs(x - door.center[0]) <= door.size[0]
                and 2 * abs(y - door.center[1]) <= door.size[1]
                for door in self._doors
            )
        )
