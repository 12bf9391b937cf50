"""The side-view physics: a box that walks along surfaces and flies between them."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.bodies.side.constants import (
    DROP,
    FALL,
    HAZARD,
    JOIN,
    JUMP,
    LADDER,
    LEDGE,
    ONE_WAY,
    RIDE,
    STEP,
)
from aggro.bodies.side.ground import Ground
from aggro.bodies.side.surface import Link, Surface, surface_slot
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import revision, slots


class Mover:
    """A box that stands on ``surface``, or is in the air if that is None. The planner uses one too.

    In the air it is steered as a ``Link`` describes. A method that takes ``dt`` stops at a landing
    or an arrival and returns the time left, so one long frame does just what several short ones do.
    """

    __slots__ = (
        "_high", "_left", "_low", "_near", "_right", "aim", "air_jumps", "bumped", "caution",
        "deck_x", "decks", "dh", "drift", "dx", "elapsed", "extra", "fall", "from_h", "from_x",
        "grab", "grip", "ground", "h", "harmed", "held", "landing_speed", "leap_at", "leapt",
        "next_speed", "pace", "peak", "revision", "rides", "speed", "stops", "stride", "surface",
        "switch", "then", "ticks", "wedged", "x",
    )  # fmt: skip

    def __init__(self, ground: Ground) -> None:
        self.ground, self.stride, self.revision = ground, ground.stride, ground.revision
        self.decks = ground.decks
        self.surface: Surface | None = None
        self.x = self.h = 0.0
        self.grip = ground.stride.grip
        self.caution = 0.0  # A hazard that is this near counts as touched.
        # These report a hazard and a landing's height and speed, until their reader clears them.
        self.harmed = False
        self.fall = self.landing_speed = 0.0
        self.dx = self.dh = self.next_speed = 0.0  # The current tick's move and final speed.
        self.bumped = False
        self.rides = True  # Whether it lands on moving platforms. A trial flight doesn't...
        self.stops: tuple[Surface, ...] = ()  # ...but it may be given some of their stops.
        self.deck_x = 0.0  # Where the center of the platform that it is on was, when it last moved.
        self.leapt = False  # Whether it has jumped in the air, until its reader clears this.
        self._near = 0  # The layers near the body, valid while it is within the bounds below.
        self._left = self._right = self._low = self._high = INFINITY
        self.launch(0.0)

    def stand(self, surface: Surface, at: float) -> None:
        self.surface = surface
        self.x, self.h = surface.x_at(at), surface.height(at)
        self.speed, self.wedged, self.deck_x = 0.0, False, surface.center

    def at(self) -> float:
        """Its place on its surface."""
        return self.h if self.surface is not None and self.surface.upright else self.x

    def fell_out(self) -> bool:
        return self.surface is None and self.from_h < self.ground.pit

    def launch(self, speed: float) -> None:
        """Start a flight from here with an upward speed, and no steering yet."""
        self.surface = None
        self.from_x, self.from_h, self.peak = self.x, self.h, self.h
        self.speed = speed
        self.aim = self.then = self.x
        self.pace = self.elapsed = 0.0
        self.drift = 0.0  # How far sideways the last tick went.
        self.ticks = self.switch = 0
        self.held = self.grab = self.wedged = False
        self.air_jumps = self.extra = 0  # The jumps in the air that it has made, and means to.
        self.leap_at = 0.0

    def leap(self) -> None:
        """Jump in the air."""
        self.speed, self.peak, self.leapt = self.stride.jump, self.from_h, True
        self.air_jumps, self.extra = self.air_jumps + 1, max(self.extra - 1, 0)

    def bounce(self, spring: Surface) -> None:
        """Be thrown up by the spring that it stands at, which also breaks its fall."""
        self.launch(spring.bounce)
        self.fall = 0.0

    def copy_flight(self, other: Mover) -> None:
        self.x, self.h = other.from_x, other.from_h
        self.launch(other.speed)
        self.aim, self.then, self.pace = other.aim, other.then, other.pace
        self.ticks, self.switch = other.ticks, other.switch
        self.held, self.grab, self.drift = other.held, other.grab, other.drift
        self.air_jumps, self.extra, self.leap_at = other.air_jumps, other.extra, other.leap_at

    def steer(self, aim: float, pace: float) -> None:
        self.aim = self.then = aim
        self.pace = pace

    def take(self, link: Link) -> None:
        """Take off on a link. It must already be at the link's start."""
        if link.kind in (STEP, RIDE):
            self.stand(link.dest, link.end)
            return
        if link.kind == FALL and not link.source.upright:
            self.x += self.ground.nudge if link.aim > self.x else -self.ground.nudge
        elif link.kind == DROP:
            self.sink()
        self.launch((link.source.bounce or self.stride.jump) if link.kind == JUMP else 0.0)
        self.load(link)

    def load(self, link: Link) -> None:
        """Copy a link's steering into the flight that is under way."""
        self.steer_by(link)
        self.drift = link.run_up * self.stride.air * self.stride.tick

    def steer_by(self, link: Link) -> None:
        """Steer as a link would if it began now."""
        self.aim, self.then, self.pace = link.aim, link.then, link.pace
        self.switch, self.held, self.grab = self.ticks + link.switch, link.held, link.grab
        self.extra, self.leap_at = link.extra, link.leap_at

    def sink(self) -> bool:
        """Move just under the floor, if it is only a one-way platform."""
        if self.ground.sweep(self.x, self.h, 0.0, -self.ground.nudge) < 1.0:
            return False
        self.h -= self.ground.nudge
        return True

    def walk(self, surface: Surface, to: float, speed: float, dt: float) -> float:
        """Go along its surface toward a place, no farther than the end."""
        at = self.h if surface.upright else self.x
        to = surface.clamp(to, 0.0)
        left, was_x, was_h = 0.0, self.x, self.h
        if abs(to - at) > speed * dt:
            to = at + speed * dt if to > at else at - speed * dt
        else:
            left = dt if to == at else max(dt - abs(to - at) / speed, 0.0)
        if surface.moves and to != at:  # A deck doesn't end at the walls that it passes.
            free = self.ground.sweep(at, self.h, to - at, 0.0)
            to = min(
                max(to if free == 1.0 else at + (to - at) * free, self.ground.left),
                self.ground.right,
            )
        self.x, self.h = surface.x_at(to), surface.height(to)
        if not surface.safe:
            self.note_hazards(was_x, was_h)
        return left

    def note_hazards(self, was_x: float, was_h: float) -> None:
        """See whether it has touched a hazard on its way here from a place."""
        ground, x, h = self.ground, self.x, self.h
        if ground.meets_hazard(x, h, was_x - x, was_h - h, 0.0) or ground.stands_on_hazard(x, h):
            self.harmed = True

    def step_off(self, surface: Surface, side: float) -> bool:
        """Carry on past the end of a floor, where it stands. False if a wall is there."""
        beyond = surface.beyond(side)
        if self.x != surface.end(side) and surface.moves:
            return False
        may_join = beyond == JOIN or surface.moves
        following = self.ground.next_floor(surface, side) if may_join else None
        if following is not None:
            self.stand(following, self.x + side * self.ground.nudge)
        elif beyond == LEDGE:
            self.x += side * self.ground.nudge
            self.launch(0.0)
        return beyond in (JOIN, LEDGE)

    def skid(self, velocity: float, dt: float) -> None:
        """Be thrown sideways, off a ledge or a ladder if it comes to that."""
        side = 1.0 if velocity > 0.0 else -1.0
        for _ in range(8):
            surface = self.surface
            if surface is None:
                self.steer(side * INFINITY, abs(velocity))
                self.held, self.grab, self.drift = False, False, velocity * self.stride.tick
                self.extra = 0
                dt = self.fly(dt)
            elif surface.bounce:
                self.bounce(surface)
            elif surface.upright:
                self.launch(0.0)
            else:
                dt = self.walk(surface, surface.end(side), abs(velocity), dt)
                if dt > 0.0 and not self.step_off(surface, side):
                    return
            if dt <= 0.0:
                return

    def fly(self, dt: float) -> float:
        tick = self.stride.tick
        while dt > 0.0 and self.surface is None and not self.fell_out():
            if self.elapsed == 0.0:
                self._begin_tick()
            until = self.elapsed + dt
            whole = until >= tick * (1.0 - 1e-9)
            before = self.h
            share = self._glide(1.0 if whole else until / tick)
            if self.rides and self.decks.fixtures.tracks:
                self._meet_decks(before, share)
            dt = until - share * tick if whole or self.surface is not None else 0.0
            self.elapsed = until
            if whole and self.surface is None:
                self._end_tick()
            if dt < tick * 1e-9:
                dt = 0.0
        return dt if self.surface is not None else 0.0

    def _meet_decks(self, before: float, share: float) -> None:
        ground = self.ground
        deck = self.decks.catching(self.x, max(before, self.h), self.h)
        if deck is None or (self.dh > 0.0 and before < deck.top - ground.step):
            return
        if self.dh > 0.0 and self.dh >= self.decks.of(deck.platform).rise:
            return  # It is still on its way up and off.
        if ground.sweep(self.x, self.h, 0.0, deck.top - self.h) == 1.0:
            self._land(deck, self.x, share)

    def fly_out(self, lowest: float, limit: int) -> bool:
        """Simulate the rest of a flight. Returns whether it lands unharmed, above ``lowest``."""
        self.harmed = False
        while self.ticks < limit:
            self._begin_tick()
            self._glide(1.0)
            if self.surface is None:
                self._end_tick()
            if self.harmed or self.wedged:
                return False
            if self.surface is not None:
                return True
            if self.h < lowest and self.speed <= 0.0 and not self.extra:
                return False
        return False

    def _begin_tick(self) -> None:
        """Read the controls. They hold for the whole tick."""
        ground, stride = self.ground, self.stride
        aim = self.aim if self.ticks < self.switch else self.then
        most = self.pace * stride.tick
        dx = aim - self.from_x
        if self.grip > 0.0:
            most = min(most, sqrt(2.0 * self.grip * abs(dx)))  # Slow down to stop at the aim.
            dx = min(max(min(max(dx, -most), most), self.drift - self.grip), self.drift + self.grip)
        else:
            dx = min(max(dx, -most), most)
        self.dx = min(max(dx, ground.left - self.from_x), ground.right - self.from_x)
        if self.extra and self.speed <= self.leap_at:
            self.leap()
        self.next_speed = stride.advance(self.speed, self.held)
        self.dh = stride.rise

    def _end_tick(self) -> None:
        self.wedged = self.dh < 0.0 and self.h >= self.from_h - self.ground.cells.skin
        self.speed = 0.0 if self.bumped or self.wedged else self.next_speed
        self.drift = self.x - self.from_x
        self.from_x, self.from_h = self.x, self.h
        self.peak = max(self.peak, self.h)
        self.elapsed = 0.0
        self.ticks += 1
        if self.grab:
            reach = self.ground.margin if self.grip > 0.0 else self.ground.nudge
            is_over = abs(self.x - self.then) <= reach
            ladder = self.ground.ladder_at(self.x, self.h, reach, 0.0) if is_over else None
            if ladder is not None:
                self.stand(ladder, self.h)

    def _glide(self, share: float) -> float:
        """Go to where the first ``share`` of the tick ends. Returns less if it lands sooner.

        It always starts from the tick's beginning, so it doesn't matter how frames cut the tick.
        """
        x, h = self.from_x, self.from_h
        dx, dh = self.dx * share, self.dh * share
        self.bumped = False
        if not (
            self._left <= min(x, x + dx)
            and max(x, x + dx) <= self._right
            and self._low <= min(h, h + dh)
            and max(h, h + dh) <= self._high
        ):
            self._look_around(x, h, dx, dh)
        if self._near or (self.stops and self._passes_stop(h, dh)):
            return self._collide(x, h, dx, dh, share)
        self.x, self.h = x + dx, h + dh
        return share

    def _passes_stop(self, h: float, dh: float) -> bool:
        for stop in self.stops:
            if h + dh <= stop.top <= h + self.ground.nudge:
                return True
        return False

    def _collide(self, x: float, h: float, dx: float, dh: float, share: float) -> float:
        ground = self.ground
        left = share
        for _ in range(4):
            free = ground.sweep(x, h, dx, dh) if self._near & ground.solid else 1.0
            normal_x, normal_h = ground.probe.normal_x, ground.probe.normal_y * ground.up
            may_land = (free < 1.0 and normal_h > 0.0) or (
                dh < 0.0 and (self._near & (ONE_WAY | LADDER) != 0 or self._passes_stop(h, dh))
            )
            down = ground.crossing(x, h, dx, dh, self.stops) if may_land else INFINITY
            lands = down <= free + 1e-6
            if lands:
                free = down
            if self._near & HAZARD and ground.meets_hazard(
                x, h, dx * free, dh * free, self.caution
            ):
                self.harmed = True
            x, h, left = x + dx * free, h + dh * free, left * (1.0 - free)
            if lands and ground.crossed is not None:
                self._land(ground.crossed, x, share - left)
                return share - left
            if free == 1.0:
                break
            dx, dh = dx * (1.0 - free), dh * (1.0 - free)
            if dx * normal_x < 0.0:
                dx = 0.0
            elif dh > 0.0:
                dh, self.bumped = 0.0, True
            elif abs(normal_x) > 0.5:  # Too steep to stand on, so it slides down.
                dx = min(max(x - dh * normal_h / normal_x, ground.left), ground.right) - x
                self._look_around(x, h, dx, dh)
            else:
                dh = 0.0
        self.x, self.h = x, h
        return share

    def _land(self, surface: Surface, x: float, share: float) -> None:
        self.landing_speed = max(-(self.speed + (self.next_speed - self.speed) * share), 0.0)
        self.stand(surface, surface.clamp(x, 0.0))
        self.fall = max(self.peak - self.h, 0.0)

    def _look_around(self, x: float, h: float, dx: float, dh: float) -> None:
        """Cache the layers near a move, so that flight through empty air needs no sweeps."""
        ground, cells = self.ground, self.ground.cells
        tile, wide, tall = cells.tile, ground.half_w + self.caution, 2.0 * ground.half_h
        first_col = floor((min(x, x + dx) - wide) / tile)
        last_col = floor((max(x, x + dx) + wide) / tile)
        low = floor((min(h, h + dh) - ground.nudge) / tile)
        high = floor((max(h, h + dh) + tall) / tile)
        self._left, self._right = first_col * tile + wide, (last_col + 1) * tile - wide
        self._low, self._high = low * tile + ground.nudge, (high + 1) * tile - tall
        first_row, last_row = (low, high) if ground.up > 0.0 else (-1 - high, -1 - low)
        first_col, stop = max(first_col - cells.col0, 0), min(last_col - cells.col0 + 1, cells.cols)
        end = min(last_row - cells.row0 + 1, cells.rows)
        near = 0
        for row in range(max(first_row - cells.row0, 0), end):
            for index in range(row * cells.cols + first_col, row * cells.cols + stop):
                near |= cells.any[index]
        decks = self.decks
        if decks.fixtures.springs and decks.has_spring(self._left - wide, self._right + wide):
            near |= ONE_WAY  # The top of a spring is a floor that isn't in the cells.
        self._near = near & (ground.solid | ONE_WAY | LADDER | HAZARD)

    def catch_up(self) -> bool:
        """Find its surface again if the level has been edited. Returns whether it had been."""
        ground = self.ground
        if self.revision == ground.cells.revision:
            return False
        ground.catch_up()
        self.revision = ground.revision
        self._left = INFINITY
        surface = self.surface
        if surface is not None:
            if surface.platform >= 0 and ground.decks.has(surface.platform):
                return True
            if surface.upright:
                surface = ground.ladder_at(self.x, self.h, ground.nudge, ground.nudge)
            else:
                surface = ground.floor_at(self.x, self.h, ground.nudge, ground.nudge)
            if surface is None:
                self.launch(0.0)
            else:
                self.stand(surface, surface.nearest(self.x, self.h))
        return True


