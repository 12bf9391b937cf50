"""The body of an enemy that goes from cell to cell."""

from __future__ import annotations

from aggro.base.numeric import floor
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.space.space import Space
from aggro.state.declaration import declare

Cell = tuple[int, int]


class CellBody(Body):
    """It is never jostled, since it has its cell to itself."""

    __slots__ = ("by_turns", "diagonal", "struck")

    def __init__(self, turning: Turning, space: Space, diagonal: bool) -> None:
        super().__init__(turning, space)
        self.on_cells, self.diagonal = True, diagonal
        self.by_turns = False  # Whether its latest tick was a turn.
        self.struck = False  # Whether that turn went on a blow, which may be over by its end.

    def begin(self) -> None:
        Body.begin(self)
        self.blocked = False

    def pose(self) -> str:
        return "attack" if self.struck else Body.pose(self)

    def cell_at(self, x: float, y: float) -> Cell:
        tile = self.space.tile
        return floor(x / tile), floor(y / tile)

    def center_of(self, cell: Cell) -> tuple[float, float]:
        tile = self.space.tile
        return (cell[0] + 0.5) * tile, (cell[1] + 0.5) * tile

    def square_up(self, target: Place) -> None:
        if self.by_turns:
            target.x, target.y = self.center_of(self.cell_at(target.x, target.y))
            target.resize(0.0, 0.0, 0.0)

    def steps_between(self, a: Cell, b: Cell) -> int:
        """How many moves apart two cells would be with nothing in the way."""
        across, along = abs(a[0] - b[0]), abs(a[1] - b[1])
        return max(across, along) if self.diagonal else across + along

    def gap(self, other: Place) -> float:
        """By turns, a neighbor is touching, and anything else is as far as its count of moves."""
        if not self.by_turns:
            return Body.gap(self, other)
        steps = self.steps_between(self.cell_at(self.x, self.y), self.cell_at(other.x, other.y))
        return 0.0 if steps <= 1 else steps * self.space.tile

    def free_share(self, dx: float, dy: float) -> float:
        """A body that fills a corridor would scrape it on any slant, so a slim one is tried."""
        half = 0.1 * self.space.tile
        return self.space.sweep(self.x, self.y, half, half, dx, dy, self.keeps_off)

    def takes_turns(self) -> bool:
        return self.by_turns

    def is_jostled(self) -> bool:
        return False


declare(CellBody, {"by_turns": "by_turns", "struck": "struck"}, not_state=("diagonal",))
