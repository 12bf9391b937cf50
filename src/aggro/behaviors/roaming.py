"""What an enemy that is seen from the side does when nothing is wrong."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.behaviors import roaming_nodes
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.behavior import BuiltIn
from aggro.brain.conditions import Scope
from aggro.brain.node import Node


@dataclass(frozen=True)
class Roam(BuiltIn):
    """Walk, stand, and perhaps turn round. It jumps what is in its way if it will land safely.

    It is for a ``Walker``. Times are in seconds.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    walk: float = 3.0
    """Seconds of each walk."""
    stand: float = 3.0
    """Seconds that it stands between walks."""
    turn_chance: float = 0.5
    """The chance that it turns round after standing."""
    ray_length: float | None = None
    """How many units ahead it feels for things to jump: 2.5 times its width if not given."""
    ray_degrees: float = 31.0
    """The angle of its upper and lower rays."""
    ledge_chance: float = 0.5
    """The chance that it jumps onto a ledge that it could walk beneath."""
    choice_holds: float = 3.0
    """Seconds that it stands by that choice."""
    turn_every: float = 0.5
    """The fewest seconds between two turns."""

    def __post_init__(self) -> None:
        amount = checks.not_negative
        checks.fields(self, speed=maybe_amount, walk=checks.positive, stand=amount)
        checks.fields(self, turn_chance=_as_chance, ledge_chance=_as_chance, choice_holds=amount)
        checks.fields(self, ray_length=checks.optional(checks.positive), turn_every=amount)
        checks.fields(self, ray_degrees=amount)
        if self.ray_degrees >= 90.0:
            raise AggroError(f"Roam's ray_degrees is {self.ray_degrees:g}. Use less than 90.")

    def _lower(self, scope: Scope) -> Node:
        return roaming_nodes.Roaming(speed_of(self), self)


@dataclass(frozen=True)
class Pace(BuiltIn):
    """Walk back and forth on one platform, between its ledges, walls and hazards."""

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    wait: float = 0.0
    """Seconds to stand at each end."""

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, wait=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return roaming_nodes.Pacing(speed_of(self), self.wait, Roam.turn_every)


def _as_chance(name: str, value: float) -> float:
    if not 0.0 <= checks.number(name, value) <= 1.0:
        raise AggroError(f"{name} must be from 0 to 1, not {value:g}.")
    return float(value)
