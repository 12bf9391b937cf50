"""Whether an enemy can see a target: range first, then shape, then walls."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.trig import atan2, cos, sin
from aggro.bodies.body import Body
from aggro.combat.fighter import Fighter
from aggro.perception.verdicts import BLOCKED, IN_VIEW, OUT_OF_RANGE, OUTSIDE_CONE, OUTSIDE_STRIP
from aggro.space.space import Space


class View:
    """A sense as bare numbers, either at the size that finds a target or the size that keeps one.

    ``detect`` is a function of the fighter and the target, for a sense that the game has written.
    """

    __slots__ = (
        "cosine", "degrees", "detect", "half_width", "keeping", "mask", "range", "shape", "squared",
    )  # fmt: skip

    def __init__(
        self, reach: float, mask: int, keeping: bool, degrees: float = INFINITY,
        width: float = INFINITY,
    ) -> None:  # fmt: skip
        self.range, self.mask, self.keeping = reach, mask, keeping
        self.degrees, self.half_width = degrees, width / 2.0
        # No real cosine is as low as -2, so that stands for all round.
        self.cosine = cos(degrees / 2.0) - 1e-12 if degrees < 360.0 else -2.0
        self.squared = reach * reach
        if width < INFINITY:
            self.squared += self.half_width * self.half_width
        self.detect: Any = None
        self.shape = self  # The same view with no ``detect``.

    def is_sure(self) -> bool:
        """Whether it has all that is in its range in view, whatever is between them."""
        is_round = self.degrees == INFINITY and self.half_width == INFINITY
        return is_round and self.mask == 0 and self.detect is None

    def plainness(self, me: Fighter, target: Place) -> float:
        """From 0, for a target that it doesn't detect, to 1."""
        if self.detect is None:
            return float(self.test(me, target) == IN_VIEW)
        return float(self.detect(me, target))

    def test(self, me: Fighter, target: Place) -> int:
        """The first test that a target fails, or ``IN_VIEW``."""
        if self.detect is not None:
            return IN_VIEW if self.detect(me, target) > 0.0 else BLOCKED
        body = me.body
        dx, dy = target.x - body.x, target.y - body.y
        dz = target.z - body.z if target.spatial else 0.0
        flat = dx * dx + dy * dy
        if flat + dz * dz > self.squared:
            return OUT_OF_RANGE
        if body.spatial and (target.spatial or body.space.has_floors):
            return self._test_in_3d(body, target, sqrt(flat))
        if flat == 0.0:
            return IN_VIEW
        flat = sqrt(flat)
        ahead = dx * body.facing_x + dy * body.facing_y
        # A target that has stepped inside its body is on every side, and so it isn't lost.
        if not ((self.keeping and flat < body.half_w) or (body.on_floors and body.carries(target))):
            if ahead < self.cosine * flat:
                return OUTSIDE_CONE
            if self.half_width < INFINITY and self._test_strip(body, dx, dy) != IN_VIEW:
                return self._test_strip(body, dx, dy)
        if body.shares_room(target.x, target.y, self.mask):
            return IN_VIEW
        run = body.space.ray(body.x, body.y, dx / flat, dy / flat, flat, self.mask)
        if run == flat and self.keeping and self.mask and not (body.on_floors or body.on_cells):
            body.widen_room(target.x, target.y, self.mask)  # In a fight, that spares most rays.
        # Between cells only the centers count, so that sight is the same both ways.
        has_sides = target.half_w > 0.0 and not body.on_cells
        if run == flat or (has_sides and self._sees_a_side(body, target, flat)):
            return IN_VIEW
        return BLOCKED

    def _test_strip(self, body: Body, dx: float, dy: float) -> int:
        ahead = dx * body.facing_x + dy * body.facing_y
        if ahead > self.range:
            return OUT_OF_RANGE
        if ahead < 0.0 or abs(dx * body.facing_y - dy * body.facing_x) > self.half_width:
            return OUTSIDE_STRIP
        return IN_VIEW

    def _test_in_3d(self, body: Body, target: Place, flat: float) -> int:
        """The rest of ``test``, with a cone that is round, and tilts with the body's pitch."""
        if not ((self.keeping and flat < body.half_w) or (body.on_floors and body.carries(target))):
            if self.cosine > -2.0 and cosine_to(body, target) < self.cosine:
                return OUTSIDE_CONE
            if self.half_width < INFINITY:
                found = self._test_strip(body, target.x - body.x, target.y - body.y)
                if found != IN_VIEW:
                    return found
        if body.space.is_open_to(body, target, self.mask):
            return IN_VIEW
        has_sides = target.half_w > 0.0 and flat > 0.0
        return IN_VIEW if has_sides and self._sees_a_side(body, target, flat) else BLOCKED

    def _sees_a_side(self, body: Body, target: Place, distance: float) -> bool:
        """Whether a point halfway to either side is in view, and so a quarter of the target."""
        x = 0.5 * target.half_w * (body.y - target.y) / distance
        y = 0.5 * target.half_h * (target.x - body.x) / distance
        space = body.space
        return space.is_open_past(body, target, x, y, self.mask) or (
            space.is_open_past(body, target, -x, -y, self.mask)
        )

    def off_center(self, body: Body, target: Place) -> float:
        """How far a target is toward the side of a cone or a strip: 0 ahead, and 1 at the edge."""
        dx, dy = target.x - body.x, target.y - body.y
        aside = abs(dx * body.facing_y - dy * body.facing_x)
        if self.degrees < INFINITY and body.spatial:
            return 2.0 * degrees_to(body, target) / self.degrees
        if self.degrees < INFINITY and (dx or dy):
            return 2.0 * atan2(aside, dx * body.facing_x + dy * body.facing_y) / self.degrees
        return aside / self.half_width if self.half_width else 0.0


