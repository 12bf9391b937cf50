"""``Grip``: a box that holds on to the level, and slides round its outline."""

from __future__ import annotations

from aggro.bodies.side.constants import HAZARD, ONE_WAY
from aggro.bodies.side.ground import Ground
from aggro.space.layers import EDGE

_CORNERS_A_STEP = 64


class Grip:
    """``x`` and ``h`` are as in ``Mover``. The unit normal points away from the surface.

    ``turn`` is 1 if it goes right on a floor, and so clockwise round a block, or else -1.
    """

    __slots__ = ("h", "holds", "normal_h", "normal_x", "turn", "x")

    def __init__(self) -> None:
        self.holds = False
        self.x = self.h = self.normal_x = 0.0
        self.normal_h = self.turn = 1.0

    def take_hold(self, ground: Ground, x: float, h: float, reach: float) -> bool:
        """Go to the nearest surface within reach, a floor for choice."""
        self.holds, least = False, 1.0
        for dx, dh in ((0.0, -reach), (0.0, reach), (-reach, 0.0), (reach, 0.0)):
            share = _sweep(ground, x, h, dx, dh)
            if share < least - 1e-6 and not ground.probe.met & EDGE:
                self.holds, least = True, share
                self.x, self.h = x + dx * share, h + dh * share
                self._take_normal(ground)
        return self.holds

    def advance(self, ground: Ground, distance: float) -> None:
        """Go along the surface. It turns back at a hazard or the edge of the level."""
        longest = min(ground.half_w, ground.half_h, 0.5 * ground.cells.tile)
        self.holds = self._touches(ground)
        for _ in range(_CORNERS_A_STEP + int(distance / longest)):
            if distance <= ground.cells.skin or not self.holds:
                return
            distance -= self._step(ground, min(distance, longest))

    def _step(self, ground: Ground, length: float) -> float:
        """Go straight on or up to a corner, and return how far that was."""
        along_x, along_h = self.turn * self.normal_h, -self.turn * self.normal_x
        dx, dh = along_x * length, along_h * length
        if self._is_barred(ground, dx, dh):
            self.turn = -self.turn
            return length
        share = _sweep(ground, self.x, self.h, dx, dh)
        was = self.normal_x, self.normal_h
        self.x, self.h = self.x + dx * share, self.h + dh * share
        if share < 1.0:
            self._take_normal(ground)  # It is in a corner, and goes up the other side.
        elif not self._touches(ground):
            # It has passed an outer corner. It dips below its line and backs up to the next face.
            x, h = self.x - was[0] * ground.nudge, self.h - was[1] * ground.nudge
            back = _sweep(ground, x, h, -1.01 * dx, -1.01 * dh)
            self.holds = back < 1.0
            if self.holds:
                self.x, self.h = x - 1.01 * dx * back, h - 1.01 * dh * back
                self._take_normal(ground)
                share = max(1.0 - 1.01 * back, 0.0)
        return length * share

    def _is_barred(self, ground: Ground, dx: float, dh: float) -> bool:
        x, h, nudge = self.x, self.h, ground.nudge
        if _sweep(ground, x, h, dx, dh) < 1.0 and ground.probe.met & (EDGE | HAZARD):
            return True
        if not ground.cells.layers & HAZARD:
            return False
        # Its side of the body is pressed into the surface, to feel for a hazard that is solid.
        x, h = x - self.normal_x * nudge, h - self.normal_h * nudge
        is_in_one = ground.meets_hazard(x, h, 0.0, 0.0, 0.0)
        return not is_in_one and ground.meets_hazard(x, h, dx, dh, 0.0)

    def _touches(self, ground: Ground) -> bool:
        dx, dh = -self.normal_x * ground.nudge, -self.normal_h * ground.nudge
        return _sweep(ground, self.x, self.h, dx, dh) < 1.0

    def _take_normal(self, ground: Ground) -> None:
        self.normal_x, self.normal_h = ground.probe.normal_x, ground.probe.normal_y * ground.up


def _sweep(ground: Ground, x: float, h: float, dx: float, dh: float) -> float:
    """It goes round a one-way platform as it would round a block."""
    mask, y = ground.solid | ONE_WAY | EDGE, ground.y_of(h)
    return ground.probe.sweep(x, y, ground.half_w, ground.half_h, dx, dh * ground.up, mask)
