"""What happened during a step. Events are immutable; read their fields by name.

They are named tuples because a fight makes thousands, and those are the cheapest to make.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeVar

from aggro.base.vector import Vec

Event = tuple[Any, ...]
"""The type of every event. Tell them apart with ``match`` or ``isinstance``."""
_Kind = TypeVar("_Kind", bound=type[Event])


def event(kind: _Kind) -> _Kind:
    """Keep an event from equaling one of another class that has the same values."""

    def equals(self: Event, other: Any) -> bool:
        is_another = hasattr(other, "_fields") and type(other) is not type(self)
        return not is_another and tuple.__eq__(self, other)

    def differs(self: Event, other: Any) -> bool:
        return not self == other  # noqa: SIM201

    for name, method in (("__eq__", equals), ("__ne__", differs)):
        setattr(kind, name, method)
    return kind


@event
class StateChanged(NamedTuple):
    """The brain of the enemy ``who`` went from the state named ``old`` to ``new``."""

    who: Any
    old: str
    new: str


@event
class Spotted(NamedTuple):
    """The enemy ``who``, which had no target in mind, noticed ``target``."""

    who: Any
    target: Any


@event
class Arrived(NamedTuple):
    """The enemy ``who`` came to the end of a route that it walks once."""

    who: Any


@event
class AttackStarted(NamedTuple):
    """``who`` began a swing at ``target``, to land in ``windup`` seconds.

    ``blow`` is its number in a combo, from 1.
    """

    who: Any
    target: Any
    blow: int
    windup: float


@event
class Hit(NamedTuple):
    """A blow or bullet of ``attacker`` landed on ``victim`` at ``position``, for ``damage``."""

    attacker: Any
    victim: Any
    damage: float
    position: Vec


@event
class Shot(NamedTuple):
    """A bullet to make: where it starts, and its velocity in units a second.

    ``late`` is how many seconds ago it fell due. Flying that much further on its first step keeps
    a stream of bullets evenly spaced at any frame rate.
    """

    position: Vec
    """Where it starts."""
    velocity: Vec
    """Units a second, along each axis."""
    shooter: Any = None
    """Who fired it."""
    damage: float = 1.0
    """The strength of its hit."""
    team: str = "enemy"
    """The team that it doesn't hurt."""
    bullet: Any = None
    """The ``Bullet`` that gives its size and flight, if any."""
    late: float = 0.0


@event
class Hurt(NamedTuple):
    """``who`` lost ``damage`` health to ``source``.

    ``position`` is where to float the number, and ``cause`` is a word for how, such as "blow".
    """

    who: Any
    damage: float
    position: Vec
    source: Any
    cause: str


@event
class Died(NamedTuple):
    """The health of ``who`` reached 0 at ``position``, because of ``source``. It happens once."""

    who: Any
    position: Vec
    source: Any


@event
class WaveStarted(NamedTuple):
    """A wave began. Its ``number`` is from 1, and ``boss`` is whether it is the boss's."""

    number: int
    boss: bool


@event
class WaveCleared(NamedTuple):
    """All of the wave ``number`` has come and died. ``last`` is whether no wave follows it."""

    number: int
    last: bool


@event
class SpawnDue(NamedTuple):
    """A wave calls for a ``kind`` at ``position``. Keep the ``ticket``, to report its death."""

    kind: str
    position: Vec
    ticket: int


@event
class Spawned(NamedTuple):
    """A wave in a ``World``, or a ``summoner``, made the enemy ``who``."""

    who: Any
    summoner: Any


@event
class Telegraphed(NamedTuple):
    """The attack ``name`` begins in ``seconds``, aimed at the point ``aim`` if it has a target.

    ``shots`` are those of its first second, as they would be from where the shooter is now.
    """

    who: Any
    """The attacker."""
    name: str
    seconds: float
    aim: Vec | None
    shots: tuple[Shot, ...]
