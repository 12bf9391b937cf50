"""Laying one table over another, as ``extends`` and overrides do.

A setting's *layers* are the values that it has been given, oldest first. Tables among them merge
key by key, and any other value replaces what came before.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from aggro.base.errors import show
from aggro.definitions.faults import Keys, SettingError

Layers = list[Any]


def by_key(layers: Layers) -> list[tuple[str, Layers]]:
    """The layers of each entry in a dict. The oldest may be a list of pairs, whose keys repeat."""
    entries: list[tuple[str, Layers]] = []
    for layer in layers:
        if isinstance(layer, Mapping):
            firsts = dict(reversed(entries))
            for key, value in layer.items():
                if key in firsts:
                    firsts[key].append(value)
                else:
                    entries.append((key, [value]))
        else:
            entries = [(key, [value]) for key, value in layer] if _is_pairs(layer) else []
    return entries


def _is_pairs(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str)
        for pair in value
    )


def by_name(layers: Layers) -> list[tuple[str, Layers]]:
    """The layers of each state or phase. One that is set to false is left out."""
    tables = [
        [(name_of(each), each) for each in layer] if isinstance(layer, list | tuple) else layer
        for layer in layers
    ]
    return [(name, each) for name, each in by_key(tables) if each[-1] is not False]


def name_of(part: Any) -> Any:
    if isinstance(part, dict):
        return part.get("name", part.get("extends"))
    return part if isinstance(part, str) else getattr(part, "name", None)


def by_number(items: Sequence[Any], changes: Layers, keys: Keys) -> list[Layers]:
    """The layers of each item in a list, which later tables pick by its number, from 0."""
    found = {str(number): [item] for number, item in enumerate(items)}
    for change in changes:
        for key, value in change.items():
            if key not in found:
                raise SettingError(
                    (*keys, key),
                    f"{keys[-1]} is a list of {len(items)}, so {show(key)} must follow the "
                    f"number of one, from 0, as in {keys[-1]}.0. Or give a whole new list.",
                )
            found[key].append(value)
    return list(found.values())


def settle_health(tables: list[dict[str, Any]]) -> dict[str, Layers]:
    """A kind's ``health`` is short for ``stats.health``, so one may change what the other set."""
    if any("health" in table and "stats" in table for table in tables[-1:]):
        return {}
    given = [(key, t[key]) for t in tables for key in ("health", "stats") if key in t]
    if len({key for key, _ in given}) < 2:
        return {}
    stats = [{"health": v} if k == "health" and v not in (None, False) else v for k, v in given]
    return {"health": [None], "stats": stats}


def nested(changes: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A layer for each dotted key: ``{"sight.range": 9}`` is ``{"sight": {"range": 9}}``."""
    layers = []
    for path, value in changes.items():
        for key in reversed(path.split(".")):
            value = {key: value}
        layers.append(value)
    return layers
