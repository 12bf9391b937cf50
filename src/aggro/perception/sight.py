"""Whether a body can see a place: range first, then shape, then walls."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.trig import cos
from aggro.bodies.body import Body
from aggro.perception.senses import Cone, Sense, Strip

_LOSE_RATIO = 1.2


class View:
    """One shape, either at the size that finds a target or at the size that keeps one."""

    __slots__ = ("cosine", "half_width", "keeping", "mask", "range", "squared")

    def __init__(self, sense: Sense, keeping: bool) -> None:
        self.range, self.keeping = sense.range, keeping
        if keeping:
            self.range = sense.range * _LOSE_RATIO if sense.lose_range is None else sense.lose_range
        wider = (1.0 + self.range / sense.range) / 2.0 if sense.range else 1.0
        self.mask = int(sense.blocked_by)  # type: ignore[arg-type]
        self.cosine = -2.0  # Below any real cosine: all round.
        self.half_width = INFINITY
        self.squared = self.range * self.range
        if isinstance(sense, Cone) and sense.degrees * wider < 360.0:
            self.cosine = cos(sense.degrees * wider / 2.0) - 1e-12
        elif isinstance(sense, Strip):
            self.half_width = sense.width * wider / 2.0
            self.squared += self.half_width * self.half_width

    def shows(self, body: Body, target: Place) -> bool:
        dx, dy = target.x - body.x, target.y - body.y
        dz = target.z - body.z if target.spatial else 0.0
        flat = dx * dx + dy * dy
        if flat + dz * dz > self.squared:
            return False
        if flat == 0.0:
            return True
        flat = sqrt(flat)
        ahead = dx * body.facing_x + dy * body.facing_y
        outside = ahead < self.cosine * flat or (
            self.half_width < INFINITY
            and not (
                0.0 <= ahead <= self.range
                and abs(dx * body.facing_y - dy * body.facing_x) <= self.half_width
            )
        )
        # A target that has stepped inside its body is on every side, and so it isn't lost.
        if outside and not (self.keeping and flat < body.half_w):
            return False
        return body.space.ray(body.x, body.y, dx / flat, dy / flat, flat, self.mask) == flat


class Sight:
    """A kind's senses, shared by all its enemies."""

    __slots__ = (
        "always_blocked_by", "finding", "hearing", "keeping", "memory", "meter", "reaction",
        "senses", "squared", "tags", "team",
    )  # fmt: skip

    def __init__(self, kind: Any) -> None:
        senses = (kind.sight,) if isinstance(kind.sight, Sense) else tuple(kind.sight or ())
        self.senses, self.hearing = senses, float(kind.hearing)
        self.meter: Any = None if isinstance(kind.reaction, int | float) else kind.reaction
        self.reaction = kind.reaction if self.meter is None else 0.0
        self.finding = [View(sense, False) for sense in senses]
        self.keeping = [View(sense, True) for sense in senses]
        self.squared = max([view.squared for view in self.finding], default=-1.0)
        self.always_blocked_by = -1  # The layers that none of its senses passes.
        for view in self.finding:
            self.always_blocked_by &= view.mask
        self.tags = None if kind.targets is None else tuple(kind.targets)
        self.team, self.memory = kind.team, kind.give_up_after
