"""``Navigation``: what the navigators of one level share, and the place that they are made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.navigation.grid.budget import PathBudget
from aggro.navigation.grid.navigator import GridNavigator
from aggro.navigation.grid.pathfinder import Pathfinder
from aggro.navigation.grid.sounds import way_of_sound
from aggro.navigation.navigator import Navigator
from aggro.space.grid.space import GridSpace
from aggro.space.space import Space

if TYPE_CHECKING:
    from aggro.bodies.cell_body import CellBody
    from aggro.navigation.cells.boards import Boards
    from aggro.navigation.platform.graphs import JumpGraphs


class Navigation:
    """It holds caches that can't affect results, so every world on the level shares them."""

    def __init__(self, space: GridSpace) -> None:
        self.space, self.paths = space, Pathfinder(space)
        self.ground: Space = space  # What rays, bullets and targets meet.
        self.costs: dict[int, float] = {}  # The cost of each layer that the game has given one.
        self._boards: Boards | None = None
        self._jump_graphs: JumpGraphs | None = None

    def cell_navigator(self, body: CellBody) -> Navigator:
        """The navigator for a body that goes from cell to cell."""
        from aggro.navigation.cells.boards import Boards  # The body's kind has loaded these.
        from aggro.navigation.cells.navigator import CellNavigator

        if self._boards is None:
            self._boards = Boards(self.space)
            self._boards.costs = self.costs
        return CellNavigator(body, self._boards)

    def set_costs(self, costs: dict[int, float]) -> None:
        self.costs, self.space.priced = dict(costs), sum(costs)
        self.paths.set_costs(costs)
        if self._boards is not None:
            self._boards.costs = self.costs

    def new_budget(self) -> PathBudget:
        """The budget for the paths of one crowd."""
        return PathBudget(self.paths)

    def body(self, turning: Turning, kind: Any) -> Body:
        """A body for a kind that walks this ground, seen from above."""
        return Body(turning, self.space)

    def navigator(self, body: Body) -> Navigator:
        """The navigator for a body that walks this ground, seen from above."""
        return GridNavigator(body, self.paths)

    def is_open_to_sound(self, noise: Place, ear: Place, mask: int) -> bool:
        return self.space.is_open(ear.x, ear.y, noise.x, noise.y, mask)

    def way_of_sound(self, noise: Place, ear: Place, mask: int, longest: float) -> float:
        """How far a noise travels round walls, or a negative number if it can't tell yet."""
        return way_of_sound(self.paths.budget, (noise.x, noise.y), (ear.x, ear.y), mask, longest)

    def jump_graphs(self) -> JumpGraphs:
        """The jump graphs, for enemies that are seen from the side."""
        if self._jump_graphs is None or self._jump_graphs.tile != self.space.tile:
            from aggro.navigation.platform.graphs import JumpGraphs  # Only walkers need them.

            self._jump_graphs = JumpGraphs(self.space, self.paths)
        return self._jump_graphs
