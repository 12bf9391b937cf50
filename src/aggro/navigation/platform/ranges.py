"""``Ranges``: how far a body's moves could go through empty air, which rules most of them out."""

from __future__ import annotations

from operator import attrgetter

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import LEDGE, ONE_WAY
from aggro.bodies.side.decks import STOP_TILES
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.stride import JumpArc, Stride
from aggro.bodies.side.surface import Surface
from aggro.navigation.platform.stops import wait_for

FLIGHT_COST = 0.15  # The seconds added to the cost of a flight, and again to that of a jump.
_APEX = attrgetter("apex")
_SHAFT_TILES = 24.0
_RISES_KEPT = 4096


class Ranges:
    """A ``rise`` is a height above the take-off.

    A surface that is more than ``deep`` below another is probably hidden from it by others. One
    that is more than ``deepest`` below is left for the other's whole plan to find.
    """

    __slots__ = (
        "_farthest", "_ground", "_sprung", "_ticks", "deep", "deepest", "falling", "highest",
        "jumps", "per_tick",
    )  # fmt: skip

    def __init__(self, ground: Ground) -> None:
        stride = ground.stride
        self._ground = ground
        self.per_tick = max(stride.air * stride.tick, ground.cells.skin)
        self.falling = JumpArc(stride, 0.0, False)
        self.jumps = arcs_of(stride, stride.jump)
        self.highest = max([self.falling, *self.jumps], key=_APEX)
        self.deep = self.highest.apex + 2.0 * ground.cells.tile
        self.deepest = self.deep + _SHAFT_TILES * ground.cells.tile
        self._sprung: dict[float, list[JumpArc]] = {0.0: self.jumps}  # By the spring's speed.
        # A level of tiles has few different rises, so the answers for them are kept.
        self._farthest: dict[float, float] = {}
        self._ticks: dict[float, int] = {}

    def jumps_at(self, bounce: float) -> list[JumpArc]:
        """The jumps from a surface with this ``bounce``."""
        if bounce not in self._sprung:
            self._sprung[bounce] = arcs_of(self._ground.stride, bounce)
        return self._sprung[bounce]

    def range(self, arc: JumpArc, rise: float) -> float:
        """How far sideways a flight can go before it comes down to a rise."""
        return arc.ticks_down_to(rise) * self.per_tick

    def farthest(self, bounce: float, rise: float) -> float:
        """The greatest range from a surface with this ``bounce``. It is 0 if none gets so high."""
        if bounce == 0.0 and rise in self._farthest:
            return self._farthest[rise]
        farthest = self.range(self.falling, rise)
        for arc in self.jumps_at(bounce):
            farthest = max(farthest, self.range(arc, rise))
        if bounce == 0.0 and len(self._farthest) < _RISES_KEPT:
            self._farthest[rise] = farthest
        return farthest

    def apex(self, bounce: float) -> float:
        apex = 0.0
        for arc in self.jumps_at(bounce):
            apex = max(apex, arc.apex)
        return apex

    def any_range(self, rise: float) -> float:
        """How far sideways a link from anywhere in the level can go, with a tile to spare."""
        sprung = self.farthest(self._strongest_spring(), rise)
        return max(self.farthest(0.0, rise), sprung, self.ride()) + self._ground.cells.tile

    def any_rise(self) -> float:
        """How far up a link from anywhere in the level can go."""
        highest = max(self.highest.apex, self.apex(self._strongest_spring()), self.ride())
        return highest + self._ground.step

    def ride(self) -> float:
        """The longest ride from one stop of a moving platform to the next."""
        return STOP_TILES * self._ground.cells.tile if self._ground.decks.fixtures.tracks else 0.0

    def _strongest_spring(self) -> float:
        strongest = 0.0
        for spring in self._ground.decks.fixtures.springs:
            strongest = max(strongest, spring.speed)
        return strongest

    def likely_seconds(self, source: Surface, dest: Surface) -> float:
        """About the least that a link between two surfaces could cost.

        It is infinity if they are out of range, or if one is deep and not in plain view below.
        """
        ground = self._ground
        gap = dest.left - source.right if dest.left > source.right else source.left - dest.right
        rise, drop = dest.bottom - source.top, source.bottom - dest.top
        if source.platform >= 0 and source.platform == dest.platform:
            return 0.0 if max(gap, rise, drop) <= self.ride() + ground.nudge else INFINITY
        if drop > self.deep:
            is_under = drop <= self.deepest and gap <= ground.cells.tile
            if not (is_under and self._looks_down_on(source, dest)):
                return INFINITY
        if gap <= 2.0 * ground.nudge and rise <= ground.step and drop <= ground.step:
            seconds = 0.0
        else:
            farthest = self.farthest(source.bounce, max(rise, -self.deep))
            if farthest == 0.0 or gap > farthest:
                return INFINITY
            is_sure = not (dest.upright or source.bounce)
            seconds = self._flight_seconds(rise, -drop, gap) if is_sure else FLIGHT_COST
        return seconds + wait_for(ground, source, dest) if dest.platform >= 0 else seconds

    def _flight_seconds(self, least_rise: float, most_rise: float, gap: float) -> float:
        tick, nudge = self._ground.stride.tick, self._ground.nudge
        if least_rise < 0.0 and gap <= self._ticks_to(least_rise) * self.per_tick:
            return self._ticks_to(min(most_rise, -nudge)) * tick + FLIGHT_COST
        ticks = self._ticks_to(max(most_rise, nudge))
        return max(ticks, gap / self.per_tick) * tick + 2.0 * FLIGHT_COST

    def _ticks_to(self, rise: float) -> int:
        """How long a fall to a rise takes or, if that is above, the plainest jump onto it."""
        if rise in self._ticks:
            return self._ticks[rise]
        ticks = self.falling.ticks_down_to(rise)
        for arc in self.jumps:
            ticks = ticks or arc.ticks_down_to(rise)
        if len(self._ticks) < _RISES_KEPT:
            self._ticks[rise] = ticks
        return ticks

    def _looks_down_on(self, source: Surface, dest: Surface) -> bool:
        """Whether nothing is between a surface and the level of another, at a way down from it."""
        half_w = self._ground.half_w
        if source.upright:
            return self._is_open(source.left, source.low, dest)
        for side in (-1.0, 1.0):
            end = source.end(side)
            if source.beyond(side) == LEDGE and self._is_open(end, source.height(end), dest):
                return True
        if not source.one_way:
            return False
        x = source.clamp((dest.left + dest.right) * 0.5, half_w)
        return self._is_open(x, source.height(x) - self._ground.nudge, dest)

    def _is_open(self, x: float, h: float, dest: Surface) -> bool:
        ground = self._ground
        if not dest.left - ground.cells.tile <= x <= dest.right + ground.cells.tile:
            return False
        depth, layers = h - dest.top - ground.step, ground.solid | ONE_WAY
        return ground.probe.ray(x, h * ground.up, 0.0, -ground.up, depth, layers) == depth


def arcs_of(stride: Stride, speed: float) -> list[JumpArc]:
    """The flights that begin at an upward speed, the plainest first.

    Jumps in the air are made at the peak, which goes highest, or late, which goes farthest.
    """
    if speed == 0.0:
        return []
    holds = stride.held_jump > 0.0
    arcs = [JumpArc(stride, speed, held) for held in (False, True)[: 1 + holds]]
    if stride.jumps > 1 and stride.jump > 0.0:
        late = -min(0.7 * stride.jump, 0.8 * stride.max_fall)
        arcs += [JumpArc(stride, speed, holds, n, 0.0) for n in sorted({1, stride.jumps - 1})]
        arcs.append(JumpArc(stride, speed, holds, stride.jumps - 1, late))
    return arcs
