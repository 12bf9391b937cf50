"""Encoding values that never leave memory, so that whatever isn't copied can be pointed at."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from aggro.state.codecs import CODECS
from aggro.state.declaration import Copied, declaration_of
from aggro.state.encoding import Codec, Decoder, Encoder, tagged
from aggro.state.paused import Paused, claim_yielded, is_definition
from aggro.state.reach import items_of

_CONTAINERS = (list, tuple, dict, set, deque, array, Paused)
SHARES_THINGS = -1
"""With this key in its memo, a deep copy points at enemies, worlds and the like."""


def _by_id(data: Any, shown: list[Any]) -> dict[int, Any]:
    within = [each for root in (data, *shown) for _, each in items_of(root)]
    return {id(each): each for each in (data, *shown, *within)}


def _copy_around(value: Any, pointed: dict[int, Any]) -> Any:
    """A deep copy that stops at aggro's things, and at the values in ``pointed``."""
    return deepcopy(value, {SHARES_THINGS: True, **pointed})


class PointerEncoder(Encoder):
    """Writes what it doesn't copy as an index into ``outside``."""

    in_memory = True

    def __init__(self, codecs: Sequence[Codec]) -> None:
        super().__init__(codecs)
        self.outside: list[Any] = []
        self.owner: Any = None  # The thing whose state is being encoded.
        self._known: tuple[Any, dict[int, Any]] = None, {}

    def owners_values(self) -> dict[int, Any]:
        """By id, the owner's data and targets, and their items. They stay the game's own."""
        owner = self.owner
        if self._known[0] is not owner:
            is_enemy = hasattr(owner, "held_by_game")
            self._known = owner, _by_id(*owner.held_by_game()) if is_enemy else {}
        return self._known[1]

    def is_theirs(self, value: Any) -> bool:
        return type(value).__hash__ is None and id(value) in self.owners_values()

    def foreign(self, value: Any) -> Any:
        self.outside.append(value)
        return tagged("outside", len(self.outside) - 1)

    def name_class(self, cls: type) -> Any:
        return PointerEncoder.foreign(self, cls)

    def claim(self, value: Any) -> Any:
        if is_definition(value) and not self.is_linked(value):
            if self.is_in_script and (data := claim_yielded(self, value)):
                return data
            if not self.is_in_script or type(value).__module__.startswith("aggro."):
                return self.foreign(value)
        return None


class PointerDecoder(Decoder):
    def __init__(self, shared: list[Any], outside: list[Any]) -> None:
        super().__init__(CODECS, shared)
        self.readers["outside"] = lambda _, index: outside[index]
        self.readers["copy"] = lambda _, pointer: _copy_around(*self.decode(pointer))

    def find_class(self, name: Any) -> Any:
        return self.decode(name)


class SnapshotEncoder(PointerEncoder):
    """Copies containers, and a script's locals. It points at what may be the game's."""

    def __init__(self, strict: bool) -> None:
        super().__init__(CODECS)
        self.strict = strict
        self.held: list[Any] = []  # What it pointed at that has state of its own.
        self._theirs: dict[int, Any] = {}

    def roots_of(self, data: Any, shown: list[Any]) -> dict[str, Any]:
        """The game may replace ``data`` before a restore, so its items are only pointed at."""
        self._theirs = _by_id(data, shown)
        return {}

    def claim(self, value: Any) -> Any:
        if type(value) is Copied:
            pointed = self.owners_values()
            return tagged("copy", self.foreign((_copy_around(value.value, pointed), pointed)))
        if declaration_of(type(value)) is not None:
            self.held.append(value)
            return self.foreign(value)
        if self.is_in_script:
            return self.foreign(value) if id(value) in self._theirs else super().claim(value)
        is_copied = isinstance(value, _CONTAINERS) and not self.is_theirs(value)
        return None if is_copied else self.foreign(value)

    def close(self, document: Any) -> tuple[Any, Callable[[], Decoder]]:
        """The finished document, and what makes a decoder for each restore."""
        document, shared = self.finish(document)
        return document, partial(PointerDecoder, shared, self.outside)
