"""``Transfer``: the flights to or from a moving platform that could be begun at this moment."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aggro.base.polygon import Point
from aggro.bodies.side.constants import DROP, FALL, JUMP, LEDGE, LONGEST_FLIGHT
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.watch import Motion, Watch

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower

_EASY_EFFORT = 0.7  # The share of its range that it is happy to use, at first.


class Transfer:
    """``lead`` is the seconds that it would take to walk to the take-off."""

    def __init__(
        self, follower: Follower, plan: Link, dest: Surface, watches: tuple[Watch, Watch], laps: int
    ) -> None:
        self._plan, self._dest, (self._under, self._ahead) = plan, dest, watches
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

    def shift(self, seconds: float, motion: Motion) -> Point:
        if not self._dest.moves:
            return 0.0, 0.0
        return self._ahead.shift(self._ground, seconds, motion)

    def _try(self, source: Surface, kind: int, arc: JumpArc, start: float) -> Link | None:
        ground, dest, plan = self._ground, self._dest, self._plan
        x, h, likely = start, source.height(start), self._ahead.likely()
        if source.moves and self.lead:
            dx, dh = self._under.shift(ground, self.lead, self._under.likely())
            x, h = x + dx, h + dh
        seconds = self._seconds(arc, x, h, likely, 0)
        if not (seconds and self._is_sure(arc, x, h, 0)):
            return None
        # Its own platform may have slowed by the time that it gets to the edge.
        if x != start and not self._is_sure(arc, (x + start) * 0.5, h, 0):
            return None
        dx = self.shift(self.lead + seconds, likely)[0]
        link = Link(source, dest)
        link.kind, link.start, link.fresh, link.cost = kind, start, True, self.lead + seconds
        link.held, link.extra, link.leap_at = arc.held, arc.extra, arc.leap_at
        link.end = link.then = dx + dest.clamp(x - dx, (3.0 if dest.moves else 2.0) * ground.half_w)
        self.has_flown = True
        for steering in self._steerings(kind, arc, x, link.end, seconds):
            link.aim, link.switch, link.pace = steering
            if (not link.switch or self._is_sure(arc, x, h, link.switch)) and self._lands(
                link, x, h
            ):
                return link
        if dest.moves:
            return None
        # The planned landing may be the only part of the floor that is in the clear.
        link.end, link.then, link.switch = plan.end, plan.then, plan.switch
        link.aim = plan.aim if kind != FALL else x + plan.aim - plan.start
        link.pace = self._stride.air
        return link if self._lands(link, x, h) else None

    def _is_sure(self, arc: JumpArc, x: float, h: float, delay: int) -> bool:
        """Whether it could steer onto a platform, whatever that may do in the meantime."""
        motions = self._ahead.possible(self._ground) if self._dest.moves else ()
        return all(self._seconds(arc, x, h, motion, delay) for motion in motions)

    def _seconds(self, arc: JumpArc, x: float, h: float, motion: Motion, delay: int) -> float:
        """How long a flight would take, or 0 if it is out of range after ``delay`` ticks."""
        ground, dest, tick = self._ground, self._dest, self._stride.tick
        clearance = 0.1 + 0.1 * self._caution + 0.2 * bool(arc.extra) if arc.apex > 0.0 else 0.0
        seconds, dx = arc.apex_tick * tick, 0.0
        for _ in range(3 if dest.moves else 1):
            dx, dh = self.shift(self.lead + seconds, motion)
            rise = dest.height(x - dx) + dh - h
            if rise > arc.apex - clearance * ground.cells.tile:
                return 0.0
            seconds = arc.ticks_down_to(rise) * tick
        inset = 2.0 * ground.margin + self._caution * ground.half_w
        need = abs(dest.clamp(x - dx, inset) + dx - x) + self._stride.stopping_distance
        # For a platform, the range of what it may do is most of the allowance.
        effort = 1.0 - (1.0 - _EASY_EFFORT) * self._caution * (0.3 if dest.moves else 1.0)
        return seconds if need <= effort * self._stride.air * (seconds - delay * tick) else 0.0

    def _steerings(
        self, kind: int, arc: JumpArc, x: float, land: float, seconds: float
    ) -> list[tuple[float, int, float]]:
        """Each is an ``aim``, a ``switch`` and a ``pace``: steadily, at once, and then late."""
        air, tick, plan = self._stride.air, self._stride.tick, self._plan
        late = max(int((seconds - abs(land - x) / (air or 1.0)) / tick) - 2, 0)
        if kind != FALL:
            steady = min(1.15 * abs(land - x) / seconds, air)
            ways = [(land, 0, air), (x, late // 2, air), (x, late, air)]
            return ways if self._stride.grip else [(land, 0, steady), *ways]
        side = 1.0 if plan.aim > plan.start else -1.0
        clear = x + side * self._ground.margin
        soon = arc.ticks_down_to(-self._ground.step)
        first = (land, 0, air) if (land - clear) * side > 0.0 else (clear, soon, air)
        return [first, (clear, max(late, soon), air)]

    def _lands(self, link: Link, x: float, h: float) -> bool:
        ground, trial, dest = self._ground, self._planner.mover, self._dest
        trial.catch_up()
        trial.x, trial.h = x, h
        trial.take(link)
        if dest.moves:
            return self._lands_on_deck(trial, self._ahead.likely())
        lands = trial.fly_out(dest.bottom - ground.nudge, LONGEST_FLIGHT) and trial.surface is dest
        return lands and dest.secure(trial.x, ground.margin) == trial.x

    def _lands_on_deck(self, trial: Mover, motion: Motion) -> bool:
        """The game's platform may be solid, so it mustn't be met from below."""
        ground, deck, tick = self._ground, self._dest, self._stride.tick
        depth = 2.0 * (ground.half_h + ground.decks.fixtures.tracks[deck.platform].half_h)
        above = trial.h - deck.top - self.shift(self.lead, motion)[1]
        trial.harmed = False
        while trial.surface is None and not (trial.harmed or trial.wedged or trial.fell_out()):
            trial.fly(tick)
            dx, dh = self.shift(self.lead + trial.ticks * tick, motion)
            x, before, above = trial.x - dx, above, trial.h - deck.top - dh
            if before >= -ground.nudge and above <= 0.0:
                return deck.clamp(x, ground.half_w) == x and not trial.harmed
            is_under = deck.low < x < deck.high and before <= 0.5 * ground.cells.tile - depth
            if is_under and above < -ground.step and trial.dh > 0.0 and not self._plan.tight:
                return False
            if above < 0.0 and trial.speed < 0.0 and not trial.extra:
                return False
        return False
