"""Sharing out the work of finding paths: a budget for each step, and fields for popular goals.

Work is counted in units of about one square of a flow field. What is counted never depends on
what the level has cached, so neither does the step on which an enemy gets its route.
"""

from __future__ import annotations

from aggro.base.numeric import INFINITY, floor
from aggro.base.polygon import Point
from aggro.navigation.grid.flow import FlowField
from aggro.navigation.grid.navgrid import NavGrid
from aggro.navigation.grid.pathfinder import Pathfinder
from aggro.navigation.grid.progress import Progress, fields_from, progress_of
from aggro.navigation.ledger import Ledger
from aggro.state.declaration import Fact, declare

BUDGET = 2000  # For each step of 1/60 s.
ERRANDS = 700  # The part of that which hearing and the picking of places may take first.
_SMALL_CROWD = 100  # A larger crowd's steps are longer anyway, so it has a larger budget:
_FOR_EACH = 4  # this much for each further enemy,
_FOR_EACH_ASKING = 12  # and this much for each further one that asked in the step before.
_MOST_FRAMES = 4.0  # A longer step has a larger budget too, up to this many times the usual.
# No search is starved to keep frames short. Once an enemy has waited for this many frames of
# 1/60 s, each step has another budget's worth, up to a limit.
_PATIENCE = 42
_MOST_HURRIED = 15
_SPAWN_WORK = 20
_POPULAR = 4  # A goal's square gets a flow field once it has been asked for this often.
_GOALS_KEPT = 32
FIELD_WORK = 50  # The work of making a field.
_FIELDS_KEPT = 8
_FIELD_SQUARES = 4_000_000  # On a huge level fewer fields are kept, to hold about this many.


class PathBudget:
    __slots__ = (
        "asked",
        "bar",
        "demand",
        "errands",
        "fields",
        "ledger",
        "left",
        "lent",
        "longest",
        "paths",
        "revision",
        "sounds",
        "spent",
    )  # fmt: skip

    def __init__(self, paths: Pathfinder) -> None:
        self.paths = paths
        self.revision = paths.probe.cells.revision
        self.fields: list[FlowField] = []  # The most recently used is last.
        self.sounds: list[FlowField] = []  # The same, for the fields that lead to noises.
        self.demand: dict[int, int] = {}  # How often each square was lately a goal.
        self.ledger = Ledger(paths.probe.cells)
        self.asked = self.longest = self.left = self.errands = self.lent = 0
        self.begin_step(0.0, 0)

    def take_over(self) -> None:
        """Be the budget that the level's navigators draw on, as several worlds may share it."""
        self.paths.budget = self

    def begin_step(self, dt: float, enemies: int) -> None:
        """Open the budget of a world's step, or of a round of enemies that think by themselves."""
        self.take_over()
        frames = min(max(60.0 * dt, 1.0), _MOST_FRAMES)
        more = _FOR_EACH * max(enemies - _SMALL_CROWD, 0)
        self.errands = min(self.errands, 0) + floor((ERRANDS + more) * frames)
        more += _FOR_EACH_ASKING * max(self.asked - _SMALL_CROWD, 0)
        hurry = min(max(self.longest * frames - _PATIENCE, 0.0), _MOST_HURRIED)
        whole = floor((BUDGET + more) * frames + BUDGET * hurry)
        if self.drop_stale_fields():
            self.lent = whole  # After an edit every enemy checks its way, which takes time too.
        self.left, self.spent, self.lent = whole - min(self.lent, whole // 2), 0, 0
        self.bar = self.longest // 2  # Those that have waited longest go first, so none starves.
        self.asked = self.longest = 0

    def admits(self, waited: int) -> bool:
        """Whether an enemy that has waited for this many steps may plan now."""
        self.asked += 1
        return self.left > 0 and waited >= self.bar

    def has_spare(self) -> bool:
        """Whether a long errand may use the routes' share, as nobody is waiting for it."""
        return self.left > 0 and self.bar == 0

    def put_off(self, waited: int) -> None:
        self.longest = max(self.longest, waited)

    def charge(self, work: int) -> None:
        self.left -= work
        self.spent += work

    def charge_spawn(self) -> None:
        """A spawn is part of its frame, so routes get that much less in the next step."""
        self.lent += _SPAWN_WORK

    def charge_errand(self, work: int) -> None:
        """Routes get that much less in the next step, and an overdraft delays the next errands."""
        self.errands -= work
        self.lent += work
        self.spent += work

    def grid(self, is_exact: bool) -> NavGrid:
        """The body's grid. If a field uses one, it is that, though the level's cache dropped it."""
        grid = self.paths.grid(is_exact)
        self.drop_stale_fields()
        for field in self.fields:
            if field.grid is grid or field.size == grid.key:
                return field.grid
        return grid

    def drop_stale_fields(self) -> bool:
        """Returns whether the level has been edited since it last looked."""
        revision = self.paths.probe.cells.revision
        if self.revision == revision:
            return False
        self.revision, self.fields, self.sounds = revision, [], []
        return True

    def note_nearest(self, grid: NavGrid, goal: Point, nearest: Point) -> None:
        """Tell the others that have no way to a goal how near one of them could get."""
        square = grid.square_at(goal[0], goal[1])
        for field in self.fields:
            if field.grid is grid and grid.square_at(field.x, field.y) == square:
                field.instead = nearest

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
            self.charge(FIELD_WORK)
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
        if count >= _POPULAR:
            return True  # The count restarts, so a goal that loses its field must earn another.
        self.demand[square] = count
        return False


_Saved = tuple[bool, list[Progress], list[Progress]]


def _read_fields(budget: PathBudget) -> _Saved:
    is_up_to_date = budget.revision == budget.paths.probe.cells.revision
    return is_up_to_date, [*map(progress_of, budget.fields)], [*map(progress_of, budget.sounds)]


def _spread_fields_again(budget: PathBudget, saved: _Saved) -> None:
    (is_up_to_date, fields, sounds), revision = saved, budget.paths.probe.cells.revision
    is_current = is_up_to_date and budget.revision == revision
    spare = [*budget.fields, *budget.sounds] if is_current else []
    found = fields_from(budget.paths, [*fields, *sounds], spare, is_up_to_date)
    budget.fields, budget.sounds = found[: len(fields)], found[len(fields) :]
    budget.revision = revision if is_up_to_date else -1


declare(
    PathBudget,
    converted={
        "fields": Fact(_read_fields, _spread_fields_again),
        "surveyed": Fact(lambda it: it.ledger.saved(), lambda it, saved: it.ledger.restore(saved)),
    },
    not_state=("ledger", "paths", "revision", "sounds"),
    not_summed=("bar", "left", "spent"),
)
