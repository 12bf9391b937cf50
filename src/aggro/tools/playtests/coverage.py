"""Sight coverage: how often each part of a level is seen by enemies that are left alone."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from math import ceil, floor, sqrt

from aggro.base.place import Place
from aggro.base.polygon import Box
from aggro.brain.agent import agent_of
from aggro.enemy.enemy import Enemy
from aggro.level.door import overlaps
from aggro.level.level import Level, space_of
from aggro.space.layers import Layer
from aggro.tools.playtests.bots import can_see
from aggro.tools.playtests.scene import timestep_of
from aggro.tools.playtests.trial import Trial

WALL, AIR, DOOR = -1.0, -2.0, -3.0
_MOST_SQUARES = 256  # Along a side.
_FINE_TILES = 32  # A level no longer than this has four squares to a tile.
_LOOK_STEPS = 23  # Steps between looks. It is a prime, so that they don't keep time with a patrol.
_FLOORS = int(Layer.SOLID | Layer.ONE_WAY | Layer.LADDER)


@dataclass(frozen=True)
class Coverage:
    """``rows`` run from the least y. A square is WALL, AIR, DOOR or the share of time it's seen."""

    box: Box
    rows: list[list[float]]
    y_is_down: bool

    def unseen(self) -> float:
        """The share of the ground that nobody ever sees."""
        ground = [share for row in self.rows for share in row if share >= 0.0]
        return ground.count(0.0) / max(len(ground), 1)


@dataclass(frozen=True)
class CoverageJob:
    """A job that plays a trial's scene with no player. An empty level has no coverage."""

    trial: Trial

    def __call__(self) -> Coverage | None:
        scene, variation = self.trial.set_up()
        world, dt = scene.world, timestep_of(scene.world)
        if not space_of(world.level).cells.cols:
            return None
        squares = _Squares(world.level, from_the_side=scene._legs is not None)
        for target in world.targets:
            target.remove()
        for step in range(max(round(self.trial.seconds / dt), 1)):
            world.step(dt)
            variation.apply()
            if step % _LOOK_STEPS == 0:
                squares.look(world.enemies)
        return squares.coverage()


class _Squares:
    """Squares that are laid over a level, and a count of the looks in which each was seen."""

    def __init__(self, level: Level, from_the_side: bool) -> None:
        space, tile = space_of(level), level.tile
        cells, self._y_is_down = space.cells, level.y == "down"
        self._x, self._y, tiles = cells.col0 * tile, cells.row0 * tile, max(cells.cols, cells.rows)
        is_fine = tiles <= _FINE_TILES and not from_the_side
        self._side = side = tile * (0.5 if is_fine else ceil(tiles / _MOST_SQUARES))
        cols, rows = ceil(cells.cols * tile / side), ceil(cells.rows * tile / side)
        self._counts = [[0.0] * cols for _ in range(rows)]  # Each is a count, or else below 0.
        self._ground: dict[tuple[int, int], Place] = {}
        self._looks = 0
        for row, col in product(range(rows), range(cols)):
            place = Place()
            place.x, place.y = self._x + (col + 0.5) * side, self._y + (row + 0.5) * side
            below = place.y - space.axes.up * side / 2
            if any(overlaps(door, place.x, place.y, 0.0, 0.0) for door in level.doors):
                self._counts[row][col] = DOOR
            elif space.holds(place.x, place.y, int(Layer.SOLID)):
                self._counts[row][col] = WALL
            elif from_the_side and not space.overlaps(place.x, below, 0.0, side / 2, _FLOORS):
                self._counts[row][col] = AIR
            else:
                self._ground[col, row] = place

    def look(self, enemies: tuple[Enemy, ...]) -> None:
        """Count each square that at least one of the enemies sees now."""
        unseen = dict(self._ground)
        self._looks += 1
        for agent in map(agent_of, enemies):
            reach = sqrt(max(agent.perception.sight.squared, 0.0))
            for col, row in self._near(agent.body, reach, unseen):
                place = unseen[col, row]
                place.z = agent.body.z
                if can_see(agent, place):
                    self._counts[row][col] += 1
                    del unseen[col, row]

    def _near(
        self, at: Place, reach: float, among: dict[tuple[int, int], Place]
    ) -> list[tuple[int, int]]:
        span = ceil(reach / self._side)
        if (2 * span + 1) ** 2 >= len(among):
            return list(among)
        col, row = floor((at.x - self._x) / self._side), floor((at.y - self._y) / self._side)
        cols, rows = range(col - span, col + span + 1), range(row - span, row + span + 1)
        return [(x, y) for y in rows for x in cols if (x, y) in among]

    def coverage(self) -> Coverage:
        rows = [[n if n < 0.0 else n / self._looks for n in row] for row in self._counts]
        x1, y1 = self._x + len(rows[0]) * self._side, self._y + len(rows) * self._side
        return Coverage((self._x, self._y, x1, y1), rows, self._y_is_down)
