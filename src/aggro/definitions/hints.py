"""What a setting may hold, worked out from its type hint."""

from __future__ import annotations

from collections import abc
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from aggro.base.vector import Vec
from aggro.definitions.declaration import Plain

_LISTS = (list, tuple, abc.Sequence, abc.Iterable, abc.Collection)


@dataclass
class Accepts:
    """A hint's alternatives, sorted by how they are written."""

    anything: bool = False
    none: bool = False
    function: bool = False
    scalars: list[type] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    classes: list[type] = field(default_factory=list)
    each: Any = None
    """The hint for the items of a list of any length..."""
    places: tuple[Any, ...] = ()
    """...or those for each place of a short one..."""
    values: Any = None
    """...or that for the values of a dict."""
    collect: Any = list
    """What makes a list into the type that the hint names."""

    @property
    def takes_list(self) -> bool:
        return self.each is not None or bool(self.places)

    def __str__(self) -> str:
        names = {float: "a number", int: "a whole number", bool: "true or false", str: "text"}
        ways = [*map(repr, self.words), *(names[kind] for kind in self.scalars)]
        ways += ["a table"] if self.classes or self.values is not None else []
        ways += ["the name of a function"] if self.function and not self.classes else []
        ways += [f"a list of {len(self.places)}"] if self.places else []
        ways += ["a list"] if self.each is not None else []
        return " or ".join(ways)


@cache
def accepts(hint: Any) -> Accepts:
    found = Accepts()
    if hint is Any or hint is Plain:
        found.anything, found.each, found.values = True, hint, hint
    else:
        _add(found, hint)
    # Unions are equal in any order, so which of them was cached first must not show.
    found.words.sort()
    found.scalars = [kind for kind in (float, int, bool, str) if kind in found.scalars]
    return found


def _add(found: Accepts, hint: Any) -> None:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin is Union or origin is UnionType:
        for part in parts:
            _add(found, part)
    elif origin is Literal:
        found.words += [part for part in parts if isinstance(part, str)]
        found.scalars += [type(part) for part in parts if not isinstance(part, str)]
    elif hint is NoneType:
        found.none = True
    elif hint in (float, int, bool, str):
        found.scalars.append(hint)
    elif origin is abc.Callable:
        found.function = True
    elif origin in (dict, abc.Mapping):
        found.values = parts[1] if parts else Any
    elif hint is Vec:
        found.each = float
        found.collect = lambda parts: Vec(*parts) if 1 < len(parts) < 4 else parts
    elif origin is tuple and parts and parts[-1] is not ...:
        found.places, found.collect = parts, tuple
    elif origin in _LISTS:
        found.each, found.collect = parts[0] if parts else Any, tuple if origin is tuple else list
    elif isinstance(hint, type) and hint is not Any:
        found.classes.append(hint)
    else:
        found.anything, found.each, found.values = True, Any, Any
