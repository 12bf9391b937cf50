"""``Boarding``: waiting for the moment to get on or off a moving platform.

The jump graph says only that a move can be made at some point of a platform's run. So the walker
stands at the take-off, and on each tick asks whether a move begun now would land, first by
arithmetic and then by flying it. It is choosy at first, and less so with each lap that it misses,
but it never trusts to luck. If the timetables show that no moment is coming, it gives the move up.
"""

from __future__ import annotations

from aggro.base.numeric import INFINITY, ceil
from aggro.bodies.side.constants import FALL, JUMP, LIKELY, STEP
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.stops import is_in_the_way, move_of
from aggro.navigation.platform.transfer import Transfer
from aggro.navigation.platform.watch import Watch
from aggro.navigation.platform.wayfinder import Wayfinder
from aggro.state.declaration import declare
from aggro.state.facts import Nested, slots

_LAPS_OF_PARKED = 4  # No better moment will come then, so it is no longer choosy.
_RETRY_TILES = 0.15  # After a flight that fails, something must move this far before the next.
_FAR_TILES, _GLANCE = 2.0, 0.1  # While it is this far out of range, it asks only this often.
_LONG_WAIT, _LONGEST_WAIT = 30.0, 180.0  # In seconds.
_FEWEST_LAPS = 8  # A slow platform is given this many turns, however long they take.
_FORESIGHT = 24.0  # The seconds of the timetables that it reads in a second.
_MOST_SHUT = 8
_SHUT_SECONDS = 60.0  # With no other way, it tries a move that it gave up again after this long.


