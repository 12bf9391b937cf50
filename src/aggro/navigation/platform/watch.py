"""``Watch``: how a walker learns the motion of a platform, by looking at it."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import LIKELY
from aggro.bodies.side.decks import Deck
from aggro.bodies.side.mover import Mover
from aggro.navigation.platform.timetable import Timetable
from aggro.state.declaration import declare
from aggro.state.facts import Nested

_WINDOW = 0.1  # Seconds over which speed is measured: a game's frames and a world's steps differ.
_SLOW, _FAST, _FAST_AND_BACK = 1, 2, 3  # The guesses that are not the likely one.
_OFF_TIME, _OFF_TILES = 0.04, 0.2  # How far from its timetable a platform may be.
# One that stands for this many seconds has stopped. Many wait a while at each end.
_STOPPED, _STOPPED_AT_END = 4.0, 10.0


class Watch:
    """It expects a platform to go on at its speed and turn at each end, until it knows better.

    Places are shares of the track, and speeds are shares a second.
    """

    __slots__ = (
        "gone", "knows_speed", "laps", "platform", "share", "side", "speed", "still", "time",
        "timetable", "top_speed", "turned_at",
    )  # fmt: skip

    def __init__(self) -> None:
        self.begin(-1, 0.0)

    def begin(self, platform: int, share: float) -> None:
        self.platform, self.share = platform, share
        self.side = 0.0  # The way that it last moved.
        self.speed, self.top_speed = -1.0, 0.0  # The speed is negative until it has been measured.
        self.gone = self.time = 0.0  # How far it has gone in the present window, and in how long.
        self.still = 0.0  # Seconds since it last moved.
        self.knows_speed = False  # Whether it has been timed in mid-run, where it is quickest.
        self.laps, self.turned_at = 0, -1.0  # How often it has turned, and where it last did.
        self.timetable: Timetable | None = None

    def turn_to(self, mover: Mover, platform: int) -> bool:
        """Returns whether it was watching another."""
        if platform == self.platform:
            return False
        self.begin(platform, 0.0 if platform < 0 else mover.decks.of(platform).share)
        return True

    def look(self, mover: Mover, dt: float) -> None:
        if not mover.decks.has(self.platform):
            self.platform = -1
            return
        deck, before = mover.decks.of(self.platform), self.share
        self.share = deck.share
        moved = self.share - before
        self.still = self.still + dt if moved == 0.0 else 0.0
        self.gone += abs(moved)
        self.time += dt
        if self.time >= _WINDOW - 1e-9:
            self.speed, self.gone, self.time = self.gone / self.time, 0.0, 0.0
            self.top_speed = max(self.top_speed, self.speed)
            self.knows_speed |= self.speed > 0.0 and 0.3 < self.share < 0.7
        timetable = self.timetable = self.timetable or Timetable()
        if moved * self.side < 0.0:
            self.laps += 1
            # A game may use only part of the track, and a lap can't be timed where it never comes.
            is_short = (before < timetable.mark) == (self.turned_at < timetable.mark)
            if is_short and self.turned_at >= 0.0:
                timetable.mark = 0.5 * (before + self.turned_at)
            self.turned_at = before
        if moved != 0.0:
            self.side = 1.0 if moved > 0.0 else -1.0
        off = _OFF_TILES * mover.ground.cells.tile / (abs(deck.run_x) + abs(deck.run_h))
        timetable.note(before, self.share, off + _OFF_TIME * self.top_speed, dt)

    def is_sure(self) -> bool:
        """Whether the platform has kept to a timetable for a whole lap."""
        return self.timetable is not None and self.timetable.is_trusted()

    def has_stopped(self) -> bool:
        limit = _STOPPED if 0.02 < self.share < 0.98 else _STOPPED_AT_END
        return self.still > limit and not self.is_sure()

    def guesses(self, deck: Deck) -> int:
        """How many guesses, from 1 up, cover what else the platform may well do.

        It may be a little off its timetable. With none, it may slow, speed up or wait at an end.
        """
        return 0 if deck.is_parked else _FAST if self.is_sure() else _FAST_AND_BACK

    def change(self, mover: Mover, deck: Deck, seconds: float, guess: int) -> float:
        """By what share of its track it will have moved after a time."""
        if self.timetable is not None and self.timetable.is_trusted():
            off = 0.0 if guess == LIKELY else -_OFF_TIME if guess == _SLOW else _OFF_TIME
            return self.timetable.change(max(seconds + off, 0.0))
        speed = max(self.speed, 0.0)
        if guess == _SLOW:
            speed *= 0.7
        elif guess != LIKELY:
            speed = self.top_speed
            if not self.knows_speed:
                usual = 0.8 * mover.stride.run / (abs(deck.run_x) + abs(deck.run_h))
                speed = max(1.3 * speed, usual)
        turns = INFINITY if guess == LIKELY else 1.0 if guess == _FAST_AND_BACK else 0.0
        side = self.side or (1.0 if self.share < 0.5 else -1.0)
        share = min(max(self.share + side * speed * seconds, -turns), 1.0 + turns) % 2.0
        return min(share, 2.0 - share) - self.share


declare(
    Watch,
    {name: name for name in Watch.__slots__}
    | {"timetable": Nested("timetable", lambda _: Timetable())},
)
