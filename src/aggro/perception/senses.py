"""``Sense``: one way to detect a target, and the built-in shapes of sight."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.place import place_of
from aggro.base.vector import Vec
from aggro.combat.fighter import Fighter, fighter_of
from aggro.definitions.declaration import definition
from aggro.perception.perception import Candidate
from aggro.perception.sight import Sight, View, measure
from aggro.perception.verdicts import IN_VIEW, OUT_OF_RANGE
from aggro.space.layers import WRITTEN_LAYERS, Layer, Layers, as_layers, mask_of

if TYPE_CHECKING:
    from aggro.enemy.enemy import Enemy

_LOSE_RATIO = 1.2
_NO_SIZE = Vec(0.0, 0.0)


class Sensed(NamedTuple):
    """A target, as a sense is shown it."""

    position: Vec
    tag: str
    source: Any
    """The target as the game passed it, such as its sprite."""
    size: Vec = _NO_SIZE
    """Its width and height."""


@definition(role="sense")
class Sense:
    """Subclass this for a sense of your own, and put it in a kind's ``sight``.

    One sense serves many enemies. If it has a ``range``, nothing farther off is tested.

    >>> class Smell(Sense):
    ...     def detect(self, me, target):
    ...         return max(0, 1 - me.position.distance_to(target.position) / 80)
    """

    def detect(self, me: Enemy, target: Sensed) -> float:
        """How plainly it detects a target, from 0 to 1. It must change nothing.

        Anything above 0 is seen, and fills a ``Meter`` at that share of the full rate. ``target``
        has ``position``, ``size``, ``tag`` and ``source``, the object that the game passed.
        """
        raise NotImplementedError

    def in_words(self, me: Enemy, target: Sensed) -> str:
        """Anything that ``why()`` should add on this target, such as "it is in shadow"."""
        return ""

    def __repr__(self) -> str:
        return f"<Sense {type(self).__qualname__}>"

    def _view(self, keeping: bool) -> View:
        reach = getattr(self, "range", checks.LARGEST)
        return View(checks.not_negative(f"{type(self).__name__}'s range", reach), 0, keeping)


@definition(hints={"blocked_by": WRITTEN_LAYERS})
@dataclass(frozen=True)
class SightShape(Sense):
    """The settings that every built-in shape has."""

    range: float
    """How far it sees, from center to center, in the level's units."""
    lose_range: float | None = field(default=None, kw_only=True)
    """How far a target that it sees may go before it is lost: 1.2 times ``range`` if not given.
    A cone or strip widens by half as much."""
    blocked_by: Layers = field(default=Layer.OPAQUE, kw_only=True)
    """The layers that it can't see through."""

    def __post_init__(self) -> None:
        checks.fields(self, range=checks.not_negative, blocked_by=as_layers)
        checks.fields(self, lose_range=checks.optional(checks.not_negative))
        if self.lose_range is not None and self.lose_range < self.range:
            raise AggroError(
                f"lose_range is {self.lose_range:g}, which is less than range, {self.range:g}."
            )

    def detect(self, me: Enemy, target: Sensed) -> float:
        """It is 1 for a target in its shape with nothing in the way, and otherwise 0."""
        fighter = fighter_of(me)
        view = self._view(me.sees_target and me.target is target.source)
        place = place_of(target.position, fighter.axes, "target")
        place.resize(target.size[0] / 2.0, target.size[1] / 2.0, 0.0)
        measure(fighter.body.space, place, target.source)
        return float(view.test(fighter, place) == IN_VIEW)

    def _view(self, keeping: bool) -> View:
        reach = self.range
        if keeping:
            reach = self.range * _LOSE_RATIO if self.lose_range is None else self.lose_range
        wider = (1.0 + reach / self.range) / 2.0 if self.range else 1.0
        mask = mask_of(self.blocked_by)
        return View(reach, mask, keeping, **self._spread(wider))

    def _spread(self, wider: float) -> dict[str, float]:
        return {}


@dataclass(frozen=True)
class Circle(SightShape):
    """Sees all round, out to ``range``."""


@dataclass(frozen=True)
class Cone(SightShape):
    """Sees out to ``range``, in a sector around the facing whose full width is ``degrees``."""

    degrees: float

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, degrees=checks.arc)

    def _spread(self, wider: float) -> dict[str, float]:
        return {"degrees": self.degrees * wider}


@dataclass(frozen=True)
class Strip(SightShape):
    """Sees a rectangle straight ahead, ``range`` long and ``width`` across."""

    width: float
    """Its full width, in the level's units."""

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.fields(self, width=checks.not_negative)

    def _spread(self, wider: float) -> dict[str, float]:
        return {"width": self.width * wider}


def as_senses(name: str, value: Any) -> Sense | tuple[Sense, ...] | None:
    """One sense, several or None."""
    if isinstance(value, list | tuple):
        return tuple(_as_sense(f"Each of {name}", each) for each in value)
    return None if value is None else _as_sense(name, value)


def _as_sense(name: str, value: Any) -> Sense:
    sense: Sense = checks.instance_of(Circle, Cone, Strip, Sense)(name, value)
    if type(sense).detect is Sense.detect:
        raise AggroError(f"{type(sense).__name__} has no detect(self, me, target). Write one.")
    _view_of(sense, False)
    return sense


def sight_of(kind: Any) -> Sight:
    senses = (kind.sight,) if isinstance(kind.sight, Sense) else kind.sight or ()
    return Sight(kind, [(each, _view_of(each, False), _view_of(each, True)) for each in senses])


def _view_of(sense: Sense, keeping: bool) -> View:
    view = sense._view(keeping)
    if type(sense).detect is not SightShape.detect:
        view.shape = sense._view(keeping)
        view.detect = partial(_detect, sense, view.shape)
    return view


def as_sensed(me: Fighter, target: Candidate) -> Sensed:
    z = target.z if target.spatial else me.body.z
    position = me.axes.vec(target.x, target.y, z, me.body.spatial)
    return Sensed(position, target.tag, target.thing, Vec(2.0 * target.half_w, 2.0 * target.half_h))


def _detect(sense: Sense, view: View, me: Fighter, target: Candidate) -> float:
    if view.test(me, target) == OUT_OF_RANGE:
        return 0.0
    answer: Any = sense.detect(me.actor, as_sensed(me, target))
    if not (hasattr(answer, "__float__") and 0.0 <= answer <= 1.0):
        raise AggroError(
            f"{type(sense).__name__}.detect returned {show(answer)}. It must return a number "
            "from 0 to 1, or True or False."
        )
    return float(answer)