class Boarding:
    """``under`` watches the platform that it is on, and ``ahead`` the one that it waits for."""

    __slots__ = (
        "ahead", "ask_in", "has_looked_round", "is_fouled", "last", "next_chance", "offset",
        "retry_in", "returns", "spot", "tried_h", "tried_x", "under", "waited", "waits",
    )  # fmt: skip

    def __init__(self) -> None:
        self.under, self.ahead = Watch(), Watch()
        self.spot = 0.0  # Where to wait.
        self.offset = 0.0  # How far from a platform's center it means to land.
        self.waits = False
        self.last, self.returns = -1, 0  # The platform that it last boarded, and how often since.
        self.retry_in = 0.0  # The seconds until it would try the move that it last gave up.
        self._begin_wait()

    def _begin_wait(self) -> None:
        self.tried_x = self.tried_h = INFINITY  # Where it last tried from, relative to its goal.
        self.has_looked_round = False  # Whether it has looked for another way.
        self.is_fouled = False  # Whether a flight that was in range has met something.
        self.waited = self.ask_in = 0.0
        self.next_chance = 0.0  # The timetables have no moment that is sooner than this.

    def pass_time(self, finder: Wayfinder, dt: float) -> None:
        """Look at the platforms that its next move depends on."""
        mover, link, surface = finder.mover, finder.link, finder.mover.surface
        self.retry_in = max(self.retry_in - dt, 0.0)
        if self.under.platform >= 0:
            _look(self.under, mover, dt)
        if self.ahead.platform >= 0:
            _look(self.ahead, mover, dt)
        if surface is not None:
            ahead = self.ahead.platform if finder.wanted is not None else -1  # It may soon be back.
            ahead = ahead if link is None else link.dest.platform
            self._turn_to(mover, surface.platform, -1 if ahead == surface.platform else ahead)
        if surface is None or link is None or link.fresh:
            self.waits = False
        elif self.waits:
            self.waits = surface.platform >= 0 or link.dest.platform >= 0
            if self.waits:
                self._wait(finder, surface, link, dt)

    def _turn_to(self, mover: Mover, under: int, ahead: int) -> None:
        if under == self.under.platform and ahead == self.ahead.platform:
            return
        if under >= 0 and under == self.ahead.platform:
            self.under, self.ahead = self.ahead, self.under
            # One that keeps losing its place on a platform has missed its moments too.
            self.returns = self.returns + 1 if under == self.last else 0
            self.last, self.under.laps = under, 2 * self.returns
        self.under.turn_to(mover, under)
        self.ahead.turn_to(mover, ahead)
        self._begin_wait()

    def _wait(self, finder: Wayfinder, surface: Surface, plan: Link, dt: float) -> None:
        """If the wait will be long it looks for another way, and if it has no end it gives up."""
        self.ask_in -= dt
        self._read_timetables(finder, surface, plan, dt)
        if self.next_chance < _LONG_WAIT:
            self.waited += dt
        is_overdue = self.waited > _LONGEST_WAIT and (
            self._laps(finder.mover, plan) >= _FEWEST_LAPS or not self._moves(finder.mover)
        )
        if is_overdue or self.next_chance > _LONGEST_WAIT:
            give_up(finder, plan)
            self.retry_in = _SHUT_SECONDS
            self._begin_wait()
        elif self.next_chance > _LONG_WAIT and not self.has_looked_round:
            give_up(finder, plan)  # With no other way, it takes this one up again at once.
            self.has_looked_round = True

    def _read_timetables(self, finder: Wayfinder, surface: Surface, plan: Link, dt: float) -> None:
        """Read a little farther ahead, for the next moment at which the move is in range."""
        if not (_is_foretold(self.under) and _is_foretold(self.ahead)):
            self.next_chance = 0.0
            return
        self.next_chance = max(self.next_chance - dt, 0.0)
        planner = finder.graph.planner
        trial = Transfer(finder.mover, planner, plan, self.under, self.ahead, _LAPS_OF_PARKED)
        for _ in range(ceil(min(dt, 0.05) * _FORESIGHT / _GLANCE)):
            if trial.is_in_range(surface, self.next_chance):
                break
            self.next_chance += _GLANCE

    def _moves(self, mover: Mover) -> bool:
        return _is_moving(mover, self.under.platform) or _is_moving(mover, self.ahead.platform)

    def _laps(self, mover: Mover, plan: Link) -> int:
        watch = self.ahead if plan.dest.platform >= 0 else self.under
        if watch.platform >= 0 and not _is_moving(mover, watch.platform):
            return max(_LAPS_OF_PARKED, self.under.laps)
        return watch.laps

    def choose(self, finder: Wayfinder, surface: Surface, plan: Link, pace: float) -> Link | None:
        """A link that will work if it is begun now. With none, it waits at ``spot``."""
        mover, ground = finder.mover, finder.mover.ground
        dest = plan.dest if plan.dest.platform < 0 else mover.decks.deck(plan.dest.platform)
        laps = self._laps(mover, plan)
        self.spot, self.waits = self._spot(mover, surface, plan, laps), True
        if abs(dest.height(mover.x) - mover.h) <= ground.step and not dest.upright:
            x = dest.clamp(mover.x, 2.0 * ground.margin)
            if surface.secure(x, 0.5 * ground.half_w) == x:
                self.spot = x
                is_over = abs(x - mover.x) <= 0.5 * ground.margin
                return _step(surface, dest, mover.x) if is_over else None
        if self.ask_in > 0.0 or not (
            _is_timed(self.under, surface) and _is_timed(self.ahead, dest)
        ):
            return None
        if plan.kind == STEP and laps < 3 and _stays_level(mover, plan):
            return None  # There is no need to jump onto a platform that is about to dock.
        x, h = mover.x - dest.center, mover.h - dest.top
        if abs(x - self.tried_x) + abs(h - self.tried_h) < _RETRY_TILES * ground.cells.tile:
            return None
        trial = Transfer(mover, finder.graph.planner, plan, self.under, self.ahead, laps)
        link = trial.best(surface, pace)
        self.tried_x = INFINITY
        if link is not None:
            self.offset = trial.offset_of(link)
            link.cost -= trial.lead
        elif trial.has_flown:
            self.tried_x, self.tried_h, self.is_fouled = x, h, True
        elif INFINITY > trial.short_by > _FAR_TILES * ground.cells.tile:
            self.ask_in = _GLANCE
        return link

    def _spot(self, mover: Mover, surface: Surface, plan: Link, laps: int) -> float:
        """The planned take-off or, after some misses, the edge. If that is fouled, each in turn."""
        ground = mover.ground
        x = plan.start + (surface.center - plan.source.center if surface.moves else 0.0)
        if plan.kind == JUMP and (laps % 4 if self.is_fouled else laps) >= 2:
            nearer = surface.secure(x + plan.end - plan.start, ground.half_w)
            if surface.moves or not is_in_the_way(
                ground, plan.dest, nearer, surface.height(nearer)
            ):
                return nearer
        if surface.moves or plan.kind == FALL:
            return surface.secure(x, 2.0 * ground.half_w)
        return x

    def home(self, mover: Mover, link: Link) -> None:
        """In the air, steer for where the platform will be."""
        if not mover.decks.has(link.dest.platform):
            return
        left = max(link.cost - mover.ticks * mover.stride.tick, mover.stride.tick)
        deck = mover.decks.of(link.dest.platform)
        x = deck.floor.center + self.offset
        if self.ahead.platform == link.dest.platform:
            x += deck.run_x * self.ahead.change(mover, deck, left, LIKELY)
        mover.then = x
        mover.pace = min(max(mover.pace, 1.2 * abs(x - mover.x) / left), mover.stride.air)


