"""What one enemy knows of its target. Behaviors read this, and never the target itself."""

from __future__ import annotations

from typing import Any

from aggro.base.flags import (
    ALERTED,
    DOUBTS,
    FAINT,
    INFORMED,
    PROVOKED,
    REMEMBERS,
    SEES,
    SUSPICIOUS,
    TAUNTED,
    TURNED,
)
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.bodies.body import Body
from aggro.combat.fighter import Fighter
from aggro.perception.sight import Sight
from aggro.perception.verdicts import IN_VIEW
from aggro.state.declaration import Facts, declare, slot
from aggro.state.facts import Nested, blank, flag, link, slots

# A target's velocity is averaged over about this long: whole pixels make single frames jumpy.
_SMOOTHING_SECONDS = 0.15


class Candidate(Place):
    """Something that may be seen. ``thing`` is the game's own object for it."""

    __slots__ = ("body", "lasting", "tag", "team", "thing")

    def __init__(self) -> None:
        super().__init__()
        self.thing: Any = None
        self.tag = "player"
        self.lasting = False  # Whether `thing` is sure to be the same object on every frame.
        self.body: Body | None = None  # Only one of aggro's own actors has this.
        self.team = "player"


class Perception(Place):
    """The position and size that it has as a ``Place`` are the target's, when last seen."""

    __slots__ = (
        "_among", "clearance", "clue", "distance", "flags", "glimpsed_at", "glimpsing", "last_move",
        "lasting", "may_watch", "meter_level", "next_noise", "noticing", "remembers", "sees",
        "sight", "thing", "unseen", "velocity_x", "velocity_y", "velocity_z", "wanted_gap",
        "watched",
    )  # fmt: skip

    def __init__(self, sight: Sight) -> None:
        super().__init__()
        self.sight = sight
        self.thing: Any = None
        self.sees = False
        self.remembers = False  # Whether it sees the target, or did within its memory.
        # From center to center, and from body to body. Both are known only while it sees.
        self.distance = self.clearance = INFINITY
        self.unseen = INFINITY  # Seconds since it last saw a target...
        self.watched = 0.0  # ...and for how long it has now been seeing one.
        self.velocity_x = self.velocity_y = self.velocity_z = 0.0
        self.last_move = 0.0  # How far the target has lately moved between two looks.
        self.wanted_gap = 0.0  # How near to the target a behavior last set out to get.
        self.noticing = -1.0  # How long something has been in view, during the reaction delay.
        self.lasting = False
        self._among = 0  # How many targets there were when it last saw its own.
        self.flags = 0  # The bits of its brain's conditions that are about what it knows.
        self.clue: Place | None = None  # Where it was last hurt from, or sensed something.
        self.next_noise = 0  # The number of the next noise to listen for.
        self.meter_level = 0.0  # From 0 to 1, if its kind has a meter.
        self.glimpsing = False  # Whether its clue is to a target that is still in view.
        self.glimpsed_at = -INFINITY
        self.may_watch = False  # Whether it may coast on past its margin, looking on each step.

    def awareness(self) -> float:
        """How near it is to noticing a target, from 0 to 1."""
        if self.remembers:
            return 1.0
        if self.sight.reaction > 0.0:
            return min(max(self.noticing, 0.0) / self.sight.reaction, 1.0)
        return self.meter_level

    def alert(self, origin: Place | None, body: Body, is_blow: bool) -> None:
        """Take a clue. A blow with no origin never replaces a clue that it has yet to act on."""
        if origin is not None or (is_blow and not self.flags & ALERTED):
            body.wake()
            self.clue = Place()
            self.clue.copy_from(body if origin is None else origin)
            self.flags = (self.flags | ALERTED) & ~FAINT
            if is_blow and self.sees and origin is not None:
                self.flags |= DOUBTS
            if self.sight.meter is not None and not self.remembers:
                self.meter_level = max(self.meter_level, self.sight.meter.suspicious)
                self.flags |= SUSPICIOUS

    def suspect(self, place: Place, body: Body) -> None:
        """Take a glimpse or a noise as a clue. With no target in mind, it is no reason to run."""
        self.alert(place, body, False)
        if not self.remembers:
            self.flags |= FAINT

    def be_told(self, place: Place, velocity: tuple[float, ...], thing: Any, lasting: bool) -> None:
        """Remember a target as if it had just seen it there itself."""
        self.copy_from(place)
        self.velocity_x, self.velocity_y, self.velocity_z = velocity
        self.thing, self.lasting, self.remembers, self.unseen = thing, lasting, True, 0.0
        self.flags |= REMEMBERS | INFORMED

    def turn_to(self, target: Candidate, body: Body, reason: int) -> None:
        """Drop its target for this one, wherever it is. ``reason`` is PROVOKED or TAUNTED."""
        self.forget()
        self.copy_from(target)
        self.z = target.z if target.spatial else body.z
        self.velocity_x = self.velocity_y = self.velocity_z = self.unseen = self.watched = 0.0
        self.thing, self.lasting, self.remembers = target.thing, target.lasting, True
        self.alert(self, body, False)
        self.flags |= REMEMBERS | reason

    def forget(self) -> None:
        """Have no target in mind."""
        self.sees = self.remembers = False
        self.thing, self.distance, self.clearance = None, INFINITY, INFINITY
        self.flags &= ~(SEES | REMEMBERS | DOUBTS | PROVOKED | TAUNTED)

    def after_load(self, facts: Facts) -> None:
        self.flags |= (SEES if self.sees else 0) | (REMEMBERS if self.remembers else 0)

    def look(self, me: Fighter, targets: list[Candidate], dt: float) -> bool:
        """Returns whether ``sees`` or ``remembers`` has changed."""
        body = me.body
        if self.sees:
            target = self.own_among(targets)
            if target is not None:
                for view in self.sight.keeping:
                    if view.test(me, target) == IN_VIEW:
                        self._among = len(targets)
                        self._follow(body, target, dt)
                        return False
        best = None
        reach, x, y = self.sight.squared, body.x, body.y
        cosine = -2.0 if body.spatial or body.on_floors else self.sight.cosine
        for target in targets:
            dx, dy = target.x - x, target.y - y
            squared = dx * dx + dy * dy
            if (
                squared <= reach
                and dx * body.facing_x + dy * body.facing_y >= cosine * sqrt(squared)
                and self._prefers(me, target, best)
            ):
                best = target
        if best is not None and self._has_reacted(dt):
            self._among = len(targets)
            return self._find(body, best)
        if best is None:
            self.noticing = -1.0
        self.unseen += dt
        return self.remembers and self._lose()

    def margin_among(self, body: Body, targets: list[Candidate]) -> float:
        """How far it and the targets can move, in all, before a look could change its mind."""
        if self.remembers:
            return self.sight.sure_range - self.distance if self.sees and self.lasting else 0.0
        if self.meter_level > 0.0:
            return 0.0
        least = INFINITY
        for target in targets:
            dx, dy = target.x - body.x, target.y - body.y
            least = min(least, dx * dx + dy * dy)
        squared = self.sight.squared
        if squared < 0.0 or least == INFINITY:
            return INFINITY
        return sqrt(least) - sqrt(squared) if least > squared else 0.0

    def own_among(self, targets: list[Candidate]) -> Candidate | None:
        """Which of these is the target that it has in mind, if any."""
        for target in targets:
            if target.thing is self.thing:
                return target
        # A game may pass a new tuple for the same target on each frame.
        nearest, least = None, 0.0 if self.lasting else INFINITY
        if not self.lasting and len(targets) < self._among:
            # A target has gone, perhaps the one that it saw, so only a near one can be the same.
            speed = abs(self.velocity_x) + abs(self.velocity_y)
            least = speed * _SMOOTHING_SECONDS + self.half_w + self.half_h + INSTANT
        for target in targets:
            apart = abs(target.x - self.x) + abs(target.y - self.y)
            if apart < least and target.body is None and self._rank(target) >= 0:
                nearest, least = target, apart
        return nearest

    def _rank(self, target: Candidate) -> int:
        """Its tag's place in the kind's list, or -1 if the kind ignores it."""
        tags = self.sight.tags
        if tags is None or self.flags & TURNED:
            return 0
        return tags.index(target.tag) if target.tag in tags else -1

    def wants(self, me: Fighter, target: Candidate) -> bool:
        """It never goes after itself, and after its own team only if its kind names their tag.

        One that has changed sides goes by teams alone, since its kind's tags are for the old side.
        """
        if self.flags & TAUNTED and target.thing is self.thing:
            return True
        if self.flags & TURNED:
            return target.team != me.team
        if self.sight.tags is not None:
            return target.tag in self.sight.tags and target.body is not me.body
        return target.body is None or target.team != me.team

    def _prefers(self, me: Fighter, target: Candidate, best: Candidate | None) -> bool:
        """Whether a target is in view and beats the best so far."""
        if not self.wants(me, target):
            return False
        if best is not None and not self._outranks(me.body, target, best):
            return False
        for view in self.sight.finding:
            if view.test(me, target) == IN_VIEW:
                return True
        return False

    def _outranks(self, body: Body, target: Candidate, best: Candidate) -> bool:
        """The one that it has in mind comes first, then the earlier tag, then the nearer."""
        if self.remembers and (target.thing is self.thing or best.thing is self.thing):
            return target.thing is self.thing
        if self._rank(target) != self._rank(best):
            return self._rank(target) < self._rank(best)
        return _distance(body, target) < _distance(body, best)

    def _has_reacted(self, dt: float) -> bool:
        if self.remembers:
            return True
        self.noticing = 0.0 if self.noticing < 0.0 else self.noticing + dt
        return self.noticing >= self.sight.reaction - INSTANT

    def _find(self, body: Body, target: Candidate) -> bool:
        changed = not self.sees
        self.sees = self.remembers = True
        self.unseen = self.watched = self.last_move = 0.0
        self.noticing = -1.0
        self.velocity_x = self.velocity_y = self.velocity_z = 0.0
        self.lasting = target.lasting
        self._follow(body, target, 0.0)
        return changed

    def _follow(self, body: Body, target: Candidate, dt: float) -> None:
        if dt > 0.0:
            self.watched += dt
            z = target.z if target.spatial else body.z
            self._measure_velocity(body, target.x - self.x, target.y - self.y, z - self.z, dt)
        self.half_w, self.half_h, self.rounding = target.half_w, target.half_h, target.rounding
        self.thing, self.below, self.above = target.thing, target.below, target.above
        self.track(body, target)

    def track(self, body: Body, target: Candidate) -> None:
        """Note where the target that it sees is, and how far away."""
        self.x, self.y, self.spatial = target.x, target.y, target.spatial
        self.z = target.z if target.spatial else body.z
        x, y, z = self.x - body.x, self.y - body.y, self.z - body.z
        self.distance = distance = sqrt(x * x + y * y + z * z)
        rounding = body.rounding + self.rounding
        if z == 0.0 and body.half_w + self.half_w == rounding == body.half_h + self.half_h:
            self.clearance = distance - rounding if distance > rounding else 0.0  # Both are round.
        else:
            self.clearance = body.gap(self)

    def _measure_velocity(self, body: Body, dx: float, dy: float, dz: float, dt: float) -> None:
        """A move that is longer than the bodies, and far longer than the last, is a teleport."""
        move, last = abs(dx) + abs(dy) + abs(dz), self.last_move
        fading = last - last * dt / _SMOOTHING_SECONDS
        self.last_move = move if move > fading else fading
        is_first = self.watched == dt  # There is no move yet to compare it with.
        if is_first or move <= 3.0 * last + body.space.tile + 2.0 * (body.half_w + self.half_w):
            span = self.watched if self.watched < _SMOOTHING_SECONDS else _SMOOTHING_SECONDS
            span = span if span > dt else dt
            self.velocity_x += (dx - self.velocity_x * dt) / span
            self.velocity_y += (dy - self.velocity_y * dt) / span
            self.velocity_z += (dz - self.velocity_z * dt) / span

    def _lose(self) -> bool:
        saw = self.sees
        self.sees = False
        self.distance = self.clearance = INFINITY
        if self.unseen >= self.sight.memory - INSTANT:
            self.remembers = False
            self.thing = None
        return saw or not self.remembers


