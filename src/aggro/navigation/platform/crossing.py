"""``Crossing``: holding a jump back while a moving platform would be in its way.

It is for a body that the game moves, since the game's platforms may be solid.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link
from aggro.navigation.platform.stops import platform_across
from aggro.navigation.platform.watch import Motion, Watch
from aggro.state.declaration import declare
from aggro.state.facts import Nested

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower

_LOOK_SECONDS = 0.1
_MOST_LAPS = 4  # If no moment is clear in this many, it hopes that the platform isn't solid.
_LONGEST_STOP = 2.5  # Nor does it wait for longer than this on one that stands still.


class Crossing:
    __slots__ = ("look_in", "watch")

    def __init__(self) -> None:
        self.watch, self.look_in = Watch(), 0.0

    def is_clear(self, follower: Follower, link: Link) -> bool:
        ground, watch = follower.mover.ground, self.watch
        planner = follower.graph.planner
        watch.turn_to(ground, platform_across(ground, link, planner.highest.apex))
        if watch.platform < 0 or watch.laps >= _MOST_LAPS or watch.still > _LONGEST_STOP:
            return True
        if watch.speed < 0.0 or self.look_in > 0.0:
            return False
        self.look_in, points = _LOOK_SECONDS, planner.trace(link)
        motions = [watch.likely(), *watch.possible(ground)]
        return not any(self._meets(ground, points, motion) for motion in motions)

    def _meets(self, ground: Ground, points: list[tuple[float, float]], motion: Motion) -> bool:
        """Whether a flight would run into the platform. Landing on it does no harm."""
        fixtures, number = ground.decks.fixtures, self.watch.platform
        track, (center_x, center_y, _) = fixtures.tracks[number], fixtures.positions[number]
        wide, high = track.half_w + ground.half_w, track.half_h + ground.half_h
        was_above = False
        for tick, (x, y) in enumerate(points):
            dx, dh = self.watch.shift(ground, tick * ground.stride.tick, motion)
            above = (y - center_y) * ground.up - dh
            if abs(x - center_x - dx) < wide and -high - ground.step < above < high - ground.step:
                return not was_above
            was_above = above >= high - ground.step
        return False

    def pass_time(self, ground: Ground, dt: float) -> None:
        self.watch.look(ground, dt)
        self.look_in -= dt


declare(Crossing, {"watch": Nested("watch"), "look_in": "look_in"})