def _footing(mover: Mover) -> str:
    return "air" if mover.surface is None else "ladder" if mover.surface.upright else "floor"


def _platform(mover: Mover) -> int | None:
    return None if mover.surface is None or mover.surface.platform < 0 else mover.surface.platform


def _find_footing(mover: Mover, facts: Facts) -> None:
    """A game's own physics may hold a body a little off its floor, so this looks around."""
    ground, x, h = mover.ground, mover.x, mover.h
    ground.catch_up()
    mover.revision = ground.revision
    find = ground.ladder_at if facts["footing"] == "ladder" else ground.floor_at
    if facts.get("platform") is not None and ground.decks.has(facts["platform"]):
        mover.surface = ground.decks.deck(facts["platform"])
    elif facts["footing"] != "air":
        reach = 0.5 * ground.cells.tile + ground.half_w
        mover.surface = find(x, h, ground.nudge, ground.nudge) or find(x, h, reach, reach)
        if mover.surface is None:
            mover.launch(0.0)


def _mend(mover: Mover) -> None:
    mover.ground.catch_up()
    mover.surface = mover.ground.own_surface(mover.surface)


declare(
    Mover,
    {
        "footing": Fact(_footing),
        "platform": Fact(_platform),
        "platform_x": "deck_x",
        "air_jumps": slots("air_jumps", "extra", "leap_at"),
        "feet": slots("x", "h"),
        "rise": "speed",
        "peak": "peak",
        "tick_from": slots("from_x", "from_h"),
        "tick_move": slots("dx", "dh", "next_speed"),
        "tick_elapsed": "elapsed",
        "ticks": "ticks",
        "air_steering": slots("aim", "switch", "then", "pace"),
        "drift": "drift",
        "holds_jump": "held",
        "grabs_ladder": "grab",
        "wedged": "wedged",
        "in_hazard": "harmed",
        "landing": slots("fall", "landing_speed"),
    },
    loaded=_find_footing,
    mend=_mend,
    converted={"revision": revision("ground.cells.revision"), "surface": surface_slot("surface")},
    not_state=("decks", "ground", "leapt", "rides", "stops", "stride"),
    not_summed=("_high", "_left", "_low", "_near", "_right", "revision", "surface"),
    shallow=("surface",),
)
