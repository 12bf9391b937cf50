"""Moving a side-view body with a ``Grip``, in place of its legs and gravity."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.buttons import CLING_DOWN, CLING_LEFT, CLING_RIGHT, CLING_UP
from aggro.bodies.side.clinging import Grip

if TYPE_CHECKING:
    from aggro.navigation.platform.navigator import PlatformNavigator

_SLANT = 0.3  # A part of a normal that is smaller than this isn't shown.


def crawl(navigator: PlatformNavigator, grip: Grip, speed: float, dt: float) -> None:
    """Hold on for this tick. In a tick with no call, the body falls as any other does."""
    body, mover = navigator.side_body, navigator.side_body.mover
    ground, x, h = mover.ground, grip.x, grip.h
    grip.advance(ground, speed * dt)
    if not grip.holds:
        return
    if speed > 0.0:
        body.way_x = grip.turn * grip.normal_h + 0.0
        body.way_y = -grip.turn * grip.normal_x * ground.up + 0.0
        body.set_facing(body.way_x, 1.0)
    body.spent += dt
    body.buttons |= _bit(grip.normal_x, CLING_LEFT, CLING_RIGHT)
    body.buttons |= _bit(grip.normal_h, CLING_DOWN, CLING_UP)
    if body.owned:
        mover.x, mover.h = grip.x, grip.h
        body.follow_mover()
    else:
        body.x, body.y = body.x + grip.x - x, body.y + (grip.h - h) * ground.up
        lift = (body.half_h - ground.half_h) * ground.up  # The game's rect may have grown.
        navigator.rail = grip.x, ground.y_of(grip.h) + lift
    mover.launch(0.0)
    navigator.follower.lose_course()


def _bit(normal: float, if_positive: int, if_negative: int) -> int:
    return if_positive if normal > _SLANT else if_negative if normal < -_SLANT else 0


def is_off_course(navigator: PlatformNavigator, grip: Grip) -> bool:
    """Whether it has fallen or been moved since it last crawled."""
    mover, ground = navigator.side_body.mover, navigator.side_body.mover.ground
    slack = ground.nudge if navigator.body.owned else 0.5 * ground.cells.tile
    return abs(mover.x - grip.x) + abs(mover.h - grip.h) > slack


def can_drop(navigator: PlatformNavigator) -> bool:
    """Whether a fall straight down from here would end safely."""
    mover = navigator.side_body.mover
    mover.launch(0.0)
    return bool(navigator.follower.graph.planner.lands_safely(mover))


def let_go(navigator: PlatformNavigator) -> None:
    navigator.side_body.mover.launch(0.0)
    navigator.follower.steered = True
