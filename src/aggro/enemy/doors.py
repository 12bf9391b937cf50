"""Opening doors. An enemy that can plans as if they were open, and stops at any that isn't."""

from __future__ import annotations

from typing import Any

from aggro.base.events import DoorOpened
from aggro.base.numeric import sqrt
from aggro.base.status import INSTANT
from aggro.brain.agent import Agent
from aggro.level.door import Door, door_at
from aggro.space.layers import DOOR

_OPENING_SECONDS = 0.4
_ARM_TILES = 0.1  # How far ahead of its body it can work a door.


def work_doors(me: Agent) -> None:
    """After a tick: stop at a door that it has come to, or go on with opening one."""
    if not me.alive or me.stunned or me.body.shove_left > 0.0:
        me.door = None
    elif me.door is None:
        me.door = _door_ahead(me)
        # One that is in the air can't stop, so it bursts through.
        me.opens_at = me.clock + (_OPENING_SECONDS if me.body.pose() == "move" else 0.0)
    door = me.door
    if door is not None and (door.open or me.clock >= me.opens_at - INSTANT):
        me.door = None
        if not door.open:
            door.open = True
            me.emit(DoorOpened(me.actor, door))


def _door_ahead(me: Agent) -> Door | None:
    body, space = me.body, me.body.space
    if not (me.crowd.level.doors and body.mask & DOOR):
        return None
    way_x, way_y = body.way_x, body.way_y
    if body.pose() in ("jump", "fall"):
        way_x, way_y = body.step_x, body.step_y
    length = sqrt(way_x * way_x + way_y * way_y)
    if length == 0.0:
        return None
    reach = _ARM_TILES * space.tile + 2.0 * (abs(body.step_x) + abs(body.step_y))
    if body.on_cells:  # It stops in the middle of the cell before the door.
        reach = space.tile if body.blocked else 0.0
    dx, dy = way_x * reach / length, way_y * reach / length
    # The body is shrunk a little, so that a floor or a wall that it only brushes doesn't count.
    half_w, half_h = 0.98 * body.half_w, 0.98 * body.half_h
    share = space.sweep(body.x, body.y, half_w, half_h, dx, dy, DOOR)
    if share == 1.0:
        return None
    x, y, margin = body.x + dx * share, body.y + dy * share, 4.0 * space.speck
    doors: Any = me.crowd.level.doors
    if space.has_floors:
        doors = [door for door in doors if door.is_level_with(body.middle())]
    return door_at(doors, x, y, half_w + margin, half_h + margin)
