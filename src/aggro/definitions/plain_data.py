"""Definitions as plain data, and back. The data is what an enemy file holds.

>>> data = to_data(Guard(90, attack=Melee(12)))
>>> data
{'type': 'Guard', 'speed': 90.0, 'attack': {'type': 'Melee', 'reach': 12.0}}
>>> from_data(data) == Guard(90, attack=Melee(12))
True
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import Flag
from numbers import Integral, Real
from os.path import basename
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.definitions.declaration import role_of
from aggro.definitions.forms import form_for, is_built_in
from aggro.definitions.hints import accepts
from aggro.definitions.origins import Origin, origin_of, set_origin
from aggro.definitions.reading import Reader
from aggro.definitions.supplied import Behaviors, Bound, by_name, own_name, settings_of


def to_data(definition: Any, behaviors: Behaviors = None) -> Any:
    """A definition, or a list of them, as dicts, lists, text and numbers. Keep the dicts' order.

    The game's own scripts, conditions and behaviors are written by name: their name in
    ``behaviors``, or else that of the function or class.
    """
    writer = _Writer(behaviors)
    data = writer.write(definition)
    if role_of(type(definition)) == "kind" and (origin := origin_of(definition)):
        # So that edits to its file still reach an enemy that has been saved and loaded.
        data["@origin"] = [basename(origin.path), origin.name, writer.write(origin.changes)]
    return data


def from_data(data: Any, behaviors: Behaviors = None) -> Any:
    """What ``to_data`` was given. ``behaviors`` is a list or a dict of whatever it named."""
    match data:
        case {"@origin": [str(file), str(name), dict(changes)], **table}:
            kind = Reader({}, behaviors).read([table], form_for("kind").product)
            set_origin(kind, Origin(file, name, None, changes, {}))
            return kind
    return Reader({}, behaviors).read([data])


class _Writer:
    def __init__(self, behaviors: Behaviors) -> None:
        self._named = by_name(behaviors)

    def write(self, value: Any) -> Any:
        if isinstance(value, Flag):
            return [str(each.name).lower() for each in value]
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Real):  # Such as one of NumPy's.
            return int(value) if isinstance(value, Integral) else float(value)
        if isinstance(value, list | tuple):
            return [self.write(each) for each in value]
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {key: self.write(each) for key, each in value.items()}
        return self._table(value)

    def _table(self, value: Any) -> dict[str, Any]:
        form, settings = (None, {}) if isinstance(value, type) else settings_of(value)
        if form is None:
            return {"use": self._name(value, own_name(value))}
        if is_built_in(form):
            table: dict[str, Any] = {"type": form.name}
        else:
            usual = form.name if isinstance(value, Bound) else own_name(form.maker)
            table = {"use": self._name(form.maker, usual)}
        for name, each in settings.items():
            wanted = accepts(form.hints.get(name, Any))
            # TOML has no null, so false stands for None wherever it can't mean itself.
            is_false = each is None and wanted.none and bool not in wanted.scalars
            table[name] = False if is_false else self.write(each)
        return table

    def _name(self, thing: Any, usual: str | None) -> str:
        known = [name for name, each in self._named.items() if each is thing]
        if known:
            return usual if usual in known else known[-1]
        if usual is None or self._named.setdefault(usual, thing) != thing:
            problem = "has no name" if usual is None else f"shares the name {usual!r} with another"
            raise AggroError(
                f"{show(thing)} {problem}, so it can't be written down. Give it a def or a class "
                'of its own, or name it: behaviors={"its_name": ...}.'
            )
        return usual
