"""What the user says a map's parts are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import EllipsisType
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, FileError, show, suggest
from aggro.formats.files import fold
from aggro.formats.maps.clues import kind_of
from aggro.formats.maps.raw_map import TILE_ID, MapObject, MapPart, RawMap
from aggro.formats.records import parse_value

Selector = str | int | Iterable[str | int | EllipsisType] | None
_KINDS = ("layer", "name", "type", "property", "tile")


class Choice:
    """The parts that a user named for one role."""

    def __init__(self, role: str, selector: Any) -> None:
        self.role = role
        one = isinstance(selector, str) or not isinstance(selector, Iterable)
        given = [selector] if one else list(selector)
        listed = [each for each in given if not _is_ellipsis(each)]
        self.keeps_guess = len(listed) < len(given)
        # An empty name picks nothing. It is how the command line passes [].
        self._terms = [_Term(role, e) for e in listed if not isinstance(e, str) or e]
        self.ids = {term.id for term in self._terms if term.id is not None}

    def names(self, part: MapPart) -> bool:
        """Whether the user named this part itself, and not just its layer."""
        return any(term.names(part) for term in self._terms)

    def names_layer(self, part: MapPart) -> bool:
        return any(term.names_layer(part) for term in self._terms)

    def covers(self, part: MapPart) -> bool:
        return self.names(part) or self.names_layer(part)

    def check(self, raw: RawMap, parts: Sequence[MapPart]) -> None:
        """Refuse a name that the map doesn't have."""
        unused = [MapPart(layer=layer) for layer in raw.layers]
        for term in self._terms:
            if any(term.names(part) or term.names_layer(part) for part in (*unused, *parts)):
                continue
            if term.word in map(_fold, raw.declared):
                continue
            known = {name for part in (*unused, *parts) for name in _labels(part) if name}
            lost = f" It may be in the missing tileset {raw.missing[0]}." if raw.missing else ""
            raise FileError(
                f"{raw.path}: nothing matches {self.role}={show(term.text)}. "
                f"{suggest(term.word, known)}{lost}"
            )


Choices = Mapping[str, Choice]


def is_guessed(choices: Choices, role: str) -> bool:
    return role not in choices or choices[role].keeps_guess


class _Term:
    """One item of a selector, such as ``"walls"``, ``"layer:walls"``, ``"kind=wall"`` or 7."""

    def __init__(self, role: str, value: Any) -> None:
        if not isinstance(value, str):
            if isinstance(value, bool) or not hasattr(type(value), "__index__"):
                raise AggroError(
                    f"{role} must be a name, a tile id or a list of them, not {show(value)}."
                )
            value = f"tile:{checks.whole(role, value)}"
        self.text = checks.text(role, value)
        kind, colon, rest = self.text.partition(":")
        self._kinds = (kind,) if colon and kind in _KINDS else _KINDS
        self.word = _fold(rest if len(self._kinds) == 1 else self.text)
        number = parse_value(self.word)
        self.id = number if type(number) is int and "tile" in self._kinds else None

    def names(self, part: MapPart) -> bool:
        kinds = self._kinds
        if self.id is not None and any(n & TILE_ID == self.id for n in part.numbers):
            return True
        # A tile has one label, which Tiled calls its class and LDtk its name.
        types = (kind_of(part), *(part.tags if isinstance(part, MapObject) else [part.name]))
        return (
            ("name" in kinds and _fold(part.name) == self.word)
            or ("type" in kinds and self.word in map(_fold, types))
            or self._in(part.properties)
        )

    def names_layer(self, part: MapPart) -> bool:
        for layer in part.layer.lineage():
            labels = layer.name, layer.path, layer.type
            named = "layer" in self._kinds and self.word in map(_fold, labels)
            if named or self._in(layer.properties):
                return True
        return False

    def _in(self, properties: Mapping[str, Any]) -> bool:
        if "property" not in self._kinds:
            return False
        key, equals, wanted = (text.strip() for text in self.word.partition("="))
        for name, value in properties.items():
            if _fold(name) == key:
                found = _fold(value) if isinstance(value, str) else value
                return bool(found == parse_value(wanted) if equals else found or found == {})
        return False


def _is_ellipsis(value: Any) -> bool:
    """The command line passes ``...`` as text."""
    return value is ... or (isinstance(value, str) and value == "...")


def _fold(name: str) -> str:
    return fold(name).strip()


def _labels(part: MapPart) -> Iterator[str]:
    yield from (part.name, kind_of(part), part.layer.path, *part.properties)
