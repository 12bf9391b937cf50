"""What a recording says once of each kind and actor, and how it describes an event."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from itertools import count
from math import isfinite
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from aggro.base.axes import Axes
from aggro.base.errors import show
from aggro.base.numeric import INFINITY
from aggro.base.vector import Vec
from aggro.brain.agent import agent_of
from aggro.brain.conditions import in_words
from aggro.combat.actor import Actor
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.perception.sight import View
from aggro.space.layers import layers_of
from aggro.tools.overlay.painter import route_legs
from aggro.tools.recording.storage import Entry

_LONGEST_TEXT = 200


class Entries:
    """Gives each kind and actor a numbered entry. It keeps none alive that the game let go of."""

    def __init__(self) -> None:
        self._actors: WeakKeyDictionary[Actor, Entry] = WeakKeyDictionary()
        self._kinds: dict[int, Entry] = {}
        self._owners: WeakValueDictionary[int, EnemyType] = WeakValueDictionary()
        self._numbers = count(1)

    def kind(self, kind: EnemyType) -> Entry:
        # By identity, because hashing a kind would walk its whole brain.
        if self._owners.get(id(kind)) is not kind:
            self._owners[id(kind)] = kind
            senses = [_sense(view) for view in blueprint_of(kind).sight.finding]
            facts = {"name": type(kind).__name__, "senses": senses, **_diagram(kind)}
            self._kinds[id(kind)] = self._entry("kind", facts)
        return self._kinds[id(kind)]

    def actor(self, actor: Actor) -> Entry:
        if actor not in self._actors:
            facts: dict[str, Any] = {"role": "target", "name": f"{actor.tag} {actor.id}"}
            if isinstance(actor, Enemy):
                label = type(actor.kind).__name__ if actor.tag == "enemy" else actor.tag
                name = f"{'enemy' if label == 'EnemyType' else label} {actor.id}"
                facts = {"role": "enemy", "name": name, **_route(actor)}
            self._actors[actor] = self._entry("actor", {**facts, "id": actor.id})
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
            elif kind is Vec and all(map(isfinite, value)):
                flat = (value[0], value[2]) if axes.y_is_height and len(value) > 2 else value
                facts[name] = [round(flat[0], 3), round(flat[1], 3)]
            else:
                facts[name] = _brief(value)
        return facts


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


def _sense(view: View) -> dict[str, Any]:
    """A game's own sense is recorded as its shape, or else as a circle of its range."""
    sizes = {"degrees": view.degrees, "width": 2 * view.half_width}
    extent = {name: size for name, size in sizes.items() if size < INFINITY}
    return {"range": view.range, **extent, "blocked_by": int(layers_of(view.mask))}


def _route(enemy: Enemy) -> dict[str, Any]:
    progress = agent_of(enemy).route
    if progress is None:
        return {}
    points = zip(progress.numbers[::3], progress.numbers[1::3], strict=True)
    return {"route": list(points), "legs": route_legs(progress)}


def _diagram(kind: Any) -> dict[str, Any]:
    brain = kind.brain
    ways = [(None, to, when) for to, when in brain.any_state]
    ways += [(state.name, to, when) for state in brain.states for to, when in state.to]
    return {
        "states": [state.name for state in brain.states],
        "transitions": [(start, to, in_words(when)) for start, to, when in ways],
    }
