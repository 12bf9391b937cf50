"""``Flights``: runs a trial flight to its end, with the full physics only where it may touch.

Most ticks of a flight are in clear air, or slide along a plain wall. Those are worked out here in
one tight loop, with a ``Mover``'s arithmetic, and the mover itself makes each of the others.
"""

from __future__ import annotations

from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.bodies.side.constants import HAZARD, LADDER, ONE_WAY
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.mover import Mover

# What is round a tick's move. Where there are several, the last of these counts.
_EMPTY = 0
_CLEAR = 1  # Something is near, but it isn't touched.
_TOUCHED = 2
_WALL = 3  # A plain wall stops its sideways move.

# The work of each part, in tenths of the budget's unit.
_FLIGHT_WORK = 55
_CLEAR_TICK_WORK = 4
_SHAPE_WORK = 5  # For each shape that is near a tick's move.
_FULL_TICK_WORK = 60
_SPEEDS_KEPT = 4096


class Flights:
    """``work`` adds up what they have taken. ``left``, ``right`` and ``low`` are stretched to hold
    each place where a flight may have been turned aside or have ended.
    """

    __slots__ = (
        "_ground", "_layers", "_steps", "_to_wall", "left", "low", "mover", "right", "work",
    )  # fmt: skip

    def __init__(self, ground: Ground) -> None:
        self._ground, self.mover = ground, Mover(ground)
        self.mover.caution = ground.margin * 0.5
        self.mover.rides = False
        self._layers = ground.solid | ONE_WAY | LADDER | HAZARD
        # Without and with the jump held: the next speed and the rise, by the speed before.
        self._steps: tuple[dict[float, tuple[float, float]], ...] = ({}, {})
        self._to_wall = self.left = self.right = self.low = 0.0
        self.work = 0

    def fly_out(self, lowest: float, limit: int) -> bool:
        """As ``Mover.fly_out``, for ``mover``."""
        mover = self.mover
        mover.revision = -1  # It forgets what was near its last flight, which mustn't sway this.
        mover.catch_up()
        mover.harmed = landed = False
        self.work += _FLIGHT_WORK
        while mover.ticks < limit:
            if not self._skim(lowest, limit):
                landed = mover.fly_out(lowest, mover.ticks + 1)
                self.work += _FULL_TICK_WORK
            self.left, self.right = min(self.left, mover.x), max(self.right, mover.x)
            self.low = min(self.low, mover.h)
            if mover.surface is not None or mover.harmed or mover.wedged:
                break
            if mover.h < lowest and mover.speed <= 0.0 and not mover.extra:
                break
        return landed

    def _skim(self, lowest: float, limit: int) -> bool:
        """Make the ticks that need no physics. Returns whether the flight is then over."""
        mover, ground = self.mover, self._ground
        x, h, speed, drift, peak = mover.from_x, mover.from_h, mover.speed, mover.drift, mover.peak
        ticks, switch, aim, then, grip = (
            mover.ticks,
            mover.switch,
            mover.aim,
            mover.then,
            mover.grip,
        )
        most, steps = mover.pace * mover.stride.tick, self._steps[mover.held]
        leap_at = mover.leap_at if mover.extra else -INFINITY
        lowest = -INFINITY if mover.extra else lowest
        tile, wide = ground.cells.tile, ground.half_w + mover.caution + ground.nudge
        under, tall, hair = ground.nudge, 2.0 * ground.half_h, 2.0 * ground.cells.skin
        has_fixtures = bool(mover.stops or ground.decks.fixtures.springs)
        least_x, most_x = ground.left, ground.right
        left = right = low = high = INFINITY  # Within these, it is in cells known to be empty.
        is_over = False
        while speed > leap_at and not is_over:
            dx = (aim if ticks < switch else then) - x
            if grip > 0.0:
                slowed = min(most, sqrt(2.0 * grip * abs(dx)))
                dx = min(max(min(max(dx, -slowed), slowed), drift - grip), drift + grip)
            else:
                dx = most if dx > most else -most if dx < -most else dx
            next_speed, dh = steps.get(speed) or self._step_from(speed, steps)
            to_x, to_h = x + dx, h + dh
            if not least_x < to_x < most_x:
                break
            if dh < 0.0 and (dh > -hair or (has_fixtures and self._meets_fixture(x, h, dx, dh))):
                break
            if not (left <= to_x <= right and low <= to_h <= high):
                first = floor(((x if dx > 0.0 else to_x) - wide) / tile)
                last = floor(((to_x if dx > 0.0 else x) + wide) / tile)
                bottom = floor(((h if dh > 0.0 else to_h) - under) / tile)
                top = floor(((to_h if dh > 0.0 else h) + tall) / tile)
                near = self._look(first, last, bottom, top, x, h, dx, dh)
                if near == _WALL:
                    to_x = x + self._to_wall
                    near = self._look(first, last, bottom, top, x, h, self._to_wall, dh)
                if near >= _TOUCHED:
                    break
                left = first * tile + wide if near == _EMPTY else INFINITY
                right = (last + 1) * tile - wide
                low, high = bottom * tile + under, (top + 1) * tile - tall
            drift, x, h, speed = to_x - x, to_x, to_h, next_speed
            ticks += 1
            if h > peak:
                peak = h
            is_over = (h < lowest and speed <= 0.0) or ticks >= limit
        if ticks > mover.ticks:
            self.work += _CLEAR_TICK_WORK * (ticks - mover.ticks)
            mover.x = mover.from_x = x
            mover.h = mover.from_h = h
            mover.speed, mover.drift, mover.peak, mover.ticks = speed, drift, peak, ticks
            mover.wedged = False
            self.low = min(self.low, h)
        return is_over

    def _step_from(
        self, speed: float, steps: dict[float, tuple[float, float]]
    ) -> tuple[float, float]:
        stride = self.mover.stride
        if len(steps) >= _SPEEDS_KEPT:
            steps.clear()
        step = steps[speed] = (stride.advance(speed, self.mover.held), stride.rise)
        return step

    def _meets_fixture(self, x: float, h: float, dx: float, dh: float) -> bool:
        """Whether a falling move may land on a stop or a spring, which aren't in the cells."""
        ground = self._ground
        for stop in self.mover.stops:
            if h + dh <= stop.top <= h + ground.nudge:
                return True
        if not ground.decks.fixtures.springs:
            return False
        wide = ground.half_w + abs(dx) + ground.nudge
        return bool(ground.decks.has_spring(x - wide, x + wide))

    def _look(
        self, first: int, last: int, bottom: int, top: int, x: float, h: float, dx: float, dh: float
    ) -> int:
        """What a move meets in a block of cells, whose rows are counted upward."""
        ground, cells, near = self._ground, self._ground.cells, _EMPTY
        cols, tile, is_up = cells.cols, cells.tile, ground.up > 0.0
        first, stop = first - cells.col0, last - cells.col0 + 1
        first, stop = first if first > 0 else 0, stop if stop < cols else cols
        for level in range(bottom, top + 1):
            row = (level if is_up else -1 - level) - cells.row0
            if not 0 <= row < cells.rows:
                continue
            for index in range(row * cols + first, row * cols + stop):
                layers = cells.any[index]
                if not layers:
                    continue
                if layers == cells.full[index]:
                    left, low = (index - row * cols + cells.col0) * tile, level * tile
                    met = self._meet(layers, True, left - x, tile, low - h, tile, dx, dh)
                else:
                    met = self._meet_pieces(index, x, h, dx, dh)
                if met > near:
                    near = met
        return near

    def _meet_pieces(self, index: int, x: float, h: float, dx: float, dh: float) -> int:
        cells, near = self._ground.cells, _CLEAR
        if cells.full[index]:
            return _TOUCHED
        for piece in cells.pieces[index]:
            low = piece.y0 if self._ground.up > 0.0 else -piece.y1
            width, height, is_box = piece.x1 - piece.x0, piece.y1 - piece.y0, not piece.slants
            met = self._meet(piece.layers, is_box, piece.x0 - x, width, low - h, height, dx, dh)
            near = max(near, met)
        return near

    def _meet(
        self, layers: int, is_box: bool, left: float, width: float, low: float, height: float,
        dx: float, dh: float,
    ) -> int:  # fmt: skip
        """How a move meets one shape, whose bounds are measured from the body's feet."""
        self.work += _SHAPE_WORK
        ground = self._ground
        # The shape is grown by the body, which is then a point.
        right, left, top = left + width + ground.half_w, left - ground.half_w, low + height
        under, nudge, hair = low - 2.0 * ground.half_h, ground.nudge, 0.5 * ground.cells.skin
        beside = left - dx if dx > 0.0 else left
        beside = max(beside, -right if dx > 0.0 else dx - right)
        if layers & ground.solid:
            apart = max(under - dh, -top) if dh > 0.0 else max(under, dh - top)
            if beside < -hair and apart < -hair:
                to_wall = left if dx > 0.0 else right
                is_ahead = is_box and dx != 0.0 and (to_wall if dx > 0.0 else -to_wall) > -hair
                rise = dh * to_wall / dx if is_ahead else INFINITY
                if not under + nudge < rise < top - nudge:
                    return _TOUCHED
                self._to_wall = to_wall
                return _WALL
        elif not layers & self._layers:
            return _EMPTY
        if layers & HAZARD or (layers & LADDER and self.mover.grab):
            return _TOUCHED
        is_crossed = dh - nudge <= top and (top if is_box else low) <= nudge
        return _TOUCHED if dh < 0.0 and is_crossed and beside < 0.5 * nudge else _CLEAR
