"""``LinkTester``: simulates moves on the real physics, and keeps those that land as links."""

from __future__ import annotations

from aggro.bodies.side.constants import JOIN, JUMP, LONGEST_FLIGHT, STEP, WALL
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.flights import Flights
from aggro.navigation.platform.ranges import FLIGHT_COST
from aggro.navigation.platform.stops import is_in_the_way, is_too_high, platform_across, wait_for

# These seconds are added to links' costs, so that a walker avoids needless or risky jumps.
_STEP_COST = 0.01
_RISK_COST = 0.5
_TIGHT_COST = 2.0
_DARING_COST = 12.0  # For a jump across a platform's track, or a double jump to or from one.


class LinkTester:
    """The links found so far from one surface: to ``only``, or if that is None, to any other.

    ``jumps`` are the arcs that begin there. ``left``, ``right`` and ``lowest`` bound its flights.
    """

    __slots__ = (
        "_draft", "_flights", "_only", "_spacing", "ground", "jumps", "left", "links", "lowest",
        "mover", "persists", "right", "source",
    )  # fmt: skip

    def __init__(
        self, flights: Flights, source: Surface, jumps: list[JumpArc], only: Surface | None
    ) -> None:
        self._flights, self.source, self.jumps, self._only = flights, source, jumps, only
        self.persists = only is None  # Whether to try the moves that seldom work, too.
        self.mover = flights.mover
        self.ground: Ground = flights.mover.ground
        self.links: list[Link] = []
        self.left, self.right, self.lowest = source.left, source.right, source.bottom
        self._draft = Link(source, source)
        self._spacing = 3.0 * max(self.ground.cells.tile, 2.0 * self.ground.half_w)

    def wants(self, dest: Surface) -> bool:
        return dest.safe and (
            dest is self._only or (self._only is None and dest is not self.source)
        )

    def has(self, dest: Surface, start: float) -> bool:
        """Whether a link to a surface already starts near a place."""
        for link in self.links:
            if link.dest is dest and abs(link.start - start) < self._spacing and not link.tight:
                return True
        return False

    def reaches(self, dest: Surface) -> bool:
        for link in self.links:
            if link.dest is dest:
                return True
        return False

    def samples(self, low: float, high: float) -> list[float]:
        """Take-off places along a stretch, close enough that none is a long detour."""
        count = 1 + int((high - low) / (1.5 * self._spacing))
        return [low + (high - low) * (number + 0.5) / count for number in range(count)]

    def step(self, start: float, dest: Surface, end: float) -> None:
        self.links.append(_step(self.source, start, dest, end))

    def begin(self, kind: int, start: float, arc: JumpArc | None) -> None:
        """Set how the next flights take off. A jump has an arc."""
        draft = self._draft
        draft.kind, draft.start, draft.held, draft.extra = kind, start, False, 0
        if arc is not None:
            draft.held, draft.extra, draft.leap_at = arc.held, arc.extra, arc.leap_at

    def fly(
        self, wanted: Surface | None, aim: float, switch: int, then: float, pace: float
    ) -> bool:
        """Simulate one flight, and return whether it lands on ``wanted`` with room to spare.

        The steering is as in ``Link``. A safe landing anywhere else is kept too.
        """
        draft, mover, source = self._draft, self.mover, self.source
        draft.aim, draft.switch, draft.then, draft.pace = aim, max(switch, 0), then, pace
        draft.grab = wanted is not None and wanted.upright
        if mover.grip > 0.0:
            draft.pace, draft.run_up = mover.stride.air, self._run_up(draft)
        is_timed = source.platform >= 0 or (wanted is not None and wanted.platform >= 0)
        mover.stops = (source, wanted or source) if is_timed else ()
        mover.stand(source, draft.start)
        mover.take(draft)
        lowest = self.ground.pit if wanted is None else wanted.bottom - self.ground.nudge
        flights = self._flights
        flights.left, flights.right, flights.low = self.left, self.right, self.lowest
        if wanted is not None:  # It may go this far and come back.
            flights.left, flights.right = min(self.left, aim), max(self.right, aim)
        landed = self._fly_out(lowest)
        mover.stops = ()
        self.left, self.right, self.lowest = flights.left, flights.right, flights.low
        dest = mover.surface
        if not landed or dest is None or not self.wants(dest):
            return False
        end = mover.at()
        tight = self._is_tight(dest, end) or (
            draft.kind == JUMP and self._is_tight(source, draft.start)
        )
        if mover.grip > 0.0 and not dest.upright:  # It will skid on a little.
            share = mover.dx / max(mover.stride.run * mover.stride.tick, self.ground.nudge)
            rest = end + mover.stride.stopping_distance * share * abs(share)
            tight = tight or (self._is_tight(dest, rest) and dest.beyond(share) != WALL)
        if draft.extra and not dest.upright:  # A game may press the second jump a frame late.
            tight = tight or is_too_high(self.ground, draft, mover.peak, mover.h, 1)
        if source.platform >= 0 or dest.platform >= 0:
            doubts = 2 if draft.extra else 1
            if (
                tight
                or dest.upright
                or is_too_high(self.ground, draft, mover.peak, mover.h, doubts)
            ):
                return False
            tight = is_in_the_way(self.ground, dest, draft.start, source.height(draft.start))
        if not (self.reaches(dest) if tight else self.has(dest, draft.start)):
            self._keep(dest, end, tight)
        return dest is wanted and not tight

    def _run_up(self, draft: Link) -> float:
        """The side that a coasting body runs toward to take off, or 0 if it starts from rest."""
        length = self.ground.stride.stopping_distance
        side = 1.0 if draft.aim > draft.start else -1.0
        if self.source.upright or abs(draft.aim - draft.start) < 2.0 * length:
            return 0.0
        behind = draft.start - side * (1.5 * length + self.ground.margin)
        return side if self.source.secure(behind, self.ground.half_w) == behind else 0.0

    def _is_tight(self, surface: Surface, at: float) -> bool:
        margin = self.ground.margin
        return not surface.upright and abs(surface.secure(at, margin) - at) > margin * 0.01

    def _fly_out(self, lowest: float) -> bool:
        mover = self.mover
        if self.source.safe:
            return self._flights.fly_out(lowest, LONGEST_FLIGHT)
        # On the way out of a hazard, touching it can't be helped.
        while not self._flights.fly_out(lowest, LONGEST_FLIGHT) and mover.surface is None:
            sunk = mover.h < lowest - self.ground.step and mover.speed <= 0.0
            if not mover.harmed or sunk or mover.wedged:
                break
        return mover.surface is not None

    def _keep(self, dest: Surface, end: float, tight: bool) -> None:
        link = self._draft.toward(dest, end)
        link.tight = tight
        link.cost = self.mover.ticks * self.ground.stride.tick + FLIGHT_COST
        comfort = self.ground.half_w * 0.99
        if not dest.upright and dest.secure(end, comfort) != end:
            link.cost += _RISK_COST
        if tight:
            link.cost += _TIGHT_COST
        if link.kind == JUMP:
            link.cost += FLIGHT_COST * (1 + 2 * link.extra)
        if self.source.platform >= 0 or dest.platform >= 0:
            link.cost += wait_for(self.ground, self.source, dest) + _DARING_COST * link.extra
        if link.kind == JUMP and self.ground.decks.fixtures.tracks:
            apex = self.mover.peak - self.source.height(link.start)
            if platform_across(self.ground, link, apex) >= 0:
                link.cost += _DARING_COST
        self.links.append(link)


def step_onward(ground: Ground, floor: Surface, side: float) -> Link | None:
    """The step onto the safe floor that carries on from one end of another, if there is one."""
    joins = floor.beyond(side) == JOIN and floor.platform < 0
    following = ground.next_floor(floor, side) if joins else None
    if following is None or not following.safe:
        return None
    return _step(floor, floor.end(side), following, floor.end(side) + side * ground.nudge)


def _step(source: Surface, start: float, dest: Surface, end: float) -> Link:
    link = Link(source, dest)
    link.kind, link.start, link.end, link.cost = STEP, start, end, _STEP_COST
    link.aim = link.then = dest.x_at(end)
    link.drop = source.height(start) - dest.height(end)
    return link
