"""A bounding-volume tree, which casts exact rays against a mesh's triangles."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import INFINITY, sqrt

_LEAF = 4  # A node with no more triangles than this isn't split.
_DEEPEST = 40  # From here on nodes are halved by count, so that odd meshes can't go deeper still.
_SEAM = 1e-9  # Each triangle is this share larger, so that no ray slips between two.
_EDGE_ON = 1e-10  # The sine of the angle below which a ray only runs along a triangle.
_FAR = 1e30


class TriangleTree:
    """Nodes are in the order of a walk from the root, and each knows where its branch ends.

    ``planes`` has twelve numbers for each triangle: a corner, the unit normal, and two vectors
    whose dot products with an offset from that corner say how far it is along the two sides.
    A triangle with no area has no normal, and is left out. Both faces of a triangle stop a ray.
    """

    __slots__ = (
        "_boxes", "_count", "_ends", "_firsts", "_order", "bounds", "corners", "hit", "planes",
        "skin",
    )  # fmt: skip

    def __init__(self, corners: Any, skin: float) -> None:
        total = len(corners) // 9
        self.corners, self.skin = corners, skin
        self.planes = array("d", [0.0]) * (12 * total)
        self._order = array("i", [0]) * total
        self._boxes = array("d", [0.0]) * (6 * total)  # Each triangle's least and greatest corner.
        self.bounds = array("d", [0.0]) * (12 * total)  # The same for each node.
        self._ends = array("i", [0]) * (2 * total)
        self._firsts = array("i", [0]) * (2 * total + 1)  # Where its triangles are in the order.
        self._count = kept = 0
        self.hit = -1  # The triangle that stopped the last ray.
        for triangle in range(total):
            if self._measure(triangle):
                self._order[kept] = triangle
                kept += 1
        if kept:
            self._grow(0, kept, 0)
        self._firsts[self._count] = kept
        self._boxes = array("d", [0.0])

    def _measure(self, triangle: int) -> bool:
        """Work out a triangle's plane and box. Returns whether it has any area."""
        at = 9 * triangle
        x, y, z = self.corners[at], self.corners[at + 1], self.corners[at + 2]
        ux, uy, uz = self.corners[at + 3] - x, self.corners[at + 4] - y, self.corners[at + 5] - z
        vx, vy, vz = self.corners[at + 6] - x, self.corners[at + 7] - y, self.corners[at + 8] - z
        nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
        size = sqrt(nx * nx + ny * ny + nz * nz)
        if size <= 1e-12 * (ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz):
            return False
        nx, ny, nz = nx / size, ny / size, nz / size
        self._put(12 * triangle, x, y, z, 1.0)
        self._put(12 * triangle + 3, nx, ny, nz, 1.0)
        self._put(12 * triangle + 6, vy * nz - vz * ny, vz * nx - vx * nz, vx * ny - vy * nx, size)
        self._put(12 * triangle + 9, ny * uz - nz * uy, nz * ux - nx * uz, nx * uy - ny * ux, size)
        for axis in range(3):
            x, y, z = (
                self.corners[at + axis],
                self.corners[at + 3 + axis],
                self.corners[at + 6 + axis],
            )
            self._boxes[6 * triangle + axis] = min(x, y, z) - self.skin
            self._boxes[6 * triangle + 3 + axis] = max(x, y, z) + self.skin
        return True

    def _put(self, at: int, x: float, y: float, z: float, divisor: float) -> None:
        self.planes[at] = x / divisor
        self.planes[at + 1] = y / divisor
        self.planes[at + 2] = z / divisor

    def _grow(self, first: int, end: int, depth: int) -> None:
        """Add the branch that holds these triangles."""
        node = self._count
        self._count += 1
        self._firsts[node] = first
        widest, middle, best = -1.0, 0.0, 0
        for axis in range(3):
            low = least = INFINITY
            high = most = -INFINITY
            for at in range(first, end):
                box = 6 * self._order[at] + axis
                near, far = self._boxes[box], self._boxes[box + 3]
                low, high = min(low, near), max(high, far)
                least, most = min(least, near + far), max(most, near + far)
            self.bounds[6 * node + axis], self.bounds[6 * node + 3 + axis] = low, high
            if most - least > widest:
                widest, middle, best = most - least, 0.5 * (least + most), axis
        if end - first > _LEAF:
            split = self._part(first, end, best, middle)
            if split in (first, end) or depth >= _DEEPEST:
                split = (first + end) // 2
            self._grow(first, split, depth + 1)
            self._grow(split, end, depth + 1)
        self._ends[node] = self._count

    def _part(self, first: int, end: int, axis: int, middle: float) -> int:
        """Put first the triangles that lie before a plane. Returns where the rest begin."""
        for at in range(first, end):
            triangle = self._order[at]
            if self._boxes[6 * triangle + axis] + self._boxes[6 * triangle + 3 + axis] < middle:
                self._order[at] = self._order[first]
                self._order[first] = triangle
                first += 1
        return first

    def is_empty(self) -> bool:
        return self._count == 0

    def ray(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float, limit: float
    ) -> float:
        """How far a ray goes along a unit vector, or ``limit``. Its two ends may touch a face."""
        per_x = 1.0 / dx if abs(dx) * _FAR > 1.0 else _FAR
        per_y = 1.0 / dy if abs(dy) * _FAR > 1.0 else _FAR
        per_z = 1.0 / dz if abs(dz) * _FAR > 1.0 else _FAR
        # Which of a box's six numbers the ray meets first on each axis, and which last.
        in_x, in_y, in_z = 3 if per_x < 0.0 else 0, 4 if per_y < 0.0 else 1, 5 if per_z < 0.0 else 2
        out_x, out_y, out_z = 3 - in_x, 5 - in_y, 7 - in_z
        nearest, node, self.hit = limit - self.skin, 0, -1
        while node < self._count:
            at = 6 * node
            enter, leave = (
                (self.bounds[at + in_x] - x) * per_x,
                (self.bounds[at + out_x] - x) * per_x,
            )
            near, far = (self.bounds[at + in_y] - y) * per_y, (self.bounds[at + out_y] - y) * per_y
            enter, leave = near if near > enter else enter, far if far < leave else leave
            if enter <= leave and enter <= nearest and leave >= 0.0:
                near = (self.bounds[at + in_z] - z) * per_z
                far = (self.bounds[at + out_z] - z) * per_z
                if near <= leave and enter <= far and near <= nearest and far >= 0.0:
                    node += 1
                    if self._ends[node - 1] == node:
                        nearest = self._try_leaf(node - 1, x, y, z, dx, dy, dz, nearest)
                    continue
            node = self._ends[node]
        return limit if self.hit < 0 else nearest

    def _try_leaf(
        self, node: int, x: float, y: float, z: float, dx: float, dy: float, dz: float,
        nearest: float,
    ) -> float:  # fmt: skip
        for place in range(self._firsts[node], self._firsts[node + 1]):
            at = 12 * self._order[place]
            nx, ny, nz = self.planes[at + 3], self.planes[at + 4], self.planes[at + 5]
            closing = dx * nx + dy * ny + dz * nz
            if closing > _EDGE_ON or closing < -_EDGE_ON:
                px, py, pz = x - self.planes[at], y - self.planes[at + 1], z - self.planes[at + 2]
                run = -(px * nx + py * ny + pz * nz) / closing
                if self.skin < run < nearest and self._holds(
                    at, px + dx * run, py + dy * run, pz + dz * run
                ):
                    nearest, self.hit = run, self._order[place]
        return nearest

    def _holds(self, at: int, x: float, y: float, z: float) -> bool:
        """Whether an offset from a triangle's corner, in its plane, is within it."""
        u = x * self.planes[at + 6] + y * self.planes[at + 7] + z * self.planes[at + 8]
        v = x * self.planes[at + 9] + y * self.planes[at + 10] + z * self.planes[at + 11]
        return u >= -_SEAM and v >= -_SEAM and u + v <= 1.0 + _SEAM

    def height_on(self, triangle: int, x: float, y: float) -> float:
        """The height of a triangle that isn't upright, or infinity if the point is beside it."""
        at = 12 * triangle
        x, y = x - self.planes[at], y - self.planes[at + 1]
        z = -(x * self.planes[at + 3] + y * self.planes[at + 4]) / self.planes[at + 5]
        return self.planes[at + 2] + z if self._holds(at, x, y, z) else INFINITY
