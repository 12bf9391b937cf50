"""Finding a mesh's ``Floors``: its triangles are drawn into columns, one tile at a time."""

from __future__ import annotations

from array import array

from aggro.base.errors import AggroError
from aggro.base.numeric import INFINITY, ceil, floor
from aggro.space.mesh.constants import EAST, NORTH, SIDE, SKY
from aggro.space.mesh.floors import Floors, doubled

MOST_SPANS = 8_000_000
_MOST_DRAWINGS = 2_000_000  # Of a triangle in a tile.


class Survey:
    """Each column of the tile in hand has a list of *solids*, from the bottom up.

    A solid is a range of heights that triangles pass through, and its *tread* is the top of the
    highest of those that is level enough to stand on. Across a tile, lengths are in cells.
    """

    __slots__ = (
        "_bottoms", "_heads", "_highs", "_lows", "_nexts", "_tops", "_treads", "_triangles",
        "_upright", "_used", "floors",
    )  # fmt: skip

    def __init__(self, floors: Floors, upright: float) -> None:
        """``upright`` is the least that the normal of a walkable triangle points up or down."""
        self.floors, self._upright = floors, upright
        self._heads = array("i", [-1]) * (SIDE * SIDE)
        self._used = 0
        self._bottoms, self._tops = array("d", [0.0]) * 1024, array("d", [0.0]) * 1024
        self._treads, self._triangles = array("d", [0.0]) * 1024, array("i", [0]) * 1024
        self._nexts = array("i", [0]) * 1024
        # A triangle's heights in each cell of one row, and in a spare cell at each end.
        self._lows = array("d", [INFINITY]) * (SIDE + 2)
        self._highs = array("d", [-INFINITY]) * (SIDE + 2)

    def run(self, foot: float) -> None:
        """Fill in the floors. A crack that is narrower than ``foot`` counts as ground."""
        floors, bins = self.floors, self._sort_into_tiles()
        floors.reserve(self._likely_spans())
        for tile in range(len(bins)):
            col, row = tile % floors.tiles_x * SIDE, tile // floors.tiles_x * SIDE
            self._used = 0
            for triangle in bins[tile]:
                self._draw(triangle, col, row)
            self._collect(tile, col, row)
            if floors.count > MOST_SPANS:
                raise _too_much(f"more than {MOST_SPANS:,} cells of floor", floors.cell)
        floors.link()
        # The second round fills the places where two cracks cross.
        for _ in range(2):
            if not self._bridge_cracks(ceil(foot / floors.cell - 1e-6) - 1):
                break
        floors.measure_squeezes()

    def _likely_spans(self) -> int:
        """A little more than the cells that the level triangles cover, as seen from above."""
        floors, tree, area = self.floors, self.floors.tree, 0.0
        for triangle in range(len(tree.corners) // 9):
            if abs(tree.planes[12 * triangle + 5]) >= self._upright:
                at = 9 * triangle
                ux, uy = (
                    tree.corners[at + 3] - tree.corners[at],
                    tree.corners[at + 4] - tree.corners[at + 1],
                )
                vx, vy = (
                    tree.corners[at + 6] - tree.corners[at],
                    tree.corners[at + 7] - tree.corners[at + 1],
                )
                area += 0.5 * abs(ux * vy - uy * vx)
        # Faces that are doubled add to the area, but not to the spans.
        return 256 + floor(min(1.1 * area / (floors.cell * floors.cell), 2.0 * len(floors.firsts)))

    def _sort_into_tiles(self) -> list[list[int]]:
        floors, tree, drawings = self.floors, self.floors.tree, 0
        bins: list[list[int]] = [[] for _ in range(floors.tiles_x * floors.tiles_y)]
        for triangle in range(len(tree.corners) // 9):
            at = 12 * triangle
            if tree.planes[at + 3] == 0.0 == tree.planes[at + 4] and tree.planes[at + 5] == 0.0:
                continue
            at = 9 * triangle
            a, b, c = tree.corners[at], tree.corners[at + 3], tree.corners[at + 6]
            left = floor((min(a, b, c) - floors.x0) / floors.cell) >> 4
            right = floor((max(a, b, c) - floors.x0) / floors.cell) >> 4
            a, b, c = tree.corners[at + 1], tree.corners[at + 4], tree.corners[at + 7]
            low = floor((min(a, b, c) - floors.y0) / floors.cell) >> 4
            high = floor((max(a, b, c) - floors.y0) / floors.cell) >> 4
            drawings += (right - left + 1) * (high - low + 1)
            if drawings > _MOST_DRAWINGS:
                what = f"triangles that cover more than {_MOST_DRAWINGS:,} tiles between them"
                raise _too_much(what, floors.cell)
            for row in range(low, high + 1):
                for col in range(left, right + 1):
                    bins[row * floors.tiles_x + col].append(triangle)
        return bins

    def _draw(self, triangle: int, col: int, row: int) -> None:
        floors, tree = self.floors, self.floors.tree
        a, b, c = 9 * triangle, 9 * triangle + 3, 9 * triangle + 6
        if tree.corners[a + 1] > tree.corners[b + 1]:
            a, b = b, a
        if tree.corners[b + 1] > tree.corners[c + 1]:
            b, c = c, b
        if tree.corners[a + 1] > tree.corners[b + 1]:
            a, b = b, a
        x0, y0, cell = floors.x0, floors.y0, floors.cell
        self._draw_rows(
            triangle if abs(tree.planes[12 * triangle + 5]) >= self._upright else -1,
            (tree.corners[a] - x0) / cell - col, (tree.corners[a + 1] - y0) / cell - row,
            tree.corners[a + 2],
            (tree.corners[b] - x0) / cell - col, (tree.corners[b + 1] - y0) / cell - row,
            tree.corners[b + 2],
            (tree.corners[c] - x0) / cell - col, (tree.corners[c + 1] - y0) / cell - row,
            tree.corners[c + 2],
        )  # fmt: skip

    def _draw_rows(
        self, tread: int, ax: float, ay: float, az: float, bx: float, by: float, bz: float,
        cx: float, cy: float, cz: float,
    ) -> None:  # fmt: skip
        """Draw a triangle whose corners are in order of y. ``tread`` is -1 if it is too steep.

        Each row holds a slice of it, from the cut ``p`` to ``q`` up to the cut ``r`` to ``s``. The
        extremes of height in a cell are all on that slice's outline.
        """
        first, last = max(floor(ay), 0), min(floor(cy), SIDE - 1)
        px = pz = qx = qz = 0.0
        for line in range(first, last + 2):
            y = ay if line == first and line <= ay else cy if line > cy else 1.0 * line
            share = (y - ay) / (cy - ay) if cy > ay else 1.0 * (line > first)
            rx, rz = ax + (cx - ax) * share, az + (cz - az) * share
            if y < by:
                share = (y - ay) / (by - ay)
                sx, sz = ax + (bx - ax) * share, az + (bz - az) * share
            else:
                share = (y - by) / (cy - by) if cy > by else 0.0
                sx, sz = bx + (cx - bx) * share, bz + (cz - bz) * share
            if line > first:
                has_corner = line - 1 <= by <= line
                kx, kz = bx if has_corner else sx, bz if has_corner else sz
                left, right = min(px, qx, rx, sx, kx), max(px, qx, rx, sx, kx)
                if az == bz == cz:
                    for col in range(max(floor(left), 0), min(floor(right), SIDE - 1) + 1):
                        self._add_solid((line - 1) * SIDE + col, az, az, tread)
                elif right >= 0.0 and left < SIDE:
                    self._trace(px, pz, qx, qz)
                    self._trace(qx, qz, kx, kz)
                    self._trace(kx, kz, sx, sz)
                    self._trace(sx, sz, rx, rz)
                    self._trace(rx, rz, px, pz)
                    self._fill_row(line - 1, floor(left), floor(right), tread)
            px, pz, qx, qz = rx, rz, sx, sz

    def _trace(self, x: float, z: float, to_x: float, to_z: float) -> None:
        """Note the heights of one side of a slice: at its start, and wherever it changes cell."""
        start, end = floor(x), floor(to_x)
        if 0 <= start < SIDE:
            self._note(start + 1, z)
        if start != end:
            slope = (to_z - z) / (to_x - x)
            for line in range(max(min(start, end) + 1, 0), min(max(start, end), SIDE) + 1):
                height = z + (line - x) * slope
                self._note(line, height)
                self._note(line + 1, height)

    def _note(self, at: int, z: float) -> None:
        if z < self._lows[at]:
            self._lows[at] = z
        if z > self._highs[at]:
            self._highs[at] = z

    def _fill_row(self, row: int, left: int, right: int, tread: int) -> None:
        for col in range(max(left, 0), min(right, SIDE - 1) + 1):
            self._add_solid(row * SIDE + col, self._lows[col + 1], self._highs[col + 1], tread)
            self._lows[col + 1], self._highs[col + 1] = INFINITY, -INFINITY

    def _add_solid(self, column: int, bottom: float, top: float, triangle: int) -> None:
        """Add a solid to a column, merged with any that it touches."""
        tread, before, after = top if triangle >= 0 else -INFINITY, -1, self._heads[column]
        solid = -1
        while after >= 0 and self._bottoms[after] <= top:
            if self._tops[after] < bottom:
                before = after
            else:
                solid = after
                bottom, top = min(bottom, self._bottoms[after]), max(top, self._tops[after])
                if self._treads[after] >= tread:
                    tread, triangle = self._treads[after], self._triangles[after]
            after = self._nexts[after]
        if solid < 0:
            solid = self._new_solid()
        self._bottoms[solid], self._tops[solid], self._nexts[solid] = bottom, top, after
        self._treads[solid], self._triangles[solid] = tread, triangle
        if before < 0:
            self._heads[column] = solid
        else:
            self._nexts[before] = solid

    def _new_solid(self) -> int:
        if self._used == len(self._nexts):
            self._bottoms, self._tops = doubled(self._bottoms), doubled(self._tops)
            self._treads, self._triangles = doubled(self._treads), doubled(self._triangles)
            self._nexts = doubled(self._nexts)
        self._used += 1
        return self._used - 1

    def _collect(self, tile: int, col: int, row: int) -> None:
        """Make a span of each solid that has room above it, and is within a step of a tread."""
        floors = self.floors
        for column in range(SIDE * SIDE):
            solid, tread = self._heads[column], -INFINITY
            self._heads[column] = -1
            while solid >= 0:
                top, after = self._tops[solid], self._nexts[solid]
                tread = max(tread, self._treads[solid])
                ceiling = SKY if after < 0 else self._bottoms[after]
                if top - tread <= floors.climb and ceiling - top > floors.cell:
                    triangle = self._triangles[solid] if top - tread <= floors.tree.skin else -1
                    floors.append(col + (column & 15), row + (column >> 4), top, ceiling, triangle)
                solid = after
            floors.firsts[(tile << 8) + column + 1] = floors.count

    def _bridge_cracks(self, widest: int) -> bool:
        """Add floor over each gap of at most this many cells. Returns whether there were any."""
        floors = self.floors
        found: dict[tuple[int, int], tuple[int, float, float, int, int]] = {}
        for span in range(floors.count):
            if floors.links[4 * span + EAST] < 0:
                self._look_across(span, EAST, widest, found)
            if floors.links[4 * span + NORTH] < 0:
                self._look_across(span, NORTH, widest, found)
        if found:
            floors.insert(sorted(found.values()))
        return len(found) > 0

    def _look_across(
        self, span: int, side: int, widest: int,
        found: dict[tuple[int, int], tuple[int, float, float, int, int]],
    ) -> None:  # fmt: skip
        floors, dx, dy = self.floors, 1 - side, side
        col, row, height = floors.cols[span], floors.rows[span], floors.heights[span]
        for cells in range(1, min(widest, SIDE) + 2):
            other = floors.span_under(col + dx * cells, row + dy * cells, height + floors.climb)
            if other < 0 or abs(floors.heights[other] - height) > floors.climb:
                continue
            top = max(height, floors.heights[other])
            ceiling = min(floors.ceilings[span], floors.ceilings[other])
            is_rim = cells > 1 and floors.links[4 * other + side + 2] < 0
            if is_rim and ceiling - top > floors.climb and self._is_clear(span, dx, dy, cells, top):
                for gap in range(1, cells):
                    x, y = col + dx * gap, row + dy * gap
                    column = floors.column(x, y)
                    found[column, floor(top / floors.climb)] = (column, top, ceiling, x, y)
            break

    def _is_clear(self, span: int, dx: int, dy: int, cells: int, z: float) -> bool:
        """Whether a gap is a crack, and not the foot of a thin wall or a post."""
        floors, limit = self.floors, cells * self.floors.cell
        for aside in range(3):
            x = floors.x0 + (floors.cols[span] + 0.5 + 0.499 * (aside - 1) * dy) * floors.cell
            y = floors.y0 + (floors.rows[span] + 0.5 + 0.499 * (aside - 1) * dx) * floors.cell
            if floors.tree.ray(x, y, z + floors.climb, dx, dy, 0.0, limit) < limit:
                return False
        return True


def _too_much(what: str, cell: float) -> AggroError:
    return AggroError(
        f"With cells of {cell:g}, this mesh has {what}, which is the limit. Pass a larger cell=."
    )
