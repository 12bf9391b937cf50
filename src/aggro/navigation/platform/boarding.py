"""``Boarding``: waiting for the moment to get on or off a moving platform.

The jump graph says only that a move can be made at some point of a platform's run. So the walker
stands at the take-off, and on each tick asks whether a move begun now would land, first by
arithmetic and then by flying it. It is choosy at first, and less so with each lap that it misses.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.numeric import INFINITY
from aggro.base.polygon import Point
from aggro.bodies.side.constants import DROP, FALL, JUMP, LEDGE, LONGEST_FLIGHT, STEP
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.stops import is_in_the_way
from aggro.navigation.platform.watch import Watch
from aggro.state.declaration import declare
from aggro.state.facts import Nested, slots

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower

_PARKED_SECONDS = 4.0  # A platform that has stood for this long is planned with as a fixed floor.
_RETRY_TILES = 0.15  # After a flight that fails, something must move this far before the next.
_EASY_EFFORT = 0.7  # The share of its range that it is happy to use.


class Boarding:
    """``under`` watches the platform that it is on, and ``ahead`` the one that it waits for."""

    __slots__ = ("ahead", "offset", "tried_h", "tried_x", "under", "waits")

    def __init__(self) -> None:
        self.under, self.ahead = Watch(), Watch()
        self.offset = 0.0  # How far from a platform's center it means to land.
        self.tried_x = self.tried_h = INFINITY  # Where it last tried from, relative to its goal.
        self.waits = False

    def pass_time(self, follower: Follower, dt: float) -> None:
        """Look at the platforms that its next move depends on."""
        ground, link, surface = follower.mover.ground, follower.link, follower.mover.surface
        if surface is not None:
            if surface.platform >= 0 and surface.platform == self.ahead.platform:
                self.under, self.ahead = self.ahead, self.under
                self.under.laps = 0
            self.under.turn_to(ground, surface.platform)
            self.ahead.turn_to(ground, -1 if link is None else link.dest.platform)
        self.waits = self.waits and surface is not None and link is not None and not link.fresh
        for watch in (self.under, self.ahead):
            watch.look(ground, dt)
            is_stopped = watch.platform >= 0 and watch.still > _PARKED_SECONDS
            if is_stopped and not ground.decks.fixtures.tracks[watch.platform].parked:
                ground.decks.fixtures.park(watch.platform)

    def choose(self, follower: Follower, surface: Surface, plan: Link, pace: float) -> Link | None:
        """A link that will work if it is begun now. With none, it waits at ``follower.spot``."""
        mover, ground = follower.mover, follower.mover.ground
        dest = plan.dest if plan.dest.platform < 0 else ground.decks.deck(plan.dest.platform)
        laps = max(self.under.laps, self.ahead.laps)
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
        trial = _Trial(self, follower, plan, dest, laps)
        link = trial.best(surface, pace)
        self.tried_x, self.tried_h = (x, h) if trial.has_flown and not link else (INFINITY, 0.0)
        if link is not None:
            self.offset = link.end - dest.center - trial.shift(link.cost, self.ahead.speed)[0]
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
            x += watch.shift(ground, left, watch.speed)[0]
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


class _Trial:
    """The moves that could be begun at this moment. ``lead`` is the walk to the take-off."""

    def __init__(
        self, boarding: Boarding, follower: Follower, plan: Link, dest: Surface, laps: int
    ) -> None:
        self._boarding, self._plan, self._dest = boarding, plan, dest
        self._body, self._planner = follower.mover, follower.graph.planner
        self._ground, self._stride = follower.mover.ground, follower.mover.stride
        self._caution = max(1.0 - 0.25 * laps, 0.0)
        self.lead, self.has_flown = 0.0, False

    def best(self, surface: Surface, pace: float) -> Link | None:
        """It tries the plan's own sort of move, and then each jump, the plainest first."""
        body, plan, planner = self._body, self._plan, self._planner
        side = 1.0 if plan.aim > plan.start else -1.0
        found = None
        if plan.kind == FALL and surface.beyond(side) == LEDGE:
            edge = surface.end(side)
            if abs(edge - body.x) <= 3.0 * self._ground.half_w:
                self.lead = abs(edge - body.x) / pace
                found = self._try(surface, FALL, planner.falling, edge)
        elif plan.kind == DROP and abs(plan.start - body.x) <= self._ground.margin:
            found = self._try(surface, DROP, planner.falling, body.x)
        if found is not None or (plan.kind in (FALL, DROP) and self._caution > 0.6):
            return found
        self.lead = 0.0
        for arc in planner.jumps:
            is_needless = arc.extra > plan.extra and self._caution > 0.6
            if not is_needless and (found := self._try(surface, JUMP, arc, body.x)):
                break
        return found

    def shift(self, seconds: float, speed: float) -> Point:
        if not self._dest.moves:
            return 0.0, 0.0
        return self._boarding.ahead.shift(self._ground, seconds, speed)

    def _try(self, source: Surface, kind: int, arc: JumpArc, start: float) -> Link | None:
        ground, dest, plan = self._ground, self._dest, self._plan
        x, h, under = start, source.height(start), self._boarding.under
        if source.moves and self.lead:
            dx, dh = under.shift(ground, self.lead, under.speed)
            x, h = x + dx, h + dh
        speeds = self._boarding.ahead.speeds(ground, self._caution) if dest.moves else (0.0,)
        seconds = self._seconds(arc, x, h, speeds[0])
        if not (seconds and all(self._seconds(arc, x, h, speed) for speed in speeds[1:])):
            return None
        dx = self.shift(self.lead + seconds, speeds[0])[0]
        link = Link(source, dest)
        link.kind, link.start, link.fresh, link.cost = kind, start, True, self.lead + seconds
        link.held, link.extra, link.leap_at = arc.held, arc.extra, arc.leap_at
        link.end = link.then = dx + dest.clamp(x - dx, (3.0 if dest.moves else 2.0) * ground.half_w)
        self.has_flown = True
        for steering in self._steerings(kind, arc, x, link.end, seconds):
            link.aim, link.switch, link.pace = steering
            if self._lands(link, x, h, speeds[0]):
                return link
        if not dest.moves:  # The planned landing may be the only part of it that is in the clear.
            link.end, link.then, link.switch, link.pace = (
                plan.end, plan.then, plan.switch, self._stride.air,
            )  # fmt: skip
            link.aim = plan.aim if kind != FALL else x + plan.aim - plan.start
            if self._lands(link, x, h, 0.0):
                return link
        return None

    def _seconds(self, arc: JumpArc, x: float, h: float, speed: float) -> float:
        """How long a flight to the destination would take, or 0 if it is out of easy range."""
        ground, dest, tick = self._ground, self._dest, self._stride.tick
        clearance = (0.1 + 0.1 * self._caution) * ground.cells.tile if arc.apex > 0.0 else 0.0
        seconds, dx = arc.apex_tick * tick, 0.0
        for _ in range(3 if dest.moves else 1):
            dx, dh = self.shift(self.lead + seconds, speed)
            rise = dest.height(x - dx) + dh - h
            if rise > arc.apex - clearance:
                return 0.0
            seconds = arc.ticks_down_to(rise) * tick
        inset = ground.margin + self._caution * ground.half_w
        need = abs(dest.clamp(x - dx, inset) + dx - x) + self._stride.stopping_distance
        effort = 1.0 - (1.0 - _EASY_EFFORT) * self._caution
        if dest.moves:
            effort = 0.5 + 0.5 * effort  # The range of its speeds has been allowed for too.
        return seconds if need <= effort * self._stride.air * seconds else 0.0

    def _steerings(
        self, kind: int, arc: JumpArc, x: float, land: float, seconds: float
    ) -> list[tuple[float, int, float]]:
        """Each is an ``aim``, a ``switch`` and a ``pace``: steadily, at once, and then late."""
        air, tick, plan = self._stride.air, self._stride.tick, self._plan
        late = max(int((seconds - abs(land - x) / (air or 1.0)) / tick) - 2, 0)
        if kind != FALL:
            steady = min(1.15 * abs(land - x) / seconds, air)
            ways = [(land, 0, air), (x, late, air)]
            return ways if self._stride.grip else [(land, 0, steady), *ways]
        side = 1.0 if plan.aim > plan.start else -1.0
        clear = x + side * self._ground.margin
        soon = arc.ticks_down_to(-self._ground.step)
        first = (land, 0, air) if (land - clear) * side > 0.0 else (clear, soon, air)
        return [first, (clear, max(late, soon), air)]

    def _lands(self, link: Link, x: float, h: float, speed: float) -> bool:
        ground, trial, dest = self._ground, self._planner.mover, self._dest
        trial.catch_up()
        trial.x, trial.h = x, h
        trial.take(link)
        if dest.moves:
            return self._lands_on_deck(trial, speed)
        lands = trial.fly_out(dest.bottom - ground.nudge, LONGEST_FLIGHT) and trial.surface is dest
        return lands and dest.secure(trial.x, ground.margin) == trial.x

    def _lands_on_deck(self, trial: Mover, speed: float) -> bool:
        """The game's platform may be solid, so it mustn't be met from below."""
        ground, deck, tick = self._ground, self._dest, self._stride.tick
        depth = 2.0 * (ground.half_h + ground.decks.fixtures.tracks[deck.platform].half_h)
        above = trial.h - deck.top - self.shift(self.lead, speed)[1]
        trial.harmed = False
        while trial.surface is None and not (trial.harmed or trial.wedged or trial.fell_out()):
            trial.fly(tick)
            dx, dh = self.shift(self.lead + trial.ticks * tick, speed)
            x, before, above = trial.x - dx, above, trial.h - deck.top - dh
            if before >= -ground.nudge and above <= 0.0:
                return deck.clamp(x, ground.half_w) == x and not trial.harmed
            if before <= -depth < above and deck.low < x < deck.high and not self._plan.tight:
                return False
            if above < 0.0 and trial.speed < 0.0 and not trial.extra:
                return False
        return False


declare(
    Boarding,
    {
        "under": Nested("under"),
        "ahead": Nested("ahead"),
        "offset": "offset",
        "tried": slots("tried_x", "tried_h"),
        "waits": "waits",
    },
)