def give_up(finder: Wayfinder, link: Link) -> None:
    """Leave a move out of this walker's routes, for as long as it has another way."""
    finder.set_shut((*finder.shut[1 - _MOST_SHUT :], move_of(link)))


def keep_to_edge(link: Link, margin: float) -> Link:
    """A walk off the end of a deck, brought up to where that end is now."""
    side = 1.0 if link.start > link.source.center else -1.0
    moved = link.toward(link.dest, link.end)
    moved.start = link.source.end(side)
    if link.switch or (link.aim - moved.start) * side < margin:
        moved.aim = moved.start + side * margin
    return moved


def _look(watch: Watch, mover: Mover, dt: float) -> None:
    """A platform that has stopped is planned with as a fixed floor."""
    watch.look(mover, dt)
    if watch.has_stopped() and _is_moving(mover, watch.platform):
        mover.decks.fixtures.park(watch.platform)


def _is_moving(mover: Mover, platform: int) -> bool:
    return platform >= 0 and not mover.decks.of(platform).is_parked


def _is_foretold(watch: Watch) -> bool:
    return watch.platform < 0 or watch.is_sure()


def _is_timed(watch: Watch, surface: Surface) -> bool:
    return not surface.moves or (watch.platform == surface.platform and watch.speed >= 0.0)


def _stays_level(mover: Mover, plan: Link) -> bool:
    """Whether a move is between a floor and a platform that goes only sideways."""
    if (plan.source.platform >= 0) == (plan.dest.platform >= 0):
        return False
    deck = mover.decks.of(max(plan.source.platform, plan.dest.platform))
    return deck.run_h == 0.0 and not deck.is_parked


def _step(source: Surface, dest: Surface, x: float) -> Link:
    link = Link(source, dest)
    link.start = link.end = link.aim = link.then = x
    link.fresh = True
    return link


declare(
    Boarding,
    {
        "under": Nested("under"),
        "ahead": Nested("ahead"),
        "offset": "offset",
        "boarded": slots("last", "returns"),
        "tried": slots("tried_x", "tried_h"),
        **{name: name for name in ("ask_in", "next_chance", "retry_in", "waited", "waits")},
        "fouled": "is_fouled",
        "looked_round": "has_looked_round",
    },
    not_state=("spot",),
)
