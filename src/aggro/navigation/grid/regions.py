"""The connected components of a grid, so that "no way" is known without a search.

The grid is cut into chunks, and each chunk into *parts* that are connected within it. Parts are
merged into regions by union-find, only as far as a question needs, so a sealed room is cheap to
detect. An edit forgets only the chunks that it touches. No answer depends on what is cached.
"""

from __future__ import annotations

from array import array

from aggro.base.numeric import INFINITY
from aggro.navigation.grid.moves import EVEN
from aggro.navigation.grid.navgrid import NavGrid

_SIDE = 16  # A chunk's side, in squares. It must be a power of two.


class Region:
    """One part of a chunk. A part that has no ``root`` above it stands for its whole region."""

    __slots__ = ("border", "exits", "generation", "grown", "nearest", "neighbors", "root")

    def __init__(self) -> None:
        self.exits: list[int] = []  # The nodes in other chunks that it leads to.
        self.neighbors: list[Region] | None = None  # The parts that hold those nodes.
        self.generation = -1  # The fields below are stale once an edit starts a new generation.
        self.root: Region | None = None
        self.border: list[Region] = []  # The queue of parts that the region grows from.
        self.grown = 0  # How many parts of that queue are done.
        self.nearest: dict[int, int] | None = None


class Regions:
    __slots__ = ("_across", "_chunks", "_generation", "_labels", "_spot_labels", "grid")

    def __init__(self, grid: NavGrid) -> None:
        self.grid = grid
        self._across = grid.cols // _SIDE + 1
        self._chunks: dict[int, list[Region]] = {}
        self._labels = array("H", [0]) * grid.size  # Each square's part in its chunk, from 1.
        self._spot_labels: dict[int, dict[int, int]] = {}  # The same for each chunk's spots.
        self._generation = 0

    def forget(self, first: int, last: int) -> None:
        """Forget the chunks that hold a block of squares, given by its corners."""
        self._generation += 1
        cols, across = self.grid.cols, self._across
        left, right = first % cols // _SIDE, last % cols // _SIDE
        low, high = first // cols // _SIDE, last // cols // _SIDE
        for row in range(low - 1, high + 2):
            for col in range(left - 1, right + 2):
                for part in self._chunks.get(row * across + col, ()):
                    part.neighbors = None
                if low <= row <= high and left <= col <= right:
                    self._wipe(col, row)

    def _wipe(self, col: int, row: int) -> None:
        grid = self.grid
        self._spot_labels.pop(row * self._across + col, None)
        if self._chunks.pop(row * self._across + col, None) is not None:
            for line in range(row * _SIDE, min((row + 1) * _SIDE, grid.rows)):
                for each in range(col * _SIDE, min((col + 1) * _SIDE, grid.cols)):
                    self._labels[line * grid.cols + each] = 0

    def any_joined(self, nodes: list[int], others: list[int]) -> bool:
        for node in nodes:
            for other in others:
                if self.joined(node, other):
                    return True
        return False

    def joined(self, node: int, other: int) -> bool:
        """Grow both regions, the smaller first, until they meet or one is complete."""
        a, b = self._part_of(node), self._part_of(other)
        while True:
            a, b = self._root_of(a), self._root_of(b)
            if a is b:
                return True
            if a.grown == len(a.border) or b.grown == len(b.border):
                return False
            self._grow(a if a.grown <= b.grown else b)

    def nearest(self, node: int, square: int) -> int:
        """Of the nodes joined to ``node``, the nearest to a square."""
        root = self._root_of(self._part_of(node))
        if root.nearest is None or len(root.nearest) > 256:
            root.nearest = {}
        known = root.nearest
        if square not in known:
            known[square] = self._look_around(node, square)
        return known[square]

    def _look_around(self, node: int, square: int) -> int:
        grid = self.grid
        col, row = square % grid.cols, square // grid.cols
        x, y = grid.x_of(square), grid.y_of(square)
        best, least = node, INFINITY
        for ring in range(max(grid.cols, grid.rows)):
            inner = (ring - 0.5) * grid.cells.tile
            if inner * inner > least:
                break
            for line in range(max(row - ring, 1), min(row + ring + 1, grid.rows - 1)):
                stride = 1 if abs(line - row) == ring else 2 * ring
                for each in range(col - ring, col + ring + 1, stride):
                    if 0 < each < grid.cols - 1:
                        for other in grid.nodes_in(line * grid.cols + each):
                            dx, dy = grid.x_of(other) - x, grid.y_of(other) - y
                            if dx * dx + dy * dy < least and self.joined(other, node):
                                best, least = other, dx * dx + dy * dy
        return best

    def _root_of(self, part: Region) -> Region:
        if part.generation != self._generation:
            part.generation, part.root, part.nearest = self._generation, None, None
            part.border, part.grown = [part], 0
        while part.root is not None:
            part = part.root
        return part

    def _grow(self, root: Region) -> None:
        part = root.border[root.grown]
        root.grown += 1
        if part.neighbors is None:
            part.neighbors = []
            for node in part.exits:
                other = self._part_of(node)
                if other not in part.neighbors:
                    part.neighbors.append(other)
        for other in part.neighbors:
            if other.generation != self._generation:
                other.generation, other.root = self._generation, root
                root.border.append(other)
                continue
            other = self._root_of(other)
            if other is not root:
                if len(other.border) > len(root.border):
                    root, other = other, root
                other.root = root
                root.border.extend(other.border[other.grown :])

    def _chunk_of(self, node: int) -> int:
        square, cols = self.grid.square_of(node), self.grid.cols
        return square // cols // _SIDE * self._across + square % cols // _SIDE

    def _part_of(self, node: int) -> Region:
        chunk = self._chunk_of(node)
        if chunk not in self._chunks:
            self._chunks[chunk], self._spot_labels[chunk] = [], {}
        parts = self._chunks[chunk]
        label = (
            self._labels[node] if node < self.grid.size else self._spot_labels[chunk].get(node, 0)
        )
        if label == 0:
            label = len(parts) + 1
            parts.append(self._flood(node, chunk, label))
        return parts[label - 1]

    def _flood(self, node: int, chunk: int, label: int) -> Region:
        grid, part = self.grid, Region()
        todo: list[int] = []
        self._claim(node, chunk, label, todo, part)
        while todo:
            node = todo.pop()
            moves = grid.moves_of(node)
            if moves & EVEN:
                square, cols = node, grid.cols
                col, row = square % cols & (_SIDE - 1), square // cols & (_SIDE - 1)
                inner = 0 < col < _SIDE - 1 and 0 < row < _SIDE - 1
                for way in range(4):  # No corner is cut, so diagonals join nothing more.
                    other = node + grid.steps[way]
                    if moves >> way & 1 and not (inner and self._labels[other]):
                        self._claim(other, chunk, label, todo, part)
            else:
                for other in grid.neighbors(node):
                    self._claim(other, chunk, label, todo, part)
        return part

    def _claim(self, node: int, chunk: int, label: int, todo: list[int], part: Region) -> None:
        if self._chunk_of(node) != chunk:
            part.exits.append(node)
        elif node < self.grid.size:
            if self._labels[node] == 0:
                self._labels[node] = label
                todo.append(node)
        elif node not in self._spot_labels[chunk]:
            self._spot_labels[chunk][node] = label
            todo.append(node)


def regions_of(grid: NavGrid) -> Regions:
    if grid.regions is None:
        grid.regions = Regions(grid)
    regions: Regions = grid.regions
    return regions
