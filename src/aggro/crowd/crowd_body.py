"""One enemy, as the rest of a crowd sees it."""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.combat.fighter import Fighter
from aggro.state.declaration import declare


class CrowdBody:
    """``x`` and ``y`` are where it began the step, so all neighbors avoid the same positions."""

    __slots__ = (
        "body", "fighter", "held", "last_x", "last_y", "owed", "radius", "rests", "scraped",
        "steady_for", "target", "waits", "walks", "way_x", "way_y", "x", "y", "yields", "z",
    )  # fmt: skip

    def __init__(self, fighter: Fighter) -> None:
        self.fighter, self.body = fighter, fighter.body
        self.owed = 0.0  # The time that it has yet to think about, while it is far away.
        self.held = 0.0  # How far it has walked without progress, in widths of its body.
        self.waits = False  # Whether it has stopped behind others who are after the same target.
        self.scraped = False  # Whether it has met a wall while it has been held up.
        self.last_x = self.last_y = 0.0  # The last step that it took...
        self.steady_for = 0  # ...and for how many more the crowd may not turn it back.
        self.target: object = None
        self.x = self.y = self.z = self.radius = self.way_x = self.way_y = 0.0
        self.walks = self.rests = self.yields = False

    def observe(self, target: object, yields: bool) -> None:
        """Note what its body has just done, and its target, and whether it may be moved."""
        body = self.body
        self.x, self.y, self.z = body.x - body.step_x, body.y - body.step_y, body.z
        self.radius, self.target, self.yields = body.half_w, target, yields
        length = sqrt(body.way_x * body.way_x + body.way_y * body.way_y)
        self.walks = length > 0.0
        self.rests = self.waits or not self.walks
        if self.walks:
            self.way_x, self.way_y = body.way_x / length, body.way_y / length


declare(
    CrowdBody,
    {"owed": "owed"},
    not_state=(
        "body", "fighter", "radius", "rests", "target", "walks", "way_x", "way_y", "x", "y",
        "yields", "z",
    ),
)  # fmt: skip
