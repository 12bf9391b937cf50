"""The custom properties of Tiled's maps, layers, tiles and objects."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

from aggro.base.errors import show
from aggro.formats import limits
from aggro.formats.files import MapFiles
from aggro.formats.maps.raw_map import Reference
from aggro.formats.maps.tiled_project import Classes, read_classes
from aggro.formats.records import Record, parse_value

_ITEM_KEYS = frozenset(["type", "value", "propertytype", "propertyType"])


def class_of(source: Record) -> str:
    """Tiled 1.9 wrote ``class`` where every other version writes ``type``."""
    return source.text("type", "") or source.text("class", "")


class Properties:
    """Reads properties. A file leaves out those that are at their class's default."""

    def __init__(self, map_path: Path, files: MapFiles) -> None:
        self._map_path, self._files = map_path, files
        self._count = 0

    @cached_property
    def _classes(self) -> Classes:
        return read_classes(self._map_path, self._files)

    def of(self, owner: Record, use: str) -> dict[str, Any]:
        """A map's or a layer's own properties, over the defaults of its class."""
        return self.defaults(use, owner.text("class", "")) | self.own(owner)

    def defaults(self, use: str, name: str, depth: int = 0) -> dict[str, Any]:
        """A class's members. ``use`` is what has the class, such as "object" or "tile"."""
        return {each.text("name"): self._value(each, depth) for each in self._members(use, name)}

    def own(self, owner: Record, depth: int = 0) -> dict[str, Any]:
        if not owner.has("properties"):
            return {}
        if isinstance(owner.get("properties"), dict):  # JSON from before Tiled 1.2.
            return self._given(owner.record("properties"), "", depth)
        return {each.text("name"): self._value(each, depth) for each in owner.records("properties")}

    def _members(self, use: str, name: str) -> list[Record]:
        return self._classes.get((use, name), []) if name else []

    def _value(self, source: Record, depth: int) -> Any:
        # Classes that hold each other could unfold without end.
        self._count += 1
        source.within("properties", self._count, limits.ALL_POINTS)
        source.within("classes and lists within each other", depth, limits.NESTING)
        kind, value = source.text("type", "string"), source.get("value", "")
        if kind == "object":
            return Reference(target) if value != "" and (target := source.whole("value")) else None
        if kind == "list":
            items = source.records("items" if isinstance(value, str) else "value", [])
            return [self._value(item, depth + 1) for item in items]
        if kind == "class":
            return self._instance(source, depth + 1)
        if kind == "bool":
            return source.flag("value")
        if kind in ("int", "float") and value != "":
            return _number(source, kind, value)
        if isinstance(value, list):
            return [self._item(source, each, depth + 1) for each in value]
        return self._instance(source, depth + 1) if isinstance(value, dict) else parse_value(value)

    def _instance(self, source: Record, depth: int) -> dict[str, Any]:
        name = source.text("propertytype", "") or source.text("propertyType", "")
        in_json = isinstance(source.get("value", ""), dict)
        given = self._given(source.record("value"), name, depth) if in_json else {}
        return self.defaults("property", name, depth) | given | self.own(source, depth)

    def _given(self, values: Record, class_name: str, depth: int) -> dict[str, Any]:
        """JSON writes a class's members with no types, which only the project has."""
        members = {each.text("name"): each.data for each in self._members("property", class_name)}
        typed = (
            {**members.get(key, {}), "name": key, "value": v} for key, v in values.data.items()
        )
        return {
            each["name"]: self._value(values.child(each["name"], each), depth) for each in typed
        }

    def _item(self, owner: Record, value: Any, depth: int) -> Any:
        """An item of a list in a class. It says its own type, except in the oldest JSON."""
        is_typed = isinstance(value, dict) and {"type", "value"} <= value.keys() <= _ITEM_KEYS
        return self._value(owner.child("value", value if is_typed else {"value": value}), depth)


def _number(source: Record, kind: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        name = source.text("name", "")
        raise source.error(f"property {name!r} must be a number, not {show(value)}.") from None
    return int(number) if kind == "int" and number.is_integer() else number
