"""The graph of places where a body of one size can stand, which paths are searched on.

A body that needs ``n`` cells has a node, a *square*, at the center of each block of ``n`` empty
cells. That is exact where walls sit on the grid, and all bodies that need ``n`` cells share it.

Among other walls it misses the tight ways, so each size can also have an *exact* grid. There a
square near such a wall is *rough*: it also has a node, a *spot*, wherever the body can touch a
corner or slide along a side, and each move is swept. Shortest paths bend only at such corners, so
no doorway that the body fits through is lost, however tight.

Each square is worked out on first use, and the result never depends on the order of use.
"""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import ceil, floor, sqrt
from aggro.base.polygon import Point
from aggro.navigation.grid.moves import EVEN, ROUGH, SHUT, UNEVEN
from aggro.navigation.grid.survey import Survey
from aggro.space.grid.piece import Piece
from aggro.space.grid.probe import Probe

_SWEEP_WORK = 4  # In the budget's units.
_ROUGH_WORK = 12
_PIECE_WORK = 2


class NavGrid:
    """Node numbers below ``size`` are squares, row by row. Those above are spots.

    ``work`` counts what is done on uneven ground, as if none of it were cached.
    """

    __slots__ = (
        "_efforts", "_nodes", "_spare", "_spots", "_store", "_survey", "_weights", "cells", "cols",
        "costs", "half_h", "half_w", "key", "left", "low", "mask", "moves", "probe", "revision",
        "rows", "runs", "size", "spare_visits", "steps", "work",
    )  # fmt: skip

    def __init__(
        self, probe: Probe, survey: Survey, key: tuple[float, float, int, bool],
        costs: dict[int, float],
    ) -> None:  # fmt: skip
        """``key`` is the body's half size, its mask, and whether the grid is exact."""
        self.probe, self.cells, self.costs, self._survey = probe, probe.cells, costs, survey
        self.key, self.half_w, self.half_h, self.mask = key, key[0], key[1], key[2]
        self.work = 0
        survey.catch_up()
        self._clear()

    def _clear(self) -> None:
        survey = self._survey
        self.cols, self.rows, self.left, self.low = (
            survey.cols,
            survey.rows,
            survey.left,
            survey.low,
        )
        self.size, cols = self.cols * self.rows, self.cols
        self._store = survey.moves
        self.moves: array[int] = survey.moves
        self.runs: array[int] = survey.runs
        self.steps = array("i", [1, cols, -1, -cols, cols + 1, cols - 1, -cols - 1, 1 - cols])
        self.spare_visits: Any = None  # The arrays of a finished search, for the next to use.
        self._weights: dict[int, float] = {}
        # The nodes in each rough square. The garbage collector skips a tuple of numbers.
        self._nodes: dict[int, tuple[int, ...]] = {}
        self._efforts: dict[int, int] = {}  # The work that it took to find them.
        self._spots: list[Point] = []
        self._spare: list[int] = []  # The numbers of spots that edits removed, for reuse.
        self.revision = self.cells.revision

    def catch_up(self) -> None:
        """Forget what is known of the squares near each edit to the level."""
        if self.revision == self.cells.revision:
            return
        self._survey.catch_up()
        edits = self.cells.edits_since(self.revision)
        if edits is None or self._store is not self._survey.moves:
            self._clear()
            return
        self.revision, self.runs = self.cells.revision, self._survey.runs
        for box in edits if self._nodes or self._weights else ():
            cols, rows = self._survey.squares_near(box)
            for row in rows:
                for square in range(row * self.cols + cols.start, row * self.cols + cols.stop):
                    self._weights.pop(square, None)
                    for node in self._nodes.pop(square, ()):
                        if node >= self.size:
                            self._spare.append(node)

    def x_of(self, node: int) -> float:
        if node < self.size:
            square, cols = node, self.cols  # As 32-bit C locals, these divide faster.
            return (self.left + square % cols) * self.cells.tile
        return self._spots[node - self.size][0]

    def y_of(self, node: int) -> float:
        if node < self.size:
            square, cols = node, self.cols
            return (self.low + square // cols) * self.cells.tile
        return self._spots[node - self.size][1]

    def square_at(self, x: float, y: float) -> int:
        """The square that holds a point, or the nearest one if the point is far from all walls."""
        col = floor(x / self.cells.tile - self.left + 0.5)
        row = floor(y / self.cells.tile - self.low + 0.5)
        return min(max(row, 1), self.rows - 2) * self.cols + min(max(col, 1), self.cols - 2)

    def square_of(self, node: int) -> int:
        return node if node < self.size else self.square_at(self.x_of(node), self.y_of(node))

    def moves_of(self, node: int) -> int:
        """How a node can be left, as the bits that ``moves`` describes."""
        if node >= self.size:
            return UNEVEN | ROUGH
        if self.moves[node] == 0:
            self._survey.fill(node)
        return self.moves[node]

    def nodes_in(self, square: int) -> tuple[int, ...]:
        moves = self.moves_of(square)
        if not moves & ROUGH:
            return () if moves & SHUT else (square,)
        nodes = self._nodes.get(square)
        if nodes is None:
            nodes = self._nodes[square] = tuple(self._find_nodes(square))
        return nodes

    def weight_of(self, square: int) -> float:
        """What a length of walking costs in a square, where plain ground costs 1."""
        if not self.costs or self.moves_of(square) & EVEN:
            return 1.0
        if square not in self._weights:
            x, y, tile, weight = self.x_of(square), self.y_of(square), self.cells.tile, 1.0
            half_w, half_h = self._survey.wide * tile / 2.0, self._survey.tall * tile / 2.0
            for layer, cost in self.costs.items():
                if cost > weight and self.cells.overlaps(x, y, half_w, half_h, layer):
                    weight = cost
            self._weights[square] = weight
        return self._weights[square]

    def price(self, node: int, neighbor: int) -> float:
        """The cost of one move, in the level's unit of length."""
        dx, dy = self.x_of(neighbor) - self.x_of(node), self.y_of(neighbor) - self.y_of(node)
        if not self.costs:
            return sqrt(dx * dx + dy * dy)
        weights = self.weight_of(self.square_of(node)) + self.weight_of(self.square_of(neighbor))
        return sqrt(dx * dx + dy * dy) * weights / 2.0

    def _find_nodes(self, square: int) -> list[int]:
        cells, half_w, half_h = self.cells, self.half_w, self.half_h
        x, y, near = self.x_of(square), self.y_of(square), cells.tile / 2.0 + cells.skin
        around = (x - half_w - near, y - half_h - near, x + half_w + near, y + half_h + near)
        pieces, corners, sides = cells.pieces_in(around, self.mask), set(), set()
        tried = len(pieces)
        for piece in pieces:
            for spot_x, spot_y in _touching_corners(piece, half_w, half_h):
                if -near <= spot_x - x <= near and -near <= spot_y - y <= near:
                    tried += 1
                    if piece.slants or self._can_turn(piece, spot_x, spot_y):
                        corners.add((spot_x, spot_y))
            for spot_x, spot_y in _touching_sides(piece, half_w, half_h, x, y):
                if -near <= spot_x - x <= near and -near <= spot_y - y <= near:
                    sides.add((spot_x, spot_y))
        spots = self._usable(corners, square)
        # Moves join only neighboring squares, so a side needs a spot in each that it runs through.
        for spot_x, spot_y in spots:
            sides.discard((x, spot_y))
            sides.discard((spot_x, y))
        nodes = [] if cells.overlaps(x, y, half_w, half_h, self.mask) else [square]
        for place in self._usable(sides, square):
            tried += 2
            dx, dy = place[0] - x, place[1] - y
            if not nodes or self.probe.sweep(x, y, half_w, half_h, dx, dy, self.mask) < 1.0:
                spots.append(place)  # Otherwise the square's center serves as well.
        self._efforts[square] = _ROUGH_WORK + _PIECE_WORK * tried
        for place in spots:
            if place != (x, y):
                nodes.append(self._add_spot(place))
        return nodes

    def _can_turn(self, box: Piece, x: float, y: float) -> bool:
        """Whether the body can go round a box's corner, which it can't where the wall goes on."""
        cells, half_w, half_h, nudge = self.cells, self.half_w, self.half_h, self.cells.speck
        beside_x = x + nudge if x < box.x0 else x - nudge
        beside_y = y + nudge if y < box.y0 else y - nudge
        return not (
            cells.overlaps(beside_x, y, half_w, half_h, self.mask)
            or cells.overlaps(x, beside_y, half_w, half_h, self.mask)
        )

    def _usable(self, places: set[Point], square: int) -> list[Point]:
        """Those places that are in a square, and where the body fits."""
        usable = []
        for x, y in sorted(places):
            is_in = self.square_at(x, y) == square
            if is_in and not self.cells.overlaps(x, y, self.half_w, self.half_h, self.mask):
                usable.append((x, y))
        return usable

    def _add_spot(self, place: Point) -> int:
        if not self._spare:
            self._spots.append(place)
            return self.size + len(self._spots) - 1
        node = self._spare.pop()
        self._spots[node - self.size] = place
        return node

    def candidates(self, node: int) -> list[int]:
        """The nodes next to one. The body can walk to those of them that ``is_linked`` allows."""
        moves = self.moves_of(node)
        if moves & EVEN:
            return [node + self.steps[way] for way in range(8) if moves >> way & 1]
        square = self.square_of(node)
        found = self._nodes_around(square)
        self.work += 4 + len(found)
        if moves & ROUGH:  # The nodes of a square share the work of finding them.
            self.work += self._efforts[square] // max(len(self._nodes[square]), 1)
        return found

    def _nodes_around(self, square: int) -> list[int]:
        found: list[int] = []
        for middle in (square - self.cols, square, square + self.cols):
            for each in range(middle - 1, middle + 2):
                found.extend(self.nodes_in(each))
        return found

    def is_linked(self, node: int, other: int) -> bool:
        """Whether the body can walk straight from a node to one of its candidates."""
        moves = self.moves_of(node)
        if moves & EVEN:
            return True
        if not (moves | self.moves_of(other)) & ROUGH:
            across = other % self.cols - node % self.cols
            sides = self.moves_of(node + across) | self.moves_of(other - across)
            if not sides & ROUGH:
                return not sides & SHUT  # No corner is cut.
        return self._is_clear(self.x_of(node), self.y_of(node), other)

    def _is_clear(self, x: float, y: float, node: int) -> bool:
        self.work += _SWEEP_WORK
        dx, dy = self.x_of(node) - x, self.y_of(node) - y
        return self.probe.sweep(x, y, self.half_w, self.half_h, dx, dy, self.mask) == 1.0

    def entrances(self, x: float, y: float) -> list[int]:
        """The nodes that the body can walk straight to from a point where it fits."""
        square = self.square_at(x, y)
        moves = self.moves_of(square)
        if moves & EVEN or not (moves & SHUT or self.key[3]):
            return [square]
        return [node for node in self._nodes_around(square) if self._is_clear(x, y, node)]


def _touching_corners(piece: Piece, half_w: float, half_h: float) -> list[Point]:
    """The places at which a corner of the body may turn round a corner of a piece."""
    if not piece.slants:
        left, right = piece.x0 - half_w, piece.x1 + half_w
        low, high = piece.y0 - half_h, piece.y1 + half_h
        return [(left, low), (right, low), (left, high), (right, high)]
    places = []
    for x, y in piece.points:
        places += [(x - half_w, y - half_h), (x + half_w, y - half_h)]
        places += [(x - half_w, y + half_h), (x + half_w, y + half_h)]
    return places


def _touching_sides(piece: Piece, half_w: float, half_h: float, x: float, y: float) -> list[Point]:
    """The places in line with a point at which the body is against the bounds of a piece."""
    left, right = piece.x0 - half_w, piece.x1 + half_w
    low, high = piece.y0 - half_h, piece.y1 + half_h
    places = [(x, low), (x, high)] if left < x < right else []
    return [*places, (left, y), (right, y)] if low < y < high else places


def cells_needed(probe: Probe, half: float) -> int:
    """How many cells wide a gap must be for a body with this half-width."""
    return max(ceil((2.0 * half - probe.cells.skin) / probe.cells.tile), 1)
