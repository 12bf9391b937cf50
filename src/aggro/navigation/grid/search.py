"""One body's search: jump point search on even ground, and A* where it is rough or costs extra.

Jumps have a limit that grows with the search, so a short one never scans a whole map.
"""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import floor, sqrt
from aggro.base.tuples import float_pair
from aggro.navigation.grid.moves import ANY_WAY, EVEN, TURN
from aggro.navigation.grid.navgrid import NavGrid, ways_on
from aggro.navigation.grid.regions import regions_of
from aggro.state.declaration import declare

_ROOT_2 = 1.4142135623730951
_LONGEST_JUMP = 96
_CHECK_REGIONS_AFTER = 24  # After this many expansions, it checks that there is a way at all.


class Visit:
    """An entry in the open list: one path to a node, diagonal from its parent and then straight.

    It refers to no object, so that the garbage collector has nothing to look through.
    """

    __slots__ = ("closed", "cost", "node", "parent", "priority", "way")

    def begin(self, node: int, way: int, parent: int, cost: float, left: float) -> None:
        self.node, self.cost = node, cost
        self.parent = parent  # The node that it came from, or -1.
        self.way = way  # The direction that it arrived in.
        # The slight weight breaks ties in favor of the node that is nearer the goal.
        self.priority = cost + left * 1.000000001
        self.closed = False  # Whether it has been expanded, or replaced by a cheaper one.


