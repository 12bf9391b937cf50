"""The graph of places where a body of one size can stand, which paths are searched on.

A body that needs ``n`` cells has a node, a *square*, at the center of each block of ``n`` empty
cells. That is exact where walls sit on the grid. Near any other wall a square is *rough*: it also
has a node, a *spot*, wherever the body can touch a corner, and each move is swept. Shortest paths
bend only at such corners, so no doorway that the body fits through is lost, however tight.

Each square is worked out on first use, and the result never depends on the order of use.
"""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import ceil, floor, sqrt
from aggro.base.polygon import Box
from aggro.navigation.grid.moves import ANY_WAY, EVEN, TURN, UNEVEN
from aggro.space.grid.probe import Probe

UNKNOWN, OPEN, BLOCKED, ROUGH = 0, 1, 2, 3


class NavGrid:
    """Node numbers below ``size`` are squares, row by row. Those above are spots."""

    __slots__ = (
        "_links", "_nodes", "_spare", "_spots", "_weights", "_window", "cells", "cols", "costs",
        "ground", "half_h", "half_w", "left", "low", "mask", "moves", "probe", "regions",
        "revision", "rows", "size", "steps", "tall", "wide",
    )  # fmt: skip

    def __init__(
        self, probe: Probe, half_w: float, half_h: float, mask: int, costs: dict[int, float]
    ) -> None:
        self.probe, self.cells, self.costs = probe, probe.cells, costs
        self.half_w, self.half_h, self.mask = half_w, half_h, mask
        self.wide, self.tall = cells_needed(probe, half_w), cells_needed(probe, half_h)
        self._clear()

    def _clear(self) -> None:
        cells = self.cells
        self._window = (cells.col0, cells.row0, cells.cols, cells.rows)
        # Two rings of squares are clear of every wall, for the way round the outside. The ring
        # beyond them is blocked, so that no search has to check its bounds.
        self.cols, self.rows = cells.cols + self.wide + 5, cells.rows + self.tall + 5
        self.left = cells.col0 - 2 - self.wide / 2.0  # The first square's center, in tiles.
        self.low = cells.row0 - 2 - self.tall / 2.0
        self.size = self.cols * self.rows
        self.ground = bytearray(self.size)
        self.moves = array("H", [0]) * self.size  # The bits of moves.py, or 0 if not yet known.
        cols = self.cols
        self.steps = array("i", [1, cols, -1, -cols, cols + 1, cols - 1, -cols - 1, 1 - cols])
        self.regions: Any = None  # `regions_of` makes these on first use.
        self._weights: dict[int, float] = {}  # The weight of each square that costs extra.
        self._nodes: dict[int, list[int]] = {}  # The nodes in each rough square.
        self._links: dict[int, list[int]] = {}
        self._spots: list[tuple[float, float]] = []
        self._spare: list[int] = []  # The numbers of spots that edits removed, for reuse.
        self.revision = cells.revision

    def catch_up(self) -> None:
        """Forget what is known of the squares near each edit to the level."""
        cells = self.cells
        if self.revision == cells.revision:
            return
        edits = cells.edits_since(self.revision)
        if edits is None or self._window != (cells.col0, cells.row0, cells.cols, cells.rows):
            self._clear()
            return
        self.revision = cells.revision
        for box in edits:
            for square in self._squares_near(box, 2.0):
                if self.ground[square] == ROUGH:
                    for node in self._nodes.pop(square):
                        self._links.pop(node, None)
                        if node >= self.size:
                            self._spare.append(node)
                self.ground[square] = UNKNOWN
                self._weights.pop(square, None)
            # One square farther out, nodes may link to spots that are now gone.
            squares = self._squares_near(box, 3.0)
            for square in squares:
                self.moves[square] = 0
                if self._links:
                    for node in self._nodes.get(square, [square]):
                        self._links.pop(node, None)
            if self.regions is not None:
                self.regions.forget(squares[0], squares[-1])

    def _squares_near(self, box: Box, tiles: float) -> list[int]:
        """The squares where the body would be within some tiles of a box."""
        reach_x = (self.wide / 2.0 + tiles) * self.cells.tile
        reach_y = (self.tall / 2.0 + tiles) * self.cells.tile
        first = self.square_at(box[0] - reach_x, box[1] - reach_y)
        last = self.square_at(box[2] + reach_x, box[3] + reach_y)
        squares: list[int] = []
        for start in range(first, last + 1, self.cols):
            squares.extend(range(start, start + (last - first) % self.cols + 1))
        return squares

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

    def nodes_in(self, square: int) -> list[int]:
        ground = self.ground_of(square)
        return self._nodes[square] if ground == ROUGH else [square] if ground == OPEN else []

    def weight_of(self, square: int) -> float:
        """What a length of walking costs in a square, where plain ground costs 1."""
        if not self.costs:
            return 1.0
        self.ground_of(square)
        return self._weights.get(square, 1.0)

    def price(self, node: int, neighbor: int) -> float:
        """The cost of one move, in the level's unit of length."""
        dx, dy = self.x_of(neighbor) - self.x_of(node), self.y_of(neighbor) - self.y_of(node)
        weights = self.weight_of(self.square_of(node)) + self.weight_of(self.square_of(neighbor))
        return sqrt(dx * dx + dy * dy) * weights / 2.0

    def ground_of(self, square: int) -> int:
        if self.ground[square] == UNKNOWN:
            self.ground[square] = self._classify(square)
        return self.ground[square]

    def _classify(self, square: int) -> int:
        at, cols = square, self.cols
        if not (0 < at % cols < cols - 1 and 0 < at // cols < self.rows - 1):
            return BLOCKED
        cells = self.cells
        x, y = self.x_of(square), self.y_of(square)
        half_w, half_h = self.wide * cells.tile / 2.0, self.tall * cells.tile / 2.0
        if self.costs:
            for layer, cost in self.costs.items():
                dearer = cost > self._weights.get(square, 1.0)
                if dearer and cells.overlaps(x, y, half_w, half_h, layer):
                    self._weights[square] = cost
        if cells.pieces and self._near_pieces(x, y, half_w + cells.tile, half_h + cells.tile):
            self._nodes[square] = self._find_nodes(square, x, y)
            return ROUGH
        return BLOCKED if cells.overlaps(x, y, half_w, half_h, self.mask) else OPEN

    def _near_pieces(self, x: float, y: float, reach_x: float, reach_y: float) -> bool:
        cells, tile, mask = self.cells, self.cells.tile, self.mask
        for row in range(floor((y - reach_y) / tile + 0.5), floor((y + reach_y) / tile + 0.5)):
            for col in range(floor((x - reach_x) / tile + 0.5), floor((x + reach_x) / tile + 0.5)):
                index = cells.index(col, row)
                if index >= 0 and cells.any[index] & mask and not cells.full[index] & mask:
                    return True
        return False

    def _find_nodes(self, square: int, x: float, y: float) -> list[int]:
        cells, half_w, half_h = self.cells, self.half_w, self.half_h
        reach_x = half_w + cells.tile / 2.0 + cells.skin
        reach_y = half_h + cells.tile / 2.0 + cells.skin
        around = (x - reach_x, y - reach_y, x + reach_x, y + reach_y)
        places = set()
        for piece in cells.pieces_in(around, self.mask):
            for px, py in piece.points:
                for spot_x in (px - half_w, px + half_w):
                    for spot_y in (py - half_h, py + half_h):
                        if self.square_at(spot_x, spot_y) == square:
                            places.add((spot_x, spot_y))
        places.discard((x, y))
        nodes = [] if cells.overlaps(x, y, half_w, half_h, self.mask) else [square]
        for place in sorted(places):
            if not cells.overlaps(place[0], place[1], half_w, half_h, self.mask):
                nodes.append(self._add_spot(place))
        return nodes

    def _add_spot(self, place: tuple[float, float]) -> int:
        if not self._spare:
            self._spots.append(place)
            return self.size + len(self._spots) - 1
        node = self._spare.pop()
        self._spots[node - self.size] = place
        return node

    def neighbors(self, node: int) -> list[int]:
        """The nodes that the body can walk straight to from this one, cutting no corner."""
        if node < self.size and self._all_smooth(node):
            ways = self._open_ways(node)
            return [node + self.steps[way] for way in range(8) if ways >> way & 1]
        links = self._links.get(node)
        if links is None:
            links = self._links[node] = self._swept_neighbors(self.x_of(node), self.y_of(node))
        return links

    def entrances(self, x: float, y: float) -> list[int]:
        """The nodes that the body can walk straight to from a point where it fits."""
        square = self.square_at(x, y)
        if self.moves[square] & EVEN or (self._all_smooth(square) and self.ground[square] == OPEN):
            return [square]
        return self._swept_neighbors(x, y)

    def _all_smooth(self, square: int) -> bool:
        """Whether none of the nine squares around one is rough. It classifies them all."""
        smooth = True
        for middle in (square - self.cols, square, square + self.cols):
            for each in range(middle - 1, middle + 2):
                if self.ground[each] != OPEN and self.ground_of(each) == ROUGH:
                    smooth = False
        return smooth

    def moves_of(self, node: int) -> int:
        """How a node can be left, as the bits that ``moves`` describes."""
        if node >= self.size:
            return UNEVEN
        if self.moves[node] == 0:
            self.moves[node] = self._find_moves(node)
        return self.moves[node]

    def _find_moves(self, square: int) -> int:
        if not self._all_smooth(square) or self.ground[square] != OPEN:
            return UNEVEN
        if self._weights:
            for way in range(8):
                if square in self._weights or square + self.steps[way] in self._weights:
                    return UNEVEN
        moves = self._open_ways(square)
        for way in range(4):
            left, back, right = (way + 1) & 3, (way + 2) & 3, (way + 3) & 3
            if (moves >> left & 1 and not moves >> (4 + left) & 1) or (
                moves >> right & 1 and not moves >> (4 + back) & 1
            ):
                moves |= TURN << way
        return moves | EVEN

    def _open_ways(self, square: int) -> int:
        ways = 0
        for way in range(8):
            sides = 0 if way < 4 else 1 << (way & 3) | 1 << ((way + 1) & 3)
            if ways & sides == sides and self.ground[square + self.steps[way]] == OPEN:
                ways |= 1 << way
        return ways

    def _swept_neighbors(self, x: float, y: float) -> list[int]:
        square = self.square_at(x, y)
        found = []
        for middle in (square - self.cols, square, square + self.cols):
            for each in range(middle - 1, middle + 2):
                for node in self.nodes_in(each):
                    dx, dy = self.x_of(node) - x, self.y_of(node) - y
                    if self.probe.sweep(x, y, self.half_w, self.half_h, dx, dy, self.mask) == 1.0:
                        found.append(node)
        return found


def ways_on(way: int, moves: int) -> int:
    """The directions worth trying after arriving in this one: jump point search's pruning rule."""
    if way == ANY_WAY:
        return 255
    left, back, right = (way + 1) & 3, (way + 2) & 3, (way + 3) & 3
    if way >= 4:
        return 1 << way | 1 << (way & 3) | 1 << left
    ways = 1 << way
    if not moves >> (4 + left) & 1:
        ways |= 1 << left | 1 << (4 + way)
    if not moves >> (4 + back) & 1:
        ways |= 1 << right | 1 << (4 + right)
    return ways


def cells_needed(probe: Probe, half: float) -> int:
    """How many cells wide a gap must be for a body with this half-width."""
    return max(ceil((2.0 * half - probe.cells.skin) / probe.cells.tile), 1)
