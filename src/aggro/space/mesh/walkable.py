"""``Walkable``: where on a mesh one size of body may be, and how far it can walk straight."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError
from aggro.base.numeric import INFINITY, floor
from aggro.space.mesh.constants import EAST, HAIR, INSET, NORTH, SIDE, SOUTH, WEST
from aggro.space.mesh.patches import Cutter, Patch, Tile
from aggro.space.mesh.space import MeshSpace

MOST_CELLS = 64  # The greatest radius.
NO_LINKS = 1 << 14  # In a mask, it marks what can't use links, such as a sound.
_SIZES_KEPT = 32
_UPRIGHT = 4.0  # In finding the nearest room, a difference in height counts this much, squared.


class Walkable:
    """A cache: a tile is cut when it is first needed, and again after an edit that is near it.

    Points are in the game's units, and patches in cells. ``nearest`` and ``trace`` leave what they
    found in ``patch``, ``x`` and ``y``.
    """

    __slots__ = (
        "_tiles", "cutter", "floors", "high", "key", "link_portals", "low", "mask", "max_drop",
        "normal_x", "normal_y", "patch", "revision", "searches", "space", "stamp", "x", "y",
    )  # fmt: skip

    def __init__(
        self, space: MeshSpace, radius: float, height: float, max_drop: float, mask: int
    ) -> None:
        self.space, self.floors, self.revision = space, space.floors, space.revision
        self.cutter, self.max_drop, self.mask = Cutter(self.floors, radius, height), max_drop, mask
        self.key = f"{radius!r} {height!r} {max_drop!r} {mask}"
        self._tiles: list[Tile | None] = [None] * (self.floors.tiles_x * self.floors.tiles_y)
        self.patch: Any = None
        self.x = self.y = self.normal_x = self.normal_y = 0.0
        self.low = self.high = 0.0  # The range of heights of the patches that a trace crossed.
        # The rest is kept here for searches.
        self.link_portals: Any = None
        self.searches = self.stamp = 0

    def tile(self, index: int) -> Tile:
        tile = self._tiles[index]
        if tile is None:
            blocks = []
            for block in self.space.blocks:
                if block.layers & self.mask:
                    blocks.append(block)
            tile = self._tiles[index] = self.cutter.cut(index, blocks)
        return tile

    def catch_up(self) -> None:
        """Forget whatever the level's latest edits have changed."""
        missed = self.space.revision - self.revision
        if missed:
            self.revision, self.link_portals = self.space.revision, None
            if missed > len(self.space.edits):
                self._tiles = [None] * len(self._tiles)
                return
            for blocks in self.space.edits[-missed:]:
                for block in blocks:
                    if block.layers & self.mask:
                        self._forget_around(block)

    def _forget_around(self, block: Any) -> None:
        x0, y0, _, x1, y1 = block[:5]
        for index in self.tiles_in(x0, y0, x1, y1, self.cutter.radius + 1.0):
            self._tiles[index] = None
        # Portals lead into those tiles from the ones beside them, and from ledges farther off.
        for index in self.tiles_in(x0, y0, x1, y1, 4.0 * self.cutter.radius + SIDE + 8.0):
            tile = self._tiles[index]
            if tile is not None:
                for patch in tile.patches:
                    patch.portals = None

    def tiles_in(self, x0: float, y0: float, x1: float, y1: float, cells: float) -> list[int]:
        """The tiles that are within so many cells of a rectangle."""
        floors = self.floors
        found: list[int] = []
        left = floor(max(self.col(x0) - cells, 0.0)) >> 4
        right = min(floor(self.col(x1) + cells) >> 4, floors.tiles_x - 1)
        high = min(floor(self.row(y1) + cells) >> 4, floors.tiles_y - 1)
        for row in range(floor(max(self.row(y0) - cells, 0.0)) >> 4, high + 1):
            found += range(row * floors.tiles_x + left, row * floors.tiles_x + right + 1)
        return found

    def col(self, x: float) -> float:
        return (x - self.floors.x0) / self.floors.cell

    def row(self, y: float) -> float:
        return (y - self.floors.y0) / self.floors.cell

    def patch_of(self, span: int) -> Patch | None:
        """The patch that a span is in. It is None if the body doesn't fit there, or for -1."""
        if span < 0:
            return None
        floors = self.floors
        tile = self.tile((floors.rows[span] >> 4) * floors.tiles_x + (floors.cols[span] >> 4))
        number: int = tile.owners[span - tile.first]
        return None if number < 0 else tile.patches[number]

    def span_in(self, patch: Patch, col: int, row: int) -> int:
        """A patch's span in the cell of its own that is nearest to this one."""
        col = patch.x0 if col < patch.x0 else patch.x1 - 1 if col >= patch.x1 else col
        row = patch.y0 if row < patch.y0 else patch.y1 - 1 if row >= patch.y1 else row
        tile = patch.tile
        span = self.floors.firsts[tile.index << 8 | (row & 15) << 4 | col & 15]
        while tile.owners[span - tile.first] != patch.number:
            span += 1
        return span

    def height_at(self, patch: Patch, x: float, y: float) -> float:
        span = self.span_in(patch, floor(self.col(x)), floor(self.row(y)))
        return self.floors.height_in(span, x, y)

    def locate(self, x: float, y: float, z: float) -> Patch | None:
        """The patch under a point, or None if the body doesn't fit on the floor there."""
        if self.revision != self.space.revision:
            self.catch_up()
        floors = self.floors
        return self.patch_of(floors.span_under(self.col(x), self.row(y), z + floors.climb))

    def nearest(self, x: float, y: float, z: float, reach: float) -> bool:
        """Find the nearest room to the floor under a point, within ``reach`` on the plane."""
        floors = self.floors
        self.patch, self.x, self.y = self.locate(x, y, z), x, y
        if self.patch is not None or reach == 0.0:
            return self.patch is not None
        col, row, cells = self.col(x), self.row(y), reach / floors.cell
        span = floors.span_under(col, row, z + floors.climb)
        z, least = z if span < 0 else floors.heights[span], INFINITY
        left, low = floor(max(col - cells, 0.0)) >> 4, floor(max(row - cells, 0.0)) >> 4
        for tile_y in range(low, min(floor(row + cells) >> 4, floors.tiles_y - 1) + 1):
            for tile_x in range(left, min(floor(col + cells) >> 4, floors.tiles_x - 1) + 1):
                for patch in self.tile(tile_y * floors.tiles_x + tile_x).patches:
                    to_col = min(max(col, patch.x0 + INSET), patch.x1 - INSET)
                    to_row = min(max(row, patch.y0 + INSET), patch.y1 - INSET)
                    apart = (to_col - col) * (to_col - col) + (to_row - row) * (to_row - row)
                    if apart <= cells * cells and apart < least:
                        span = self.span_in(patch, floor(to_col), floor(to_row))
                        rise = (floors.heights[span] - z) / floors.cell
                        if apart + _UPRIGHT * rise * rise < least:
                            least, self.patch = apart + _UPRIGHT * rise * rise, patch
                            self.x = floors.x0 + to_col * floors.cell
                            self.y = floors.y0 + to_row * floors.cell
        return self.patch is not None

    def trace(self, patch: Patch, x: float, y: float, to_x: float, to_y: float) -> float:
        """The share of a straight walk that can be made. It is exactly 1 if nothing stops it."""
        col, row, to_col, to_row = self.col(x), self.row(y), self.col(to_x), self.row(to_y)
        dx, dy = to_col - col, to_row - row
        self.low, self.high = INFINITY, -INFINITY
        while True:
            self.low = patch.low if patch.low < self.low else self.low
            self.high = patch.high if patch.high > self.high else self.high
            share_x = _exit(col, to_col, patch.x0, patch.x1)
            share_y = _exit(row, to_row, patch.y0, patch.y1)
            if share_x == INFINITY and share_y == INFINITY:
                self.patch, self.x, self.y = patch, to_x, to_y
                return 1.0
            if share_x <= share_y:
                share, side = share_x, EAST if to_col > patch.x1 else WEST
            else:
                share, side = share_y, NORTH if to_row > patch.y1 else SOUTH
            onward = self._beyond(patch, side, col + dx * share, row + dy * share, dx, dy)
            if onward is None:
                self._stop(patch, side, col + dx * share, row + dy * share)
                return share
            patch = onward

    def _beyond(
        self, patch: Patch, side: int, col: float, row: float, dx: float, dy: float
    ) -> Patch | None:
        """The patch that is entered by leaving one at a point on its side."""
        floors, span = self.floors, self.span_in(patch, floor(col), floor(row))
        onward = self.patch_of(floors.links[4 * span + side])
        if onward is None and abs(dx if side & 1 else dy) < HAIR:
            # A walk along a line of the grid is in the cells on both sides of it.
            across = col - floors.cols[span] if side & 1 else row - floors.rows[span]
            if across < 2.0 * HAIR or across > 1.0 - 2.0 * HAIR:
                span = floors.links[4 * span + (1 - (side & 1)) + (2 if across < 0.5 else 0)]
                if self.patch_of(span) is not None:
                    onward = self.patch_of(floors.links[4 * span + side])
        return onward

    def _stop(self, patch: Patch, side: int, col: float, row: float) -> None:
        """Stop a little inside a patch, so that a game's rounding doesn't leave it outside."""
        floors, self.patch = self.floors, patch
        self.x = floors.x0 + floors.cell * min(max(col, patch.x0 + INSET), patch.x1 - INSET)
        self.y = floors.y0 + floors.cell * min(max(row, patch.y0 + INSET), patch.y1 - INSET)
        self.normal_x = -1.0 if side == EAST else 1.0 if side == WEST else 0.0
        self.normal_y = -1.0 if side == NORTH else 1.0 if side == SOUTH else 0.0


def walkable_for(
    space: MeshSpace, radius: float, height: float, max_drop: float, mask: int
) -> Walkable:
    """The ground for a size of body, which all of that size share."""
    key = (radius, height, max_drop, mask)
    ground: Walkable | None = space.sizes.get(key)
    if ground is None:
        if radius > MOST_CELLS * space.floors.cell:
            raise AggroError(
                f"A radius of {radius:g} is past this level's limit, which is {MOST_CELLS} of its "
                f"cells of {space.floors.cell:g}. Check its units, or make it with a larger cell=."
            )
        if len(space.sizes) == _SIZES_KEPT:
            del space.sizes[next(iter(space.sizes))]
        ground = space.sizes[key] = Walkable(space, radius, height, max_drop, mask)
    return ground


def _exit(start: float, end: float, low: float, high: float) -> float:
    """The share of a move along one axis at which it leaves a range, or infinity."""
    if end > high + HAIR:
        return (high - start) / (end - start) if start < high else 0.0
    if end < low - HAIR:
        return (low - start) / (end - start) if start > low else 0.0
    return INFINITY
