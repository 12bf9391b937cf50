"""The forms of what moves in a side view. Jump graphs aren't kept, but planned again."""

from __future__ import annotations

from typing import Any

from aggro.motion.follower import Follower
from aggro.motion.footing import make_ground
from aggro.motion.ground import Ground
from aggro.motion.mover import Mover
from aggro.motion.pilot import Pilot
from aggro.motion.platformer import PlatformerBody
from aggro.motion.side_body import SideBody
from aggro.motion.surface import Link, Span, Surface
from aggro.saving.form import Form, Part, Values, apply_freshness, note_freshness
from aggro.saving.paths import BodyForm


class SurfaceForm(Form):
    """Only its shape is kept. Whoever holds one then finds the ground's own of that shape."""

    def given(self, owner: Surface) -> Values:
        spans = [[s.x0, s.x1, s.h0, s.slope, s.safe, s.one_way] for s in owner.spans]
        extent, ends = [owner.left, owner.low, owner.high], [owner.low_end, owner.high_end]
        return {"spans": spans, "extent": extent, "ends": ends}

    def make(self, given: Values) -> Surface:
        surface = Surface([Span(*span) for span in given["spans"]], *given["extent"])
        surface.low_end, surface.high_end = given["ends"]
        return surface

    def read(self, owner: Surface, portable: bool) -> Values:
        return {}

    def write(self, owner: Surface, values: Values) -> None:
        pass


def _on(ground: Ground, surface: Any) -> Any:
    """The ground's own surface of the same shape. One that an edit has done away with stays."""
    if surface is None:
        return None
    ground.catch_up()
    near = ground.index.within(surface.left, surface.bottom, surface.right, surface.top)
    if surface in near:
        return surface
    shape = surface.shape()
    return next((other for other in near if other.shape() == shape), surface)


class LinkForm(Form):
    def make(self, given: Values) -> Link:
        nowhere: Any = None
        return Link(nowhere, nowhere)


class MoverForm(Part):
    def read(self, owner: Mover, portable: bool) -> Values:
        return note_freshness(super().read(owner, portable), owner.ground.cells.revision)

    def write(self, owner: Mover, values: Values) -> None:
        apply_freshness(values, owner.ground.cells.revision)
        super().write(owner, values)

    def mend(self, owner: Mover) -> None:
        owner.ground.catch_up()
        owner.surface = _on(owner.ground, owner.surface)


class SideBodyForm(BodyForm):
    def mend(self, owner: SideBody) -> None:
        owner.mover = owner.follower.mover


class FollowerForm(Part):
    def mend(self, owner: Follower) -> None:
        ground, link = owner.graph.ground, owner.link
        owner._routes = None
        owner._goal, owner._on = _on(ground, owner._goal), _on(ground, owner._on)
        if link is not None:
            link.source, link.dest = _on(ground, link.source), _on(ground, link.dest)


class PilotForm(Form):
    def given(self, owner: Pilot) -> Values:
        return {"follower": owner.follower}

    def make(self, given: Values) -> Pilot:
        return Pilot(given["follower"])


class PlatformerBodyForm(Form):
    def given(self, owner: PlatformerBody) -> Values:
        ground = owner._mover.ground
        size = [ground.half_w, ground.half_h]
        return {"level": owner._level, "legs": owner.legs, "size": size, "mask": owner._mask}

    def make(self, given: Values) -> PlatformerBody:
        body: PlatformerBody = super().make(given)
        body._level, body.legs, body._mask = given["level"], given["legs"], given["mask"]
        half_w, half_h = given["size"]
        body._mover = Mover(make_ground(body._level, body.legs, half_w, half_h, body._mask))
        return body
