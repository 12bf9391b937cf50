"""The settings of each type of definition, read from its own fields or signature."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache, cached_property
from types import GenericAlias
from typing import Any, Literal, get_type_hints

from aggro.behaviors import attacks, barrage, composites, duty, flying, pursuit, roaming, tactics
from aggro.bodies.side.legs import Legs
from aggro.brain.brain import Brain, State
from aggro.brain.conditions import Condition
from aggro.combat.patterns import rhythms, shapes
from aggro.combat.patterns.pattern import Bullet
from aggro.combat.stats import Stats
from aggro.crowd.roster import roster_of
from aggro.crowd.squad import Squad
from aggro.definitions.hints import Plain, accepts
from aggro.enemy.enemy_type import EnemyType
from aggro.kinds.boss import Boss, Dive, Phase
from aggro.kinds.guard import Guard
from aggro.kinds.walker import Walker, _UsualBrain
from aggro.level.route import ORDERS, Route
from aggro.perception.meter import Meter
from aggro.perception.senses import Circle, Cone, Sense, Strip
from aggro.space.layers import Layer
from aggro.world.waves import Spawn, Waves

REQUIRED: Any = inspect.Parameter.empty
_MODULES = (attacks, barrage, composites, duty, flying, pursuit, roaming, tactics, rhythms, shapes)
_BASES = (attacks.Attack, composites.Group)
_OTHERS = (
    EnemyType, Guard, Walker, Boss, Phase, Dive, Brain, State, Circle, Cone, Strip, Meter, Stats,
    Legs, Bullet, Route, Spawn, Waves, Squad,
)  # fmt: skip

# Python takes more than a file can write for these, so their own hints are too loose to use.
_words: Any = Literal
_Layer = _words[tuple(name.lower() for name in Layer.__members__)]
_Way = Condition | float | None
_Point = Sequence[float]
_Next = int | str | Sequence[int | str]
_Exits = Mapping[str, _Way] | Sequence[tuple[str, _Way]]
_Params = Mapping[str, float | bool] | None
_HINTS: dict[type, dict[str, Any]] = {
    EnemyType: {"extra": Mapping[str, Plain], "blocked_by": _Layer | Sequence[_Layer]},  # type: ignore[valid-type]
    Sense: {"blocked_by": _Layer | Sequence[_Layer]},  # type: ignore[valid-type]
    Boss: {"params": _Params},
    State: {"to": _Exits},
    Brain: {"start": str | _Exits, "any_state": _Exits, "triggers": str | Sequence[str]},
    Spawn: {
        "at": Sequence[float | _Point] | None,
        "area": tuple[float, float, float, float] | None,
    },
    Waves: {
        "waves": Sequence[Spawn | Sequence[Spawn]],
        "kinds": Mapping[str, EnemyType | None] | Sequence[str],
    },
    Route: {
        "points": Sequence[_Point] | Mapping[str, _Point] | str,
        "order": _words[ORDERS] | Callable[..., Any],
        "links": Mapping[str, _Next] | Sequence[_Next] | None,
    },
}


class Form:
    """One way to make a definition from named settings: a class, or a function that makes one."""

    def __init__(self, name: str, maker: Any, product: type | None = None) -> None:
        self.name, self.maker, self.product = name, maker, product or maker
        try:
            taken = inspect.signature(maker).parameters.values()
        except ValueError:  # A class that is written in C may have no signature.
            taken = inspect.Signature().parameters.values()
        self.open = any(each.kind is each.VAR_KEYWORD for each in taken)
        self.spread = next((each.name for each in taken if each.kind is each.VAR_POSITIONAL), None)
        self.defaults = {e.name: e.default for e in taken if e.kind is not e.VAR_KEYWORD}
        """Each setting, with its default or ``REQUIRED``."""

    @cached_property
    def hints(self) -> dict[str, Any]:
        maker = self.maker
        declared = _hints_of(maker)
        if isinstance(maker, type) and not _has_made_init(maker):
            declared = _hints_of(maker.__init__)  # type: ignore[misc]
        if self.spread in declared:
            declared[self.spread] = GenericAlias(Sequence, declared[self.spread])
        for base in reversed(self.product.__mro__):
            declared.update(_HINTS.get(base, {}))
        return {name: declared.get(name, Any) for name in self.defaults}

    def make(self, settings: Mapping[str, Any]) -> Any:
        named = dict(settings)
        if self.product is Route and isinstance(named.get("links"), dict):
            named["links"] = _numbered(named["links"], named["points"])
        if self.spread is None:
            return self.maker(**named)
        before = list(self.defaults)[: list(self.defaults).index(self.spread)]
        first = [named.pop(name, self.defaults[name]) for name in before]
        return self.maker(*first, *named.pop(self.spread, ()), **named)

    def settings(self, definition: Any) -> dict[str, Any]:
        """What would make this definition again. Those at their defaults are left out."""
        found = {name: _setting(definition, name) for name in self.defaults}
        return {
            name: value
            for name, value in found.items()
            if not (type(value) is type(self.defaults[name]) and value == self.defaults[name])
            and not (name in ("extra", "params") and not value)
        }


def _has_made_init(kind: type) -> bool:
    """Whether ``dataclass`` wrote its ``__init__``, so that the class holds the hints."""
    owner = next(base for base in kind.__mro__ if "__init__" in vars(base))
    return "__dataclass_params__" in vars(owner) and vars(owner)["__dataclass_params__"].init


def _hints_of(thing: Any) -> dict[str, Any]:
    try:
        return get_type_hints(thing)
    except (NameError, TypeError, AttributeError, SyntaxError):  # A game's may not resolve.
        return {}


def _numbered(links: dict[str, Any], points: Any) -> dict[Any, Any]:
    """A table's keys are text, even where they number a route's points."""
    names = points if isinstance(points, dict) else ()
    return {
        int(key) if key.isdecimal() and len(key) < 9 and key not in names else key: onward
        for key, onward in links.items()
    }


def _setting(definition: Any, name: str) -> Any:
    """A setting as it was given, where the definition stores it in another way."""
    match definition, name:
        case composites.WeightedRandom(), "options":
            return tuple(zip(definition.weights, definition.behaviors, strict=True))
        case composites.HighestScore(), "options":
            return tuple(zip(definition.scores, definition.behaviors, strict=True))
        case Waves(), "kinds" if not any(kind for _, kind in definition.kinds):
            return [name for name, _ in definition.kinds]
        case (Brain() | Boss(), "params") | (Waves(), "kinds"):
            return dict(getattr(definition, name))
        case Walker(brain=_UsualBrain()), "brain":
            return None
        case Squad(), _:
            return getattr(roster_of(definition), name)
    return getattr(definition, name)


@cache
def built_ins() -> dict[str, Form]:
    """Every form that ``type`` can name."""
    defined = [
        each
        for module in _MODULES
        for name, each in vars(module).items()
        if isinstance(each, type) and each.__module__ == module.__name__ and name[0] != "_"
        if is_dataclass(each) and each not in _BASES
    ]
    forms = [Form(each.__name__, each) for each in (*_OTHERS, *defined)]
    forms += [Form(f"Legs.{way}", getattr(Legs, way), Legs) for way in ("per_frame", "from_height")]
    return {form.name: form for form in forms}


@cache
def form_of(kind: type) -> Form:
    """The form of a class, built in or the game's own."""
    form = built_ins().get("Brain" if kind is _UsualBrain else kind.__name__)
    return form if form and kind in (form.product, _UsualBrain) else Form(kind.__name__, kind)


def is_built_in(form: Form) -> bool:
    return built_ins().get(form.name) is form


@cache
def forms_for(hint: Any) -> tuple[Form, ...]:
    """The built-in forms that a setting takes."""
    wanted = accepts(hint)
    classes = (object,) if wanted.anything else tuple(wanted.classes)
    return tuple(form for form in built_ins().values() if issubclass(form.product, classes))


def implied_form(hint: Any) -> Form | None:
    """The form of a table that has no ``type``, if its place leaves no doubt."""
    classes = accepts(hint).classes
    named = [form for form in forms_for(hint) if form.maker in classes]
    return named[0] if len(named) == len(classes) == 1 else None
