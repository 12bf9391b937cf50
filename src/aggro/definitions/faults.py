"""Saying which setting is wrong."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from aggro.base.errors import AggroError, suggest

Keys = tuple[str | int, ...]
_MOST_LISTED = 16
_BY_NAME = ("states", "phases")


class SettingError(AggroError):
    """``keys`` lead to the setting, and ``reason`` says what is wrong with it."""

    def __init__(self, keys: Keys, reason: str) -> None:
        super().__init__(keys, reason)
        self.keys, self.reason = keys, reason

    def __str__(self) -> str:
        return f"At {dotted(self.keys)}: {self.reason}" if self.keys else self.reason


def dotted(keys: Keys) -> str:
    parts = [str(key)[:40] for key in keys]
    return ".".join(part if re.fullmatch(r"[\w-]+", part) else repr(part) for part in parts)


def nearest(word: str, known: Iterable[str]) -> str:
    """As ``suggest``, but letter case is no obstacle, and a great many names aren't listed."""
    names = {name.casefold(): name for name in known}
    sentence = suggest(names.get(word.casefold(), word[:80]), names.values())
    return sentence if sentence.endswith("?") or len(names) <= _MOST_LISTED else ""


def fault_in(layers: list[Any], keys: Keys, reason: str, supplied: Container[str]) -> SettingError:
    """Turn an error that a definition raised into one that points at the setting to blame."""
    if (word := re.search(r"names '(\w+)'", reason)) and word[1] in supplied:
        reason = f"{reason[: word.end()]}, a function, which must be the whole condition."
    written = {k: v for layer in layers if isinstance(layer, dict) for k, v in layer.items()}
    return SettingError((*keys, *_blame(reason, written)), reason)


def _blame(message: str, table: Mapping[str, Any]) -> Keys:
    message = re.split(r" Did you mean | Choose from ", message)[0]
    places = list(_places(table, ()))
    if state := re.match(r"In state '(.+?)': ", message):
        message = message[state.end() :]
        homes = [keys[:-1] for keys, value in places if keys[-1] == "name" and value == state[1]]
        homes += [keys for keys, _ in places if keys[-2:] in [(k, state[1]) for k in _BY_NAME]]
        places.sort(key=lambda place: not any(place[0][: len(home)] == home for home in homes))
    for keys, value in places:
        said = [value, keys[-1]] if len(keys) > 1 else [value]
        if any(isinstance(each, str) and repr(each) in message for each in said):
            return keys
    return next(((word,) for word in re.findall(r"\w+", message) if word in table), ())


def _places(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*keys, key), each
            yield from _places(each, (*keys, key))
