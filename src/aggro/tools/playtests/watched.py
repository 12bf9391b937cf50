"""What a watcher is given. Each follows one enemy, and says what is wrong with it if anything is.

A watcher is a generator. It yields the seconds until it wants to look again, where 0 is the next
frame, and returns its complaint. It looks seldom until it has a suspicion, so it costs very little.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from math import sqrt

from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.brain.agent import Agent, agent_of
from aggro.enemy.enemy import Enemy

THROWN_SECONDS = 3.0  # For so long after a blow, a fall may be the blow's doing.

Watching = Generator[float, None, "str | None"]


class Watched:
    """One enemy, and what has lately happened to it."""

    __slots__ = (
        "agent", "attacked_at", "blows", "enemy", "everyone", "misses", "neighbors", "now",
        "struck_at",
    )  # fmt: skip

    def __init__(
        self,
        enemy: Enemy,
        neighbors: Callable[[Agent], list[Agent]],
        everyone: Callable[[], list[Agent]],
    ) -> None:
        self.enemy, self.agent = enemy, agent_of(enemy)
        self.neighbors = neighbors  # It gives those who were lately near an enemy.
        self.everyone = everyone
        self.now = 0.0
        self.attacked_at = self.struck_at = -THROWN_SECONDS
        self.blows: list[Point] = []  # Where each came from, since a watcher last read them.
        self.misses = 0  # The swings that it has begun since it last hit or shot.

    def span(self) -> float:
        """A length that a player would notice."""
        body = self.agent.body
        return max(2.0 * body.half_w, 0.5 * body.space.tile)


def apart(place: Place, point: tuple[float, ...]) -> float:
    dx, dy = place.x - point[0], place.y - point[1]
    return sqrt(dx * dx + dy * dy)
