"""Reading a marker: which kind it calls for, and what its properties change."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from aggro.base.errors import show, warn
from aggro.definitions.forms import form_of, is_definition
from aggro.definitions.hints import accepts
from aggro.enemy.enemy_type import EnemyType
from aggro.level.markers import Marker, map_role
from aggro.space.layers import Layer

_KIND_KEYS = ("kind", "type", "enemy", "enemy_kind", "enemy_type", "mob_type", "monster_type")
_NOT_TYPOS = ("target", "hearts", "state", "status", "health_bar", "tags")
# A map may use these names for something of its own, so only a value that fits sets the kind.
_ALSO_THE_GAMES: dict[str, Callable[[Any], bool]] = {
    "separation": lambda value: isinstance(value, bool),
    "opens_doors": lambda value: isinstance(value, bool),
    "height": lambda value: False,  # On a flat map, it is never that of a body in 3D.
    "origin": lambda value: False,
    "avoids": lambda value: str(value).upper() in Layer.__members__,
}
# Beneath these, names are the user's own and are taken as they are written.
_AS_WRITTEN = ("extra", "brain", "phases", "params")


def kind_name(marker: Marker, names: Collection[str]) -> str | None:
    """The first of a marker's labels that is a kind's name, exactly or else nearly."""
    if map_role(marker) in ("player", "waypoint"):
        return None
    said = [value for key, value in marker.properties.items() if snake(key) in _KIND_KEYS]
    labels = [*(each for each in said if isinstance(each, str)), marker.type, marker.name]
    labels += [marker.layer] if map_role(marker) == "spawn" else []
    exact = [label for label in labels if label in names]
    # One letter is a symbol in rows of text, where "g" and "G" differ.
    loose = {snake(name): name for name in reversed(list(names)) if len(name) > 1}
    near = [snake(label) for label in labels]
    near += [label.rstrip("0123456789_") for label in near]
    return next(iter(exact + [loose[label] for label in near if label in loose]), None)


@lru_cache(maxsize=4096)
def snake(name: str) -> str:
    """``chaseSpeed`` and ``Chase Speed`` are both ``chase_speed``."""
    return re.sub(r"[\s_-]+|(?<=[a-z])(?=[A-Z])", "_", normalize("NFC", name).strip()).casefold()


def given(marker: Marker) -> dict[str, Any]:
    """Its properties by dotted path, without those that the editor left blank."""
    found = {}
    for key, value in marker.properties.items():
        head, dot, rest = key.partition(".")
        is_own = snake(head) in _AS_WRITTEN
        if isinstance(value, dict) and not is_own:
            value = {snake(k): each for k, each in value.items() if each not in (None, "")}
        if value not in (None, ""):
            found[snake(head) + dot + (rest if is_own else snake(rest))] = value
    return found


def overrides(marker: Marker, kind: EnemyType) -> dict[str, Any]:
    """The properties that name a setting of the kind, or one of its ``extra`` values."""
    settings = _settings(kind)
    extras = {snake(key): key for key in kind.extra}
    # LDtk allows no dots in a field's name, so sight_range is sight.range.
    joined = {
        f"{name}_{inner}": f"{name}.{inner}"
        for name in settings
        if is_definition(part := getattr(kind, name, None))
        for inner in _settings(part)
    }
    changes = {}
    for path, value in given(marker).items():
        head, dot, rest = path.partition(".")
        if head in extras:
            changes[f"extra.{extras[head]}{dot}{rest}"] = value
        elif _is_the_games(head, value, kind):
            continue
        elif head in settings or path in joined:
            path = path if head in settings else joined[path]
            changes[path] = _as_meant(kind, path, value)
        elif head not in _NOT_TYPOS:
            _warn_of_typo(marker, head, [*settings, *joined, *extras])
    return changes


def _is_the_games(name: str, value: Any, kind: EnemyType) -> bool:
    if name == "diagonal":
        return kind.moving != "grid" or not isinstance(value, bool)
    return name in _ALSO_THE_GAMES and not _ALSO_THE_GAMES[name](value)


def _as_meant(kind: EnemyType, path: str, value: Any) -> Any:
    """Editors capitalize the values of an enum, and text that is all digits is read as a number."""
    head, _, rest = path.partition(".")
    owner: Any = getattr(kind, head, None) if rest else kind
    if not is_definition(owner):
        return value
    maker: type = type(owner)
    wanted = accepts(form_of(maker).hints.get(rest or head, Any))
    if isinstance(value, str) and snake(value) in wanted.words:
        return snake(value)
    return str(value) if type(value) is int and wanted.scalars == [str] else value


def _settings(definition: object) -> Mapping[str, Any]:
    kind: type = type(definition)
    return form_of(kind).defaults


def _warn_of_typo(marker: Marker, key: str, known: list[str]) -> None:
    alike = [name for name in known if abs(len(name) - len(key)) < 2]
    for name in get_close_matches(key, alike, n=1, cutoff=0.8):
        warn(
            f"{describe(marker)} has the property {show(key)}, which changes nothing. Did you "
            f"mean {name!r}? If not, give its kind an extra value of that name."
        )


def describe(marker: Marker) -> str:
    where = ", ".join(f"{part:g}" for part in marker.position)
    return f"The marker {show(marker.name or marker.type or marker.layer)} at ({where})"
