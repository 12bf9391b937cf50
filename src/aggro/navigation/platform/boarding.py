"""``Boarding``: waiting for the moment to get on or off a moving platform.

The jump graph says only that a move can be made at some point of a platform's run. So the walker
stands at the take-off, and on each tick asks whether a move begun now would land, first by
arithmetic and then by flying it. It is choosy at first, and less so with each lap that it misses.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import FALL, JUMP, STEP
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.stops import is_in_the_way
from aggro.navigation.platform.transfer import Transfer
from aggro.navigation.platform.watch import Watch
from aggro.state.declaration import declare
from aggro.state.facts import Nested, slots

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower

_PARKED_SECONDS = 4.0  # A platform that has stood for this long is planned with as a fixed floor.
_LAPS_OF_PARKED = 4  # No better moment will come then, so it is no longer choosy.
_RETRY_TILES = 0.15  # After a flight that fails, something must move this far before the next.


class Boarding:
    """``under`` watches the platform that it is on, and ``ahead`` the one that it waits for."""

    __slots__ = ("ahead", "last", "offset", "returns", "tried_h", "tried_x", "under", "waits")

    def __init__(self) -> None:
        self.under, self.ahead = Watch(), Watch()
        self.offset = 0.0  # How far from a platform's center it means to land.
        self.tried_x = self.tried_h = INFINITY  # Where it last tried from, relative to its goal.
        self.waits = False
        self.last, self.returns = -1, 0  # The platform that it last boarded, and how often since.

    def pass_time(self, follower: Follower, dt: float) -> None:
        """Look at the platforms that its next move depends on."""
        ground, link, surface = follower.mover.ground, follower.link, follower.mover.surface
        for watch in (self.under, self.ahead):
            watch.look(ground, dt)
            is_stopped = watch.platform >= 0 and watch.still > _PARKED_SECONDS
            if is_stopped and not ground.decks.fixtures.tracks[watch.platform].parked:
                ground.decks.fixtures.park(watch.platform)
        if surface is not None:
            if surface.platform >= 0 and surface.platform == self.ahead.platform:
                self.under, self.ahead = self.ahead, self.under
                # One that keeps losing its place on a platform has missed its moments too.
                self.returns = self.returns + 1 if surface.platform == self.last else 0
                self.last, self.under.laps = surface.platform, 2 * self.returns
            self.under.turn_to(ground, surface.platform)
            self.ahead.turn_to(ground, -1 if link is None else link.dest.platform)
        self.waits = self.waits and surface is not None and link is not None and not link.fresh

    def choose(self, follower: Follower, surface: Surface, plan: Link, pace: float) -> Link | None:
        """A link that will work if it is begun now. With none, it waits at ``follower.spot``."""
        mover, ground = follower.mover, follower.mover.ground
        dest = plan.dest if plan.dest.platform < 0 else ground.decks.deck(plan.dest.platform)
        watch = self.ahead if dest.moves else self.under
        laps = watch.laps if watch.still < _PARKED_SECONDS else _LAPS_OF_PARKED
        follower.spot, self.waits = _spot(ground, surface, plan, laps), True
        if abs(dest.height(mover.x) - mover.h) <= ground.step and not dest.upright:
            x = dest.clamp(mover.x, 2.0 * ground.margin)
            if surface.secure(x, 0.5 * ground.half_w) == x:
                follower.spot = x
                is_over = abs(x - mover.x) <= 0.5 * ground.margin
                return _step(surface, dest, mover.x) if is_over else None
        watched = ((self.under, surface), (self.ahead, dest))
        if any(on.moves and (it.platform != on.platform or it.speed < 0.0) for it, on in watched):
            return None
        if plan.kind == STEP and laps < 3 and _stays_level(ground, plan):
            return None  # There is no need to jump onto a platform that is about to dock.
        x, h = mover.x - dest.center, mover.h - dest.top
        if abs(x - self.tried_x) + abs(h - self.tried_h) < _RETRY_TILES * ground.cells.tile:
            return None
        trial = Transfer(follower, plan, dest, (self.under, self.ahead), laps)
        link = trial.best(surface, pace)
        self.tried_x, self.tried_h = (x, h) if trial.has_flown and not link else (INFINITY, 0.0)
        if link is not None:
            self.offset = link.end - dest.center - trial.shift(link.cost, self.ahead.likely())[0]
            link.cost -= trial.lead
        return link

    def home(self, mover: Mover, link: Link) -> None:
        """In the air, steer for where the platform will be."""
        ground, watch = mover.ground, self.ahead
        if not ground.decks.has(link.dest.platform):
            return
        left = max(link.cost - mover.ticks * mover.stride.tick, mover.stride.tick)
        x = ground.decks.deck(link.dest.platform).center + self.offset
        if watch.platform == link.dest.platform:
            x += watch.shift(ground, left, watch.likely())[0]
        mover.then = x
        mover.pace = min(max(mover.pace, 1.2 * abs(x - mover.x) / left), mover.stride.air)


def keep_to_edge(link: Link, margin: float) -> Link:
    """A walk off the end of a deck, brought up to where that end is now."""
    side = 1.0 if link.start > link.source.center else -1.0
    moved = link.toward(link.dest, link.end)
    moved.start = link.source.end(side)
    if link.switch or (link.aim - moved.start) * side < margin:
        moved.aim = moved.start + side * margin
    return moved


def _spot(ground: Ground, surface: Surface, plan: Link, laps: int) -> float:
    """Where to wait: at the planned take-off, or after some misses, nearer to the edge."""
    x = plan.start + (surface.center - plan.source.center if surface.moves else 0.0)
    if plan.kind == JUMP and laps % 4 >= 2:
        nearer = surface.secure(x + plan.end - plan.start, ground.half_w)
        if surface.moves or not is_in_the_way(ground, plan.dest, nearer, surface.height(nearer)):
            return nearer
    if surface.moves or plan.kind == FALL:
        return surface.secure(x, 2.0 * ground.half_w)
    return x


def _stays_level(ground: Ground, plan: Link) -> bool:
    tracks = ground.decks.fixtures.tracks
    moving = [tracks[each.platform] for each in (plan.source, plan.dest) if each.platform >= 0]
    return len(moving) == 1 and moving[0].a[1] == moving[0].b[1] and not moving[0].parked


def _step(source: Surface, dest: Surface, x: float) -> Link:
    link = Link(source, dest)
    link.start = link.end = link.aim = link.then = x
    link.fresh = True
    return link


declare(
    Boarding,
    {
        "under": Nested("under"),
        "ahead": Nested("ahead"),
        "offset": "offset",
        "boarded": slots("last", "returns"),
        "tried": slots("tried_x", "tried_h"),
        "waits": "waits",
    },
)
