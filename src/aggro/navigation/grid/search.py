"""One body's search: jump point search on even ground, and A* where it is rough or costs extra.

Jumps have a limit that grows with the search, so a short one never scans a whole map.
"""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.base.tuples import pair_of_floats
from aggro.navigation.grid.moves import ANY_WAY, DIAGONALS, EVEN, FIRST_WAY, TURN, WAYS_ON
from aggro.navigation.grid.navgrid import NavGrid
from aggro.navigation.grid.pockets import Approach, Flood, Nearest, Outside
from aggro.navigation.grid.visits import Visits
from aggro.state.declaration import declare

_ROOT_2 = 1.4142135623730951
_LONGEST_JUMP = 96  # Twice this must fit in a byte.
_CLOSED = 16  # Added to a visit's direction once it has been expanded.
# Once a search is this long, it spends a small share of its work on flooding out from the goal. So
# a goal in a sealed room costs in proportion to that room, and not to the level.
_FLOOD_EVERY = 1024
_FLOOD_WORK = 32


class GridSearch:
    """A search that can be paused when its budget runs out, and resumed in a later step.

    The same ends and the same ``work`` always give the same search, so they are all of its state.
    If the goal can't be reached it gives up, or with ``makes_do`` goes as near as it can. It also
    gives up once any way must cost more than ``longest``.
    """

    __slots__ = (
        "_exits", "_flood", "_flood_at", "_high", "_is_over", "_last", "_left", "_low", "_nearest",
        "_reach", "_right", "_scanned", "_sealed", "_starts", "_visits", "aim_x", "aim_y", "goal_x",
        "goal_y", "grid", "length", "longest", "makes_do", "reached", "work", "x", "y",
    )  # fmt: skip

    def __init__(
        self, grid: NavGrid, x: float, y: float, goal_x: float, goal_y: float, makes_do: bool,
        longest: float = INFINITY,
    ) -> None:  # fmt: skip
        self.grid, self.makes_do, self.longest = grid, makes_do, longest
        self.x, self.y, self.goal_x, self.goal_y = x, y, goal_x, goal_y
        self.reached = True  # It stays True until the goal is known to be out of reach.
        self.work = self._scanned = 0
        self.length = 0.0  # The length of the path that `points` last returned.
        self._visits: Visits = self.grid.spare_visits or Visits(grid.size)
        self.grid.spare_visits, before = None, grid.work
        self._sealed: set[int] | None = None  # The nodes that are known to be out of reach.
        self._nearest: Nearest | None = None  # While it looks for the next best thing to aim at.
        self._is_over = False
        self._starts = grid.entrances(x, y)
        self._aim(goal_x, goal_y, grid.entrances(goal_x, goal_y))
        self.work += grid.work - before

    def release(self) -> None:
        """Hand its arrays on to the next search. It can't be used again."""
        self.grid.spare_visits = self._visits

    def _aim(self, x: float, y: float, exits: list[int]) -> None:
        grid = self.grid
        self.aim_x, self.aim_y, self._exits = x, y, exits
        # The exits are the nodes that lead straight to the goal. No jump may pass over them.
        single = len(exits) == 1
        square = grid.square_of(exits[0]) if single else grid.square_at(x, y)
        col, row, margin = square % grid.cols, square // grid.cols, 0 if single else 1
        self._left, self._right = col - margin, col + margin
        self._low, self._high = row - margin, row + margin
        span = max(abs(x - self.x), abs(y - self.y)) / grid.cells.tile
        self._reach = floor(span) + 2 if span < _LONGEST_JUMP else _LONGEST_JUMP
        self._visits.clear()
        self._last = -1  # The visit that got there.
        self._flood: Flood | None = None
        self._flood_at = self.work + (_FLOOD_EVERY if exits else 0)
        for node in self._starts:
            dx, dy = grid.x_of(node) - self.x, grid.y_of(node) - self.y
            self._offer(node, ANY_WAY, -1, sqrt(dx * dx + dy * dy))

    def advance(self, allowance: float) -> bool:
        """Do about this much more work. Returns whether the search is over."""
        limit, visits = self.work + allowance, self._visits
        while not self._is_over:
            if self.work >= limit:
                return False
            if self._nearest is not None:
                self._make_do(self._nearest)
            elif self.work >= self._flood_at:
                self._flood_goal()
            elif visits.waiting == 0 or visits.least() > self.longest:
                self._give_up(None)
            elif self._take(visit := visits.pop()):
                self._last, self._is_over = visit, True
        return True

    def least_cost(self) -> float:
        """While it is under way, about the least that any way can cost."""
        return self._visits.least() if self._visits.waiting else INFINITY

    def _take(self, visit: int) -> bool:
        """Expand a visit. Returns whether it is at the goal."""
        visits = self._visits
        node, way = visits.nodes[visit], visits.ways[visit]
        if way & _CLOSED:
            return False  # It was queued again at a lower cost, and has had its turn.
        visits.ways[visit] = way | _CLOSED
        for each in self._exits:
            if node == each:
                return True
        moves = self.grid.moves_of(node)
        if moves & EVEN:
            self._expand(visit, node, moves & WAYS_ON[way | moves & DIAGONALS])
        else:
            self._expand_uneven(visit, node)
        return False

    def _flood_goal(self) -> None:
        flood = self._flood = self._flood or Flood(self.grid, self._exits)
        before = flood.work
        is_complete = flood.spread(before + _FLOOD_WORK + (self.work >> 10))
        self.work += 1 + flood.work - before
        self._flood_at = self.work + _FLOOD_EVERY + (self.work >> 3)
        if not flood.seen.isdisjoint(self._starts):
            self._flood_at = 1 << 62  # There is a way.
        elif is_complete:
            self._give_up(flood.seen)

    def _give_up(self, pocket: set[int] | None) -> None:
        """There is no way: the goal is in this pocket, or else all has been tried."""
        grid, visits, self.reached = self.grid, self._visits, False
        if not (self.makes_do and self._starts):
            self._is_over = True
            return
        square = grid.square_at(self.goal_x, self.goal_y)
        if pocket is None:
            found = array("i", bytes(visits.nodes))[: visits.count]
            self._nearest = Approach(grid, square, self._starts[0], found)
        else:
            self._sealed = pocket if self._sealed is None else self._sealed | pocket
            self._nearest = Outside(grid, square, self._starts[0], self._sealed)

    def _make_do(self, nearest: Nearest) -> None:
        work = nearest.step()
        self.work += work
        if work == 0:
            self._nearest, node = None, nearest.best
            self._aim(self.grid.x_of(node), self.grid.y_of(node), [node])

    def _expand_uneven(self, visit: int, node: int) -> None:
        grid, visits = self.grid, self._visits
        before, so_far = grid.work, visits.costs[visit]
        for other in grid.candidates(node):
            rival = visits.find(other)
            if rival < 0 or not visits.ways[rival] & _CLOSED:
                cost = so_far + grid.price(node, other)
                if (rival < 0 or cost < visits.costs[rival]) and grid.is_linked(node, other):
                    self._offer(other, ANY_WAY, visit, cost)
        self.work += grid.work - before

    def _expand(self, visit: int, node: int, ways: int) -> None:
        square, cols, cost = node, self.grid.cols, self._visits.costs[visit]
        col, row = square % cols, square // cols
        while ways:
            way = FIRST_WAY[ways]
            ways &= ways - 1
            if way < 4:
                self._jump_straight(visit, node, col, row, way, cost)
            else:
                self._jump_diagonally(visit, node, col, row, way - 4, cost)
        self._reach = min(self._reach + 1, _LONGEST_JUMP)
        self.work += 4 + (self._scanned >> 4)
        self._scanned &= 15

    def _jump_diagonally(
        self, visit: int, node: int, col: int, row: int, way: int, cost: float
    ) -> None:
        """Jump along the diagonal after ``way``, with two straight jumps from each square."""
        grid = self.grid
        other, step = (way + 1) & 3, grid.steps[4 + way]
        across, down = -1 if 0 < way < 3 else 1, 1 if way < 2 else -1
        left = (self._reach >> 2) + 1
        while True:
            node, col, row, left = node + step, col + across, row + down, left - 1
            cost += _ROOT_2 * grid.cells.tile
            moves = grid.moves[node] or grid.moves_of(node)
            at_goal = self._left <= col <= self._right and self._low <= row <= self._high
            if left == 0 or at_goal or not moves & EVEN:
                self._offer(node, 4 + way, visit, cost)
                break
            if moves >> way & 1:
                self._jump_straight(visit, node, col, row, way, cost)
            if moves >> other & 1:
                self._jump_straight(visit, node, col, row, other, cost)
            if not moves >> (4 + way) & 1:
                break

    def _jump_straight(
        self, visit: int, node: int, col: int, row: int, way: int, cost: float
    ) -> None:
        """Jump straight, to the next square where a shortest way might turn."""
        grid = self.grid
        limit = self._reach
        if self._left <= col <= self._right if way & 1 else self._low <= row <= self._high:
            limit = self._limit(col, row, way)
        run = grid.runs[4 * node + way] or self._scan(node, way, limit)
        length = run >> 1 if run >> 1 < limit else limit
        if run & 1 or length == limit:
            self._offer(
                node + length * grid.steps[way], way, visit, cost + length * grid.cells.tile
            )
        self._scanned += length + 12

    def _scan(self, start: int, way: int, limit: int) -> int:
        """Twice the length of a straight jump, plus 1 if it ends at a jump point and not a wall."""
        grid = self.grid
        step, go, turn = grid.steps[way], 1 << way, TURN << way
        node, either = start, go | turn
        for length in range(1, limit + 1):
            node += step
            moves = grid.moves[node] or grid.moves_of(node)
            if moves & either != go:
                run = grid.runs[4 * start + way] = 2 * length + (1 if moves & turn else 0)
                return run
        return 2 * limit

    def _limit(self, col: int, row: int, way: int) -> int:
        """How far a straight jump that is in line with the goal may go, so as not to pass it."""
        if way & 1:
            near, far = self._low - row, self._high - row
        else:
            near, far = self._left - col, self._right - col
        if way >= 2:  # West and north count down.
            near, far = -far, -near
        return min(max(near, 1), self._reach) if far > 0 else self._reach

    def _offer(self, node: int, way: int, parent: int, cost: float) -> bool:
        """Queue a way to a node. Returns whether it is the best so far."""
        grid, visits = self.grid, self._visits
        self.work += 2
        visit = visits.find(node)
        if visit < 0:
            visit = visits.add(node)
        elif visits.ways[visit] & _CLOSED or visits.costs[visit] <= cost + grid.cells.skin:
            return False
        visits.parents[visit], visits.ways[visit], visits.costs[visit] = parent, way, cost
        dx, dy = abs(self.aim_x - grid.x_of(node)), abs(self.aim_y - grid.y_of(node))
        left = dx + (_ROOT_2 - 1.0) * dy if dx > dy else dy + (_ROOT_2 - 1.0) * dx
        # The slight weight breaks ties in favor of the node that is nearer the goal.
        visits.push(visit, cost + left * 1.000000001)
        return True

    def points(self, kind: type = tuple) -> list[Any]:
        """The start, each node on the way and the goal if it was reached, as tuples or vectors."""
        grid, visits, visit = self.grid, self._visits, self._last
        trail = PathPoints(kind)
        if self.reached:
            trail.add(self.goal_x, self.goal_y)
        while visit >= 0:
            node, parent = visits.nodes[visit], visits.parents[visit]
            trail.add(grid.x_of(node), grid.y_of(node))
            if visits.ways[visit] != ANY_WAY | _CLOSED:
                self._fill_in(trail, node, visits.nodes[parent])
            visit = parent
        trail.add(self.x, self.y)
        trail.points.reverse()
        self.length = trail.length
        return trail.points

    def _fill_in(self, trail: PathPoints, node: int, parent: int) -> None:
        """Add the squares that a jump passed over, last first."""
        grid = self.grid
        first, last, cols, tile = parent, node, grid.cols, grid.cells.tile
        col, row = first % cols, first // cols
        across, down = last % cols - col, last // cols - row
        for step in range(max(abs(across), abs(down)) - 1, 0, -1):
            x = (grid.left + (col + max(-step, min(across, step)))) * tile
            trail.add(x, (grid.low + (row + max(-step, min(down, step)))) * tile)


class PathPoints:
    """Collects a path's points, skipping repeats, and adds up its length."""

    __slots__ = ("_kind", "_shared_x", "_shared_y", "_x", "_y", "length", "points")

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self.points: list[Any] = []
        self._x = self._y = self.length = 0.0
        self._shared_x = self._shared_y = 0.0  # The same, as objects that points in line share.

    def add(self, x: float, y: float) -> None:
        if not self.points:
            self._x, self._y, self._shared_x, self._shared_y = x, y, x, y
            self.points.append(pair_of_floats(self._kind, self._shared_x, self._shared_y))
        elif x != self._x or y != self._y:
            self.length += sqrt((x - self._x) * (x - self._x) + (y - self._y) * (y - self._y))
            if x != self._x:
                self._x, self._shared_x = x, x
            if y != self._y:
                self._y, self._shared_y = y, y
            self.points.append(pair_of_floats(self._kind, self._shared_x, self._shared_y))


declare(
    GridSearch,
    not_state=(
        "_exits", "_flood", "_flood_at", "_high", "_is_over", "_last", "_left", "_low", "_nearest",
        "_reach", "_right", "_scanned", "_sealed", "_starts", "_visits", "aim_x", "aim_y", "grid",
        "length",
    ),
)  # fmt: skip
