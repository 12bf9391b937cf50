"""``Transfer``: the flights to or from a moving platform that could be begun at a moment."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import DROP, FALL, JUMP, LEDGE, LIKELY, LONGEST_FLIGHT
from aggro.bodies.side.decks import Deck
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.planner import Planner
from aggro.navigation.platform.watch import Watch

_EASY_EFFORT = 0.7  # The share of its range that it is happy to use, at first.


class Transfer:
    """``lead`` is the seconds until the take-off. The best flight misses by ``short_by``."""

    __slots__ = (
        "_ahead", "_body", "_caution", "_deck", "_dest", "_dh", "_dx", "_plan", "_planner",
        "_under", "has_flown", "lead", "short_by",
    )  # fmt: skip

    def __init__(
        self, body: Mover, planner: Planner, plan: Link, under: Watch, ahead: Watch, laps: int
    ) -> None:
        self._body, self._planner, self._plan = body, planner, plan
        self._under, self._ahead = under, ahead
        self._deck: Deck | None = None
        if plan.dest.platform >= 0:
            self._deck = body.decks.of(plan.dest.platform)
        self._dest = plan.dest if self._deck is None else self._deck.floor
        self._caution = max(1.0 - 0.25 * laps, 0.0)
        self._dx = self._dh = 0.0  # The answer of ``_foresee``.
        self.lead, self.short_by, self.has_flown = 0.0, INFINITY, False

    def best(self, surface: Surface, pace: float) -> Link | None:
        """It tries the plan's own sort of move, and then each jump, the plainest first."""
        body, plan, planner = self._body, self._plan, self._planner
        side = 1.0 if plan.aim > plan.start else -1.0
        found = None
        if plan.kind == FALL and surface.beyond(side) == LEDGE:
            edge = surface.end(side)
            if abs(edge - body.x) <= 3.0 * body.ground.half_w:
                self.lead = abs(edge - body.x) / pace
                found = self._try(surface, FALL, planner.falling, edge)
        elif plan.kind == DROP and abs(plan.start - body.x) <= body.ground.margin:
            found = self._try(surface, DROP, planner.falling, body.x)
        if found is not None or (plan.kind in (FALL, DROP) and self._caution > 0.6):
            return found
        self.lead = 0.0
        for arc in planner.jumps:
            if arc.extra <= plan.extra or self._caution <= 0.6:
                found = self._try(surface, JUMP, arc, body.x)
                if found is not None:
                    break
        return found

    def is_in_range(self, source: Surface, lead: float) -> bool:
        """Whether any flight would be long enough, from the best place, after a time."""
        self.lead = lead
        self._foresee(0.0, LIKELY)
        aim = self._dest.clamp(self._body.x, 0.0) + self._dx
        self._foresee_own(source)
        start = source.secure(aim - self._dx, self._body.ground.half_w)
        x, h = start + self._dx, source.height(start) + self._dh
        for arc in self._planner.jumps:
            if self._seconds(arc, x, h, LIKELY, 0):
                return True
        return self._seconds(self._planner.falling, x, h, LIKELY, 0) > 0.0

    def offset_of(self, link: Link) -> float:
        """How far from the center of its platform one of these flights lands."""
        self._foresee(link.cost - self.lead, LIKELY)
        return link.end - self._dest.center - self._dx

    def _foresee(self, seconds: float, guess: int) -> None:
        """Work out how far the destination will have moved, this long after the take-off."""
        deck, self._dx, self._dh = self._deck, 0.0, 0.0
        if deck is not None:
            change = self._ahead.change(self._body, deck, self.lead + seconds, guess)
            self._dx, self._dh = deck.run_x * change, deck.run_h * change

    def _foresee_own(self, source: Surface) -> None:
        """The same, for what it stands on, at the take-off."""
        self._dx = self._dh = 0.0
        if source.moves and self.lead:
            deck = self._body.decks.of(source.platform)
            change = self._under.change(self._body, deck, self.lead, LIKELY)
            self._dx, self._dh = deck.run_x * change, deck.run_h * change

    def _try(self, source: Surface, kind: int, arc: JumpArc, start: float) -> Link | None:
        ground, dest, plan = self._body.ground, self._dest, self._plan
        self._foresee_own(source)
        x, h = start + self._dx, source.height(start) + self._dh
        seconds = self._seconds(arc, x, h, LIKELY, 0)
        if not (seconds and self._is_sure(arc, x, h, 0)):
            return None
        # Its own platform may have slowed by the time that it gets to the edge.
        if x != start and not self._is_sure(arc, (x + start) * 0.5, h, 0):
            return None
        self._foresee(seconds, LIKELY)
        link, dx = Link(source, dest), self._dx
        link.kind, link.start, link.fresh, link.cost = kind, start, True, self.lead + seconds
        link.held, link.extra, link.leap_at = arc.held, arc.extra, arc.leap_at
        link.end = link.then = dx + dest.clamp(x - dx, (3.0 if dest.moves else 2.0) * ground.half_w)
        self.has_flown = True
        for steering in self._steerings(kind, arc, x, link.end, seconds):
            link.aim, link.switch, link.pace = steering
            is_sure = not link.switch or self._is_sure(arc, x, h, link.switch)
            if is_sure and self._lands(link, x, h):
                return link
        if dest.moves:
            return None
        # The planned landing may be the only part of the floor that is in the clear.
        link.end, link.then, link.switch = plan.end, plan.then, plan.switch
        link.aim = plan.aim if kind != FALL else x + plan.aim - plan.start
        link.pace = ground.stride.air
        return link if self._lands(link, x, h) else None

    def _is_sure(self, arc: JumpArc, x: float, h: float, delay: int) -> bool:
        """Whether it could steer onto a platform, whatever that may do in the meantime."""
        for guess in range(0 if self._deck is None else self._ahead.guesses(self._deck)):
            if not self._seconds(arc, x, h, guess + 1, delay):
                return False
        return True

    def _seconds(self, arc: JumpArc, x: float, h: float, guess: int, delay: int) -> float:
        """How long a flight would take, or 0 if it is out of range after ``delay`` ticks."""
        ground, dest, stride = self._body.ground, self._dest, self._body.stride
        clearance = 0.1 + 0.1 * self._caution + (0.2 if arc.extra else 0.0)
        highest = arc.apex - clearance * ground.cells.tile if arc.apex > 0.0 else 0.0
        seconds = arc.apex_tick * stride.tick
        for _ in range(
            3 if self._deck is not None and self._deck.run_h else 2 if dest.moves else 1
        ):
            self._foresee(seconds, guess)
            rise = dest.height(x - self._dx) + self._dh - h
            if rise > highest:
                self.short_by = min(self.short_by, rise - highest)
                return 0.0
            seconds = arc.ticks_down_to(rise) * stride.tick
        inset = 2.0 * ground.margin + self._caution * ground.half_w
        need = abs(dest.clamp(x - self._dx, inset) + self._dx - x) + stride.stopping_distance
        # For a platform, the range of what it may do is most of the allowance.
        effort = 1.0 - (1.0 - _EASY_EFFORT) * self._caution * (0.3 if dest.moves else 1.0)
        short_by = need - effort * stride.air * (seconds - delay * stride.tick)
        self.short_by = min(self.short_by, short_by)
        return seconds if short_by <= 0.0 else 0.0

    def _steerings(
        self, kind: int, arc: JumpArc, x: float, land: float, seconds: float
    ) -> list[tuple[float, int, float]]:
        """Each is an ``aim``, a ``switch`` and a ``pace``: steadily, at once, and then late."""
        ground, plan = self._body.ground, self._plan
        air, tick = ground.stride.air, ground.stride.tick
        late = max(int((seconds - abs(land - x) / (air or 1.0)) / tick) - 2, 0)
        if kind != FALL:
            steady = min(1.15 * abs(land - x) / seconds, air)
            ways = [(land, 0, air), (x, late // 2, air), (x, late, air)]
            return ways if ground.stride.grip else [(land, 0, steady), *ways]
        side = 1.0 if plan.aim > plan.start else -1.0
        clear = x + side * ground.margin
        soon = arc.ticks_down_to(-ground.step)
        if (land - clear) * side > 0.0:
            return [(land, 0, air), (clear, max(late, soon), air)]
        return [(clear, soon, air), (clear, max(late, soon), air)]

    def _lands(self, link: Link, x: float, h: float) -> bool:
        ground, trial, dest = self._body.ground, self._planner.mover, self._dest
        trial.catch_up()
        trial.x, trial.h = x, h
        trial.take(link)
        if self._deck is not None:
            return self._lands_on_deck(trial, self._deck.half_h)
        lands = self._planner.flights.fly_out(dest.bottom - ground.nudge, LONGEST_FLIGHT)
        return lands and trial.surface is dest and dest.secure(trial.x, ground.margin) == trial.x

    def _lands_on_deck(self, trial: Mover, half_h: float) -> bool:
        """The game's platform may be solid, so it mustn't be met from below."""
        ground, deck, tick = trial.ground, self._dest, trial.stride.tick
        depth = 2.0 * (ground.half_h + half_h)
        self._foresee(0.0, LIKELY)
        above = trial.h - deck.top - self._dh
        trial.harmed = False
        while trial.surface is None and not (trial.harmed or trial.wedged or trial.fell_out()):
            trial.fly(tick)
            self._foresee(trial.ticks * tick, LIKELY)
            x, before, above = trial.x - self._dx, above, trial.h - deck.top - self._dh
            if before >= -ground.nudge and above <= 0.0:
                return deck.clamp(x, ground.half_w) == x and not trial.harmed
            is_under = deck.low < x < deck.high and before <= 0.5 * ground.cells.tile - depth
            if is_under and above < -ground.step and trial.dh > 0.0 and not self._plan.tight:
                return False
            if above < 0.0 and trial.speed < 0.0 and not trial.extra:
                return False
        return False
