"""Moving the player in a game that is seen from above."""

from __future__ import annotations

from aggro import Layer, Level, Target, Vec
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.demos.shared.scene import DT, Controls
from aggro.level.level import space_of
from aggro.space.layers import EDGE, mask_of


def player_body(level: Level, target: Target) -> Body:
    body, radius = Body(Turning("snap", None, None), space_of(level)), target.size.x / 2
    body.mask = body.keeps_off = mask_of(Layer.SOLID) | EDGE
    body.resize(radius, radius, radius)
    return body


class PlayerMover:
    """It moves a target by the controls and by knock-back, sliding along walls."""

    def __init__(self, level: Level, target: Target) -> None:
        self._target = target
        body = self._body = player_body(level, target)
        body.x, body.y = target.position
        body.settle()
        target.position = (body.x, body.y)

    def step(self, way: Vec, speed: float) -> None:
        body, target = self._body, self._target
        way = way.normalized() if way.length > 1 else way
        dx, dy = way * (speed * DT) + target.knockback
        body.x, body.y = target.position
        if body.revision != body.space.revision:
            body.settle()
        body.slide(dx, dy, 0.0)
        target.position = (body.x, body.y)
        target.facing = way


def toward(start: Vec, goal: Vec, stride: float) -> Controls:
    """The controls that head for a goal, and don't pass it if a step of ``stride`` would."""
    x, y = (goal - start) / max(start.distance_to(goal), stride)
    return Controls(x, y)
