"""How aggro's own physics carries a body on a moving platform."""

from __future__ import annotations

from aggro.bodies.side.constants import HAZARD
from aggro.bodies.side.footing import dig_out
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Surface


def ride(mover: Mover) -> None:
    """Go with the platform underfoot, or be picked up by one that has risen through the floor."""
    surface, decks = mover.surface, mover.decks
    if surface is None or surface.upright:
        return
    if surface.platform >= 0:
        _be_carried(mover, decks.deck(surface.platform))
        return
    deck = decks.catching(mover.x, mover.h, mover.h + mover.ground.nudge)
    if deck is not None and mover.ground.sweep(mover.x, mover.h, 0.0, deck.top - mover.h) == 1.0:
        mover.stand(deck, mover.x)


def _be_carried(mover: Mover, deck: Surface) -> None:
    """A wall holds it back and a ceiling pushes it through, so it is never crushed."""
    ground, x, h = mover.ground, mover.x, mover.h
    dx, rise = deck.center - mover.deck_x, deck.top - h
    if dx == 0.0 and rise == 0.0:
        return
    if rise < 0.0 and ground.crossing(x, h - ground.nudge, 0.0, rise, ()) <= 1.0:
        left_on: Surface | None = ground.crossed
    else:
        left_on = ground.floor_at(x, h, 0.0, ground.nudge) if rise < 0.0 else None
    if left_on is not None:
        mover.stand(left_on, x)
        return
    share = ground.sweep(x, h, 0.0, rise)
    h += rise * share
    x = min(max(x + dx * ground.sweep(x, h, dx, 0.0), ground.left), ground.right)
    if share == 1.0 and deck.low <= x <= deck.high:
        mover.stand(deck, x)
        if ground.cells.layers & HAZARD:
            mover.note_hazards(x, h)
    else:
        mover.x, mover.h = x, h
        mover.launch(0.0)
        dig_out(mover)
