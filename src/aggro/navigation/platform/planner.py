"""``Planner``: chooses which moves to simulate, so that few flights find every way off a surface.

For each surface in range it tries the most natural move first, then ones with less margin or that
go round an obstacle, and stops at the first that lands there. In these methods, ``side`` is -1 or 1
for the direction of travel, ``lip`` is the x of the destination's near end, ``land`` is the x to
aim for, and ``close`` and ``brink`` are take-offs near the lip, with and without a safety margin.
"""

from __future__ import annotations

from aggro.base.numeric import ceil
from aggro.bodies.side.constants import DROP, FALL, JOIN, JUMP, LEDGE, LONGEST_FLIGHT, WALL
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.link_tester import LinkTester

_EASY_SHARE = 0.7  # The share of its range that a comfortable jump uses.
_SPEED_MARGIN = 1.1  # A steady jump goes this much faster sideways than it needs to.


class Planner:
    __slots__ = ("_air", "_deep", "_falling", "_ground", "_jumps", "_per_tick", "highest", "mover")

    def __init__(self, ground: Ground) -> None:
        stride = ground.stride
        self._ground = ground
        self.mover = Mover(ground)
        self.mover.caution = ground.margin * 0.5
        self._air = stride.air
        self._per_tick = max(stride.air * stride.tick, ground.cells.skin)
        self._falling = self.highest = JumpArc(stride, 0.0, False)
        self._jumps: list[JumpArc] = []
        if stride.jump > 0.0:
            self.highest = JumpArc(stride, stride.jump, False)
            self._jumps.append(self.highest)
            if stride.held_jump > 0.0:
                self.highest = JumpArc(stride, stride.jump, True)
                self._jumps.append(self.highest)

        # Below this depth it tries fewer moves, as most surfaces in range are hidden by others.
        self._deep = self.highest.apex + 2.0 * ground.cells.tile

    def plan(self, source: Surface) -> list[Link]:
        """Find the links from a surface, and note on it the area that they depend on."""
        ground = self._ground
        self.mover.catch_up()
        tester = LinkTester(self.mover, source)
        self._try_ends_and_drops(tester)
        # A deep surface is skipped if it is lower than any of those plain falls got.
        low = min(tester.lowest, source.bottom - self._deep)
        high = source.top + self.highest.apex + ground.step
        wide = self._range(self.highest, low - source.top)
        for dest in ground.index.within(
            source.left - wide, low - ground.step, source.right + wide, high
        ):
            is_deep = dest.top < source.bottom - self._deep
            if dest is not source and dest.safe and not (is_deep and tester.reaches(dest)):
                self._link(tester, dest)
        low = min(low, tester.lowest) - ground.step
        wide = self._range(self.highest, low - source.top) + ground.cells.tile
        source.reach = (source.left - wide, low, source.right + wide, high)
        ground.longest_reach = max(ground.longest_reach, wide)
        source.links, source.ticks = tester.links, tester.ticks
        return tester.links

    def range_down_to(self, rise: float) -> float:
        """How far sideways any flight can go before it comes down to a height above its start."""
        return self._range(self.highest, rise)

    def _range(self, arc: JumpArc, rise: float) -> float:
        """How far sideways a flight can go before it comes down to a height above its start."""
        return arc.ticks_down_to(rise) * self._per_tick

    def _try_ends_and_drops(self, tester: LinkTester) -> None:
        """Step or fall off each end, and drop through platforms, to see where that leads."""
        ground, source = self._ground, tester.source
        if source.upright:
            tester.begin(FALL, source.low, False)
            if ground.floor_at(source.left, source.low, 0.0, ground.step) is None:
                tester.fly(None, source.left, 0, source.left, self._air)
            return
        for side in (-1.0, 1.0):
            end = source.end(side)
            following = ground.next_floor(source, side) if source.beyond(side) == JOIN else None
            if following is not None and following.safe:
                tester.step(end, following, end + side * ground.nudge)
            elif source.beyond(side) == LEDGE:
                tester.begin(FALL, end, False)
                near, far = end + side * ground.half_w, end + side * self._per_tick * LONGEST_FLIGHT
                tester.fly(None, near, 0, near, self._air)
                tester.fly(None, far, 0, far, self._air)
        for low, high in source.one_way:
            for x in tester.samples(low, high):
                tester.begin(DROP, x, False)
                tester.fly(None, x, 0, x, self._air)

    def _link(self, tester: LinkTester, dest: Surface) -> None:
        source = tester.source
        if source.upright or dest.upright:
            if not self._step_across(tester, dest):
                self._link_ladder(tester, dest)
            return
        if dest.one_way:
            self._jump_through(tester, dest)
        if source.one_way and dest.bottom < source.top:
            self._drop_through(tester, dest)
        for side in (-1.0, 1.0):
            if source.beyond(side) == LEDGE and self._fall_to(tester, dest, side):
                continue
            for arc in self._jumps:
                if self._jump_to(tester, dest, side, arc):
                    break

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
            if self._try_direct(tester, dest, FALL, self._falling, start, aim):
                return
            start = source.clamp(h, 0.0)
        else:
            start = source.secure(aim, ground.margin)
        for arc in self._jumps:
            if self._try_direct(tester, dest, JUMP, arc, start, aim):
                return
        side = 1.0 if aim > start else -1.0
        if not source.upright and source.beyond(side) == LEDGE and dest.bottom < source.top:
            self._try_direct(tester, dest, FALL, self._falling, source.end(side), aim)

    def _try_direct(
        self, tester: LinkTester, dest: Surface, kind: int, arc: JumpArc, start: float, aim: float
    ) -> bool:
        """Take off at ``start`` and steer straight for ``aim``, if ``dest`` is in range."""
        x = tester.source.x_at(start)
        reach = self._range(arc, dest.bottom - tester.source.height(start))
        if reach <= 0.0 or max(dest.left - x, x - dest.right) > reach:
            return False
        tester.begin(kind, start, arc.held)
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
                for arc in self._jumps:
                    tester.begin(JUMP, x, arc.held)
                    rise = dest.height(x) - source.height(x)
                    if 0.0 < rise < arc.apex and self._fly_at(tester, dest, x):
                        break

    def _drop_through(self, tester: LinkTester, dest: Surface) -> None:
        source, half_w = tester.source, self._ground.half_w
        start = source.clamp((dest.low + dest.high) * 0.5, half_w)
        if not tester.has(dest, start):
            aim = dest.clamp(start, 2.0 * half_w)
            self._try_direct(tester, dest, DROP, self._falling, start, aim)

    def _fall_to(self, tester: LinkTester, dest: Surface, side: float) -> bool:
        ground, source = self._ground, tester.source
        start = source.end(side)
        if tester.has(dest, start):
            return True
        land = dest.clamp(start + side * ground.half_w, 2.0 * ground.half_w)
        ticks = self._falling.ticks_down_to(dest.height(land) - source.height(start))
        need = abs(dest.clamp(start, ground.margin) - start)
        if ticks <= 1 or need > ticks * self._per_tick:
            return False
        tester.begin(FALL, start, False)
        clear = start + side * ground.margin
        soon = self._falling.ticks_down_to(-ground.step)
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
        return back > soon and tester.fly(dest, out, back, far, self._air)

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
        if brink != close and not tester.reaches(dest):
            self._jump_from_edge(tester, dest, side, arc, lip, land, brink)
        if source.top - source.height(close) <= ground.step:
            return False
        summit = close  # A jump from higher ground farther back may reach.
        for span in source.spans:
            x = source.secure(span.x1 if side > 0.0 else span.x0, ground.margin)
            in_range = 0.0 < (lip - x) * side < self._range(arc, dest.height(lip) - span.height(x))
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
        if rise < -self._deep:  # It is only worth a jump if it is too far out for a fall.
            tester.begin(JUMP, close, arc.held)
            too_far = gap > self._range(self._falling, rise) - 4.0 * ground.half_w
            return too_far and self._fly_at(tester, dest, land)
        easy = source.secure(land - side * reach * _EASY_SHARE, ground.half_w)
        if (lip - easy) * side > 0.0 and self._jump_steadily(tester, dest, arc, easy, land):
            return True
        tester.begin(JUMP, close, arc.held)
        if self._fly_at(tester, dest, land):
            return True
        if tester.reaches(dest) or (dest.beyond(-side) == WALL and rise > 0.0):
            return False
        late = ticks - ceil((gap + 2.0 * ground.margin) / self._per_tick) - 1
        if late > 2 and tester.fly(dest, close, late, land, self._air):
            return True
        if rise < -arc.apex * 0.5 and source.beyond(side) == LEDGE:
            return False
        for number in range(1, 3):  # Try from farther back, to clear a ceiling or an obstacle.
            start = source.secure(close - side * (reach - gap) * 0.42 * number, ground.margin)
            tester.begin(JUMP, start, arc.held)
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
        tester.begin(JUMP, start, arc.held)
        out = lip - side * self._ground.margin
        return 0.0 < rise < arc.apex and tester.fly(dest, out, turn, land, self._air)

    def _jump_from_edge(
        self, tester: LinkTester, dest: Surface, side: float, arc: JumpArc, lip: float, land: float,
        brink: float,
    ) -> None:  # fmt: skip
        """Jump from the very edge, if that might make the difference."""
        gap = (lip - brink) * side
        reach = self._range(arc, dest.height(lip) - tester.source.height(brink))
        if gap <= 0.0:
            self._go_round(tester, dest, side, arc, lip, land, brink)
        elif gap < reach and dest.top > tester.source.bottom - self._deep:
            tester.begin(JUMP, brink, arc.held)
            self._fly_at(tester, dest, land)

    def _jump_steadily(
        self, tester: LinkTester, dest: Surface, arc: JumpArc, start: float, land: float
    ) -> bool:
        """Try a jump at one steady speed, which looks the most natural."""
        ticks = arc.ticks_down_to(dest.height(land) - tester.source.height(start))
        if ticks == 0 or abs(land - start) > ticks * self._per_tick + self._ground.half_w:
            return False
        pace = abs(land - start) * _SPEED_MARGIN / (ticks * self._ground.stride.tick)
        tester.begin(JUMP, start, arc.held)
        return tester.fly(dest, land, 0, land, min(pace, self._air))

    def from_here(self, link: Link, start: float) -> Link:
        """A jump to the same place from ``start``, if that works; otherwise the link itself."""
        self.mover.catch_up()
        tester = LinkTester(self.mover, link.source)
        for arc in self._jumps:
            if self._jump_steadily(tester, link.dest, arc, start, link.end):
                return tester.links[-1]
        return link

    def rescue(self, body: Mover) -> float:
        """The x that a body should steer toward to land safely, if it is falling by accident."""
        ground, mover = self._ground, self.mover
        mover.catch_up()
        rise = body.speed * body.speed / ground.stride.gravity if body.speed > 0.0 else 0.0
        wide = self._range(self.highest, ground.pit - body.h)
        aims = [(0.0, body.x)]
        for dest in ground.index.within(body.x - wide, ground.pit, body.x + wide, body.h + rise):
            if dest.safe and not dest.upright:
                aim = dest.clamp(body.x, 2.0 * ground.half_w)
                aims.append((abs(aim - body.x), aim))
        aims.sort()
        for _, aim in aims[:12]:
            mover.copy_flight(body)
            mover.steer(aim, self._air)
            if self._ends_well():
                return aim
        return aims[min(1, len(aims) - 1)][1]

    def lands_safely(self, body: Mover) -> bool:
        """Whether a body's flight will end well if it carries on as it is."""
        self.mover.catch_up()
        self.mover.copy_flight(body)
        return self._ends_well()

    def _ends_well(self) -> bool:
        mover = self.mover
        landed = mover.fly_out(self._ground.pit, mover.ticks + LONGEST_FLIGHT)
        return landed and mover.surface is not None and mover.surface.safe

    def trace(self, link: Link) -> list[tuple[float, float]]:
        """The middle of the body at each tick of a link, in the game's coordinates."""
        ground, mover = self._ground, self.mover
        mover.catch_up()
        mover.stand(link.source, link.start)
        points = [(mover.x, ground.y_of(mover.h))]
        mover.take(link)
        while mover.surface is None and len(points) < LONGEST_FLIGHT and not mover.fell_out():
            mover.fly(ground.stride.tick)
            points.append((mover.x, ground.y_of(mover.h)))
        return points
