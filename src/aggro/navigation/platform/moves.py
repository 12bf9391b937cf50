"""``Moves``: chooses which moves to simulate, so that few flights find the ways to a surface.

It tries the most natural move first, then ones with less margin or that go round an obstacle, and
stops at the first that lands there. In these methods, ``side`` is -1 or 1 for the direction of
travel, ``lip`` is the x of the destination's near end, ``land`` is the x to aim for, and ``close``
and ``brink`` are take-offs near the lip, with and without a safety margin.
"""

from __future__ import annotations

from aggro.base.numeric import ceil
from aggro.bodies.side.constants import DROP, FALL, JUMP, LEDGE, LONGEST_FLIGHT, WALL
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Surface
from aggro.navigation.platform.link_tester import LinkTester, step_onward
from aggro.navigation.platform.ranges import Ranges
from aggro.navigation.platform.stops import is_best_placed, rides_from, steps_across

_EASY_SHARE = 0.7  # The share of its range that a comfortable jump uses.
_SPEED_MARGIN = 1.1  # A steady jump goes this much faster sideways than it needs to.


class Moves:
    __slots__ = ("_air", "_ground", "_per_tick", "_ranges")

    def __init__(self, ground: Ground, ranges: Ranges) -> None:
        self._ground, self._ranges = ground, ranges
        self._air, self._per_tick = ground.stride.air, ranges.per_tick

    def try_ends_and_drops(self, tester: LinkTester) -> None:
        """Step or fall off each end, and drop through platforms, to see where that leads."""
        ground, source = self._ground, tester.source
        if source.upright:
            tester.begin(FALL, source.low, None)
            if ground.floor_at(source.left, source.low, 0.0, ground.step) is None:
                tester.fly(None, source.left, 0, source.left, self._air)
            return
        for side in (-1.0, 1.0):
            end = source.end(side)
            self._step_on(tester, side)
            if source.beyond(side) == LEDGE:
                tester.begin(FALL, end, None)
                near, far = end + side * ground.half_w, end + side * self._per_tick * LONGEST_FLIGHT
                tester.fly(None, near, 0, near, self._air)
                tester.fly(None, far, 0, far, self._air)
        self._drop_straight(tester, None)

    def _step_on(self, tester: LinkTester, side: float) -> None:
        """Step onto the floor that carries on from one end, if there is one."""
        link = step_onward(self._ground, tester.source, side)
        if link is not None and tester.wants(link.dest):
            tester.links.append(link)

    def _drop_straight(self, tester: LinkTester, dest: Surface | None) -> None:
        """Drop through one-way platforms: all along them, or where they are over ``dest``."""
        for low, high in tester.source.one_way:
            for x in tester.samples(low, high):
                if dest is None or dest.low <= x <= dest.high:
                    tester.begin(DROP, x, None)
                    tester.fly(dest, x, 0, x, self._air)

    def link_alone(self, tester: LinkTester, dest: Surface) -> None:
        """Try every kind of move to one surface, with no help from the moves to any other."""
        source = tester.source
        if source.platform >= 0 and source.platform == dest.platform:
            for ride in rides_from(self._ground, source):
                if ride.dest is dest:
                    tester.links.append(ride)
            return
        if source.platform < 0 and dest.platform < 0 and not (source.bounce or dest.upright):
            self._step_on(tester, -1.0)
            self._step_on(tester, 1.0)
            if dest.bottom < source.top:
                self._drop_straight(tester, dest)
        self.link(tester, dest)

    def link(self, tester: LinkTester, dest: Surface) -> None:
        """Try the flights that are aimed at a surface, and the steps onto a ladder or a stop."""
        source = tester.source
        if (source.platform >= 0 or dest.platform >= 0) and not self._needs_flight(tester, dest):
            return
        if source.bounce and dest.upright:
            self._link_ladder(tester, dest)
            return
        if source.upright or dest.upright:
            if not self._step_across(tester, dest):
                self._link_ladder(tester, dest)
            return
        if dest.one_way:
            self._jump_through(tester, dest)
        if source.one_way and dest.bottom < source.top and not source.bounce:
            self._drop_through(tester, dest)
        for side in (-1.0, 1.0):
            if _may_fall(source, side) and self._fall_to(tester, dest, side):
                continue
            for arc in tester.jumps:
                if self._jump_to(tester, dest, side, arc):
                    break

    def _needs_flight(self, tester: LinkTester, dest: Surface) -> bool:
        """For a move that has a platform's stop at one end: link them by a walk if it will do."""
        source = tester.source
        if source.upright or dest.upright or source.bounce or source.platform == dest.platform:
            return False  # Nobody can wait on a spring for the right moment.
        steps = steps_across(self._ground, source, dest)
        tester.links.extend(steps)
        if steps or dest.top < source.bottom - 2.0 * self._ranges.deep:
            return False
        return (source.platform < 0 or is_best_placed(self._ground, source, dest)) and (
            dest.platform < 0 or is_best_placed(self._ground, dest, source)
        )

    def _step_across(self, tester: LinkTester, dest: Surface) -> bool:
        """Link a ladder and a floor that it touches."""
        source = tester.source
        ladder, floor = (source, dest) if source.upright else (dest, source)
        if floor.upright or not floor.low <= ladder.left <= floor.high:
            return False
        h = floor.height(ladder.left)
        rung = ladder.clamp(h, 0.0)
        if abs(rung - h) > self._ground.step:
            return False
        if source.upright:
            tester.step(rung, dest, ladder.left)
        else:
            tester.step(ladder.left, dest, rung)
        return True

    def _link_ladder(self, tester: LinkTester, dest: Surface) -> None:
        """Fly to or from a ladder, from about the nearest place."""
        ground, source = self._ground, tester.source
        if dest.upright:
            aim, h = dest.left, dest.clamp(source.top, 0.0)
        else:
            aim = dest.clamp(source.left, 2.0 * ground.half_w)
            h = dest.height(aim)
        if source.upright:
            start = source.clamp(h + 2.0 * ground.step, 0.0)
            if self._try_direct(tester, dest, FALL, self._ranges.falling, start, aim):
                return
            start = source.clamp(h, 0.0)
        else:
            start = source.secure(aim, ground.margin)
        for arc in tester.jumps:
            if self._try_direct(tester, dest, JUMP, arc, start, aim):
                return
        side = 1.0 if aim > start else -1.0
        if not source.upright and _may_fall(source, side) and dest.bottom < source.top:
            self._try_direct(tester, dest, FALL, self._ranges.falling, source.end(side), aim)

    def _try_direct(
        self, tester: LinkTester, dest: Surface, kind: int, arc: JumpArc, start: float, aim: float
    ) -> bool:
        """Take off at ``start`` and steer straight for ``aim``, if ``dest`` is in range."""
        x = tester.source.x_at(start)
        reach = self._ranges.range(arc, dest.bottom - tester.source.height(start))
        if reach <= 0.0 or max(dest.left - x, x - dest.right) > reach:
            return False
        tester.begin(kind, start, arc)
        return self._fly_at(tester, dest, aim)

    def _fly_at(self, tester: LinkTester, dest: Surface, aim: float) -> bool:
        return tester.fly(dest, aim, 0, aim, self._air)

    def _jump_through(self, tester: LinkTester, dest: Surface) -> None:
        source = tester.source
        for low, high in dest.one_way:
            low, high = max(low, source.low), min(high, source.high)
            if high - low < 2.0 * self._ground.half_w:
                continue
            for x in tester.samples(low, high):
                for arc in tester.jumps:
                    tester.begin(JUMP, x, arc)
                    rise = dest.height(x) - source.height(x)
                    if 0.0 < rise < arc.apex and self._fly_at(tester, dest, x):
                        break

    def _drop_through(self, tester: LinkTester, dest: Surface) -> None:
        source, half_w = tester.source, self._ground.half_w
        start = source.clamp((dest.low + dest.high) * 0.5, half_w)
        if not tester.has(dest, start):
            aim = dest.clamp(start, 2.0 * half_w)
            self._try_direct(tester, dest, DROP, self._ranges.falling, start, aim)

    def _fall_to(self, tester: LinkTester, dest: Surface, side: float) -> bool:
        ground, source = self._ground, tester.source
        start = source.end(side)
        if tester.has(dest, start):
            return True
        land = dest.clamp(start + side * ground.half_w, 2.0 * ground.half_w)
        ticks = self._ranges.falling.ticks_down_to(dest.height(land) - source.height(start))
        need = abs(dest.clamp(start, ground.margin) - start)
        if ticks <= 1 or need > ticks * self._per_tick:
            return False
        tester.begin(FALL, start, None)
        clear = start + side * ground.margin
        soon = self._ranges.falling.ticks_down_to(-ground.step)
        if (land - clear) * side > 0.0:
            if self._fly_at(tester, dest, land):
                return True
        elif tester.fly(dest, clear, soon, land, self._air):  # It steers back under the ledge.
            return True
        late = ticks - ceil((need + 2.0 * ground.margin) / self._per_tick) - 1
        if late > soon and tester.fly(dest, clear, late, land, self._air):
            return True
        # Last, it flies out as far as it can and comes back, to get round an obstacle.
        out = start + side * ticks * self._per_tick
        far = dest.clamp(out, ground.margin)
        back = (ticks + ceil((far - start) * side / self._per_tick)) // 2 - 1
        return tester.persists and back > soon and tester.fly(dest, out, back, far, self._air)

    def _jump_to(self, tester: LinkTester, dest: Surface, side: float, arc: JumpArc) -> bool:
        """Jump toward ``side``, onto the end of a floor that is met first going that way."""
        ground, source = self._ground, tester.source
        lip, inset = dest.end(-side), 2.0 * ground.half_w
        if dest.height(source.clamp(lip, 0.0)) < source.height(lip):
            if (dest.end(side) - source.end(side)) * side <= ground.margin:
                return False  # The whole destination is underneath the source.
            lip = dest.clamp(source.end(side), 0.0)
        elif (source.end(-side) - lip) * side > self._per_tick * arc.apex_tick:
            return False  # Its near end is too far behind the whole source.
        land = dest.clamp(lip + side * inset, min(inset, abs(dest.end(side) - lip) * 0.5))
        close = source.secure(lip - side * ground.margin, ground.margin)
        if tester.has(dest, close):
            return True
        if self._try_jumps(tester, dest, side, arc, lip, land, close):
            return True
        brink = source.clamp(lip - side * ground.margin, 0.0)
        if tester.persists and brink != close and not tester.reaches(dest):
            self._jump_from_edge(tester, dest, side, arc, lip, land, brink)
        if source.top - source.height(close) <= ground.step:
            return False
        summit = close  # A jump from higher ground farther back may reach.
        for span in source.spans:
            x = source.secure(span.x1 if side > 0.0 else span.x0, ground.margin)
            in_range = (
                0.0 < (lip - x) * side < self._ranges.range(arc, dest.height(lip) - span.height(x))
            )
            if in_range and source.height(x) > source.height(summit):
                summit = x
        return summit != close and self._try_jumps(tester, dest, side, arc, lip, land, summit)

    def _try_jumps(
        self, tester: LinkTester, dest: Surface, side: float, arc: JumpArc, lip: float, land: float,
        close: float,
    ) -> bool:  # fmt: skip
        """Try jumps from around ``close``, the most natural first, until one lands on ``dest``."""
        ground, source = self._ground, tester.source
        rise = dest.height(lip) - source.height(close)
        ticks = arc.ticks_down_to(rise)
        reach, gap = ticks * self._per_tick, (lip - close) * side
        if ticks == 0 or gap + ground.margin > reach:
            return False
        if gap < 0.0:
            return self._go_round(tester, dest, side, arc, lip, land, close)
        if rise < -self._ranges.deep:  # It is only worth a jump if it is too far out for a fall.
            tester.begin(JUMP, close, arc)
            too_far = gap > self._ranges.range(self._ranges.falling, rise) - 4.0 * ground.half_w
            return too_far and self._fly_at(tester, dest, land)
        easy = source.secure(land - side * reach * _EASY_SHARE, ground.half_w)
        if (lip - easy) * side > 0.0 and self.jump_steadily(tester, dest, arc, easy, land):
            return True
        tester.begin(JUMP, close, arc)
        if self._fly_at(tester, dest, land):
            return True
        if not tester.persists or tester.reaches(dest):
            return False
        if dest.beyond(-side) == WALL and rise > 0.0:
            return False
        late = ticks - ceil((gap + 2.0 * ground.margin) / self._per_tick) - 1
        if late > 2 and tester.fly(dest, close, late, land, self._air):
            return True
        if rise < -arc.apex * 0.5 and source.beyond(side) == LEDGE:
            return False
        for number in range(1, 3):  # Try from farther back, to clear a ceiling or an obstacle.
            start = source.secure(close - side * (reach - gap) * 0.42 * number, ground.margin)
            tester.begin(JUMP, start, arc)
            if abs(start - close) > ground.half_w and self._fly_at(tester, dest, land):
                return True
        return False

    def _go_round(
        self, tester: LinkTester, dest: Surface, side: float, arc: JumpArc, lip: float, land: float,
        start: float,
    ) -> bool:  # fmt: skip
        """Jump from underneath a floor: out past its lip, up, and back onto it."""
        rise = dest.height(lip) - tester.source.height(start)
        turn = max(arc.ticks_up_to(rise) - 1, ceil(abs(lip - start) / self._per_tick) + 1)
        tester.begin(JUMP, start, arc)
        out = lip - side * self._ground.margin
        return 0.0 < rise < arc.apex and tester.fly(dest, out, turn, land, self._air)

    def _jump_from_edge(
        self, tester: LinkTester, dest: Surface, side: float, arc: JumpArc, lip: float, land: float,
        brink: float,
    ) -> None:  # fmt: skip
        """Jump from the very edge, if that might make the difference."""
        gap = (lip - brink) * side
        reach = self._ranges.range(arc, dest.height(lip) - tester.source.height(brink))
        if gap <= 0.0:
            self._go_round(tester, dest, side, arc, lip, land, brink)
        elif gap < reach and dest.top > tester.source.bottom - self._ranges.deep:
            tester.begin(JUMP, brink, arc)
            self._fly_at(tester, dest, land)

    def jump_steadily(
        self, tester: LinkTester, dest: Surface, arc: JumpArc, start: float, land: float
    ) -> bool:
        """Try a jump at one steady speed, which looks the most natural."""
        ticks = arc.ticks_down_to(dest.height(land) - tester.source.height(start))
        if ticks == 0 or abs(land - start) > ticks * self._per_tick + self._ground.half_w:
            return False
        pace = abs(land - start) * _SPEED_MARGIN / (ticks * self._ground.stride.tick)
        tester.begin(JUMP, start, arc)
        return tester.fly(dest, land, 0, land, min(pace, self._air))


def _may_fall(source: Surface, side: float) -> bool:
    return source.beyond(side) == LEDGE and not source.bounce