def _distance(a: Place, b: Place) -> float:
    dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
    return sqrt(dx * dx + dy * dy + dz * dz)


_CLUES = {
    "clue": Nested("clue", blank(Place)),
    "clue_is_faint": flag("flags", FAINT),
    "alerted": flag("flags", ALERTED),
    "suspicious": flag("flags", SUSPICIOUS),
    "informed": flag("flags", INFORMED),
    "doubts_target": flag("flags", DOUBTS),
    "provoked": flag("flags", PROVOKED),
    "taunted": flag("flags", TAUNTED),
    "team_changed": flag("flags", TURNED),
    "next_noise": slot("next_noise"),
    "meter": slot("meter_level"),
    "glimpsing": slot("glimpsing"),
    "glimpsed_at": slot("glimpsed_at"),
}
BESIDE_PERCEPTION = tuple(_CLUES)  # A save has these among the enemy's own facts.
declare(
    Perception,
    {
        **_CLUES,
        "target": link("thing"),
        "target_is_actor": "lasting",
        "targets_shown": "_among",
        "sees": "sees",
        "remembers": "remembers",
        "distance": "distance",
        "gap": "clearance",
        "unseen": "unseen",
        "watched": "watched",
        "velocity": slots("velocity_x", "velocity_y", "velocity_z"),
        "noticing": "noticing",
    },
    loaded=Perception.after_load,
    not_state=("sight",),
    not_summed=("thing",),
    shallow=("thing",),
)
