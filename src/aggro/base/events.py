"""What happened during a step. Events are immutable; read their fields by name.

They are tuples because a fight makes thousands, and those are the cheapest to make.
"""

from __future__ import annotations

from collections import namedtuple
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from aggro.base.errors import AggroError
from aggro.base.vector import Vec

_NOT_COPIED = ("__doc__", "__module__", "__slots__", "__dict__")


@dataclass_transform(frozen_default=True)
class _EventType(type):
    """Gives an event the members of a ``NamedTuple``, which can't itself have a base class."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> _EventType:
        made = super().__new__(cls, name, bases, {"__slots__": (), **members})
        own = [key for key, hint in get_annotations(made).items() if "ClassVar" not in str(hint)]
        inherited = getattr(made, "_fields", ())
        if bases == (tuple,) or (inherited and not own):
            return made
        fields = list(dict.fromkeys([*inherited, *own]))
        given = {**getattr(made, "_field_defaults", {}), **members}
        defaults = [given[field] for field in fields if field in given]
        if late := [field for field in fields[len(fields) - len(defaults) :] if field not in given]:
            raise AggroError(
                f"{name}'s field {late[0]!r} has no default, but follows one that has. Give it a "
                "default, or put it first."
            )
        for key, member in vars(namedtuple(name, fields, defaults=defaults)).items():
            if key in fields or (key not in members and key not in _NOT_COPIED):
                setattr(made, key, member)
        return made


class Event(tuple[Any, ...], metaclass=_EventType):
    """The base of every event. Tell them apart with ``match`` or ``isinstance``."""

    if TYPE_CHECKING:
        _fields: ClassVar[tuple[str, ...]]

        def _replace(self, **changes: Any) -> Self: ...

    def __eq__(self, other: object) -> bool:
        """It never equals an event of another class that has the same values."""
        is_another = hasattr(other, "_fields") and type(other) is not type(self)
        return not is_another and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class StateChanged(Event):
    """The brain of the enemy ``who`` went from the state named ``old`` to ``new``."""

    who: Any
    old: str
    new: str


class Spotted(Event):
    """The enemy ``who``, which had no target in mind, noticed ``target``."""

    who: Any
    target: Any


class Arrived(Event):
    """The enemy ``who`` came to the end of a route that it walks once."""

    who: Any


class AttackStarted(Event):
    """``who`` began a swing at ``target``, to land in ``windup`` seconds.

    ``blow`` is its number in a combo, from 1, and ``name`` is the attack's.
    """

    who: Any
    target: Any
    blow: int
    windup: float
    name: str = ""


class Hit(Event):
    """A blow or bullet of ``attacker`` landed on ``victim`` at ``position``, for ``damage``."""

    attacker: Any
    victim: Any
    damage: float
    position: Vec
    name: str = ""
    """The name of the attack."""


class Shot(Event):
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
    name: str = ""
    """The name of the attack, which the bullet's ``Hit`` has too."""


class Hurt(Event):
    """``who`` lost ``damage`` health to ``source``.

    ``position`` is where to float the number, and ``cause`` is a word for how, such as "blow".
    """

    who: Any
    damage: float
    position: Vec
    source: Any
    cause: str


class Died(Event):
    """The health of ``who`` reached 0 at ``position``, because of ``source``. It happens once."""

    who: Any
    position: Vec
    source: Any


class DoorOpened(Event):
    """The enemy ``who`` opened ``door``."""

    who: Any
    door: Any


class LinkCrossed(Event):
    """The enemy ``who`` went from ``start`` to ``end``, by the level's link of this ``name``."""

    who: Any
    start: Vec
    end: Vec
    name: str


class WaveStarted(Event):
    """A wave began. Its ``number`` is from 1, and ``boss`` is whether it is the boss's."""

    number: int
    boss: bool


class WaveCleared(Event):
    """All of the wave ``number`` has come and died. ``last`` is whether no wave follows it."""

    number: int
    last: bool


class SpawnDue(Event):
    """A wave calls for a ``kind`` at ``position``. Keep the ``ticket``, to report its death."""

    kind: str
    position: Vec
    ticket: int


class Spawned(Event):
    """A wave in a ``World``, or a ``summoner``, made the enemy ``who``."""

    who: Any
    summoner: Any


class Telegraphed(Event):
    """The attack ``name`` begins in ``seconds``, aimed at the point ``aim`` if it has a target.

    ``shots`` are those of its first second, as they would be from where the shooter is now.
    """

    who: Any
    """The attacker."""
    name: str
    seconds: float
    aim: Vec | None
    shots: tuple[Shot, ...]
