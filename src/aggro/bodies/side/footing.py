"""Making a side-view body's ``Ground``, and placing the body on it, clear of any wall."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.legs import Legs
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.stride import Stride
from aggro.space.grid.room import nearest_room
from aggro.space.grid.space import GridSpace
from aggro.space.layers import EDGE, Layer

BLOCKED_BY = Layer.SOLID | Layer.ONE_WAY


def as_size(name: str, value: Any) -> tuple[float, float]:
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) != 2:
        raise AggroError(f"{name} must be (width, height), not {show(value)}.")
    width, height = (checks.positive(f"Each number in {name}", part) for part in value)
    return width, height


def make_ground(space: GridSpace, legs: Legs, half_w: float, half_h: float, mask: int) -> Ground:
    if space.axes.y_is_height:
        raise AggroError(
            'A level with y="height" is seen from above, so nothing can jump in it. For a side '
            'view, use y="up" or y="down".'
        )
    if not space.has_tile:
        raise AggroError("This level is empty, so there is nothing to stand on. Add a floor first.")
    up = space.axes.up
    return Ground(space, up, Stride(legs, up), half_w, half_h, mask)


def set_down(mover: Mover, x: float, y: float) -> None:
    """Put a body at a place. If that is in the ground it moves to the nearest room."""
    ground = mover.ground
    mover.catch_up()
    room = _room_near(ground, x, y)
    if room is None:
        raise AggroError(
            f"A body of size ({2 * ground.half_w:g}, {2 * ground.half_h:g}) fits nowhere in this "
            f"level, whose tiles are {ground.cells.tile:g}. Use a smaller size."
        )
    _put(mover, *room)


def dig_out(mover: Mover) -> None:
    """Free a body if the level has closed around it."""
    ground = mover.ground
    x, y = mover.x, ground.y_of(mover.h)
    if mover.surface is None and _is_buried(ground, x, y):
        _put(mover, *(_room_near(ground, x, y) or (x, y)))


def _put(mover: Mover, x: float, y: float) -> None:
    ground = mover.ground
    mover.x, mover.h = x, ground.h_of(y)
    mover.launch(0.0)
    floor = ground.floor_at(x, mover.h, ground.nudge, ground.nudge)
    if floor is not None:
        mover.stand(floor, floor.clamp(x, 0.0))


def _is_buried(ground: Ground, x: float, y: float) -> bool:
    return ground.cells.overlaps(x, y, ground.half_w, ground.half_h, ground.solid)


def _room_near(ground: Ground, x: float, y: float) -> tuple[float, float] | None:
    if ground.left > ground.right:
        return None
    cells, x = ground.cells, min(max(x, ground.left), ground.right)
    if not _is_buried(ground, x, y):
        return x, y
    # The sky is open, so a tall body may stick out of the top, as long as its middle is inside.
    room = nearest_room(cells, x, y, ground.half_w, ground.half_h, ground.solid)
    if room is not None and not cells.past_edges(room[0], room[1], ground.half_w, 0.0):
        return room
    return nearest_room(cells, x, y, ground.half_w, ground.half_h, ground.solid | EDGE)
