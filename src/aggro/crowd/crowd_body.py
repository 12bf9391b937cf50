"""One enemy, as the rest of a crowd sees it."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY, sqrt
from aggro.bodies.body import Body
from aggro.combat.fighter import Fighter
from aggro.crowd.lookout import LOOKOUT, LOOKOUT_ON_FLOORS
from aggro.perception.perception import Perception
from aggro.state.declaration import declare
from aggro.state.facts import slots


class CrowdBody:
    """``x`` and ``y`` are where it began the step, so all neighbors avoid the same positions."""

    __slots__ = (
        "absent", "aim_x", "aim_y", "aside_x", "aside_y", "body", "circled", "fighter", "frame",
        "gap", "grapples", "half_h", "half_w", "has_thought", "held", "hunts", "index", "is_box",
        "is_listed", "is_placed", "last_x", "last_y", "owed", "pace", "presses", "radius", "rests",
        "rounds", "scraped", "side", "steady_for", "stride", "takes_turns", "waits", "walks",
        "wanted_gap", "way_x", "way_y", "x", "y", "yields", "z",
    )  # fmt: skip

    def __init__(self, fighter: Fighter, rounds: Any) -> None:
        self.fighter, self.body = fighter, fighter.body
        self.x = self.y = self.z = self.half_w = self.half_h = 0.0
        self.radius = 0.0  # That of a circle which holds it.
        self.is_box = False
        # What it did in its last tick.
        self.frame = self.way_x = self.way_y = 0.0
        self.stride = 0.0  # How far it meant to go across, if it is on a floor.
        self.walks = self.rests = self.yields = False
        self.hunts = False  # Whether it has a target in mind...
        self.aim_x = self.aim_y = 0.0  # ...where that is...
        self.gap = self.wanted_gap = 0.0  # ...and how near to it it is, and means to be.
        self.grapples = False  # Whether it means to touch its target.
        self.takes_turns = False  # Whether it is close in, where its squad says who may strike.
        # How it is getting on with the others.
        self.held = 0.0  # How far it has walked without progress, in widths of its body.
        self.waits = False  # Whether it has stopped behind others who are after the same target.
        self.presses = False  # Whether it is asking one who stands in its way to move.
        self.scraped = False  # Whether it has met a wall while it has been held up.
        self.side = 0  # The way that it is going round its target. It doubles on turning back.
        self.circled = 0.0  # How far it has gone round, in widths of its body.
        self.pace = 0.0  # Its speed while it presses, or that of the one it made way for.
        self.aside_x = self.aside_y = 0.0  # How far it has moved from its post, to make way.
        self.last_x = self.last_y = 0.0  # The last step that it took...
        self.steady_for = 0.0  # ...and for how many seconds the crowd may not turn it back.
        self.owed = 0.0  # In a world, the time that it has yet to think about while it is far away.
        # The rest is for the ``Rounds`` of an enemy that is in no world.
        self.rounds, self.index, self.absent = rounds, 0, 0.0
        self.has_thought = self.is_listed = self.is_placed = False

    def stand_at(self, x: float, y: float) -> None:
        """Take up room here, for one step."""
        body = self.body
        self.x, self.y, self.z = x, y, body.z - body.below
        self.half_w, self.half_h, self.is_box = body.half_w, body.half_h, body.rounding == 0.0
        self.radius = _radius_of(body) if self.is_box else body.half_w

    def observe(self, seen: Perception, yields: bool, takes_turns: bool, dt: float) -> None:
        """Note what its body has just done, and its target, and whether it may be moved."""
        body = self.body
        self.yields, self.frame, self.hunts = yields, dt, seen.remembers
        self.aim_x, self.aim_y, self.takes_turns = seen.x, seen.y, takes_turns
        self.gap, self.wanted_gap = seen.clearance, seen.wanted_gap
        self.grapples = seen.remembers and seen.wanted_gap <= 0.0
        length = sqrt(body.way_x * body.way_x + body.way_y * body.way_y)
        self.walks, self.stride = length > 0.0, abs(body.step_x)
        self.rests = self.waits or not self.walks
        if self.walks:
            self.way_x, self.way_y = body.way_x / length, body.way_y / length

    def touching_distance(self, other: CrowdBody, dx: float, dy: float) -> float:
        """How far apart their centers are when they touch, with the other in this direction.

        A box counts as a superellipse. That has no corners to snag on, and cuts only a sixth off.
        """
        wide, tall = self.half_w + other.half_w, self.half_h + other.half_h
        squared = dx * dx + dy * dy
        if squared == 0.0:
            return wide
        dx, dy = dx * dx / (wide * wide), dy * dy / (tall * tall)
        return sqrt(squared / sqrt(dx * dx + dy * dy))

    def is_allied(self, other: CrowdBody) -> bool:
        """Whether both are after one target. A game may pass a new object for it on every call."""
        if not (self.hunts and other.hunts):
            return False
        return abs(self.aim_x - other.aim_x) + abs(self.aim_y - other.aim_y) < 4.0 * self.radius

    def queues_behind(self, stander: CrowdBody) -> bool:
        """Whether one that stands is as near to their target as this one needs to get, or can."""
        if not self.is_allied(stander):
            return False
        if not self.wanted_gap + 2.0 * self.radius < stander.gap < INFINITY:
            return True
        # On a floor, what has stopped one on its way, such as a lift, stops all that move like it.
        mine: Any = self.body
        theirs: Any = stander.body
        on_floors = self.body.on_floors and stander.body.on_floors
        return on_floors and stander.yields and mine.kind is theirs.kind

    def is_making_way(self) -> bool:
        """Whether the crowd is moving it, though it meant to stand."""
        return self.frame > 0.0 and self.half_w > 0.0 and self.body.is_jostled() and not self.walks

    def calm(self) -> None:
        """Nothing is holding it up."""
        self.held, self.circled, self.side = 0.0, 0.0, 0
        self.waits = self.presses = self.scraped = False

    def is_calm(self) -> bool:
        """Whether, with no one near, there would be nothing to do about it."""
        is_held = self.held > 0.0 or self.presses or self.waits or self.steady_for > 0.0
        return not is_held and self.aside_x == 0.0 and self.aside_y == 0.0

    def rejoin(self) -> None:
        if self.rounds is not None:
            self.rounds.take_back(self)


def lookout_of(body: Body) -> float:
    """Its share of the distance within which two bodies are neighbors."""
    radius = body.half_w if body.rounding != 0.0 else _radius_of(body)
    return radius * (LOOKOUT_ON_FLOORS if body.on_floors else LOOKOUT)


def _radius_of(body: Body) -> float:
    """The radius of a circle that holds a box, whose corners count as rounded."""
    wide, tall = body.half_w * body.half_w, body.half_h * body.half_h
    return sqrt(sqrt(wide * wide + tall * tall))


declare(
    CrowdBody,
    {"made_way": slots("aside_x", "aside_y", "pace")},
    mend=CrowdBody.rejoin,
    not_state=("body", "fighter", "index", "is_listed", "rounds"),
)
