"""``make_noise``: how a game tells enemies of a sound."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aggro.base import checks
from aggro.base.errors import warn
from aggro.base.place import place_of
from aggro.base.protocols import PlaceLike
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.crowd.crowd import crowd_of
from aggro.level.level import Level
from aggro.perception.hearing import Noise, Noises

if TYPE_CHECKING:
    from aggro.world.world import World


def make_noise(
    where: Level | World, at: PlaceLike | Actor, loudness: float, *, source: Any = None
) -> None:
    """Make a noise that carries ``loudness`` units, round walls, to enemies with ``hearing``.

    ``where`` is the ``World`` that they are in or, if they are in none, their ``Level``.
    ``at`` is a point, rect, sprite, enemy or target. An enemy ignores its own noises.
    """
    if not isinstance(where, Level):
        from aggro.world.world import World  # A game with no world mustn't load it mid-frame.

        checks.instance_of(Level, World)("where", where)
    if isinstance(where, Level) and where._has_world and where._crowd is None:
        warn("This level's enemies are in a World, so they can't hear this. Pass the world.")
        return
    crowd = crowd_of(where) if isinstance(where, Level) else where._crowd
    loudness = checks.not_negative("loudness", loudness)
    if isinstance(at, Actor):
        noise = Noise(fighter_of(at).body, loudness, at if source is None else source)
    else:
        noise = Noise(place_of(at, crowd.axes, "at"), loudness, source)
    if crowd.noises is None:
        crowd.noises = Noises()
    crowd.noises.add(crowd.level, noise)
