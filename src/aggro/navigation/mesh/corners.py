"""Turning a search's chain of patches into corners, as a string that is pulled taut."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import floor, sqrt
from aggro.navigation.mesh.portals import Portal
from aggro.navigation.mesh.search import Visit
from aggro.space.mesh.constants import HAIR, WALK
from aggro.space.mesh.patches import Patch
from aggro.space.mesh.walkable import Walkable

_SAMPLE_CELLS, _LOOSE_CELLS = 4.0, 0.25
_HALVINGS = 3


class Corner:
    """A point of a path, in the game's units, and ``how`` it is come to from the one before."""

    __slots__ = ("how", "name", "patch", "x", "y", "z")

    patch: Patch
    how: int
    name: str
    x: float
    y: float
    z: float


def corners_to(ground: Walkable, last: Visit, col: float, row: float) -> list[Corner]:
    """The way from a search's start to a point in one of the patches that it visited."""
    portals = []
    while last.parent is not None:
        portals.append(last.portal)
        last = last.parent
    portals.reverse()
    corners, first, x, y = [_corner(ground, last.patch, last.x, last.y)], 0, last.x, last.y
    for at in range(len(portals)):
        portal = portals[at]
        if portal.how != WALK:
            _pull(ground, portals[first:at], x, y, portal.left_x, portal.left_y, corners)
            x, y, first = portal.to_x, portal.to_y, at + 1
            landing = _corner(ground, portal.to, x, y)
            landing.how, landing.name = portal.how, portal.name
            corners.append(landing)
    _pull(ground, portals[first:], x, y, col, row, corners)
    corners = _tightened(ground, corners)
    for corner in corners:
        corner.z = ground.height_at(corner.patch, corner.x, corner.y)
    return corners


def _corner(ground: Walkable, patch: Patch, col: float, row: float) -> Corner:
    corner, floors = Corner.__new__(Corner), ground.floors
    corner.patch, corner.how, corner.name = patch, WALK, ""
    corner.x, corner.y = floors.x0 + col * floors.cell, floors.y0 + row * floors.cell
    return corner


def _pull(
    ground: Walkable, portals: list[Portal], x: float, y: float, to_x: float, to_y: float,
    corners: list[Corner],
) -> None:  # fmt: skip
    """Add the corners of the shortest way through some portals, and then its end.

    From the last corner there is a wedge of directions that pass every portal so far. Each portal
    narrows it, and when one lies wholly to a side, the end that bounds that side is a corner.
    """
    count, at, on_left, on_right = len(portals), 0, -1, -1
    left_x = left_y = right_x = right_y = 0.0
    while at <= count:
        if at < count:
            portal = portals[at]
            ax, ay, bx, by = (
                portal.left_x - x,
                portal.left_y - y,
                portal.right_x - x,
                portal.right_y - y,
            )
        else:
            ax, ay, bx, by = to_x - x, to_y - y, to_x - x, to_y - y
        turn = -1
        if on_left < 0:
            # A portal in line with the last corner bounds nothing, unless it is off to a side.
            if at < count and (bx * ay - by * ax > 0.0 or ax * bx + ay * by > 0.0):
                left_x, left_y, right_x, right_y, on_left, on_right = ax, ay, bx, by, at, at
                if bx * ay - by * ax <= 0.0:
                    is_left = ax * ax + ay * ay < bx * bx + by * by
                    turn, x, y = at, x + (ax if is_left else bx), y + (ay if is_left else by)
        elif left_x * by - left_y * bx > 0.0 and right_x * by - right_y * bx >= 0.0:
            turn, x, y = on_left, x + left_x, y + left_y
        elif right_x * ay - right_y * ax < 0.0 and left_x * ay - left_y * ax <= 0.0:
            turn, x, y = on_right, x + right_x, y + right_y
        else:
            if left_x * ay - left_y * ax <= 0.0:
                left_x, left_y, on_left = ax, ay, at
            if right_x * by - right_y * bx >= 0.0:
                right_x, right_y, on_right = bx, by, at
        if turn >= 0:
            portal = portals[turn]
            # The sums above may have rounded, and a corner must be exactly on its portal.
            is_left = abs(x - portal.left_x) + abs(y - portal.left_y) < 0.5
            x, y = (portal.left_x, portal.left_y) if is_left else (portal.right_x, portal.right_y)
            corners.append(_corner(ground, portal.to, x, y))
            at, on_left, on_right = turn, -1, -1
        at += 1
    if count:
        portal = portals[count - 1]
        corners.append(_corner(ground, portal.to, to_x, to_y))
    else:
        corner = corners[len(corners) - 1]
        corners.append(_corner(ground, corner.patch, to_x, to_y))


