"""``make_noise``: how a game tells enemies of a sound."""

from __future__ import annotations

from typing import Any

from aggro import checks
from aggro.combat.actor import Actor
from aggro.crowd.commons import commons_of
from aggro.errors import warn
from aggro.geometry.place import place_of
from aggro.level.level import Level
from aggro.senses.hearing import Noise, Noises
from aggro.world.world import World


def make_noise(where: Level | World, at: Any, loudness: float, *, source: Any = None) -> None:
    """Make a noise that carries ``loudness`` units, round walls, to enemies with ``hearing``.

    ``where`` is the ``World`` that they are in or, if they are in none, their ``Level``.
    ``at`` is a point, rect, sprite, enemy or target. An enemy ignores its own noises.
    """
    checks.instance_of(Level, World)("where", where)
    if isinstance(where, Level) and where._has_world and where._commons is None:
        warn("This level's enemies are in a World, so they can't hear this. Pass the world.")
        return
    commons = where._commons if isinstance(where, World) else commons_of(where)
    loudness = checks.not_negative("loudness", loudness)
    if isinstance(at, Actor):
        noise = Noise(at._body, loudness, at if source is None else source)
    else:
        noise = Noise(place_of(at, commons.axes, "at"), loudness, source)
    if commons.noises is None:
        commons.noises = Noises()
    commons.noises.add(commons.level, noise)
