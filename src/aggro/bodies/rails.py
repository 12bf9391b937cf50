"""Stepping a body that the game moves along a line that aggro keeps exactly."""

from __future__ import annotations

from aggro.bodies.body import Body


def step_on_rails(body: Body, x: float, y: float, slack: float, most: float) -> None:
    """Make the tick's move its step, plus up to ``most`` back toward (x, y), where it should be.

    An error within ``slack`` is left alone, or a rect of whole pixels would tremble for ever. But
    a body that is held back on one axis may be caught on a corner by its small error on the other.
    """
    if max(abs(x - body.x), abs(y - body.y)) > slack:
        slack = 0.0
    body.step_x = body.x - body.start_x + _correction(x - body.x, slack, most)
    body.step_y = body.y - body.start_y + _correction(y - body.y, slack, most)
    body.x, body.y = body.start_x, body.start_y


def _correction(error: float, slack: float, most: float) -> float:
    return 0.0 if abs(error) <= slack else min(max(error, -most), most)