def _tightened(ground: Walkable, corners: list[Corner]) -> list[Corner]:
    """Drop or draw in the corners that are only those of the chain of patches, out in the open."""
    before = corners[0]
    kept = [before]
    for at in range(1, len(corners) - 1):
        corner, after = corners[at], corners[at + 1]
        if corner.how == WALK and after.how == WALK and _is_loose(ground, before, corner, after):
            if leads_to(ground, before.patch, before.x, before.y, after.patch, after.x, after.y):
                continue
            _draw_toward(ground, corner, after, before)
            _draw_toward(ground, corner, before, after)
        kept.append(corner)
        before = corner
    kept.append(corners[len(corners) - 1])
    return kept


def _is_loose(ground: Walkable, before: Corner, corner: Corner, after: Corner) -> bool:
    """Whether there is room on the inside of a turn, where a wall would hold a string."""
    ax, ay, bx, by = (
        before.x - corner.x,
        before.y - corner.y,
        after.x - corner.x,
        after.y - corner.y,
    )
    back, on = sqrt(ax * ax + ay * ay), sqrt(bx * bx + by * by)
    if back == 0.0 or on == 0.0:
        return True
    dx, dy = ax / back + bx / on, ay / back + by / on
    scale = _LOOSE_CELLS * ground.floors.cell / max(sqrt(dx * dx + dy * dy), HAIR)
    x, y = corner.x, corner.y
    return ground.trace(corner.patch, x, y, x + dx * scale, y + dy * scale) == 1.0


def _draw_toward(ground: Walkable, corner: Corner, end: Corner, other: Corner) -> None:
    """Move a corner along one of its legs, for as far as the end of the other can be walked to."""
    dx, dy = end.x - corner.x, end.y - corner.y
    for _ in range(_HALVINGS):
        dx, dy = 0.5 * dx, 0.5 * dy
        x, y = corner.x + dx, corner.y + dy
        if ground.trace(corner.patch, corner.x, corner.y, x, y) == 1.0:
            patch: Any = ground.patch
            if leads_to(ground, patch, x, y, other.patch, other.x, other.y):
                corner.patch, corner.x, corner.y = patch, x, y


def leads_to(
    ground: Walkable, start: Patch, x: float, y: float, goal: Patch, to_x: float, to_y: float
) -> bool:
    """Whether a straight walk gets to a point, and on the right floor."""
    if ground.trace(start, x, y, to_x, to_y) < 1.0:
        return False
    end: Any = ground.patch
    return (
        end is goal
        or abs(_top(ground, end, to_x, to_y) - _top(ground, goal, to_x, to_y))
        <= ground.floors.climb
    )


def _top(ground: Walkable, patch: Patch, x: float, y: float) -> float:
    span = ground.span_in(patch, floor(ground.col(x)), floor(ground.row(y)))
    return ground.floors.heights[span]


def on_the_ground(ground: Walkable, corners: list[Corner]) -> list[Corner]:
    """The same path, with a point wherever a leg would be half a step off the ground."""
    before = corners[0]
    points = [before]
    for at in range(1, len(corners)):
        corner = corners[at]
        if corner.how == WALK and not _is_level(ground, before, corner):
            samples = _samples(ground, before, corner)
            _keep_bumps(ground, samples, 0, len(samples) - 1, points)
        points.append(corner)
        before = corner
    return points


def _is_level(ground: Walkable, start: Corner, end: Corner) -> bool:
    most = 0.5 * ground.floors.climb
    if abs(end.z - start.z) > most:
        return False
    ground.trace(start.patch, start.x, start.y, end.x, end.y)
    return ground.high - ground.low <= most


def _samples(ground: Walkable, start: Corner, end: Corner) -> list[Corner]:
    """Evenly spaced points along a leg, with both of its ends."""
    dx, dy, patch, x, y = end.x - start.x, end.y - start.y, start.patch, start.x, start.y
    count = floor(sqrt(dx * dx + dy * dy) / (_SAMPLE_CELLS * ground.floors.cell)) + 1
    samples = [start]
    for at in range(1, count):
        sample = Corner.__new__(Corner)
        sample.x, sample.y = start.x + dx * at / count, start.y + dy * at / count
        ground.trace(patch, x, y, sample.x, sample.y)
        patch, x, y = ground.patch, sample.x, sample.y
        sample.patch, sample.how, sample.name = patch, WALK, ""
        sample.z = patch.low if patch.low == patch.high else _top(ground, patch, x, y)
        samples.append(sample)
    samples.append(end)
    return samples


def _keep_bumps(
    ground: Walkable, samples: list[Corner], first: int, last: int, points: list[Corner]
) -> None:
    start, end, worst, most = samples[first], samples[last], -1, 0.5 * ground.floors.climb
    for at in range(first + 1, last):
        sample = samples[at]
        off = abs(sample.z - start.z - (end.z - start.z) * (at - first) / (last - first))
        if off > most:
            worst, most = at, off
    if worst >= 0:
        sample = samples[worst]
        sample.z = ground.height_at(sample.patch, sample.x, sample.y)
        _keep_bumps(ground, samples, first, worst, points)
        points.append(sample)
        _keep_bumps(ground, samples, worst, last, points)
