"""``pickle`` and ``copy.deepcopy``, through the same facts and exact part as a save.

Each thing is encoded by itself. Whatever else it refers to is handed to ``pickle`` or ``copy``, so
that the game's references and aggro's agree.
"""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from aggro.state import things
from aggro.state.closures import Code
from aggro.state.codecs import BASIC_CODECS
from aggro.state.declaration import Facts, Theirs, declaration_of, declared, is_thing
from aggro.state.encoding import tagged
from aggro.state.facts import parts_of
from aggro.state.paused import is_definition
from aggro.state.pointers import SHARES_THINGS, PointerDecoder, PointerEncoder

# A thing's document, the values that it uses twice, and those that it points at.
_Parcel = tuple[Any, list[Any], list[Any]]


class _CopyEncoder(PointerEncoder):
    def __init__(self, thing: Any, in_memory: bool) -> None:
        super().__init__(BASIC_CODECS)
        self.in_memory, self._random = in_memory, getattr(thing, "random", self)
        self.owner = parts_of(thing)[:2][-1]  # An enemy keeps its data in its first part.
        self.copies_objects = not in_memory  # `deepcopy` copies them, and keeps references right.
        self.same: set[int] = set()  # The ids of what a deep copy shares with its original.

    def theirs(self, wrapped: Theirs) -> Any:
        return self.foreign(wrapped.value)

    def claim(self, value: Any) -> Any:
        if value is self._random:
            return tagged("own_random", None)
        if is_thing(value) or (not self.is_in_script and self.is_theirs(value)):
            return self.foreign(value)
        return super().claim(value)

    def foreign(self, value: Any) -> Any:
        # The copy's script has the same globals, so it must find the same objects in them.
        if type(value) is Code or (self.is_linked(value) and not is_thing(value)):
            self.same.add(id(value))
        self.outside.append(value)
        return tagged("outside", len(self.outside) - 1)


def _split(thing: Any) -> tuple[dict[str, Any], Facts]:
    """What it is made with, and the facts that are then written to it."""
    declaration, facts = declared(thing), things.facts_of(thing)
    given = {name: facts[name] for name in declaration.given}
    for name in given.keys() & declaration.facts.keys():
        del facts[name]
    return given, facts


def _pack(thing: Any, facts: Facts, encoder: _CopyEncoder) -> _Parcel:
    companions = Facts({name: getattr(thing, name) for name in declared(thing).companions})
    document = encoder.encode([facts, things.exact_of(thing), companions])
    return *encoder.finish(document), encoder.outside


def reduce(thing: Any) -> tuple[Any, tuple[Any, ...], _Parcel]:
    given, facts = _split(thing)
    return make, (type(thing), given), _pack(thing, facts, _CopyEncoder(thing, in_memory=False))


def make(cls: type, given: dict[str, Any]) -> Any:
    declaration: Any = declaration_of(cls)
    return things.make(declaration, cls, given)


def set_state(thing: Any, parcel: _Parcel) -> None:
    document, shared, outside = parcel
    decoder = PointerDecoder(shared, outside)
    decoder.readers["own_random"] = lambda *_: thing.random
    facts, exact, companions = decoder.decode(document)
    things.load_facts(thing, facts)
    things.load_exact(thing, exact)
    for name, value in companions.items():
        setattr(thing, name, value)
    things.finish(thing, facts)


def deep_copy(thing: Any, memo: dict[int, Any]) -> Any:
    if SHARES_THINGS in memo:
        return thing
    given, facts = _split(thing)
    given = {name: _copy(value, memo) for name, value in given.items()}
    if id(thing) not in memo:  # Copying an enemy's world copies the enemy too.
        memo[id(thing)] = copied = make(type(thing), given)
        encoder = _CopyEncoder(thing, in_memory=True)
        document, shared, outside = _pack(thing, facts, encoder)
        outside = [each if id(each) in encoder.same else _copy(each, memo) for each in outside]
        set_state(copied, (document, shared, outside))
    return memo[id(thing)]


def _copy(value: Any, memo: dict[int, Any]) -> Any:
    if is_definition(value) and not is_thing(value):
        return memo.setdefault(id(value), value)  # It is frozen, so it can be shared.
    return deepcopy(value, memo)
