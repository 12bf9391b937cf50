"""``Observer``: works out what the game's physics has done with a side-view body."""

from __future__ import annotations

from aggro.bodies.side.constants import DROP, HAZARD, JUMP
from aggro.bodies.side.decks import flat_floor
from aggro.bodies.side.surface import Link, Surface
from aggro.navigation.platform.boarding import give_up
from aggro.navigation.platform.crossing import Crossing
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.groping import Groping
from aggro.navigation.platform.support import Support
from aggro.state.declaration import declare
from aggro.state.facts import Nested

_TAKE_OFF = 0.1  # Seconds that a game may go on saying "grounded" after a jump.
_DROP_THROUGH = 0.3  # Seconds that a game gets to sink through a platform.
_MOST_MISSES, _MISSES_KEPT = 3, 24


class Observer:
    """It keeps the follower's mover where the body really is, and on what it really stands on.

    A game reports only a place, so it also goes by what was asked for: the step ``dx`` and ``dh``.
    A body *coasts* if its legs have a ``stopping_distance``.
    """

    __slots__ = (
        "afloat", "crossing", "dh", "dx", "flown", "follower", "groping", "ground", "is_loose",
        "leaving", "missed", "mover", "offset", "run_up", "stalled", "support", "velocity",
    )  # fmt: skip

    def __init__(self, follower: Follower) -> None:
        self.follower, self.mover, self.ground = follower, follower.mover, follower.mover.ground
        self.dx = self.dh = 0.0
        self.velocity = 0.0  # Its sideways speed, measured from the game's moves.
        self.flown = 0.0  # Seconds since it left the ground.
        self.leaving = 0.0  # The side on which it is walking off a ledge, or 0.
        self.offset = 0.0  # The signed distance to the take-off in the last tick.
        self.run_up = 0  # 1 while it backs away from a take-off, and 2 once it has.
        self.stalled = 0.0
        self.missed: tuple[float, ...] = ()  # Where each of its latest misses began.
        self.is_loose = False  # Whether the game has it in the air, just over a slope.
        self.support = Support()
        self.afloat = False  # Whether it has to make its own way up or down, past a ladder.
        self.crossing: Crossing | None = None  # Only while a platform is across its jump.
        self.groping: Groping | None = None  # Only while it is on ground that the level lacks.

    def observe(self, x: float, h: float, grounded: bool | None, dt: float) -> None:
        mover = self.mover
        moved, rise = x - mover.x, h - mover.h
        was_on = mover.surface
        surface = self._ladder(x, h) or self._floor(x, h, rise, grounded)
        if mover.decks.fixtures.tracks:
            surface = self._deck(x, h, rise, grounded, surface) or surface
            if self.crossing is not None:
                self.crossing.pass_time(mover, dt)
        if surface is None and dt > 0.0:
            surface = self._unknown(x, h, rise, grounded, dt)
        if dt > 0.0:
            is_riding = surface is not None and surface is was_on and surface.platform >= 0
            carried = surface.center - mover.deck_x if surface and is_riding else 0.0
            self.velocity = (moved - carried) / dt
            self.stalled = self.stalled + dt if self.dx != 0.0 and moved == 0.0 else 0.0
            self.is_loose = grounded is False and rise < 0.0
        mover.x, mover.h, mover.from_x, mover.from_h = x, h, x, h
        mover.surface, mover.deck_x = surface, 0.0 if surface is None else surface.center
        if (surface is None or not surface.safe) and self.ground.cells.layers & HAZARD:
            mover.harmed = self.ground.meets_hazard(x, h, 0.0, 0.0, 0.0)
            mover.harmed = mover.harmed or self.ground.stands_on_hazard(x, h)
        if surface is None:
            if was_on is not None:
                self._left_ground()
            if dt > 0.0:
                self._note_rise(rise, dt)
            mover.peak, mover.drift = max(mover.peak, h), self.velocity * mover.stride.tick
        elif surface is not was_on:
            if was_on is None and not surface.upright:
                self._note_landing(surface)
                mover.fall, mover.landing_speed = max(mover.peak - h, 0.0), max(-mover.speed, 0.0)
            self.follower.lose_course()
            self.leaving, self.offset, self.run_up = 0.0, 0.0, 0
            if not surface.moves or surface.platform >= 0:
                self.groping, self.crossing, self.support.held_for = None, None, 0.0

    def _note_rise(self, rise: float, dt: float) -> None:
        mover, support = self.mover, self.support
        self.afloat = support.is_afloat(mover, rise, dt)
        if self.afloat:
            return
        if support.is_thrown(mover, rise / dt, dt):
            self._be_thrown()
        if rise == 0.0 and not support.has_just_jumped():
            # A hang would look like the top of a jump, so the speed that it should have runs on.
            mover.speed = min(mover.speed, 0.0) - mover.stride.gravity * dt * (mover.speed <= 0.0)
        else:
            mover.speed = rise / dt

    def _be_thrown(self) -> None:
        """A spring's link is kept, since that throw was expected."""
        link = self.follower.link
        self.mover.launch(0.0)
        self.follower.lose_course()
        self.follower.link, self.flown = link if link and link.source.bounce else None, 0.0

    def _deck(
        self, x: float, h: float, rise: float, grounded: bool | None, firm: Surface | None
    ) -> Surface | None:
        """The moving platform that it is on, if that is likelier than the floor."""
        ground, was_on = self.ground, self.mover.surface
        if was_on is None and self._is_taking_off(h):
            return None
        for deck in self.mover.decks.near(x, h, h):
            # A game may move the platform before its riders, or after them.
            moved, off = self.mover.decks.of(deck.platform).rise, abs(deck.top - h)
            is_kept = deck is was_on
            if off > (2.0 if grounded or is_kept else 0.25) * ground.step + 2.0 * abs(moved):
                continue
            is_leaving = rise > 2.0 * max(moved, 0.0) + 0.5 * ground.step
            if is_leaving or not (is_kept or grounded or (grounded is None and rise <= moved)):
                continue
            if firm is None:
                return deck
            lead = abs(firm.height(firm.nearest(x, h)) - h) + abs(firm.clamp(x, 0.0) - x) - off
            if not firm.upright and lead > (-0.25 if is_kept else 0.25) * ground.step:
                return deck
        return None

    def _unknown(
        self, x: float, h: float, rise: float, grounded: bool | None, dt: float
    ) -> Surface | None:
        """A floor of no known length, if the game is holding it up where the level has none."""
        mover, was_on = self.mover, self.mover.surface
        if was_on is not None:
            is_unknown = was_on.moves and was_on.platform < 0
            is_held = grounded or (is_unknown and abs(rise - self.dh) <= 0.5 * abs(self.dh))
            if not is_held or (not is_unknown and abs(rise) > self.ground.nudge):
                return None
        elif self.afloat or not self.support.is_standing(mover, rise / dt, grounded, dt):
            return None
        mover.speed, self.support.hangs = rise / dt, grounded is False
        wide = 1e3 * self.ground.cells.tile
        return flat_floor(x - wide, x + wide, h, -1)

    def _ladder(self, x: float, h: float) -> Surface | None:
        """The ladder that it is on. Games don't report this, so it goes by what it meant to do."""
        mover, ground = self.mover, self.ground
        if mover.surface is not None and mover.surface.upright:
            return ground.ladder_at(x, h, 0.5 * ground.cells.tile, 2.0 * ground.step)
        if mover.surface is None and mover.grab and abs(x - mover.then) <= ground.margin:
            return ground.ladder_at(x, h, ground.margin, 0.0)
        return None

    def _floor(self, x: float, h: float, rise: float, grounded: bool | None) -> Surface | None:
        ground, flying = self.ground, self.mover.surface is None
        if flying and (rise > 0.0 or self._is_taking_off(h)):
            return None
        if grounded is None:
            high = 0.25 * ground.step if flying and rise < 0.0 else ground.step
            return ground.floor_at(x, h, ground.nudge, high)
        if not grounded:
            # Many games lose the ground for a frame at a time, on a slope or a ladder's top.
            wide = ground.margin if rise == 0.0 and self.leaving == 0.0 else ground.nudge
            found = None if flying else ground.floor_at(x, h, wide, ground.step)
            return found if found is not None and h > found.bottom - 0.5 * ground.step else None
        found = ground.floor_at(x, h, ground.nudge, 2.0 * ground.step)
        high = 0.5 * ground.cells.tile + ground.half_w
        return found or ground.floor_at(x, h, ground.half_w, high)

    def _is_taking_off(self, h: float) -> bool:
        link = self.follower.link
        if link is None:
            return False
        if link.kind == DROP:
            sunk = link.source.height(link.start) - h
            return self.flown < _DROP_THROUGH and sunk <= 2.0 * self.ground.step
        return link.kind == JUMP and self.flown < _TAKE_OFF

    def _left_ground(self) -> None:
        link = self.follower.link
        if link is not None and self.leaving != 0.0:
            self._fly(link)
        else:
            self._be_thrown()
        self.flown = self.leaving = 0.0

    def _note_landing(self, surface: Surface) -> None:
        """The game's physics may differ so much that a planned move never works."""
        link, self.stalled = self.follower.link, 0.0
        if link is None or link.fresh:
            return
        if surface is not link.dest:
            self.missed = (*self.missed[-_MISSES_KEPT:], link.start)
            if self.misses(link) % _MOST_MISSES == 0:
                give_up(self.follower, link)

    def misses(self, link: Link) -> int:
        return self.missed.count(link.start) if self.missed else 0

    def _fly(self, link: Link) -> None:
        self.mover.launch(self.mover.stride.jump if link.kind == JUMP else 0.0)
        self.mover.load(link)
        if self._coasts() and not link.dest.upright:
            self.mover.then = link.dest.secure(link.then, self.ground.half_w)
        self.follower.steered = True
        self.flown = 0.0

    def _coasts(self) -> bool:
        return self.mover.stride.stopping_distance > 0.0


declare(
    Observer,
    {
        "run": "velocity",
        "flown": "flown",
        "afloat": "afloat",
        "support": Nested("support"),
        "crossing": Nested("crossing", lambda _: Crossing()),
        "groping": Nested("groping", lambda _: Groping()),
    },
    not_state=("follower", "ground", "mover"),
)
