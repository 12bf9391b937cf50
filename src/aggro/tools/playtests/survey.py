"""The ground that the enemies see when they are left alone."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import ceil, floor, sqrt

from aggro.base.place import Place
from aggro.base.polygon import Box
from aggro.brain.agent import agent_of
from aggro.enemy.enemy import Enemy
from aggro.level.level import Level, space_of
from aggro.perception.verdicts import IN_VIEW
from aggro.space.layers import Layer
from aggro.tools.playtests.scene import Scene
from aggro.tools.playtests.trial import Trial

WALL, AIR = -1.0, -2.0
_MOST_SQUARES = 256  # Along a side.
_FINE_TILES = 32  # A level no longer than this has four squares to a tile.
_LOOK_STEPS = 23  # A prime, so that the looks don't keep time with a patrol.


@dataclass(frozen=True)
class Sightings:
    """``rows`` run from the least y. Each square is WALL, AIR, or the share of time it is seen."""

    box: Box
    rows: list[list[float]]
    y_is_down: bool

    def unseen(self) -> float:
        """The share of the ground that nobody ever sees."""
        ground = [share for row in self.rows for share in row if share >= 0.0]
        return ground.count(0.0) / max(len(ground), 1)


@dataclass(frozen=True)
class Survey:
    """A job that plays a trial's scene with no player. An empty level has no sightings."""

    trial: Trial

    def __call__(self) -> Sightings | None:
        trial = replace(self.trial, bot=None)
        scene, variation = trial.set_up()
        world, cells = scene.world, space_of(scene.world.level).cells
        if not cells.cols:
            return None
        grid = _Grid(scene)
        for target in world.targets:
            target.remove()
        for step in range(max(round(trial.seconds / world._timestep), 1)):
            world.step(world._timestep)
            variation.apply()
            if step % _LOOK_STEPS == 0:
                grid.look(world.enemies)
        return grid.sightings()


class _Grid:
    def __init__(self, scene: Scene) -> None:
        self._level: Level = scene.world.level
        cells, tile = self._level._cells, self._level.tile
        self._x, self._y, tiles = cells.col0 * tile, cells.row0 * tile, max(cells.cols, cells.rows)
        self._side = tile * (0.5 if tiles <= _FINE_TILES else ceil(tiles / _MOST_SQUARES))
        if scene._legs is not None:
            self._side = max(self._side, tile)
        self._cols = ceil(cells.cols * tile / self._side)
        self._rows = ceil(cells.rows * tile / self._side)
        self._blank: dict[tuple[int, int], float] = {}
        self._ground: dict[tuple[int, int], Place] = {}
        for row in range(self._rows):
            for col in range(self._cols):
                self._sort(col, row, from_the_side=scene._legs is not None)
        self._counts = dict.fromkeys(self._ground, 0)
        self._looks = 0

    def _sort(self, col: int, row: int, from_the_side: bool) -> None:
        cells, place = self._level._cells, Place()
        place.x, place.y = self._x + (col + 0.5) * self._side, self._y + (row + 0.5) * self._side
        below = place.y - space_of(self._level).axes.up * self._side / 2
        floors = int(Layer.SOLID | Layer.ONE_WAY | Layer.LADDER)
        if cells.holds(place.x, place.y, int(Layer.SOLID)):
            self._blank[col, row] = WALL
        elif from_the_side and not cells.overlaps(place.x, below, 0.0, self._side / 2, floors):
            self._blank[col, row] = AIR
        else:
            self._ground[col, row] = place

    def look(self, enemies: tuple[Enemy, ...]) -> None:
        unseen = dict(self._ground)
        self._looks += 1
        for enemy in enemies:
            body, sight = agent_of(enemy).body, agent_of(enemy).perception.sight
            for square in self._squares_near(body, sqrt(max(sight.squared, 0.0)), unseen):
                place = unseen[square]
                place.z = body.z
                for view in sight.finding:
                    if view.test(body, place) == IN_VIEW:
                        self._counts[square] += 1
                        del unseen[square]
                        break

    def _squares_near(
        self, at: Place, reach: float, among: dict[tuple[int, int], Place]
    ) -> list[tuple[int, int]]:
        span = ceil(reach / self._side)
        if (2 * span + 1) ** 2 >= len(among):
            return list(among)
        col, row = floor((at.x - self._x) / self._side), floor((at.y - self._y) / self._side)
        cols, rows = range(col - span, col + span + 1), range(row - span, row + span + 1)
        return [(x, y) for y in rows for x in cols if (x, y) in among]

    def sightings(self) -> Sightings:
        squares = {**self._blank, **{at: count / self._looks for at, count in self._counts.items()}}
        rows = [[squares[col, row] for col in range(self._cols)] for row in range(self._rows)]
        x1, y1 = self._x + self._cols * self._side, self._y + self._rows * self._side
        return Sightings((self._x, self._y, x1, y1), rows, self._level.y == "down")