def measure(space: Space, place: Place, thing: Any) -> None:
    """Give one of the game's own objects its ``height``, if it has one and walls have tops."""
    if space.has_floors:
        height = getattr(thing, "height", None)
        height = 0.0 if height is None else checks.not_negative("A target's height", height)
        space.give_height(place, height)


def cosine_to(body: Body, target: Place) -> float:
    """The cosine of the angle from where a body looks to the nearest part of a target's height."""
    dx, dy, eye = target.x - body.x, target.y - body.y, body.eye()
    flat, level, up = sqrt(dx * dx + dy * dy), 1.0, 0.0
    if body.pitch != 0.0:
        level, up = cos(body.pitch), sin(body.pitch)
    top = body.space.head_of(body, target) - eye
    bottom = min(target.z - target.below - eye, top) if target.spatial else top
    rise = max(bottom, min(flat * up / max(level, 1e-9), top))
    span = sqrt(flat * flat + rise * rise)
    ahead = (dx * body.facing_x + dy * body.facing_y) * level + rise * up
    return ahead / span if span > 0.0 else 1.0


def degrees_to(body: Body, target: Place) -> float:
    cosine = cosine_to(body, target)
    return atan2(sqrt(max(1.0 - cosine * cosine, 0.0)), cosine)


class Sight:
    """A kind's senses, shared by all its enemies."""

    __slots__ = (
        "always_blocked_by", "cosine", "finding", "hearing", "is_wary", "keeping", "memory",
        "meter", "reaction", "reads_tags", "senses", "squared", "sure_range", "tags",
    )  # fmt: skip

    def __init__(self, kind: Any, views: list[tuple[Any, View, View]]) -> None:
        """``views`` has each sense, with the view that finds a target and the one that keeps it."""
        self.senses, self.hearing = tuple([each[0] for each in views]), float(kind.hearing)
        self.finding, self.keeping = [each[1] for each in views], [each[2] for each in views]
        self.meter: Any = None if isinstance(kind.reaction, int | float) else kind.reaction
        self.reaction = kind.reaction if self.meter is None else 0.0
        self.is_wary = self.hearing > 0.0 or self.meter is not None
        self.squared = max([view.squared for view in self.finding], default=-1.0)
        # On flat ground, it finds nothing whose bearing has a lower cosine than this.
        cosines = [view.cosine if view.detect is None else -2.0 for view in self.finding]
        self.cosine = min(cosines, default=-2.0)
        self.tags = None if kind.targets is None else tuple(kind.targets)
        self.reads_tags = self.tags is not None
        self.always_blocked_by = -1  # The layers that none of its senses passes.
        for view in self.finding:
            self.always_blocked_by &= view.mask if view.detect is None else 0
            self.reads_tags = self.reads_tags or view.detect is not None
        self.memory = kind.give_up_after
        # Within this distance, nothing makes it lose sight of its target.
        self.sure_range = max([view.range for view in self.keeping if view.is_sure()], default=0.0)
