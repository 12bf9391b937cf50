"""What an encoder or a decoder knows about the paused scripts that it is inside."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from types import CellType
from typing import Any

from aggro.base.errors import AggroError
from aggro.state.encoding import Codec, Decoder, Encoder
from aggro.state.generators import abandon
from aggro.state.reach import Reach


class ScriptChanged(AggroError):
    """A saved script can't go on from where it was, and has to start again."""

    def __init__(self, name: str, reason: str = "its code has changed since the save") -> None:
        super().__init__(f"The script {name} can't go on from where it was: {reason}.")
        self.name = name


class Scopes:
    """What one encoder or decoder knows about the scripts that it is inside."""

    def __init__(
        self, supplied: Mapping[str, Any], codec_for: Callable[[Encoder, Any], Codec | None]
    ) -> None:
        self.supplied, self.codec_for = supplied, codec_for
        self.functions: list[Any] = []
        self.roots: dict[str, Any] = {}
        self.root_paths: dict[int, str] = {}
        self.open: dict[int, list[int]] = {}  # Values being encoded, by id, and their cells.
        self.numbers: dict[int, tuple[int, CellType]] = {}
        self.cells: dict[int, CellType] = {}
        self.made: list[Any] = []
        self._reaches: dict[int, tuple[Any, Reach]] = {}

    @property
    def name(self) -> str:
        return _name_of(self.functions[-1])

    @property
    def reach(self) -> Reach:
        """What the script can name. It is found on first use, once for all who share the script."""
        if not self.functions:
            raise AggroError("it has a part of a script outside any script.")
        root = self.functions[0]
        if id(root) not in self._reaches:
            self._reaches[id(root)] = root, Reach()
            self._reaches[id(root)][1].add(root, "script")
            for name, value in self.supplied.items():
                self._reaches[id(root)][1].add(value, f"supplied {name}")
        reach = self._reaches[id(root)][1]
        for function in self.functions[1:]:
            reach.add(function, None)  # The outer script may have made it, and all that it holds.
        return reach


def abandon_since(scopes: Scopes, count: int) -> None:
    """The generators of a script that is only half made must not run their ``finally``."""
    while len(scopes.made) > count:
        abandon(scopes.made.pop())


def scopes_of(coder: Encoder | Decoder) -> Scopes:
    if coder.scripts is None or not coder.scripts.functions:
        raise AggroError("it has a part of a script outside any script.")
    scopes: Scopes = coder.scripts
    return scopes


def _name_of(function: Any) -> str:
    function = function.func if type(function) is partial else function
    return str(getattr(function, "__name__", type(function).__name__))
