"""Where a kind came from, so that an edit to its file can find every enemy of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from aggro.definitions.reading import override

_Kind = TypeVar("_Kind")


class Origin(NamedTuple):
    path: str
    name: str
    base: Any
    """The kind as the file had it. It is None in a save, whose ``path`` has no folders."""
    changes: Mapping[str, Any]
    """What a marker changed."""
    names: dict[str, Any]
    """All that the file could refer to: its own definitions and the game's."""


def origin_of(kind: object) -> Origin | None:
    origin: Origin | None = vars(kind).get("_origin")
    return origin


def set_origin(kind: object, origin: Origin) -> None:
    """The origin isn't a field, so equality ignores it, and ``replace`` doesn't copy it."""
    vars(kind).setdefault("_origin", origin)


def variant(kind: _Kind, changes: Mapping[str, Any]) -> _Kind:
    """A kind with overrides, which may name the parts in its file."""
    origin = origin_of(kind)
    changed: _Kind = override(kind, changes, origin.names if origin else None)
    if origin is not None:
        set_origin(changed, origin._replace(changes={**origin.changes, **changes}))
    return changed
