"""Sharing out the work of finding paths: a budget for each step, and fields for popular goals.

Work is counted in units of about one square of a flow field. What is counted never depends on
what the level has cached, so neither does the step on which an enemy gets its route.
"""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.navigation.grid.flow import FlowField
from aggro.navigation.grid.navgrid import NavGrid
from aggro.navigation.grid.pathfinder import Pathfinder
from aggro.navigation.grid.progress import Progress, fields_from, progress_of
from aggro.navigation.ledger import Ledger
from aggro.state.declaration import Fact, declare

BUDGET = 8000
BUDGET_EACH = 12  # The budget grows by this for each enemy that asked in the step before.
_POPULAR = 4  # A goal's square gets a flow field once it has been asked for this often.
_GOALS_KEPT = 32
_FIELDS_KEPT = 8
_FIELD_SQUARES = 4_000_000  # On a huge level fewer fields are kept, to hold about this many.


class PathBudget:
    __slots__ = (
        "asked", "bar", "demand", "fields", "ledger", "left", "longest", "paths", "revision",
        "spent",
    )  # fmt: skip

    def __init__(self, paths: Pathfinder) -> None:
        self.paths = paths
        self.revision = paths.probe.cells.revision
        self.fields: list[FlowField] = []  # The most recently used is last.
        self.demand: dict[int, int] = {}  # How often each square was lately a goal.
        self.ledger = Ledger(paths.probe.cells)
        self.asked = self.longest = self.left = 0
        self.begin_step(0.0)

    def take_over(self) -> None:
        """Be the budget that the level's navigators draw on, as several worlds may share it."""
        self.paths.budget = self

    def begin_step(self, dt: float) -> None:
        """Open the budget of a world's step, or of a round of enemies that think by themselves."""
        self.take_over()
        self.left, self.spent = BUDGET + BUDGET_EACH * self.asked, 0
        self.bar = self.longest // 2  # Those that have waited longest go first, so none starves.
        self.asked = self.longest = 0

    def admits(self, waited: int) -> bool:
        """Whether an enemy that has waited for this many steps may plan now."""
        self.asked += 1
        return self.left > 0 and waited >= self.bar

    def put_off(self, waited: int) -> None:
        self.longest = max(self.longest, waited)

    def charge(self, work: int) -> None:
        self.left -= work
        self.spent += work

    def grid(self) -> NavGrid:
        """The body's grid. If a field uses one, it is that, though the level's cache dropped it."""
        grid = self.paths.grid()
        if self.revision != grid.revision:
            self.revision, self.fields = grid.revision, []
        for field in self.fields:
            own = field.grid
            if own.half_w == grid.half_w and own.half_h == grid.half_h and own.mask == grid.mask:
                return own
        return grid

    def field_for(
        self, grid: NavGrid, node: int, x: float, y: float, slack: float
    ) -> FlowField | None:
        """A field that leads to within ``slack`` of a goal, or None if too few enemies go there.

        It may not have spread as far as the node yet.
        """
        field = self._best_field(grid, node, x, y, slack)
        if field is not None:
            self.fields.remove(field)
        elif self._is_popular(grid, grid.square_at(x, y)):
            field = FlowField(grid, x, y)
            self.charge(100 + (grid.size >> 7))
            if len(self.fields) >= min(max(_FIELD_SQUARES // grid.size, 2), _FIELDS_KEPT):
                del self.fields[0]
        else:
            return None
        self.fields.append(field)
        return field

    def _best_field(
        self, grid: NavGrid, node: int, x: float, y: float, slack: float
    ) -> FlowField | None:
        """The nearest to the goal of those that cover the node, or else the farthest spread."""
        best, least = None, INFINITY
        for field in self.fields:
            miss = (field.x - x) * (field.x - x) + (field.y - y) * (field.y - y)
            if field.grid is grid and miss <= slack * slack:
                uncovered = slack * slack * (1.0 + 1.0 / (field.work + 1))
                rank = miss if field.covers(node) else uncovered
                if rank < least and self.paths.is_direct(field.x, field.y, x, y):
                    best, least = field, rank
        return best

    def _is_popular(self, grid: NavGrid, square: int) -> bool:
        count = self.demand.pop(square, 0) + 1
        if len(self.demand) >= _GOALS_KEPT:
            del self.demand[next(iter(self.demand))]
        # A field's array is as large as the level, so a larger level must wait for more demand.
        if count >= _POPULAR + (grid.size >> 16):
            return True  # The count restarts, so a goal that loses its field must earn another.
        self.demand[square] = count
        return False


def _read_fields(budget: PathBudget) -> tuple[bool, list[Progress]]:
    is_up_to_date = budget.revision == budget.paths.probe.cells.revision
    return is_up_to_date, [progress_of(field) for field in budget.fields]


def _spread_fields_again(budget: PathBudget, saved: tuple[bool, list[Progress]]) -> None:
    (is_up_to_date, progress), revision = saved, budget.paths.probe.cells.revision
    spare = list(budget.fields) if is_up_to_date and budget.revision == revision else []
    budget.fields = fields_from(budget.paths, progress, spare, is_up_to_date)
    budget.revision = revision if is_up_to_date else -1


declare(
    PathBudget,
    converted={
        "fields": Fact(_read_fields, _spread_fields_again),
        "surveyed": Fact(lambda it: it.ledger.saved(), lambda it, saved: it.ledger.restore(saved)),
    },
    not_state=("ledger", "paths", "revision"),
    not_summed=("bar", "left", "spent"),
)
