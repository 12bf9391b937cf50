"""``Crossing``: holding a jump back while a moving platform would be in its way.

It is for a body that the game moves, since the game's platforms may be solid.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link
from aggro.navigation.platform.watch import Watch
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

    def is_clear(self, follower: Follower, link: Link, platform: int) -> bool:
        """Whether a jump that is begun now will miss a platform whose track it crosses."""
        mover, watch = follower.mover, self.watch
        watch.turn_to(mover, platform)
        if watch.laps >= _MOST_LAPS or watch.still > _LONGEST_STOP:
            return True
        if watch.speed < 0.0 or self.look_in > 0.0:
            return False
        self.look_in, points = _LOOK_SECONDS, follower.graph.planner.trace(link)
        guesses = range(watch.guesses(mover.decks.of(platform)) + 1)
        return not any(self._meets(mover, points, guess) for guess in guesses)

    def _meets(self, mover: Mover, points: list[tuple[float, float]], guess: int) -> bool:
        """Whether a flight would run into the platform. Landing on it does no harm."""
        ground, deck = mover.ground, mover.decks.of(self.watch.platform)
        center, middle = deck.floor.center, deck.floor.top - deck.half_h
        wide, high = deck.half_w + ground.half_w, deck.half_h + ground.half_h
        up, step, tick, was_above = ground.up, ground.step, ground.stride.tick, False
        for number, (x, y) in enumerate(points):
            change = self.watch.change(mover, deck, number * tick, guess)
            above = y * up - middle - deck.run_h * change
            if abs(x - center - deck.run_x * change) < wide and -high < above + step < high:
                return not was_above
            was_above = above + step >= high
        return False

    def pass_time(self, mover: Mover, dt: float) -> None:
        if self.watch.platform >= 0:
            self.watch.look(mover, dt)
        self.look_in -= dt


declare(Crossing, {"watch": Nested("watch"), "look_in": "look_in"})