class GridSearch:
    """A search that can be paused when its budget runs out, and resumed in a later step.

    The same ends and the same ``work`` always give the same search, so they are all of its state.
    If the goal can't be reached it gives up, or with ``makes_do`` goes as near as it can.
    """

    __slots__ = (
        "_aim_x", "_aim_y", "_best", "_exits", "_expanded", "_heap", "_high", "_last", "_left",
        "_low", "_reach", "_right", "_scanned", "_starts", "goal_x", "goal_y", "grid", "length",
        "makes_do", "reached", "work", "x", "y",
    )  # fmt: skip

    def __init__(
        self, grid: NavGrid, x: float, y: float, goal_x: float, goal_y: float, makes_do: bool
    ) -> None:
        self.grid, self.makes_do = grid, makes_do
        self.x, self.y, self.goal_x, self.goal_y = x, y, goal_x, goal_y
        self.reached = True  # It stays True until the goal is known to be out of reach.
        self.work = self._expanded = self._scanned = 0
        self.length = 0.0  # The length of the path that `points` last returned.
        self._starts = grid.entrances(x, y)
        self._aim(goal_x, goal_y, grid.entrances(goal_x, goal_y))

    def _aim(self, x: float, y: float, exits: list[int]) -> None:
        grid = self.grid
        self._aim_x, self._aim_y, self._exits = x, y, exits
        # The exits are the nodes that lead straight to the goal. No jump may pass over them.
        single = len(exits) == 1
        square = grid.square_of(exits[0]) if single else grid.square_at(x, y)
        col, row, margin = square % grid.cols, square // grid.cols, 0 if single else 1
        self._left, self._right = col - margin, col + margin
        self._low, self._high = row - margin, row + margin
        span = max(abs(x - self.x), abs(y - self.y)) / grid.cells.tile
        self._reach = floor(span) + 2 if span < _LONGEST_JUMP else _LONGEST_JUMP
        self._best: dict[int, Visit] = {}
        self._heap: list[Visit] = []
        self._last: Visit | None = None
        for node in self._starts:
            dx, dy = grid.x_of(node) - self.x, grid.y_of(node) - self.y
            self._offer(node, ANY_WAY, -1, sqrt(dx * dx + dy * dy))

    def advance(self, allowance: float) -> bool:
        """Do about this much more work. Returns whether the search is over."""
        limit = self.work + allowance
        while self._last is None:
            if self.work >= limit:
                return False
            if not self._heap:
                if not (self.reached and self._give_up()):
                    return True
                continue
            visit = self._pop()
            if visit.closed:
                continue
            visit.closed = True
            if self._is_exit(visit.node):
                self._last = visit
                break
            self._expand(visit)
            self._expanded += 1
            if self._expanded == _CHECK_REGIONS_AFTER and self.reached:
                joined = regions_of(self.grid).any_joined(self._starts, self._exits)
                if not joined and not self._give_up():
                    return True
        return True

    def _is_exit(self, node: int) -> bool:
        for each in self._exits:
            if each == node:
                return True
        return False

    def _give_up(self) -> bool:
        """There is no way. Returns whether it now heads for the nearest place instead."""
        self.reached = False
        self._heap = []
        if not (self.makes_do and self._starts):
            return False
        grid = self.grid
        node = regions_of(grid).nearest(self._starts[0], grid.square_at(self.goal_x, self.goal_y))
        self._aim(grid.x_of(node), grid.y_of(node), [node])
        return True

    def _expand(self, visit: Visit) -> None:
        grid, node = self.grid, visit.node
        moves = grid.moves_of(node)
        if not moves & EVEN:
            for other in grid.neighbors(node):
                self._offer(other, ANY_WAY, node, visit.cost + grid.price(node, other))
            self.work += 16
            return
        ways = moves & ways_on(visit.way, moves)
        col, row = node % grid.cols, node // grid.cols
        for way in range(4):
            if ways >> way & 1:
                self._jump_straight(visit, node, col, row, way, visit.cost)
            if ways >> (4 + way) & 1:
                self._jump_diagonally(visit, col, row, way)
        self._reach = min(self._reach + 1, _LONGEST_JUMP)
        self.work += 4 + (self._scanned >> 4)
        self._scanned &= 15

    def _jump_diagonally(self, visit: Visit, col: int, row: int, way: int) -> None:
        """Jump along the diagonal after ``way``, with two straight jumps from each square."""
        grid, node, cost = self.grid, visit.node, visit.cost
        other, step = (way + 1) & 3, grid.steps[4 + way]
        across, down = -1 if 0 < way < 3 else 1, 1 if way < 2 else -1
        left = (self._reach >> 2) + 1
        while True:
            node, col, row, left = node + step, col + across, row + down, left - 1
            cost += _ROOT_2 * grid.cells.tile
            moves = grid.moves_of(node)
            at_goal = self._left <= col <= self._right and self._low <= row <= self._high
            if left == 0 or at_goal or not moves & EVEN:
                self._offer(node, 4 + way, visit.node, cost)
                return
            if moves >> way & 1:
                self._jump_straight(visit, node, col, row, way, cost)
            if moves >> other & 1:
                self._jump_straight(visit, node, col, row, other, cost)
            if not moves >> (4 + way) & 1:
                return

    def _jump_straight(
        self, visit: Visit, node: int, col: int, row: int, way: int, cost: float
    ) -> None:
        """Jump straight, to the next square where a shortest way might turn."""
        grid = self.grid
        step, limit = grid.steps[way], self._limit(col, row, way)
        go, turn = 1 << way, TURN << way
        length = 0
        while True:
            length += 1
            node += step
            moves = grid.moves[node]
            while moves & (go | turn) == go and length < limit:
                length += 1
                node += step
                moves = grid.moves[node]
            if moves == 0:
                moves = grid.moves_of(node)
            if moves & turn or length == limit:
                self._offer(node, way, visit.node, cost + length * grid.cells.tile)
                break
            if not moves & go:
                break
        self._scanned += length + 4

    def _limit(self, col: int, row: int, way: int) -> int:
        """How far a straight jump may go, so that it doesn't pass over the goal."""
        if way & 1:
            in_line = self._left <= col <= self._right
            near, far = self._low - row, self._high - row
        else:
            in_line = self._low <= row <= self._high
            near, far = self._left - col, self._right - col
        if way >= 2:  # West and north count down.
            near, far = -far, -near
        return min(max(near, 1), self._reach) if in_line and far > 0 else self._reach

    def _offer(self, node: int, way: int, parent: int, cost: float) -> None:
        grid, key = self.grid, node
        self.work += 3
        rival = self._best.get(key)
        if rival is not None:
            if rival.closed or rival.cost <= cost + grid.cells.skin:
                return
            rival.closed = True
        dx, dy = abs(self._aim_x - grid.x_of(node)), abs(self._aim_y - grid.y_of(node))
        left = dx + (_ROOT_2 - 1.0) * dy if dx > dy else dy + (_ROOT_2 - 1.0) * dx
        visit = Visit.__new__(Visit)  # Compiled, this spares a Python call.
        visit.begin(node, way, parent, cost, left)
        self._best[key] = visit
        self._push(visit)

    def _push(self, visit: Visit) -> None:
        heap = self._heap
        at = len(heap)
        heap.append(visit)
        while at > 0:
            above = heap[(at - 1) >> 1]
            if above.priority <= visit.priority:
                break
            heap[at] = above
            at = (at - 1) >> 1
        heap[at] = visit

    def _pop(self) -> Visit:
        heap = self._heap
        top, visit = heap[0], heap.pop()
        at, count = 0, len(heap)
        while 2 * at + 1 < count:
            child = 2 * at + 1
            below = heap[child]
            if child + 1 < count:
                other = heap[child + 1]
                if other.priority < below.priority:
                    child, below = child + 1, other
            if visit.priority <= below.priority:
                break
            heap[at] = below
            at = child
        if count:
            heap[at] = visit
        return top

    def points(self, kind: type = tuple) -> list[Any]:
        """The start, each node on the way and the goal if it was reached, as tuples or vectors."""
        grid, visit = self.grid, self._last
        trail = PathPoints(kind)
        if self.reached:
            trail.add(self.goal_x, self.goal_y)
        while visit is not None:
            trail.add(grid.x_of(visit.node), grid.y_of(visit.node))
            if visit.way != ANY_WAY:
                self._fill_in(trail, visit.node, visit.parent)
            visit = self._best.get(visit.parent)  # Once expanded, a visit is never replaced.
        trail.add(self.x, self.y)
        trail.points.reverse()
        self.length = trail.length
        return trail.points

    def _fill_in(self, trail: PathPoints, node: int, parent: int) -> None:
        """Add the squares that a jump passed over, last first."""
        grid = self.grid
        col, row, tile = parent % grid.cols, parent // grid.cols, grid.cells.tile
        across, down = node % grid.cols - col, node // grid.cols - row
        for step in range(max(abs(across), abs(down)) - 1, 0, -1):
            x = (grid.left + (col + max(-step, min(across, step)))) * tile
            trail.add(x, (grid.low + (row + max(-step, min(down, step)))) * tile)


class PathPoints:
    """Collects a path's points, skipping repeats, and adds up its length."""

    __slots__ = ("_kind", "_x", "_y", "length", "points")

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self.points: list[Any] = []
        self._x = self._y = self.length = 0.0

    def add(self, x: float, y: float) -> None:
        if self.points:
            if x == self._x and y == self._y:
                return
            self.length += sqrt((x - self._x) * (x - self._x) + (y - self._y) * (y - self._y))
        self._x, self._y = x, y
        self.points.append(float_pair(self._kind, x, y))


declare(
    GridSearch,
    not_state=(
        "_aim_x", "_aim_y", "_best", "_exits", "_expanded", "_heap", "_high", "_last", "_left",
        "_low", "_reach", "_right", "_scanned", "_starts", "grid", "length",
    ),
)  # fmt: skip
