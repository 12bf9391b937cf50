"""What a recording says once of each kind, brain and actor, and how it describes an event."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from itertools import count
from math import isfinite
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from aggro.base.axes import Axes
from aggro.base.errors import show
from aggro.base.numeric import INFINITY
from aggro.base.vector import Vec
from aggro.brain.agent import agent_of
from aggro.brain.brain import Brain
from aggro.combat.actor import Actor
from aggro.definitions.origins import origin_of
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.kinds.boss import Boss
from aggro.level.door import Door
from aggro.perception.sight import View
from aggro.space.layers import layers_of
from aggro.tools.overlay.painter import route_legs
from aggro.tools.recording.brains import BrainFacts, describe_brain
from aggro.tools.recording.storage import Entry

_LONGEST_TEXT = 200
_Made = TypeVar("_Made")


class _ByIdentity(Generic[_Made]):
    """What ``make`` made of each definition. Hashing one would walk its whole brain."""

    def __init__(self, make: Callable[[Any], _Made]) -> None:
        self._make = make
        self._made: dict[int, _Made] = {}
        self._owners: WeakValueDictionary[int, Any] = WeakValueDictionary()

    def get(self, definition: Any) -> _Made:
        key = id(definition)
        if self._owners.get(key) is not definition:
            self._made[key], self._owners[key] = self._make(definition), definition
        return self._made[key]


class Entries:
    """Numbers each kind, brain and actor. It keeps none alive that the game let go of."""

    def __init__(self) -> None:
        self._actors: WeakKeyDictionary[Actor, Entry] = WeakKeyDictionary()
        self._kinds = _ByIdentity(self._describe_kind)
        self._brains = _ByIdentity(self._describe_brain)
        self._numbers = count(1)

    def kind(self, kind: EnemyType) -> Entry:
        return self._kinds.get(kind)

    def brain(self, brain: Brain) -> BrainFacts:
        return self._brains.get(brain)

    def _describe_kind(self, kind: Any) -> Entry:
        sight, brain = blueprint_of(kind).sight, self.brain(kind.brain).entry.data
        facts = {
            "name": type(kind).__name__,
            "senses": list(map(_sense, sight.senses, sight.finding)),
            "looks_for": sight.tags,
            "phases": [phase.name for phase in kind.phases] if isinstance(kind, Boss) else [],
        }
        return self._entry("kind", facts | {key: brain[key] for key in ("states", "transitions")})

    def _describe_brain(self, brain: Brain) -> BrainFacts:
        return BrainFacts(brain, self._entry("brain", describe_brain(brain)))

    def actor(self, actor: Actor) -> Entry:
        if actor not in self._actors:
            facts = {"role": "target", "name": name_of(actor), "id": actor.id, "tag": actor.tag}
            if isinstance(actor, Enemy):
                facts |= {"role": "enemy", **_route(actor)}
            self._actors[actor] = self._entry("actor", facts)
        return self._actors[actor]

    def game_target(self, index: int) -> Entry:
        """The entry for a game's own point, rect or sprite, which is known only by its index."""
        name = f"target {index + 1}" if index else "target"
        return self._entry("actor", {"role": "target", "name": name, "id": None})

    def _entry(self, type_name: str, facts: dict[str, Any]) -> Entry:
        return Entry({"type": type_name, "number": next(self._numbers), **facts})

    def describe(
        self, event: dict[str, Any], axes: Axes, known: Mapping[int, Entry], needs: list[Entry]
    ) -> dict[str, Any]:
        """An event's fields as plain data. The actors among them are added to ``needs``.

        ``known`` has the entries of the game's own targets, by ``id``.
        """
        facts: dict[str, Any] = {}
        for name, value in event.items():
            kind = type(value)
            if value is None:
                continue
            if kind is str:
                facts[name] = value[:_LONGEST_TEXT]
            elif kind is bool or (kind is int and abs(value) < 2**53):
                facts[name] = value
            elif kind is float and isfinite(value):
                facts[name] = round(value, 4)
            elif isinstance(value, Actor) or id(value) in known:
                needs.append(known.get(id(value)) or self.actor(value))
                facts[name] = {"actor": needs[-1].data["number"]}
            elif isinstance(value, Door):
                facts[name] = {"rect": value.rect}
            elif kind is Vec and all(map(isfinite, value)):
                flat = (value[0], value[2]) if axes.y_is_height and len(value) > 2 else value
                facts[name] = [round(flat[0], 3), round(flat[1], 3)]
            else:
                facts[name] = _brief(value)
        return facts


def name_of(actor: Actor) -> str:
    """Its kind's name in a file, or else its own tag, or else its kind's class, and then its id."""
    label = actor.tag
    if isinstance(actor, Enemy):
        if (origin := origin_of(actor.kind)) is not None:
            label = origin.name
        elif label == "enemy" and type(actor.kind) is not EnemyType:
            label = type(actor.kind).__name__
    return f"{label} {actor.id}"


def fields_of(event: Any) -> dict[str, Any]:
    """A game may pass events of its own: named tuples, dataclasses or anything else."""
    if isinstance(event, tuple) and hasattr(event, "_fields"):
        return dict(zip(event._fields, event, strict=True))
    if is_dataclass(event) and not isinstance(event, type):
        return {field.name: getattr(event, field.name, None) for field in fields(event)}
    return {"value": event}


def _brief(value: Any) -> str:
    if isinstance(value, list | tuple) and not all(type(each) in (int, float) for each in value):
        return f"{len(value)} of {type(value[0]).__name__}"
    # Definitions are big, and their reprs are slow.
    return type(value).__name__ if is_dataclass(value) else show(value)


def _sense(sense: Any, view: View) -> dict[str, Any]:
    """A game's own sense is recorded as its shape, or else as a circle of its range."""
    sizes = {"degrees": view.degrees, "width": 2 * view.half_width}
    extent = {name: size for name, size in sizes.items() if size < INFINITY}
    own = {} if view.detect is None else {"own": type(sense).__name__}
    return {"range": view.range, **extent, "blocked_by": int(layers_of(view.mask)), **own}


def _route(enemy: Enemy) -> dict[str, Any]:
    progress = agent_of(enemy).route
    if progress is None:
        return {}
    points = zip(progress.numbers[::3], progress.numbers[1::3], strict=True)
    return {"route": list(points), "legs": route_legs(progress)}
