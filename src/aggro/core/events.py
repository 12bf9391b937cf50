"""What happened during a step. Events are immutable; read their fields by name.

They are named tuples because a fight makes thousands, and those are the cheapest to make.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from aggro.geometry.vector import Vec

Event = tuple[Any, ...]


class StateChanged(NamedTuple):
    """An enemy's brain took a transition."""

    who: Any
    old: str
    new: str


class Spotted(NamedTuple):
    """An enemy that had no target in mind noticed one."""

    who: Any
    target: Any


class Arrived(NamedTuple):
    """An enemy came to the end of a route that it walks once."""

    who: Any


class AttackStarted(NamedTuple):
    """A swing began. ``blow`` is its number in a combo, from 1; it lands in ``windup`` seconds."""

    who: Any
    target: Any
    blow: int
    windup: float


class Hit(NamedTuple):
    """A blow or a bullet landed on ``victim``, who was at ``position``."""

    attacker: Any
    victim: Any
    damage: float
    position: Vec


class Shot(NamedTuple):
    """A bullet to make: where it starts, and its velocity in units a second.

    ``late`` is how many seconds ago it fell due. Flying that much further on its first step keeps
    a stream of bullets evenly spaced at any frame rate.
    """

    position: Vec
    velocity: Vec
    shooter: Any = None
    damage: float = 1.0
    team: str = "enemy"
    bullet: Any = None
    late: float = 0.0


class Hurt(NamedTuple):
    """Someone lost ``damage`` health. ``position`` is where to float the number."""

    who: Any
    damage: float
    position: Vec
    source: Any
    cause: str


class Died(NamedTuple):
    """Someone's health reached 0. It happens once."""

    who: Any
    position: Vec
    source: Any


class WaveStarted(NamedTuple):
    """A wave began. They are numbered from 1."""

    number: int
    boss: bool


class WaveCleared(NamedTuple):
    """All of a wave has come and died. ``last`` is whether no wave follows it."""

    number: int
    last: bool


class SpawnDue(NamedTuple):
    """A wave calls for an enemy. Keep the ``ticket``, to report its death with."""

    kind: str
    position: Vec
    ticket: int


class Spawned(NamedTuple):
    """A wave in a ``World``, or a ``summoner``, made the enemy ``who``."""

    who: Any
    summoner: Any


class Telegraphed(NamedTuple):
    """The attack ``name`` begins in ``seconds``, aimed at the point ``aim`` if it has a target.

    ``shots`` are those of its first second, as they would be from where the shooter is now.
    """

    who: Any
    name: str
    seconds: float
    aim: Vec | None
    shots: tuple[Shot, ...]
