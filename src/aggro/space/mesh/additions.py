"""What a game adds to a mesh level: boxes, and links between places."""

from __future__ import annotations

from typing import NamedTuple


class Block(NamedTuple):
    """A box that is square to the axes, such as a crate or a shut door."""

    x0: float
    y0: float
    z0: float
    x1: float
    y1: float
    z1: float
    layers: int

    def meets(self, other: Block) -> bool:
        """Whether two overlap. Touching doesn't count."""
        return all(self[at] < other[at + 3] and other[at] < self[at + 3] for at in range(3))

    def without(self, hole: Block) -> list[Block]:
        """The boxes that are left of it, once another is cut out."""
        if not self.meets(hole):
            return [self]
        rest, parts = list(self[:6]), []
        for at in range(6):
            if rest[at] < hole[at] if at < 3 else rest[at] > hole[at]:
                part = list(rest)
                part[(at + 3) % 6] = rest[at] = hole[at]
                parts.append(Block._make([*part, self.layers]))
        return parts


class Link(NamedTuple):
    """A way from one point on the ground to another, by ``CLIMB`` or ``TELEPORT``."""

    x: float
    y: float
    z: float
    to_x: float
    to_y: float
    to_z: float
    how: int
    name: str
