"""The ways out of a patch: across its sides, off ledges, and by the game's own links."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import ceil, sqrt
from aggro.space.layers import Layer
from aggro.space.mesh.constants import DROP, EAST, INSET, NORTH, TELEPORT, WALK, WEST
from aggro.space.mesh.patches import Patch
from aggro.space.mesh.walkable import NO_LINKS, Walkable

_WALL = int(Layer.WALL)
_DROP_SPACING = 8  # Along a ledge, a body can drop off once in this many cells.


class Portal:
    """A way into the patch ``to``. Its lengths are in cells.

    One that is walked through is a line, whose ends are on the walker's left and right. Any other
    is left from a single point, and leads to ``to_x`` and ``to_y`` at a ``cost``.
    """

    __slots__ = (
        "cost", "how", "left_x", "left_y", "name", "right_x", "right_y", "to", "to_x", "to_y",
    )  # fmt: skip

    to: Patch
    how: int
    name: str
    left_x: float
    left_y: float
    right_x: float
    right_y: float
    to_x: float
    to_y: float
    cost: float


def portals_of(ground: Walkable, patch: Patch) -> list[Portal]:
    if patch.portals is None:
        found: list[Portal] = []
        for side in range(4):
            _scan_side(ground, patch, side, found)
        patch.portals = found
    portals: list[Portal] = patch.portals
    if ground.space.links and not ground.mask & NO_LINKS:
        if ground.link_portals is None:
            ground.link_portals = _link_portals(ground)
        return [*portals, *ground.link_portals.get(patch, ())]
    return portals


def _scan_side(ground: Walkable, patch: Patch, side: int, found: list[Portal]) -> None:
    """Add a portal for each run of cells along a side that has the same patch beyond it."""
    floors = ground.floors
    start, end = (patch.x0, patch.x1) if side & 1 else (patch.y0, patch.y1)
    span = ground.span_in(
        patch, patch.x1 if side == EAST else patch.x0, patch.y1 if side == NORTH else patch.y0
    )
    beyond, along = ground.patch_of(floors.links[4 * span + side]), 1 - (side & 1)
    for at in range(start + 1, end + 1):
        span = floors.links[4 * span + along]
        onward = ground.patch_of(floors.links[4 * span + side]) if at < end else None
        if at == end or onward is not beyond:
            if beyond is not None:
                found.append(_opening(patch, side, start + INSET, at - INSET, beyond))
            elif ground.max_drop > floors.climb:
                _add_drops(ground, patch, side, start, at, found)
            start, beyond = at, onward


def _opening(patch: Patch, side: int, low: float, high: float, to: Patch) -> Portal:
    portal = Portal()
    portal.to, portal.how, portal.name = to, WALK, ""
    if side & 1:
        portal.left_y = portal.right_y = patch.y1 if side == NORTH else patch.y0
        portal.left_x, portal.right_x = (low, high) if side == NORTH else (high, low)
    else:
        portal.left_x = portal.right_x = patch.x1 if side == EAST else patch.x0
        portal.left_y, portal.right_y = (high, low) if side == EAST else (low, high)
    return portal


def _leap(col: float, row: float, to_col: float, to_row: float, rise: float, to: Patch) -> Portal:
    portal = Portal()
    portal.to, portal.how, portal.name = to, DROP, ""
    portal.left_x = portal.right_x = col
    portal.left_y = portal.right_y = row
    portal.to_x, portal.to_y = to_col, to_row
    portal.cost = sqrt((to_col - col) * (to_col - col) + (to_row - row) * (to_row - row)) + abs(
        rise
    )
    return portal


def _add_drops(
    ground: Walkable, patch: Patch, side: int, start: int, end: int, found: list[Portal]
) -> None:
    for at in range(start + (min(end - start, _DROP_SPACING) >> 1), end, _DROP_SPACING):
        if side & 1:
            span = ground.span_in(patch, at, patch.y1 if side == NORTH else patch.y0)
        else:
            span = ground.span_in(patch, patch.x1 if side == EAST else patch.x0, at)
        portal = _drop_from(ground, span, side)
        if portal is not None:
            found.append(portal)


def _drop_from(ground: Walkable, span: int, side: int) -> Portal | None:
    """The way down from a span, if going straight on from it leads off a ledge to a landing."""
    floors, clearance = ground.floors, ceil(1.5 * ground.cutter.radius) + 2
    brink, cells = span, 0
    while floors.links[4 * brink + side] >= 0:
        brink, cells = floors.links[4 * brink + side], cells + 1
        if cells > clearance:
            return None
    dx = 1 if side == EAST else -1 if side == WEST else 0
    dy = 0 if dx else 1 if side == NORTH else -1
    top = floors.heights[brink]
    for out in range(1, clearance + 2):
        col, row = floors.cols[brink] + dx * out + 0.5, floors.rows[brink] + dy * out + 0.5
        below = floors.span_under(col, row, top - floors.climb)
        to = ground.patch_of(below)
        if (
            to is not None
            and floors.climb < top - floors.heights[below] <= ground.max_drop + floors.tree.skin
        ):
            rise = (top - floors.heights[below]) / floors.cell
            portal = _leap(floors.cols[span] + 0.5, floors.rows[span] + 0.5, col, row, rise, to)
            has_headroom = floors.ceilings[below] >= top + ground.cutter.height
            is_open = has_headroom and _is_unfenced(ground, portal, max(top, floors.heights[span]))
            return portal if is_open else None
    return None


def _is_unfenced(ground: Walkable, drop: Portal, z: float) -> bool:
    """Whether no wall, railing or lintel is in the way of the shins, waist or head."""
    floors, height = ground.floors, ground.cutter.height
    x, y = floors.x0 + drop.left_x * floors.cell, floors.y0 + drop.left_y * floors.cell
    to_x, to_y = floors.x0 + drop.to_x * floors.cell, floors.y0 + drop.to_y * floors.cell
    for part in range(4):
        at = z + height * (0.08 + 0.3 * part)
        if not ground.space.is_clear(x, y, at, to_x, to_y, at, ground.mask | _WALL):
            return False
    return True


def _link_portals(ground: Walkable) -> dict[Patch, list[Portal]]:
    """Each link that has room for the body near both of its ends, by the patch that it leaves."""
    portals: dict[Any, list[Portal]] = {}
    reach = (2.0 * ground.cutter.radius + 2.0) * ground.floors.cell + ground.space.tile
    for link in ground.space.links:
        if _has_room(ground, link.x, link.y, link.z, reach):
            patch, col, row = ground.patch, ground.col(ground.x), ground.row(ground.y)
            if _has_room(ground, link.to_x, link.to_y, link.to_z, reach):
                rise = (link.to_z - link.z) / ground.floors.cell
                to: Any = ground.patch
                portal = _leap(col, row, ground.col(ground.x), ground.row(ground.y), rise, to)
                portal.how, portal.name = link.how, link.name
                portal.cost = 1.0 if link.how == TELEPORT else portal.cost
                portals.setdefault(patch, []).append(portal)
    return portals


def _has_room(ground: Walkable, x: float, y: float, z: float, reach: float) -> bool:
    if not ground.nearest(x, y, z, reach) or ground.patch is None:
        return False
    return abs(ground.height_at(ground.patch, ground.x, ground.y) - z) <= ground.space.tile
