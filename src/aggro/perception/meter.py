"""``Meter``: noticing a target by degrees."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.flags import SUSPICIOUS
from aggro.base.numeric import sqrt
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.bodies.body import Body
from aggro.combat.fighter import Fighter
from aggro.definitions.declaration import definition
from aggro.perception.perception import Candidate, Perception
from aggro.perception.sight import View

_CLUE_SECONDS = 0.5  # The least time between two clues, while a target stays in view.


@definition()
@dataclass(frozen=True)
class Meter:
    """A kind's ``reaction``, as a meter that fills while a target is in view and drains otherwise.

    ``seconds`` is how long it takes to fill for a target that is close, straight ahead and has a
    ``visibility`` of 1. The enemy sees the target only once it is full.

    >>> WARY = Meter(0.8, drain=6)
    """

    seconds: float = 1.0
    _: KW_ONLY
    drain: float = 5.0
    """Seconds from full to empty."""
    suspicious: float = 0.4
    """The level at which it goes to look."""
    far: float = 0.25
    """The share of the full rate that is left at the end of its range."""
    edge: float = 0.5
    """The share that is left at the side of a cone or strip."""

    def __post_init__(self) -> None:
        checks.fields(self, seconds=checks.positive, drain=checks.positive)
        checks.fields(self, suspicious=_share, far=_share, edge=_share)


def notice(
    me: Fighter, perception: Perception, targets: list[Candidate], dt: float
) -> list[Candidate]:
    """Fill or drain an enemy's meter. Returns the targets that it may now see."""
    meter = perception.sight.meter
    if perception.remembers:
        perception.meter_level = 1.0
        perception.flags &= ~SUSPICIOUS
        return targets
    target, rate = _plainest(me, perception, targets)
    if perception.meter_level >= meter.suspicious and perception.meter_level > 0.0:
        perception.flags |= SUSPICIOUS  # It has just given up on a target.
    if target is None:
        perception.meter_level = max(perception.meter_level - dt / meter.drain, 0.0)
        perception.glimpsing = False
        if perception.meter_level == 0.0:
            perception.flags &= ~SUSPICIOUS
        return []
    perception.meter_level += rate * dt
    if perception.meter_level >= 1.0 - INSTANT:
        perception.meter_level, perception.glimpsing = 1.0, False
        perception.flags &= ~SUSPICIOUS
        return [target]
    if perception.meter_level >= meter.suspicious - INSTANT:
        _glimpse(me, perception, target)
    return []


def _glimpse(me: Fighter, perception: Perception, target: Candidate) -> None:
    clue, body = perception.clue, me.body
    if perception.glimpsing and clue is not None:
        moved = abs(target.x - clue.x) + abs(target.y - clue.y)
        if moved <= max(body.space.tile, 2.0 * body.half_w):
            return
    if me.clock - perception.glimpsed_at >= _CLUE_SECONDS:
        perception.glimpsed_at, perception.glimpsing = me.clock, True
        perception.suspect(target, body)


def _plainest(
    me: Fighter, perception: Perception, targets: list[Candidate]
) -> tuple[Candidate | None, float]:
    """The target in view that fills the meter fastest, and how fast."""
    sight, best, most = perception.sight, None, 0.0
    for target in targets:
        if perception.wants(me, target):
            for view in sight.finding:
                if plainness := view.plainness(me, target):
                    rate = _rate(sight.meter, view, me.body, target) * visibility_of(target.thing)
                    if rate * plainness > most:
                        best, most = target, rate * plainness
    return best, most


def _rate(meter: Meter, view: View, body: Body, target: Place) -> float:
    """How much it fills in a second, for a target that is plainly in a sense's view."""
    dx, dy, dz = target.x - body.x, target.y - body.y, target.z - body.z
    out = sqrt(dx * dx + dy * dy + dz * dz) / view.range if view.range else 0.0
    off = view.off_center(body, target)
    nearness = 1.0 - (1.0 - meter.far) * min(out, 1.0)
    return nearness * (1.0 - (1.0 - meter.edge) * min(off, 1.0)) / meter.seconds


def _share(name: str, value: Any) -> float:
    share = checks.not_negative(name, value)
    if share > 1.0:
        raise AggroError(f"{name} is a share, from 0 to 1, not {show(value)}.")
    return share


def as_reaction(name: str, value: Any) -> float | Meter:
    if value is Meter:
        raise AggroError(f"{name} is the class Meter. Call it: Meter().")
    return value if isinstance(value, Meter) else checks.not_negative(name, value)


def visibility_of(thing: Any) -> float:
    """A target's own ``visibility``, or 1 if it has none."""
    return checks.not_negative("A target's visibility", getattr(thing, "visibility", 1.0))
