"""``Watch``: how a walker learns the motion of a platform, by looking at it."""

from __future__ import annotations

from typing import NamedTuple

from aggro.base.numeric import INFINITY
from aggro.base.polygon import Point
from aggro.bodies.side.ground import Ground
from aggro.state.declaration import declare

_WINDOW = 0.1  # Seconds over which speed is measured: a game's frames and a world's steps differ.


class Motion(NamedTuple):
    speed: float
    turns: float  # How often it turns round at an end, before it stays at one.


class Watch:
    """It expects a platform to go on at its speed, and to turn at each end.

    Places are shares of the track, and speeds are shares a second.
    """

    __slots__ = (
        "gone",
        "knows_speed",
        "laps",
        "platform",
        "share",
        "side",
        "speed",
        "still",
        "time",
        "top_speed",
    )

    def __init__(self) -> None:
        self.begin(-1, 0.0)

    def begin(self, platform: int, share: float) -> None:
        self.platform, self.share = platform, share
        self.side = 0.0  # The way that it last moved.
        self.speed, self.top_speed = -1.0, 0.0  # The speed is negative until it has been measured.
        self.gone = self.time = 0.0  # How far it has gone in the present window, and in how long.
        self.still = 0.0  # Seconds since it last moved.
        self.knows_speed = False  # Whether it has been timed in mid-run, where it is quickest.
        self.laps = 0  # How often it has turned.

    def turn_to(self, ground: Ground, platform: int) -> None:
        if platform != self.platform:
            self.begin(platform, 0.0 if platform < 0 else _share_of(ground, platform))

    def look(self, ground: Ground, dt: float) -> None:
        if self.platform < 0 or not ground.decks.has(self.platform):
            self.platform = -1
            return
        share = _share_of(ground, self.platform)
        moved, self.share = share - self.share, share
        self.still = self.still + dt if moved == 0.0 else 0.0
        if moved != 0.0:
            side = 1.0 if moved > 0.0 else -1.0
            self.laps += side == -self.side
            self.side = side
        self.gone += abs(moved)
        self.time += dt
        if self.time >= _WINDOW - 1e-9:
            self.speed, self.gone, self.time = self.gone / self.time, 0.0, 0.0
            self.top_speed = max(self.top_speed, self.speed)
            self.knows_speed |= self.speed > 0.0 and 0.3 < share < 0.7

    def likely(self) -> Motion:
        return Motion(max(self.speed, 0.0), INFINITY)

    def possible(self, ground: Ground) -> list[Motion]:
        """What else it may well do: slow down, wait at its next end, or pick up speed.

        After many laps with no moment that is safe against all of those, it stops fearing them.
        """
        track = ground.decks.fixtures.tracks[self.platform]
        if track.parked:
            return []
        doubt = min(max(2.0 - self.laps / 12.0, 0.0), 1.0)
        fastest = max(self.top_speed, self.speed)
        if not self.knows_speed:
            length = abs(track.b[0] - track.a[0]) + abs(track.b[1] - track.a[1])
            fastest = max(1.3 * fastest, 0.8 * ground.stride.run / length)
        fastest = self.speed + (fastest - self.speed) * doubt
        turns = 0.0 if doubt > 0.0 else INFINITY
        slowest = self.speed * (1.0 - 0.3 * doubt)
        return [Motion(slowest, turns), Motion(fastest, turns), Motion(fastest, turns + 1.0)]

    def shift(self, ground: Ground, seconds: float, motion: Motion) -> Point:
        """How far its x and its height will have changed after a time."""
        side = self.side or (1.0 if self.share < 0.5 else -1.0)
        share = self.share + side * motion.speed * seconds
        share = min(max(share, -motion.turns), 1.0 + motion.turns) % 2.0
        change = min(share, 2.0 - share) - self.share
        (ax, ay), (bx, by) = ground.decks.fixtures.tracks[self.platform][2:4]
        return (bx - ax) * change, (by - ay) * change * ground.up


def _share_of(ground: Ground, platform: int) -> float:
    fixtures = ground.decks.fixtures
    x, y, _ = fixtures.positions[platform]
    return fixtures.tracks[platform].share(x, y)


declare(Watch, {name: name for name in Watch.__slots__})
